"""An app's pencil marks, plain or picked out by a hint or by the player."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from sudokulens.inputs.arrays import Pixels

from .canvas import mix
from .chance import Chance, Colour
from .content import SmallDigit
from .faces import printed
from .frame import Frame
from .typesetting import NoteStyle
from .widgets import WHITE, choose_hue, draw_slash, draw_tile, keep_legible, paint_at

_COUNTS = ((1,), (1, 1, 2, 2, 3), (1, 2, 2, 3, 3, 4, 5), (2, 3, 4, 4, 5, 6, 7), (3, 4, 5, 5, 6, 6, 7), (3, 5, 7, 9, 9))
"""The numbers of marks that one player's cells have."""
_ACCENTS = {"backing": 5.0, "ring": 2.0, "colour": 2.0, "strike": 1.5, "bold": 1.0}
"""The ways in which a mark is picked out, with how common each is. A struck mark is still labelled, since hints strike
the candidates that are yet to go, and one candidate too many misleads nobody."""


@dataclass(frozen=True)
class Accent:
    """One way of picking out a mark. A backing or a ring has a `side` in marks' heights, and `rounding` in sides."""

    kind: str
    colour: Colour
    side: float
    rounding: float
    opacity: float
    turns_white: bool

    @classmethod
    def random(cls, chance: Chance) -> Accent:
        colour = choose_hue(chance, 0, 1, chance.uniform(0.3, 1), chance.uniform(140, 255))
        return cls(
            kind=chance.weighted(_ACCENTS),
            colour=chance.colour(60, 190, 3) if chance.happens(0.15) else colour,
            side=chance.uniform(1.25, 1.85),
            rounding=chance.choice((0, 0.2, 0.5, 0.5)),
            opacity=chance.choice((0.3, 0.55, 1, 1)),
            turns_white=chance.happens(0.4),
        )


@dataclass(frozen=True)
class NoteLook:
    """The type of an app's pencil marks. `tallest` is in cells, and keeps them clearly smaller than its digits."""

    face: str
    colour: Colour
    weight: int
    tallest: float


def draw_candidates(
    chance: Chance, page: Pixels, frame: Frame, grounds: Mapping[int, Colour], look: NoteLook, has_cages: bool
) -> list[SmallDigit]:
    """Draw random marks in the cells whose background colours are given, and return them."""
    style, counts = NoteStyle.random(chance, has_cages), chance.choice(_COUNTS)
    style = replace(style, height=min(style.height, look.tallest))
    marks: list[tuple[SmallDigit, float]] = []
    for cell in grounds:
        digits = sorted(chance.sample(range(1, 10), chance.choice(counts)))
        marks += [
            (mark, fitted.height)
            for fitted, part in style.fit(chance, digits)
            for mark in fitted.place(chance, frame, cell, part)
        ]
    accents = _choose_accents(chance, [mark for mark, _ in marks])
    # All backings go down first, since one may reach under the next mark.
    backs = [_draw_backing(page, frame, mark, height, accents.get(mark), grounds[mark.cell]) for mark, height in marks]
    for (mark, height), ground in zip(marks, backs, strict=True):
        _draw_mark(page, frame, mark, height * frame.cell, look, accents.get(mark), ground)
    return [mark for mark, _ in marks]


def _choose_accents(chance: Chance, marks: list[SmallDigit]) -> dict[SmallDigit, Accent]:
    accents: dict[SmallDigit, Accent] = {}
    if chance.happens(0.06):  # Each digit has a colour of its own.
        first = replace(Accent.random(chance), kind=chance.choice(("colour", "backing")), side=1.3)
        by_digit = [replace(first, colour=Accent.random(chance).colour) for _ in range(10)]
        accents |= {mark: by_digit[mark.symbol] for mark in marks}
    if chance.happens(0.3):  # The marks of the chosen digit are lit.
        digit, accent = chance.randint(1, 9), Accent.random(chance)
        accents |= {mark: accent for mark in marks if mark.symbol == digit}
    if chance.happens(0.4):  # A hint or the player has coloured some.
        for _ in range(chance.randint(1, 4)):
            share, accent = chance.scale(0.015, 0.12), Accent.random(chance)
            accents |= {mark: accent for mark in marks if chance.happens(share)}
    return accents


def _draw_backing(
    page: Pixels, frame: Frame, mark: SmallDigit, height: float, accent: Accent | None, ground: Colour
) -> Colour:
    """Draw what lies behind a mark, and return the colour on which the mark then stands."""
    if accent is None or accent.kind not in ("backing", "ring"):
        return ground
    side = min(height * accent.side, max(0.36, 1.25 * height)) * frame.cell
    if accent.kind == "ring":
        ring = draw_tile(side * 1.1, side * 1.1 * accent.rounding, max(side / 14, 1))
        paint_at(page, frame, ring, accent.colour, mark.x, mark.y)
        return ground
    paint_at(page, frame, draw_tile(side, side * accent.rounding) * accent.opacity, accent.colour, mark.x, mark.y)
    return mix(ground, accent.colour, accent.opacity)


def _draw_mark(
    page: Pixels, frame: Frame, mark: SmallDigit, height: float, look: NoteLook, accent: Accent | None, ground: Colour
) -> None:
    colour, weight = look.colour, look.weight
    if accent and accent.kind in ("colour", "bold"):
        colour, weight = accent.colour, 2 if accent.kind == "bold" else weight
    elif accent and accent.kind == "backing" and accent.turns_white:
        colour = WHITE
    glyph = printed(look.face, str(mark.symbol), height, weight=weight)
    paint_at(page, frame, glyph, keep_legible(colour, ground, min_contrast=52, turning_level=135), mark.x, mark.y)
    if accent and accent.kind == "strike":
        slash = draw_slash(height * accent.side, max(height / 11, 1), -2 * accent.rounding)
        paint_at(page, frame, np.minimum(slash, 0.9), accent.colour, mark.x, mark.y)
