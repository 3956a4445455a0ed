"""A first glance at a grid, which reads clean print and leaves everything else to the main reader."""

from dataclasses import dataclass

import numpy as np

from ...inputs.arrays import Flags, Pixels
from ..detection.flattening import CELL, MARGIN, cut_cells, flatten
from ..detection.mesh import Mesh
from ..network import Network, fold_pixels
from .evidence import TURNS, CellClass, Evidence, sigmoid, softmax, vote_on_turn
from .ink import measure_ink

_MIN_PLAIN = 0.9
"""A grid is plain if every cell is this surely blank or printed. The rules must then bear the glance out."""
_MIN_SKIPPED_BLANK = 0.97
"""A cell that is this surely blank is not read again, whatever the rest of the grid holds."""
_MIN_PLAIN_DIGIT = 0.98
_MAX_SCREEN = 0.12
_MAX_SPECKS = 4
"""Newsprint often has a speck in this many cells. A grid with more has been written in, or is no plain one."""

_QUICK = Network("quick.onnx")


@dataclass(frozen=True, eq=False)
class Glance:
    """`evidence` can be relied on only if the grid `is_plain`: paper, with nothing but clear print on it.

    It `is_nearly_plain` if that holds for all but a few cells.
    """

    evidence: Evidence
    plain_blanks: Flags
    is_plain: bool
    is_nearly_plain: bool


def glance_at(picture: Pixels, mesh: Mesh) -> Glance:
    """Read a grid at half the usual size, with a network a tenth as costly."""
    cells = cut_cells(flatten(picture, mesh, CELL // 2, MARGIN // 2), CELL // 2)
    kinds, digits, turns, screen = np.split(_QUICK.run(fold_pixels(measure_ink(cells))), [3, 12, 12 + TURNS], axis=1)
    blank, printed, other = softmax(kinds).T
    classes = np.full((len(cells), len(CellClass)), 1e-9)
    classes[:, CellClass.EMPTY], classes[:, CellClass.PRINT], classes[:, CellClass.NOTES] = blank, printed, other
    evidence = Evidence(
        classes, softmax(digits), vote_on_turn(turns, 1 - blank), np.zeros(len(cells)), sigmoid(screen.mean(axis=0))
    )
    plain_print = (printed > _MIN_PLAIN) & (evidence.digits.max(axis=1) > _MIN_PLAIN_DIGIT)
    unclear = int((~plain_print & (blank <= _MIN_PLAIN)).sum())
    is_paper = bool(evidence.screen[0] < _MAX_SCREEN)
    return Glance(evidence, blank > _MIN_SKIPPED_BLANK, is_paper and not unclear, is_paper and unclear <= _MAX_SPECKS)
