"""Keeps the names of a hint's rows and columns off whatever is printed around the grid, such as its title."""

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
"""A row or a column has print beside it if the brightness there changes by this much at this many places."""
_X, _Y = 0, 1
"""The axes of a point. The columns' names run along the first, and the rows' along the second."""


def place_labels(picture: Pixels, mesh: Mesh, marks: Sequence[Mark], *, may_move: bool) -> list[Mark]:
    """Return the marks with the rows' names in the nearest free line beside the grid, and the columns' above or below.

    If no line is free, they take the one that has room for most, and those that would cover print are left out. Unless
    they `may_move`, that is the line in which they are. The picture must have no marks on it yet.
    """
    headings = [mark for mark in marks if mark.role == "heading"]
    placed = []
    for along in (_X, _Y):
        if labels := [mark for mark in headings if mark.points[0][1 - along] < 0]:
            placed += _place_line(picture, mesh, labels, along, may_move)
    return [*placed, *(mark for mark in marks if mark.role != "heading")]


def _place_line(picture: Pixels, mesh: Mesh, labels: Sequence[Mark], along: int, may_move: bool) -> list[Mark]:
    """Return those of some labels that have room in their best line, which runs `along` an axis."""
    size, line = labels[0].size, labels[0].points[0][1 - along]
    # In their own line, labels beyond the picture's edge are the painter's to move onto it.
    is_taken, _ = _inspect_line(picture, mesh, along, line, size)
    for other in _list_lines((mesh.height, mesh.width)[along], line, size) if may_move else ():
        if not is_taken.any():
            break
        has_print, is_cut_off = _inspect_line(picture, mesh, along, other, size)
        if (has_print | is_cut_off).sum() < is_taken.sum():
            line, is_taken = other, has_print | is_cut_off
    placed = []
    for label in labels:
        position = label.points[0][along]
        if not is_taken[int(position)]:
            placed.append(replace(label, points=((position, line) if along == _X else (line, position),)))
    return placed


def _list_lines(far_edge: int, own: float, size: float) -> list[float]:
    """Return the other lines in which the labels may stand, beginning with the nearest to the grid."""
    distances = [size * _STEP * step - own for step in range(round(_FURTHEST / _STEP) + 1)]
    return [line for distance in distances for line in (-distance, far_edge + distance)][1:]


def _inspect_line(picture: Pixels, mesh: Mesh, along: int, line: float, size: float) -> tuple[Flags, Flags]:
    """Tell for each label of a line whether there is print in its place, and whether the picture ends there.

    Only changes along the line count, so that a rule or the paper's edge is not taken for print.
    """
    outwards = size if line > 0 else -size
    depths = line + outwards * np.linspace(_BORDER - 0.5, 0.5 + _BORDER, _SAMPLES_IN_A_SIDE)
    cells, count = (mesh.width, mesh.height)[along], round(_SAMPLES_IN_A_SIDE / size)
    positions = np.arange(cells * count) / count
    points = mesh.locate(positions, depths) if along == _X else mesh.locate(depths, positions).swapaxes(0, 1)
    is_outside = ((points < 0) | (points > np.array(mesh.frame) - 1)).any(axis=2)
    x, y = np.clip(np.rint(points), 0, np.array(mesh.frame) - 1).astype(int).transpose(2, 0, 1)
    brightness = picture[y, x].mean(axis=2)
    changes = np.pad(np.abs(brightness[:, 2:] - brightness[:, :-2]), ((0, 0), (1, 1)))
    edges = (changes > _MIN_CONTRAST) & ~is_outside
    by_label = len(depths), cells, count
    return edges.reshape(by_label).sum(axis=(0, 2)) >= _MIN_EDGES, is_outside.reshape(by_label).any(axis=(0, 2))
