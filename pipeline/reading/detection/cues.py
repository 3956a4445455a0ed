"""Measures what the picture shows of a lattice: which cells are there, which have ink, and how heavy the lines are."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats
from .flattening import flatten
from .lattice import Lattice
from .mesh import Mesh, find_cell_centres, frame_of
from .views import View

_CELL = 16
"""The pixels to a cell in the flat picture that is measured."""
_REACH = 3
"""A line is measured over this many pixels to each side, which allows for a thick one that is a little misplaced."""
_INSIDE = slice(4, -4)
"""The part of a cell that is clear of its lines, and of a cage's."""
_DARKEST = 40
"""This is added to a grey level before its logarithm is taken, so that the noise in black stays small."""
_LINE_NOISE, _INK_NOISE = 0.04, 0.05
"""What blank paper measures in a noisy photo."""
_ABSENT, _PRESENT = 0.4, 0.75
"""An edge with the first share of a thin line's weight has no line, and one with the second has."""
_EVEN, _HEAVY = 1.2, 1.7
"""Equal lines differ by up to the first ratio, as they fall on the pixels. A thick line has at least the second."""


@dataclass(frozen=True, eq=False)
class Cues:
    """What a view shows of a lattice of (rows, columns) cells.

    `cells` is from 0 to 1, where 1 is as clear a cell as most of the lattice's. `across` (rows + 1, columns) and `down`
    (rows, columns + 1) are the weights of the edges, where 1 is a thin line's, or blank paper's if there are no lines.
    """

    cells: Floats
    is_visible: Flags
    is_inked: Flags
    across: Floats
    down: Floats

    @cached_property
    def ruled_cells(self) -> Floats:
        """`cells` without those that lack the others' lines. The finder sees cells in any narrow gap between grids."""
        edges = np.sort([self.across[:-1], self.across[1:], self.down[:, :-1], self.down[:, 1:]], axis=0)
        # The weakest edge is left out, since many grids have no border.
        return np.asarray(self.cells * rate_presence(edges[1:3]).mean(axis=0))

    @classmethod
    def measure(cls, lattice: Lattice, view: View) -> Cues:
        """Measure a lattice in the view that it was found in."""
        is_visible = view.shows(find_cell_centres(lattice.points))
        support = lattice.support
        is_cell = support >= support.max() / 2
        cells = np.clip(1.6 * support / max(find_quantile(support[is_cell], 0.5), 1e-3) - 0.4, 0, 1)

        # In logarithms, a line or a digit has the same contrast in a shadow as in the sun.
        flat = flatten(view.pixels, Mesh(lattice.points, frame_of(view.pixels)), _CELL, _CELL // 2)
        board = cv2.log(flat.astype(np.float32) + _DARKEST)
        across, down = _weigh_edges(board), _weigh_edges(board.T).T
        thin = find_quantile(np.concatenate([across[1:][is_cell], down[:, 1:][is_cell]]), 0.33)
        ink = _measure_ink(board)
        is_inked = is_visible & (ink > max(find_quantile(ink[is_cell], 0.9) / 3, _INK_NOISE))
        return cls(cells, is_visible, is_inked, across / thin, down / thin)

    def padded(self, cells: int) -> Cues:
        """Return the cues with blank paper all round. What lies beyond a cell that is out of view is so too."""

        def pad(values: Floats) -> Floats:
            padded = np.zeros(np.add(values.shape, 2 * cells), values.dtype)
            padded[cells:-cells, cells:-cells] = values
            return padded

        is_visible = np.pad(self.is_visible, cells, "edge")
        return Cues(pad(self.cells), is_visible, pad(self.is_inked), pad(self.across - 1) + 1, pad(self.down - 1) + 1)

    def part(self, top: int, left: int, size: int) -> Cues:
        """Return the cues of a square of cells."""
        rows, columns = slice(top, top + size), slice(left, left + size)
        return Cues(
            self.cells[rows, columns],
            self.is_visible[rows, columns],
            self.is_inked[rows, columns],
            self.across[top : top + size + 1, columns],
            self.down[rows, left : left + size + 1],
        )


def rate_presence(ratios: Floats) -> Floats:
    """Return, from 0 to 1, how surely there are lines on edges that weigh these multiples of a thin line."""
    return np.asarray(np.clip((ratios - _ABSENT) / (_PRESENT - _ABSENT), 0, 1))


def rate_heaviness(ratios: Floats) -> Floats:
    """Return, from 0 to 1, how surely lines that weigh these multiples of another were drawn heavier than it."""
    return np.asarray(np.clip((ratios - _EVEN) / (_HEAVY - _EVEN), 0, 1))


def _weigh_edges(board: Floats) -> Floats:
    """Return how much each level edge differs from the paper beside it, whether it is darker, lighter or a step."""
    rows, columns = (side // _CELL - 1 for side in board.shape)
    strips = board[:, _CELL // 2 : -_CELL // 2].reshape(rows + 1, _CELL, columns, _CELL)
    strips = strips[:, _CELL // 2 - _REACH : _CELL // 2 + _REACH, :, 3:-2:2]
    # A line runs all along an edge, so it survives the median. A digit that touches the edge does not.
    profiles = np.sort(strips, axis=3)[..., 2:4].mean(axis=3)
    paper = (profiles[:, :1] + profiles[:, -1:]) / 2
    return np.asarray(np.abs(profiles - paper).sum(axis=1) + _LINE_NOISE)


def _measure_ink(board: Floats) -> Floats:
    """Return the spread of each cell's shades."""
    rows, columns = (side // _CELL - 1 for side in board.shape)
    cells = board[_CELL // 2 : -_CELL // 2, _CELL // 2 : -_CELL // 2].reshape(rows, _CELL, columns, _CELL)
    return np.asarray(cells.swapaxes(1, 2)[..., _INSIDE, _INSIDE].reshape(rows, columns, -1).std(axis=2))


def find_quantile(values: Floats, share: float) -> float:
    """NumPy's own function takes ten times as long over so few values."""
    return float(np.sort(values)[int(share * len(values))])
