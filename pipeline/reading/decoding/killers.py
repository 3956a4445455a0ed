"""Decides whether a photographed grid is a killer, and which boxes or regions lie under its cages."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.layout import SIZES, Layout
from ...puzzle.names import Rule
from ..recognition.evidence import CellClass, Evidence, RulingMap
from ..recognition.ruling import find_cage_walls
from ..recognition.signs import shows_operators
from .cage_shapes import CageEvidence
from .cages import CageSearch, search_cages
from .corrections import Correction, has_sum_correction
from .priors import MEAN_SLIP_RATE
from .regions import Units, list_boxed_layouts, list_unit_layouts
from .walls import MAX_LOG_ODDS, collect_corrected_walls, find_borders, get_walls

_MIN_SURE_CLUE = 0.99
"""A misread clue would refute the right cages, so only those that are this sure help to judge them."""
_MAX_SECOND_SAY = 5.0
"""The network for small digits sees one cell alone, and may take a sum for a pencil mark. So its log-odds that there is
a sum count only up to this, beside the ruling's."""


class Killer(NamedTuple):
    """A grid with cages. `units` has the boxes or regions that it may have, likeliest first."""

    units: list[Units]
    search: Callable[[Layout], CageSearch]
    """Returns the search for its cages under a layout that has none yet. Each layout is searched only once."""


def find_killer(evidence: Evidence, corrections: Sequence[Correction], rules: Sequence[Rule] | None) -> Killer | None:
    """Return the killer that a grid shows, unless it shows none or the `rules` that the user has named leave it out."""
    ruling, plain = evidence.ruling, evidence.layout
    if rules is not None and "killer" not in rules:
        return None
    if ruling is None or evidence.sums is None or not can_have_cages(plain):
        return None
    kind = find_cage_walls(ruling)
    if kind is None:
        return None

    @cache
    def search(layout: Layout) -> CageSearch:
        return search_cages(_weigh_cages(evidence, kind, layout))

    region_walls = collect_corrected_walls(plain, corrections, "region", is_default=False)
    if kind == RulingMap.THICK_RIGHT:
        is_named = rules is not None or has_sum_correction(corrections)
        units = _find_boxes_under_thick_cages(evidence, ruling, search, is_named)
    else:
        units = list_unit_layouts(ruling, plain, region_walls, evidence.written > 0.5)
    return Killer(units, search) if units else None


def can_have_cages(layout: Layout) -> bool:
    """Tell whether a layout could be a killer's."""
    return layout.size in SIZES and not layout.is_figure and layout.has_numbers


def _find_boxes_under_thick_cages(
    evidence: Evidence, ruling: Floats, search: Callable[[Layout], CageSearch], is_named: bool
) -> list[Units]:
    """Return the boxes of a killer whose thick lines are its cages, so that at most shading shows those boxes.

    A KenKen is drawn the same way. So the sums must have no operators and a solution, unless the user has named the
    killer's rule or one of its sums.
    """
    if shows_operators(evidence) and not is_named:
        return []
    plain = evidence.layout
    changes = get_walls(ruling, RulingMap.COLOUR_RIGHT, plain) > 0
    boxed = sorted(
        list_boxed_layouts(plain), key=lambda layout: -np.count_nonzero(changes[find_borders(layout.box_of, plain)])
    )
    solvable = [layout for layout in boxed if search(layout).has_solution]
    if is_named and not solvable:
        return [Units(boxed[0])]
    return [Units(layout) for layout in solvable]


def _weigh_cages(evidence: Evidence, kind: RulingMap, layout: Layout) -> CageEvidence:
    assert evidence.ruling is not None and evidence.sums is not None
    sums = evidence.sums + 1e-30
    heads = np.clip(evidence.ruling[RulingMap.SUM], -MAX_LOG_ODDS, MAX_LOG_ODDS)
    heads = heads + np.clip(np.log(sums[:, 1:].sum(axis=1) / sums[:, 0]), -_MAX_SECOND_SAY, _MAX_SECOND_SAY)
    totals = np.log(sums[:, 1:].max(axis=1, keepdims=True) / sums)
    totals[:, 0] = np.inf
    # An app's entries may be wrong, and a clue misread, so only the surest clues can refute any cages.
    sure = evidence.classes[:, CellClass.PRINT] * evidence.digits.max(axis=1) > _MIN_SURE_CLUE
    givens = (evidence.likeliest_digits * (sure & (evidence.style_split is None))).tolist()
    # Every other digit, whether it is a clue or an entry, is right unless it is a slip.
    is_right = evidence.written[:, None] * (1 - MEAN_SLIP_RATE)
    digits = is_right * evidence.digits[:, : layout.size] + (1 - is_right) / layout.size
    return CageEvidence(layout, get_walls(evidence.ruling, kind, layout), heads, totals, tuple(givens), digits)
