"""Finds the entries that are wrong even though a part of the puzzle could not be read.

Leaving the doubtful clues and cages out can only add solutions. An entry that fits none of those is wrong, however
they are read.
"""

from dataclasses import replace
from typing import NamedTuple

from ...errors import TooLargeError
from ...puzzle.board import Board
from ...puzzle.layout import Digits, Layout
from ...puzzle.solver import TRIAL_BUDGET, find_solutions
from .cheapest import MAX_LISTED_SOLUTIONS
from .entries import decide_entries
from .posterior import Posterior
from .priors import ACCUSATION_HARM, ASKING_LEVEL
from .reading import Reading

_MAX_MISFIT_SHARE = 0.25
"""If more of the entries fit no solution, a clue that seemed sure may be misread or misprinted."""


class Misfits(NamedTuple):
    """The entries that fit no solution. The `suspects` may be misread, or be judged against a misread puzzle."""

    wrong: frozenset[int] = frozenset()
    suspects: frozenset[int] = frozenset()


def find_misfits(posterior: Posterior, reading: Reading) -> Misfits:
    """Judge the entries against every solution of what is sure in the puzzle."""
    board, best = reading.board, posterior.best
    if not board.entered or not (solutions := _solve_sure_part(reading)):
        return Misfits()
    misfits = {cell for cell in board.entered if all(board.digits[cell] != each[cell] for each in solutions)}
    # A puzzle that has no solution as it was read is misread somewhere, and perhaps not where it was doubted.
    if not misfits or not best.outcome.solutions or len(misfits) > _MAX_MISFIT_SHARE * len(board.entered):
        return Misfits(suspects=frozenset(misfits))
    # So much is covered here that an entry may be a key of whatever covers it.
    if len(solutions) > MAX_LISTED_SOLUTIONS:
        return Misfits(suspects=frozenset(misfits))
    # The solution that suits the entries best is the one that the player is most likely heading for.
    nearest = max(solutions, key=lambda each: sum(board.digits[cell] == each[cell] for cell in board.entered))
    table = decide_entries(best.account, posterior.evidence, board.layout, best.givens, nearest).posterior
    wrong = {cell for cell in misfits if ACCUSATION_HARM * (1 - table[cell, board.digits[cell]]) < ASKING_LEVEL}
    return Misfits(frozenset(wrong), frozenset(misfits - wrong))


def _solve_sure_part(reading: Reading) -> list[Digits]:
    """Return solutions without the doubtful clues and cages, among which is one for every entry that fits any.

    If they take too long to find, return none.
    """
    layout = reading.board.layout
    doubts_its_regions = reading.find_doubted("wall") and ("jigsaw" in layout.rules or not layout.cages)
    if doubts_its_regions:
        return []
    unsure, doubtful_clues = reading.find_doubted("wall", "sum"), reading.doubtful_clues
    layout = replace(layout, cages=tuple(cage for cage in layout.cages if unsure.isdisjoint(cage.cells)))
    clues = [0 if cell in doubtful_clues else digit for cell, digit in enumerate(reading.board.givens.digits)]
    try:
        solutions = find_solutions(layout, clues, MAX_LISTED_SOLUTIONS + 1, TRIAL_BUDGET) or []
        if len(solutions) > MAX_LISTED_SOLUTIONS:
            solutions += _solve_with_entries(layout, clues, reading.board, solutions)
    except TooLargeError:
        return []
    return solutions


def _solve_with_entries(layout: Layout, clues: list[int], board: Board, known: list[Digits]) -> list[Digits]:
    """Return further solutions, so that each entry that fits any has one among these or the `known`."""

    def solve_with(cells: set[int]) -> list[Digits]:
        digits = [board.digits[cell] if cell in cells else clue for cell, clue in enumerate(clues)]
        return find_solutions(layout, digits, 1, TRIAL_BUDGET) or []

    if found := solve_with(set(board.entered)):
        return found
    for cell in sorted(board.entered):
        if all(each[cell] != board.digits[cell] for each in (*known, *found)):
            found += solve_with({cell})
    return found
