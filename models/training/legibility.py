"""Draws legible boards more often than hopeless ones."""

import numpy as np

from sudokulens.inputs.arrays import Floats, Ints

_HOPELESS = 0.3
"""The average loss on a board's digits at which it is drawn half as often."""
_FLOOR = 0.12
"""Hopeless boards are still drawn, because they are what teaches a network to doubt."""
_WARM_UP = 0.2
"""The share of training in which every board is still hard, and losses say nothing about the boards."""


class Legibility:
    """Some generated boards are blurred past reading. Their gradients are noise, and would drown the rest."""

    def __init__(self, shares: Floats, steps: int, random: np.random.Generator) -> None:
        self._shares, self._random = shares, random
        self._losses = np.zeros(len(shares))
        self._warm_up = round(steps * _WARM_UP)

    def draw(self, count: int) -> Ints:
        weights = self._shares * np.maximum(1 / (1 + (self._losses / _HOPELESS) ** 2), _FLOOR)
        return self._random.choice(len(weights), count, p=weights / weights.sum())

    def note(self, boards: Ints, losses: Floats, memory: float) -> None:
        """`memory` is the share of a board's earlier losses that is kept."""
        self._warm_up -= 1
        if self._warm_up < 0:
            self._losses[boards] = memory * self._losses[boards] + (1 - memory) * losses
