"""An overlay hides nothing of its puzzle, and can be read wherever it lies."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import sudokulens
from benchmarks.random_puzzles import make_puzzle
from sudokulens import Board, Layout
from sudokulens.outputs.overlays.answer_marks import list_marks
from sudokulens.outputs.overlays.overlay import draw_overlay
from sudokulens.outputs.overlays.painter import paint_marks
from sudokulens.outputs.overlays.palette import choose_palette
from sudokulens.outputs.overlays.sheet import draw_sheet
from sudokulens.outputs.pdf.overlays import draw_answers
from sudokulens.outputs.pdf.panels import list_panels
from sudokulens.reading.decoding.reading import Repair
from sudokulens.reading.detection.mesh import Mesh, frame_of
from tests.support import PUZZLE, outside_data, print_pdf

RED = (0, 0, 160)
UNDER_GRID = 9 * 72 + 28


def photograph(board, margins, turns, baselines=()):
    """Return a grid with some pixels above, below, left and right of it, turned anticlockwise, and its mesh.

    A line of red words stands at each of the `baselines`, which count from the top of the grid.
    """
    sheet, mesh = draw_sheet(board)
    (left, top), (right, bottom) = mesh.corners[[0, 2]].astype(int)
    picture = np.pad(sheet[top:bottom, left:right], (margins[:2], margins[2:], (0, 0)), constant_values=200)
    for baseline in baselines:
        cv2.putText(picture, "Each region holds 1 to 9", (margins[2] + 5, margins[0] + baseline), 0, 0.7, RED, 2)
    points = mesh.points + np.array([margins[2] - left, margins[0] - top])
    for _ in range(turns):
        points = np.dstack([points[..., 1], picture.shape[1] - 1 - points[..., 0]])
        picture = np.rot90(picture).copy()
    return picture, Mesh(points, frame_of(picture))


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("margins", [(0, 0, 0, 0), (99, 0, 0, 0), (0, 60, 0, 0), (0, 0, 300, 0), (0, 0, 0, 300)])
def test_the_legend_stands_beside_the_puzzle_and_no_pixel_moves(margins, turns):
    result = sudokulens.hint(Board.parse(PUZZLE))
    picture, mesh = photograph(result.board, margins, turns)
    overlay, marked = draw_overlay(picture, mesh, result), picture.copy()
    paint_marks(marked, mesh, list_marks(result), choose_palette(picture, mesh))
    (left, top), (right, bottom) = np.maximum(np.sort(mesh.corners, axis=0)[[0, -1]], 0).astype(int)
    assert (overlay[top:bottom, left:right] == marked[top:bottom, left:right]).all()
    assert (overlay.shape == picture.shape) == any(margins), "only a picture without a margin grows"
    assert (overlay.max(axis=2) < 100).sum() > (marked.max(axis=2) < 100).sum() + 200, "the legend's words"


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(
    ("margins", "baselines", "grows"),
    [
        ((0, 45, 0, 0), [UNDER_GRID], True),
        ((45, 45, 0, 0), [-12, UNDER_GRID], True),
        ((45, 45, 0, 0), [UNDER_GRID], False),
        ((45, 110, 0, 0), [-12, UNDER_GRID, UNDER_GRID + 28], False),
    ],
)
def test_the_legend_covers_no_caption(margins, baselines, grows, turns):
    result = sudokulens.check(Board.parse(PUZZLE))
    picture, mesh = photograph(result.board, margins, turns, baselines)
    overlay = draw_overlay(picture, mesh, result)
    assert (overlay == RED).all(axis=2).sum() == (picture == RED).all(axis=2).sum() > 0
    assert overlay.shape != picture.shape if grows else (overlay != picture).any()


@pytest.mark.parametrize("turns", range(4))
def test_on_a_page_of_several_the_legend_stands_between_a_caption_and_the_next_title(turns):
    result = sudokulens.check(Board.parse(PUZZLE))
    picture, mesh = photograph(result.board, (99, 300, 99, 99), turns, [-12, UNDER_GRID, UNDER_GRID + 60])
    page = draw_answers(picture, [(mesh, result)])
    assert (page == RED).all(axis=2).sum() == (picture == RED).all(axis=2).sum() > 0
    assert (page.max(axis=2) < 100).sum() > (picture.max(axis=2) < 100).sum() + 100, "the legend's words"


@pytest.mark.parametrize("command", ["check", "hint"])
@pytest.mark.parametrize(("layout", "per_page"), [(Layout.of_size(4), 2), (Layout(origins=((0, 0), (6, 6))), 6)])
def test_in_a_booklet_a_legend_is_drawn_clear_of_the_next_puzzle_whatever_the_size_of_the_cells(
    layout, per_page, command
):
    board, _ = make_puzzle(layout, 1)
    booklet = print_pdf(*[board] * per_page, per_page=per_page)
    first, below = (sudokulens.scan(booklet, grid=grid) for grid in (1, 2 if per_page == 2 else 3))
    picture = first.backdrop.page.load().full
    pages = (draw_answers(picture, [(scan.backdrop.mesh, getattr(scan, command)())]) for scan in (first, below))
    is_first, is_below = ((page != picture).any(axis=2) for page in pages)
    gap = slice(int(first.backdrop.mesh.corners[2, 1]) + 15, int(below.backdrop.mesh.corners[0, 1]))
    assert is_first[gap].any(), "the legend"
    assert not (is_first & (is_below | (picture.max(axis=2) < 100)))[gap].any()


@pytest.mark.parametrize("sign", ["mistakes", "wrong_notes", "doubtful", "repaired"])
def test_a_sign_leaves_a_cages_sum_free(sign):
    board, _ = make_puzzle(Layout.of_size(6), 3, killer=True)
    value = Repair("r1c1", 1, 2, "entry", "entry") if sign == "repaired" else "r1c1"
    sheet, mesh = draw_sheet(board)
    overlay = draw_overlay(sheet, mesh, replace(sudokulens.scan(board).check(), **{sign: (value,)}))
    (x, y), side = mesh.corners[0].astype(int), int(mesh.cell_size)
    changed = (overlay != sheet).any(axis=2)[y : y + side, x : x + side]
    assert changed.any() and not changed[: side // 3, : side * 2 // 5].any()


def test_the_solution_of_a_killer_leaves_every_sum_free():
    result = sudokulens.scan(make_puzzle(Layout.of_size(6), 3, killer=True)[0]).solve()
    sheet, mesh = draw_sheet(result.board)
    changed, side = (draw_overlay(sheet, mesh, result) != sheet).any(axis=2), int(mesh.cell_size)
    for x, y in mesh.points[:-1, :-1].reshape(-1, 2).astype(int):
        assert not changed[y : y + side // 3, x : x + side // 2].any()
    assert changed.any()


def test_a_sum_that_is_printed_in_a_cages_last_cell_is_kept_in_view_there():
    scan = sudokulens.scan(outside_data("photos/eval/killer/brindleoak-spreadsheet.png"))
    for name, has_sum in (("r1c3", False), ("r2c3", True)):  # These are the cage's first cell and its last.
        marks = list_marks(scan.check(corrections=f"{name}=1:entry"))
        assert [mark.text for mark in marks if mark.shape == "label"] == (["27"] if has_sum else [])
        assert [mark.spares_sum for mark in marks if mark.shape == "ring"] == [has_sum]
    # A PDF's steps are drawn on a clean grid, which has each sum in the first cell.
    photographed, typed = scan.hint(), sudokulens.hint(scan.read().board)
    assert list_panels(photographed, ())[-1].marks == list_panels(typed, ())[-1].marks


@pytest.mark.parametrize(("columns", "light"), [(3, 0.25), (3, 0.4), (6, 0.25)])
def test_a_solution_stands_out_in_shadow_and_beside_it(columns, light):
    result = sudokulens.solve(Board.parse(PUZZLE))
    sheet, mesh = draw_sheet(result.board)
    edge = int(mesh.points[0, columns, 0])
    sheet[:, :edge] = sheet[:, :edge] * light
    grey = draw_overlay(sheet, mesh, result) @ (0.114, 0.587, 0.299)
    for digit, (x, y) in zip(result.board.digits, mesh.centres.astype(int), strict=True):
        assert digit or np.ptp(grey[y - 25 : y + 25, x - 25 : x + 25]) > 90


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("margin", "are_named"), [(2, False), (30, True)])
def test_the_names_of_rows_and_columns_hide_no_digit_of_a_tight_crop(turns, margin, are_named):
    answer = sudokulens.hint(Board.parse(PUZZLE))
    picture, mesh = photograph(answer.board, (margin,) * 4, turns)
    names, painted = [mark for mark in list_marks(answer) if mark.shape == "tag"], picture.copy()
    paint_marks(painted, mesh, names, choose_palette(picture, mesh))
    is_painted, inside = (painted != picture).any(axis=2), slice(margin + 15, -margin - 15)
    assert is_painted.any() == are_named
    assert not is_painted[inside, inside].any()


def count_column_labels(overlay, picture, mesh, turns):
    """Count the columns that have a patch of the labels' colour above or below them."""
    colour = choose_palette(picture, mesh)["heading"]
    is_label = np.rot90((overlay[: len(picture), : picture.shape[1]] == colour).all(axis=2), -turns)
    return sum(column.sum() > 400 for column in np.hsplit(is_label[:, 99 : 99 + 9 * 72], 9))


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(
    ("margins", "baselines", "least"),
    [
        ((99, 99, 99, 99), [-12], 9),
        ((200, 45, 99, 99), [-12, UNDER_GRID], 9),
        ((45, 130, 99, 99), [-12, UNDER_GRID], 9),
        ((45, 0, 99, 99), [-12], 4),
    ],
    ids=["below the grid", "above the title", "below the caption", "beside the title"],
)
def test_a_hints_column_labels_cover_no_title(margins, baselines, least, turns):
    result = sudokulens.hint(Board.parse(PUZZLE))
    picture, mesh = photograph(result.board, margins, turns, baselines)
    overlay = draw_overlay(picture, mesh, result)
    assert (overlay == RED).all(axis=2).sum() == (picture == RED).all(axis=2).sum() > 0
    assert count_column_labels(overlay, picture, mesh, turns) >= least


def test_on_a_page_of_several_a_hints_column_labels_cover_no_title():
    result = sudokulens.hint(Board.parse(PUZZLE))
    picture, mesh = photograph(result.board, (99, 99, 99, 99), 0, [-12])
    page = draw_answers(picture, [(mesh, result)])
    assert (page == RED).all(axis=2).sum() == (picture == RED).all(axis=2).sum() > 0
    assert count_column_labels(page, picture, mesh, 0) >= 4


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("right", "least"), [(99, 9), (0, 6)], ids=["to the right", "beside the words"])
def test_a_hints_row_labels_cover_no_print(right, least, turns):
    result = sudokulens.hint(Board.parse(PUZZLE))
    picture, mesh = photograph(result.board, (99, 99, 99, right), turns)
    upright = np.rot90(picture, -turns).copy()
    for row in (0, 1, 4):
        cv2.putText(upright, "column", (15, 142 + 72 * row), 0, 0.7, RED, 2)
    picture = np.rot90(upright, turns).copy()
    colour = choose_palette(picture, mesh)["heading"]
    for overlay, count in ((draw_overlay(picture, mesh, result), least), (draw_answers(picture, [(mesh, result)]), 6)):
        assert (overlay == RED).all(axis=2).sum() == (picture == RED).all(axis=2).sum() > 0
        is_label = np.rot90((overlay[: len(picture), : picture.shape[1]] == colour).all(axis=2), -turns)
        assert sum(row.sum() > 400 for row in np.vsplit(is_label[99 : 99 + 9 * 72], 9)) == count
