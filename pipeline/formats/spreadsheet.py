"""The `csv` format: a grid as a spreadsheet saves it, with commas, semicolons or tabs, and blank fields around it."""

import csv
import re
from collections.abc import Sequence

from ..puzzle.board import Board
from .cells import SIDE, SMALL_SIZES, is_cell, write_givens_in_rows

MIN_FIELDS = 7
"""A line with this many fields is a row of a sheet. One with fewer may as well be a sentence, or three boxes."""
_WHOLE_NUMBER = re.compile(r"^(\d)(?:[.,]0+)?(?:E\+00)?$")
_WORD = re.compile(r"[^\W\d_]{3}")


def split_fields(line: str) -> list[str]:
    """Return a line's fields. A digit that was saved as 5.0 comes back as 5, and an empty field as ""."""
    separator = max("\t;,", key=line.count)
    if separator not in line:
        return [line]
    try:
        fields = next(csv.reader([line], delimiter=separator))
    except csv.Error:
        return [line]
    return [_WHOLE_NUMBER.sub(r"\1", field.strip().strip("\"'=")) for field in fields]


def is_title(fields: Sequence[str]) -> bool:
    """Tell whether a row holds a few words or a number, and not cells."""
    filled = [field for field in fields if field]
    if len(filled) == 1:
        return len(filled[0]) > 2
    return 1 < len(filled) <= 3 and bool(_WORD.match(filled[0]))


def is_short_row(fields: Sequence[str]) -> bool:
    """Tell whether a line with few fields could be a row of a 4x4 or a 6x6."""
    return len(fields) >= min(SMALL_SIZES) and all(not field or is_cell(field) for field in fields)


def choose_rows(rows: Sequence[Sequence[str]]) -> list[int]:
    """Return the indices of the rows that are not padding. Where a blank row could be either, it is kept."""
    filled = [index for index, row in enumerate(rows) if any(row)]
    if len(rows) == SIDE:
        return list(range(SIDE))
    if len(filled) % SIDE == 0:
        return filled
    if filled[-1] - filled[0] == SIDE - 1:
        return list(range(filled[0], filled[-1] + 1))
    return list(range(len(rows)))


def choose_columns(rows: Sequence[Sequence[str]]) -> list[int] | None:
    """Return the indices of the nine columns that are not padding, or None if there is no padding to be sure of."""
    widths = {len(row) for row in rows}
    if len(widths) != 1 or (width := widths.pop()) <= SIDE:
        return None
    used = [column for column in range(width) if any(row[column] for row in rows)]
    if len(used) == SIDE:
        return used
    if used and (used[-1] - used[0] == SIDE - 1 or (used[0] == 0 and used[-1] < SIDE)):
        return list(range(used[0], used[0] + SIDE))
    return None


def write_csv(board: Board) -> str:
    """Return the givens as rows of fields, with blank fields for holes. An empty cell is 0, unless that is a symbol."""
    rows = write_givens_in_rows(board, empty="." if "0" in board.layout.symbols else "0", hole="")
    return "\n".join(map(",".join, rows))
