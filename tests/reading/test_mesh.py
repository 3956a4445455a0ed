"""The geometry of a figure of overlapping grids: its cells, its turns, its flat picture, and following it."""

import cv2
import numpy as np
import pytest

from sudokulens.reading.detection.flattening import cut_cells, flatten, flatten_cells
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.detection.tracking import Template
from sudokulens.reading.detection.views import View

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


def test_cells_that_are_flattened_alone_are_those_of_the_whole_figure():
    page, chosen = draw_figure(), np.array([100, 40, 190])
    cells = cut_cells(flatten(page, MESH, 60, 6), 60)[MESH.has_cell.ravel()]
    assert np.abs(cells[chosen].astype(int) - flatten_cells(page, MESH, chosen, 60, 6)).max() <= 8


@pytest.mark.parametrize("steepness", [0, 0.002, 0.005])
def test_a_closer_view_shows_its_part_of_the_picture_however_steep_the_perspective(steepness):
    page, size = draw_figure(), (288, 288)
    tilt = np.array([[1, 0, -144], [0, 1, 0], [0, -steepness, 1]], float)
    to_picture = np.array([[1, 0, 250], [0, 1, 60], [0, 0, 1]]) @ tilt
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    expected = cv2.warpPerspective(page, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    assert np.abs(View.of(page).warped(to_picture, size, 1).pixels.astype(int) - expected).max() <= 8


def test_a_closer_view_of_cells_that_are_far_larger_than_the_picture_is_blank():
    view = View.of(draw_figure()).warped(np.diag([1e4, 1e4, 1]), (50, 50), 1e-4)
    assert view.pixels.shape == (50, 50) and np.ptp(view.pixels) == 0


def test_a_figure_is_followed_whatever_happens_in_its_holes():
    page = draw_figure()
    moved = np.roll(cv2.circle(page.copy(), (MARGIN + 2 * CELL, MARGIN + 12 * CELL), 30, 0, -1), (9, -14), axis=(0, 1))
    mesh, changes = Template(page, MESH).match(moved, MESH)
    assert mesh.origins == ORIGINS and np.abs(mesh.centres - MESH.centres - (-14, 9)).max() < 0.1 * CELL
    assert changes.same.shape == (len(MESH.centres),) and changes.same.mean() > 0.9 and not changes.rewritten.any()
