"""Decides which rules a photographed grid may have."""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...errors import MismatchError
from ...inputs.arrays import Flags, Floats
from ...puzzle.layout import Layout
from ...puzzle.names import Rule
from ...text import puzzles as say
from ..recognition.evidence import Evidence
from .cage_corrections import correct_cages
from .cages import CageReading
from .corrections import Correction, has_sum_correction
from .killers import find_killer
from .regions import Units, list_unit_layouts
from .shading import add_extra_units, list_outlined_extensions
from .walls import collect_corrected_walls, name_wall_cells, outline_cages

_logger = logging.getLogger(__name__)

_CHANCE_OUTLINE_COST = math.log(10)
"""Among other shading, an outline of diagonals or windows is taken to be ten times likelier chance than a rule. So a
puzzle that is faulty either way is told as a plain one."""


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
        return sums, name_wall_cells(self.layout, outline_cages(self.layout) != outline_cages(other.layout))


def list_layouts(
    evidence: Evidence, corrections: Sequence[Correction], rules: Sequence[Rule] | None
) -> list[SeenLayout]:
    """Return the layouts to try, likeliest first. If the user has named the `rules`, every layout has just those."""
    plain = evidence.layout
    if evidence.ruling is None:
        _refuse_sums(corrections)
        return [SeenLayout(plain.with_rules(rules or ()))]
    if killer := find_killer(evidence, corrections, rules):
        unit_rules = None if rules is None else [rule for rule in rules if rule != "killer"]
        candidates = _add_rules(evidence, killer.units, unit_rules)
        return [
            _add_cages(units, reading)
            for units in candidates
            for reading in correct_cages(killer.search(units.layout), corrections)
        ]
    region_walls = collect_corrected_walls(plain, corrections, "region", is_default=True)
    divisions = list_unit_layouts(evidence.ruling, plain, region_walls, evidence.written > 0.5)
    candidates = _add_rules(evidence, divisions, rules)
    _refuse_sums(corrections)
    shown = [SeenLayout(units.layout, misshapen_walls=units.doubtful) for units in candidates]
    if rules is not None or shown[0].layout.extra_units:
        return shown
    # Among highlights and shaded clues, the outline of a rule may be chance. It holds if it makes the puzzle proper.
    outlined = list_outlined_extensions(evidence.ruling, shown[0].layout)
    return [*(replace(shown[0], layout=layout, cost=_CHANCE_OUTLINE_COST) for layout in outlined), *shown]


def _add_rules(evidence: Evidence, candidates: list[Units], rules: Sequence[Rule] | None) -> list[Units]:
    """Give some boxes or regions the rules that the user has named, or else those that the picture may show."""
    assert evidence.ruling is not None
    if rules is not None:
        candidates = [_impose_rules(units, rules) for units in candidates]
    else:
        candidates = [
            each for units in candidates for each in _try_extra_units(evidence.ruling, units, evidence.written > 0.5)
        ]
    _logger.info(
        "The ruling allows: %s.", "; ".join(", ".join(units.layout.rules) or "classic" for units in candidates)
    )
    return candidates


def _impose_rules(units: Units, rules: Sequence[Rule]) -> Units:
    if "jigsaw" not in rules:
        return Units(units.layout.with_rules(rules))
    if units.doubtful and not units.layout.regions:
        # Misshapen regions are read as boxes until the questions about their walls have been answered.
        rules = [rule for rule in rules if rule != "jigsaw"]
    return Units(units.layout.with_rules(rules), units.doubtful)


def _refuse_sums(corrections: Sequence[Correction]) -> None:
    if has_sum_correction(corrections):
        raise MismatchError(say.SUM_WITHOUT_CAGES())


def _try_extra_units(ruling: Floats, units: Units, has_digit: Flags) -> list[Units]:
    """Shading may be decoration, and so may ruled diagonals, so the plain layout is tried as well."""
    extended = add_extra_units(ruling, units.layout, has_digit)
    return [units] if extended == units.layout else [Units(extended, units.doubtful), units]


def _add_cages(units: Units, reading: CageReading) -> SeenLayout:
    caged = replace(units.layout, cages=reading.cages)
    return SeenLayout(caged, reading.cost, reading.sums, units.doubtful | reading.walls, reading.weakest)
