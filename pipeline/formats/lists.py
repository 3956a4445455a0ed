"""Puzzles in brackets: lists of rows, as JSON or pasted from source code, and the JSON of programs that are known."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from ..text import formats as say
from . import large_grid, large_line, libresudoku
from .cells import (
    AREA,
    CELL,
    SIDE,
    SMALL_SIZES,
    is_cell,
    is_small_puzzle,
    is_word_for_empty,
    parse_cells,
    parse_run_of_cells,
)
from .fpuzzles import is_fpuzzles, parse_fpuzzles
from .keys import Field, UnreadKeys
from .large_rows import MAX_SIDE, LargeRow
from .limits import MAX_NESTING
from .objects import FindGrids, parse_objects
from .record import parse_record
from .rows import Grid
from .stored import add_stored_warnings, restore_failure
from .typed import Parsed, TypedPuzzle

_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_INNERMOST_LIST = re.compile(r"(?<![\w\]])[\[{(]([^\[\]{}()]*+)[\]})]")
_SEPARATOR = re.compile(r",|(?<=\d)\s++(?=-?\d)")
_COMMENT = re.compile(rf"({_STRING.pattern})|(?://|#)[^\n]*")
_MAX_CELL_LENGTH = len("+16")
_FPUZZLES_GRID = re.compile(r'"grid"\s*+:\s*+\[\s*+\[\s*+\{')
_RECORD_KEYS = {"givens", "entries", "notes", "size", "rules", "box", "regions", "cages", "warnings", "cells"}
_RECORD_KEYS |= {"doubtful", "doubtful_kind", "doubts", "hard_to_read", "corrected_ink", "symbols", "origins"}


def parse_structured(text: str, parse_string: FindGrids) -> Iterator[Parsed]:
    """Yield the puzzles in JSON or source code. A damaged record in a list is yielded as its error.

    `parse_string` finds the puzzles in a string that has several lines.
    """
    _check_nesting(text)
    if any(f'"{key}"' in text for key in ("givens", "schema", "backupSchemeVersion")) or _FPUZZLES_GRID.search(text):
        yield from parse_decoded(_decode_json(text))
        return
    yield from parse_objects(text, partial(_find_grids, parse_string))


def decode_records(text: str) -> list[Any]:
    """Return the saved records in a text, decoded. There are none if any of its JSON is damaged."""
    if '"schema"' not in text:
        return []
    _check_nesting(text)
    try:
        return list(_decode_json(text))
    except UnreadableError:
        return []


def parse_decoded(values: Iterable[Any]) -> Iterator[Parsed]:
    """Yield the puzzles in some decoded records, or in the JSON of programs that are known."""
    for value in values:
        try:
            if libresudoku.is_backup(value):
                yield from libresudoku.parse_backup(value)
            else:
                yield parse_fpuzzles(value) if is_fpuzzles(value) else _parse_own_record(value)
        except SudokuLensError as error:
            yield error


def _parse_own_record(record: Any) -> TypedPuzzle:
    """An object without `schema` may be another program's that happens to have `givens`, so its other keys matter."""
    match record:
        case {"schema": _, "source": str() | None as source, "error": {"code": str(code), "message": str(message)}}:
            raise restore_failure("A record", source, code, message)
    puzzle = add_stored_warnings(parse_record(record), record)
    if "schema" in record:
        return puzzle
    others = (Field(key, json.dumps(value)) for key, value in record.items() if value and key not in _RECORD_KEYS)
    return UnreadKeys(others).apply(puzzle)


def _check_nesting(text: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", _STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_NESTING:
            raise TooLargeError(say.BRACKETS_TOO_DEEP(limit=MAX_NESTING))


def _decode_json(text: str) -> Iterator[Any]:
    """Yield each JSON value in a text. A list is yielded item by item."""
    decoder, opening, position = json.JSONDecoder(), re.compile(r"[\[{]"), 0
    while start := opening.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise UnreadableError(say.JSON_DAMAGED(error=error)) from error
        yield from value if isinstance(value, list) else [value]


def _find_grids(parse_string: FindGrids, text: str) -> Iterator[Parsed]:
    """Yield the puzzles in whichever way a text holds them."""
    lists = list(_split_lists(text))
    items = list(_parse_large_lists(lists)) or list(_parse_lists(lists, text))
    return iter(items or list(_parse_long_strings(text, parse_string)))


def _parse_large_lists(lists: list[list[str]]) -> Iterator[Parsed]:
    """Yield the large or lettered puzzles that a text's lists begin with: each a list of rows, or one flat list."""
    of_cells = (cells for cells in lists if len(cells) >= SIDE and max(map(len, cells)) <= _MAX_CELL_LENGTH)
    rows = [LargeRow(number, cells) for number, cells in enumerate(of_cells, 1)]
    start = 0
    try:
        while start < len(rows):
            if flat := large_line.parse_run(rows[start].cells, "The list"):
                yield flat
                start += 1
            elif len(rows[start].cells) < AREA and (found := large_grid.parse_rows(rows[start : start + 2 * MAX_SIDE])):
                item, start = found
                yield item.puzzle if isinstance(item, Grid) else item
            else:
                if start:
                    raise UnreadableError(say.LIST_LEFT_OVER(count=len(rows) - start))
                return
    except UnreadableError as error:
        yield error


def _parse_long_strings(text: str, parse_string: FindGrids) -> Iterator[Parsed]:
    """Yield the puzzles in strings that hold a grid's lines, or a large puzzle's cells."""
    for string in _STRING.findall(text):
        if len(string) > AREA:
            found = parse_string(string[1:-1].replace("\\r", "").replace("\\n", "\n").replace("\\t", "\t"))
            is_rows = string.count("\\n") >= SIDE - 1
            yield from (item for item in found if is_rows or isinstance(item, TypedPuzzle))


def _parse_lists(lists: list[list[str]], text: str) -> Iterator[Parsed]:
    """Yield the puzzles in a text's lists of cells, or else in its strings. A fault ends them."""
    cells: list[str] = []
    has_found = False
    try:
        rows = _find_rows(lists)
        for row in rows:
            if not cells and not has_found and len(row) < SIDE:
                yield _parse_small_lists([row, *rows])
                return
            if len(row) != SIDE and (len(row) != AREA or cells):
                raise UnreadableError(say.LIST_ROW_LENGTH(row=len(cells) // SIDE + 1, count=len(row), needed=SIDE))
            cells += row
            if len(cells) == AREA:
                yield parse_cells(cells)
                cells, has_found = [], True
        if cells:
            raise UnreadableError(say.LIST_ROW_COUNT(count=len(cells) // SIDE, needed=SIDE))
        if not has_found:
            lines = _find_strings(text, AREA) or ["".join(_find_strings(text, SIDE))]
            yield from (parse_run_of_cells(line, "The list") for line in lines if line)
    except UnreadableError as error:
        yield error


def _parse_small_lists(rows: list[list[str]]) -> TypedPuzzle:
    cells = [cell for row in rows for cell in row]
    if all(len(row) == len(rows) for row in rows) and is_small_puzzle(cells, in_rows=True):
        return parse_cells(cells)
    raise UnreadableError(say.FIRST_ROW_LENGTH(count=len(rows[0]), needed=SIDE))


def _find_strings(text: str, length: int) -> list[str]:
    return re.findall(rf"[\"']({CELL}{{{length}}})[\"']", text)


def _split_lists(text: str) -> Iterator[list[str]]:
    tidy = cache(_tidy_item)  # A text has few different items, each of them many times.
    for match in _INNERMOST_LIST.finditer(_COMMENT.sub(r"\1", text)):
        yield list(map(tidy, _SEPARATOR.split(match[1].strip().removesuffix(","))))


def _tidy_item(item: str) -> str:
    item = item.strip().strip("\"' ")
    return "." if not item or is_word_for_empty(item) else item.removesuffix(".0")


def _find_rows(lists: list[list[str]]) -> Iterator[list[str]]:
    for cells in lists:
        strays = [] if all(map(is_cell, set(cells))) else [cell for cell in cells if not is_cell(cell)]
        if len(cells) == SIDE and 0 < len(strays) <= SIDE // 2:
            raise UnreadableError(say.STRAY_IN_LIST(stray=strays[0][:20]))
        # Shorter lists are sizes and indices in the surrounding code.
        if not strays and len(cells) >= min(SMALL_SIZES):
            yield cells
