"""Picture and mesh -> a flat board -> 81 cell images."""

import cv2
import numpy as np

from ..arrays import Pixels
from .mesh import Mesh

CELL = 40
"""Pixels a cell in a flat board."""
MARGIN = 4
"""Pixels kept around each cell, because handwriting runs over the lines."""
CROP = CELL + 2 * MARGIN
_KNOT_SPACING = 8
"""The mesh is evaluated at every eighth sample and interpolated between, which is as exact and much faster."""


def flatten(picture: Pixels, mesh: Mesh, cell: int = CELL, margin: int = MARGIN) -> Pixels:
    """The grid with the paper's bends taken out: a square of 9 * cell + 2 * margin pixels."""
    # Sampling a large grid sparsely would drop thin pencil strokes, so shrink it first and then oversample.
    while mesh.cell_size > 3 * cell:
        picture, mesh = _halved(picture, mesh)
    oversampling = 2 if mesh.cell_size > 1.25 * cell else 1
    side = 9 * cell + 2 * margin
    knots = (np.arange(side * oversampling // _KNOT_SPACING + 3) - 0.5) * _KNOT_SPACING
    positions = (knots / oversampling - margin) / cell
    inside = slice(_KNOT_SPACING, _KNOT_SPACING + side * oversampling)
    x, y = (
        cv2.resize(axis, None, fx=_KNOT_SPACING, fy=_KNOT_SPACING)
        for axis in cv2.split(mesh.locate(positions, positions))
    )
    board = cv2.remap(picture, x[inside, inside], y[inside, inside], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(board, (side, side), interpolation=cv2.INTER_AREA)


def cut(board: Pixels, cell: int = CELL) -> Pixels:
    """(81, crop, crop, 3): the cells of a flat board in reading order, each with the board's margin."""
    crop = len(board) - 8 * cell
    return np.stack(
        [board[y : y + crop, x : x + crop] for y in range(0, 9 * cell, cell) for x in range(0, 9 * cell, cell)]
    )


def _halved(picture: Pixels, mesh: Mesh) -> tuple[Pixels, Mesh]:
    even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), mesh.scaled(0.5)
