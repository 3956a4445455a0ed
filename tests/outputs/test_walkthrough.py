"""The PDF of a walkthrough."""

import json
import re
import zlib
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

import sudokulens
from benchmarks.random_puzzles import make_puzzle
from sudokulens import Board, Layout
from sudokulens.outputs.overlays.answer_marks import list_marks
from sudokulens.outputs.pdf.document import encode_pages
from sudokulens.outputs.pdf.panels import list_panels
from sudokulens.outputs.pdf.walkthrough import draw_walkthrough
from sudokulens.puzzle.doubt import Doubt
from tests.outputs.test_overlay import XY_WING
from tests.support import SOLUTION, outside_data

JIGSAW = Layout(size=4, box=None, regions=(0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3))


def open_pdf(result, warnings=()):
    return pypdfium2.PdfDocument(encode_pages(draw_walkthrough(result, warnings)))


def read_words(pdf):
    """Return the text that lies on the pages, on one line."""
    return " ".join(word for page in pdf for word in page.get_textpage().get_text_bounded().split())


def list_objects(pdf):
    return [each for page in pdf for each in page.get_objects(max_depth=1)]


def count_grids(pdf):
    return sum(each.type == pypdfium2.raw.FPDF_PAGEOBJ_FORM for each in list_objects(pdf))


@pytest.mark.parametrize(
    ("layout", "killer", "rule"),
    [
        (Layout.of_size(6), True, "A cage adds up"),
        (JIGSAW, False, "Each outlined region"),
        (replace(Layout.of_size(6), diagonal=True), False, "Both diagonals"),
        (Layout(windoku=True), False, "Each shaded window"),
    ],
)
def test_every_step_has_a_picture_and_its_sentences(layout, killer, rule):
    result = sudokulens.scan(make_puzzle(layout, 3, killer=killer)[0]).hint(walkthrough=True)
    pdf, steps = open_pdf(result), [step for hint in result.walkthrough for step in hint.steps]
    words = read_words(pdf)
    assert rule in words and [step.text for step in steps if step.text not in words] == []
    assert count_grids(pdf) == len(steps) + 1


def test_singles_share_their_pages_and_nothing_is_a_bitmap():
    pdf = open_pdf(sudokulens.hint(Board.parse("." * 9 + SOLUTION[9:-1] + "."), walkthrough=True))
    assert count_grids(pdf) == 11 and len(pdf) == 2
    assert not any(each.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE for each in list_objects(pdf))


def test_a_step_is_painted_in_its_colours_and_its_marks_are_explained():
    pdf = open_pdf(sudokulens.hint(Board.parse(XY_WING)))
    red, green, blue = np.moveaxis(np.asarray(pdf[0].render(2).to_pil().convert("RGB"), int), 2, 0)
    assert ((red > 190) & (green < 70) & (blue < 70)).sum() > 200, "a candidate that is ruled out"
    assert all(key in read_words(pdf) for key in ("either these", "makes that one true", "How this technique works"))


@pytest.mark.parametrize("reveal", ["where", "technique", "how"])
def test_a_lower_grade_shows_no_digit_but_the_puzzles_own(reveal):
    board = Board.parse(XY_WING)
    result = sudokulens.hint(board, reveal=reveal, walkthrough=True)
    pdf = open_pdf(result)
    words = read_words(pdf)
    # Outside the shared drawing of the grid, a digit that stands by itself would be a candidate or an answer.
    content = b"".join(zlib.decompress(page.content) for page in draw_walkthrough(result))
    assert not re.search(rb"\(\d\) Tj", content) and not re.search(r"r\dc\d is \d", words)
    assert set(re.findall(r"r\dc\d", words)) - {"r2c3"} == set(re.findall(r"r\dc\d", result.text())) - {"r2c3"}
    assert ("XY-wing" in words) == (reveal != "where") and "left for you to find" in words


def test_a_withheld_digit_leaves_a_dot_in_the_later_pictures():
    result = sudokulens.hint(Board.parse("..." + SOLUTION[3:]), reveal="how", walkthrough=True)
    found = [result.layout.cell_named(hint.cell) for hint in result.walkthrough]
    opening, *steps = list_panels(result, ())
    for number, panel in enumerate(steps):
        for marks in (panel.marks, list_marks(result, number)):
            dots = [(mark.cell, mark.digit, mark.text) for mark in marks if mark.meaning == "found earlier"]
            assert dots == [(cell, 0, "") for cell in found[:number]]
    assert "found earlier" in [key.meaning for key in opening.keys]


@pytest.mark.parametrize("reveal", ["where", "technique", "digits"])
def test_no_dot_stands_for_a_cell_that_is_withheld_or_a_digit_that_is_told(reveal):
    result = sudokulens.hint(Board.parse("..." + SOLUTION[3:]), reveal=reveal, walkthrough=True)
    assert "found earlier" not in read_words(open_pdf(result))


def test_dots_in_other_grids_do_not_widen_the_picture_of_a_step():
    _, solution = make_puzzle(Layout(origins=((0, 0), (6, 6))), 3)
    board = replace(solution, digits=(0, *solution.digits[1:-1], 0))
    _, *steps = list_panels(sudokulens.hint(board, reveal="how", walkthrough=True), ())
    assert [panel.window.side for panel in steps] == [9, 9]


def test_the_first_page_warns_of_what_may_be_misread():
    result = sudokulens.hint(Board.parse(XY_WING))
    doubted = replace(result, doubtful=("r1c1",), doubts=(Doubt("r1c1", "clue", (7,)),))
    words = read_words([open_pdf(doubted, ["The caf\u00e9 was left out."])[0]])
    assert "r1c1 (taken as a given 2) is hard to read" in words and "was left out." in words


def test_a_doubtful_entry_that_the_hints_pass_over_is_marked_in_every_step():
    wrong = int(SOLUTION[0]) % 9 + 1
    record = {"givens": "..." + SOLUTION[3:], "entries": f"{wrong}{'.' * 80}", "doubtful": ["r1c1"]}
    result = sudokulens.hint(json.dumps(record).encode(), walkthrough=True)
    assert "r1c1" in [hint.cell for hint in result.walkthrough]
    panels = list_panels(result, ())
    assert [[mark.cell for mark in panel.marks if mark.role == "doubt"] for panel in panels] == [[0]] * 4


def test_a_text_that_is_longer_than_a_page_runs_on():
    result = sudokulens.hint(Board.parse(XY_WING))
    first, *others = result.hint.steps
    text = " ".join(f"word{number}" for number in range(1500))
    hint = replace(result.hint, steps=(replace(first, text=text, phrases=()), *others))
    assert re.findall(r"word\d+", read_words(open_pdf(replace(result, hint=hint)))) == text.split()


def test_a_hard_killers_walkthrough_is_under_a_megabyte():
    result = sudokulens.hint(outside_data("photos/eval/killer/codyseavey-14.json"), walkthrough=True)
    assert len(encode_pages(draw_walkthrough(result))) < 1_000_000
