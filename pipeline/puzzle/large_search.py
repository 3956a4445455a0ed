"""The search for the solutions of a 12x12, a 16x16 or a figure of several grids.

Two things pay here that would only slow a 9x9 down. Locked candidates save about three guesses in four. And a search
that keeps failing far from its start begins afresh with the needs that failed, since an early guess in another part of
the puzzle may be at fault, and going back one guess at a time would never reach it.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from .layout import Digits, Layout
from .needs import get_needs

_DEEP = 25
"""With more guesses open than this, a search is far from its start. The hardest puzzles seldom need as many."""
_DEEP_FAILURE = 50
"""A failure there counts as this many."""
_FIRST_PATIENCE, _GROWTH = 4000, 1.3
"""The failures before the first fresh start, and their growth with each. So in the end a search always runs through."""


class LargeSearch:
    """The tables for one layout. Get them from `get_large_search`."""

    def __init__(self, layout: Layout) -> None:
        self.needs = get_needs(layout)
        self._crossings = self.needs.mask_crossings()

    def take_steps(self, state: int, made: list[int]) -> Iterator[Digits | None]:
        """Search depth first. Yield at each step the solution that it reached, if that is new, or else None."""
        needs, failures = self.needs, _Failures()
        start, start_depth = state, len(made)
        found: set[Digits] = set()
        untried: list[tuple[int, int, int, int]] = []
        locked, strain, patience = 0, 0, float(_FIRST_PATIENCE)
        while True:
            state, locked, failed_need = self._narrow(state, locked, made)
            solution = None
            if failed_need:
                failures.add(failed_need)
                strain += _DEEP_FAILURE if len(untried) > _DEEP else 1
            elif state:
                top = failures.choose_worst(needs.find_narrowest(state))
                untried += [(state, locked, len(made), choice) for choice in needs.list_choices(state, top)]
            elif (digits := needs.read_solution(made)) not in found:
                found.add(solution := digits)
            yield solution
            if not untried:
                return
            if strain > patience:
                state, locked, strain, patience, untried = start, 0, 0, patience * _GROWTH, []
                del made[start_depth:]
                continue
            state, locked, depth, choice = untried.pop()
            state &= needs.survivors[choice]
            made[depth:] = [choice]

    def _narrow(self, state: int, locked: int, made: list[int]) -> tuple[int, int, int]:
        """Let singles and locked candidates take turns until neither has more to say.

        Return the state, the flags of the needs that are `locked` on this branch, and the top of an emptied need or 0.
        """
        needs = self.needs
        while True:
            state, failed_need = needs.propagate(state, made)
            if failed_need or not state:
                return state, locked, failed_need
            now_locked = needs.find_locked(state, self._crossings)
            narrowed = needs.bar_common_rivals(state, now_locked ^ (now_locked & locked))
            if narrowed == state:
                return state, now_locked, 0
            state, locked = narrowed, now_locked


class _Failures:
    """How often each need has failed. Mask n has the flags of those that have failed more than n times."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}
        self._masks: list[int] = []

    def add(self, top: int) -> None:
        count = self._counts.get(top, 0)
        self._counts[top] = count + 1
        if count == len(self._masks):
            self._masks.append(0)
        self._masks[count] |= 1 << (top - 1)

    def choose_worst(self, flags: int) -> int:
        """Return the top of the need that has failed most often, among those with some flags."""
        count = bisect_left(self._masks, True, key=lambda mask: not mask & flags)
        return (flags & self._masks[count - 1] if count else flags).bit_length()


@lru_cache(maxsize=16)
def get_large_search(layout: Layout) -> LargeSearch:
    """Return a layout's tables, which are worked out once."""
    return LargeSearch(layout)
