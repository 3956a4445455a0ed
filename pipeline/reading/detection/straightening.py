"""Lays a mesh exactly on the straight lines of a screenshot or a PDF's page.

The finder places a crossing to about a thirtieth of a cell, and can only guess at one that has no lines or is cropped.
A killer's sums and an app's pencil marks may be a few pixels tall, so there that is worth mending.
"""

from dataclasses import replace

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from .flattening import flatten
from .mesh import Mesh

_MIN_FLAT_SHARE = 0.2
"""A grid that has this share of its pixels in exactly one shade was not photographed."""
_MAX_JITTER, _MIN_STRAIGHT_SHARE = 0.1, 0.7
"""A grid's lines are straight if this share of its crossings lie within this part of a cell of straight ones."""
_CELL, _REACH = 48, 6
"""A line is looked for within an eighth of a cell, which keeps clear of digits and pencil marks."""
_MIN_CONTRAST, _MAX_SHIFT = 8, 0.06
"""What stands out by fewer grey levels, or lies a larger part of a cell from where it was found, is not the line."""


def straighten(grey: Pixels, mesh: Mesh) -> Mesh:
    """Return the mesh with straight lines, however they are spaced. One that is photographed or bent stays as it is."""
    (left, top), (right, bottom) = np.maximum(np.sort(mesh.corners, axis=0)[[0, -1]], 0).astype(int).tolist()
    shades = grey[top:bottom:7, left:right:7].ravel()
    if np.bincount(shades, minlength=1).max() <= _MIN_FLAT_SHARE * len(shades):
        return mesh
    board = np.dstack(np.meshgrid(np.arange(mesh.width + 1.0), np.arange(mesh.height + 1.0)))
    homography = cv2.findHomography(board[mesh.has_crossing], mesh.points[mesh.has_crossing], cv2.LMEDS)[0]
    if homography is None:
        return mesh
    found = cv2.perspectiveTransform(mesh.points.astype(float), np.linalg.inv(homography))
    lines = np.dstack(np.meshgrid(np.median(found[..., 0], axis=0), np.median(found[..., 1], axis=1)))
    if (np.linalg.norm(found - lines, axis=2) < _MAX_JITTER).mean() < _MIN_STRAIGHT_SHARE:
        return mesh
    straight = replace(mesh, points=cv2.perspectiveTransform(lines, homography))

    flat = flatten(grey, straight, _CELL, _REACH)
    down, across = _measure_shifts(flat), _measure_shifts(flat.T)
    points = straight.locate(np.arange(mesh.width + 1) + across, np.arange(mesh.height + 1) + down)
    return replace(mesh, points=points)


def _measure_shifts(flat: Pixels) -> Floats:
    """Return how far below its place each level line of a flat board runs, in cells."""
    starts = np.arange(0, len(flat), _CELL)
    # A line has ink all along, so it survives the median. A cage's dashes and the lines that cross it do not.
    profiles = np.median(flat[starts[:, None] + np.arange(2 * _REACH), ::5], axis=2)
    ends = profiles[:, [0, -1]]
    ridges = np.maximum(ends.min(axis=1, keepdims=True) - profiles, profiles - ends.max(axis=1, keepdims=True))
    contrasts = ridges.max(axis=1, keepdims=True)
    weights = np.maximum(ridges - contrasts / 3, 0) * (contrasts >= _MIN_CONTRAST)
    shifts = weights @ (np.arange(-_REACH, _REACH) + 0.5) / np.maximum(weights.sum(axis=1), 1) / _CELL
    return np.asarray(shifts * (np.abs(shifts) < _MAX_SHIFT))
