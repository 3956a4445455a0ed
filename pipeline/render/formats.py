"""A result in the formats that sudoku players exchange."""

import json
from collections.abc import Callable, Sequence

from ..result import Result
from ..rules.board import Board, combined

_RULE = "+-------+-------+-------+"
_BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"


def board_of(result: Result) -> Board:
    return combined(result.givens.digits, result.entries.digits)


def boxed(cells: Sequence[str], rule: str = _RULE, gap: str = " ") -> str:
    """81 cells of equal width as a ruled grid."""
    lines = [rule]
    for row in range(9):
        boxes = (gap.join(cells[start : start + 3]) for start in range(9 * row, 9 * row + 9, 3))
        lines.append("|" + "|".join(gap + box + gap for box in boxes) + "|")
        if row % 3 == 2:
            lines.append(rule)
    return "\n".join(lines)


def _marked(board: Board) -> list[str]:
    return ["+" * (cell in board.entered) + mark for cell, mark in enumerate(str(board))]


def _grid(board: Board) -> str:
    if not board.entered:
        return boxed(str(board))
    return boxed([cell.rjust(2) for cell in _marked(board)], "+" + "----------+" * 3)


def _zeros(board: Board) -> str:
    return str(board).replace(".", "0")


def _sudokuwiki(board: Board) -> str:
    numbers = (digit + 9 * (cell in board.entered) for cell, digit in enumerate(board.digits))
    packed = "S9B" + "".join("0" + _BASE_36[number] for number in numbers)
    return "https://www.sudokuwiki.org/sudoku.htm?bd=" + (packed if board.entered else _zeros(board))


# A format that cannot mark entries gets the givens alone: mixed in, a player's slip would become part of the puzzle.
WRITERS: dict[str, Callable[[Result], str]] = {
    "grid": lambda result: _grid(board_of(result)),
    "line": lambda result: str(result.givens),
    "sdk": lambda result: "\n".join(str(result.givens)[start : start + 9] for start in range(0, 81, 9)),
    "sdm": lambda result: _zeros(result.givens),
    "csv": lambda result: "\n".join(",".join(map(str, row)) for row in result.givens.rows),
    "json": lambda result: json.dumps(result.to_dict()),
    "hodoku": lambda result: f":0000:x:{''.join(_marked(board_of(result)))}:::",
    "sudokuwiki": lambda result: _sudokuwiki(board_of(result)),
    "sudokuexchange": lambda result: f"https://sudokuexchange.com/play/?s={_zeros(result.givens)}",
}
KEEPS_ENTRIES = ("grid", "json", "hodoku", "sudokuwiki")
