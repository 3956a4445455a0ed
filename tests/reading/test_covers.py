"""The guard that needs no training: a cell whose ground is unlike its neighbours' may be covered."""

from dataclasses import replace

import numpy as np
import pytest

from sudokulens.reading.recognition.covers import allow_for_covers
from sudokulens.reading.recognition.evidence import CellClass, pool_evidence
from tests.support import BLANK, PUZZLE

from .evidence import seen

YELLOW = (70, 200, 210)


def paint_cells(grounds):
    return np.broadcast_to(np.uint8(grounds)[:, None, None], (81, 48, 48, 3)).copy()


def list_covered(evidence, cells):
    hidden = allow_for_covers(evidence, cells, np.zeros(81, bool)).classes[:, CellClass.HIDDEN]
    return np.flatnonzero(hidden > 0.25).tolist()


@pytest.mark.parametrize("colour_noise", [0, 9])
def test_a_label_on_a_blank_is_noticed_even_in_a_blotchy_photo(colour_noise):
    cells = paint_cells(np.random.default_rng(0).normal(150, colour_noise, (81, 3)))
    cells[40] = YELLOW
    assert list_covered(seen(PUZZLE), cells) == [40]


def test_a_grid_in_many_colours_has_no_cover():
    palette = np.array([(250, 200, 200), (200, 250, 200), (200, 200, 250), (170, 240, 240), (240, 170, 240)])
    grounds = palette[np.random.default_rng(0).integers(4, size=81)]
    grounds[40] = palette[4]
    assert list_covered(seen(BLANK), paint_cells(grounds)) == []


def test_an_apps_lit_cell_is_no_cover():
    cells = paint_cells(np.full((81, 3), 230))
    cells[40] = YELLOW
    assert list_covered(replace(seen(PUZZLE), screen=np.ones(1)), cells) == []


def test_a_digit_under_a_highlighter_is_read_but_may_be_the_players():
    cells = paint_cells(np.full((81, 3), 200))
    cells[2] = YELLOW
    classes = allow_for_covers(seen(PUZZLE), cells, np.zeros(81, bool)).classes[2]
    assert classes[CellClass.PRINT] > 0.8 and classes[CellClass.HANDWRITING] > 0.05


def test_one_crop_that_overlooks_a_cover_does_not_outvote_the_others():
    covered = seen(PUZZLE, r1c1={"x": 0.7, ".": 0.3})
    assert pool_evidence([seen(PUZZLE), covered, covered, covered]).classes[0, CellClass.HIDDEN] > 0.5
