"""Chooses the colours of an overlay to suit its picture."""

from typing import cast

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ...reading.detection.flattening import flatten
from ...reading.detection.mesh import Mesh
from .colours import DARK, LIGHT
from .mark import Role

Colour = tuple[int, int, int]
"""Blue, green and red, from 0 to 255."""
Palette = dict[Role, Colour]


def _convert_colours(colours: dict[str, str]) -> Palette:
    channels = {role: bytes.fromhex(colour[1:]) for role, colour in colours.items()}
    return {cast(Role, role): (blue, green, red) for role, (red, green, blue) in channels.items()}


ON_PAPER = _convert_colours(LIGHT)
_ON_DARK = _convert_colours(LIGHT | {role: DARK[role] for role in ("given", "entry", "bystander", "link")})
"""Signs keep their colours on a dark picture, where they stand out as well."""
_INKS_ON_PAPER: tuple[Colour, ...] = ((50, 125, 0), (205, 70, 0), (140, 0, 190))
"""Found digits are green, blue or magenta, whichever comes first among those that the page does not already use."""
_INKS_ON_DARK: tuple[Colour, ...] = ((120, 255, 110), (60, 225, 255), (255, 150, 255))
_CELL = 16
_DIM_PAPER = 135
"""Below this grey level, the inks are darkened along with the paper, to keep their contrast."""


def choose_palette(picture: Pixels, mesh: Mesh) -> Palette:
    """Return a colour for every role."""
    step = max(int(mesh.cell_size // 32), 1)
    flat = flatten(picture[::step, ::step], mesh, _CELL, 0)
    # What is printed in a figure's holes says nothing of its paper.
    board = flat[mesh.has_cell.repeat(_CELL, axis=0).repeat(_CELL, axis=1)][None]
    # `np.percentile` would import `numpy.ma`, which takes longer than all the rest of this.
    greys = np.sort(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), axis=None, kind="stable")
    darkest, level, brightest = (int(greys[int(share * len(greys))]) for share in (0.02, 0.5, 0.98))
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
    return {**(_ON_DARK if dark_mode else ON_PAPER), "paper": _to_colour(paper), "found": _to_colour(ink)}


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
