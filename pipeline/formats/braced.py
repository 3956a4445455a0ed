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
from .typed import Parsed, TypedPuzzle

_MARKS = re.compile(r"\{[\w ]++\}")
_CELL = re.compile(rf"{_MARKS.pattern}|\+?\w\w?+|\.")
_ROW = re.compile(rf"\|(?:[ |]++(?:{_CELL.pattern}))++ ++\|")
_CLUE_IN_REPORT = re.compile(r"\[[ \w]?\w\]")
_MAX_GRID_LINES = 100
"""No ruled figure has so many lines, so no more are held back to look for marks."""


def write_braced(board: Board) -> str:
    """Return a ruled grid with the entries and the pencil marks."""
    separator = " " if board.layout.symbol_width > 1 else ""
    cells = [
        "{" + separator.join(map(board.layout.symbol, marks)) + "}" if marks else written
        for written, marks in zip(write_cells(board), board.notes, strict=True)
    ]
    width = max(map(len, cells))
    return draw_boxed(board.layout, [cell.center(width) for cell in cells], width)


def has_marks(lines: Sequence[str]) -> bool:
    """Tell whether some lines have a row with pencil marks in braces. In a report, braces mean something else."""
    is_report = any(_CLUE_IN_REPORT.search(line) for line in lines)
    return not is_report and any("{" in line and _is_row(line) for line in lines)


def parse_braced(lines: Iterable[str], parse_plain: Callable[[str], Iterator[Parsed]]) -> Iterator[Parsed]:
    """Yield the puzzles in a text whose grids have blank lines between them. `parse_plain` reads one without marks."""
    for _, group in groupby(lines, key=lambda line: bool(line.strip())):
        block = list(group)
        cells = [cell for line in block if _is_row(line) for cell in _CELL.findall(line)]
        plain = "\n".join(_MARKS.sub(".", line) if _is_row(line) else line for line in block)
        for parsed in parse_plain(plain):
            if isinstance(parsed, TypedPuzzle) and has_marks(block):
                yield _add_marks(parsed, cells)
            else:
                yield parsed


def parse_with_later_marks(
    lines: Iterable[str],
    parse_start: Callable[[Iterable[str]], Iterator[Parsed]],
    parse_plain: Callable[[str], Iterator[Parsed]],
) -> Iterator[Parsed]:
    """Yield the puzzles of a text whose first marks, if any, come late, as they do after finished grids.

    `parse_start` reads all the lines before the first grid that has marks.
    """
    unread = iter(lines)
    grid: list[str] = []

    def list_start() -> Iterator[str]:
        for line in unread:
            if line.lstrip().startswith(("|", "+")) and len(grid) < _MAX_GRID_LINES:
                grid.append(line)
                continue
            if grid and has_marks(grid):
                grid.append(line)
                return
            yield from grid
            grid.clear()
            yield line
        if not has_marks(grid):
            yield from grid

    yield from parse_start(list_start())
    if has_marks(grid):
        yield from parse_braced(chain(grid, unread), parse_plain)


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
