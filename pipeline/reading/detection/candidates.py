"""What a lattice in one view comes to in the picture: candidates for a puzzle's mesh, or some other grid."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.figures import ONE_GRID
from ...puzzle.layout import CLASSIC, SIZES
from .cues import Cues
from .lattice import Lattice
from .mesh import Mesh, interpolate_crossings
from .placements import Placement, place_puzzles
from .views import View

_MARKS, _MIN_MARKED_SHARE = 3, 0.3
"""Pencil marks stand three abreast in a cell. The finder takes them for cells only if this share of them are there."""
_MIN_SUPPORT, _MIN_SEEN = 0.4, 0.6
"""With less support on average, or a smaller share of its crossings seen, a lattice may be a pattern in mere text."""
_CLEAR_SUPPORT, _CLEAR_SEEN = 0.6, 0.97
"""A closer view adds nothing to a lattice with this average support and this share of its crossings seen."""
_MIN_HOLE_SHARE = 0.1
"""The holes of the usual figure of five grids are a sixth of its square, and those of most others more."""
_SURE_SCORE = 0.8
"""One weak cue would leave 0.7."""
_MAX_LOOSE_CELLS = 4
"""So much support, all round a grid, is less than half of a further row."""
_MIN_CLEAR_CELL = 16
"""The finder places a crossing to about half a pixel, which in smaller cells is more than the reader allows for."""
_MAX_CLEAR_STRETCH = 1.4
"""The finder places the crossings of cells more stretched than this loosely, and the digits come out bent."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """A puzzle that some view proposes, with its placement's score and its cells' average support.

    One that `is_clear` needs no closer view.
    """

    mesh: Mesh
    score: float
    support: float
    is_clear: bool

    @property
    def weight(self) -> float:
        """How much of the picture it explains, in pixels."""
        return self.score * self.mesh.area

    @property
    def is_sure(self) -> bool:
        """Whether no cue is weak."""
        return self.score > _SURE_SCORE

    @property
    def is_slight(self) -> bool:
        """Whether it is a small grid with no boxes of its own, whose cells may be keys, or the boxes of large grids."""
        return self.mesh.size < CLASSIC.size and not self.is_sure


@dataclass(frozen=True, eq=False)
class OtherGrid:
    """A lattice that is not a whole puzzle. `outline` is its four corners in the picture."""

    rows: int
    columns: int
    outline: Floats
    touches_edge: bool
    has_holes: bool

    @classmethod
    def of(cls, lattice: Lattice, view: View) -> OtherGrid:
        """Describe a lattice of some view."""
        body = lattice.body
        row, column = (side // 2 for side in body.points.shape[:2])
        # These points lie one cell out from the middle of each side.
        sides = body.points[[0, -1, row, row], [column, column, 0, -1]]
        beyond = 2 * sides - body.points[[1, -2, row, row], [column, column, 1, -2]]
        has_holes = bool((body.support < body.support.max() / 4).mean() > _MIN_HOLE_SHARE)
        return cls(*body.shape, view.locate(body.outline), not view.is_in_picture(beyond).all(), has_holes)

    @property
    def area(self) -> float:
        """The area within the outline, in pixels."""
        return float(cv2.contourArea(self.outline))

    @property
    def cell_size(self) -> float:
        """The side, in pixels, of a square as large as the average cell."""
        return math.sqrt(self.area / (self.rows * self.columns))

    @property
    def is_clipped(self) -> bool:
        """Whether it is a strip along the picture's edge, as what shows of a neighbouring puzzle is."""
        return self.touches_edge and self.rows != self.columns and min(self.rows, self.columns) <= CLASSIC.size // 2


def propose_candidates(lattice: Lattice, view: View) -> list[Candidate]:
    """Return the puzzles that a lattice may hold, the weightiest first."""
    if min(lattice.body.shape) < min(SIZES) - 1:
        return []
    if placement := _place_lone_grid(lattice):
        return list(filter(None, [_cut_out(placement, lattice, view)]))
    cues = Cues.measure(lattice, view)
    placed = [(placement, lattice) for placement in place_puzzles(cues)]
    # Small digits all over a lattice three times as wide as a grid may be that grid's pencil marks.
    if (
        min(lattice.shape) > _MARKS * (CLASSIC.size - 1)
        and (cues.is_inked * cues.cells).sum() > _MIN_MARKED_SHARE * cues.cells.sum()
    ):
        coarse = lattice.coarsened(_find_heaviest_phase(cues.across), _find_heaviest_phase(cues.down.T), _MARKS)
        placed += [(each, coarse) for each in place_puzzles(Cues.measure(coarse, view)) if each.size == CLASSIC.size]
    candidates = filter(None, (_cut_out(placement, whole, view) for placement, whole in placed))
    return sorted(candidates, key=lambda candidate: candidate.weight, reverse=True)


def _place_lone_grid(lattice: Lattice) -> Placement | None:
    """Return the placement of nine clear rows and columns with nothing round them, which has no rival."""
    rows, columns = lattice.extent
    support = lattice.body.support
    if support.shape != (CLASSIC.size, CLASSIC.size) or lattice.support.sum() - support.sum() > _MAX_LOOSE_CELLS:
        return None
    if min(support.mean(axis=0).min(), support.mean(axis=1).min()) < _CLEAR_SUPPORT:
        return None
    return Placement(rows.start, columns.start, CLASSIC.size, ONE_GRID, 1)


def is_believable(support: float, seen: float) -> bool:
    """Tell whether there is a grid at all, given its average support and the share of its crossings that were seen."""
    return support >= _MIN_SUPPORT and seen >= _MIN_SEEN


def _find_heaviest_phase(edges: Floats) -> int:
    """Return which of every three lines is ruled, going by the lighter of its edges, which no digit touches."""
    lines = np.log(np.maximum(np.quantile(edges, 0.3, axis=1), 1))
    return int(np.argmax([lines[phase::_MARKS].sum() for phase in range(_MARKS)]))


def _cut_out(placement: Placement, lattice: Lattice, view: View) -> Candidate | None:
    """Return the part of a lattice that a puzzle takes up, if the finder saw enough of it."""
    height, width = np.max(placement.origins, axis=0) + placement.size
    rows, columns = placement.top + np.arange(height + 1), placement.left + np.arange(width + 1)
    in_view = Mesh(interpolate_crossings(lattice.points, columns, rows), view.frame, placement.origins)
    # A figure may reach beyond the lattice, whose rim then stands for the rest.
    nearest = np.ix_(rows.clip(0, lattice.shape[0] - 1), columns.clip(0, lattice.shape[1] - 1))
    support = lattice.support[nearest][:-1, :-1][in_view.has_cell].mean()
    seen = lattice.seen[nearest][in_view.has_crossing].mean()
    if not is_believable(support, seen):
        return None
    is_sharp = in_view.cell_size >= _MIN_CLEAR_CELL and _measure_stretch(in_view) <= _MAX_CLEAR_STRETCH
    is_clear = bool(is_sharp and support >= _CLEAR_SUPPORT and seen >= _CLEAR_SEEN)
    return Candidate(replace(in_view, points=view.locate(in_view.points)), placement.score, float(support), is_clear)


def _measure_stretch(mesh: Mesh) -> float:
    """Return how many times longer than wide a circle comes out in the most distorted cell."""
    points = mesh.points[..., 0] + 1j * mesh.points[..., 1]
    across, down = points[1:, 1:] - points[1:, :-1], points[1:, 1:] - points[:-1, 1:]
    # A cell's distortion is a turn plus a reflection. The circle's axes are the sum and the difference of their sizes.
    turn, reflection = np.abs(across - 1j * down), np.abs(across + 1j * down)
    return float(((turn + reflection) / np.maximum(np.abs(turn - reflection), 1e-6))[mesh.has_cell].max())
