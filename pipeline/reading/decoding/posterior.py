"""The posterior over a photographed board: its best reading, and the odds of every rival that was found."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...errors import TooLargeError
from ...inputs.arrays import Flags
from ...puzzle.board import MIN_CLUE_SHARE, Board, combine
from ...puzzle.solver import SEARCH_BUDGET, TRIAL_BUDGET
from ..recognition.evidence import Evidence
from .accounts import Account, measure_unchecked_puzzle
from .clues import ClueSearch, Hypothesis, may_be_shown
from .entries import Entries, decide_entries
from .layouts import SeenLayout
from .priors import APP_FAULT_COST, FAULT_COST


class Rival(NamedTuple):
    """Another reading of the puzzle, and its odds against the best."""

    hypothesis: Hypothesis
    odds: float


@dataclass(frozen=True, eq=False)
class Posterior:
    """What the `evidence` and the priors make of a grid."""

    evidence: Evidence
    best: Hypothesis
    rivals: tuple[Rival, ...]
    entries: Entries

    @cached_property
    def board(self) -> Board:
        """The clues and entries that the user is told of."""
        return combine(self.best.givens, self.entries.digits, self.best.seen.layout)

    @cached_property
    def is_clue(self) -> Flags:
        """Whether the user is told of a clue in each cell."""
        return np.array(self.best.givens, bool)

    @cached_property
    def is_entry(self) -> Flags:
        """Whether the user is told of an entry in each cell."""
        return np.array(self.entries.digits, bool)

    @cached_property
    def is_accused(self) -> Flags:
        """Whether each cell has an entry that is not the solution's digit."""
        entries = np.array(self.entries.digits)
        return np.asarray(self.is_entry & (entries != (self.best.outcome.solution or entries)))


def compute_posterior(evidence: Evidence, layouts: Sequence[SeenLayout], accounts: Sequence[Account]) -> Posterior:
    """Search the clues under each layout and account, weigh all that was found, and judge the entries by the best."""
    fault_cost = APP_FAULT_COST if evidence.is_screen else FAULT_COST
    searches = _search(evidence, layouts, accounts, fault_cost)
    showable = _list_showable(searches)
    proper = min((each for each in showable if each.outcome.solution), key=lambda each: each.cost, default=None)
    misfit = _measure_misfit_if_faulty(proper) if proper else 0

    def measure_cost(hypothesis: Hypothesis) -> float:
        if hypothesis.outcome.solution:
            return hypothesis.cost
        if not hypothesis.outcome.solutions:
            # Of two faulty readings, one that can at least be filled in is the likelier.
            return hypothesis.seen_cost + misfit + fault_cost + 0.1
        # Several solutions are no surprise if a clue may be hidden.
        hidden = float((hypothesis.account.unknown * (np.array(hypothesis.givens) == 0)).max())
        by_app = float(evidence.screen[0]) * measure_unchecked_puzzle(hypothesis.account, accounts)
        by_setter = max(math.exp(-fault_cost), by_app)
        return hypothesis.seen_cost + misfit - math.log(by_setter + MIN_CLUE_SHARE * hidden**2)

    best = min(showable, key=measure_cost)
    if evidence.is_screen and (not best.outcome.solutions or _has_too_few_digits(best)):
        # No style makes a puzzle, so the styles are not to be trusted.
        searches = [search for search in searches if search[0].account is accounts[0]]
        best = min((search[0] for search in searches), key=measure_cost)
    elif best.account.is_copy:
        searches = [search for search in searches if not _is_other_faulty_copy(search, best)]
    # The best reading's small variations each count. Another account or layout has the same ones, so it counts once.
    others = [search if best in search else [min(search, key=measure_cost)] for search in searches]
    rivals = [
        Rival(each, math.exp(min(measure_cost(best) - measure_cost(each), 20)))
        for search in others
        for each in search
        if each is not best
    ]
    entries = decide_entries(best.account, evidence, best.seen.layout, best.givens, best.outcome.solution)
    return Posterior(evidence, best, tuple(rivals), entries)


def _search(
    evidence: Evidence, layouts: Sequence[SeenLayout], accounts: Sequence[Account], fault_cost: float
) -> list[list[Hypothesis]]:
    searches: list[list[Hypothesis]] = []
    for seen in layouts:
        # Other rules are tried only if the clues, as they look, are no proper puzzle under those so far.
        if any(search[0].outcome.solution and not search[0].seen.has_rules_of(seen) for search in searches):
            break
        for account in sorted(accounts, key=lambda account: account.cost):
            is_plainest = account is accounts[0]
            # The wrong account can leave a jigsaw so few clues that its search takes minutes. A killer needs none.
            budget = SEARCH_BUDGET if seen.layout.cages or is_plainest else TRIAL_BUDGET
            best = min((each.cost for each in _list_showable(searches) if each.outcome.solution), default=math.inf)
            try:
                searches.append(ClueSearch(account, seen, evidence.is_screen, fault_cost).run(budget, best))
            except TooLargeError:
                if is_plainest and seen is layouts[0]:
                    raise
    return searches


def _is_other_faulty_copy(search: list[Hypothesis], best: Hypothesis) -> bool:
    """Tell whether a search parts a copy in another way than the best, and either of the two makes no proper puzzle.

    The two would differ in the kind of every entry, and no answer about one of those would say which digit is at fault.
    A search that takes the neatest digits for print is kept whenever they make a proper puzzle, as they may be print.
    """
    account, is_proper = search[0].account, any(each.outcome.solution for each in search)
    if account is best.account:
        return False
    if not account.is_copy:
        return not is_proper
    return not (is_proper and best.outcome.solution)


def _has_too_few_digits(hypothesis: Hypothesis) -> bool:
    """Tell whether a puzzle has several solutions, and would be short of clues even if every digit were one."""
    return hypothesis.outcome.standing == "multiple" and bool(hypothesis.account.shows_digit.mean() < MIN_CLUE_SHARE)


def _list_showable(searches: list[list[Hypothesis]]) -> list[Hypothesis]:
    return [each for search in searches for each in search if may_be_shown(each, search[0])]


def _measure_misfit_if_faulty(proper: Hypothesis) -> float:
    """A faulty puzzle is no excuse for a slip. But entries that suit no solution better than chance speak for one."""
    entries = float((proper.account.entry * (np.array(proper.givens) == 0)).sum())
    return min(proper.misfit, entries * math.log(proper.seen.layout.size) + FAULT_COST)
