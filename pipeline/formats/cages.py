"""What the killer formats share: finding the cages in a map of the grid, and making a layout of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..errors import UnreadableError
from ..puzzle.layout import Cage, Layout


def group_touching_cells(layout: Layout, colours: Sequence[object]) -> list[tuple[int, ...]]:
    """Return the groups of cells that have one colour and are joined by their sides."""
    groups, unseen = [], set(layout.cells)
    for start in layout.cells:
        if start in unseen:
            unseen.remove(start)
            group = [start]
            for cell in group:
                joined = [other for other in layout.neighbours(cell) if other in unseen]
                joined = [other for other in joined if colours[other] == colours[start]]
                unseen.difference_update(joined)
                group += joined
            groups.append(tuple(sorted(group)))
    return groups


def add_cages(layout: Layout, cages: Iterable[Cage]) -> Layout:
    """Return a layout with cages. A total of 0 is no sum, which is refused unless the cage then says nothing."""
    kept = []
    for cage in cages:
        where = f"The cage at {layout.name(min(cage.cells))}"
        if len(cage.cells) > layout.size:
            raise UnreadableError(f"{where} has {len(cage.cells)} cells; it can have {layout.size}. Copy it again.")
        if cage.total:
            kept.append(cage)
        elif not any(set(cage.cells) <= set(unit.cells) for unit in layout.units):
            raise UnreadableError(f"{where} has no sum. Only cages with a sum can be read.")
    return replace(layout, cages=tuple(kept))
