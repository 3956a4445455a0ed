"""The deductions that people make. Each yields records of evidence and effect; wording happens elsewhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Literal

from .layout import Layout, Unit

Difficulty = Literal["easy", "medium", "hard", "expert"]
Candidates = Sequence[set[int]]
"""The digits that each cell could still take; none for a filled cell."""


@dataclass(frozen=True)
class Step:
    """Because `digits` lie in `cells` as they do within `units`, either `places` holds or `removes` cannot."""

    technique: str
    cells: tuple[int, ...]
    digits: tuple[int, ...]
    units: tuple[Unit, ...] = ()
    places: tuple[int, int] | None = None
    removes: tuple[tuple[int, int], ...] = ()


def _boxes_first(layout: Layout) -> tuple[Unit, ...]:
    """Return the units in the order in which people scan them."""
    return layout.boxes + layout.rows + layout.columns + layout.extra_units


def _places(candidates: Candidates, unit: Unit, digit: int) -> tuple[int, ...]:
    return tuple([cell for cell in unit.cells if digit in candidates[cell]])


def _present(candidates: Candidates, cells: Iterator[int], digits: Sequence[int]) -> tuple[tuple[int, int], ...]:
    return tuple((cell, digit) for cell in sorted(cells) for digit in digits if digit in candidates[cell])


def hidden_singles(layout: Layout, candidates: Candidates) -> Iterator[Step]:
    """Yield each digit that has one place left in a unit."""
    for unit in _boxes_first(layout):
        offered = [digit for cell in unit.cells for digit in candidates[cell]]
        for digit in sorted(set(offered)):
            if offered.count(digit) == 1:
                cells = _places(candidates, unit, digit)
                yield Step("hidden single", cells, (digit,), (unit,), places=(cells[0], digit))


def naked_singles(layout: Layout, candidates: Candidates) -> Iterator[Step]:
    """Yield each cell that has one candidate left."""
    for cell in layout.cells:
        if len(candidates[cell]) == 1:
            (digit,) = candidates[cell]
            yield Step("naked single", (cell,), (digit,), places=(cell, digit))


def locked_candidates(layout: Layout, candidates: Candidates) -> Iterator[Step]:
    """Yield each digit whose places in one unit all lie in a second unit too."""
    for unit in _boxes_first(layout):
        for digit in layout.digits:
            cells = _places(candidates, unit, digit)
            for other in layout.units_of[cells[0]] if len(cells) >= 2 else ():
                if other != unit and all(cell in other.cells for cell in cells):
                    removes = _present(candidates, (cell for cell in other.cells if cell not in cells), [digit])
                    yield Step("locked candidates", cells, (digit,), (unit, other), removes=removes)


def naked_sets(name: str, size: int, layout: Layout, candidates: Candidates) -> Iterator[Step]:
    """Yield each `size` cells of a unit that have only `size` candidates between them."""
    for unit in layout.units:
        for cells in combinations([cell for cell in unit.cells if 2 <= len(candidates[cell]) <= size], size):
            digits = tuple(sorted({digit for cell in cells for digit in candidates[cell]}))
            if len(digits) == size:
                removes = _present(candidates, (cell for cell in unit.cells if cell not in cells), digits)
                yield Step(name, cells, digits, (unit,), removes=removes)


def hidden_sets(name: str, size: int, layout: Layout, candidates: Candidates) -> Iterator[Step]:
    """Yield each `size` digits that have only `size` places between them in a unit."""
    for unit in layout.units:
        places = {digit: _places(candidates, unit, digit) for digit in layout.digits}
        for digits in combinations([digit for digit in layout.digits if 2 <= len(places[digit]) <= size], size):
            cells = tuple(sorted({cell for digit in digits for cell in places[digit]}))
            if len(cells) == size:
                removes = _present(candidates, iter(cells), [digit for digit in layout.digits if digit not in digits])
                yield Step(name, cells, digits, (unit,), removes=removes)


def fish(name: str, size: int, layout: Layout, candidates: Candidates) -> Iterator[Step]:
    """`units` has the lines that confine the digit, then the crossing lines that lose it."""
    for digit in layout.digits:
        for lines, crossing in ((layout.rows, 1), (layout.columns, 0)):
            places = {line: _places(candidates, line, digit) for line in lines}
            for bases in combinations([line for line in lines if 2 <= len(places[line]) <= size], size):
                cells = tuple(sorted(cell for line in bases for cell in places[line]))
                covers = tuple(sorted({layout.units_of[cell][crossing] for cell in cells}))
                if len(covers) == size:
                    others = (cell for cover in covers for cell in cover.cells if cell not in cells)
                    yield Step(name, cells, (digit,), bases + covers, removes=_present(candidates, others, [digit]))


def xy_wings(layout: Layout, candidates: Candidates) -> Iterator[Step]:
    """`cells` are the pivot and two wings; `digits` what the pivot shares with each wing, then what the wings share."""
    pairs = [cell for cell in layout.cells if len(candidates[cell]) == 2]
    for pivot in pairs:
        for first, second in combinations([cell for cell in pairs if cell in layout.peers[pivot]], 2):
            shared = candidates[first] & candidates[second]
            if len(shared) == 1 and candidates[first] ^ candidates[second] == candidates[pivot]:
                digits = (*(candidates[first] - shared), *(candidates[second] - shared), *shared)
                removes = _present(candidates, iter(layout.peers[first] & layout.peers[second]), digits[2:])
                yield Step("XY-wing", (pivot, first, second), digits, removes=removes)


Technique = Callable[[Layout, Candidates], Iterator[Step]]

EASIEST_FIRST: dict[Technique, Difficulty] = {
    hidden_singles: "easy",
    naked_singles: "easy",
    locked_candidates: "medium",
    partial(naked_sets, "naked pair", 2): "medium",
    partial(hidden_sets, "hidden pair", 2): "medium",
    partial(naked_sets, "naked triple", 3): "hard",
    partial(hidden_sets, "hidden triple", 3): "hard",
    partial(fish, "X-wing", 2): "hard",
    partial(fish, "swordfish", 3): "hard",
    xy_wings: "hard",
}
