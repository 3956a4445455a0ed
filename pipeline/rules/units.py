"""The vocabulary. A cell is 0 to 80 in reading order; a unit is a row, column or box; peers share a unit."""

import re
from typing import NamedTuple

CELLS = range(81)
DIGITS = range(1, 10)


class Unit(NamedTuple):
    kind: str
    number: int
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


ROWS = tuple(Unit("row", n + 1, tuple(range(9 * n, 9 * n + 9))) for n in range(9))
COLUMNS = tuple(Unit("column", n + 1, tuple(range(n, 81, 9))) for n in range(9))
BOXES = tuple(Unit("box", n + 1, tuple(c for c in CELLS if c // 27 * 3 + c % 9 // 3 == n)) for n in range(9))
UNITS = ROWS + COLUMNS + BOXES
UNITS_OF = tuple((ROWS[c // 9], COLUMNS[c % 9], BOXES[c // 27 * 3 + c % 9 // 3]) for c in CELLS)
PEERS = tuple(frozenset(peer for unit in UNITS_OF[c] for peer in unit.cells) - {c} for c in CELLS)


def name_of(cell: int) -> str:
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def cell_named(name: str) -> int:
    match = re.fullmatch(r"r([1-9])c([1-9])", name.strip().lower())
    if not match:
        raise ValueError(f"{name!r} is not a cell. Cells are r1c1 (top left) to r9c9 (bottom right).")
    return 9 * (int(match[1]) - 1) + int(match[2]) - 1
