import json
import subprocess
import sys
from dataclasses import asdict, replace
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

import sudokulens
from benchmarks.random_puzzles import make_puzzle
from sudokulens import Board, Layout
from sudokulens.outputs.overlays.answer_marks import count_pictures, list_marks, write_legend_headline
from sudokulens.outputs.overlays.mark import Mark
from sudokulens.outputs.overlays.overlay import draw_overlay
from sudokulens.outputs.overlays.painter import paint_marks
from sudokulens.outputs.overlays.sheet import draw_sheet
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.decoding.reading import Repair
from sudokulens.reading.detection.mesh import Mesh
from tests.support import BLANK, IN_PROGRESS, NEWSPAPER, PUZZLE, SOLUTION, outside_data, shot, with_cells

ENTRIES = with_cells(BLANK, r1c1=2, r1c2=3, r5c5=7)
XY_WING = "21653479898.217.46.7.8691.25..4.18.3..83.24...4.6.8.2....7436..637985214.5.126..7"


@cache
def photograph_game():
    return shot(PUZZLE, entries=ENTRIES).photo


@cache
def photograph_bent(roll):
    return shot(PUZZLE, roll=roll, tilt=25, bend=0.3).photo


def drawn(photo, command, **options):
    result = getattr(sudokulens, command)(photo, **options)
    return result, np.asarray(result.picture())[..., ::-1]


def marked_cells(photo, result, overlay):
    changed = np.argwhere((overlay != photo).any(axis=2))[:, ::-1]
    centres = np.array([cell.center for cell in result.cells])
    reach = np.abs(changed[:, None] - centres).max(axis=2).min(axis=0)
    return set(CLASSIC.names(np.flatnonzero(reach < 0.38 * np.linalg.norm(centres[40] - centres[41]))))


@pytest.mark.parametrize("roll", [4, 95, 180])
def test_the_solved_photo_reads_back_as_the_solution(roll):
    photo = photograph_bent(roll)
    _, overlay = drawn(photo, "solve")
    again = sudokulens.read(cv2.cvtColor(overlay, cv2.COLOR_BGR2GRAY))
    assert overlay.shape == photo.shape and "".join(str(cell.digit) for cell in again.cells) == SOLUTION


def test_solve_fills_the_empty_cells_and_corrects_the_wrong_entry():
    photo = photograph_game()
    blanks = {CLASSIC.name(cell) for cell in range(81) if PUZZLE[cell] == "."}
    assert marked_cells(photo, *drawn(photo, "solve")) == blanks - {"r1c2", "r5c5"}


def test_one_of_several_solutions_keeps_the_entries_if_it_can():
    result = sudokulens.solve(Board.parse("+8+3" + "." * 16 + PUZZLE[18:]), any_solution=True)
    assert result.puzzle == "multiple" and str(result.solution).startswith("83")


def test_one_of_several_solutions_is_drawn_over_entries_that_differ():
    photo = shot("." * 18 + PUZZLE[18:], entries=with_cells(BLANK, r1c1=5, r1c2=5)).photo
    result, overlay = drawn(photo, "solve", any_solution=True)
    assert tuple(cell.digit for cell in sudokulens.read(overlay).cells) == result.solution.digits


@pytest.mark.parametrize(("reveal", "marked"), [("where", {"r1c1"}), ("count", set())])
def test_check_draws_no_more_than_it_may_tell(reveal, marked):
    photo = photograph_game()
    result, overlay = drawn(photo, "check", reveal=reveal)
    assert marked_cells(photo, result, overlay) == marked
    x, y = map(round, result.cells[0].center)
    assert (overlay == photo)[y - 12 : y + 12, x - 12 : x + 12].all()
    assert (overlay != photo)[-10:].any(), "the legend"


def test_the_solution_beside_one_judged_cell_replaces_a_wrong_entry_elsewhere_without_blaming_it():
    result, overlay = drawn(photograph_game(), "check", cells=["r5c5"], reveal="digits")
    again = sudokulens.read(cv2.cvtColor(overlay, cv2.COLOR_BGR2GRAY))
    assert "".join(str(cell.digit) for cell in again.cells) == SOLUTION
    assert "wrong" not in {mark.role for mark in list_marks(result)}


def test_corrected_pencil_marks_are_drawn_where_the_ink_is_covered():
    result = sudokulens.check(photograph_game(), corrections="r1c1=138:notes")
    in_cell = [(mark.shape, mark.text) for mark in list_marks(result) if mark.cell == 0]
    assert in_cell == [("cover", ""), ("note", "1"), ("note", "3"), ("note", "8")]


@pytest.mark.parametrize("roll", [4, 95])
def test_a_hint_marks_its_cell_and_its_evidence(roll):
    photo = photograph_bent(roll)
    result, overlay = drawn(photo, "hint")
    (step,) = result.hint.steps
    marked = marked_cells(photo, result, overlay)
    in_line = {name for name in marked for each in step.supports if each[1] == name[1] or each[3] == name[3]}
    assert step.supports and marked == {*step.cells, *step.supports, *in_line}


def test_a_step_is_painted_on_a_bent_photo_over_the_players_own_marks():
    empty = [cell for cell in range(81) if XY_WING[cell] == "."]
    scan = sudokulens.scan(shot(XY_WING, notes=empty, roll=184, tilt=20, bend=0.3).photo)
    result = scan.hint()
    overlay, mesh = np.asarray(result.picture())[..., ::-1], scan.backdrop.mesh
    struck = [mark for mark in list_marks(result) if mark.shape == "struck"]
    assert struck and result.hint.steps[0].technique == "XY-wing"
    for mark in struck:
        x, y = mesh.locate(*np.array(mark.points[0])[:, None])[0, 0].round().astype(int)
        reach = round(mesh.cell_size * mark.size * 0.6)
        around = overlay[y - reach : y + reach, x - reach : x + reach].astype(int)
        assert (around[..., 2] - around[..., 1] > 80).mean() > 0.05, "a red ring"
    covered = {mark.cell for mark in list_marks(result) if mark.shape == "cover"}
    assert covered >= {mark.cell for mark in list_marks(result) if mark.text and mark.cell is not None}


def test_the_picture_of_an_xy_wing_makes_the_argument():
    result = sudokulens.hint(Board.parse(XY_WING))
    marks = list_marks(result, 0)
    shown = {(CLASSIC.name(mark.cell), int(mark.text)): mark.role for mark in marks if mark.text and mark.meaning}
    assert shown == {
        ("r9c1", 4): "one case",
        ("r3c1", 3): "one case",
        ("r9c1", 8): "other case",
        ("r9c8", 3): "other case",
        ("r3c8", 3): "removed",
    }
    assert sum(mark.shape == "arrow" for mark in marks) == 2
    assert {mark.text for mark in marks if mark.shape == "tag"} == {f"{a}{n}" for a in "rc" for n in range(1, 10)}
    assert not any(mark.digit for mark in marks), "the digit belongs to the next step"


def test_each_step_has_a_picture_of_its_own():
    result = sudokulens.hint(outside_data("faults/files/hint-14steps.txt"))
    steps = result.hint.steps
    assert 1 < count_pictures(result) == len(steps) <= 8
    for index, step in enumerate(steps):
        struck = [(CLASSIC.name(m.cell), int(m.text)) for m in list_marks(result, index) if m.role == "removed"]
        assert sorted(struck) == sorted(step.removes)
        assert write_legend_headline(result, index) == f"Hint, step {index + 1} of {len(steps)}: {step.technique}"
    with pytest.raises(IndexError, match="numbered 0 to"):
        list_marks(result, len(steps))


def test_a_picture_that_stands_alone_has_the_hardest_step_and_the_digit():
    result = sudokulens.hint(outside_data("faults/files/hint-xwing.txt"))
    assert write_legend_headline(result).endswith("X-wing") and "X-wing" in repr(result)
    in_cell = [(m.role, m.text) for m in list_marks(result) if m.text and m.cell == CLASSIC.cell_named("r8c2")]
    assert sorted(in_cell) == [("found", "6"), ("removed", "9")]


@pytest.mark.parametrize("killer", [False, True])
def test_a_walkthroughs_pictures_fill_the_grid_as_they_go_and_are_plain_data(killer):
    board, solution = make_puzzle(Layout.of_size(6), 3, killer=killer)
    board = replace(board, notes=((1, 2, 3, 4, 5, 6),) * 36)
    result = sudokulens.scan(board).hint(walkthrough=True)
    count = count_pictures(result)
    assert count == sum(len(hint.steps) for hint in result.walkthrough)
    last = list_marks(result, count - 1)
    found = {mark.cell: mark.digit for mark in last if mark.shape == "digit"}
    assert found == {cell: digit for cell, digit in enumerate(solution.digits) if not board.digits[cell]}
    sums = [mark.text for mark in last if mark.text.isdigit() and mark.shape == "label"]
    assert len(sums) == sum(not board.digits[cage.cells[0]] for cage in board.layout.cages), "covered sums are redrawn"
    assert json.loads(json.dumps([asdict(mark) for mark in last]))[0]["shape"] == "tag"
    pictures = {draw_overlay(*draw_sheet(board), result, index).tobytes() for index in (0, 1, count - 1)}
    assert len(pictures) == 3


def test_listing_marks_needs_no_image_library():
    program = (
        "import sys, sudokulens.outputs.overlays.answer_marks; assert not {'cv2', 'numpy', 'PIL'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("command", ["solve", "check", "hint", "read"])
def test_the_picture_shows_every_digit_that_was_set(command):
    corrections = ["r1c1=8", "r2c1=2:entry", "r2c2=9:given"]
    _, overlay = drawn(photograph_game(), command, corrections=corrections)
    shown = sudokulens.read(overlay).board.digits
    assert [shown[CLASSIC.cell_named(each[:4])] for each in corrections] == [8, 2, 9]


def test_a_wrong_digit_that_was_set_is_shown_beside_its_correction():
    marks = list_marks(sudokulens.solve(photograph_game(), corrections="r1c1=9"))
    assert [(m.shape, m.digit) for m in marks if m.cell == 0 and m.digit] == [("digit", 8), ("small digit", 9)]


def test_a_typed_puzzle_is_drawn_on_request(tmp_path):
    result = sudokulens.solve(Board.parse(IN_PROGRESS[:-2] + "."), overlay=tmp_path / "typed.png")
    assert "".join(str(cell.digit) for cell in sudokulens.read(Image.open(result.overlay)).cells) == SOLUTION


def test_the_overlay_has_the_photos_size_and_none_of_its_metadata(tmp_path):
    exif = Image.Exif()
    exif.update({0x010F: "SecretCam", 0x0112: 6})
    exif.get_ifd(0x8825)[1] = "N"
    Image.open(NEWSPAPER).resize((3300, 3000)).save(tmp_path / "phone.jpg", exif=exif)
    result = sudokulens.solve(tmp_path / "phone.jpg", overlay=tmp_path / "out.jpg")
    overlay = Image.open(result.overlay)
    assert overlay.size == (3000, 3300) and not overlay.getexif()
    assert b"SecretCam" not in (tmp_path / "out.jpg").read_bytes()
    x, y = result.cells[result.givens.digits.index(0)].center
    around = np.asarray(overlay.crop((x - 60, y - 60, x + 60, y + 60))).astype(int)
    assert (around[..., 1] - around[..., 0] > 60).mean() > 0.1, "a green digit at the centre that the record gives"


def test_the_api_never_overwrites_its_input(tmp_path):
    (photo := tmp_path / "a.jpg").write_bytes(NEWSPAPER.read_bytes())
    with pytest.raises(sudokulens.CannotWriteError):
        sudokulens.solve(photo, overlay=photo)
    assert photo.read_bytes() == NEWSPAPER.read_bytes()


@pytest.mark.parametrize(("ground", "has_rim"), [((40, 40, 200), True), ((110, 110, 110), False)])
def test_a_ring_gets_a_white_rim_only_on_a_cell_of_its_own_colour(ground, has_rim):
    picture = np.full((540, 540, 3), ground, np.uint8)
    crossings = np.dstack(np.meshgrid(*[np.linspace(0, 539, 10)] * 2))
    paint_marks(picture, Mesh(crossings, (540, 540)), [Mark("ring", "wrong", 40)], {"wrong": (35, 35, 220)})
    assert (picture.min(axis=2) > 200).any() == has_rim


def test_a_doubts_dashes_stand_out_on_paper_that_lamplight_has_turned_amber():
    picture = np.full((540, 540, 3), (75, 145, 205), np.uint8)
    crossings = np.dstack(np.meshgrid(*[np.linspace(0, 539, 10)] * 2))
    paint_marks(picture, Mesh(crossings, (540, 540)), [Mark("dashed", "doubt", 40)], {"doubt": (0, 123, 224)})
    assert np.ptp(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)) > 80
    assert (picture[248:292, 248:292] == picture[0, 0]).all(), "what is written in the cell stays in view"


@pytest.mark.parametrize(("reveal", "meaning"), [("where", "wrong"), ("digits", "corrected")])
def test_a_ring_is_called_wrong_only_while_the_wrong_digit_is_in_it(reveal, meaning):
    marks = list_marks(sudokulens.check(Board.parse(IN_PROGRESS), reveal=reveal))
    assert [mark.meaning for mark in marks if mark.shape == "ring"] == [meaning]


def test_a_doubtful_cell_is_not_also_called_settled():
    repairs = tuple(Repair(name, 1, 8, "entry", "entry") for name in ("r1c1", "r1c2"))
    result = replace(sudokulens.read(Board.parse(IN_PROGRESS)), repaired=repairs, doubtful=("r1c1",))
    assert {(mark.cell, mark.shape) for mark in list_marks(result)} == {(0, "dashed"), (1, "corner")}


def test_the_next_digit_stands_out_even_where_it_is_part_of_the_pattern():
    result = sudokulens.hint(outside_data("photos/eval/apps/lizzyburl-sudokucom-android.png"))
    spots = [mark for mark in list_marks(result) if mark.points and mark.cell == CLASSIC.cell_named(result.hint.cell)]
    (rim,) = (mark for mark in spots if mark.role == "found")
    (digit,) = (mark for mark in spots if mark.text == str(result.hint.digit))
    assert digit.role == "pattern" and rim.points == digit.points and rim.size > digit.size


def test_a_repair_that_the_report_passes_over_is_not_marked_either():
    repairs = (Repair("r1c1", 8, 8, "given", "entry"),)
    result = replace(sudokulens.read(Board.parse(IN_PROGRESS)), repaired=repairs)
    assert "r1c1" not in result.text() and not list_marks(result)


@pytest.mark.parametrize(
    ("cell", "headline"), [("r9c9", "1 mistake in r9c9"), ("r1c1", "No mistake in r1c1"), ("r1c4", "No entry in r1c4")]
)
def test_the_legend_of_a_check_of_one_cell_speaks_of_that_cell(cell, headline):
    assert write_legend_headline(sudokulens.check(Board.parse(IN_PROGRESS), cells=[cell])) == headline
