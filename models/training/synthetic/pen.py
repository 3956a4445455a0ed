"""What a player's pen does in one cell: entries, pencil marks, and the marks of second thoughts."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats
from sudokulens.reading.recognition.small_digits import SmallRole

from .canvas import stamp
from .chance import Chance
from .content import SmallDigit
from .frame import Frame
from .hands import Hand
from .scrawls import make_query, make_scrawl, make_sign


@dataclass(frozen=True)
class Pen:
    """Writes in one `cell` of a frame's `layer`. Lengths are in cells, from the cell's centre."""

    chance: Chance
    hand: Hand
    layer: Floats
    frame: Frame
    cell: int

    def write_entry(self, digit: int, strength: float = 1.0, boldness: float = 1.0, shrink: float = 1.0) -> None:
        stray = 0.055 * self.hand.unsteadiness * shrink
        height = max(self.hand.height * self.chance.scale(0.86, 1.16) * shrink, 0.33)
        glyph = self.make_glyph(digit, height, boldness) * strength * self.chance.uniform(0.8, 1)
        self.put(glyph, self.chance.gauss(0, stray), self.chance.gauss(0, stray))

    def write_notes(self, digits: list[int], habit: str, size: float, strength: float = 1.0) -> list[SmallDigit]:
        """Write pencil marks `size` tall, in a row at the top or the middle, round the edge, or as on a keypad."""
        chance, count = self.chance, len(digits)
        height = min(size * chance.scale(0.88, 1.14), 0.5 if count in (2, 3) else 0.3, self.hand.height * 0.8)
        if count == 1 or habit in ("edge", "keypad"):
            height = min(height, self.hand.height * (0.5 if habit == "middle" else 0.62), 0.33)
        edge = 0.43 - height / 2
        if habit == "keypad":
            places = [((digit - 1) % 3 * edge - edge, (digit - 1) // 3 * edge - edge) for digit in digits]
        elif habit == "edge":
            ring = [(x * edge, y * edge) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
            places = chance.sample(ring, count)
        else:
            in_a_row = min(count, 4 if height < 0.25 else 3)
            pitch = min(height * chance.uniform(0.62, 1), 0.9 / in_a_row)
            top = -edge + chance.uniform(0, 0.06) if habit == "top" or count > in_a_row else chance.gauss(0, 0.07)
            if habit == "foot" and count <= in_a_row:
                top = edge
            slack = max(0.44 - pitch * in_a_row / 2, 0)
            left = chance.triangular(-slack, slack, 0 if habit == "middle" else -slack) - pitch * (in_a_row - 1) / 2
            places = [(left + i % in_a_row * pitch, top + i // in_a_row * height * 1.2) for i in range(count)]
        marks = []
        for digit, (x, y) in zip(digits, places, strict=True):
            x, y = x + chance.gauss(0, 0.012), y + chance.gauss(0, 0.02)
            self.put(self.make_glyph(digit, height * chance.scale(0.9, 1.1), chance.uniform(0.6, 1)) * strength, x, y)
            marks.append(SmallDigit(self.cell, *self._to_layer(x, y), digit, SmallRole.NOTE))
        return marks

    def write_note(self, digit: int, height: float, x: float, y: float) -> SmallDigit:
        """Write one pencil mark at a place."""
        self.put(self.make_glyph(digit, height), x, y)
        return SmallDigit(self.cell, *self._to_layer(x, y), digit, SmallRole.NOTE)

    def write_tiny_notes(self) -> list[SmallDigit]:
        """Write a long row of very small pencil marks along the top, and scribble some of them out."""
        chance, height = self.chance, self.chance.uniform(0.13, 0.22)
        pitch, marks = height * chance.uniform(0.6, 0.85), []
        digits = sorted(chance.sample(range(1, 10), min(chance.randint(1, 7), int(0.85 / pitch))))
        left = -0.38 + chance.uniform(0, max(0.8 - pitch * len(digits), 0))
        for index, digit in enumerate(digits):
            x, y = left + index * pitch, -0.43 + height / 2 + chance.uniform(0, 0.05)
            self.put(self.make_glyph(digit, height, 0.7), x, y)
            if chance.happens(0.15):
                self.strike(x, y, height)
            else:
                marks.append(SmallDigit(self.cell, *self._to_layer(x, y), digit, SmallRole.NOTE))
        return marks

    def write_candidates(self, digits: list[int]) -> list[SmallDigit]:
        """Write two or three digits side by side, nearly as large as an entry."""
        chance, count = self.chance, len(digits)
        height = min(self.hand.height * chance.uniform(0.6, 1.05), 0.72 if count == 2 else 0.5)
        pitch = min(height * chance.uniform(0.5, 0.9), 0.88 / count)
        rise, middle, marks = chance.choice((0, 0, 0.1, -0.2, 0.3)) * height, chance.gauss(0, 0.03), []
        for index, digit in enumerate(digits):
            glyph, place = self.make_glyph(digit, height), index - (count - 1) / 2
            if height > 1.5 * pitch:  # Writers narrow their digits to fit them in.
                glyph = cv2.resize(glyph, None, fx=max(1.5 * pitch / height, 0.7), fy=1, interpolation=cv2.INTER_AREA)
            x, y = middle + place * pitch, place * rise + chance.gauss(0, 0.025)
            self.put(glyph, x, y)
            marks.append(SmallDigit(self.cell, *self._to_layer(x, y), digit, SmallRole.NOTE))
        if count == 2 and chance.happens(0.15):
            self.trace(np.array([[0.07, -0.6], [-0.07, 0.6]]) * height + [middle, 0])
        return marks

    def write_query(self, height: float, x: float = 0, y: float = 0) -> None:
        """Write a question mark."""
        place = np.array([x, y]) + self.chance.arrays.normal(0, 0.035, 2)
        for stroke in make_query(self.chance):
            self.trace(stroke * height + place)

    def erase(self, most: float = 0.26) -> None:
        """Leave the ghost of a digit that was rubbed out, with at `most` this share of its strength."""
        chance = self.chance
        ghost = self.make_glyph(chance.randint(1, 9), self.hand.height, chance.uniform(1, 1.3))
        height, width = ghost.shape
        ghost *= np.clip(1 + chance.field(height, width, height / 5) * chance.uniform(0, 0.4), 0, 1.3)
        smear = cv2.GaussianBlur(ghost, (0, 0), self.frame.cell * 0.08) * chance.choice((0, 0.5, 1))
        ghost = cv2.GaussianBlur(ghost, (0, 0), self.frame.cell * chance.scale(0.008, 0.06)) + smear
        self.put(ghost * chance.uniform(0.08, most), chance.gauss(0, 0.04), chance.gauss(0, 0.04))

    def strike(self, x: float = 0, y: float = 0, height: float = 0) -> None:
        """Cross out what is at a place, with a slash, a bar or two, a cross or a scribble."""
        chance, height = self.chance, (height or self.hand.height) * self.chance.uniform(1, 1.3)
        turns = chance.randint(5, 16)
        zigzag = np.column_stack([(-1.0) ** np.arange(turns) * 0.4, np.linspace(-0.5, 0.5, turns)])
        rising, falling = np.array([[[-0.5, 0.5], [0.5, -0.5]], [[-0.5, -0.5], [0.5, 0.5]]])
        bar, apart = np.array([[-0.62, 0.04], [0.62, -0.04]]), np.array([0, 0.1])
        strikes = (
            *([rising], [rising], [rising], [falling], [rising, falling], [rising, falling]),
            [rising - apart, rising + apart],
            *([bar], [bar - apart, bar + apart], [zigzag], [zigzag[:, ::-1]], [zigzag, zigzag[:, ::-1]]),
        )  # fmt: skip
        for path in chance.choice(strikes):
            self.trace((path + chance.arrays.normal(0, 0.06, path.shape)) * min(height, 0.9) + [x, y])

    def scribble_out(self, x: float, y: float, height: float) -> None:
        """Scribble to and fro over what is at a place, until little of it shows."""
        chance, turns = self.chance, self.chance.randint(10, 26)
        along = np.linspace(-0.5, 0.5, turns)
        path = np.column_stack([(-1.0) ** np.arange(turns) * np.sqrt(0.28 - along**2), along])
        angle = chance.uniform(0, math.pi)
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        self.trace((path + chance.arrays.normal(0, 0.05, path.shape)) @ turn * [0.8 * height, height] + [x, y])

    def ring(self) -> None:
        """Draw a ring, or now and then a box, round the cell's digit."""
        chance = self.chance
        radii = np.array([chance.uniform(0.3, 0.5), chance.uniform(0.36, 0.52)])
        start, sweep = chance.uniform(0, math.tau), math.tau * chance.triangular(0.88, 1.35, 1.02)
        angles = np.linspace(start, start + sweep, 40)
        path = np.column_stack([np.cos(angles), np.sin(angles)])
        if chance.happens(0.15):
            path /= np.abs(path).max(axis=1, keepdims=True) * 1.12
        wobble = (
            1
            + chance.uniform(0, 0.05) * np.sin(angles * chance.uniform(1, 3))
            + chance.gauss(0, 0.012) * (angles - start)
        )
        self.trace(path * radii * wobble[:, None] + chance.arrays.normal(0, 0.025, 2))

    def underline(self) -> None:
        depth = self.chance.uniform(0.36, 0.44)
        self.trace(np.array([[-0.3, depth], [0.3, depth]]) + self.chance.arrays.normal(0, 0.02, (2, 2)))

    def leave_speck(self) -> None:
        self.trace(self.chance.arrays.uniform(-0.4, 0.4, 2) + self.chance.arrays.normal(0, 0.04, (2, 2)))

    def scrawl(self) -> None:
        """Draw a few strokes that mean nothing, or write a letter."""
        chance = self.chance
        if chance.happens(0.2):
            sign = make_sign(chance, chance.uniform(0.4, 0.75) * self.frame.cell)
            self.put(sign, chance.gauss(0, 0.07), chance.gauss(0, 0.07))
            return
        for stroke in make_scrawl(chance):
            self.trace(stroke)

    def make_glyph(self, digit: int, height: float, boldness: float = 1.0) -> Floats:
        """Return a digit's coverage."""
        pen_width = min(self.hand.pen_width * boldness, height * 0.18)
        symbol, cell = self.frame.symbols[digit - 1], self.frame.cell
        if len(symbol) == 1:
            return self.hand.write(self.chance, symbol, height * cell, pen_width * cell)
        glyph = self.hand.write(self.chance, symbol, min(height, 0.65) * cell, pen_width * cell)
        # Writers narrow two figures to fit them in.
        width = min(glyph.shape[1], round(cell * self.chance.uniform(0.62, 0.9)))
        return cv2.resize(glyph, (width, len(glyph)), interpolation=cv2.INTER_AREA)

    def put(self, glyph: Floats, x: float, y: float) -> None:
        stamp(self.layer, glyph, *self._to_layer(x, y))

    def trace(self, path: Floats) -> None:
        """Run the pen along (n, 2) points."""
        # The line is drawn at three times the size, which makes its width exact and its edges soft.
        side = 3 * self.frame.cell
        canvas = np.zeros((2 * side, 2 * side), np.uint8)
        width = max(round(self.hand.pen_width * side * self.chance.uniform(0.7, 1.1)), 2)
        cv2.polylines(canvas, [np.rint((path + 1) * side).astype(np.int32)], False, (255,), width)
        self.put(cv2.resize(canvas, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA) / np.float32(255), 0, 0)

    def _to_layer(self, x: float, y: float) -> tuple[float, float]:
        across, down = self.frame.centre(self.cell)
        return across + x * self.frame.cell, down + y * self.frame.cell
