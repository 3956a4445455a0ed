"""What was asked for, whether from the command line, from code or from the page."""

from dataclasses import dataclass
from typing import Literal, get_args

from .reading.model import Correction
from .result import Command

Ocr = Literal["builtin", "tesseract", "both"]
Reveal = Literal["count", "where", "digits"]


@dataclass(frozen=True)
class Request:
    """`grid` and `page` count from 1. No `grid` means a photo's main puzzle, and all the puzzles of a text."""

    command: Command
    ocr: Ocr = "builtin"
    corrections: tuple[Correction, ...] = ()
    grid: int | Literal["all"] | None = None
    page: int | None = None
    any_solution: bool = False
    rate: bool = False
    reveal: Reveal = "where"
    cells: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        for name, value, allowed in (("ocr", self.ocr, get_args(Ocr)), ("reveal", self.reveal, get_args(Reveal))):
            if value not in allowed:
                raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
        if self.grid not in (None, "all") and not (isinstance(self.grid, int) and self.grid >= 1):
            raise ValueError(f"grid must be a number from 1, or all, not {self.grid!r}.")


def parse_grid(text: str) -> int | Literal["all"]:
    if text == "all":
        return "all"
    if not text.isdecimal() or int(text) < 1:
        raise ValueError(f"{text!r} is neither a puzzle's number, from 1, nor 'all'.")
    return int(text)
