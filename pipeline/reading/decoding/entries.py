"""Decides what the player wrote, without mending the player's mistakes."""

from dataclasses import dataclass

import numpy as np

from ...puzzle.layout import Digits
from ..recognition.evidence import CellClass, Evidence

MAX_TIE_ODDS = 9.0
"""Up to these odds, the rules may choose the innocent reading. Few entries are wrong, and a wrong one is any of eight
digits, so even at these odds a misreading is many times likelier than a slip."""
_MIN_FIRST_MISTAKE_ODDS = 2000.0
"""From these odds a slip is ten times likelier than a misreading, and handwriting is called a mistake. Between the
two, the cell is doubtful."""
MIN_MISTAKE_ODDS = 200.0
"""These odds are enough on a screen, and in a grid that has one sure mistake, since one slip leads to others."""
_MIN_MISTAKE_ODDS_AGAINST_BLANK = MIN_MISTAKE_ODDS / 8
"""The same odds against no digit at all. The reader takes all digits as equally likely, so it underrates the right
one about eightfold, and a blank not at all."""
_MIN_LEGIBLE = 0.9
"""A mark with no reading this likely is unlike what the reader has learnt, and then even long odds are no proof."""
_SLIP_RATE = 0.04
"""The share of a player's entries that is taken to be wrong, before the picture is seen."""
_MAX_WRONG_IN_BLANK = 0.25
"""A cell that is taken as blank is doubtful if a wrong digit has more than this probability."""
_MAX_WRONG_AFTER_SLIP = 0.15
"""The same for a cell that is taken as right, in a grid that has a sure mistake."""
_MAX_NOTES_IN_ENTRY = 0.25
"""An entry is doubtful if it is likelier than this to be pencil marks."""
_MIN_TIED_SHARE = 2 / 3
"""A mark is a tie between readings only if the two likeliest have this much probability. If not, it is illegible."""
_MAX_STRAY_IN_TIE = 0.2
"""A mark that is hard to read, and likelier than this to have stray ink, may be one digit written over another."""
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
    """Judge each cell by the odds of its digit as read against the solution's digit or a blank."""
    table = list_chances(evidence, givens)
    likeliest = {cell: chances.index(max(chances)) for cell, chances in table.items() if is_legible(chances)}
    first = tuple(likeliest.get(cell, 0) for cell in range(len(givens)))
    # The rules would find the right digit in any mark, so they have no say on one that may be no single digit.
    illegible = frozenset(
        cell for cell in table if cell not in likeliest or _is_written_over(table[cell], evidence.stray[cell])
    )
    hard_to_read = illegible.union(cell for cell, chances in table.items() if _find_rivals(chances))
    if solution is None:
        ties = frozenset(cell for cell, chances in table.items() if max(chances) < MAX_TIE_ODDS * sorted(chances)[-2])
        return Entries(first, first, ties | illegible, hard_to_read, {})

    has_slipped = any(is_clear_mistake(chances, solution[cell]) for cell, chances in table.items())
    mistake_odds = MIN_MISTAKE_ODDS if has_slipped or evidence.is_screen else _MIN_FIRST_MISTAKE_ODDS
    digits, open_cells, risks = list(first), set(illegible), {}
    for cell, chances in table.items():
        if cell in illegible:
            continue
        right = solution[cell]
        innocent = max((0, right), key=chances.__getitem__)
        if max(chances) >= MAX_TIE_ODDS * chances[innocent]:
            if not _is_mistake(chances, right, mistake_odds):
                open_cells.add(cell)
            continue
        digits[cell] = innocent
        wrong = max(chance for digit, chance in enumerate(chances) if digit not in (0, right))
        may_be_notes = evidence.classes[cell, CellClass.NOTES] > _MAX_NOTES_IN_ENTRY
        may_be_next_slip = has_slipped and wrong > _MAX_WRONG_AFTER_SLIP
        if not innocent and (wrong > _MAX_WRONG_IN_BLANK or evidence.written[cell] > 0.5):
            open_cells.add(cell)
            if evidence.is_screen:  # On paper the mark may be an erasure, but a screen has none.
                digits[cell] = first[cell]
        elif innocent and (may_be_notes or may_be_next_slip):
            # The cell may well be empty or wrong, and then the right digit would be a spoiler.
            digits[cell] = first[cell]
            open_cells.add(cell)
        else:
            risks[cell] = _measure_risk(chances, right)
    return Entries(first, tuple(digits), frozenset(open_cells), hard_to_read, risks)


def list_chances(evidence: Evidence, givens: Digits) -> dict[int, list[float]]:
    """Return the probability of a blank and of each digit, in the cells that may hold an entry."""
    blank = np.maximum(1 - evidence.written, evidence.blank)[:, None]
    # A cell that the givens do not claim holds handwriting, if it holds a digit at all.
    table = np.hstack([blank, evidence.written[:, None] * evidence.digits])
    rows = (table / table.sum(axis=1, keepdims=True)).tolist()
    return {cell: row for cell, row in enumerate(rows) if not givens[cell] and row[0] <= _MIN_PLAIN_BLANK}


def is_clear_mistake(chances: list[float], right: int) -> bool:
    """Tell whether a cell's image alone is enough to call it wrong."""
    return _is_mistake(chances, right, _MIN_FIRST_MISTAKE_ODDS)


def is_legible(chances: list[float]) -> bool:
    """Tell whether a cell's image comes down to one or two readings."""
    return sum(sorted(chances)[-2:]) >= _MIN_TIED_SHARE


def _is_written_over(chances: list[float], stray: float) -> bool:
    return chances[0] < max(chances) < _MIN_LEGIBLE and stray > _MAX_STRAY_IN_TIE


def _is_mistake(chances: list[float], right: int, odds: float) -> bool:
    """Tell whether a cell legibly holds a digit that has some odds against the right one."""
    best = max(chances[1:])
    is_written = best >= _MIN_MISTAKE_ODDS_AGAINST_BLANK * chances[0]
    return is_written and best >= _MIN_LEGIBLE and best >= odds * chances[right]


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
