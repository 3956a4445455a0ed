"""Decides when a grid that has been read is not to be answered, and says why without blaming the photo falsely."""

from ...errors import RefusedPuzzleError, UnknownRulesError
from ...puzzle.board import MIN_CLUE_SHARE
from ...puzzle.units import Unit
from ...puzzle.validator import find_clashes
from ...text import pictures, rules
from ...text.message import Message
from ..recognition.evidence import Evidence
from ..recognition.ruling import shows_cage_lines, shows_sums
from .killers import can_have_cages
from .photo import decode_evidence
from .priors import ASKING_LEVEL
from .reading import Reading
from .regions import shows_boxes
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
    if not knows_rules and _has_unseen_regions(evidence, reading):
        return UnknownRulesError(rules.NO_THICK_LINES(layout=layout))
    if not knows_rules and _has_unread_cages(evidence, reading):
        if not can_have_cages(layout):
            return UnknownRulesError(rules.LARGE_KILLER(layout=layout))
        cause = pictures.CAGES_UNREAD(layout=layout)
        return RefusedPuzzleError(pictures.REFUSAL(cause=cause, advice=advice or pictures.TYPE_IT_IN()))
    if _count_unread_clues(evidence, reading) > _MAX_DOUBTS and not reading.outcome.solution:
        cause = pictures.CAGES_UNREAD(layout=layout) if layout.cages else pictures.DIGITS_UNREAD(layout=layout)
        return RefusedPuzzleError(pictures.REFUSAL(cause=cause, advice=advice or pictures.TYPE_IT_IN()))
    return None


def _find_unknown_rules(evidence: Evidence, reading: Reading) -> Message | None:
    """Corrections can show that a grid is a proper sudoku after all. A wrong one does not hide what the grid shows."""
    seen = describe_unknown_rules(evidence, reading)
    if not seen and reading.corrected and not reading.outcome.solution:
        return describe_unknown_rules(evidence, decode_evidence(evidence))
    return seen


def _has_unseen_regions(evidence: Evidence, reading: Reading) -> bool:
    """Tell whether the clues fail only in boxes that the grid does not show, as a faintly ruled jigsaw's would."""
    layout = reading.board.layout
    if evidence.ruling is None or reading.outcome.solutions or layout.regions or layout.cages:
        return False
    in_boxes = [
        isinstance(clash.group, Unit) and clash.group.is_box
        for clash in find_clashes(layout, reading.board.givens.digits)
    ]
    # A misread clue clashes in a row or a column about as often as in a box.
    lead = 2 * sum(in_boxes) - len(in_boxes)
    is_clear_print = reading.tells_entries and not reading.doubtful_clues
    is_plain = lead > 1 or (all(in_boxes) and is_clear_print)
    return is_plain and not shows_boxes(evidence.ruling, layout)


def _has_unread_cages(evidence: Evidence, reading: Reading) -> bool:
    """Tell whether a grid has sums or cages' lines in place of clues, and yet hardly any cages were made out."""
    layout, clues = reading.board.layout, sum(map(bool, reading.board.givens.digits))
    if evidence.ruling is None or reading.outcome.solution:
        return False
    if layout.cages:
        return clues + sum(len(cage.cells) for cage in layout.cages) < MIN_CLUE_SHARE * len(layout.cells)
    has_lines = shows_cage_lines(evidence.ruling, layout.size)
    if clues < MIN_CLUE_SHARE * len(layout.cells):
        return has_lines or shows_sums(evidence.ruling, layout.size)
    # A killer's entries can pass for a puzzle that was copied by hand. Only cages' lines tell the two apart, because
    # the pencil marks in such a copy look like sums.
    return has_lines and not reading.tells_entries and not evidence.is_screen


def _count_unread_clues(evidence: Evidence, reading: Reading) -> int:
    """An app's digits may be plain to read and fit together, with only the question of whose they are left open."""
    if evidence.is_screen and reading.outcome.solutions:
        return int((evidence.confidence[list(reading.doubtful_clues)] < 1 - ASKING_LEVEL).sum())
    return len(reading.doubtful_clues)
