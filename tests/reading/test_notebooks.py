"""Grids that are drawn on squared or lined paper, whose own lines run through the cells."""

import cv2
import numpy as np
import pytest

import sudokulens
from benchmarks.hand_copies import photograph_copy
from models.training.synthetic.chance import Chance
from models.training.synthetic.hands import drawn_script
from sudokulens.reading.recognition.paper import erase_paper_lines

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


@pytest.mark.parametrize("seed", range(4))
def test_a_game_in_a_notebook_is_checked(seed):
    photo, truth = photograph_copy(Chance(f"notebook {seed}"), drawn_script, 2, slips=1, in_notebook=True)
    result = sudokulens.check(photo)
    assert (str(result.givens), str(result.entries)) == (truth.givens, truth.entries)
    assert set(result.mistakes) == truth.find_slips()
