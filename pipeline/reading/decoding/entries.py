"""Works out what the player wrote, given the puzzle's solution, without mending the player's mistakes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Ints
from ...puzzle.layout import Digits, Layout
from ..recognition.evidence import Evidence
from .accounts import MIN_LEGIBLE, UNKNOWN, Account, normalise
from .priors import (
    MIN_SUPPORT,
    RIGHT_DIGIT_IN_BLANK,
    RIGHT_DIGIT_IN_UNKNOWN,
    SLIP_RATE_SHARES,
    WRONG_TURN_COST,
    predict_entries,
)
from .shapes import learn_shapes


class Entries(NamedTuple):
    """The `digits` that the user is told of, and the table of what the cells hold, all things considered."""

    digits: Digits
    posterior: Floats
    shapes: Floats
    """(cells, size): which digit each cell looks like, by the image and by the other digits of this grid."""

    @property
    def chances(self) -> Floats:
        """The probability that each cell holds what the user is told."""
        return np.asarray(np.maximum(self.posterior[np.arange(len(self.digits)), self.digits], 1e-9))


def choose_by_ink(ink: Floats) -> Ints:
    """Return each cell's likeliest digit, or 0 if a blank is likelier or the ink supports none."""
    return np.asarray(ink[:, :UNKNOWN].argmax(axis=1) * (ink[:, :UNKNOWN].max(axis=1) >= MIN_SUPPORT))


def decide_entries(
    account: Account, evidence: Evidence, layout: Layout, givens: Digits, solution: Digits | None
) -> Entries:
    """Decide the cells that hold no clue."""
    is_free = np.array(givens) == 0
    alone = account.ink
    first = choose_by_ink(alone) * is_free
    if solution is None:
        return Entries(tuple(first.tolist()), alone, account.digits)
    predicted = predict_entries(layout, givens, solution)
    # The first labels weigh the ink against the solution. From the ink alone, an odd form would only confirm itself.
    # From the solution alone, a slip that is made in several cells would vouch for itself.
    likeliest = (account.digits * np.einsum("r,rcd->cd", SLIP_RATE_SHARES, predicted)).argmax(axis=1) + 1
    is_label = np.where(is_free, likeliest, solution)[:, None] == np.array(layout.digits)
    labels = is_label * (account.clue + account.entry)[:, None]
    digits = learn_shapes(account, evidence, labels)
    posterior = _weigh_entries(account, account.tabulate_ink(digits), digits, givens, solution, predicted)
    labels[is_free] = posterior[is_free, 1:UNKNOWN]
    digits = learn_shapes(account, evidence, labels)
    ink = account.tabulate_ink(digits)
    posterior = _weigh_entries(account, ink, digits, givens, solution, predicted)
    cells, best = np.arange(len(ink)), posterior[:, :UNKNOWN].argmax(axis=1)
    is_chosen = (np.maximum(alone, ink)[cells, best] >= MIN_SUPPORT) & (
        posterior[cells, best] > 0.5 * (1 - posterior[:, UNKNOWN])
    )
    # The rules may choose a digit only where the ink comes down to one or two.
    is_chosen &= (best == 0) | (ink[:, 1:UNKNOWN].sum(axis=1) > MIN_LEGIBLE)
    chosen = np.where(is_chosen, best, first) * is_free
    return Entries(tuple(chosen.tolist()), posterior, digits)


def measure_misfit(account: Account, layout: Layout, givens: Digits, solution: Digits) -> float:
    """Return the cost of the entries, if this is the solution. It is near 0 if all of them are right."""
    fits = _measure_fits(account, account.ink, account.digits, givens, predict_entries(layout, givens, solution))
    by_slips = _add_up_misfit(fits)
    if by_slips < WRONG_TURN_COST:
        return by_slips
    # Counted one by one, the entries after a wrong turn would outweigh any clue, sum or style that they contradict.
    board = np.where(givens, givens, choose_by_ink(account.ink)).tolist()
    repeats = [cell for cell in layout.cells if any(board[peer] == board[cell] for peer in layout.peers[cell])]
    return min(by_slips, WRONG_TURN_COST + _add_up_misfit(fits[:, repeats]))


def _add_up_misfit(fits: Floats) -> float:
    return -float(np.logaddexp.reduce(np.log(SLIP_RATE_SHARES) + np.log(fits).sum(axis=1)))


def _measure_fits(account: Account, ink: Floats, digits: Floats, givens: Digits, predicted: Floats) -> Floats:
    """Return (slip rates, cells): how well each cell suits the solution. One that is no entry has 1."""
    entry = ink[:, 1:UNKNOWN].sum(axis=1) * (np.array(givens) == 0)
    # What the user has put in must not change how the picture is read.
    entry[list(account.corrected)] = 0
    return np.asarray(1 - entry + entry * (predicted * digits).sum(axis=2) + 1e-12)


def _weigh_entries(
    account: Account, ink: Floats, digits: Floats, givens: Digits, solution: Digits, predicted: Floats
) -> Floats:
    """Return the table of the image and the priors together."""
    size = digits.shape[1]
    # Each cell is judged at the slip rate that all the others show.
    log_fits = np.log(_measure_fits(account, ink, digits, givens, predicted))
    log_rates = np.log(SLIP_RATE_SHARES)[:, None] + log_fits.sum(axis=1, keepdims=True) - log_fits
    rates = normalise(np.exp(log_rates - log_rates.max(axis=0)).T)
    # The reader takes all digits as equally likely, so each prior counts by how far it departs from that.
    entry_odds = size * np.einsum("cr,rcd->cd", rates, predicted)
    looks_right = digits[np.arange(len(digits)), np.array(solution) - 1]
    blank_odds, unknown_odds = (
        size * (share * looks_right + (1 - share) * (1 - looks_right) / (size - 1))
        for share in (RIGHT_DIGIT_IN_BLANK, RIGHT_DIGIT_IN_UNKNOWN)
    )
    posterior = ink * np.column_stack([blank_odds, entry_odds, unknown_odds])
    # The right digit may be neither of the two that the mark is most like, and then the player must not be accused.
    is_left_out = ink[:, 1:UNKNOWN] == 0
    posterior[:, UNKNOWN] += ink[:, 1:UNKNOWN].sum(axis=1) * (digits * entry_odds * is_left_out).sum(axis=1)
    return normalise(posterior)
