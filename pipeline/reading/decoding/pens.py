"""Tells whether a grid's digits were written with two pens, and which wrote each.

The inks are fitted as one cloud of points and as two, each with the same normal spread. How much better two fit says
whether there are two pens.
"""

from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Flags, Floats
from ..recognition.evidence import sigmoid

_SPREAD_OF_ONE_PEN = np.diag([0.1, 0.2, 0.2]) ** 2
"""The least covariance of darkness and the two hues, since one pen varies with the pressure and the light."""
_SECOND_PEN_COST = 8.0
"""Two clouds fit even one pen a little better. They gain less than 7 on real training photos of one pen, and more
than 13 on 95% of the calibrating copies in two pens."""
_ROUNDS = 10
"""The rounds of expectation-maximisation, after which a fit has settled."""


class Pens(NamedTuple):
    """The probability that there are `two` pens, and each cell's probability of being in the `paler` of them."""

    two: float
    paler: Floats


class _Fit(NamedTuple):
    log_likelihood: float
    centres: Floats
    shares: Floats
    """(clouds, cells): the probability that each cell belongs to each cloud."""


def tell_pens_apart(inks: Floats, is_written: Flags) -> Pens:
    """Fit the (cells, 3) inks of the cells that hold a digit. The rest are only given their likelier pen."""
    one = _fit_clouds(inks, is_written, np.ones((1, len(inks))))
    # A fit can end in a poor split, so one is started from each of the three measurements.
    is_high = inks > (inks[is_written].min(axis=0) + inks[is_written].max(axis=0)) / 2
    fits = [_fit_clouds(inks, is_written, np.stack([~each, each])) for each in is_high.T]
    two = max(fits, key=lambda fit: fit.log_likelihood)
    log_odds = np.array(two.log_likelihood - one.log_likelihood - _SECOND_PEN_COST)
    return Pens(float(sigmoid(log_odds)), two.shares[two.centres[:, 0].argmin()])


def _fit_clouds(inks: Floats, is_written: Flags, shares: Floats) -> _Fit:
    """Fit a mixture of normal distributions that have one covariance, from a first guess of the `shares`."""
    for _ in range(_ROUNDS):
        weights = shares * is_written + 1e-9
        sizes = weights.sum(axis=1, keepdims=True)
        centres = weights @ inks / sizes
        offsets = inks - centres[:, None]
        covariance = np.einsum("kc,kci,kcj->ij", weights, offsets, offsets) / sizes.sum() + _SPREAD_OF_ONE_PEN
        distances = (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=2)
        log_densities = np.log(sizes / sizes.sum()) - (distances + np.log(np.linalg.det(covariance))) / 2
        log_totals = np.logaddexp.reduce(log_densities)
        shares = np.exp(log_densities - log_totals)
    return _Fit(float(log_totals[is_written].sum()), centres, shares)
