"""Decides which of the user's earlier corrections still hold, by how each cell looked then and how it looks now.

A correction overrules the ink that the user saw, and no other. So it holds only while no rival reading of its cell
has become much likelier than it was.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.board import Board
from ...puzzle.corrected_ink import CorrectedInk
from ...puzzle.doubt import Doubt
from ..decoding.corrections import Correction, DigitCorrection, NotesCorrection
from ..decoding.notes import decide_notes
from ..decoding.reading import Reading
from ..recognition.evidence import CellClass, Evidence
from .earlier import MIN_SEEN_BEFORE, Continuation

_MIN_RIVAL = 0.15
"""A reading with a lower probability than this is no sign of new ink."""
_MAX_GAIN = 10.0
"""The odds of a reading may grow so many times through another light or angle alone."""
_MAX_CHANCE = 0.999
"""Beyond this, the reader's probabilities say nothing more about the ink."""
_MIN_UNSEEN_BEFORE = 0.5
"""From this probability of a cover or a blot, the user has vouched for a cell that the picture did not show."""
_MIN_PLAIN = 0.5
_MIN_STRANGE_PRINT = 0.9
_DECIMALS = 4


def describe_ink(evidence: Evidence, board: Board, cells: Iterable[int]) -> list[CorrectedInk]:
    """Return what the image alone says of some cells."""
    chances, notes = _tabulate(evidence).round(_DECIMALS), decide_notes(evidence, board)
    return [
        CorrectedInk(board.layout.name(cell), tuple(chances[cell].tolist()), notes[cell] if notes else ())
        for cell in cells
    ]


def carry_corrections(since: Continuation, evidence: Evidence, later: Reading) -> Continuation:
    """Add the corrections that hold, and a question for each cell that may or may not have been rewritten."""
    board = since.earlier.board
    clues = dict(since.clues)
    held, disputes = [], [*since.disputes, *_find_strange_print(since, evidence)]
    for before in since.earlier.corrected:
        cell = board.layout.cell_named(before.cell)
        told = board.digits[cell]
        if board.givens.digits[cell]:
            # Nobody rewrites a clue. But what the user called one may have been their own digit. That shows if the cell
            # was plainly bare, or plainly held that digit, and now has another entry.
            was_plain = bool(before.chances) and max(before.chances[0], before.chances[told]) >= _MIN_PLAIN
            if was_plain and later.board.entries.digits[cell] not in (0, told):
                disputes.append(Doubt(before.cell, "clue", (told,)))
                clues.pop(cell, None)
            else:
                held.append(_repeat_correction(board, cell, ()))
            continue
        (now,) = describe_ink(evidence, later.board, [cell])
        then = np.array(before.chances or [MIN_SEEN_BEFORE] * len(now.chances))
        if _is_still_covered(then, evidence, cell) or not _has_new_rival(then, np.array(now.chances), told):
            marks = board.notes[cell] if now.notes == before.notes else now.notes
            held.append(_repeat_correction(board, cell, marks))
        elif later.board.digits[cell] != told and since.earlier.may_have_overruled(cell, later.board.digits[cell]):
            # This may be the same misreading in a sharper picture, so it is no ground for an accusation.
            disputes.append(Doubt(before.cell, "entry", (told,)))
    answered = {correction.cell for correction in held}
    unanswered = tuple(each for each in disputes if each.cell not in answered)
    return replace(since, clues=clues, held=tuple(held), disputes=unanswered)


def _tabulate(evidence: Evidence) -> Floats:
    """Return the `chances` of a CorrectedInk for each cell. Even unclear ink is more like some digits than others."""
    blank = evidence.blank
    digits = (1 - blank)[:, None] * evidence.digits[:, : evidence.size]
    return np.asarray(np.clip(np.column_stack([blank, digits, 1 - blank - evidence.written]), 0, 1))


def _is_still_covered(then: Floats, evidence: Evidence, cell: int) -> bool:
    """Tell whether a cell could not be seen before, and is now too well covered to show a rival reading.

    The odds of a cover, and the reader's guess at what lies under it, vary widely between pictures of the same cover.
    """
    return bool(then[-1] >= _MIN_UNSEEN_BEFORE and evidence.classes[cell, CellClass.HIDDEN] > 1 - _MIN_RIVAL)


def _has_new_rival(then: Floats, now: Floats, told: int) -> bool:
    odds_then, odds_now = (each / (1 - np.minimum(each, _MAX_CHANCE)) for each in (then, now))
    is_new = (now >= _MIN_RIVAL) & (odds_now > _MAX_GAIN * odds_then)
    is_new[told] = False
    return bool(is_new.any())


def _repeat_correction(board: Board, cell: int, marks: tuple[int, ...]) -> Correction:
    name = board.layout.name(cell)
    if not board.digits[cell]:
        return NotesCorrection(name, marks)
    return DigitCorrection(name, board.digits[cell], "entry" if cell in board.entered else "given")


def _find_strange_print(since: Continuation, evidence: Evidence) -> list[Doubt]:
    """Return a doubt for print in each cell that had no clue, so that none becomes an entry unasked.

    Where the paper was blank, it may be showing through from the next page. Where there was an entry, it may be a clue
    that a crease or a smudge had bent out of shape.
    """
    if evidence.is_screen:
        return []
    board, is_printed = since.earlier.board, evidence.classes[:, CellClass.PRINT] >= _MIN_STRANGE_PRINT
    doubts = []
    for cell in sorted(since.unprinted):
        if is_printed[cell] and not board.digits[cell]:
            doubts.append(Doubt(board.layout.name(cell), "entry", (0,)))
        elif is_printed[cell] and since.seen.givens.digits[cell] == board.digits[cell]:
            doubts.append(Doubt(board.layout.name(cell), "kind"))
    return doubts
