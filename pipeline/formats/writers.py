"""Writes a board in the formats that sudoku players exchange."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase, digits

from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC, Layout

_BASE_36 = digits + ascii_lowercase


def draw_boxed(layout: Layout, cells: Sequence[str], cell_width: int, gap: str = " ") -> str:
    """Return a ruled grid of cells that are each `cell_width` characters wide on the screen."""
    box_height, box_width = layout.box or (layout.size, layout.size)
    box_rule = "-" * (box_width * (cell_width + len(gap)) + len(gap))
    rule = "+" + f"{box_rule}+" * (layout.size // box_width)
    lines = [rule]
    for row in layout.rows:
        texts = [cells[cell] for cell in row.cells]
        boxes = [gap.join(texts[start : start + box_width]) for start in range(0, layout.size, box_width)]
        lines.append("|" + "|".join(gap + box + gap for box in boxes) + "|")
        if row.number % box_height == 0:
            lines.append(rule)
    return "\n".join(lines)


def _mark_entries(board: Board) -> list[str]:
    return [f"+{mark}" if cell in board.entered else mark for cell, mark in enumerate(str(board))]


def _write_grid(board: Board) -> str:
    width = 2 if board.entered else 1
    return draw_boxed(board.layout, [cell.rjust(width) for cell in _mark_entries(board)], width)


def _write_zeros(board: Board) -> str:
    return str(board.givens).replace(".", "0")


def _write_sudokuwiki(board: Board) -> str:
    numbers = (digit + 9 if cell in board.entered else digit for cell, digit in enumerate(board.digits))
    packed = "S9B" + "".join("0" + _BASE_36[number] for number in numbers)
    return "https://www.sudokuwiki.org/sudoku.htm?bd=" + (packed if board.entered else _write_zeros(board))


# A format that cannot mark entries gets the givens alone: mixed in, a player's slip would become part of the puzzle.
WRITERS: dict[str, Callable[[Board], str]] = {
    "grid": _write_grid,
    "line": lambda board: str(board.givens),
    "sdk": lambda board: "\n".join("".join(str(digit or ".") for digit in row) for row in board.givens.rows),
    "sdm": _write_zeros,
    "csv": lambda board: "\n".join(",".join(map(str, row)) for row in board.givens.rows),
    "hodoku": lambda board: f":0000:x:{''.join(_mark_entries(board))}:::",
    "sudokuwiki": _write_sudokuwiki,
    "sudokuexchange": lambda board: f"https://sudokuexchange.com/play/?s={_write_zeros(board)}",
}
FORMAT_NAMES = ("grid", "line", "sdk", "sdm", "csv", "json", "hodoku", "sudokuwiki", "sudokuexchange")
"""Every format that a result can be exported in. `json` is the whole record, so the result writes that itself."""
_KEEPS_ENTRIES = ("grid", "json", "hodoku", "sudokuwiki")


def describe_losses(board: Board, format_name: str) -> list[str]:
    """Return a sentence for each thing on the board that a format cannot hold."""
    losses = []
    if board.entered and format_name not in _KEEPS_ENTRIES:
        keeping = ", ".join(_KEEPS_ENTRIES)
        losses.append(f"The {format_name} format holds only the givens. To keep the entries, use {keeping}.")
    if board.layout.rules and format_name != "json":
        losses.append(f"The {format_name} format cannot hold this puzzle's extra rules. To keep them, use json.")
    elif board.layout != CLASSIC and format_name in ("hodoku", "sudokuwiki", "sudokuexchange"):
        losses.append(f"Programs that take the {format_name} format open only {CLASSIC} puzzles.")
    return losses
