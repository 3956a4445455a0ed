"""The mesh: where a grid's line crossings lie in a picture."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Ints
from ...puzzle.figures import ONE_GRID, Origins

Point = tuple[float, float]

_STIFFNESS = 0.5
"""The weight of the smoothness penalty. Higher values flatten real folds."""
_MAX_NUDGE, _STRAY_ROUNDS = 0.05, 6
"""A crossing is stray if smoothing moves it by more than this part of a cell."""
_DIGIT_REACH = 0.3
"""How far a digit may reach from the centre of its cell, in cells."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """`points[row, column]` is a crossing's (x, y), with shape (height + 1, width + 1, 2).

    The points are in the pixels of a picture whose width and height are `frame`. A figure of overlapping grids has
    the row and column of each grid's top left cell in `origins`, in reading order. Its points cover its bounding
    rectangle, holes included, but whatever is given for each cell is given only for the cells that exist.
    """

    points: Floats
    frame: tuple[int, int]
    origins: Origins = ONE_GRID

    @property
    def height(self) -> int:
        """The number of rows in the whole figure."""
        return len(self.points) - 1

    @property
    def width(self) -> int:
        """The number of columns in the whole figure."""
        return len(self.points[0]) - 1

    @property
    def size(self) -> int:
        """The number of cells each way in one grid."""
        return self.height - self.origins[-1][0]

    @cached_property
    def has_cell(self) -> Flags:
        """The (height, width) flags that tell cells from holes."""
        flags = np.zeros((self.height, self.width), bool)
        for row, column in self.origins:
            flags[row : row + self.size, column : column + self.size] = True
        return flags

    @cached_property
    def has_crossing(self) -> Flags:
        """The (height + 1, width + 1) flags of the points that are a corner of some cell."""
        return find_corner_flags(self.has_cell)

    @cached_property
    def positions(self) -> Ints:
        """The (cells, 2) row and column of each cell, in reading order."""
        return np.argwhere(self.has_cell)

    @cached_property
    def corners(self) -> Floats:
        """The (4, 2) corners of the bounding rectangle, clockwise from the top left."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @property
    def centres(self) -> Floats:
        """The (cells, 2) centres, in reading order."""
        return np.asarray(find_cell_centres(self.points)[self.has_cell])

    @cached_property
    def area(self) -> float:
        """The area that the cells cover, in pixels."""
        return float(cv2.contourArea(self.corners.astype(np.float32)) * self.has_cell.mean())

    @property
    def is_mirrored(self) -> bool:
        """Whether the board shows mirrored in the picture, as it does in a selfie camera's."""
        (right, down), (left, lower) = self.corners[2] - self.corners[0], self.corners[3] - self.corners[1]
        return bool(right * lower - down * left < 0)

    @cached_property
    def cell_size(self) -> float:
        """The side, in pixels, of a square as large as the average cell."""
        return float(np.sqrt(self.area / len(self.positions)))

    @cached_property
    def cut_off(self) -> Flags:
        """For each cell, whether its digit may lie partly outside the picture."""
        return self.cut_depths > 0

    @cached_property
    def cut_depths(self) -> Floats:
        """For each cell, how far its digit may reach beyond the picture, as a share of its reach from the centre."""
        reach = [0.5 - _DIGIT_REACH, 0.5 + _DIGIT_REACH]
        probes = self.locate(*(np.add.outer(np.arange(count), reach).ravel() for count in (self.width, self.height)))
        beyond = np.maximum(-0.5 - probes, probes + 0.5 - self.frame).max(axis=2)
        deepest = beyond.reshape(self.height, 2, self.width, 2).max(axis=(1, 3))[self.has_cell]
        return np.asarray(np.clip(deepest / (_DIGIT_REACH * self.cell_size), 0, 1))

    @property
    def touches_edge(self) -> bool:
        """Whether one more row or column would not fit into the picture."""
        columns, rows = (np.array([-1, count / 2, count + 1]) for count in (self.width, self.height))
        probes = self.locate(columns, rows)[[0, 1, 1, 2], [1, 0, 2, 1]]
        return bool(((probes < 0) | (probes > np.array(self.frame) - 1)).any())

    def list_landmarks(self) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
        """Return the corners and the cells' centres as plain numbers, to a tenth of a pixel."""
        corners, centres = (
            tuple((round(x, 1), round(y, 1)) for x, y in points.tolist()) for points in (self.corners, self.centres)
        )
        return corners, centres

    def split(self) -> tuple[Mesh, ...]:
        """Return one plain square mesh for each origin."""
        if self.origins == ONE_GRID:  # It keeps what has been worked out about it.
            return (self,)
        lines = self.size + 1
        return tuple(Mesh(self.points[y : y + lines, x : x + lines], self.frame) for y, x in self.origins)

    def turned(self, quarters: int) -> Mesh:
        """Return the mesh whose board is this one's, turned anticlockwise."""
        return self._rearranged(lambda array: np.rot90(array, quarters))

    def mirrored(self) -> Mesh:
        """Return the mesh whose board is this one's, with left and right exchanged."""
        return self._rearranged(np.fliplr)

    def _rearranged(self, move: Callable[[Floats], Floats]) -> Mesh:
        # An array with an element for each place that a grid could start at turns just as the figure does.
        starts = np.zeros((self.height - self.size + 1, self.width - self.size + 1))
        starts[tuple(np.transpose(self.origins))] = 1
        origins = tuple((row, column) for row, column in np.argwhere(move(starts)).tolist())
        return Mesh(move(self.points).copy(), self.frame, origins)

    def shifted(self, across: float, down: float) -> Mesh:
        """Return the mesh moved along its own rows and columns, by fractions of a cell."""
        return replace(self, points=self.locate(np.arange(self.width + 1) + across, np.arange(self.height + 1) + down))

    def smoothed(self) -> Mesh:
        """Return the mesh with each cell nudged towards the shape that perspective alone would give it.

        That evens out the finder's jitter, and leaves a fold along a row or a column as sharp as it was. A crossing
        that this moves far was misplaced, as by print beside the border, and is put where its neighbours would have it.
        """
        smooth = self._smooth_once()
        is_stray = np.linalg.norm(smooth.points - self.points, axis=2, keepdims=True) > _MAX_NUDGE * self.cell_size
        for _ in range(_STRAY_ROUNDS if is_stray.any() else 0):
            smooth = replace(self, points=np.where(is_stray, smooth.points, self.points))._smooth_once()
        return smooth

    def _smooth_once(self) -> Mesh:
        board = np.dstack(np.meshgrid(np.arange(self.width + 1.0), np.arange(self.height + 1.0)))
        flat = cv2.perspectiveTransform(board, cv2.findHomography(board.reshape(-1, 2), self.points.reshape(-1, 2))[0])
        # This is least squares with a penalty on twist. In a cosine basis, it is one gain for each pair of frequencies.
        down, roughness_down = _make_cosine_basis(self.height + 1)
        across, roughness_across = _make_cosine_basis(self.width + 1)
        gains = 1 / (1 + _STIFFNESS * np.outer(roughness_down, roughness_across))
        bends = np.moveaxis(self.points - flat, 2, 0)
        smooth_bends = down.T @ (down @ bends @ across.T * gains) @ across
        return replace(self, points=flat + np.moveaxis(smooth_bends, 0, 2))

    def resized_to(self, frame: tuple[int, int]) -> Mesh:
        """Return the same mesh in a copy of its picture that has another width and height."""
        if frame == self.frame:
            return self
        return Mesh((self.points + 0.5) * (np.array(frame) / self.frame) - 0.5, frame, self.origins)

    def contains(self, point: Floats) -> bool:
        """Tell whether a point lies within the corners."""
        return cv2.pointPolygonTest(self.corners.astype(np.float32), (float(point[0]), float(point[1])), False) >= 0

    def locate(self, columns: Floats, rows: Floats) -> Floats:
        """Return the (len(rows), len(columns), 2) picture points at board positions, which count cells from 0.

        Positions within a cell are interpolated, and those outside the board continue its outermost cells.
        """
        return interpolate_crossings(self.points, columns, rows)


def interpolate_crossings(crossings: Floats, columns: Floats, rows: Floats) -> Floats:
    """Return the (len(rows), len(columns), 2) points at some positions among the crossings of any lattice."""
    across, down = _make_blend_weights(columns, len(crossings[0]) - 1), _make_blend_weights(rows, len(crossings) - 1)
    return np.dstack([down @ crossings[..., axis].astype(np.float32) @ across.T for axis in (0, 1)])


def _make_blend_weights(positions: Floats, cells: int) -> Floats:
    """Return the (len(positions), cells + 1) weights that interpolate between the lines on either side of each."""
    before = np.clip(np.floor(positions).astype(int), 0, cells - 1)
    weights = np.zeros((len(positions), cells + 1), np.float32)
    weights[np.arange(len(positions)), before] = 1 - (positions - before)
    weights[np.arange(len(positions)), before + 1] = positions - before
    return weights


@cache
def _make_cosine_basis(count: int) -> tuple[Floats, Floats]:
    """Return an orthonormal basis with a cosine in each row, and the sum of each one's squared differences."""
    steps = np.arange(count)
    cosines = np.cos(np.pi * np.outer(steps, steps + 0.5) / count)
    return cosines / np.linalg.norm(cosines, axis=1, keepdims=True), 2 - 2 * np.cos(np.pi * steps / count)


def find_corner_flags(cells: Flags) -> Flags:
    """Return, for the (rows, columns) flags of some cells, the (rows + 1, columns + 1) flags of their corners."""
    padded = np.zeros((len(cells) + 2, len(cells[0]) + 2), bool)
    padded[1:-1, 1:-1] = cells
    return np.asarray(padded[:-1, :-1] | padded[:-1, 1:] | padded[1:, :-1] | padded[1:, 1:])


def find_cell_centres(crossings: Floats) -> Floats:
    """Return the (rows, columns, 2) centres among the (rows + 1, columns + 1, 2) crossings of any lattice."""
    return np.asarray((crossings[:-1, :-1] + crossings[:-1, 1:] + crossings[1:, :-1] + crossings[1:, 1:]) / 4)


def frame_of(picture: Floats) -> tuple[int, int]:
    """Return a picture's width and height."""
    return picture.shape[1], picture.shape[0]


def find_inside(points: Floats, outline: Floats, margin: float = 0) -> Flags:
    """Tell, for each of (n, 2) points, whether it lies in a convex polygon, or within a margin of its sides."""
    corners = outline[:, 0] + 1j * outline[:, 1]
    sides = np.roll(corners, -1) - corners
    offsets = (points[:, 0] + 1j * points[:, 1])[:, None] - corners
    # Turned so that its side lies along the real axis, an offset's imaginary part is the distance from that side.
    distances = (offsets * np.exp(-1j * np.angle(sides))).imag
    return np.asarray((distances >= -margin).all(axis=1) | (distances <= margin).all(axis=1))
