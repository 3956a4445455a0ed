"""Lists the accounts of which digits are the puzzle: the print, one of an app's styles, or a copy made by hand."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.board import Board
from ..recognition.evidence import CellClass, Evidence, sigmoid
from .notes import measure_lone_marks
from .priors import MIN_CLUE_SHARE

_MIN_MEANING = 1e-3
"""However sure the network is of what an app's styles mean, the rules may overrule it at these odds."""
_MAX_UNMARKED_ENTRY = 0.01
"""A highlight can hide an entry's style. So where the styles are unclear, any one clue keeps this chance of being the
player's. It lets the rules single out a digit that does not fit, and is too small to cast doubt on one that does."""
_SURE_SCREEN = 0.9
"""From here on, the network for styles is the better judge of whether there are any, since it has seen print too."""
_MISPARTED = 0.25
"""If there seem to be two styles, but only both together make a puzzle, this share of the one are still entries."""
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
    cost: float = 0
    tells_entries: bool = True
    """This is false when the player's digits, if there are any, are mixed in with the clues."""
    corrected: frozenset[int] = frozenset()

    def correct(self, board: Board, cells: Collection[int]) -> Account:
        """Return the account with some cells beyond doubt as a board has them. One that had them so costs less."""
        kinds, digits, cost = np.stack([self.blank, self.clue, self.entry, self.unknown]), self.digits.copy(), self.cost
        for cell in cells:
            digit, kind = board.digits[cell], 0
            if digit:
                kind = 2 if cell in board.entered else 1
                cost -= math.log(max(1 - kinds[3 - kind, cell], _MAX_UNMARKED_ENTRY))
                digits[cell] = np.arange(board.layout.size) == digit - 1
            kinds[:, cell] = np.arange(len(kinds)) == kind
        return Account(kinds[0], kinds[1], kinds[2], kinds[3], digits, cost, self.tells_entries, frozenset(cells))


def list_accounts(evidence: Evidence) -> list[Account]:
    """Return the accounts that are worth trying. The first takes every printed or typeset digit as a clue."""
    printed, by_hand = evidence.classes[:, CellClass.PRINT], evidence.classes[:, CellClass.HANDWRITING]
    digits = evidence.digits[:, : evidence.size] + 1e-12
    crossed, marks = _measure_running_lines(evidence), measure_lone_marks(evidence)
    digits /= digits.sum(axis=1, keepdims=True)
    as_seen = Account(evidence.blank + marks - crossed, printed, by_hand - marks, evidence.unknown + crossed, digits)
    accounts = _list_styles(evidence, as_seen)
    copy_cost = _measure_copy_cost(evidence)
    if evidence.sums is None and by_hand.max() > 0.5 and copy_cost < _MAX_COPY_COST:
        accounts.append(replace(as_seen, clue=evidence.written, entry=0 * by_hand, cost=copy_cost, tells_entries=False))
    return accounts


def _measure_copy_cost(evidence: Evidence) -> float:
    """Return the cost of a copy by hand, going by the cells that would otherwise have to be the print."""
    printed, by_hand = evidence.classes[:, CellClass.PRINT], evidence.classes[:, CellClass.HANDWRITING]
    log_odds = np.sort(np.where(evidence.written > 0.5, np.log((printed + 1e-9) / (by_hand + 1e-9)), -np.inf))[::-1]
    count = max(np.count_nonzero(log_odds > 0), math.ceil(MIN_CLUE_SHARE * len(printed)))
    # The cells share their light and their lens, so together they are one vote.
    return max(float(np.median(log_odds[:count])) - _NEAT_COPY_LOG_ODDS, -_MAX_COPY_COST)


def _measure_running_lines(evidence: Evidence) -> Floats:
    """A strike stays in its cell. One beside another mark is as likely to be a stain or a line across the page."""
    struck = evidence.classes[:, CellClass.STRUCK]
    marked, layout = struck + evidence.unknown, evidence.layout
    beside = np.array([marked[layout.neighbours(cell)].max() if struck[cell] > 1e-3 else 0 for cell in layout.cells])
    return np.asarray(struck * beside.ravel() / 2)


def _list_styles(evidence: Evidence, as_seen: Account) -> list[Account]:
    """Which of an app's two styles means a clue differs from app to app, so each is tried, and so are both together."""
    if evidence.style_split is None or evidence.style_meanings is None:
        return [as_seen]
    typeset, on_screen = as_seen.clue > 0.5, min(float(evidence.screen[0]) / _SURE_SCREEN, 1)
    second, first, neither = (evidence.style_meanings * on_screen).tolist()
    neither += 1 - on_screen
    unmarked, accounts = np.zeros(len(typeset)), []
    for log_odds, probability in ((evidence.style_split, second), (-evidence.style_split, first)):
        entered = sigmoid(log_odds) * typeset
        if (entered > 0.5).any():
            accounts.append(replace(_give_to_player(as_seen, entered), cost=-math.log(max(probability, _MIN_MEANING))))
            unmarked += _MISPARTED * probability * entered
        else:
            # This meaning has no entries either, but it knows which cells come nearest to being one.
            unmarked += (probability > neither) * entered
            neither += probability
    if evidence.is_screen:
        unmarked += min(max(1 - neither, 0), _MAX_UNMARKED_ENTRY) * typeset
    return [replace(_give_to_player(as_seen, unmarked), cost=-math.log(max(neither, _MIN_MEANING))), *accounts]


def _give_to_player(account: Account, shares: Floats) -> Account:
    return replace(account, clue=account.clue * (1 - shares), entry=account.entry + account.clue * shares)
