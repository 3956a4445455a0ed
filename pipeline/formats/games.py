"""Joins what belongs to one game: a puzzle, and the progress, pencil marks, moves or solution that follow it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..errors import SudokuLensError, UnreadableError
from ..puzzle.board import Board
from ..text import formats as say
from . import report, sdk, simple_sudoku
from .cells import find_single_solution
from .markup import FENCE
from .progress import add_full_grid, add_progress, continues, is_full_grid_of, is_solution_of
from .rows import Grid
from .runs import Block, Title
from .titles import apply_rule_words, find_rule_words
from .typed import Parsed, TypedPuzzle

_MAX_MOVES = 10_000
"""A game has at most 729 candidates to strike, so more moves than this are no game."""
_TITLE_OF_PROGRESS = re.compile(r"\b(?:progress|so far|stuck|current|my (?:grid|attempt|work))\b", re.IGNORECASE)


@dataclass
class _Game:
    """A puzzle that is held until it is clear that nothing more belongs to it."""

    puzzle: TypedPuzzle
    is_grid: bool = False
    brackets: str = ""
    rule_words: set[str] = field(default_factory=set)
    """The words that may name a rule, in the titles between the game before and this one."""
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
        if not isinstance(block, Grid) and not all(later.board.digits):
            return False
        is_solution = is_solution_of(later.board, self.puzzle.board)
        # Simple Sudoku never copies a solution, so there a full grid is the player's own.
        if isinstance(block, Grid) and (is_framed or not is_solution) and self._is_progress(later.board, is_framed):
            self._add_progress(later.board)
            return True
        if not is_full_grid_of(later.board, self.puzzle.board):
            return False
        self.puzzle = add_full_grid(self.puzzle, later.board)
        self.had_solution = self.had_solution or is_solution
        return True

    def finish(self, other_rule_words: set[str]) -> Parsed:
        puzzle = self.puzzle
        try:
            if self.moves:
                puzzle = simple_sudoku.apply_moves(puzzle, self.moves)
            if self.sentences or self.brackets:
                puzzle = report.finish_puzzle(puzzle, self.brackets, self.sentences)
        except UnreadableError as error:
            return error
        # A report states its rules, and its other sentences and its file's name say nothing about them.
        return puzzle if self.brackets else apply_rule_words(puzzle, self.rule_words, other_rule_words)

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
        if any(board.notes) or not continues(later, board):
            return False
        if any(later.notes):
            return True
        has_own_title = self.title is not None and not _TITLE_OF_PROGRESS.search(self.title)
        if not self.is_grid or has_own_title or self.puzzle.tells_entries or later.entered:
            return False
        return is_framed or (later.digits != board.digits and find_single_solution(board) is not None)

    def _add_progress(self, later: Board) -> None:
        self.puzzle, self.title = add_progress(self.puzzle, later), None


def join_games(blocks: Iterable[Block], is_framed: bool = False) -> Iterator[Parsed]:
    """Yield one item for each game. `is_framed` says that Simple Sudoku wrote the text."""
    game: _Game | None = None
    has_warned = False
    # A heading may stand over a whole list, and a caption under its grid, so the words of every title so far count.
    latest_words: set[str] = set()
    all_words: set[str] = set()
    for block in blocks:
        if isinstance(block, Title):
            latest_words.update(find_rule_words(block.text))
            all_words |= latest_words
        try:
            if game and game.absorb(block, is_framed):
                if game.had_solution and not has_warned:  # It could be a player's own, but once is enough for a list.
                    game.puzzle, has_warned = game.puzzle.with_warning(say.FULL_GRID_SET_ASIDE()), True
                continue
        except UnreadableError as error:
            # Without its damaged progress the game could be called "on track", so the fault takes its place.
            game, block = None, error
        if game:
            yield game.finish(all_words)
        game = None
        if isinstance(block, Grid):
            game = _Game(block.puzzle, is_grid=True, brackets=block.brackets, rule_words=latest_words)
        elif isinstance(block, TypedPuzzle):
            game = _Game(block, rule_words=latest_words)
        elif not isinstance(block, Title):
            yield block
        if game:
            latest_words = set()
    if game:
        yield game.finish(all_words)
