"""Turns the evidence for walls between cells into groups of cells: boxes, a jigsaw's regions, or cages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from ...inputs.arrays import Flags, Floats, Ints
from ...puzzle.figures import Origins, list_places
from ...puzzle.layout import Layout
from ..recognition.evidence import RulingMap
from .corrections import Correction, WallCorrection

MAX_LOG_ODDS = 9.0
"""No single wall or sum is trusted more than this, so that the rest of the grid can outvote it."""
CERTAIN = 1000.0
"""These are the log-odds of a wall that the user has vouched for."""


def list_edges(layout: Layout) -> Ints:
    """Return the (edges, 2) pairs of cells that share a side: first those side by side, then the others."""
    return np.concatenate(_list_neighbours(layout.origins, layout.size))


@lru_cache(maxsize=32)
def _list_neighbours(origins: Origins, size: int) -> tuple[Ints, ...]:
    """Return the pairs of a cell and the one to its right, and those of a cell and the one below it."""
    cell_at = {place: cell for cell, place in enumerate(list_places(origins, size))}
    return tuple(
        np.array(
            [(cell, cell_at[place]) for (y, x), cell in cell_at.items() if (place := (y + down, x + across)) in cell_at]
        )
        for down, across in ((0, 1), (1, 0))
    )


def get_walls(ruling: Floats, to_the_right: RulingMap, layout: Layout) -> Floats:
    """Return each edge's log-odds of being one kind of wall. The map of the walls below follows `to_the_right`."""
    across, down = _list_neighbours(layout.origins, layout.size)
    walls = np.concatenate([ruling[to_the_right, across[:, 0]], ruling[to_the_right + 1, down[:, 0]]])
    return np.asarray(np.clip(walls, -MAX_LOG_ODDS, MAX_LOG_ODDS))


def collect_corrected_walls(layout: Layout, corrections: Sequence[Correction], group: str, is_default: bool) -> Floats:
    """Return what the user's corrections add to the log-odds of each wall of a kind."""
    edges = list_edges(layout).tolist()
    walls = np.zeros(len(edges))
    for correction in corrections:
        if isinstance(correction, WallCorrection) and (
            correction.group == group or (is_default and not correction.group)
        ):
            walls[edges.index(sorted(correction.find_cells(layout)))] = CERTAIN if correction.is_wall else -CERTAIN
    return walls


def find_borders(groups: Sequence[int] | Ints | Flags, layout: Layout) -> Flags:
    """Return, for each edge, whether it parts two groups."""
    sides = np.asarray(groups)[list_edges(layout)]
    return np.asarray(sides[:, 0] != sides[:, 1])


def outline_cages(layout: Layout) -> Flags:
    """Return, for each edge, whether it parts two of a layout's cages, or borders a cell that is in none."""
    groups = np.array(layout.cells)
    for cage in layout.cages:
        groups[list(cage.cells)] = min(cage.cells)
    return find_borders(groups, layout)


def measure_misfit(walls: Floats, groups: Sequence[int] | Ints, layout: Layout) -> Floats:
    """Return what each edge costs if the cells are grouped so. That is 0 where the image agrees."""
    return np.asarray(np.maximum(np.where(find_borders(groups, layout), -walls, walls), 0))


def join_cells(
    walls: Floats, layout: Layout, may_join: Callable[[list[int], list[int], float], bool]
) -> tuple[int, ...]:
    """Join cells across their most open edges first, wherever `may_join` allows it for two groups and a wall.

    Return each cell's group, named by its first cell.
    """
    groups = [[cell] for cell in layout.cells]
    edges, log_odds = list_edges(layout).tolist(), walls.tolist()
    for edge in np.argsort(walls, kind="stable").tolist():
        first, second = (groups[cell] for cell in edges[edge])
        if first is not second and log_odds[edge] < CERTAIN / 2 and may_join(first, second, log_odds[edge]):
            first += second
            for cell in second:
                groups[cell] = first
    return tuple(min(group) for group in groups)


def name_wall_cells(layout: Layout, edges: Flags) -> frozenset[int]:
    """Return the cells on both sides of some edges."""
    return frozenset(list_edges(layout)[edges].ravel().tolist())
