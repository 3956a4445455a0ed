"""Habits that only some players have, but that then show all over their grid."""

from dataclasses import replace

import numpy as np

from sudokulens.inputs.arrays import Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .chance import Chance, Colour
from .content import Content, Labels
from .frame import Frame
from .pen import Pen
from .player import Player, choose_pen

HABITS = {"old notes": 5.0, "dots": 1.5, "rings": 1.0, "none": 2.0}
"""Each habit, with how often it is trained on."""
_CROWDING_HEIGHT = 0.25
"""Pencil marks that are more cells high than this run into the entry beside them, which may then be called unclear."""


def play_with_habit(
    chance: Chance, page: Pixels, frame: Frame, content: Content, labels: Labels, player: Player, paper: Colour
) -> None:
    """Write a grid's entries, perhaps with two pens, and leave the marks of a random habit among them."""
    player = replace(player, mess=min(player.mess, 0.12))
    second = Player(player.hand, *choose_pen(chance, paper, (30, 30, 30)))
    is_second = chance.arrays.random(frame.count) < chance.choice((0, 0, 0.15, 0.5))
    is_second &= content.kinds == CellClass.HANDWRITING
    for writer, is_own in ((player, ~is_second), (second, is_second)):
        # The other pen's cells are passed off as clues, which a player leaves alone.
        own_content = replace(content, kinds=np.where(is_own, content.kinds, CellClass.PRINT))
        writer.draw(chance, page, frame, own_content, labels)

    marker = replace(player, colour=second.colour, grain=second.grain) if chance.happens(0.3) else player
    leave_habit(chance, page, frame, labels, marker, chance.weighted(HABITS))


def leave_habit(chance: Chance, page: Pixels, frame: Frame, labels: Labels, player: Player, habit: str) -> None:
    """Leave the marks of one of the HABITS in some cells that hold no clue."""
    layer, share, entries = frame.layer(), chance.uniform(0.2, 0.8), labels.list_entries()
    arrangement, size = chance.choice(("top", "top", "top", "edge", "foot", "keypad")), chance.uniform(0.17, 0.3)
    for cell, classes in enumerate(labels.classes):
        pen = Pen(chance, player.hand, layer, frame, cell)
        if classes[CellClass.PRINT] or not chance.happens(share):
            continue
        if habit == "dots":
            _dot_candidates(pen, size / 8)
            if classes[CellClass.EMPTY]:
                labels.allow(cell, CellClass.NOTES)
        elif habit == "rings" and cell in entries:
            pen.ring()
        elif habit == "old notes" and (cell in entries or classes[CellClass.EMPTY]):
            _leave_notes(pen, labels, arrangement, size, player.note_strength)
    player.lay_ink(chance, page, frame, layer)


def _dot_candidates(pen: Pen, reach: float) -> None:
    """Put a dot in the place of each candidate, as on a keypad."""
    for place in pen.chance.sample(range(9), pen.chance.randint(1, 5)):
        centre = (np.array([place % 3, place // 3]) - 1) * 0.33 + pen.chance.arrays.normal(0, 0.03, 2)
        pen.trace(centre + pen.chance.arrays.normal(0, reach / 2, (4, 2)))


def _leave_notes(pen: Pen, labels: Labels, arrangement: str, size: float, strength: float) -> None:
    """Write pencil marks in a blank cell, or beside an entry that came after them and was not given a clean cell."""
    digits = sorted(pen.chance.sample(range(1, 10), pen.chance.choice((1, 2, 2, 2, 3, 3, 4))))
    if labels.digits[pen.cell]:
        digits = [digit for digit in digits if arrangement != "keypad" or digit != 5] or [1]
        if size > _CROWDING_HEIGHT:
            labels.allow(pen.cell, CellClass.UNCLEAR)
    else:
        labels.set_class(pen.cell, CellClass.NOTES)
    pen.write_notes(digits, arrangement, size, strength)
