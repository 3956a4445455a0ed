"""Keeps the names of a hint's columns off whatever is printed around the grid, such as its title."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...inputs.arrays import Flags, Pixels
from ...reading.detection.mesh import Mesh
from .mark import Mark

# Lengths are in the sides of a label.
_STEP, _FURTHEST = 0.25, 3
"""The labels move away from the grid in such steps, and at most this far."""
_BORDER = 0.1
"""Print is looked for this much further out than a label lies, so that the grid's outer line does not count."""
_SAMPLES_IN_A_SIDE = 24
_MIN_CONTRAST, _MIN_EDGES = 40, 8
"""A column has print beside it if the brightness there changes by this much at this many places."""


def place_column_labels(picture: Pixels, mesh: Mesh, marks: Sequence[Mark], *, may_move: bool) -> list[Mark]:
    """Return the marks with the columns' names in the nearest free line above or below the grid.

    If no line is free, they take the one that has room for most, and those that would cover print are left out. Unless
    they `may_move`, that is the line in which they are. The picture must have no marks on it yet.
    """
    labels = [mark for mark in marks if mark.role == "heading" and mark.points[0][1] < 0]
    if not labels:
        return list(marks)
    size, line = labels[0].size, labels[0].points[0][1]
    # In their own line, labels beyond the picture's edge are the painter's to move onto it.
    is_taken, _ = _inspect_line(picture, mesh, line, size)
    for other in _list_lines(mesh, line, size) if may_move else ():
        if not is_taken.any():
            break
        has_print, is_cut_off = _inspect_line(picture, mesh, other, size)
        if (has_print | is_cut_off).sum() < is_taken.sum():
            line, is_taken = other, has_print | is_cut_off
    moved = (replace(label, points=((label.points[0][0], line),)) for label in labels)
    others = [mark for mark in marks if mark not in labels]
    return [*(label for label in moved if not is_taken[int(label.points[0][0])]), *others]


def _list_lines(mesh: Mesh, own: float, size: float) -> list[float]:
    """Return the other heights at which the labels may stand, beginning with the nearest to the grid."""
    distances = [size * _STEP * step - own for step in range(round(_FURTHEST / _STEP) + 1)]
    return [line for distance in distances for line in (-distance, mesh.height + distance)][1:]


def _inspect_line(picture: Pixels, mesh: Mesh, line: float, size: float) -> tuple[Flags, Flags]:
    """Tell for each column whether it has print in a line of labels, and whether the picture ends there.

    Only changes along the line count, so that a rule or the paper's edge is not taken for print.
    """
    outwards = size if line > 0 else -size
    rows = line + outwards * np.linspace(_BORDER - 0.5, 0.5 + _BORDER, _SAMPLES_IN_A_SIDE)
    count = round(_SAMPLES_IN_A_SIDE / size)
    points = mesh.locate(np.arange(mesh.width * count) / count, rows)
    is_outside = ((points < 0) | (points > np.array(mesh.frame) - 1)).any(axis=2)
    x, y = np.clip(np.rint(points), 0, np.array(mesh.frame) - 1).astype(int).transpose(2, 0, 1)
    brightness = picture[y, x].mean(axis=2)
    changes = np.pad(np.abs(brightness[:, 2:] - brightness[:, :-2]), ((0, 0), (1, 1)))
    edges = (changes > _MIN_CONTRAST) & ~is_outside
    by_column = len(rows), mesh.width, count
    return edges.reshape(by_column).sum(axis=(0, 2)) >= _MIN_EDGES, is_outside.reshape(by_column).any(axis=(0, 2))
