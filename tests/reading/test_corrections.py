"""A correction is evidence beyond doubt."""

from dataclasses import replace

import numpy as np
import pytest

from sudokulens.errors import MismatchError
from sudokulens.puzzle.layout import CLASSIC
from tests.support import BLANK, MISPRINT, PUZZLE, with_cells

from .evidence import ask, seen


def test_a_digit_set_in_a_blank_is_a_clue_where_the_puzzle_lacks_one_or_nobody_has_begun():
    lacking = seen(with_cells(BLANK, r1c3=5), with_cells(BLANK, r1c1=8))
    assert [ask("read", evidence, "r1c2=3").cells[1].kind for evidence in (lacking, seen(PUZZLE))] == ["given"] * 2


def test_a_correction_settles_a_doubt_and_can_undo_a_repair():
    assert ask("solve", seen(PUZZLE, r1c1={".": 0.8, "g8": 0.2}), "r1c1=.").exit_status == 0
    assert ask("solve", seen(PUZZLE, r1c3={"g6": 0.7, "g5": 0.3}), "r1c3=6").puzzle == "conflict"


@pytest.mark.parametrize(
    ("correction", "kind"),
    [
        ("r1c1=8", "entry"),
        ("r1c1=8:given", "given"),
        ("r1c2=3", "entry"),
        ("r1c2=3:given", "given"),
        ("r1c1=.", "empty"),
    ],
)
def test_a_correction_keeps_the_kind_unless_told(correction, kind):
    result = ask("read", seen(PUZZLE, with_cells(BLANK, r1c1=3)), correction)
    assert result.cells[CLASSIC.cell_named(correction[:4])].kind == kind


def test_a_digit_set_among_pencil_marks_is_the_players_whatever_trace_of_print_they_have():
    result = ask("check", seen(PUZZLE, with_cells(BLANK, r1c2=3), r1c1={".": 0.97, "g4": 0.03}), "r1c1=4")
    assert (result.puzzle, result.mistakes) == ("unique", ("r1c1",))


def test_a_clue_that_a_correction_takes_away_is_doubtful():
    evidence = seen(MISPRINT, r8c9={".": 0.7, "g3": 0.3})
    assert (ask("read", evidence).givens.digits[71], ask("read", evidence).doubtful) == (3, ())
    assert "r8c9" in ask("read", evidence, "r8c1=3:given").doubtful


def test_pencil_marks_are_recorded_corrected_and_make_no_verdict():
    notes = np.zeros((81, 9, 10))
    notes[:, :, 0] = 1
    for digit in (2, 4):
        notes[0, digit - 1] = np.eye(10)[digit]
    evidence = replace(seen(PUZZLE, r1c1={"n": 1}), notes=notes)
    result = ask("check", evidence)
    assert (result.notes, result.verdict) == ({"r1c1": "24"}, "on_track")
    assert ask("check", evidence, notes=True).wrong_notes == ("r1c1",)
    assert ask("read", evidence, "r1c1=28:notes").notes == {"r1c1": "28"}
    notes[0, 7, [0, 8]] = 0.9, 0.1
    result = ask("check", evidence, notes=True)
    assert result.wrong_notes == () and "too faint to be judged" in result.text()


def test_a_sum_is_refused_for_a_grid_whose_ruling_was_never_read():
    with pytest.raises(MismatchError, match="read with no cages"):
        ask("check", seen(PUZZLE), "r1c1=15:cage")


def test_a_correction_that_may_have_spoilt_the_puzzle_is_named():
    assert "Look again at r1c1, which" in ask("check", seen(PUZZLE), "r1c1=7:given", "r9c9=6:entry").text()
    assert "Look again" not in ask("check", seen(MISPRINT), "r1c1=8:given").text()
    few_clues = seen(with_cells(BLANK, r1c3=5, r2c5=3))
    assert "Look again at r1c3, which" in ask("check", few_clues, "r1c3=5:entry", "r2c5=4:given").text()
    assert "Look again" not in ask("check", seen(PUZZLE), "r1c1=8:given").text()
