"""The deductions that people make. Each yields records of evidence and effect; wording happens elsewhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Literal

from .units import BOXES, CELLS, COLUMNS, DIGITS, PEERS, ROWS, UNITS, UNITS_OF, Unit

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


def _places(candidates: Candidates, unit: Unit, digit: int) -> tuple[int, ...]:
    return tuple([cell for cell in unit.cells if digit in candidates[cell]])


def _present(candidates: Candidates, cells: Iterator[int], digits: Sequence[int]) -> tuple[tuple[int, int], ...]:
    return tuple((cell, digit) for cell in sorted(cells) for digit in digits if digit in candidates[cell])


def hidden_singles(candidates: Candidates) -> Iterator[Step]:
    for unit in BOXES + ROWS + COLUMNS:  # People scan boxes first.
        offered = [digit for cell in unit.cells for digit in candidates[cell]]
        for digit in sorted(set(offered)):
            if offered.count(digit) == 1:
                cells = _places(candidates, unit, digit)
                yield Step("hidden single", cells, (digit,), (unit,), places=(cells[0], digit))


def naked_singles(candidates: Candidates) -> Iterator[Step]:
    for cell in CELLS:
        if len(candidates[cell]) == 1:
            (digit,) = candidates[cell]
            yield Step("naked single", (cell,), (digit,), places=(cell, digit))


def locked_candidates(candidates: Candidates) -> Iterator[Step]:
    for unit in BOXES + ROWS + COLUMNS:
        for digit in DIGITS:
            cells = _places(candidates, unit, digit)
            for other in UNITS_OF[cells[0]] if 2 <= len(cells) <= 3 else ():
                if other != unit and all(cell in other.cells for cell in cells):
                    removes = _present(candidates, (cell for cell in other.cells if cell not in cells), [digit])
                    yield Step("locked candidates", cells, (digit,), (unit, other), removes=removes)


def naked_sets(name: str, size: int, candidates: Candidates) -> Iterator[Step]:
    for unit in UNITS:
        for cells in combinations([cell for cell in unit.cells if 2 <= len(candidates[cell]) <= size], size):
            digits = tuple(sorted({digit for cell in cells for digit in candidates[cell]}))
            if len(digits) == size:
                removes = _present(candidates, (cell for cell in unit.cells if cell not in cells), digits)
                yield Step(name, cells, digits, (unit,), removes=removes)


def hidden_sets(name: str, size: int, candidates: Candidates) -> Iterator[Step]:
    for unit in UNITS:
        places = {digit: _places(candidates, unit, digit) for digit in DIGITS}
        for digits in combinations([digit for digit in DIGITS if 2 <= len(places[digit]) <= size], size):
            cells = tuple(sorted({cell for digit in digits for cell in places[digit]}))
            if len(cells) == size:
                removes = _present(candidates, iter(cells), [digit for digit in DIGITS if digit not in digits])
                yield Step(name, cells, digits, (unit,), removes=removes)


def fish(name: str, size: int, candidates: Candidates) -> Iterator[Step]:
    """`units` has the lines that confine the digit, then the crossing lines that lose it."""
    for digit in DIGITS:
        for lines, crossing in ((ROWS, 1), (COLUMNS, 0)):
            places = {line: _places(candidates, line, digit) for line in lines}
            for bases in combinations([line for line in lines if 2 <= len(places[line]) <= size], size):
                cells = tuple(sorted(cell for line in bases for cell in places[line]))
                covers = tuple(sorted({UNITS_OF[cell][crossing] for cell in cells}))
                if len(covers) == size:
                    others = (cell for cover in covers for cell in cover.cells if cell not in cells)
                    yield Step(name, cells, (digit,), bases + covers, removes=_present(candidates, others, [digit]))


def xy_wings(candidates: Candidates) -> Iterator[Step]:
    """`cells` are the pivot and two wings; `digits` what the pivot shares with each wing, then what the wings share."""
    pairs = [cell for cell in CELLS if len(candidates[cell]) == 2]
    for pivot in pairs:
        for first, second in combinations([cell for cell in pairs if cell in PEERS[pivot]], 2):
            shared = candidates[first] & candidates[second]
            if len(shared) == 1 and candidates[first] ^ candidates[second] == candidates[pivot]:
                digits = (*(candidates[first] - shared), *(candidates[second] - shared), *shared)
                removes = _present(candidates, iter(PEERS[first] & PEERS[second]), digits[2:])
                yield Step("XY-wing", (pivot, first, second), digits, removes=removes)


Technique = Callable[[Candidates], Iterator[Step]]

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
