"""A backtracking solver with propagation that counts solutions up to a limit.

A *choice* is a digit in a cell. A *need* is something that exactly one of its choices must meet: a cell needs a
digit, and a unit needs a place for each digit. A classic puzzle has 729 choices and 324 needs of nine choices each.

The whole state is one integer with a field for each need: a bit for each of its choices that is still possible, and
above them a flag that is set while the need is open. Python then does for all needs at once what a loop would do for
each: `state - ones` takes one from every open field, which borrows the flag exactly where the field was empty, and
`state & (state - ones)` drops every field's lowest choice.

A killer's sums are no such needs. They narrow the cells' candidates whenever the needs have nothing more to force.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import Literal

from ..errors import TooLargeError
from .layout import Digits, Layout
from .sums import SumRule
from .validator import find_clashes

Standing = Literal["unique", "multiple", "unsolvable", "conflict"]

SEARCH_BUDGET = 1_000_000
"""The most steps that a search may take. A guess is one step, and in a killer it counts as `_KILLER_STEP`."""
_KILLER_STEP = 40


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
    if not layout.cages:
        return _solver_for(layout).search(digits, limit, budget)
    if any(digits) and find_clashes(layout, digits):
        return None
    return _solver_for(layout).search(digits, limit, budget // _KILLER_STEP)


class _Solver:
    """The tables for one layout. A choice is numbered `size * cell + digit - 1`."""

    def __init__(self, layout: Layout) -> None:
        self.size = size = layout.size
        self.field_width = width = size + 1
        needs = [[size * cell + digit for cell in unit.cells] for unit in layout.units for digit in range(size)]
        first_cell_need = len(needs)
        # The cells' needs come last, because the highest bits are looked at first.
        needs += [[size * cell + digit for digit in range(size)] for cell in layout.cells]
        choices = range(size * len(layout.cells))

        self.all_open = (1 << width * len(needs)) - 1
        self.flags = sum(1 << (width * need + size) for need in range(len(needs)))
        # This gives the choice that a bit stands for, indexed by `bit_length`.
        self.choice_at = [-1] + [choice for members in needs for choice in [*members, -1]]
        self.own_bit = [1 << (width * (first_cell_need + choice // size) + choice % size) for choice in choices]

        bits_of, spent = [0] * len(choices), [0] * len(choices)
        for need, members in enumerate(needs):
            for place, choice in enumerate(members):
                bits_of[choice] |= 1 << (width * need + place)
        for need, members in enumerate(needs):
            closed = reduce(or_, (bits_of[choice] for choice in members), 1 << (width * need + size))
            for choice in members:
                spent[choice] |= closed
        # These bits outlive making a choice: its own needs close, and its rivals go from every field.
        self.survivors = [self.all_open ^ gone for gone in spent]

        self.sums = SumRule(layout) if layout.cages else None
        self.first_cell_bit, self.all_digits = width * first_cell_need, (1 << size) - 1
        self.cell_shifts = [width * cell for cell in layout.cells]
        # These bits outlive ruling a choice out.
        self.others = [self.all_open ^ bits for bits in bits_of] if layout.cages else []

    def search(self, digits: Sequence[int], limit: int, guesses: int) -> list[Digits] | None:
        size, survivors = self.size, self.survivors
        state, made = self.all_open, []
        for cell, digit in enumerate(digits):
            if digit:
                choice = size * cell + digit - 1
                if not state & self.own_bit[choice]:
                    return None
                state &= survivors[choice]
                made.append(choice)

        found: list[Digits] = []
        failures: dict[int, int] = {}
        untried: list[tuple[int, int, int, list[int] | None]] = []
        masks = None
        for _ in range(guesses):
            state, failed_need = self._propagate(state, made)
            if self.sums and not failed_need:
                state, failed_need, masks = self._apply_sums(self.sums, state, made, masks)
            if failed_need:
                failures[failed_need] = failures.get(failed_need, 0) + 1
            elif state:
                untried += [(state, len(made), choice, masks) for choice in self._choices_to_try(state, failures)]
            else:
                found.append(tuple([choice % size + 1 for choice in sorted(made)]))
            if len(found) >= limit or not untried:
                return found
            state, depth, choice, masks = untried.pop()
            state &= survivors[choice]
            made[depth:] = [choice]
        raise TooLargeError(
            "The search ran out of its budget, so it is not known whether this puzzle has one solution. "
            "Check that it was copied right, or fill in some digits that you are sure of as givens."
        )

    def _apply_sums(
        self, sums: SumRule, state: int, made: list[int], earlier: list[int] | None
    ) -> tuple[int, int, list[int]]:
        """Let the sums and the needs take turns until neither has more to say.

        Return what `_propagate` does, and the cells' masks, which are `earlier` to the next call on this branch.
        """
        size, width = self.size, self.field_width
        while True:
            fields = state >> self.first_cell_bit
            masks = [(fields >> shift) & self.all_digits for shift in self.cell_shifts]
            for choice in made:
                masks[choice // size] = 1 << choice % size
            narrowed = masks.copy()
            if failed := sums.narrow(narrowed, earlier):
                # The blame goes to an open cell of the sum, so that the search comes back to it.
                cell = max(failed, key=lambda cell: masks[cell].bit_count() > 1)
                return state, self.first_cell_bit + width * (cell + 1), masks
            if narrowed == masks:
                return state, 0, masks
            for cell, (before, after) in enumerate(zip(masks, narrowed, strict=True)):
                if not after:
                    return state, self.first_cell_bit + width * (cell + 1), masks
                while before != after:
                    bit = (before ^ after).bit_length() - 1
                    state &= self.others[size * cell + bit]
                    before ^= 1 << bit
            state, failed_need = self._propagate(state, made)
            if failed_need:
                return state, failed_need, masks
            earlier = masks

    def _propagate(self, state: int, made: list[int]) -> tuple[int, int]:
        """Make every choice that is the last of some need. Return the state, and the top of an emptied need or 0."""
        size, all_flags, choice_at, survivors = self.size, self.flags, self.choice_at, self.survivors
        while True:
            flags = state & all_flags
            ones = flags >> size
            lowered = state - ones
            if empty := flags ^ (lowered & flags):
                return state, empty.bit_length()
            single = flags ^ (((state & lowered) - ones) & flags)
            if not single:
                return state, 0
            forced = state & (single - (single >> size))
            while forced:
                choice = choice_at[forced.bit_length()]
                made.append(choice)
                state &= survivors[choice]
                forced &= state

    def _choices_to_try(self, state: int, failures: dict[int, int]) -> list[int]:
        """Return the choices of a need with the fewest, and among those, of the need that has failed most.

        Going back to where the search keeps failing is what stops it from exploring an easy corner of an impossible
        puzzle for minutes.
        """
        flags = state & self.flags
        ones = flags >> self.size
        rest, fewest = state, 0
        while not fewest:
            rest &= rest - ones
            fewest = flags ^ ((rest - ones) & flags)
        top, most_failures = fewest.bit_length(), 0
        for need_top, count in failures.items():
            if count > most_failures and (fewest >> (need_top - 1)) & 1:
                top, most_failures = need_top, count
        bottom = top - self.field_width
        field = (state >> bottom) & ((1 << self.size) - 1)
        return [self.choice_at[bottom + 1 + place] for place in range(self.size) if (field >> place) & 1]


@lru_cache(maxsize=16)
def _solver_for(layout: Layout) -> _Solver:
    return _Solver(layout)
