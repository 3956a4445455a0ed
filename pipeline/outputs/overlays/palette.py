"""Chooses the colours of an overlay to suit its picture."""

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ...reading.detection.flattening import flatten
from ...reading.detection.mesh import Mesh
from .mark import Role

Colour = tuple[int, int, int]
"""Blue, green and red, from 0 to 255."""
Palette = dict[Role, Colour]

_SIGNS: Palette = {"wrong": (40, 30, 225), "doubt": (0, 140, 245), "repair": (200, 60, 130), "evidence": (235, 160, 30)}
_BLUE, _PURPLE, _AMBER, _TEAL, _GREY = (205, 100, 15), (170, 45, 150), (0, 115, 215), (130, 125, 0), (125, 125, 125)
_CANDIDATES: Palette = {
    "pattern": _BLUE,
    "needed": _PURPLE,
    "exception": _AMBER,
    "one case": _BLUE,
    "other case": _PURPLE,
    "one group": _TEAL,
    "other group": _PURPLE,
    "supposed true": _SIGNS["wrong"],
    "supposed false": _PURPLE,
    "true": _BLUE,
    "false": _AMBER,
    "removed": _SIGNS["wrong"],
    "gone": _GREY,
    "heading": (115, 95, 85),
    "crossing": (40, 175, 240),
}
DIGITS_ON_PAPER: Palette = {
    "given": (20, 20, 20),
    "entry": (170, 80, 40),
    "bystander": (75, 75, 75),
    "link": (95, 50, 40),
}
_DIGITS_ON_DARK: Palette = {
    "given": (240, 240, 240),
    "entry": (255, 200, 140),
    "bystander": (200, 200, 200),
    "link": (250, 225, 215),
}
_INKS_ON_PAPER: tuple[Colour, ...] = ((50, 125, 0), (205, 70, 0), (140, 0, 190))
"""Found digits are green, blue or magenta, whichever comes first among those that the page does not already use."""
_INKS_ON_DARK: tuple[Colour, ...] = ((120, 255, 110), (60, 225, 255), (255, 150, 255))
_DIM_PAPER = 135
"""Below this grey level, the inks are darkened along with the paper, to keep their contrast."""


def choose_palette(picture: Pixels, mesh: Mesh) -> Palette:
    """Return a colour for every role."""
    step = max(int(mesh.cell_size // 32), 1)
    board = flatten(picture[::step, ::step], mesh, 16, 0)
    darkest, level, brightest = np.percentile(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), [2, 50, 98])
    paper = np.median(board.reshape(-1, 3), axis=0)
    dark_mode = level < 110 and brightest - level > 1.5 * (level - darkest)
    inks = np.array(_INKS_ON_DARK if dark_mode else _INKS_ON_PAPER, np.float32)

    # A hue is in use if the paper has it, or if enough of the marks lean towards it.
    directions = _remove_grey(inks) / np.linalg.norm(_remove_grey(inks), axis=1, keepdims=True)
    leaning = (_remove_grey(board.reshape(-1, 3).astype(np.float32)) - _remove_grey(paper)) @ directions.T
    in_use = ((leaning > 22).mean(axis=0) > 0.004) | (_remove_grey(paper) @ directions.T > 25)
    ink = inks[int(in_use.argmin())]
    if not dark_mode:
        ink = ink * min(level / _DIM_PAPER, 1) ** 0.5
    digits = _DIGITS_ON_DARK if dark_mode else DIGITS_ON_PAPER
    return {**_SIGNS, **_CANDIDATES, **digits, "paper": _to_colour(paper), "found": _to_colour(ink)}


def sample_paper(picture: Pixels, mesh: Mesh, cell: int) -> Colour | None:
    """Return the colour of the paper in a cell, or None if the cell lies outside the picture."""
    (x, y), reach = mesh.centres[cell].astype(int).tolist(), int(mesh.cell_size * 0.4) + 1
    around = picture[max(y - reach, 0) : max(y + reach, 0), max(x - reach, 0) : max(x + reach, 0)]
    return _to_colour(np.median(around.reshape(-1, 3), axis=0)) if around.size else None


def _remove_grey(colours: Floats) -> Floats:
    return np.asarray(colours - colours.mean(axis=-1, keepdims=True))


def _to_colour(channels: Floats) -> Colour:
    blue, green, red = channels.astype(int).tolist()
    return blue, green, red
