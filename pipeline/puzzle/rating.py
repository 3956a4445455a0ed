"""Rates a puzzle by the hardest technique that it needs, and by how scarce its moves are.

The puzzle is solved in rounds. Each takes every step of the easiest technique that applies. A round adds to the
puzzle's *scarcity* its number of empty cells, divided by one more than the number of singles that boxes offer: roughly
the cells that a player has to look at for each digit found. Among easy puzzles, that is what people's times follow.
"""

from functools import lru_cache
from typing import NamedTuple

from .budget import Budget
from .difficulty import LOWEST_RATINGS
from .layout import Digits, Layout
from .position import Position
from .techniques.ladder import FORCING_CHAIN, PLACING, Technique, find_eliminations
from .techniques.singles import list_last_places
from .techniques.step import Placement

RATING_BUDGET = 160_000
"""The work that a rating may take. Past it, the rating rests on the rounds so far, and is `expert` at least."""
HALFWAY_SCARCITY = 200
"""The scarcity that adds half a point to a rating. No scarcity adds a whole one.

`benchmarks.rating` fits this. Values from 25 to 200 order puzzles equally well, and the largest spreads them best.
"""


class Rating(NamedTuple):
    """What solving a puzzle took. It is `complete` unless the budget ran out."""

    hardest: Technique
    scarcity: float
    complete: bool

    def compute_score(self, halfway_scarcity: float = HALFWAY_SCARCITY) -> float:
        """Return the number that orders puzzles: the hardest technique's level, and up to a point for scarcity."""
        level = self.hardest.level if self.complete else max(self.hardest.level, LOWEST_RATINGS["expert"])
        return round(level + self.scarcity / (self.scarcity + halfway_scarcity), 2)


@lru_cache(maxsize=64)
def rate_puzzle(layout: Layout, givens: Digits) -> Rating:
    """Rate a puzzle that has one solution. No forcing chain is looked for: it is enough that the patterns run out."""
    position, budget = Position.start(layout, givens), Budget(RATING_BUDGET)
    hardest, scarcity = PLACING[0], 0.0
    while position.live:
        empty = position.digits.count(0)
        technique, placed, in_boxes = _find_placings(position)
        scarcity += empty / (1 + in_boxes.bit_count())
        if technique:
            position = position.place(placed)
        elif found := next(find_eliminations(position, budget), None):
            technique, steps = found
            targets = 0
            for step in steps:
                targets |= step.targets
            position = position.remove(targets)
        else:
            # The cells that are left are counted as if they came one to a round.
            scarcity += empty * empty / 2
            return Rating(hardest if budget.is_spent else FORCING_CHAIN, scarcity, not budget.is_spent)
        if technique.level > hardest.level:
            hardest = technique
    return Rating(hardest, scarcity, complete=True)


def _find_placings(position: Position) -> tuple[Technique | None, int, int]:
    """Return the easiest technique that places digits, those digits, and those of them that are singles in boxes."""
    hidden_single, *others = PLACING
    placed = in_boxes = 0
    # Most rounds are of hidden singles, and making a step of each would take longer than finding it.
    for unit, digit, place in list_last_places(position):
        candidate = position.geometry.put(digit, place)
        placed |= candidate
        if unit.is_box:
            in_boxes |= candidate
    if placed:
        return hidden_single, placed, in_boxes
    for technique in others:
        for step in technique.find(position):
            assert isinstance(step, Placement)
            placed |= step.get_candidate(position)
        if placed:
            return technique, placed, 0
    return None, 0, 0
