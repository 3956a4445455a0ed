"""A backtracking solver with propagation that counts solutions up to a limit.

`needs.py` has the state and its propagation. A killer's sums take a search of their own, in `killer_search.py`,
and so do large and overlapping grids, in `large_search.py`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from ..errors import TooLargeError
from ..text import puzzles as say
from .large_search import take_large_steps
from .layout import CLASSIC, Digits, Layout
from .needs import GridNeeds, get_needs
from .validator import find_clashes

Standing = Literal["unique", "multiple", "unsolvable", "conflict"]

SEARCH_BUDGET = 1_000_000
"""The most steps that a search may take. A guess is one step, and counts as more where it takes longer."""
TRIAL_BUDGET = SEARCH_BUDGET // 50
"""The steps that one trial reading may take. Nearly all are settled in far fewer."""
_KILLER_STEP, _LARGE_STEP = 40, 8
_BITS_IN_A_STEP = 2000
"""A guess takes longer with the length of the state, so in the largest figures it counts as more than `_LARGE_STEP`."""
_SPARSE_SHARE, _SPARSE_BUDGET = 1 / 5, SEARCH_BUDGET // 10
"""A large puzzle with clues in fewer of its cells gets only this many steps, twice what the hardest measured one takes.
Published ones have more clues, and a nearly empty windoku can use up any budget without reaching a solution."""


@dataclass(frozen=True)
class Outcome:
    """What a board amounts to, with its solution, or with two of them if it has several."""

    standing: Standing
    solutions: tuple[Digits, ...]

    @property
    def solution(self) -> Digits | None:
        """The solution, if there is exactly one."""
        return self.solutions[0] if self.standing == "unique" else None

    @property
    def ambiguous(self) -> tuple[int, ...]:
        """The cells in which two solutions differ."""
        if self.standing != "multiple":
            return ()
        first, second = self.solutions
        return tuple(cell for cell, digit in enumerate(first) if digit != second[cell])


def solve(layout: Layout, digits: Sequence[int], budget: int = SEARCH_BUDGET) -> Outcome:
    """Solve a board, and find out whether its solution is the only one. Past the budget it raises TooLargeError."""
    found = find_solutions(layout, digits, 2, budget)
    if found is None:
        return Outcome("conflict", ())
    standings: tuple[Standing, ...] = ("unsolvable", "unique", "multiple")
    return Outcome(standings[len(found)], tuple(found))


def find_solutions(
    layout: Layout, digits: Sequence[int], limit: int, budget: int = SEARCH_BUDGET
) -> list[Digits] | None:
    """Return up to `limit` solutions, or None if the digits already clash."""
    refusal = say.SEARCH_OUT_OF_BUDGET
    if layout.cages:
        from .killer_search import get_killer_search  # Other puzzles start sooner without the tables of the sums.

        if any(digits) and find_clashes(layout, digits):
            return None
        killer = get_killer_search(layout)
        needs, take_steps, budget = killer.needs, killer.take_steps, budget // _KILLER_STEP
    elif layout.size > CLASSIC.size or layout.is_figure:
        if sum(map(bool, digits)) < _SPARSE_SHARE * len(layout.cells):
            budget, refusal = min(budget, _SPARSE_BUDGET), say.TOO_SPARSE_TO_SEARCH
            # This rules out a single solution, but only the search can tell whether there are several or none.
            if len(set(layout.digits) - set(digits)) >= 2:
                refusal = say.TOO_FEW_SYMBOLS
        needs = get_needs(layout)
        budget //= max(_LARGE_STEP, needs.all_open.bit_length() // _BITS_IN_A_STEP)
        take_steps = partial(take_large_steps, needs)
    else:
        needs = get_needs(layout)
        take_steps = partial(_take_steps, needs)
    start = needs.start(digits)
    if start is None:
        return None
    found = []
    for steps_taken, solution in enumerate(take_steps(*start), 1):
        if steps_taken > budget:
            raise TooLargeError(refusal())
        if solution:
            found.append(solution)
            if len(found) >= limit:
                break
    return found


def may_be_solvable(layout: Layout, digits: Sequence[int]) -> bool:
    """Tell whether a board may have a solution. A wrong one is nearly always refuted well within a trial's budget."""
    try:
        return bool(find_solutions(layout, digits, 1, TRIAL_BUDGET))
    except TooLargeError:
        return True


def _take_steps(needs: GridNeeds, state: int, made: list[int]) -> Iterator[Digits | None]:
    """Search depth first. Yield at each step the solution that it reached, or else None.

    Going back to the needs that keep failing is what stops it from exploring an easy corner of an impossible puzzle
    for minutes.
    """
    failures: dict[int, int] = {}
    untried: list[tuple[int, int, int]] = []
    while True:
        state, failed_need = needs.propagate(state, made)
        if failed_need:
            failures[failed_need] = failures.get(failed_need, 0) + 1
        elif state:
            for choice in needs.list_choices(state, needs.choose_need(state, failures)):
                untried.append((state, len(made), choice))
        yield None if state else needs.read_solution(made)
        if not untried:
            return
        state, depth, choice = untried.pop()
        state &= needs.survivors[choice]
        made[depth:] = [choice]
