"""Walls, cages and sums against made-up evidence: only what the image supports may be chosen."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import sudokulens
from benchmarks.random_puzzles import make_puzzle
from models.training.synthetic.chance import Chance
from models.training.synthetic.variant_pages import make_jigsaw, make_killer
from sudokulens import Board, Layout
from sudokulens.puzzle.board import combine
from sudokulens.puzzle.figures import FIGURES
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import find_solutions
from sudokulens.reading.decoding.photo import decode_evidence
from sudokulens.reading.decoding.refusals import find_refusal
from sudokulens.reading.decoding.walls import list_edges
from sudokulens.reading.recognition.evidence import TURNS, CellClass, Evidence, RulingMap
from sudokulens.result import list_messages
from tests.support import MISPRINT, PUZZLE, SOLUTION, outside_data

from .evidence import ask

SURE = 9.0


@cache
def killer():
    return make_killer(Chance("seen killer"))


@cache
def jigsaw():
    return make_jigsaw(Chance("seen jigsaw"))


def draw_walls(ruling, to_the_right, groups, layout=CLASSIC):
    for cell, other in list_edges(layout).tolist():
        ruling[to_the_right + (other > cell + 1), cell] = SURE if groups[cell] != groups[other] else -SURE


def seen_with_rules(board):
    """Certain evidence of a board's digits, thick lines, cages and sums."""
    layout = board.layout
    ruling = np.full((len(RulingMap), len(layout.cells)), -SURE)
    draw_walls(ruling, RulingMap.THICK_RIGHT, layout.box_of, layout)
    kinds = [
        CellClass.HANDWRITING if cell in board.entered else CellClass.PRINT if digit else CellClass.EMPTY
        for cell, digit in enumerate(board.digits)
    ]
    digits = np.eye(1 + max(layout.size, 9))[list(board.digits), 1:] + 1e-9
    evidence = Evidence(
        np.eye(len(CellClass))[kinds] + 1e-9,
        digits / digits.sum(axis=1, keepdims=True),
        np.eye(TURNS)[0] + 1e-9,
        np.zeros(1),
        ruling=ruling,
        origins=layout.origins,
        symbols=() if layout.has_numbers and layout.size <= 9 else layout.symbols,
    )
    if not layout.cages:
        return evidence
    groups, totals = np.zeros((2, len(layout.cells)), int)
    for number, cage in enumerate(layout.cages):
        groups[list(cage.cells)], totals[cage.cells[0]] = number, cage.total
    draw_walls(ruling, RulingMap.CAGE_RIGHT, groups, layout)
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


@pytest.mark.parametrize(("share", "is_refused"), [(0.15, False), (0.8, True)])
def test_a_killer_is_taken_for_a_kenken_only_if_many_of_its_sums_have_operators(share, is_refused):
    board, _ = killer()
    evidence, heads = seen_with_rules(board), [cage.cells[0] for cage in board.layout.cages]
    evidence.operators[heads[: round(share * len(heads))]] = 1
    assert (find_refusal(evidence, decode_evidence(evidence), None, False) is not None) == is_refused


def draw_cages_thickly(board):
    evidence = seen_with_rules(board)
    thick, cages = (slice(kind, kind + 2) for kind in (RulingMap.THICK_RIGHT, RulingMap.CAGE_RIGHT))
    evidence.ruling[thick], evidence.ruling[cages] = evidence.ruling[cages], -SURE
    return evidence


def test_a_killer_may_have_thick_lines_for_its_cages_and_none_for_its_boxes():
    board, solution = killer()
    evidence = draw_cages_thickly(board)
    assert find_refusal(evidence, decode_evidence(evidence), None, False) is None
    result = ask("solve", evidence)
    assert (result.solution.digits, result.layout, result.doubtful) == (solution, board.layout, ())


def test_thick_cages_whose_sums_suit_no_sudoku_are_a_killers_only_if_the_user_says_so():
    board, _ = killer()
    evidence, cage = draw_cages_thickly(board), board.layout.cages[3]
    set_sum(evidence, cage, {cage.total + 1: 1})
    evidence = replace(evidence, line_marks=np.ones(len(list_edges(CLASSIC))))
    assert "cages cannot be read" in str(find_refusal(evidence, decode_evidence(evidence), None, False))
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


def refuse(evidence):
    return find_refusal(evidence, decode_evidence(evidence), None, knows_rules=False)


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


def test_a_jigsaw_with_no_thick_lines_is_not_blamed_for_a_repeated_digit():
    evidence = seen_with_rules(jigsaw()[0])
    evidence.ruling[:] = -SURE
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
