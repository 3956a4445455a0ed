"""Generated photos of grids that look used: marked, glared, mirrored, or on a screen."""

import cv2
import numpy as np
import pytest

import sudokulens
from benchmarks.retouching import FRAME, retouch
from benchmarks.truth import Truth
from benchmarks.unseen_wear import DOODLES, OBJECTS
from benchmarks.wear import stick_label, wear_photo
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content, Labels
from models.training.synthetic.corrections import change_entries
from models.training.synthetic.habits import leave_habit
from models.training.synthetic.hands import drawn_script
from models.training.synthetic.newspaper import INK, photograph, plain_player, print_page
from models.training.synthetic.pen import Pen
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.detection.mesh import Mesh, frame_of
from sudokulens.reading.recognition.builtin import BuiltinReader
from sudokulens.reading.recognition.cells import pool_distorted_digits, recognize_cells
from tests.support import BLANK, PUZZLE, ROOT, SOLUTION, outside_data, shot, with_cells

ENTRIES = with_cells(BLANK, r1c1=8, r1c2=3, r2c1=2, r2c2=9, r5c5=4, r9c9=5)
"""Only r5c5 is wrong."""
APP = ROOT / "sample_images" / "app.png"


def mark(name, draw):
    """A photo of the game, on which `draw(pen, page)` has worked at one cell."""
    taken, chance, cell = shot(PUZZLE, entries=ENTRIES), Chance(name), CLASSIC.cell_named(name)
    with retouch(taken.photo, Mesh(taken.crossings[0], frame_of(taken.photo)), cell) as page:
        player = plain_player(chance)
        pen = Pen(chance, player.hand, FRAME.layer(), FRAME, cell)
        draw(pen, page)
        player.lay_ink(chance, page, FRAME, pen.layer)
    return taken.photo


@pytest.mark.parametrize("name", ["r1c3", "r5c1", "r2c2", "r5c5"])
def test_a_circled_digit_is_simply_read(name):
    result = sudokulens.check(mark(name, lambda pen, _: pen.ring()))
    assert (str(result.givens), str(result.entries), result.mistakes) == (PUZZLE, ENTRIES, ("r5c5",))


TOP_ENTRIES = "".join(SOLUTION[cell] if PUZZLE[cell] == "." and cell < 54 else "." for cell in CLASSIC.cells)


def assert_top_entries_are_read_or_asked_about(photo):
    result = sudokulens.check(photo)
    misread = {CLASSIC.name(cell) for cell in CLASSIC.cells if str(result.entries)[cell] != TOP_ENTRIES[cell]}
    assert misread <= set(result.doubtful) and len(result.doubtful) <= 2


@pytest.mark.parametrize("seed", range(7))
def test_entries_among_old_pencil_marks_are_read_or_asked_about(seed):
    taken, chance = shot(PUZZLE, entries=TOP_ENTRIES), Chance(f"old notes {seed}")
    with retouch(taken.photo, Mesh(taken.crossings[0], frame_of(taken.photo))) as page:
        leave_habit(chance, page, FRAME, Labels(Content.of(PUZZLE, TOP_ENTRIES)), plain_player(chance), "old notes")
    assert_top_entries_are_read_or_asked_about(taken.photo)


def test_entries_among_crowded_pencil_marks_are_read_or_asked_about():
    """This picture is stored, since OpenCV 4 and 5 draw it a little differently and one cell is at the asking level."""
    assert_top_entries_are_read_or_asked_about(ROOT / "tests" / "reading" / "crowded-marks.jpg")


def test_a_crossed_out_digit_is_not_accused():
    result = sudokulens.check(mark("r5c5", lambda pen, _: pen.strike()))
    assert (str(result.entries), result.mistakes) == (with_cells(ENTRIES, r5c5="."), ())


@pytest.mark.parametrize("cover", [stick_label, OBJECTS["coin"], OBJECTS["scorch"]])
def test_a_mistake_under_something_is_not_called_on_track(cover):
    result = sudokulens.check(mark("r5c5", lambda pen, page: cover(pen.chance, page, pen.cell)))
    assert result.verdict == "unsure" and "r5c5" in result.doubtful


@pytest.mark.parametrize("kind", ["star", "arrow", "hash", "spiral", "heart"])
def test_a_doodle_never_trained_on_never_passes_for_a_digit(kind):
    result = sudokulens.check(mark("r3c1", lambda pen, _: [pen.trace(np.array(path)) for path in DOODLES[kind]]))
    assert result.mistakes == ("r5c5",) and ("r3c1" in result.doubtful or not result.board.rows[2][0])


def test_a_mirrored_photo_is_read_and_called_mirrored():
    result = sudokulens.solve(shot(PUZZLE).photo[:, ::-1])
    assert str(result.solution) == SOLUTION and "mirrored" in result.warnings[0]


@pytest.mark.parametrize("look", ["screenshot", "dark mode", "photo of the screen"])
def test_an_apps_entries_are_told_from_its_clues(look):
    pixels, truth = cv2.imread(str(APP)), APP.with_suffix(".truth").read_text().split()
    if look == "dark mode":
        pixels = 255 - pixels
    if look == "photo of the screen":
        corners = np.float32([[0, 0], [720, 0], [720, 720], [0, 720]])
        tilted = cv2.getPerspectiveTransform(corners, np.float32([[90, 60], [700, 110], [760, 740], [40, 700]]))
        pixels = cv2.GaussianBlur(cv2.warpPerspective(pixels, tilted, (800, 800)), (0, 0), 1) // 5 * 4
    result = sudokulens.check(pixels)
    assert (str(result.givens) + str(result.entries), result.mistake_count) == ("".join(truth), 1)


def test_clues_in_two_colours_are_all_clues():
    chance = Chance("two colours")
    page = print_page(chance, [Content.of(PUZZLE)])
    (left, top), (right, bottom) = page.crossings[0][[0, 9], [0, 3]].astype(int)
    first_boxes = page.photo[top:bottom, left:right]
    first_boxes[..., 2] = np.maximum(first_boxes[..., 2], INK[2] + 130)
    assert str(sudokulens.solve(photograph(chance, page).photo).givens) == PUZZLE


@pytest.mark.parametrize(
    ("name", "cell", "is_wrong"),
    [
        ("circled-wrong", "r6c1", True),
        ("motion-blur-all", "r2c9", True),
        ("glare-wrong", "r4c8", True),
        ("pen-wrong", "r3c3", True),
        ("pen-shadow-wrong", "r5c1", True),
        ("overwritten-spoil", "r3c1", True),
        ("own-overlay-checked", "r6c9", True),
        ("struck-wrong", "r2c7", False),
        ("centred-mark-blank", "r4c7", False),
        ("large-marks-blank", "r8c1", False),
    ],
)
def test_a_mistake_is_named_or_doubted_and_nothing_else_is_accused(name, cell, is_wrong):
    result = sudokulens.check(outside_data(f"faults/photos/{name}.jpg"))
    assert cell in result.mistakes + result.doubtful if is_wrong else cell not in result.mistakes


@pytest.mark.parametrize(
    ("name", "cell", "digit"),
    [("circled-given", "r2c7", 4), ("circled-given-2", "r7c8", 1), ("glare-given", "r4c1", -1)],
)
def test_a_marked_clue_is_read_or_doubted_and_the_puzzle_is_not_blamed(name, cell, digit):
    result = sudokulens.check(outside_data(f"faults/photos/{name}.jpg"))
    assert result.givens.digits[CLASSIC.cell_named(cell)] == digit or cell in result.doubtful
    assert result.verdict != "bad_puzzle"


def test_a_finished_app_whose_clues_have_several_solutions_is_not_called_unreadable():
    result = sudokulens.read(outside_data("faults/photos/finished-app.png"))
    assert str(result.givens).startswith("7.69.85..") and str(result.entries).startswith(".2..1..34")
    assert not result.doubtful


def test_a_sparse_jigsaws_coloured_regions_are_not_taken_for_styles():
    result = sudokulens.read(outside_data("faults/photos/marks-as-grid-jigsaw.png"))
    assert (sum(map(bool, result.givens.digits)), result.doubtful) == (16, ())


def test_other_slants_bear_on_which_digit_a_cell_holds_but_not_on_its_kind():
    taken = shot(PUZZLE, entries=ENTRIES)
    first = recognize_cells(taken.photo, Mesh(taken.crossings[0], frame_of(taken.photo)), BuiltinReader())
    before, after = first.evidence, pool_distorted_digits(first).evidence
    has_digit = before.written > 0.5
    assert np.array_equal(after.classes, before.classes) and not np.allclose(after.digits, before.digits)
    assert np.array_equal(after.digits[has_digit].argmax(axis=1), before.digits[has_digit].argmax(axis=1))


def test_a_digit_that_water_has_blurred_seldom_passes_for_a_rubbing():
    taken, lost = shot(PUZZLE, entries=TOP_ENTRIES), 0
    game = taken.photo, Mesh(taken.crossings[0], frame_of(taken.photo)), Truth(PUZZLE, TOP_ENTRIES)
    for seed in range(30):
        photo, truth = wear_photo(Chance(f"water {seed}"), *game, "water", drawn_script)
        result = sudokulens.check(photo)
        misread = {CLASSIC.name(cell) for cell in CLASSIC.cells if str(result.entries)[cell] != truth.entries[cell]}
        lost += bool(misread - set(result.doubtful))
    assert lost <= 7


def test_an_entry_that_is_overwritten_or_crossed_out_seldom_passes_for_one_digit():
    changed = passed = 0
    for seed in range(20):
        taken, chance = shot(PUZZLE, entries=TOP_ENTRIES), Chance(f"changes {seed}")
        labels = Labels(Content.of(PUZZLE, TOP_ENTRIES))
        with retouch(taken.photo, Mesh(taken.crossings[0], frame_of(taken.photo))) as page:
            change_entries(chance, page, FRAME, labels, plain_player(chance), drawn_script)
        result = sudokulens.check(taken.photo)
        cells = [cell for cell in CLASSIC.cells if TOP_ENTRIES[cell] != "." and not labels.digits[cell]]
        changed += len(cells)
        passed += sum(bool(result.board.digits[cell]) and CLASSIC.name(cell) not in result.doubtful for cell in cells)
    assert passed < 0.1 * changed
