"""Takes the shadows out of a flat board.

The reader measures ink against one level of paper in each cell, so the edge of a shadow can outweigh a digit that it
runs through. Whatever else is broad and dark goes too, such as a finger. So a grid is always read as it is first.
"""

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels

_REACH = 0.3
"""A shadow is at least twice this share of a cell wide, which no digit is."""
_PAPER, _BRIGHTEST = 200, 205
"""The grey level that all paper is brought to, and a limit that keeps its grain but leaves no rim round a shadow."""


def remove_shadows(board: Pixels, cell: int) -> Pixels:
    """Return a board, of `cell` pixels to a cell, as if it were evenly lit. One with light ink is left as it is."""
    # The median keeps specks of noise, and the glint of a pencil's stroke, from passing for the paper.
    grey = cv2.medianBlur(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), 3)
    reach = round(_REACH * cell)
    if _has_light_ink(grey.astype(np.float32), reach):
        return board
    # A closing fills in every stroke that the disc does not fit into, and leaves the edge of a shadow where it is.
    offsets = np.arange(-reach, reach + 1)
    disc = (np.hypot(offsets, offsets[:, None]) <= reach).astype(np.uint8)
    gain = _PAPER / (cv2.morphologyEx(grey, cv2.MORPH_CLOSE, disc) + np.float32(1))
    return np.asarray(np.minimum(board * gain[..., None], _BRIGHTEST), np.uint8)


def _has_light_ink(grey: Floats, reach: int) -> bool:
    """Thin strokes depart further from their surroundings than the ground does. An edge departs equally both ways."""
    detail = grey - cv2.blur(grey, (reach, reach))
    return bool((detail * np.abs(detail)).sum() > 0)
