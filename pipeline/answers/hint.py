"""A hint as an answer holds it, with cells by name and steps in words."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..puzzle.roles import CandidateRole, LinkKind
from ..text.message import Phrase


class Candidate(NamedTuple):
    """A digit in a cell."""

    cell: str
    digit: int


@dataclass(frozen=True)
class Diagram:
    """What the picture of a step may show. A link joins two groups of candidates, which mostly have one each.

    The argument starts from the `areas` and bears on those in `crossing`. Each of the `sightlines` runs from a filled
    cell to an empty one that it bars.
    """

    candidates: tuple[tuple[Candidate, CandidateRole], ...] = ()
    links: tuple[tuple[LinkKind, tuple[Candidate, ...], tuple[Candidate, ...]], ...] = ()
    areas: tuple[tuple[str, ...], ...] = ()
    crossing: tuple[tuple[str, ...], ...] = ()
    sightlines: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class HintStep:
    """`cells` make the pattern, and `supports` are the filled cells that it points at.

    The step `removes` candidates. A step that would give the digit away, when that was not asked for, has only its
    technique, its cells and a `text` that says what to look for. `area` names the unit in which the step is best seen.
    `phrases` is the text in pieces, each with the cells and units that it names.
    """

    technique: str
    cells: tuple[str, ...]
    text: str
    supports: tuple[str, ...]
    removes: tuple[Candidate, ...] = ()
    diagram: Diagram = field(default=Diagram(), repr=False)
    area: str = ""
    phrases: tuple[Phrase, ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the step as the JSON record has it."""
        removes = [candidate._asdict() for candidate in self.removes]
        return {
            "technique": self.technique,
            "cells": list(self.cells),
            "text": self.text,
            "removes": removes,
            "area": self.area,
        }


@dataclass(frozen=True)
class Hint:
    """The `steps` that lead to `digit` in `cell`. The first is seen in the unit `area`. A lower grade has less.

    `key_step` is the index of the hardest step. `from_notes` says that the steps build on the player's pencil marks.
    If only one step was asked for, it is number `step` of `step_count`, and only the last has a cell or a digit.
    """

    cell: str | None
    digit: int | None
    steps: tuple[HintStep, ...]
    area: str = ""
    key_step: int = 0
    from_notes: bool = False
    step: int | None = None
    step_count: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the hint as the JSON record has it."""
        steps = [step.to_dict() for step in self.steps]
        record: dict[str, Any] = {
            "cell": self.cell,
            "digit": self.digit,
            "steps": steps,
            "area": self.area,
            "from_notes": self.from_notes,
        }
        if self.step is not None:
            record |= {"step": self.step, "step_count": self.step_count}
        return record
