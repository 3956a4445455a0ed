"""Decides each blank cell's pencil marks. The solution plays no part in it."""

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.board import Board, Notes
from ..recognition.evidence import CellClass, Evidence

_RULED_OUT_WEIGHT = 0.05
"""Players seldom note a digit that a clue already rules out, so such a reading counts this much."""
_NOTHING_WEIGHT = 0.5
"""A cell is known to have marks by now, so a faint one is likelier to be real than the network thinks."""
_MAX_SECOND_OPINION = 30.0
"""The network for small digits has seen few cells without any, so it is trusted only up to these odds."""
_MIN_FAINT_NOTE = 0.01


def _get_chances(notes: Floats) -> Floats:
    """Return each cell's probability of each digit's mark."""
    return notes[:, :, 1:].diagonal(axis1=1, axis2=2)


def find_faint_notes(evidence: Evidence, corrected: frozenset[int]) -> frozenset[tuple[int, int]]:
    """Return the cell and digit of every mark that may be there. Nobody is told that they left one of these out."""
    if evidence.notes is None:
        return frozenset()
    found = np.argwhere(_get_chances(evidence.notes) > _MIN_FAINT_NOTE).tolist()
    return frozenset((cell, index + 1) for cell, index in found if cell not in corrected)


def decide_notes(evidence: Evidence, board: Board) -> Notes:
    """Return the marks of the cells that hold no digit."""
    if evidence.notes is None:
        return ()
    layout, givens = board.layout, board.givens.digits
    # The close look at a cell's small digits is a second opinion on whether it has any.
    clearest = _get_chances(evidence.notes).max(axis=1)
    odds = np.clip(clearest / (1 - clearest + 1e-9), 1, _MAX_SECOND_OPINION)
    no_notes = evidence.classes[:, [CellClass.EMPTY, CellClass.STRUCK]].max(axis=1)
    has_notes = (odds * evidence.classes[:, CellClass.NOTES] > no_notes) & (np.array(board.digits) == 0)
    notes: list[tuple[int, ...]] = [()] * len(layout.cells)
    for cell in np.flatnonzero(has_notes).tolist():
        weights = np.ones(10)
        weights[[givens[peer] for peer in layout.peers[cell]]] = _RULED_OUT_WEIGHT
        weights[0], weights[layout.size + 1 :] = _NOTHING_WEIGHT, 0
        # A digit is noted if the mark that looks most like it is more like it than like anything else.
        readings = (evidence.notes[cell] * weights).argmax(axis=1).tolist()
        notes[cell] = tuple(digit for digit in layout.digits if readings[digit - 1] == digit)
    return tuple(notes)
