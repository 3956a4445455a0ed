"""A reading: what one grid was taken to hold, and how far that can be trusted."""

from dataclasses import dataclass
from typing import Literal, get_args

from ...puzzle.board import Board
from ...puzzle.doubt import Doubt, Reason
from ...puzzle.layout import Digits
from ...puzzle.solver import Outcome

Kind = Literal["empty", "given", "entry", "notes"]


@dataclass(frozen=True)
class Repair:
    """The rules overruled the reader's first choice for a cell. A digit of 0 is an empty cell."""

    cell: str
    from_digit: int
    to_digit: int
    from_kind: Kind
    to_kind: Kind

    @property
    def is_of_clue(self) -> bool:
        """Whether a clue was put in, changed or taken away. Any other repair is of the player's own work."""
        return self.to_kind == "given" or (self.from_kind == "given" and self.to_kind != "entry")


@dataclass(frozen=True)
class Reading:
    """A board, what its givens amount to, and the doubts about it."""

    board: Board
    outcome: Outcome
    tells_entries: bool = True
    """This is false when the player's digits, if there are any, are mixed in with the givens. The entries are then
    only the digits that do not fit."""
    doubts: tuple[Doubt, ...] = ()
    """At most one doubt for each cell, in reading order."""
    has_rival_styles: bool = False
    """Whether many of the doubts are only about which style or pen is the player's."""
    hard_to_read: tuple[Doubt, ...] = ()
    """Every entry with another plausible reading, whether or not a verdict hangs on it."""
    rival_solutions: tuple[Digits, ...] | None = ()
    """The solutions that other readings of the doubtful clues would have, or None if there is no telling."""
    misfits: frozenset[int] = frozenset()
    """Where the doubtful clues leave the solution open, the entries that are wrong however those are read."""
    suspects: frozenset[int] = frozenset()
    """The entries that seem to be so as well, but on less evidence."""
    faint_notes: frozenset[tuple[int, int]] = frozenset()
    """The cell and digit of each pencil mark that the image does not rule out, whether or not it was read."""
    corrected: frozenset[int] = frozenset()
    spoilt_at: frozenset[int] = frozenset()
    """If the puzzle had one solution until the user corrected it, the cells whose clue, sum or wall they changed."""
    repairs: tuple[Repair, ...] = ()
    unrepaired: tuple[Doubt, ...] = ()
    """For each entry whose digit was repaired, the doubt to raise where the cell is shown as it looked."""
    kinds: tuple[Kind, ...] = ()
    """For a photo, what each cell was taken to be."""
    confidences: tuple[float, ...] = ()
    """For a photo, how sure of each cell the reader was before the rules had their say."""

    @property
    def is_settled(self) -> bool:
        """Whether the puzzle has one solution, and nothing is in doubt."""
        return self.outcome.solution is not None and not self.doubts

    def find_doubted(self, *reasons: Reason) -> frozenset[int]:
        """Return the cells that are in doubt for any of the reasons."""
        return frozenset(self.board.layout.cell_named(doubt.cell) for doubt in self.doubts if doubt.reason in reasons)

    @property
    def doubtful_entries(self) -> frozenset[int]:
        """The cells whose doubt bears only on the player's work."""
        # Stray ink away from the clues cannot change a single solution.
        unprinted = {cell for cell in self.find_doubted("ink") if not self.board.givens.digits[cell]}
        return self.find_doubted("entry") | (unprinted if self.outcome.solution else set())

    @property
    def doubtful_clues(self) -> frozenset[int]:
        """The cells whose doubt bears on what the puzzle is."""
        return self.find_doubted(*get_args(Reason)) - self.doubtful_entries
