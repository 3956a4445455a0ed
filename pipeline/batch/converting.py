"""Scans typed puzzles that are only to be spelled in another format, without waiting for a long search.

Such a run prints neither the solution nor the standing. It searches only to warn of a faulty puzzle, and the hardest
killers take a minute to prove sound. So a killer is presumed sound if a short search finds no fault in it.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..answers.answer import Place
from ..errors import SudokuLensError, TooLargeError
from ..formats.typed import Parsed, TypedPuzzle
from ..inputs.parts import Part
from ..puzzle.board import Board
from ..puzzle.solver import Outcome, solve
from ..reading.decoding.reading import Reading
from ..reading.options import ScanOptions
from ..scan import Scan
from ..sources.scanning import scan_part

SHORT_SEARCH = 4_000
"""This many steps are 100 guesses, which is more than the killers of newspapers and books take."""


class _PresumedSound(Outcome):
    @property
    def solution(self) -> None:
        """The search has not reached it."""


def scan_to_convert(part: Part, options: ScanOptions) -> Iterator[Scan | SudokuLensError]:
    """Yield a Scan of each puzzle in a part, or its failure. The Scans are good only for `read`."""
    # Whether a digit is a clue or an entry, after a correction or since an earlier reading, rests on the solution.
    if not isinstance(part.content, tuple) or options.corrections or options.since:
        yield from scan_part(part, options)
        return
    for number, puzzle in part.content:
        if scan := _scan_if_slow(puzzle, Place(part.source, grid=number), options):
            yield scan
        else:
            yield from scan_part(replace(part, content=((number, puzzle),)), options)


def _scan_if_slow(puzzle: Parsed, place: Place, options: ScanOptions) -> Scan | None:
    """Return a Scan that rests on no search, or None if the usual way is quick or refuses the puzzle."""
    if not isinstance(puzzle, TypedPuzzle) or (puzzle.unknown_rules and options.rules is None):
        return None
    board = puzzle.board
    if options.rules is not None:
        try:
            board = replace(board, layout=board.layout.with_rules(options.rules))
        except SudokuLensError:
            return None
    if not _is_slow_to_solve(board):
        return None
    doubts = tuple(doubt for doubt in puzzle.doubts if doubt.reason != "depends")
    reading = Reading(board, _PresumedSound("unique", ()), doubts=doubts)
    return Scan(place, puzzle, reading, rules=options.rules, warnings=puzzle.warnings)


def _is_slow_to_solve(board: Board) -> bool:
    if not board.layout.cages:  # Other puzzles are quick, and a long list of them should not be solved twice.
        return False
    try:
        solve(board.layout, board.givens.digits, SHORT_SEARCH)
    except TooLargeError:
        return True
    return False
