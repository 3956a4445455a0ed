"""SudokuWiki's links. The page's name carries the rule, and `bd=` the board, in one of these spellings:

plain    81 digits.
packed   `S9B` (`X9B` with diagonals, `W9B` for a windoku), then two base-36 figures a cell: a given as its digit, an
         entry as its digit + 9, and pencil marks as their bit mask + 18.
masks    Two base-32 figures a cell: bit 0 marks a clue, and bit d is digit d. Jigsaws and killers use this.
killer   81 colours, a comma, and two figures a cell for the sums. A cage is a connected group of one colour.
         With progress it is two base-32 figures a cell, for the sum * 8 + the colour - 1, then a comma and the masks.

A jigsaw's regions are the 81 digits of `jigmap=`.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from string import ascii_lowercase, digits

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC, Layout
from ..puzzle.units import Cage
from ..text import formats as say
from ..text import rules as unknown
from .cages import add_cages, group_touching_cells
from .cells import AREA, SIDE, parse_run_of_cells
from .line import trim_punctuation, write_zeros
from .links import Link
from .typed import TypedPuzzle
from .unknown_rules import add_unknown_rule

_SITE = "https://www.sudokuwiki.org/"
_FIGURES = digits + ascii_lowercase
_PAIRS = 2 * AREA
_PACKED = re.compile(r"([A-Z])\d[A-W]([0-9a-zA-Z]*+)")
_MASKS = re.compile(rf"[0-9a-vA-V]{{{_PAIRS}}}(?![0-9a-zA-Z])")
_KILLER = re.compile(rf"([1-9]{{{AREA}}}),([0-9]{{{_PAIRS}}})(?![0-9])")
_KILLER_IN_PROGRESS = re.compile(f"({_MASKS.pattern}),({_MASKS.pattern})")
_DAMAGED_KILLER = re.compile(rf"[1-8]{{{AREA}}},")
"""A killer's colours would pass for a full grid, but for having no 9."""
_BARE_BOARD = re.compile(
    rf"(?<![^\W_])(?:[A-Z]9B[0-9a-zA-Z]{{{_PAIRS}}}(?![^\W_])|{_KILLER.pattern}|{_DAMAGED_KILLER.pattern})"
)
_OTHER_GAMES = re.compile("str8ts|kenken|kendoku|kakuro")
_PACKED_LAYOUTS = {"S": CLASSIC, "X": Layout(diagonal=True), "W": Layout(windoku=True)}
_LAST_GIVEN, _LAST_ENTRY = SIDE, 2 * SIDE
_ALL_CANDIDATES = 2**SIDE - 1
_COLOURS = range(1, 5)
_COLOUR_SLOTS = 8
_OWN_SHAPE = 33
"""The site's number for a jigsaw whose regions are in the link. The lower numbers are shapes that only it knows."""


def find_bare_boards(line: str) -> list[Link]:
    """Return a link for each packed board or killer that stands in a line without one."""
    return [Link("", {"bd": match[0]}) for match in _BARE_BOARD.finditer(line)]


def parse_link(link: Link) -> TypedPuzzle | None:
    """Return the puzzle in a link, or None if the link is of another kind."""
    if "bd" not in link.query:
        return None
    page = link.address.lower().rpartition("/")[2]
    if game := _OTHER_GAMES.search(page):
        raise UnreadableError(say.WIKI_OTHER_GAME(game=game[0]))
    puzzle = _parse_board(link, page)
    return add_unknown_rule(puzzle, unknown.COLOUR_SUDOKU()) if re.search("colou?r", page) else puzzle


def write_sudokuwiki(board: Board) -> str:
    """Return a link to the page that knows the most of the board's rules."""
    layout, has_progress = board.layout, board != board.givens
    if layout.size != SIDE:
        return f"{_SITE}sudoku.htm?bd={write_zeros(board)}"
    jigmap = "".join(str(region + 1) for region in layout.regions or ())
    if colours := _colour_cages(layout):
        if jigmap:
            return f"{_SITE}killerjigsaw.aspx?shape={_OWN_SHAPE}&bd={_write_killer(board, colours)}&jigmap={jigmap}"
        return f"{_SITE}killersudoku.aspx?bd={_write_killer(board, colours)}"
    if jigmap:
        cells = _write_masks(board) if has_progress else write_zeros(board)
        return f"{_SITE}jigsaw.aspx?shape={_OWN_SHAPE}&bd={cells}&jigmap={jigmap}"
    page, letter = "sudoku.htm", "S"
    if layout.diagonal:
        page, letter = "SudokuX.aspx", "X"
    elif layout.windoku:
        page, letter = "Windoku.aspx", "W"
    cells = f"{letter}9B{_write_packed(board)}" if has_progress else write_zeros(board)
    return f"{_SITE}{page}?bd={cells}"


def _parse_board(link: Link, page: str) -> TypedPuzzle:
    value = link.query["bd"]
    layout = Layout(diagonal="sudokux" in page, windoku="windoku" in page)
    if packed := _PACKED.match(value):
        return TypedPuzzle.of(_parse_packed(packed[0][:3], packed[2], layout, page))
    if "jigsaw" in page or "jigmap" in link.query or link.query.get("shape", "0") != "0":
        layout = _add_regions(layout, link.query.get("jigmap"))
    if killer := _KILLER.match(value):
        sums = _read_pairs(killer[2], 10)
        return TypedPuzzle(Board(layout=_add_coloured_cages(layout, list(map(int, killer[1])), sums)))
    if killer := _KILLER_IN_PROGRESS.match(value):
        numbers = _read_pairs(killer[1], 32)
        colours, sums = [each % _COLOUR_SLOTS for each in numbers], [each // _COLOUR_SLOTS for each in numbers]
        return TypedPuzzle.of(_parse_masks(killer[2], _add_coloured_cages(layout, colours, sums)))
    if "killer" in page or _DAMAGED_KILLER.match(value):
        raise UnreadableError(say.WIKI_KILLER_LENGTH(colours=AREA, digits=_PAIRS))
    if masks := _MASKS.match(value):
        return TypedPuzzle.of(_parse_masks(masks[0], layout))
    cells = trim_punctuation(value.partition(",")[0].rstrip("!:"), is_in_a_sentence=True)
    return parse_run_of_cells(cells, "The link", layout)


def _parse_packed(header: str, figures: str, layout: Layout, page: str) -> Board:
    if header[0] not in _PACKED_LAYOUTS or header[1:] != "9B" or "jigsaw" in page or "killer" in page:
        raise UnreadableError(say.WIKI_PACKING(header=header))
    if len(figures) != _PAIRS:
        raise UnreadableError(say.WIKI_LENGTH(count=len(figures), header=header, needed=_PAIRS))
    placed, entered = [0] * AREA, set()
    notes: list[tuple[int, ...]] = [()] * AREA
    for cell, number in enumerate(_read_pairs(figures, 36)):
        if number <= _LAST_GIVEN:
            placed[cell] = number
        elif number <= _LAST_ENTRY:
            placed[cell] = number - _LAST_GIVEN
            entered.add(cell)
        else:
            notes[cell] = _read_marks(number - _LAST_ENTRY)
    if not layout.rules:
        layout = _PACKED_LAYOUTS[header[0]]
    return Board(tuple(placed), frozenset(entered), tuple(notes), layout)


def _parse_masks(figures: str, layout: Layout) -> Board:
    numbers = _read_pairs(figures, 32)
    notes = tuple(_read_marks(number >> 1) for number in numbers)
    placed = tuple(marks[0] if len(marks) == 1 else 0 for marks in notes)
    return Board(placed, frozenset(cell for cell, number in enumerate(numbers) if not number & 1), notes, layout)


def _add_regions(layout: Layout, jigmap: str | None) -> Layout:
    if jigmap is None:
        raise UnreadableError(say.WIKI_SHAPE_NUMBER())
    try:
        return replace(layout, regions=tuple(map(ord, re.split("[^0-9A-Za-z]", jigmap)[0])))
    except ValueError as error:
        raise UnreadableError(say.WIKI_JIGMAP_DAMAGED(error=error)) from error


def _add_coloured_cages(layout: Layout, colours: list[int], sums: list[int]) -> Layout:
    cages = []
    for cells in group_touching_cells(layout, colours):
        totals = [sums[cell] for cell in cells if sums[cell]]
        if len(totals) > 1:
            raise UnreadableError(say.CAGE_WITH_SEVERAL_SUMS(cell=layout.name(cells[0]), count=len(totals)))
        cages.append(Cage(sum(totals), cells))
    return add_cages(layout, cages)


def _read_pairs(figures: str, base: int) -> list[int]:
    return [int(figures[start : start + 2], base) for start in range(0, len(figures), 2)]


def _read_marks(mask: int) -> tuple[int, ...]:
    """The site gives every candidate to a cell that nobody has marked."""
    if mask == _ALL_CANDIDATES:
        return ()
    return tuple(digit for digit in CLASSIC.digits if (mask >> (digit - 1)) & 1)


def _write_pairs(numbers: Iterable[int], base: int) -> str:
    return "".join(_FIGURES[number // base] + _FIGURES[number % base] for number in numbers)


def _write_mask(marks: Iterable[int]) -> int:
    return sum(1 << (digit - 1) for digit in marks)


def _write_packed(board: Board) -> str:
    numbers = []
    for cell, (digit, marks) in enumerate(zip(board.digits, board.notes, strict=True)):
        if marks:
            numbers.append(_LAST_ENTRY + _write_mask(marks))
        else:
            numbers.append(_LAST_GIVEN + digit if cell in board.entered else digit)
    return _write_pairs(numbers, 36)


def _write_masks(board: Board) -> str:
    numbers = []
    for digit, given, marks in zip(board.digits, board.givens.digits, board.notes, strict=True):
        mask = _ALL_CANDIDATES
        if digit:
            mask = _write_mask([digit])
        elif len(marks) > 1:  # A lone pencil mark would be taken for an entry.
            mask = _write_mask(marks)
        numbers.append(2 * mask + bool(given))
    return _write_pairs(numbers, 32)


def _write_killer(board: Board, colours: list[int]) -> str:
    total_at = {cage.cells[0]: cage.total for cage in board.layout.cages}
    sums = [total_at.get(cell, 0) for cell in board.layout.cells]
    if not any(board.digits) and not any(board.notes):
        return f"{''.join(map(str, colours))},{_write_pairs(sums, 10)}"
    numbers = [total * _COLOUR_SLOTS + colour - 1 for total, colour in zip(sums, colours, strict=True)]
    return f"{_write_pairs(numbers, 32)},{_write_masks(board)}"


def _colour_cages(layout: Layout) -> list[int] | None:
    """Return each cell's colour, or None unless the cages cover the grid, are each in one piece and have real sums."""
    cage_of = {cell: number for number, cage in enumerate(layout.cages) for cell in cage.cells}
    if len(cage_of) < AREA or not all(0 < cage.total <= sum(layout.digits) for cage in layout.cages):
        return None
    if len(group_touching_cells(layout, [cage_of[cell] for cell in layout.cells])) > len(layout.cages):
        return None
    touching = [{cage_of[other] for cell in cage.cells for other in layout.neighbours(cell)} for cage in layout.cages]
    colour_of = _colour_map(touching, {})
    return [colour_of[cage_of[cell]] for cell in layout.cells] if colour_of else None


def _colour_map(touching: list[set[int]], colour_of: dict[int, int]) -> dict[int, int] | None:
    """Colour the cage with the fewest colours left, and go on from there. Four colours are enough for any map."""
    left = {
        cage: [colour for colour in _COLOURS if all(colour_of.get(other) != colour for other in others)]
        for cage, others in enumerate(touching)
        if cage not in colour_of
    }
    if not left:
        return colour_of
    cage = min(left, key=lambda cage: (len(left[cage]), -len(touching[cage])))
    for colour in left[cage]:
        if finished := _colour_map(touching, colour_of | {cage: colour}):
            return finished
    return None
