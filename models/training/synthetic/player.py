"""A player, who fills a grid in, more or less tidily."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .canvas import mix
from .chance import Chance, Colour
from .content import UNKNOWN, Content, Labels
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

    @classmethod
    def random(cls, chance: Chance, hand: Hand, paper: Colour, ink: Colour) -> Player:
        return cls(hand, *choose_pen(chance, paper, ink), chance.choice((0, 0.03, 0.08, 0.2)))

    def draw(self, chance: Chance, page: Pixels, frame: Frame, content: Content, labels: Labels | None = None) -> None:
        """Write the content's entries and pencil marks, and record in the labels what became of each cell."""
        labels, layer = labels or Labels(content), frame.layer()
        habit, note_size = chance.weighted(_NOTE_HABITS), chance.triangular(0.16, 0.48, 0.28)
        for cell, (kind, digit) in enumerate(zip(content.kinds.tolist(), content.digits.tolist(), strict=True)):
            pen, is_messy = Pen(chance, self.hand, layer, frame, cell), chance.happens(self.mess)
            if kind == CellClass.HANDWRITING and is_messy:
                _write_messily(pen, digit, labels)
            elif kind == CellClass.HANDWRITING:
                pen.write_entry(digit)
            elif kind == CellClass.NOTES:
                digits = sorted(chance.sample(range(1, 10), chance.choice((1, 1, 2, 2, 2, 2, 3, 3, 4, 6))))
                own_habit = habit if chance.happens(0.85) else chance.weighted(_NOTE_HABITS)
                labels.small += pen.write_notes(digits, own_habit, note_size)
            elif kind == CellClass.EMPTY and is_messy:
                chance.choice((pen.erase, pen.erase, pen.leave_speck))()
            elif kind == CellClass.PRINT and is_messy and chance.happens(0.3):
                pen.leave_speck()
        self.lay_ink(chance, page, frame, layer)
        if self.marking:
            self.mark_up(chance, page, frame, labels)

    def mark_up(self, chance: Chance, page: Pixels, frame: Frame, labels: Labels) -> None:
        """Ring, strike, overwrite and scrawl on cells that are already filled in, or still blank."""
        marker = self
        if chance.happens(0.55):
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


def _write_messily(pen: Pen, digit: int, labels: Labels) -> None:
    chance, hand = pen.chance, pen.hand
    match chance.choice(("over an erasure", "overwritten", "retraced", "corrected", "among notes")):
        case "over an erasure":
            pen.erase()
            pen.write_entry(digit)
        case "overwritten":
            pen.write_entry(chance.randint(1, 9), strength=chance.uniform(0.35, 0.8), boldness=0.7)
            pen.write_entry(digit, strength=1.2, boldness=chance.uniform(1.5, 2.1))
            labels.stray[pen.cell] = UNKNOWN
        case "retraced":
            glyph = pen.make_glyph(digit, hand.height)
            for _ in range(3):
                pen.put(glyph, chance.gauss(0, 0.025), chance.gauss(0, 0.025))
        case "corrected":
            side, old_height = chance.choice((-1, 1)), hand.height * 0.7
            x, y = -0.2 * side, chance.uniform(-0.15, 0.15)
            pen.put(pen.make_glyph(chance.randint(1, 9), old_height), x, y)
            pen.strike(x, y, old_height * 0.8)
            pen.put(pen.make_glyph(digit, max(hand.height * 0.8, 0.4)), 0.24 * side, chance.uniform(-0.15, 0.15))
            labels.stray[pen.cell] = UNKNOWN
        case "among notes":
            digits = sorted(chance.sample(range(1, 10), chance.randint(1, 3)))
            labels.small += pen.write_notes(digits, chance.choice(("top", "edge")), min(0.25, hand.height / 2.2))
            pen.write_entry(digit, strength=1.2, boldness=1.15)


def _mark_cell(pen: Pen, labels: Labels, is_darker: bool) -> None:
    chance, cell, classes = pen.chance, pen.cell, labels.classes[pen.cell]
    is_entry = classes[CellClass.HANDWRITING] and labels.digits[cell] > 0
    marks = {"scrawl": 2.0}
    if is_entry:
        marks |= {"ring": 3, "strike": 4, "overwrite": 2, "underline": 0.3}
    elif labels.digits[cell]:
        marks |= {"ring": 4, "strike": 0.6, "underline": 0.3}
    elif classes[CellClass.EMPTY]:
        marks |= {"ring": 0.15}
    labels.plain[cell] = False
    match chance.weighted(marks):
        case "ring":
            pen.ring()
            labels.stray[cell] = 0 if labels.digits[cell] else UNKNOWN
        case "underline":
            pen.underline()
        case "strike":
            pen.strike()
            if is_entry:
                labels.set_class(cell, CellClass.STRUCK)
            else:  # A clue cannot be taken back, so a line through it is only ink in the way.
                labels.stray[cell] = 1
        case "overwrite":
            digit = chance.choice([other for other in range(1, 10) if other != labels.digits[cell]])
            pen.write_entry(digit, strength=1.2, boldness=chance.uniform(1, 1.6))
            # Unless the second pen is plainly the stronger, nobody can tell which digit is meant.
            labels.digits[cell], labels.stray[cell] = (digit, UNKNOWN) if is_darker else (0, 1)
            classes[CellClass.STRUCK] = not is_darker
        case "scrawl":
            pen.scrawl()
            labels.stray[cell] = 1
            classes[CellClass.STRUCK] = not classes[CellClass.PRINT]
