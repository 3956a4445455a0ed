"""A backup of LibreSudoku, an Android app: JSON with `boards`, and `savedGames` that share their `uid`.

A board's `killerCages` is JSON inside a string. A game's `notes` is `row,column,digit;` for each mark, with rows and
columns counted from 0.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import SudokuLensError, UnreadableError
from ..puzzle.board import Notes, combine
from ..puzzle.layout import ALL_SIZES, Layout
from ..puzzle.units import Cage
from ..text import formats as say
from ..text import rules as unknown
from .cages import add_cages
from .cells import parse_run_of_cells
from .typed import Parsed, TypedPuzzle
from .unknown_rules import add_unknown_rule

_TYPE = re.compile(r"([A-Za-z]{1,30})(\d\d?)x\2")
_DAMAGE = (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError)


def is_backup(value: object) -> bool:
    """Tell whether some decoded JSON is a LibreSudoku backup."""
    return isinstance(value, dict) and "backupSchemeVersion" in value and isinstance(value.get("boards"), list)


def parse_backup(backup: Any) -> Iterator[Parsed]:
    """Yield each board with its game in progress. A damaged one is yielded as its error."""
    try:
        games = {game["uid"]: game for game in backup.get("savedGames") or ()}
    except _DAMAGE as error:
        raise UnreadableError(say.BACKUP_GAMES_DAMAGED()) from error
    if not backup["boards"]:
        raise UnreadableError(say.EMPTY_BACKUP())
    for number, board in enumerate(backup["boards"], 1):
        where = say.BACKUP_BOARD(number=number)
        try:
            yield _parse_game(board, games.get(board["uid"]), where)
        except _DAMAGE as error:
            yield UnreadableError(say.BACKUP_BOARD_DAMAGED(where=where, fault=str(error).rstrip(".")[:100]))
        except SudokuLensError as error:
            yield error


def _parse_game(board: Any, game: Any, where: str) -> TypedPuzzle:
    typed = _TYPE.fullmatch(board["type"])
    if not typed:
        raise ValueError(say.TYPE_WITHOUT_SIZE())
    kind, size = typed[1], int(typed[2])
    if size not in ALL_SIZES:
        raise UnreadableError(say.BACKUP_BOARD_TOO_LARGE(where=where, size=size, limit=max(ALL_SIZES)))
    layout = _add_cages(Layout.of_size(size), json.loads(board.get("killerCages") or "[]"))
    if kind == "Killer" and not layout.cages:
        raise ValueError(say.KILLER_WITHOUT_CAGES())
    givens = current = parse_run_of_cells(board["initialBoard"], where, layout).board.digits
    notes: Notes = ()
    if game:
        current = parse_run_of_cells(game["currentBoard"], say.AS_SAVED(where=where), layout).board.digits
        notes = _parse_notes(game.get("notes") or "", layout)
    if any(given and given != digit for given, digit in zip(givens, current, strict=True)):
        raise ValueError(say.OTHER_CLUES())
    puzzle = TypedPuzzle(combine(givens, current, layout, notes), tells_entries=True)
    return puzzle if kind in ("Default", "Killer") else add_unknown_rule(puzzle, unknown.OTHER_TYPE(name=board["type"]))


def _add_cages(layout: Layout, listed: Any) -> Layout:
    cages = []
    for cage in listed:
        cells = tuple(_find_cell(layout, cell["row"], cell["col"]) for cell in cage["cells"])
        cages.append(Cage(int(cage["sum"]), cells))
    return add_cages(layout, cages)


def _parse_notes(text: str, layout: Layout) -> Notes:
    notes: list[list[int]] = [[] for _ in layout.cells]
    for mark in filter(None, text.split(";")):
        row, column, digit = map(int, mark.split(","))
        notes[_find_cell(layout, row, column)].append(digit)
    return tuple(map(tuple, notes))


def _find_cell(layout: Layout, row: int, column: int) -> int:
    if row not in range(layout.size) or column not in range(layout.size):
        raise ValueError(say.CELL_OUTSIDE_GRID())
    return layout.cell_at(row, column)
