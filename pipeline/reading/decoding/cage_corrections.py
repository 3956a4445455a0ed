"""Reads a killer's cages again with the user's corrections: first those of walls, and then those of sums."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.layout import Layout
from .cage_shapes import CageEvidence
from .cages import CageReading, CageSearch, search_cages
from .corrections import Correction, SumCorrection
from .walls import CERTAIN, collect_corrected_walls, name_wall_cells, outline_cages


def correct_cages(uncorrected: CageSearch, corrections: Sequence[Correction]) -> list[CageReading]:
    """Return the readings that some corrections leave, best first, each with the doubts that those raise."""
    corrected = _correct_sums(_correct_walls(uncorrected, corrections), corrections)
    return [_doubt_side_effects(each, corrected.evidence, uncorrected.readings) for each in corrected.readings]


def _correct_walls(search: CageSearch, corrections: Sequence[Correction]) -> CageSearch:
    evidence = search.evidence
    corrected = collect_corrected_walls(evidence.layout, corrections, "cage", is_default=True)
    if not corrected.any():
        return search
    return search_cages(replace(evidence, walls=evidence.walls + corrected))


def _correct_sums(search: CageSearch, corrections: Sequence[Correction]) -> CageSearch:
    """A sum is given by any cell of its cage, so the `search` must already have the corrected walls."""
    sum_corrections = [each for each in corrections if isinstance(each, SumCorrection)]
    if not sum_corrections:
        return search
    evidence, best = search.evidence, search.readings[0]
    heads, totals = evidence.heads.copy(), evidence.totals.copy()
    for correction in sum_corrections:
        cell = evidence.layout.cell_named(correction.cell)
        members = next((cage.cells for cage in best.cages if cell in cage.cells), (cell,))
        head = max(members, key=lambda member: heads[member])
        heads[head], totals[head] = CERTAIN, CERTAIN * (np.arange(totals.shape[1]) != correction.total)
    corrected = search_cages(replace(evidence, heads=heads, totals=totals))
    if best.blames_picture:
        return corrected
    # If only the user's sum spoils the puzzle, the picture's other sums and its walls are not to blame.
    blameless = [replace(each, walls=frozenset(), weakest=frozenset()) for each in corrected.readings]
    return corrected._replace(readings=blameless)


def _doubt_side_effects(reading: CageReading, evidence: CageEvidence, earlier: Sequence[CageReading]) -> CageReading:
    """Add doubts where a reading goes against a corrected wall, or changes a sum that the user did not correct."""
    overruled = _find_overruled_cages(replace(evidence.layout, cages=reading.cages), evidence.walls)
    # A correction may itself be a slip, so it changes no other sum unasked.
    changed = {head for head in _find_changed_sums(reading, earlier) if evidence.heads[head] < CERTAIN}
    return replace(reading, walls=reading.walls | overruled, weakest=reading.weakest | changed)


def _find_changed_sums(reading: CageReading, earlier: Sequence[CageReading]) -> list[int]:
    """Return the cells whose sum is in none of some earlier readings, unless those were known to be misread."""
    if earlier[0].blames_picture:
        return []
    return [head for head, total in reading.sums.items() if all(each.sums.get(head) != total for each in earlier)]


def _find_overruled_cages(layout: Layout, walls: Floats) -> frozenset[int]:
    """Return the cells of the cages that go against a corrected wall, as by joining round it."""
    is_overruled = (np.abs(walls) > CERTAIN / 2) & ((walls > 0) != outline_cages(layout))
    beside = name_wall_cells(layout, is_overruled)
    return frozenset(cell for cage in layout.cages if beside.intersection(cage.cells) for cell in cage.cells)
