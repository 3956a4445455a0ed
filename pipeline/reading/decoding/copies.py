"""Lists the ways in which a puzzle that was copied by hand may be parted into its clues and the player's entries.

A second pen tells the two apart, and the rules then say which pen wrote the clues. With one pen, only a digit that does
not fit is known to be the player's.
"""

import math

import numpy as np

from ...errors import TooLargeError
from ...inputs.arrays import Floats, Ints
from ...puzzle.layout import Layout
from ...puzzle.solver import find_solutions
from ...puzzle.validator import find_clashes
from ..recognition.evidence import Evidence
from .cheapest import MAX_LISTED_SOLUTIONS, TRIAL_BUDGET
from .pens import tell_pens_apart
from .priors import MAX_CLUE_SHARE
from .themes import Parting

_PALER_PEN_PLAYS = 0.75
"""More people play in pencil over pen than the other way round."""
_MISLEADING_INK = 0.002
"""However clear the inks are, they may mislead at these odds, as a retraced digit or a deep shadow does."""


def list_copy_partings(evidence: Evidence, digits: Ints) -> list[Parting]:
    """Return the partings of a copy's `digits`: those for one pen, and then each of two pens as the player's."""
    in_one_pen = _list_misfitting_sets(evidence.layout, digits) or [np.zeros(len(digits))]
    if evidence.inks is None:
        return [Parting(entered, 0) for entered in in_one_pen]
    pens = tell_pens_apart(evidence.inks, digits > 0)
    partings = [Parting(entered, -math.log(max(1 - pens.two, _MISLEADING_INK))) for entered in in_one_pen]
    if pens.two > _MISLEADING_INK:
        paler = pens.paler.clip(_MISLEADING_INK, 1 - _MISLEADING_INK)
        partings.append(Parting(paler, -math.log(pens.two * _PALER_PEN_PLAYS)))
        partings.append(Parting(1 - paler, -math.log(pens.two * (1 - _PALER_PEN_PLAYS))))
    return partings


def _list_misfitting_sets(layout: Layout, digits: Ints) -> list[Floats]:
    """Return the smallest sets of repeated digits without which a grid can be finished, as 1 in each of their cells.

    A grid with no more digits than a setter gives has none, since its fault is as likely to be a miscopied clue.
    """
    repeated = [cell for clash in find_clashes(layout, digits.tolist()) for cell in clash.cells]
    if not repeated or np.count_nonzero(digits) <= MAX_CLUE_SHARE * len(digits):
        return []
    rest = digits.copy()
    rest[repeated] = 0
    try:
        solutions = find_solutions(layout, rest.tolist(), MAX_LISTED_SOLUTIONS + 1, TRIAL_BUDGET)
    except TooLargeError:
        return []
    if not solutions or len(solutions) > MAX_LISTED_SOLUTIONS:
        return []
    sets = np.unique((np.array(solutions) != digits) & (digits > 0), axis=0)
    sizes = sets.sum(axis=1)
    return list(sets[sizes == sizes.min()].astype(float))
