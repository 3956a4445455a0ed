"""Turns the evidence for walls between cells into groups of cells: boxes, a jigsaw's regions, or cages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from ...inputs.arrays import Flags, Floats, Ints
from ...puzzle.layout import Layout
from ..recognition.evidence import RulingMap

_MAX_LOG_ODDS = 9.0
"""No single wall is trusted more than this, so that the rest of the grid can outvote it."""
CERTAIN = 1000.0
"""These are the log-odds of a wall that the user has vouched for."""


@cache
def list_edges(size: int) -> Ints:
    """Return the (edges, 2) pairs of cells that share a side: first those side by side, then the others."""
    cells = np.arange(size * size).reshape(size, size)
    pairs = [(cells[:, :-1], cells[:, 1:]), (cells[:-1], cells[1:])]
    return np.concatenate([np.column_stack([first.ravel(), second.ravel()]) for first, second in pairs])


def get_walls(ruling: Floats, to_the_right: RulingMap, size: int) -> Floats:
    """Return each edge's log-odds of being one kind of wall. The map of the walls below follows `to_the_right`."""
    right, below = ruling[to_the_right : to_the_right + 2].reshape(2, size, size)
    return np.asarray(
        np.clip(np.concatenate([right[:, :-1].ravel(), below[:-1].ravel()]), -_MAX_LOG_ODDS, _MAX_LOG_ODDS)
    )


def find_borders(groups: Sequence[int] | Ints, size: int) -> Flags:
    """Return, for each edge, whether it parts two groups."""
    sides = np.asarray(groups)[list_edges(size)]
    return np.asarray(sides[:, 0] != sides[:, 1])


def measure_misfit(walls: Floats, groups: Sequence[int] | Ints, size: int) -> Floats:
    """Return what each edge costs if the cells are grouped so. That is 0 where the image agrees."""
    return np.asarray(np.maximum(np.where(find_borders(groups, size), -walls, walls), 0))


def join_cells(walls: Floats, size: int, may_join: Callable[[list[int], list[int], float], bool]) -> tuple[int, ...]:
    """Join cells across their most open edges first, wherever `may_join` allows it for two groups and a wall.

    Return each cell's group, named by its first cell.
    """
    groups = [[cell] for cell in range(size * size)]
    edges, log_odds = list_edges(size).tolist(), walls.tolist()
    for edge in np.argsort(walls, kind="stable").tolist():
        first, second = (groups[cell] for cell in edges[edge])
        if first is not second and log_odds[edge] < CERTAIN / 2 and may_join(first, second, log_odds[edge]):
            first += second
            for cell in second:
                groups[cell] = first
    return tuple(min(group) for group in groups)


def name_wall_cells(layout: Layout, edges: Flags) -> frozenset[int]:
    """Return the cells on both sides of some edges."""
    return frozenset(list_edges(layout.size)[edges].ravel().tolist())
