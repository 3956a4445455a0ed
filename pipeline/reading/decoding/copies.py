"""Lists the ways in which a puzzle that was copied by hand may be parted into its clues and the player's entries.

A second pen tells the two apart, and the rules then say which pen wrote the clues. With one pen, only a digit that does
not fit is known to be the player's.
"""

import math
from typing import NamedTuple

import numpy as np

from ...errors import TooLargeError
from ...inputs.arrays import Floats, Ints
from ...puzzle.board import is_crowded
from ...puzzle.layout import Layout
from ...puzzle.solver import TRIAL_BUDGET, find_solutions
from ...puzzle.validator import find_clashes
from ..recognition.evidence import Evidence
from .cheapest import MAX_LISTED_SOLUTIONS
from .pens import tell_pens_apart

_PALER_PEN_PLAYS = 0.75
"""More people play in pencil over pen than the other way round."""
_PENS_MEAN_NOTHING = 0.03
"""Two clear pens may still not be those of the clues and the entries, as when one pen ran dry."""
_MISLEADING_INK = 0.002
"""However clear a digit's ink is, it is the other pen's at these odds, as when it was retraced."""


class CopyParting(NamedTuple):
    """Each cell's chance that its digit was `entered`, and the `cost` of that. Other entries may be among the rest."""

    entered: Floats
    cost: float
    tells_entries: bool


def list_copy_partings(evidence: Evidence, digits: Ints) -> list[CopyParting]:
    """Return the partings of a copy's `digits`: those for one pen, and then for each of two pens as the player's."""
    partings = []
    for entered, probability in _list_playing_pens(evidence, digits):
        clues, cost = digits * (entered < 0.5), -math.log(probability)
        # Among more digits than a setter gives, some are the player's. Among fewer, a fault may be a miscopied clue.
        if not is_crowded(clues.tolist()):
            partings.append(CopyParting(entered, cost, tells_entries=bool(entered.any())))
            continue
        for misfits in _list_misfitting_sets(evidence.layout, clues) or [np.zeros(len(clues))]:
            partings.append(CopyParting(np.maximum(entered, misfits), cost, tells_entries=False))
    return partings


def _list_playing_pens(evidence: Evidence, digits: Ints) -> list[tuple[Floats, float]]:
    """Return each cell's chance of being in a pen of the player's own, with the probability of each such pen."""
    no_pen = np.zeros(len(digits))
    if evidence.inks is None:
        return [(no_pen, 1)]
    two, paler = tell_pens_apart(evidence.inks, digits > 0)
    if two < _MISLEADING_INK:
        return [(no_pen, 1)]
    paler, two = paler.clip(_MISLEADING_INK, 1 - _MISLEADING_INK), two * (1 - _PENS_MEAN_NOTHING)
    return [(no_pen, 1 - two), (paler, two * _PALER_PEN_PLAYS), (1 - paler, two * (1 - _PALER_PEN_PLAYS))]


def _list_misfitting_sets(layout: Layout, digits: Ints) -> list[Floats]:
    """Return the smallest sets of repeated digits without which a grid can be finished, as 1 in each of their cells."""
    repeated = [cell for clash in find_clashes(layout, digits.tolist()) for cell in clash.cells]
    if not repeated:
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
