"""The right grid is found among rival sizes, offsets and scales, and a figure's grids from its outline."""

import json

import cv2
import numpy as np
import pytest
from PIL import Image

import sudokulens
from benchmarks.finding import are_right
from benchmarks.truth import photos_in
from models.training.synthetic.chance import Chance
from models.training.synthetic.frame import Frame
from models.training.synthetic.ruling import Ruling, shade
from models.training.synthetic.settings import FIGURES, SETTINGS, draw_figure
from models.training.synthetic.typesetting import Type
from sudokulens import NoGridError
from sudokulens.reading.detection import heat
from sudokulens.reading.detection.cues import Cues
from sudokulens.reading.detection.figures import propose_figures
from sudokulens.reading.detection.placements import place_puzzles
from sudokulens.reading.detection.search import detect_grids
from tests.large import load_puzzle
from tests.support import NEWSPAPER, outside_data


def print_samurai(cell=36):
    board, solution = load_puzzle("samurai")
    page, chance = np.full((23 * cell, 23 * cell, 3), 250, np.uint8), Chance(0)
    for (top, left), cells in zip(board.layout.origins, board.layout.grids, strict=True):
        frame = Frame((left + 1) * cell, (top + 1) * cell, cell)
        shade(page, frame, np.ones(81, bool), (250, 250, 250))
        Ruling().draw(chance, page, frame)
        Type().draw(
            chance, page, frame, {at: board.digits[each] for at, each in enumerate(cells) if board.digits[each]}
        )
    return page, solution


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("seed", [2, 3])
def test_the_right_grids_are_found_in_each_setting(setting, seed):
    photo, true = SETTINGS[setting](Chance(f"dev {setting} {seed}"))
    assert are_right(detect_grids(photo).meshes, true)


@pytest.mark.parametrize("name", FIGURES)
def test_a_figures_grids_follow_from_which_cells_are_there(name):
    cells = np.zeros((30, 30))
    placed = tuple((row + 4, column + 5) for row, column in FIGURES[name])
    for row, column in placed:
        cells[row : row + 9, column : column + 9] = 1
    assert placed in propose_figures(cells, cells, np.ones(cells.shape, bool), cells > 0)


def test_a_figure_that_has_no_name_is_found():
    photo, true = draw_figure(Chance(1), ((0, 0), (3, 6), (9, 12), (12, 6)))
    assert are_right(detect_grids(photo).meshes, true)


@pytest.mark.parametrize("seed", [841, 898])
def test_a_figure_gains_no_grid_from_a_far_view_that_a_closer_one_fits_better(seed):
    """From afar, these figures seem to have one grid more, and so to explain a little more of their pictures."""
    photo, true = draw_figure(Chance(f"dev figure {seed}"))
    assert are_right(detect_grids(photo).meshes, true)


def test_a_samurai_is_solved_whichever_way_up():
    page, solution = print_samurai()
    assert sudokulens.solve(np.rot90(page)).solution.digits == tuple(solution)


def test_a_box_under_a_thumb_does_not_cost_a_samurai_its_grid():
    page = cv2.circle(print_samurai()[0], (70, 70), 75, (130, 155, 205), -1)
    assert detect_grids(page).meshes[0].origins == FIGURES["samurai"]


@pytest.mark.parametrize("cells_shown", [13, 16, 19])
def test_a_clipped_samurai_is_not_taken_for_fewer_grids(cells_shown):
    with pytest.raises(NoGridError, match="cut off"):
        sudokulens.read(print_samurai()[0][: (1 + cells_shown) * 36])


def test_one_grid_of_a_covered_samurai_is_not_a_puzzle():
    page = print_samurai()[0]
    page[13 * 36 - 3 :] = page[:, 13 * 36 - 3 :] = 250
    with pytest.raises(NoGridError, match="overlapping grids"):
        sudokulens.read(page)


def test_a_samurai_that_is_too_small_to_read_is_called_so():
    with pytest.raises(NoGridError, match=r"5 overlapping grids.*too small"):
        sudokulens.read(cv2.resize(print_samurai()[0], (160, 160), interpolation=cv2.INTER_AREA))


def test_a_short_keypad_under_a_grid_that_fills_the_screen_is_no_second_grid():
    cells, is_visible = np.zeros((15, 15)), np.zeros((15, 15), bool)
    cells[:9, 3:12] = cells[10:12, 3:9] = cells[9, 3] = is_visible[:12, 3:12] = 1
    across, down = np.ones((16, 15)), np.ones((15, 16))
    across[:10:3] = down[:, ::3] = 3
    (placement,) = place_puzzles(Cues(cells, is_visible, cells > 0, across, down))
    assert (placement.top, placement.left, placement.origins) == (0, 3, ((0, 0),))


def test_a_clear_photo_is_searched_once(monkeypatch):
    views, run = [], heat.Heat.of
    monkeypatch.setattr(heat.Heat, "of", lambda grey: views.append(grey) or run(grey))
    assert sudokulens.solve(NEWSPAPER).solution and len(views) == 1


@pytest.mark.parametrize("name", ["tight-crop.png", "marks-as-grid.png", "marks-as-grid-jigsaw.png"])
def test_a_tightly_cropped_grid_of_pencil_marks_fills_its_picture(name):
    picture = cv2.imread(str(outside_data(f"faults/photos/{name}")))
    (mesh,) = detect_grids(picture).meshes
    assert mesh.size == 9 and np.abs(mesh.corners[[0, 2]] - [(0, 0), mesh.frame]).max() < mesh.cell_size / 4


def test_a_jigsaw_on_squared_ground_is_a_jigsaw():
    result = sudokulens.solve(outside_data("faults/photos/jigsaw-on-squared-ground.jpg"))
    assert (result.to_dict()["size"], result.to_dict()["rules"]) == (9, ["jigsaw"])


@pytest.mark.parametrize("name", ["large", "overlapping"])
def test_real_large_puzzles_have_their_shapes(name):
    for path in photos_in(outside_data(f"photos/eval/{name}")):
        truth = json.loads(path.with_suffix(".json").read_text())
        mesh = detect_grids(np.asarray(Image.open(path).convert("RGB"))).meshes[0]
        assert (mesh.size, np.array(mesh.origins).tolist()) == (truth["size"], truth.get("origins", [[0, 0]])), (
            path.name
        )
