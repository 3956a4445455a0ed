import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sudokulens
from benchmarks.truth import labelled_photos
from models.training.synthetic.chance import Chance
from sudokulens import Board
from sudokulens.answers.reasons import explain_step
from sudokulens.puzzle.hints import REVEAL, find_next_steps, rate_difficulty
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import solve
from sudokulens.puzzle.techniques import EASIEST_FIRST

from .support import IN_PROGRESS, PUZZLE, SOLUTION, digits, outside_data, puzzle

TOO_HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def play(givens):
    """Every step from following hints to the end."""
    board = digits(givens)
    solution = solve(CLASSIC, board).solution
    while steps := find_next_steps(CLASSIC, board, solution):
        yield from steps
        cell, digit = steps[-1].places
        assert not board[cell]
        board[cell] = digit
    assert tuple(board) == solution


@settings(max_examples=25)
@given(st.integers(0, 10_000))
def test_no_hint_contradicts_the_solution(seed):
    givens, solution = puzzle(seed, clues=22)
    for step in play(givens):
        assert step.places or step.removes
        assert all(int(solution[cell]) != digit for cell, digit in step.removes)


def test_every_technique_is_sound_wherever_it_applies_and_is_put_in_words():
    met = set()
    for seed in range(40):
        chance, solution = Chance(seed), digits(puzzle(seed)[1])
        # Any candidates that include the truth are a state that a solver could be in.
        candidates = [{digit, *chance.sample(range(1, 10), chance.choice((0, 1, 1, 2)))} for digit in solution]
        for step in (step for technique in EASIEST_FIRST for step in technique(CLASSIC, candidates)):
            assert all(solution[cell] != digit for cell, digit in step.removes)
            assert not step.places or solution[step.places[0]] == step.places[1]
            if step.removes or step.places:
                met.add(step.technique)
                assert str(step.digits[0]) in explain_step(CLASSIC, step) and "None of" not in explain_step(
                    CLASSIC, step
                )
    assert len(met) == len(EASIEST_FIRST)


def test_eliminations_are_chained_until_a_digit_is_placed():
    givens = next(
        g for g, _ in (puzzle(seed, 22) for seed in range(99)) if rate_difficulty(CLASSIC, tuple(digits(g))) == "medium"
    )
    board = Board.parse(givens)
    while len((hint := sudokulens.hint(board).hint).steps) == 1:
        board = Board.parse(str(sudokulens.read(board, corrections=[f"{hint.cell}={hint.digit}"]).givens))
    assert all(step.eliminates for step in hint.steps[:-1])
    assert hint.steps[-1].technique.endswith("single") and hint.steps[-1].cells == (hint.cell,)


def test_when_nothing_applies_it_says_so_and_offers_one_cell():
    (step,) = sudokulens.hint(Board.parse(TOO_HARD)).hint.steps
    assert step.technique == REVEAL and "None of the techniques" in step.text
    assert rate_difficulty(CLASSIC, tuple(digits(TOO_HARD))) == "expert"


def test_mistakes_come_before_hints():
    result = sudokulens.hint(Board.parse(IN_PROGRESS))
    assert (result.hint, result.mistakes, result.exit_status) == (None, ("r9c9",), 1)


def test_a_full_grid_has_no_hint():
    assert sudokulens.hint(Board.parse(SOLUTION)).to_dict()["hint"] is None


@pytest.mark.parametrize("command", [sudokulens.solve, sudokulens.check])
def test_typed_puzzles_are_rated_only_on_request(command):
    assert command(Board.parse(PUZZLE)).difficulty is None
    assert command(Board.parse(PUZZLE), rate=True).difficulty == "easy"


def test_hints_alone_finish_newspaper_puzzles():
    folders = outside_data("photos").glob("*/newspaper*")
    puzzles = {truths[0].givens for folder in folders for _, truths in labelled_photos(folder)}
    proper = [givens for givens in puzzles if solve(CLASSIC, digits(givens)).solution]
    finished = sum(all(step.technique != REVEAL for step in play(givens)) for givens in proper)
    assert len(puzzles) > 50 and finished >= 0.95 * len(puzzles)
