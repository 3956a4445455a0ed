"""Evidence and rules -> the printed puzzle.

A *cost* is how much less likely the image makes a reading than the reader's first choice, as a natural logarithm:
2.3 is ten times, 4.6 a hundred. Readings are tried cheapest first. The best proper one wins, and every cell in which
another proper one nearly as good differs from it is doubtful.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..ocr.reader import Evidence, Seen
from ..rules.solver import Digits, Outcome, examine
from ..rules.units import CELLS

_SUPPORTED = math.log(300)
"""The dearest change that the image can be said to support. Past it, a faulty puzzle is reported as it stands."""
_DEAREST_REPAIR = math.log(5000)
"""For all of a repair's changes together."""
_TRUSTED_REPAIR = math.log(12)
"""Past this, a misprint explains the picture about as well as a misreading does, so the repair is also doubtful."""
_RIVAL = math.log(30)
"""A proper reading within this of the best is not ruled out."""
_PAIRED = 1000.0
"""The odds, in a symmetric layout, that a cell matches the one opposite in being a clue or not. The training puzzles
have two exceptions in 2,800 pairs."""
_LOOSELY_PAIRED = 20.0
"""The same in a layout with exceptions; and against a blank, so that a dropped clue is not invented."""
_MOST_UNPAIRED = 0.25
"""The share of clues without an opposite up to which a layout counts as symmetric. Chance leaves about 0.6."""
_MOST_TRIES, _MOST_SOLVES = 1500, 150


class _Change(NamedTuple):
    cost: float
    cell: int
    digit: int


@dataclass(frozen=True)
class Givens:
    """`first` is the reader's own choice; `digits` is what stands."""

    first: Digits
    digits: Digits
    outcome: Outcome
    doubtful: frozenset[int]
    rival_solutions: tuple[Digits, ...] = ()


class _Proper(NamedTuple):
    cost: float
    digits: Digits
    outcome: Outcome


def decide_givens(evidence: Evidence) -> Givens:
    printed = evidence.kinds[:, Seen.GIVEN]
    by_image = _costs(1 - printed, printed, evidence)
    entered = evidence.kinds[:, Seen.ENTRY]
    blank = np.maximum(1 - evidence.written, 0)
    unprinted = entered / _symmetry_odds(printed, _PAIRED) + blank / _symmetry_odds(printed, _LOOSELY_PAIRED)
    costs = _costs(unprinted, printed, evidence)
    first, likeliest = (tuple(each.argmin(axis=1).tolist()) for each in (by_image, costs))
    changes = sorted(
        _Change(float(costs[cell, digit]), cell, digit)
        for cell, digit in np.argwhere(by_image <= _SUPPORTED).tolist()
        if digit != likeliest[cell]
    )
    as_read = examine(likeliest)
    proper, finished = _proper_readings(likeliest, as_read, changes)
    shaky = frozenset(change.cell for change in changes if change.cost < _RIVAL)
    if not proper:
        return Givens(first, likeliest, as_read, shaky)

    best = proper[0]
    doubtful = {cell for rival in proper for cell in CELLS if rival.digits[cell] != best.digits[cell]}
    if best.cost > _TRUSTED_REPAIR:
        doubtful |= {cell for cell in CELLS if best.digits[cell] != likeliest[cell]}
    if not finished:
        doubtful |= shaky
    solutions = {rival.outcome.solutions[0] for rival in proper} - {best.outcome.solutions[0]}
    return Givens(first, best.digits, best.outcome, frozenset(doubtful), tuple(sorted(solutions)))


def _costs(unprinted: Floats, printed: Floats, evidence: Evidence) -> Floats:
    """(81, 10): of each cell being no given (column 0), or each digit."""
    costs = -np.log(np.maximum(np.column_stack([unprinted, printed[:, None] * evidence.digits]), 1e-30))
    return np.asarray(costs - costs.min(axis=1, keepdims=True))


def _symmetry_odds(printed: Floats, paired: float) -> Floats:
    """Most setters lay clues out in half-turn symmetry. In such a grid, each cell vouches for the one opposite."""
    opposite = printed[::-1]
    unpaired = printed * (1 - opposite)
    if unpaired.sum() > _MOST_UNPAIRED * printed.sum():
        return np.ones(81)
    if (unpaired > 1 - 1 / _PAIRED).sum() > 1:  # This setter plainly makes exceptions.
        paired = _LOOSELY_PAIRED
    odds = (1 + (paired - 1) * opposite) / (1 + (paired - 1) * (1 - opposite))
    odds[40] = 1  # The centre is its own opposite.
    return np.asarray(odds)


def _proper_readings(start: Digits, as_read: Outcome, changes: list[_Change]) -> tuple[list[_Proper], bool]:
    """The best reading with one solution, then its rivals; and whether the budget was enough to find them all."""
    proper = [_Proper(0, start, as_read)] if as_read.solution else []
    solves = 0
    for tries, (cost, chosen) in enumerate(_cheapest_first(changes)):
        if cost > (proper[0].cost + _RIVAL if proper else _DEAREST_REPAIR):
            break
        if tries > _MOST_TRIES or solves > _MOST_SOLVES:
            return proper, False
        changed = {change.cell: change.digit for change in chosen}
        if len(changed) == len(chosen):
            digits = tuple([changed.get(cell, digit) for cell, digit in enumerate(start)])
            outcome = examine(digits)
            solves += outcome.standing != "conflict"
            if outcome.solution:
                proper.append(_Proper(cost, digits, outcome))
    return proper, True


def _cheapest_first(changes: list[_Change]) -> Iterator[tuple[float, list[_Change]]]:
    """Every set of the sorted changes, by total cost. A set leads on by adding the next change, or swapping to it."""
    queue: list[tuple[float, tuple[int, ...]]] = [(changes[0].cost, (0,))] if changes else []
    while queue:
        cost, indices = heapq.heappop(queue)
        yield cost, [changes[index] for index in indices]
        if (following := indices[-1] + 1) < len(changes):
            added = cost + changes[following].cost
            heapq.heappush(queue, (added, (*indices, following)))
            heapq.heappush(queue, (added - changes[following - 1].cost, (*indices[:-1], following)))
