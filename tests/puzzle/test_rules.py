import dataclasses
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudokulens import Board, UnreadableError
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import find_solutions, solve
from sudokulens.puzzle.validator import find_clashes
from tests.support import CONFLICT, MISPRINT, PUZZLE, SOLUTION, UNSOLVABLE, digits, outside_data, puzzle, with_cells


def may_share_a_digit(a, b):
    return a // 9 != b // 9 and a % 9 != b % 9 and (a // 27, a % 9 // 3) != (b // 27, b % 9 // 3)


def obeys_the_rules(board):
    return all(may_share_a_digit(a, b) for a in range(81) for b in range(a) if board[a] and board[a] == board[b])


def plain_solutions(board):
    """Shares nothing with the solver."""
    if 0 not in board:
        return [tuple(board)]
    cell = board.index(0)
    taken = {digit for other, digit in enumerate(board) if not may_share_a_digit(cell, other)}
    return [s for d in range(1, 10) if d not in taken for s in plain_solutions([*board[:cell], d, *board[cell + 1 :]])]


@pytest.mark.parametrize(
    ("board", "standing"),
    [
        (PUZZLE, "unique"),
        (SOLUTION, "unique"),
        (MISPRINT, "multiple"),
        ("." * 81, "multiple"),
        (UNSOLVABLE, "unsolvable"),
        (CONFLICT, "conflict"),
    ],
)
def test_four_answers_are_kept_apart(board, standing):
    assert solve(CLASSIC, digits(board)).standing == standing


@given(st.integers(0, 20), st.sets(st.integers(0, 80), min_size=25, max_size=46), st.integers(0, 80), st.integers(0, 9))
def test_solver_finds_exactly_what_a_plain_search_finds(seed, blanks, spoiled, digit):
    board = [0 if cell in blanks else value for cell, value in enumerate(digits(puzzle(seed)[1]))]
    board[spoiled] = digit
    found = find_solutions(CLASSIC, board, limit=10_000)
    if obeys_the_rules(board):
        assert sorted(found) == plain_solutions(board)
    else:
        assert found is None


@given(st.dictionaries(st.integers(0, 80), st.integers(1, 9), max_size=14))
def test_validator_and_solver_agree_with_the_rules_on_sparse_boards(filled):
    board = [filled.get(cell, 0) for cell in range(81)]
    assert (not find_clashes(CLASSIC, board)) == obeys_the_rules(board)
    for solution in solve(CLASSIC, board).solutions:
        assert all(solution) and obeys_the_rules(solution)
        assert all(solution[cell] == digit for cell, digit in filled.items())


def test_counting_stops_at_the_limit():
    assert [len(find_solutions(CLASSIC, digits(MISPRINT), limit)) for limit in (1, 2, 3, 4)] == [1, 2, 3, 3]


def test_the_slow_impossible_puzzle_is_refuted_however_it_is_shuffled():
    chance, board = random.Random(0), digits(UNSOLVABLE)
    for _ in range(30):
        rows, columns = (
            [3 * b + i for b in chance.sample(range(3), 3) for i in chance.sample(range(3), 3)] for _ in "rc"
        )
        assert find_solutions(CLASSIC, [board[9 * row + column] for row in rows for column in columns], 2) == []


def test_published_solution_counts():
    for line in outside_data("puzzles/solution_counts.txt").read_text().split():
        board, count, *solution = line.split(":")
        found = find_solutions(CLASSIC, digits(board), 1000) or []
        assert len(found) == int(count)
        assert not solution or list(found[0]) == digits(solution[0])


def test_every_clash_is_named_by_its_unit():
    found = find_clashes(CLASSIC, digits(with_cells("." * 81, r1c1=5, r1c3=5, r9c1=5, r5c5=2, r6c6=2)))
    assert [(str(clash.group), clash.digit, clash.cells) for clash in found] == [
        ("row 1", 5, (0, 2)),
        ("column 1", 5, (0, 72)),
        ("box 1", 5, (0, 2)),
        ("box 5", 2, (40, 50)),
    ]


def test_a_board_is_immutable_and_keeps_no_hold_on_its_rows():
    rows = [[digit or None for digit in row] for row in Board.parse(PUZZLE).rows]
    board = Board.from_rows(rows)
    rows[0][0] = 9
    assert {board, Board.parse(PUZZLE)} == {board} and str(board) == PUZZLE
    with pytest.raises(dataclasses.FrozenInstanceError):
        board.digits = ()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[0] * 9] * 8, "not 8"),
        ([[0] * 9] * 8 + [[0] * 10], "Row 9 has 10"),
        ([[10] * 9] * 9, "1 to 9"),
        ([[1.5] * 9] * 9, "whole"),
    ],
)
def test_bad_rows_are_explained(rows, message):
    with pytest.raises(UnreadableError, match=message):
        Board.from_rows(rows)
