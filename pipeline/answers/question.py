"""What is asked about a puzzle, whether from the command line, from code or from the page."""

from dataclasses import dataclass
from typing import Literal, get_args

from ..puzzle.names import parse_cell_name, parse_cell_names
from .hint import Candidate

Command = Literal["solve", "check", "hint", "read"]
Reveal = Literal["count", "where", "digits"]
HintReveal = Literal["where", "technique", "how", "digits"]


@dataclass(frozen=True)
class Question:
    """A command with its options. An impossible value raises ValueError.

    For `check`, `reveal` says how much to tell, `cells` names the only cells to judge, and `notes` has the pencil marks
    judged too. For `hint`, `hint_reveal` is the grade, and `walkthrough` asks for every hint from here to the end.
    `step` asks for one step of the hint, counted from 1. `ruled_out` has the removals of earlier hints that the player
    has applied, from which the hint goes on.
    For `read`, `candidates` makes each cell's candidates its pencil marks.
    """

    command: Command
    any_solution: bool = False
    rate: bool = False
    reveal: Reveal = "where"
    cells: tuple[str, ...] = ()
    hint_reveal: HintReveal = "digits"
    walkthrough: bool = False
    notes: bool = False
    step: int | None = None
    ruled_out: tuple[Candidate, ...] = ()
    candidates: bool = False

    def __post_init__(self) -> None:
        for reveal, choices in ((self.reveal, get_args(Reveal)), (self.hint_reveal, get_args(HintReveal))):
            if reveal not in choices:
                raise ValueError(f"reveal must be one of {', '.join(choices)}, not {reveal!r}.")
        object.__setattr__(self, "cells", tuple(name for names in self.cells for name in parse_cell_names(names)))
        ruled_out = tuple(Candidate(parse_cell_name(cell), digit) for cell, digit in self.ruled_out)
        object.__setattr__(self, "ruled_out", ruled_out)
        if self.step is not None:
            self._check_step()

    @property
    def withholds_repairs(self) -> bool:
        """Whether so little is asked that the digit which the rules chose for an entry may not be told."""
        if self.command == "check":
            return self.reveal == "count" or (self.reveal == "where" and bool(self.cells))
        return self.command == "hint" and self.hint_reveal in ("where", "technique")

    def _check_step(self) -> None:
        if not isinstance(self.step, int) or self.step < 1:
            raise ValueError(f"Steps are counted from 1, so there is no step {self.step!r}.")
        if self.walkthrough:
            raise ValueError("A step belongs to one hint. Ask for either a step or the whole walkthrough.")
        if self.hint_reveal == "where":
            raise ValueError("A hint that tells only where has no steps. Reveal technique, how or digits instead.")
