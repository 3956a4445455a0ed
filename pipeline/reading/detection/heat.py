"""Makes heat maps of where ruled lines cross and where cells have their centres."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ..network import Network, fold_pixels

STRIDE = 2
"""The pixels of the picture to one pixel of a heat map."""
_ALIGNMENT = 16
"""The network halves the picture four times."""
_WINDOW = (25, 25)
"""Contrast is evened out over this many pixels, which is about one cell."""
_NOISE = 3.0
"""Local contrast of this many grey levels is noise, and is not worth amplifying."""
_MIN_PEAK = 0.25
_MAX_PEAKS = 1400
"""This is twelve puzzles' worth. Graph paper has more, and would cost time for nothing."""

_FINDER = Network("finder.onnx")


@dataclass(frozen=True, eq=False)
class Heat:
    """Two maps from 0 to 1, at 1 / STRIDE of the picture's size."""

    crossings: Floats
    centres: Floats

    @classmethod
    def of(cls, grey: Pixels) -> Heat:
        """Run the finder on a grey picture."""
        height, width = grey.shape
        padded = np.zeros((height + -height % _ALIGNMENT, width + -width % _ALIGNMENT), np.float32)
        padded[:height, :width] = even_contrast(grey)
        logits = _FINDER.run(fold_pixels(padded[None, None]))[0]
        heat = 1 / (1 + np.exp(-np.clip(logits, -20, 20)))
        # The network gives each map as 2x2 sub-pixels in separate channels, which are interleaved here.
        maps = np.empty((2, 2 * heat.shape[1], 2 * heat.shape[2]), np.float32)
        for y, x in np.ndindex(2, 2):
            maps[:, y::2, x::2] = heat[2 * y + x :: 4]
        crossings, centres = maps[:, : math.ceil(height / STRIDE), : math.ceil(width / STRIDE)].copy()
        return cls(crossings, centres)

    @cached_property
    def crossing_peaks(self) -> Floats:
        """The (n, 2) points in the picture at which lines seem to cross."""
        return find_peaks(self.crossings)

    @cached_property
    def centre_peaks(self) -> Floats:
        """The (n, 2) points in the picture that look like the centre of a cell."""
        return find_peaks(self.centres)

    def centre_strength(self, points: Floats) -> Floats:
        """Return how much each of (rows, columns, 2) points looks like a cell's centre; 0 outside the picture."""
        places = ((points + 0.5) / STRIDE - 0.5).astype(np.float32)
        return cv2.remap(cv2.dilate(self.centres, np.ones((3, 3))), places[..., 0], places[..., 1], cv2.INTER_NEAREST)


def even_contrast(grey: Pixels) -> Floats:
    """Return the finder's input, in which faint lines in a shadow come out as strong as black ones in the sun."""
    detail = grey.astype(np.float32)
    detail -= cv2.blur(detail, _WINDOW)
    return np.asarray(detail / (2 * (cv2.blur(np.abs(detail), _WINDOW) + _NOISE)))


def find_peaks(heat: Floats) -> Floats:
    """Return the (n, 2) peaks of a map as points in the picture, strongest first, placed to a fraction of a pixel."""
    smooth = cv2.GaussianBlur(heat, (3, 3), 0.7)
    # A peak on the picture's very edge is the flank of something beyond it, and would pull a clipped grid in.
    summits = ((smooth >= cv2.dilate(smooth, np.ones((5, 5)))) & (heat > _MIN_PEAK))[1:-1, 1:-1]
    y, x = np.array(np.divmod(np.flatnonzero(summits), summits.shape[1])) + 1
    strongest = np.argsort(-smooth[y, x], kind="stable")[:_MAX_PEAKS]
    y, x, level = y[strongest], x[strongest], np.log(smooth)

    def summit(before: Floats, after: Floats) -> Floats:
        """Return the offset of the top of the parabola through three samples."""
        return np.asarray((after - before) / (2 * np.maximum(2 * level[y, x] - before - after, 1e-6)))

    places = np.column_stack(
        [x + summit(level[y, x - 1], level[y, x + 1]), y + summit(level[y - 1, x], level[y + 1, x])]
    )
    return np.asarray((places + 0.5) * STRIDE - 0.5, np.float32)
