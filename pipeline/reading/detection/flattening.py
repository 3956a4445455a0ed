"""Takes the paper's bends out of a grid, and cuts the flat board into cell images."""

from dataclasses import replace

import cv2
import numpy as np

from ...inputs.arrays import Floats, Ints, Pixels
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
_MAX_BAND_SAMPLES = 150_000
"""A board is sampled in bands. The samples' places take more memory than the picture, and a phone has little."""


def flatten(picture: Pixels, mesh: Mesh, cell: int = CELL, margin: int = MARGIN) -> Pixels:
    """Return the bounding rectangle, with `cell` pixels to a cell and a margin, from any copy of the mesh's picture."""
    return _flatten_part(picture, mesh, range(mesh.height), range(mesh.width), cell, margin)


def flatten_cells(picture: Pixels, mesh: Mesh, cells: Ints, cell: int, margin: int) -> Pixels:
    """Return the images of one or more cells, as `cut_cells` would. Only the rectangle round them is flattened."""
    positions = mesh.positions[cells]
    (top, left), (bottom, right) = positions.min(axis=0), positions.max(axis=0) + 1
    part = _flatten_part(picture, mesh, range(top, bottom), range(left, right), cell, margin)
    crop = cell + 2 * margin
    return np.stack([part[y : y + crop, x : x + crop] for y, x in (positions - (top, left)) * cell])


def _flatten_part(picture: Pixels, mesh: Mesh, rows: range, columns: range, cell: int, margin: int) -> Pixels:
    mesh = mesh.resized_to(frame_of(picture))
    # Sampling a large grid sparsely would drop thin pencil strokes, so shrink it first and then oversample.
    while mesh.cell_size > 3 * cell:
        picture, mesh = _halve(picture, mesh)
    oversampling = 2 if mesh.cell_size > 1.25 * cell else 1
    width, height = len(columns) * cell + 2 * margin, len(rows) * cell + 2 * margin

    def place_knots(side: int) -> Floats:
        knots = (np.arange(side * oversampling // _KNOT_SPACING + 3) - 0.5) * _KNOT_SPACING
        return (knots / oversampling - margin) / cell

    knots = mesh.locate(columns.start + place_knots(width), rows.start + place_knots(height))
    step = max(_MAX_BAND_SAMPLES // (width * oversampling * _KNOT_SPACING), 1)
    band_height = step * _KNOT_SPACING // oversampling
    board = np.empty((height, width, *picture.shape[2:]), picture.dtype)
    for index, top in enumerate(range(0, height, band_height)):
        band, band_knots = board[top : top + band_height], knots[index * step : (index + 1) * step + 2]
        band[:] = _sample_band(picture, band_knots, width, len(band), oversampling)
    return board


def _sample_band(picture: Pixels, knots: Floats, width: int, height: int, oversampling: int) -> Pixels:
    across, down = cv2.split(knots)
    rows, columns = _find_span(down, picture.shape[0]), _find_span(across, picture.shape[1])
    source, is_coloured = picture[rows, columns], picture.ndim == 3
    if is_coloured:  # OpenCV samples four channels twice as fast as three.
        source = cv2.cvtColor(source, cv2.COLOR_BGR2BGRA)
    inside = tuple(slice(_KNOT_SPACING, _KNOT_SPACING + side * oversampling) for side in (height, width))
    x, y = (
        cv2.resize(axis, None, fx=_KNOT_SPACING, fy=_KNOT_SPACING)
        for axis in (across - columns.start, down - rows.start)
    )
    band = cv2.remap(source, x[inside], y[inside], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if oversampling > 1:
        band = cv2.resize(band, (width, height), interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(band, cv2.COLOR_BGRA2BGR) if is_coloured else band


def _find_span(positions: Floats, length: int) -> slice:
    """Return the pixels of one axis that are needed to interpolate at some positions."""
    first, last = (min(max(int(each), 0), length - 1) for each in (positions.min(), positions.max()))
    return slice(first, last + 2)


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
