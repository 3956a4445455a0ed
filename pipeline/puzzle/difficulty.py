"""The four words for how hard a puzzle is, which follow from its rating."""

from typing import Literal

Difficulty = Literal["easy", "medium", "hard", "expert"]

LOWEST_RATINGS: dict[Difficulty, float] = {"easy": 0, "medium": 2, "hard": 3, "expert": 5}


def name_difficulty(rating: float) -> Difficulty:
    """Return the word for a rating."""
    return next(word for word, lowest in reversed(LOWEST_RATINGS.items()) if rating >= lowest)
