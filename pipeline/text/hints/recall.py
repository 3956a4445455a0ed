"""Reminds the player of the removals that a step builds on, which the digits on the board do not show."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...puzzle.techniques.cages import Combinations
from ...puzzle.techniques.ladder import AnyStep
from ...puzzle.techniques.step import Placement
from ...puzzle.techniques.uniqueness import Grave
from ..english import join_words
from .phrases import Phrases


class Removal(NamedTuple):
    """`candidates` were ruled out by an earlier step of the same hint, or by an earlier hint of a walkthrough."""

    kind: Literal["step", "hint"]
    number: int
    candidates: int


def shows_own_premises(step: AnyStep) -> bool:
    """Tell whether a step itself names what is gone, or shows all that is left."""
    return isinstance(step, Placement | Combinations | Grave)


def add_recall(text: str, step: AnyStep, removals: Sequence[Removal], say: Phrases) -> str:
    """Return a step's text with the removals that it rests on, or with where to find them."""
    if not removals:
        return text
    if not shows_own_premises(step):
        reminders = [f"{each.kind.title()} {each.number} showed that {say.deny(each.candidates)}." for each in removals]
        return " ".join([*reminders, text])
    sources = []
    for kind in ("hint", "step"):
        if numbers := [each.number for each in removals if each.kind == kind]:
            sources.append(f"{kind}{'s' if len(numbers) > 1 else ''} {join_words(numbers)}")
    return f"{text} See {' and '.join(sources)} for what has been ruled out."
