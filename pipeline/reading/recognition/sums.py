"""Reads a killer's sums again, since they are only a few pixels tall and printers set them in many ways."""

from __future__ import annotations

import math

import numpy as np

from ...inputs.arrays import Flags, Floats, Pixels
from ..detection.mesh import Mesh
from .evidence import softmax
from .small_digits import SmallDigits, read_small_digits

_SMALL_GRID_CELLS = 16
_MIN_SURE_SUMS = 0.95
"""Sums that are surer than this on average gain nothing from another framing."""
_FRAMINGS = ((1.25, 0), (1.6, 0), (1, 0.06))
"""Each is a magnification, for sums that are set very small, and a shift in cells, for those that are set far in."""
_JITTERS = ((0.03, 0.03), (-0.03, -0.02))
"""Crops that are shifted by these parts of a cell, which is about a pixel, even out what hangs on a pixel's luck."""


def are_lone_marks(small: SmallDigits) -> bool:
    """Tell whether a grid's sums are only pencil marks in the corners of its cells. Most real sums have two figures."""
    # In the smallest grids they seldom do.
    is_large = len(small.sums) > _SMALL_GRID_CELLS
    numbers = small.sums.argmax(axis=1)
    are_many = np.count_nonzero(numbers) >= math.isqrt(len(numbers))
    return bool(is_large and are_many and (numbers < 10).all() and (small.operators < 0.5).all())


def are_unclear(sums: Floats | None) -> bool:
    """Tell whether a grid has sums, and they are hard to read."""
    if sums is None or not (has_sum := sums[:, 0] < 0.5).any():
        return False
    return bool(sums[has_sum].max(axis=1).mean() < _MIN_SURE_SUMS)


def refine_sums(grey: Pixels, mesh: Mesh, expected: Flags, first: Floats) -> Floats:
    """Return a grid's sums, pooled over several crops in the framing that suits them.

    Only those cells are read again that have a sum by the `first` reading, or are `expected` to have one.
    """
    cells = np.flatnonzero(expected | (first[:, 0] < 0.5))

    def measure_sureness(sums: Floats) -> float:
        return float(sums[expected, 1:].max(axis=1).mean())

    best, best_zoom, best_mesh = first, 1.0, mesh
    for zoom, shift in _FRAMINGS:
        if measure_sureness(best) < _MIN_SURE_SUMS:
            shifted = mesh.shifted(shift, shift)
            sums = read_small_digits(grey, shifted, cells, True, zoom).sums
            if measure_sureness(sums) > measure_sureness(best):
                best, best_zoom, best_mesh = sums, zoom, shifted
    jittered = (best_mesh.shifted(across / best_zoom, down / best_zoom) for across, down in _JITTERS)
    others = [read_small_digits(grey, each, cells, True, best_zoom).sums for each in jittered]
    pooled = first.copy()
    pooled[cells] = softmax(np.log([best, *others]).mean(axis=0))[cells]
    return pooled
