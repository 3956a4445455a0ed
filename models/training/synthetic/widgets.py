"""The shapes and colours that apps are drawn with."""

import colorsys

import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels

from .canvas import paint
from .chance import Chance, Colour
from .frame import Frame

BLACK, WHITE = (0.0, 0.0, 0.0), (255.0, 255.0, 255.0)


def choose_hue(chance: Chance, low: float, high: float, saturation: float, value: float) -> Colour:
    """Return a colour whose hue lies between two shares of the colour wheel, which starts at red."""
    red, green, blue = colorsys.hsv_to_rgb(chance.uniform(low, high) % 1, min(saturation, 1), min(value, 255))
    return blue, green, red


def measure_brightness(colour: Colour) -> float:
    return 0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]


def keep_legible(colour: Colour, ground: Colour, min_contrast: float = 60, turning_level: float = 150) -> Colour:
    """Return the colour if it shows on the ground. Otherwise return white, or black from `turning_level` up."""
    if abs(measure_brightness(colour) - measure_brightness(ground)) > min_contrast:
        return colour
    return (250, 250, 250) if measure_brightness(ground) < turning_level else (10, 10, 10)


def draw_panel(width: float, height: float, radius: float, rim: float = 0) -> Floats:
    """Return the coverage of a rectangle with round corners, or only of a `rim` just inside its edge."""
    radius = min(radius, width / 2, height / 2)
    across, down = (
        np.abs(np.arange(int(side) + 2, dtype=np.float32) - (int(side) + 1) / 2) - (side / 2 - radius)
        for side in (width, height)
    )
    outside = np.hypot(np.maximum(down, 0)[:, None], np.maximum(across, 0))
    depth = radius + 0.5 - outside - np.minimum(np.maximum(down[:, None], across), 0)
    hollow = np.clip(depth - rim, 0, 1) if rim else 0
    return np.asarray(np.clip(depth, 0, 1) - hollow, np.float32)


def draw_tile(side: float, radius: float, rim: float = 0) -> Floats:
    """Return the coverage of a square with round corners, which is a disc if `radius` is half its side."""
    return draw_panel(side, side, radius, rim)


def draw_slash(length: float, width: float, angle: float) -> Floats:
    """Return the coverage of a straight stroke."""
    steps = np.arange(int(length) + 2, dtype=np.float32) - (int(length) + 1) / 2
    along = steps * np.cos(angle) + steps[:, None] * np.sin(angle)
    aside = steps * np.sin(angle) - steps[:, None] * np.cos(angle)
    return np.asarray(np.clip(width / 2 + 0.5 - np.abs(aside), 0, 1) * (np.abs(along) < length / 2), np.float32)


def paint_at(page: Pixels, frame: Frame, shape: Floats, colour: Colour, x: float, y: float) -> None:
    """Lay a shape on the page, centred on a point of the frame's layer."""
    left, top = x + frame.left - frame.cell - shape.shape[1] / 2, y + frame.top - frame.cell - shape.shape[0] / 2
    paint(page, shape, colour, round(left), round(top))
