"""Decides a killer's cages and their sums from the evidence and from what must hold.

A reading puts each cell in one cage or in none. Its sums come to those of the whole grid, and it has a solution.
Readings are tried in the order of `cage_beliefs`, and each one that is sound is costed by the image alone, since the
posterior weighs the entries itself.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.solver import may_be_solvable
from ...puzzle.units import Cage
from .cage_beliefs import estimate_beliefs
from .cage_shapes import CageEvidence, Shape, list_shapes
from .cheapest import MAX_RIVAL_COST
from .priors import ASKING_LEVEL, FAULT_COST
from .walls import MAX_LOG_ODDS, list_edges, measure_misfit, name_wall_cells

_MISPRINTED_CAGE_COST = math.log(10)
"""A misprinted sum or wall is ten times rarer than other faults, since setters' programs check the total."""
_MAX_STEPS, _MAX_SOLVES = 20_000, 25
"""The budget of one search."""
_ROUNDS = (4, 8)
"""The rounds of belief propagation for a first search, and for a second if that finds nothing. In further rounds the
messages echo, until they overrule even clear sums in favour of some other puzzle that has a solution."""
_FEW = 4
"""A search keeps this many rival readings. Where none is sound, at least this many sums and walls are asked about."""


@dataclass(frozen=True)
class CageReading:
    """Cages at some cost, and the sum that is printed in each cell that has one."""

    cages: tuple[Cage, ...]
    sums: dict[int, int]
    cost: float = 0
    walls: frozenset[int] = frozenset()
    weakest: frozenset[int] = frozenset()
    """These are the cells to ask about, for their walls and for their sums. If no reading has a solution, they are
    the least sure ones."""

    @property
    def blames_picture(self) -> bool:
        """Whether some wall or sum of the picture is blamed for a lack of solutions."""
        return bool(self.walls or self.weakest)


class CageSearch(NamedTuple):
    """The `readings` that a search of some `evidence` gave, best first. Without a solution there is only one."""

    evidence: CageEvidence
    readings: list[CageReading]
    has_solution: bool


class _Piece(NamedTuple):
    """A cage with its sum in `head`, or one cell in no cage, with a `total` of 0. A low `rank` is tried first."""

    cells: tuple[int, ...]
    head: int
    total: int
    cost: float = 0
    rank: float = 0


def search_cages(evidence: CageEvidence) -> CageSearch:
    """Find the likeliest cages that give a solution, and any misprint that may be there instead."""
    as_read = _read_cages(evidence)
    sound = _list_sound_readings(evidence)
    if not sound:
        return CageSearch(evidence, [_blame_weakest(evidence, as_read)], has_solution=False)
    best = sound[0]
    readings = [replace(reading, cost=reading.cost - best.cost) for reading in sound]
    misprint = _undo_dearest_change(evidence, best, as_read)
    # The posterior adds the cost of any fault. A reading that has a solution is no misprint.
    if misprint.cost + FAULT_COST < MAX_RIVAL_COST and not _is_sound(evidence, misprint):
        readings.append(replace(misprint, weakest=_find_unsure_sums(evidence)))
    return CageSearch(evidence, readings, has_solution=True)


def _list_sound_readings(evidence: CageEvidence) -> list[CageReading]:
    """Return the likeliest few readings that have a solution, best first.

    The player's digits lead the search through poor print. Wrong ones lead it to sums that excuse them, so it is also
    made without them.
    """
    shapes = list_shapes(evidence)
    guides, is_free = [evidence], np.array(evidence.givens)[:, None] == 0
    if (evidence.digits * is_free).max() > 0.5:
        guides.append(replace(evidence, digits=np.where(is_free, 1, evidence.digits)))
    for rounds in _ROUNDS if shapes else ():
        searches = (_find_sound_readings(evidence, _list_pieces(guide, shapes, rounds)) for guide in guides)
        sound = {reading.cages: reading for search in searches for reading in islice(search, 1 + _FEW)}
        if sound:
            return sorted(sound.values(), key=lambda reading: reading.cost)
    return []


def _read_cages(evidence: CageEvidence) -> CageReading:
    """Return the cages as they look, whether or not they make a puzzle."""
    heads = {cells: max(cells, key=lambda cell: evidence.heads[cell]) for cells in evidence.groups}
    pieces = [_Piece(cells, head, int(evidence.totals[head].argmin())) for cells, head in heads.items()]
    return _join_pieces([piece for piece in pieces if evidence.heads[piece.head] > 0])


def _join_pieces(pieces: Sequence[_Piece]) -> CageReading:
    cages = [piece for piece in pieces if piece.total]
    return CageReading(
        tuple(Cage(piece.total, piece.cells) for piece in cages),
        {piece.head: piece.total for piece in cages},
        sum(piece.cost for piece in pieces),
    )


def _find_sound_readings(evidence: CageEvidence, choices: Sequence[_Piece]) -> Iterator[CageReading]:
    """Yield the first reading that has a solution, and then those that cost little more."""
    search, solves = _CoverSearch(choices, len(evidence.layout.cells)), 0
    for pieces in search.list_covers():
        if not _adds_up(evidence, pieces):
            continue
        reading, solves = _join_pieces(pieces), solves + 1
        if _is_sound(evidence, reading):
            search.limit = min(search.limit, reading.cost + MAX_RIVAL_COST)
            yield reading
        if solves == _MAX_SOLVES:
            return


def _list_pieces(evidence: CageEvidence, shapes: Sequence[Shape], rounds: int) -> list[_Piece]:
    beliefs = estimate_beliefs(evidence, shapes, rounds)
    ranks, uncaged_ranks = (-np.log(each + 1e-300) for each in beliefs)
    pieces = [
        _Piece(shape.cells, shape.head, total, float(shape.costs[total]), float(ranks[row, total]))
        for row, shape in enumerate(shapes)
        for total in np.flatnonzero(np.isfinite(shape.costs)).tolist()
    ]
    for cell in np.flatnonzero(evidence.heads < MAX_LOG_ODDS).tolist():
        pieces.append(_Piece((cell,), cell, 0, float(evidence.uncaged_costs[cell]), float(uncaged_ranks[cell])))
    return pieces


class _CoverSearch:
    """A best-first search for sets of pieces that cover each cell once, and cost no more than the `limit`."""

    def __init__(self, pieces: Sequence[_Piece], cells: int) -> None:
        self.limit = math.inf
        # Every cover pays at least each cell's share of its best piece. Without that, the likeliest comes at once.
        least = [math.inf] * cells
        for piece in pieces:
            for cell in piece.cells:
                least[cell] = min(least[cell], piece.rank / len(piece.cells))
        self._starting_at: list[list[tuple[float, int, _Piece]]] = [[] for _ in range(cells)]
        for piece in pieces:
            rank, bits = piece.rank - sum(least[cell] for cell in piece.cells), sum(1 << cell for cell in piece.cells)
            self._starting_at[piece.cells[0]].append((rank, bits, piece))
        for choices in self._starting_at:
            choices.sort()

    def list_covers(self) -> Iterator[tuple[_Piece, ...]]:
        """Yield the covers by their rank, while the budget lasts."""
        queue: list[tuple[float, int, int, float, float, int, tuple[_Piece, ...]]] = []
        order = count()

        def offer(start: int, rank: float, cost: float, covered: int, pieces: tuple[_Piece, ...]) -> None:
            """Queue the best piece, from the `start`th on, that fits the first cell that is not covered."""
            choices = self._starting_at[_find_gap(covered)]
            for index in range(start, len(choices)):
                added, bits, piece = choices[index]
                if not bits & covered and cost + piece.cost <= self.limit:
                    heapq.heappush(queue, (rank + added, -next(order), index, rank, cost, covered, pieces))
                    return

        offer(0, 0, 0, 0, ())
        for _ in range(_MAX_STEPS):
            if not queue:
                return
            new_rank, _, index, rank, cost, covered, pieces = heapq.heappop(queue)
            offer(index + 1, rank, cost, covered, pieces)
            _, bits, piece = self._starting_at[_find_gap(covered)][index]
            if _find_gap(covered | bits) < len(self._starting_at):
                offer(0, new_rank, cost + piece.cost, covered | bits, (*pieces, piece))
            elif cost + piece.cost <= self.limit:
                yield (*pieces, piece)


def _find_gap(bits: int) -> int:
    """Return the place of the lowest bit that is not set."""
    return (bits ^ (bits + 1)).bit_length() - 1


def _adds_up(evidence: CageEvidence, pieces: Sequence[_Piece]) -> bool:
    """Tell whether the cells in no cage can make up what the sums leave of the whole grid's total."""
    layout = evidence.layout
    uncaged = [evidence.givens[piece.head] for piece in pieces if not piece.total]
    left = layout.size * sum(layout.digits) - sum(piece.total for piece in pieces) - sum(uncaged)
    return uncaged.count(0) <= left <= layout.size * uncaged.count(0)


def _is_sound(evidence: CageEvidence, reading: CageReading) -> bool:
    return may_be_solvable(replace(evidence.layout, cages=reading.cages), evidence.givens)


def _measure_wall_misfits(evidence: CageEvidence, reading: CageReading) -> Floats:
    groups = np.full(len(evidence.layout.cells), -1)
    for number, cage in enumerate(reading.cages):
        groups[list(cage.cells)] = number
    return measure_misfit(evidence.walls, groups, evidence.layout)


def _undo_dearest_change(evidence: CageEvidence, sound: CageReading, as_read: CageReading) -> CageReading:
    """Misprints come singly. So return a sound reading with only its least supported place as it looks."""
    costs = np.maximum(evidence.heads, 0)
    for cell, total in sound.sums.items():
        costs[cell] = max(-evidence.heads[cell], 0) + evidence.totals[cell, total]
    np.maximum.at(costs, list_edges(evidence.layout), _measure_wall_misfits(evidence, sound)[:, None])
    place = set(np.flatnonzero(costs == costs.max()).tolist())
    groups = [set(cage.cells) for cage in sound.cages + as_read.cages]
    while straddling := [cells for cells in groups if cells & place and cells - place]:
        place.update(*straddling)
    cages = [cage for cage in sound.cages if cage.cells[0] not in place]
    cages += [cage for cage in as_read.cages if cage.cells[0] in place]
    sums = {cell: total for cell, total in sound.sums.items() if cell not in place}
    sums |= {cell: total for cell, total in as_read.sums.items() if cell in place}
    return CageReading(tuple(cages), sums, _MISPRINTED_CAGE_COST - float(costs.max()))


def _blame_weakest(evidence: CageEvidence, reading: CageReading) -> CageReading:
    """Return a reading that has no solution with what is least sure in it. If all of it is sure, it is a misprint."""
    other_totals = np.where(evidence.heads > 0, np.sort(evidence.totals, axis=1)[:, 1], np.inf)
    costs = np.concatenate([np.minimum(np.abs(evidence.heads), other_totals), np.abs(evidence.walls)])
    is_weak = np.isin(np.arange(len(costs)), np.argsort(costs, kind="stable")[:_FEW]) & (costs < MAX_LOG_ODDS)
    cells, edges = np.split(is_weak, [len(evidence.heads)])
    walls = name_wall_cells(evidence.layout, edges | (_measure_wall_misfits(evidence, reading) > 0))
    return replace(reading, walls=walls, weakest=_find_unsure_sums(evidence).union(np.flatnonzero(cells).tolist()))


def _find_unsure_sums(evidence: CageEvidence) -> frozenset[int]:
    """Return the cells whose sums the image leaves open. Without a solution, nothing else vouches for them."""
    sureness = 1 / np.exp(-evidence.totals).sum(axis=1)
    return frozenset(np.flatnonzero((evidence.heads > 0) & (sureness < 1 - ASKING_LEVEL)).tolist())
