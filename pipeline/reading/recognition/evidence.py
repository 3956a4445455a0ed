"""Evidence, which is what the image alone says of a grid, and what is asked of every reader that gives it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import count
from typing import Protocol

import numpy as np

from ...inputs.arrays import Floats, Ints, Pixels
from ...puzzle.figures import ONE_GRID, Origins, list_places
from ...puzzle.layout import Layout
from ...puzzle.symbols import Symbols

TURNS = 8
"""A board lies in one of four quarter turns, or in one of four more after being mirrored."""
SHAPE_FEATURES = 48
"""The length of the vector that describes the shape of a cell's ink."""
_INDEPENDENT_VOTES = 3
_TURN_LOG_PRIORS = np.array([0, -1, -1, -1, -3, -4, -4, -4])
"""Most photos are upright, and mirrored ones are much rarer than turned ones."""

CUT_OFF_HIDDEN = 0.4
"""A cell at the picture's edge is at most this likely to be hidden: doubtful, but not so much as to go unread."""
MAX_FOREIGN_SHARE = 0.3
"""A grid is in another alphabet if more of its symbols are foreign. Some letters and other scripts look like digits."""


class CellClass(IntEnum):
    """What a cell may hold."""

    EMPTY = 0
    PRINT = 1
    HANDWRITING = 2
    NOTES = 3
    HIDDEN = 4
    """Something covers the cell, such as a finger or glare."""
    STRUCK = 5
    """The player has crossed a digit out, or has put a question mark in the place of one."""
    FOREIGN = 6
    """The cell holds a symbol that is not in the grid's alphabet, such as a digit of another script."""
    UNCLEAR = 7
    """The cell holds ink that is not one digit, such as one digit over another, or a doodle."""


class RulingMap(IntEnum):
    """The maps of a grid's ruling, each with one value a cell. A wall lies to the right of its cell, or below it."""

    THICK_RIGHT = 0
    THICK_BELOW = 1
    CAGE_RIGHT = 2
    CAGE_BELOW = 3
    COLOUR_RIGHT = 4
    COLOUR_BELOW = 5
    FALLING_DIAGONAL = 6
    RISING_DIAGONAL = 7
    FOREIGN_MARK = 8
    SUM = 9


@dataclass(frozen=True, eq=False)
class Evidence:
    """Probabilities for the cells of one grid or figure, in reading order. They mean little unless it lies upright.

    The arrays that may be None are worked out only for a grid that seems to need them.
    """

    classes: Floats
    """(cells, 8), by `CellClass`."""
    digits: Floats
    """(cells, n): which digit, if the cell holds one. There is a column for each of `symbols`, or else nine."""
    turns: Floats
    """(TURNS,): by how many quarters the board lies turned anticlockwise, plus 4 if it was mirrored first."""
    screen: Floats
    """(1,): whether the grid is an app's."""
    likeness: Floats | None = None
    """(cells, cells): the log-odds that two cells hold one digit in one hand, going by their shapes."""
    inks: Floats | None = None
    """(cells, 3): the darkness of each cell's ink, and its two hues, as the reader's views measure them."""
    notes: Floats | None = None
    """(cells, 9, 10): for each digit, what the mark that is most like it could be. Column 0 is no mark at all."""
    style_split: Floats | None = None
    """(splits, cells): under each split, the log-odds that a digit has an app's second style. Evidence that earlier
    releases stored has one split, as (cells,)."""
    style_meanings: Floats | None = None
    """(2 * splits + 1,): whether each second style is the player's, or each first one, or every digit is a clue."""
    ruling: Floats | None = None
    """(maps, cells): log-odds, by `RulingMap`."""
    sums: Floats | None = None
    """(cells, 46): the sum that is printed in the cell. Column 0 is no sum."""
    operators: Floats | None = None
    """(cells,): whether an arithmetical sign is printed in the cell."""
    line_marks: Floats | None = None
    """(edges,): the ink on each side between two cells, beyond the ruled line, as a black line's width in pixels."""
    bars: Floats | None = None
    """(edges,): the same, but only for a mark that has clear paper all round it."""
    outside_marks: Floats | None = None
    """(4, size): for each side of the grid, the darkness of any lone mark beside each row or column."""
    origins: Origins = ONE_GRID
    symbols: Symbols = ()
    """What is printed for each digit. It is empty where that is the digits from 1 to 9, or the first few of them."""

    @cached_property
    def size(self) -> int:
        """The number of cells each way in one grid."""
        return next(size for size in count(1) if len(list_places(self.origins, size)) >= len(self.classes))

    @cached_property
    def layout(self) -> Layout:
        """The plain layout of this size, with these origins and symbols."""
        plain = Layout.of_size(self.size)
        if self.origins == ONE_GRID and not self.symbols:
            return plain
        return replace(plain, origins=self.origins, symbols=self.symbols)

    @property
    def foreign_share(self) -> float:
        """The share of the grid's symbols that are not in its alphabet. One or two may be only smudges."""
        foreign = self.classes[:, CellClass.FOREIGN].sum()
        return float(foreign / (foreign + self.written.sum())) if foreign > 2 else 0

    @property
    def is_screen(self) -> bool:
        """Whether the grid is likelier to be an app's than on paper."""
        return bool(self.screen[0] > 0.5)

    @property
    def written(self) -> Floats:
        """Each cell's probability of a full-size digit, printed or not."""
        return np.asarray(self.classes[:, CellClass.PRINT] + self.classes[:, CellClass.HANDWRITING])

    @property
    def likeliest_digits(self) -> Ints:
        """Each cell's likeliest digit, even if it hardly holds one."""
        return np.asarray(self.digits.argmax(axis=1) + 1)

    @property
    def seen_digits(self) -> Ints:
        """Each cell's likeliest digit if it more likely than not holds one, and otherwise 0."""
        return np.asarray(self.likeliest_digits * (self.written > 0.5))

    @property
    def blank(self) -> Floats:
        """Each cell's probability of plainly holding no digit: it is empty, or has pencil marks or a struck digit."""
        return np.asarray(self.classes[:, [CellClass.EMPTY, CellClass.NOTES, CellClass.STRUCK]].sum(axis=1))

    @property
    def unknown(self) -> Floats:
        """Each cell's probability of being covered, or of holding something that is not one digit."""
        return np.asarray(self.classes[:, [CellClass.HIDDEN, CellClass.FOREIGN, CellClass.UNCLEAR]].sum(axis=1))

    @property
    def confidence(self) -> Floats:
        """The probability of each cell's likeliest reading. All kinds of blank count as one reading."""
        digit = self.classes[:, [CellClass.PRINT, CellClass.HANDWRITING]].max(axis=1) * self.digits.max(axis=1)
        return np.asarray(np.maximum(self.blank, digit))


class Reader(Protocol):
    """Something that reads digits."""

    @property
    def cell(self) -> int:
        """The pixels to a cell that it wants. Each cell image has a margin of a fifth of that."""

    def read(self, cells: Pixels) -> Evidence:
        """Read one grid's (cells, side, side, 3) BGR cell images, in reading order."""


def softmax(logits: Floats) -> Floats:
    """Return probabilities along the last axis. None is exactly zero, so that logarithms stay finite."""
    odds = np.exp(np.maximum(logits.astype(np.float64) - logits.max(axis=-1, keepdims=True), -60))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def sigmoid(log_odds: Floats) -> Floats:
    """Return the probabilities that have some log-odds."""
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds.astype(np.float64), -40, 40))))


def vote_on_turn(logits: Floats, weights: Floats) -> Floats:
    """Return a board's (TURNS,) probabilities from its cells' logits, each with the weight of its holding a digit."""
    votes = weights @ np.log(softmax(logits)) / max(weights.sum(), 1)
    # The cells share their print and their light, so their votes are worth only a few independent ones.
    return softmax(_INDEPENDENT_VOTES * votes + _TURN_LOG_PRIORS)


def pool_digits(crops: Sequence[Evidence]) -> Evidence:
    """Return the evidence of the first of several crops of one grid, with the mean of their digits and likenesses."""
    digits = softmax(np.log([crop.digits for crop in crops]).mean(axis=0))
    likenesses = [crop.likeness for crop in crops if crop.likeness is not None]
    return replace(crops[0], digits=digits, likeness=np.mean(likenesses, axis=0) if likenesses else None)


def pool_evidence(crops: Sequence[Evidence]) -> Evidence:
    """Return the mean of the evidence from several crops of one grid, with what only the first has left as it is."""
    classes = softmax(np.log([crop.classes for crop in crops]).mean(axis=0))
    turns = softmax(np.log([crop.turns for crop in crops]).mean(axis=0))
    # In a geometric mean, one crop that overlooks a cover would outvote all that see it.
    hidden = np.mean([crop.classes[:, CellClass.HIDDEN] for crop in crops], axis=0)
    classes[:, CellClass.HIDDEN] = 0
    classes *= ((1 - hidden) / classes.sum(axis=1))[:, None]
    classes[:, CellClass.HIDDEN] = hidden
    inks = [crop.inks for crop in crops if crop.inks is not None]
    return replace(pool_digits(crops), classes=classes, turns=turns, inks=np.mean(inks, axis=0) if inks else None)
