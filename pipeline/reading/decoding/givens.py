"""Decides the printed puzzle from the evidence and the rules.

Readings are tried cheapest first. The best proper one wins, and every cell in which another proper one nearly as good
differs from it is doubtful.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...errors import TooLargeError
from ...inputs.arrays import Floats, Ints
from ...puzzle.layout import Digits, Layout
from ...puzzle.solver import Outcome, solve
from ..recognition.evidence import CellClass, Evidence
from .cheapest import MAX_CHANGE_COST, MAX_REPAIR_COST, MAX_RIVAL_COST, TRIAL_BUDGET, list_cheapest_sets

_STRICT_SYMMETRY_ODDS = 1000.0
"""The odds, in a symmetric layout, that a cell matches the one opposite in being a clue or not. The training puzzles
have two exceptions in 2,800 pairs."""
_LOOSE_SYMMETRY_ODDS = 20.0
"""The same odds in a layout with exceptions. They also hold against a blank, so that a dropped clue is not invented."""
_MAX_UNPAIRED_SHARE = 0.4
"""A layout counts as symmetric if at most this share as many clues lack an opposite as chance would leave."""
_MAX_HANDWRITING_TO_MEND = 0.25
"""A digit that is likelier than this to be the player's may become a clue, but not another digit."""
_MAX_TRIES, _MAX_SOLVES, _MAX_KILLER_SOLVES = 1500, 150, 8


class _Change(NamedTuple):
    cost: float
    cell: int
    digit: int


class _ProperReading(NamedTuple):
    cost: float
    digits: Digits
    outcome: Outcome


@dataclass(frozen=True)
class Givens:
    """The decision on a grid's clues."""

    first: Digits
    """The reader's own choice."""
    likeliest: Digits
    """The choice once the layout's symmetry has been weighed in."""
    digits: Digits
    """What stands, which costs `cost` more than the likeliest."""
    cost: float
    outcome: Outcome
    rivals: tuple[tuple[Digits, Digits], ...]
    """The other proper readings that are not ruled out, each with its solution."""
    unconfirmed: frozenset[int]
    """The cells with a cheap change that the rules could not test, for want of a proper reading or of budget."""


def decide_givens(evidence: Evidence, layout: Layout, budget: int) -> Givens:
    """Find the likeliest clues that have one solution. If the image supports none, they stand as they were read."""
    printed, handwritten = evidence.classes[:, CellClass.PRINT], evidence.classes[:, CellClass.HANDWRITING]
    blank = np.maximum(1 - evidence.written, 0)
    opposites = np.array([layout.opposite(cell) for cell in layout.cells])
    strict, loose = (
        _weigh_symmetry(opposites, printed, odds) for odds in (_STRICT_SYMMETRY_ODDS, _LOOSE_SYMMETRY_ODDS)
    )
    image_costs = _compute_costs(1 - printed, printed, evidence.digits)
    costs = _compute_costs(handwritten / strict + blank / loose, printed, evidence.digits)
    first, likeliest = (tuple(each.argmin(axis=1).tolist()) for each in (image_costs, costs))
    changes = sorted(
        _Change(float(costs[cell, digit]), cell, digit)
        for cell, digit in np.argwhere(image_costs <= MAX_CHANGE_COST).tolist()
        if digit != likeliest[cell] and digit <= layout.size
    )
    # To mend a wrong digit of the player's would show them the answer. On a screen, any digit may be theirs.
    may_be_entry = (handwritten > _MAX_HANDWRITING_TO_MEND) | evidence.is_screen
    as_written = evidence.digits.argmax(axis=1) + 1
    changes = [each for each in changes if not may_be_entry[each.cell] or each.digit in (0, as_written[each.cell])]
    as_read = _ProperReading(0, likeliest, solve(layout, likeliest, budget))
    proper, finished = _find_proper_readings(layout, as_read, changes)
    best, *others = proper or [as_read]
    unconfirmed: frozenset[int] = frozenset()
    if not proper or not finished:
        if best.outcome.standing == "multiple":  # Taking a clue away would only leave more solutions.
            changes = [change for change in changes if change.digit]
        unconfirmed = frozenset(change.cell for change in changes if change.cost < MAX_RIVAL_COST)
    rivals = tuple((other.digits, other.outcome.solutions[0]) for other in others)
    return Givens(first, likeliest, best.digits, best.cost, best.outcome, rivals, unconfirmed)


def find_unpaired_clues(layout: Layout, givens: Digits) -> set[int]:
    """Return the clues that have no clue opposite them, under a half turn of the grid."""
    return {cell for cell, digit in enumerate(givens) if digit and not givens[layout.opposite(cell)]}


def _compute_costs(unprinted: Floats, printed: Floats, digits: Floats) -> Floats:
    """Return each cell's cost of being no given, in column 0, and of being each digit."""
    costs = -np.log(np.maximum(np.column_stack([unprinted, printed[:, None] * digits]), 1e-30))
    return np.asarray(costs - costs.min(axis=1, keepdims=True))


def _weigh_symmetry(opposites: Ints, printed: Floats, paired_odds: float) -> Floats:
    """Return each cell's odds of being a clue, going by the cell opposite. Most setters use half-turn symmetry."""
    opposite = printed[opposites]
    unpaired = printed * (1 - opposite)
    if unpaired.sum() > _MAX_UNPAIRED_SHARE * printed.sum() * (1 - printed.mean()):
        return np.ones(len(printed))
    if (unpaired > 1 - 1 / _STRICT_SYMMETRY_ODDS).sum() > 1:  # This setter plainly makes exceptions.
        paired_odds = _LOOSE_SYMMETRY_ODDS
    odds = (1 + (paired_odds - 1) * opposite) / (1 + (paired_odds - 1) * (1 - opposite))
    odds[opposites == np.arange(len(opposites))] = 1  # The centre is its own opposite.
    return np.asarray(odds)


def _find_proper_readings(
    layout: Layout, start: _ProperReading, changes: list[_Change]
) -> tuple[list[_ProperReading], bool]:
    """Return the best reading with one solution and its rivals, and whether the budget was enough to find them all."""
    proper = [start] if start.outcome.solution else []
    solves, max_solves = 0, _MAX_KILLER_SOLVES if layout.cages else _MAX_SOLVES
    for tries, (cost, indices) in enumerate(list_cheapest_sets([change.cost for change in changes])):
        if cost > (proper[0].cost + MAX_RIVAL_COST if proper else MAX_REPAIR_COST):
            break
        if tries > _MAX_TRIES or solves > max_solves:
            return proper, False
        changed = {changes[index].cell: changes[index].digit for index in indices}
        if changed and len(changed) == len(indices):
            digits = tuple([changed.get(cell, digit) for cell, digit in enumerate(start.digits)])
            try:
                outcome = solve(layout, digits, TRIAL_BUDGET)
            except TooLargeError:
                return proper, False
            solves += outcome.standing != "conflict"
            if outcome.solution:
                proper.append(_ProperReading(cost, digits, outcome))
    return proper, True
