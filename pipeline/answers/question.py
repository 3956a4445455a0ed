"""What is asked about a puzzle, whether from the command line, from code or from the page."""

from dataclasses import dataclass
from typing import Literal, get_args

from ..puzzle.layout import parse_cell_name

Command = Literal["solve", "check", "hint", "read"]
Reveal = Literal["count", "where", "digits"]
HintReveal = Literal["where", "how", "digits"]


@dataclass(frozen=True)
class Question:
    """A command with its options. An impossible value raises ValueError.

    For `check`, `reveal` says how much to tell, `cells` names the only cells to judge, and `notes` has the pencil marks
    judged too. For `hint`, `hint_reveal` is the grade, and `walkthrough` asks for every hint from here to the end.
    """

    command: Command
    any_solution: bool = False
    rate: bool = False
    reveal: Reveal = "where"
    cells: tuple[str, ...] = ()
    hint_reveal: HintReveal = "digits"
    walkthrough: bool = False
    notes: bool = False

    def __post_init__(self) -> None:
        for reveal, choices in ((self.reveal, get_args(Reveal)), (self.hint_reveal, get_args(HintReveal))):
            if reveal not in choices:
                raise ValueError(f"reveal must be one of {', '.join(choices)}, not {reveal!r}.")
        object.__setattr__(self, "cells", tuple(map(parse_cell_name, self.cells)))
