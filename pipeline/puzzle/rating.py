"""Rates a puzzle by the hardest technique in its hints, and by how scarce its moves are.

The puzzle is solved in rounds. Each takes every step of the easiest technique that applies. A round adds to the
puzzle's *scarcity* its number of empty cells, divided by one more than the number of singles that boxes offer: roughly
the cells that a player has to look at for each digit found. Among easy puzzles, that is what people's times follow.
"""

from functools import lru_cache
from typing import NamedTuple

from .budget import Budget
from .hints import find_hardest_technique
from .layout import Digits, Layout
from .position import Position
from .techniques.ladder import FORCING_CHAIN, PLACING, Technique, find_eliminations, find_placed_digits

SCARCITY_BUDGET = 160_000
"""The work that the rounds may take. Past it, the cells that are left count as coming one to a round."""
HALFWAY_SCARCITY = 200
"""The scarcity that adds half a point to a rating. No scarcity adds a whole one.

`benchmarks.rating` fits this. Values from 25 to 200 order puzzles equally well, and the largest spreads them best.
"""


class Rating(NamedTuple):
    """What solving a puzzle took. `hardest` is the hardest technique in the puzzle's hints."""

    hardest: Technique
    scarcity: float

    def compute_score(self, halfway_scarcity: float = HALFWAY_SCARCITY) -> float:
        """Return the number that orders puzzles: the hardest technique's level, and up to a point for scarcity."""
        return round(self.hardest.level + self.scarcity / (self.scarcity + halfway_scarcity), 2)


@lru_cache(maxsize=64)
def rate_puzzle(layout: Layout, givens: Digits) -> Rating:
    """Rate a puzzle that has one solution."""
    start = position = Position.start(layout, givens)
    budget, hardest, scarcity = Budget(SCARCITY_BUDGET), PLACING[0], 0.0
    needs_eliminations = False
    while position.live:
        empty = position.digits.count(0)
        technique, placed, in_boxes = find_placed_digits(position)
        scarcity += empty / (1 + in_boxes.bit_count())
        if technique:
            position = position.place(placed)
            if technique.level > hardest.level:
                hardest = technique
        elif found := next(find_eliminations(position, budget), None):
            needs_eliminations = True
            targets = 0
            for step in found[1]:
                targets |= step.targets
            position = position.remove(targets)
        else:
            # The cells that are left are counted as if they came one to a round.
            scarcity += empty * empty / 2
            # Where the patterns run out, they do so for the hints too.
            return Rating(find_hardest_technique(start) if budget.is_spent else FORCING_CHAIN, scarcity)
    return Rating(find_hardest_technique(start) if needs_eliminations else hardest, scarcity)
