"""The geometry of a figure of overlapping grids: its cells, its turns, its flat picture, and following it."""

import cv2
import numpy as np
import pytest

from sudokulens.reading.detection.flattening import cut_cells, flatten
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.detection.tracking import Template

CELL, MARGIN = 20, 50
# It is 15 cells high and 21 wide, and no turn or mirror maps it onto itself.
ORIGINS = ((0, 0), (3, 12), (6, 6))
FRAME = (21 * CELL + 2 * MARGIN, 15 * CELL + 2 * MARGIN)
MESH = Mesh(np.dstack(np.meshgrid(np.arange(22), np.arange(16))) * CELL + MARGIN - 0.5, FRAME, ORIGINS)


def draw_figure():
    page = np.full(FRAME[::-1], 240, np.uint8)
    digits = np.random.default_rng(0).integers(-9, 10, len(MESH.positions))
    for (top, left), digit in zip((MESH.positions * CELL + MARGIN).tolist(), digits, strict=True):
        cv2.rectangle(page, (left, top), (left + CELL, top + CELL), 30)
        if digit > 0:
            cv2.putText(page, str(digit), (left + 5, top + 15), cv2.FONT_HERSHEY_SIMPLEX, 0.5, 30, 1, cv2.LINE_AA)
    return page


def test_a_figure_counts_only_the_cells_that_exist():
    cells = 3 * 81 - 9 - 18
    assert (MESH.size, MESH.height, MESH.width, len(MESH.centres)) == (9, 15, 21, cells)
    assert (MESH.area, MESH.cell_size) == pytest.approx((cells * CELL**2, CELL))
    assert MESH.positions[[8, 9, -1]].tolist() == [[0, 8], [1, 0], [14, 14]]


def test_a_hole_outside_the_picture_cuts_off_no_cell():
    def count_cut_off(width, height):
        return Mesh(MESH.points, (width, height), ORIGINS).cut_off.sum()

    assert count_cut_off(*FRAME) == 0
    assert count_cut_off(FRAME[0], MARGIN + 14 * CELL) == 9


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("is_mirrored", [False, True])
def test_the_grids_stay_where_they_are_in_the_picture_whichever_way_is_up(quarters, is_mirrored):
    def list_middles(mesh):
        return sorted(grid.corners.mean(axis=0).tolist() for grid in mesh.split())

    mesh = MESH.turned(quarters).mirrored() if is_mirrored else MESH.turned(quarters)
    assert list_middles(mesh) == list_middles(MESH)
    assert mesh.origins == tuple(sorted(mesh.origins)) and [grid.size for grid in mesh.split()] == [9, 9, 9]


def test_smoothing_shifting_and_resizing_keep_the_figure():
    mesh = MESH.smoothed().shifted(1, 0).resized_to((2 * FRAME[0], 2 * FRAME[1]))
    assert mesh.origins == ORIGINS
    assert np.abs(mesh.centres - (2 * (MESH.centres + np.array([CELL, 0])) + 0.5)).max() < 0.01


def test_a_flat_figure_has_the_same_cells_as_its_grids():
    page = draw_figure()
    cells = cut_cells(flatten(page, MESH)).reshape(15, 21, 48, 48)
    for (row, column), grid in zip(ORIGINS, MESH.split(), strict=True):
        own = cut_cells(flatten(page, grid)).reshape(9, 9, 48, 48)
        assert np.abs(cells[row : row + 9, column : column + 9].astype(int) - own).max() <= 8


def test_a_figure_is_followed_whatever_happens_in_its_holes():
    page = draw_figure()
    moved = np.roll(cv2.circle(page.copy(), (MARGIN + 2 * CELL, MARGIN + 12 * CELL), 30, 0, -1), (9, -14), axis=(0, 1))
    mesh, changes = Template(page, MESH).match(moved, MESH)
    assert mesh.origins == ORIGINS and np.abs(mesh.centres - MESH.centres - (-14, 9)).max() < 0.1 * CELL
    assert changes.same.shape == (len(MESH.centres),) and changes.same.mean() > 0.9 and not changes.rewritten.any()
