"""The player's entries are judged without being mended."""

import json
from dataclasses import replace

import numpy as np
import pytest

import sudokulens
from sudokulens.answers.cautions import list_cautions
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import solve
from tests.support import BLANK, PUZZLE, SOLUTION, digits, with_cells

from .evidence import ask, report, seen


def test_a_lone_entry_is_the_players_like_any_other():
    assert ask("check", seen(PUZZLE, r1c1={"e8": 0.999, "g8": 0.001})).entries.digits[0] == 8
    assert ask("check", seen(PUZZLE, r1c1={"e3": 0.999, "g3": 0.001})).mistakes == ("r1c1",)


def test_one_cells_words_agree_with_its_verdict_when_only_counting():
    result = ask("check", seen(PUZZLE, r1c1={"e8": 0.95, "e3": 0.05}), cells=["r1c1"], reveal="count")
    assert result.exit_status == 0 and "r1c1 is right" in report(result)


def test_solve_tells_a_spoiled_full_grid_to_try_again():
    entries = "".join(digit if given == "." else "." for given, digit in zip(PUZZLE, SOLUTION, strict=True))
    assert "Winner" in report(ask("solve", seen(PUZZLE, entries)))
    assert "Please try again" in report(ask("solve", seen(PUZZLE, with_cells(entries, r1c1=3))))


@pytest.mark.parametrize(
    ("odds", "verdict", "entry"),
    [
        ({"e3": 0.9999, "e8": 0.0001}, "mistakes", 3),
        ({"e3": 0.5, "e2": 0.4999, "e8": 0.0001}, "unsure", 3),
        ({"e3": 0.98, "e8": 0.02}, "unsure", 3),
        ({"e3": 0.94, ".": 0.06}, "unsure", 3),
        ({"e3": 0.99, "e8": 0.01}, "unsure", 3),
        ({"e3": 0.98, ".": 0.02}, "mistakes", 3),
        ({"e8": 0.6, "n": 0.4}, "unsure", 8),
        ({".": 0.55, "e3": 0.45}, "unsure", 0),
        ({".": 0.2, "e3": 0.8}, "unsure", 0),
        ({"e3": 0.85, "e8": 0.15}, "unsure", 8),
        ({"e3": 0.6, "e8": 0.4}, "on_track", 8),
        ({"e8": 1}, "on_track", 8),
    ],
)
def test_only_a_near_tie_is_settled_towards_the_solution(odds, verdict, entry):
    result = ask("check", seen(PUZZLE, r1c1=odds))
    assert (result.verdict, result.entries.digits[0]) == (verdict, entry)
    assert result.mistakes == ("r1c1",) * (verdict == "mistakes")
    assert result.doubtful == ("r1c1",) * (verdict == "unsure")


def test_sure_mistakes_make_others_likelier():
    unclear = {"r1c1": {"e3": 0.99, "e8": 0.01}, "r1c2": {"e8": 0.6, "e3": 0.4}}
    alone = [ask("check", seen(PUZZLE, **{name: odds})) for name, odds in unclear.items()]
    assert [(result.mistakes, result.doubtful) for result in alone] == [((), ("r1c1",)), ((), ())]
    result = ask("check", seen(PUZZLE, with_cells(BLANK, r9c8=6, r9c9=6), **unclear))
    assert (result.mistakes, result.doubtful) == (("r1c1", "r9c8", "r9c9"), ("r1c2",))


def test_a_slip_into_a_look_alike_is_named_on_less_evidence_than_another():
    look_alike, other = ({f"e{digit}": 0.998, "e8": 0.002} for digit in (3, 6))
    assert [ask("check", seen(PUZZLE, r1c1=odds)).mistakes for odds in (look_alike, other)] == [("r1c1",), ()]


def test_strikes_side_by_side_may_be_a_line_across_the_page():
    assert ask("check", seen(PUZZLE, r1c1={"s": 1}, r1c2={"s": 1})).doubtful == ("r1c1", "r1c2")


def test_a_faint_sign_of_a_cover_counts_only_where_the_puzzle_lacks_a_clue():
    lacking = next(
        cell for cell in range(81) if solve(CLASSIC, digits(PUZZLE[:cell] + "." + PUZZLE[cell + 1 :])).ambiguous
    )
    faint = {".": 0.98, "x": 0.02}
    assert ask("check", seen(PUZZLE, **{CLASSIC.name(lacking): faint})).verdict == "unsure"
    assert ask("check", seen(PUZZLE, r1c1=faint)).verdict == "on_track"


def test_count_does_not_single_out_the_entry_that_looks_wrong():
    evidence = seen(PUZZLE, with_cells(BLANK, r9c9=6), r1c1={"e3": 0.98, "e8": 0.02}, r1c2={"e3": 0.98, "e8": 0.02})
    result = ask("check", evidence, reveal="count")
    assert (result.doubtful, result.mistake_count) == (("r1c1", "r1c2"), 1)
    assert "r9c9" not in json.dumps(result.to_dict()) + report(result) + "".join(list_cautions(result))


@pytest.mark.parametrize("odds", [0.6, 0.98])
def test_count_names_the_same_cells_whichever_way_an_entry_leans(odds):
    leanings = ({"e3": odds, "e8": 1 - odds}, {"e8": odds, "e3": 1 - odds})
    results = [ask("check", seen(PUZZLE, r1c1=leaning), reveal="count") for leaning in leanings]
    assert [(result.doubtful, result.repaired) for result in results] == [(("r1c1",), ())] * 2


@pytest.mark.parametrize("cells", ["r1c1", "r1c1,r1c2"])
@pytest.mark.parametrize("ink", [{"e6": 0.998, "e8": 0.002}, {"e3": 0.98, "e8": 0.02}])
def test_a_count_of_some_cells_does_not_pass_an_entry_that_it_could_not_judge(ink, cells):
    result = ask("check", seen(PUZZLE, r1c1=ink), reveal="count", cells=cells)
    assert result.verdict == "unsure" and result.text().startswith(("Unsure", "r1c1 cannot be judged"))


def test_an_export_that_cannot_mark_a_doubt_says_so():
    result = ask("read", seen(PUZZLE, r1c1={"e3": 0.98, "e8": 0.02}))
    assert "will pass for certain" in result.losses("grid")[0]
    assert not result.losses("json") and not result.losses("table")


def test_a_clash_is_named_in_a_puzzle_with_several_solutions_unless_the_question_hides_places():
    evidence = seen(PUZZLE[:54] + BLANK[54:], with_cells(BLANK, r1c1=5))
    result = ask("check", evidence)
    assert result.verdict == "bad_puzzle" and "Row 1 has more than one 5" in result.text()
    assert ("r1c1", "r1c3") in ask("check", evidence, cells=["r1c1"]).conflicts
    for options in ({"reveal": "count"}, {"cells": ["r9c9"]}):
        result = ask("check", evidence, **options)
        assert not result.conflicts and "more than one 5" not in result.text()


def test_asking_about_one_cell_reports_no_other_entrys_repair():
    assert ask("check", seen(PUZZLE, r1c1={"e3": 0.6, "e8": 0.4}), cells=["r1c2"]).repaired == ()


def test_solve_words_a_doubtful_wrong_entry_as_uncertain():
    text = ask("solve", seen(PUZZLE, r1c1={"e3": 0.98, "e8": 0.02})).text()
    assert "You may have written 3" in text and "not 3" not in text


@pytest.mark.parametrize(("command", "options"), [("read", {}), ("check", {}), ("check", {"reveal": "count"})])
def test_count_names_the_same_cells_on_a_photo_and_on_its_saved_record(command, options):
    evidence = seen(PUZZLE, r1c1={"e8": 0.98, "e3": 0.02}, r1c2={"e4": 0.98, "e3": 0.02}, r1c4={"x": 1})
    saved = ask(command, evidence, **options).export("json").encode()
    again = sudokulens.check(saved, reveal="count")
    assert again.doubtful == ask("check", evidence, reveal="count").doubtful == ("r1c1", "r1c2", "r1c4")


def in_one_hand(evidence, *groups):
    """The same evidence, in which the cells of each group have much the same shape, and no others have."""
    likeness = np.full((81, 81), -10.0)
    for group in groups:
        cells = list(map(CLASSIC.cell_named, group))
        likeness[np.ix_(cells, cells)] = 5
    return replace(evidence, likeness=likeness)


def test_an_odd_form_is_learnt_from_the_cells_where_the_solution_has_it():
    nines = [CLASSIC.name(cell) for cell in range(81) if SOLUTION[cell] == "9" and PUZZLE[cell] == "."]
    evidence = seen(PUZZLE, **{name: {"e1": 0.97, "e9": 0.03} for name in nines})
    assert ask("check", evidence).doubtful == tuple(nines)
    result = ask("check", in_one_hand(evidence, nines))
    assert (result.verdict, str(result.entries).count("9")) == ("on_track", len(nines))


def test_a_slip_that_is_like_the_writers_other_digits_is_caught():
    ones, (seven, *_) = ([CLASSIC.name(c) for c in range(81) if SOLUTION[c] == d and PUZZLE[c] == "."] for d in "17")
    evidence = seen(PUZZLE, with_cells(BLANK, **dict.fromkeys(ones, 1)), **{seven: {"e1": 0.6, "e7": 0.4}})
    assert ask("check", evidence).verdict == "on_track"
    result = ask("check", in_one_hand(evidence, [*ones, seven]))
    assert seven in result.mistakes + result.doubtful and str(result.entries).count("1") == len(ones) + 1


def test_a_slip_that_is_repeated_does_not_vouch_for_itself():
    threes = [CLASSIC.name(cell) for cell in range(81) if SOLUTION[cell] == "3" and PUZZLE[cell] == "."]
    evidence = seen(PUZZLE, **{name: {"e5": 0.9995, "e3": 0.0005} for name in threes})
    assert ask("check", in_one_hand(evidence, threes)).mistakes == tuple(threes)


def test_a_faint_wrong_digit_is_not_dismissed_as_a_rubbing():
    assert ask("check", seen(PUZZLE, r1c1={".": 0.84, "e3": 0.16})).doubtful == ("r1c1",)


def test_a_crossed_out_digit_is_no_entry():
    result = ask("check", seen(PUZZLE, r1c1={"s": 1}))
    assert (result.verdict, str(result.entries), result.doubtful) == ("on_track", BLANK, ())


def test_unexplained_ink_leaves_the_verdict_open_but_not_the_solution():
    evidence = seen(PUZZLE, r1c1={"?": 0.8, "e8": 0.2})
    assert (ask("check", evidence).verdict, ask("check", evidence).doubts[0].reason) == ("unsure", "ink")
    assert ask("solve", evidence).exit_status == 0
    assert ask("check", evidence, "r1c1=8").verdict == "on_track"


@pytest.mark.parametrize(("is_legible", "doubtful"), [(True, ()), (False, ("r1c1",))])
def test_pencil_marks_that_cannot_be_read_but_look_like_one_digit_are_asked_about(is_legible, doubtful):
    notes = np.zeros((81, 9, 10))
    notes[:, :, 0] = 1
    notes[0, 2] = np.eye(10)[3 * is_legible]
    evidence = seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1={"n3": 1})
    assert ask("check", replace(evidence, notes=notes)).doubtful == doubtful


def test_a_blank_that_may_well_be_an_illegible_entry_is_doubted():
    trace = {".": 0.78} | {f"e{digit}": 0.22 / 9 for digit in range(1, 10)}
    entries = "".join(SOLUTION[cell] if PUZZLE[cell] == "." and cell > 40 else "." for cell in range(81))
    result = ask("check", seen(PUZZLE, entries, r1c1=trace))
    assert (str(result.entries), result.doubtful) == (entries, ("r1c1",))


@pytest.mark.parametrize("marks, doubtful", [((8,), ("r1c1",)), ((1, 8), ())])
def test_a_digit_that_may_be_an_entry_is_a_pencil_mark_if_a_second_stands_beside_it(marks, doubtful):
    evidence = seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1={"n8": 0.85, "e8": 0.15})
    notes = np.tile(np.eye(10)[0], (81, 9, 1))
    for digit in marks:
        notes[0, digit - 1] = np.eye(10)[digit]
    result = ask("check", replace(evidence, notes=notes))
    assert (result.entries.digits[0], result.doubtful) == (0, doubtful)
