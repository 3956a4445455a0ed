"""The mesh: where a grid's 10x10 line crossings lie in a picture."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Flags, Floats

LINES = 10
_STIFFNESS = 0.5
"""The most that leaves meshes of sharply folded paper no worse."""
_DIGIT_REACH = 0.3
"""Cells from its centre that a digit may reach."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """`points[row, column]` is a crossing's (x, y), shape (10, 10, 2). Never mirrored."""

    points: Floats

    @property
    def corners(self) -> Floats:
        """(4, 2), clockwise from the outer corner of r1c1."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @property
    def centres(self) -> Floats:
        """(81, 2), in reading order."""
        return cell_centres(self.points).reshape(81, 2)

    @property
    def area(self) -> float:
        return float(cv2.contourArea(self.corners.astype(np.float32)))

    @property
    def cell_size(self) -> float:
        """The side, in pixels, of a square as large as the average cell."""
        return float(np.sqrt(self.area)) / 9

    def turned(self, quarters: int) -> Mesh:
        """The mesh whose board is this one's turned anticlockwise."""
        return Mesh(np.rot90(self.points, quarters).copy())

    def smoothed(self) -> Mesh:
        """With each cell nudged towards the shape that perspective alone gives it.

        That evens out the finder's jitter, and leaves a fold along a row or a column as sharp as it was.
        """
        board = np.dstack(np.meshgrid(np.arange(float(LINES)), np.arange(float(LINES))))
        flat = cv2.perspectiveTransform(board, cv2.findHomography(board.reshape(-1, 2), self.points.reshape(-1, 2))[0])
        # Least squares with a penalty on twist, which in a cosine basis is one gain for each pair of frequencies.
        roughness = 2 - 2 * np.cos(np.pi * np.arange(LINES) / LINES)
        gains = 1 / (1 + _STIFFNESS * np.outer(roughness, roughness))
        bends = [cv2.idct(cv2.dct(self.points[..., axis] - flat[..., axis]) * gains) for axis in (0, 1)]
        return Mesh(flat + np.dstack(bends))

    def scaled(self, factor: float | Floats) -> Mesh:
        """The same mesh in a resized copy of the picture; `factor` may be one for x and one for y."""
        return Mesh((self.points + 0.5) * factor - 0.5)

    def contains(self, point: Floats) -> bool:
        return cv2.pointPolygonTest(self.corners.astype(np.float32), (float(point[0]), float(point[1])), False) >= 0

    def locate(self, columns: Floats, rows: Floats) -> Floats:
        """(len(rows), len(columns), 2): the picture's points at board positions, which count cells from 0 to 9.

        Bilinear within a cell; positions outside the board continue the outermost cells.
        """
        across, down = _blend_weights(columns), _blend_weights(rows)
        return np.dstack([down @ self.points[..., axis].astype(np.float32) @ across.T for axis in (0, 1)])

    def cut_off(self, width: int, height: int) -> Flags:
        """(81,): the cells whose digit may lie partly outside the picture."""
        steps = (np.arange(9)[:, None] + [0.5 - _DIGIT_REACH, 0.5 + _DIGIT_REACH]).ravel()
        probes = self.locate(steps, steps)
        outside = ((probes < -0.5) | (probes > [width - 0.5, height - 0.5])).any(axis=2)
        return np.asarray(outside.reshape(9, 2, 9, 2).any(axis=(1, 3))).ravel()


def cell_centres(crossings: Floats) -> Floats:
    """(rows, columns, 2) from the (rows + 1, columns + 1, 2) crossings of any lattice."""
    return np.asarray((crossings[:-1, :-1] + crossings[:-1, 1:] + crossings[1:, :-1] + crossings[1:, 1:]) / 4)


def _blend_weights(positions: Floats) -> Floats:
    before = np.clip(np.floor(positions).astype(int), 0, LINES - 2)
    weights = np.zeros((len(positions), LINES), np.float32)
    weights[np.arange(len(positions)), before] = 1 - (positions - before)
    weights[np.arange(len(positions)), before + 1] = positions - before
    return weights
