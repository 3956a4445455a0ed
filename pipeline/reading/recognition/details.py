"""Adds to a grid's evidence what only some grids have: an app's styles, other rules, pencil marks and sums."""

import logging
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Flags, Floats, Pixels
from ...puzzle.layout import CLASSIC
from ..detection.flattening import CELL, MARGIN, flatten
from ..detection.mesh import Mesh
from .evidence import CellClass, Evidence, RulingMap, softmax
from .figures import join_grids, split_grids
from .ruling import read_ruling
from .signs import SURROUND, add_signs
from .small_digits import read_small_digits
from .styles import MIN_SCREEN, add_styles

_logger = logging.getLogger(__name__)

_MIN_NOTES = 0.03
_MIN_CLASSIC_CLUES = 17
_MIN_SUM_LOG_ODDS = -4.0
"""In a grid with sums, a cell is searched for one unless the ruling rules it out more firmly than this."""
_MIN_SURE_SUMS, _SUM_ZOOMS = 0.95, (1.25, 1.6)
"""Sums that are less sure than this may be set very small, so they are also tried at these magnifications."""
_SUM_SHIFTS = ((0.03, 0.03), (-0.03, -0.02))
"""Sums are a few pixels tall, so they are read again from crops that are shifted by these parts of a cell."""


def can_wait_for_details(evidence: Evidence) -> bool:
    """Tell whether a grid may well be a classic puzzle on paper with no pencil marks, which needs none of them."""
    has_clues = evidence.layout == CLASSIC and evidence.classes[:, CellClass.PRINT].sum() >= _MIN_CLASSIC_CLUES
    return bool(has_clues and evidence.screen <= MIN_SCREEN and not _find_possible_notes(evidence).any())


def _find_possible_notes(evidence: Evidence) -> Flags:
    """A lone pencil mark may leave the reader between a blank and an entry."""
    between = evidence.classes[:, [CellClass.EMPTY, CellClass.HANDWRITING]].min(axis=1)
    return np.asarray(np.maximum(evidence.classes[:, CellClass.NOTES], between) > _MIN_NOTES)


def add_details(evidence: Evidence, picture: Pixels, mesh: Mesh) -> Evidence:
    """Return the evidence of an upright grid or figure with the optional fields that it needs."""
    grids = zip(split_grids(evidence), mesh.split(), strict=True)
    evidence = join_grids([_add_to_grid(grid, picture, part) for grid, part in grids], mesh.origins)
    return add_styles(evidence, picture, mesh, evidence.layout)


def _add_to_grid(evidence: Evidence, picture: Pixels, mesh: Mesh) -> Evidence:
    board, inside = flatten(picture, mesh, CELL, SURROUND), slice(SURROUND - MARGIN, MARGIN - SURROUND)
    ruling = read_ruling(board[inside, inside])
    evidence = add_signs(replace(evidence, ruling=ruling), board)
    if evidence.symbols:  # The network for small digits knows only 1 to 9.
        return evidence

    has_notes = _find_possible_notes(evidence)
    has_sums = bool((ruling[RulingMap.SUM] > 0).sum() >= mesh.size // 2)
    may_have_sum = has_sums & (ruling[RulingMap.SUM] > _MIN_SUM_LOG_ODDS)
    if not (has_notes | may_have_sum).any():
        return evidence
    _logger.info("Small digits are read in %d cells.", (has_notes | may_have_sum).sum())
    small = read_small_digits(picture, mesh, np.flatnonzero(has_notes | may_have_sum), has_sums)
    if not has_sums:
        return replace(evidence, notes=small.notes)
    sums = _read_sums(picture, mesh, ruling[RulingMap.SUM], small.sums)
    return replace(evidence, notes=small.notes, sums=sums, operators=small.operators)


def _read_sums(picture: Pixels, mesh: Mesh, sum_log_odds: Floats, first: Floats) -> Floats:
    """Return a grid's sums, pooled over several crops at the magnification that suits their size."""
    cells, zoom = np.flatnonzero(sum_log_odds > _MIN_SUM_LOG_ODDS), 1.0

    def measure_sureness(sums: Floats) -> float:
        return float(sums[sum_log_odds > 0, 1:].max(axis=1).mean())

    for closer_zoom in _SUM_ZOOMS:
        if measure_sureness(first) < _MIN_SURE_SUMS:
            closer = read_small_digits(picture, mesh, cells, True, closer_zoom).sums
            if measure_sureness(closer) > measure_sureness(first):
                first, zoom = closer, closer_zoom
    shifted = (mesh.shifted(across / zoom, down / zoom) for across, down in _SUM_SHIFTS)
    others = [read_small_digits(picture, each, cells, True, zoom).sums for each in shifted]
    return softmax(np.log([first, *others]).mean(axis=0))
