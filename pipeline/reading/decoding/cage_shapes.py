"""Lists the shapes that a killer's cages may have, each with what the image holds against it and against each total."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.layout import Digits, Layout
from .walls import CERTAIN, MAX_LOG_ODDS, join_cells, list_edges

_UNCAGED_COST = 5.0
"""Most killers have every cell but their clues in a cage. About one cell in 150 is left out of such a puzzle."""
_MIN_UNCAGED_SHARE = 0.2
"""A killer that seems to leave out this share of its cells means to, since no misreading loses so many sums."""
_MAX_GROWTH_STEPS = 200
"""The budget for the shapes that start in one cell. Only walls that can hardly be seen use it up."""


class Shape(NamedTuple):
    """Some `cells` as one cage, whose sum is printed in `head`. `costs` has the cost of each total, from 0."""

    cells: tuple[int, ...]
    head: int
    costs: Floats


@dataclass(frozen=True, eq=False)
class CageEvidence:
    """What the image says of the cages of a `layout` that has none yet."""

    layout: Layout
    walls: Floats
    """(edges,): the log-odds of a cage's wall."""
    heads: Floats
    """(cells,): the log-odds that a sum is printed in the cell."""
    totals: Floats
    """(cells, 46): the cost of each total, if one is printed there."""
    givens: Digits
    """The clues that are beyond doubt."""
    digits: Floats
    """(cells, size): the likelihood of each digit in the solution, going by what the cell holds."""

    @cached_property
    def groups(self) -> list[tuple[int, ...]]:
        """The cages as they look, and the groups of cells that have no sum."""
        has_sum = (self.heads > 0).tolist()

        def may_join(first: list[int], second: list[int], wall: float) -> bool:
            sums = any(has_sum[cell] for cell in first) + any(has_sum[cell] for cell in second)
            # Some setters leave each clue outside the cages.
            if wall > 0 and any(len(group) == 1 and self.givens[group[0]] for group in (first, second)):
                return False
            # Where the user says that there is no wall, one of two sums must be something else.
            may_share_a_sum = sums < 2 or wall < -CERTAIN / 2
            return may_share_a_sum and wall < _UNCAGED_COST and len(first) + len(second) <= self.layout.size

        names = np.array(join_cells(self.walls, self.layout, may_join))
        return [tuple(np.flatnonzero(names == name).tolist()) for name in np.unique(names)]

    @cached_property
    def uncaged_costs(self) -> Floats:
        """The cost of each cell's being in no cage."""
        is_clue = np.array(self.givens) > 0
        uncaged = [cell for cells in self.groups if self.heads[list(cells)].max() <= 0 for cell in cells]
        is_usual = is_clue | (np.count_nonzero(~is_clue[uncaged]) >= _MIN_UNCAGED_SHARE * len(is_clue))
        return np.asarray(np.maximum(self.heads, 0) + _UNCAGED_COST * ~is_usual)

    @cached_property
    def sides(self) -> list[dict[int, float]]:
        """For each cell, the log-odds of a wall towards each of its neighbours."""
        sides: list[dict[int, float]] = [{} for _ in self.layout.cells]
        for (first, second), wall in zip(list_edges(self.layout).tolist(), self.walls.tolist(), strict=True):
            sides[first][second] = sides[second][first] = wall
        return sides


def list_shapes(evidence: CageEvidence) -> list[Shape]:
    """Return the cages as they look, and every other shape that the image supports."""
    as_read = {cells for cells in evidence.groups if evidence.heads[list(cells)].max() > 0}
    grown = {cells for first in evidence.layout.cells for cells in _grow_shapes(evidence, first)}
    shapes = (_weigh_shape(evidence, cells) for cells in sorted(as_read | grown))
    return [shape for shape in shapes if shape.cells in as_read or shape.costs.min() < MAX_LOG_ODDS]


def _grow_shapes(evidence: CageEvidence, first: int) -> Iterator[tuple[int, ...]]:
    """Yield the shapes that start in a cell, cheapest first. Each step takes a neighbour in, or leaves it out."""
    sides, heads = evidence.sides, np.maximum(evidence.heads, 0).tolist()
    queue: list[tuple[float, tuple[int, ...], frozenset[int]]] = [(0, (), frozenset())]

    def take_in(cost: float, cells: tuple[int, ...], outside: frozenset[int], cell: int) -> None:
        for other, wall in sides[cell].items():
            if other in cells:
                cost += max(wall, 0)
            elif other < first or other in outside:
                cost += max(-wall, 0)
        # A cage has only one sum.
        cost += min(heads[cell], max((heads[other] for other in cells), default=0))
        heapq.heappush(queue, (cost, (*cells, cell), outside))

    take_in(*queue.pop(), first)
    for _ in range(_MAX_GROWTH_STEPS):
        if not queue or queue[0][0] >= MAX_LOG_ODDS:
            return
        cost, cells, outside = heapq.heappop(queue)
        undecided = {other for cell in cells for other in sides[cell] if other > first}.difference(cells, outside)
        if not undecided:
            yield tuple(sorted(cells))
            continue
        cell = min(undecided)
        if len(cells) < evidence.layout.size:
            take_in(cost, cells, outside, cell)
        parting = sum(max(-wall, 0) for other, wall in sides[cell].items() if other in cells)
        heapq.heappush(queue, (cost + parting, cells, outside | {cell}))


def _weigh_shape(evidence: CageEvidence, cells: tuple[int, ...]) -> Shape:
    # Each wall is met from both its sides, so each side counts half.
    sides = (wall if other in cells else -wall for cell in cells for other, wall in evidence.sides[cell].items())
    heads = evidence.heads[list(cells)]
    head = cells[int(heads.argmax())]
    cost = sum(max(wall, 0) for wall in sides) / 2 + np.maximum(heads, 0).sum() - heads.max()
    digits, totals = evidence.layout.digits, np.arange(evidence.totals.shape[1])
    can_be_made = (totals >= sum(digits[: len(cells)])) & (totals <= sum(digits[-len(cells) :]))
    is_supported = evidence.totals[head] < MAX_LOG_ODDS
    return Shape(cells, head, np.where(can_be_made & is_supported, cost + evidence.totals[head], np.inf))
