"""The page's advice on a puzzle without a single solution, and how it follows the user's corrections."""

import pytest

from tests.support import MISPRINT, outside_data, print_pdf, with_cells

from .asking import ask, open_one, words

WINDOKU = "..5...8....82.61..2.......7...5.2.......8.......1.3...9.......3..28.97....1...6.."
QUESTIONS = [{"ask": "look"}, {"ask": "check"}, {"ask": "solve"}, {"ask": "hint", "reveal": "where"}]


@pytest.mark.parametrize("content", [WINDOKU.encode(), print_pdf(WINDOKU)], ids=["typed", "printed"])
def test_a_rule_that_is_named_is_not_guessed_at_too(content):
    puzzle = open_one(content)
    for question in QUESTIONS:
        told = words(ask(puzzle, **question))
        assert "With the windoku rule" in told and "extra rules" not in told


def test_rules_that_a_photo_may_show_are_spoken_of_once():
    puzzle = open_one(outside_data("photos/eval/unusual/simoncao1207-drawn-marker.png").read_bytes())
    for question in QUESTIONS:
        told = words(ask(puzzle, **question))
        assert told.count("rules") == 1 and "may stand for rules" in told and "a clue may be missing" in told


def test_extra_rules_are_guessed_at_where_there_is_no_advice():
    puzzle = open_one(MISPRINT.encode())
    for question in ("look", "solve"):
        assert "extra rules" in words(ask(puzzle, ask=question))


def test_a_rule_is_no_longer_advised_once_a_corrected_clue_leaves_it_no_solution():
    told = words(ask(open_one(print_pdf(WINDOKU)), ["r1c1=3:given"]))
    assert "several solutions" in told and "windoku" not in told


def test_advice_on_the_photo_outlasts_advice_on_the_board_that_was_stored_with_it():
    puzzle = open_one(print_pdf(with_cells(MISPRINT, r1c1=5)))
    puzzle["record"]["advice"] = (
        "Your own digits cannot be told from the clues in this picture, so the fault may be in any digit; move closer."
    )
    told = words(ask(puzzle, ["r1c1=0"]))
    assert "several solutions" in told and "Move closer." in told and "cannot be told" not in told
