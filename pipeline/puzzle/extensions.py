"""The rules that a grid need not show, diagonals and windows, and whether a puzzle is short of one."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from ..errors import TooLargeError
from .layout import WINDOKU_SIZES, Digits, Layout
from .solver import SEARCH_BUDGET, solve

_BUDGET = SEARCH_BUDGET // 200
"""A suggestion is not worth a long wait, and a puzzle that was set for people takes far fewer steps than this."""


@lru_cache(maxsize=16)
def list_extensions(layout: Layout) -> tuple[Layout, ...]:
    """Return the layout with diagonals and the layout with windows, where it lacks them and could have them."""
    extensions = [replace(layout, diagonal=True)]
    if layout.size in WINDOKU_SIZES:
        extensions.append(replace(layout, windoku=True))
    return tuple(extended for extended in extensions if extended != layout)


def find_completing_layout(layout: Layout, givens: Digits) -> Layout | None:
    """Return the layout with diagonals, windows or both, if that leaves one of a puzzle's several solutions."""
    still_open = []
    for extended in list_extensions(layout):
        with suppress(TooLargeError):
            outcome = solve(extended, givens, _BUDGET)
            if outcome.solution:
                return extended
            if outcome.solutions:
                still_open.append(extended)
    return find_completing_layout(still_open[0], givens) if len(still_open) == 2 else None
