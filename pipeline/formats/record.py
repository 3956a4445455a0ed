"""The product's own JSON record: the keys that describe a puzzle, written and read back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import Any, get_args

from ..errors import UnreadableError
from ..puzzle.board import Board, Notes, combine
from ..puzzle.corrected_ink import CorrectedInk
from ..puzzle.doubt import Doubt, Reason
from ..puzzle.figures import ONE_GRID
from ..puzzle.layout import CLASSIC, Layout
from ..puzzle.names import parse_rules
from ..puzzle.solver import solve
from ..puzzle.symbols import VALUE_CHARACTERS
from ..puzzle.units import Cage
from ..text import formats as say
from .cells import parse_run_of_cells, read_digits
from .checked_doubts import recover_doubts
from .typed import TypedPuzzle

SCHEMA = 1


def write_layout(layout: Layout) -> dict[str, Any]:
    """Return the record's keys for a layout."""
    return {
        "size": layout.size,
        "rules": list(layout.rules),
        "box": list(layout.box) if layout.box else None,
        "regions": "".join(ascii_lowercase[region] for region in layout.regions) if layout.regions else None,
        "cages": [{"sum": cage.total, "cells": list(layout.names(cage.cells))} for cage in layout.cages],
        "symbols": list(layout.symbols),
        "origins": [list(origin) for origin in layout.origins],
    }


def write_notes(board: Board) -> dict[str, str]:
    """Return a board's pencil marks as the record has them, such as {"r1c2": "138"}."""
    return {board.layout.name(cell): _write_marks(marks) for cell, marks in enumerate(board.notes) if marks}


def write_faint_notes(faint: Iterable[tuple[int, int]], board: Board) -> dict[str, str]:
    """Return the marks that may stand beside those of a board, spelled like them. Each is a cell and a digit."""
    marks: dict[int, list[int]] = {}
    for cell, digit in sorted(faint):
        if board.notes[cell] and digit not in board.notes[cell] and digit in board.layout.digits:
            marks.setdefault(cell, []).append(digit)
    return {board.layout.name(cell): _write_marks(digits) for cell, digits in marks.items()}


def write_doubts(doubts: Iterable[Doubt]) -> list[dict[str, Any]]:
    """Return doubts as the record has them."""
    return [{"cell": doubt.cell, "reason": doubt.reason, "alternatives": list(doubt.alternatives)} for doubt in doubts]


def write_corrected_ink(inks: Iterable[CorrectedInk]) -> list[dict[str, Any]]:
    """Return what some corrected cells looked like, as the record has it."""
    return [{"cell": ink.cell, "chances": list(ink.chances), "notes": _write_marks(ink.notes)} for ink in inks]


def parse_record(record: object) -> TypedPuzzle:
    """Return the puzzle in a decoded record, with its progress and its doubts. Absent keys mean a classic puzzle."""
    # A database or a form may have saved the number as text, or lost it.
    if isinstance(record, dict) and record.get("schema") not in (SCHEMA, str(SCHEMA), None):
        raise UnreadableError(say.OTHER_SCHEMA(schema=SCHEMA))
    if not isinstance(record, dict) or not isinstance(record.get("givens"), str):
        raise UnreadableError(say.RECORD_WITHOUT_GIVENS())
    try:
        return parse_puzzle_keys(record)
    except KeyError as error:
        raise UnreadableError(say.RECORD_LACKS_KEY(key=error)) from error
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise UnreadableError(say.RECORD_DAMAGED(fault=str(error).rstrip("."))) from error


def parse_puzzle_keys(record: Mapping[str, Any]) -> TypedPuzzle:
    """Return the puzzle that a record's keys describe. Impossible values raise ValueError or UnreadableError."""
    layout = parse_layout(record)
    givens = parse_run_of_cells(record["givens"], say.GIVENS_FIELD(), layout).board
    written = str(record.get("entries") or "." * len(layout.cells))
    entries = parse_run_of_cells(written, say.ENTRIES_FIELD(), layout).board
    board = combine(givens.digits, entries.digits, layout, _parse_notes(record.get("notes") or {}, layout))
    hard_to_read = tuple(_parse_doubt(doubt, layout) for doubt in record.get("hard_to_read") or ())
    doubts = recover_doubts(record, board, _parse_doubtful(record, board), hard_to_read)
    faint_notes = _parse_notes(record.get("faint_notes") or {}, layout)
    return TypedPuzzle(
        board,
        bool(board.entered) or has_only_clues_as_givens(record),
        doubts,
        hard_to_read,
        corrected_ink=_parse_corrected(record, layout),
        corrected_layout=tuple(map(str, record.get("corrected_layout") or ())),
        faint_notes=frozenset((cell, digit) for cell, marks in enumerate(faint_notes) for digit in marks),
    )


def has_only_clues_as_givens(record: Mapping[str, Any]) -> bool:
    """Tell whether a record's givens are to be judged as the puzzle, with none of the player's digits among them."""
    is_of_picture = "cells" in record
    # A picture with several solutions may have a rule that was not seen, so its record must not be called on track.
    if is_of_picture and record.get("puzzle") == "multiple":
        return True
    return bool(record.get("tells_entries", is_of_picture))


def _write_marks(marks: Iterable[int]) -> str:
    return "".join(VALUE_CHARACTERS[mark - 1] for mark in marks)


def parse_layout(record: Mapping[str, Any]) -> Layout:
    """Return the layout that a record's keys describe. Impossible values raise ValueError or TypeError."""
    size, rules = int(record.get("size", CLASSIC.size)), parse_rules(record.get("rules") or ())
    if record.get("regions"):
        plain = Layout(size, regions=tuple(map(ord, record["regions"])))
    elif record.get("box"):
        height, width = map(int, record["box"])
        plain = Layout(size, (height, width))
    else:
        plain = Layout.of_size(size)
    origins = tuple((int(top), int(left)) for top, left in record.get("origins") or ONE_GRID)
    symbols = tuple(map(str, record.get("symbols") or plain.symbols))
    if (origins, symbols) != (plain.origins, plain.symbols):
        plain = replace(plain, origins=origins, symbols=symbols)
    cages = (Cage(int(cage["sum"]), tuple(map(plain.cell_named, cage["cells"]))) for cage in record.get("cages") or ())
    layout = plain
    if rules or record.get("cages"):
        layout = replace(plain, diagonal="diagonal" in rules, windoku="windoku" in rules, cages=tuple(cages))
    if missing := set(rules) - set(layout.rules):
        raise ValueError(say.RULE_WITHOUT_WALLS(rule=missing.pop()))
    return CLASSIC if layout == CLASSIC else layout


def _parse_notes(notes: Mapping[str, str], layout: Layout) -> Notes:
    marks = {layout.cell_named(name): read_digits(digits) for name, digits in notes.items()}
    return tuple(marks.get(cell, ()) for cell in layout.cells)


def _parse_corrected(record: Mapping[str, Any], layout: Layout) -> tuple[CorrectedInk, ...]:
    """Records without `corrected_ink` say only which cells were corrected."""
    inks = {layout.cell_named(name): CorrectedInk(name) for name in record.get("corrected") or ()}
    for ink in record.get("corrected_ink") or ():
        chances = tuple(map(float, ink["chances"]))
        if len(chances) not in (0, layout.size + 2) or not all(0 <= chance <= 1 for chance in chances):
            chances = ()
        inks[layout.cell_named(ink["cell"])] = CorrectedInk(ink["cell"], chances, read_digits(ink["notes"]))
    return tuple(inks[cell]._replace(cell=layout.name(cell)) for cell in sorted(inks))


def _parse_doubtful(record: Mapping[str, Any], board: Board) -> tuple[Doubt, ...]:
    """Return a doubt for each cell in `doubtful`. Records without `doubts` leave the reason to be inferred."""
    layout = board.layout
    described = {doubt.cell: doubt for doubt in (_parse_doubt(each, layout) for each in record.get("doubts") or ())}
    only_kind = {layout.cell_named(name) for name in record.get("doubtful_kind") or ()}
    doubtful = sorted({layout.cell_named(name) for name in record.get("doubtful") or ()})
    undescribed = [cell for cell in doubtful if layout.name(cell) not in described]
    reasons = _infer_reasons(board, [cell for cell in undescribed if cell not in only_kind])
    for cell in undescribed:
        name = layout.name(cell)
        described[name] = Doubt(name, "kind" if cell in only_kind else reasons[cell])
    return tuple(described[name] for name in layout.names(doubtful))


def _infer_reasons(board: Board, cells: Sequence[int]) -> dict[int, Reason]:
    entries = set(board.entered)
    blanks = [cell for cell in cells if not board.digits[cell]]
    # A clue that was missed in a blank cannot change a single solution.
    if blanks and solve(board.layout, board.givens.digits).solution:
        entries.update(blanks)
    return {cell: "entry" if cell in entries else "clue" for cell in cells}


def _parse_doubt(doubt: Mapping[str, Any], layout: Layout) -> Doubt:
    # A later release may give reasons that this one does not know. The most cautious one stands in for them.
    reason: Reason = doubt["reason"] if doubt["reason"] in get_args(Reason) else "clue"
    highest = sum(layout.digits) if reason == "sum" else layout.size
    alternatives = tuple(int(number) for number in doubt["alternatives"] if 0 <= number <= highest)
    return Doubt(layout.name(layout.cell_named(doubt["cell"])), reason, alternatives)
