"""The plain values that describe a PDF's pages. Using them loads no PDF library."""

from dataclasses import dataclass
from typing import NamedTuple

Size = tuple[float, float]
"""A width and a height in points, of which there are 72 to the inch."""

PAPERS: dict[str, Size] = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""The puzzles across and down a page, for each number of them."""


class PagePicture(NamedTuple):
    """A page as a JPEG of some `pixels`, which fills paper of some `size`."""

    jpeg: bytes
    pixels: tuple[int, int]
    size: Size
    profile: bytes | None = None


class PageDrawing(NamedTuple):
    """A page of lines and text. Its `content` may place the `backdrop` any number of times.

    Both are content streams, compressed with zlib.
    """

    content: bytes
    size: Size
    backdrop: bytes


@dataclass(frozen=True)
class PrintStyle:
    """How a booklet is set. With `progress` it keeps entries and pencil marks, and `solutions` go at its back."""

    progress: bool = False
    per_page: int = 1
    solutions: bool = False
    paper: str = "a4"
    candidates: bool = False
    """Whether each empty cell without pencil marks is marked with the digits that the printed ones leave it."""
