"""The player's digits are suspected only where they can be the reason that a puzzle has no solution."""

import json
from dataclasses import replace

import pytest

import sudokulens
from benchmarks.clients import write_request
from sudokulens import Board, Layout
from sudokulens.answers.answer import Place
from sudokulens.page.game.opening import open_file
from sudokulens.page.game.replies import reply_to
from sudokulens.puzzle.units import Cage
from tests.support import UNSOLVABLE

SOUND = Layout(cages=(Cage(3, (0, 1)), Cage(7, (2, 3))))
MISTYPED = Layout(cages=(Cage(3, (0, 1)), Cage(4, (2, 3))))
"""Both cages need the first row's 1."""
CASES = [
    (Board(layout=MISTYPED), False),
    (Board(layout=MISTYPED).with_digit(80, 5, entered=False), False),
    (Board(layout=SOUND).with_digit(8, 1, entered=False), True),
    (Board.parse(UNSOLVABLE), True),
]


@pytest.mark.parametrize(("board", "is_suspected"), CASES)
def test_the_page_asks_whose_the_digits_are_only_if_they_may_be_the_cause(board, is_suspected):
    (puzzle,) = open_file(sudokulens.read(board).export("json").encode())["puzzles"]
    reply = reply_to(write_request(puzzle, ask="solve"))
    assert reply["puzzle"] == "unsolvable"
    assert ("Are some of these digits your own?" in json.dumps(reply["screen"])) == is_suspected


@pytest.mark.parametrize(("board", "is_suspected"), CASES)
def test_a_photos_digits_are_suspected_only_if_they_may_be_the_cause(board, is_suspected):
    photo = replace(sudokulens.scan(board), place=Place(corners=((0, 0), (9, 0), (9, 9), (0, 9))))
    assert ("the fault may be in any digit" in str(photo.read().advice)) == is_suspected


@pytest.mark.parametrize(("board", "is_suspected"), CASES)
def test_a_wrong_sum_is_a_fault_of_the_puzzle_and_no_mistake_of_the_players(board, is_suspected):
    result = sudokulens.check(board)
    assert (result.verdict, result.exit_status) == (("mistakes", 1) if is_suspected else ("bad_puzzle", 4))
