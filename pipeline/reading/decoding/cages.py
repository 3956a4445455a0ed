"""Decides a killer's cages and their sums from the evidence and from what must hold.

Every cage is connected and has one sum, that sum can be made, all the sums together are those of the whole grid, and
the puzzle has a solution. Readings are tried cheapest first, as those of the clues are.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...errors import TooLargeError
from ...inputs.arrays import Floats
from ...puzzle.layout import Cage, Layout
from ...puzzle.solver import find_solutions
from .cheapest import MAX_RIVAL_COST, TRIAL_BUDGET, list_cheapest_sets
from .walls import join_cells, measure_misfit, name_wall_cells

_MAX_CHANGE_COST = 9.0
"""The total of the sums and the solution check each other, so a change needs less support than a clue's."""
_MAX_REPAIR_COST = 16.0
_MAX_ORPHAN_WALL = 6.0
"""Cells with no sum among them join a cage across a wall whose log-odds are no higher. Otherwise they are uncaged."""
_MISPRINTED_CAGE_COST = 2.3
"""A misprinted sum or wall is ten times rarer than other faults, since setters' programs check the total."""
_MAX_TRIES, _MAX_SOLVES = 6000, 25


@dataclass(frozen=True)
class CageReading:
    """Cages at some cost, and the sum that is printed in each cell that has one."""

    cages: tuple[Cage, ...]
    sums: dict[int, int]
    cost: float = 0
    walls: frozenset[int] = frozenset()
    weakest: frozenset[int] = frozenset()
    """If no reading has a solution, these are the cells beside the least sure walls, and with the least sure sums."""


class _Change(NamedTuple):
    """Either a `cell` has another `total`, which is 0 for none, or the wall at an `edge` is the other way."""

    cost: float
    cell: int = -1
    total: int = 0
    edge: int = -1


class _Reading(NamedTuple):
    cost: float
    groups: tuple[int, ...]
    totals: tuple[int, ...]
    """The sum that is printed in each cell, or 0."""

    @property
    def cages(self) -> tuple[Cage, ...]:
        return tuple(
            Cage(total, tuple(other for other, group in enumerate(self.groups) if group == self.groups[cell]))
            for cell, total in enumerate(self.totals)
            if total
        )

    def describe(self, cost: float) -> CageReading:
        return CageReading(self.cages, {cell: total for cell, total in enumerate(self.totals) if total}, cost)


def list_cage_readings(layout: Layout, walls: Floats, sums: Floats, givens: Sequence[int]) -> list[CageReading]:
    """Return the likeliest cages that give a solution, best first, and the cages as they look in case of a misprint."""
    search = _Search(layout, walls, sums, givens)
    as_read, sound = search.as_read, sorted(search.find_sound_readings())
    if not sound:
        weakest_walls, weakest_sums = search.find_weakest(as_read)
        return [replace(as_read.describe(0), walls=weakest_walls, weakest=weakest_sums)]
    best = sound[0]
    readings = [reading.describe(reading.cost - best.cost) for reading in sound]
    if all(reading[1:] != as_read[1:] for reading in sound):
        # Misprints come singly, so only the dearest of the changes could be one.
        readings.append(as_read.describe(_MISPRINTED_CAGE_COST - search.find_dearest_change(best)))
    return readings


class _Search:
    def __init__(self, layout: Layout, walls: Floats, sums: Floats, givens: Sequence[int]) -> None:
        self._layout, self._walls, self._givens = layout, walls, givens
        self._sum_costs = np.log(sums.max(axis=1, keepdims=True) / sums)
        self._first_totals = sums.argmax(axis=1).tolist()
        self.as_read = self._build(())
        self._first_totals = self._choose_possible_totals()
        self._changes = self._list_changes()

    def _choose_possible_totals(self) -> list[int]:
        """Return the likeliest sums that the cages can make. A poorly read typeface has more faults than any search."""
        totals: list[int] = self._first_totals.copy()
        groups = np.array(join_cells(self._walls, self._layout.size, lambda _first, _second, wall: wall < 0))
        for group in np.unique(groups):
            cells = np.flatnonzero(groups == group)
            possible = self._list_possible_totals(len(cells))
            heads = [cell for cell in cells.tolist() if totals[cell]] or cells.tolist()
            if not possible or sum(bool(totals[cell]) for cell in heads) > 1:
                continue
            cost, head, total = min((self._sum_costs[cell, each], cell, each) for cell in heads for each in possible)
            if cost < _MAX_CHANGE_COST:
                totals[head] = total
        return totals

    def _list_changes(self) -> list[_Change]:
        """Return the changes to the first totals and to the walls that the image supports, cheapest first."""
        changes = []
        for cell, total in np.argwhere(self._sum_costs < _MAX_CHANGE_COST).tolist():
            first = self._first_totals[cell]
            if total != first:
                changes.append(_Change(abs(self._sum_costs[cell, total] - self._sum_costs[cell, first]), cell, total))
        for edge, wall in enumerate(self._walls.tolist()):
            if abs(wall) < _MAX_ORPHAN_WALL:
                changes.append(_Change(abs(wall), edge=edge))
        return sorted(changes)

    def _build(self, changes: Sequence[_Change]) -> _Reading:
        """Return the reading that the evidence gives once some changes are made to it."""
        size, walls, totals = self._layout.size, self._walls.copy(), self._first_totals.copy()
        for change in changes:
            if change.edge >= 0:
                walls[change.edge] = np.copysign(2 * _MAX_ORPHAN_WALL, -self._walls[change.edge])
            else:
                totals[change.cell] = change.total

        def may_join(first: list[int], second: list[int], wall: float) -> bool:
            sums = any(totals[cell] for cell in first) + any(totals[cell] for cell in second)
            # Some setters leave each clue outside the cages.
            if wall > 0 and any(len(group) == 1 and self._givens[group[0]] for group in (first, second)):
                return False
            return sums < 2 and wall < _MAX_ORPHAN_WALL and len(first) + len(second) <= size

        groups = join_cells(walls, size, may_join)
        cost = measure_misfit(self._walls, groups, size).sum() + self._sum_costs[self._layout.cells, totals].sum()
        return _Reading(float(cost), groups, tuple(totals))

    def find_sound_readings(self) -> list[_Reading]:
        """Return the cheapest reading that has a solution, and those that cost little more."""
        uncaged = set(self._layout.cells).difference(*(cage.cells for cage in self._build(()).cages))
        whole = self._layout.size * sum(self._layout.digits) - sum(self._givens[cell] for cell in uncaged)
        first_total, sound, seen = sum(self._first_totals), [], set()
        is_fully_caged = sum(not self._givens[cell] for cell in uncaged) < 0.2 * len(self._layout.cells)
        limit, solves = _MAX_REPAIR_COST, 0
        for tries, (cost, indices) in enumerate(list_cheapest_sets([change.cost for change in self._changes])):
            if cost > limit or tries > _MAX_TRIES or solves > _MAX_SOLVES:
                break
            changes = [self._changes[index] for index in indices]
            added = sum(change.total - self._first_totals[change.cell] for change in changes if change.edge < 0)
            if changes and is_fully_caged and first_total + added != whole:
                continue
            reading = self._build(changes)
            if reading[1:] in seen:
                continue
            seen.add(reading[1:])
            if all(map(self._can_be_made, reading.cages)):
                solves += 1
                if self._may_be_solvable(reading):
                    sound.append(reading)
                    limit = min(limit, cost + MAX_RIVAL_COST)
        return sound

    def find_dearest_change(self, reading: _Reading) -> float:
        """Return the most that the image holds against any one sum or wall of a reading."""
        sums = self._sum_costs[self._layout.cells, reading.totals]
        return float(max(sums.max(), measure_misfit(self._walls, reading.groups, self._layout.size).max()))

    def find_weakest(self, reading: _Reading) -> tuple[frozenset[int], frozenset[int]]:
        """Return what is least sure in a reading that has no solution. If all of it is sure, it is a misprint."""
        weakest = self._changes[:4]
        edges = np.isin(np.arange(len(self._walls)), [change.edge for change in weakest])
        edges |= measure_misfit(self._walls, reading.groups, self._layout.size) > 0
        return name_wall_cells(self._layout, edges), frozenset(change.cell for change in weakest if change.edge < 0)

    def _can_be_made(self, cage: Cage) -> bool:
        return cage.total in self._list_possible_totals(len(cage.cells))

    def _list_possible_totals(self, count: int) -> range:
        digits = self._layout.digits
        return range(sum(digits[:count]), sum(digits[-count:]) + 1) if count <= len(digits) else range(0)

    def _may_be_solvable(self, reading: _Reading) -> bool:
        # A wrong reading is nearly always refuted at once, so one that outlasts the budget is taken as sound.
        with suppress(TooLargeError):
            return bool(find_solutions(replace(self._layout, cages=reading.cages), self._givens, 1, TRIAL_BUDGET))
        return True
