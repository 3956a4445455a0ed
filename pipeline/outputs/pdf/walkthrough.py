"""Sets the steps of a hint or a walkthrough on pages, each picture with its sentences.

A step that rules candidates out gets a large picture, with its words beside it. The others stand side by side, with
their words under them. Every picture is its marks over one drawing of the grid, which the file holds only once.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import pydyf

from ...answers.answer import Answer
from ...puzzle.board import Board
from ...text import walkthrough as say
from ..overlays.mark import Mark
from .document import BACKDROP, BOLD, REGULAR, draw_digits, draw_text, wrap_text
from .grid import BLACK, GREY, Frame, draw_ruling, get_digit_size
from .marks import draw_mark, get_colour
from .panels import Panel, list_panels
from .styles import PAPERS, PageDrawing

# Lengths are in points.
_PAPER = PAPERS["a4"]
_MARGIN, _GUTTER, _ROW_GAP, _PARAGRAPH_GAP = 36, 14, 14, 5
_WIDTH, _HEIGHT = _PAPER[0] - 2 * _MARGIN, _PAPER[1] - 2 * _MARGIN
_LARGE_SIDE, _OPENING_SIDE, _SMALL_SIDE = 336, 220, 190
_MAX_CELL = 44
_TITLE_SIZE, _TEXT_SIZE, _SMALL_TEXT_SIZE = 18, 10, 8.5
_LINE_PITCH = 1.3
_KEY_CELL = 22
"""The marks of a key are drawn as in a cell of this size. Those that fill their cell are drawn half as large."""

_GRID = Frame(15, -15, 30)
"""Every picture is drawn in this frame, and then scaled. It leaves room for the names of the rows and columns."""
_LABEL_SIZE = 10


class _Block(NamedTuple):
    """Something that is never split between pages. `draw` takes a pydyf stream and the block's top left corner."""

    height: float
    draw: Callable[[Any, float, float], None]


def draw_walkthrough(answer: Answer, warnings: Sequence[str] = ()) -> list[PageDrawing]:
    """Return the pages that tell an answer's hints. The first also has the puzzle, and any `warnings` about it."""
    board = answer.board
    opening, *steps = list_panels(answer, warnings)
    title = say.WALKTHROUGH_TITLE() if answer.walkthrough else say.HINT_TITLE()
    rows = [_set_text(title, _WIDTH, BOLD, _TITLE_SIZE), _set_large(board, opening, _OPENING_SIDE)]
    across = 2 if board.layout.cages else 3  # A cage's sum needs a larger picture to be read.
    for is_small, group in groupby(steps, lambda panel: panel.is_small):
        panels = list(group)
        if is_small and len(panels) == 1:
            rows.append(_set_large(board, panels[0], _SMALL_SIDE))
        elif is_small:
            rows += [_set_small(board, panels[at : at + across], across) for at in range(0, len(panels), across)]
        else:
            rows += [_set_large(board, panel, _LARGE_SIDE) for panel in panels]

    pages, backdrop = _break_pages(rows), _draw_grid(board)
    drawings = []
    for number, blocks in enumerate(pages, 1):
        content = pydyf.Stream()
        _stack(blocks).draw(content, _MARGIN, _PAPER[1] - _MARGIN)
        foot = say.PAGE(number=number, count=len(pages))
        draw_text(content, foot, (_MARGIN, _MARGIN * 0.55), REGULAR, _SMALL_TEXT_SIZE, GREY)
        drawings.append(PageDrawing(_compress(content), _PAPER, backdrop))
    return drawings


def _break_pages(rows: Sequence[Sequence[_Block]]) -> list[list[_Block]]:
    """Keep each row on one page, unless it is longer than a whole one."""
    pages: list[list[_Block]] = [[]]
    used = 0.0
    for row in rows:
        whole = _stack(row)
        for block in [whole] if whole.height <= _HEIGHT else row:
            if used + block.height > _HEIGHT:
                pages.append([])
                used = 0
            pages[-1].append(block)
            used += block.height
        pages[-1].append(_leave_gap(_ROW_GAP))
        used += _ROW_GAP
    return pages


def _set_large(board: Board, panel: Panel, side: float) -> list[_Block]:
    """Set the words beside the picture. If they would outgrow it, only the key stands there, and they follow."""
    picture = _set_picture(board, panel.marks, side)
    heading = _set_text(panel.heading, _WIDTH, BOLD, _TEXT_SIZE + 1)
    keys = [_leave_gap(_PARAGRAPH_GAP), *map(_set_key, panel.keys)]
    indent = picture.height + _GUTTER
    beside = _stack([_leave_gap(_PARAGRAPH_GAP), *_set_paragraphs(panel, _WIDTH - indent, _TEXT_SIZE), *keys])
    if beside.height <= _LARGE_SIDE + _ROW_GAP:
        return [*heading, _line_up([picture, beside], indent)]
    return [*heading, _line_up([picture, _stack(keys)], indent), *_set_paragraphs(panel, _WIDTH, _TEXT_SIZE)]


def _set_small(board: Board, panels: Sequence[Panel], across: int) -> list[_Block]:
    width = (_WIDTH - (across - 1) * _GUTTER) / across
    headings = [_stack(_set_text(panel.heading, width, BOLD, _SMALL_TEXT_SIZE + 0.5)) for panel in panels]
    pictures = [_set_picture(board, panel.marks, min(width, _SMALL_SIDE)) for panel in panels]
    words = [_stack(list(_set_paragraphs(panel, width, _SMALL_TEXT_SIZE))) for panel in panels]
    return [_line_up(blocks, width + _GUTTER) for blocks in (headings, pictures, words)]


def _set_picture(board: Board, marks: Sequence[Mark], side: float) -> _Block:
    size = board.layout.size
    side = min(side, _MAX_CELL * size)
    scale = round(side / (_GRID.left + size * _GRID.cell), 4)

    def draw(content: Any, left: float, top: float) -> None:
        content.push_state()
        content.set_matrix(scale, 0, 0, scale, left, top)
        content.draw_x_object(BACKDROP)
        for mark in marks:
            draw_mark(content, _GRID, mark, size, get_digit_size(_GRID, board))
        content.pop_state()

    return _Block(side, draw)


def _set_key(key: Mark) -> _Block:
    sample, cell = replace(key, cell=0, spares_sum=False), _KEY_CELL / 2
    if len(key.points) > 1:
        sample, cell = replace(sample, points=((-0.05, 0.25), (0.55, 0.25)), size=min(key.size, 0.25)), _KEY_CELL
    elif key.points:
        sample = replace(sample, points=((0.5, 0.5),), size=1)

    def draw(content: Any, left: float, top: float) -> None:
        draw_mark(content, Frame(left + 1, top, cell), sample, 1, _TEXT_SIZE)
        draw_text(content, key.meaning, (left + 0.85 * _KEY_CELL, top - 8.5), REGULAR, _SMALL_TEXT_SIZE, GREY)

    return _Block(_KEY_CELL * 0.62, draw)


def _set_paragraphs(panel: Panel, width: float, size: float) -> Iterator[_Block]:
    for paragraph in panel.paragraphs:
        yield _leave_gap(_PARAGRAPH_GAP)
        yield from _set_text(paragraph, width, REGULAR, size)


def _set_text(text: str, width: float, font: str, size: float) -> list[_Block]:
    def draw(line: str, content: Any, left: float, top: float) -> None:
        draw_text(content, line, (left, round(top - size, 2)), font, size, BLACK)

    return [_Block(size * _LINE_PITCH, partial(draw, line)) for line in wrap_text(text, width, size)]


def _leave_gap(height: float) -> _Block:
    return _Block(height, lambda _content, _left, _top: None)


def _stack(blocks: Sequence[_Block]) -> _Block:
    def draw(content: Any, left: float, top: float) -> None:
        for block in blocks:
            block.draw(content, left, top)
            top -= block.height

    return _Block(sum(block.height for block in blocks), draw)


def _line_up(blocks: Sequence[_Block], pitch: float) -> _Block:
    def draw(content: Any, left: float, top: float) -> None:
        for number, block in enumerate(blocks):
            block.draw(content, left + number * pitch, top)

    return _Block(max(block.height for block in blocks), draw)


def _draw_grid(board: Board) -> bytes:
    """Return what all pictures share: the ruling, the names of the rows and columns, and the digits at the start."""
    content, layout = pydyf.Stream(), board.layout
    draw_ruling(content, _GRID, board, board.digits)
    for number in layout.digits:
        draw_digits(content, f"r{number}", _GRID.locate(-0.28, number - 0.5), REGULAR, _LABEL_SIZE, GREY)
        draw_digits(content, f"c{number}", _GRID.locate(number - 0.5, -0.26), REGULAR, _LABEL_SIZE, GREY)
    for cell, digit in enumerate(board.digits):
        if digit:
            row, column = layout.position(cell)
            colour = get_colour("entry") if cell in board.entered else BLACK
            middle = _GRID.locate(column + 0.5, row + 0.5)
            draw_digits(content, str(digit), middle, REGULAR, get_digit_size(_GRID, board), colour)
    return _compress(content)


def _compress(content: Any) -> bytes:
    return zlib.compress(b"\n".join(content.stream), 9)
