"""Generated pictures of other sizes and other rules, from the pixels to the result, with no flag."""

import json

import cv2
import numpy as np
import pytest

import sudokulens
from models.training.synthetic.camera import shadowed
from models.training.synthetic.canvas import make_page
from models.training.synthetic.chance import Chance
from models.training.synthetic.frame import Frame
from models.training.synthetic.newspaper import photograph, plain_player
from models.training.synthetic.ruling import Ruling
from models.training.synthetic.variant_pages import make_jigsaw, make_killer, print_variant
from models.training.synthetic.variants import colour_groups, make_cages
from sudokulens import Board, Layout
from sudokulens.reading.decoding.walls import find_borders, get_walls
from sudokulens.reading.detection.flattening import CELL, MARGIN
from sudokulens.reading.recognition.evidence import RulingMap
from sudokulens.reading.recognition.ruling import read_ruling
from tests.support import ROOT, outside_data, print_pdf

SMALL = {
    Layout(4, (2, 2)): ".2...4.1..4....3",
    Layout(6, (2, 3)): "..3.1.56.32..542.32.645..12.45.4.1..",
}


def photograph_board(board, seed=0, **view):
    chance = Chance(f"variant photo {seed}")
    return photograph(chance, print_variant(chance, board, plain_player(chance), varied=False), 1100, **view).photo


def make_board(layout, marks):
    return Board(tuple(int(mark) for mark in marks.replace(".", "0")), layout=layout)


@pytest.mark.parametrize("name", ["killer", "jigsaw"])
@pytest.mark.parametrize("quarters", [0, 1])
def test_the_samples_are_solved_under_their_own_rules(name, quarters):
    path = ROOT / "sample_images" / f"{name}.jpg"
    truth, record = (
        json.loads(path.with_suffix(".json").read_text()),
        sudokulens.solve(np.rot90(cv2.imread(str(path)), quarters)).to_dict(),
    )
    assert {key: record[key] for key in truth} == truth


@pytest.mark.parametrize("name", ["codyseavey-14", "codyseavey-23", "brindleoak-spreadsheet", "richoux-wikipedia"])
@pytest.mark.parametrize("quarters", [1, 2])
def test_a_killer_with_hardly_any_digits_is_turned_upright_by_its_sums(name, quarters):
    path = outside_data(f"photos/eval/killer/{name}.png")
    result = sudokulens.solve(np.rot90(cv2.imread(str(path)), quarters))
    assert str(result.solution) == json.loads(path.with_suffix(".json").read_text())["solution"]


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_printed_killer_without_clues_is_read_whichever_way_it_lies(quarters):
    board, _ = make_killer(Chance("on its side"))
    photo = photograph_board(Board((0,) * 81, layout=board.layout))
    assert sudokulens.read(np.rot90(photo, quarters)).board.layout.cages == board.layout.cages


def test_a_killer_whose_sums_are_too_small_to_read_is_refused_with_the_advice_to_move_closer():
    photo = photograph_board(make_killer(Chance("far away"))[0])
    with pytest.raises(sudokulens.NoGridError, match=r"cages cannot be read.*move closer"):
        sudokulens.solve(cv2.resize(photo, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA))


@pytest.mark.parametrize("make", [make_killer, make_jigsaw])
def test_a_wrong_entry_in_a_variant_is_named(make):
    board, solution = make(Chance("half finished"))
    wrong, *right = [cell for cell in board.layout.cells if not board.digits[cell]][::4]
    for cell in right:
        board = board.with_digit(cell, solution[cell], entered=True)
    board = board.with_digit(wrong, solution[wrong] % 9 + 1, entered=True)
    assert sudokulens.check(photograph_board(board)).mistakes == (board.layout.name(wrong),)


def test_pale_coloured_cages_are_parted_under_a_shadow():
    chance, frame = Chance("pale cages"), Frame(MARGIN, MARGIN, CELL)
    cages, paper = make_cages(chance, 9, largest=4), (225, 225, 225)
    board = make_page(9 * CELL + 2 * MARGIN, 9 * CELL + 2 * MARGIN, paper)
    colours = colour_groups(chance, board, frame, cages, paper)
    board = cv2.addWeighted(board, 0.5, np.full_like(board, 225), 0.5, 0)
    Ruling((40, 40, 40)).draw(chance, board, frame)
    walls = get_walls(read_ruling(shadowed(chance, board, 0.1)), RulingMap.COLOUR_RIGHT, Layout())
    assert np.array_equal(walls > 0, find_borders(colours, Layout()))


@pytest.mark.parametrize("layout", SMALL, ids=str)
def test_small_grids_are_read(layout):
    board = make_board(layout, SMALL[layout])
    assert sudokulens.read(photograph_board(board)).givens == board


def test_the_shape_of_a_box_is_seen():
    wide = make_board(Layout(6, (2, 3)), SMALL[Layout(6, (2, 3))])
    tall = Board(tuple(np.reshape(wide.digits, (6, 6)).T.ravel().tolist()), layout=Layout(6, (3, 2)))
    assert sudokulens.read(photograph_board(tall)).givens == tall


def test_a_small_grid_may_fill_its_picture():
    board, chance = make_board(Layout(4, (2, 2)), SMALL[Layout(4, (2, 2))]), Chance(0)
    page = print_variant(chance, board, plain_player(chance), varied=False)
    (left, top), (right, bottom) = page.crossings[0][[0, -1], [0, -1]].astype(int)
    assert sudokulens.read(page.photo[top : bottom + 2, left : right + 2]).givens == board


@pytest.mark.parametrize("make", [make_killer, make_jigsaw])
def test_a_clean_copy_of_a_variant_reads_back(make):
    board, solution = make(Chance("clean copy"))
    assert sudokulens.solve(print_pdf(board)).solution.digits == solution
