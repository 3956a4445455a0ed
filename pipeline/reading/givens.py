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
_SYMMETRY = math.log(20)
"""The worth of clues laid out with half-turn symmetry, which most setters keep and chance does not produce."""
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
    score: float
    cost: float
    digits: Digits
    outcome: Outcome


def decide_givens(evidence: Evidence) -> Givens:
    costs = _costs(evidence)
    first = tuple(costs.argmin(axis=1).tolist())
    changes = sorted(
        _Change(float(costs[cell, digit]), cell, digit)
        for cell, digit in np.argwhere(costs <= _SUPPORTED).tolist()
        if digit != first[cell]
    )
    as_read = examine(first)
    proper, finished = _proper_readings(first, as_read, changes)
    shaky = frozenset(change.cell for change in changes if change.cost < _RIVAL)
    if not proper:
        return Givens(first, first, as_read, shaky)

    best = min(proper, key=lambda reading: reading.score)
    rivals = [reading for reading in proper if reading.score < best.score + _RIVAL]
    doubtful = {cell for rival in rivals for cell in CELLS if rival.digits[cell] != best.digits[cell]}
    if best.score > _TRUSTED_REPAIR:
        doubtful |= {cell for cell in CELLS if best.digits[cell] != first[cell]}
    if not finished:
        doubtful |= shaky
    solutions = {rival.outcome.solutions[0] for rival in rivals} - {best.outcome.solutions[0]}
    return Givens(first, best.digits, best.outcome, frozenset(doubtful), tuple(sorted(solutions)))


def _costs(evidence: Evidence) -> Floats:
    """(81, 10): of each cell being no given (column 0), or each digit."""
    printed = evidence.kinds[:, Seen.GIVEN, None]
    costs = -np.log(np.maximum(np.hstack([1 - printed, printed * evidence.digits]), 1e-30))
    return np.asarray(costs - costs.min(axis=1, keepdims=True))


def _proper_readings(first: Digits, as_read: Outcome, changes: list[_Change]) -> tuple[list[_Proper], bool]:
    """The readings with one solution that could matter, and whether the budget was enough to be sure of that."""
    proper = [_Proper(-_symmetry(first), 0, first, as_read)] if as_read.solution else []
    solves = 0
    for tries, (cost, chosen) in enumerate(_cheapest_first(changes)):
        horizon = min(reading.score for reading in proper) + _RIVAL if proper else _DEAREST_REPAIR
        if cost > (horizon + _SYMMETRY if proper else horizon):
            break
        if tries > _MOST_TRIES or solves > _MOST_SOLVES:
            return proper, False
        changed = {change.cell: change.digit for change in chosen}
        digits = tuple([changed.get(cell, digit) for cell, digit in enumerate(first)])
        score = cost - _symmetry(digits)
        if len(changed) == len(chosen) and score < horizon:
            outcome = examine(digits)
            solves += outcome.standing != "conflict"
            if outcome.solution:
                proper.append(_Proper(score, cost, digits, outcome))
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


def _symmetry(digits: Digits) -> float:
    return _SYMMETRY if all(bool(digits[cell]) == bool(digits[80 - cell]) for cell in range(40)) else 0.0
