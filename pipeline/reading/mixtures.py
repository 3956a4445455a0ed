"""Fits a mixture of normal distributions that share one covariance, by expectation-maximisation."""

from typing import NamedTuple

import numpy as np

from ..inputs.arrays import Flags, Floats

_ROUNDS = 10
"""After this many rounds, a fit has settled."""


class Mixture(NamedTuple):
    """Some clouds of points, with their `centres` and their one `covariance`."""

    log_likelihood: float
    centres: Floats
    covariance: Floats
    shares: Floats
    """(clouds, points): the probability that each point belongs to each cloud."""

    @property
    def separation(self) -> float:
        """The distance between the first two centres, in standard deviations."""
        gap = self.centres[1] - self.centres[0]
        return float(np.sqrt(gap @ np.linalg.inv(self.covariance) @ gap))


def fit_mixture(points: Floats, is_fitted: Flags, shares: Floats, least_covariance: Floats) -> Mixture:
    """Fit some of the (points, features), from a first guess of the `shares`. The rest are only given their shares."""
    for _ in range(_ROUNDS):
        weights = shares * is_fitted + 1e-9
        sizes = weights.sum(axis=1, keepdims=True)
        centres = weights @ points / sizes
        offsets = points - centres[:, None]
        covariance = np.einsum("kc,kci,kcj->ij", weights, offsets, offsets) / sizes.sum() + least_covariance
        distances = (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=2)
        log_densities = np.log(sizes / sizes.sum()) - (distances + np.log(np.linalg.det(covariance))) / 2
        log_totals = np.logaddexp.reduce(log_densities)
        shares = np.exp(log_densities - log_totals)
    return Mixture(float(log_totals[is_fitted].sum()), centres, covariance, shares)
