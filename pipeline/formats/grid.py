"""The `grid` format, and the fallback for any loose grid: rows of cells, with or without spaces, bars and rules."""

import re
from collections.abc import Iterable, Sequence

from ..puzzle.board import Board
from .boxed import draw_boxed
from .candidates import is_noted_cell
from .cells import CELL, SIDE, SMALL_SIZES, is_cell, write_cells

_BARS = re.compile(r"[|!\u00a6\u2500-\u257f]")
_DECORATION = re.compile(r"[\s\[\](){}\"']|\+(?![1-9])")
_RULED_LINE = re.compile(r"[-+*=_~.:'|!\s\u2500-\u257f]+")
_ROW_LABEL = re.compile(r"^\s*+(?:[A-Ja-j]|[rR](?:ow)? ?[1-9])(?:\s*+[:|]|\s)")
_PLUS_AS_BAR = re.compile(r"([\d._*xX]{3})\+([\d._*xX]{3})\+([\d._*xX]{3})")
_BOLD = re.compile(r"(?<=\|)( *+)(?:\*\*|__)([1-9])(?:\*\*|__)(?= *+\|)")
_PLAIN_BOX = r"[0-9.] ?[0-9.] ?[0-9.]"
_PLAIN_ROW = re.compile(
    rf"[0-9.]([ ,]?)[0-9.](?:\1[0-9.]){{7}}|(?:\| ?)?{_PLAIN_BOX}(?: ?\| ?{_PLAIN_BOX}){{2}}(?: ?\|)?"
)
_PLAIN_CELL = re.compile(r"[0-9.]")
_MAX_RULE_MARKS = 12
"""More dots or stars than this, with no digit among them, are a ruled line and not an empty row."""
_MIN_WHOLE_PUZZLE = 70
"""A line of this many cells is meant as a whole puzzle, and has room for more typos than a row."""
_MAX_TYPOS_IN_A_ROW, _MAX_TYPOS_IN_A_PUZZLE = 1, 4


def split_plain_row(line: str) -> list[str] | None:
    """Return the cells of nine digits and dots, perhaps with spaces, commas or bars. Any other line gives None.

    Long lists are made of such rows, and no other format need be asked about them.
    """
    return _PLAIN_CELL.findall(line) if _PLAIN_ROW.fullmatch(line) else None


def split_row(line: str, dashes_are_cells: bool) -> list[str] | None:
    """Return the cells on a line: none if it is a ruled line, and None if it is a title."""
    if boxes_joined := _PLUS_AS_BAR.fullmatch(line.replace(" ", "")):
        return list("".join(boxes_joined.groups()))
    line = _ROW_LABEL.sub("", line)
    is_ruled = _RULED_LINE.fullmatch(line)
    if is_ruled and (line.count("--") >= SIDE or ":-" in line):
        return []
    if walled := _split_walled_cells(line):
        return walled
    bare = _DECORATION.sub("", _BARS.sub("", line)).strip(",;")
    if is_ruled and (re.search("[-=~]", line) or not bare or len(bare) > _MAX_RULE_MARKS):
        is_empty_row = dashes_are_cells and bare == "-" * SIDE and "+" not in line
        return list(bare) if is_empty_row else []
    cells = re.findall(rf"{CELL}|.", bare)
    if len(cells) == SIDE + 2 and cells[1] == ":":  # It follows the row's number.
        del cells[1]
    is_question = "?" in cells and len(cells) not in SMALL_SIZES and len(cells) < SIDE
    return cells if cells and is_mostly_cells(cells) and not is_question else None


def is_mostly_cells(cells: Sequence[str]) -> bool:
    """Tell a row with a typo, which must be reported, from a title, which is passed over."""
    strays = sum(1 for cell in cells if cell and not is_cell(cell))
    if len(cells) < SIDE:
        return strays == 0
    return strays <= (_MAX_TYPOS_IN_A_ROW if len(cells) < _MIN_WHOLE_PUZZLE else _MAX_TYPOS_IN_A_PUZZLE)


def count_boxes(line: str) -> int:
    """Return how many groups of cells the bars in a row make. The row's name is none, and a blank cell is one."""
    line = _ROW_LABEL.sub("", line)
    return len(_split_walled_cells(line) or [group for group in _BARS.split(line) if group.strip()])


def uses_dashes_as_cells(head: Iterable[str]) -> bool:
    """Tell from a text's first lines whether nine dashes are an empty row, and not a ruled line."""
    rows = (line for line in head if line.count("-") < SIDE and not re.search("[a-zA-Z]", line))
    return any(re.search(r"[1-9][ |]*+-|-[ |]*+[1-9]", row) for row in rows)


def write_grid(board: Board) -> str:
    """Return a ruled grid for people, with a plus sign before each entry."""
    width = board.layout.symbol_width + bool(board.entered)
    return draw_boxed(board.layout, [cell.rjust(width) for cell in write_cells(board)], width)


def _split_walled_cells(line: str) -> list[str] | None:
    """Where every cell has walls, as in a Markdown table, an empty one may be a space. A tenth is the row's name."""
    if not _BARS.match(line.strip()):
        return None
    walled = _BARS.split(_BOLD.sub(r"\1\2", line.strip()))[1:-1]
    cells = [cell.strip() or "." for cell in walled]
    if not all(walled):
        return None
    if len(cells) in SMALL_SIZES:
        is_blank = set(walled) <= {" ", "  ", "   "}  # Wider spaces are a gap between bands of boxes.
        return cells if all(map(is_cell, cells)) and (is_blank or any(map(str.isdecimal, cells))) else None
    is_one_a_cell = all(len(cell) == 1 or is_cell(cell) or is_noted_cell(cell) for cell in cells)
    return cells if is_one_a_cell and len(cells) in (SIDE, SIDE + 1) else None
