"""Figures of overlapping grids, such as a samurai, a sohei or a flower. Each is only a list of origins."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

Origins = tuple[tuple[int, int], ...]
"""The row and column of each grid's top left cell, counted from 0, in reading order."""

ONE_GRID: Origins = ((0, 0),)
FIGURES: dict[str, Origins] = {
    "samurai": ((0, 0), (0, 12), (6, 6), (12, 0), (12, 12)),
    "sohei": ((0, 6), (6, 0), (6, 12), (12, 6)),
    "flower": ((0, 3), (3, 0), (3, 3), (3, 6), (6, 3)),
    "butterfly": ((0, 0), (0, 3), (3, 0), (3, 3)),
    "gattai-3": ((0, 3), (3, 6), (6, 0)),
    "twodoku": ((0, 0), (6, 6)),
}
"""The figures of 9x9 grids that have names. Any other works just as well."""
MAX_GRIDS = 13
"""The most grids in a figure. The solver's tables grow with the square of their number."""
_MAX_SIZE = 9
_MAX_SIDE = 99
"""A cell's name has two figures for its row, and two for its column."""
_ROW_WORDS = {1: [""], 2: ["top", "bottom"], 3: ["top", "", "bottom"]}
_COLUMN_WORDS = {1: [""], 2: ["left", "right"], 3: ["left", "", "right"]}


def check_origins(origins: Iterable[Iterable[int]], size: int, box: tuple[int, int] | None) -> Origins:
    """Return origins in reading order. If grids of this size and box cannot lie there, raise ValueError."""
    ordered = tuple(sorted((top, left) for top, left in origins))
    if ordered == ONE_GRID:
        return ONE_GRID
    if not 1 <= len(ordered) <= MAX_GRIDS or len(set(ordered)) < len(ordered):
        raise ValueError(f"A puzzle has from 1 to {MAX_GRIDS} grids, each with an origin of its own.")
    tops, lefts = zip(*ordered, strict=True)
    if min(tops) != 0 or min(lefts) != 0 or max(tops + lefts) + size > _MAX_SIDE:
        raise ValueError(f"Origins count from the figure's first row and column, 0, and it has at most {_MAX_SIDE}.")
    if box is None or size > _MAX_SIZE:
        raise ValueError(f"Only grids with boxes, of up to {_MAX_SIZE}x{_MAX_SIZE} cells, can overlap.")
    if any(top % box[0] or left % box[1] for top, left in ordered):
        raise ValueError("Grids can overlap only in whole boxes.")
    return ordered


@lru_cache(maxsize=64)
def list_places(origins: Origins, size: int) -> tuple[tuple[int, int], ...]:
    """Return the row and column of every cell of a figure, in reading order."""
    steps = list(product(range(size), repeat=2))
    return tuple(sorted({(top + down, left + across) for top, left in origins for down, across in steps}))


def list_turns(origins: Origins) -> list[Origins]:
    """Return each different way in which a figure can lie when it is turned or mirrored, its own first."""
    turns = []
    for _ in range(4):
        lowest = max(top for top, _ in origins)
        turns += [origins, tuple(sorted((left, top) for top, left in origins))]
        origins = tuple(sorted((left, lowest - top) for top, left in origins))
    return list(dict.fromkeys(turns))


def name_grids(origins: Origins) -> tuple[str, ...]:
    """Name each grid by where it lies. Where such words do not suffice, the grids are numbered in reading order."""
    if origins == ONE_GRID:
        return ("",)
    tops, lefts = (sorted(set(numbers)) for numbers in zip(*origins, strict=True))
    if len(tops) not in _ROW_WORDS or len(lefts) not in _COLUMN_WORDS:
        return tuple(f"grid {number}" for number in range(1, len(origins) + 1))
    names = []
    for top, left in origins:
        words = f"{_ROW_WORDS[len(tops)][tops.index(top)]} {_COLUMN_WORDS[len(lefts)][lefts.index(left)]}"
        names.append(f"the {words.strip() or 'centre'} grid")
    return tuple(names)
