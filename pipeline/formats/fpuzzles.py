"""The JSON of f-puzzles, which SudokuPad opens too: on its own, or compressed into a link.

It is the one exchange format that holds every layout of one grid, with entries and pencil marks.
"""

import json
import re
from dataclasses import replace
from typing import Any

from ..errors import TooLargeError, UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import ALL_SIZES, BOX_SHAPES, WINDOKU_SIZES, Layout
from ..puzzle.units import Cage
from ..text import formats as say
from ..text import rules as unknown
from . import lz_string
from .cages import add_cages, needs_a_sum
from .limits import MAX_LINE
from .links import Link
from .typed import OnlineOnlyError, TypedPuzzle
from .unknown_rules import add_possible_rule, add_unknown_rule

_PACKED = r"N4Ig[A-Za-z0-9+/]*+"
"""Whatever begins like a JSON object is packed into something that begins like this."""
_BARE_DATA = re.compile(rf"\s*+({_PACKED})=*+\s*")
_SUDOKUPAD = re.compile(r"(?:sudokupad\.app|app\.crackingthecryptic\.com)/(?:sudoku/)?(.*)", re.IGNORECASE)
_READ_KEYS = {"size", "grid", "diagonal+", "diagonal-", "killercage", "extraregion", "ruleset"}
_HARMLESS_KEYS = {"title", "author", "solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions"}
_MARK_KEYS = ("centerPencilMarks", "cornerPencilMarks")
_COLOUR_KEYS, _WHITE = ("c", "cArray"), "#FFFFFF"
_DRAWING_KEYS = {"line", "rectangle", "circle", "text", "cage"}
_PLAIN_RULES = re.compile(r"\W*+(?:(?:normal|standard|classic) sudoku(?: rules)?(?: apply)?\W*+)?", re.IGNORECASE)


def find_bare_data(line: str) -> list[Link]:
    """Return a link for a line that is the compressed data alone."""
    bare = _BARE_DATA.fullmatch(line)
    return [Link("f-puzzles", {"load": bare[1]})] if bare else []


def parse_link(link: Link) -> TypedPuzzle | None:
    """Return the puzzle in a link, or None if the link is of another kind."""
    if pad := _SUDOKUPAD.search(link.address):
        name = link.query.get("puzzleid", pad[1])
    elif "f-puzzles" in link.address.lower():
        name = "fpuzzles" + link.query["load"] if "load" in link.query else link.query.get("id", "")
    else:
        name = link.query.get("puzzleid", link.address)
        if not name.startswith("fpuz"):
            return None
    if packed := re.match(r"fpuz(?:zles)?([A-Za-z0-9+/ ]*+)", name):
        return parse_fpuzzles(_unpack(packed[1].replace(" ", "+")))
    if re.match(f"(?:scl|ctc){_PACKED}", name):
        raise OnlineOnlyError(say.SUDOKUPAD_FORMAT())
    if re.search(r"\w", name):
        raise OnlineOnlyError(say.ONLY_AN_ID())
    return None


def is_fpuzzles(value: object) -> bool:
    """Tell whether some decoded JSON is an f-puzzles puzzle."""
    if not isinstance(value, dict) or not isinstance(value.get("grid"), list):
        return False
    return any(isinstance(row, list) and row and isinstance(row[0], dict) for row in value["grid"])


def parse_fpuzzles(puzzle: Any) -> TypedPuzzle:
    """Return the puzzle in decoded JSON, with the name of each rule that is not implemented."""
    try:
        size, cells = int(puzzle.get("size", len(puzzle["grid"]))), [cell for row in puzzle["grid"] for cell in row]
        if size not in range(min(ALL_SIZES), max(ALL_SIZES) + 1):
            raise UnreadableError(say.FPUZZLES_SIZE(size=size))
        if [len(row) for row in puzzle["grid"]] != [size] * size:
            raise ValueError(say.GRID_NOT_SQUARE(size=size))
        layout = _add_known_rules(_parse_regions(size, [cell.get("region", "usual") for cell in cells]), puzzle)
        board = Board(
            tuple(int(cell.get("value") or 0) for cell in cells),
            frozenset(index for index, cell in enumerate(cells) if not cell.get("given")),
            tuple(tuple(int(mark) for key in _MARK_KEYS for mark in cell.get(key) or ()) for cell in cells),
            layout,
        )
        unknown, possible = _list_unknown_rules(puzzle, cells, layout), _list_possible_rules(puzzle, cells, layout)
    except (ValueError, TypeError, AttributeError, LookupError, OverflowError) as error:
        raise UnreadableError(say.FPUZZLES_DAMAGED(fault=str(error).rstrip("."))) from error
    result = TypedPuzzle.of(board)
    for seen in unknown:
        result = add_unknown_rule(result, seen)
    for seen in possible:
        result = add_possible_rule(result, seen)
    return result


def write_fpuzzles(board: Board) -> str:
    """Return a link that holds the whole board."""
    layout = board.layout
    is_usual = layout.size in ALL_SIZES and layout.box == Layout.of_size(layout.size).box
    cells: list[dict[str, Any]] = [{} if is_usual else {"region": region} for region in layout.box_of]
    for index, cell in enumerate(cells):
        if board.digits[index]:
            cell["value"] = board.digits[index]
            if index not in board.entered:
                cell["given"] = True
        elif board.notes[index]:
            cell["centerPencilMarks"] = list(board.notes[index])
    puzzle: dict[str, Any] = {"size": layout.size, "grid": [[cells[cell] for cell in row.cells] for row in layout.rows]}
    if layout.diagonal:
        puzzle |= {"diagonal+": True, "diagonal-": True}
    if layout.windoku:
        puzzle["extraregion"] = [{"cells": _write_names(layout, window)} for window in _list_windows(layout)]
    if layout.cages:
        puzzle["killercage"] = [
            {"cells": _write_names(layout, cage.cells), "value": str(cage.total)} for cage in layout.cages
        ]
    return "https://www.f-puzzles.com/?load=" + lz_string.compress(json.dumps(puzzle, separators=(",", ":")))


def _unpack(packed: str) -> Any:
    try:
        return json.loads(lz_string.decompress(packed, MAX_LINE))
    except (OverflowError, RecursionError) as error:
        raise TooLargeError(say.LINK_TOO_LARGE(error=error)) from error
    except ValueError as error:
        raise UnreadableError(say.FPUZZLES_LINK_DAMAGED()) from error


def _parse_regions(size: int, regions: list[Any]) -> Layout:
    """A cell that names no region lies in its usual one, which is its row at a size that has no boxes."""
    if None in regions:  # Cells outside every region are a rule that is not known.
        regions = ["usual"] * len(regions)
    usual = Layout.of_size(size).box_of if size in ALL_SIZES else [cell // size for cell in range(size * size)]
    jigsaw = Layout(size, regions=tuple(usual[cell] if own == "usual" else own for cell, own in enumerate(regions)))
    boxed = (Layout(size, shape) for shape in BOX_SHAPES.get(size, ()))
    return next((layout for layout in boxed if layout.box_of == jigsaw.box_of), jigsaw)


def _add_known_rules(layout: Layout, puzzle: dict[str, Any]) -> Layout:
    extra = sorted(_parse_names(layout, region["cells"]) for region in puzzle.get("extraregion") or ())
    is_windoku = layout.size in WINDOKU_SIZES and extra == _list_windows(replace(layout, windoku=True))
    layout = replace(layout, diagonal=bool(puzzle.get("diagonal+") and puzzle.get("diagonal-")), windoku=is_windoku)
    cages = (_parse_cage(layout, cage) for cage in puzzle.get("killercage") or ())
    return add_cages(layout, [cage for cage in cages if cage])


def _parse_cage(layout: Layout, cage: dict[str, Any]) -> Cage | None:
    """Return a killer cage, or None if it stands for a rule that is not known."""
    total = str(cage.get("value") or 0)
    if not re.fullmatch("[0-9]{1,2}", total):
        return None
    parsed = Cage(int(total), _parse_names(layout, cage["cells"]))
    return None if needs_a_sum(layout, parsed) else parsed


def _list_unknown_rules(puzzle: dict[str, Any], cells: list[dict[str, Any]], layout: Layout) -> list[str]:
    """Return a phrase for each constraint or drawing that the layout does not hold."""
    used = {key for key, value in puzzle.items() if value}
    constraints = used - _READ_KEYS - _HARMLESS_KEYS - _DRAWING_KEYS
    if any(cell.get("givenPencilMarks") for cell in cells):
        constraints.add("givenPencilMarks")
    seen: list[str] = []
    if constraints:
        names = [ascii(key[:30]) for key in sorted(constraints)[:10]]
        seen.append(unknown.NAMED_RULES(count=len(constraints), names=names))
    if drawings := sorted(used & _DRAWING_KEYS):
        seen.append(unknown.DRAWINGS(keys=drawings))
    if used & {"diagonal+", "diagonal-"} and not layout.diagonal:
        seen.append(unknown.ONE_DIAGONAL())
    if "extraregion" in used and not layout.windoku:
        seen.append(unknown.EXTRA_REGIONS())
    if not all(_parse_cage(layout, cage) for cage in puzzle.get("killercage") or ()):
        seen.append(unknown.CAGE_WITHOUT_SUM())
    if any(cell.get("region", "usual") is None for cell in cells):
        seen.append(unknown.CELLS_OUTSIDE_REGIONS())
    return seen


def _list_possible_rules(puzzle: dict[str, Any], cells: list[dict[str, Any]], layout: Layout) -> list[str]:
    """Return a phrase for shading and for rules in words. Either may only show what the layout holds already."""
    seen: list[str] = []
    shaded = {index for index, cell in enumerate(cells) if _is_shaded(cell)}
    if shaded and shaded != {cell for unit in layout.extra_units for cell in unit.cells}:
        seen.append(unknown.SHADED_CELLS())
    words = puzzle.get("ruleset") or ""
    if not _PLAIN_RULES.fullmatch(words):
        seen.append(unknown.RULES_IN_WORDS(words=words[:300]))
    return seen


def _is_shaded(cell: dict[str, Any]) -> bool:
    return any(cell.get(key) and str(cell[key]).upper() != _WHITE for key in _COLOUR_KEYS)


def _list_windows(layout: Layout) -> list[tuple[int, ...]]:
    return [unit.cells for unit in layout.extra_units if unit.kind == "window"]


def _parse_names(layout: Layout, names: list[str]) -> tuple[int, ...]:
    return tuple(sorted(map(layout.cell_named, names)))


def _write_names(layout: Layout, cells: tuple[int, ...]) -> list[str]:
    return [name.upper() for name in layout.names(cells)]
