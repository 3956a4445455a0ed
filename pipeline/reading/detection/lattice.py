"""Grows patches of linked cells into whole lattices of any size, with their gaps filled in."""

from __future__ import annotations

import statistics
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Ints
from ...puzzle.layout import SIZES
from .heat import Heat
from .linking import Patch, link_cells, measure_distances
from .mesh import find_cell_centres

RIM = 2
"""A lattice is continued by this many cells all round, so that a line lost to glare does not end it."""
_MAX_SNAP = 0.3
"""How far from its predicted place a crossing may be found, in cells."""
_CLEAR_MIDDLE = 0.38
"""No crossing may lie this near to a cell's centre, in cells."""
_BEND_REACH = 0.9
"""How far one crossing's departure from flat paper carries to its neighbours, in cells."""
_GROWTH_ROUNDS = 5
_MIN_ROW_SUPPORT = 0.3
"""The average strength of its cells' centres at which a row or column counts as part of the grid."""
_MIN_ROW_SHARE = 0.55
"""A row also needs this share of the strongest row's strength. Lines that overshoot the border make a fainter row."""
_MAX_PATCHES = 30
_MAX_SIZE = max(SIZES)
_MIN_PART = (_MAX_SIZE + 1) ** 2 // 2
"""Parts of a patch with fewer crossings are scraps, and taking them one by one would be slow."""


@dataclass(frozen=True, eq=False)
class Lattice:
    """Crossings (rows + 1, columns + 1, 2), which of them were `seen`, and each cell's `support` from 0 to 1."""

    points: Floats
    seen: Flags
    support: Floats

    @cached_property
    def extent(self) -> tuple[slice, slice]:
        """The rows and the columns of cells that are really there."""
        profile = self.support.sum(0)
        rows = _find_ruled_rows(self.support[:, _find_longest_run(profile > profile.max() / 2)])
        return rows, _find_ruled_rows(self.support[rows].T)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns that are really there."""
        rows, columns = self.extent
        return rows.stop - rows.start, columns.stop - columns.start

    @cached_property
    def body(self) -> Lattice:
        """The lattice without its rim."""
        return self.part(*self.extent)

    @cached_property
    def outline(self) -> Floats:
        """The (4, 2) outer corners."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)

    @cached_property
    def cell_size(self) -> float:
        """The shorter side of a typical cell, in pixels."""
        return float(min(statistics.median(sides.ravel().tolist()) for sides in _measure_sides(self.points)))

    def part(self, rows: slice, columns: slice) -> Lattice:
        """Return the lattice of some rows and columns of cells."""
        lines = slice(rows.start, rows.stop + 1), slice(columns.start, columns.stop + 1)
        return Lattice(self.points[lines], self.seen[lines], self.support[rows, columns])

    def mapped(self, homography: Floats) -> Lattice:
        """Return the lattice in another view of the picture."""
        return replace(self, points=cv2.perspectiveTransform(self.points, homography))

    def encloses(self, point: Floats) -> bool:
        """Tell whether a point lies within the outline."""
        return cv2.pointPolygonTest(self.outline, (float(point[0]), float(point[1])), False) >= 0


def find_lattices(heat: Heat) -> Iterator[Lattice]:
    """Yield every lattice in the picture, those with the most cells first."""
    crossings = heat.crossing_peaks
    bodies: list[Lattice] = []
    for patch in link_cells(crossings, heat.centre_peaks)[:_MAX_PATCHES]:
        if not any(body.encloses(crossings[list(patch.values())].mean(axis=0)) for body in bodies):
            for lattice in _lattices_in(patch, crossings, heat):
                bodies.append(lattice.body)
                yield lattice


def _lattices_in(patch: Patch, crossings: Floats, heat: Heat) -> Iterator[Lattice]:
    """Yield the lattices of a patch. There are several if a stray cell links grids across the gap between them."""
    while (lattice := _grow(patch, crossings, heat)) and lattice.support.any() and min(lattice.shape) >= 2:
        yield lattice
        used = measure_distances(crossings[list(patch.values())], lattice.body.points.reshape(-1, 2)).min(axis=1) < 1
        patch = {place: index for (place, index), spent in zip(patch.items(), used, strict=True) if not spent}
        if used.sum() < _MIN_PART or len(patch) < _MIN_PART:
            return
        heat = heat.without_cells_in(lattice.body.outline)


def fit_homography(places: Ints, points: Floats) -> Floats | None:
    """Return the homography from (column, row) to the picture that suits the points best."""
    homography: Floats | None = cv2.findHomography(places[:, ::-1].astype(np.float32), points.astype(np.float32))[0]
    return homography


def _grow(patch: Patch, crossings: Floats, heat: Heat) -> Lattice | None:
    """Predict the crossings around a patch, take those that are there, and repeat."""
    places, found = np.array(list(patch)), np.array(list(patch.values()))
    for rounds_left in range(_GROWTH_ROUNDS, -1, -1):
        places = places - places.min(axis=0) + RIM
        points = _predict_crossings(places, crossings[found], places.max(axis=0) + RIM + 1)
        if points is None:
            return None
        seen = np.zeros(points.shape[:2], bool)
        seen[places[:, 0], places[:, 1]] = True
        lattice = Lattice(points, seen, _measure_support(points, crossings, heat))
        new_places, new_found = _snap_crossings(lattice, crossings, found)
        if not len(new_found) or not rounds_left:
            break
        places, found = np.concatenate([places, new_places]), np.concatenate([found, new_found])
    return lattice


def _predict_crossings(places: Ints, points: Floats, shape: Ints) -> Floats | None:
    """Return all crossings of a lattice of `shape`: the known ones as they are, the rest bent like those nearby."""
    homography = fit_homography(places, points)
    if homography is None:
        return None
    everywhere = np.indices(tuple(shape), np.float32).transpose(1, 2, 0)
    flat = cv2.perspectiveTransform(np.ascontiguousarray(everywhere[..., ::-1]), homography)
    # Each crossing departs from flat paper by a weighted mean of the known departures, the nearest counting most.
    apart = measure_distances(everywhere.reshape(-1, 2), places.astype(np.float32)) ** 2
    weights = np.exp(np.maximum((apart.min(axis=1, keepdims=True) - apart) / (2 * _BEND_REACH**2), -30))
    bends = weights @ (points - flat[places[:, 0], places[:, 1]]) / weights.sum(axis=1, keepdims=True)
    predicted: Floats = flat + bends.reshape(flat.shape)
    predicted[places[:, 0], places[:, 1]] = points
    return predicted if np.isfinite(predicted).all() else None


def _measure_support(points: Floats, crossings: Floats, heat: Heat) -> Floats:
    """Return how much each cell looks like one. A crossing inside it is of a finer grid, and rules it out."""
    centres = find_cell_centres(points)
    heights, widths = _measure_sides(points)
    shorter_side = np.minimum(heights[:, :-1], widths[:-1])
    nearest_crossing = measure_distances(centres.reshape(-1, 2), crossings).min(axis=1).reshape(shorter_side.shape)
    return np.asarray(heat.centre_strength(centres) * (nearest_crossing > _CLEAR_MIDDLE * shorter_side))


def _measure_sides(points: Floats) -> tuple[Floats, Floats]:
    """Return the distance from each crossing to the one below it, and to the one on its right."""
    down, across = points[1:] - points[:-1], points[:, 1:] - points[:, :-1]
    return np.hypot(down[..., 0], down[..., 1]), np.hypot(across[..., 0], across[..., 1])


def _snap_crossings(lattice: Lattice, crossings: Floats, taken: Ints) -> tuple[Ints, Ints]:
    """Return the places and indices of free crossings that lie where one is expected, beside a likely cell."""
    support = np.zeros(lattice.seen.shape, np.float32)
    support[:-1, :-1] = lattice.support
    beside_cell = cv2.dilate(support, np.ones((2, 2))) > _MIN_ROW_SUPPORT
    places = np.argwhere(beside_cell & ~lattice.seen)
    # Once it has the lines of the largest puzzle one way, what lies further on is a neighbouring grid.
    lines = np.array(lattice.seen.shape) - 2 * RIM
    places = places[(((places >= RIM) & (places < RIM + lines)) | (lines <= _MAX_SIZE)).all(axis=1)]
    apart = measure_distances(lattice.points[places[:, 0], places[:, 1]], crossings)
    apart[:, taken] = np.inf
    close = apart.min(axis=1) < _MAX_SNAP * lattice.cell_size
    return places[close], apart.argmin(axis=1)[close]


def _find_ruled_rows(support: Floats) -> slice:
    """Return the run of rows whose cells are there."""
    if not support.size:
        return slice(0, 0)
    strengths = support.mean(axis=1)
    return _find_longest_run(strengths > max(_MIN_ROW_SUPPORT, _MIN_ROW_SHARE * strengths.max()))


def _find_longest_run(flags: Flags) -> slice:
    """Return the longest run of true values, bridging a single false one if the result could be a puzzle."""
    padded = [False, *flags.tolist(), False]
    edges = [index for index, (before, after) in enumerate(pairwise(padded)) if before != after]
    runs = list(zip(edges[::2], edges[1::2], strict=True))
    bridged = [(a[0], b[1]) for a, b in pairwise(runs) if b[0] - a[1] == 1 and b[1] - a[0] <= _MAX_SIZE]
    return slice(*max(runs + bridged, key=lambda run: run[1] - run[0], default=(0, 0)))
