"""A second grid of the same puzzle is the player's progress or a solution, and is never lost or taken for clues."""

import json

import pytest

import sudokulens
from sudokulens import Board, UnreadableError
from sudokulens.formats.progress import prepare_check
from sudokulens.formats.text import parse_text
from tests.support import IN_PROGRESS, PUZZLE, SOLUTION, puzzle, rows_of, with_cells

GAME = Board.parse(IN_PROGRESS)
STATE = str(GAME)
WRONG = with_cells(SOLUTION, r9c9=6)


def lists(board):
    return Board.parse(board).rows


def grids(*boards, between=""):
    return f"\n{between}\n".join("\n".join(rows_of(board)) for board in boards)


PAIRS = {
    "one line": lambda full: f"{PUZZLE} {full}",
    "two lines": lambda full: f"{PUZZLE}\n{full}",
    "a data set": lambda full: f"puzzle,solution\n{PUZZLE},{full}",
    "two grids with titles": lambda full: grids(PUZZLE, full, between="Solution:"),
    "two lists": lambda full: json.dumps([lists(PUZZLE), lists(full)]),
}
PROGRESS = {
    "one line": f"{PUZZLE} {STATE}",
    "a clue left out": grids(PUZZLE, with_cells(STATE, r1c3=".")),
    "a title": grids(PUZZLE, STATE, between="My progress so far:"),
    "json": json.dumps({"id": 7, "puzzle": lists(PUZZLE), "solution": lists(SOLUTION), "userGrid": lists(STATE)}),
    "json with the entries alone": json.dumps({"entries": lists(str(GAME.entries)), "grid": PUZZLE}, indent=1),
    "json with the board first": json.dumps({"game": {"board": STATE, "initialBoard": PUZZLE}}),
    "javascript": f"const game = {{\n  puzzle: {json.dumps(lists(PUZZLE))},\n  current: '{STATE}',\n}};",
}
LOST = {
    "'moves'": json.dumps({"grid": lists(PUZZLE), "moves": [{"row": 8, "col": 8, "value": 6}]}),
    "'history'": json.dumps({"grid": lists(PUZZLE), "history": [[8, 8, 0, 6]]}),
    "'userGrid'": json.dumps({"givens": PUZZLE, "userGrid": STATE}),
    "another grid": f"{PUZZLE} {puzzle(0, 40)[0]}",
    "in r1c3 differs": grids(PUZZLE, with_cells(STATE, r1c3=4)),
    "in r1c6 differs": f"givens,entries\n{PUZZLE},r1c6=4",
    "in r1c7 differs": json.dumps({"schema": 1, "givens": PUZZLE, "entries": with_cells("." * 81, r1c7=4)}),
}


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("full", [SOLUTION, WRONG], ids=["right", "wrong"])
def test_a_full_grid_is_kept_for_a_check_alone(name, full):
    (typed,) = parse_text(PAIRS[name](full))
    assert typed.board == Board.parse(PUZZLE)
    checked = prepare_check(typed, has_entries=False)
    assert (str(checked.board.givens), str(checked.board), checked.warnings) == (PUZZLE, full, ())


def test_a_solution_is_not_added_to_the_players_own_entries():
    (typed,) = parse_text(f"{IN_PROGRESS}\n{SOLUTION}")
    assert prepare_check(typed, has_entries=True).board == GAME


def test_a_programs_stored_solution_is_not_the_players():
    (typed,) = parse_text(json.dumps({"puzzle": PUZZLE, "solution": SOLUTION}))
    assert prepare_check(typed, has_entries=False).board == Board.parse(PUZZLE)


@pytest.mark.parametrize("name", PROGRESS)
def test_progress_is_joined_to_its_puzzle(name):
    (result,) = sudokulens.read_all(PROGRESS[name].encode())
    assert (result.board, result.warnings) == (GAME, ())


def test_each_game_of_a_list_has_its_own_progress():
    other = puzzle(0)[0]
    games = [{"puzzle": other}, {"userGrid": STATE, "puzzle": PUZZLE}, {"easy": STATE, "hard": PUZZLE}]
    boards = [typed.board for typed in parse_text(json.dumps(games, indent=1))]
    assert boards == [Board.parse(other), GAME, Board.parse(STATE), Board.parse(PUZZLE)]


@pytest.mark.parametrize("cause", LOST)
def test_a_game_that_lost_digits_is_solved_but_not_checked(cause):
    result = sudokulens.solve(LOST[cause].encode())
    assert str(result.solution) == SOLUTION and cause in result.warnings[0]
    (typed,) = parse_text(LOST[cause])
    with pytest.raises(UnreadableError, match=f"cannot be checked.*{cause}"):
        prepare_check(typed, has_entries=False)
