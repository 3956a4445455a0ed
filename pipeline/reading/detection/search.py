"""Searches a picture, at several scales, for the meshes of its puzzles and the shapes of its other grids."""

from __future__ import annotations

import logging
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ...puzzle.layout import CLASSIC, SIZES
from .heat import Heat
from .lattice import Lattice, find_lattices, fit_homography
from .mesh import Mesh, find_cell_centres, frame_of

_logger = logging.getLogger(__name__)

_SIZE, _SAMURAI_SIZE = CLASSIC.size, 21
_COARSE_VIEW_PIXELS = 320 * 240
_MIN_LONE_GRID_SHARE = 1 / 3
"""A grid that covers this share of the picture has cells of 18 pixels in the coarse view."""
_MAX_STRAYS = 6
"""More cells and crossings than this outside a lone grid may be another puzzle, too small to show whole."""
_FIRST_VIEW_PIXELS = 448 * 336
"""The pixels in the first view. A grid that fills the picture then has cells of 40 pixels, and a small one 8."""
_FINE_SCALE, _COARSE_SCALE = 2.3, 0.55
"""The scales, against the first view, for a small grid on a big page and for a very blurred one."""
_WIDE_SCALE, _WIDE_MARGIN = 0.35, 16
"""A 4x4 grid that fills its picture is seen only from afar, and with some pixels of blank paper put round it."""
_MAX_VIEW_SIDE = 2048
_MIN_CLEAR_CELL = 15
"""In a view with fewer pixels to a cell, crossings are placed too loosely and smaller grids may be missed."""
_CLOSE_CELL = 28
"""The pixels to a cell in a closer view."""
_SPARE_VIEWS = 4
"""How many closer views, in one picture, may be spent on lattices that turn out not to be puzzles."""
_CLEAR_SUPPORT, _CLEAR_SEEN = 0.6, 0.97
"""A closer view adds nothing to a lattice with this average support and this share of its crossings seen."""
_MAX_CLEAR_STRETCH = 1.4
"""The finder places the crossings of cells more stretched than this loosely, and the digits come out bent."""
_MIN_SUPPORT, _MIN_SEEN = 0.4, 0.6
_MAX_GRIDS = 24


@dataclass(frozen=True, eq=False)
class OtherGrid:
    """A lattice that is not a whole puzzle. `outline` is its four corners, and `cell_size` is in pixels too."""

    rows: int
    columns: int
    cell_size: float
    outline: Floats
    touches_edge: bool

    @property
    def area(self) -> float:
        """The area within the outline, in pixels."""
        return float(cv2.contourArea(self.outline))


@dataclass(frozen=True)
class Detection:
    """The grids of a picture. `meshes` has the largest first.

    Each mesh is in the turn nearest to the picture's own, since only the digits can say which way is up.
    """

    meshes: tuple[Mesh, ...]
    others: tuple[OtherGrid, ...]


def detect_grids(picture: Pixels) -> Detection:
    """Find the grids in a BGR picture."""
    search = _Search(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    first = math.sqrt(_FIRST_VIEW_PIXELS / search.grey.size)
    search.view(first)
    if max((mesh.cell_size for mesh in search.full_sized), default=0) * first < _MIN_CLEAR_CELL:
        search.view(first * _FINE_SCALE)
    if not search.full_sized:
        search.view(first * _COARSE_SCALE)
    if not search.meshes and not search.others:
        search.view(first * _WIDE_SCALE, _WIDE_MARGIN)
    whole = [mesh for mesh in search.meshes if not _is_part_of_another(mesh, search)]
    meshes = sorted(whole, key=lambda mesh: mesh.area, reverse=True)[:_MAX_GRIDS]
    _logger.info("Puzzle grids found: %d. Other grids: %d.", len(meshes), len(search.others))
    return Detection(tuple(meshes), tuple(search.others))


def detect_lone_grid(picture: Pixels) -> Mesh | None:
    """Return the mesh of a 9x9 grid that is large in a BGR picture, if the picture holds no other whole grid.

    It takes half as long as `detect_grids`, but may misplace a corner by a fifth of a cell.
    """
    search = _Search(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    view, to_picture = _resize(search.grey, math.sqrt(_COARSE_VIEW_PIXELS / search.grey.size))
    heat = Heat.of(view)
    lattices = find_lattices(heat)
    largest = next(lattices, None)
    if not largest or largest.shape != (_SIZE, _SIZE):
        return None
    if cv2.contourArea(largest.body.outline) < _MIN_LONE_GRID_SHARE * view.size:
        return None
    clipped = [other for other in lattices if search.is_clipped(other.mapped(to_picture))]
    stray_cells = _count_outside(heat.centre_peaks, [largest.body, *clipped])
    # The grid's outermost crossings lie on its body's outline, so its rim is counted in for them.
    stray_crossings = _count_outside(heat.crossing_peaks, [largest, *clipped])
    if stray_cells + stray_crossings > _MAX_STRAYS:
        return None
    _logger.info("The coarse view shows one large grid.")
    search.add(largest, to_picture)
    return search.full_sized[0] if search.full_sized else None


def compute_first_heat(picture: Pixels) -> Heat:
    """Return what the finder makes of the whole picture, for the debugging pictures."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return Heat.of(_resize(grey, math.sqrt(_FIRST_VIEW_PIXELS / grey.size))[0])


class _Search:
    def __init__(self, grey: Pixels) -> None:
        self.grey = grey
        self.meshes: list[Mesh] = []
        self.others: list[OtherGrid] = []
        self._spare_views = _SPARE_VIEWS

    @property
    def full_sized(self) -> list[Mesh]:
        """The meshes of the largest size. A smaller one may yet turn out to be a part of something."""
        return [mesh for mesh in self.meshes if mesh.size == _SIZE]

    def view(self, scale: float, margin: int = 0) -> None:
        view, to_picture = _resize(self.grey, scale)
        if margin:
            view = np.pad(view, margin, constant_values=np.median(view))
            to_picture = to_picture @ np.array([[1, 0, -margin], [0, 1, -margin], [0, 0, 1]])
        for found in find_lattices(Heat.of(view)):
            self.add(found, to_picture)

    def add(self, found: Lattice, to_picture: Floats) -> None:
        """Take in a lattice of some view, after a closer look if it needs one."""
        for lattice in self._separate(found.mapped(to_picture)):
            if not self._is_known(lattice):
                self._keep(lattice if _is_clear(found) else self._look_closer(lattice), lattice)

    def is_clipped(self, lattice: Lattice) -> bool:
        """Tell whether a lattice is a strip along the picture's edge, as what shows of a neighbouring puzzle is."""
        rows, columns = lattice.shape
        return rows != columns and min(rows, columns) <= _SIZE // 2 and self._touches_edge(lattice)

    def _keep(self, lattice: Lattice, first_seen: Lattice) -> None:
        if any(map(_runs_on_at_a_corner, {lattice, first_seen})):
            body, growth = lattice.body, 2 * _SAMURAI_SIZE / _SIZE
            # The outline takes in the whole samurai, whichever of its five grids this is.
            outline = body.outline.mean(axis=0) + (body.outline - body.outline.mean(axis=0)) * growth
            self.others.append(OtherGrid(_SAMURAI_SIZE, _SAMURAI_SIZE, body.cell_size, outline, False))
            return
        mesh = self._fit_mesh(lattice)
        if mesh is None and (first_seen.shape == (_SIZE, _SIZE) or sum(lattice.shape) < sum(first_seen.shape)):
            mesh = self._fit_mesh(first_seen)
        if mesh is None:
            body = lattice.body
            self.others.append(OtherGrid(*lattice.shape, body.cell_size, body.outline, self._touches_edge(lattice)))
        elif not self._is_known(lattice):
            self.meshes.append(mesh)

    def _separate(self, lattice: Lattice) -> list[Lattice]:
        """Puzzles that nearly touch, as across a book's gutter, are found as one long lattice nine cells wide."""
        short, long = sorted(lattice.shape)
        if short != _SIZE or long <= _SIZE + 1:
            return [lattice]
        count = max(round(long / _SIZE), 2)
        starts = np.linspace(0, long - _SIZE, count).round().astype(int).tolist()
        body, whole = lattice.body, slice(0, _SIZE)
        spans = [slice(start, start + _SIZE) for start in starts]
        parts = [body.part(span, whole) if lattice.shape[0] == long else body.part(whole, span) for span in spans]
        if long >= _SIZE * count - 1:
            return parts
        inside = [part for part in parts if not self._outside(_one_cell_beyond(part)).any()]
        return inside if 0 < len(inside) < count else [lattice]

    def _is_known(self, lattice: Lattice) -> bool:
        """Tell whether a lattice lies within a mesh that is at least as large, in cells or in area."""
        outline = lattice.body.outline
        return any(
            mesh.contains(outline.mean(axis=0))
            and mesh.size >= min(*lattice.shape, _SIZE)
            and mesh.area > cv2.contourArea(outline) / 2
            for mesh in self.meshes
        )

    def _look_closer(self, lattice: Lattice) -> Lattice:
        """Look again with the perspective taken out, for as long as that shows more of a 9x9 grid."""
        while (self._spare_views > 0 or lattice.shape == (_SIZE, _SIZE)) and max(lattice.shape) <= _SIZE + 2:
            closer = self._look_squarely_at(lattice.body)
            if closer is None or closer.body.support.sum() < 0.8 * lattice.body.support.sum():
                self._spare_views -= 1
                break
            grew = sum(closer.shape) > sum(lattice.shape)
            lattice = closer
            self._spare_views -= lattice.shape != (_SIZE, _SIZE)
            if lattice.shape == (_SIZE, _SIZE) or not grew:
                break
        return lattice

    def _look_squarely_at(self, body: Lattice) -> Lattice | None:
        if (
            body.seen.sum() < 4
            or (homography := fit_homography(np.argwhere(body.seen), body.points[body.seen])) is None
        ):
            return None
        cells = np.array(body.support.shape[::-1])
        room = np.clip(_SIZE - cells, 0, 3) + 1.5
        width, height = ((cells + 2 * room) * _CLOSE_CELL).astype(int).tolist()
        to_picture = homography @ np.array([[1 / _CLOSE_CELL, 0, -room[0]], [0, 1 / _CLOSE_CELL, -room[1]], [0, 0, 1]])
        source, from_source = _resize(self.grey, min(1.3 * _CLOSE_CELL / max(body.cell_size, 1), 1))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        view = cv2.warpPerspective(
            source,
            np.linalg.inv(from_source) @ to_picture,
            (width, height),
            flags=flags,
            borderMode=cv2.BORDER_REPLICATE,
        )
        middle = np.array([width, height]) / 2
        for found in find_lattices(Heat.of(view)):
            if found.body.encloses(middle):
                # The view draws the picture's edge on outwards, which can look like one more row of cells.
                lattice = found.mapped(to_picture)
                return replace(lattice, support=lattice.support * ~self._outside(find_cell_centres(lattice.points)))
        return None

    def _fit_mesh(self, lattice: Lattice) -> Mesh | None:
        """Return the lattice as a puzzle's mesh, if it has a puzzle's shape and enough of it was seen."""
        if sorted(lattice.shape) in ([_SIZE, _SIZE], [_SIZE - 1, _SIZE], [_SIZE, _SIZE + 1]):
            window = self._choose_window(lattice)
        elif lattice.shape[0] == lattice.shape[1] and lattice.shape[0] in SIZES:
            window = lattice.body
        else:
            return None
        if window.support.mean() < _MIN_SUPPORT or window.seen.mean() < _MIN_SEEN:
            return None
        turns = (Mesh(window.points, frame_of(self.grey)).turned(quarters) for quarters in range(4))
        return max(turns, key=_uprightness).smoothed()

    def _choose_window(self, lattice: Lattice) -> Lattice:
        """Return the best nine rows and columns. One may be lost to the frame or a gutter, or added by a keypad."""
        # A row beyond the frame is not seen, but neither is it seen to be absent, as the gap to a neighbour is.
        evidence = np.where(self._outside(find_cell_centres(lattice.points)), _MIN_SUPPORT, lattice.support)
        totals = np.lib.stride_tricks.sliding_window_view(evidence, (_SIZE, _SIZE)).sum(axis=(2, 3))
        totals += np.lib.stride_tricks.sliding_window_view(lattice.seen, (_SIZE + 1, _SIZE + 1)).sum(axis=(2, 3)) / 4
        row, column = divmod(int(totals.argmax()), totals.shape[1])
        return lattice.part(slice(row, row + _SIZE), slice(column, column + _SIZE))

    def _outside(self, points: Floats) -> Floats:
        return np.asarray(((points < 0) | (points > np.array(self.grey.shape[::-1]) - 1)).any(axis=-1))

    def _touches_edge(self, lattice: Lattice) -> bool:
        return bool(self._outside(_one_cell_beyond(lattice.body)).any())


def _count_outside(points: Floats, lattices: list[Lattice]) -> int:
    strays = points.tolist()
    for lattice in lattices:
        strays = [point for point in strays if not lattice.encloses(point)]
    return len(strays)


def _runs_on_at_a_corner(lattice: Lattice) -> bool:
    """Tell whether the cells go on beyond one corner box, both ways and only there, as they do in a samurai."""
    rows, columns = lattice.extent
    if lattice.shape != (_SIZE, _SIZE):
        return False
    ringed = np.pad(lattice.support, 1)[rows.start : rows.stop + 2, columns.start : columns.stop + 2]
    for turned in (np.rot90(ringed, quarters) for quarters in range(4)):
        sides = np.array([turned[0, 1 : _SIZE + 1], turned[1 : _SIZE + 1, 0]])
        if sides[:, :3].mean(axis=1).min() > _CLEAR_SUPPORT and sides[:, 4:].mean() < _MIN_SUPPORT / 2:
            return True
    return False


def _is_part_of_another(mesh: Mesh, search: _Search) -> bool:
    """Tell whether a mesh is a piece of a larger grid, or a block of pencil marks inside one."""
    centre = mesh.corners.mean(axis=0)
    if any(other.area > 1.2 * mesh.area and other.contains(centre) for other in search.meshes):
        return True
    for grid in search.others:
        # A long lattice no wider than a whole puzzle is only that puzzle and its neighbour.
        is_wider = min(grid.rows, grid.columns) > mesh.size or mesh.size < _SIZE
        has_more_cells = is_wider and grid.rows * grid.columns > 1.5 * mesh.size**2
        has_larger_cells = grid.rows * grid.columns > 30 and grid.area > 4 * mesh.area
        if (has_more_cells or has_larger_cells) and cv2.pointPolygonTest(grid.outline, centre.tolist(), False) >= 0:
            return True
    return False


def _one_cell_beyond(body: Lattice) -> Floats:
    """A point one cell out from the middle of each side."""
    points = body.points
    row, column = points.shape[0] // 2, points.shape[1] // 2
    return np.concatenate(
        [2 * points[[0, -1], column] - points[[1, -2], column], 2 * points[row, [0, -1]] - points[row, [1, -2]]]
    )


def _is_clear(lattice: Lattice) -> bool:
    body = lattice.body
    return (
        body.support.shape == (_SIZE, _SIZE)
        and body.cell_size >= _MIN_CLEAR_CELL
        and body.support.mean() >= _CLEAR_SUPPORT
        and body.seen.mean() >= _CLEAR_SEEN
        and _stretch(body) <= _MAX_CLEAR_STRETCH
    )


def _stretch(lattice: Lattice) -> float:
    """How many times longer than wide a circle comes out in the most distorted cell."""
    points = lattice.points[..., 0] + 1j * lattice.points[..., 1]
    across, down = points[1:, 1:] - points[1:, :-1], points[1:, 1:] - points[:-1, 1:]
    # A cell's distortion is a turn plus a reflection. The circle's axes are the sum and the difference of their sizes.
    turn, reflection = np.abs(across - 1j * down), np.abs(across + 1j * down)
    return float(((turn + reflection) / np.maximum(np.abs(turn - reflection), 1e-6)).max())


def _uprightness(mesh: Mesh) -> float:
    across, down = (mesh.points[:, -1] - mesh.points[:, 0]).sum(axis=0), (mesh.points[-1] - mesh.points[0]).sum(axis=0)
    return float(across[0] + down[1])


def _resize(grey: Pixels, scale: float) -> tuple[Pixels, Floats]:
    """A resized copy, and the homography from it back to the original."""
    height, width = grey.shape
    scale = min(scale, _MAX_VIEW_SIDE / max(height, width))
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    x, y = width / size[0], height / size[1]
    while grey.shape[1] >= 2 * size[0] and grey.shape[0] >= 2 * size[1]:  # Exact halving is many times faster.
        grey = cv2.resize(grey, (grey.shape[1] // 2, grey.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    view = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    return view, np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
