"""Tells whether two views are of one puzzle."""

import numpy as np

from .pooling import MIN_SURE
from .recognition.evidence import CellClass, Evidence

_MIN_AGREEMENT = 0.4
"""Two views are of one puzzle from this share of their digits alike. Chance gives a ninth at most."""
_MAX_CLASHES, _MAX_CLASHING_SHARE = 2, 0.1
"""They are of two puzzles if more than both of these are clearly different digits."""
_MIN_SOLUTION_PRINT, _MIN_ADDED_PRINT = 0.8, 0.2
"""A view is of another's printed solution if the first of these shares of its cells is print, and if the second is
print only there."""


def measure_agreement(first: Evidence, second: Evidence) -> float:
    """Return the share of their digits and sums that two views have in common, or 0 if they are of two puzzles."""
    if (first.size, first.origins, first.symbols) != (second.size, second.origins, second.symbols):
        return 0
    if _is_printed_solution(first, second) or _is_printed_solution(second, first):
        return 0
    tables = [each.digits * each.written[:, None] for each in (first, second)]
    if first.sums is not None and second.sums is not None:
        tables = [
            np.vstack([np.pad(table, ((0, 0), (0, sums.shape[1] - 1 - table.shape[1]))), sums[:, 1:]])
            for table, sums in zip(tables, (first.sums, second.sums), strict=True)
        ]
    one, other = tables
    both_sure = (one.max(axis=1) > MIN_SURE) & (other.max(axis=1) > MIN_SURE)
    clashes = (both_sure & (one.argmax(axis=1) != other.argmax(axis=1))).sum()
    agreement = float((one * other).sum() / max(min(one.sum(), other.sum()), 1))
    if agreement < _MIN_AGREEMENT or clashes > max(_MAX_CLASHES, _MAX_CLASHING_SHARE * both_sure.sum()):
        return 0
    return agreement


def _is_printed_solution(evidence: Evidence, puzzle: Evidence) -> bool:
    """Tell whether a view is nearly all print, even where another plainly has blanks or handwriting."""
    is_print, is_seen = evidence.classes[:, CellClass.PRINT] > 0.5, evidence.classes[:, CellClass.HIDDEN] < 0.5
    is_added = is_print & (puzzle.blank + puzzle.classes[:, CellClass.HANDWRITING] > MIN_SURE)
    return bool(is_print.sum() > _MIN_SOLUTION_PRINT * is_seen.sum() and is_added.mean() > _MIN_ADDED_PRINT)
