"""Gathers the rows of a text into runs, and passes on each run's grids in its place."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import SudokuLensError, UnreadableError
from .cells import SIDE, SMALL_SIZES
from .rows import Grid, Row, parse_grids, parse_small_grids
from .typed import TypedPuzzle

_LONGEST_RUN = 900
"""The most rows that are held before they are turned into puzzles."""
_MAX_TITLES_IN_A_GRID = 3
_BAND = math.isqrt(SIDE)
"""The rows in one band of boxes."""


class Gap(NamedTuple):
    """A line that `is_blank`, or else a ruled one."""

    is_blank: bool


class Title(NamedTuple):
    """A line of other text."""

    text: str


Line = Row | Grid | Gap | Title | TypedPuzzle | SudokuLensError
"""What one line of a text can be."""
Block = Grid | Title | TypedPuzzle | SudokuLensError
"""What is left once the rows have been made into grids."""


@dataclass(frozen=True)
class _Run:
    rows: list[Row]
    has_title_inside: bool = False

    def count_full_rows(self) -> int:
        return sum(len(row.cells) >= SIDE and not row.is_blank and not row.is_heading for row in self.rows)


def gather_grids(lines: Iterable[Line]) -> Iterator[Block]:
    """Yield a text's items in order, with grids or their faults in place of its rows."""
    for item in _join_across_titles(_gather_runs(lines)):
        if isinstance(item, _Run):
            yield from _parse_run(item)
        else:
            yield item


def _gather_runs(lines: Iterable[Line]) -> Iterator[_Run | Block]:
    rows: list[Row] = []
    for line in lines:
        if rows and _ends_run(rows, line):
            yield from _finish_run(rows)
            rows = []
        if isinstance(line, Row):
            rows.append(line)
        elif not isinstance(line, Gap):
            yield line
    if rows:
        yield from _finish_run(rows)


def _ends_run(rows: list[Row], line: Line) -> bool:
    if isinstance(line, Row):
        return len(rows) >= _LONGEST_RUN or line.is_short != rows[-1].is_short
    if not isinstance(line, Gap) or len(rows) % SIDE == 0:
        return True
    if len(rows) in SMALL_SIZES and all(len(row.cells) == len(rows) for row in rows):
        return True
    # A gap may part a grid's bands, or all its rows. After a solid block of rows it ends the grid, right or wrong.
    is_past_the_bands = len(rows) > SIDE - _BAND and len(rows) % _BAND != 1  # One row more may be a heading.
    if not (line.is_blank and is_past_the_bands):
        return False
    return rows[-1].line - rows[-2].line == 1 and not any(row.is_blank for row in rows[-SIDE:])


def _finish_run(rows: list[Row]) -> Iterator[_Run | Block]:
    if small := parse_small_grids(rows):
        yield from small
    elif rows[0].is_short:
        yield Title("")
    else:
        yield _Run(rows)


def _join_across_titles(items: Iterable[_Run | Block]) -> Iterator[_Run | Block]:
    """Rows on both sides of a title belong together if there are too few of them for two grids."""
    held: _Run | None = None
    titles: list[Title] = []
    for item in items:
        if held and isinstance(item, Title) and len(titles) < _MAX_TITLES_IN_A_GRID:
            titles.append(item)
            continue
        if held and isinstance(item, _Run) and titles and _are_one_grid(held, item):
            held, titles = _Run(held.rows + item.rows, has_title_inside=True), []
            continue
        if held:
            yield held
            yield from titles
            held, titles = None, []
        if isinstance(item, _Run):
            held = item
        else:
            yield item
    if held:
        yield held
        yield from titles


def _are_one_grid(above: _Run, below: _Run) -> bool:
    counts = above.count_full_rows(), below.count_full_rows()
    return min(counts) > 0 and sum(counts) <= SIDE


def _parse_run(run: _Run) -> Iterator[Block]:
    if len(run.rows) <= 2 and not any(len(row.cells) == SIDE and not row.is_blank for row in run.rows):
        yield Title("")  # A stray number or date.
        return
    try:
        yield from parse_grids(run.rows, run.has_title_inside)
    except UnreadableError as error:
        yield error
