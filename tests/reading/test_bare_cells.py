"""Bare cells share one reading, and nothing that a player or a printer put in a cell is lost by that."""

import cv2
import numpy as np
import pytest

import sudokulens
from sudokulens.reading.detection.flattening import CELL, cut_cells, flatten
from sudokulens.reading.detection.mesh import Mesh, frame_of
from sudokulens.reading.recognition import builtin
from sudokulens.reading.recognition.bare import rank_bare_cells
from sudokulens.reading.recognition.ink import measure_ink
from sudokulens.reading.recognition.views import VIEW_MARGIN, make_views, take_wide_views
from tests.support import PUZZLE, shot

BLANKS = [cell for cell, given in enumerate(PUZZLE) if given == "."]


@pytest.fixture(scope="module")
def cells():
    taken = shot(PUZZLE)
    return cut_cells(flatten(taken.photo, Mesh(taken.crossings[0], frame_of(taken.photo)), CELL, VIEW_MARGIN))


def rank(cells):
    ink = measure_ink(cells, VIEW_MARGIN)
    return rank_bare_cells(take_wide_views(ink), ink.grounds).tolist()


def read_every_cell(cells):
    return builtin.BuiltinReader(skips_bare_cells=False).read(cells)


def write(cell, text, place, size, darkness):
    strokes = cv2.putText(np.zeros(cell.shape[:2], np.uint8), text, place, 0, size, 255, 1, cv2.LINE_AA)
    cell[:] = cell * (1 - darkness * strokes[..., None] / 255)


def add_faint_digit(cell):
    write(cell, "4", (20, 37), 0.9, 0.15)


def add_sum(cell):
    write(cell, "17", (11, 19), 0.3, 0.6)


def add_scrap(cell):
    cell[14:, 14:] = np.median(cell, axis=(0, 1))


def add_glare(cell):
    cell[:] = 255 - (255 - cell) // 3


def test_most_blanks_of_a_fresh_puzzle_are_bare_and_no_clue_is(cells):
    bare = rank(cells)
    assert set(bare) <= set(BLANKS) and len(bare) > len(BLANKS) / 2


@pytest.mark.parametrize("mark", [add_faint_digit, add_sum, add_scrap, add_glare])
def test_a_marked_cell_is_not_bare(cells, mark):
    marked, cell = cells.copy(), rank(cells)[-1]
    mark(marked[cell])
    assert cell not in rank(marked)


def test_sharing_a_reading_changes_no_probability_much(cells):
    shared, whole = builtin.BuiltinReader().read(cells), read_every_cell(cells)
    assert len(np.unique(shared.classes[BLANKS], axis=0)) < len(BLANKS) / 2
    assert shared.classes == pytest.approx(whole.classes, abs=0.01)
    assert shared.confidence == pytest.approx(whole.confidence, abs=0.01)


def test_a_bare_cell_that_stands_for_several_weighs_as_much_as_its_copies(cells):
    views, chosen = make_views(cells), [rank(cells)[-1], *sorted(set(range(81)) - set(BLANKS))]
    counts = np.array([40] + [1] * (len(chosen) - 1))
    once, copied = (views._make(part[rows] for part in views) for rows in (chosen, np.repeat(chosen, counts)))
    expected = builtin.compute_logits(copied).classes[39:]
    assert builtin.compute_logits(once, counts=counts).classes == pytest.approx(expected, abs=0.01)
    assert builtin.compute_logits(once).classes != pytest.approx(expected, abs=0.01)


def test_every_cell_is_read_if_one_that_seemed_bare_is_not(cells, monkeypatch):
    monkeypatch.setattr(builtin, "rank_bare_cells", lambda *_: np.argsort([given == "." for given in PUZZLE]))
    assert builtin.BuiltinReader().read(cells).classes == pytest.approx(read_every_cell(cells).classes)


def test_every_cell_is_read_if_any_is_unsure(cells, monkeypatch):
    monkeypatch.setattr(builtin, "_MIN_CONFIDENCE", 1)
    assert np.array_equal(builtin.BuiltinReader().read(cells).classes, read_every_cell(cells).classes)


def test_a_few_pencil_marks_are_read_without_the_ruling():
    evidence = sudokulens.scan(shot(PUZZLE, notes=(BLANKS[0],)).photo).content
    assert evidence.ruling is None and evidence.notes[BLANKS[0], :, 0].min() < 0.5
