"""What every digit reader is asked, and what it answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np

from ..arrays import Floats, Pixels


class Seen(IntEnum):
    """What a cell may hold. OTHER is anything that hides or replaces a digit: a finger, glare, a letter."""

    EMPTY = 0
    GIVEN = 1
    ENTRY = 2
    NOTES = 3
    OTHER = 4


@dataclass(frozen=True, eq=False)
class Evidence:
    """What the image alone says. Every row sums to 1.

    `kinds` is (81, 5), by `Seen`. `digits` is (81, 9): which digit, if the cell holds one. `turns` is (4,): by how
    many quarters the board lies turned anticlockwise. The first two mean little unless it lies upright.
    """

    kinds: Floats
    digits: Floats
    turns: Floats

    @property
    def written(self) -> Floats:
        """(81,): the probability of a full-size digit, printed or not."""
        return np.asarray(self.kinds[:, Seen.GIVEN] + self.kinds[:, Seen.ENTRY])

    @property
    def confidence(self) -> Floats:
        """(81,): the probability of each cell's likeliest reading. Empty and pencil marks count as one."""
        blank = self.kinds[:, Seen.EMPTY] + self.kinds[:, Seen.NOTES]
        return np.asarray(
            np.maximum(blank, self.kinds[:, [Seen.GIVEN, Seen.ENTRY]].max(axis=1) * self.digits.max(axis=1))
        )


class Reader(Protocol):
    @property
    def cell(self) -> int:
        """Pixels a cell that it wants. Each cell image has a margin of a tenth of that."""

    @property
    def second_looks(self) -> int:
        """How many other crops are worth its time when the first leaves questions."""

    def read(self, cells: Pixels) -> Evidence:
        """From (81, side, side, 3) BGR cell images in reading order."""


def softmax(logits: Floats) -> Floats:
    """Along the last axis. Nothing comes out as exactly zero, so logarithms stay finite."""
    odds = np.exp(np.maximum(logits.astype(np.float64) - logits.max(axis=-1, keepdims=True), -60))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def pooled(looks: Sequence[Evidence]) -> Evidence:
    """The geometric mean of several looks at one grid."""
    kinds, digits, turns = zip(*((look.kinds, look.digits, look.turns) for look in looks), strict=True)
    return Evidence(*(softmax(np.log(np.stack(part)).mean(axis=0)) for part in (kinds, digits, turns)))
