"""Several frames of one puzzle are pooled, and those of another are not."""

from dataclasses import replace

import numpy as np
import pytest

from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.agreement import measure_agreement
from sudokulens.reading.detection.mesh import Mesh
from sudokulens.reading.pooling import View, measure_clarity, pool_views
from sudokulens.reading.recognition.evidence import CellClass, Evidence
from tests.support import PUZZLE, SOLUTION, digits, puzzle

OTHER = puzzle(1)[0]
LOOK_ALIKE = PUZZLE.translate(str.maketrans("3856", "8365"))


def view_of(board, sureness=0.9, clarity=1.0, hidden=()):
    values = np.array(digits(board))
    classes, chances = np.full((81, len(CellClass)), 1e-9), np.full((81, 9), (1 - sureness) / 8)
    classes[np.arange(81), np.where(values, CellClass.PRINT, CellClass.EMPTY)] = 1
    classes[list(hidden)] = np.eye(len(CellClass))[CellClass.HIDDEN] + 1e-9
    chances[np.arange(81), values - 1] = sureness
    return View(Evidence(classes, chances, np.eye(8)[0], np.zeros(81), np.zeros(1)), np.full(81, clarity))


def view_with_entry(digit, clarity=1.0, sureness=0.9999):
    """Return a view of PUZZLE with a digit written in r1c1."""
    view = view_of(f"{digit}{PUZZLE[1:]}", sureness, clarity)
    view.evidence.classes[0] = np.roll(view.evidence.classes[0], CellClass.HANDWRITING - CellClass.PRINT)
    return view


def test_frames_that_agree_are_no_surer_than_one():
    view = view_of(PUZZLE, sureness=0.7)
    assert np.allclose(pool_views([view] * 6).confidence, view.evidence.confidence, atol=1e-6)


def test_a_covered_or_washed_out_cell_is_taken_from_the_frame_that_shows_it():
    washed = view_of(PUZZLE[:2] + "." + PUZZLE[3:])
    washed = replace(washed, clarity=np.where(np.arange(81) == 2, 0.2, 1))
    for spoiled in (view_of(PUZZLE, hidden=[2]), washed):
        pooled = pool_views([view_of(PUZZLE), *[spoiled] * 4])
        assert pooled.classes[2, CellClass.PRINT] > 0.99 and pooled.digits[2].argmax() + 1 == int(PUZZLE[2])
    assert pool_views([view_of(PUZZLE, hidden=[2])] * 3).classes[2, CellClass.HIDDEN] > 0.99


def test_clear_frames_that_contradict_each_other_leave_the_cell_open():
    pooled = pool_views([*[view_of(PUZZLE, 0.9999)] * 5, view_of("7" + PUZZLE[1:], 0.9999)])
    assert 0.4 < pooled.written[0] < 0.7 and pooled.digits[0, 6] > 0.99


@pytest.mark.parametrize(("before", "clarity"), [(view_of(PUZZLE), 0.5), (view_with_entry(4), 0.9)], ids=["bare", "4"])
def test_an_entry_that_the_last_two_frames_show_replaces_what_many_sharper_ones_showed(before, clarity):
    pooled = pool_views([*[before] * 4, *[view_with_entry(7, clarity)] * 2])
    assert pooled.classes[0, CellClass.HANDWRITING] > 0.99 and pooled.digits[0, 6] > 0.99


def test_an_entry_that_only_one_soft_frame_shows_is_not_outvoted():
    assert 0.4 < pool_views([*[view_of(PUZZLE)] * 5, view_with_entry(7, clarity=0.5)]).written[0] < 0.7


@pytest.mark.parametrize(("frames", "clarity"), [(1, 1.0), (3, 0.5)], ids=["one frame", "blurred frames"])
def test_the_rules_get_no_choice_between_an_entry_and_the_one_that_may_have_replaced_it(frames, clarity):
    pooled = pool_views([*[view_with_entry(4)] * 3, *[view_with_entry(7, clarity)] * frames])
    assert pooled.classes[0, CellClass.UNCLEAR] > 0.7 and pooled.digits[0, 3] < 0.01


def test_a_blurred_misreading_is_outvoted_by_the_sharp_frame_after_it():
    pooled = pool_views([view_with_entry(4), view_with_entry(7, clarity=0.5), view_with_entry(4)])
    assert pooled.classes[0, CellClass.HANDWRITING] > 0.99 and pooled.digits[0, 3] > 0.99


def test_a_blurred_frame_at_the_end_that_is_only_fairly_sure_disputes_nothing():
    pooled = pool_views([*[view_with_entry(4)] * 3, view_with_entry(7, clarity=0.4, sureness=0.95)])
    assert pooled.classes[0, CellClass.HANDWRITING] > 0.99 and pooled.digits[0, 3] > 0.99


def test_a_new_entry_is_compared_with_the_others_as_the_frames_that_have_it_show_them():
    old, new = view_with_entry(4), view_with_entry(7, clarity=0.9)
    old = replace(old, evidence=replace(old.evidence, likeness=np.zeros((81, 81))))
    assert pool_views([old, old, new, new]).likeness is new.evidence.likeness


def test_a_printed_solution_is_no_view_of_its_puzzle_even_when_it_is_partly_covered():
    puzzle, solution = view_of(PUZZLE).evidence, view_of(SOLUTION).evidence
    covered = view_of(SOLUTION, hidden=range(30)).evidence
    assert not measure_agreement(puzzle, solution) and not measure_agreement(covered, puzzle)
    assert measure_agreement(covered, solution)


def test_views_are_of_one_puzzle_only_if_their_digits_agree():
    first = view_of(PUZZLE).evidence
    assert measure_agreement(first, view_of(PUZZLE, hidden=range(20)).evidence) > 0.5
    assert not any(measure_agreement(first, view_of(other).evidence) for other in (OTHER, LOOK_ALIKE))


def test_the_same_values_in_other_symbols_or_another_figure_are_another_puzzle():
    first = view_of(PUZZLE).evidence
    assert not measure_agreement(first, replace(first, symbols=tuple("ABCDEFGHI")))
    doubled = replace(first, classes=np.tile(first.classes, (2, 1))[9:], digits=np.tile(first.digits, (2, 1))[9:])
    falling, rising = (replace(doubled, origins=origins) for origins in (((0, 0), (6, 6)), ((0, 6), (6, 0))))
    assert measure_agreement(falling, falling) and not measure_agreement(falling, rising)


def test_clarity_is_measured_for_each_cell_of_a_figure_that_is_not_square():
    layout = replace(CLASSIC, origins=((0, 0), (3, 6)))
    points = np.dstack(np.meshgrid(np.arange(layout.width + 1.0), np.arange(layout.height + 1.0))) * 24 + 24
    picture = np.full((14 * 24, 17 * 24), 220, np.uint8)
    picture[::24], picture[:, ::24] = 0, 0
    picture[-2 * 24 - 4 :, -2 * 24 - 4 :] = 220
    clarity = measure_clarity(picture, Mesh(points, picture.shape[::-1], layout.origins))
    assert len(clarity) == len(layout.cells) and clarity.argmin() == layout.cells[-1]
