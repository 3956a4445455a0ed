"""Decides when a grid that has been read is not to be answered, and says why without blaming the photo falsely."""

from ...errors import RefusedPuzzleError, UnknownRulesError
from ...text import pictures, rules
from ...text.message import Message
from ..recognition.evidence import Evidence
from .photo import decode_evidence
from .reading import Reading
from .unknown_rules import describe_unknown_rules

_MAX_DOUBTS = 20
"""Naming more doubtful clues than this is no help."""


def find_refusal(
    evidence: Evidence, reading: Reading, advice: Message | None, knows_rules: bool
) -> RefusedPuzzleError | None:
    """Return why a grid is not to be answered, if it is not. The user who `knows_rules` has named them."""
    layout = reading.board.layout
    if not knows_rules and (seen := _find_unknown_rules(evidence, reading)):
        # Solved without them, it would be another puzzle.
        cause = rules.SEEN_IN_PICTURE(layout=layout, seen=seen)
        return UnknownRulesError(rules.PICTURE_REFUSED(cause=cause, known=rules.KNOWN_RULES()))
    if len(reading.doubtful_clues) > _MAX_DOUBTS and not reading.outcome.solution:
        cause = pictures.CAGES_UNREAD(layout=layout) if layout.cages else pictures.DIGITS_UNREAD(layout=layout)
        return RefusedPuzzleError(pictures.REFUSAL(cause=cause, advice=advice or pictures.TYPE_IT_IN()))
    return None


def _find_unknown_rules(evidence: Evidence, reading: Reading) -> str | None:
    """Corrections can show that a grid is a proper sudoku after all. A wrong one does not hide what the grid shows."""
    seen = describe_unknown_rules(evidence, reading)
    if not seen and reading.corrected and not reading.outcome.solution:
        return describe_unknown_rules(evidence, decode_evidence(evidence))
    return seen
