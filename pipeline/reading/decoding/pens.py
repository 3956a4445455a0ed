"""Tells whether a grid's digits were written with two pens, and which wrote each.

The inks are fitted as one cloud of points and as two, each with the same normal spread. How much better two fit says
whether there are two pens.
"""

from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Flags, Floats
from ..mixtures import fit_mixture
from ..recognition.evidence import sigmoid

_SPREAD_OF_ONE_PEN = np.diag([0.1, 0.2, 0.2]) ** 2
"""The least covariance of darkness and the two hues, since one pen varies with the pressure and the light."""
_SECOND_PEN_COST = 8.0
"""Two clouds fit even one pen a little better. They gain less than 7 on real training photos of one pen, and more
than 13 on 95% of the calibrating copies in two pens."""


class Pens(NamedTuple):
    """The probability that there are `two` pens, and each cell's probability of being in the `paler` of them."""

    two: float
    paler: Floats


def tell_pens_apart(inks: Floats, is_written: Flags) -> Pens:
    """Fit the (cells, 3) inks of the cells that hold a digit. The rest are only given their likelier pen."""
    one = fit_mixture(inks, is_written, np.ones((1, len(inks))), _SPREAD_OF_ONE_PEN)
    # A fit can end in a poor split, so one is started from each of the three measurements.
    is_high = inks > (inks[is_written].min(axis=0) + inks[is_written].max(axis=0)) / 2
    fits = [fit_mixture(inks, is_written, np.stack([~each, each]), _SPREAD_OF_ONE_PEN) for each in is_high.T]
    two = max(fits, key=lambda fit: fit.log_likelihood)
    log_odds = np.array(two.log_likelihood - one.log_likelihood - _SECOND_PEN_COST)
    return Pens(float(sigmoid(log_odds)), two.shares[two.centres[:, 0].argmin()])
