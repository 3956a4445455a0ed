"""A mark: one shape to paint, as plain data. A point is (x, y), counted in cells from the grid's top left corner."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ...puzzle.board import Board
from ...puzzle.layout import Layout
from ...puzzle.roles import CandidateRole
from .ruling import Point, count_keys_across, locate_note

CellShape = Literal["digit", "small digit", "cover", "wash", "ring", "dashed", "corner", "frame"]
"""These fill their `cell`. A `cover` hides what is in it, and a `wash` only tints it.

The `text` of a digit is its symbol.
"""
SpotShape = Literal["disc", "tile", "hoop", "struck", "note", "label", "tag"]
"""These show `text` at their one point, within a square of side `size`.

A `disc` and a square `tile` are filled, with white text. A `hoop` is an open ring, and `struck` is one with a stroke
through it. A `note` is bare text, and a `label` is text on a patch of paper. A `tag` is a tile for a line's name.
"""
LineShape = Literal["line", "dashed line", "arrow", "dashed arrow", "band"]
"""These run through their points, `size` wide. An arrow points at its last, and a `band` is see-through."""
Shape = CellShape | SpotShape | LineShape

Role = (
    Literal["given", "entry", "found", "wrong", "doubt", "repair", "evidence", "crossing", "link", "heading", "paper"]
    | CandidateRole
)
"""What a mark stands for, which decides its colour."""

SUM_CORNER = (0.46, 0.38)
"""The width and the height of the top left corner of a cell, where a killer prints a cage's sum."""
_KEYPAD_SIDE = 0.81
"""How much of its cell a full row of pencil marks takes."""


@dataclass(frozen=True)
class Mark:
    """One shape. A mark with a `meaning` is explained in the legend. `dataclasses.asdict` makes it fit for JSON."""

    shape: Shape
    role: Role
    cell: int | None = None
    digit: int = 0
    meaning: str = ""
    points: tuple[Point, ...] = ()
    size: float = 1
    text: str = ""
    spares_sum: bool = False
    """Whether the shape keeps out of its cell's `SUM_CORNER`."""


def mark_digit(layout: Layout, role: Role, cell: int, digit: int) -> Mark:
    """Return the mark that writes a digit in a cell."""
    return Mark("digit", role, cell, digit, text=layout.symbol(digit))


def mark_notes(board: Board, cells: Iterable[int]) -> Iterator[Mark]:
    """Yield the marks that write the pencil marks of some cells."""
    layout = board.layout
    size = _KEYPAD_SIDE / count_keys_across(layout.size)
    for cell in cells:
        for digit in board.notes[cell]:
            place = locate_note(layout, cell, digit)
            yield Mark("note", "bystander", cell, points=(place,), size=size, text=layout.symbol(digit))
