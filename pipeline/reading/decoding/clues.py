"""Searches for the likely readings of a grid's clues, and weighs each.

One solution does not prove a reading: a dropped or swapped clue often leaves a puzzle unique. So every proper puzzle
near the likeliest is kept, and its cost adds up what the image, the priors and the player's entries say of it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ...errors import TooLargeError
from ...inputs.arrays import Flags, Floats
from ...puzzle.layout import ALL_SIZES, Digits
from ...puzzle.solver import TRIAL_BUDGET, Outcome, solve
from .accounts import Account
from .cheapest import MAX_RIVAL_COST, list_cheapest_sets
from .entries import measure_misfit
from .layouts import SeenLayout
from .priors import (
    CLUE_ODDS_IN_KILLER,
    MIN_SUPPORT,
    TRACED_CLUE,
    TRACED_CLUE_IN_KILLER,
    measure_cage_filling_cost,
    measure_entry_count_cost,
    measure_pattern_cost,
)
from .themes import measure_minimality

_MIN_CLUE_SUPPORT = 5e-4
"""The rules never supply a clue that the image makes less likely than this, however badly the puzzle needs it."""
_MAX_TRIES, _MAX_SOLVES, _MAX_KILLER_SOLVES, _MAX_MOVES = 1500, 150, 40, 3
"""The budget of one search in a 9x9. A larger puzzle gets fewer solves. Each move starts from the best so far."""


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """One reading of the puzzle: its rules, an account of which digits are clues, and those clues."""

    seen: SeenLayout
    account: Account
    givens: Digits
    outcome: Outcome
    seen_cost: float
    """What the image and the priors hold against it. Whether it has one solution is not counted."""
    misfit: float
    """What the entries hold against its solution, or 0 if it has no single one."""
    first: Digits
    """The clues as the image alone has them."""
    untested: dict[int, float] = field(default_factory=dict)
    """The odds of each cell's other readings for which the budget did not last."""

    @property
    def cost(self) -> float:
        """The cost of a proper puzzle."""
        return self.seen_cost + self.misfit


class _Change(NamedTuple):
    cost: float
    cell: int
    digit: int


def weigh_clues(account: Account, seen: SeenLayout, is_screen: bool) -> Floats:
    """Return (cells, 1 + size): the probability of no clue, and of each digit as a clue."""
    if seen.layout.cages and not is_screen:
        written, odds = account.clue + account.entry, CLUE_ODDS_IN_KILLER * account.clue
        clue = written * odds / (odds + account.entry + 1e-30)
        account = replace(account, clue=clue, entry=np.maximum(written - clue, 0))
    traced = account.entry * (TRACED_CLUE_IN_KILLER if seen.layout.cages else TRACED_CLUE)
    traced[list(account.corrected)] = 0
    # To mend a wrong digit of the player's would show them the answer. On a screen, any digit may be theirs.
    may_be_entry = (account.entry > MIN_SUPPORT) | is_screen
    is_as_written = account.digits == account.digits.max(axis=1, keepdims=True)
    digits = account.digits * (is_as_written | ~may_be_entry[:, None])
    no_clue = account.blank + account.unknown + account.entry - traced
    clues = (account.clue + traced)[:, None] * digits
    least = np.maximum(_MIN_CLUE_SUPPORT, MIN_SUPPORT * account.unknown)
    is_seen = (account.clue + account.entry)[:, None] * account.digits > least[:, None]
    return np.asarray(np.column_stack([no_clue, clues * is_seen]) + 1e-30)


class ClueSearch:
    """A search under one layout and one account. A puzzle with no single solution costs `fault_cost` more."""

    def __init__(self, account: Account, seen: SeenLayout, is_screen: bool, fault_cost: float) -> None:
        self._account, self._seen, self._layout, self._fault_cost = account, seen, seen.layout, fault_cost
        chances = weigh_clues(account, seen, is_screen)
        self._costs = np.log(chances.max(axis=1, keepdims=True) / chances)
        self._first = tuple(chances.argmax(axis=1).tolist())
        self._shows_digit = account.shows_digit
        self._is_covered = account.unknown > 0.5
        self._is_screen = is_screen
        self._has_unclear_styles = is_screen and np.minimum(account.clue, account.entry).max() > MIN_SUPPORT
        self._outcomes: dict[Digits, Outcome] = {}
        self._proper: dict[Digits, Hypothesis] = {}
        self._solution_bits: dict[Digits, int] = {}
        self._change_costs: dict[Digits, Floats] = {}
        self._solves_left = _MAX_KILLER_SOLVES if seen.layout.cages else _MAX_SOLVES * 81 // max(len(chances), 81)

    def run(self, budget: int, best_elsewhere: float) -> list[Hypothesis]:
        """Return the clues as they look, and then every other reading that was found to have one solution.

        Readings are not tried if they cost too much to rival the `best_elsewhere`, which other searches have found.
        """
        likeliest = self._follow_symmetry()
        start = current = self._weigh(likeliest, self._solve(likeliest, budget))
        self._outcomes[likeliest] = start.outcome
        if start.outcome.solution:
            self._proper[likeliest] = start
        for _ in range(_MAX_MOVES):
            self._explore(current, best_elsewhere)
            best = min(self._list_showable(start), key=lambda each: each.cost, default=current)
            if best is current:
                break
            current = best
        return [start, *(each for each in self._proper.values() if each is not start)]

    def _list_showable(self, start: Hypothesis) -> Iterable[Hypothesis]:
        return (each for each in self._proper.values() if may_be_shown(each, start))

    def _follow_symmetry(self) -> Digits:
        """Return the likeliest clues before the rules are asked. Symmetry may settle a kind, but invents no digit."""
        givens = self._first
        while True:
            changes = self._list_changes(givens, 0)
            change = next((each for each in changes if self._shows_digit[each.cell]), None)
            if change is None:
                return givens
            givens = _apply(givens, [change])

    def _list_changes(self, givens: Digits, limit: float) -> list[_Change]:
        """Return the changes to one cell that cost less than a limit, cheapest first."""
        if givens not in self._change_costs:
            self._change_costs[givens] = self._measure_changes(givens)
        costs = self._change_costs[givens]
        found = np.argwhere(costs < limit - 1e-9).tolist()
        return sorted(_Change(float(costs[cell, digit]), cell, digit) for cell, digit in found)

    def _measure_changes(self, givens: Digits) -> Floats:
        """Return (cells, 1 + size): the cost of changing each cell alone to no clue, and to each digit."""
        is_clue = np.array(givens) > 0
        costs = self._costs - self._costs[self._layout.cells, givens][:, None]
        costs[self._layout.cells, givens] = np.inf
        pattern_cost = self._measure_pattern_cost(is_clue)
        # What a change of kind does to the pattern depends only on what the cell and the one opposite are.
        is_centre = np.arange(len(is_clue)) * 2 == len(is_clue) - 1
        situations = is_clue + 2 * is_clue[::-1] + 4 * is_centre + 8 * self._shows_digit
        situations += 16 * (self._is_covered | self._is_covered[::-1])
        for situation in set(situations.tolist()):
            cells, flipped = np.flatnonzero(situations == situation), is_clue.copy()
            flipped[cells[0]] = ~is_clue[cells[0]]
            columns = slice(0, 1) if is_clue[cells[0]] else slice(1, None)
            costs[cells, columns] += self._measure_pattern_cost(flipped) - pattern_cost
        return np.asarray(costs)

    def _list_joint_changes(self, givens: Digits, limit: float) -> Iterator[list[_Change]]:
        """Yield the changes of kind that symmetry favours only together.

        Those in two opposite cells keep it. Those in one cell of every unmatched pair restore it.
        """
        is_clue, cells = np.array(givens) > 0, self._layout.cells
        others = np.where(is_clue, 0, 1 + self._costs[:, 1:].argmin(axis=1))
        costs = np.where(self._shows_digit, self._costs[cells, others] - self._costs[cells, givens], np.inf)

        def change_kind(cell: int) -> _Change:
            return _Change(costs[cell], cell, int(others[cell]))

        is_matched, first_half = is_clue == is_clue[::-1], slice(len(cells) // 2)
        for cell in np.flatnonzero((is_matched & (costs + costs[::-1] < limit))[first_half]).tolist():
            yield [change_kind(cell), change_kind(self._layout.opposite(cell))]
        if self._is_screen or self._account.is_copy:
            return  # There all digits are of one make, so that nearly any pattern could be made symmetric.
        unmatched = np.flatnonzero((~is_matched & np.isfinite(np.minimum(costs, costs[::-1])))[first_half]).tolist()
        if len(unmatched) < 2:
            return  # A single change is tried anyway.
        restoring = [min(change_kind(cell), change_kind(self._layout.opposite(cell))) for cell in unmatched]
        gain = self._measure_pattern_cost(is_clue) - self._measure_pattern_cost(np.array(_apply(givens, restoring)) > 0)
        if sum(change.cost for change in restoring) - gain < limit:
            yield restoring

    def _explore(self, current: Hypothesis, best_elsewhere: float) -> None:
        """Try the changes to a reading singly, and then together those that give no proper puzzle alone."""
        # A change may be dear by as much as it can win back: by mending the puzzle, or by explaining a slip.
        limit = MAX_RIVAL_COST + (
            min(current.misfit, self._fault_cost) if current.outcome.solution else self._fault_cost
        )
        # What speaks for a proper puzzle is not yet counted in a faulty one, and it grows if a clue is dropped.
        surprise = self._account.measure_surprise(self._layout, int(np.count_nonzero(current.givens)) - 1)
        limit = min(limit, best_elsewhere + MAX_RIVAL_COST + surprise - current.seen_cost)
        failed = []
        for change in self._list_changes(current.givens, limit):
            if change.cost > limit:
                break
            outcome = self._try(current, [change])
            if outcome is None:
                current.untested[change.cell] = current.untested.get(change.cell, 0) + math.exp(-change.cost)
            elif not outcome.solution:
                failed.append(change)
            elif not current.outcome.solution:
                found = self._proper[_apply(current.givens, [change])]
                limit = min(limit, max(change.cost, 0) + found.misfit + MAX_RIVAL_COST)
        for changes in self._list_joint_changes(current.givens, limit):
            self._try(current, changes)
        for tries, (cost, indices) in enumerate(list_cheapest_sets([max(change.cost, 0) for change in failed])):
            if cost > limit or tries > _MAX_TRIES or self._solves_left <= 0:
                break
            changes = [failed[index] for index in indices]
            if len({change.cell for change in changes}) == len(changes) > 1:
                outcome = self._try(current, changes)
                if outcome and outcome.solution and not current.outcome.solution:
                    found = self._proper[_apply(current.givens, changes)]
                    limit = min(limit, cost + found.misfit + MAX_RIVAL_COST)

    def _try(self, current: Hypothesis, changes: list[_Change]) -> Outcome | None:
        """Return the outcome of a changed reading, and keep it if it is proper. None means that the budget is spent."""
        givens = _apply(current.givens, changes)
        if givens in self._outcomes:
            return self._outcomes[givens]
        outcome = self._deduce_outcome(current, changes, givens) or self._solve_within_budget(givens)
        if outcome:
            self._outcomes[givens] = outcome
        if outcome and outcome.solution:
            self._proper[givens] = self._weigh(givens, outcome)
        return outcome

    def _deduce_outcome(self, current: Hypothesis, changes: list[_Change], givens: Digits) -> Outcome | None:
        """Return the outcome of some changed clues, if it follows from what has been solved so far."""
        solution = current.outcome.solution
        if solution and all(change.digit == solution[change.cell] for change in changes):
            return current.outcome
        if solution and not any(current.givens[change.cell] for change in changes):
            return Outcome("unsolvable", ())
        # Clues that allow two of the solutions that other readings had cannot be a proper puzzle.
        clue_bits = _pack_digits(givens)
        allowed = [each for each, bits in self._solution_bits.items() if clue_bits & bits == clue_bits]
        return Outcome("multiple", tuple(allowed[:2])) if len(allowed) > 1 else None

    def _solve_within_budget(self, givens: Digits) -> Outcome | None:
        if self._solves_left <= 0:
            return None
        try:
            outcome = self._solve(givens, TRIAL_BUDGET)
        except TooLargeError:
            self._solves_left = 0
            return None
        self._solves_left -= outcome.standing != "conflict"
        return outcome

    def _solve(self, givens: Digits, budget: int) -> Outcome:
        outcome = solve(self._layout, givens, budget)
        self._solution_bits |= {each: _pack_digits(each) for each in outcome.solutions}
        return outcome

    def _measure_pattern_cost(self, is_clue: Flags) -> float:
        entries = 0 if self._is_screen else int(np.count_nonzero(self._shows_digit & ~is_clue))
        pattern_cost = measure_pattern_cost(self._layout, is_clue, self._is_covered, self._account.vagueness)
        return pattern_cost + measure_entry_count_cost(entries)

    def _weigh(self, givens: Digits, outcome: Outcome) -> Hypothesis:
        cost = self._seen.cost + self._account.cost + float(self._costs[self._layout.cells, givens].sum())
        is_clue = np.array(givens) > 0
        cost += self._measure_pattern_cost(is_clue)
        # Where most digits are handwritten, they are plainly entries, wherever they lie.
        if self._account.styled_share > self._shows_digit.mean() / 2:
            cost += measure_cage_filling_cost(self._layout, is_clue, self._shows_digit)
        if outcome.solution:
            cost -= self._account.measure_surprise(self._layout, int(np.count_nonzero(givens)))
            if self._has_unclear_styles:
                cost -= measure_minimality(self._layout, givens)
        misfit = measure_misfit(self._account, self._layout, givens, outcome.solution) if outcome.solution else 0
        return Hypothesis(self._seen, self._account, givens, outcome, cost, misfit, self._first)


def may_be_shown(hypothesis: Hypothesis, start: Hypothesis) -> bool:
    """Tell whether a reading may be the answer. A cell that shows no digit gets a clue only if the puzzle lacks one."""
    return not start.outcome.solution or not (np.array(hypothesis.givens) * ~hypothesis.account.shows_digit).any()


def _pack_digits(digits: Digits) -> int:
    """Return a number with a bit for each digit in each cell. A solution has every bit that its clues have."""
    is_placed = np.array(digits)[:, None] == np.arange(1, max(ALL_SIZES) + 1)
    return int.from_bytes(np.packbits(is_placed).tobytes(), "big")


def _apply(givens: Digits, changes: Iterable[_Change]) -> Digits:
    changed = list(givens)
    for change in changes:
        changed[change.cell] = change.digit
    return tuple(changed)
