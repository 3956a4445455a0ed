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
_MIN_KEPT_INK = 0.95
"""A straight mesh lies on at least this share of the ink that the found one does. If not, the lines are bent."""
_CELL, _REACH = 48, 6
"""A line is looked for within an eighth of a cell, which keeps clear of digits and pencil marks."""
_MIN_CONTRAST, _MAX_SHIFT = 8, 0.06
"""What stands out by fewer grey levels, or lies a larger part of a cell from where it was found, is not the line."""


def straighten(grey: Pixels, mesh: Mesh) -> Mesh:
    """Return the mesh with straight lines, however they are spaced. One that is photographed or bent stays as it is."""
    (left, top), (right, bottom) = np.maximum(np.sort(mesh.corners, axis=0)[[0, -1]], 0).astype(int).tolist()
    shades = grey[top:bottom:7, left:right:7].ravel()
    counts = np.bincount(shades, minlength=1)
    if counts.max() <= _MIN_FLAT_SHARE * len(shades):
        return mesh
    board = np.dstack(np.meshgrid(np.arange(mesh.width + 1.0), np.arange(mesh.height + 1.0)))
    homography = cv2.findHomography(board[mesh.has_crossing], mesh.points[mesh.has_crossing], cv2.LMEDS)[0]
    if homography is None:
        return mesh
    found = cv2.perspectiveTransform(mesh.points.astype(float), np.linalg.inv(homography))
    columns, rows = np.median(found[..., 0], axis=0), np.median(found[..., 1], axis=1)
    lines = np.dstack(np.meshgrid(_mend_borders(columns), _mend_borders(rows)))
    straight = replace(mesh, points=cv2.perspectiveTransform(lines, homography))

    flat = flatten(grey, straight, _CELL, _REACH)
    down, across = _measure_shifts(flat), _measure_shifts(flat.T)
    points = straight.locate(np.arange(mesh.width + 1) + across, np.arange(mesh.height + 1) + down)
    straight, paper = replace(mesh, points=points), int(counts.argmax())
    is_bent = _measure_line_ink(grey, straight, paper) < _MIN_KEPT_INK * _measure_line_ink(grey, mesh, paper)
    return mesh if is_bent else straight


def _mend_borders(lines: Floats) -> Floats:
    """Return the places of parallel lines, with a border that was found on some button beyond it moved back."""
    mended, pitch = lines.copy(), np.median(np.diff(lines))
    for border, expected in ((0, lines[1] - pitch), (-1, lines[-2] + pitch)):
        if abs(lines[border] - expected) > _REACH / _CELL:
            mended[border] = expected
    return mended


def _measure_line_ink(grey: Pixels, mesh: Mesh, paper: int) -> float:
    """Return how far the strongest shade that is close to each of a mesh's edges is from the paper's, on average."""
    beside, inks = np.linspace(-_MAX_SHIFT, _MAX_SHIFT, 9), []
    for turned in (mesh, mesh.turned(1)):
        probes = turned.locate(
            np.arange(turned.width) + 0.5, np.add.outer(np.arange(turned.height + 1), beside).ravel()
        )
        shades = cv2.remap(grey, probes[..., 0], probes[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        inks.append(np.abs(shades.astype(int) - paper).reshape(-1, len(beside), turned.width).max(axis=1).mean())
    # Where there are no lines, the two meshes must come out even.
    return float(np.mean(inks)) + _MIN_CONTRAST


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
