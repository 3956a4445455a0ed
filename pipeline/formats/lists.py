"""Puzzles in brackets: lists of rows, as JSON or pasted from source code, and the JSON of programs that are known."""

import json
import re
from collections.abc import Iterator

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from ..text import formats as say
from ..text import rules as unknown
from . import libresudoku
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
from .games import join_games
from .limits import MAX_NESTING
from .record import parse_record
from .typed import Parsed, TypedPuzzle
from .unknown_rules import add_possible_rule, add_unknown_rule

_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_INNERMOST_LIST = re.compile(r"(?<![\w\]])[\[{(]([^\[\]{}()]*+)[\]})]")
_SEPARATOR = re.compile(r",|(?<=\d)\s++(?=-?\d)")
_COMMENT = re.compile(rf"({_STRING.pattern})|(?://|#)[^\n]*")
_FPUZZLES_GRID = re.compile(r'"grid"\s*+:\s*+\[\s*+\[\s*+\{')
_KEY_WITH_A_VALUE = re.compile(r"""["'](\w{1,30}+)["']\s*+:\s*+(?!null|None|[fF]alse|\[\]|\{\}|""|["']classic)""")
_RULE_KEYS = {"cages", "regions", "constraints", "diagonal"}
_WORDED_RULE_KEYS = {"rules", "variant"}
_PROGRESS_KEYS = {"entries", "notes", "candidates", "pencilmarks", "pencil_marks"}


def parse_structured(text: str) -> Iterator[Parsed]:
    """Yield the puzzles in JSON or source code. A damaged record in a list is yielded as its error."""
    _check_nesting(text)
    if any(f'"{key}"' in text for key in ("givens", "schema", "backupSchemeVersion")) or _FPUZZLES_GRID.search(text):
        yield from _parse_json(text)
        return
    keys = {key.lower() for key in _KEY_WITH_A_VALUE.findall(text)}
    for item in join_games(_parse_lists(text)):
        yield _note_unread_keys(item, keys) if isinstance(item, TypedPuzzle) else item


def _note_unread_keys(puzzle: TypedPuzzle, keys: set[str]) -> TypedPuzzle:
    """Of another program's JSON only the grid is read."""
    if rules := sorted(keys & _RULE_KEYS):
        puzzle = add_unknown_rule(puzzle, unknown.UNKNOWN_SPELLING(keys=map(repr, rules)))
    if worded := sorted(keys & _WORDED_RULE_KEYS):
        puzzle = add_possible_rule(puzzle, unknown.SOMETHING_UNDER(keys=map(repr, worded)))
    if progress := sorted(keys & _PROGRESS_KEYS):
        puzzle = puzzle.with_warning(say.PROGRESS_LEFT_OUT(keys=progress))
    return puzzle


def _check_nesting(text: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", _STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_NESTING:
            raise TooLargeError(say.BRACKETS_TOO_DEEP(limit=MAX_NESTING))


def _parse_json(text: str) -> Iterator[Parsed]:
    decoder, opening, position = json.JSONDecoder(), re.compile(r"[\[{]"), 0
    while start := opening.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise UnreadableError(say.JSON_DAMAGED(error=error)) from error
        for each in value if isinstance(value, list) else [value]:
            try:
                if libresudoku.is_backup(each):
                    yield from libresudoku.parse_backup(each)
                else:
                    yield parse_fpuzzles(each) if is_fpuzzles(each) else parse_record(each)
            except SudokuLensError as error:
                yield error


def _parse_lists(text: str) -> Iterator[Parsed]:
    """Yield the puzzles in lists of cells, or else in strings. A fault ends them."""
    cells: list[str] = []
    has_found = False
    try:
        rows = _find_rows(text)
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


def _find_rows(text: str) -> Iterator[list[str]]:
    for match in _INNERMOST_LIST.finditer(_COMMENT.sub(r"\1", text)):
        items = [item.strip().strip("\"' ") for item in _SEPARATOR.split(match[1].strip().removesuffix(","))]
        cells = ["." if not item or is_word_for_empty(item) else item.removesuffix(".0") for item in items]
        strays = [cell for cell in cells if not is_cell(cell)]
        if len(cells) == SIDE and 0 < len(strays) <= SIDE // 2:
            raise UnreadableError(say.STRAY_IN_LIST(stray=strays[0][:20]))
        if not strays and len(cells) >= min(
            SMALL_SIZES
        ):  # Shorter lists are sizes and indices in the surrounding code.
            yield cells
