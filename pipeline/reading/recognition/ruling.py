"""Reads what is printed of a puzzle's rules: walls, cages, colours, diagonals, and the marks of other puzzles."""

import math

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ..detection.flattening import CELL, MARGIN
from ..network import Network, fold_pixels
from .evidence import RulingMap
from .ink import PAPER_FLOOR
from .lines import compare_lines

_MIN_SHADE_STEP, _MIN_HUE_STEP = 0.04, 0.03
"""Two cells differ from this share of their brightness in any channel, or in the balance between the channels."""
_MIN_STEP_OVER_NOISE = 8
"""The step must also be this many times what the light accounts for."""
_ALIKE_SHARE = 0.2
"""Even in a coloured killer, this share of neighbours are alike. Their steps show how uneven the light is."""
_MIN_COLOURED_SHARE = 0.3
"""A grid is in many colours if the hue changes at this share of its edges."""
_MIN_SHADE_STEP_AMONG_HUES = 0.12
"""There, a smaller step with no change of hue is only a shadow."""
_MAX_NETWORK_SAY = 2.0
"""There too, the network's log-odds count only up to this, so that they settle only the steps that are barely seen."""

_RULING = Network("ruling.onnx")


def read_ruling(board: Pixels) -> Floats:
    """Return the (maps, cells) log-odds for a flat board."""
    ruling = _RULING.run(fold_pixels(even_board(board)[None])).reshape(len(RulingMap), -1).astype(np.float64)
    thick, colours = (slice(kind, kind + 2) for kind in (RulingMap.THICK_RIGHT, RulingMap.COLOUR_RIGHT))
    ruling[thick] = compare_lines(ruling[thick], board)
    ruling[colours] = _add_measured_colours(ruling[colours], board)
    return ruling


def shows_sums(ruling: Floats, size: int) -> bool:
    """Tell whether more cells seem to hold a cage's sum than specks and the network's slips account for."""
    return bool((ruling[RulingMap.SUM] > 0).sum() >= size // 2)


def shows_cage_lines(ruling: Floats, size: int) -> bool:
    """Tell whether more sides of cells seem to have a cage's line than dashed rules and pencil marks account for."""
    return bool((ruling[[RulingMap.CAGE_RIGHT, RulingMap.CAGE_BELOW]] > 0).sum() >= 2 * size)


def find_cage_walls(ruling: Floats) -> RulingMap | None:
    """Return the kind of wall that makes cages round a single grid's sums, if it has sums and any kind does.

    A sum stands in a corner of its cage, and in the same corner throughout. Pencil marks that pass for sums do not.
    """
    size = math.isqrt(ruling.shape[1])
    maps = (ruling > 0).reshape(-1, size, size)
    has_sum = maps[RulingMap.SUM]
    if not shows_sums(ruling, size):
        return None
    for kind in (RulingMap.CAGE_RIGHT, RulingMap.COLOUR_RIGHT, RulingMap.THICK_RIGHT):
        right, below = maps[kind].copy(), maps[kind + 1].copy()
        right[:, -1] = below[-1] = True
        left, above = np.roll(right, 1, axis=1), np.roll(below, 1, axis=0)
        if any((level & upright)[has_sum].mean() > 0.5 for level in (above, below) for upright in (left, right)):
            return kind
    return None


def _add_measured_colours(learnt: Floats, board: Pixels) -> Floats:
    """Return (2, cells) log-odds that the paper changes colour to the right of each cell, and below it.

    The network overlooks pale, even tints, which are plain to measure. It is the better judge of grey in uneven light.
    """
    size = len(board) // CELL
    samples = board[MARGIN:-MARGIN, MARGIN:-MARGIN].reshape(size, CELL, size, CELL, 3)[:, 8:-6:3, :, 8:-6:3]
    paper = np.log(np.median(samples, axis=(1, 3)) + PAPER_FLOOR)
    steps = np.stack([(np.roll(paper, -1, axis) - paper).reshape(-1, 3) for axis in (1, 0)])
    shades = np.abs(steps).max(axis=2)
    # A shadow changes all the channels alike, and so leaves the hue as it is.
    hues = _weigh_steps(np.linalg.norm(steps - steps.mean(axis=2, keepdims=True), axis=2), _MIN_HUE_STEP)
    if (hues > 0).mean() >= _MIN_COLOURED_SHARE:
        measured = np.maximum(hues, _weigh_steps(shades, _MIN_SHADE_STEP_AMONG_HUES))
        return np.asarray(measured + np.clip(learnt, -_MAX_NETWORK_SAY, _MAX_NETWORK_SAY))
    measured = np.maximum(hues, _weigh_steps(shades, _MIN_SHADE_STEP))
    return np.where(measured > 0, np.maximum(learnt, measured), learnt)


def _weigh_steps(steps: Floats, least: float) -> Floats:
    """Return log-odds that are 0 for a step of the `least` size that counts."""
    noise = float(np.quantile(steps, _ALIKE_SHARE))
    return np.asarray(4 * np.log(np.clip(steps / max(least, _MIN_STEP_OVER_NOISE * noise), 0.1, 4)))


def even_board(board: Pixels) -> Floats:
    """Return the network's (3, side, side) input for a flat board: its detail, whatever the light and the contrast."""
    levels = np.log(board.astype(np.float32) + PAPER_FLOOR)
    detail = levels - cv2.blur(levels, (2 * CELL + 1, 2 * CELL + 1))
    detail = detail / (2 * np.abs(detail).mean() + 0.02)
    # The root keeps a pale tint from being lost beside a black line.
    return np.asarray((detail / np.sqrt(np.abs(detail) + 0.25)).transpose(2, 0, 1))
