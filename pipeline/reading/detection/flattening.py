"""Takes the paper's bends out of a grid, and cuts the flat board into cell images."""

from dataclasses import replace

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from .mesh import Mesh, frame_of

CELL = 40
"""The pixels to a cell in a flat board."""
MARGIN = 4
"""The pixels kept around each cell, because handwriting runs over the lines."""
SURROUND = 32
"""The widest margin that any stage looks at, which shows clues that are printed beside a grid."""
CROP = CELL + 2 * MARGIN
_KNOT_SPACING = 8
"""The mesh is evaluated at every eighth sample and interpolated between, which is as exact and much faster."""
_MAX_BAND_SAMPLES = 300_000
"""A board is sampled in bands. The samples' places take more memory than the picture, and a phone has little."""


def flatten(picture: Pixels, mesh: Mesh, cell: int = CELL, margin: int = MARGIN) -> Pixels:
    """Return the bounding rectangle, with `cell` pixels to a cell and a margin, from any copy of the mesh's picture."""
    mesh = mesh.resized_to(frame_of(picture))
    # Sampling a large grid sparsely would drop thin pencil strokes, so shrink it first and then oversample.
    while mesh.cell_size > 3 * cell:
        picture, mesh = _halve(picture, mesh)
    oversampling = 2 if mesh.cell_size > 1.25 * cell else 1
    width, height = mesh.width * cell + 2 * margin, mesh.height * cell + 2 * margin

    def place_knots(side: int) -> Floats:
        knots = (np.arange(side * oversampling // _KNOT_SPACING + 3) - 0.5) * _KNOT_SPACING
        return (knots / oversampling - margin) / cell

    knots = mesh.locate(place_knots(width), place_knots(height))
    step = max(_MAX_BAND_SAMPLES // (width * oversampling * _KNOT_SPACING), 1)
    rows = step * _KNOT_SPACING // oversampling
    board = np.empty((height, width, *picture.shape[2:]), picture.dtype)
    for index, top in enumerate(range(0, height, rows)):
        band_knots = knots[index * step : (index + 1) * step + 2]
        board[top : top + rows] = _sample_band(picture, band_knots, width, min(rows, height - top), oversampling)
    return board


def _sample_band(picture: Pixels, knots: Floats, width: int, height: int, oversampling: int) -> Pixels:
    inside = tuple(slice(_KNOT_SPACING, _KNOT_SPACING + side * oversampling) for side in (height, width))
    x, y = (cv2.resize(axis, None, fx=_KNOT_SPACING, fy=_KNOT_SPACING) for axis in cv2.split(knots))
    band = cv2.remap(picture, x[inside], y[inside], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return band if oversampling == 1 else cv2.resize(band, (width, height), interpolation=cv2.INTER_AREA)


def trim_margin(board: Pixels, margin: int) -> Pixels:
    """Return a flat board that has CELL pixels to a cell and its SURROUND, with only a narrower margin."""
    inside = slice(SURROUND - margin, margin - SURROUND)
    return board[inside, inside]


def cut_cells(board: Pixels, cell: int = CELL) -> Pixels:
    """Return the (cells, crop, crop, 3) cells of a flat board in reading order, each with the board's margin.

    A figure's holes are among them. `Mesh.has_cell.ravel()` picks out the others.
    """
    crop = cell + len(board) % cell
    tops, lefts = (range(0, side - crop + 1, cell) for side in board.shape[:2])
    return np.stack([board[y : y + crop, x : x + crop] for y in tops for x in lefts])


def _halve(picture: Pixels, mesh: Mesh) -> tuple[Pixels, Mesh]:
    even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
    half = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return half, replace(mesh, frame=frame_of(even)).resized_to(frame_of(half))
