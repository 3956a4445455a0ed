"""Sets puzzles on pages, to be printed and solved, with their solutions at the back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pydyf

from ...answers.answer import Answer
from ...puzzle.board import Board
from ...puzzle.layout import Digits, Layout
from ...puzzle.pencil_marks import fill_candidates
from ...text import printing as say
from ...text.english import join_words
from .document import BOLD, REGULAR, DigitField, Document, draw_digits, draw_text, wrap_text
from .grid import BLACK, GREY, Frame, draw_puzzle, draw_solution, list_fields
from .styles import ARRANGEMENTS, PAPERS, PrintStyle

_SOLUTIONS_ARRANGEMENT, _LARGE_SOLUTIONS_ARRANGEMENT = (3, 4), (2, 3)
_MAX_SMALL_SIDE = 9
"""A solution with more cells than this either way needs more of the page to be read."""
_RULES = {
    "diagonal": say.DIAGONAL_RULE(),
    "jigsaw": say.JIGSAW_RULE(),
    "killer": say.KILLER_RULE(),
    "windoku": say.WINDOKU_RULE(),
}

# Lengths are in points.
_MARGIN = 42
_COLUMN_GUTTER, _ROW_GUTTER = 42, 24
"""Grids side by side stand well over a cell apart, or the gap would look like one more column of cells."""
_MAX_CELL = 80
"""A small puzzle is not enlarged beyond this, which is 28 mm to a cell."""
_PAGE_NUMBER_SIZE = 9
_LINE_PITCH = 1.3


class _Item(NamedTuple):
    """One grid to be set. The `captions` stand under it."""

    heading: str
    board: Board
    captions: tuple[str, ...] = ()
    solution: Digits | None = None


class Booklet:
    """Adds puzzles to a document as they come."""

    def __init__(self, document: Document, style: PrintStyle) -> None:
        self._document, self._style = document, style
        self._waiting: list[_Item] = []
        self._solutions: list[_Item] = []
        self.count = 0

    def add(self, solved: Answer) -> None:
        """Add the puzzle of an answer from `solve`. Nothing of its solution is shown but at the back."""
        self.count += 1
        heading = f"Puzzle {self.count}" + (f": {solved.difficulty}" if solved.difficulty else "")
        board = solved.board if self._style.progress else solved.givens
        if self._style.candidates:
            board = _fill_unmarked_cells(board)
        self._waiting.append(_Item(heading, board, tuple(_list_captions(solved))))
        if self._style.solutions and solved.solution:
            givens = replace(solved.givens, layout=replace(solved.layout))  # This copy has no cached tables to hold.
            self._solutions.append(_Item(f"Solution {self.count}", givens, solution=solved.solution.digits))
        if len(self._waiting) == self._style.per_page:
            self._set_waiting()

    def finish(self) -> None:
        """Set the last page of puzzles, and the solutions on pages of their own."""
        self._set_waiting()
        has_large = any(map(_is_large, self._solutions))
        across, down = _LARGE_SOLUTIONS_ARRANGEMENT if has_large else _SOLUTIONS_ARRANGEMENT
        for start in range(0, len(self._solutions), across * down):
            self._set_page(self._solutions[start : start + across * down], across, down)

    def _set_waiting(self) -> None:
        if self._waiting:
            self._set_page(self._waiting, *ARRANGEMENTS[self._style.per_page])
            self._waiting = []

    def _set_page(self, items: Sequence[_Item], across: int, down: int) -> None:
        page_width, page_height = paper = PAPERS[self._style.paper]
        width = (page_width - 2 * _MARGIN - (across - 1) * _COLUMN_GUTTER) / across
        height = (page_height - 2 * _MARGIN - (down - 1) * _ROW_GUTTER) / down
        heading_size = min(max(min(width, height) / 26, 8), 16)
        caption_size = max(0.65 * heading_size, 7)
        # All the grids of a page leave the same room for captions, so that they are of one size.
        line_count = max(len(_wrap(item.captions, 0.75 * min(width, height), caption_size)) for item in items)
        above = 1.7 * heading_size
        below = (line_count + 0.5) * _LINE_PITCH * caption_size if line_count else 0
        content, fields = pydyf.Stream(compress=True), []
        for index, item in enumerate(items):
            row, column = divmod(index, across)
            layout, room = item.board.layout, height - above - below
            cell = min(width / layout.width, room / layout.height, _MAX_CELL)
            grid_width, grid_height = cell * layout.width, cell * layout.height
            left = _MARGIN + column * (width + _COLUMN_GUTTER) + (width - grid_width) / 2
            top = page_height - _MARGIN - row * (height + _ROW_GUTTER) - above - (room - grid_height) / 3
            draw_text(content, item.heading, (left, top + 0.7 * heading_size), BOLD, heading_size, BLACK)
            fields += self._draw_item(content, Frame(left, top, cell), item)
            for number, line in enumerate(_wrap(item.captions, grid_width, caption_size), 1):
                baseline = top - grid_height - (number + 0.3) * _LINE_PITCH * caption_size
                draw_text(content, line, (left, baseline), REGULAR, caption_size, GREY)
        if self._document.page_count:
            foot = page_width / 2, _MARGIN * 0.6
            draw_digits(content, str(self._document.page_count + 1), foot, REGULAR, _PAGE_NUMBER_SIZE, GREY)
        self._document.add_drawing(content, paper, fields)

    def _draw_item(self, content: Any, frame: Frame, item: _Item) -> list[DigitField]:
        """Draw a grid, and return its form fields. A copy of the clues alone is for paper, and has none."""
        if item.solution:
            draw_solution(content, frame, item.board, item.solution)
            return []
        draw_puzzle(content, frame, item.board)
        if self._style.progress or self._style.candidates:
            return list_fields(frame, item.board)
        return []


def _fill_unmarked_cells(board: Board) -> Board:
    """Return a board with the candidates in each empty cell that has none of the player's own marks."""
    candidates = fill_candidates(board).notes
    return replace(board, notes=tuple(own or filled for own, filled in zip(board.notes, candidates, strict=True)))


def _is_large(item: _Item) -> bool:
    return max(item.board.layout.height, item.board.layout.width) > _MAX_SMALL_SIDE


def list_rule_captions(layout: Layout) -> list[str]:
    """Return a sentence for each rule that someone who has only the paper could not take for granted."""
    captions: list[str] = [_RULES[rule] for rule in layout.rules]
    if layout.is_figure:
        captions.insert(0, say.FIGURE_RULE(count=len(layout.origins), size=layout.size))
    if not layout.has_numbers:
        captions.insert(0, say.SYMBOLS(symbols=" ".join(layout.symbols)))
    return captions


def _list_captions(solved: Answer) -> list[str]:
    """A clean copy looks certain, so it says on its face what was not."""
    captions = list_rule_captions(solved.layout)
    if solved.puzzle != "unique":
        captions.append(say.SEVERAL_SOLUTIONS() if solved.puzzle == "multiple" else say.NO_SOLUTION())
    doubtful = [doubt.cell for doubt in solved.doubts]
    if doubtful:
        named = join_words(doubtful) if len(doubtful) <= solved.size else "many cells"
        captions.append(say.COMPARE(named=named))
    return captions


def _wrap(captions: Sequence[str], width: float, font_size: float) -> list[str]:
    return wrap_text(" ".join(captions), width, font_size)
