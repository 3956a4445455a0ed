"""Puzzles spelled as nine rows: plain, ruled, or saved by a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..errors import UnreadableError
from .typed import CELL, TypedPuzzle, is_small_puzzle, parse_cells

_BARS = re.compile(r"[|!\u00a6\u2500-\u257f]")
_DECORATION = re.compile(r"[\s\[\](){}\"']|\+(?![1-9])")
_RULED_LINE = re.compile(r"[-+*=_~.:'|!\s\u2500-\u257f]+")
_ROW_LABEL = re.compile(r"^\s*(?:[A-Ja-j]|[rR](?:ow)? ?[1-9])(?:\s*[:|]|\s)")
_PLUS_AS_BAR = re.compile(r"([\d._*xX]{3})\+([\d._*xX]{3})\+([\d._*xX]{3})")
_HEADING = re.compile(r"123456789|012345678|20\d\d[.-]\d\d?[.-]\d\d?|\d\d?[.-]\d\d?[.-]20\d\d")
_WORD = re.compile(r"[^\W\d_]{3}")
_ROW_NAMES = ("012345678", "123456789", "ABCDEFGHI", "ABCDEFGHJ", "R1R2R3R4R5R6R7R8R9")
_A_CELL = re.compile(CELL)


@dataclass(frozen=True)
class Row:
    """`cells` may hold strays, which are reported once the row's number is known. A blank field is ""."""

    line: int
    cells: list[str]

    @property
    def is_blank(self) -> bool:
        """Whether every field is empty."""
        return not any(self.cells)


def _split_fields(line: str) -> list[str]:
    """The line's fields, if it is separated by tabs, semicolons or commas."""
    separator = max("\t;,", key=line.count)
    if separator not in line:
        return [line]
    try:
        return [field.strip().strip("\"'=") for field in next(csv.reader([line], delimiter=separator))]
    except csv.Error:
        return [line]


def split_cells(line: str, dashes_are_cells: bool) -> list[str] | None:
    """Return the cells on a line: none if it is a ruled line, and None if it is a title."""
    line = re.sub(r"^\s*[\[{(](.*)[\]})],?\s*$", r"\1", line)
    if boxes_joined := _PLUS_AS_BAR.fullmatch(line.replace(" ", "")):
        return list("".join(boxes_joined.groups()))
    fields = _split_fields(line)
    if len(fields) >= 7:
        cells = [re.sub(r"^(\d)(?:[.,]0+)?(?:E\+00)?$", r"\1", field) for field in fields if field != "|"]
        return cells if _mostly_cells(cells) and not _is_title_row(cells) else None
    line = _ROW_LABEL.sub("", line)
    if _RULED_LINE.fullmatch(line) and line.count("--") >= 9:  # Before walled cells, which it resembles.
        return []
    boxes = _BARS.split(line.strip())[1:-1]
    if len(boxes) == 9 and all(len(box.strip()) <= 1 and box for box in boxes) and _BARS.match(line.strip()):
        return [box.strip() or "." for box in boxes]  # Every cell is walled in, so an empty one may be a space.
    bare = _DECORATION.sub("", _BARS.sub("", line)).strip(",;")
    if _RULED_LINE.fullmatch(line) and (re.search("[-=~]", line) or not bare or len(bare) > 12):
        return list(bare) if dashes_are_cells and bare == "-" * 9 and "+" not in line else []
    cells = re.findall(rf"{CELL}|.", bare)
    return cells if cells and _mostly_cells(cells) else None


def _mostly_cells(cells: list[str]) -> bool:
    strays = sum(1 for cell in cells if cell and not _A_CELL.fullmatch(cell))
    return strays <= (0 if len(cells) < 9 else 1 if len(cells) < 70 else 4)


def _is_title_row(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return (len(filled) == 1 and len(filled[0]) > 2) or (1 < len(filled) <= 3 and bool(_WORD.match(filled[0])))


def parse_rows(rows: list[Row]) -> Iterator[TypedPuzzle]:
    """Yield the puzzles that a run of rows spells. It raises an error rather than guess where a cell belongs."""
    cells = [cell or "." for row in rows for cell in row.cells]
    if all(len(row.cells) == len(rows) for row in rows) and is_small_puzzle(cells):
        yield parse_cells(cells)
        return
    rows = _without_side_padding(_without_row_names(_without_blank_padding(_without_caption(rows))))
    for start in range(0, len(rows), 9):
        block = rows[start : start + 9]
        for number, row in enumerate(block, 1):
            where = f"Row {number} (line {row.line})"
            if stray := next((cell for cell in row.cells if cell and not _A_CELL.fullmatch(cell)), None):
                raise UnreadableError(f"{where} holds {stray[:20]!r}. Cells are 1 to 9, with . or 0 for an empty one.")
            if len(row.cells) != 9:
                raise UnreadableError(
                    f"{where} has {len(row.cells)} cells; it needs 9, with . or 0 for each empty one."
                )
        if len(rows) % 9:
            advice = ""
            if any(row.is_blank for row in rows):
                advice = " Put a 0 in each empty cell, so that blank rows can be told from padding."
            raise UnreadableError(f"The grid at line {rows[0].line} has {len(rows)} rows; it needs 9.{advice}")
        yield parse_cells([cell or "." for row in block for cell in row.cells])


def _without_caption(rows: list[Row]) -> list[Row]:
    """A date or a puzzle's number above or below the grid looks like a row, and so do numbers along the columns."""
    if len(rows) % 9 == 1 and len(rows) > 9:
        for edge, neighbour, rest in ((rows[0], rows[1], rows[1:]), (rows[-1], rows[-2], rows[:-1])):
            if len(edge.cells) != len(neighbour.cells) or _HEADING.fullmatch("".join(edge.cells)):
                return rest
    return rows


def _without_row_names(rows: list[Row]) -> list[Row]:
    """As pandas and R save them. Beside a blank last column, 1 to 9 may as well be the puzzle's own first."""
    if len(rows) != 9 or any(len(row.cells) != 10 for row in rows):
        return rows
    names = "".join(row.cells[0] for row in rows).upper()
    if names in _ROW_NAMES and (names != "123456789" or any(row.cells[-1] for row in rows)):
        return [replace(row, cells=row.cells[1:]) for row in rows]
    return rows


def _without_blank_padding(rows: list[Row]) -> list[Row]:
    """A spreadsheet's blank row may be an empty row of the puzzle, or only padding."""
    filled = [index for index, row in enumerate(rows) if not row.is_blank]
    if len(rows) == 9 or not filled:
        return rows if len(rows) == 9 else []
    if len(filled) % 9 == 0:
        return [rows[index] for index in filled]
    return rows[filled[0] : filled[-1] + 1] if filled[-1] - filled[0] == 8 else rows


def _without_side_padding(rows: list[Row]) -> list[Row]:
    widths = {len(row.cells) for row in rows}
    if len(widths) != 1 or (width := widths.pop()) <= 9:
        return rows
    used = [column for column in range(width) if any(row.cells[column] for row in rows)]
    if len(used) == 9:
        return [replace(row, cells=[row.cells[column] for column in used]) for row in rows]
    if used and (used[-1] - used[0] == 8 or (used[0] == 0 and used[-1] < 9)):
        return [replace(row, cells=row.cells[used[0] : used[0] + 9]) for row in rows]
    return rows
