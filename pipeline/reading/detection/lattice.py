"""Grows patches of linked cells into whole lattices of any size and outline, with their gaps filled in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Ints
from .heat import Heat
from .linking import Patch, link_cells, measure_distances
from .mesh import find_cell_centres, find_corner_flags, find_inside, interpolate_crossings

RIM = 2
"""A lattice is continued by this many cells all round, so that a line lost to glare does not end it."""
_MAX_SNAP = 0.3
"""How far from its predicted place a crossing may be found, in cells."""
_BEND_REACH = 0.9
"""How far one crossing's departure from flat paper carries to its neighbours, in cells."""
_GROWTH_ROUNDS = 5
"""Each round adds up to a rim, so a patch at one corner of a 9x9 grid can reach the other."""
_MIN_SUPPORT = 0.3
"""The finder's maps stay below this on blank paper and on text."""
_MAX_PATCHES = 30
"""A page has at most a dozen puzzles. Further patches are scraps, and growing them would be slow."""


@dataclass(frozen=True, eq=False)
class Lattice:
    """Crossings (rows + 1, columns + 1, 2), which of them were `seen`, and each cell's `support` from 0 to 1."""

    points: Floats
    seen: Flags
    support: Floats

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return len(self.support), len(self.support[0])

    @cached_property
    def extent(self) -> tuple[slice, slice]:
        """The rows and the columns, without those at the rim that have few cells."""
        return _find_extent(self.support.sum(axis=1)), _find_extent(self.support.sum(axis=0))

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
        sides = (np.linalg.norm(np.diff(self.points, axis=axis), axis=2).ravel() for axis in (0, 1))
        return float(min(np.sort(lengths)[len(lengths) // 2] for lengths in sides))

    def part(self, rows: slice, columns: slice) -> Lattice:
        """Return the lattice of some rows and columns of cells."""
        lines = slice(rows.start, rows.stop + 1), slice(columns.start, columns.stop + 1)
        return Lattice(self.points[lines], self.seen[lines], self.support[rows, columns])

    def coarsened(self, top: int, left: int, step: int) -> Lattice:
        """Return the lattice of every so many lines, of which `top` and `left` are two, with a rim of its own."""
        rows, columns = (
            np.arange(first % step - step, count + step + 1, step)
            for first, count in zip((top, left), self.shape, strict=True)
        )
        margin = 2 * step
        seen, support = np.pad(self.seen, margin), np.pad(self.support, margin)
        # A large cell is as good as the best of the small ones in it, which for a full-size digit is the middle one.
        best = cv2.dilate(support, np.ones((step, step)), anchor=(0, 0))
        lines = np.ix_(rows + margin, columns + margin)
        return Lattice(interpolate_crossings(self.points, columns, rows), seen[lines], best[lines][:-1, :-1])


def find_lattices(heat: Heat) -> Iterator[Lattice]:
    """Yield every lattice in the picture, those with the most cells first."""
    crossings = heat.crossing_peaks
    is_covered = np.zeros(len(crossings), bool)
    for patch in link_cells(crossings, heat.centre_peaks)[:_MAX_PATCHES]:
        if is_covered[list(patch.values())].mean() > 0.5:
            continue
        lattice = _grow(patch, crossings, heat)
        if lattice and lattice.support.max() > _MIN_SUPPORT and min(lattice.body.shape) >= 2:
            yield lattice
            is_covered |= find_inside(crossings, lattice.body.outline, lattice.cell_size / 2)


def fit_homography(places: Ints, points: Floats) -> Floats | None:
    """Return the homography from (column, row) to the picture that suits the points best."""
    if len(points) < 4:
        return None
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
        lattice = Lattice(points, seen, heat.centre_strength(find_cell_centres(points)))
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
    everywhere = np.indices(tuple(shape), np.float32)[::-1].transpose(1, 2, 0)
    flat = cv2.perspectiveTransform(np.ascontiguousarray(everywhere), homography)
    # Each crossing departs from flat paper by a mean of the known departures, weighted by a Gaussian of the distance.
    known = np.zeros((3, *shape))
    known[:2, places[:, 0], places[:, 1]] = (points - flat[places[:, 0], places[:, 1]]).T
    known[2, places[:, 0], places[:, 1]] = 1
    down, across = (_make_gaussian_weights(count) for count in shape)
    sums = down @ known @ across
    predicted: Floats = (flat + np.moveaxis(sums[:2] / sums[2], 0, 2)).astype(np.float32)
    predicted[places[:, 0], places[:, 1]] = points
    return predicted if np.isfinite(predicted).all() else None


@cache
def _make_gaussian_weights(count: int) -> Floats:
    apart = np.subtract.outer(np.arange(count), np.arange(count))
    # The floor keeps the product of two weights above zero, however far the nearest known crossing is.
    return np.asarray(np.exp(np.maximum(-0.5 * (apart / _BEND_REACH) ** 2, -300)))


def _snap_crossings(lattice: Lattice, crossings: Floats, taken: Ints) -> tuple[Ints, Ints]:
    """Return the places and indices of free crossings that lie where one is expected, beside a likely cell."""
    places = np.argwhere(find_corner_flags(lattice.support > _MIN_SUPPORT) & ~lattice.seen)
    if not len(places):
        return places, taken[:0]
    apart = measure_distances(lattice.points[places[:, 0], places[:, 1]], crossings)
    apart[:, taken] = np.inf
    close = apart.min(axis=1) < _MAX_SNAP * lattice.cell_size
    return places[close], apart.argmin(axis=1)[close]


def _find_extent(totals: Floats) -> slice:
    """Return the span of the rows that have a good share of the fullest one's cells. A figure's waist has half."""
    rows = np.flatnonzero(totals >= 0.4 * totals.max())
    return slice(int(rows[0]), int(rows[-1]) + 1)
