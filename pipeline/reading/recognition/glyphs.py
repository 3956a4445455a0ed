"""Measures where in its cell a digit lies and how large it is, and takes a close-up of it."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...inputs.arrays import Floats
from ..detection.flattening import CELL, CROP

CLOSE_UP = 32
"""A close-up's side in pixels."""
_REACH = 5.6
"""A close-up's side in standard deviations of the ink's height; a digit is about 3.4 of them tall."""
_OFFSETS = np.arange(CROP, dtype=np.float32) - (CROP - 1) / 2
_FADE = np.clip((0.42 - np.abs(_OFFSETS) / CELL) / 0.1, 0, 1)
WINDOW = np.outer(_FADE, _FADE)
"""This is 1 in the middle of a cell, and fades to 0 before the ruled lines."""


@dataclass(frozen=True, eq=False)
class Glyphs:
    """For n cells: `grey` ink (n, CROP, CROP), its `strength`, and the `body` of the digit without the paper's noise.

    `x` and `y` are the body's centre and `spread` its vertical standard deviation, in pixels from the cell's middle.
    """

    grey: Floats
    strength: Floats
    body: Floats
    x: Floats
    y: Floats
    spread: Floats

    @classmethod
    def of(cls, ink: Floats) -> Glyphs:
        """Measure (n, channels, CROP, CROP) ink."""
        grey = ink[:, :3].mean(axis=1)
        inner = grey * WINDOW
        strength = np.maximum((inner * WINDOW**3).max(axis=(1, 2)), 0.05)
        body = np.clip(inner / strength[:, None, None] - 0.3, 0, 0.5) + 1e-6 * WINDOW
        body /= body.sum(axis=(1, 2), keepdims=True)
        rows = body.sum(axis=2)
        y = rows @ _OFFSETS
        return cls(
            grey, strength, body, body.sum(axis=1) @ _OFFSETS, y, np.sqrt(np.maximum(rows @ _OFFSETS**2 - y**2, 1))
        )

    @property
    def relative_size(self) -> Floats:
        """Each digit's height as a share of the usual one's."""
        return np.asarray(self.spread / np.median(self.spread))

    def close_ups(self, side: int = CLOSE_UP) -> Floats:
        """Return (n, 1, side, side): each digit centred, at one size and strength. A larger `side` adds margin."""
        steps = np.clip(self.spread * _REACH, 0.55 * CELL, CROP) / CLOSE_UP
        views = []
        for grey, step, x, y in zip(self.grey / self.strength[:, None, None], steps, self.x, self.y, strict=True):
            corner = (CROP - 1) / 2 - step * (side - 1) / 2
            to_cell = np.array([[step, 0, corner + x], [0, step, corner + y]])
            views.append(cv2.warpAffine(grey, to_cell, (side, side), flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP))
        return np.asarray(np.clip(np.stack(views)[:, None], -0.5, 1.5))
