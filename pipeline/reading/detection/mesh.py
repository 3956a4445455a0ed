"""The mesh: where a grid's line crossings lie in a picture."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats

Point = tuple[float, float]

_STIFFNESS = 0.5
"""The weight of the smoothness penalty. Higher values flatten real folds."""
_MAX_NUDGE, _STRAY_ROUNDS = 0.05, 6
"""A crossing is stray if smoothing moves it by more than this part of a cell."""
_DIGIT_REACH = 0.3
"""How far a digit may reach from the centre of its cell, in cells."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """`points[row, column]` is a crossing's (x, y), with shape (size + 1, size + 1, 2).

    The points are in the pixels of a picture whose width and height are `frame`.
    """

    points: Floats
    frame: tuple[int, int]

    @property
    def size(self) -> int:
        """The number of cells each way."""
        return len(self.points) - 1

    @cached_property
    def corners(self) -> Floats:
        """The (4, 2) corners, clockwise from the outer corner of r1c1."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @property
    def centres(self) -> Floats:
        """The (cells, 2) centres, in reading order."""
        return find_cell_centres(self.points).reshape(-1, 2)

    @cached_property
    def area(self) -> float:
        """The area within the corners, in pixels."""
        return float(cv2.contourArea(self.corners.astype(np.float32)))

    @property
    def is_mirrored(self) -> bool:
        """Whether the board shows mirrored in the picture, as it does in a selfie camera's."""
        (right, down), (left, lower) = self.corners[2] - self.corners[0], self.corners[3] - self.corners[1]
        return bool(right * lower - down * left < 0)

    @property
    def cell_size(self) -> float:
        """The side, in pixels, of a square as large as the average cell."""
        return float(np.sqrt(self.area)) / self.size

    @cached_property
    def cut_off(self) -> Flags:
        """For each cell, whether its digit may lie partly outside the picture."""
        steps = (np.arange(self.size)[:, None] + [0.5 - _DIGIT_REACH, 0.5 + _DIGIT_REACH]).ravel()
        probes = self.locate(steps, steps)
        outside = ((probes < -0.5) | (probes > np.array(self.frame) - 0.5)).any(axis=2)
        return np.asarray(outside.reshape(self.size, 2, self.size, 2).any(axis=(1, 3))).ravel()

    @property
    def touches_edge(self) -> bool:
        """Whether one more row or column would not fit into the picture."""
        beyond, middle = np.array([-1, self.size + 1]), np.array([self.size / 2])
        probes = np.concatenate([self.locate(beyond, middle)[0], self.locate(middle, beyond)[:, 0]])
        return bool(((probes < 0) | (probes > np.array(self.frame) - 1)).any())

    def list_landmarks(self) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
        """Return the corners and the cells' centres as plain numbers, to a tenth of a pixel."""
        corners, centres = (
            tuple((round(x, 1), round(y, 1)) for x, y in points.tolist()) for points in (self.corners, self.centres)
        )
        return corners, centres

    def turned(self, quarters: int) -> Mesh:
        """Return the mesh whose board is this one's, turned anticlockwise."""
        return Mesh(np.rot90(self.points, quarters).copy(), self.frame)

    def mirrored(self) -> Mesh:
        """Return the mesh whose board is this one's, with left and right exchanged."""
        return Mesh(self.points[:, ::-1].copy(), self.frame)

    def shifted(self, across: float, down: float) -> Mesh:
        """Return the mesh moved along its own rows and columns, by fractions of a cell."""
        lines = np.arange(self.size + 1)
        return Mesh(self.locate(lines + across, lines + down), self.frame)

    def smoothed(self) -> Mesh:
        """Return the mesh with each cell nudged towards the shape that perspective alone would give it.

        That evens out the finder's jitter, and leaves a fold along a row or a column as sharp as it was. A crossing
        that this moves far was misplaced, as by print beside the border, and is put where its neighbours would have it.
        """
        smooth = self._smooth_once()
        is_stray = np.linalg.norm(smooth.points - self.points, axis=2, keepdims=True) > _MAX_NUDGE * self.cell_size
        for _ in range(_STRAY_ROUNDS if is_stray.any() else 0):
            smooth = Mesh(np.where(is_stray, smooth.points, self.points), self.frame)._smooth_once()
        return smooth

    def _smooth_once(self) -> Mesh:
        count = self.size + 1
        lines = np.arange(float(count))
        board = np.dstack(np.meshgrid(lines, lines))
        flat = cv2.perspectiveTransform(board, cv2.findHomography(board.reshape(-1, 2), self.points.reshape(-1, 2))[0])
        # This is least squares with a penalty on twist. In a cosine basis, it is one gain for each pair of frequencies.
        cosines = np.cos(np.pi * np.outer(lines, lines + 0.5) / count)
        cosines /= np.linalg.norm(cosines, axis=1, keepdims=True)
        roughness = 2 - 2 * np.cos(np.pi * lines / count)
        gains = 1 / (1 + _STIFFNESS * np.outer(roughness, roughness))
        bends = np.moveaxis(self.points - flat, 2, 0)
        smooth_bends = cosines.T @ (cosines @ bends @ cosines.T * gains) @ cosines
        return Mesh(flat + np.moveaxis(smooth_bends, 0, 2), self.frame)

    def resized_to(self, frame: tuple[int, int]) -> Mesh:
        """Return the same mesh in a copy of its picture that has another width and height."""
        if frame == self.frame:
            return self
        return Mesh((self.points + 0.5) * (np.array(frame) / self.frame) - 0.5, frame)

    def contains(self, point: Floats) -> bool:
        """Tell whether a point lies within the corners."""
        return cv2.pointPolygonTest(self.corners.astype(np.float32), (float(point[0]), float(point[1])), False) >= 0

    def locate(self, columns: Floats, rows: Floats) -> Floats:
        """Return the (len(rows), len(columns), 2) picture points at board positions, which count cells from 0.

        Positions within a cell are interpolated, and those outside the board continue its outermost cells.
        """
        across, down = self._blend_weights(columns), self._blend_weights(rows)
        return np.dstack([down @ self.points[..., axis].astype(np.float32) @ across.T for axis in (0, 1)])

    def _blend_weights(self, positions: Floats) -> Floats:
        before = np.clip(np.floor(positions).astype(int), 0, self.size - 1)
        weights = np.zeros((len(positions), self.size + 1), np.float32)
        weights[np.arange(len(positions)), before] = 1 - (positions - before)
        weights[np.arange(len(positions)), before + 1] = positions - before
        return weights


def find_cell_centres(crossings: Floats) -> Floats:
    """Return the (rows, columns, 2) centres among the (rows + 1, columns + 1, 2) crossings of any lattice."""
    return np.asarray((crossings[:-1, :-1] + crossings[:-1, 1:] + crossings[1:, :-1] + crossings[1:, 1:]) / 4)


def frame_of(picture: Floats) -> tuple[int, int]:
    """Return a picture's width and height."""
    return picture.shape[1], picture.shape[0]
