"""What is in a grid's cells: print, handwriting, pencil marks, and the traces of second thoughts."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.arrays import Floats, Ints, Pixels
from sudokulens.recognition.evidence import CellClass

from .canvas import mix, stamp
from .chance import Chance, Colour
from .faces import PLAIN_FACE, printed
from .hands import Hand
from .ruling import Frame

BLUE_PEN: Colour = (150, 55, 35)


@dataclass(frozen=True)
class Content:
    """For each cell, a `CellClass` value and a digit (0 where it has none)."""

    kinds: Ints
    digits: Ints

    @classmethod
    def of(cls, givens: str, entries: str = "." * 81, notes: tuple[int, ...] = ()) -> Content:
        given, entry = (np.array([int(c) for c in board.replace(".", "0")]) for board in (givens, entries))
        kinds = np.select([given > 0, entry > 0], [CellClass.PRINT, CellClass.HANDWRITING], CellClass.EMPTY)
        kinds[list(notes)] = CellClass.NOTES
        return cls(kinds, given + entry)

    @classmethod
    def random(cls, chance: Chance, cells: int, entries: float, notes: float, givens: float) -> Content:
        """Digits that follow no rule, so that a reader cannot learn to guess one from the others."""
        draws = chance.arrays.random((3, cells))
        tests = [draws[0] < givens, draws[1] < entries, draws[2] < notes]
        kinds = np.select(tests, [CellClass.PRINT, CellClass.HANDWRITING, CellClass.NOTES], CellClass.EMPTY)
        return cls(kinds, chance.arrays.integers(1, 10, cells) * (tests[0] | tests[1]))

    def cells(self, kind: CellClass) -> list[int]:
        return [int(cell) for cell in np.flatnonzero(self.kinds == kind)]


@dataclass(frozen=True)
class Type:
    """How a grid's clues are set. Lengths are in cells. With a `script`, the typeface imitates handwriting."""

    face: str = PLAIN_FACE
    colour: Colour = (30, 30, 30)
    height: float = 0.55
    stretch: float = 1.0
    weight: int = 1
    offset: tuple[float, float] = (0, 0)
    script: Hand | None = None

    def draw(self, chance: Chance, page: Pixels, frame: Frame, digits: dict[int, int]) -> None:
        glyphs = {digit: self._glyph(chance, digit, frame.cell) for digit in sorted(set(digits.values()))}
        layer = frame.layer()
        for cell, digit in digits.items():
            x, y = frame.centre(cell)
            stamp(layer, glyphs[digit], x + self.offset[0] * frame.cell, y + self.offset[1] * frame.cell)
        if chance.happens(0.3):  # Uneven inking.
            layer *= np.clip(
                1 + chance.uniform(0.05, 0.25) * chance.field(layer.shape[0], layer.shape[1], chance.scale(2, 60)),
                0.3,
                1,
            )
        frame.paint(page, layer, self.colour)

    def draw_candidates(self, chance: Chance, page: Pixels, frame: Frame, cells: list[int], paper: Colour) -> None:
        """Pencil marks as apps set them: each in its place on a keypad."""
        height, pitch = min(chance.uniform(0.15, 0.27), self.height * 0.6), chance.uniform(0.26, 0.32) * frame.cell
        glyphs = [printed(self.face, str(digit), height * frame.cell) for digit in range(1, 10)]
        layer = frame.layer()
        for cell in cells:
            x, y = frame.centre(cell)
            for place in chance.sample(range(9), chance.choice((1, 2, 2, 3, 3, 4, 5, 7))):
                stamp(layer, glyphs[place], x + (place % 3 - 1) * pitch, y + (place // 3 - 1) * pitch)
        frame.paint(page, layer, mix(self.colour, paper, chance.uniform(0, 0.55)))

    def _glyph(self, chance: Chance, digit: int, cell: int) -> Floats:
        if self.script:
            return self.script.write(chance, digit, self.height * cell, max(self.script.pen_width, 0.05) * cell)
        return printed(self.face, str(digit), self.height * cell, self.stretch, self.weight)


@dataclass(frozen=True)
class Player:
    """`grain` is how unevenly the pen marks; `mess` the share of cells with an erasure, a cross-out or the like."""

    hand: Hand
    colour: Colour = BLUE_PEN
    grain: float = 0.12
    mess: float = 0.0

    @classmethod
    def random(cls, chance: Chance, hand: Hand, paper: Colour, ink: Colour) -> Player:
        pencil = mix(chance.colour(30, 60, 4), paper, chance.uniform(0.12, 0.72))
        blue = (chance.uniform(110, 230), chance.uniform(20, 110), chance.uniform(10, 90))
        red = (chance.uniform(20, 90), chance.uniform(15, 80), chance.uniform(150, 235))
        pens = {pencil: 3.5, blue: 2.5, red: 1, chance.colour(5, 50, 8): 2, ink: 1, chance.colour(50, 110, 70): 0.5}
        colour = chance.weighted(pens)
        grain = chance.uniform(0.1, 0.3) if colour == pencil else chance.uniform(0, 0.2)
        return cls(hand, colour, grain, chance.choice((0, 0.03, 0.08, 0.2)))

    def draw(self, chance: Chance, page: Pixels, frame: Frame, content: Content) -> None:
        layer = frame.layer()
        for cell, (kind, digit) in enumerate(zip(content.kinds.tolist(), content.digits.tolist(), strict=True)):
            pen = _Pen(chance, self.hand, layer, frame.centre(cell), frame.cell)
            messy = chance.happens(self.mess)
            if kind == CellClass.HANDWRITING and messy:
                chance.choice((pen.over_erasure, pen.overwritten, pen.retraced, pen.corrected, pen.among_notes))(digit)
            elif kind == CellClass.HANDWRITING:
                pen.entry(digit)
            elif kind == CellClass.NOTES:
                pen.notes()
            elif kind == CellClass.EMPTY and messy:
                chance.choice((pen.erasure, pen.erasure, pen.cross_out, pen.speck))()
            elif kind == CellClass.PRINT and messy and chance.happens(0.3):
                pen.speck()
        texture = (
            chance.field(layer.shape[0], layer.shape[1], 1.5) * 0.7
            + chance.field(layer.shape[0], layer.shape[1], frame.cell / 3) * 0.7
        )
        frame.paint(page, layer * np.clip(1 - self.grain * (0.5 + texture), 0.15, 1), self.colour)


@dataclass(frozen=True)
class _Pen:
    """Writes in one cell. Lengths are in cells, from its centre."""

    chance: Chance
    hand: Hand
    layer: Floats
    centre: tuple[float, float]
    cell: int

    def entry(self, digit: int, strength: float = 1.0, boldness: float = 1.0) -> None:
        stray = 0.055 * self.hand.unsteadiness
        height = max(self.hand.height * self.chance.scale(0.86, 1.16), 0.3)
        glyph = self._glyph(digit, height, boldness) * strength * self.chance.uniform(0.8, 1)
        self._put(glyph, self.chance.gauss(0, stray), self.chance.gauss(0, stray))

    def notes(self, count: int = 0) -> None:
        chance = self.chance
        count = count or chance.choice((1, 1, 2, 2, 2, 3, 3, 4, 6))
        height = min(chance.uniform(0.17, 0.46 if count in (2, 3) else 0.33), self.hand.height * 0.58)
        pitch, edge = min(height * 0.85, 0.8 / min(count, 3)), 0.42 - height / 2
        if count == 1 or chance.happens(0.3):
            ring = [(x * edge, y * edge) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
            places = chance.sample(ring, count)
        else:
            top = chance.choice((-edge, -edge, 0, edge)) if count <= 3 else -edge
            left = chance.uniform(-edge, max(edge - pitch * (min(count, 3) - 1), -edge))
            places = [(left + i % 3 * pitch, top + i // 3 * height * 1.15) for i in range(count)]
        for x, y in places:
            glyph = self._glyph(chance.randint(1, 9), height, 0.75)
            self._put(glyph, x + chance.gauss(0, 0.02), y + chance.gauss(0, 0.02))

    def erasure(self) -> None:
        ghost = self._glyph(self.chance.randint(1, 9), self.hand.height, 1.3) * self.chance.uniform(0.08, 0.26)
        self._put(cv2.GaussianBlur(ghost, (0, 0), self.cell * self.chance.scale(0.015, 0.09)), 0, 0)

    def cross_out(self, x: float = 0, y: float = 0, height: float = 0) -> None:
        height = height or self.hand.height
        self._put(self._glyph(self.chance.randint(1, 9), height), x, y)
        turns = self.chance.randint(6, 16)
        zigzag = np.column_stack([(-1.0) ** np.arange(turns) * 0.4, np.linspace(-0.5, 0.5, turns)])
        cross = np.array([[[-0.5, -0.5], [0.5, 0.5]], [[0.5, -0.5], [-0.5, 0.5]]])
        for path in self.chance.choice(([zigzag], [zigzag[:, ::-1]], [zigzag, zigzag[:, ::-1]], list(cross))):
            self._line((path + self.chance.arrays.normal(0, 0.07, path.shape)) * height + [x, y])

    def speck(self) -> None:
        self._line(self.chance.arrays.uniform(-0.4, 0.4, 2) + self.chance.arrays.normal(0, 0.04, (2, 2)))

    def over_erasure(self, digit: int) -> None:
        self.erasure()
        self.entry(digit)

    def overwritten(self, digit: int) -> None:
        self.entry(self.chance.randint(1, 9), strength=self.chance.uniform(0.35, 0.8), boldness=0.7)
        self.entry(digit, strength=1.2, boldness=self.chance.uniform(1.5, 2.1))

    def retraced(self, digit: int) -> None:
        glyph = self._glyph(digit, self.hand.height)
        for _ in range(3):
            self._put(glyph, self.chance.gauss(0, 0.025), self.chance.gauss(0, 0.025))

    def corrected(self, digit: int) -> None:
        side = self.chance.choice((-1, 1))
        self.cross_out(-0.2 * side, self.chance.uniform(-0.15, 0.15), self.hand.height * 0.7)
        self._put(self._glyph(digit, max(self.hand.height * 0.8, 0.4)), 0.24 * side, self.chance.uniform(-0.15, 0.15))

    def among_notes(self, digit: int) -> None:
        self.notes(self.chance.randint(1, 3))
        self.entry(digit, strength=1.2, boldness=1.15)

    def _glyph(self, digit: int, height: float, boldness: float = 1.0) -> Floats:
        pen_width = min(self.hand.pen_width * boldness, height * 0.18)
        return self.hand.write(self.chance, digit, height * self.cell, pen_width * self.cell)

    def _put(self, glyph: Floats, x: float, y: float) -> None:
        stamp(self.layer, glyph, self.centre[0] + x * self.cell, self.centre[1] + y * self.cell)

    def _line(self, path: Floats) -> None:
        points = np.rint(path * self.cell + self.centre).astype(np.int32)
        cv2.polylines(self.layer, [points], False, (1.0,), max(round(self.hand.pen_width * self.cell * 0.8), 1))
