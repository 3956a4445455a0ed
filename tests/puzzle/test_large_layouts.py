"""Layouts of 12x12 and 16x16, of other symbols, and of grids that overlap."""

import itertools
import pickle
import random

import pytest

from sudokulens import Board, Layout, TooLargeError
from sudokulens.errors import MismatchError
from sudokulens.puzzle import large_search, solver
from sudokulens.puzzle.solver import find_solutions, solve
from sudokulens.puzzle.validator import find_clashes

SAMURAI = Layout(origins=((0, 0), (0, 12), (6, 6), (12, 0), (12, 12)))
SOHEI = Layout(origins=((0, 6), (6, 0), (6, 12), (12, 6)))
FLOWER = Layout(origins=((0, 3), (3, 0), (3, 3), (3, 6), (6, 3)))
HEXADECIMAL = Layout(16, (4, 4), symbols=tuple("0123456789ABCDEF"))


@pytest.mark.parametrize(
    ("layout", "cells", "boxes"), [(SAMURAI, 369, 41), (SOHEI, 288, 32), (FLOWER, 189, 21), (HEXADECIMAL, 256, 16)]
)
def test_a_layout_has_only_the_cells_and_boxes_that_exist(layout, cells, boxes):
    assert (len(layout.cells), len(layout.boxes)) == (cells, boxes)
    assert all(len(set(unit.cells)) == layout.size for unit in layout.with_rules(["diagonal", "windoku"]).units)
    assert len({str(unit) for unit in layout.units}) == len(layout.units)
    assert all(layout.cell_named(layout.name(cell)) == cell for cell in layout.cells)
    assert pickle.loads(pickle.dumps(layout)) == layout


def test_cells_are_counted_over_the_whole_figure_and_holes_are_skipped():
    assert [SAMURAI.name(cell) for cell in (8, 9, 368)] == ["r1c9", "r1c13", "r21c21"]
    assert not SAMURAI.has_cell_at(0, 9) and SAMURAI.neighbours(8) == [7, SAMURAI.cell_at(1, 8)]
    with pytest.raises(MismatchError, match="whole figure"):
        SAMURAI.cell_named("r1c10")


def test_a_shared_cell_has_a_row_and_a_column_in_each_grid():
    assert [str(unit) for unit in SAMURAI.units_of[SAMURAI.cell_named("r8c13")]] == [
        "row 8 in the top right grid",
        "row 8 in the centre grid",
        "column 13 in the top right grid",
        "column 13 in the centre grid",
        "box 7 of the top right grid",
    ]


def test_a_large_windoku_has_nine_windows():
    layout = Layout(16, (4, 4), windoku=True)
    corners = [layout.name(window.cells[0]) for window in layout.extra_units]
    assert corners == [f"r{row}c{column}" for row in (2, 7, 12) for column in (2, 7, 12)]


def test_a_board_spells_values_whatever_its_symbols():
    board = Board((1, 10, 16, *[0] * 253), layout=HEXADECIMAL)
    assert str(board).startswith("1AG.")
    assert (HEXADECIMAL.symbol(1), HEXADECIMAL.digit_of("f")) == ("0", 16)
    with pytest.raises(MismatchError, match="no G"):
        HEXADECIMAL.digit_of("G")


@pytest.mark.parametrize(
    "fields",
    [
        {"origins": ()},
        {"origins": ((3, 3),)},
        {"origins": ((0, 0), (0, 0))},
        {"origins": ((0, 0), (4, 4))},
        {"origins": ((0, 0), (0, 3 * 10**9))},
        {"origins": SOHEI.origins, "cages": ((3, (0, 1)),)},
        {"symbols": tuple("ABCDEFGHa")},
        {"symbols": tuple("ABC")},
        {"symbols": tuple("ABCDEFGH<")},
        {"size": 12, "box": (3, 4), "windoku": True},
    ],
)
def test_an_impossible_layout_is_refused(fields):
    with pytest.raises(ValueError):
        Layout(**fields)


@pytest.mark.parametrize("layout", [Layout.of_size(12), SAMURAI], ids=str)
def test_every_stage_of_the_search_finds_each_solution_once(layout, monkeypatch):
    chance, full = random.Random(0), solve(layout, []).solutions[0]
    digits = [digit if chance.random() < 0.52 else 0 for digit in full]
    monkeypatch.setattr(large_search, "_PLAIN_STEPS", 10**9)
    plain = find_solutions(layout, digits, limit=10**4)
    monkeypatch.setattr(large_search, "_PLAIN_STEPS", 3)
    monkeypatch.setattr(large_search, "_FIRST_PATIENCE", 0.1)
    assert 4 < len(plain) < 10**4 and full in plain and not find_clashes(layout, plain[0])
    assert sorted(find_solutions(layout, digits, limit=10**4)) == sorted(plain)


@pytest.mark.parametrize(
    ("layout", "clues", "most_steps", "cause"),
    [
        (SAMURAI, 73, 12_500, "very few clues .* could not tell"),
        (HEXADECIMAL, 0, 12_500, "very few clues .* no single solution"),
        (HEXADECIMAL, 14, 12_500, "no single solution"),
        (HEXADECIMAL, 15, 12_500, "could not tell"),
        (SAMURAI, 74, 125_000, "budget"),
        (Layout(origins=tuple((6 * step, 6 * step) for step in range(13))), 300, 125_000 // 2, "budget"),
    ],
)
def test_a_search_that_gets_nowhere_ends_sooner_in_a_sparse_or_a_very_large_puzzle(
    layout, clues, most_steps, cause, monkeypatch
):
    digits, steps = solve(layout, []).solutions[0][:clues], itertools.count()
    monkeypatch.setattr(solver, "take_large_steps", lambda *_: (None for _ in steps))
    with pytest.raises(TooLargeError, match=cause):
        solve(layout, digits)
    assert most_steps / 2 < next(steps) - 1 <= most_steps
