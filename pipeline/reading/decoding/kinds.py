"""Decides which digits are the puzzle: the print, one of an app's styles, or handwriting that was copied out."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...errors import TooLargeError
from ...puzzle.layout import Digits
from ...puzzle.solver import SEARCH_BUDGET
from ..recognition.evidence import CellClass, Evidence
from .cheapest import TRIAL_BUDGET
from .decision import Decision, decide_cells
from .givens import find_unpaired_clues
from .layouts import SeenLayout
from .styles import list_partings

_MIN_CLUE_SHARE = 0.2
"""No classic puzzle with a smaller share of its cells given, which is 17 of them, has a single solution."""
_MAX_CLUE_SHARE = 0.56
"""Few setters give a larger share of the cells, so a fuller grid is likely to hold some of the player's digits."""
_MAX_STRAY_PRINT_SHARE = 0.07
"""So few givens beside a puzzle's worth of handwriting are misread handwriting."""
_MIN_SURE_CLASS = 0.995
"""From this probability, a cell is surely print or surely handwriting."""
_IMPROPER_COST = 12.0
"""What it costs a parting that its clues have no single solution. An app's puzzle all but always has one."""
_SYMMETRY_GAIN = 6.0
"""What a parting gains if its clues lie in half-turn symmetry, which chance does not give."""
_CROWDED_COST = 1.5
_MAX_RIVAL_PARTING = math.log(10)


def decide_kinds(evidence: Evidence, seen: SeenLayout) -> Decision:
    """Decide a grid's cells under the likeliest account of which digits are its clues."""
    all_clues, *partings = list_partings(evidence)
    decisions = [_decide_print_or_copy(all_clues.evidence, seen)]
    costs = [all_clues.cost + _measure_cost(decisions[0])]
    for parting in partings:
        # The wrong parting can leave a jigsaw so few clues that its search takes minutes. A killer needs none.
        with suppress(TooLargeError):
            decisions.append(decide_cells(parting.evidence, seen, SEARCH_BUDGET if seen.layout.cages else TRIAL_BUDGET))
            costs.append(parting.cost + _measure_cost(decisions[-1]))
    best = decisions[costs.index(min(costs))]
    if evidence.is_screen and not best.givens.outcome.solution:
        # No style makes a proper puzzle, so any digit may be the player's, and the puzzle is not to be blamed.
        return replace(decisions[0], tells_entries=False)
    rivals = [
        decision.board
        for decision, cost in zip(decisions, costs, strict=True)
        if cost < min(costs) + _MAX_RIVAL_PARTING
    ]
    of_either_kind = best.of_either_kind.union(*(rival.entered ^ best.board.entered for rival in rivals))
    if best is decisions[0] and all_clues.cost > _MAX_RIVAL_PARTING and partings:
        # The picture has two styles, but the line between them is unclear. A game with no slip is proper as all clues.
        likeliest = min(partings, key=lambda parting: parting.cost).evidence
        of_either_kind |= set(np.flatnonzero(likeliest.classes[:, CellClass.HANDWRITING] > 0.5).tolist())
    return replace(best, of_either_kind=of_either_kind)


def _measure_cost(decision: Decision) -> float:
    layout, givens = decision.board.layout, decision.givens
    cost = givens.cost if givens.outcome.solution else _IMPROPER_COST
    if _count_digits(givens.digits) > _MAX_CLUE_SHARE * len(layout.cells):
        return cost + _CROWDED_COST
    return cost - _SYMMETRY_GAIN if any(givens.digits) and not find_unpaired_clues(layout, givens.digits) else cost


def _decide_print_or_copy(evidence: Evidence, seen: SeenLayout) -> Decision:
    """With no print on the page, the handwriting is the puzzle."""
    as_printed = decide_cells(evidence, seen)
    board, cells = as_printed.board, len(seen.layout.cells)
    clues, surely_printed = (
        _count_digits(board.givens.digits),
        (evidence.classes[:, CellClass.PRINT] > _MIN_SURE_CLASS).sum(),
    )
    is_whole_in_print = as_printed.givens.outcome.solution and surely_printed >= 0.8 * clues
    if not board.entered or seen.layout.cages or is_whole_in_print or surely_printed >= _MIN_CLUE_SHARE * cells:
        return as_printed
    classes = evidence.classes.copy()
    classes[:, CellClass.PRINT], classes[:, CellClass.HANDWRITING] = evidence.written, 1e-30
    as_copied = replace(decide_cells(replace(evidence, classes=classes), seen), tells_entries=False)
    could_be_a_copy = _count_digits(board.digits) <= _MAX_CLUE_SHARE * cells and as_copied.givens.outcome.solutions
    if clues <= _MAX_STRAY_PRINT_SHARE * cells or (could_be_a_copy and clues < _MIN_CLUE_SHARE * cells):
        return as_copied
    # A neat copy half passes for print. But so would a puzzle that is just begun, so the rest stays in doubt.
    has_sure_entry = evidence.classes[:, CellClass.HANDWRITING].max() >= _MIN_SURE_CLASS
    if could_be_a_copy and not (has_sure_entry and as_printed.givens.outcome.solution):
        return replace(as_copied, of_either_kind=board.entered)
    return as_printed


def _count_digits(digits: Digits) -> int:
    return len(digits) - digits.count(0)
