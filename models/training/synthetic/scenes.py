"""Random scenes, as varied as can be made, to train on."""

from dataclasses import dataclass, replace

import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.symbols import DIGITS

from . import clutter
from .apps import add_moire, draw_keypad
from .camera import View, compressed, develop, project, rescale
from .canvas import make_page
from .chance import Chance
from .content import Content, Labels
from .frame import Frame
from .grids import Medium, Mix, choose_geometry, draw_grid
from .hands import Hand, ScriptSource
from .mishaps import add_glare
from .notebook import rule_notebook
from .player import Player
from .ruling import Ruling, shade

_FINDER_MIX = Mix(
    screens=0.27, digital=0.2, handwritten=0.35, noted=0.5, killers=0.14, jigsaws=0.06, diagonals=0.06, foreign=0.06
)


@dataclass(frozen=True)
class CloseUp:
    """A picture that one upright grid nearly fills, that grid's crossings, and its labels."""

    photo: Pixels
    crossings: Floats
    frame: Frame
    labels: Labels


def shoot_close_up(
    chance: Chance, scripts: ScriptSource, mix: Mix, detail: float = 1.0, symbols: tuple[str, ...] = DIGITS
) -> CloseUp:
    """Make a picture of one grid. With more `detail`, it is larger and seldom badly taken."""
    cell, size = round(chance.randint(44, 56) * detail), chance.weighted({9: 20, 8: 1, 6: 1.5, 4: 0.7})
    medium = Medium.random(chance, mix)
    page = make_page((size + 2) * cell, (size + 2) * cell, medium.paper)
    frame = choose_geometry(chance, Frame(cell, cell, cell, size, size, symbols=symbols), medium)
    if chance.happens(0.3):
        clutter.clear_space(chance, page, frame, medium.paper, medium.ink)
    labels = draw_grid(chance, page, frame, medium, scripts, mix)
    return take_close_up(chance, page, frame, medium, labels, mix, detail)


def take_close_up(
    chance: Chance, page: Pixels, frame: Frame, medium: Medium, labels: Labels, mix: Mix, detail: float = 1.0
) -> CloseUp:
    """Photograph a page that holds one drawn grid and a cell's width round it, or save it as a digital picture."""
    cell, size = frame.cell, frame.rows
    seen = (chance.scale(13, 30) if chance.happens(0.2 / detail**2) else chance.uniform(30, 54)) * detail
    if medium.digital and chance.happens(0.8 if medium.screen else 0.7):
        photo, crossings = rescale(chance, page, frame.crossings, max(seen, 18) / cell)
        return CloseUp(_save_digitally(chance, photo), crossings, frame, labels)
    view = View((round((size + 2) * seen),) * 2, ((size / 2 + 1) * cell,) * 2, seen / cell, cell, chance.gauss(0, 3))
    view = replace(view, tilt=abs(chance.gauss(0, 14)), bend=0 if medium.screen else chance.choice((0, 0.1, 0.25)))
    photo, (crossings,) = project(chance, page, [frame.crossings], view)
    # Handwriting is illegible in a blur that print survives, and illegible cells teach little.
    is_delicate = labels.classes[:, CellClass.HANDWRITING].any() or labels.small or medium.screen
    harshness = 1.0 if chance.happens((0.17 if is_delicate else 0.65) / detail**3) else 0.4 / detail**2
    photo = _photograph(chance, photo, seen / detail, medium, harshness)
    if chance.happens(mix.mishaps / 2):
        photo = add_glare(chance, photo, crossings, chance.randrange(frame.count), labels)
    return CloseUp(photo, crossings, frame, labels)


def shoot_wide(chance: Chance, scripts: ScriptSource, side: int) -> tuple[Pixels, list[Floats]]:
    """Make a picture of grids of any size among other print, at any angle. Return it with all their crossings.

    A crossing that falls off the edge of the paper is NaN.
    """
    size = chance.scale(8, 76) if chance.happens(0.6) else chance.uniform(18, 45)
    cell = max(round(size * 1.3), 16)
    medium = Medium.random(chance, _FINDER_MIX)
    extent = round(side * cell / size * chance.uniform(0.9, 1.5))
    page = make_page(max(extent, 11 * cell), max(extent, 11 * cell), medium.paper)
    extent = len(page)
    clutter.fill_page(chance, page, max(cell, 24), medium.ink)
    frames = _lay_out(chance, extent, cell) if chance.happens(0.95) else []
    frames = [choose_geometry(chance, frame, medium) for frame in frames[: 1 if medium.screen or size > 48 else 3]]
    for frame in reversed(frames):
        clutter.clear_space(chance, page, frame, medium.paper, medium.ink)
    for frame in frames:
        shade(page, frame, np.ones(frame.count, bool), medium.paper)
        draw_grid(chance, page, frame, medium, scripts, _FINDER_MIX)
        if medium.screen and chance.happens(0.5):
            draw_keypad(chance, page, frame, medium.ink)
    return _shoot_page(chance, page, frames, medium, side, size, cell)


def shoot_notebook(chance: Chance, scripts: ScriptSource, side: int) -> tuple[Pixels, list[Floats]]:
    """Make a picture, as `shoot_wide` does, of a puzzle that was drawn by hand over the lines of a notebook."""
    size = chance.scale(12, 60)
    cell, medium = max(round(size * 1.3), 30), Medium(chance.colour(215, 252, 8), (0, 0, 0), False, False)
    extent = max(round(side * cell / size * chance.uniform(0.9, 1.5)), 11 * cell)
    page, corner = make_page(extent, extent, medium.paper), (extent - 9 * cell) // 2
    frame = Frame(corner, corner, cell)
    if not rule_notebook(chance, page, frame, medium.paper):
        frame = frame.drawn_by_hand(chance)
    hand, thin = Hand.random(chance, scripts(chance)), chance.uniform(0.02, 0.05)
    pen = chance.choice(((150, 60, 40), (35, 35, 35), (95, 95, 95)))
    thick = thin * chance.choice((1, 1.5, 2.5))
    Ruling(pen, thin, thick, thick, overshoot=chance.uniform(0, 0.2), waver=0.012).draw(chance, page, frame)
    content = Content.random(chance, frame.count, chance.uniform(0.25, 0.95), chance.choice((0, 0, 0.4)), givens=0)
    Player.random(chance, hand, medium.paper, pen).draw(chance, page, frame, content)
    return _shoot_page(chance, page, [frame], medium, side, size, cell)


def _shoot_page(
    chance: Chance, page: Pixels, frames: list[Frame], medium: Medium, side: int, size: float, cell: int
) -> tuple[Pixels, list[Floats]]:
    """Picture the middle of a square page, so that `cell` of its pixels become about `size`."""
    extent = len(page)
    x, y = (extent / 2 + chance.uniform(-3.5, 3.5) * cell for _ in range(2))
    view = View((side, side), (x, y), size / cell, cell)
    is_digital = medium.digital and chance.happens(0.7)
    if not is_digital:
        roll = chance.uniform(-45, 45) if chance.happens(0.35) else chance.gauss(0, 4)
        view = replace(view, roll=roll, tilt=min(abs(chance.gauss(0, 24)), 60), bend=chance.choice((0, 0.15, 0.3, 0.5)))
    photo, lattices = project(chance, page, [frame.crossings for frame in frames], view)
    for frame, lattice in zip(frames, lattices, strict=True):
        lattice[((frame.crossings < 0) | (frame.crossings > extent)).any(axis=2)] = np.nan
    if is_digital:
        return _save_digitally(chance, photo), lattices
    return _photograph(chance, photo, size, medium, 1.0 if chance.happens(0.65) else 0.4), lattices


def _save_digitally(chance: Chance, picture: Pixels) -> Pixels:
    return picture if chance.happens(0.5) else compressed(picture, chance.randint(50, 98))


def _photograph(chance: Chance, photo: Pixels, cell: float, medium: Medium, harshness: float) -> Pixels:
    if not medium.screen:
        return develop(chance, photo, cell, harshness)
    # A screen gives its own light, so it is never in shadow and seldom dim.
    return develop(chance, add_moire(chance, photo) if chance.happens(0.6) else photo, cell, harshness / 3)


def _lay_out(chance: Chance, extent: int, cell: int) -> list[Frame]:
    """Place a grid in the middle, and neighbours of other sizes on some sides of it."""

    def choose_shape() -> tuple[int, int]:
        square = chance.choice((4, 6, 6, 8, 12, 13, 16))
        return chance.weighted({(9, 9): 8, (square, square): 2, (chance.randint(3, 12), chance.randint(3, 12)): 0.5})

    rows, columns = choose_shape()
    main = Frame((extent - columns * cell) // 2, (extent - rows * cell) // 2, cell, rows, columns)
    frames = [main]
    for side in chance.choice(((), (), (-1,), (1,), (-1, 1))):
        small = cell if chance.happens(0.5) else max(round(cell * chance.uniform(0.35, 0.8)), 13)
        gap = round(cell * chance.scale(0.1 if small < cell else 0.3, 1.6))
        down, across = choose_shape()
        left = main.left + columns * cell + gap if side > 0 else main.left - gap - across * small
        top = main.top + chance.choice((0, chance.randint(-3 * cell, 3 * cell)))
        frames.append(Frame(left, top, small, down, across))
    if chance.happens(0.5):
        frames = [Frame(frame.top, frame.left, frame.cell, frame.columns, frame.rows) for frame in frames]
    return frames
