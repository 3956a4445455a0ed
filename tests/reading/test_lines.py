"""Walls that are told from other lines by comparing the lines of one grid."""

import cv2
import numpy as np
import pytest

import sudokulens
from sudokulens.reading.decoding.walls import find_borders, get_walls, list_edges
from sudokulens.reading.detection.flattening import CELL, MARGIN
from sudokulens.reading.recognition.evidence import RulingMap
from sudokulens.reading.recognition.lines import compare_lines

from .rulings import draw_walls, jigsaw

THEMES = {
    "sand": ((10, 45, 55), (70, 95, 85), (160, 220, 245)),
    "sea": ((120, 70, 10), (150, 125, 95), (215, 160, 110)),
}
"""The colours of the gaps between the tiles, of the tiles, and of the walls."""


def draw_tiled_jigsaw(theme, side, margin):
    (board, _), (gaps, tiles, walls) = jigsaw(), THEMES[theme]
    picture, gap = np.full((9 * side + 2 * margin,) * 2 + (3,), gaps, np.uint8), side // 13
    for cell, digit in enumerate(board.digits):
        x, y = margin + side * (cell % 9), margin + side * (cell // 9)
        cv2.rectangle(picture, (x + gap, y + gap), (x + side - gap, y + side - gap), tiles, -1)
        cv2.rectangle(picture, (x + gap, y + gap), (x + side - gap, y + side - gap), walls, 1)
        if digit:
            place = x + side * 3 // 10, y + side * 7 // 10
            cv2.putText(picture, str(digit), place, cv2.FONT_HERSHEY_SIMPLEX, side / 48, (255,) * 3, 2, cv2.LINE_AA)
    for cell, other in list_edges(board.layout)[find_borders(board.layout.box_of, board.layout)].tolist():
        start, end = ((each % 9 + step, each // 9 + step) for each, step in ((other, 0), (cell, 1)))
        cv2.line(picture, *(margin + side * np.array([start, end])).tolist(), walls, 2 * gap)
    return picture


def doubt_walls():
    """Return the log-odds of a network that sees the straight walls of boxes, and leans against all others."""
    layout, learnt = jigsaw()[0].layout, np.zeros((2, 81))
    draw_walls(learnt, RulingMap.THICK_RIGHT, layout.box_of)
    is_on_boxes = np.stack([np.arange(81) % 3 == 2, np.arange(81) // 9 % 3 == 2])
    return np.where(is_on_boxes | (learnt < 0), learnt, -2)


@pytest.mark.parametrize("theme", THEMES)
def test_walls_that_the_network_doubts_are_known_by_looking_like_the_others(theme):
    layout, compared = jigsaw()[0].layout, compare_lines(doubt_walls(), draw_tiled_jigsaw(theme, CELL, MARGIN))
    assert ((get_walls(compared, RulingMap.THICK_RIGHT, layout) > 0) == find_borders(layout.box_of, layout)).all()


def test_in_uneven_light_the_network_stays_the_judge():
    board = draw_tiled_jigsaw("sand", CELL, MARGIN)
    shadowed = (board * np.linspace(0.25, 1, len(board))[:, None, None]).astype(np.uint8)
    assert (compare_lines(doubt_walls(), shadowed) == doubt_walls()).all()


def test_a_jigsaw_with_pale_walls_between_tiles_is_solved():
    assert sudokulens.solve(draw_tiled_jigsaw("sand", 72, 40)).solution.digits == jigsaw()[1]
