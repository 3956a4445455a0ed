"""Evidence, which is what the image alone says of a grid, and what is asked of every reader that gives it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np

from ..arrays import Floats, Pixels


class CellClass(IntEnum):
    """What a cell may hold. HIDDEN is anything that covers or replaces a digit: a finger, glare, a letter."""

    EMPTY = 0
    PRINT = 1
    HANDWRITING = 2
    NOTES = 3
    HIDDEN = 4


@dataclass(frozen=True, eq=False)
class Evidence:
    """Probabilities for the cells of one grid, in reading order. Every row sums to 1.

    `classes` is (cells, 5), by `CellClass`. `digits` is (cells, 9): which digit, if the cell holds one. `turns` is
    (4,): by how many quarters the board lies turned anticlockwise. The first two mean little unless it lies upright.
    """

    classes: Floats
    digits: Floats
    turns: Floats

    @property
    def size(self) -> int:
        """The number of cells each way."""
        return math.isqrt(len(self.classes))

    @property
    def written(self) -> Floats:
        """Each cell's probability of a full-size digit, printed or not."""
        return np.asarray(self.classes[:, CellClass.PRINT] + self.classes[:, CellClass.HANDWRITING])

    @property
    def confidence(self) -> Floats:
        """The probability of each cell's likeliest reading. Empty and pencil marks count as one reading."""
        blank = self.classes[:, CellClass.EMPTY] + self.classes[:, CellClass.NOTES]
        digit = self.classes[:, [CellClass.PRINT, CellClass.HANDWRITING]].max(axis=1) * self.digits.max(axis=1)
        return np.asarray(np.maximum(blank, digit))


class Reader(Protocol):
    """Something that reads digits."""

    @property
    def cell(self) -> int:
        """The pixels to a cell that it wants. Each cell image has a margin of a tenth of that."""

    @property
    def further_crops(self) -> int:
        """How many other crops are worth its time when the first leaves questions."""

    def read(self, cells: Pixels) -> Evidence:
        """Read (cells, side, side, 3) BGR cell images, given in reading order."""


def softmax(logits: Floats) -> Floats:
    """Return probabilities along the last axis. None is exactly zero, so that logarithms stay finite."""
    odds = np.exp(np.maximum(logits.astype(np.float64) - logits.max(axis=-1, keepdims=True), -60))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def pool_evidence(crops: Sequence[Evidence]) -> Evidence:
    """Return the geometric mean of the evidence from several crops of one grid."""
    parts = zip(*((crop.classes, crop.digits, crop.turns) for crop in crops), strict=True)
    return Evidence(*(softmax(np.log(np.stack(part)).mean(axis=0)) for part in parts))
