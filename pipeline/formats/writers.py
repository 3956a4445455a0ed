"""The formats that a board can be written in, and what each of them would lose."""

from collections.abc import Callable

from ..errors import MismatchError, SudokuLensError
from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC, Layout
from ..text import formats as say
from ..text.message import Message
from .cells import with_symbols, write_cells

# Each format is imported where it is used, since most runs export nothing.

FORMAT_NAMES = ("grid", "line", "sdk", "sdm", "csv", "json", "hodoku", "sudokuwiki", "sudokuexchange", "fpuzzles")
"""Every format that a puzzle can be exchanged in. `json` is the whole record, so the result writes that itself."""
_ONLY_CLASSIC_SIZE = ("hodoku", "sudokuwiki", "sudokuexchange")
_ONLY_NUMBERS = (*_ONLY_CLASSIC_SIZE, "fpuzzles")
_RICH_FORMATS = ("grid", "hodoku", "sudokuwiki", "fpuzzles")
_WHOLE_FORMATS = ("json", "table")


def can_write(layout: Layout, format_name: str) -> bool:
    """Tell whether a format has room for a layout's cells and digits. It may still lose its rules or its symbols."""
    if layout.is_figure:
        return format_name not in _ONLY_NUMBERS
    return layout.size == CLASSIC.size or format_name not in _ONLY_CLASSIC_SIZE


def write_board(board: Board, format_name: str) -> str:
    """Return a board in any format but `json`, or as a grid with its `candidates`.

    A format that cannot mark entries gets the givens alone: mixed in, a player's slip would become part of the puzzle.
    One that has no room for the puzzle's cells raises MismatchError.
    """
    if not can_write(board.layout, format_name):
        raise MismatchError(describe_losses(board, format_name)[0])
    if format_name in _ONLY_NUMBERS:
        board = with_symbols(board)
    from . import braced, fpuzzles, grid, hodoku, line, sdk, spreadsheet, sudokuexchange, sudokuwiki

    writers: dict[str, Callable[[Board], str]] = {
        "grid": grid.write_grid,
        "candidates": braced.write_braced,
        "line": line.write_line,
        "sdk": sdk.write_sdk,
        "sdm": line.write_zeros,
        "csv": spreadsheet.write_csv,
        "hodoku": hodoku.write_hodoku,
        "sudokuwiki": sudokuwiki.write_sudokuwiki,
        "sudokuexchange": sudokuexchange.write_sudokuexchange,
        "fpuzzles": fpuzzles.write_fpuzzles,
    }
    return writers[format_name](board)


def describe_losses(board: Board, format_name: str, has_doubts: bool = False) -> list[Message]:
    """Return a sentence that says what a format would lose of a board, and which would not, or none if it is all kept.

    It is found by reading the export back, so it cannot fall out of step with the writers.
    """
    if format_name in _WHOLE_FORMATS:
        return []
    is_plain = board.layout == CLASSIC and board == board.givens
    lost = [] if is_plain else _list_lost(board, format_name)
    if has_doubts:
        return [say.LOSSES(format=format_name, lost=[*lost, say.LOST_DOUBTS()], keeping=_WHOLE_FORMATS)]
    if not lost:
        return []
    keeping = [*(name for name in _RICH_FORMATS if not _list_lost(board, name)), *_WHOLE_FORMATS]
    return [say.LOSSES(format=format_name, lost=lost, keeping=keeping)]


def _list_lost(board: Board, format_name: str) -> list[str]:
    from .text import parse_text

    layout = board.layout
    if not can_write(layout, format_name):
        return [say.LOST_SIZE(layout=layout)]
    parsed = next(parse_text(write_board(board, format_name)))
    if isinstance(parsed, SudokuLensError) or not _has_same_clues(parsed.board, board):
        # A small puzzle that leans on its lost rules is not even recognised.
        return [say.LOST_NEEDED_RULES(rules=layout.rules) if layout.rules else say.LOST_PUZZLE(layout=layout)]
    return _list_differences(board, parsed.board, is_shape_sure=say.BOX_SHAPE_UNKNOWN() not in parsed.warnings)


def _has_same_clues(kept: Board, board: Board) -> bool:
    """A puzzle in other symbols is still the same, and so is one whose symbols are in another order."""
    if not kept.layout.has_shape_of(board.layout):
        return False
    return kept.givens.digits == board.givens.digits or write_cells(kept.givens) == write_cells(board.givens)


def _list_differences(board: Board, kept: Board, is_shape_sure: bool) -> list[str]:
    lost: list[str] = []
    if board.entered - kept.entered:
        lost.append(say.LOST_ENTRIES())
    noted = [cell for cell, marks in enumerate(board.notes) if marks]
    changed = [cell for cell in noted if kept.notes[cell] != board.notes[cell]]
    if changed:
        lost.append(say.LOST_NOTES() if changed == noted else say.LOST_SOME_NOTES(count=len(changed)))
    if rules := [rule for rule in board.layout.rules if rule not in kept.layout.rules]:
        lost.append(say.LOST_RULES(rules=rules))
    elif kept.layout.box != board.layout.box or (board.layout.size != CLASSIC.size and not is_shape_sure):
        lost.append(say.LOST_BOX_SHAPE())
    if kept.layout.symbols != board.layout.symbols:
        lost.append(say.LOST_SYMBOLS())
    return lost
