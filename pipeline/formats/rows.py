"""Makes grids of rows, whichever format the rows were in. It raises an error rather than guess where a cell belongs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ..errors import UnreadableError
from ..puzzle.layout import BOX_SHAPES, Layout
from ..text import formats as say
from . import candidates, report, spreadsheet
from .cells import SIDE, SMALL_SIZES, find_single_solution, is_cell, is_small_puzzle, parse_cells
from .typed import TypedPuzzle

_COLUMN_NAMES = re.compile(r"\.?(?:123456789|012345678|ABCDEFGH[IJ])", re.IGNORECASE)
_DATE = re.compile(r"20\d\d[.-]\d\d?[.-]\d\d?|\d\d?[.-]\d\d?[.-]20\d\d")
_ROW_NAMES = ("012345678", "123456789", "ABCDEFGHI", "ABCDEFGHJ", "R1R2R3R4R5R6R7R8R9")


@dataclass(frozen=True)
class Row:
    """The cells on a line. They may include strays, which are reported once the row's number is known.

    A spreadsheet's blank field is "". `boxes` counts the groups that bars make of the cells. A row that `is_short` has
    so few fields that it is a title, unless it belongs to a small puzzle.
    """

    line: int
    cells: list[str]
    boxes: int = 1
    is_short: bool = False

    @property
    def is_blank(self) -> bool:
        """Whether every field is empty."""
        return not any(self.cells)

    @property
    def is_heading(self) -> bool:
        """Whether the cells spell the names of the columns, or a date."""
        text = "".join(self.cells)
        return bool(_COLUMN_NAMES.fullmatch(text) or _DATE.fullmatch(text))


class Grid(NamedTuple):
    """A puzzle that was spelled as rows. If it is a report's, `brackets` has each cell's opening one."""

    puzzle: TypedPuzzle
    brackets: str = ""


def parse_small_grids(rows: Sequence[Row]) -> list[Grid]:
    """Return the 4x4, 6x6 or 8x8 puzzles that a run of rows spells, or none if it spells anything else."""
    rows = _without_small_padding(_without_markdown_rule(rows))
    size = len(rows[len(rows) // 2].cells)
    if size not in SMALL_SIZES:
        return []
    if len(rows) % size == 1 and len(rows) > size:
        if len(rows[-1].cells) != size:
            rows = rows[:-1]
        elif len(rows[0].cells) != size or _is_empty_table_header(rows):
            rows = rows[1:]
    if len(rows) % size or any(len(row.cells) != size for row in rows):
        return []
    grids = []
    for start in range(0, len(rows), size):
        cells = [cell or "." for row in rows[start : start + size] for cell in row.cells]
        box = (rows[start].boxes, size // max(rows[start].boxes, 1))
        layout = Layout(size, box) if box in BOX_SHAPES[size] else None
        if not is_small_puzzle(report.to_plain_cells(cells), in_rows=True, is_ruled=layout is not None):
            return []
        grids.append(_make_grid(cells, layout))
    return grids


def parse_grids(rows: Sequence[Row], has_title_inside: bool) -> Iterator[Grid]:
    """Yield the 9x9 puzzles that a run of rows spells."""
    rows = _without_markdown_rule(rows)
    has_corner = _has_blank_corner(rows)
    rows = _without_caption(rows)
    rows = [rows[index] for index in spreadsheet.choose_rows([row.cells for row in rows])]
    rows = _without_side_padding(_without_row_names(rows, has_corner))
    for start in range(0, len(rows), SIDE):
        block = rows[start : start + SIDE]
        _check_cells(block)
        if len(rows) % SIDE:
            fault = say.WRONG_ROW_COUNT(line=rows[0].line, count=len(rows), needed=SIDE)
            if any(row.is_blank for row in rows):
                fault = say.WITH_ADVICE(fault=fault, advice=say.PUT_ZEROS())
            if has_title_inside:
                fault = say.WITH_ADVICE(fault=fault, advice=say.LINE_TAKEN_FOR_TITLE())
            raise UnreadableError(fault)
        grid = _make_grid([cell or "." for row in block for cell in row.cells])
        _refuse_shifted_rows(block, grid, has_title_inside)
        yield grid


def _make_grid(cells: list[str], layout: Layout | None = None) -> Grid:
    if any(map(candidates.is_noted_cell, cells)):
        return Grid(candidates.parse_candidates(report.to_plain_cells(cells)))
    if any(map(report.is_marked, cells)):
        return Grid(parse_cells(report.to_plain_cells(cells), layout), report.list_brackets(cells))
    return Grid(parse_cells(cells, layout))


def _check_cells(block: Sequence[Row]) -> None:
    has_notes = candidates.is_candidate_grid([cell for row in block for cell in row.cells])
    for number, row in enumerate(block, 1):
        where = f"Row {number} (line {row.line})"
        for cell in filter(None, row.cells):
            if not (is_cell(cell) or report.is_marked(cell) or (has_notes and candidates.is_noted_cell(cell))):
                raise UnreadableError(say.STRAY_IN_ROW(where=where, stray=cell[:20]))
        if len(row.cells) != SIDE:
            raise UnreadableError(say.WRONG_ROW_LENGTH(where=where, count=len(row.cells), needed=SIDE))


def _refuse_shifted_rows(block: Sequence[Row], grid: Grid, has_title_inside: bool) -> None:
    """A heading or a row of padding can make up for a lost row. Then only a single solution shows that none did."""
    board = grid.puzzle.board
    if block[0].is_heading and any(board.digits[SIDE:]) and not all(board.digits):
        fault = say.HEADING_OR_ROW(line=block[0].line, count=SIDE - 1)
    elif has_title_inside and any(row.is_blank for row in block):
        fault = say.WITH_ADVICE(fault=say.TITLE_AND_BLANK_ROWS(line=block[0].line), advice=say.PUT_ZEROS())
    else:
        return
    if not find_single_solution(board):
        raise UnreadableError(fault)


def _without_markdown_rule(rows: Sequence[Row]) -> Sequence[Row]:
    """Drop the rule under a table's first line. With one dash a column, it is spelled as an empty row can be."""
    if len(rows) <= min(SMALL_SIZES):
        return rows
    first, rule, *others = rows
    if set(rule.cells) != {"-"} or rule.boxes != len(rule.cells) or rule.line != first.line + 1:
        return rows
    dashes_are_cells = any("-" in row.cells for row in (first, *others))
    size = min(len(rule.cells), SIDE)
    has_a_row_to_spare = len(rows) == size + (2 if first.is_heading else 1) or len(rows) == size + 2
    return [first, *others] if has_a_row_to_spare or not dashes_are_cells else rows


def _without_caption(rows: Sequence[Row]) -> Sequence[Row]:
    """A date or a puzzle's number above or below the grid looks like a row, and so do the names of the columns."""
    filled = [row for row in rows if not row.is_blank]
    if len(filled) == SIDE + 1 and filled[0].is_heading:
        return [row for row in rows if row is not filled[0]]
    if len(rows) % SIDE != 1 or len(rows) < SIDE:
        return rows
    for edge, neighbour, rest in ((rows[0], rows[1], rows[1:]), (rows[-1], rows[-2], rows[:-1])):
        if len(edge.cells) != len(neighbour.cells) or edge.is_heading:
            return rest
    return rows[1:] if _is_empty_table_header(rows) else rows


def _is_empty_table_header(rows: Sequence[Row]) -> bool:
    """A Markdown table must have a header. It has a ruled line under it, which the other rows have not."""
    first_step, *steps = (below.line - above.line for above, below in pairwise(rows))
    is_empty = set(rows[0].cells) == {"."} and rows[0].boxes == len(rows[0].cells)
    return is_empty and first_step > 1 and steps.count(1) >= len(steps) - 1


def _without_small_padding(rows: Sequence[Row]) -> Sequence[Row]:
    """Drop the blank rows and the last blank columns of a sheet that is too narrow for a 9x9, if a square is left."""
    filled = [row for row in rows if not row.is_blank]
    widths = {len(row.cells) for row in rows}
    size, width = len(filled), len(rows[0].cells)
    is_square_already = len(rows) == width and width in SMALL_SIZES
    if len(widths) > 1 or is_square_already or size not in SMALL_SIZES or not size <= width < SIDE:
        return rows
    if any(cell for row in filled for cell in row.cells[size:]):
        return rows
    return [replace(row, cells=row.cells[:size]) for row in filled]


def _has_blank_corner(rows: Sequence[Row]) -> bool:
    """Tell whether the columns have names, and the first has none. It then holds the names of the rows."""
    top = next((row for row in rows if not row.is_blank), rows[0])
    return top.is_heading and not top.cells[0]


def _without_row_names(rows: Sequence[Row], has_corner: bool) -> Sequence[Row]:
    """Drop a first column of names, as pandas and R save them."""
    if len(rows) != SIDE or any(len(row.cells) <= SIDE or any(row.cells[SIDE + 1 :]) for row in rows):
        return rows
    names = "".join(row.cells[0] for row in rows).upper()
    if names not in _ROW_NAMES:
        return rows
    rows = [replace(row, cells=row.cells[: SIDE + 1]) for row in rows]
    unnamed = [replace(row, cells=row.cells[1:]) for row in rows]
    unpadded = [replace(row, cells=row.cells[:-1]) for row in rows]
    if has_corner or names != "123456789" or any(row.cells[-1] for row in rows):
        return unnamed
    # Beside a blank last column, 1 to 9 may as well be the puzzle's own first column.
    for reading in (unpadded, unnamed):
        _check_cells(reading)
        if find_single_solution(_make_grid([cell or "." for row in reading for cell in row.cells]).puzzle.board):
            return reading
    raise UnreadableError(say.NUMBERS_OR_COLUMN(line=rows[0].line))


def _without_side_padding(rows: Sequence[Row]) -> Sequence[Row]:
    columns = spreadsheet.choose_columns([row.cells for row in rows])
    if columns is None:
        return rows
    return [replace(row, cells=[row.cells[column] for column in columns]) for row in rows]
