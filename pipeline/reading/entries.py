"""Evidence and the solution -> what the player wrote, without mending the player's mistakes."""

from dataclasses import dataclass

import numpy as np

from ..ocr.reader import Evidence, Seen
from ..rules.solver import Digits
from ..rules.units import CELLS

_NEAR_TIE = 9.0
"""Odds up to which the rules may choose the innocent reading. Few entries are wrong, and a wrong one is any of eight
digits, so even at these odds a misreading is many times likelier than a slip."""
_CLEAR = 200.0
"""Odds from which a wrong digit is called a mistake. Between the two, the cell is doubtful."""
_CLEAR_OF_BLANK = _CLEAR / 8
"""The same against no digit at all. The reader takes all digits as equally likely, so it underrates the right one
about eightfold, and a blank not at all."""
_LEGIBLE = 0.9
"""A mark that the reader cannot name is unlike what it has learnt, and then even its long odds are no proof."""
_MAYBE_WRITTEN = 0.25
"""A cell taken as blank is doubtful if a wrong digit has this share of its probability."""


@dataclass(frozen=True)
class Entries:
    """`first` is the reader's own choice; `digits` is what stands. See `Reading` for the sets."""

    first: Digits
    digits: Digits
    open: frozenset[int]
    hard: frozenset[int]


def decide_entries(evidence: Evidence, givens: Digits, solution: Digits | None) -> Entries:
    blank = evidence.kinds[:, [Seen.EMPTY, Seen.NOTES, Seen.OTHER]].sum(axis=1, keepdims=True)
    # A cell that the givens do not claim holds handwriting, if it holds a digit at all.
    chances = np.hstack([blank, evidence.kinds[:, Seen.ENTRY, None] * evidence.digits])
    chances /= chances.sum(axis=1, keepdims=True)
    first, digits = [0] * 81, [0] * 81
    unsettled, hard = set(), set()
    for cell in (cell for cell in CELLS if not givens[cell]):
        chance = chances[cell].tolist()
        runner_up, best = sorted(chance)[-2:]
        first[cell] = digits[cell] = chance.index(best)
        rivals = [digit for digit in range(10) if digit != first[cell] and not _ruled_out(digit, chance)]
        if rivals:
            hard.add(cell)
        if solution is None:
            if best < _NEAR_TIE * runner_up:
                unsettled.add(cell)
            continue
        innocent = max((0, solution[cell]), key=chance.__getitem__)
        if best < _NEAR_TIE * chance[innocent]:
            digits[cell] = innocent
            wrong = max(chance[digit] for digit in range(1, 10) if digit != solution[cell])
            if innocent == 0 and wrong > _MAYBE_WRITTEN:
                unsettled.add(cell)
        elif 0 in rivals or solution[cell] in rivals or best < _LEGIBLE:
            unsettled.add(cell)
    return Entries(tuple(first), tuple(digits), frozenset(unsettled), frozenset(hard))


def _ruled_out(digit: int, chance: list[float]) -> bool:
    return max(chance) >= (_CLEAR if digit else _CLEAR_OF_BLANK) * chance[digit]
