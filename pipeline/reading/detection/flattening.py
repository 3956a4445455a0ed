"""Takes the paper's bends out of a grid, and cuts the flat board into cell images."""

import cv2
import numpy as np

from ...inputs.arrays import Pixels
from .mesh import Mesh, frame_of

CELL = 40
"""The pixels to a cell in a flat board."""
MARGIN = 4
"""The pixels kept around each cell, because handwriting runs over the lines."""
CROP = CELL + 2 * MARGIN
_KNOT_SPACING = 8
"""The mesh is evaluated at every eighth sample and interpolated between, which is as exact and much faster."""


def flatten(picture: Pixels, mesh: Mesh, cell: int = CELL, margin: int = MARGIN) -> Pixels:
    """Return the grid as a square of `size * cell + 2 * margin` pixels, from any copy of the mesh's picture."""
    mesh = mesh.resized_to(frame_of(picture))
    # Sampling a large grid sparsely would drop thin pencil strokes, so shrink it first and then oversample.
    while mesh.cell_size > 3 * cell:
        picture, mesh = _halve(picture, mesh)
    oversampling = 2 if mesh.cell_size > 1.25 * cell else 1
    side = mesh.size * cell + 2 * margin
    knots = (np.arange(side * oversampling // _KNOT_SPACING + 3) - 0.5) * _KNOT_SPACING
    positions = (knots / oversampling - margin) / cell
    inside = slice(_KNOT_SPACING, _KNOT_SPACING + side * oversampling)
    x, y = (
        cv2.resize(axis, None, fx=_KNOT_SPACING, fy=_KNOT_SPACING)
        for axis in cv2.split(mesh.locate(positions, positions))
    )
    board = cv2.remap(picture, x[inside, inside], y[inside, inside], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(board, (side, side), interpolation=cv2.INTER_AREA)


def cut_cells(board: Pixels, cell: int = CELL) -> Pixels:
    """Return the (cells, crop, crop, 3) cells of a flat board in reading order, each with the board's margin."""
    size = len(board) // cell
    crop = len(board) - (size - 1) * cell
    starts = range(0, size * cell, cell)
    return np.stack([board[y : y + crop, x : x + crop] for y in starts for x in starts])


def _halve(picture: Pixels, mesh: Mesh) -> tuple[Pixels, Mesh]:
    even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
    half = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return half, Mesh(mesh.points, frame_of(even)).resized_to(frame_of(half))
