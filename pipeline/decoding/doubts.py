"""The rules that raise doubts. Each has a name, so that a benchmark can switch it off and show what it earns."""

import logging
import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..puzzle.board import Board
from ..puzzle.doubt import Doubt, Reason
from ..puzzle.layout import Digits
from ..recognition.evidence import CellClass, Evidence
from .entries import MIN_MISTAKE_ODDS, Entries
from .givens import Givens

_logger = logging.getLogger(__name__)

_MAX_TRUSTED_REPAIR_COST = math.log(12)
"""Past this cost, a misprint explains the picture about as well as a misreading does."""
_MAX_HIDDEN = 0.25
"""A cell that is likelier than this to be covered is doubtful, whatever the rules say."""
_MIN_PLAINLY_RIGHT = 0.9
"""A cell plainly holds the solution's digit if that digit is likelier than this."""
_MIN_TRACE_OF_PRINT = 1e-4
"""A lone entry is doubtful from this probability of print. It is low because grids with one entry are rare."""
_MAX_ALTERNATIVES = 3


@dataclass(frozen=True)
class Decision:
    """All that the doubt rules may look at."""

    evidence: Evidence
    givens: Givens
    entries: Entries
    board: Board
    corrected: frozenset[int] = frozenset()
    uncorrected: Board | None = None
    """The board as it was read before the user's corrections, if there are any."""
    copied_by_hand: frozenset[int] = frozenset()
    """The cells that look handwritten, but were taken as clues because the whole puzzle may be a neat copy."""

    @property
    def sure_solution(self) -> Digits | None:
        """The solution, if no rival reading of the clues has another."""
        solution = self.givens.outcome.solution
        return solution if all(rival == solution for _, rival in self.givens.rivals) else None


def _find_hidden_cells(decision: Decision) -> Iterable[int]:
    """A covered cell may hold a clue or a mistake."""
    return np.flatnonzero(decision.evidence.classes[:, CellClass.HIDDEN] > _MAX_HIDDEN).tolist()


def _find_rival_clues(decision: Decision) -> Iterable[int]:
    """Another reading of the clues, nearly as likely, also has one solution."""
    for rival, _ in decision.givens.rivals:
        yield from _find_differences(rival, decision.givens.digits)


def _find_far_fetched_repairs(decision: Decision) -> Iterable[int]:
    """A repair that the image barely supports may be mending a misprint."""
    if decision.givens.cost > _MAX_TRUSTED_REPAIR_COST:
        yield from _find_differences(decision.givens.likeliest, decision.givens.digits)


def _find_unconfirmed_clues(decision: Decision) -> Iterable[int]:
    """The reader is unsure of a clue, and the rules could not help."""
    return decision.givens.unconfirmed


def _find_traced_clue(decision: Decision) -> Iterable[int]:
    """An entry where an otherwise symmetric layout wants a clue may be one, traced over in pen."""
    givens, layout = decision.givens.digits, decision.board.layout
    missing = {cell for cell in layout.cells if givens[layout.opposite(cell)] and not givens[cell]}
    return missing & decision.board.entered if len(missing) == 1 else ()


def _find_bent_clue(decision: Decision) -> Iterable[int]:
    """A grid's only entry, if it fits the puzzle, may be a clue that a crease has bent out of shape."""
    board, solution = decision.board, decision.sure_solution
    if len(board.entered) == 1 and solution:
        (cell,) = board.entered
        trace_of_print = decision.evidence.classes[cell, CellClass.PRINT] > _MIN_TRACE_OF_PRINT
        if trace_of_print and board.digits[cell] == solution[cell]:
            yield cell


def _find_copied_clues(decision: Decision) -> Iterable[int]:
    """A neat copy that half passes for print looks the same as a puzzle that has just been begun."""
    return decision.copied_by_hand


def _find_side_effects(decision: Decision) -> Iterable[int]:
    """A correction has made the rules prefer another clue elsewhere, which the user has not vouched for."""
    if decision.uncorrected:
        yield from _find_differences(decision.uncorrected.givens.digits, decision.givens.digits)


def _find_open_entries(decision: Decision) -> Iterable[int]:
    """The image leaves it open whether the player is right."""
    return decision.entries.open


class DoubtRule(NamedTuple):
    """`find` gives the cells that the rule doubts, for `reason`."""

    reason: Reason
    find: Callable[[Decision], Iterable[int]]


DOUBT_RULES = {
    "hidden cell": DoubtRule("hidden", _find_hidden_cells),
    "copied clue": DoubtRule("kind", _find_copied_clues),
    "rival clue": DoubtRule("clue", _find_rival_clues),
    "far-fetched repair": DoubtRule("clue", _find_far_fetched_repairs),
    "unconfirmed clue": DoubtRule("clue", _find_unconfirmed_clues),
    "traced clue": DoubtRule("clue", _find_traced_clue),
    "bent clue": DoubtRule("clue", _find_bent_clue),
    "side effect": DoubtRule("clue", _find_side_effects),
    "open entry": DoubtRule("entry", _find_open_entries),
}
"""The first rule that doubts a cell gives the reason."""


def raise_doubts(decision: Decision, switched_off: Collection[str] = ()) -> tuple[Doubt, ...]:
    """Run the rules, but for those `switched_off`. A cell that the user has corrected is never in doubt."""
    reasons: dict[int, Reason] = {}
    for name, rule in DOUBT_RULES.items():
        if name in switched_off:
            continue
        cells = set(rule.find(decision)) - decision.corrected
        if cells:
            _logger.debug("The rule %r doubts %s.", name, ", ".join(decision.board.layout.names(cells)))
        for cell in cells:
            only_kind = rule.reason == "clue" and _is_plainly_right(decision, cell)
            reasons.setdefault(cell, "kind" if only_kind else rule.reason)
    return tuple(describe_doubt(decision, cell, reasons[cell]) for cell in sorted(reasons))


def describe_doubt(decision: Decision, cell: int, reason: Reason) -> Doubt:
    """Return a doubt with the other readings that the image alone supports."""
    evidence, board = decision.evidence, decision.board
    written = float(evidence.written[cell])
    chances = [1 - written, *(written * evidence.digits[cell]).tolist()]
    plausible = [digit for digit, chance in enumerate(chances) if chance * MIN_MISTAKE_ODDS > max(chances)]
    others = sorted(set(plausible) - {board.digits[cell]}, key=chances.__getitem__, reverse=True)
    return Doubt(board.layout.name(cell), reason, tuple(others[:_MAX_ALTERNATIVES]))


def _is_plainly_right(decision: Decision, cell: int) -> bool:
    evidence, solution = decision.evidence, decision.sure_solution
    if solution is None:
        return False
    return bool(evidence.written[cell] * evidence.digits[cell, solution[cell] - 1] > _MIN_PLAINLY_RIGHT)


def _find_differences(first: Digits, second: Digits) -> list[int]:
    return [cell for cell, digit in enumerate(first) if digit != second[cell]]
