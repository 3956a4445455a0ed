"""Lists ways of changing a reading, from the likeliest down.

A *cost* is how much less likely the image makes a reading than the reader's first choice, as a natural logarithm:
2.3 is ten times, 4.6 a hundred.
"""

import heapq
import math
from collections.abc import Iterator, Sequence

from ...puzzle.solver import SEARCH_BUDGET

TRIAL_BUDGET = SEARCH_BUDGET // 50
"""The guesses that one trial reading may take. Nearly all are settled in far fewer."""
MAX_CHANGE_COST = math.log(300)
"""The dearest change that the image can be said to support. Past it, a faulty puzzle is reported as it stands."""
MAX_REPAIR_COST = math.log(5000)
"""The most that all of a repair's changes may cost together."""
MAX_TRUSTED_REPAIR_COST = math.log(12)
"""Past this cost, a misprint explains the picture about as well as a misreading does."""
MAX_RIVAL_COST = math.log(30)
"""A proper reading that costs at most this much more than the best is not ruled out."""


def list_cheapest_sets(costs: Sequence[float]) -> Iterator[tuple[float, tuple[int, ...]]]:
    """Yield every set of indices into some sorted costs, by total cost, starting with the empty set."""
    yield 0, ()
    queue: list[tuple[float, tuple[int, ...]]] = [(costs[0], (0,))] if costs else []
    while queue:
        cost, indices = heapq.heappop(queue)
        yield cost, indices
        # A set leads on by adding the next index, or by swapping its last one for that.
        if (following := indices[-1] + 1) < len(costs):
            added = cost + costs[following]
            heapq.heappush(queue, (added, (*indices, following)))
            heapq.heappush(queue, (added - costs[following - 1], (*indices[:-1], following)))
