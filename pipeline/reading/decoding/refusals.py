"""Decides when a grid that has been read is not to be answered, and says why without blaming the photo falsely."""

import numpy as np

from ...errors import RefusedPuzzleError, UnknownRulesError
from ..recognition.evidence import Evidence, RulingMap
from .reading import Reading
from .regions import has_unexplained_shading

_KNOWN = "sudokulens knows classic, diagonal, windoku, jigsaw and killer sudokus."
_MIN_MARKED_CELLS = 4
"""Fewer cells with foreign marks than this are a player's doodles or the network's slips."""
_MIN_MARKED_CELLS_IF_EXPLAINED = 12
"""A grid that is a proper sudoku without them, or is partly covered, needs this many to be taken for another puzzle."""
_MIN_SURE_MARK_LOG_ODDS = 2.0
_MIN_OPERATORS = 3
_MAX_DOUBTS = 20
"""Naming more doubtful clues than this is no help."""


def find_refusal(
    evidence: Evidence, reading: Reading, advice: str | None, knows_rules: bool
) -> RefusedPuzzleError | None:
    """Return why a grid is not to be answered, if it is not. The user who `knows_rules` has named them."""
    layout = reading.board.layout
    if not knows_rules and (seen := _describe_unknown_rules(evidence, reading)):
        # Solved without them, it would be another puzzle.
        return UnknownRulesError(f"This {layout} puzzle has {seen}. {_KNOWN}")
    if len(reading.doubtful_clues) > _MAX_DOUBTS and not reading.outcome.solution:
        remedy = advice or "If they are clear in the picture, their style is new to sudokulens: type the puzzle in."
        what = "cages" if layout.cages else "digits"
        return RefusedPuzzleError(f"The {layout} grid was found, but its {what} cannot be read. {remedy}")
    return None


def _describe_unknown_rules(evidence: Evidence, reading: Reading) -> str | None:
    if evidence.ruling is None:
        return None
    marked = (evidence.ruling[RulingMap.FOREIGN_MARK] > _MIN_SURE_MARK_LOG_ODDS).sum()
    if evidence.operators is not None and (evidence.operators > 0.5).sum() >= _MIN_OPERATORS:
        return "arithmetical signs in its cages, as a KenKen has"
    is_explained = reading.outcome.solution or reading.find_doubted("hidden")
    if marked >= (_MIN_MARKED_CELLS_IF_EXPLAINED if is_explained else _MIN_MARKED_CELLS):
        return "marks such as lines, dots or arrows, which stand for rules of their own"
    if _needs_its_shading(evidence, reading):
        return "shaded cells that seem to stand for a rule of their own"
    return None


def _needs_its_shading(evidence: Evidence, reading: Reading) -> bool:
    assert evidence.ruling is not None
    if reading.outcome.standing != "multiple" or reading.doubts or evidence.is_screen or reading.board.layout.cages:
        return False
    return has_unexplained_shading(evidence.ruling, reading.board.layout, np.array(reading.board.givens.digits) > 0)
