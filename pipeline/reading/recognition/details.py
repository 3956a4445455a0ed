"""Adds to a grid's evidence what only some grids have: an app's styles, other rules, pencil marks and sums."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ...inputs.arrays import Flags, Pixels
from ...puzzle.layout import CLASSIC
from ..detection.flattening import MARGIN, trim_margin
from ..detection.mesh import Mesh
from .evidence import CellClass, Evidence, RulingMap
from .figures import join_grids, split_grids
from .ruling import find_cage_walls, read_ruling
from .signs import add_signs
from .small_digits import read_small_digits
from .styles import MIN_SCREEN, add_styles
from .sums import are_lone_marks, refine_sums

_logger = logging.getLogger(__name__)

_MIN_NOTES = 0.03
"""A cell with a smaller chance of pencil marks is not worth a closer look, which seldom finds any."""
_MIN_CLASSIC_CLUES = 17
"""No classic puzzle has fewer."""


def can_wait_for_details(evidence: Evidence) -> bool:
    """Tell whether a grid may well be a classic puzzle on paper, which needs no detail but a few pencil marks.

    Sums and the signs of other rules pass for pencil marks too, but in about a row's worth of cells or more.
    """
    has_clues = evidence.layout == CLASSIC and evidence.classes[:, CellClass.PRINT].sum() >= _MIN_CLASSIC_CLUES
    has_few_marks = _find_possible_notes(evidence).sum() < evidence.size - 1
    return bool(has_clues and evidence.screen <= MIN_SCREEN and has_few_marks)


def add_notes(evidence: Evidence, picture: Pixels, mesh: Mesh) -> Evidence:
    """Return a single grid's evidence with its pencil marks, unless it has none or they have been read."""
    noted = np.flatnonzero(_find_possible_notes(evidence))
    if not noted.size or evidence.notes is not None:
        return evidence
    _logger.info("Small digits are read in %d cells.", noted.size)
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return replace(evidence, notes=read_small_digits(grey, mesh, noted, False).notes)


def _find_possible_notes(evidence: Evidence) -> Flags:
    """A lone pencil mark may leave the reader between a blank and an entry."""
    between = evidence.classes[:, [CellClass.EMPTY, CellClass.HANDWRITING]].min(axis=1)
    return np.asarray(np.maximum(evidence.classes[:, CellClass.NOTES], between) > _MIN_NOTES)


def add_details(evidence: Evidence, picture: Pixels, mesh: Mesh, boards: Sequence[Pixels]) -> Evidence:
    """Return the evidence of an upright grid or figure with the optional fields that it needs.

    `boards` has the flat board of each of its grids, with the SURROUND.
    """
    grids = zip(split_grids(evidence), mesh.split(), boards, strict=True)
    evidence = join_grids([_add_to_grid(grid, picture, part, board) for grid, part, board in grids], mesh.origins)
    return add_styles(evidence, picture, mesh)


def _add_to_grid(evidence: Evidence, picture: Pixels, mesh: Mesh, board: Pixels) -> Evidence:
    ruling = read_ruling(trim_margin(board, MARGIN))
    evidence = add_signs(replace(evidence, ruling=ruling), board)
    if evidence.symbols:  # The network for small digits knows only 1 to 9.
        return evidence

    if find_cage_walls(ruling) is not None:
        _logger.info("The grid has cages, so small digits are read in every cell.")
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        small = read_small_digits(grey, mesh, np.arange(len(evidence.classes)), True)
        small = small._replace(sums=refine_sums(grey, mesh, ruling[RulingMap.SUM] > 0, small.sums))
        if not are_lone_marks(small):
            return replace(evidence, notes=small.notes, sums=small.sums, operators=small.operators)
    return add_notes(evidence, picture, mesh)
