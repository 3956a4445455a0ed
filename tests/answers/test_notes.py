"""`check --notes`: pencil marks that leave out the right digit."""

import json
from dataclasses import replace

import pytest

import sudokulens
from sudokulens import Board, Doubt
from sudokulens.outputs.overlays.answer_marks import list_marks
from sudokulens.puzzle.layout import CLASSIC
from tests.support import IN_PROGRESS, MISPRINT, PUZZLE, SOLUTION, digits, run_cli, with_cells

from .test_hints import with_notes

MARKED = with_notes(Board.parse(PUZZLE), {"r1c1": (2, 8), "r1c2": (2, 7), "r2c1": (4, 6, 7)})
"""The right digits of these cells are 8, 3 and 2."""


def test_marks_are_judged_only_on_request():
    result = sudokulens.check(MARKED)
    assert "wrong_notes" not in result.to_dict() and "pencil" not in result.text() and not list_marks(result)


def test_the_cells_are_named_and_framed_but_the_verdict_and_the_digits_are_left_alone():
    result = sudokulens.check(MARKED, notes=True)
    assert (result.wrong_notes, result.verdict, result.exit_status) == (("r1c2", "r2c1"), "on_track", 0)
    assert result.text().endswith("Your pencil marks leave out the right digit in r1c2 and r2c1.")
    assert [(mark.shape, mark.cell, mark.digit) for mark in list_marks(result)] == [("frame", 1, 0), ("frame", 9, 0)]
    assert "solution" not in result.to_dict()


def test_the_command_shows_them_in_the_grid_and_the_record():
    saved = json.dumps(sudokulens.read(MARKED).to_dict())
    assert run_cli("check", "-", "--notes", stdin=saved).out.count("{.}") == 2
    record = run_cli("check", "-", "--notes", "--json", stdin=saved).record
    assert (record["wrong_notes"], record["wrong_note_count"]) == (["r1c2", "r2c1"], 2)


def test_a_count_tells_no_place():
    result = sudokulens.scan(MARKED).check(notes=True, reveal="count")
    assert (result.to_dict()["wrong_notes"], result.wrong_note_count, list_marks(result)) == (None, 2, [])
    assert result.text().endswith("leave out the right digit in 2 cells.")


def test_the_digits_are_told_on_request():
    assert "r1c2 should be 3, but is marked 2 or 7." in sudokulens.check(MARKED, notes=True, reveal="digits").text()


@pytest.mark.parametrize(
    ("cell", "wrong", "sentence"),
    [
        ("r1c1", (), "Your pencil marks in r1c1 all include the right digit."),
        ("r1c2", ("r1c2",), "Your pencil marks leave out the right digit in r1c2."),
        ("r1c4", (), "No pencil marks were found in r1c4."),
    ],
)
def test_only_the_chosen_cells_are_judged(cell, wrong, sentence):
    result = sudokulens.check(MARKED, notes=True, cells=[cell])
    assert result.wrong_notes == wrong and result.text().endswith(sentence)


def test_a_wrong_entry_does_not_put_right_marks_in_the_wrong():
    result = sudokulens.check(with_notes(Board.parse(IN_PROGRESS), {"r9c8": (1, 6)}), notes=True)
    assert (result.mistakes, result.wrong_notes) == (("r9c9",), ())


def test_marks_are_not_judged_without_a_single_solution():
    result = sudokulens.check(with_notes(Board.parse(MISPRINT), {"r1c1": (5,)}), notes=True)
    assert (result.wrong_notes, result.wrong_note_count) == ((), None) and "cannot be judged" in result.text()


@pytest.mark.parametrize(
    ("rivals", "wrong", "count"),
    [
        (None, (), None),
        ([{"r1c2": 7}], ("r2c1",), 1),
        ([{"r1c2": 7}, {"r2c1": 4}], (), None),
    ],
)
def test_marks_are_wrong_only_however_the_doubtful_clues_are_read(rivals, wrong, count):
    scan = sudokulens.scan(MARKED)
    solutions = rivals and tuple(tuple(digits(with_cells(SOLUTION, **cells))) for cells in rivals)
    reading = replace(scan.reading, doubts=(Doubt("r1c3", "clue"),), rival_solutions=solutions)
    result = replace(scan, reading=reading).check(notes=True)
    assert (result.wrong_notes, result.wrong_note_count) == (wrong, count)


def test_the_report_can_be_pasted_back():
    report = run_cli("check", "-", "--notes", stdin=json.dumps(sudokulens.read(MARKED).to_dict())).out
    assert Board.parse(report) == Board.parse(PUZZLE)


@pytest.mark.parametrize("format", ["json", "table"])
def test_a_saved_result_does_not_blame_a_cell_whose_right_mark_may_be_too_faint_to_read(format):
    scan = sudokulens.scan(MARKED)
    scan = replace(scan, reading=replace(scan.reading, faint_notes=frozenset({(1, 2), (1, 3), (3, 4)})))
    assert scan.read().to_dict()["faint_notes"] == {"r1c2": "3"}
    saved = scan.read().export(format).encode()
    assert sudokulens.check(saved, notes=True).wrong_notes == scan.check(notes=True).wrong_notes == ("r2c1",)
    assert sudokulens.check(saved, notes=True, corrections="r1c2=27:notes").wrong_notes == ("r1c2", "r2c1")


def mark_places():
    """Return the marks of a player who notes each digit that has two places in a box."""
    candidates, marks = sudokulens.read(Board.parse(PUZZLE), candidates=True).board.notes, {}
    for box in (unit.cells for unit in CLASSIC.units if unit.is_box):
        for digit in CLASSIC.digits:
            places = CLASSIC.names(cell for cell in box if digit in candidates[cell])
            for name in places if len(places) == 2 else ():
                marks.setdefault(name, set()).add(digit)
    return marks


def test_a_player_who_marks_two_places_in_a_box_is_not_blamed_for_the_digits_not_marked():
    marks = mark_places()
    assert any(int(SOLUTION[CLASSIC.cell_named(name)]) not in marks[name] for name in marks)
    result = sudokulens.check(with_notes(Board.parse(PUZZLE), marks), notes=True)
    assert (result.wrong_notes, result.wrong_note_count) == ((), None)
    assert result.text().endswith("so a missing mark proves nothing.")


def test_two_places_that_are_both_wrong_are_named():
    marks = {name: each for name, each in mark_places().items() if CLASSIC.cell_named(name) >= 27}
    result = sudokulens.check(with_notes(Board.parse(PUZZLE), marks | {"r1c1": {2}, "r1c2": {2}}), notes=True)
    assert result.wrong_notes == ("r1c1", "r1c2")


@pytest.mark.parametrize("left", [81, 30, 20, 10])
def test_any_mark_that_is_missing_from_full_lists_is_named_at_every_stage(left):
    empty = [cell for cell, clue in enumerate(PUZZLE) if clue == "."][:left]
    game = Board.parse("".join("." if cell in empty else digit for cell, digit in enumerate(SOLUTION)))
    lists = {name: set(marks) for name, marks in sudokulens.read(game, candidates=True).notes.items()}
    for name in (name for name in lists if len(lists[name]) > 1):
        slipped = lists | {name: lists[name] - {SOLUTION[CLASSIC.cell_named(name)]}}
        marks = {name: set(map(int, each)) for name, each in slipped.items()}
        assert sudokulens.check(with_notes(game, marks), notes=True).wrong_notes == (name,)
