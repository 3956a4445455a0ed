"""The JSON of f-puzzles, which SudokuPad opens too: on its own, or compressed into a link.

It is the one exchange format that holds every layout, with entries and pencil marks.
"""

import json
import re
from dataclasses import replace
from typing import Any

from ..errors import TooLargeError, UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import BOX_SHAPES, SIZES, Cage, Layout
from ..text.english import join_words
from . import lz_string
from .cages import add_cages
from .limits import MAX_LINE
from .links import Link
from .typed import OnlineOnlyError, TypedPuzzle

_PACKED = r"N4Ig[A-Za-z0-9+/]*+"
"""Whatever begins like a JSON object is packed into something that begins like this."""
_BARE_DATA = re.compile(rf"\s*+({_PACKED})=*+\s*")
_SUDOKUPAD = re.compile(r"(?:sudokupad\.app|app\.crackingthecryptic\.com)/(?:sudoku/)?(.*)", re.IGNORECASE)
_READ_KEYS = {"size", "grid", "diagonal+", "diagonal-", "killercage", "extraregion", "ruleset"}
_HARMLESS_KEYS = {"title", "author", "solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions"}
_MARK_KEYS = ("centerPencilMarks", "cornerPencilMarks")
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
        raise OnlineOnlyError(
            "The link is in SudokuPad's own format, which is not known. Use the f-puzzles link, or a screenshot."
        )
    if re.search(r"\w", name):
        raise OnlineOnlyError(
            "The link holds only the puzzle's id on a server, so it cannot be read offline. "
            "Use the long link, or a screenshot."
        )
    return None


def is_fpuzzles(value: object) -> bool:
    """Tell whether some decoded JSON is an f-puzzles puzzle."""
    if not isinstance(value, dict) or not isinstance(value.get("grid"), list):
        return False
    return any(isinstance(row, list) and row and isinstance(row[0], dict) for row in value["grid"])


def parse_fpuzzles(puzzle: Any) -> TypedPuzzle:
    """Return the puzzle in decoded JSON. A rule that is not implemented is refused by its name."""
    try:
        used = {key for key, value in puzzle.items() if value}
        size, cells = int(puzzle.get("size", len(puzzle["grid"]))), [cell for row in puzzle["grid"] for cell in row]
        unknown = used - _READ_KEYS - _HARMLESS_KEYS - _DRAWING_KEYS
        if any(cell.get("givenPencilMarks") for cell in cells):
            unknown.add("givenPencilMarks")
        if unknown:
            raise _refuse_rule(join_words(ascii(key[:30]) for key in sorted(unknown)[:10]))
        if size not in range(min(SIZES), max(SIZES) + 1):
            raise UnreadableError(f"The puzzle's size is {size}. Only sizes from 4 to 9 can be read.")
        if [len(row) for row in puzzle["grid"]] != [size] * size:
            raise ValueError(f"its grid is not {size} rows of {size}")
        board = Board(
            tuple(int(cell.get("value") or 0) for cell in cells),
            frozenset(index for index, cell in enumerate(cells) if not cell.get("given")),
            tuple(tuple(int(mark) for key in _MARK_KEYS for mark in cell.get(key) or ()) for cell in cells),
            _add_rules(_parse_regions(size, [cell.get("region", "usual") for cell in cells]), puzzle),
        )
        words = puzzle.get("ruleset") or ""
        has_own_rules = not _PLAIN_RULES.fullmatch(words)
    except (ValueError, TypeError, AttributeError, LookupError, OverflowError) as error:
        raise UnreadableError(f"The f-puzzles data is damaged: {str(error).rstrip('.')}. Export it again.") from error
    result = TypedPuzzle.of(board)
    if has_own_rules:
        result = result.with_warning(f"A rule that is given only in words is not applied. It says: {words[:300]!a}.")
    if drawings := sorted(used & _DRAWING_KEYS):
        result = result.with_warning(f"A rule that is given only by a drawing ({join_words(drawings)}) is not applied.")
    return result


def write_fpuzzles(board: Board) -> str:
    """Return a link that holds the whole board."""
    layout = board.layout
    is_usual = layout.size in SIZES and layout.box == Layout.of_size(layout.size).box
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
        raise TooLargeError(f"The link unpacks to more than a puzzle could need: {error}. Export it again.") from error
    except ValueError as error:
        raise UnreadableError("The f-puzzles link is damaged or cut short. Copy the whole of it again.") from error


def _parse_regions(size: int, regions: list[Any]) -> Layout:
    """A cell that names no region lies in its usual one, which is its row at a size that has no boxes."""
    if None in regions:
        raise _refuse_rule("cells outside every region")
    usual = Layout.of_size(size).box_of if size in SIZES else [cell // size for cell in range(size * size)]
    jigsaw = Layout(size, regions=tuple(usual[cell] if own == "usual" else own for cell, own in enumerate(regions)))
    boxed = (Layout(size, shape) for shape in BOX_SHAPES.get(size, ()))
    return next((layout for layout in boxed if layout.box_of == jigsaw.box_of), jigsaw)


def _add_rules(layout: Layout, puzzle: dict[str, Any]) -> Layout:
    if bool(puzzle.get("diagonal+")) != bool(puzzle.get("diagonal-")):
        raise _refuse_rule("'diagonal+' or 'diagonal-' without the other")
    layout = replace(layout, diagonal=bool(puzzle.get("diagonal+")))
    if extra := sorted(_parse_names(layout, region["cells"]) for region in puzzle.get("extraregion") or ()):
        if layout.size != max(SIZES) or extra != _list_windows(replace(layout, windoku=True)):
            raise _refuse_rule("an 'extraregion' that is not one of a windoku's four")
        layout = replace(layout, windoku=True)
    cages = puzzle.get("killercage") or ()
    if not all(re.fullmatch("[0-9]{0,2}", str(cage.get("value") or "")) for cage in cages):
        raise _refuse_rule("a 'killercage' whose value is not a sum")
    return add_cages(layout, [Cage(int(cage.get("value") or 0), _parse_names(layout, cage["cells"])) for cage in cages])


def _list_windows(layout: Layout) -> list[tuple[int, ...]]:
    return [unit.cells for unit in layout.extra_units if unit.kind == "window"]


def _parse_names(layout: Layout, names: list[str]) -> tuple[int, ...]:
    return tuple(sorted(map(layout.cell_named, names)))


def _write_names(layout: Layout, cells: tuple[int, ...]) -> list[str]:
    return [name.upper() for name in layout.names(cells)]


def _refuse_rule(rule: str) -> UnreadableError:
    return UnreadableError(
        f"The puzzle has a rule that is not known: {rule}. Only diagonal, windoku, jigsaw and killer rules can be read."
    )
