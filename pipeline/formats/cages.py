"""What the killer formats share: finding the cages in a map of the grid, and making a layout of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..errors import UnreadableError
from ..puzzle.layout import Layout
from ..puzzle.units import Cage
from ..text import formats as say


def group_touching_cells(layout: Layout, colours: Sequence[object]) -> list[tuple[int, ...]]:
    """Return the groups of cells that have one colour and are joined by their sides."""
    sides = ((cell, other) for cell in layout.cells for other in layout.neighbours(cell))
    return group_joined_cells(len(layout.cells), (side for side in sides if colours[side[0]] == colours[side[1]]))


def group_joined_cells(count: int, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, ...]]:
    """Return the groups that `count` cells form when some pairs are joined, in the order of their first cells."""
    group_of: list[tuple[int, ...]] = [(cell,) for cell in range(count)]
    for one, other in pairs:
        group = tuple(sorted({*group_of[one], *group_of[other]}))
        for cell in group:
            group_of[cell] = group
    return sorted(set(group_of))


def needs_a_sum(layout: Layout, cage: Cage) -> bool:
    """Tell whether a cage without a sum still says something, namely that its digits differ."""
    return not cage.total and not any(set(cage.cells) <= set(unit.cells) for unit in layout.units)


def add_cages(layout: Layout, cages: Iterable[Cage]) -> Layout:
    """Return a layout with cages. A total of 0 is no sum, which is refused unless the cage then says nothing."""
    kept = []
    for cage in cages:
        name = layout.name(min(cage.cells))
        if len(cage.cells) > layout.size:
            raise UnreadableError(say.CAGE_TOO_LARGE(cell=name, count=len(cage.cells), limit=layout.size))
        if cage.total:
            kept.append(cage)
        elif needs_a_sum(layout, cage):
            raise UnreadableError(say.CAGE_WITHOUT_SUM(cell=name))
    return replace(layout, cages=tuple(kept))
