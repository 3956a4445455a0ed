"""Fits a mesh to the printed lines, so that they are straight in the flattened photo.

The finder's crossings are off by a few hundredths of a cell. The reader does not mind, but the eye sees waves.
"""

from dataclasses import replace

import numpy as np

from ...inputs.arrays import Flags, Floats, Pixels
from ...reading.detection.flattening import flatten
from ...reading.detection.mesh import Mesh

_CELL, _MARGIN = 64, 32
_REACH = 7
"""How many pixels to each side of its place a line is looked for."""
_MIN_CONTRAST = 6
"""A line that stands out by fewer grey levels than this is left where it is."""
_PEAK_SHARE = 0.4
"""The middle of a line is that of the part which lies within this share of its contrast from its peak."""
_DARK_PAPER = 100
_MAX_WAVIER = 2
"""On photos of paper, a mesh gets up to 1.5 times as wavy by snapping. Much more means that it has failed."""


def snap_to_lines(picture: Pixels, mesh: Mesh) -> Mesh:
    """Return the mesh with each crossing moved onto the middle of the two lines that cross there."""
    green = flatten(np.ascontiguousarray(picture[..., 1]), mesh, _CELL, _MARGIN).astype(np.float32)
    sample = green[::5, ::5]
    has_light_lines = np.median(sample) < min(sample.mean(), _DARK_PAPER)
    ink = green if has_light_lines else -green
    down, across = _measure_offsets(ink, mesh.has_cell), _measure_offsets(ink.T, mesh.has_cell.T).T
    per_row, per_column = np.gradient(mesh.points, axis=(0, 1))
    snapped = mesh.points + down[..., None] * per_row + across[..., None] * per_column
    # Where the lines are faint or missing, as in many apps, the edges of shaded cells pull the crossings astray.
    if _measure_waviness(snapped) > _MAX_WAVIER * _measure_waviness(mesh.points):
        return mesh
    return replace(mesh, points=snapped)


def _measure_waviness(points: Floats) -> float:
    """Return how far a mesh's crossings lie from the middle of their neighbours, all in all."""
    return float(np.linalg.norm(np.diff(points, 2, axis=0)) + np.linalg.norm(np.diff(points, 2, axis=1)))


def _measure_offsets(ink: Floats, has_cell: Flags) -> Floats:
    """Return how far below each crossing its level line runs, in cells, with shape (rows + 1, columns + 1)."""
    steps = np.arange(-_REACH, _REACH) + 0.5
    padded = np.pad(has_cell, 1)
    # A level line is printed wherever there is a cell above or below it.
    has_line = padded[:-1] | padded[1:]
    offsets = np.zeros((len(has_line), has_line.shape[1] - 1))
    for row, column in np.ndindex(offsets.shape):
        y, x = _MARGIN + row * _CELL, _MARGIN + column * _CELL
        left = x - _CELL // 2 if has_line[row, column] else x
        right = x + _CELL // 2 if has_line[row, column + 1] else x
        if left == right:
            continue
        # A line has ink nearly all along. Writing, a cage's dashes and the line that crosses it do not.
        profile = np.sort(ink[y - _REACH : y + _REACH, left:right], axis=1)[:, (right - left) // 8]
        contrast = np.ptp(profile)
        if contrast >= _MIN_CONTRAST:
            weights = np.maximum(profile - profile.max() + _PEAK_SHARE * contrast, 0)
            offsets[row, column] = steps @ weights / weights.sum() / _CELL
    return offsets
