"""Puzzles in brackets: the product's JSON records, and nine lists of nine as JSON or pasted from source code."""

import json
import re
from collections.abc import Iterator

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from .limits import MAX_NESTING
from .record import parse_record
from .typed import CELL, TypedPuzzle, parse_cells, parse_line

_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_INNERMOST_LIST = re.compile(r"(?<![\w\]])[\[{(]([^\[\]{}()]*+)[\]})]")
_COMMENT = re.compile(rf"({_STRING.pattern})|(?://|#)[^\n]*")
_NOTHING = {"", "null", "none", "nil", "nan", "undefined"}


def looks_structured(head: str) -> bool:
    """Tell whether a text starts like an object, a list of lists of cells, or a list of rows as strings."""
    nested = r"[\[{(]\s*+(?:(?://|#)[^\n]*+\s*+)?[\[{(]\s*+(?![a-mo-zA-MO-Z])"
    return bool(re.search(rf"""\{{\s*+"|{nested}|\[ *["']{CELL}{{9,81}}["']""", head))


def parse_structured(text: str) -> Iterator[TypedPuzzle | SudokuLensError]:
    """Yield the puzzles in JSON or source code. A damaged record in a list is yielded as its error."""
    _check_nesting(text)
    if '"givens"' in text or '"schema"' in text:
        yield from _records(text)
        return
    cells: list[str] = []
    found = False
    for row in _rows(text):
        if len(row) != 9 and (len(row) != 81 or cells):
            raise UnreadableError(f"Row {len(cells) // 9 + 1} has {len(row)} cells; it needs 9.")
        cells += row
        if len(cells) == 81:
            yield parse_cells(cells)
            cells, found = [], True
    if cells:
        raise UnreadableError(f"The list has {len(cells) // 9} rows; a puzzle needs 9.")
    if not found:
        lines = re.findall(rf"[\"']({CELL}{{81}})[\"']", text) or [
            "".join(re.findall(rf"[\"']({CELL}{{9}})[\"']", text))
        ]
        yield from (parse_line(line, "The list") for line in lines if line)


def _check_nesting(text: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", _STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_NESTING:
            raise TooLargeError(
                f"Brackets are nested deeper than the limit of {MAX_NESTING}. A puzzle is nine lists of nine."
            )


def _rows(text: str) -> Iterator[list[str]]:
    for match in _INNERMOST_LIST.finditer(_COMMENT.sub(r"\1", text)):
        items = [
            item.strip().strip("\"' ") for item in re.split(r",|(?<=\d)\s+(?=\d)", match[1].strip().removesuffix(","))
        ]
        cells = ["." if item.lower() in _NOTHING else item.removesuffix(".0") for item in items]
        strays = [cell for cell in cells if not re.fullmatch(CELL, cell)]
        if strays and len(cells) == 9 and len(strays) < 5:
            raise UnreadableError(f"A row holds {strays[0][:20]!r}. Cells are 1 to 9, with 0 or null for an empty one.")
        if not strays and len(cells) > 3:  # Shorter lists are sizes and indices in the surrounding code.
            yield cells


def _records(text: str) -> Iterator[TypedPuzzle | SudokuLensError]:
    decoder, opening, position = json.JSONDecoder(), re.compile(r"[\[{]"), 0
    while start := opening.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except ValueError as error:
            raise UnreadableError(f"The JSON is damaged or incomplete ({error}). Save the record again.") from error
        for record in value if isinstance(value, list) else [value]:
            try:
                yield parse_record(record)
            except SudokuLensError as error:
                yield error
