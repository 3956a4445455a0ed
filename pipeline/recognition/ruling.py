"""Reads what is printed of a puzzle's rules: walls, cages, colours, diagonals, and the marks of other puzzles."""

import cv2
import numpy as np

from ..arrays import Floats, Pixels
from ..detection.flattening import CELL, MARGIN
from ..network import Network, fold_pixels
from .evidence import RulingMap

_MIN_COLOUR_STEP, _MIN_STEP_OVER_NOISE = 0.04, 8
"""Two cells differ in colour from this share of their brightness, and this many times what the light accounts for."""

_RULING = Network("ruling.onnx")


def read_ruling(board: Pixels) -> Floats:
    """Return the (maps, cells) log-odds for a flat board."""
    ruling = _RULING.run(fold_pixels(even_board(board)[None])).reshape(len(RulingMap), -1).astype(np.float64)
    # The network overlooks pale, even shading, which is plain to measure. It is the better judge of all the rest.
    colours, measured = ruling[RulingMap.COLOUR_RIGHT : RulingMap.COLOUR_BELOW + 1], _measure_colour_changes(board)
    np.maximum(colours, measured, out=colours, where=measured > 0)
    return ruling


def _measure_colour_changes(board: Pixels) -> Floats:
    """Return (2, cells) log-odds that the paper changes colour to the right of each cell, and below it."""
    size = len(board) // CELL
    samples = board[MARGIN:-MARGIN, MARGIN:-MARGIN].reshape(size, CELL, size, CELL, 3)[:, 8:-6:3, :, 8:-6:3]
    paper = np.log(np.median(samples, axis=(1, 3)) + 24)
    steps = np.stack([np.abs(np.roll(paper, -1, axis) - paper).max(axis=2).ravel() for axis in (1, 0)])
    # Most neighbours are alike even in a coloured puzzle, so the smaller steps show how uneven the light is.
    least = max(_MIN_COLOUR_STEP, _MIN_STEP_OVER_NOISE * float(np.quantile(steps, 0.3)))
    return np.asarray(3 * np.log(np.clip(steps / least, 0.1, 3)))


def even_board(board: Pixels) -> Floats:
    """Return the network's (3, side, side) input for a flat board: its detail, whatever the light and the contrast."""
    levels = np.log(board.astype(np.float32) + 24)
    detail = levels - cv2.blur(levels, (2 * CELL + 1, 2 * CELL + 1))
    detail = detail / (2 * np.abs(detail).mean() + 0.02)
    # The root keeps a pale tint from being lost beside a black line.
    return np.asarray((detail / np.sqrt(np.abs(detail) + 0.25)).transpose(2, 0, 1))
