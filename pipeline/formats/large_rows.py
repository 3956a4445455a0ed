"""Splits a line into the cells of a row of a large or a lettered puzzle, whose symbols are not yet known."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from . import spreadsheet
from .cells import AREA, SIDE, is_word_for_empty
from .grid import count_boxes, split_plain_row
from .markup import FENCE, strip_markup
from .report_key import is_key_line

MAX_SIDE = 33
"""The most rows or columns of a figure that is typed."""
LETTER = re.compile(r"[A-WYZa-wyz]")
"""Any letter but the x that may be an empty cell."""

_LONG_WORD = re.compile(rf"[0-9.]{{{AREA}}}")
"""Long lists are made of lines that begin like this, and none of them is a row."""
_BARS = re.compile(r"[|\u00a6\u2500-\u257f]")
_RULED_LINE = re.compile(r"[-+*=_~.:'|!\s\u2500-\u257f]*")
_COMMENT = re.compile(r"\s(?:#|//)\s*+[A-Za-z]{2}.*")
_CELL = re.compile(r"\+?(?:[0-9]{1,2}|[A-Za-z])|[._*?#-]|")
_MARK = r" ?([0-9]{1,2}|[A-Za-z.])"
_IN_REPORT = re.compile(rf"([\[(!*~?{{]){_MARK}[\])!*~?}}]|{_MARK}")
_IN_OTHER_BRACKETS = re.compile(rf"([!*~?]){_MARK}\1|\{{{_MARK}\}}")
_DECORATION = re.compile(r"""[\[\](){}"'!:,;]|\+(?![0-9A-Za-z])""")


class LargeRow(NamedTuple):
    """The `cells` on a line. Bars part them into `boxes`. In a report, `brackets` has each cell's opening one."""

    line: int
    cells: list[str]
    boxes: int = 1
    brackets: str = ""


def split_line(line: str, number: int, min_cells: int = SIDE) -> tuple[LargeRow | None, bool]:
    """Return the row on a line, if there is one, and whether the line is a gap between rows."""
    if _LONG_WORD.match(line):
        return None, False
    if cells := split_plain_row(line):
        return LargeRow(number, cells, count_boxes(line)), False
    plain = strip_markup(line)
    if plain != FENCE and is_ruled(plain):
        return None, True
    return split_row(plain, number, min_cells), False


def is_ruled(line: str) -> bool:
    """Tell whether a line is blank, or a rule between rows. Dashes alone may as well be a row of empty cells."""
    if not _RULED_LINE.fullmatch(line):
        return False
    return not re.search(r"[-._*]", line) or bool(re.search(r"[+=~:]", line) or ("--" in line and line.strip("- ")))


def split_row(line: str, number: int, min_cells: int = SIDE) -> LargeRow | None:
    """Return the row on a line, or None if the line is anything else."""
    if is_key_line(line):  # The line under a report's grid may have just as many letters as a row.
        return None
    line = _COMMENT.sub("", line)
    boxes = sum(len(group.strip()) > len("16") for group in _BARS.split(line))
    row = _split_report(line, number) if _is_of_report(line, min_cells) else LargeRow(number, split_cells(line))
    is_row = min_cells <= len(row.cells) <= MAX_SIDE + 1 and all(map(_CELL.fullmatch, row.cells))
    return row._replace(boxes=boxes) if is_row else None


def split_cells(line: str) -> list[str]:
    """Return the fields of a line, or its words, or if those are longer than a symbol, its characters."""
    cells = spreadsheet.split_fields(line.strip(" ").lstrip("[({").removesuffix("],").rstrip("])}"))
    if len(cells) >= SIDE:
        return [_tidy_number(cell) for cell in cells if cell != "|"]
    walled = [cell.strip() for cell in _BARS.split(line.strip())[1:-1]]
    if len(walled) >= SIDE and all(map(_CELL.fullmatch, walled)):
        return [_tidy_number(cell) or "." for cell in walled]
    words = _DECORATION.sub(" ", _BARS.sub(" ", line)).split()
    if len(words) >= SIDE and all(_CELL.fullmatch(_tidy_number(word)) for word in words):
        return list(map(_tidy_number, words))
    return re.findall(r"\+?.", "".join(words))


def mark_bare_rows(rows: Sequence[LargeRow]) -> Sequence[LargeRow]:
    """If some rows are a report's, take those without any brackets as its too. They hold no clue."""
    if not any(row.brackets for row in rows):
        return rows
    return [row if row.brackets else _mark_bare_row(row) for row in rows]


def _mark_bare_row(row: LargeRow) -> LargeRow:
    cells = [f"+{cell}" if cell.isalnum() else cell for cell in row.cells]
    return row._replace(cells=cells, brackets="".join(" " if cell.isalnum() else "." for cell in row.cells))


def _tidy_number(cell: str) -> str:
    """Programs pad numbers with a zero to line them up, and spreadsheets save 12 as 12.0. Two dots are one blank."""
    if padded := re.fullmatch(r"0?([0-9]|1[0-6])(?:\.0++)?", cell):
        return padded[1]
    if is_word_for_empty(cell):
        return "."
    return cell[0] if cell in ("..", "--", "__") else cell


def _is_of_report(line: str, min_cells: int) -> bool:
    """The other brackets may be empty cells or bars, so they count only in a whole row whose bare cells stand apart."""
    if not re.match(r"[\s\d]*+\|", line):
        return False
    if re.search(rf"[\[(]{_MARK}[\])]", line):
        return True
    rest, count = _IN_OTHER_BRACKETS.subn(" ", line.partition("|")[2])
    bare = rest.replace("|", " ").split()
    return count > 0 and count + len(bare) >= min_cells and all(re.fullmatch(_MARK, cell) for cell in bare)


def _split_report(line: str, number: int) -> LargeRow:
    found = _IN_REPORT.findall(line.partition("|")[2].replace("|", " "))
    cells, brackets = read_bracketed((bracket, inside or bare) for bracket, inside, bare in found)
    return LargeRow(number, cells, brackets=brackets)


def read_bracketed(marks: Iterable[tuple[str, str]]) -> tuple[list[str], str]:
    """Return a report's cells and their brackets, given each one's opening bracket, if any, and its symbol or dot.

    Square brackets and question marks hold the clues. Any other digit is the player's, or was found by `solve`.
    """
    cells, brackets = [], ""
    for bracket, mark in marks:
        cells.append(mark if bracket in ("[", "?") or mark == "." else f"+{mark}")
        brackets += bracket or ("." if mark == "." else " ")
    return cells, brackets
