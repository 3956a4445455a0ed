"""Finds the clues that the player's own entries speak against.

The reader can be sure of a clue and wrong, under a mark of a kind that it has never met. The player sees the real clue,
and so goes on to write the misread digit in the same row, column or box.
"""

import math
from collections.abc import Iterator

import numpy as np

from ...errors import TooLargeError
from ...inputs.arrays import Floats
from ...puzzle.solver import TRIAL_BUDGET, solve
from .cheapest import MAX_RIVAL_COST
from .clues import Hypothesis
from .entries import measure_misfit
from .posterior import Posterior
from .priors import FAULT_COST, MEAN_SLIP_RATE, UNFORESEEN_MISREADING_COST


def measure_contradicted_clues(posterior: Posterior) -> Floats:
    """Return each clue's odds of being misread, going only by the entries that repeat it."""
    best, layout = posterior.best, posterior.best.seen.layout
    slip_cost = -math.log(MEAN_SLIP_RATE / (layout.size - 1))
    odds = np.zeros(len(best.givens))
    for cell in np.flatnonzero(posterior.is_clue).tolist():
        repeats = sum(posterior.entries.digits[peer] == best.givens[cell] for peer in layout.peers[cell])
        # The setter may have made a faulty puzzle, but each repeat is still a slip of the player's.
        cost_as_read = best.misfit if best.outcome.solution else FAULT_COST + repeats * slip_cost
        if not repeats or cost_as_read + MAX_RIVAL_COST < UNFORESEEN_MISREADING_COST:
            continue
        try:
            misfits = np.array(list(_measure_other_readings(best, cell)))
        except TooLargeError:
            break  # The other clues' trials would take as long.
        odds[cell] = np.exp(np.minimum(cost_as_read - UNFORESEEN_MISREADING_COST - misfits, 20)).sum()
    return odds


def _measure_other_readings(best: Hypothesis, cell: int) -> Iterator[float]:
    """Yield the entries' misfit in each proper puzzle that has another clue in a cell, or none."""
    layout = best.seen.layout
    for digit in {0, *layout.digits} - {best.givens[cell]}:
        givens = (*best.givens[:cell], digit, *best.givens[cell + 1 :])
        if solution := solve(layout, givens, TRIAL_BUDGET).solution:
            yield measure_misfit(best.account, layout, givens, solution)
