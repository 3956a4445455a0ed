"""Picks out the puzzles among a page's grids, puts them in reading order, and says which is the main one."""

import logging
from collections.abc import Sequence

import numpy as np

from ...errors import EmptyPageError, NoGridError
from ...inputs.arrays import Pixels
from ...puzzle.layout import CLASSIC
from ...text import pictures as say
from ...text.message import Message
from ..detection.candidates import OtherGrid
from .advice import MIN_LEGIBLE_CELL, advise_on_grid, advise_on_size, explain_cut_off, explain_no_grid, is_from_camera
from .cells import Recognition
from .evidence import MAX_FOREIGN_SHARE, CellClass
from .signs import shows_other_clues

_logger = logging.getLogger(__name__)

_MAX_HIDDEN_SHARE = 0.18
"""A grid is no readable puzzle if more of its cells are cut off, covered, or hold something other than digits."""
_FULL_SHARE = 0.938
"""A grid counts as full from this share of its cells, which allows for a few misread ones."""
_CORNER_DISCOUNT = 0.3
"""The share of its size by which a grid in the picture's very corner counts less than one in the middle."""
_TIE = 0.98
"""Of the puzzles that are this nearly as prominent as any, the first is the main one."""
_NEW_ROW_DROP = 0.6
"""How much of its own height a grid must lie below another to begin a new row of the page."""


def select_puzzles(
    grids: Sequence[Recognition], others: Sequence[OtherGrid], picture: Pixels, is_pdf: bool = False
) -> tuple[list[Recognition], int]:
    """Return the puzzles in reading order, and the index of the main one.

    `grids` has the largest first, and `others` were found in `picture`. Boards of other games, printed solutions and
    clipped neighbours are left out. If nothing is left, it raises an error that says why.
    """
    enlargement = grids[0].picture.size / picture.size
    other_areas = [other.area * enlargement for other in others if min(other.rows, other.columns) > 6]
    largest_area = max([grids[0].mesh.area, *other_areas])
    readable = [grid for grid in grids if not _find_refusal(grid, is_pdf)]
    puzzles = [grid for grid in readable if not _is_printed_solution(grid, largest_area)]
    if not puzzles:
        # A finished grid is the subject only if nothing larger is. A small one is yesterday's answer.
        if largest_area > 2 * grids[0].mesh.area:
            raise NoGridError(explain_no_grid(picture, others, is_pdf))
        if refusal := _find_refusal(grids[0], is_pdf):
            is_blank = all(_is_blank(grid, is_pdf) for grid in grids)
            raise EmptyPageError(refusal) if is_blank else NoGridError(refusal)
        puzzles = readable
    # A grid with a corner out of frame is the subject only if no whole one is nearly as large.
    largest_whole = max((grid.mesh.area for grid in puzzles if not grid.mesh.cut_off.any()), default=0)
    puzzles = [grid for grid in puzzles if not grid.mesh.cut_off.any() or grid.mesh.area > 2 * largest_whole]
    foremost = max(puzzles, key=_measure_prominence)
    ordered = _sort_in_reading_order(puzzles, foremost)
    main = next(grid for grid in ordered if _measure_prominence(grid) >= _TIE * _measure_prominence(foremost))
    _logger.info("Puzzles among the grids: %d. The main one is number %d.", len(ordered), ordered.index(main) + 1)
    return ordered, ordered.index(main)


def _find_refusal(grid: Recognition, is_pdf: bool) -> Message | None:
    mesh, evidence = grid.mesh, grid.evidence
    found = say.name_grid(mesh.size, mesh.size) if len(mesh.origins) == 1 else say.name_figure(len(mesh.origins))
    digits, unknown = (int(np.count_nonzero(each > 0.5)) for each in (evidence.written, evidence.unknown))
    if max(grid.cut_off.mean() for grid in mesh.split()) > _MAX_HIDDEN_SHARE:
        return explain_cut_off(is_from_camera(grid.picture, is_pdf))
    if mesh.cell_size < MIN_LEGIBLE_CELL:
        return say.REFUSAL(cause=say.ILLEGIBLE(grid=found), advice=advise_on_size(is_from_camera(grid.picture, is_pdf)))
    if evidence.foreign_share > MAX_FOREIGN_SHARE:
        # In a poor picture, Western digits lose their shapes too.
        if advice := advise_on_grid(grid.picture, mesh, is_pdf):
            return say.REFUSAL(cause=say.ILLEGIBLE(grid=found), advice=advice)
        return say.REFUSAL(cause=say.OTHER_SYMBOLS(grid=found), advice=say.TYPE_WESTERN_DIGITS())
    if evidence.classes[:, CellClass.HIDDEN].mean() > _MAX_HIDDEN_SHARE:
        return say.REFUSAL(cause=say.MOSTLY_HIDDEN(grid=found), advice=say.USE_BARE_GRID())
    if mesh.size != CLASSIC.size and not _fits_its_size(grid):
        if mesh.size < CLASSIC.size and mesh.touches_edge:
            return explain_cut_off(is_from_camera(grid.picture, is_pdf))
        return say.REFUSAL(cause=say.NOT_OF_ITS_SIZE(grid=found), advice=say.OTHER_PUZZLE())
    # No puzzle with fewer clues than this has one solution, unless sums or other marks make up for them.
    if digits < mesh.size - 1 and evidence.sums is None and not shows_other_clues(evidence):
        cause = say.TOO_FEW_DIGITS(grid=found, count=digits) if digits else say.NO_DIGITS(grid=found)
        if digits + unknown >= mesh.size - 1:
            cause = say.ILLEGIBLE(grid=found)
        return say.REFUSAL(cause=cause, advice=advise_on_grid(grid.picture, mesh, is_pdf) or say.USE_ALL_CLUES())
    return None


def _is_blank(grid: Recognition, is_pdf: bool) -> bool:
    """Tell whether a grid is a spare one to copy a puzzle into. In a poor picture, its digits may only be lost."""
    evidence = grid.evidence
    if evidence.sums is not None or shows_other_clues(evidence) or advise_on_grid(grid.picture, grid.mesh, is_pdf):
        return False
    return bool((evidence.classes[:, CellClass.EMPTY] > 0.5).all())


def _fits_its_size(grid: Recognition) -> bool:
    """Tell whether a grid's digits are within its range, and its print repeats few in a row, as a table's does not."""
    evidence, size = grid.evidence, grid.mesh.size
    in_print = evidence.classes[:, CellClass.PRINT]
    too_large = in_print @ evidence.digits[:, size:].sum(axis=1)
    printed = (evidence.likeliest_digits * (in_print > 0.5)).reshape(size, size)
    repeats = sum(np.count_nonzero(row) - len(set(row.tolist()) - {0}) for row in printed)
    # One clue may be misread, and a few more among many. A player may write anything.
    return bool(too_large < 1.5 + 0.04 * in_print.sum() and repeats <= max(size / 2, float(in_print.sum()) / 8))


def _is_printed_solution(grid: Recognition, largest_area: float) -> bool:
    """Tell whether a grid is full of print, or is full and small, since tiny print can pass for handwriting."""
    if grid.evidence.classes[:, CellClass.PRINT].mean() >= _FULL_SHARE:
        return True
    return bool(grid.evidence.written.mean() >= 0.8 * _FULL_SHARE and grid.mesh.area < largest_area / 2)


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
