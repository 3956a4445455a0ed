"""Judges the player's entries and pencil marks."""

from typing import NamedTuple

from ..puzzle.board import Board
from ..puzzle.layout import Digits
from ..puzzle.solver import may_be_solvable
from ..puzzle.validator import find_clashes
from ..reading.decoding.reading import Reading
from .answer import Verdict
from .mark_habits import find_soundly_placed, shows_places


class Judgement(NamedTuple):
    """`wrong` is None when something is wrong but no cell can be blamed."""

    verdict: Verdict
    wrong: frozenset[int] | None
    doubtful: frozenset[int]


def judge_entries(reading: Reading, asked: frozenset[int], is_picture: bool) -> Judgement:
    """Judge the cells that were `asked` about. A doubtful cell is never called wrong."""
    board, outcome = reading.board, reading.outcome
    doubtful = reading.doubtful_clues | (reading.doubtful_entries & asked)
    if outcome.solution:
        return _judge_against(outcome.solution, reading, asked, doubtful)
    if reading.doubtful_clues:
        wrong = (reading.misfits & asked) - doubtful
        return Judgement("mistakes" if wrong else "unsure", wrong, doubtful | (reading.suspects & asked))
    # A picture whose clues allow several solutions may have a rule that was not seen, and that the entries break.
    if reading.tells_entries or (is_picture and outcome.solutions):
        return Judgement("bad_puzzle", frozenset(), doubtful)
    # Any digit may be the player's, so the only question is whether the grid can still be finished.
    if outcome.solutions:
        return Judgement("on_track", frozenset(), doubtful)
    if not may_blame_digits(board):
        return Judgement("bad_puzzle", frozenset(), doubtful)
    clear = [0 if cell in doubtful else digit for cell, digit in enumerate(board.digits)]
    if doubtful and may_be_solvable(board.layout, clear):
        return Judgement("unsure", frozenset(), doubtful)
    clashing = frozenset(cell for clash in find_clashes(board.layout, clear) for cell in clash.cells)
    return Judgement("mistakes", clashing or None, doubtful)


def judge_notes(reading: Reading, asked: frozenset[int]) -> frozenset[int] | None:
    """Return the cells whose pencil marks leave out the right digit, however the doubtful clues are read.

    Where the marks show only digits' places in boxes, a cell is blamed only if some digit's places are all wrong.
    The result is None if no cell can be blamed, and yet the marks cannot all be called right.
    """
    notes, solution, rivals = reading.board.notes, reading.outcome.solution, reading.rival_solutions
    marked = {cell for cell in asked if notes[cell]}
    if not marked:
        return frozenset()
    if not solution or rivals is None:
        return None
    misses = {cell: [each[cell] not in notes[cell] for each in (solution, *rivals)] for cell in marked}
    doubted = {reading.board.layout.cell_named(doubt.cell) for doubt in reading.doubts}
    doubted |= {cell for cell, digit in reading.faint_notes if digit == solution[cell]}
    if shows_places(reading.board):
        doubted |= find_soundly_placed(reading.board, solution)
    wrong = frozenset(cell for cell in marked - doubted if all(misses[cell]))
    if not wrong and any(map(any, misses.values())):
        return None
    return wrong


def may_blame_digits(board: Board) -> bool:
    """Tell whether a board without a solution might have one without its digits. If not, a sum or a wall is wrong."""
    return any(board.digits) and may_be_solvable(board.layout, [0] * len(board.digits))


def _judge_against(solution: Digits, reading: Reading, asked: frozenset[int], doubtful: frozenset[int]) -> Judgement:
    board, rivals = reading.board, reading.rival_solutions
    suspects = {cell for cell in (board.entered & asked) - doubtful if board.digits[cell] != solution[cell]}
    # An entry is wrong only if it is wrong however the doubtful clues are read.
    if rivals is None:
        wrong = reading.misfits & suspects
    else:
        wrong = frozenset(cell for cell in suspects if all(board.digits[cell] != rival[cell] for rival in rivals))
    doubtful |= suspects - wrong
    if wrong:
        return Judgement("mistakes", wrong, doubtful)
    if doubtful - reading.find_doubted("kind"):
        return Judgement("unsure", wrong, doubtful)
    finished = all(board.digits) and len(asked) == len(board.digits)
    return Judgement("complete" if finished else "on_track", wrong, doubtful)
