"""Handwriting that is not one digit is asked about, and never passes for the right one."""

import cv2
import numpy as np
import pytest

import sudokulens
from sudokulens.reading.detection.flattening import CROP
from sudokulens.reading.recognition.shapes import allow_for_other_shapes
from tests.support import PUZZLE, outside_data

from .evidence import ask, seen


def write_in_first_cell(text):
    cells = np.full((81, CROP, CROP, 3), 230, np.uint8)
    if text == "?":  # In the typeface, the dot touches the hook at this size.
        hook = np.array([(18, 16), (21, 12), (27, 12), (30, 16), (28, 21), (24, 24), (24, 29)])
        cv2.polylines(cells[0], [hook], False, (40, 40, 40), 1, cv2.LINE_AA)
        cv2.circle(cells[0], (24, 35), 1, (40, 40, 40), -1, cv2.LINE_AA)
        return cells
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.75, 1)
    origin = (CROP - width) // 2, (CROP + height) // 2
    cv2.putText(cells[0], text, origin, cv2.FONT_HERSHEY_SIMPLEX, 0.75, (40, 40, 40), 1, cv2.LINE_AA)
    return cells


@pytest.mark.parametrize(("text", "digit"), [("?", 0), ("38", 0), ("8", 8), ("4", 8), ("1", 8)])
def test_only_one_digit_is_left_to_the_rules(text, digit):
    evidence = allow_for_other_shapes(seen(PUZZLE, r1c1={"e3": 0.6, "e8": 0.4}), write_in_first_cell(text))
    result = ask("check", evidence)
    assert (result.board.digits[0], result.doubtful) == (digit, () if digit else ("r1c1",))


@pytest.mark.parametrize(
    ("name", "cell", "is_empty"),
    [
        ("query-alone-1", "r5c4", True),
        ("query-alone-2", "r7c5", True),
        ("query-alone-3", "r6c2", True),
        ("two-candidates-1", "r7c2", True),
        ("two-candidates-2", "r4c4", True),
        ("two-candidates-3", "r4c8", True),
        ("two-candidates-4", "r7c2", True),
        ("written-over-1", "r5c2", False),
        ("written-over-2", "r1c7", False),
    ],
)
def test_on_used_paper_such_a_cell_is_doubtful_and_nobody_has_won(name, cell, is_empty):
    result = sudokulens.check(outside_data(f"faults/photos/{name}.jpg"))
    assert result.verdict == "unsure" and cell in result.doubtful
    assert cell not in [repair.cell for repair in result.repaired]
    assert (result.board.digits[result.layout.cell_named(cell)] == 0) == is_empty
