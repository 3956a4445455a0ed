"""The grid that `read --candidates` prints: the `grid` format, with each cell's pencil marks in braces.

The braces keep a cell's last candidate from being taken for its digit.

| {249}   1   {2} |  6   +7  {459} |
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import Layout
from ..text import formats as say
from .boxed import draw_boxed
from .cells import write_cells
from .corrections import read_marks
from .markup import strip_markup
from .typed import Parsed, TypedPuzzle

_MARKS = re.compile(r"\{[\w ]++\}")
_CELL = re.compile(rf"{_MARKS.pattern}|\+?\w\w?+|\.")
_ROW = re.compile(rf"\|(?:[ |]++(?:{_CELL.pattern}))++ ++\|")
_CLUE_IN_REPORT = re.compile(r"\[[ \w]?\w\]")
_MAX_GRID_LINES = 50
"""No ruled figure has so many lines, so of a long paragraph only the last so many are held back."""


def write_braced(board: Board) -> str:
    """Return a ruled grid with the entries and the pencil marks."""
    separator = " " if board.layout.symbol_width > 1 else ""
    cells = [
        "{" + separator.join(map(board.layout.symbol, marks)) + "}" if marks else written
        for written, marks in zip(write_cells(board), board.notes, strict=True)
    ]
    width = max(map(len, cells))
    return draw_boxed(board.layout, [cell.center(width) for cell in cells], width)


def parse_braced(
    lines: Iterable[str],
    parse_start: Callable[[Iterable[str]], Iterator[Parsed]],
    parse_plain: Callable[[str], Iterator[Parsed]],
) -> Iterator[Parsed]:
    """Yield the puzzles of a text in which any grid, or none, may have pencil marks in braces.

    `parse_start` reads all the lines before the first paragraph that has marks. From there on, `parse_plain` reads each
    paragraph without its marks.
    """
    unread = iter(lines)
    held: list[str] = []

    def list_start() -> Iterator[str]:
        for line in unread:
            held.append(line)
            ends_paragraph = not line.strip("> \t")
            if ends_paragraph or len(held) == 2 * _MAX_GRID_LINES:
                if _has_marks(held):
                    return
                count = len(held) if ends_paragraph else _MAX_GRID_LINES
                yield from held[:count]
                del held[:count]
        if not _has_marks(held):
            yield from held

    yield from parse_start(list_start())
    if _has_marks(held):
        for _, paragraph in groupby(map(strip_markup, chain(held, unread)), key=lambda line: bool(line.strip())):
            yield from _parse_paragraph(list(paragraph), parse_plain)


def _has_marks(lines: Sequence[str]) -> bool:
    """Tell whether some lines have a row with pencil marks in braces. In a report, braces mean something else."""
    has_braces = any("{" in line and _is_row(strip_markup(line)) for line in lines)
    return has_braces and not any(_CLUE_IN_REPORT.search(strip_markup(line)) for line in lines)


def _parse_paragraph(lines: list[str], parse_plain: Callable[[str], Iterator[Parsed]]) -> Iterator[Parsed]:
    """Puzzles on single lines may stand above or below the ruled grid, and its marks are not theirs."""
    if not _has_marks(lines):
        yield from parse_plain("\n".join(lines))
        return
    cells = [cell for line in lines if _is_row(line) for cell in _CELL.findall(line)]
    items = list(parse_plain("\n".join(_MARKS.sub(".", line) if _is_row(line) else line for line in lines)))
    owners = [item for item in items if _is_filled_like(item, cells)] or items
    for item in items:
        yield _add_marks(item, cells) if isinstance(item, TypedPuzzle) and item in owners else item


def _is_filled_like(item: Parsed, cells: list[str]) -> bool:
    is_filled = [not cell.startswith(("{", ".")) for cell in cells]
    return isinstance(item, TypedPuzzle) and list(map(bool, item.board.digits)) == is_filled


def _is_row(line: str) -> bool:
    return _ROW.fullmatch(line.strip()) is not None


def _add_marks(puzzle: TypedPuzzle, cells: list[str]) -> Parsed:
    try:
        notes = tuple(_read_marks(cell, puzzle.board.layout) for cell in cells)
        return replace(puzzle, board=replace(puzzle.board, notes=notes))
    except ValueError:
        return UnreadableError(say.MARKS_DO_NOT_FIT())


def _read_marks(cell: str, layout: Layout) -> tuple[int, ...]:
    if not cell.startswith("{"):
        return ()
    return read_marks(cell.strip("{}").replace(" ", "+"), layout)
