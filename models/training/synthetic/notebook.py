"""A notebook's page, whose pale lines run through the cells of a grid that is drawn on it."""

import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels

from .canvas import mix, paint
from .chance import Chance, Colour
from .frame import Frame

_LINE_COLOURS: tuple[Colour, ...] = ((200, 130, 70), (110, 110, 110), (170, 100, 120), (120, 150, 90))
"""Blue, grey, violet and green, before they are paled."""


def rule_notebook(chance: Chance, page: Pixels, frame: Frame, paper: Colour) -> bool:
    """Rule a whole page in squares or in lines, and tell whether the frame's own lines lie on some of them."""
    follows_lines = chance.happens(0.7)
    pitch = frame.cell / (chance.weighted({2: 5, 3: 1}) if follows_lines else chance.uniform(1.2, 2.6))
    width = min(chance.uniform(0.015, 0.04) * frame.cell, pitch / 8)
    shift = 0 if follows_lines else chance.uniform(0, pitch)
    level = _cover_lines(page.shape[0], frame.top + shift, pitch, width)
    upright = _cover_lines(page.shape[1], frame.left + shift, pitch, width) * chance.happens(0.75)
    paint(
        page, np.maximum(level[:, None], upright), mix(chance.choice(_LINE_COLOURS), paper, chance.uniform(0.3, 0.75))
    )
    return follows_lines


def _cover_lines(length: int, start: float, pitch: float, width: float) -> Floats:
    """Return how much of each pixel along one axis is covered by evenly spaced lines."""
    distances = np.abs((np.arange(length) + 0.5 - start + pitch / 2) % pitch - pitch / 2)
    return np.asarray(np.clip(width / 2 + 0.5 - distances, 0, min(width, 1)), np.float32)
