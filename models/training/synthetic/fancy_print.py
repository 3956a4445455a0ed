"""The ways in which magazines and children's books print their clues, which newspapers seldom use."""

from dataclasses import replace

import cv2
import numpy as np

from sudokulens.inputs.arrays import Flags, Floats, Ints, Pixels

from .canvas import make_page, paint
from .chance import Chance, Colour
from .faces import any_face
from .frame import Frame
from .ruling import Ruling, choose_shading, shade
from .typesetting import Type

LOOKS = {"reversed": 2.0, "on discs": 1.5, "outlined": 1.5, "coloured": 2.5, "halftone": 2.0}
"""Each way, with how often it is trained on."""
_BRIGHT_INKS: tuple[Colour, ...] = ((60, 60, 205), (185, 95, 30), (60, 140, 40), (130, 50, 150), (30, 120, 225))


def print_fancily(
    chance: Chance, page: Pixels, frame: Frame, clues: dict[int, int], look: str, paper: Colour, ink: Colour
) -> Ints:
    """Rule a grid and print its clues in one of the LOOKS. Return the groups that its thick lines show."""
    is_clue = np.isin(np.arange(frame.count), list(clues))
    colour = chance.choice(_BRIGHT_INKS) if look == "coloured" or chance.happens(0.5) else ink
    style = Type.random(chance, colour)
    if look in ("reversed", "on discs", "outlined"):
        style = Type(any_face(chance, plain=0.6), paper, chance.uniform(0.42, 0.6), weight=chance.choice((0, 1, 2)))
    if look == "reversed":
        shade(page, frame, is_clue, colour)
    elif look == "on discs":
        layer, radius = frame.layer(), round(frame.cell * max(chance.uniform(0.3, 0.47), 0.65 * style.height))
        for cell in clues:
            cv2.circle(layer, tuple(map(round, frame.centre(cell))), radius, (1.0,), -1)
        frame.paint(page, cv2.GaussianBlur(layer, (0, 0), 0.6), colour)
    elif look == "halftone":
        frame.paint(page, _screen_cells(chance, frame, choose_shading(chance, frame, is_clue)), ink)
    boxes = Ruling.random(chance, paper, ink).draw(chance, page, frame)
    if look == "outlined":
        _print_outlines(chance, page, frame, clues, replace(style, height=style.height + 0.05), colour)
    else:
        style.draw(chance, page, frame, clues)
    return boxes


def _screen_cells(chance: Chance, frame: Frame, cells: Flags) -> Floats:
    """Return a layer that tints some cells with a screen of dots."""
    layer = frame.layer()
    for cell in np.flatnonzero(cells).tolist():
        left, top, right, bottom = map(round, frame.bounds(cell))
        layer[top:bottom, left:right] = 1
    y, x = np.indices(layer.shape) * 2 * np.pi / max(frame.cell * chance.uniform(0.08, 0.17), 4)
    return np.asarray(layer * np.clip(np.cos(x + y) + np.cos(x - y) - chance.uniform(0.2, 1.1), 0, 0.8), np.float32)


def _print_outlines(
    chance: Chance, page: Pixels, frame: Frame, clues: dict[int, int], style: Type, colour: Colour
) -> None:
    """Print hollow digits."""
    stencil = make_page(page.shape[1], page.shape[0], (0, 0, 0))
    replace(style, colour=(255, 255, 255)).draw(chance, stencil, frame, clues, worn=0)
    inside, width = stencil[..., 0] / np.float32(255), 2 * chance.choice((1, 1, 2)) + 1
    paint(page, cv2.dilate(inside, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))) - inside, colour)
