"""What is asked about a puzzle, whether from the command line, from code or from the page."""

from dataclasses import dataclass
from typing import Literal, get_args

from ..puzzle.layout import parse_cell_name

Command = Literal["solve", "check", "hint", "read"]
Reveal = Literal["count", "where", "digits"]


@dataclass(frozen=True)
class Question:
    """A command with its options. `cells` names the only cells to judge. An impossible value raises ValueError."""

    command: Command
    any_solution: bool = False
    rate: bool = False
    reveal: Reveal = "where"
    cells: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.reveal not in get_args(Reveal):
            raise ValueError(f"reveal must be one of {', '.join(get_args(Reveal))}, not {self.reveal!r}.")
        object.__setattr__(self, "cells", tuple(map(parse_cell_name, self.cells)))
