"""The median, for the code that every photo passes through.

NumPy's own imports its masked arrays when it is first called, which takes as long as finding a grid.
"""

import numpy as np

from ..inputs.arrays import Floats


def find_median(values: Floats) -> float:
    """Return the median of a row of values."""
    ranked = np.sort(values)
    return float(ranked[(len(ranked) - 1) // 2] + ranked[len(ranked) // 2]) / 2
