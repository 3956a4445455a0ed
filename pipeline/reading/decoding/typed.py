"""Makes a reading of a typed puzzle or a saved record."""

from collections.abc import Sequence
from dataclasses import replace

from ...errors import MismatchError, TooLargeError
from ...formats.typed import TypedPuzzle
from ...formats.unknown_rules import refuse_unknown_rules
from ...puzzle.board import Board
from ...puzzle.doubt import Doubt
from ...puzzle.layout import Layout
from ...puzzle.names import Rule
from ...puzzle.solver import Outcome, solve
from ...text import puzzles as say
from .corrections import Correction, SumCorrection, WallCorrection, apply_corrections
from .reading import Reading

_SHORT_SEARCH = 4_000
"""This many steps are 100 guesses, which is more than the killers of newspapers and books take."""


class _PresumedSound(Outcome):
    @property
    def solution(self) -> None:
        """The search has not reached it."""


def decode_typed(
    puzzle: TypedPuzzle, corrections: Sequence[Correction], rules: Sequence[Rule] | None, only_converts: bool = False
) -> Reading:
    """Apply the user's corrections and choice of rules. Without `rules`, those of the text hold, if known.

    With `only_converts`, the reading is good only for spelling the puzzle in another format.
    """
    board = puzzle.board
    if rules is None:
        refuse_unknown_rules(puzzle)
    else:
        board = replace(board, layout=board.layout.with_rules(rules))
    if corrections:
        board = replace(board, layout=_correct_layout(board.layout, corrections))
    board, corrected = apply_corrections(board, corrections)
    if only_converts and board.layout.cages and not corrections:
        outcome = _search_briefly(board)
    else:
        outcome = solve(board.layout, board.givens.digits)
    # Which entries depend on a doubtful clue is worked out afresh for each question.
    doubts = tuple(
        doubt
        for doubt in puzzle.doubts
        if doubt.reason != "depends" and not _is_settled(doubt, board.layout, corrections)
    )
    hard_to_read = {doubt.cell: doubt for doubt in doubts if doubt.reason == "entry"}
    hard_to_read |= {
        doubt.cell: doubt for doubt in puzzle.hard_to_read if doubt.cell not in board.layout.names(corrected)
    }
    givens = board.layout.names(cell for cell, digit in enumerate(board.givens.digits) if digit) if doubts else ()
    has_doubtful_clue = any(
        doubt.reason in ("wall", "sum") or (doubt.cell in givens and doubt.reason != "kind") for doubt in doubts
    )
    return Reading(
        board,
        outcome,
        tells_entries=puzzle.tells_entries or bool(board.entered),
        doubts=doubts,
        hard_to_read=tuple(hard_to_read.values()),
        rival_solutions=None if has_doubtful_clue else (),
        corrected=corrected,
        faint_notes=frozenset((cell, digit) for cell, digit in puzzle.faint_notes if cell not in corrected),
    )


def _search_briefly(killer: Board) -> Outcome:
    """Look for a fault to warn of. The hardest killers take a minute to prove sound, so that is presumed instead."""
    try:
        return solve(killer.layout, killer.givens.digits, _SHORT_SEARCH)
    except TooLargeError:
        return _PresumedSound("unique", ())


def _correct_layout(layout: Layout, corrections: Sequence[Correction]) -> Layout:
    """Set the corrected sums. Text has no picture to find other cages in, so a wall can only be confirmed."""
    for correction in corrections:
        if isinstance(correction, SumCorrection):
            cell = layout.cell_named(correction.cell)
            if not any(cell in cage.cells for cage in layout.cages):
                raise MismatchError(say.IN_NO_CAGE(cell=correction.cell))
            cages = [cage._replace(total=correction.total) if cell in cage.cells else cage for cage in layout.cages]
            layout = replace(layout, cages=tuple(cages))
        elif isinstance(correction, WallCorrection) and not correction.agrees_with(layout):
            raise MismatchError(say.WALL_NEEDS_PHOTO())
    return layout


def _is_settled(doubt: Doubt, layout: Layout, corrections: Sequence[Correction]) -> bool:
    for correction in corrections:
        if isinstance(correction, WallCorrection):
            is_about_it = doubt.reason == "wall" and doubt.cell in (correction.cell, correction.neighbour)
        elif isinstance(correction, SumCorrection):
            cages = (layout.names(cage.cells) for cage in layout.cages)
            is_about_it = doubt.reason == "sum" and any({doubt.cell, correction.cell} <= set(cage) for cage in cages)
        else:
            is_about_it = doubt.reason not in ("wall", "sum") and doubt.cell == correction.cell
        if is_about_it:
            return True
    return False
