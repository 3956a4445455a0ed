"""Puts a puzzle under the regions and cages that the user has drawn on the page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...formats.record import parse_record, write_layout
from ...formats.typed import TypedPuzzle
from ...puzzle.doubt import Doubt
from ...reading.decoding.reading import Reading

_LAYOUT_KEYS = ("rules", "box", "regions", "cages")


def redraw(reading: Reading, drawn: Mapping[str, Any]) -> TypedPuzzle:
    """Return what a reading saw, under the layout that some keys of a record describe.

    A repair rests on the rules that the user has just called wrong. So it is taken back, and its cell is asked about.
    """
    old = reading.board.layout
    blank = write_layout(old) | {"givens": "." * len(old.cells)}
    layout = parse_record(blank | {key: drawn[key] for key in _LAYOUT_KEYS}).board.layout
    board = replace(reading.board, layout=layout)
    doubts = {doubt.cell: doubt for doubt in reading.doubts if doubt.reason not in ("wall", "sum")}
    for repair in reading.repairs:
        cell = layout.cell_named(repair.cell)
        if cell in reading.corrected:
            continue
        board = board.with_digit(cell, repair.from_digit, entered=repair.from_kind == "entry")
        if repair.from_digit == repair.to_digit:
            doubts[repair.cell] = Doubt(repair.cell, "kind")
        elif "given" in (repair.from_kind, repair.to_kind):
            doubts[repair.cell] = Doubt(repair.cell, "clue", (repair.to_digit,))
        else:
            doubts[repair.cell] = Doubt(repair.cell, "entry", (repair.to_digit,))
    in_order = tuple(doubts[name] for name in layout.names(map(layout.cell_named, doubts)))
    return TypedPuzzle(board, reading.tells_entries, in_order, reading.hard_to_read, faint_notes=reading.faint_notes)
