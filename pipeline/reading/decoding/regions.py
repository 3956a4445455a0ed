"""Decides a grid's units from its ruling: boxes or a jigsaw's regions, and any diagonals or windows."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Flags, Floats
from ...puzzle.layout import BOX_SHAPES, CLASSIC, WINDOKU_SIZES, Layout
from ..recognition.evidence import RulingMap
from .cheapest import MAX_RIVAL_COST
from .walls import find_borders, get_walls, join_cells, measure_misfit, name_wall_cells

_MAX_REGION_MISFIT, _MAX_TRUSTED_MISFIT = 25.0, 10.0
"""Regions are taken as seen if the walls against them cost no more than the first, since a pen may hide a few. Past
the second, which is more than any one wall can cost, those walls are doubtful."""
_MIN_JIGSAW_LEAD = 15.0
"""A jigsaw's regions must fit the walls this much better than boxes do."""
_MIN_SHADING_SEEN, _MAX_OTHER_SHADING = 0.75, 0.25
"""The share of a pattern's edges at which the colour must change, and of the other edges at which it may."""


class Units(NamedTuple):
    """A layout that the ruling allows, and the cells beside any wall of it that is in doubt."""

    layout: Layout
    doubtful: frozenset[int] = frozenset()


def list_unit_layouts(ruling: Floats, size: int, corrected_walls: Floats) -> list[Units]:
    """Return the ways of dividing a grid into boxes or regions that its ruling supports, likeliest first.

    `corrected_walls` is added to the log-odds of the walls. If the grid is irregular, but no regions of the right size
    can be made out, the only layout has boxes, and the cells where the ruling departs from those are doubtful.
    """
    thick = get_walls(ruling, RulingMap.THICK_RIGHT, size) + corrected_walls
    colours = get_walls(ruling, RulingMap.COLOUR_RIGHT, size) + corrected_walls
    boxed = [Layout(size, shape) for shape in BOX_SHAPES[size]]
    misfits = {
        layout: min(measure_misfit(walls, layout.box_of, size).sum() for walls in (thick, colours)) for layout in boxed
    }
    least_misfit = min(misfits.values())
    jigsaws = [found for walls in (thick, colours, np.maximum(thick, colours)) if (found := _find_regions(walls, size))]
    for misfit, units in sorted(jigsaws, key=lambda found: found[0]):
        is_boxed = any(units.layout.regions == layout.box_of for layout in boxed)
        if not is_boxed and misfit + _MIN_JIGSAW_LEAD < measure_misfit(thick, boxed[0].box_of, size).sum():
            return [units]
    likely = sorted(
        (layout for layout in boxed if misfits[layout] <= least_misfit + MAX_RIVAL_COST), key=misfits.__getitem__
    )
    off_the_boxes = (thick > 0) & ~find_borders(likely[0].box_of, size)
    if thick[off_the_boxes].sum() > 2 * _MAX_REGION_MISFIT and least_misfit > 3 * _MAX_REGION_MISFIT:
        return [Units(likely[0], _find_misshapen_regions(thick, size))]
    return [Units(layout) for layout in likely]


def _find_regions(walls: Floats, size: int) -> tuple[float, Units] | None:
    """Return the regions that the walls show, and what they cost, if they are all of the right size."""
    groups = join_cells(walls, size, lambda first, second, _: len(first) + len(second) <= size)
    misfits = measure_misfit(walls, groups, size)
    if len(set(groups)) != size or misfits.sum() > _MAX_REGION_MISFIT:
        return None
    layout = Layout(size, regions=groups)
    # A stray wall inside a region, or a gap in one, changes nothing unless cells could change sides for it.
    doubtful = name_wall_cells(layout, misfits > 0) if misfits.sum() > _MAX_TRUSTED_MISFIT else frozenset()
    return float(misfits.sum()), Units(layout, doubtful)


def _find_misshapen_regions(walls: Floats, size: int) -> frozenset[int]:
    """Return the cells beside the least sure walls of the regions that come out too large or too small."""
    groups = join_cells(walls, size, lambda _first, _second, log_odds: log_odds < 0)
    sizes = Counter(groups)
    misshapen = np.array([sizes[group] != size for group in groups])
    near = find_borders(np.where(misshapen, np.arange(size * size), -1), size)
    weakest = np.argsort(np.where(near, np.abs(walls), np.inf))[:3]
    return name_wall_cells(Layout.of_size(size), np.isin(np.arange(len(walls)), weakest))


@lru_cache(maxsize=16)
def list_extensions(layout: Layout) -> tuple[Layout, ...]:
    """Return the layout with diagonals and the layout with windows, where it lacks them and could have them."""
    extensions = [replace(layout, diagonal=True)]
    if layout.size in WINDOKU_SIZES:
        extensions.append(replace(layout, windoku=True))
    return tuple(extended for extended in extensions if extended != layout)


def add_extra_units(ruling: Floats, layout: Layout) -> Layout:
    """Return the layout with the diagonals and windows that the grid shows, ruled or shaded."""
    size = layout.size
    with_diagonals = replace(layout, diagonal=True)
    falling, rising = (list(unit.cells) for unit in with_diagonals.extra_units)
    is_ruled = (
        min(ruling[RulingMap.FALLING_DIAGONAL, falling].mean(), ruling[RulingMap.RISING_DIAGONAL, rising].mean()) > 0
    )
    changes = get_walls(ruling, RulingMap.COLOUR_RIGHT, size) > 0
    patterns = {"diagonal": _outline_units(with_diagonals)}
    if size == CLASSIC.size:
        patterns["windoku"] = _outline_units(replace(layout, windoku=True))
    shaded = {rule: edges for rule, edges in patterns.items() if changes[edges].mean() >= _MIN_SHADING_SEEN}
    explained = np.any([find_borders(layout.box_of, size), *shaded.values()], axis=0)
    if not explained.all() and changes[~explained].mean() > _MAX_OTHER_SHADING:
        shaded = {}
    return replace(layout, diagonal=bool(is_ruled) or "diagonal" in shaded, windoku="windoku" in shaded)


def has_unexplained_shading(ruling: Floats, layout: Layout, filled: Flags) -> bool:
    """Tell whether cells are shaded in a pattern that is neither the boxes', the clues', nor a known rule's."""
    changes = get_walls(ruling, RulingMap.COLOUR_RIGHT, layout.size) > 0
    for explained in (
        find_borders(layout.box_of, layout.size) | _outline_units(layout),
        find_borders(filled, layout.size),
    ):
        if (changes & ~explained).sum() < layout.size:
            return False
    return True


def _outline_units(layout: Layout) -> Flags:
    return find_borders(
        np.isin(layout.cells, [cell for unit in layout.extra_units for cell in unit.cells]), layout.size
    )
