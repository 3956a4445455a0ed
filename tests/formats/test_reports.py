"""A saved report gives back the game that it is about, and none of the program's own digits."""

import json
from dataclasses import replace

import pytest

import sudokulens
from sudokulens import Board, Layout, UnreadableError
from tests.formats.test_large import LAYOUTS as LARGE_LAYOUTS
from tests.formats.test_large import make_board
from tests.formats.test_other_symbols import LAYOUTS as OTHER_LAYOUTS
from tests.formats.test_variant_formats import JIGSAW, KILLER
from tests.support import IN_PROGRESS, PUZZLE, ROOT, SOLUTION, rows_of, run_cli

LAYOUTS = {
    "classic": Layout(),
    "6x6": Layout(6, (3, 2)),
    **{name: LARGE_LAYOUTS[name] for name in ("wordoku", "12x12", "hexadecimal", "twodoku")},
    **OTHER_LAYOUTS,
    "jigsaw": JIGSAW,
    "jigsaw from 0": replace(JIGSAW, symbols=tuple("012345678")),
    "jigsaw in letters": replace(JIGSAW, symbols=tuple("abcdefghi")),
    "jigsaw in stripes": Layout(regions=tuple(cell // 9 for cell in range(81)), symbols=tuple("ABCDEFGHI")),
    "wordoku in the order of its word": Layout(symbols=tuple("ALGORITHM")),
}
COMMANDS = ["solve", "check --reveal digits", "check", "hint"]


def play(layout):
    """Return a game with a right entry and a wrong one."""
    board, solution = make_board(layout)
    first, *_, last = (cell for cell, digit in enumerate(board.digits) if not digit)
    board = board.with_digit(first, solution.digits[first], entered=True)
    return board.with_digit(last, solution.digits[last] % layout.size + 1, entered=True)


def print_report(command, board):
    return run_cli(*command.split(), "-", stdin=sudokulens.read(board).export("json")).out


def keep_grid(report):
    return "\n".join(line for line in report.splitlines() if line.startswith(("+", "|")))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_report_gives_back_its_game(name, command):
    for board in (play(LAYOUTS[name]), play(LAYOUTS[name]).givens):
        result = sudokulens.read(print_report(command, board).encode())
        assert (result.board, result.warnings) == (board, ())


@pytest.mark.parametrize("command", ["solve", "check"])
@pytest.mark.parametrize("name", ["9x9 from 0", "6x6 with an X", "wordoku", "hexadecimal", "jigsaw from 0"])
def test_a_report_names_a_symbol_that_no_clue_shows(name, command):
    _, solution = make_board(LAYOUTS[name])
    board = replace(solution, digits=tuple(0 if digit == 1 else digit for digit in solution.digits))
    for game in (board, board.with_digit(solution.digits.index(1), 2, entered=True)):
        result = sudokulens.read(print_report(command, game).encode())
        assert (result.board, result.warnings) == (game, ())


def test_a_doubtful_zero_is_kept():
    board = play(LAYOUTS["9x9 from 0"])
    name = board.layout.name(board.givens.digits.index(1))
    report = run_cli("check", "-", stdin=json.dumps(sudokulens.read(board).to_dict() | {"doubtful": [name]})).out
    result = sudokulens.read(report.encode())
    assert "?0?" in report and (result.board, result.doubtful) == (board, (name,))


def test_another_programs_zeros_in_brackets_are_empty_cells():
    givens = SOLUTION.replace("9", "0").replace("8", "0", 1)
    text = "\n".join("| " + " ".join(f"[{mark}]" for mark in row) + " |" for row in rows_of(givens))
    assert Board.parse(text) == Board.parse(givens)


def test_a_solved_killer_is_not_begun():
    board = Board(Board.parse(PUZZLE).digits, layout=KILLER)
    assert Board.parse(print_report("solve", board)) == board


@pytest.mark.parametrize("name", ["wordoku", "12x12", "twodoku"])
def test_a_row_may_have_no_brackets_but_a_corrections(name):
    _, solution = make_board(LAYOUTS[name])
    first_row = [cell for cell in solution.layout.cells if solution.layout.position(cell)[0] == 0]
    board = replace(solution, digits=(0,) * len(first_row) + solution.digits[len(first_row) :])
    board = board.with_digit(1, solution.digits[0], entered=True)
    assert Board.parse(print_report("solve", board)) == board


def test_the_digit_that_pencil_marks_leave_out_is_no_entry():
    record = json.dumps({"givens": PUZZLE, "notes": {"r1c1": "12"}})
    report = run_cli("check", "-", "--notes", "--reveal", "digits", stdin=record).out
    assert "{8}" in report and Board.parse(report) == Board.parse(PUZZLE)


@pytest.mark.parametrize("release", ["c2947fd", "11c9da5"])
def test_a_solution_that_a_release_printed_is_not_the_players(release):
    assert sudokulens.read(ROOT / "tests" / "released" / f"report-{release}.txt").board.entered == {0}


def test_a_solution_without_its_key_is_left_out_and_gets_no_verdict():
    grid = keep_grid(print_report("solve", Board.parse(PUZZLE))).encode()
    result = sudokulens.read(grid)
    assert result.board == Board.parse(PUZZLE) and "without brackets were left out" in result.warnings[0]
    with pytest.raises(UnreadableError, match="put each in round brackets"):
        sudokulens.check(grid)


def test_stars_in_an_unfinished_grid_are_the_players_entries():
    grid = keep_grid(print_report("check", Board.parse(PUZZLE))).replace(" . ", "*8*", 1)
    assert sudokulens.check(grid.encode()).board == Board.parse("+8" + PUZZLE[1:])


def test_a_grid_that_hides_a_mistake_gets_no_verdict():
    grid = print_report("solve", Board.parse(IN_PROGRESS)).partition("r9c9 should be")[0].encode()
    assert sudokulens.read(grid).board.entered == {0, 1}
    with pytest.raises(UnreadableError, match="shows r9c9 corrected"):
        sudokulens.check(grid)


@pytest.mark.parametrize("paste", [str, keep_grid])
def test_bare_digits_that_the_player_types_into_a_report_are_entries(paste):
    def fill_in(digits):
        report = print_report("check", Board.parse(PUZZLE))
        for digit in digits:
            report = report.replace(" . ", f" {digit} ", 1)
        return sudokulens.check(paste(report).encode())

    missing = [digit for clue, digit in zip(PUZZLE, SOLUTION, strict=True) if clue == "."]
    assert fill_in(missing[:2]).board.entered == {0, 1}
    assert fill_in([*missing[:-1], "6"]).mistakes == ("r9c9",)
    if paste is str:
        assert fill_in(missing).verdict == "complete"
