"""The rungs of help, one step at a time, and hints that go on from what the player has applied."""

import re
from dataclasses import replace

import pytest

import sudokulens
from sudokulens import Board
from sudokulens.answers.hinting import make_hints
from sudokulens.answers.question import Question
from sudokulens.errors import MismatchError
from sudokulens.outputs.overlays.answer_marks import count_pictures, list_marks
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.pencil_marks import fill_candidates
from sudokulens.puzzle.units import Cage
from tests.support import PUZZLE

from .test_hints import NAKED_PAIR, list_candidates, list_stuck_boards, with_notes

STUCK_ELSEWHERE = "38...6...1964......4..9.6...13849...754621.9.8.973514.47895...........8..3....5.."
"""The next digit lands in column 8, but what is in the way lies elsewhere."""


def ask(board, reveal="digits", **options):
    return next(make_hints(board, sudokulens.solve(board).solution.digits, reveal, is_series=False, **options))


def get_cells(layout, area):
    (unit,) = (unit for unit in layout.units if str(unit) == area)
    return set(layout.names(unit.cells))


def test_where_names_the_first_obstacle_and_not_the_digits_unit():
    board = Board.parse(STUCK_ELSEWHERE)
    full, cells = ask(board), get_cells(CLASSIC, ask(board, "where").area)
    assert len(full.steps) > 1 and cells & set(full.steps[0].cells) and full.cell not in cells


def test_technique_tells_each_steps_name_and_unit_but_no_cell_or_digit():
    for board in list_stuck_boards()[::2]:
        full, result = ask(board), sudokulens.hint(board, reveal="technique")
        record = result.to_dict()["hint"]
        assert (record["cell"], record["digit"], record["area"]) == (None, None, full.area)
        assert [(step["technique"], step["area"]) for step in record["steps"]] == [
            (step.technique, step.area) for step in full.steps
        ]
        assert not any(step["cells"] or step["removes"] for step in record["steps"])
        assert not re.search(r"r\dc\d", str(record) + result.text() + repr(result))
        for index in (None, *range(count_pictures(result))):
            assert {mark.shape for mark in list_marks(result, index)} == {"tag", "wash", "line"}


def test_technique_says_what_the_technique_is():
    assert sudokulens.hint(Board.parse(NAKED_PAIR), reveal="technique").text().splitlines()[:2] == [
        "Hint: the next digit takes 2 steps.",
        "1. Naked pair: Two cells of a unit have the same two candidates, and use them up. "
        "Here, that happens in row 7.",
    ]


@pytest.mark.parametrize(
    ("puzzle", "step", "opening"),
    [(PUZZLE, None, "Hint: hidden single."), (NAKED_PAIR, 1, "Hint, step 1 of 2: naked pair.")],
)
def test_a_technique_on_its_own_is_named_once_and_so_is_its_unit(puzzle, step, opening):
    result = sudokulens.hint(Board.parse(puzzle), reveal="technique", step=step)
    text, (only,) = result.text(), result.hint.steps
    assert text.splitlines()[0] == opening
    assert text.lower().count(only.technique) == text.count(only.area) == 1


@pytest.mark.parametrize("reveal", ["how", "digits"])
def test_one_step_comes_alone_and_only_the_last_has_the_cell(reveal):
    board = Board.parse(NAKED_PAIR)
    whole, first, last = (ask(board, reveal, step=step) for step in (None, 1, 2))
    assert first.steps + last.steps == whole.steps and "step" not in whole.to_dict()
    assert (first.cell, first.digit, last.cell, last.digit) == (None, None, whole.cell, whole.digit)
    assert (first.to_dict()["step"], first.to_dict()["step_count"]) == (1, 2)
    marks = list_marks(replace(sudokulens.hint(board), hint=first))
    assert any(mark.role == "removed" for mark in marks) and not any(mark.role == "found" for mark in marks)


def test_a_step_that_cannot_be_had_is_refused_with_the_reason():
    with pytest.raises(MismatchError, match="only 2 steps, so there is no step 3"):
        ask(Board.parse(NAKED_PAIR), step=3)
    for options, reason in (
        ({"step": 0}, "from 1"),
        ({"walkthrough": True}, "either"),
        ({"hint_reveal": "where"}, "no"),
    ):
        with pytest.raises(ValueError, match=reason):
            Question("hint", **{"step": 1} | options)


def test_a_step_says_where_each_candidate_went_that_the_board_still_allows():
    recalled = 0
    for board in list_stuck_boards():
        steps = ask(board).steps
        for step in steps[1:-1]:
            gone = {candidate for candidate, role in step.diagram.candidates if role == "gone"}
            sources = [steps[int(number) - 1] for number in re.findall(r"Step (\d+) showed", step.text)]
            assert gone <= {candidate for source in sources for candidate in source.removes}
            assert all(cell in step.text for cell, _ in gone)
            recalled += len(gone)
        if len(steps) > 1:
            assert re.search(rf"See steps? [\d, and]*{len(steps) - 1} for what has been ruled out", steps[-1].text)
    assert recalled


def test_candidates_are_what_the_peers_leave_and_replace_any_marks():
    board = list_stuck_boards()[0]
    assert fill_candidates(replace(board, notes=((1,),) * 81)) == with_notes(board, list_candidates(board))


def test_candidates_in_a_cage_can_complete_its_sum():
    cages = (Cage(4, (0, 1)), Cage(20, (9, 10, 11)), Cage(7, (80,)))
    board = Board(layout=replace(CLASSIC, cages=cages)).with_digit(9, 8, entered=True).with_digit(27, 3, entered=False)
    notes = sudokulens.read(board, candidates=True).notes
    expected = {"r1c1": "1", "r1c2": "13", "r2c2": "3579", "r9c9": "7", "r1c3": "12345679"}
    assert {cell: notes[cell] for cell in expected} == expected


@pytest.mark.parametrize("kept_as", ["marks", "ruled_out"])
def test_the_next_hint_goes_on_from_the_removals_that_were_applied(kept_as):
    for board in list_stuck_boards()[::2]:
        hint, applied = ask(board), []
        while len(hint.steps) > 1:
            applied += hint.steps[0].removes
            if kept_as == "marks":
                marks = list_candidates(board)
                for cell, digit in applied:
                    marks[cell].discard(digit)
                hint = ask(with_notes(board, marks))
            else:
                hint = ask(board, ruled_out=applied)
            assert not any(set(step.removes) & set(applied) for step in hint.steps)
        assert hint.from_notes == bool(applied)


def test_a_true_candidate_that_is_said_to_be_ruled_out_misleads_no_hint():
    board = Board.parse(NAKED_PAIR)
    assert ask(board, ruled_out=[("r7c4", 6)]) == ask(board)
