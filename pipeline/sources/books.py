"""Tells a book's puzzles from its covers and its printed solutions.

A solution is a grid that is all print. One that is set in two weights seems to have entries, so a `Book` knows it by
its ink, which `judge_ink` judges, and by the puzzles before it.
"""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

from ..errors import EmptyPageError, OtherPuzzleError, SudokuLensError, TimeLimitError
from ..formats.typed import TypedPuzzle
from ..inputs.limits import MAX_SLOW_PAGES
from ..inputs.pages import Page
from ..inputs.parts import Part
from ..puzzle.board import Board
from ..puzzle.layout import Layout
from ..puzzle.solver import may_be_solvable
from ..puzzle.validator import find_clashes
from ..result import Result
from ..scan import Scan
from ..text import pictures as say

_MAX_MISSED_SHARE = 0.1
"""Solutions are set small, so this share of their digits may be missed or pass for handwriting."""
_MAX_SOLUTION_SIDE = 0.85
"""Solutions are printed smaller than this share of the side of the book's smallest puzzle."""
_MIN_PLAYERS_SHARE = 0.25
"""A player writes more than this share of even an easy puzzle's cells, and so much print never passes for writing."""

Ink = Literal["print", "player", "unclear"]
"""What fills a grid: print alone, the player's handwriting or typing beside the clues, or neither for certain."""


def judge_ink(scan: Scan) -> Ink:
    """Tell what fills a pictured grid."""
    if isinstance(scan.content, TypedPuzzle):
        return "unclear"
    from ..reading.recognition.evidence import CellClass

    written = int((scan.content.classes[:, CellClass.HANDWRITING] > 0.5).sum())
    typed = len(scan.form.entries) if scan.form else 0
    if written + typed > _MIN_PLAYERS_SHARE * len(scan.reading.board.digits):
        return "player"
    return "print" if is_printed_solution(scan) else "unclear"


def is_printed_solution(scan: Scan) -> bool:
    """Tell whether a pictured grid is full and all print, in however many weights.

    An app sets the player's digits in print too, but its screenshot is no page of a book.
    """
    evidence = scan.content
    if isinstance(evidence, TypedPuzzle) or not scan.backdrop:
        return False
    if evidence.is_screen and scan.backdrop.page.count == 1:
        return False
    # This is imported here, so that typed puzzles never load NumPy.
    from ..reading.recognition.evidence import CellClass

    return _are_few(int((evidence.classes[:, CellClass.PRINT] <= 0.5).sum()), scan.reading.board)


def is_books_solution(scan: Scan) -> bool:
    """Tell whether a grid in a book looks like nobody's work. A typeset entry that plainly clashes is a player's."""
    if judge_ink(scan) != "print" or (scan.form and scan.form.entries):
        return False
    reading, board = scan.reading, scan.reading.board
    if reading.doubts or reading.corrected:  # A misreading or a correction can spoil a solution.
        return True
    return not board.entered or not find_clashes(board.layout, board.digits)


class _Puzzle(NamedTuple):
    """What a book remembers of a puzzle, so as to know its solution."""

    clues: str
    layout: Layout
    side: float
    is_finished: bool


class _Contents:
    """The puzzles that a book has had so far, by which its solutions are known."""

    def __init__(self) -> None:
        self.puzzles: list[_Puzzle] = []
        self.has_failure = False
        """Whether a page failed, or had another puzzle than the one that is to be continued."""
        self._unread_by_page: dict[int, int] = {}

    def add_unless_solution(self, grid: Scan | Result, page: int, ink: Ink) -> bool:
        """Remember a grid as a puzzle, unless it is a solution. Tell whether it was added."""
        board, place = (grid.reading.board, grid.place) if isinstance(grid, Scan) else (grid.board, grid)
        side = math.dist(place.corners[0], place.corners[1]) if place.corners else math.inf
        is_finished = _are_few(board.digits.count(0), board)
        if is_finished and self._is_solution(board, page, side, ink):
            return False
        # A copy of the layout comes without its cached tables, which are 100 kB for each puzzle.
        self.puzzles.append(_Puzzle(str(board.givens), replace(board.layout), side, is_finished))
        self._unread_by_page[page] = self._unread_by_page.get(page, place.grids or 1) - 1
        return True

    def _is_solution(self, finished: Board, page: int, side: float, ink: Ink) -> bool:
        """A solution is all print, unless it is set in two weights or so small that some of it passes for entries."""
        if ink != "player" and _are_few(len(finished.entered), finished):
            return True
        is_print = ink == "print"
        # Two grids that the player has finished by hand say nothing about each other.
        puzzles = [puzzle for puzzle in self.puzzles if is_print or not puzzle.is_finished]
        has_unread = any(count for earlier, count in self._unread_by_page.items() if earlier < page)
        may_answer_unread = is_print and (has_unread or self.has_failure)
        if not puzzles:
            return may_answer_unread
        is_small = side < _MAX_SOLUTION_SIDE * min(puzzle.side for puzzle in puzzles)
        if not may_be_solvable(finished.layout, finished.digits):
            # A misreading, or a correction that was meant for a puzzle, can spoil a solution.
            return is_print and is_small
        answers = any(each.layout == finished.layout and _has_clues(str(finished), each.clues) for each in puzzles)
        if ink == "player":
            # Some books set their solutions in a typeface that imitates handwriting. Only a player leaves a blank.
            return is_small and answers and all(finished.digits)
        return is_small or answers or may_answer_unread


class Book:
    """The pages of one input. It is shown what each part gave, in order, and says what to keep.

    What was not asked for is passed over, and is reported after all only if the input has no puzzle that was. That goes
    for a page without a puzzle, a page of solutions, and another puzzle than the one that is to be continued, whether
    on a page or in a typed list.

    `empty_pages` and `solution_pages` have the parts that were passed over, by their page's number.
    """

    def __init__(self) -> None:
        self.empty_pages: dict[int, Part] = {}
        self.solution_pages: dict[int, Part] = {}
        self.first_failure: SudokuLensError | None = None
        """The first error that was kept or that told of another puzzle. It says why a search found nothing."""
        self._has_kept_puzzle = False
        self._contents = _Contents()
        self._other_puzzle: Part | None = None
        self._slow_pages: list[Part] = []

    @property
    def has_given_up(self) -> bool:
        """Whether so many pages in a row ran out of time that the rest are not to be tried."""
        return len(self._slow_pages) >= MAX_SLOW_PAGES

    def keeps(self, part: Part, outcome: Scan | Result | SudokuLensError, ink: Ink) -> bool:
        """Tell whether one puzzle of a part, or its failure, is to be reported. `ink` is what `judge_ink` says."""
        if part.is_in_book:
            self._slow_pages = [*self._slow_pages, part] if isinstance(outcome, TimeLimitError) else []
        if isinstance(outcome, SudokuLensError):
            return self._keeps_failure(part, outcome)
        if not part.is_in_book or self._contents.add_unless_solution(outcome, part.page, ink):
            self._has_kept_puzzle = True
            return True
        self.solution_pages[part.page] = replace(part, is_in_book=False)
        return False

    def finish(self) -> list[Part]:
        """Return the parts that are still to be read and reported once the input has ended."""
        parts = [] if self._has_kept_puzzle else self._take_back()
        if self.has_given_up:
            last = self._slow_pages[-1]
            self._slow_pages = []
            if isinstance(last.content, Page) and last.page < last.content.count:
                message = say.BOOK_GIVEN_UP(count=MAX_SLOW_PAGES)
                parts.append(Part(last.source, TimeLimitError(message), last.page + 1))
        return parts

    def _keeps_failure(self, part: Part, error: SudokuLensError) -> bool:
        if isinstance(error, EmptyPageError) and part.is_in_book:
            self.empty_pages[part.page] = _make_failed_part(part, error)
            return False
        self.first_failure = self.first_failure or error
        self._contents.has_failure |= part.is_in_book
        if isinstance(error, OtherPuzzleError):
            self._other_puzzle = self._other_puzzle or _make_failed_part(part, error)
            return False
        return True

    def _take_back(self) -> list[Part]:
        """Return what to report of an input that gave no puzzle.

        A finished grid is then there to be checked, unless it may be the answer to a page that failed.
        """
        if self._other_puzzle:
            return [self._other_puzzle]
        if self._contents.has_failure:
            return []
        pages = self.solution_pages or self.empty_pages
        parts = list(pages.values())
        pages.clear()
        return parts


def _make_failed_part(part: Part, error: SudokuLensError) -> Part:
    """The error is made anew, since its traceback holds the page's pixels."""
    return Part(part.source, type(error)(*error.args), part.page)


def _are_few(count: int, board: Board) -> bool:
    """Tell whether a solution could have so many cells that do not look printed."""
    return count <= _MAX_MISSED_SHARE * len(board.digits)


def _has_clues(finished: str, clues: str) -> bool:
    return all(clue in (".", digit) for clue, digit in zip(clues, finished, strict=True))
