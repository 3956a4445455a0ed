"""What the bars, names and breaks in a typed grid say about it, at sizes other than the classic one."""

from dataclasses import replace

import pytest

import sudokulens
from sudokulens import Board, Layout, UnreadableError
from sudokulens.puzzle.figures import FIGURES
from sudokulens.puzzle.solver import find_solutions
from tests.large import load_puzzle
from tests.support import PUZZLE, digits, rows_of

SIX = Board(digits("..52........623..4.....2....3..34..1"), layout=Layout(6, (3, 2)))
"""Its first row has as many clues as the other shape of box has boxes in a row, and its second row has none."""
WIDE = Board(digits(".......34..6......321....6.1.32..6.."), layout=Layout(6, (2, 3)))
EIGHT = Board(
    digits(".5.....6........1.....4...1....8...35............1...43..8.2.3.."), layout=Layout(8, (4, 2), diagonal=True)
)
"""Without its diagonals it has several solutions, and its digits would also fit into a corner of a 9x9."""


def spell_rows(board, blank):
    return [[board.layout.symbol(digit) or blank for digit in row] for row in board.rows]


@pytest.mark.parametrize("has_header", [False, True])
def test_the_clues_in_a_markdown_row_are_not_counted_as_its_boxes(has_header):
    rows = ["| " + " | ".join(row) + " |" for row in [[" "] * 6] * has_header + spell_rows(SIX, " ")]
    assert Board.parse("\n".join([rows[0], "|---" * 6 + "|", *rows[1:]])) == SIX


@pytest.mark.parametrize("name", ["{letter} | ", "r{number} | "])
def test_a_rows_name_is_not_counted_as_a_box(name):
    rows = [
        name.format(letter="ABCDEF"[index], number=index + 1) + " ".join([*row[:3], "|", *row[3:]])
        for index, row in enumerate(spell_rows(WIDE, "."))
    ]
    assert Board.parse("\n".join(rows)) == WIDE


def test_numbered_rows_may_have_colons():
    assert str(Board.parse("\n".join(f"{number}: {row}" for number, row in enumerate(rows_of(PUZZLE), 1)))) == PUZZLE


@pytest.mark.parametrize("board", [SIX, WIDE, EIGHT])
@pytest.mark.parametrize("digit", [5, 6])
def test_a_small_report_with_a_mistake_in_its_first_row_keeps_its_boxes(cli, board, digit):
    played = board.with_digit(0, digit, entered=True)
    report = cli("check", "-", stdin=sudokulens.read(played).export("json")).out
    assert Board.parse(report) == played


def test_an_8x8_that_is_ruled_into_boxes_is_no_scrap_of_a_9x9():
    plain = replace(EIGHT, layout=Layout(8, (4, 2)))
    assert Board.parse(sudokulens.read(plain).export("grid")) == plain


@pytest.mark.parametrize("board", [SIX, Board.parse(PUZZLE)])
@pytest.mark.parametrize(("start", "end"), [("", "<br>"), ("", "<BR />\n"), ("<p>", "</p>"), ("<div>", "</div>")])
def test_html_may_break_a_grids_lines(board, start, end):
    lines = sudokulens.read(board).export("grid").splitlines()
    assert Board.parse("".join(start + line + end for line in lines)) == board


@pytest.mark.parametrize("name", ["wordoku", "12x12", "hexadecimal", "samurai"])
@pytest.mark.parametrize(("blank", "separator"), [("-1", " "), ("None", " "), ("null", ","), ("NaN", "\t")])
def test_a_large_grid_may_have_a_word_for_an_empty_cell(name, blank, separator):
    board, _ = load_puzzle(name)
    assert Board.parse("\n".join(map(separator.join, spell_rows(board, blank)))) == board


def make_figure(name):
    layout = Layout(origins=FIGURES[name])
    (solution,) = find_solutions(layout, [0] * len(layout.cells), 1)
    return Board(tuple(digit * (cell % 5 != 0) for cell, digit in enumerate(solution)), layout=layout)


@pytest.mark.parametrize("format_name", ["grid", "sdk", "csv"])
@pytest.mark.parametrize("names", [("twodoku", "gattai-3"), ("gattai-3", "twodoku")])
def test_figures_in_one_text_stay_apart_from_each_other_and_from_a_classic_grid(format_name, names):
    boards = [Board.parse(PUZZLE), *map(make_figure, names)]
    text = "\n\n".join(sudokulens.read(board).export(format_name) for board in boards)
    assert [result.board for result in sudokulens.read_all(text.encode())] == boards


def test_a_row_of_one_cell_is_named_in_the_singular():
    with pytest.raises(UnreadableError, match="has 1 cell;"):
        Board.parse("\n".join([*rows_of(PUZZLE)[:4], "5", *rows_of(PUZZLE)[5:]]))
