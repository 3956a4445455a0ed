"""Finds the entries that are wrong even though a part of the puzzle could not be read.

Leaving the doubtful clues and cages out can only add solutions. An entry that fits none of those is wrong, however
they are read.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ...errors import TooLargeError
from ...puzzle.layout import Digits
from ...puzzle.solver import find_solutions
from .cheapest import TRIAL_BUDGET
from .decision import Decision
from .entries import is_clear_mistake, list_chances

_MAX_SOLUTIONS = 60
_MAX_MISFIT_SHARE = 0.25
"""If more of the entries fit no solution, a clue that seemed sure may be misread or misprinted."""


class Misfits(NamedTuple):
    """The entries that fit no solution. The `suspects` may be misread, or be judged against a misread puzzle."""

    wrong: frozenset[int] = frozenset()
    suspects: frozenset[int] = frozenset()


def find_misfits(decision: Decision, doubtful_clues: Collection[int]) -> Misfits:
    """Judge the entries against every solution of what is sure in the puzzle."""
    board = decision.board
    if not board.entered or not (solutions := _solve_sure_part(decision, doubtful_clues)):
        return Misfits()
    misfits = {cell for cell in board.entered if all(board.digits[cell] != each[cell] for each in solutions)}
    # A puzzle that has no solution as it was read is misread somewhere, and perhaps not where it was doubted.
    if not decision.givens.outcome.solutions or len(misfits) > _MAX_MISFIT_SHARE * len(board.entered):
        return Misfits(suspects=frozenset(misfits))
    chances = list_chances(decision.evidence, decision.givens.digits)
    wrong = {cell for cell in misfits if all(is_clear_mistake(chances[cell], each[cell]) for each in solutions)}
    return Misfits(frozenset(wrong), frozenset(misfits - wrong))


def _solve_sure_part(decision: Decision, doubtful_clues: Collection[int]) -> list[Digits]:
    """Return all the solutions without the doubtful clues and cages, or none if they are too many to list."""
    layout = decision.board.layout
    doubts_its_regions = decision.seen.doubtful_walls and ("jigsaw" in layout.rules or not layout.cages)
    if doubts_its_regions:
        return []
    unsure = decision.seen.doubtful_walls.union(decision.seen.doubtful_sums)
    layout = replace(layout, cages=tuple(cage for cage in layout.cages if unsure.isdisjoint(cage.cells)))
    clues = [0 if cell in doubtful_clues else digit for cell, digit in enumerate(decision.givens.digits)]
    try:
        solutions = find_solutions(layout, clues, _MAX_SOLUTIONS + 1, TRIAL_BUDGET) or []
    except TooLargeError:
        return []
    return solutions if len(solutions) <= _MAX_SOLUTIONS else []
