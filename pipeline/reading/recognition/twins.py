"""Tells print from handwriting by what one grid's givens have in common: a face, a size, a position and an ink.

A neat hand in black pen fools a reader that sees one cell at a time. But a printed 7 has twins elsewhere in the grid,
alike to the pixel, and a written 7 has none. This module measures that; a small network weighs the measurements.
"""

import cv2
import numpy as np

from ...inputs.arrays import Floats, Ints
from ..detection.flattening import CROP
from .glyphs import WINDOW, Glyphs

FEATURES = 20
_SHIFT = 3
"""Twins may be out of register by this many pixels each way."""
_STROKE_SCALES = (0.8, 2.0)
"""Detail between these two blurs, in pixels, is the strokes: finer is noise, and coarser is the same in any 7."""
_UNLIKE = 0.7
"""The mismatch of two glyphs that have nothing in common, which also stands for having no twin."""
_MAX_LOG_ODDS = 7.0
"""Past these log-odds, the reader's own opinion counts no more."""


def measure_mismatches(glyphs: Glyphs, digits: Ints) -> Floats:
    """Return (n, n): one minus the correlation of two cells at their best alignment, or _UNLIKE for other digits."""
    inner = (np.clip(glyphs.grey / glyphs.strength[:, None, None] - 0.1, 0, 1) * WINDOW).astype(np.float32)
    # The window leaves every cell a blank rim, so all can be filtered as one tall picture, and a shift in two
    # directions is a plain offset into a cell's flat array.
    fine, coarse = (cv2.GaussianBlur(inner.reshape(-1, CROP), (0, 0), sigma) for sigma in _STROKE_SCALES)
    flat = (fine - coarse).reshape(len(inner), -1)
    reach, steps = _SHIFT * CROP + _SHIFT, np.arange(2 * _SHIFT + 1)
    flat /= np.linalg.norm(flat[:, reach:-reach], axis=1, keepdims=True) + 1e-6
    offsets = (steps[:, None] * CROP + steps).ravel()
    shifted = np.lib.stride_tricks.sliding_window_view(flat, flat.shape[1] - 2 * reach, axis=1)
    # Not a matrix product: at this size BLAS starts threads, which on a busy machine costs ten times the work.
    first, second = np.nonzero(np.triu(digits[:, None] == digits, 1))
    correlations = np.empty((len(first), len(offsets)), np.float32)
    for cell in set(first.tolist()):
        correlations[first == cell] = np.einsum(
            "sp,np->ns", shifted[cell, offsets], flat[second[first == cell], reach:-reach]
        )
    result = np.full((len(flat), len(flat)), _UNLIKE, np.float32)
    result[first, second] = result[second, first] = 1 - _find_summits(correlations)
    return np.asarray(np.clip(result, 0.002, _UNLIKE))


def _find_summits(correlations: Floats) -> Floats:
    """Return the peak of each row of correlations, a square of shifts, interpolated between whole pixels."""
    side, each = 2 * _SHIFT + 1, np.arange(len(correlations))
    row, column = (np.clip(index, 1, side - 2) for index in np.divmod(correlations.argmax(axis=1), side))
    at, peak = row * side + column, correlations.max(axis=1)
    for step in (1, side):
        before, after = correlations[each, at - step], correlations[each, at + step]
        curvature = np.maximum(2 * correlations[each, at] - before - after, 1e-6)
        peak += np.minimum((before - after) ** 2 / curvature, curvature) / 8
    return np.asarray(peak)


def measure_features(ink: Floats, glyphs: Glyphs, digits: Ints, log_odds: Floats) -> Floats:
    """Return (n, FEATURES) for the n cells that hold a digit, given the reader's `log_odds` that each is printed."""
    apart = np.log(measure_mismatches(glyphs, digits))
    nearest = apart.min(axis=1)
    printed = 1 / (1 + np.exp(-np.clip(log_odds, -_MAX_LOG_ODDS, _MAX_LOG_ODDS)))
    # The cells most surely printed, by the reader and by having a close twin, set the standard for the rest.
    standard = printed**2 * np.exp(-nearest) + 1e-9
    same = (digits[:, None] == digits) & ~np.eye(len(digits), dtype=bool)

    def typical(values: Floats) -> float:
        """Return the median, weighted towards the cells that set the standard."""
        order = np.argsort(values)
        return float(values[order][np.searchsorted(np.cumsum(standard[order]), standard.sum() / 2)])

    def departure(values: Floats, noise: float) -> tuple[Floats, Floats]:
        """Return how far each value is from the standard: as measured, and against how much the print itself varies."""
        offset = values - typical(values)
        return np.clip(offset / (8 * noise), -3, 3), np.log1p(np.abs(offset) / (typical(np.abs(offset)) + noise))

    colour = np.einsum("nchw,nhw->nc", ink[:, :3], glyphs.body) / glyphs.strength[:, None]
    tint = np.hypot(
        *(channel - typical(channel) for channel in (colour[:, 0] - colour[:, 1], colour[:, 2] - colour[:, 1]))
    )
    columns = [
        # The reader's opinion, alone and against its opinion of the grid's print.
        np.clip(log_odds, -_MAX_LOG_ODDS, _MAX_LOG_ODDS) / 3,
        np.clip(log_odds - typical(log_odds), -15, 5) / 4,
        # How close the best twin is, alone and against what is usual for print; then the same for printed twins.
        nearest + 3,
        nearest - typical(nearest),
        np.where(printed > 0.5, apart, np.log(_UNLIKE)).min(axis=1) - typical(nearest),
        # Whether the best twin is printed, and how many printed cells hold this digit and could have been twins.
        printed[apart.argmin(axis=1)] * same.any(axis=1),
        np.minimum(same @ printed, 3),
        # How much better than this cell the other cells with its digit are matched.
        np.where(same, nearest, 0).min(axis=1) - nearest,
        # What the grid is like: its share of print, and whether its best matches are those of the print.
        np.full(len(digits), printed.mean()),
        np.full(len(digits), np.quantile(nearest, 0.3) - typical(nearest)),
        # The cell's rank by its match, since a puzzle's 30 or so clues are the best matched; then among its digit.
        (nearest[:, None] > nearest).sum(axis=1) / 30,
        np.minimum((same & (nearest < nearest[:, None] - 0.5)).sum(axis=1), 4) / 2,
        # How far its darkness, height, position and hue are from those of the print.
        *departure(np.log(glyphs.strength), 0.03),
        *departure(np.log(glyphs.spread), 0.02),
        departure(glyphs.y, 0.3)[1],
        departure(glyphs.x, 0.3)[1],
        np.log1p(tint / (typical(tint) + 0.02)),
        # Whether it is a 1, since a handwritten 1 is a plain stroke and has twins by chance.
        digits == 0,
    ]
    return np.column_stack(columns).astype(np.float32)
