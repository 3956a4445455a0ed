"""A player who changes many entries without rubbing them out, in the same pen or in whatever comes to hand."""

from dataclasses import replace

import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .borrowing import lift_ink
from .chance import Chance
from .content import Labels
from .frame import Frame
from .hands import Hand, ScriptSource
from .pen import Pen
from .player import Player, choose_other_digit, choose_pen

_CHANGES = {"overwrite": 10.0, "strike": 2.5, "scrawl": 1.0, "write again": 1.0, "ring": 0.7}
"""The last two leave the entry as it was. Without them, any second ink in a cell would pass for a change."""
_PLAINLY_STRONGER = 1.7
"""Of two digits in one cell, one whose ink is this many times as strong is what a person would read."""


def change_entries(
    chance: Chance, page: Pixels, frame: Frame, labels: Labels, player: Player, scripts: ScriptSource
) -> None:
    """Change between a few of a page's entries and half of them, in two pens."""
    entries, other = labels.list_entries(), _take_other_pen(chance, player, scripts)
    cells = chance.sample(entries, round(len(entries) * chance.triangular(0.04, 0.55, 0.25)))
    same_pen = chance.randint(0, len(cells))
    _change_cells(chance, page, frame, labels, player, cells[:same_pen])
    _change_cells(chance, page, frame, labels, other, cells[same_pen:])
    # The second pen also fills blanks, or its colour alone would give a change away.
    layer = frame.layer()
    blanks = np.flatnonzero(labels.classes[:, CellClass.EMPTY] & (labels.classes.sum(axis=1) == 1))
    for cell in chance.sample(blanks.tolist(), min(len(blanks), chance.randint(0, 6))):
        digit = chance.randint(1, 9)
        Pen(chance, other.hand, layer, frame, cell).write_entry(digit)
        _label_entry(labels, cell, digit)
    other.lay_ink(chance, page, frame, layer)


def _take_other_pen(chance: Chance, player: Player, scripts: ScriptSource) -> Player:
    """Return the player with another pen, which may well be finer than the first, or somebody else."""
    hand = Hand.random(chance, scripts(chance)) if chance.happens(0.6) else player.hand
    hand = replace(hand, height=player.hand.height * chance.scale(0.85, 1.2), pen_width=chance.scale(0.028, 0.075))
    if chance.happens(0.3):
        return replace(player, hand=hand)
    return Player(hand, *choose_pen(chance, (150, 150, 150), (20, 20, 20), pencils=2))


def _change_cells(chance: Chance, page: Pixels, frame: Frame, labels: Labels, writer: Player, cells: list[int]) -> None:
    layer, old_digits = frame.layer(), labels.digits.copy()
    new_digits = {cell: _change_entry(Pen(chance, writer.hand, layer, frame, cell), labels) for cell in cells}
    before, alone = page.copy(), np.full_like(page, np.median(page[::4, ::4], axis=(0, 1)))
    writer.lay_ink(chance, page, frame, layer)
    writer.lay_ink(chance, alone, frame, layer)
    for cell, digit in new_digits.items():
        if not digit:
            continue
        old, new = (_measure_strength(lift_ink(each, frame, cell)) for each in (before, alone))
        if max(old, new) > _PLAINLY_STRONGER * min(old, new):
            _label_entry(labels, cell, digit if new > old else int(old_digits[cell]))
            labels.allow(cell, CellClass.UNCLEAR)


def _change_entry(pen: Pen, labels: Labels) -> int:
    """Make one change, and return the other digit that it wrote, or 0."""
    chance, cell, digit = pen.chance, pen.cell, int(labels.digits[pen.cell])
    match chance.weighted(_CHANGES):
        case "overwrite":
            other = choose_other_digit(chance, digit)
            pen.write_entry(other, chance.uniform(1, 1.2), chance.uniform(0.9, 1.35))
            labels.set_class(cell, CellClass.UNCLEAR)
            return other
        case "strike":
            pen.strike()
            labels.set_class(cell, CellClass.STRUCK)
        case "scrawl":
            pen.scrawl()
            labels.set_class(cell, CellClass.UNCLEAR)
        case "write again":
            pen.write_entry(digit, shrink=0.95)
            labels.allow(cell, CellClass.UNCLEAR)
        case "ring":
            pen.ring()
    return 0


def _measure_strength(ink: Floats) -> float:
    """Return how much of the light a digit's strokes take away."""
    return float(np.percentile(ink.mean(axis=2), 98))


def _label_entry(labels: Labels, cell: int, digit: int) -> None:
    labels.set_class(cell, CellClass.HANDWRITING)
    labels.digits[cell] = digit
