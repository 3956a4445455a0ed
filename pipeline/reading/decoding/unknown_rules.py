"""Decides whether a grid shows a rule that sudokulens does not know, and names what was seen.

A further rule makes up for missing clues. So faint signs are enough where the clues alone leave several solutions and
nothing else explains that. Any other grid needs plain signs, which no decoration, app or player leaves.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ...errors import TooLargeError
from ...inputs.arrays import Floats
from ...puzzle.board import MIN_CLUE_SHARE, is_crowded
from ...puzzle.extensions import find_completing_layout, list_extensions
from ...puzzle.layout import CLASSIC
from ...puzzle.solver import TRIAL_BUDGET, find_solutions
from ...puzzle.validator import find_clashes
from ...text import rules as say
from ...text.message import Message
from ..recognition.evidence import CUT_OFF_HIDDEN, CellClass, Evidence, RulingMap
from ..recognition.signs import MIN_MARKED_CELLS, count_marked_cells, shows_operators, shows_outside_clues
from .accounts import measure_copy_cost
from .priors import MIN_SUPPORT
from .reading import Reading
from .shading import count_slanting_lines, count_unexplained_shading

_SURE_MARK = 2.0
"""The log-odds of a foreign mark that is more than a smudge."""
_MIN_LINE_MARK, _MIN_BAR = 0.5, 1.2
"""The least ink of a mark on a line, and of a bar, as the width in pixels of a black line."""
_MAX_SOLUTIONS_IF_MISREAD = 200
"""The loss of a clue or two seldom leaves more solutions than this, and the loss of a rule leaves thousands."""


class _Sign(NamedTuple):
    """Something that stands for a rule if its `amount` reaches the `least` that ordinary grids never do."""

    seen: Message
    amount: float
    least: float


def may_have_other_rules(reading: Reading) -> bool:
    """Tell whether a grid that reads as a proper classic puzzle may yet have rules that only its ruling can show."""
    layout, solution = reading.board.layout, reading.outcome.solution
    has_mended_clue = any("given" in (repair.from_kind, repair.to_kind) for repair in reading.repairs)
    # The one solution of a grid that is fuller than setters leave it may be owed to its player.
    if not solution or is_crowded(reading.board.givens.digits) or has_mended_clue:
        return True
    # Hardly any solution suits diagonals or windows by chance.
    return any(not find_clashes(extended, solution) for extended in list_extensions(layout))


def describe_unknown_rules(evidence: Evidence, reading: Reading) -> Message | None:
    """Return the words for what a grid shows of a rule that is not known, if it shows any."""
    if evidence.ruling is None:
        return None
    layout = reading.board.layout
    # Chance marks grow in number with the cells. A plain sign may be printed in only a part of a large puzzle.
    scale = max(len(layout.cells) / (CLASSIC.size * layout.size), 1)
    if seen := _find_first(_list_plain_signs(evidence, evidence.ruling, reading), math.sqrt(scale)):
        return seen
    if reading.outcome.standing != "multiple" or layout.cages or _count_covered_cells(evidence) > 1:
        return None
    seen = _find_first(_list_faint_signs(evidence, evidence.ruling, reading), scale)
    # Pale diagonals and windows leave faint signs too. The answer suggests those rules.
    return seen if seen and not find_completing_layout(layout, reading.board.givens.digits) else None


def _find_first(signs: Iterator[_Sign], scale: float) -> Message | None:
    return next((sign.seen for sign in signs if sign.amount >= scale * sign.least), None)


def _list_plain_signs(evidence: Evidence, ruling: Floats, reading: Reading) -> Iterator[_Sign]:
    layout, covered = reading.board.layout, _count_covered_cells(evidence)
    yield _Sign(say.OPERATORS(), math.inf if shows_operators(evidence) else 0, 1)
    # Marks must be many on a grid that is a proper sudoku without them, or on which something lies.
    least_marked = MIN_MARKED_CELLS * (3 if reading.outcome.solution or covered else 1)
    if not _has_digits_on_discs(ruling, reading):
        yield _Sign(say.FOREIGN_MARKS(), count_marked_cells(ruling, layout, _SURE_MARK), least_marked)
    yield _Sign(say.SLANTING_LINES(), count_slanting_lines(ruling, layout), 2 * layout.size)
    if not _may_be_drawn_by_hand(evidence, reading):
        yield _Sign(say.BARS(), _count_marked_sides(evidence.bars, _MIN_BAR, reading), layout.size)
    if reading.outcome.standing in ("multiple", "unsolvable") and covered <= 1:
        yield _Sign(say.FOREIGN_MARKS(), count_marked_cells(ruling, layout), MIN_MARKED_CELLS)


def _list_faint_signs(evidence: Evidence, ruling: Floats, reading: Reading) -> Iterator[_Sign]:
    layout, size = reading.board.layout, reading.board.layout.size
    yield _Sign(say.OUTSIDE_CLUES(), math.inf if shows_outside_clues(evidence) else 0, 1)
    if _may_be_drawn_by_hand(evidence, reading):
        return
    yield _Sign(say.FAINT_SLANTING_LINES(), count_slanting_lines(ruling, layout), size // 2)
    # The outlines of extra units look like bars. So do the thick cages round sums, and a game's highlights.
    if not layout.extra_units and evidence.sums is None and not (evidence.is_screen and reading.board.entered):
        yield _Sign(say.FAINT_BARS(), _count_marked_sides(evidence.line_marks, _MIN_LINE_MARK, reading), 2 * size)
    # Many ordinary grids are shaded, so shading is blamed only if no misreading can be.
    if not _may_have_lost_clues(reading):
        yield _Sign(say.FAINT_SHADING(), count_unexplained_shading(ruling, reading.board, evidence.is_screen), size)


def _has_digits_on_discs(ruling: Floats, reading: Reading) -> bool:
    """Tell whether a proper puzzle's marks keep to its digits. Those of a rule would lie in its blank cells too."""
    is_marked, is_blank = ruling[RulingMap.FOREIGN_MARK] > 0, np.array(reading.board.digits) == 0
    by_chance = is_marked.sum() * is_blank.mean()
    return bool(reading.outcome.solution and MIN_MARKED_CELLS * (1 + (is_marked & is_blank).sum()) < by_chance)


def _may_be_drawn_by_hand(evidence: Evidence, reading: Reading) -> bool:
    """Tell whether a puzzle may well have been copied out by hand. The lines of such a grid look marked."""
    # A grid with hardly any digits shows neither print nor a hand.
    has_digits = (evidence.written > 0.5).mean() >= MIN_CLUE_SHARE
    may_be_copy = not reading.tells_entries or (has_digits and measure_copy_cost(evidence) < -math.log(MIN_SUPPORT))
    return bool(may_be_copy and not evidence.is_screen)


def _may_have_lost_clues(reading: Reading) -> bool:
    """Tell whether a grid's doubtful cells may be why it has several solutions."""
    layout, givens = reading.board.layout, reading.board.givens.digits
    if len(reading.doubtful_clues - reading.find_doubted("hidden")) > layout.size // 2:
        return True
    # Printed shapes can pass for covers, but then for many.
    if reading.doubtful_clues and len(reading.find_doubted("hidden")) <= 2:
        with suppress(TooLargeError):
            solutions = find_solutions(layout, givens, _MAX_SOLUTIONS_IF_MISREAD + 1, TRIAL_BUDGET) or []
            return len(solutions) <= _MAX_SOLUTIONS_IF_MISREAD
    return False


def _count_covered_cells(evidence: Evidence) -> int:
    """Count the cells that are plainly covered, or may lie outside the picture. A printed shape looks half covered."""
    hidden, layout = evidence.classes[:, CellClass.HIDDEN], evidence.layout
    is_on_border = np.array([len(layout.neighbours(cell)) < 4 for cell in layout.cells])
    return int((hidden >= np.where(is_on_border, CUT_OFF_HIDDEN, 2 * CUT_OFF_HIDDEN)).sum())


def _count_marked_sides(ink: Floats | None, least: float, reading: Reading) -> int:
    """Count the cells' sides that have a mark. In a killer or a jigsaw, the walls explain them all."""
    layout = reading.board.layout
    if ink is None or layout.cages or layout.regions:
        return 0
    return int((ink > least).sum())
