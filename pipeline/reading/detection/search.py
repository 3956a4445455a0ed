"""Searches a picture for the meshes of its puzzles and the shapes of its other grids.

Each view of the picture proposes puzzles. Where two of them overlap, as a grid and a block of its pencil marks do, the
one that explains more of the picture is kept. Further views are taken only while something is left unexplained.
"""

from __future__ import annotations

import logging
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Pixels
from ...puzzle.layout import CLASSIC
from .candidates import Candidate, OtherGrid, is_believable, propose_candidates
from .heat import Heat
from .lattice import Lattice, find_lattices, fit_homography
from .mesh import Mesh, find_cell_centres, find_inside
from .straightening import straighten
from .views import View

_logger = logging.getLogger(__name__)

_FIRST_VIEW_PIXELS = 320 * 240
"""A 9x9 grid that fills the picture then has cells of 30 pixels, and 21 rows 13. The finder knows 8 to 76."""
_WIDE_SCALE, _WIDE_MARGIN = 0.52, 16
"""From afar, pencil marks and blur vanish. A 4x4 grid that fills its picture also needs blank pixels round it."""
_FINE_SCALE, _FINEST_SCALE = 1.6, 3.2
"""The finest shows a 9x9 grid that is a fifteenth as wide as the picture, which is about the least that is legible."""
_MIN_SUBJECT_SHARE = 1 / 8
"""A 9x9 block of pencil marks covers a ninth of its grid, so a puzzle with this share of the picture is not one."""
_MAX_STRAYS = 12
"""More cells and crossings than this outside the puzzles may be another one, too small to show whole."""
_STRAY_MARGIN = 32
"""Strays are looked at on the fine scale, with this many of the first view's pixels round them."""
_CLOSE_CELLS = (24, 16)
"""The pixels to a cell in a closer view. The second is for a grid whose pencil marks the first takes for cells."""
_SPARE_VIEWS, _MAX_CLOSE_CELLS = 4, 24
"""How many closer views one picture may spend on lattices that are no puzzles, and how many cells wide those may be."""
_LEAD = 1.1
"""Two views of one grid differ in weight by up to this factor."""
_MIN_SQUARES_IN_CELL = 1.1
"""A lattice under a puzzle is the paper's own if more than this many of its squares go to the side of a cell."""
_MAX_TEXT_SUPPORT = 0.7
"""From afar, a page's columns and headlines can have nearly this much support. A printed grid has 0.8 or more."""
_MAX_GRIDS = 24
"""No page has more puzzles, and each one costs a reading."""


@dataclass(frozen=True)
class Detection:
    """The grids of a picture. `meshes` has the largest first.

    Each mesh is in the turn nearest to the picture's own, since only the digits can say which way is up.
    """

    meshes: tuple[Mesh, ...]
    others: tuple[OtherGrid, ...]


def detect_grids(picture: Pixels) -> Detection:
    """Find the grids in a BGR picture."""
    whole = View.of(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    search, scale = _Search(whole), _choose_first_scale(whole)
    first = whole.resized(scale)
    heat = search.take_in(first)
    if not search.has_sure_subject:
        search.take_in(first.resized(_WIDE_SCALE).padded(_WIDE_MARGIN))
    if search.has_sure_subject:
        strays = search.find_strays(first.locate(np.concatenate([heat.centre_peaks, heat.crossing_peaks])))
        if len(strays) > _MAX_STRAYS:
            # A tenth are left out each way, since a few of them lie scattered in any text.
            low, high = np.sort(strays, axis=0)[[len(strays) // 10, -len(strays) // 10]]
            margin = _STRAY_MARGIN / scale
            search.take_in(whole.cropped(low - margin, high + margin).resized(scale * _FINE_SCALE))
    else:
        search.take_in(whole.resized(scale * _FINE_SCALE))
        if not search.subjects:
            search.take_in(whole.resized(scale * _FINEST_SCALE))
    detection = search.conclude()
    _logger.info("Puzzle grids found: %d. Other grids: %d.", len(detection.meshes), len(detection.others))
    return detection


def compute_first_heat(picture: Pixels) -> Heat:
    """Return what the finder makes of the whole picture, for the debugging pictures."""
    whole = View.of(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    return Heat.of(whole.resized(_choose_first_scale(whole)).pixels)


def _choose_first_scale(whole: View) -> float:
    return math.sqrt(_FIRST_VIEW_PIXELS / whole.pixels.size)


class _Search:
    """The best candidates so far, which do not overlap, and the lattices that held none."""

    def __init__(self, whole: View) -> None:
        self._whole = whole
        self._candidates: list[Candidate] = []
        self._others: list[OtherGrid] = []
        self._spare_views = _SPARE_VIEWS

    @property
    def subjects(self) -> list[Candidate]:
        """The puzzles that are too large to be a detail of something else, and are not a keypad or a crossword."""
        least = _MIN_SUBJECT_SHARE * self._whole.pixels.size
        large = (each for each in self._candidates if each.mesh.area > least)
        return [each for each in large if each.is_sure or each.mesh.size == CLASSIC.size]

    @property
    def has_sure_subject(self) -> bool:
        """Whether there is a subject that no view on another scale is likely to beat."""
        return any(each.is_sure for each in self.subjects)

    def take_in(self, view: View) -> Heat:
        """Weigh the puzzles that a view shows against those that are known, and return its heat maps."""
        heat = Heat.of(view.pixels)
        for lattice in find_lattices(heat):
            if not self._is_outweighed(OtherGrid.of(lattice, view)):
                self._explain(lattice, view)
        return heat

    def find_strays(self, points: Floats) -> Floats:
        """Return those of some points of the picture that lie in no puzzle, nor in a clipped neighbour."""
        outlines = [(each.mesh.corners, each.mesh.cell_size) for each in self._candidates]
        outlines += [(other.outline, 2 * other.cell_size) for other in self._others if other.is_clipped]
        for outline, margin in outlines:
            points = points[~find_inside(points, outline, margin)]
        return points

    def conclude(self) -> Detection:
        meshes = [each.mesh for each in self._candidates if each.is_sure or not self._is_detail(each.mesh)]
        meshes = sorted(meshes, key=lambda mesh: mesh.area, reverse=True)[:_MAX_GRIDS]
        others = [other for other in self._others if not any(_is_explained_by(mesh, other) for mesh in meshes)]
        polished = (straighten(self._whole.pixels, _turn_upright(mesh).smoothed()) for mesh in meshes)
        return Detection(tuple(polished), tuple(others))

    def _explain(self, lattice: Lattice, view: View) -> None:
        """Enter a lattice's puzzles, or else note it as some other grid."""
        candidates, other = propose_candidates(lattice, view), OtherGrid.of(lattice, view)
        # Perspective or blur may hide a part of a puzzle. So look squarely, for as long as that shows more of it.
        has_grown = not other.is_clipped
        while not candidates and has_grown and self._spare_views and max(lattice.body.shape) <= _MAX_CLOSE_CELLS:
            closer = self._look_closer(view.locate(lattice.body.points), lattice.body.seen, _CLOSE_CELLS[0])
            candidates = propose_candidates(*closer) if closer else []
            self._spare_views -= not candidates
            has_grown = closer is not None and sum(closer[0].body.shape) > sum(lattice.body.shape)
            if closer and has_grown:
                lattice, view = closer
        if not candidates and is_believable(lattice.body.support.mean(), lattice.body.seen.mean()):
            self._others.append(OtherGrid.of(lattice, view))
        for candidate in candidates:
            if self._would_win(candidate) and (winner := candidate if candidate.is_clear else self._refine(candidate)):
                self._enter(winner)

    def _refine(self, candidate: Candidate) -> Candidate | None:
        """Return the candidate as a closer view has it, or a rival there that explains more.

        Columns of text can pass for a small grid, and a part of a figure for a whole one. So if no closer view shows
        it, such a candidate is kept only if it is beyond doubt.
        """
        mesh = candidate.mesh
        closer_views = (self._look_closer(mesh.points, mesh.has_crossing, cell) for cell in _CLOSE_CELLS)
        for rival in (each for closer in closer_views if closer for each in propose_candidates(*closer)):
            shared = _overlap(rival.mesh.corners, mesh.corners)
            # A shift by one row of a 9x9 grid leaves a share of 0.89.
            is_same = shared > 0.94 and len(rival.mesh.positions) == len(mesh.positions)
            if is_same and rival.score > candidate.score / 2:
                return replace(rival, score=max(rival.score, candidate.score))
            # Where the two explain about as much, a rival that fits the closer view better is the likelier.
            lead = _LEAD if rival.score > candidate.score else 1
            if shared > 0.5 and lead * rival.weight > candidate.weight:
                # A larger rival may run out of this view too.
                has_grown = len(rival.mesh.positions) > len(mesh.positions)
                return self._refine(rival) if has_grown and not rival.is_clear else rival
        if mesh.size < CLASSIC.size:
            return candidate if candidate.support > _MAX_TEXT_SUPPORT else None
        return candidate if len(mesh.origins) == 1 or candidate.is_sure else None

    def _find_rivals(self, candidate: Candidate) -> list[Candidate]:
        return [each for each in self._candidates if _overlap(each.mesh.corners, candidate.mesh.corners) > 0.25]

    def _would_win(self, candidate: Candidate) -> bool:
        """Tell whether a candidate explains more than those that it overlaps do together, and not just by luck."""
        # A small grid whose cells turn out to be a puzzle's boxes explains nothing.
        least_box = 2 * candidate.mesh.cell_size
        rivals = [
            each for each in self._find_rivals(candidate) if not each.is_slight or each.mesh.cell_size < least_box
        ]
        return candidate.weight > _LEAD * sum(each.weight for each in rivals)

    def _enter(self, candidate: Candidate) -> None:
        rivals = self._find_rivals(candidate)
        self._candidates = [each for each in self._candidates if each not in rivals] + [candidate]

    def _is_outweighed(self, grid: OtherGrid) -> bool:
        """Tell whether a lattice lies in a puzzle that it could not beat, even with a perfect score."""
        return any(
            not each.is_slight and grid.area < _LEAD * each.weight and _overlap(grid.outline, each.mesh.corners) > 0.5
            for each in self._candidates
        )

    def _is_detail(self, mesh: Mesh) -> bool:
        """Tell whether a mesh is a block of pencil marks, in a good part of a grid that could not be placed."""
        return any(
            other.rows * other.columns > len(CLASSIC.cells) / 3
            and other.cell_size > 2 * mesh.cell_size
            and other.area > 2 * mesh.area
            and _overlap(other.outline, mesh.corners) > 0.5
            for other in self._others
        )

    def _look_closer(self, crossings: Floats, is_known: Flags, cell: int) -> tuple[Lattice, View] | None:
        """Return the lattice that lies at some crossings in a view with the perspective taken out, and that view."""
        homography = fit_homography(np.argwhere(is_known), crossings[is_known])
        if homography is None:
            return None
        cells = np.array(is_known.shape[::-1]) - 1
        # There is room for what lies just beyond the border, and for the rest of a 9x9 grid.
        room = np.clip(CLASSIC.size - cells, 0, 3) + 1.5
        width, height = ((cells + 2 * room) * cell).astype(int).tolist()
        to_cells = np.array([[1 / cell, 0, -room[0]], [0, 1 / cell, -room[1]], [0, 0, 1]])
        # The source is a little larger than the view, so that thin lines neither blur nor fall between its samples.
        cell_size = np.linalg.norm(np.diff(crossings, axis=0), axis=2).mean()
        view = self._whole.warped(homography @ to_cells, (width, height), min(1.3 * cell / max(cell_size, 1), 1))
        middle = np.array([[width, height]]) / 2
        for lattice in find_lattices(Heat.of(view.pixels)):
            if find_inside(middle, lattice.body.outline)[0]:
                # The view draws the picture's edge on outwards, which can look like one more row of cells.
                support = lattice.support * view.is_in_picture(find_cell_centres(lattice.points))
                return replace(lattice, support=support), view
        return None


def _is_explained_by(mesh: Mesh, other: OtherGrid) -> bool:
    """Tell whether a lattice is a puzzle as another view shows it, or the finer squares of the paper under it."""
    is_paper = mesh.size >= CLASSIC.size and mesh.cell_size > _MIN_SQUARES_IN_CELL * other.cell_size
    return (mesh.area > other.area / 2 or is_paper) and _overlap(other.outline, mesh.corners) > 0.5


def _overlap(first: Floats, second: Floats) -> float:
    """Return the share of the smaller of two outlines that lies within the other."""
    first, second = (cv2.convexHull(outline.astype(np.float32)) for outline in (first, second))
    shared = cv2.intersectConvexConvex(first, second)[0]
    return float(shared / max(min(cv2.contourArea(first), cv2.contourArea(second)), 1))


def _turn_upright(mesh: Mesh) -> Mesh:
    """Return the turn of a mesh whose rows run most nearly from left to right."""
    top_left, top_right, bottom_right, bottom_left = mesh.corners @ np.array([1, 1j])
    across, down = top_right + bottom_right - top_left - bottom_left, bottom_left + bottom_right - top_left - top_right
    quarters = round(float(np.angle(across / mesh.width - 1j * down / mesh.height)) / (np.pi / 2))
    return mesh.turned(-quarters) if quarters else mesh
