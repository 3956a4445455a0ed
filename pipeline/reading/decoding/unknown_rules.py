"""Decides whether a grid shows a rule that sudokulens does not know, and names what was seen.

A further rule makes up for missing clues. So faint signs are enough where the clues alone leave several solutions, and
a grid that is a proper sudoku without the rule needs signs that no decoration, app or player leaves.
"""

from __future__ import annotations

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.layout import Layout
from ...puzzle.validator import find_clashes
from ...text import rules as say
from ..recognition.evidence import CUT_OFF_HIDDEN, CellClass, Evidence, RulingMap
from ..recognition.signs import MIN_MARKED_CELLS, count_marked_cells, shows_outside_clues
from .priors import MAX_CLUE_SHARE
from .reading import Reading
from .regions import has_unexplained_shading, list_extensions

_MIN_MARKED_CELLS_IF_EXPLAINED = 12
"""A grid that is a proper sudoku without them, or is partly covered, needs this many to be taken for another puzzle."""
_MIN_SURE_MARK_LOG_ODDS = 2.0
_MIN_OPERATORS = 3
_MIN_LINE_MARK, _MIN_BAR = 0.5, 1.2
"""The least ink of a mark on a line, and of a bar, as the width in pixels of a black line."""
_MAX_COVERED_CELLS = 1
"""With more covered cells than this, the cover explains both a change of colour and the lack of a single solution."""


def may_have_other_rules(reading: Reading) -> bool:
    """Tell whether a grid that reads as a proper classic puzzle may yet have rules that only its ruling can show."""
    layout, solution = reading.board.layout, reading.outcome.solution
    # The one solution of a grid that is fuller than setters leave it may be owed to its player.
    is_crowded = np.count_nonzero(reading.board.givens.digits) > MAX_CLUE_SHARE * len(layout.cells)
    has_mended_clue = any("given" in (repair.from_kind, repair.to_kind) for repair in reading.repairs)
    if not solution or is_crowded or has_mended_clue:
        return True
    # Hardly any solution suits diagonals or windows by chance.
    return any(not find_clashes(extended, solution) for extended in list_extensions(layout))


def describe_unknown_rules(evidence: Evidence, reading: Reading) -> str | None:
    """Return the words for what a grid shows of a rule that is not known, if it shows any."""
    if evidence.ruling is None:
        return None
    if seen := _describe_plain_signs(evidence, evidence.ruling, reading):
        return seen
    if _count_covered_cells(evidence) > _MAX_COVERED_CELLS:
        return None
    standing = reading.outcome.standing
    if standing in ("multiple", "unsolvable") and count_marked_cells(evidence.ruling) >= MIN_MARKED_CELLS:
        return say.FOREIGN_MARKS()
    if standing == "multiple" and not reading.board.layout.cages:
        return _describe_faint_signs(evidence, evidence.ruling, reading)
    return None


def _describe_plain_signs(evidence: Evidence, ruling: Floats, reading: Reading) -> str | None:
    layout = reading.board.layout
    if evidence.operators is not None and (evidence.operators > 0.5).sum() >= _MIN_OPERATORS:
        return say.OPERATORS()
    is_explained = reading.outcome.solution or _count_covered_cells(evidence)
    least_marked = _MIN_MARKED_CELLS_IF_EXPLAINED if is_explained else MIN_MARKED_CELLS
    if count_marked_cells(ruling, _MIN_SURE_MARK_LOG_ODDS) >= least_marked:
        return say.FOREIGN_MARKS()
    if _count_slanting_lines(ruling, layout) >= 2 * layout.size:
        return say.SLANTING_LINES()
    if _count_marked_sides(evidence.bars, _MIN_BAR, layout) >= layout.size:
        return say.BARS()
    return None


def _describe_faint_signs(evidence: Evidence, ruling: Floats, reading: Reading) -> str | None:
    layout = reading.board.layout
    if shows_outside_clues(evidence):
        return say.OUTSIDE_CLUES()
    if not reading.tells_entries and not evidence.is_screen:
        return None  # The puzzle was copied out by hand, and the lines of such a grid are uneven.
    if _count_slanting_lines(ruling, layout) >= layout.size // 2:
        return say.FAINT_SLANTING_LINES()
    if _count_marked_sides(evidence.line_marks, _MIN_LINE_MARK, layout) >= 2 * layout.size:
        return say.FAINT_BARS()
    # An app shades the cells that bear on the chosen one, and a blur smears lines into shades. Either hides clues too.
    may_be_misread = len(reading.doubts) - len(reading.find_doubted("hidden")) > (
        0 if evidence.is_screen else layout.size // 2
    )
    if not may_be_misread and has_unexplained_shading(ruling, layout, np.array(reading.board.givens.digits) > 0):
        return say.FAINT_SHADING()
    return None


def _count_covered_cells(evidence: Evidence) -> int:
    return int((evidence.classes[:, CellClass.HIDDEN] >= CUT_OFF_HIDDEN).sum())


def _count_slanting_lines(ruling: Floats, layout: Layout) -> int:
    """Count the cells that a slanting line crosses, other than along one of the two diagonals."""
    rows, columns = np.divmod(layout.cells, layout.size)
    falling = (ruling[RulingMap.FALLING_DIAGONAL] > 0) & (rows != columns)
    rising = (ruling[RulingMap.RISING_DIAGONAL] > 0) & (rows + columns != layout.size - 1)
    return int((falling | rising).sum())


def _count_marked_sides(ink: Floats | None, least: float, layout: Layout) -> int:
    """Count the cells' sides that have a mark. In a killer or a jigsaw, the walls explain them all."""
    if ink is None or layout.cages or layout.regions:
        return 0
    return int((ink > least).sum())
