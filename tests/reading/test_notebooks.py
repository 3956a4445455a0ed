"""Grids that are drawn on squared or lined paper, whose own lines run through the cells."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import sudokulens
from models.training.synthetic.canvas import make_page
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.frame import Frame
from models.training.synthetic.newspaper import Shot, photograph, plain_player
from models.training.synthetic.player import BLUE_PEN
from models.training.synthetic.ruling import Ruling
from sudokulens.reading.recognition.paper import erase_paper_lines
from tests.support import BLANK, PUZZLE, SOLUTION, with_cells

CELL, MARGIN, PAPER = 40, 8, 220


def draw_board():
    board = np.full((9 * CELL + 2 * MARGIN,) * 2 + (3,), PAPER, np.uint8)
    board[MARGIN::CELL] = board[:, MARGIN::CELL] = 40
    for cell in range(0, 81, 2):
        place = MARGIN + cell % 9 * CELL + 11, MARGIN + cell // 9 * CELL + 30
        cv2.putText(board, str(cell % 7 + 1), place, cv2.FONT_HERSHEY_SIMPLEX, 0.9, (130, 130, 130), 2)
    return board


@pytest.mark.parametrize(("has_level", "has_upright"), [(True, True), (True, False), (False, True)])
def test_the_paper_s_lines_go_and_the_digits_and_the_grid_stay(has_level, has_upright):
    clean = draw_board()
    lines = np.full_like(clean, 255)
    if has_level:
        lines[MARGIN + CELL // 2 :: CELL] = 185
    if has_upright:
        lines[:, MARGIN + CELL // 2 :: CELL] = 185
    erased = erase_paper_lines(np.minimum(clean, lines), CELL, MARGIN)
    assert np.mean(erased[(lines < 255) & (clean == PAPER)] == PAPER) > 0.9
    assert np.array_equal(erased[clean == 40], clean[clean == 40])
    assert erased[(lines < 255) & (clean == 130)].mean() < 140


def test_lines_through_a_few_rows_may_be_a_rule_and_are_kept():
    board = draw_board()
    board[MARGIN + CELL // 2 :: 3 * CELL] = 150
    assert np.array_equal(erase_paper_lines(board, CELL, MARGIN), board)


@pytest.mark.parametrize("seed", range(3))
def test_a_nearly_finished_game_on_boldly_squared_paper_is_checked(seed):
    """The paper's own lattice is far larger than the game, which must not be taken for a small printed solution."""
    chance, frame, page = Chance(f"squared {seed}"), Frame(192, 192, 64), make_page(1024, 960, (240, 240, 240))
    page[::32] = page[1::32] = page[:, ::32] = page[:, 1::32] = (195, 155, 135)
    Ruling(BLUE_PEN, 0.04, 0.06, 0.06).draw(chance, page, frame)
    entries = with_cells("".join(SOLUTION[cell] if clue == "." else "." for cell, clue in enumerate(PUZZLE)), r5c5=4)
    player = plain_player(chance)
    player.draw(chance, page, frame, Content.of(BLANK, PUZZLE))
    replace(player, colour=(125, 125, 125)).draw(chance, page, frame, Content.of(BLANK, entries))
    result = sudokulens.check(photograph(chance, Shot(page, [frame.crossings])).photo)
    assert (str(result.givens), str(result.entries)) == (PUZZLE, entries)
    assert (result.mistakes, result.doubtful) == (("r5c5",), ())
