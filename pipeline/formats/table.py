"""The `table` format: CSV with one whole puzzle a row, for sorting a book in a spreadsheet.

A row is a JSON record laid flat. Its lists are words that begin with a cell's name, since a spreadsheet would take
anything that begins with a digit for a number or a date:

entries, notes        r1c3=4 r1c4=26
faint_notes           r1c4=38
cages                 r1c1+r1c2=8 r1c3+r2c3=6
doubtful, corrected   r1c1 r5c5
origins               r1c1 r7c7
doubts, hard_to_read  r1c1=clue:3/8 r5c5=ink

`origins` is empty for one grid, and `symbols` for the usual numbers.
"""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import SudokuLensError, UnreadableError
from ..puzzle.layout import Layout
from ..text import formats as say
from ..text.controls import escape_controls
from . import line as one_line
from .cells import AREA, SIDE, parse_run_of_cells
from .markup import normalize_characters
from .record import has_only_clues_as_givens, parse_layout, parse_puzzle_keys
from .stored import add_stored_warnings, restore_failure
from .titles import find_standing
from .typed import Parsed, TypedPuzzle
from .unknown_rules import add_unknown_rule

Record = Mapping[str, Any]

_SUMMARY_COLUMNS = ("source", "page", "grid", "givens", "puzzle", "difficulty", "rating", "duplicate_of")
_LAYOUT_COLUMNS = ("size", "rules", "box", "regions", "cages", "symbols", "origins")
_PLAYER_COLUMNS = ("entries", "notes", "doubtful", "doubts", "hard_to_read")
_LAST_COLUMNS = ("warnings", "error", "message", "corrected", "faint_notes", "tells_entries")
_COLUMNS = (*_SUMMARY_COLUMNS, *_LAYOUT_COLUMNS, *_PLAYER_COLUMNS, *_LAST_COLUMNS)
TABLE_HEADER = ",".join(_COLUMNS)
_CELL_NAME = r"r\d\d?c\d\d?"
_SEPARATORS = ",;\t|"
# A spreadsheet that is set to semicolons begins a new cell after each, whatever the quotes around it.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[\s"]*+[-=+@\uff1d\uff0b\uff0d\uff20])""")
_NO_VALUE = {"na", "n/a", "#n/a", "nan", "null", "none", "-"}
"""What R, pandas and databases put in an empty field."""


class Table:
    """Writes the rows of one table, and remembers their puzzles so that it can name the first of two that are equal."""

    def __init__(self) -> None:
        self._first_places: dict[tuple[str, ...], str] = {}

    def write_puzzle(self, record: Record, rated: Record) -> str:
        """Return the row for a puzzle's record. `rated` is the record that `solve --rate` gives for its clues."""
        row = {name: record[name] for name in ("source", "page", "grid", "givens")}
        row |= {name: rated[name] for name in ("puzzle", "difficulty", "rating")}
        layout = parse_layout(record)
        row |= _flatten_layout(record, layout) | _flatten_progress(record, layout)
        row["warnings"] = " ".join(record.get("warnings", ()))
        puzzle = tuple(row[name] for name in ("givens", *_LAYOUT_COLUMNS))
        if puzzle in self._first_places:
            row["duplicate_of"] = self._first_places[puzzle]
        else:
            place = f"page {record['page']}, puzzle {record['grid']}"
            self._first_places[puzzle] = f"{record['source']}, {place}" if record["source"] else place
        return _write_row(row)

    def write_failure(self, record: Record) -> str:
        """Return the row for the record of an input that gave no puzzle."""
        error = record["error"]
        place = {"source": record["source"], "page": record["page"]}
        return _write_row(place | {"error": error["code"], "message": error["message"]})


def is_header(line: str) -> bool:
    """Tell whether a line names the columns of a table. One that has only givens is read as any list of puzzles is."""
    if "givens" not in line.lower():
        return False
    try:
        names = _read_names(next(csv.reader([line], delimiter=_find_separator(line))))
    except csv.Error:
        return False
    # In other programs' lists, `puzzle` is the grid and `givens` is a count.
    is_summary = "puzzle" in names and not set(names).isdisjoint(("page", "grid", "duplicate_of"))
    return "givens" in names and (is_summary or _has_whole_puzzles(names))


def parse_table(header: str, lines: Iterable[str], header_number: int) -> Iterator[Parsed]:
    """Yield the puzzle of each row under a header. Columns are found by name, and those not known are passed over."""
    separator = _find_separator(header)
    names = _read_names(next(csv.reader([header], delimiter=separator)))
    rows = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        where = f"Line {header_number + rows.line_num + 1}"
        try:
            fields = next(rows, None)
            if fields is None:
                return
            if is_header(separator.join(fields)):  # Two tables were joined.
                names = _read_names(fields)
            else:
                yield from _parse_row(names, fields, where)
        except csv.Error as error:
            raise UnreadableError(say.TABLE_NOT_CSV(where=where, error=error)) from error
        except SudokuLensError as error:
            yield error


def _has_whole_puzzles(names: Sequence[str]) -> bool:
    return not set(names).isdisjoint(_LAYOUT_COLUMNS + _PLAYER_COLUMNS)


def _flatten_layout(record: Record, layout: Layout) -> dict[str, str]:
    return {
        "size": str(record["size"]),
        "rules": " ".join(record["rules"]) or "classic",
        "box": "x".join(map(str, record["box"] or ())),
        "regions": record["regions"] or "",
        "cages": " ".join(f"{'+'.join(cage['cells'])}={cage['sum']}" for cage in record["cages"]),
        "symbols": "" if layout.has_numbers else " ".join(layout.symbols),
        "origins": " ".join(layout.names(grid[0] for grid in layout.grids)) if layout.is_figure else "",
    }


def _flatten_progress(record: Record, layout: Layout) -> dict[str, str]:
    entered = ((cell, digit) for cell, digit in enumerate(record["entries"]) if digit != ".")
    return {
        "entries": " ".join(f"{layout.name(cell)}={digit}" for cell, digit in entered),
        "notes": " ".join(f"{name}={marks}" for name, marks in record["notes"].items()),
        "doubtful": " ".join(record["doubtful"]),
        "doubts": " ".join(map(_flatten_doubt, record["doubts"])),
        "hard_to_read": " ".join(map(_flatten_doubt, record["hard_to_read"])),
        "corrected": " ".join(ink["cell"] for ink in record.get("corrected_ink", ())),
        "faint_notes": " ".join(f"{name}={marks}" for name, marks in record.get("faint_notes", {}).items()),
        "tells_entries": "yes" if has_only_clues_as_givens(record) else "no",
    }


def _flatten_doubt(doubt: Record) -> str:
    return f"{doubt['cell']}={doubt['reason']}:{'/'.join(map(str, doubt['alternatives']))}".removesuffix(":")


def _write_row(row: Record) -> str:
    """Put an apostrophe wherever a spreadsheet would take the rest of a field for a formula."""
    fields = ("" if row.get(name) is None else str(row[name]) for name in _COLUMNS)
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(_FORMULA_START.sub("'", escape_controls(field)) for field in fields)
    return text.getvalue()


def _find_separator(header: str) -> str:
    return max(_SEPARATORS, key=header.count)


def _read_names(fields: Sequence[str]) -> list[str]:
    return [_tidy(field).replace(" ", "_") for field in fields]


def _tidy(field: str) -> str:
    """Return a field in lower case, without what a spreadsheet puts round a value to keep it text."""
    text = normalize_characters(field).strip().strip("'\"=").lower()
    return "" if text in _NO_VALUE else text


def _parse_row(names: Sequence[str], fields: Sequence[str], where: str) -> list[TypedPuzzle]:
    written = dict(zip(names, fields, strict=False))
    row = {name: _tidy(written.get(name, "")) for name in _COLUMNS}
    if row["symbols"]:  # They keep their case.
        row["symbols"] = " ".join(re.findall(r"\w+", written["symbols"]))
    if row["error"] and not row["givens"]:
        raise restore_failure(where, written.get("source"), row["error"], written.get("message", ""))
    if not any(row[name] for name in ("givens", *_LAYOUT_COLUMNS) if name != "size"):
        # This is a note, a total or a blank row, unless a puzzle was added as a line of its own.
        return one_line.find_puzzles(normalize_characters(" ".join(fields)), where)
    one_line.refuse_spreadsheet_number(row["givens"], where)
    try:
        record = _unflatten(row) | {"warnings": [written["warnings"].strip()] if row["warnings"] else []}
        # Without a `box` column, the clues must show which way the boxes of a small puzzle lie.
        puzzle = parse_puzzle_keys(record) if _has_whole_puzzles(names) else _parse_givens(record)
    except (UnreadableError, ValueError) as error:
        fault = str(error).rstrip(".")
        raise UnreadableError(say.TABLE_ROW_DAMAGED(where=where, fault=fault)) from error
    if row["puzzle"] == "unique" and not row["rules"] and find_standing(puzzle) != "unique":
        puzzle = add_unknown_rule(puzzle, say.RULES_NOT_IN_ROW())
    return [add_stored_warnings(puzzle, record)]


def _parse_givens(record: Record) -> TypedPuzzle:
    try:
        return parse_run_of_cells(record["givens"], say.GIVENS_FIELD())
    except UnreadableError:  # A small puzzle with no single solution is known only by its number of cells.
        return parse_puzzle_keys(record)


def _unflatten(row: Mapping[str, str]) -> dict[str, Any]:
    """Return a row as a record. A word that is misspelled raises ValueError."""
    cages = _split_words(row, "cages", r"(r\dc\d(?:\+r\dc\d)*+)=(\d{1,3})", "r1c1+r1c2=8")
    boxes = _split_words(row, "box", r"(\d)x(\d)", "3x3")
    corners = _split_words(row, "origins", r"r(\d\d?)c(\d\d?)", "r1c1")
    layout_keys = {
        "size": _read_size(row),
        "rules": row["rules"].replace(",", " ").split(),
        "box": boxes[0] if boxes else None,
        "regions": row["regions"],
        "cages": [{"sum": total, "cells": cells.split("+")} for cells, total in cages],
        "symbols": row["symbols"].split(),
        "origins": [(int(top) - 1, int(left) - 1) for top, left in corners],
    }
    layout = parse_layout(layout_keys)
    entered = _read_digits_by_cell(row, "entries", "[1-9a-g]", "r1c3=4")
    entries = {layout.cell_named(name): digit for name, digit in entered.items()}
    return layout_keys | {
        "givens": row["givens"],
        "entries": "".join(entries.get(cell, ".") for cell in layout.cells),
        "notes": _read_digits_by_cell(row, "notes", "[1-9a-g]++", "r1c3=124"),
        "faint_notes": _read_digits_by_cell(row, "faint_notes", "[1-9a-g]++", "r1c3=124"),
        "tells_entries": row["tells_entries"] == "yes",
        "doubtful": row["doubtful"].split(),
        "doubts": _read_doubts(row, "doubts"),
        "hard_to_read": _read_doubts(row, "hard_to_read"),
        # The user may have added a column of this name, to tick rows off.
        "corrected": re.findall(_CELL_NAME, row["corrected"]),
    }


def _read_size(row: Mapping[str, str]) -> int:
    """A spreadsheet may have saved 9 as 9.0 or 9,00. Without a size, the givens show it."""
    if not row["size"]:
        return round(math.sqrt(min(len(row["givens"]), AREA))) or SIDE
    size = re.fullmatch(r"0*+(\d\d?)(?:[.,]0++)?(?:e\+00)?", row["size"])
    if not size:
        raise ValueError(say.SIZE_NOT_A_NUMBER(size=row["size"][:20]))
    return int(size[1])


def _read_digits_by_cell(row: Mapping[str, str], column: str, pattern: str, example: str) -> dict[str, str]:
    return {word[0]: word[1] for word in _split_words(row, column, rf"({_CELL_NAME})=({pattern})", example)}


def _read_doubts(row: Mapping[str, str], column: str) -> list[dict[str, Any]]:
    words = _split_words(row, column, rf"({_CELL_NAME})=([a-z_]++)(?::(\d{{1,3}}(?:/\d{{1,3}})*+))?", "r1c1=clue:3/8")
    return [
        {"cell": cell, "reason": reason, "alternatives": [int(number) for number in others.split("/") if number]}
        for cell, reason, others in words
    ]


def _split_words(row: Mapping[str, str], column: str, pattern: str, example: str) -> list[tuple[str, ...]]:
    """Return the groups of a pattern for each word in a field."""
    words = []
    for word in row[column].split():
        match = re.fullmatch(pattern, word)
        if not match:
            raise ValueError(say.COLUMN_MISSPELLED(column=column, word=word[:40], example=example))
        words.append(match.groups(""))
    return words
