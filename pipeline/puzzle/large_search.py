"""The search for the solutions of a 12x12, a 16x16 or a figure of several grids.

Most take a few guesses. For the others, three things pay that would only slow a 9x9 down. Tables of only what the clues
leave open make each guess cheaper. Locked candidates save about three guesses in four. And a search that keeps failing
far from its start begins afresh with the needs that failed, since an early guess in another part of the puzzle may be
at fault, and going back one guess at a time would never reach it.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from .layout import Digits
from .needs import GridNeeds, Needs

_PLAIN_STEPS = 300
"""These take about as long as making a puzzle's own tables."""
_DEEP = 25
"""With more guesses open than this, a search is far from its start. The hardest puzzles seldom need as many."""
_DEEP_FAILURE = 50
"""A failure there counts as this many."""
_FIRST_PATIENCE, _GROWTH = 4000, 1.3
"""The failures before the first fresh start, and their growth with each. So in the end a search always runs through."""


def take_large_steps(needs: GridNeeds, state: int, made: list[int]) -> Iterator[Digits | None]:
    """Search depth first. Yield at each step the solution that it reached, if that is new, or else None."""
    found: set[Digits] = set()
    for choices in _search_in_stages(needs, state, made):
        if choices and (solution := needs.read_solution(choices)) not in found:
            found.add(solution)
            yield solution
        else:
            yield None


def _search_in_stages(needs: Needs, state: int, made: list[int]) -> Iterator[list[int] | None]:
    for count, choices in enumerate(_search(needs, (), state, made)):
        yield choices
        if count == _PLAIN_STEPS:
            state, _ = needs.propagate(state, made)
            own = needs.keep_open(state)
            yield from _search(own, own.mask_crossings(), own.all_open, made)
            return


def _search(needs: Needs, crossings: Sequence[int], start: int, given: list[int]) -> Iterator[list[int] | None]:
    """Yield at each step the choices of the solution that it reached, or else None. A solution may come again."""
    state, made, failures = start, given.copy(), _Failures()
    untried: list[tuple[int, int, int, int]] = []
    locked, strain, patience = 0, 0, float(_FIRST_PATIENCE)
    while True:
        state, locked, failed_need = _narrow(needs, crossings, state, locked, made)
        if failed_need:
            failures.add(failed_need)
            strain += _DEEP_FAILURE if len(untried) > _DEEP else 1
        elif state:
            top = failures.choose_worst(needs.find_narrowest(state))
            untried += [(state, locked, len(made), choice) for choice in needs.list_choices(state, top)]
        yield None if state else made
        if not untried:
            return
        if strain > patience:
            state, made, untried = start, given.copy(), []
            locked, strain, patience = 0, 0, patience * _GROWTH
            continue
        state, locked, depth, choice = untried.pop()
        state &= needs.survivors[choice]
        made[depth:] = [choice]


def _narrow(needs: Needs, crossings: Sequence[int], state: int, locked: int, made: list[int]) -> tuple[int, int, int]:
    """Let singles and locked candidates take turns until neither has more to say.

    Return the state, the flags of the needs that are `locked` on this branch, and the top of an emptied need or 0.
    """
    while True:
        state, failed_need = needs.propagate(state, made)
        if failed_need or not state or not crossings:
            return state, locked, failed_need
        now_locked = needs.find_locked(state, crossings)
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
