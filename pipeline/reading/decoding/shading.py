"""Decides what a grid's shaded cells and slanting lines stand for: diagonals, windows, decoration or another rule."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Flags, Floats
from ...puzzle.board import Board
from ...puzzle.extensions import list_extensions
from ...puzzle.layout import Layout
from ..recognition.evidence import RulingMap
from .walls import find_borders, get_walls, join_cells

_MAX_DEPARTURE = 0.25
"""A shadow or an app's highlight may hide this share of a pattern's edges, and add this share of the other edges."""


def add_extra_units(ruling: Floats, layout: Layout, has_digit: Flags) -> Layout:
    """Return the layout with the diagonals and windows that the grid shows, ruled, outlined or shaded."""
    is_drawn, of_boxes = _find_drawn_edges(ruling, layout), find_borders(layout.box_of, layout)
    shaded = list_outlined_extensions(ruling, layout)
    # The clues may be shaded as well. But if the colour changes everywhere, it shows no pattern.
    explained = np.any([of_boxes, find_borders(has_digit, layout), *map(outline_units, shaded)], axis=0)
    if not explained.all() and is_drawn[~explained].mean() > _MAX_DEPARTURE:
        shaded = []
    falling, rising = _find_diagonals(layout)
    lines = ruling[RulingMap.FALLING_DIAGONAL, falling].mean(), ruling[RulingMap.RISING_DIAGONAL, rising].mean()
    diagonal = bool(min(lines) > 0) or any(each.diagonal for each in shaded)
    windoku = any(each.windoku for each in shaded)
    return replace(layout, diagonal=diagonal, windoku=windoku) if diagonal or windoku else layout


def list_outlined_extensions(ruling: Floats, layout: Layout) -> list[Layout]:
    """Return the layout with diagonals, and with windows, if their edges are drawn, whatever else is drawn too."""
    is_drawn, of_boxes = _find_drawn_edges(ruling, layout), find_borders(layout.box_of, layout)
    outlines = {each: outline_units(each) & ~of_boxes for each in list_extensions(layout)}
    return [each for each, edges in outlines.items() if (edges & ~is_drawn).sum() < _MAX_DEPARTURE * edges.sum()]


def _find_drawn_edges(ruling: Floats, layout: Layout) -> Flags:
    colours, thick = (get_walls(ruling, kind, layout) > 0 for kind in (RulingMap.COLOUR_RIGHT, RulingMap.THICK_RIGHT))
    return np.asarray(colours | thick)


def count_slanting_lines(ruling: Floats, layout: Layout) -> int:
    """Count the cells that a slanting line crosses, other than along one of a grid's two diagonals."""
    is_crossed = ruling[[RulingMap.FALLING_DIAGONAL, RulingMap.RISING_DIAGONAL]] > 0
    return int((is_crossed & ~_find_diagonals(layout)).any(axis=0).sum())


def count_unexplained_shading(ruling: Floats, board: Board, is_screen: bool) -> int:
    """Count the sides at which the colour changes, beyond those of the decoration that explains the most of them."""
    layout = board.layout
    walls = get_walls(ruling, RulingMap.COLOUR_RIGHT, layout)
    # A shaded patch is closed all round, which the steps that a crease or a stain leaves are not.
    changes = find_borders(join_cells(walls, layout, lambda _first, _second, wall: wall <= 0), layout)
    return min(int((changes & ~decoration).sum()) for decoration in _list_decorations(board, is_screen))


def _list_decorations(board: Board, is_screen: bool) -> Iterator[Flags]:
    """Yield the edges of each kind of shading that stands for no further rule."""
    layout, digits = board.layout, np.array(board.digits)
    of_units = find_borders(layout.box_of, layout) | outline_units(layout)
    # A large or blurred digit darkens its cell, so each clue may have a shade of its own.
    of_clues = find_borders(np.where(board.givens.digits, layout.cells, -1), layout)
    yield from (of_units, of_clues)
    if is_screen:
        # An app lights up the chosen cell, its peers, and the cells that hold the same digit.
        for cell in layout.cells:
            lit = np.where((digits > 0) & (digits == digits[cell]), 2, np.isin(layout.cells, list(layout.peers[cell])))
            lit[cell] = 3
            yield from (find_borders(lit, layout) | each for each in (of_units, of_clues))


def _find_diagonals(layout: Layout) -> Flags:
    """Return the (2, cells) flags of the cells on a falling diagonal, and of those on a rising one."""
    grids = np.reshape(layout.grids, (-1, layout.size, layout.size))
    return np.array([np.isin(layout.cells, each.diagonal(axis1=1, axis2=2)) for each in (grids, grids[:, :, ::-1])])


def outline_units(layout: Layout) -> Flags:
    """Return the edges round a layout's diagonals and windows, and round any cells in which two of them cross."""
    cells = np.array([cell for unit in layout.extra_units for cell in unit.cells], int)
    return find_borders(np.bincount(cells, minlength=len(layout.cells)), layout)
