"""Makes a reading of a photographed grid from its evidence."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..puzzle.board import Board, combine
from ..puzzle.layout import Layout, Rule
from ..recognition.evidence import CellClass, Evidence
from .corrections import Correction, apply_corrections
from .doubts import Decision, describe_doubt, raise_doubts
from .entries import decide_entries
from .givens import decide_givens
from .reading import Kind, Reading, Repair

_logger = logging.getLogger(__name__)

_MIN_CLUE_SHARE = 0.2
"""No classic puzzle with a smaller share of its cells given, which is 17 of them, has a single solution."""
_MAX_CLUE_SHARE = 0.56
"""No setter gives a larger share of the cells, so a fuller grid holds some of the player's digits."""
_MIN_SURE_CLASS = 0.995
"""From this probability, a cell is surely print or surely handwriting."""
_MAX_STRAY_PRINT = 5
"""So few givens beside a puzzle's worth of handwriting are misread handwriting."""
_IMPOSSIBLE = 1e-12


def decode_evidence(
    evidence: Evidence,
    corrections: Sequence[Correction] = (),
    rules: Sequence[Rule] | None = None,
    switched_off: Collection[str] = (),
) -> Reading:
    """Decide the givens, the entries and the doubts. `switched_off` names doubt rules that are not to be run."""
    layout = Layout.of_size(evidence.size).with_rules(rules or ())
    decision, tells_entries = _decide_print_or_copy(evidence, layout)
    if corrections:
        # A correction is evidence beyond doubt, so the rest of the grid is decided again in its light.
        board, corrected = apply_corrections(decision.board, corrections)
        decision = replace(
            _decide(_make_certain(decision.evidence, board, corrected), layout),
            corrected=corrected,
            uncorrected=decision.board,
            copied_by_hand=decision.copied_by_hand,
        )
    reading = _make_reading(decision, tells_entries or bool(decision.board.entered), switched_off)
    _logger.info(
        "Decoded %r: %s. Repairs: %d. Doubts: %d.",
        *(reading.board, reading.outcome.standing, len(reading.repairs), len(reading.doubts)),
    )
    return reading


def _decide_print_or_copy(evidence: Evidence, layout: Layout) -> tuple[Decision, bool]:
    """Return the decision, and whether it tells entries from givens. With no print, the handwriting is the puzzle."""
    as_printed = _decide(evidence, layout)
    board = as_printed.board
    fewest_clues, most_clues = _MIN_CLUE_SHARE * len(layout.cells), _MAX_CLUE_SHARE * len(layout.cells)
    if not board.entered or (evidence.classes[:, CellClass.PRINT] > _MIN_SURE_CLASS).sum() >= fewest_clues:
        return as_printed, True
    classes = evidence.classes.copy()
    classes[:, CellClass.PRINT], classes[:, CellClass.HANDWRITING] = evidence.written, _IMPOSSIBLE**3
    as_copied = _decide(replace(evidence, classes=classes), layout)
    filled = sum(map(bool, board.digits))
    clues = filled - len(board.entered)
    could_be_a_copy = filled <= most_clues and as_copied.givens.outcome.solution
    if clues <= _MAX_STRAY_PRINT or (could_be_a_copy and clues < fewest_clues):
        return as_copied, False
    if could_be_a_copy and evidence.classes[:, CellClass.HANDWRITING].max() < _MIN_SURE_CLASS:
        return replace(as_copied, copied_by_hand=board.entered), False
    return as_printed, True


def _decide(evidence: Evidence, layout: Layout) -> Decision:
    givens = decide_givens(evidence, layout)
    entries = decide_entries(evidence, givens.digits, givens.outcome.solution)
    return Decision(evidence, givens, entries, combine(givens.digits, entries.digits, layout))


def _make_certain(evidence: Evidence, board: Board, cells: Collection[int]) -> Evidence:
    """Return evidence that leaves no doubt that some cells are as the board has them."""
    classes, digits = evidence.classes.copy(), evidence.digits.copy()
    for cell in cells:
        classes[cell] = digits[cell] = _IMPOSSIBLE
        if not board.digits[cell]:
            classes[cell, CellClass.EMPTY] = 1
        else:
            classes[cell, CellClass.HANDWRITING if cell in board.entered else CellClass.PRINT] = 1
        digits[cell, board.digits[cell] - 1] = 1
    return replace(evidence, classes=classes, digits=digits)


def _make_reading(decision: Decision, tells_entries: bool, switched_off: Collection[str]) -> Reading:
    evidence, givens, board = decision.evidence, decision.givens, decision.board
    first_entries = decision.entries.first
    if givens.first != givens.digits:
        first_entries = decide_entries(evidence, givens.first, None).first
    first = combine(givens.first, first_entries, board.layout)
    first_kinds, kinds = _list_kinds(first, evidence), _list_kinds(board, evidence)
    repairs = [
        Repair(board.layout.name(cell), first.digits[cell], board.digits[cell], first_kinds[cell], kinds[cell])
        for cell in board.layout.cells
        if (first.digits[cell], first_kinds[cell]) != (board.digits[cell], kinds[cell])
    ]
    return Reading(
        board,
        givens.outcome,
        tells_entries=tells_entries,
        doubts=raise_doubts(decision, switched_off),
        hard_to_read=tuple(describe_doubt(decision, cell, "entry") for cell in sorted(decision.entries.hard_to_read)),
        rival_solutions=tuple(solution for _, solution in givens.rivals),
        corrected=decision.corrected,
        repairs=tuple(repairs),
        kinds=kinds,
        confidences=tuple(evidence.confidence.tolist()),
    )


def _list_kinds(board: Board, evidence: Evidence) -> tuple[Kind, ...]:
    has_notes = (evidence.classes[:, CellClass.NOTES] > evidence.classes[:, CellClass.EMPTY]).tolist()
    kinds: list[Kind] = []
    for cell, digit in enumerate(board.digits):
        if digit:
            kinds.append("entry" if cell in board.entered else "given")
        else:
            kinds.append("notes" if has_notes[cell] else "empty")
    return tuple(kinds)
