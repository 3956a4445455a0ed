"""The options that decide which puzzles of an input are read, and how."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from ..errors import NoGridError
from ..puzzle.names import Rule
from ..text import puzzles as say
from .decoding.corrections import Correction
from .since.earlier import Earlier

Ocr = Literal["builtin", "tesseract", "both"]
GridChoice = int | Literal["all"]


@dataclass(frozen=True)
class ScanOptions:
    """`grid` and `page` count from 1. An impossible value raises ValueError.

    No `grid` means a photo's main puzzle, and all the puzzles of a text. No `rules` means those that the input shows.
    With `whole_documents`, no `grid` means all the puzzles of a PDF, or of a TIFF of several pages.
    A video is refused without `takes_video`, since it may take minutes and passes through a temporary file.
    With `since`, each puzzle must continue one of those earlier readings, and no `grid` means the one that does.
    With `only_converts`, neither a solution nor a standing will be printed, so a hard typed killer is not solved.
    """

    grid: GridChoice | None = None
    page: int | None = None
    ocr: Ocr = "builtin"
    rules: tuple[Rule, ...] | None = None
    corrections: tuple[Correction, ...] = ()
    whole_documents: bool = False
    takes_video: bool = False
    since: tuple[Earlier, ...] = ()
    only_converts: bool = False

    def __post_init__(self) -> None:
        if self.ocr not in get_args(Ocr):
            raise ValueError(f"ocr must be one of {', '.join(get_args(Ocr))}, not {self.ocr!r}.")
        if self.grid not in (None, "all") and not (isinstance(self.grid, int) and self.grid >= 1):
            raise ValueError(f"grid must be a number from 1, not {self.grid!r}.")

    def choose_grids(self, count: int, main: int) -> list[int]:
        """Return the numbers of the puzzles to read, or to try in turn, on a page that has `count` of them."""
        if self.grid == "all":
            return list(range(1, count + 1))
        if self.grid is not None and self.grid > count:
            raise explain_missing_grid(self.grid, count)
        if self.since and self.grid is None:
            return sorted(range(1, count + 1), key=lambda number: number != main)
        return [self.grid or main]


def explain_missing_grid(wanted: int, count: int) -> NoGridError:
    """Return the error for asking for a puzzle beyond the last."""
    return NoGridError(say.NO_PUZZLE_NUMBER(wanted=wanted, count=count))


def parse_grid_choice(text: str) -> GridChoice:
    """Read a puzzle's number, or the word "all". Anything else raises ValueError."""
    if text == "all":
        return "all"
    if not text.isdecimal() or int(text) < 1:
        raise ValueError(say.NOT_A_GRID_CHOICE(text=text))
    return int(text)


def as_list(texts: Iterable[str]) -> list[str]:
    """Return the strings of a keyword that takes several, where one alone may be given bare."""
    return [texts] if isinstance(texts, str) else list(texts)
