import cv2
import numpy as np
import pytest
from PIL import Image

import sudokulens
from sudokulens import Board
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.render.marks import list_marks

from .support import BLANK, IN_PROGRESS, NEWSPAPER, PUZZLE, SOLUTION, shot, with_cells

ENTRIES = with_cells(BLANK, r1c1=2, r1c2=3, r5c5=7)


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
    photo = shot(PUZZLE, roll=roll, tilt=25, bend=0.3).photo
    _, overlay = drawn(photo, "solve")
    again = sudokulens.read(cv2.cvtColor(overlay, cv2.COLOR_BGR2GRAY))
    assert overlay.shape == photo.shape and "".join(str(cell.digit) for cell in again.cells) == SOLUTION


def test_solve_fills_the_empty_cells_and_corrects_the_wrong_entry():
    photo = shot(PUZZLE, entries=ENTRIES).photo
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
    photo = shot(PUZZLE, entries=ENTRIES).photo
    result, overlay = drawn(photo, "check", reveal=reveal)
    assert marked_cells(photo, result, overlay) == marked
    x, y = map(round, result.cells[0].center)
    assert (overlay == photo)[y - 12 : y + 12, x - 12 : x + 12].all()
    assert (overlay != photo)[-10:].any(), "the legend"


def test_a_hint_marks_its_cell_and_its_evidence():
    photo = shot(PUZZLE).photo
    result, overlay = drawn(photo, "hint")
    (step,) = result.hint.steps
    assert step.supports and marked_cells(photo, result, overlay) == {*step.cells, *step.supports}


@pytest.mark.parametrize("command", ["solve", "check", "hint", "read"])
def test_the_picture_shows_every_digit_that_was_set(command):
    corrections = ["r1c1=8", "r2c1=2:entry", "r2c2=9:given"]
    _, overlay = drawn(shot(PUZZLE, entries=ENTRIES).photo, command, corrections=corrections)
    shown = sudokulens.read(overlay).board.digits
    assert [shown[CLASSIC.cell_named(each[:4])] for each in corrections] == [8, 2, 9]


def test_a_wrong_digit_that_was_set_is_shown_beside_its_correction():
    marks = list_marks(sudokulens.solve(shot(PUZZLE, entries=ENTRIES).photo, corrections="r1c1=9"))
    assert [(m.shape, m.digit) for m in marks if m.cell == 0 and m.digit] == [("digit", 8), ("small digit", 9)]


def test_a_typed_puzzle_is_drawn_on_request(tmp_path):
    result = sudokulens.solve(Board.parse(IN_PROGRESS[:-2] + "."), overlay=tmp_path / "typed.png")
    assert "".join(str(cell.digit) for cell in sudokulens.read(result.overlay).cells) == SOLUTION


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
