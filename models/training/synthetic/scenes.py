"""Random scenes, as varied as can be made, to train on."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from sudokulens.arrays import Floats, Pixels
from sudokulens.recognition.evidence import CellClass

from . import clutter
from .camera import View, compressed, develop, project
from .canvas import mix
from .chance import Chance, Colour
from .content import Content, Player, Type
from .faces import any_face
from .hands import Hand, ScriptSource
from .ruling import Frame, Ruling, shade, shading_pattern

UNKNOWN = -1
"""The kind of a cell that is partly covered: neither answer would be wrong."""


@dataclass(frozen=True)
class _Medium:
    paper: Colour
    ink: Colour
    screen: bool


def close_up(chance: Chance, scripts: ScriptSource) -> tuple[Pixels, Floats, Content]:
    """One upright 9x9 grid that nearly fills the picture, its crossings and its content: the reader's lessons."""
    cell = chance.randint(44, 56)
    medium = _medium(chance)
    page = _blank(11 * cell, 11 * cell, medium.paper)
    frame = Frame(cell, cell, cell)
    if chance.happens(0.3):
        clutter.clear_space(chance, page, frame, medium.paper, medium.ink)
    content = _draw_grid(chance, page, frame, medium, scripts, handwritten=0.8)
    size = chance.scale(12, 30) if chance.happens(0.2) else chance.uniform(30, 54)
    view = View((round(11 * size),) * 2, (5.5 * cell,) * 2, size / cell, cell, chance.gauss(0, 3))
    if not medium.screen:
        view = replace(view, tilt=abs(chance.gauss(0, 14)), bend=chance.choice((0, 0.1, 0.25)))
    photo, (crossings,) = project(chance, page, [frame.crossings], view)
    # Handwriting is illegible in a blur that print survives, and illegible cells teach little.
    harsh = chance.happens(0.25 if content.cells(CellClass.HANDWRITING) else 0.65)
    return _finish(chance, photo, size, medium, harsh), crossings, content


def wide_shot(chance: Chance, scripts: ScriptSource, side: int) -> tuple[Pixels, list[Floats]]:
    """Grids of any size among other print, at any angle, and all their crossings: the finder's lessons.

    A crossing that falls off the edge of the paper is NaN.
    """
    size = chance.scale(8, 64) if chance.happens(0.6) else chance.uniform(20, 45)
    cell = max(round(size * 1.3), 16)
    medium = _medium(chance)
    extent = max(round(side * cell / size * chance.uniform(0.9, 1.5)), 11 * cell)
    page = _blank(extent, extent, medium.paper)
    clutter.fill_page(chance, page, max(cell, 24), medium.ink)
    frames = _lay_out(chance, extent, cell) if chance.happens(0.95) else []
    for frame in reversed(frames):
        clutter.clear_space(chance, page, frame, medium.paper, medium.ink)
    for frame in frames:
        shade(page, frame, np.ones(frame.rows * frame.columns, bool), medium.paper)
        _draw_grid(chance, page, frame, medium, scripts, handwritten=0.35)
    x, y = (extent / 2 + chance.uniform(-3, 3) * cell for _ in range(2))
    roll = chance.uniform(-45, 45) if chance.happens(0.35) else chance.gauss(0, 4)
    view = View(
        (side, side),
        (x, y),
        size / cell,
        cell,
        roll,
        min(abs(chance.gauss(0, 24)), 60),
        chance.choice((0, 0.15, 0.3, 0.5)),
    )
    if medium.screen and chance.happens(0.7):
        view = replace(view, roll=0, tilt=0, bend=0)
    photo, lattices = project(chance, page, [frame.crossings for frame in frames], view)
    for frame, lattice in zip(frames, lattices, strict=True):
        lattice[((frame.crossings < 0) | (frame.crossings > extent)).any(axis=2)] = np.nan
    return _finish(chance, photo, size, medium, chance.happens(0.65)), lattices


def _blank(width: int, height: int, paper: Colour) -> Pixels:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), paper, -1)


def _medium(chance: Chance) -> _Medium:
    if chance.happens(0.06):
        return _Medium(chance.colour(10, 75, 22), chance.colour(190, 255, 25), screen=True)
    paper = chance.colour(190, 240, 45) if chance.happens(0.12) else chance.colour(205, 252, 8)
    ink = chance.colour(50, 100, 90) if chance.happens(0.13) else chance.colour(5, 70, 6)
    if chance.happens(0.15):  # Pale print, which a pen outdoes.
        ink = mix(ink, paper, chance.uniform(0.2, 0.55))
    return _Medium(paper, ink, screen=chance.happens(0.11))


def _finish(chance: Chance, photo: Pixels, cell: float, medium: _Medium, harsh: bool) -> Pixels:
    if medium.screen and chance.happens(0.65):
        return compressed(photo, chance.randint(50, 98))
    return develop(chance, photo, cell, 1.0 if harsh else 0.4)


def _lay_out(chance: Chance, extent: int, cell: int) -> list[Frame]:
    """A grid in the middle, and neighbours of other sizes on some sides of it."""

    def shape() -> tuple[int, int]:
        square = chance.choice((4, 6, 8, 12, 13, 16))
        return chance.weighted({(9, 9): 8, (square, square): 1.5, (chance.randint(3, 12), chance.randint(3, 12)): 0.5})

    rows, columns = shape()
    main = Frame((extent - columns * cell) // 2, (extent - rows * cell) // 2, cell, rows, columns)
    frames = [main]
    for side in chance.choice(((), (), (-1,), (1,), (-1, 1))):
        small = cell if chance.happens(0.5) else max(round(cell * chance.uniform(0.35, 0.8)), 13)
        gap = round(cell * chance.scale(0.1 if small < cell else 0.3, 1.6))
        down, across = shape()
        left = main.left + columns * cell + gap if side > 0 else main.left - gap - across * small
        frames.append(
            Frame(left, main.top + chance.choice((0, chance.randint(-3 * cell, 3 * cell))), small, down, across)
        )
    if chance.happens(0.5):
        frames = [Frame(f.top, f.left, f.cell, f.columns, f.rows) for f in frames]
    return frames


def _draw_grid(
    chance: Chance, page: Pixels, frame: Frame, medium: _Medium, scripts: ScriptSource, handwritten: float
) -> Content:
    count = frame.rows * frame.columns
    ruling = Ruling.random(chance, medium.paper, medium.ink)
    if medium.screen and chance.happens(0.3):  # Apps often let the grid's edge be its border.
        ruling = replace(ruling, border=0, overshoot=0, thin_strength=ruling.thin_strength * 0.7)
    if chance.happens(0.025 if count == 81 else 0.5):
        others = clutter.fill_with_others(chance, page, frame, medium.ink)
        ruling.draw(chance, page, frame)
        return Content(np.where(others, CellClass.HIDDEN, CellClass.EMPTY), np.zeros(count, int))

    by_hand = not medium.screen and chance.happens(handwritten)
    content = _content(chance, count, by_hand, medium.screen)
    for _ in range(chance.choice((0, 0, 0, 0, 1, 1, 2 if medium.screen else 0))):
        tint = mix(
            medium.paper, medium.ink if chance.happens(0.5) else chance.colour(80, 160, 110), chance.uniform(0.08, 0.45)
        )
        shade(page, frame, shading_pattern(chance, frame, content.kinds == CellClass.PRINT), tint)
    if not medium.screen and chance.happens(0.35):
        clutter.show_through(chance, page, frame, medium.ink)
    if chance.happens(0.1):
        clutter.decorate(chance, page, frame, medium.paper, medium.ink)
    ruling.draw(chance, page, frame)
    _print_clues(chance, page, frame, medium, content, scripts)
    if by_hand:
        Player.random(chance, Hand.random(chance, scripts(chance)), medium.paper, medium.ink).draw(
            chance, page, frame, content
        )
    if not medium.screen and chance.happens(0.08):
        lost = clutter.cover(chance, page, frame)
        kinds = np.select([lost > 0.55, lost > 0.12], [CellClass.HIDDEN, UNKNOWN], content.kinds)
        return Content(kinds, content.digits * (lost <= 0.12))
    return content


def _content(chance: Chance, count: int, by_hand: bool, screen: bool) -> Content:
    notes = chance.uniform(0.1, 0.8) if (by_hand or screen) and chance.happens(0.4) else 0
    if by_hand and chance.happens(0.05):  # Copied out by hand.
        return Content.random(chance, count, chance.uniform(0.3, 0.7), notes, givens=0)
    if by_hand:
        entries = chance.weighted({1.0: 3, chance.uniform(0.3, 1): 5, chance.uniform(0.02, 0.2): 1.5})
        return Content.random(chance, count, entries, notes, chance.uniform(0.25, 0.45))
    return Content.random(
        chance, count, 0, notes, chance.uniform(0.22, 0.5) if chance.happens(0.8) else chance.uniform(0.5, 1.1)
    )


def _print_clues(
    chance: Chance, page: Pixels, frame: Frame, medium: _Medium, content: Content, scripts: ScriptSource
) -> None:
    height = chance.triangular(0.3, 0.82, 0.54)
    slack = (0.9 - height) / 6
    style = Type(
        face=any_face(chance),
        colour=medium.ink,
        height=height,
        stretch=chance.scale(0.8, 1.2),
        weight=chance.choice((0, 0, 0, 1, 2)),
        offset=(chance.gauss(0, slack / 2), chance.gauss(0, slack)),
        script=Hand.random(chance, scripts(chance)) if chance.happens(0.04) else None,
    )
    clues = {cell: int(content.digits[cell]) for cell in content.cells(CellClass.PRINT)}
    if medium.screen:
        style.draw_candidates(chance, page, frame, content.cells(CellClass.NOTES), medium.paper)
        # Apps show the player's digits in a second colour, and pick some out in reverse. All are print.
        entered = {cell: clues.pop(cell) for cell in list(clues)[:: chance.choice((2, 3, 99))]}
        replace(style, colour=mix(medium.ink, chance.colour(90, 150, 120), 0.8)).draw(chance, page, frame, entered)
        picked = {cell: clues.pop(cell) for cell in list(clues)[: chance.choice((0, 0, 1, 5))]}
        shade(
            page,
            frame,
            np.isin(np.arange(len(content.kinds)), list(picked)),
            mix(medium.ink, chance.colour(90, 150, 100), 0.7),
        )
        replace(style, colour=medium.paper).draw(chance, page, frame, picked)
    style.draw(chance, page, frame, clues)
