"""The sums that a killer offers: its cages, and what the rule of 45 says of the cells that cages leave over.

A *block* is some units that share no cell, so that their total is known. Count some cages against it. The block's cells
that they miss are its *innies*, and their cells outside it are its *outies*.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from ..bits import list_bits, make_mask
from ..layout import Layout
from ..position import Geometry, Position
from ..sums import HiddenSum, find_hidden_sums, list_blocks, narrow_distinct
from ..units import Cage, Unit

_MAX_BOXES = 4
"""A block of more boxes than this says no more than the other boxes do."""
_MAX_BALANCE_CELLS = 8
"""Innies and outies, filled or not, are too many to keep in mind beyond this."""

_Totals = dict[int, Sequence[int]]
"""Each total that some cells can make with different digits, in ascending order, and the candidates that make it."""


class Balance(NamedTuple):
    """The `innies` of `units` add up to `total` more than the `outies`, which stick out from the `crossing` cages."""

    total: int
    innies: tuple[int, ...]
    outies: tuple[int, ...]
    units: tuple[Unit, ...]
    crossing: tuple[Cage, ...]

    @property
    def cells(self) -> tuple[int, ...]:
        """The innies and the outies together."""
        return tuple(sorted(self.innies + self.outies))


class Part(NamedTuple):
    """Cells of a sum that cannot repeat a digit, by their places in its `cells`. A `sign` of -1 subtracts them."""

    places: tuple[int, ...]
    sign: int


class OpenSum(NamedTuple):
    """What is left of a sum: its empty `cells` make `total`. Each of them lies in one of the `parts`."""

    source: Cage | HiddenSum | Balance
    total: int
    cells: tuple[int, ...]
    parts: tuple[Part, ...]

    @property
    def is_distinct(self) -> bool:
        """Whether the cells are simply added, and none can repeat a digit."""
        return len(self.parts) == 1

    @property
    def units(self) -> tuple[Unit, ...]:
        """The units whose cages have to be added up. A cage needs none."""
        return () if isinstance(self.source, Cage) else self.source.units

    def narrow(self, options: Sequence[int]) -> tuple[Sequence[int], int]:
        """Return the digit masks that the cells can keep of their `options`, and the mask of the digits they must hold.

        If the total cannot be made, there are no masks.
        """
        if self.is_distinct:
            return _narrow(self.total, tuple(options))
        return _narrow_parts(self.total, tuple(options), self.parts), 0

    def list_totals(self, part: Part, options: Sequence[int]) -> tuple[list[int], list[int]]:
        """Return what a part's cells can add up to by themselves, and which of that the other parts can complete."""
        tables = _tabulate_parts(tuple(options), self.parts)
        wanted = _find_wanted_totals(self.total, part, tables)
        return list(tables[part]), [total for total in tables[part] if total in wanted]

    def isolate(self, part: Part, total: int) -> "OpenSum":
        """Return the sum of one part's cells alone, if they are to make a total."""
        cells = tuple([self.cells[place] for place in part.places])
        return OpenSum(self.source, total, cells, (Part(tuple(range(len(cells))), 1),))

    def list_combinations(self, options: Sequence[int]) -> Sequence[int]:
        """Return the digit mask of each set with which distinct cells can make the total, given their options."""
        return _list_combinations(self.total, tuple(options))

    def get_options(self, position: Position) -> list[int]:
        """Return the digit mask of each cell's candidates."""
        return [position.geometry.get_options(position.live, cell) for cell in self.cells]


def list_open_sums(position: Position, max_cells: int, *, hidden: bool) -> Iterator[OpenSum]:
    """Yield what is left of each cage, or each hidden sum, that has from 1 to `max_cells` empty cells."""
    geometry, digits = position.geometry, position.digits
    empty = geometry.get_cells(position.live)
    for source, mask in _list_sources(geometry, hidden):
        left = mask & empty
        if 1 <= left.bit_count() <= max_cells:
            total = source.total - sum([digits[cell] for cell in source.cells])
            yield OpenSum(source, total, tuple(list_bits(left)), _split_cells(geometry, left, 0))


def list_open_balances(position: Position, max_cells: int) -> Sequence[OpenSum]:
    """Return what is left of each balance that has from 1 to `max_cells` empty cells, and is no cage or hidden sum."""
    if not position.layout.cages:
        return ()
    return _list_open_balances(position.geometry, tuple(position.digits), max_cells)


@lru_cache(maxsize=32)
def _list_open_balances(geometry: Geometry, digits: tuple[int, ...], max_cells: int) -> list[OpenSum]:
    empty = make_mask(cell for cell, digit in enumerate(digits) if not digit)
    known = {frozenset((mask & empty, 0)) for hidden in (False, True) for _, mask in _list_sources(geometry, hidden)}
    sums = []
    for block in _list_blocks(geometry):
        for balance in _list_balances(block, empty, max_cells):
            added, subtracted = make_mask(balance.innies) & empty, make_mask(balance.outies) & empty
            total = balance.total - sum(digits[cell] for cell in balance.innies)
            total += sum(digits[cell] for cell in balance.outies)
            if not added:
                added, subtracted, total = subtracted, 0, -total
            if added and frozenset((added, subtracted)) not in known:
                known.add(frozenset((added, subtracted)))
                cells = tuple(list_bits(added | subtracted))
                sums.append(OpenSum(balance, total, cells, _split_cells(geometry, added, subtracted)))
    return sums


class _Block(NamedTuple):
    """`units`, with the `total` that their own cages leave, and their cells that are in no cage.

    `crossing` has each cage that lies across the edge, with the masks of its cells inside and outside.
    """

    units: tuple[Unit, ...]
    total: int
    uncaged: int
    crossing: list[tuple[Cage, int, int]]


def _list_balances(block: _Block, empty: int, max_cells: int) -> Iterator[Balance]:
    """Yield the balances in which each cage across the edge gives its side with fewer empty cells."""
    choices, count = [], (block.uncaged & empty).bit_count()
    for _, inside, outside in block.crossing:
        fewest = min((inside & empty).bit_count(), (outside & empty).bit_count())
        sides = [side for side in (inside, outside) if (side & empty).bit_count() == fewest]
        choices.append(sides if fewest else [min(sides, key=int.bit_count)])
        count += fewest
    if count > max_cells:
        return
    for chosen in product(*choices):
        innies, outies, counted = block.uncaged, 0, []
        for side, (cage, inside, _) in zip(chosen, block.crossing, strict=True):
            if side == inside:
                innies |= side
            else:
                outies |= side
                counted.append(cage)
        if (innies | outies).bit_count() <= _MAX_BALANCE_CELLS:
            total = block.total - sum(cage.total for cage in counted)
            yield Balance(total, tuple(list_bits(innies)), tuple(list_bits(outies)), block.units, tuple(counted))


@lru_cache(maxsize=16)
def _list_blocks(geometry: Geometry) -> list[_Block]:
    """Return the blocks of the hidden sums and the larger groups of boxes, those of fewest units first."""
    layout = geometry.layout
    cages = [(cage, make_mask(cage.cells)) for cage in layout.cages]
    caged = sum(mask for _, mask in cages)
    blocks = []
    for units in sorted([*list_blocks(layout), *_list_box_groups(layout)], key=len):
        cells = geometry.join_units(units)
        total = len(units) * sum(layout.digits) - sum(cage.total for cage, mask in cages if not mask & ~cells)
        crossing = [(cage, mask & cells, mask & ~cells) for cage, mask in cages if mask & cells and mask & ~cells]
        if cells & caged:
            blocks.append(_Block(units, total, cells & ~caged, crossing))
    return blocks


def _list_box_groups(layout: Layout) -> Iterator[tuple[Unit, ...]]:
    """Yield each group of three or more boxes that hang together."""
    touching = [
        {layout.box_of[neighbour] for cell in box.cells for neighbour in layout.neighbours(cell)}
        for box in layout.boxes
    ]
    groups = {frozenset([number]) for number in range(len(layout.boxes))}
    for count in range(2, _MAX_BOXES + 1):
        groups = {group | {other} for group in groups for number in group for other in touching[number] - group}
        if count > 2:
            yield from (tuple(layout.boxes[number] for number in group) for group in sorted(map(sorted, groups)))


@lru_cache(maxsize=32)
def _list_sources(geometry: Geometry, hidden: bool) -> list[tuple[Cage | HiddenSum, int]]:
    """Return the cages, or else the other sums, each once and by way of its fewest units, with their cell masks."""
    layout = geometry.layout
    if not hidden or not layout.cages:
        return [(cage, make_mask(cage.cells)) for cage in layout.cages]
    known = {(), *(cage.cells for cage in layout.cages)}
    sources: list[tuple[Cage | HiddenSum, int]] = []
    for each in sorted(find_hidden_sums(layout), key=lambda each: len(each.units)):
        uses_cages = not each.inside or len(each.cells) < len(each.units) * layout.size
        if uses_cages and each.cells not in known:
            known.add(each.cells)
            sources.append((each, make_mask(each.cells)))
    return sources


@lru_cache(maxsize=2**12)
def _split_cells(geometry: Geometry, added: int, subtracted: int) -> tuple[Part, ...]:
    """Split a sum's cells into parts, by putting each into the first whose cells are all its peers."""
    cells = list_bits(added | subtracted)
    parts = []
    for sign, left in ((1, added), (-1, subtracted)):
        while left:
            chosen = 0
            for cell in list_bits(left):
                if not chosen & ~geometry.peers[cell]:
                    chosen |= 1 << cell
            parts.append(Part(tuple(map(cells.index, list_bits(chosen))), sign))
            left ^= chosen
    return tuple(parts)


@lru_cache(maxsize=2**14)
def _narrow(total: int, options: tuple[int, ...]) -> tuple[Sequence[int], int]:
    # The masks of `sums.py` start at bit 0 for the digit 1.
    kept, needed = narrow_distinct(total, tuple([mask >> 1 for mask in options]))
    return [mask << 1 for mask in kept], make_mask(bit + 1 for bit, _ in needed)


@lru_cache(maxsize=2**14)
def _narrow_parts(total: int, options: tuple[int, ...], parts: tuple[Part, ...]) -> Sequence[int]:
    """Keep in each part the candidates that make some total which the other parts can complete."""
    tables, kept = _tabulate_parts(options, parts), [0] * len(options)
    for part, table in tables.items():
        for made in _find_wanted_totals(total, part, tables) & table.keys():
            for place, mask in zip(part.places, table[made], strict=True):
                kept[place] |= mask
    return kept if all(kept) else ()


def _find_wanted_totals(total: int, part: Part, tables: Mapping[Part, _Totals]) -> set[int]:
    """Return each total of one part with which the other parts could make a sum come right."""
    wanted = {total}
    for other, table in tables.items():
        if other != part:
            wanted = {rest - other.sign * made for rest in wanted for made in table}
    return {part.sign * rest for rest in wanted}


def _tabulate_parts(options: tuple[int, ...], parts: tuple[Part, ...]) -> dict[Part, _Totals]:
    return {part: _tabulate_totals(tuple([options[place] for place in part.places])) for part in parts}


@lru_cache(maxsize=2**12)
def _tabulate_totals(options: tuple[int, ...]) -> _Totals:
    if not all(options):
        return {}
    least = sum(list_bits(mask)[0] for mask in options)
    most = sum(mask.bit_length() - 1 for mask in options)
    return {total: kept for total in range(least, most + 1) if (kept := _narrow(total, options)[0])}


@lru_cache(maxsize=2**14)
def _list_combinations(total: int, options: tuple[int, ...]) -> list[int]:
    offered = sorted({digit for mask in options for digit in list_bits(mask)})
    right = [make_mask(digits) for digits in combinations(offered, len(options)) if sum(digits) == total]
    return [digits for digits in right if _narrow(total, tuple([mask & digits for mask in options]))[0]]
