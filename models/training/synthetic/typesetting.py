"""Typeset digits: clues, an app's entries, and an app's pencil marks."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.small_digits import SmallRole

from .canvas import stamp
from .chance import Chance, Colour
from .content import Labels, SmallDigit
from .faces import PLAIN_FACE, any_face, printed
from .frame import Frame
from .hands import Hand


@dataclass(frozen=True)
class Type:
    """How digits are set. Lengths are in cells. With a `script`, the typeface imitates handwriting.

    `scatter` is how far single digits are off their place, as in a grid that was typed into a table. An `alignment`
    of 1 sets them against the right of their cells, as a spreadsheet does, and -1 against the left.
    """

    face: str = PLAIN_FACE
    colour: Colour = (30, 30, 30)
    height: float = 0.55
    stretch: float = 1.0
    weight: int = 1
    offset: tuple[float, float] = (0, 0)
    script: Hand | None = None
    scatter: float = 0.0
    alignment: int = 0

    @classmethod
    def random(cls, chance: Chance, colour: Colour) -> Type:
        height = chance.triangular(0.24, 0.82, 0.54)
        slack = (0.9 - height) / 6
        return cls(
            face=any_face(chance),
            colour=colour,
            height=height,
            stretch=chance.scale(0.8, 1.2) if chance.happens(0.9) else chance.scale(0.6, 1.45),
            weight=chance.choice((0, 0, 0, 1, 2)),
            offset=(chance.gauss(0, slack / 2), chance.gauss(0, slack)),
            scatter=chance.uniform(0.3, 1.3) * slack if chance.happens(0.06) else 0,
        )

    def draw(self, chance: Chance, page: Pixels, frame: Frame, digits: dict[int, int], worn: float = 0.3) -> None:
        """Set a digit in each of some cells. `worn` is the chance of uneven inking."""
        glyphs = {digit: self.make_glyph(chance, digit, frame) for digit in sorted(set(digits.values()))}
        layer = frame.layer()
        for cell, digit in digits.items():
            x, y = np.add(frame.centre(cell), np.multiply(self.offset, frame.cell))
            if self.scatter:
                x, y = (x, y) + chance.arrays.normal(0, self.scatter * frame.cell, 2) * chance.happens(0.5)
            if self.alignment:
                width = np.ptp(np.flatnonzero(glyphs[digit].max(axis=0)))
                x += self.alignment * max(0.4 * frame.cell - width / 2, 0)
            stamp(layer, glyphs[digit], x, y)
        if chance.happens(worn):
            texture = chance.field(layer.shape[0], layer.shape[1], chance.scale(2, 60))
            layer *= np.clip(1 + chance.uniform(0.05, 0.25) * texture, 0.3, 1)
        frame.paint(page, layer, self.colour)

    def make_glyph(self, chance: Chance, digit: int, frame: Frame) -> Floats:
        """Return the coverage of a frame's symbol for a digit."""
        symbol, height = frame.symbols[digit - 1], self.height * frame.cell
        if any(len(each) == 2 for each in frame.symbols):
            two_figures = printed(self.face, "16", height, self.stretch, self.weight)
            height *= min(0.82 * frame.cell / int(np.count_nonzero(two_figures.max(axis=0))), 1)
        if self.script:
            return self.script.write(chance, symbol, height, max(self.script.pen_width, 0.05) * frame.cell)
        return printed(self.face, symbol, height, self.stretch, self.weight)


def type_entries(chance: Chance, page: Pixels, frame: Frame, labels: Labels, solution: str = "") -> None:
    """Type entries in colour into some blank cells, as on a scan. Without a `solution` they are random."""
    colour = chance.choice(((200, 90, 20), (220, 40, 30), (40, 40, 220), (50, 150, 40), chance.colour(70, 130, 120)))
    style = replace(Type.random(chance, colour), face=any_face(chance, plain=0.7), height=chance.uniform(0.35, 0.7))
    is_blank = labels.classes[:, CellClass.EMPTY] & (labels.digits == 0)
    cells = np.flatnonzero(is_blank & (chance.arrays.random(frame.count) < chance.scale(0.06, 1))).tolist()
    for cell in cells:
        labels.set_class(cell, CellClass.HANDWRITING)
        labels.digits[cell] = int(solution[cell]) if solution else chance.randint(1, 9)
    style = replace(style, scatter=chance.choice((0, 0.03)))
    style.draw(chance, page, frame, {cell: int(labels.digits[cell]) for cell in cells}, worn=0)


_ARRANGEMENTS = {"keypad": 7, "calculator": 0.3, "packed": 1, "row": 1.2, "corners": 0.5, "centre": 1.5, "both": 0.8}
"""The ways in which apps arrange pencil marks, with how common each is."""


@dataclass(frozen=True)
class NoteStyle:
    """How an app arranges pencil marks in a cell. Lengths are in cells, from its centre."""

    arrangement: str
    height: float
    pitch: tuple[float, float]
    shift: float

    @classmethod
    def random(cls, chance: Chance, has_cages: bool) -> NoteStyle:
        arrangement = chance.weighted(_ARRANGEMENTS)
        pitch = chance.uniform(0.2, 0.26) if has_cages or chance.happens(0.15) else chance.uniform(0.26, 0.34)
        shift = chance.uniform(0.04, 0.1) if has_cages else chance.gauss(0, 0.015)
        height = pitch * chance.uniform(0.42, 0.85)
        if arrangement == "row":
            shift = chance.choice((0, 0.3) if has_cages else (0, 0, -0.3, 0.3))
        elif arrangement == "centre" and not has_cages:
            height = chance.uniform(0.18, 0.36)
        elif arrangement != "keypad" or has_cages:
            height = min(height, pitch * 0.8)
        elif pitch < 0.24 and chance.happens(0.4):
            shift = chance.choice((-0.09, 0.09))
        return cls(arrangement, height, (pitch * chance.uniform(0.9, 1.05), pitch), shift)

    def fit(self, chance: Chance, digits: list[int]) -> list[tuple[NoteStyle, list[int]]]:
        """Return a cell's marks in runs, each with the style that places it.

        Centre marks shrink or wrap to fit the cell, and some apps show corner marks round them.
        """
        if self.arrangement == "centre":
            if len(digits) > 5:
                height = min(self.height, 0.19)
                lines = ((-0.7, digits[: len(digits) // 2]), (0.7, digits[len(digits) // 2 :]))
                return [(replace(self, height=height, shift=self.shift + way * height), run) for way, run in lines]
            return [(replace(self, height=min(self.height, 0.98 / len(digits))), digits)]
        if self.arrangement == "both":
            cornered = sorted(chance.sample(digits, chance.randint(0, min(len(digits), 4))))
            centred = [digit for digit in digits if digit not in cornered][:5]
            centre = replace(self, arrangement="centre", height=min(self.height, 0.98 / max(len(centred), 1)))
            return [(replace(self, arrangement="corners"), cornered), (centre, centred)]
        return [(self, digits)]

    def place(self, chance: Chance, frame: Frame, cell: int, digits: list[int]) -> list[SmallDigit]:
        """Return where each of a cell's marks goes."""
        across, down = self.pitch
        if self.arrangement in ("row", "centre"):
            digits = digits[: int(0.85 / (self.height * 0.85))]
            step = self.height * 0.85
            first = -0.36 if self.shift and self.arrangement == "row" else -step * (len(digits) - 1) / 2
            places = [(first + index * step, 0.0) for index in range(len(digits))]
        else:
            slots = {
                "keypad": [digit - 1 for digit in digits],
                "calculator": [(2 - (digit - 1) // 3) * 3 + (digit - 1) % 3 for digit in digits],
                "packed": chance.choice(([0, 1, 2, 3, 4, 5, 6, 7, 8], [7, 6, 8, 4, 3, 5, 1, 0, 2]))[: len(digits)],
                "corners": [0, 2, 6, 8, 1, 7, 3, 5, 4][: len(digits)],
            }[self.arrangement]
            places = [((slot % 3 - 1) * across, (slot // 3 - 1) * down) for slot in slots]
        x, y = frame.centre(cell)
        return [
            SmallDigit(cell, x + dx * frame.cell, y + (dy + self.shift) * frame.cell, digit, SmallRole.NOTE)
            for digit, (dx, dy) in zip(digits, places, strict=True)
        ]
