"""Makes a reading of a photographed grid from its evidence."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...puzzle.board import Board, combine
from ...puzzle.names import Rule
from ..recognition.evidence import CellClass, Evidence
from .accounts import list_accounts
from .corrections import Correction, apply_corrections
from .doubts import has_rival_styles, list_hard_entries, list_rival_solutions, list_unrepaired, raise_doubts
from .entries import decide_entries
from .layouts import list_layouts
from .misfits import find_misfits
from .notes import decide_notes, find_faint_notes
from .posterior import Posterior, compute_posterior
from .reading import Kind, Reading, Repair
from .spoiling import blame_corrections

_logger = logging.getLogger(__name__)


def decode_evidence(
    evidence: Evidence, corrections: Sequence[Correction] = (), rules: Sequence[Rule] | None = None
) -> Reading:
    """Decide the rules, the givens, the entries and the doubts."""
    decode = partial(_decode, evidence, rules)
    reading = decode(corrections)
    if corrections and reading.outcome.solution is None:
        reading = blame_corrections(reading, corrections, decode)
    _logger.info(
        "Decoded %s: %s. Repairs: %d. Doubts: %d.",
        *(reading.board, reading.outcome.standing, len(reading.repairs), len(reading.doubts)),
    )
    return reading


def _decode(evidence: Evidence, rules: Sequence[Rule] | None, corrections: Sequence[Correction]) -> Reading:
    layouts, accounts = list_layouts(evidence, corrections, rules), list_accounts(evidence)
    posterior = compute_posterior(evidence, layouts, accounts)
    as_read = replace(posterior.board, notes=decide_notes(evidence, posterior.board))
    board, corrected = apply_corrections(as_read, corrections)
    told_clues = None
    if corrected:
        # A correction is evidence beyond doubt, so the rest of the grid is decided again in its light.
        doubted = [as_read.layout.cell_named(doubt.cell) for doubt in raise_doubts(posterior)]
        posterior = compute_posterior(evidence, layouts, [account.correct(board, corrected) for account in accounts])
        told_clues = tuple(
            posterior.best.givens[cell] if cell in doubted else digit
            for cell, digit in enumerate(as_read.givens.digits)
        )
    board = replace(posterior.board, notes=board.notes)
    doubts, repairs = raise_doubts(posterior, told_clues), _list_repairs(posterior, board)
    reading = Reading(
        board,
        posterior.best.outcome,
        tells_entries=_tells_entries(posterior) or bool(board.entered & corrected),
        doubts=doubts,
        has_rival_styles=has_rival_styles(posterior),
        hard_to_read=list_hard_entries(posterior),
        rival_solutions=list_rival_solutions(posterior, doubts),
        faint_notes=find_faint_notes(evidence, corrected),
        corrected=corrected,
        repairs=repairs,
        unrepaired=list_unrepaired(posterior, repairs),
        kinds=_list_kinds(board, evidence, corrected),
        confidences=tuple(1.0 if cell in corrected else each for cell, each in enumerate(evidence.confidence.tolist())),
    )
    if reading.doubtful_clues and (reading.outcome.solution is None or reading.rival_solutions is None):
        misfits = find_misfits(posterior, reading)
        reading = replace(reading, misfits=misfits.wrong, suspects=misfits.suspects)
    return reading


def _tells_entries(posterior: Posterior) -> bool:
    """An app's puzzle all but always has one solution. If it has none here, the player's digits are among its clues."""
    best = posterior.best
    is_mixed_app = posterior.evidence.is_screen and not best.outcome.solution and not posterior.board.entered
    return best.account.tells_entries and not is_mixed_app


def _list_repairs(posterior: Posterior, board: Board) -> tuple[Repair, ...]:
    best, layout = posterior.best, board.layout
    first = combine(
        best.first, decide_entries(best.account, posterior.evidence, layout, best.first, None).digits, layout
    )
    if first.digits == board.digits and first.entered == board.entered:
        return ()
    first_kinds, kinds = (_list_kinds(each, posterior.evidence, best.account.corrected) for each in (first, board))
    return tuple(
        Repair(layout.name(cell), first.digits[cell], board.digits[cell], first_kinds[cell], kinds[cell])
        for cell in layout.cells
        if (first.digits[cell], cell in first.entered) != (board.digits[cell], cell in board.entered)
    )


def _list_kinds(board: Board, evidence: Evidence, corrected: frozenset[int]) -> tuple[Kind, ...]:
    has_notes = set(np.flatnonzero(evidence.classes[:, CellClass.NOTES] > evidence.blank / 2).tolist()) - corrected
    kinds: list[Kind] = []
    for cell, digit in enumerate(board.digits):
        if digit:
            kinds.append("entry" if cell in board.entered else "given")
        else:
            kinds.append("notes" if cell in has_notes or board.notes[cell] else "empty")
    return tuple(kinds)
