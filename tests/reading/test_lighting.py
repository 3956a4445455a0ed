"""Shadows and glare on a half-finished grid."""

import numpy as np
import pytest

import sudokulens
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.detection.flattening import CELL, flatten
from sudokulens.reading.detection.mesh import Mesh, frame_of
from sudokulens.reading.recognition.lighting import even_light, shows_haze
from tests.support import BLANK, PUZZLE, SOLUTION, program, shot, with_cells

ENTRIES = with_cells(BLANK, **{CLASSIC.name(cell): SOLUTION[cell] for cell in range(0, 81, 2) if PUZZLE[cell] == "."})
ENTRIES = with_cells(ENTRIES, r5c5=4)
"""Only r5c5 is wrong."""


@pytest.fixture(scope="module")
def game():
    taken = shot(PUZZLE, entries=ENTRIES)
    return taken.photo, Mesh(taken.crossings[0], frame_of(taken.photo))


def list_places(photo):
    return np.dstack(np.meshgrid(np.arange(photo.shape[1]), np.arange(photo.shape[0])))


def cast_shadow(photo, mesh, first, last):
    """Darken one side of the line through the centres of two cells."""
    start, end = (mesh.centres[CLASSIC.cell_named(name)] for name in (first, last))
    is_shaded = (list_places(photo) - start) @ ((end - start)[::-1] * (1, -1)) > 0
    return (photo * np.where(is_shaded, 0.3, 1)[..., None]).astype(np.uint8)


def add_haze(photo, mesh, name):
    distances = np.linalg.norm(list_places(photo) - mesh.centres[CLASSIC.cell_named(name)], axis=2) / mesh.cell_size
    haze = 0.75 * np.exp(-0.5 * (distances / 1.5) ** 2)[..., None]
    return (0.6 * photo * (1 - haze) + 250 * haze).astype(np.uint8)


def assert_read(photo, ocr="builtin"):
    result = sudokulens.check(photo, ocr=ocr)
    assert (str(result.givens), str(result.entries)) == (PUZZLE, ENTRIES)
    # The slip is named, or asked about if the light falls on it. Nothing else is.
    assert result.mistakes + result.doubtful == ("r5c5",)


@pytest.mark.parametrize(("first", "last"), [("r1c1", "r9c9"), ("r1c5", "r9c5"), ("r8c1", "r8c9")])
def test_digits_under_the_edge_of_a_shadow_are_read(game, first, last):
    assert_read(cast_shadow(*game, first, last))


@pytest.mark.parametrize("name", ["r1c1", "r5c5", "r9c7"])
def test_an_entry_under_haze_is_not_taken_for_a_rubbing(game, name):
    assert_read(add_haze(*game, name))


def test_the_light_is_evened_when_tesseract_has_a_vote_too(game):
    program("tesseract")
    assert_read(add_haze(*game, "r5c5"), ocr="both")


def test_a_shadow_is_no_haze(game):
    photos = game[0], cast_shadow(*game, "r1c1", "r9c9"), add_haze(*game, "r5c5")
    assert [shows_haze(flatten(photo, game[1], CELL, 8), CELL) for photo in photos] == [False, False, True]


def test_light_ink_on_a_dark_ground_is_left_alone(game):
    board = 255 - flatten(*game, CELL, 8)
    assert np.array_equal(even_light(board, CELL), board)
