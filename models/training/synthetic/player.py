"""A player, who fills a grid in, more or less tidily."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .canvas import mix
from .chance import Chance, Colour
from .content import Content, Labels
from .frame import Frame
from .hands import Hand
from .pen import Pen

BLUE_PEN: Colour = (150, 55, 35)
_NOTE_HABITS = {"top": 5.0, "middle": 1.5, "foot": 0.7, "edge": 2.0, "keypad": 1.0}


def choose_pen(chance: Chance, paper: Colour, ink: Colour, pencils: float = 3.5) -> tuple[Colour, float]:
    """Return a pen's colour and its grain. `pencils` weighs a pencil against seven for all the pens."""
    pencil = mix(chance.colour(30, 60, 4), paper, chance.uniform(0.12, 0.72))
    blue = (chance.uniform(110, 230), chance.uniform(20, 110), chance.uniform(10, 90))
    red = (chance.uniform(20, 90), chance.uniform(15, 80), chance.uniform(150, 235))
    pens = {pencil: pencils, blue: 2.5, red: 1, chance.colour(5, 50, 8): 2, ink: 1, chance.colour(50, 110, 70): 0.5}
    colour = chance.weighted(pens)
    return colour, chance.uniform(0.1, 0.3) if colour == pencil else chance.uniform(0, 0.2)


@dataclass(frozen=True)
class Player:
    """`grain` is how unevenly the pen marks.

    `mess` is the share of cells with an erasure or a correction. `marking` is the share with a ring, a strike or a
    scrawl, perhaps in a second pen.
    """

    hand: Hand
    colour: Colour = BLUE_PEN
    grain: float = 0.12
    mess: float = 0.0
    marking: float = 0.0
    note_strength: float = 1.0
    """Many players press more lightly for a pencil mark than for an entry."""

    @classmethod
    def random(cls, chance: Chance, hand: Hand, paper: Colour, ink: Colour) -> Player:
        colour, grain = choose_pen(chance, paper, ink)
        if chance.happens(0.55 if hand.is_neat else 0.08):  # Only its shapes tell such handwriting from the print.
            colour, grain = mix(ink, (0, 0, 0), chance.uniform(0, 0.4)), chance.uniform(0, 0.08)
        note_strength = chance.choice((1, chance.uniform(0.35, 0.9)))
        return cls(hand, colour, grain, chance.choice((0, 0.04, 0.12, 0.25)), note_strength=note_strength)

    def draw(self, chance: Chance, page: Pixels, frame: Frame, content: Content, labels: Labels | None = None) -> None:
        """Write the content's entries and pencil marks, and record in the labels what became of each cell."""
        labels, layer = labels or Labels(content), frame.layer()
        habit, note_size = chance.weighted(_NOTE_HABITS), chance.triangular(0.16, 0.48, 0.28)
        has_notes, has_entries = (len(content.cells(kind)) > 4 for kind in (CellClass.NOTES, CellClass.HANDWRITING))
        for cell, (kind, digit) in enumerate(zip(content.kinds.tolist(), content.digits.tolist(), strict=True)):
            pen, is_messy = Pen(chance, self.hand, layer, frame, cell), chance.happens(self.mess)
            if kind == CellClass.HANDWRITING and is_messy:
                _write_messily(pen, digit, labels)
            elif kind == CellClass.HANDWRITING:
                pen.write_entry(digit)
                if has_notes and note_size < 0.21 and chance.happens(0.6):
                    labels.small += pen.write_tiny_notes()
            elif kind == CellClass.NOTES and note_size < 0.21:
                labels.small += pen.write_tiny_notes()
            elif kind == CellClass.NOTES:
                digits = sorted(chance.sample(range(1, 10), chance.choice((1, 1, 2, 2, 2, 2, 3, 3, 4, 6))))
                own_habit = habit if chance.happens(0.85) else chance.weighted(_NOTE_HABITS)
                labels.small += pen.write_notes(digits, own_habit, note_size, self.note_strength)
            elif kind == CellClass.EMPTY and is_messy:
                _leave_no_entry(pen, labels, has_entries)
            elif kind == CellClass.PRINT and is_messy and chance.happens(0.3):
                pen.leave_speck()
        self.lay_ink(chance, page, frame, layer)
        if self.marking:
            self.mark_up(chance, page, frame, labels)

    def mark_up(self, chance: Chance, page: Pixels, frame: Frame, labels: Labels) -> None:
        """Ring, strike, overwrite and scrawl on cells that are already filled in, or still blank."""
        marker = self
        if chance.happens(0.45):
            hand = replace(self.hand, pen_width=chance.scale(0.025, 0.08))
            marker = Player(hand, *choose_pen(chance, (215, 215, 215), (20, 20, 20), pencils=1))
        is_darker = sum(marker.colour) < sum(self.colour) - 150
        layer = frame.layer()
        # Players have more second thoughts about their own digits than about the rest.
        shares = self.marking * np.where(labels.classes[:, CellClass.HANDWRITING] & (labels.digits > 0), 1.3, 0.7)
        for cell in np.flatnonzero(chance.arrays.random(frame.count) < shares).tolist():
            _mark_cell(Pen(chance, marker.hand, layer, frame, cell), labels, is_darker)
        marker.lay_ink(chance, page, frame, layer)

    def lay_ink(self, chance: Chance, page: Pixels, frame: Frame, layer: Floats) -> None:
        """Put a layer on the page with this player's pen."""
        fine, coarse = (chance.field(layer.shape[0], layer.shape[1], grain) for grain in (1.5, frame.cell / 3))
        frame.paint(page, layer * np.clip(1 - self.grain * (0.5 + 0.7 * (fine + coarse)), 0.15, 1), self.colour)


def _leave_no_entry(pen: Pen, labels: Labels, has_entries: bool) -> None:
    """Leave something in a blank cell that could be taken for an entry."""
    chance = pen.chance
    match chance.weighted({"rubbing": 3, "speck": 1, "candidates": 3, "query": 2, "aside": 1.5 * has_entries}):
        case "rubbing":
            # A strong ghost can be told only from the player's other digits.
            pen.erase(0.52 if has_entries else 0.22)
        case "speck":
            pen.leave_speck()
        case "candidates":
            labels.small += pen.write_candidates(chance.sample(range(1, 10), chance.choice((2, 2, 2, 2, 3))))
            labels.set_class(pen.cell, CellClass.NOTES)
        case "aside":
            # A candidate that is rather large is told from an entry by its place in a corner.
            height, digit = min(pen.hand.height * chance.uniform(0.5, 0.68), 0.42), chance.randint(1, 9)
            x, y = (chance.choice((-1, 1)) * (0.45 - height / 2 - chance.uniform(0, 0.06)) for _ in range(2))
            labels.small.append(pen.write_note(digit, height, x, y))
            labels.set_class(pen.cell, CellClass.NOTES)
        case "query":
            pen.write_query(chance.uniform(0.7, 1.15) * max(pen.hand.height, 0.5))
            labels.set_class(pen.cell, CellClass.STRUCK)


def _write_messily(pen: Pen, digit: int, labels: Labels) -> None:
    chance, hand = pen.chance, pen.hand
    ways = {"over an erasure": 3, "overwritten": 2, "written twice": 2.2, "retraced": 3.5, "corrected": 2.5}
    match chance.weighted(ways | {"among notes": 2, "under struck notes": 3, "off centre": 2.5, "queried": 1}):
        case "over an erasure":
            pen.erase(0.35)
            pen.write_entry(digit)
        case "overwritten":
            old_strength = chance.uniform(0.3, 0.8)
            pen.write_entry(chance.randint(1, 9), strength=old_strength, boldness=0.7)
            pen.write_entry(digit, strength=1.2, boldness=chance.uniform(1.5, 2.1))
            if old_strength > 0.55:
                labels.allow(pen.cell, CellClass.UNCLEAR)
        case "written twice":
            pen.write_entry(digit)
            pen.write_entry(choose_other_digit(chance, digit), chance.uniform(1, 1.2), chance.uniform(1, 1.3))
            labels.set_class(pen.cell, CellClass.UNCLEAR)
        case "retraced":
            glyph = pen.make_glyph(digit, hand.height, chance.uniform(1, 1.5)) * chance.uniform(1, 1.3)
            spread = chance.uniform(0.015, 0.04)
            for _ in range(chance.randint(2, 5)):
                turn = cv2.getRotationMatrix2D((glyph.shape[1] / 2, len(glyph) / 2), chance.gauss(0, 150 * spread), 1)
                pen.put(
                    cv2.warpAffine(glyph, turn, glyph.shape[::-1]), chance.gauss(0, spread), chance.gauss(0, spread)
                )
        case "corrected":
            _correct_beside(pen, digit)
            labels.allow(pen.cell, CellClass.UNCLEAR)
        case "among notes":
            digits = sorted(chance.sample(range(1, 10), chance.randint(1, 3)))
            labels.small += pen.write_notes(digits, chance.choice(("top", "edge")), min(0.25, hand.height / 2.2))
            pen.write_entry(digit, strength=1.2, boldness=1.15)
        case "under struck notes":
            size, left = chance.uniform(0.14, 0.28), chance.uniform(-0.36, -0.1)
            for index in range(chance.randint(1, 3)):
                x, y = left + index * size * 0.8, size / 2 - 0.44 + chance.uniform(0, 0.08)
                pen.put(pen.make_glyph(chance.randint(1, 9), size, 0.7), x, y)
                chance.choice((pen.strike, pen.scribble_out))(x, y, size)
            height = max(min(hand.height * chance.uniform(0.75, 1), 0.65), 0.36)
            pen.put(pen.make_glyph(digit, height), chance.gauss(0.04, 0.07), chance.uniform(0.04, 0.18))
        case "off centre":
            step, reach = chance.choice(((1, 0), (-1, 0), (1, 0), (-1, 0), (0, 1), (0, -1))), chance.uniform(0.15, 0.5)
            pen.put(pen.make_glyph(digit, hand.height), step[0] * reach, step[1] * reach)
            label_straddling(labels, pen.frame, pen.cell, step, reach)
        case "queried":
            pen.put(pen.make_glyph(digit, hand.height), -0.07, 0.03)
            pen.write_query(min(hand.height * chance.uniform(0.4, 0.7), 0.45), 0.28, chance.uniform(-0.22, 0))
            labels.allow(pen.cell, CellClass.UNCLEAR)


def label_straddling(labels: Labels, frame: Frame, cell: int, step: tuple[int, int], reach: float) -> None:
    """Take note that a cell's digit lies `reach` cells off centre, in the direction of a `step` across and down."""
    row, column = cell // frame.columns + step[1], cell % frame.columns + step[0]
    if reach > 0.3:
        labels.allow(cell, CellClass.UNCLEAR)
    if reach > 0.36 and 0 <= row < frame.rows and 0 <= column < frame.columns:
        labels.allow(row * frame.columns + column, CellClass.UNCLEAR)
    if reach > 0.42:  # Nobody can tell to which of the two cells it belongs.
        labels.set_class(cell, CellClass.UNCLEAR)


def _correct_beside(pen: Pen, digit: int) -> None:
    """Cross a digit out, and squeeze the new one in beside it."""
    chance, hand, side = pen.chance, pen.hand, pen.chance.choice((-1, 1))
    old_height, x, y = hand.height * chance.uniform(0.7, 1), -side * chance.uniform(0.05, 0.2), chance.gauss(0, 0.08)
    pen.put(pen.make_glyph(chance.randint(1, 9), old_height), x, y)
    chance.choice((pen.strike, pen.scribble_out))(x, y, old_height * 0.85)
    height = max(hand.height * chance.uniform(0.5, 0.85), 0.3)
    pen.put(pen.make_glyph(digit, height), side * chance.uniform(0.24, 0.32), chance.uniform(-0.22, 0.15))


def choose_other_digit(chance: Chance, digit: int) -> int:
    """Return any digit but this one."""
    return chance.choice([other for other in range(1, 10) if other != digit])


def _mark_cell(pen: Pen, labels: Labels, is_darker: bool) -> None:
    chance, cell, classes = pen.chance, pen.cell, labels.classes[pen.cell]
    is_entry = classes[CellClass.HANDWRITING] and labels.digits[cell] > 0
    is_clue = labels.digits[cell] > 0 and not is_entry
    marks = {"scrawl": 2.5}
    if is_entry:
        marks |= {"ring": 3, "strike": 4, "scribble": 0.8, "overwrite": 2.5, "underline": 0.4}
    elif is_clue:
        marks |= {"ring": 4, "strike": 0.6, "underline": 0.3}
    elif classes[CellClass.EMPTY]:
        marks |= {"ring": 0.15, "no entry": 2.5}
    match chance.weighted(marks):
        case "ring":
            pen.ring()
            if not labels.digits[cell]:
                labels.allow(cell, CellClass.UNCLEAR)
        case "underline":
            pen.underline()
        case "no entry":
            _leave_no_entry(pen, labels, has_entries=False)
        case "scribble":
            pen.scribble_out(0, 0, min(pen.hand.height * 1.1, 0.85))
            labels.set_class(cell, CellClass.STRUCK, CellClass.UNCLEAR)
        case "strike":
            pen.strike()
            if is_entry:
                labels.set_class(cell, CellClass.STRUCK)
            else:  # A clue cannot be taken back, so a line through it is only ink in the way.
                labels.allow(cell, CellClass.UNCLEAR)
        case "overwrite":
            digit = choose_other_digit(chance, int(labels.digits[cell]))
            pen.write_entry(digit, strength=1.2, boldness=chance.uniform(1, 1.6))
            labels.set_class(cell, CellClass.UNCLEAR)
            if is_darker:  # Only a second pen that is plainly the stronger says which digit is meant.
                labels.allow(cell, CellClass.HANDWRITING)
                labels.digits[cell] = digit
        case "scrawl":
            pen.scrawl()
            if is_clue:
                labels.allow(cell, CellClass.UNCLEAR)
            else:
                labels.set_class(cell, CellClass.UNCLEAR)
