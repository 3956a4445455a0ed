"""Joins what belongs to one game: a puzzle, and the progress, pencil marks, moves or solution that follow it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ..errors import SudokuLensError, UnreadableError
from ..puzzle.board import Board, combine
from ..puzzle.validator import find_clashes
from ..text import formats as say
from . import report, sdk, simple_sudoku
from .cells import find_single_solution
from .markup import FENCE
from .rows import Grid
from .runs import Block, Title
from .typed import Parsed, TypedPuzzle

_MAX_MOVES = 10_000
"""A game has at most 729 candidates to strike, so more moves than this are no game."""


@dataclass
class _Game:
    """A puzzle that is held until it is clear that nothing more belongs to it."""

    puzzle: TypedPuzzle
    is_grid: bool = False
    has_brackets: bool = False
    had_solution: bool = False
    title: str | None = None
    """The last title since the game's last grid, if there has been one."""
    moves: list[str] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)

    def absorb(self, block: Block, is_framed: bool) -> bool:
        """Take in the next block of the text if it is a part of this game, and tell whether it was."""
        if isinstance(block, Title):
            self._note(block.text, is_framed)
            return True
        if self.title and sdk.opens_unread_section(self.title):
            return True
        later = block.puzzle if isinstance(block, Grid) else block
        if self.title and sdk.opens_state(self.title):
            if isinstance(later, SudokuLensError):
                raise later
            self._add_progress(sdk.fill_in_clues(later.board, self.puzzle.board))
            return True
        if isinstance(later, SudokuLensError):
            return False
        is_solution = is_solution_of(later.board, self.puzzle.board)
        # Simple Sudoku never copies a solution, so there a full grid is the player's own.
        if isinstance(block, Grid) and (is_framed or not is_solution) and self._is_progress(later.board, is_framed):
            self._add_progress(later.board)
            return True
        self.had_solution = self.had_solution or is_solution
        return is_solution

    def finish(self) -> Parsed:
        puzzle = self.puzzle
        try:
            if self.moves:
                puzzle = simple_sudoku.apply_moves(puzzle, self.moves)
            if self.sentences:
                puzzle = report.apply_sentences(puzzle, self.sentences, self.has_brackets)
        except UnreadableError as error:
            return error
        return puzzle

    def _note(self, title: str, is_framed: bool) -> None:
        if title == FENCE:
            return
        if self.title and sdk.opens_unread_section(self.title) and not title.lstrip().startswith("["):
            return
        self.title = title
        if simple_sudoku.is_move(title, is_framed):
            self.moves.append(title)
        elif report.is_sentence(title):
            self.sentences.append(title)
        elif sdk.opens_unread_section(title):
            self.puzzle = self.puzzle.with_warning(say.SECTION_LEFT_OUT(title=title.strip()))
        if len(self.moves) + len(self.sentences) + len(self.puzzle.warnings) > _MAX_MOVES:
            raise UnreadableError(say.TOO_MANY_MOVES(limit=_MAX_MOVES))

    def _is_progress(self, later: Board, is_framed: bool) -> bool:
        """A grid with a title of its own, or a mere copy, is another puzzle. A grid of candidates never is."""
        board = self.puzzle.board
        if any(board.notes) or not _continues(later, board):
            return False
        if any(later.notes):
            return True
        if not self.is_grid or self.title is not None or self.puzzle.tells_entries or later.entered:
            return False
        return is_framed or (later.digits != board.digits and find_single_solution(board) is not None)

    def _add_progress(self, later: Board) -> None:
        board = self.puzzle.board
        if self.puzzle.tells_entries and any(later.notes):
            # The entries are known by now, so any other lone digit among the candidates is a cell's last.
            notes = tuple((digit,) if digit else marks for digit, marks in zip(later.digits, later.notes, strict=True))
            board = replace(board, notes=notes)
        else:
            entries = [digit or other for digit, other in zip(board.digits, later.digits, strict=True)]
            board = combine(board.givens.digits, entries, board.layout, later.notes)
        self.puzzle, self.title = replace(self.puzzle, board=board, tells_entries=True), None


def join_games(blocks: Iterable[Block], is_framed: bool = False) -> Iterator[Parsed]:
    """Yield one item for each game. `is_framed` says that Simple Sudoku wrote the text."""
    game: _Game | None = None
    has_warned = False
    for block in blocks:
        try:
            if game and game.absorb(block, is_framed):
                if game.had_solution and not has_warned:  # It could be a player's own, but once is enough for a list.
                    game.puzzle, has_warned = game.puzzle.with_warning(say.SOLUTION_PASSED_OVER()), True
                continue
        except UnreadableError as error:
            # Without its damaged progress the game could be called "on track", so the fault takes its place.
            game, block = None, error
        if game:
            yield game.finish()
        game = None
        if isinstance(block, Grid):
            game = _Game(block.puzzle, is_grid=True, has_brackets=block.has_brackets)
        elif isinstance(block, TypedPuzzle):
            game = _Game(block)
        elif not isinstance(block, Title):
            yield block
    if game:
        yield game.finish()


def is_solution_of(full: Board, puzzle: Board) -> bool:
    """Tell whether a board is a solution of an unfinished one, with no digit marked as the player's."""
    if not all(full.digits) or all(puzzle.digits) or full.entered or not _continues(full, puzzle.givens):
        return False
    return not find_clashes(puzzle.layout, full.digits)


def _continues(later: Board, earlier: Board) -> bool:
    """Tell whether a board has all the digits of an earlier one. A cell's last candidate counts as its digit."""
    if later.layout.size != earlier.layout.size or later.layout.rules or not any(earlier.digits):
        return False
    cells = zip(earlier.digits, later.digits, later.notes, strict=True)
    return all(not digit or digit == other or marks == (digit,) for digit, other, marks in cells)
