"""The techniques one by one: that they are sound, that they are found, and that each can be told."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.hint_cases import LIBRARY, read_cases, score_case
from benchmarks.random_puzzles import add_cages, make_puzzle, make_solution
from sudokulens import Layout
from sudokulens.answers.hint_steps import describe_move, describe_technique, withhold_digits
from sudokulens.puzzle.bits import list_bits, make_mask
from sudokulens.puzzle.budget import Budget
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.position import Position
from sudokulens.puzzle.proofs import Move, merge_steps
from sudokulens.puzzle.solver import find_solutions
from sudokulens.puzzle.techniques.forcing import find_forcing_chains
from sudokulens.puzzle.techniques.ladder import ELIMINATING, FORCING_CHAIN, PLACING, REVEAL, AnyStep
from sudokulens.puzzle.techniques.singles import Reveal
from sudokulens.puzzle.techniques.step import Placement
from sudokulens.puzzle.techniques.uniqueness import find_graves, find_unique_rectangles
from tests.support import outside_data

UNIQUENESS = {"unique rectangle", "hidden rectangle", "BUG+1"}
SMALL_LAYOUTS = [
    Layout.of_size(4),
    Layout.of_size(6),
    Layout(6, (3, 2), diagonal=True),
    Layout(5, regions=tuple(map(int, "0001100211322213324433444"))),
]


def mask_of(solution):
    return make_mask(digit * len(solution) + cell for cell, digit in enumerate(solution))


def thin_out(position, solution, chance, kept):
    """Any candidates that include the truth are a state that a solver could be in."""
    false = list_bits(position.live & ~mask_of(solution))
    return position.remove(make_mask(candidate for candidate in false if chance.random() > kept))


def list_moves(position):
    # The widest searches are slow on a large grid whose easy steps have not been taken. Narrower ones share their code.
    techniques = [each for each in (*PLACING, *ELIMINATING) if position.layout.size < 9 or each.cost < 50]
    found = [(technique, technique.find(position)) for technique in techniques]
    found.append((FORCING_CHAIN, find_forcing_chains(position, Budget(20_000))))
    return [Move(technique, step, position, position) for technique, steps in found for step in steps]


def holds(move, truth):
    if isinstance(move.step, Placement):
        return bool(truth & move.position.geometry.put(move.step.digit, 1 << move.step.cell))
    return not truth & move.step.targets


@settings(max_examples=25)
@given(st.sampled_from([*SMALL_LAYOUTS, CLASSIC]), st.booleans(), st.integers(0, 10_000))
def test_no_step_ever_removes_a_true_candidate(layout, killer, seed):
    board, solution = make_puzzle(layout, seed, killer=killer and layout.size < 9)
    position = thin_out(Position.start(board.layout, board.digits), solution.digits, random.Random(seed), 0.55)
    for move in list_moves(position):
        assert holds(move, mask_of(solution.digits)), move.step
        assert move.removed or isinstance(move.step, Placement)


@pytest.mark.parametrize("killer", [False, True])
@pytest.mark.parametrize("layout", SMALL_LAYOUTS, ids=str)
def test_a_step_holds_in_every_solution_that_lacks_its_premises(layout, killer):
    """Leaving out the steps that a hint does not need rests on this."""
    tried = 0
    for chance in map(random.Random, range(4)):
        solution = make_solution(layout, chance)
        rules = layout
        if killer:
            rules = replace(layout, cages=add_cages(layout, solution, chance).cages[::3])
        digits = [digit if chance.random() < 0.12 else 0 for digit in solution]
        truths = [mask_of(each) for each in find_solutions(rules, digits, 60)]
        for move in list_moves(thin_out(Position.start(rules, digits), solution, chance, 0.5)):
            allowed = [truth for truth in truths if not truth & move.step.premises]
            if move.technique.name not in UNIQUENESS:
                assert all(holds(move, truth) for truth in allowed), move.step
                tried += len(allowed) > 1
    assert tried


def make_position(layout, **marks):
    """An empty grid in which the named cells have only the given candidates."""
    position = Position.start(layout, [0] * len(layout.cells))
    for name, digits in marks.items():
        others = position.geometry.all_digits ^ make_mask(map(int, str(digits)))
        position = position.remove(position.geometry.put_each(others, 1 << layout.cell_named(name)))
    return position


def make_grave(layout):
    """The pairs of two solutions that differ in r1c1, r1c3, r2c1 and r2c3, with a 4 to spare in r1c1."""
    start = Position.start(layout, [0, 2, 0, 4, 0, 4, 0, 2, 2, 1, 4, 3, 4, 3, 2, 1])
    return Position(start.geometry, start.digits, start.live | start.geometry.put(4, 1), {})


def check_phrases(step, layout):
    """Every cell and unit that the text names comes with its cells, and nothing else does."""
    assert "".join(phrase.text for phrase in step.phrases) == step.text and step.text.isascii()
    units = {str(unit): set(layout.names(unit.cells)) for unit in layout.units}
    for text, cells, named_units in step.phrases:
        if named_units:
            assert set(cells) == set().union(*(units[name] for name in named_units))
            assert len(named_units) > 1 or text.lower() == named_units[0]
        elif cells:
            assert re.search(r"r\dc\d", text)[0] == cells[0]
        else:
            assert not re.search(r"(?i)r\dc\d|(row|column|box)e?s? \d", text), step.text


def test_every_technique_is_put_in_words_and_its_pointer_names_no_digit():
    positions = [make_grave(Layout.of_size(4)), make_position(CLASSIC, r1c1=12, r1c4=12, r2c1=12)]
    for chance in map(random.Random, range(6)):
        solution = make_solution(CLASSIC, chance)
        for layout, kept in ((CLASSIC, 0.16), (add_cages(CLASSIC, solution, chance), 0.24)):
            digits = [digit if chance.random() < 0.1 else 0 for digit in solution]
            positions.append(thin_out(Position.start(layout, digits), solution, chance, kept))
    moves = [Move(REVEAL, Reveal(0, 0, 0, 1), positions[1], positions[1])]
    moves += [move for position in positions for move in list_moves(position)]
    assert {move.technique.name for move in moves} == {t.name for t in (*PLACING, *ELIMINATING, FORCING_CHAIN, REVEAL)}
    assert {type(move.step) for move in moves} == set(get_args(AnyStep))
    for move in [move for _, same in groupby(moves, lambda move: move.technique) for move in list(same)[:3]]:
        step, named = describe_move(move), describe_technique(move, defines=True)
        withheld = withhold_digits(step, move, set(CLASSIC.digits))
        pointer = withheld.text
        for each in (step, withheld, named):
            check_phrases(each, move.position.layout)
        assert not re.search(r"\d", "".join(phrase.text for phrase in named.phrases if not phrase.units)), named.text
        assert step.text.isascii() and step.text.endswith(".") and step.cells
        assert ("None of the techniques" in step.text) == (move.technique is REVEAL)
        assert all(cell in step.text for cell, _ in step.removes) or "no other digit" in step.text.lower()
        assert not re.search(r"\d", re.sub(r"r\dc\d|(row|column|box)e?s? \d((, | and | to )\d)*", "", pointer)), pointer


@pytest.mark.parametrize(
    ("layout", "is_valid"),
    [
        (CLASSIC, True),
        (Layout(diagonal=True), False),
        (Layout(windoku=True), False),
        (Layout(cages=((10, (0, 1, 2)),)), False),
        (Layout(cages=((10, (0, 9, 18)),)), True),
    ],
)
def test_a_rectangle_counts_only_if_its_digits_could_change_places(layout, is_valid):
    steps = list(find_unique_rectangles(make_position(layout, r1c1=12, r1c4=12, r2c1=12)))
    assert [step.escape for step in steps] == (["one roof"] if is_valid else [])


def test_a_rectangle_in_four_boxes_or_with_a_given_corner_is_none():
    assert not list(find_unique_rectangles(make_position(CLASSIC, r1c1=12, r1c4=12, r4c1=12)))
    position = make_position(CLASSIC, r1c1=12, r1c4=12)
    assert not list(find_unique_rectangles(position.place(position.geometry.put(2, 1 << 9))))


def test_a_grave_counts_only_if_every_cage_would_keep_its_sum():
    assert [(step.cell, step.digit) for step in find_graves(make_grave(Layout.of_size(4)))] == [(0, 4)]
    assert not list(find_graves(make_grave(Layout(4, (2, 2), cages=((7, (2, 3)),)))))


def list_removals(position, name):
    steps = [step for technique in ELIMINATING if technique.name == name for step in technique.find(position)]
    pairs = [position.geometry.split(each) for step in steps for each in list_bits(step.targets & position.live)]
    return {(position.layout.name(cell), digit) for cell, digit in pairs}


def test_a_digit_that_a_row_can_place_only_in_a_cage_chooses_its_combination():
    layout = Layout(cages=((10, (0, 1)),))
    position = make_position(layout, **{f"r1c{column}": 23456789 for column in range(3, 10)})
    removals = list_removals(position, "digit locked in a cage")
    assert {digit for cell, digit in removals if cell == "r1c1"} == set(range(2, 9))
    assert {("r1c9", 9), ("r3c3", 9)} <= removals
    assert not list_removals(make_position(layout), "digit locked in a cage")


def test_a_combination_goes_if_it_would_leave_a_cage_or_a_cell_in_its_row_nothing():
    """5 is 1+4 or 2+3, so the 6 beside it is not 2+4. With no unit in common, it could be."""
    beside, apart = (make_position(Layout(cages=((6, (0, 1)), (5, cells)))) for cells in ((4, 5), (13, 14)))
    assert {("r1c1", 2), ("r1c2", 4)} <= list_removals(beside, "cage conflict")
    assert not list_removals(apart, "cage conflict")
    assert ("r1c1", 2) in list_removals(make_position(Layout(cages=((6, (0, 1)),)), r1c9=24), "cage conflict")


def test_an_innie_and_an_outie_bound_each_other():
    """The cages make 38, miss r1c9 and stick out at r2c1. So r1c9 is 7 more than r2c1."""
    layout = Layout(cages=((13, (0, 1, 2, 9)), (25, (3, 4, 5, 6, 7)), (20, (8, 17, 26))))
    removals = list_removals(make_position(layout), "innies and outies")
    assert {digit for cell, digit in removals if cell == "r1c9"} == set(range(1, 8))
    assert {digit for cell, digit in removals if cell == "r2c1"} == set(range(3, 10))


def test_digits_that_are_locked_in_the_same_cells_are_one_step():
    others = ("r1c3", "r2c1", "r2c2", "r2c3", "r3c1", "r3c2", "r3c3")
    position = make_position(CLASSIC, **dict.fromkeys(others, 3456789))
    technique = next(each for each in ELIMINATING if each.name == "locked candidates")
    moves = [Move(technique, step, position, position) for step in technique.find(position)]
    (merged,) = merge_steps(moves)
    assert len(moves) == 2 and merged.removed == moves[0].removed | moves[1].removed
    assert describe_move(merged).text.startswith("The 1 and 2 of box 1 must each go in r1c1 or r1c2. Wherever they go")


def test_hodokus_cases_are_found_and_its_counterexamples_are_not():
    cases = [case for case in read_cases(outside_data(LIBRARY)) if case.techniques]
    failed = [case for case in cases if not score_case(case).passed]
    assert sum(case.forbidden for case in cases) == 4 and not any(case.forbidden for case in failed)
    totals, misses = (Counter(case.techniques[0] for case in each) for each in (cases, failed))
    assert len(totals) == 35 and all(misses[name] <= 0.05 * total for name, total in totals.items())
