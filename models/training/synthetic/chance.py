"""A seeded source of randomness with the draws that drawing needs."""

import math
import random
from typing import TypeVar

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats

T = TypeVar("T")
Colour = tuple[float, float, float]
"""Blue, green, red, each 0 to 255."""


class Chance(random.Random):
    def __init__(self, seed: int | str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """Uniform in the logarithm: as likely to double as to halve."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def weighted(self, options: dict[T, float]) -> T:
        return self.choices(list(options), list(options.values()))[0]

    def colour(self, low: float, high: float, tint: float) -> Colour:
        """A grey between two levels, each channel moved by up to `tint`."""
        level = self.uniform(low, high)
        blue, green, red = (min(max(level + self.uniform(-tint, tint), 0), 255) for _ in range(3))
        return blue, green, red

    def field(self, height: int, width: int, grain: float) -> Floats:
        """Smooth float32 noise of about unit spread, whose features are `grain` pixels across."""
        coarse = self.arrays.standard_normal((int(height / grain) + 2, int(width / grain) + 2), np.float32)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
