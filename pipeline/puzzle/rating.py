"""Rates a puzzle by the hardest technique in its hints, and by how scarce its moves are.

The puzzle is solved in rounds. Each takes every step of the easiest technique that applies. A round adds to the
puzzle's *scarcity* its number of empty cells, divided by one more than the number of singles that boxes offer: roughly
the cells that a player has to look at for each digit found. Among easy puzzles, that is what people's times follow.
"""

from functools import lru_cache
from typing import NamedTuple

from .budget import Budget
from .layout import Digits, Layout
from .position import Position
from .techniques.singles import HIDDEN_SINGLE, mask_singles
from .techniques.step import Step, Technique

SCARCITY_BUDGET = 160_000
"""The work that the rounds may take. Past it, the cells that are left count as coming one to a round."""
HALFWAY_SCARCITY = 200
"""The scarcity that adds half a point to a rating. No scarcity adds a whole one.

`benchmarks.rating` fits this. Values from 25 to 200 order puzzles equally well, and the largest spreads them best.
"""


class Rating(NamedTuple):
    """What solving a puzzle took. `hardest` is the hardest technique in the puzzle's hints."""

    hardest: Technique[Step]
    scarcity: float

    def compute_score(self, halfway_scarcity: float = HALFWAY_SCARCITY) -> float:
        """Return the number that orders puzzles: the hardest technique's level, and up to a point for scarcity."""
        return round(self.hardest.level + self.scarcity / (self.scarcity + halfway_scarcity), 2)


@lru_cache(maxsize=64)
def rate_puzzle(layout: Layout, givens: Digits) -> Rating:
    """Rate a puzzle that has one solution."""
    start = Position.start(layout, givens)
    position, rating = _place_singles(start, Rating(HIDDEN_SINGLE, 0))
    return _rate_beyond_singles(start, position, rating) if position.live else rating


def _place_singles(position: Position, rating: Rating) -> tuple[Position, Rating]:
    """Take rounds of singles while there are any. A round that finds none is counted too, and is left to the caller."""
    while position.live:
        technique, placed, in_boxes = mask_singles(position)
        rating = _add_scarcity(rating, position.digits.count(0) / (1 + in_boxes.bit_count()))
        if not technique:
            break
        position, rating = position.place(placed), _add_technique(rating, technique)
    return position, rating


def _rate_beyond_singles(start: Position, position: Position, rating: Rating) -> Rating:
    # Many published puzzles need only singles, and loading the other techniques takes longer than rating one.
    from .hints import find_hardest_technique
    from .techniques.ladder import FORCING_CHAIN, find_digits_placed_by_sums, find_eliminations

    budget, needs_eliminations = Budget(SCARCITY_BUDGET), False
    while position.live:
        technique, placed = find_digits_placed_by_sums(position)
        if technique:
            position, rating = position.place(placed), _add_technique(rating, technique)
        elif found := next(find_eliminations(position, budget), None):
            needs_eliminations = True
            targets = 0
            for step in found[1]:
                targets |= step.targets
            position = position.remove(targets)
        else:
            # The cells that are left are counted as if they came one to a round.
            scarcity = rating.scarcity + position.digits.count(0) ** 2 / 2
            # Where the patterns run out, they do so for the hints too.
            return Rating(find_hardest_technique(start) if budget.is_spent else FORCING_CHAIN, scarcity)
        position, rating = _place_singles(position, rating)
    return Rating(find_hardest_technique(start), rating.scarcity) if needs_eliminations else rating


def _add_scarcity(rating: Rating, scarcity: float) -> Rating:
    return Rating(rating.hardest, rating.scarcity + scarcity)


def _add_technique(rating: Rating, technique: Technique[Step]) -> Rating:
    return Rating(technique, rating.scarcity) if technique.level > rating.hardest.level else rating
