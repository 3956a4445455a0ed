"""Makes a reading of a photographed grid from its evidence."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace

from ...puzzle.board import Board, combine
from ...puzzle.layout import Rule
from ..recognition.evidence import CellClass, Evidence
from .corrections import Correction, apply_corrections
from .decision import Decision, decide_cells
from .doubts import list_hard_entries, raise_doubts
from .entries import decide_entries
from .kinds import decide_kinds
from .layouts import SeenLayout, list_layouts
from .misfits import find_misfits
from .notes import decide_notes, find_faint_notes, weigh_in_notes
from .reading import Kind, Reading, Repair

_logger = logging.getLogger(__name__)

_IMPOSSIBLE = 1e-12


def decode_evidence(
    evidence: Evidence,
    corrections: Sequence[Correction] = (),
    rules: Sequence[Rule] | None = None,
    switched_off: Collection[str] = (),
) -> Reading:
    """Decide the rules, the givens, the entries and the doubts. `switched_off` names doubt rules not to be run."""
    evidence = weigh_in_notes(_limit_digits(evidence))
    decisions = []
    for seen in list_layouts(evidence, corrections, rules):
        decisions.append(_decide_under(seen, evidence, corrections))
        if decisions[-1].givens.outcome.solution and not decisions[-1].givens.cost:
            break
    reading = _make_reading(min(decisions, key=_rank_decision), switched_off)
    _logger.info(
        "Decoded %s: %s. Repairs: %d. Doubts: %d.",
        *(reading.board, reading.outcome.standing, len(reading.repairs), len(reading.doubts)),
    )
    return reading


def _limit_digits(evidence: Evidence) -> Evidence:
    """Leave a small grid only the digits that it can hold."""
    if evidence.size == evidence.digits.shape[1]:
        return evidence
    digits = evidence.digits.copy()
    digits[:, evidence.size :] *= _IMPOSSIBLE
    digits[:, : evidence.size] += _IMPOSSIBLE
    return replace(evidence, digits=digits / digits.sum(axis=1, keepdims=True))


def _decide_under(seen: SeenLayout, evidence: Evidence, corrections: Sequence[Correction]) -> Decision:
    decision = decide_kinds(evidence, seen)
    first_board = replace(decision.board, notes=decide_notes(evidence, decision.board))
    board, corrected = apply_corrections(first_board, corrections)
    if corrected:
        # A correction is evidence beyond doubt, so the rest of the grid is decided again in its light.
        again = decide_cells(_make_certain(decision.evidence, board, corrected), seen)
        decision = replace(
            decision, evidence=again.evidence, givens=again.givens, entries=again.entries, board=again.board
        )
        decision = replace(decision, corrected=corrected, uncorrected=first_board)
    return replace(decision, board=replace(decision.board, notes=board.notes))


def _rank_decision(decision: Decision) -> tuple[bool, float, bool]:
    """Prefer rules under which the clues, changed as little as can be, have one solution, and then any solution."""
    outcome = decision.givens.outcome
    return outcome.solution is None, decision.givens.cost, not outcome.solutions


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


def _make_reading(decision: Decision, switched_off: Collection[str]) -> Reading:
    evidence, givens, board = decision.evidence, decision.givens, decision.board
    first_entries = decision.entries.first
    if givens.first != givens.digits:
        first_entries = decide_entries(evidence, givens.first, None).first
    first = combine(givens.first, first_entries, board.layout)
    first_kinds, kinds = _list_kinds(first, evidence), _list_kinds(board, evidence)
    repairs = [
        Repair(board.layout.name(cell), first.digits[cell], board.digits[cell], first_kinds[cell], kinds[cell])
        for cell in board.layout.cells
        if (first.digits[cell], cell in first.entered) != (board.digits[cell], cell in board.entered)
    ]
    reading = Reading(
        board,
        givens.outcome,
        tells_entries=decision.tells_entries or bool(board.entered),
        doubts=raise_doubts(decision, switched_off),
        hard_to_read=list_hard_entries(decision),
        rival_solutions=None if decision.doubts_its_layout else tuple(solution for _, solution in givens.rivals),
        faint_notes=find_faint_notes(evidence, decision.corrected),
        corrected=decision.corrected,
        repairs=tuple(repairs),
        kinds=kinds,
        confidences=tuple(evidence.confidence.tolist()),
    )
    if reading.doubtful_clues and (reading.outcome.solution is None or decision.doubts_its_layout):
        misfits = find_misfits(decision, reading.doubtful_clues)
        return replace(reading, misfits=misfits.wrong, suspects=misfits.suspects)
    return reading


def _list_kinds(board: Board, evidence: Evidence) -> tuple[Kind, ...]:
    has_notes = (evidence.classes[:, CellClass.NOTES] > evidence.blank / 2).tolist()
    kinds: list[Kind] = []
    for cell, digit in enumerate(board.digits):
        if digit:
            kinds.append("entry" if cell in board.entered else "given")
        else:
            kinds.append("notes" if has_notes[cell] or board.notes[cell] else "empty")
    return tuple(kinds)
