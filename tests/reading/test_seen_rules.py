"""Which rules and units a grid is given, or why it is refused, against made-up evidence."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import sudokulens
from benchmarks.random_puzzles import make_puzzle
from sudokulens import Board, Layout
from sudokulens.puzzle.figures import FIGURES
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import find_solutions
from sudokulens.reading.decoding.photo import decode_evidence
from sudokulens.reading.decoding.refusals import find_refusal
from sudokulens.reading.recognition.evidence import CellClass, RulingMap
from sudokulens.result import list_messages
from tests.support import MISPRINT, PUZZLE, SOLUTION, outside_data

from .evidence import ask
from .rulings import SURE, draw_walls, jigsaw, killer, refuse, seen_with_rules


@pytest.mark.parametrize(("make", "rule"), [(killer, "killer"), (jigsaw, "jigsaw")])
def test_the_rules_that_are_seen_are_used_and_said(make, rule):
    board, solution = make()
    result = ask("solve", seen_with_rules(board))
    assert (result.solution.digits, result.rules, result.doubtful) == (solution, (rule,), ())
    assert f"Rules used: 9x9, {rule}" in result.text()


def test_a_gap_in_a_jigsaws_wall_is_closed_by_the_size_of_its_regions():
    board, solution = jigsaw()
    evidence = seen_with_rules(board)
    evidence.ruling[RulingMap.THICK_RIGHT, evidence.ruling[RulingMap.THICK_RIGHT].argmax()] = -2
    assert ask("solve", evidence).solution.digits == solution


def test_shaded_windows_on_a_classic_puzzle_add_no_rule():
    evidence = seen_with_rules(Board.parse(PUZZLE))
    windows = [cell for unit in Layout(windoku=True).extra_units for cell in unit.cells]
    draw_walls(evidence.ruling, RulingMap.COLOUR_RIGHT, np.isin(CLASSIC.cells, windows))
    result = ask("solve", evidence)
    assert (str(result.solution), result.rules) == (SOLUTION, ())


def test_the_shade_of_a_small_grids_clues_makes_no_regions():
    board = Board(tuple(map(int, "1234000021430000")), layout=Layout.of_size(4))
    evidence = seen_with_rules(board)
    evidence.ruling[:] = -SURE
    draw_walls(evidence.ruling, RulingMap.COLOUR_RIGHT, np.array(board.digits) > 0, board.layout)
    evidence.ruling[evidence.ruling > 0] = 5
    assert ask("read", evidence).rules == ()


def test_unknown_marks_are_refused_without_blame_unless_the_rules_are_named():
    evidence = seen_with_rules(Board.parse(PUZZLE[:40] + "." * 41))
    evidence.ruling[RulingMap.FOREIGN_MARK, 50:60] = SURE
    reading = decode_evidence(evidence)
    assert "rules of their own" in str(find_refusal(evidence, reading, None, knows_rules=False))
    assert find_refusal(evidence, reading, None, knows_rules=True) is None


def test_a_jigsaw_with_no_thick_lines_is_not_blamed_for_a_repeated_digit():
    evidence = seen_with_rules(jigsaw()[0])
    evidence.ruling[:] = -SURE
    assert "No thick lines can be seen" in str(refuse(evidence))


def test_shading_all_over_does_not_pass_for_the_boxes_of_a_jigsaw_whose_walls_are_not_seen():
    evidence = seen_with_rules(jigsaw()[0])
    evidence.ruling[:] = -SURE
    draw_walls(evidence.ruling, RulingMap.COLOUR_RIGHT, np.arange(81) % 2)
    assert "No thick lines can be seen" in str(refuse(evidence))


@pytest.mark.parametrize("givens", [PUZZLE, "5" + PUZZLE[1:]])
def test_an_ordinary_puzzle_needs_no_thick_lines(givens):
    evidence = seen_with_rules(Board.parse(givens))
    evidence.ruling[:] = -SURE
    assert refuse(evidence) is None


@pytest.mark.parametrize("rules", ["diagonal", "windoku", "diagonal,windoku"])
def test_a_rule_that_is_not_drawn_is_suggested_and_nothing_is_given_away(rules):
    board, _ = make_puzzle(Layout().with_rules(rules.split(",")), seed=1)
    plain = replace(board, layout=CLASSIC)
    for result in (ask("check", seen_with_rules(plain)), sudokulens.check(plain)):
        assert (result.puzzle, result.solution, result.rules) == ("multiple", None, ())
        assert any(f"use --rules {rules}." in message.word("terminal") for message in list_messages(result))


def test_no_rule_is_suggested_for_a_misprint():
    assert sudokulens.solve(Board.parse(MISPRINT)).advice is None


def shade(evidence, cells, layout=CLASSIC):
    draw_walls(evidence.ruling, RulingMap.COLOUR_RIGHT, np.isin(layout.cells, list(cells)), layout)


def shade_among_highlights(evidence, extended):
    in_units = np.isin(CLASSIC.cells, [cell for unit in extended.extra_units for cell in unit.cells])
    is_lit = np.random.default_rng(0).random(81) < 0.4
    draw_walls(evidence.ruling, RulingMap.COLOUR_RIGHT, in_units + 2 * is_lit)


@pytest.mark.parametrize("layout", [Layout(diagonal=True), Layout(windoku=True)], ids=["diagonal", "windoku"])
def test_a_rule_that_is_shaded_among_highlights_holds_if_the_puzzle_needs_it(layout):
    board, solution = make_puzzle(layout, seed=1)
    evidence = seen_with_rules(board)
    shade_among_highlights(evidence, layout)
    result = ask("solve", evidence)
    assert (result.layout, result.solution, result.doubtful) == (layout, solution, ())


@pytest.mark.parametrize("layout", [Layout(diagonal=True), Layout(windoku=True)], ids=["diagonal", "windoku"])
@pytest.mark.parametrize("givens", [PUZZLE, MISPRINT, "5" + PUZZLE[1:]])
def test_highlights_that_happen_to_outline_a_rule_add_none(layout, givens):
    evidence = seen_with_rules(Board.parse(givens))
    shade_among_highlights(evidence, layout)
    assert decode_evidence(evidence).board == Board.parse(givens)


def test_shading_is_not_blamed_where_a_doubtful_cell_may_be_the_lost_clue():
    evidence = seen_with_rules(Board.parse(MISPRINT))
    shade(evidence, range(0, 81, 7))
    assert "shaded cells" in str(refuse(evidence))
    evidence.classes[0, [CellClass.EMPTY, CellClass.UNCLEAR]] = 0.1, 0.9
    assert refuse(evidence) is None


def test_an_apps_highlight_is_no_rule():
    evidence = replace(seen_with_rules(Board.parse(MISPRINT)), screen=np.ones(1))
    shade(evidence, CLASSIC.peers[30])
    assert refuse(evidence) is None


LARGE = [
    Layout(12, (3, 4)),
    Layout(12, (4, 3), diagonal=True, symbols=tuple("ABCDEFGHIJKL")),
    Layout(diagonal=True, origins=FIGURES["twodoku"]),
    Layout(windoku=True, origins=FIGURES["twodoku"]),
    Layout(origins=FIGURES["samurai"]),
]


@cache
def make_easy_puzzle(layout):
    (solution,) = find_solutions(layout, [0] * len(layout.cells), 1)
    return Board(tuple(digit * (cell % 5 > 0) for cell, digit in enumerate(solution)), layout=layout)


@pytest.mark.parametrize("layout", LARGE, ids=lambda layout: f"{layout} {layout.box} {layout.rules}")
def test_large_and_overlapping_grids_keep_their_boxes_rules_and_symbols(layout):
    evidence = seen_with_rules(make_easy_puzzle(layout))
    for unit in layout.extra_units:
        if unit.kind == "diagonal":
            evidence.ruling[RulingMap.FALLING_DIAGONAL + unit.number - 1, list(unit.cells)] = SURE
    shade(evidence, [cell for unit in layout.extra_units if unit.kind == "window" for cell in unit.cells], layout)
    assert (decode_evidence(evidence).board.layout, refuse(evidence)) == (layout, None)


def test_windows_may_be_outlined_instead_of_shaded():
    board, solution = make_puzzle(Layout(windoku=True), seed=1)
    evidence = seen_with_rules(board)
    in_window = np.isin(CLASSIC.cells, [cell for unit in board.layout.extra_units for cell in unit.cells])
    draw_walls(evidence.ruling, RulingMap.THICK_RIGHT, np.array(CLASSIC.box_of) + 9 * in_window)
    result = ask("solve", evidence)
    assert (result.solution, result.rules, result.doubtful) == (solution, ("windoku",), ())


def test_a_16x16_may_be_a_windoku():
    board = sudokulens.read(outside_data("photos/eval/large/urhegyi-16x16-windoku.json")).givens
    evidence = seen_with_rules(board)
    shade(evidence, [cell for unit in board.layout.extra_units for cell in unit.cells], board.layout)
    assert board.layout.windoku and decode_evidence(evidence).board.layout == board.layout


@pytest.mark.parametrize("box", [(3, 4), (4, 3)])
def test_boxes_that_are_not_drawn_are_those_that_the_clues_fit(box):
    evidence = seen_with_rules(make_easy_puzzle(Layout(12, box)))
    evidence.ruling[:] = -SURE
    assert decode_evidence(evidence).board.layout.box == box
    # Nor is it a sign of the other shape that its lines are less surely thin.
    draw_walls(evidence.ruling, RulingMap.THICK_RIGHT, Layout(12, box[::-1]).box_of, evidence.layout)
    evidence.ruling[:] = np.minimum(evidence.ruling, -2)
    assert decode_evidence(evidence).board.layout.box == box


@pytest.mark.parametrize("layout", [LARGE[0], LARGE[-1]], ids=str)
@pytest.mark.parametrize(
    ("sign", "named"), [(RulingMap.FOREIGN_MARK, "lines, dots or arrows"), (RulingMap.SUM, "cages")]
)
def test_other_rules_on_a_large_grid_are_refused_by_name(layout, sign, named):
    evidence = seen_with_rules(Board(tuple(int(cell == 0) for cell in layout.cells), layout=layout))
    evidence.ruling[sign, 30:90:3] = SURE
    assert named in str(refuse(evidence))


def test_a_printed_solution_of_a_large_figure_is_all_clues_even_if_they_might_be_a_players():
    layout = Layout(origins=FIGURES["samurai"])
    (solution,) = find_solutions(layout, [0] * len(layout.cells), 1)
    evidence = seen_with_rules(Board(solution, layout=layout))
    evidence.classes[:, CellClass.PRINT], evidence.classes[:, CellClass.HANDWRITING] = 0.03, 0.97
    reading = decode_evidence(evidence)
    assert reading.board.givens.digits == solution and reading.is_settled
