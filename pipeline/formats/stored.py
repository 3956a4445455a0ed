"""What a saved record or a table's row says beyond its puzzle, and that must not be forgotten when it is read back."""

from collections.abc import Mapping
from typing import Any

from ..errors import ExitStatus, RefusedPuzzleError, UnreadableError
from ..text import formats as say
from ..text.controls import escape_controls
from ..text.message import quote
from .cells import parse_run_of_cells
from .progress import note_overwritten_clues
from .typed import TypedPuzzle


class StoredFailureError(RefusedPuzzleError):
    """A record or a row stands for a file that could not be read. It is reported as that was, and costs no other."""

    code = UnreadableError.code
    exit_status = ExitStatus.UNREADABLE


def restore_failure(where: str, source: str | None, code: str, message: str) -> RefusedPuzzleError:
    """Return the error for the record or the row of an input that gave no puzzle."""
    failure = RefusedPuzzleError if code == RefusedPuzzleError.code else StoredFailureError
    source, message = escape_controls(source or "Its input"), escape_controls(message)
    return failure(say.SAVED_FAILURE(where=where, source=source, message=message))


def add_stored_warnings(puzzle: TypedPuzzle, record: Mapping[str, Any]) -> TypedPuzzle:
    """Return the puzzle of a sound record with the record's warnings, and with one for any entry on a clue."""
    warnings = record.get("warnings")
    for warning in warnings if isinstance(warnings, list) else ():
        puzzle = puzzle.with_warning(quote(escape_controls(str(warning))))
    if not str(record.get("entries") or "").strip("."):
        return puzzle
    entries = parse_run_of_cells(str(record["entries"]), "The entries", puzzle.board.layout)
    return note_overwritten_clues(puzzle, entries.board.digits)
