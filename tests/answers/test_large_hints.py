"""Hints on large grids, overlapping grids and letters: that they are sound, findable, and keep their secrets."""

import json
import random
import re
from dataclasses import replace
from itertools import groupby

import pytest

import sudokulens
from sudokulens.answers.hint_steps import describe_move, describe_technique, withhold_digits
from sudokulens.puzzle.position import Position
from sudokulens.puzzle.techniques.uniqueness import find_unique_rectangles
from tests.formats.test_large import LAYOUTS, make_board
from tests.puzzle.test_techniques import holds, list_moves, make_position, mask_of, thin_out

SAMURAI = LAYOUTS["samurai"]


def find_moves(name, seed, kept):
    board, solution = make_board(LAYOUTS[name])
    position = thin_out(Position.start(board.layout, board.digits), solution.digits, random.Random(seed), kept)
    return list_moves(position), solution.digits


@pytest.mark.parametrize("name", ["12x12 with tall boxes", "hexadecimal", "samurai", "flower", "butterfly"])
def test_no_step_removes_a_true_candidate(name):
    moves, solution = find_moves(name, 0, 0.7)
    assert len({move.technique.name for move in moves}) > 12
    assert [move.step for move in moves if not holds(move, mask_of(solution))] == []


@pytest.mark.parametrize(
    ("corners", "is_valid"),
    [
        ("r1c1 r1c4 r2c1", True),
        ("r7c4 r7c7 r8c4", False),  # The centre grid's rows have only one side of it.
        ("r7c7 r7c10 r8c7", False),
        ("r10c7 r10c10 r11c7", True),
    ],
)
def test_a_rectangle_counts_only_if_it_could_swap_in_every_grid(corners, is_valid):
    steps = list(find_unique_rectangles(make_position(SAMURAI, **dict.fromkeys(corners.split(), 12))))
    assert [step.escape for step in steps] == (["one roof"] if is_valid else [])


@pytest.mark.parametrize("name", ["wordoku", "A to P"])
def test_every_sentence_speaks_of_letters(name):
    moves, _ = find_moves(name, 1, 0.8)
    letters = "".join(LAYOUTS[name].symbols)
    for move in [next(same) for _, same in groupby(moves, lambda move: move.technique)]:
        step = describe_move(move)
        pointer = withhold_digits(step, move, set(LAYOUTS[name].digits))
        for each in (step, pointer, describe_technique(move, defines=True)):
            words = "".join(phrase.text for phrase in each.phrases if not phrase.cells)
            assert not re.search(r"\d|digit", words), each.text
            # A sentence may begin with the word "A".
            assert bool(re.search(rf"\b[{letters}]\b", re.sub(r"(^|\. )A [a-z]", "", words))) == (each is step)


def test_a_unit_of_a_figure_is_named_with_its_grid():
    moves, _ = find_moves("samurai", 0, 0.7)
    for move in [next(same) for _, same in groupby(moves, lambda move: move.technique)]:
        step = describe_move(move)
        assert all(phrase.text.endswith(" grid") for phrase in step.phrases if phrase.units), step.text
    assert re.search(
        r"look at \w+ \d+ (in|of) the [a-z ]+ grid", sudokulens.hint(make_board(SAMURAI)[0], reveal="where").text()
    )


@pytest.mark.parametrize("name", ["16x16", "hexadecimal", "wordoku", "samurai"])
@pytest.mark.parametrize("reveal", ["where", "technique", "how"])
def test_a_lower_grade_is_the_same_whatever_the_hidden_symbol(name, reveal):
    board, _ = make_board(LAYOUTS[name])
    layout = board.layout
    turned = replace(board, layout=replace(layout, symbols=layout.symbols[1:] + layout.symbols[:1]))
    first, second = (sudokulens.hint(each, reveal=reveal) for each in (board, turned))
    assert first.hint == second.hint and first.hint.digit is None
    assert "solution" not in json.dumps(first.to_dict())


def test_the_hint_names_its_symbol():
    board, solution = make_board(LAYOUTS["hexadecimal"])
    result = sudokulens.hint(board, reveal="digits")
    symbol = board.layout.symbol(solution.digits[board.layout.cell_named(result.hint.cell)])
    assert result.text().startswith(f"Hint: {result.hint.cell} is {symbol}.")
