"""Decides which rules a photographed grid may have."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ...errors import MismatchError
from ...inputs.arrays import Flags, Floats
from ...puzzle.layout import SIZES, Layout
from ...puzzle.names import Rule
from ...text import puzzles as say
from ..recognition.evidence import CellClass, Evidence, RulingMap
from ..recognition.ruling import find_cage_walls
from ..recognition.signs import shows_operators
from .cage_shapes import CageEvidence
from .cages import CageReading, list_cage_readings, list_sound_readings
from .corrections import Correction, SumCorrection, WallCorrection
from .priors import SLIP_RATE_SHARES, SLIP_RATES
from .regions import Units, list_boxed_layouts, list_unit_layouts
from .shading import add_extra_units
from .walls import CERTAIN, MAX_LOG_ODDS, find_borders, get_walls, list_edges, name_wall_cells

_logger = logging.getLogger(__name__)

_MIN_SURE_CLUE = 0.99
"""A misread clue would refute the right cages, so only those that are this sure help to judge them."""
_MAX_SECOND_SAY = 5.0
"""The network for small digits sees one cell alone, and may take a sum for a pencil mark. So its log-odds that there is
a sum count only up to this, beside the ruling's."""


@dataclass(frozen=True)
class SeenLayout:
    """A layout that the picture supports, at some `cost`. A killer has the sum that is printed in each cell."""

    layout: Layout
    cost: float = 0
    sums: dict[int, int] = field(default_factory=dict)
    misshapen_walls: frozenset[int] = frozenset()
    weakest_sums: frozenset[int] = frozenset()
    """Where no sound regions or cages can be made out, these two name the cells that are most likely to blame."""

    @property
    def is_misshapen(self) -> bool:
        """Whether the layout is known to be misread somewhere."""
        return bool(self.misshapen_walls or self.weakest_sums)

    def has_rules_of(self, other: SeenLayout) -> bool:
        """Tell whether two layouts differ at most in their cages."""
        return replace(self.layout, cages=()) == replace(other.layout, cages=())

    def find_differences(self, other: SeenLayout) -> tuple[frozenset[int], frozenset[int]]:
        """Return the cells whose sums differ in another layout, and those beside a cage's wall that does."""
        if other is self or not self.sums or not other.sums:
            return frozenset(), frozenset()
        sums = frozenset(cell for cell, _ in self.sums.items() ^ other.sums.items())
        return sums, name_wall_cells(self.layout, _outline_cages(self.layout) != _outline_cages(other.layout))


def _outline_cages(layout: Layout) -> Flags:
    groups = np.array(layout.cells)
    for cage in layout.cages:
        groups[list(cage.cells)] = min(cage.cells)
    return find_borders(groups, layout)


def list_layouts(
    evidence: Evidence, corrections: Sequence[Correction], rules: Sequence[Rule] | None
) -> list[SeenLayout]:
    """Return the layouts to try, likeliest first. If the user has named the `rules`, every layout has just those."""
    plain = evidence.layout
    if evidence.ruling is None:
        _refuse_sums(corrections)
        return [SeenLayout(plain.with_rules(rules or ()))]
    cage_walls = _find_cage_walls(evidence, evidence.ruling) if rules is None or "killer" in rules else None
    candidates: list[Units] = []
    if cage_walls == RulingMap.THICK_RIGHT:
        is_named = rules is not None or _has_sum_correction(corrections)
        candidates = _find_boxes_under_thick_cages(evidence, evidence.ruling, is_named)
        cage_walls = cage_walls if candidates else None
    is_killer = cage_walls is not None
    region_walls = _collect_walls(plain, corrections, "region", is_default=not is_killer)
    candidates = candidates or list_unit_layouts(evidence.ruling, plain, region_walls)
    if rules is not None:
        unit_rules = [rule for rule in rules if rule != "killer" or not is_killer]
        candidates = [_impose_rules(units, unit_rules) for units in candidates]
    else:
        candidates = [
            each for units in candidates for each in _try_extra_units(evidence.ruling, units, evidence.written > 0.5)
        ]
    _logger.info(
        "The ruling allows: %s.", "; ".join(", ".join(units.layout.rules) or "classic" for units in candidates)
    )
    if cage_walls is None:
        _refuse_sums(corrections)
        return [SeenLayout(units.layout, misshapen_walls=units.doubtful) for units in candidates]
    return [seen for units in candidates for seen in _add_cages(evidence, units, cage_walls, corrections)]


def _impose_rules(units: Units, rules: Sequence[Rule]) -> Units:
    if "jigsaw" not in rules:
        return Units(units.layout.with_rules(rules))
    if units.doubtful and not units.layout.regions:
        # Misshapen regions are read as boxes until the questions about their walls have been answered.
        rules = [rule for rule in rules if rule != "jigsaw"]
    return Units(units.layout.with_rules(rules), units.doubtful)


def _has_sum_correction(corrections: Sequence[Correction]) -> bool:
    return any(isinstance(correction, SumCorrection) for correction in corrections)


def _refuse_sums(corrections: Sequence[Correction]) -> None:
    if _has_sum_correction(corrections):
        raise MismatchError(say.SUM_WITHOUT_CAGES())


def _try_extra_units(ruling: Floats, units: Units, has_digit: Flags) -> list[Units]:
    """Shading may be decoration, and so may ruled diagonals, so the plain layout is tried as well."""
    extended = add_extra_units(ruling, units.layout, has_digit)
    return [units] if extended == units.layout else [Units(extended, units.doubtful), units]


def _find_cage_walls(evidence: Evidence, ruling: Floats) -> RulingMap | None:
    """Return how a killer's cages are drawn, if the grid may be one."""
    if evidence.sums is None or not can_have_cages(evidence.layout):
        return None
    return find_cage_walls(ruling)


def _find_boxes_under_thick_cages(evidence: Evidence, ruling: Floats, is_named: bool) -> list[Units]:
    """Return the boxes of a killer whose thick lines are its cages, so that at most shading shows those boxes.

    A KenKen is drawn the same way. So the sums must have no operators and a solution, unless the user has named the
    killer's rule or one of its sums.
    """
    if shows_operators(evidence) and not is_named:
        return []
    plain = evidence.layout
    cages, colours = (get_walls(ruling, kind, plain) for kind in (RulingMap.THICK_RIGHT, RulingMap.COLOUR_RIGHT))
    boxed = sorted(
        list_boxed_layouts(plain), key=lambda layout: -np.count_nonzero(colours[find_borders(layout.box_of, plain)] > 0)
    )
    solvable = [layout for layout in boxed if list_sound_readings(_weigh_cages(evidence, layout, cages))]
    if is_named and not solvable:
        return [Units(boxed[0])]
    return [Units(layout) for layout in solvable]


def can_have_cages(layout: Layout) -> bool:
    """Tell whether a layout could be a killer's."""
    return layout.size in SIZES and not layout.is_figure and layout.has_numbers


def _weigh_cages(evidence: Evidence, layout: Layout, walls: Floats) -> CageEvidence:
    assert evidence.ruling is not None and evidence.sums is not None
    sums = evidence.sums + 1e-30
    heads = np.clip(evidence.ruling[RulingMap.SUM], -MAX_LOG_ODDS, MAX_LOG_ODDS)
    heads = heads + np.clip(np.log(sums[:, 1:].sum(axis=1) / sums[:, 0]), -_MAX_SECOND_SAY, _MAX_SECOND_SAY)
    totals = np.log(sums[:, 1:].max(axis=1, keepdims=True) / sums)
    totals[:, 0] = np.inf
    # An app's entries may be wrong, and a clue misread, so only the surest clues can refute any cages.
    sure = evidence.classes[:, CellClass.PRINT] * evidence.digits.max(axis=1) > _MIN_SURE_CLUE
    givens = ((evidence.digits.argmax(axis=1) + 1) * (sure & (evidence.style_split is None))).tolist()
    # Every other digit, whether it is a clue or an entry, is right unless it is a slip.
    is_right = evidence.written[:, None] * (1 - SLIP_RATES @ SLIP_RATE_SHARES)
    digits = is_right * evidence.digits[:, : layout.size] + (1 - is_right) / layout.size
    return CageEvidence(layout, walls, heads, totals, tuple(givens), digits)


def _add_cages(
    evidence: Evidence, units: Units, kind: RulingMap, corrections: Sequence[Correction]
) -> list[SeenLayout]:
    assert evidence.ruling is not None
    layout = units.layout
    seen = _weigh_cages(evidence, layout, get_walls(evidence.ruling, kind, layout))
    readings = uncorrected = list_cage_readings(seen)
    if (corrected_walls := _collect_walls(layout, corrections, "cage", is_default=True)).any():
        seen = replace(seen, walls=seen.walls + corrected_walls)
        readings = list_cage_readings(seen)
    heads, totals = seen.heads.copy(), seen.totals.copy()
    if sum_corrections := [each for each in corrections if isinstance(each, SumCorrection)]:
        for correction in sum_corrections:
            cell = layout.cell_named(correction.cell)
            members = next((cage.cells for cage in readings[0].cages if cell in cage.cells), (cell,))
            head = max(members, key=lambda member: heads[member])
            heads[head], totals[head] = CERTAIN, CERTAIN * (np.arange(totals.shape[1]) != correction.total)
        was_sound = not readings[0].blames_picture
        readings = list_cage_readings(replace(seen, heads=heads, totals=totals))
        if was_sound:
            # If only the user's sum spoils the puzzle, the picture's other sums and its walls are not to blame.
            readings = [replace(each, walls=frozenset(), weakest=frozenset()) for each in readings]
    layouts = []
    for each in readings:
        caged = replace(layout, cages=each.cages)
        doubtful = units.doubtful | each.walls | _find_overruled_cages(caged, seen.walls)
        # A correction may itself be a slip, so it changes no other sum unasked.
        changed = {head for head in _find_changed_sums(each, uncorrected) if heads[head] < CERTAIN}
        layouts.append(SeenLayout(caged, each.cost, each.sums, doubtful, each.weakest | changed))
    return layouts


def _find_changed_sums(reading: CageReading, earlier: Sequence[CageReading]) -> list[int]:
    """Return the cells whose sum is in none of some earlier readings, unless those were known to be misread."""
    if earlier[0].blames_picture:
        return []
    return [head for head, total in reading.sums.items() if all(each.sums.get(head) != total for each in earlier)]


def _find_overruled_cages(layout: Layout, walls: Floats) -> frozenset[int]:
    """Return the cells of the cages that go against a corrected wall, as by joining round it."""
    is_overruled = (np.abs(walls) > CERTAIN / 2) & ((walls > 0) != _outline_cages(layout))
    beside = name_wall_cells(layout, is_overruled)
    return frozenset(cell for cage in layout.cages if beside.intersection(cage.cells) for cell in cage.cells)


def _collect_walls(layout: Layout, corrections: Sequence[Correction], group: str, is_default: bool) -> Floats:
    """Return what the user's corrections add to the log-odds of each wall of a kind."""
    edges = list_edges(layout).tolist()
    walls = np.zeros(len(edges))
    for correction in corrections:
        if isinstance(correction, WallCorrection) and (
            correction.group == group or (is_default and not correction.group)
        ):
            walls[edges.index(sorted(correction.find_cells(layout)))] = CERTAIN if correction.is_wall else -CERTAIN
    return walls
