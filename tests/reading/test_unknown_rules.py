"""A rule that is not known is refused by name, and decoration is not."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import sudokulens
from benchmarks.truth import truths_of
from sudokulens.errors import UnknownRulesError
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.decoding.photo import decode_evidence
from sudokulens.reading.decoding.unknown_rules import describe_unknown_rules
from sudokulens.reading.recognition.small_digits import SmallDigits
from sudokulens.reading.recognition.sums import are_lone_marks
from tests.support import BLANK, MISPRINT, PUZZLE, ROOT, SOLUTION, outside_data, run_cli, with_cells

from .evidence import ask, seen

SIDE, BORDER = 60, 70
TOO_FEW_CLUES = PUZZLE[:54] + "." * 27


def write(picture, text, x, y, scale):
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, scale, 2)
    cv2.putText(picture, text, (x - width // 2, y + height // 2), cv2.FONT_HERSHEY_DUPLEX, scale, 0, 2, cv2.LINE_AA)


def locate(cell):
    return BORDER + SIDE // 2 + SIDE * (cell % 9), BORDER + SIDE // 2 + SIDE * (cell // 9)


def draw_puzzle(givens, decorate):
    picture = np.full((9 * SIDE + 2 * BORDER,) * 2 + (3,), 255, np.uint8)
    for line in range(10):
        at, end, width = BORDER + line * SIDE, BORDER + 9 * SIDE, 1 if line % 3 else 3
        cv2.line(picture, (at, BORDER), (at, end), 0, width)
        cv2.line(picture, (BORDER, at), (end, at), 0, width)
    decorate(picture)
    for cell, given in enumerate(givens):
        if given != ".":
            write(picture, given, *locate(cell), 1.2)
    return cv2.imencode(".png", picture)[1].tobytes()


def add_bars(picture):
    for cell in range(0, 81, 4):
        if cell % 9 < 8:
            x, y = BORDER + SIDE * (cell % 9 + 1), BORDER + SIDE * (cell // 9)
            cv2.rectangle(picture, (x - 3, y + 14), (x + 3, y + SIDE - 14), (40, 110, 230), -1)


def add_discs_under_clues(picture):
    for cell in (cell for cell, given in enumerate(PUZZLE) if given != "."):
        cv2.circle(picture, locate(cell), 22, (170, 170, 170), -1, cv2.LINE_AA)


def add_rings(picture):
    for cell in (10, 13, 16, 37, 40, 43, 67):
        cv2.circle(picture, locate(cell), 27, (30, 30, 230), 2, cv2.LINE_AA)


def add_outside_numbers(picture):
    for line in range(9):
        middle = BORDER + SIDE // 2 + SIDE * line
        write(picture, str(line + 7), middle, BORDER - 24, 0.6)
        write(picture, str(line + 3), BORDER - 24, middle, 0.6)


def add_shading(picture):
    for cell in (1, 5, 12, 16, 20, 28, 33, 40, 47, 52, 60, 64, 68, 75, 79):
        x, y = BORDER + SIDE * (cell % 9), BORDER + SIDE * (cell // 9)
        inside = picture[y + 1 : y + SIDE, x + 1 : x + SIDE]
        inside[:] = np.minimum(inside, 200)


@pytest.mark.parametrize("corrections", [(), ("r9c9=5:entry",), ("r1c1=5",)])
@pytest.mark.parametrize(
    ("decorate", "named"), [(add_bars, "bars|marks"), (add_outside_numbers, "outside"), (add_shading, "shaded")]
)
def test_a_sign_of_another_rule_is_named_whatever_is_set(decorate, named, corrections):
    with pytest.raises(UnknownRulesError, match=named):
        sudokulens.check(draw_puzzle(TOO_FEW_CLUES, decorate), corrections=corrections)


@pytest.mark.parametrize("decorate", [add_shading, add_outside_numbers, add_discs_under_clues, add_rings])
def test_decoration_on_a_proper_puzzle_is_no_rule(decorate):
    result = sudokulens.solve(draw_puzzle(PUZZLE, decorate))
    assert (str(result.solution), result.rules) == (SOLUTION, ())


def test_bars_are_noticed_on_a_puzzle_that_has_one_solution_without_them():
    with pytest.raises(UnknownRulesError, match=r"bars|marks"):
        sudokulens.solve(draw_puzzle(PUZZLE, add_bars))


@pytest.mark.parametrize(("printed", "is_refused"), [(0.9999, True), (0.95, False), (0.01, False)])
def test_bars_are_no_rule_in_a_grid_that_may_be_drawn_by_hand(printed, is_refused):
    clues = {CLASSIC.name(cell): mark for cell, mark in enumerate(PUZZLE) if mark != "."}
    evidence = seen(PUZZLE, **{name: {f"g{mark}": printed, f"e{mark}": 1 - printed} for name, mark in clues.items()})
    with_bars = sudokulens.scan(draw_puzzle(PUZZLE, add_bars), rules="classic").content
    evidence = replace(evidence, ruling=np.full_like(with_bars.ruling, -9), bars=with_bars.bars)
    assert (describe_unknown_rules(evidence, decode_evidence(evidence)) is not None) == is_refused


def test_the_ruling_of_a_bare_classic_grid_is_left_unread():
    assert sudokulens.scan(ROOT / "sample_images" / "newspaper.jpg").content.ruling is None


def test_a_full_grid_with_bars_has_not_won_until_its_rules_are_named(tmp_path):
    (path := tmp_path / "bars.png").write_bytes(draw_puzzle(SOLUTION, add_bars))
    refused = run_cli("check", path)
    assert refused.status == 5 and "--rules classic" in refused.err
    assert run_cli("check", path, "--rules", "classic", "-o", tmp_path / "checked.png").status == 0


def test_a_picture_with_several_solutions_is_never_on_track():
    copied_by_hand = seen(BLANK, MISPRINT)
    for evidence in (copied_by_hand, seen(MISPRINT, with_cells(BLANK, r1c1=1))):
        result = ask("check", evidence)
        assert (result.puzzle, result.verdict, result.exit_status) == ("multiple", "bad_puzzle", 4)


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("faults/photos/odd-even-photo.jpg", "shaded"),
        ("faults/photos/consecutive-solved.png", "bars"),
        ("faults/photos/consecutive.gif", "bars"),
        ("photos/eval/lookalikes/aiden1999-argyle.png", "slanting lines"),
        ("photos/eval/lookalikes/aiden1999-odd-even.png", "marks such as"),
        ("photos/eval/lookalikes/aiden1999-vudoku.png", "marks between"),
        ("photos/eval/lookalikes/robx-thermo.png", "shapes"),
        ("photos/eval/lookalikes/smilingwayne-arrow.png", "arrows"),
        ("photos/eval/lookalikes/smilingwayne-little-killer.png", "outside"),
        ("photos/eval/lookalikes/smilingwayne-sandwich.png", "outside"),
    ],
)
def test_real_puzzles_of_other_kinds_are_refused(name, named):
    with pytest.raises(UnknownRulesError, match=named):
        sudokulens.check(outside_data(name), corrections=["r2c1=3:entry"])


def test_a_real_jigsaw_without_thick_lines_is_refused_for_that():
    with pytest.raises(UnknownRulesError, match="No thick lines"):
        sudokulens.solve(outside_data("faults/photos/faint-jigsaw.jpg"))


def test_a_real_diagonal_puzzle_without_its_diagonals_gets_the_suggestion():
    assert "With the diagonal rule" in sudokulens.solve(outside_data("faults/photos/undrawn-diagonal-1.jpg")).advice


@pytest.mark.parametrize(("numbers", "are_marks"), [([3, 7, 9] * 4, True), ([3, 7, 19] * 4, False), ([0] * 12, False)])
def test_corner_numbers_that_all_have_one_figure_are_pencil_marks_and_no_sums(numbers, are_marks):
    sums = np.eye(46)[numbers + [0] * 69]
    assert are_lone_marks(SmallDigits(notes=np.zeros((81, 9, 10)), sums=sums, operators=np.zeros(81))) == are_marks


def test_real_pencil_marks_along_the_tops_of_cells_are_no_sums():
    path = outside_data("photos/eval/scribbled/dataedd-20-pencil-notes.jpeg")
    result = sudokulens.read(path)
    assert (str(result.givens), result.rules) == (truths_of(path)[0].givens, ())
