"""A part: the piece of an input that is read in one go."""

from dataclasses import dataclass

from ..errors import SudokuLensError
from ..formats.typed import Parsed
from .clips import Clip
from .pages import Page


@dataclass(frozen=True)
class Part:
    """A piece of an input that is small enough to hand to a worker.

    Its `content` is one page of a picture file, a whole video, some numbered typed puzzles, or the error that the
    input gave instead. Text and video are all on `page` 1. `is_listed` says whether the puzzles belong to a list of
    several, and `is_in_book` whether the page is one of several that are all being read.
    """

    source: str | None
    content: Page | Clip | tuple[tuple[int, Parsed], ...] | SudokuLensError
    page: int = 1
    is_listed: bool = False
    is_in_book: bool = False
