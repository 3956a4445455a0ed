"""A row of keys beside a grid is no part of it, and a row of the grid that counts upwards is no row of keys."""

import cv2
import numpy as np
import pytest

import sudokulens
from sudokulens.reading.detection.cues import Cues
from sudokulens.reading.detection.mesh import Mesh, frame_of
from sudokulens.reading.detection.placements import place_puzzles
from sudokulens.reading.detection.straightening import straighten
from sudokulens.reading.recognition.builtin import BuiltinReader
from sudokulens.reading.recognition.cells import recognize_cells
from sudokulens.reading.recognition.keypads import leave_out_keys
from tests.support import PUZZLE, SOLUTION

SIDE = 56
KEYS = "123456789"


def draw_table(rows):
    """Draw rows of digits with even lines, a cell and a half from the picture's edges."""
    picture = np.full(((len(rows) + 3) * SIDE, (len(rows[0]) + 3) * SIDE, 3), 255, np.uint8)
    for row, digits in enumerate(rows):
        for column, digit in enumerate(digits):
            x, y = (round((place + 1.5) * SIDE) for place in (column, row))
            cv2.rectangle(picture, (x, y), (x + SIDE, y + SIDE), (120, 120, 120), 1)
            cv2.putText(picture, digit.strip("."), (x + 16, y + 41), 0, 1.2, (20, 20, 20), 2, cv2.LINE_AA)
    return picture


def lay_mesh(picture, top=0, left=0):
    points = np.dstack(np.meshgrid(np.arange(10) + left + 1.5, np.arange(10) + top + 1.5)) * SIDE
    return Mesh(points.astype(np.float32), frame_of(picture))


def cut_rows(board):
    return [board[start : start + 9] for start in range(0, 81, 9)]


def read_from(picture, mesh):
    digits = leave_out_keys(recognize_cells(picture, mesh, BuiltinReader())).evidence.seen_digits
    return "".join(map(str, digits)).replace("0", ".")


@pytest.mark.parametrize("keys", [KEYS, "12.45.789"])
@pytest.mark.parametrize("side", ["below", "above", "right", "left"])
def test_a_mesh_that_takes_in_the_keys_is_moved_onto_the_grid(side, keys):
    rows = cut_rows(PUZZLE)
    table, top, left = {
        "below": ([*rows, keys], 1, 0),
        "above": ([keys, *rows], 0, 0),
        "right": ([row + key for row, key in zip(rows, keys, strict=True)], 0, 1),
        "left": ([key + row for row, key in zip(rows, keys, strict=True)], 0, 0),
    }[side]
    picture = draw_table(table)
    assert read_from(picture, lay_mesh(picture, top, left)) == PUZZLE


@pytest.mark.parametrize("keys", [[], [KEYS]])
def test_a_first_row_that_counts_upwards_stays_in_its_grid(keys):
    renamed = SOLUTION.translate(str.maketrans(SOLUTION[:9], KEYS))
    picture = draw_table([*cut_rows(renamed), *keys])
    assert read_from(picture, lay_mesh(picture)) == renamed


def test_a_full_grid_whose_boxes_do_not_fit_is_not_moved_onto_bare_paper():
    rows = [KEYS[shift:] + KEYS[:shift] for shift in range(9)]
    picture = draw_table(rows)
    assert read_from(picture, lay_mesh(picture)) == "".join(rows)


def test_a_nearly_finished_grid_with_no_boxes_is_told_from_the_keys_under_it():
    board = ".." + SOLUTION[2:70] + "." * 11
    result = sudokulens.read(draw_table([*cut_rows(board), KEYS]))
    assert str(result.givens) == board


def test_a_border_that_was_found_on_the_keys_is_moved_back():
    picture = draw_table(cut_rows(PUZZLE))
    exact = lay_mesh(picture)
    points = exact.points.copy()
    points[-1, :, 1] += SIDE / 3
    mended = straighten(picture[..., 0], Mesh(points, exact.frame))
    assert np.abs(mended.points - exact.points).max() < 1


def place_above_keys(size, box, shaded_share=0.0, is_full=False, border=1.0):
    """Return where a grid is placed in a lattice that has one more row, of keys. A shaded cell's edges look heavy."""
    random = np.random.default_rng(0)
    across, down = (
        np.where(random.random(shape) < shaded_share, 2.6, 1) for shape in ((size + 2, size), (size + 1,) * 2)
    )
    across[box[0] : size : box[0]] = down[:, box[1] : size : box[1]] = 2.8 if box[0] < size else 1
    across[[0, size]] = border
    is_inked = np.vstack([random.random((size, size)) < (1 if is_full else 0.4), np.ones(size, bool)])
    cues = Cues(np.ones(is_inked.shape), np.ones_like(is_inked), is_inked, across, down)
    return [(placement.top, placement.size) for placement in place_puzzles(cues)]


@pytest.mark.parametrize(("size", "box"), [(9, (3, 3)), (12, (3, 4)), (16, (4, 4))])
def test_boxes_show_among_shaded_cells_and_tell_a_full_grid_from_its_keys(size, box):
    assert place_above_keys(size, box, shaded_share=0.55, is_full=True, border=2.8) == [(0, size)]


def test_a_small_grid_with_no_boxes_ends_at_the_border_before_its_keys():
    assert place_above_keys(6, (6, 6), border=2) == [(0, 6)]
