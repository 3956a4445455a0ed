"""Small puzzles in letters, and those that count from 0: what is written is read back, or the loss is told."""

from dataclasses import replace

import pytest

import sudokulens
from sudokulens import Board, Layout, UnreadableError
from sudokulens.formats.text import looks_typed, parse_text
from sudokulens.puzzle.figures import FIGURES
from tests.formats.test_large import make_board
from tests.large import with_symbols
from tests.support import PUZZLE, SOLUTION, rows_of

LAYOUTS = {
    "4x4 in letters": Layout(4, (2, 2), symbols=tuple("abcd")),
    "6x6 in letters": Layout(6, (2, 3), symbols=tuple("ABCDEF")),
    "6x6 with an X": Layout(6, (3, 2), symbols=tuple("BILOUX")),
    "8x8 in letters": Layout(8, (2, 4), symbols=tuple("AGHILMOR")),
    "4x4 from 0": Layout(4, (2, 2), symbols=tuple("0123")),
    "6x6 from 0": Layout(6, (3, 2), symbols=tuple("012345")),
    "9x9 from 0": Layout(symbols=tuple("012345678")),
    "twodoku from 0": Layout(origins=FIGURES["twodoku"], symbols=tuple("012345678")),
}


def begin(layout):
    """Return a game whose clues show every symbol, and in which the player has entered the first."""
    board, solution = make_board(layout)
    for digit in layout.digits:
        board = board.with_digit(solution.digits.index(digit), digit, entered=False)
    return board.with_digit(board.digits.index(0), 1, entered=True)


@pytest.mark.parametrize("format_name", ["grid", "line", "sdm", "sdk", "csv"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_an_export_is_read_back(name, format_name):
    game = begin(LAYOUTS[name])
    result = sudokulens.read(game if format_name == "grid" else game.givens)
    kept, losses = Board.parse(result.export(format_name)), result.losses(format_name)
    has_zeros_for_empty = format_name == "sdm" or (format_name == "sdk" and game.layout.is_figure)
    if has_zeros_for_empty and "0" in game.layout.symbols:
        assert kept == with_symbols(result.board, ()) and "cannot hold the puzzle's own symbols. " in losses[0]
    else:
        assert (kept, losses) == (result.board, ())


def test_grids_may_have_titles_and_follow_each_other():
    boards = [begin(LAYOUTS[name]).givens for name in ("6x6 in letters", "9x9 from 0")]
    first, second = (sudokulens.read(board).export("sdk") for board in boards)
    text = f"Monday\n{first}\n\n{second}\n\n" + "\n".join(rows_of(PUZZLE))
    assert [each.board for each in parse_text(text)] == [*boards, Board.parse(PUZZLE)]


def test_a_line_in_letters_may_be_an_argument():
    assert looks_typed(sudokulens.read(begin(LAYOUTS["6x6 in letters"])).export("line"))


@pytest.mark.parametrize("text", ["team\nmeat\ntame\nmate", "Wait............", "01.02.2021.12.00"])
def test_words_and_dates_are_no_puzzle(text):
    with pytest.raises(UnreadableError):
        Board.parse(text)


def test_a_classic_puzzle_may_have_both_zeros_and_dots_for_its_empty_cells():
    givens = SOLUTION.replace("9", ".").replace("8", ".", 2)
    mixed = givens.replace(".", "0", 2)
    assert Board.parse(mixed) == Board.parse("\n".join(rows_of(mixed))) == Board.parse(givens)


def test_a_stray_zero_where_the_missing_nine_belongs_is_an_empty_cell():
    givens = SOLUTION.replace("9", ".")
    mixed = givens.replace(".", "0", 1)
    assert Board.parse(mixed) == Board.parse("\n".join(rows_of(mixed))) == Board.parse(givens)


def test_a_full_grid_beside_a_puzzle_that_counts_from_zero_is_checked():
    givens, wrong = (board.replace("9", "0") for board in (PUZZLE, "3" + SOLUTION[1:]))
    assert sudokulens.check(f"{givens},{wrong}".encode()).mistakes == ("r1c1",)


def test_a_text_that_cannot_be_read_back_is_not_said_to_lose_only_the_entries():
    game = with_symbols(begin(LAYOUTS["6x6 in letters"]), tuple("12ABCD"))
    assert "cannot hold this 6x6 puzzle in a way that can be read back. " in sudokulens.read(game).losses("grid")[0]
    jigsaw = Board((1,) + (0,) * 24, {0}, layout=Layout(5, regions=tuple(cell // 5 for cell in range(25))))
    assert "cannot hold the jigsaw rule, without which" in sudokulens.read(jigsaw).losses("grid")[0]


def test_zeros_that_would_pass_for_empty_cells_lose_the_puzzle():
    full = replace(Board.parse(SOLUTION), layout=LAYOUTS["9x9 from 0"])
    assert "can be read back" in sudokulens.read(full).losses("line")[0]
