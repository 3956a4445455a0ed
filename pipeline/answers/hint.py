"""A hint as an answer holds it, with cells by name and steps in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..puzzle.hints import find_next_steps, find_supports
from ..puzzle.layout import Layout
from .reasons import explain_step


@dataclass(frozen=True)
class HintStep:
    """`cells` make the pattern, `supports` are the digits that force a single, and `eliminates` lose a candidate."""

    technique: str
    cells: tuple[str, ...]
    text: str
    supports: tuple[str, ...]
    eliminates: tuple[str, ...]


@dataclass(frozen=True)
class Hint:
    """The `steps` that lead to `digit` in `cell`."""

    cell: str
    digit: int
    steps: tuple[HintStep, ...]

    def to_dict(self) -> dict[str, Any]:
        """Return the hint as the JSON record has it."""
        steps = [{"technique": step.technique, "cells": list(step.cells), "text": step.text} for step in self.steps]
        return {"cell": self.cell, "digit": self.digit, "steps": steps}


def make_hint(layout: Layout, digits: Sequence[int], solution: Sequence[int]) -> Hint | None:
    """Return the next hint for digits that agree with the solution, or None if they fill the grid."""
    steps = find_next_steps(layout, digits, solution)
    if not steps or not steps[-1].places:
        return None
    cell, digit = steps[-1].places
    described = (
        HintStep(
            step.technique,
            tuple(map(layout.name, step.cells)),
            explain_step(layout, step),
            supports=layout.names(find_supports(layout, step, digits)),
            eliminates=layout.names({loser for loser, _ in step.removes}),
        )
        for step in steps
    )
    return Hint(layout.name(cell), digit, tuple(described))
