"""Lists the accounts of which digits are the puzzle: the print, one of an app's styles, or a copy made by hand.

A *table* has a row for each cell: the probability of a blank, of each digit as an entry, and of something unknown.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...inputs.arrays import Flags, Floats
from ...puzzle.board import MIN_CLUE_SHARE, Board
from ...puzzle.layout import Digits, Layout
from ..median import find_median
from ..recognition.evidence import CellClass, Evidence
from .copies import list_copy_partings
from .notes import measure_lone_marks, measure_unexplained_marks
from .priors import MEAN_SLIP_RATE
from .themes import list_partings, measure_rarity

UNKNOWN = -1
"""The last column of a table."""
MIN_LEGIBLE = 2 / 3
"""A mark comes down to one or two digits if they have this much of its probability."""
_MIN_CORRECTED_KIND = 0.01
"""A correction of a digit's kind counts against an account that had the other kind, but no more than these odds."""
_UNCHECKED_PUZZLES = 0.08
"""The share of apps' puzzles that have several solutions. Three of the 37 real screenshots that are measured do."""
_TOO_LARGE_ODDS = 0.02
"""How rare a digit that is too large for its grid is, against one that fits."""
_COVERED_BETWEEN = 0.8
"""What an app lays over its grid is a block, so a cell with two covered neighbours is this likely to be covered too."""
_NEAT_COPY_LOG_ODDS = 2.0
"""Real print is read as such with far longer odds than these, which a neat copy reaches."""
_MAX_COPY_COST = 5.0
"""Where the print is surer than this, the grid is not even tried as a copy."""


@dataclass(frozen=True, eq=False)
class Account:
    """Each cell's probability of being `blank`, a `clue`, an `entry` or `unknown`, under one account and its `cost`.

    A blank may have pencil marks or a struck digit. An unknown cell is covered, or holds ink that is not one digit.
    """

    blank: Floats
    clue: Floats
    entry: Floats
    unknown: Floats
    digits: Floats
    """(cells, size): which digit, if the cell holds one."""
    covered: Floats
    """The part of `unknown` that is the cell's being covered."""
    cost: float = 0
    tells_entries: bool = True
    """This is false when the player's digits, if there are any, are mixed in with the clues."""
    is_copy: bool = False
    """Whether the clues are taken to be handwritten."""
    corrected: frozenset[int] = frozenset()
    styled_share: float = 0
    """The share of the cells whose digits were parted by an app's styles, or by pen."""
    vagueness: float = 0
    """How far the styles leave it open which digits are clues, as the cost of their likeliest pattern."""

    @cached_property
    def shows_digit(self) -> Flags:
        """Whether each cell more likely than not holds a digit, be it a clue or an entry."""
        return np.asarray(self.clue + self.entry > 0.5)

    @cached_property
    def ink(self) -> Floats:
        """The table that the image alone gives, for cells that hold no clue."""
        return self.tabulate_ink(self.digits)

    def tabulate_ink(self, digits: Floats) -> Floats:
        """Return that table for other probabilities of the digits.

        The rules would find the right digit in any blot. So a mark may be only one of the two digits that it is most
        like, and only if it comes down to those. All the rest of it counts as unknown.
        """
        is_supported = np.argsort(np.argsort(-digits, axis=1), axis=1) < 2
        is_supported &= (digits * is_supported).sum(axis=1, keepdims=True) > MIN_LEGIBLE
        # A digit that is no clue is an entry, however printed it looks.
        entries = (self.entry + self.clue * (self.clue > 0.5))[:, None] * digits
        unknown = self.unknown + (entries * ~is_supported).sum(axis=1)
        return normalise(np.column_stack([self.blank, entries * is_supported, unknown]))

    def measure_surprise(self, layout: Layout, clues: int) -> float:
        """Return how much it speaks for so many clues that they have one solution, if styles left other digits out."""
        if not self.styled_share or layout.cages or layout.rules:
            return 0
        share = clues / len(layout.cells)
        return max(measure_rarity(share, layout.size) - measure_rarity(self.styled_share, layout.size), 0)

    def correct(self, board: Board, cells: Collection[int]) -> Account:
        """Return the account with some cells beyond doubt as a board has them. One that had them so costs less."""
        kinds, digits, cost = np.stack([self.blank, self.clue, self.entry, self.unknown]), self.digits.copy(), self.cost
        for cell in cells:
            digit, kind = board.digits[cell], 0
            if digit:
                kind = 2 if cell in board.entered else 1
                cost -= math.log(max(1 - kinds[3 - kind, cell], _MIN_CORRECTED_KIND))
                digits[cell] = np.arange(board.layout.size) == digit - 1
            kinds[:, cell] = np.arange(len(kinds)) == kind
        blank, clue, entry, unknown = kinds
        return replace(
            self,
            blank=blank,
            clue=clue,
            entry=entry,
            unknown=unknown,
            digits=digits,
            covered=np.minimum(self.covered, unknown),
            cost=cost,
            corrected=frozenset(cells),
        )


def list_accounts(evidence: Evidence) -> list[Account]:
    """Return the accounts that are worth trying. The first takes every printed or typeset digit as a clue."""
    printed, by_hand = evidence.classes[:, CellClass.PRINT], evidence.classes[:, CellClass.HANDWRITING]
    digits = evidence.digits[:, : evidence.size] + 1e-12
    marks = measure_lone_marks(evidence)
    unexplained = _measure_running_lines(evidence) + measure_unexplained_marks(evidence)
    digits /= digits.sum(axis=1, keepdims=True)
    blank, unknown = evidence.blank + marks - unexplained, evidence.unknown + unexplained
    as_seen = Account(blank, printed, by_hand - marks, unknown, digits, evidence.classes[:, CellClass.HIDDEN])
    as_seen = _extend_covers(evidence, _set_aside_large_digits(evidence, as_seen))
    accounts = _list_styles(evidence, as_seen)
    copy_cost = measure_copy_cost(evidence)
    if evidence.sums is None and by_hand.max() > 0.5 and copy_cost < _MAX_COPY_COST:
        accounts += _list_copies(evidence, as_seen, copy_cost)
    return accounts


def measure_unchecked_puzzle(account: Account, accounts: Sequence[Account]) -> float:
    """Return the chance that an account's clues are an app's puzzle, although they have several solutions.

    Some apps never check. That excuses only the likeliest style, and only so far as every one of its cells is clear.
    """
    if not account.styled_share or account is accounts[0] or account is not min(accounts, key=lambda each: each.cost):
        return 0
    return _UNCHECKED_PUZZLES * float(np.maximum(account.clue, 1 - account.clue).prod())


def measure_misread_clues(account: Account, solution: Digits, entries: Digits) -> Floats:
    """Return each cell's odds of being a clue that was misread, against its being the wrong entry that it seems.

    The search never mends a digit on a screen, so there it can only explain such a clue as the player's slip.
    """
    cells, size = np.arange(len(solution)), account.digits.shape[1]
    as_clue = account.clue * account.digits[cells, np.array(solution) - 1]
    as_slip = account.entry * account.digits[cells, np.array(entries) - 1] * MEAN_SLIP_RATE / (size - 1)
    return np.asarray(as_clue / (as_slip + 1e-12))


def normalise(rows: Floats) -> Floats:
    """Return rows that each add up to 1."""
    return np.asarray(rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300))


def measure_copy_cost(evidence: Evidence) -> float:
    """Return the cost of a copy by hand, going by the cells that would otherwise have to be the print."""
    printed, by_hand = evidence.classes[:, CellClass.PRINT], evidence.classes[:, CellClass.HANDWRITING]
    log_odds = np.sort(np.where(evidence.written > 0.5, np.log((printed + 1e-9) / (by_hand + 1e-9)), -np.inf))[::-1]
    count = max(np.count_nonzero(log_odds > 0), math.ceil(MIN_CLUE_SHARE * len(printed)))
    # The cells share their light and their lens, so together they are one vote.
    return max(find_median(log_odds[:count]) - _NEAT_COPY_LOG_ODDS, -_MAX_COPY_COST)


def _measure_running_lines(evidence: Evidence) -> Floats:
    """A strike stays in its cell. One beside another mark is as likely to be a stain or a line across the page."""
    struck = evidence.classes[:, CellClass.STRUCK]
    marked, layout = struck + evidence.unknown, evidence.layout
    beside = np.array([marked[layout.neighbours(cell)].max() if struck[cell] > 1e-3 else 0 for cell in layout.cells])
    return np.asarray(struck * beside / 2)


def _set_aside_large_digits(evidence: Evidence, account: Account) -> Account:
    """Return the account with a digit that is too large for its grid as unknown, and not as the next likeliest."""
    too_large = _TOO_LARGE_ODDS * evidence.digits[:, evidence.size :].sum(axis=1)
    lost = too_large / (too_large + evidence.digits[:, : evidence.size].sum(axis=1) + 1e-12)
    unknown = account.unknown + (account.clue + account.entry) * lost
    return replace(account, clue=account.clue * (1 - lost), entry=account.entry * (1 - lost), unknown=unknown)


def _extend_covers(evidence: Evidence, account: Account) -> Account:
    """Return the account with the gaps in a cover closed. A key of a pop-up keypad can look just like a cell."""
    hidden, layout = evidence.classes[:, CellClass.HIDDEN], evidence.layout
    if not evidence.is_screen or np.count_nonzero(hidden > 0.5) < 2:
        return account
    between = np.array([np.sort(hidden[layout.neighbours(cell)])[-2] for cell in layout.cells])
    seen = 1 - _COVERED_BETWEEN * between * (between > 0.5)
    blank, clue, entry = account.blank * seen, account.clue * seen, account.entry * seen
    unknown, covered = (1 - seen + each * seen for each in (account.unknown, account.covered))
    return replace(account, blank=blank, clue=clue, entry=entry, unknown=unknown, covered=covered)


def _list_styles(evidence: Evidence, as_seen: Account) -> list[Account]:
    """Which of an app's two styles means a clue differs from app to app, so each is tried, and so are both together."""
    if evidence.style_split is None or evidence.style_meanings is None:
        return [as_seen]
    is_typeset, written = as_seen.clue > 0.5, as_seen.clue + as_seen.entry
    accounts: list[Account] = []
    all_clues, *by_style = list_partings(evidence, is_typeset)
    for parting in (all_clues, *by_style):
        clue = as_seen.clue * (1 - parting.entered)
        if parting is not all_clues:
            # Type in an odd colour can look handwritten. So that look is weighed against the style, and not obeyed.
            clue = written * clue / (clue + written * parting.entered + 1e-30)
        account = replace(as_seen, clue=clue, entry=np.maximum(written - clue, 0), cost=parting.cost)
        accounts.append(replace(account, styled_share=float(is_typeset.mean()), vagueness=parting.vagueness))
    return accounts


def _list_copies(evidence: Evidence, as_seen: Account, cost: float) -> list[Account]:
    """In a copy by hand, the shape of a digit says nothing of whose it is."""
    written, is_written = evidence.written, evidence.written > 0.5
    accounts = []
    for parting in list_copy_partings(evidence, (as_seen.digits.argmax(axis=1) + 1) * is_written):
        entry = written * parting.entered
        account = replace(as_seen, clue=written - entry, entry=entry, cost=cost + parting.cost, is_copy=True)
        styled_share = float(is_written.mean()) if parting.tells_entries else 0
        accounts.append(replace(account, tells_entries=parting.tells_entries, styled_share=styled_share))
    return accounts
