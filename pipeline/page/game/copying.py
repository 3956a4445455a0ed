"""Writes a puzzle in each format that the page offers to copy."""

from typing import Any

from ...formats.writers import can_write, describe_losses
from ...result import Result
from ...text import page as say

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
        {"name": name, "label": label, "text": read.export(name), "losses": _describe_losses(read, name)}
        for name, label in _FORMATS.items()
        if can_write(read.layout, name)
    ]
    return sorted(formats, key=lambda each: bool(each["losses"]))


def _describe_losses(read: Result, name: str) -> tuple[str, ...]:
    """Say what a format loses, and advise only formats that the page offers, by their labels there."""
    sentences = []
    for loss in describe_losses(read.board, name, bool(read.doubts)):
        keeping = [_FORMATS[each] for each in loss.facts["keeping"] if each in _FORMATS]
        sentences.append(say.COPY_LOSES(lost=loss.facts["lost"], keeping=keeping))
    return tuple(sentences)
