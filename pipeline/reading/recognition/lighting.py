"""Evens out the light on a flat board, by taking out its shadows and the haze of any glare.

The reader measures ink against one level of paper in each cell, so the edge of a shadow can outweigh a digit that it
runs through. And it takes a digit that haze has paled for a rubbing. Whatever is broad and dark goes with the shadows,
such as a finger, so a grid is always read as it is first.
"""

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels

_REACH = 0.3
"""A shadow is at least twice this share of a cell wide, which no digit is."""
_PAPER, _BRIGHTEST = 200, 205
"""The grey level that all paper is brought to, and a limit that keeps its grain but leaves no rim round a shadow."""
_MIN_HAZE, _MAX_HAZE = 2.0, 8.0
"""Uneven print and focus seldom pale the ruled lines by the first factor. Beyond the second, they are hidden, and there
is only noise to bring back."""


def shows_haze(board: Pixels, cell: int) -> bool:
    """Tell whether glare has paled a part of a board, of `cell` pixels to a cell."""
    return bool(_measure_haze(board[..., 1], cell).max() > _MIN_HAZE)


def even_light(board: Pixels, cell: int) -> Pixels:
    """Return a board, of `cell` pixels to a cell, as if it were evenly lit. One with light ink is left as it is."""
    # The median keeps specks of noise, and the glint of a pencil's stroke, from passing for the paper.
    grey = cv2.medianBlur(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), 3)
    reach = round(_REACH * cell)
    if _has_light_ink(grey.astype(np.float32), reach):
        return board
    # A closing fills in every stroke that the disc does not fit into, and leaves the edge of a shadow where it is.
    offsets = np.arange(-reach, reach + 1)
    disc = (np.hypot(offsets, offsets[:, None]) <= reach).astype(np.uint8)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, disc) + np.float32(1)
    ink = 1 - board / paper[..., None]
    margin, haze = len(board) % cell // 2, _measure_haze(grey, cell)
    haze = np.pad(cv2.resize(haze, None, fx=cell, fy=cell), margin, "edge")
    return np.asarray(np.clip(_PAPER * (1 - ink * haze[..., None]), 0, _BRIGHTEST), np.uint8)


def _measure_haze(grey: Pixels, cell: int) -> Floats:
    """Return (size, size): how many times paler the ruled lines are round each cell than where they are clear."""
    level, upright = _measure_line_fading(grey, cell), _measure_line_fading(grey.T, cell).T
    sides = np.sort([level[:-1], level[1:], upright[:, :-1], upright[:, 1:]], axis=0)
    # Haze pales all the sides of a cell, where a flaw in the print pales one or two. So the second clearest counts.
    return np.asarray(np.clip(np.minimum(sides[1], _limit_haze(grey, cell)), 1, _MAX_HAZE))


def _limit_haze(grey: Pixels, cell: int) -> Floats:
    """Return the most haze that each cell's brightness allows. In a jigsaw, some lines are simply thinner."""
    size, margin = len(grey) // cell, len(grey) % cell // 2
    cells = grey[margin:-margin, margin:-margin].reshape(size, cell, size, cell).swapaxes(1, 2)
    samples = np.sort(cells[:, :, 5:-4:5, 5:-4:5].reshape(size, size, -1))
    paper = samples[..., samples.shape[2] * 2 // 3] + np.float32(1)
    usual = np.sort(paper.ravel())[paper.size // 4]
    # White haze that brightens the paper so much takes this factor of contrast. Squaring it allows for greyer haze.
    # Levels run from 1 to 256 here, and white is taken as 257, so that nothing is divided by zero.
    return np.asarray((paper / usual * (257 - usual) / (257 - paper)) ** 2)


def _measure_line_fading(grey: Pixels, cell: int) -> Floats:
    """Return (size + 1, size): how many times paler each cell's stretch of a level line is than the clearer ones."""
    size, margin, reach = len(grey) // cell, len(grey) % cell // 2, cell // 8
    rows = margin + cell * np.arange(size + 1)[:, None] + np.arange(-reach, reach)
    strips = grey[rows, margin : margin + size * cell].reshape(size + 1, 2 * reach, size, cell)
    profiles = strips[..., reach:-reach].mean(axis=3, dtype=np.float32) + 1
    beside = (profiles[:, 0] + profiles[:, -1]) / 2
    contrasts = np.maximum(1 - profiles.min(axis=1) / beside, 0.01)
    return np.asarray(np.sort(contrasts, axis=1)[:, [size * 3 // 4]] / contrasts)


def _has_light_ink(grey: Floats, reach: int) -> bool:
    """Tell whether a board's strokes are lighter than its ground."""
    # Thin strokes depart further from their surroundings than the ground does. An edge departs equally both ways.
    detail = grey - cv2.blur(grey, (reach, reach))
    return bool((detail * np.abs(detail)).sum() > 0)
