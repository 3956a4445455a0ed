"""A killer's cages and sums against made-up evidence: only what the image supports may be chosen."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

import sudokulens
from models.training.synthetic.chance import Chance
from models.training.synthetic.variant_pages import make_killer
from sudokulens import Board
from sudokulens.puzzle.board import combine
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.reading.decoding.photo import decode_evidence
from sudokulens.reading.decoding.walls import list_edges
from sudokulens.reading.recognition.evidence import CellClass, RulingMap
from sudokulens.result import list_messages
from tests.support import MISPRINT, PUZZLE, SOLUTION

from .evidence import ask
from .rulings import SURE, killer, refuse, seen_with_rules


def set_sum(evidence, cage, chances):
    evidence.sums[cage.cells[0]] = 1e-7
    for total, chance in chances.items():
        evidence.sums[cage.cells[0], total] = chance


@pytest.mark.parametrize(("share", "is_refused"), [(0.15, False), (0.8, True)])
def test_a_killer_is_taken_for_a_kenken_only_if_many_of_its_sums_have_operators(share, is_refused):
    board, _ = killer()
    evidence, heads = seen_with_rules(board), [cage.cells[0] for cage in board.layout.cages]
    evidence.operators[heads[: round(share * len(heads))]] = 1
    assert (refuse(evidence) is not None) == is_refused


def draw_cages_thickly(board):
    evidence = seen_with_rules(board)
    thick, cages = (slice(kind, kind + 2) for kind in (RulingMap.THICK_RIGHT, RulingMap.CAGE_RIGHT))
    evidence.ruling[thick], evidence.ruling[cages] = evidence.ruling[cages], -SURE
    return evidence


def test_a_killer_may_have_thick_lines_for_its_cages_and_none_for_its_boxes():
    board, solution = killer()
    evidence = draw_cages_thickly(board)
    assert refuse(evidence) is None
    result = ask("solve", evidence)
    assert (result.solution.digits, result.layout, result.doubtful) == (solution, board.layout, ())


def test_thick_cages_whose_sums_suit_no_sudoku_are_a_killers_only_if_the_user_says_so():
    board, _ = killer()
    evidence, cage = draw_cages_thickly(board), board.layout.cages[3]
    set_sum(evidence, cage, {cage.total + 1: 1})
    evidence = replace(evidence, line_marks=np.ones(len(list_edges(CLASSIC))))
    assert "cages cannot be read" in str(refuse(evidence))
    assert len(decode_evidence(evidence, rules=["killer"]).board.layout.cages) == len(board.layout.cages)


def blur_sums(board, rival_chance):
    evidence = seen_with_rules(board)
    for cage in board.layout.cages:
        near = range(max(cage.total - 4, 1), min(cage.total + 5, 46))
        set_sum(evidence, cage, dict.fromkeys(near, rival_chance) | {cage.total: 1 - 8 * rival_chance})
    return evidence


def find_swappable_rectangle(board, solution):
    """Return two cells of one row and two of another, whose digits can change places without a clash."""
    for (top, bottom), (left, right) in product(combinations(range(9), 2), repeat=2):
        cells = [9 * row + column for row in (top, bottom) for column in (left, right)]
        is_in_two_boxes = len({CLASSIC.box_of[cell] for cell in cells}) == 2
        is_crossed = (solution[cells[0]], solution[cells[1]]) == (solution[cells[3]], solution[cells[2]])
        if is_in_two_boxes and is_crossed and not any(board.digits[cell] for cell in cells):
            return cells
    raise AssertionError("This puzzle has no such rectangle.")


@pytest.mark.parametrize("seed", range(8))
def test_sums_are_not_changed_to_suit_a_player_whose_full_grid_breaks_only_the_cages(seed):
    board, solution = make_killer(Chance(f"misadded {seed}"))
    swapped, played = find_swappable_rectangle(board, solution), np.array(solution)
    played[swapped] = played[swapped].reshape(2, 2)[::-1].ravel()
    entries = tuple(0 if clue else int(digit) for clue, digit in zip(board.digits, played, strict=True))
    result = ask("check", blur_sums(combine(board.digits, entries, board.layout), 0.003))
    assert result.mistakes == CLASSIC.names(swapped)


@pytest.mark.parametrize("seed", range(14))
def test_an_unplayed_killers_sums_are_taken_as_they_look_though_each_is_a_little_unsure(seed):
    board, solution = make_killer(Chance(f"blurred {seed}"))
    reading = decode_evidence(blur_sums(board, 0.002))
    assert (reading.outcome.solution, reading.doubts) == (solution, ())


def test_where_no_sums_have_a_solution_every_unsure_one_is_asked_about_at_once():
    board, _ = killer()
    evidence, unsure = seen_with_rules(board), board.layout.cages[:9]
    for cage in unsure:
        set_sum(evidence, cage, {cage.total + 1: 0.6, cage.total + 2: 0.4})
    assert decode_evidence(evidence).find_doubted("sum") == {cage.cells[0] for cage in unsure}


def test_a_corrected_sum_says_that_thick_lines_are_a_killers_cages():
    board, solution = killer()
    evidence, cage = draw_cages_thickly(board), board.layout.cages[3]
    set_sum(evidence, cage, {cage.total + 1: 1})
    assert ask("solve", evidence, f"{CLASSIC.name(cage.cells[0])}={cage.total}:cage").solution.digits == solution


def test_a_mistaken_sum_casts_no_doubt_on_a_killers_clues():
    board, solution = killer()
    evidence, cage = seen_with_rules(board.with_digit(80, solution[80], entered=False)), board.layout.cages[3]
    evidence.classes[80, CellClass.HANDWRITING] = 0.005
    result = ask("solve", evidence, f"{CLASSIC.name(cage.cells[0])}={cage.total + 1}:cage")
    assert (result.solution, result.doubtful) == (None, ())


def test_a_corrected_wall_changes_no_clear_sum_unasked():
    board, solution = killer()
    evidence = seen_with_rules(board)
    cage = next(cage for cage in board.layout.cages if len(cage.cells) == 2)
    (head, other), rest = cage.cells, solution[cage.cells[0]]
    set_sum(evidence, cage, {cage.total: 0.99, rest: 0.01})
    result = ask("solve", evidence, f"{CLASSIC.name(head)}-{CLASSIC.name(other)}=wall")
    assert [(doubt.cell, doubt.reason) for doubt in result.doubts] == [(CLASSIC.name(head), "sum")]


def test_a_misprint_is_blamed_on_the_setter_only_if_the_other_sums_are_clear():
    board, _ = killer()
    evidence, misprinted, unsure = seen_with_rules(board), board.layout.cages[3], board.layout.cages[8]
    set_sum(evidence, misprinted, {misprinted.total + 1: 1, misprinted.total: 2e-4})
    set_sum(evidence, unsure, {unsure.total: 0.7, unsure.total + 10: 0.3})
    reading = decode_evidence(evidence)
    assert (reading.outcome.solution, unsure.cells[0] in reading.find_doubted("sum")) == (None, True)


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


def fill_in(board, solution, slip):
    """Return a board with two cells in three filled, and one of them wrong."""
    for cell in board.layout.cells:
        if not board.digits[cell] and cell % 3:
            board = board.with_digit(cell, solution[cell] % 9 + 1 if cell == slip else solution[cell], entered=True)
    return board


def test_the_entries_help_to_mend_many_sums_and_a_slip_is_still_named():
    board, solution = killer()
    slip = next(cell for cell in range(40, 81) if cell % 3 and not board.digits[cell])
    evidence = seen_with_rules(fill_in(board, solution, slip))
    for cage in [cage for cage in board.layout.cages if len(cage.cells) > 2][:10]:
        set_sum(evidence, cage, {cage.total + 1: 0.6, cage.total - 2: 0.3, cage.total: 0.1})
    result = ask("check", evidence)
    assert (result.mistakes, result.doubtful) == ((CLASSIC.name(slip),), ())


def test_faint_walls_are_mended_by_the_sums():
    board, solution = killer()
    evidence = seen_with_rules(fill_in(board, solution, slip=None))
    walls = evidence.ruling[RulingMap.CAGE_RIGHT : RulingMap.CAGE_BELOW + 1]
    walls /= 3
    walls[:, ::13] /= -3
    assert decode_evidence(evidence).board.layout == board.layout


def add_sums_without_cages(evidence):
    is_empty = evidence.written < 0.5
    evidence.ruling[RulingMap.SUM, is_empty] = SURE
    return replace(evidence, sums=np.eye(46)[13 * is_empty] + 1e-7)


def test_sums_with_no_cages_round_them_make_no_killer_of_a_proper_puzzle():
    evidence = add_sums_without_cages(seen_with_rules(Board.parse(PUZZLE)))
    result = ask("solve", evidence)
    assert (str(result.solution), result.rules, result.doubtful, refuse(evidence)) == (SOLUTION, (), (), None)


def test_sums_with_neither_cages_nor_clues_are_refused():
    evidence = add_sums_without_cages(seen_with_rules(Board.parse(PUZZLE[:9] + "." * 72)))
    assert "cages cannot be read" in str(refuse(evidence))


@pytest.mark.parametrize("sides, is_refused", [(4, False), (30, True)])
def test_a_killer_with_pale_cages_is_not_taken_for_a_puzzle_copied_by_hand(sides, is_refused):
    copy = Board.parse(MISPRINT)
    evidence = seen_with_rules(replace(copy, entered=frozenset(np.flatnonzero(copy.digits).tolist())))
    evidence.ruling[RulingMap.CAGE_RIGHT, :sides] = 1
    assert ("cages cannot be read" in str(refuse(evidence))) == is_refused


def test_a_mistyped_sum_brings_no_questions_about_other_cages():
    board, _ = killer()
    evidence, cage = seen_with_rules(board), board.layout.cages[3]
    evidence.ruling[RulingMap.CAGE_RIGHT] *= 0.5
    result = ask("solve", evidence, f"{CLASSIC.name(cage.cells[0])}={cage.total + 1}:cage")
    assert (result.solution, result.doubtful) == (None, ())
    assert "406" in " ".join(map(str, list_messages(result)))
    typed = sudokulens.check(result.export("json").encode())
    assert "406" in typed.text()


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


def test_several_clues_that_a_killer_needs_are_found_among_its_entries():
    board, solution = next(
        each for each in map(make_killer, map(Chance, "abcdefgh")) if sum(map(bool, each[0].digits)) > 1
    )
    is_clue = np.array(board.digits) > 0
    evidence = seen_with_rules(replace(board, digits=solution, entered=frozenset(CLASSIC.cells)))
    evidence.classes[is_clue, CellClass.PRINT], evidence.classes[is_clue, CellClass.HANDWRITING] = 0.8, 0.2
    result = ask("check", evidence)
    assert result.puzzle == "unique" and not np.array(result.givens.digits)[~is_clue].any()


def test_a_clue_may_stand_outside_every_cage():
    board, solution = killer()
    single = next(cage for cage in board.layout.cages if len(cage.cells) == 1)
    evidence = seen_with_rules(board.with_digit(single.cells[0], single.total, entered=False))
    set_sum(evidence, single, {0: 1})
    evidence.ruling[RulingMap.SUM, single.cells[0]] = -SURE
    evidence.ruling[:] /= 2
    result = ask("solve", evidence)
    assert result.solution.digits == solution and len(result.cages) == len(board.layout.cages) - 1


def test_a_wall_that_is_set_moves_a_cell_to_another_cage():
    board, solution = killer()
    cage = next(cage for cage in board.layout.cages if cage.cells[1:] == (cage.cells[0] + 1,))
    first, second = map(CLASSIC.name, cage.cells)
    evidence = seen_with_rules(board)
    evidence.ruling[RulingMap.CAGE_RIGHT, cage.cells[0]] = SURE
    misread = ask("solve", evidence)
    assert misread.solution is None or misread.doubtful
    assert ask("solve", evidence, f"{first}-{second}=open").solution.digits == solution
