"""A puzzle as a text gives it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..errors import SudokuLensError, UnreadableError
from ..puzzle.board import Board
from ..puzzle.corrected_ink import CorrectedInk
from ..puzzle.doubt import Doubt
from ..text.message import Message


@dataclass(frozen=True)
class TypedPuzzle:
    """A board, and what else its text says about it.

    `tells_entries` says whether its spelling sets entries apart from givens. A saved record also keeps its `doubts`,
    and the entries that were `hard_to_read`. `warnings` has a sentence for each thing in the text that was left out.
    `unknown_rules` has a phrase for each rule that the text shows, and that is not known. `full_grid` is a filled
    copy of the puzzle, which only a check looks at. `lost_digits` is the warning that some of the player's are missing.
    """

    board: Board
    tells_entries: bool = False
    doubts: tuple[Doubt, ...] = ()
    hard_to_read: tuple[Doubt, ...] = ()
    warnings: tuple[Message, ...] = ()
    unknown_rules: tuple[str, ...] = ()
    corrected_ink: tuple[CorrectedInk, ...] = ()
    """The cells that the user had corrected when a record was saved."""
    corrected_layout: tuple[str, ...] = ()
    """The user's corrections of sums and walls, as that record spells them."""
    faint_notes: frozenset[tuple[int, int]] = frozenset()
    """The cell and digit of each further pencil mark that the record's picture may have shown."""
    full_grid: Board | None = None
    lost_digits: Message | None = None

    @classmethod
    def of(cls, board: Board) -> TypedPuzzle:
        """Wrap a board. If it has no entries, any of its givens may be the player's."""
        return cls(board, tells_entries=bool(board.entered))

    def with_warning(self, warning: Message) -> TypedPuzzle:
        """Return the puzzle with one more warning."""
        return replace(self, warnings=(*self.warnings, warning))


class OnlineOnlyError(UnreadableError):
    """A link names a puzzle that it does not hold. A post often has such a link beside the puzzle's grid."""


Parsed = TypedPuzzle | SudokuLensError
"""A fault in one puzzle of a list is passed on in its place, so that the others still run."""
