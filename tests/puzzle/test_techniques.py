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
from sudokulens.answers.hinting import describe_move
from sudokulens.puzzle.bits import list_bits, make_mask
from sudokulens.puzzle.budget import Budget
from sudokulens.puzzle.hints import Move
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.position import Position
from sudokulens.puzzle.solver import find_solutions
from sudokulens.puzzle.techniques.forcing import find_forcing_chains
from sudokulens.puzzle.techniques.ladder import ELIMINATING, FORCING_CHAIN, PLACING, REVEAL, AnyStep
from sudokulens.puzzle.techniques.singles import Reveal
from sudokulens.puzzle.techniques.step import Placement
from sudokulens.puzzle.techniques.uniqueness import find_graves, find_unique_rectangles
from sudokulens.text.hints.steps import word_move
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
        step, pointer = describe_move(move), word_move(move).pointer
        assert step.text.isascii() and step.text.endswith(".") and step.cells
        assert ("None of the techniques" in step.text) == (move.technique is REVEAL)
        assert all(cell in step.text for cell in step.eliminates) or "no other digit" in step.text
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


def test_hodokus_cases_are_found_and_its_counterexamples_are_not():
    cases = [case for case in read_cases(outside_data(LIBRARY)) if case.techniques]
    failed = [case for case in cases if not score_case(case).passed]
    assert sum(case.forbidden for case in cases) == 4 and not any(case.forbidden for case in failed)
    totals, misses = (Counter(case.techniques[0] for case in each) for each in (cases, failed))
    assert len(totals) == 35 and all(misses[name] <= 0.05 * total for name, total in totals.items())
