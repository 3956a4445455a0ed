"""Generated photos, from the pixels to the result."""

import dataclasses
import os
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

import sudokulens
from benchmarks import stress
from benchmarks.accuracy import score_folder
from models.training.synthetic.camera import blurred, noisy
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.frame import Frame
from models.training.synthetic.hands import Hand, drawn_script
from models.training.synthetic.newspaper import INK, photograph, print_page
from models.training.synthetic.player import Player
from models.training.synthetic.ruling import Ruling
from models.training.synthetic.typesetting import Type
from sudokulens import NoGridError
from sudokulens.reading.detection.mesh import find_cell_centres
from sudokulens.reading.detection.search import detect_grids
from tests.support import (
    BLANK,
    MISPRINT,
    NEWSPAPER,
    NEWSPAPER_GIVENS,
    PUZZLE,
    ROOT,
    SOLUTION,
    program,
    puzzle,
    run_process,
    shot,
    with_cells,
)


def flat(ruling=None, givens=PUZZLE, size=9, margin=60, paper=250, ink=INK):
    frame, chance = Frame(margin, margin, 50, size, size), Chance(0)
    page = np.full((size * 50 + 2 * margin,) * 2 + (3,), paper, np.uint8)
    (ruling or Ruling(ink)).draw(chance, page, frame)
    Type(colour=ink).draw(chance, page, frame, {c: int(d) for c, d in enumerate(givens[: size * size]) if d != "."})
    return page


def test_the_samples_read_as_their_truth():
    score = score_folder(ROOT / "sample_images")
    assert (score.counts["exact"], score.counts["named"], score.failures) == (4, 2, [])


@pytest.mark.parametrize("seed", range(12))
def test_any_rotation_tilt_and_fold(seed):
    givens, solution = puzzle(seed)
    taken = shot(givens, seed=seed, roll=31 * seed, tilt=3.5 * seed, bend=0.03 * seed)
    result = sudokulens.solve(taken.photo)
    assert (str(result.givens), str(result.solution), result.doubtful) == (givens, solution, ())
    # Corners and centres are held to 8 pixels. One corner may be off by 12, a fifth of a cell, which moves its cell's
    # centre by only a quarter of that. A closer view would mend it, but would double the search of every photo.
    corner_errors = np.abs(result.corners - taken.crossings[0][[0, 0, 9, 9], [0, 9, 9, 0]]).max(axis=1)
    assert (corner_errors >= 8).sum() <= 1 and corner_errors.max() < 12
    centres = find_cell_centres(taken.crossings[0]).reshape(-1, 2)
    assert np.abs([cell.center for cell in result.cells] - centres).max() < 8


def test_the_mesh_follows_bent_paper():
    taken = shot(PUZZLE, bend=0.5)
    (mesh,) = detect_grids(taken.photo).meshes
    errors = np.linalg.norm(mesh.points - taken.crossings[0], axis=2) / mesh.cell_size
    assert np.quantile(errors, 0.95) < 0.1 and errors[1:-1, 1:-1].max() < 0.05
    # Digits are read and drawn at the centres, so those are held to a tenth of a cell. A crossing on the border has
    # neighbours on one side only, and print beside it. It may be off by the fifth of a cell that a digit leaves free.
    centre_errors = np.linalg.norm(find_cell_centres(mesh.points - taken.crossings[0]), axis=2) / mesh.cell_size
    assert centre_errors.max() < 0.1 and errors.max() < 0.2


@pytest.mark.parametrize("side", [170, 230, 400])
def test_a_small_puzzle_beside_a_large_one_is_not_overlooked(side):
    taken = shot(PUZZLE, roll=0, tilt=0, bend=0)
    (left, top), (right, bottom) = (taken.crossings[0][[0, -1], [0, -1]] + [[-12], [12]]).astype(int)
    grid = taken.photo[top:bottom, left:right]
    page = np.full((900, 1200, 3), grid[3, 3], np.uint8)
    page[100:760, 30:690] = cv2.resize(grid, (660, 660))
    page[200 : 200 + side, 750 : 750 + side] = cv2.resize(grid, (side, side), interpolation=cv2.INTER_AREA)
    assert [str(result.givens) for result in sudokulens.read_all(page)] == [PUZZLE, PUZZLE]


@pytest.mark.parametrize("seed", range(4))
def test_the_mesh_is_exact_under_strong_perspective(seed):
    taken = shot(PUZZLE, seed=seed, roll=35, tilt=48)
    (mesh,) = detect_grids(taken.photo).meshes
    errors = min((np.linalg.norm(mesh.turned(q).points - taken.crossings[0], axis=2) for q in range(4)), key=np.sum)
    assert np.quantile(errors, 0.95) < 0.05 * mesh.cell_size


LOOKS = {
    "no border": lambda: flat(Ruling(border=0)),
    "thick border": lambda: flat(Ruling(border=0.24)),
    "dotted lines": lambda: flat(Ruling(dashes_a_cell=6)),
    "faint lines": lambda: flat(Ruling(thin=0.015, thin_strength=0.2)),
    "overshooting lines": lambda: flat(Ruling(overshoot=0.45)),
    "nested frame": lambda: cv2.rectangle(flat(), (12, 12), (558, 558), INK, 3),
    "border at the edge": lambda: flat(margin=0),
    "border cut off": lambda: flat()[67:, 67:],
    "dark mode": lambda: flat(paper=25, ink=(235, 235, 235)),
    "small on a big page": lambda: cv2.copyMakeBorder(flat(), 2200, 900, 300, 2000, cv2.BORDER_REPLICATE),
    "grey": lambda: cv2.cvtColor(flat(), cv2.COLOR_BGR2GRAY),
}


@pytest.mark.parametrize("look", LOOKS)
def test_looks(look):
    assert str(sudokulens.solve(LOOKS[look]()).givens) == PUZZLE


@pytest.mark.parametrize("roll", [2, 90, 183])
def test_puzzles_are_numbered_as_the_print_reads(roll):
    boards = [puzzle(seed)[0] for seed in range(4)]
    photo = shot(*boards, roll=roll, side=1300).photo
    assert [(r.grid, str(r.givens)) for r in sudokulens.read_all(photo)] == list(enumerate(boards, 1))
    assert str(sudokulens.read(photo, grid=3).givens) == boards[2]
    with pytest.raises(NoGridError, match="no puzzle 5"):
        sudokulens.read(photo, grid=5)


def test_a_larger_printed_solution_is_not_the_puzzle():
    page = np.hstack(
        [
            flat(givens=puzzle(1)[1]),
            cv2.copyMakeBorder(cv2.resize(flat(), (400, 400)), 85, 85, 0, 0, cv2.BORDER_REPLICATE),
        ]
    )
    assert [str(result.givens) for result in sudokulens.read_all(page)] == [PUZZLE]


@pytest.mark.parametrize("visible", [250, 440])
def test_a_clipped_neighbour_is_not_a_puzzle(visible):
    page = np.hstack([flat(margin=25), flat(givens=puzzle(1)[0], margin=25)[:, :visible]])
    assert [str(result.givens) for result in sudokulens.read_all(page)] == [PUZZLE]


REFUSALS = {
    "looks like a 15x15 grid": lambda: flat(size=15),
    "looks like a 10x10 grid": lambda: flat(size=10),
    "16x16 grid was found, but no digits": lambda: flat(givens=BLANK, size=16),
    "not a sudoku's of that size": lambda: flat(size=6),
    "only 7 digits": lambda: flat(givens=PUZZLE[:27] + BLANK[27:]),
    "no digits": lambda: flat(givens=BLANK),
    "cut off": lambda: flat()[:, :370],
    "too small": lambda: cv2.resize(flat(), (40, 40), interpolation=cv2.INTER_AREA),
    "too dark": lambda: noisy(Chance(0), flat() // 200, 5),
    "blank": lambda: np.full((500, 500), 255, np.uint8),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_says_what_was_seen(cause):
    with pytest.raises(NoGridError, match=cause):
        sudokulens.read(REFUSALS[cause]())


@pytest.mark.parametrize("sigma", [9, 18])
def test_blur_is_blamed_under_sensor_noise_whether_or_not_the_grid_is_found(sigma):
    with pytest.raises(NoGridError, match="blurred"):
        sudokulens.read(noisy(Chance(0), blurred(flat(), sigma), 2))


def test_a_misprint_is_not_edited():
    result = sudokulens.solve(shot(MISPRINT).photo)
    assert (str(result.givens), result.puzzle, result.repaired) == (MISPRINT, "multiple", ())


def test_a_covered_cell_is_named():
    page = cv2.ellipse(flat(), (85, 520), (36, 70), 0, 0, 360, (130, 155, 205), -1)
    assert "r9c1" in sudokulens.solve(page).doubtful


def test_damage_gives_doubt_or_refusal_and_never_a_wrong_answer():
    counts = [score.counts for seed in (100, 101) for score in stress.trials(seed).values()]
    assert sum(count["silently wrong puzzle"] for count in counts) == 0
    assert len(counts) / 2 < sum(count["exact"] for count in counts) < len(counts)


@pytest.mark.parametrize("seed", range(4))
def test_handwriting_is_told_from_print_without_colour(seed):
    chance, (givens, solution) = Chance(seed), puzzle(seed)
    blanks = [cell for cell in range(81) if givens[cell] == "."]
    entries = "".join(solution[cell] if cell in blanks[::2] else "." for cell in range(81))
    neat = Player(Hand(drawn_script(chance), height=0.55, slant=0, pen_width=0.07, unsteadiness=0.6), INK)
    page = print_page(chance, [Content.of(givens, entries, tuple(blanks[1::8]))], neat)
    result = sudokulens.check(cv2.cvtColor(photograph(chance, page).photo, cv2.COLOR_BGR2GRAY))
    assert (str(result.givens), str(result.entries), result.mistakes) == (givens, entries, ())
    assert {result.cells[cell].kind for cell in blanks[1::8]} == {"notes"}


def test_a_wrong_digit_that_breaks_no_rule_is_found():
    result = sudokulens.check(shot(PUZZLE, entries=with_cells(BLANK, r1c1=2, r1c2=3)).photo)
    assert (result.verdict, result.mistakes, result.conflicts) == ("mistakes", ("r1c1",), ())


@pytest.mark.parametrize(("lost", "is_doubted"), [(0.24, False), (0.42, True)])
def test_a_corner_cell_at_the_picture_s_edge_is_doubted_only_if_much_of_a_digit_could_be_lost(lost, is_doubted):
    turned = cv2.warpAffine(flat(), cv2.getRotationMatrix2D((60, 60), -4, 1), (600, 600), borderValue=(250,) * 3)
    result = sudokulens.solve(turned[60 + round(50 * lost) :])
    assert (str(result.givens), "r1c1" in result.doubtful) == (PUZZLE, is_doubted)


def test_a_puzzle_copied_by_hand_is_solved():
    assert str(sudokulens.solve(shot(BLANK, entries=PUZZLE).photo).solution) == SOLUTION


def test_calls_are_silent_thread_safe_and_change_nothing(capfd):
    photos = [shot(puzzle(seed)[0], side=500 + 40 * seed).photo for seed in range(4)]
    for photo in photos:
        photo.flags.writeable = False
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(sudokulens.solve, photos * 2))
    assert [str(result.solution) for result in results] == [puzzle(seed)[1] for seed in range(4)] * 2
    assert results[0] == results[4] and capfd.readouterr() == ("", "")
    with pytest.raises(dataclasses.FrozenInstanceError):
        results[0].solution = None


@pytest.mark.parametrize("ocr", ["tesseract", "both"])
@pytest.mark.parametrize("quarters", [0, 1, 2])
def test_tesseract_reads_print_whichever_way_up(ocr, quarters):
    program("tesseract")
    assert str(sudokulens.solve(np.rot90(cv2.imread(str(NEWSPAPER)), quarters), ocr=ocr).givens) == NEWSPAPER_GIVENS


@pytest.mark.parametrize("ocr", ["tesseract", "both"])
def test_a_missing_tesseract_says_how_to_install_it(ocr):
    run = run_process("read", NEWSPAPER, "--json", "--ocr", ocr, env={"PATH": os.devnull})
    assert (run.status, run.record["error"]["code"]) == (7, "missing_tool") and "install" in run.err
