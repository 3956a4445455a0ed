"""A decision: what a photographed grid is taken to hold, with all that its doubts are later drawn from."""

from dataclasses import dataclass

from ...puzzle.board import Board, combine
from ...puzzle.layout import Digits
from ...puzzle.solver import SEARCH_BUDGET
from ..recognition.evidence import Evidence
from .entries import Entries, decide_entries
from .givens import Givens, decide_givens
from .layouts import SeenLayout


@dataclass(frozen=True)
class Decision:
    """The `board` that was decided from the `evidence` under the layout that was `seen`."""

    evidence: Evidence
    seen: SeenLayout
    givens: Givens
    entries: Entries
    board: Board
    tells_entries: bool = True
    """This is false when the player's digits, if there are any, are mixed in with the givens."""
    of_either_kind: frozenset[int] = frozenset()
    """The cells that another likely way of telling entries from clues would take as the other kind."""
    corrected: frozenset[int] = frozenset()
    uncorrected: Board | None = None
    """The board as it was read before the user's corrections, if there are any."""

    @property
    def doubts_its_layout(self) -> bool:
        """Whether a wall or a sum is in doubt."""
        return bool(self.seen.doubtful_walls or self.seen.doubtful_sums)

    @property
    def sure_solution(self) -> Digits | None:
        """The solution, if no rival reading of the puzzle has another."""
        solution = self.givens.outcome.solution
        if self.doubts_its_layout or any(rival != solution for _, rival in self.givens.rivals):
            return None
        return solution


def decide_cells(evidence: Evidence, seen: SeenLayout, budget: int = SEARCH_BUDGET) -> Decision:
    """Decide the givens, and then the entries."""
    givens = decide_givens(evidence, seen.layout, budget)
    entries = decide_entries(evidence, givens.digits, givens.outcome.solution)
    return Decision(evidence, seen, givens, entries, combine(givens.digits, entries.digits, seen.layout))
