"""An earlier reading of a puzzle, and what a later one takes over from it."""

from dataclasses import dataclass

from ...puzzle.board import Board
from ...puzzle.corrected_ink import CorrectedInk
from ...puzzle.doubt import Doubt
from ...puzzle.layout import Digits, Layout
from ..decoding.corrections import Correction, LayoutCorrection
from ..decoding.reading import Reading

MIN_SEEN_BEFORE = 0.05
"""A reading that had this probability may be what the user has overruled. If the picture is lost, any reading may."""


@dataclass(frozen=True)
class Earlier:
    """An earlier reading. Only what its record keeps is used, so that a record serves as well as its photo."""

    reading: Reading
    corrected: tuple[CorrectedInk, ...] = ()
    corrected_layout: tuple[LayoutCorrection, ...] = ()

    @property
    def board(self) -> Board:
        """The clues, entries and pencil marks as they were."""
        return self.reading.board

    @property
    def corrected_cells(self) -> frozenset[int]:
        """The cells that the user has vouched for."""
        return frozenset(self.board.layout.cell_named(ink.cell) for ink in self.corrected)

    @property
    def sure_clues(self) -> dict[int, int]:
        """The digit of each clue that was not in doubt."""
        doubted = self.reading.find_doubted("clue", "kind", "hidden", "ink")
        return {cell: digit for cell, digit in enumerate(self.board.givens.digits) if digit and cell not in doubted}

    @property
    def clear_entries(self) -> dict[int, int]:
        """The digit of each entry that was easy to read. Whether it is right plays no part in this."""
        layout = self.board.layout
        unclear = self.reading.find_doubted("clue", "hidden", "ink")
        unclear |= {layout.cell_named(doubt.cell) for doubt in self.reading.hard_to_read}
        return {cell: self.board.digits[cell] for cell in sorted(self.board.entered - unclear)}

    @property
    def sure_solution(self) -> Digits | None:
        """The solution, unless a doubt bears on it."""
        return find_sure_solution(self.reading)

    def may_have_overruled(self, cell: int, digit: int) -> bool:
        """Tell whether the user had corrected a cell that may have looked like a digit, or like a blank for 0."""
        name = self.board.layout.name(cell)
        inks = [ink for ink in self.corrected if ink.cell == name]
        return any(not ink.chances or ink.chances[digit] >= MIN_SEEN_BEFORE for ink in inks)


@dataclass(frozen=True)
class Continuation:
    """What a later reading takes over from an `earlier` one."""

    earlier: Earlier
    seen: Board
    """The later board as it was read on its own, before any correction."""
    layout: Layout | None
    """The rules, regions and cages, unless the later picture is the better witness to them."""
    clues: dict[int, int]
    unprinted: frozenset[int]
    """The cells that are known to hold no clue."""
    erased: frozenset[int] = frozenset()
    """The cells whose digit passed for a clue, and which the player has since emptied."""
    held: tuple[Correction, ...] = ()
    """The user's corrections of the cells whose ink is unchanged."""
    held_layout: tuple[LayoutCorrection, ...] = ()
    """The user's corrections of sums and walls. Nobody rewrites those."""
    disputes: tuple[Doubt, ...] = ()
    """The cells that only the user can settle, since the two readings disagree or both are unsure."""

    def list_undecided(self) -> list[int]:
        """Return the cells that show a digit now, and of which the earlier reading left the kind open."""
        known = self.unprinted | self.clues.keys()
        return [cell for cell, digit in enumerate(self.seen.digits) if digit and cell not in known]


def find_sure_solution(reading: Reading) -> Digits | None:
    """Return a reading's solution, unless a doubt bears on it. One about a digit's kind does not."""
    if reading.doubtful_clues - reading.find_doubted("kind"):
        return None
    return reading.outcome.solution
