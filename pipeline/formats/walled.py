"""The grid that a report draws for a killer or a jigsaw, with a line for every wall. A cage's sum lies in its top wall.

+17=+===+9==+
#[1]  . | . #
+---+   +   +
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..errors import UnreadableError
from ..puzzle.layout import BOX_SHAPES, Layout
from ..puzzle.units import Cage
from ..text import formats as say
from .cages import group_joined_cells
from .large_rows import read_bracketed
from .markup import strip_quoting
from .rows import Grid
from .shapes import Fit, choose_puzzle
from .typed import Parsed

_PITCH = 4
"""The characters to a cell, with the wall before it."""
_SIGNS = {(True, True): "#=", (True, False): "|-", (False, True): ":.", (False, False): "  "}
"""The upright and the level sign for a side, by whether it is a cage's wall and whether it is a box's or a region's."""
_WALLS_OF = {sign: walls for walls, signs in _SIGNS.items() for sign in signs}
_TOP = re.compile(r"\+(?:[0-9=]{2}=\+){4,9}")
_CELL = re.compile(r"[0-9A-Za-z.]|[\[(!*~?{][0-9A-Za-z.][\])!*~?}]")
_ROW = re.compile(r"#(?:.[0-9A-Za-z.].[#|: ])+")


def draw_walled(layout: Layout, cells: Sequence[str], cell_width: int = _PITCH - 1) -> str:
    """Return a grid of cells that are each `cell_width` characters wide on the screen, with its walls and sums."""
    size = layout.size
    sums = {min(cage.cells): str(cage.total) for cage in layout.cages}
    cage_of = {cell: cage for cage in layout.cages for cell in cage.cells}

    def choose_signs(cell: int, before: int | None) -> str:
        if before is None:
            return _SIGNS[True, True]
        is_box_wall = layout.box_of[cell] != layout.box_of[before]
        is_cage_wall = cage_of.get(cell) != cage_of.get(before) if layout.cages else is_box_wall
        return _SIGNS[is_cage_wall, is_box_wall]

    lines = []
    for row in layout.rows:
        above = (choose_signs(cell, cell - size if row.number > 1 else None)[1] for cell in row.cells)
        tops = (sums.get(cell, "").ljust(cell_width, sign) for cell, sign in zip(row.cells, above, strict=True))
        lines.append("+" + "+".join(tops) + "+")
        texts = (choose_signs(cell, cell - 1 if cell % size else None)[0] + cells[cell] for cell in row.cells)
        lines.append("".join(texts) + "#")
    return "\n".join([*lines, "+" + ("=" * cell_width + "+") * size])


def gather_grids(lines: Iterable[tuple[int, str | Parsed | Grid]]) -> Iterator[tuple[int, str | Parsed | Grid]]:
    """Put each such grid in place of its numbered lines, and pass on all other lines."""
    rest = iter(lines)
    for number, line in rest:
        if not isinstance(line, str) or not _TOP.fullmatch(_trim(line)):
            yield number, line
            continue
        following = list(islice(rest, 1))
        if not following or not _ROW.fullmatch(_trim(following[0][1])):
            yield from [(number, line), *following]
            continue
        size = len(_trim(line)) // _PITCH
        following += islice(rest, 2 * size - 1)
        try:
            yield number, _parse([_trim(line), *(_trim(text) for _, text in following)], size)
        except (ValueError, LookupError, UnreadableError):
            yield number, UnreadableError(say.WALLED_GRID_DAMAGED(line=number))


def _trim(line: str | Parsed | Grid) -> str:
    return strip_quoting(str(line)).strip()


def _parse(lines: list[str], size: int) -> Grid:
    if len(lines) != 2 * size + 1 or any(len(line) != _PITCH * size + 1 for line in lines):
        raise ValueError(size)
    cells, sums = [], {}
    walls: dict[tuple[int, int], tuple[bool, bool]] = {}
    for cell in range(size * size):
        row, column = divmod(cell, size)
        start = _PITCH * column + 1
        top, text = (line[start : start + _PITCH - 1] for line in lines[2 * row : 2 * row + 2])
        cells.append(text.strip())
        if total := re.match("[0-9]+", top):
            sums[cell] = int(total[0])
        if row:
            walls[cell - size, cell] = _WALLS_OF[top[-1]]
        if column:
            walls[cell - 1, cell] = _WALLS_OF[lines[2 * row + 1][start - 1]]
    if not all(map(_CELL.fullmatch, cells)):
        raise ValueError(cells)
    cages = group_joined_cells(size * size, (side for side, (is_wall, _) in walls.items() if not is_wall))
    boxes = group_joined_cells(size * size, (side for side, (_, is_wall) in walls.items() if not is_wall))
    if not set(sums) <= {cage[0] for cage in cages}:
        raise ValueError(sums)
    layout = replace(_make_layout(size, boxes), cages=tuple(Cage(sums[c[0]], c) for c in cages if c[0] in sums))
    plain, brackets = read_bracketed(("", cell) if len(cell) == 1 else (cell[0], cell[1]) for cell in cells)
    return Grid(choose_puzzle([Fit(layout, plain)]), brackets)


def _make_layout(size: int, boxes: list[tuple[int, ...]]) -> Layout:
    for shape in BOX_SHAPES.get(size, ()):
        if [box.cells for box in Layout(size, shape).boxes] == boxes:
            return Layout(size, shape)
    region_of = {cell: number for number, box in enumerate(boxes) for cell in box}
    return Layout(size, regions=tuple(region_of[cell] for cell in sorted(region_of)))
