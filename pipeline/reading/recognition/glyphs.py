"""Takes the close-ups of the second opinion. A change to what this computes needs that network retrained."""

import cv2
import numpy as np

from ...inputs.arrays import Floats
from ..detection.flattening import CELL, CROP

CLOSE_UP = 32
"""A close-up's side in pixels."""
_OFFSETS = np.arange(CROP, dtype=np.float32) - (CROP - 1) / 2
_FADE = np.clip((0.42 - np.abs(_OFFSETS) / CELL) / 0.1, 0, 1)
_WINDOW = np.outer(_FADE, _FADE)
"""This is 1 in the middle of a cell, and fades to 0 before the ruled lines."""


def take_close_ups(ink: Floats, side: int = CLOSE_UP) -> Floats:
    """Return (n, 1, side, side) for (n, 3, CROP, CROP) ink: each digit centred, at one size and strength.

    A larger `side` adds margin.
    """
    greys = ink.mean(axis=1)
    greys /= np.maximum((greys * _WINDOW**4).max(axis=(1, 2), keepdims=True), 0.05)
    body = np.clip(greys * _WINDOW - 0.3, 0, 0.5) + 1e-6 * _WINDOW
    body /= body.sum(axis=(1, 2), keepdims=True)
    xs, ys = body.sum(axis=1) @ _OFFSETS, body.sum(axis=2) @ _OFFSETS
    # A digit is about 3.4 standard deviations of its ink tall, so this leaves it a margin.
    spreads = np.sqrt(np.maximum(body.sum(axis=2) @ _OFFSETS**2 - ys**2, 1))
    steps = np.clip(5.6 * spreads, 0.55 * CELL, CROP) / CLOSE_UP
    close_ups = []
    for grey, step, x, y in zip(greys, steps, xs, ys, strict=True):
        corner = (CROP - 1) / 2 - step * (side - 1) / 2
        to_cell = np.array([[step, 0, corner + x], [0, step, corner + y]])
        close_ups.append(cv2.warpAffine(grey, to_cell, (side, side), flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP))
    return np.asarray(np.clip(np.stack(close_ups)[:, None], -0.5, 1.5))
