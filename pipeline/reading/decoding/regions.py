"""Decides a grid's units from its ruling: boxes or a jigsaw's regions."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Flags, Floats
from ...puzzle.extensions import list_extensions
from ...puzzle.layout import BOX_SHAPES, CLASSIC, Layout
from ..recognition.evidence import RulingMap
from .cheapest import MAX_RIVAL_COST
from .shading import outline_units
from .walls import MAX_LOG_ODDS, find_borders, get_walls, join_cells, measure_misfit, name_wall_cells

_JIGSAW_COST = 15.0
"""Any one jigsaw is this much rarer than boxes, since few grids are jigsaws, and there are a great many jigsaws."""
_MAX_REGION_MISFIT = 3 * MAX_LOG_ODDS
"""A pen or a crease may hide or forge about three walls. Regions that need more changes than that were not seen."""


class Units(NamedTuple):
    """A layout that the ruling allows, and the cells beside any wall of it that is in doubt."""

    layout: Layout
    doubtful: frozenset[int] = frozenset()


def list_unit_layouts(ruling: Floats, plain: Layout, corrected_walls: Floats, has_digit: Flags) -> list[Units]:
    """Return the ways of dividing a grid into boxes or regions that its ruling supports, likeliest first.

    `corrected_walls` is added to the log-odds of the walls. If the grid is irregular, but no regions of the right size
    can be made out, the only layout has boxes, and the cells where the ruling departs from those are doubtful.
    """
    if plain.is_figure:
        return [Units(plain)]  # Grids overlap in whole boxes.
    thick = get_walls(ruling, RulingMap.THICK_RIGHT, plain) + corrected_walls
    colours = get_walls(ruling, RulingMap.COLOUR_RIGHT, plain) + corrected_walls
    boxed = list_boxed_layouts(plain)
    misfits = {
        layout: min(measure_misfit(walls, layout.box_of, plain).sum() for walls in (thick, colours)) for layout in boxed
    }
    least_misfit = min(misfits.values())
    # In a small grid, the shade of the clues alone can come near to making regions.
    is_shade_of_clues = measure_misfit(colours, has_digit, plain).sum() < MAX_LOG_ODDS
    kinds_of_wall = [thick] if is_shade_of_clues else [thick, colours, np.maximum(thick, colours)]
    jigsaws = [found for walls in kinds_of_wall if (found := _find_regions(walls, plain))]
    for misfit, units in sorted(jigsaws, key=lambda found: found[0]):
        is_boxed = any(units.layout.regions == layout.box_of for layout in boxed)
        if not is_boxed and misfit + _JIGSAW_COST < measure_misfit(thick, boxed[0].box_of, plain).sum():
            return [units]
    likely = sorted(
        (layout for layout in boxed if misfits[layout] <= least_misfit + MAX_RIVAL_COST), key=misfits.__getitem__
    )
    if not any(shows_boxes(ruling, layout) for layout in likely):
        likely = boxed  # What little the ruling says is noise, so the clues choose between the shapes.
    # A larger grid has more sides on which to forge a wall.
    forgeable = _MAX_REGION_MISFIT * max(len(plain.cells) / len(CLASSIC.cells), 1)
    off_the_boxes = (thick > 0) & ~find_borders(likely[0].box_of, plain)
    # Windows, or the cells of the diagonals, may be outlined too.
    stray = min(thick[off_the_boxes & ~outline_units(each)].sum() for each in (plain, *list_extensions(plain)))
    if stray > 2 * forgeable and least_misfit > 3 * forgeable:
        return [Units(likely[0], _find_misshapen_regions(thick, plain))]
    return [Units(layout) for layout in likely]


def list_boxed_layouts(plain: Layout) -> list[Layout]:
    """Return a single grid with each shape of box that its size allows, the usual one first."""
    return [plain if shape == plain.box else replace(plain, box=shape) for shape in BOX_SHAPES[plain.size]]


def _find_regions(walls: Floats, plain: Layout) -> tuple[float, Units] | None:
    """Return the regions that the walls show, and what they cost, if they are all of the right size."""
    groups = join_cells(walls, plain, lambda first, second, _: len(first) + len(second) <= plain.size)
    misfits = measure_misfit(walls, groups, plain)
    if len(set(groups)) != plain.size or misfits.sum() > _MAX_REGION_MISFIT:
        return None
    # One stray wall inside a region, or one gap, changes nothing, since no cell could change sides for it.
    doubtful = name_wall_cells(plain, misfits > 0) if misfits.sum() > MAX_LOG_ODDS else frozenset()
    return float(misfits.sum()), Units(replace(plain, regions=groups), doubtful)


def _find_misshapen_regions(walls: Floats, plain: Layout) -> frozenset[int]:
    """Return the cells beside the least sure walls of the regions that come out too large or too small."""
    groups = join_cells(walls, plain, lambda _first, _second, log_odds: log_odds < 0)
    sizes = Counter(groups)
    misshapen = np.array([sizes[group] != plain.size for group in groups])
    near = find_borders(np.where(misshapen, plain.cells, -1), plain)
    weakest = np.argsort(np.where(near, np.abs(walls), np.inf))[:3]
    return name_wall_cells(plain, np.isin(np.arange(len(walls)), weakest))


def shows_boxes(ruling: Floats, layout: Layout) -> bool:
    """Tell whether thick lines or changes of colour mark most borders between boxes, and far fewer other sides."""
    is_border = find_borders(layout.box_of, layout)
    thick, colours = (get_walls(ruling, kind, layout) > 0 for kind in (RulingMap.THICK_RIGHT, RulingMap.COLOUR_RIGHT))
    return any(
        is_marked[is_border].mean() > max(0.5, 2 * is_marked[~is_border].mean())
        for is_marked in (thick, colours, thick | colours)
    )
