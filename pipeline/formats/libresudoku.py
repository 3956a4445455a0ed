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
from ..puzzle.layout import SIZES, Cage, Layout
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
        raise UnreadableError("The saved games in the LibreSudoku backup are damaged. Make it again.") from error
    if not backup["boards"]:
        raise UnreadableError("The LibreSudoku backup holds no puzzle. Begin a game, and make it again.")
    for number, board in enumerate(backup["boards"], 1):
        where = f"Board {number} of the LibreSudoku backup"
        try:
            yield _parse_game(board, games.get(board["uid"]), where)
        except _DAMAGE as error:
            yield UnreadableError(f"{where} is damaged: {str(error).rstrip('.')[:100]}. Make the backup again.")
        except SudokuLensError as error:
            yield error


def _parse_game(board: Any, game: Any, where: str) -> TypedPuzzle:
    typed = _TYPE.fullmatch(board["type"])
    if not typed:
        raise ValueError("its type names no size")
    kind, size = typed[1], int(typed[2])
    if size not in SIZES:
        raise UnreadableError(f"{where} is {size}x{size}. Only sizes up to {max(SIZES)} can be read.")
    layout = _add_cages(Layout.of_size(size), json.loads(board.get("killerCages") or "[]"))
    if kind == "Killer" and not layout.cages:
        raise ValueError("it is a killer without cages")
    givens = current = parse_run_of_cells(board["initialBoard"], where, layout).board.digits
    notes: Notes = ()
    if game:
        current = parse_run_of_cells(game["currentBoard"], f"{where}, as it was saved,", layout).board.digits
        notes = _parse_notes(game.get("notes") or "", layout)
    if any(given and given != digit for given, digit in zip(givens, current, strict=True)):
        raise ValueError("its saved game has other clues")
    puzzle = TypedPuzzle(combine(givens, current, layout, notes), tells_entries=True)
    return puzzle if kind in ("Default", "Killer") else add_unknown_rule(puzzle, f"the type {board['type']}")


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
        raise ValueError("it names a cell outside the grid")
    return layout.cell_at(row, column)
