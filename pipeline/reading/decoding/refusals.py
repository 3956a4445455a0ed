"""Decides when a grid that has been read is not to be answered, and says why without blaming the photo falsely."""

from ...errors import RefusedPuzzleError, UnknownRulesError
from ..recognition.evidence import Evidence
from .photo import decode_evidence
from .reading import Reading
from .unknown_rules import describe_unknown_rules

_KNOWN = "sudokulens knows classic, diagonal, windoku, jigsaw and killer sudokus."
_MAX_DOUBTS = 20
"""Naming more doubtful clues than this is no help."""


def find_refusal(
    evidence: Evidence, reading: Reading, advice: str | None, knows_rules: bool
) -> RefusedPuzzleError | None:
    """Return why a grid is not to be answered, if it is not. The user who `knows_rules` has named them."""
    layout = reading.board.layout
    if not knows_rules and (seen := _find_unknown_rules(evidence, reading)):
        # Solved without them, it would be another puzzle.
        return UnknownRulesError(f"This {layout} puzzle has {seen}. {_KNOWN}")
    if len(reading.doubtful_clues) > _MAX_DOUBTS and not reading.outcome.solution:
        remedy = advice or "If they are clear in the picture, their style is new to sudokulens: type the puzzle in."
        what = "cages" if layout.cages else "digits"
        return RefusedPuzzleError(f"The {layout} grid was found, but its {what} cannot be read. {remedy}")
    return None


def _find_unknown_rules(evidence: Evidence, reading: Reading) -> str | None:
    """Corrections can show that a grid is a proper sudoku after all. A wrong one does not hide what the grid shows."""
    seen = describe_unknown_rules(evidence, reading)
    if not seen and reading.corrected and not reading.outcome.solution:
        return describe_unknown_rules(evidence, decode_evidence(evidence))
    return seen
