"""Writes a puzzle in each format that the page offers to copy."""

from typing import Any

from ...formats.writers import can_write
from ...result import Result

_FORMATS = {
    "grid": "Grid",
    "hodoku": "HoDoKu line",
    "sudokuwiki": "SudokuWiki link",
    "fpuzzles": "f-puzzles link",
    "json": "JSON record",
    "sudokuexchange": "Sudoku Exchange link",
    "line": "Clues on one line",
    "csv": "CSV",
}
"""The formats to copy in, by preference."""


def list_formats(read: Result) -> list[dict[str, Any]]:
    """Return the puzzle in each format, those that keep everything first."""
    formats = [
        {"name": name, "label": label, "text": read.export(name), "losses": read.losses(name)}
        for name, label in _FORMATS.items()
        if can_write(read.layout, name)
    ]
    return sorted(formats, key=lambda each: bool(each["losses"]))
