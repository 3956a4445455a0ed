"""Picks out the puzzles among a page's grids, puts them in reading order, and says which is the main one."""

import logging
from collections.abc import Sequence

import numpy as np

from ..errors import NoGridError
from .advice import CUT_OFF, TOO_SMALL, advise_on_grid
from .cells import Recognition
from .evidence import CellClass

_logger = logging.getLogger(__name__)

_MIN_LEGIBLE_CELL = 8
"""With fewer pixels to a cell, a digit is four pixels tall and any reading is a guess."""
_MIN_DIGITS = 8
_MAX_HIDDEN = 14
"""A grid is no readable puzzle if more of its cells are cut off, covered, or hold something other than digits."""
_FULL_SHARE = 0.938
"""A grid counts as full from this share of its cells, which allows for a few misread ones."""
_CORNER_DISCOUNT = 0.3
"""The share of its size by which a grid in the picture's very corner counts less than one in the middle."""
_NEW_ROW_DROP = 0.6
"""How much of its own height a grid must lie below another to begin a new row of the page."""


def select_puzzles(grids: Sequence[Recognition]) -> tuple[list[Recognition], int]:
    """Return the puzzles in reading order, and the index of the main one. `grids` has the largest first.

    Boards of other games, printed solutions and clipped neighbours are left out. If nothing is left, it raises an
    error that says why.
    """
    largest = grids[0]
    readable = [grid for grid in grids if not _find_refusal(grid)]
    puzzles = [grid for grid in readable if not _is_printed_solution(grid, largest)]
    if not puzzles and (refusal := _find_refusal(largest)):
        raise NoGridError(refusal)
    puzzles = puzzles or readable
    # A grid with a corner out of frame is the subject only if no whole one is nearly as large.
    largest_whole = max((grid.mesh.area for grid in puzzles if not grid.mesh.cut_off.any()), default=0)
    puzzles = [grid for grid in puzzles if not grid.mesh.cut_off.any() or grid.mesh.area > 2 * largest_whole]
    main = max(puzzles, key=_measure_prominence)
    ordered = _sort_in_reading_order(puzzles, main)
    _logger.info("Puzzles among the grids: %d. The main one is number %d.", len(ordered), ordered.index(main) + 1)
    return ordered, ordered.index(main)


def _find_refusal(grid: Recognition) -> str | None:
    shape = f"{grid.mesh.size}x{grid.mesh.size}"
    if grid.mesh.cut_off.sum() > _MAX_HIDDEN:
        return f"No whole {shape} grid was found. {CUT_OFF}"
    if grid.mesh.cell_size < _MIN_LEGIBLE_CELL:
        return f"A {shape} grid was found, but its digits cannot be read. {TOO_SMALL}"
    if grid.evidence.written.sum() < _MIN_DIGITS:
        advice = advise_on_grid(grid.picture, grid.mesh) or "Photograph a sudoku with its clues."
        return f"A {shape} grid was found, but no digits in it. {advice}"
    if grid.evidence.classes[:, CellClass.HIDDEN].sum() > _MAX_HIDDEN:
        return (
            f"A {shape} grid was found, but much of it holds no sudoku's digits. "
            "Photograph a sudoku, with nothing on it."
        )
    return None


def _is_printed_solution(grid: Recognition, largest: Recognition) -> bool:
    """Tell whether a grid is full of print, or is full and small, since tiny print can pass for handwriting."""
    if grid.evidence.classes[:, CellClass.PRINT].mean() >= _FULL_SHARE:
        return True
    return bool(grid.evidence.written.mean() >= 0.8 * _FULL_SHARE and grid.mesh.area < largest.mesh.area / 2)


def _measure_prominence(grid: Recognition) -> float:
    """People aim at the puzzle that they mean, so size counts most, and then being central."""
    middle = np.array(grid.mesh.frame) / 2
    off_centre = np.linalg.norm(grid.mesh.corners.mean(axis=0) - middle) / np.linalg.norm(middle)
    return float(np.sqrt(grid.mesh.area) * (1 - _CORNER_DISCOUNT * off_centre))


def _sort_in_reading_order(grids: list[Recognition], main: Recognition) -> list[Recognition]:
    """Sort into rows from the top, each from the left, with up as the main puzzle's print has it."""
    top_left, top_right, bottom_right, bottom_left = main.mesh.corners
    across = (top_right + bottom_right - top_left - bottom_left) / 2
    down = (bottom_left + bottom_right - top_left - top_right) / 2
    # Each grid's place is measured in widths and heights of the main puzzle.
    places = {grid: np.linalg.solve(np.column_stack([across, down]), grid.mesh.corners.mean(axis=0)) for grid in grids}
    rows: list[list[Recognition]] = []
    for grid in sorted(grids, key=lambda grid: places[grid][1]):
        height = np.sqrt(grid.mesh.area / main.mesh.area)
        if not rows or places[grid][1] - places[rows[-1][0]][1] > _NEW_ROW_DROP * height:
            rows.append([])
        rows[-1].append(grid)
    return [grid for row in rows for grid in sorted(row, key=lambda grid: places[grid][0])]
