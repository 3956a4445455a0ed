"""Decides what the player wrote, without mending the player's mistakes."""

from dataclasses import dataclass

import numpy as np

from ..puzzle.layout import Digits
from ..recognition.evidence import Evidence

_MAX_TIE_ODDS = 9.0
"""Up to these odds, the rules may choose the innocent reading. Few entries are wrong, and a wrong one is any of eight
digits, so even at these odds a misreading is many times likelier than a slip."""
MIN_MISTAKE_ODDS = 200.0
"""From these odds, a wrong digit is called a mistake. Between the two, the cell is doubtful."""
_MIN_MISTAKE_ODDS_AGAINST_BLANK = MIN_MISTAKE_ODDS / 8
"""The same odds against no digit at all. The reader takes all digits as equally likely, so it underrates the right
one about eightfold, and a blank not at all."""
_MIN_LEGIBLE = 0.9
"""A mark with no reading this likely is unlike what the reader has learnt, and then even long odds are no proof."""
_SLIP_RATE = 0.04
"""The share of a player's entries that is taken to be wrong, before the picture is seen."""
_MAX_WRONG_IN_BLANK = 0.25
"""A cell that is taken as blank is doubtful if a wrong digit has more than this probability."""
_MIN_PLAIN_BLANK = 0.999
"""A cell that is this surely blank has no rival reading, and adds next to nothing to the risk of a slip."""


@dataclass(frozen=True)
class Entries:
    """The decision on the cells that hold no clue."""

    first: Digits
    """The reader's own choice."""
    digits: Digits
    """What stands."""
    open: frozenset[int]
    """The cells for which the image leaves right or wrong open."""
    hard_to_read: frozenset[int]
    """The cells that have another plausible reading, right or wrong. The solution plays no part in this."""
    risks: dict[int, float]
    """For each cell that passes as right or blank, the probability that it holds a wrong digit after all."""


def decide_entries(evidence: Evidence, givens: Digits, solution: Digits | None) -> Entries:
    """Judge each cell alone, by the odds of its digit as read against the solution's digit or a blank."""
    blank = np.maximum(1 - evidence.written, evidence.blank)[:, None]
    # A cell that the givens do not claim holds handwriting, if it holds a digit at all.
    table = np.hstack([blank, evidence.written[:, None] * evidence.digits])
    table /= table.sum(axis=1, keepdims=True)
    first, digits = [0] * len(givens), [0] * len(givens)
    open_cells, hard_to_read, risks = set(), set(), {}
    for cell, chances in enumerate(table.tolist()):
        if givens[cell] or chances[0] > _MIN_PLAIN_BLANK:
            continue
        runner_up, best = sorted(chances)[-2:]
        first[cell] = digits[cell] = chances.index(best)
        rivals = _find_rivals(chances)
        if rivals:
            hard_to_read.add(cell)
        if solution is None:
            if best < _MAX_TIE_ODDS * runner_up:
                open_cells.add(cell)
            continue
        innocent = max((0, solution[cell]), key=chances.__getitem__)
        if best < _MAX_TIE_ODDS * chances[innocent]:
            digits[cell] = innocent
            wrong = max(chance for digit, chance in enumerate(chances) if digit not in (0, solution[cell]))
            if innocent == 0 and wrong > _MAX_WRONG_IN_BLANK:
                open_cells.add(cell)
                if evidence.is_screen:  # On paper the mark may be an erasure, but a screen has none.
                    digits[cell] = first[cell]
            else:
                risks[cell] = _measure_risk(chances, solution[cell])
        elif 0 in rivals or solution[cell] in rivals or best < _MIN_LEGIBLE:
            open_cells.add(cell)
    return Entries(tuple(first), tuple(digits), frozenset(open_cells), frozenset(hard_to_read), risks)


def _measure_risk(chances: list[float], right: int) -> float:
    """Return the probability of a wrong digit, given the image and how seldom players slip."""
    wrong = (1 - chances[0] - chances[right]) * _SLIP_RATE / (len(chances) - 2)
    return wrong / (wrong + chances[right] * (1 - _SLIP_RATE) + chances[0] / (len(chances) - 1))


def _find_rivals(chances: list[float]) -> list[int]:
    """Return the readings other than the likeliest that the image does not rule out, with 0 for a blank."""
    best = max(chances)
    rivals = []
    for digit, chance in enumerate(chances):
        odds = MIN_MISTAKE_ODDS if digit else _MIN_MISTAKE_ODDS_AGAINST_BLANK
        if digit != chances.index(best) and best < odds * chance:
            rivals.append(digit)
    return rivals
