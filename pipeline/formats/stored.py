"""What a saved record or a table's row says beyond its puzzle, and that must not be forgotten when it is read back."""

from collections.abc import Mapping
from typing import Any

from ..text.controls import escape_controls
from ..text.message import quote
from .cells import parse_run_of_cells
from .progress import note_overwritten_clues
from .typed import TypedPuzzle


def add_stored_warnings(puzzle: TypedPuzzle, record: Mapping[str, Any]) -> TypedPuzzle:
    """Return the puzzle of a sound record with the record's warnings, and with one for any entry on a clue."""
    warnings = record.get("warnings")
    for warning in warnings if isinstance(warnings, list) else ():
        puzzle = puzzle.with_warning(quote(escape_controls(str(warning))))
    if not str(record.get("entries") or "").strip("."):
        return puzzle
    entries = parse_run_of_cells(str(record["entries"]), "The entries", puzzle.board.layout)
    return note_overwritten_clues(puzzle, entries.board.digits)
