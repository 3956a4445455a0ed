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


def measure_lone_marks(evidence: Evidence) -> Floats:
    """Return each cell's probability that what looks like an entry is only a pencil mark of that digit."""
    by_hand = evidence.classes[:, CellClass.HANDWRITING]
    if evidence.notes is None:
        return np.zeros(len(by_hand))
    chances = _get_chances(evidence.notes)
    is_marked = (chances * evidence.digits).sum(axis=1)
    # The reader has seen the whole grid. Where it is sure of an entry, it is not overruled.
    gain = evidence.classes[:, CellClass.EMPTY] * (_measure_second_opinion(is_marked) - 1)
    # A small entry looks like one mark to both networks. Only a second mark beside it tells the reader anything new.
    is_one_of_two = np.minimum(is_marked, np.sort(chances, axis=1)[:, -2])
    gain += evidence.classes[:, CellClass.NOTES] * (_measure_second_opinion(is_one_of_two) - 1)
    return np.asarray(by_hand * gain / (by_hand + evidence.blank + gain))


def measure_unexplained_marks(evidence: Evidence) -> Floats:
    """Return each cell's probability of ink that passes for pencil marks, but may be an entry beside something else.

    That is so where a close look finds no mark that it can read, and yet the cell as a whole looks like one digit.
    """
    if evidence.notes is None or evidence.is_screen:
        return np.zeros(len(evidence.classes))
    is_illegible = 1 - _get_chances(evidence.notes).max(axis=1)
    is_one_digit = evidence.digits.max(axis=1) ** 2
    return np.asarray(evidence.classes[:, CellClass.NOTES] * is_illegible * is_one_digit)


def _measure_second_opinion(chances: Floats) -> Floats:
    """Return the odds that the close look at a cell's small digits gives for a mark. It says nothing against one."""
    return np.asarray(np.clip(chances / (1 - chances + 1e-9), 1, _MAX_SECOND_OPINION))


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
    odds = _measure_second_opinion(_get_chances(evidence.notes).max(axis=1))
    noted = odds * (evidence.classes[:, CellClass.NOTES] + measure_lone_marks(evidence))
    has_notes = (noted > evidence.classes[:, [CellClass.EMPTY, CellClass.STRUCK]].max(axis=1)) & (
        np.array(board.digits) == 0
    )
    notes: list[tuple[int, ...]] = [()] * len(layout.cells)
    for cell in np.flatnonzero(has_notes).tolist():
        weights = np.ones(10)
        weights[[givens[peer] for peer in layout.peers[cell]]] = _RULED_OUT_WEIGHT
        weights[0], weights[layout.size + 1 :] = _NOTHING_WEIGHT, 0
        # A digit is noted if the mark that looks most like it is more like it than like anything else.
        readings = (evidence.notes[cell] * weights).argmax(axis=1).tolist()
        notes[cell] = tuple(digit for digit in layout.digits if readings[digit - 1] == digit)
    return tuple(notes)
