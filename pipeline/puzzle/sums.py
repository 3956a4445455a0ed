"""What a killer's sums say about its cells' candidates. The solver and the hints both ask.

A *mask* has bit d - 1 set for each digit d that a cell may hold. A *family* is a set of sets of digits, as one integer
in which bit m stands for the set with mask m. Adding a digit to every set of a family is then a single shift.
"""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from .layout import SIZES, Layout
from .units import Unit

_BITS = range(max(SIZES))
_MASKS = range(1 << len(_BITS))
_BITS_IN = [tuple(bit for bit in _BITS if (mask >> bit) & 1) for mask in _MASKS]
_SETS_WITH = [sum(1 << mask for mask in _MASKS if (mask >> bit) & 1) for bit in _BITS]
_SETS_WITHOUT = [sum(1 << mask for mask in _MASKS if not (mask >> bit) & 1) for bit in _BITS]
_MAX_LOOSE_CELLS = 6
"""A sum over more cells than this, among which a digit may repeat, hardly ever rules a candidate out."""
_MIN_PULL = 0.05
"""The pull of a cell that lies in no sum."""


class HiddenSum(NamedTuple):
    """By the rule of 45, `cells` add up to `total`. They are what cages leave over in `units`, or stick out of them."""

    total: int
    cells: tuple[int, ...]
    units: tuple[Unit, ...]
    inside: bool


class SumRule:
    """The cages of one layout, together with the sums that follow from them."""

    def __init__(self, layout: Layout) -> None:
        self._peers = layout.peers
        sums = {cage.cells: cage.total for cage in layout.cages}
        self._is_contradictory = False
        for total, cells, _, _ in find_hidden_sums(layout):
            if sums.setdefault(cells, total) != total or (total and not cells):
                self._is_contradictory = True
        self._sums = []
        for cells, total in sorted(sums.items(), key=lambda item: len(item[0])):
            distinct = all(second in layout.peers[first] for first, second in combinations(cells, 2))
            if cells and (distinct or len(cells) <= _MAX_LOOSE_CELLS):
                # Naming the first cell twice makes the getter give a tuple even for a single cell.
                self._sums.append((itemgetter(*cells, cells[0]), cells, total, distinct))

    def narrow(self, masks: list[int], earlier: Sequence[int] | None) -> Sequence[int]:
        """Remove candidates from `masks` in place. Return the cells of a sum that cannot be made, if there is one.

        Sums whose cells are as they were in `earlier`, the masks before the last call on this branch, are passed over.
        """
        if self._is_contradictory:
            return self._sums[0][1]
        for get_masks, cells, total, distinct in self._sums:
            own = get_masks(masks)
            if earlier is not None and own == get_masks(earlier):
                continue
            narrowed, needed = narrow_distinct(total, own[:-1]) if distinct else narrow_loose(total, own[:-1])
            if not narrowed:
                return cells
            for cell, mask in zip(cells, narrowed, strict=True):
                masks[cell] = mask
            for bit, places in needed:
                # A digit that the sum cannot do without goes from every cell that sees all its places.
                for cell in frozenset.intersection(*(self._peers[cells[place]] for place in places)):
                    masks[cell] &= ~(1 << bit)
        return ()

    def measure_pull(self, open_cells: Set[int]) -> dict[int, float]:
        """Return for each open cell how much filling it would make the sums say. Nearly full sums say most."""
        pull = dict.fromkeys(sorted(open_cells), _MIN_PULL)
        for _, cells, _, _ in self._sums:
            left = [cell for cell in cells if cell in open_cells]
            for cell in left:
                pull[cell] += 1 / len(left) ** 2
        return pull


_Needed = tuple[tuple[int, tuple[int, ...]], ...]


@lru_cache(maxsize=2**16)
def narrow_distinct(total: int, masks: tuple[int, ...]) -> tuple[tuple[int, ...], _Needed]:
    """Return the candidates with which different digits can make a total, or nothing if they cannot.

    With them comes each digit that every way needs, as its bit and the indices of its two or more places.
    """
    # Going forwards finds the sets of digits that the first cells can hold.
    families = [1]
    for mask in masks:
        family = 0
        for bit in _BITS_IN[mask]:
            family |= (families[-1] & _SETS_WITHOUT[bit]) << (1 << bit)
        families.append(family)
    complete = family = families.pop() & _list_sets_adding_up_to(total)
    if not complete:
        return (), ()
    # Going backwards keeps only the digits that lie on the way to the right total.
    narrowed = []
    for mask in reversed(masks):
        reachable, shorter, kept = families.pop(), 0, 0
        for bit in _BITS_IN[mask]:
            if without := ((family & _SETS_WITH[bit]) >> (1 << bit)) & reachable:
                shorter |= without
                kept |= 1 << bit
        family = shorter
        narrowed.append(kept)
    narrowed.reverse()
    needed = []
    for bit in _BITS:
        if not complete & _SETS_WITHOUT[bit]:
            places = tuple([place for place, mask in enumerate(narrowed) if (mask >> bit) & 1])
            if len(places) > 1:
                needed.append((bit, places))
    return tuple(narrowed), tuple(needed)


@lru_cache(maxsize=2**16)
def narrow_loose(total: int, masks: tuple[int, ...]) -> tuple[tuple[int, ...], _Needed]:
    """Do as `narrow_distinct` for cells that may repeat a digit. Here bit n of an integer stands for the sum n."""
    partial_sums = [1]
    for mask in masks:
        sums = 0
        for bit in _BITS_IN[mask]:
            sums |= partial_sums[-1] << (bit + 1)
        partial_sums.append(sums)
    if total < 0 or not (partial_sums.pop() >> total) & 1:
        return (), ()
    sums, narrowed = 1 << total, []
    for mask in reversed(masks):
        reachable, shorter, kept = partial_sums.pop(), 0, 0
        for bit in _BITS_IN[mask]:
            if without := (sums >> (bit + 1)) & reachable:
                shorter |= without
                kept |= 1 << bit
        sums = shorter
        narrowed.append(kept)
    return tuple(reversed(narrowed)), ()


@lru_cache(maxsize=128)
def _list_sets_adding_up_to(total: int) -> int:
    return sum(1 << mask for mask in _MASKS if sum(_BITS_IN[mask]) + mask.bit_count() == total)


def find_hidden_sums(layout: Layout) -> Iterator[HiddenSum]:
    """Yield what the rule of 45 says of each unit, each run of rows or columns, and each pair of touching boxes."""
    caged = {cell for cage in layout.cages for cell in cage.cells}
    for units in list_blocks(layout):
        block = {cell for unit in units for cell in unit.cells}
        whole = [cage for cage in layout.cages if block.issuperset(cage.cells)]
        left_over = block.difference(*(cage.cells for cage in whole))
        total = len(units) * sum(layout.digits) - sum(cage.total for cage in whole)
        yield HiddenSum(total, tuple(sorted(left_over)), units, inside=True)
        if left_over and left_over <= caged:
            crossing = [cage for cage in layout.cages if not left_over.isdisjoint(cage.cells)]
            sticking_out = sorted(cell for cage in crossing for cell in cage.cells if cell not in block)
            yield HiddenSum(sum(cage.total for cage in crossing) - total, tuple(sticking_out), units, inside=False)


def list_blocks(layout: Layout) -> Iterator[tuple[Unit, ...]]:
    """Yield each unit, each run of rows or columns, and each pair of touching boxes."""
    yield from ((unit,) for unit in layout.units)
    for lines in (layout.rows, layout.columns):
        for length in range(2, layout.size + 1):
            yield from (lines[start : start + length] for start in range(layout.size + 1 - length))
    for first, second in combinations(layout.boxes, 2):
        if any(neighbour in second.cells for cell in first.cells for neighbour in layout.neighbours(cell)):
            yield first, second
