"""Walls, cages and sums against made-up evidence: only what the image supports may be chosen."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from models.training.synthetic.chance import Chance
from models.training.synthetic.variant_pages import make_jigsaw, make_killer
from sudokulens import Board, Layout
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.decoding.photo import decode_evidence
from sudokulens.reading.decoding.refusals import find_refusal
from sudokulens.reading.recognition.evidence import RulingMap
from sudokulens.result import list_messages
from tests.support import PUZZLE, SOLUTION

from .evidence import ask, seen

SURE = 9.0


@cache
def killer():
    return make_killer(Chance("seen killer"))


@cache
def jigsaw():
    return make_jigsaw(Chance("seen jigsaw"))


def draw_walls(ruling, to_the_right, groups):
    size = round(len(groups) ** 0.5)
    groups, maps = np.reshape(groups, (size, size)), ruling.reshape(-1, size, size)
    maps[to_the_right, :, :-1] = np.where(groups[:, 1:] != groups[:, :-1], SURE, -SURE)
    maps[to_the_right + 1, :-1] = np.where(groups[1:] != groups[:-1], SURE, -SURE)


def seen_with_rules(board):
    """Certain evidence of a board's digits, thick lines, cages and sums."""
    layout = board.layout
    ruling = np.full((len(RulingMap), len(layout.cells)), -SURE)
    draw_walls(ruling, RulingMap.THICK_RIGHT, layout.box_of)
    evidence = replace(seen(str(board.givens), str(board.entries)), ruling=ruling)
    if not layout.cages:
        return evidence
    groups, totals = np.zeros((2, len(layout.cells)), int)
    for number, cage in enumerate(layout.cages):
        groups[list(cage.cells)], totals[cage.cells[0]] = number, cage.total
    draw_walls(ruling, RulingMap.CAGE_RIGHT, groups)
    ruling[RulingMap.SUM, totals > 0] = SURE
    return replace(evidence, sums=np.eye(46)[totals] + 1e-7, operators=np.zeros(len(totals)))


def set_sum(evidence, cage, chances):
    evidence.sums[cage.cells[0]] = 1e-7
    for total, chance in chances.items():
        evidence.sums[cage.cells[0], total] = chance


@pytest.mark.parametrize(("make", "rule"), [(killer, "killer"), (jigsaw, "jigsaw")])
def test_the_rules_that_are_seen_are_used_and_said(make, rule):
    board, solution = make()
    result = ask("solve", seen_with_rules(board))
    assert (result.solution.digits, result.rules, result.doubtful) == (solution, (rule,), ())
    assert f"Rules used: 9x9, {rule}" in result.text()


def test_the_total_of_the_sums_mends_one_that_the_image_supports():
    board, solution = killer()
    evidence, cage = seen_with_rules(board), board.layout.cages[3]
    set_sum(evidence, cage, {cage.total + 1: 0.7, cage.total: 0.3})
    assert ask("solve", evidence).solution.digits == solution


def test_many_sums_that_no_cage_could_make_are_mended_together():
    board, solution = killer()
    evidence = seen_with_rules(board)
    for cage in [cage for cage in board.layout.cages if len(cage.cells) > 1][:6]:
        set_sum(evidence, cage, {1: 0.98, cage.total: 0.02})
    result = ask("solve", evidence)
    assert (result.solution.digits, result.doubtful) == (solution, ())


def test_a_misprinted_sum_stays_a_misprint_until_the_user_corrects_it():
    board, solution = killer()
    evidence, cage = seen_with_rules(board), board.layout.cages[3]
    set_sum(evidence, cage, {cage.total + 1: 1})
    assert ask("solve", evidence).solution is None
    corrected = ask("solve", evidence, f"{CLASSIC.name(cage.cells[-1])}={cage.total}:cage")
    assert (corrected.solution.digits, corrected.doubtful) == (solution, ())


def test_a_far_fetched_sum_is_named_with_the_option_that_settles_it():
    board, _ = killer()
    evidence, cage = seen_with_rules(board), board.layout.cages[3]
    set_sum(evidence, cage, {cage.total + 1: 0.999, cage.total: 0.001})
    result, name = ask("solve", evidence), CLASSIC.name(cage.cells[0])
    assert (result.doubtful, result.doubts[0].reason, result.exit_status) == ((name,), "sum", 3)
    assert f"{name}={cage.total}:cage" in list_messages(result)[-1].word("terminal")
    assert ask("solve", evidence, f"{name}={cage.total}:cage").doubtful == ()


def test_a_mistake_far_from_a_doubtful_sum_is_still_named():
    board, solution = killer()
    cage, cell = board.layout.cages[3], board.layout.cages[-1].cells[0]
    for right in range(4):
        board = board.with_digit(right, solution[right], entered=True)
    evidence = seen_with_rules(board.with_digit(cell, solution[cell] % 9 + 1, entered=True))
    set_sum(evidence, cage, {cage.total + 1: 0.999, cage.total: 0.001})
    result = ask("check", evidence)
    assert (result.mistakes, result.doubtful) == ((CLASSIC.name(cell),), (CLASSIC.name(cage.cells[0]),))


def test_a_killer_whose_clues_pass_for_handwriting_is_not_blamed():
    board = next(board for board, _ in map(make_killer, map(Chance, "abcdef")) if any(board.digits))
    clues = frozenset(cell for cell, digit in enumerate(board.digits) if digit)
    result = ask("check", seen_with_rules(replace(board, entered=clues)))
    assert (result.puzzle, result.verdict) == ("multiple", "unsure")


def test_a_clue_may_stand_outside_every_cage():
    board, solution = killer()
    single = next(cage for cage in board.layout.cages if len(cage.cells) == 1)
    evidence = seen_with_rules(board.with_digit(single.cells[0], single.total, entered=False))
    set_sum(evidence, single, {0: 1})
    evidence.ruling[RulingMap.SUM, single.cells[0]] = -SURE
    evidence.ruling[:] /= 2
    result = ask("solve", evidence)
    assert result.solution.digits == solution and len(result.cages) == len(board.layout.cages) - 1


def test_a_gap_in_a_jigsaws_wall_is_closed_by_the_size_of_its_regions():
    board, solution = jigsaw()
    evidence = seen_with_rules(board)
    evidence.ruling[RulingMap.THICK_RIGHT, evidence.ruling[RulingMap.THICK_RIGHT].argmax()] = -2
    assert ask("solve", evidence).solution.digits == solution


def test_a_wall_that_is_set_moves_a_cell_to_another_cage():
    board, solution = killer()
    cage = next(cage for cage in board.layout.cages if cage.cells[1:] == (cage.cells[0] + 1,))
    first, second = map(CLASSIC.name, cage.cells)
    evidence = seen_with_rules(board)
    evidence.ruling[RulingMap.CAGE_RIGHT, cage.cells[0]] = SURE
    misread = ask("solve", evidence)
    assert misread.solution is None or misread.doubtful
    assert ask("solve", evidence, f"{first}-{second}=open").solution.digits == solution


def test_shaded_windows_on_a_classic_puzzle_add_no_rule():
    evidence = seen_with_rules(Board.parse(PUZZLE))
    windows = [cell for unit in Layout(windoku=True).extra_units for cell in unit.cells]
    draw_walls(evidence.ruling, RulingMap.COLOUR_RIGHT, np.isin(CLASSIC.cells, windows))
    result = ask("solve", evidence)
    assert (str(result.solution), result.rules) == (SOLUTION, ())


def test_unknown_marks_are_refused_without_blame_unless_the_rules_are_named():
    evidence = seen_with_rules(Board.parse(PUZZLE[:40] + "." * 41))
    evidence.ruling[RulingMap.FOREIGN_MARK, 50:60] = SURE
    reading = decode_evidence(evidence)
    assert "rules of their own" in str(find_refusal(evidence, reading, None, knows_rules=False))
    assert find_refusal(evidence, reading, None, knows_rules=True) is None
