"""Lists ways of changing a reading, from the likeliest down. `priors.py` says what a cost is."""

import heapq
import math
from collections.abc import Iterator, Sequence

from .priors import ASKING_LEVEL

MAX_LISTED_SOLUTIONS = 60
"""So many solutions of a part of a puzzle are listed at once. With more, that part settles too little."""
MAX_RIVAL_COST = math.log(5 / ASKING_LEVEL)
"""A reading that costs more than the best by this much is not looked for. It would take five to raise a doubt."""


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
