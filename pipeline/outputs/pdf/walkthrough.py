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
from .panels import Panel, Window, list_panels
from .styles import PAPERS, PageDrawing

# Lengths are in points.
_PAPER = PAPERS["a4"]
_MARGIN, _GUTTER, _ROW_GAP, _PARAGRAPH_GAP = 36, 14, 14, 5
_WIDTH, _HEIGHT = _PAPER[0] - 2 * _MARGIN, _PAPER[1] - 2 * _MARGIN
_LARGE_SIDE, _OPENING_SIDE, _SMALL_SIDE = 336, 220, 190
_MIN_CELL, _MIN_CELL_FOR_CANDIDATES, _MAX_CELL = 14, 24, 44
"""A picture with many cells is enlarged until they are this size, as far as the page allows."""
_MIN_COLUMN = 150
"""Words do not stand beside a picture that leaves them less width than this."""
_TITLE_SIZE, _TEXT_SIZE, _SMALL_TEXT_SIZE = 18, 10, 8.5
_LINE_PITCH = 1.3
_KEY_CELL = 22
"""The marks of a key are drawn as in a cell of this size. Those that fill their cell are drawn half as large."""

_GRID = Frame(15, -15, 30)
"""Every picture is drawn in this frame, and then scaled. It leaves room for the names of the rows and columns."""
_LABEL_SIZE = 10
_BORDER = 0.04
"""How far outside its cells a grid's border may reach, in cells."""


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
    for across, group in groupby(steps, partial(_count_across, board)):
        panels = list(group)
        if across > 1 and len(panels) > 1:
            rows += [_set_small(board, panels[at : at + across], across) for at in range(0, len(panels), across)]
        else:
            rows += [_set_large(board, panel, _SMALL_SIDE if panel.is_small else _LARGE_SIDE) for panel in panels]

    pages, backdrop = _break_pages(rows), _draw_grid(board)
    drawings = []
    for number, blocks in enumerate(pages, 1):
        content = pydyf.Stream()
        _stack(blocks).draw(content, _MARGIN, _PAPER[1] - _MARGIN)
        foot = say.PAGE(number=number, count=len(pages))
        draw_text(content, foot, (_MARGIN, _MARGIN * 0.55), REGULAR, _SMALL_TEXT_SIZE, GREY)
        drawings.append(PageDrawing(_compress(content), _PAPER, backdrop))
    return drawings


def _count_across(board: Board, panel: Panel) -> int:
    """Return how many panels like this one fit side by side."""
    if not panel.is_small:
        return 1
    most = 2 if board.layout.cages else 3  # A cage's sum needs a larger picture to be read.
    return max(min(int(_WIDTH / (_measure_least_side(panel) + _GUTTER)), most), 1)


def _measure_least_side(panel: Panel) -> float:
    has_candidates = any(len(mark.points) == 1 and mark.text for mark in panel.marks)
    cell = _MIN_CELL_FOR_CANDIDATES if has_candidates and not panel.is_small else _MIN_CELL
    return min(cell * panel.window.side, _WIDTH)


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
    side = _fit_side(panel, side)
    picture = _set_picture(board, panel, side)
    heading = _set_text(panel.heading, _WIDTH, BOLD, _TEXT_SIZE + 1)
    keys = [_leave_gap(_PARAGRAPH_GAP), *map(_set_key, panel.keys)]
    indent = side + _GUTTER
    if _WIDTH - indent < _MIN_COLUMN:
        return [*heading, picture, *_set_paragraphs(panel, _WIDTH, _TEXT_SIZE), *_set_keys_in_columns(panel)]
    beside = _stack([_leave_gap(_PARAGRAPH_GAP), *_set_paragraphs(panel, _WIDTH - indent, _TEXT_SIZE), *keys])
    if beside.height <= _LARGE_SIDE + _ROW_GAP:
        return [*heading, _line_up([picture, beside], indent)]
    return [*heading, _line_up([picture, _stack(keys)], indent), *_set_paragraphs(panel, _WIDTH, _TEXT_SIZE)]


def _set_small(board: Board, panels: Sequence[Panel], across: int) -> list[_Block]:
    width = (_WIDTH - (across - 1) * _GUTTER) / across
    headings = [_stack(_set_text(panel.heading, width, BOLD, _SMALL_TEXT_SIZE + 0.5)) for panel in panels]
    pictures = [_set_picture(board, panel, min(width, _fit_side(panel, _SMALL_SIDE))) for panel in panels]
    words = [_stack(list(_set_paragraphs(panel, width, _SMALL_TEXT_SIZE))) for panel in panels]
    return [_line_up(blocks, width + _GUTTER) for blocks in (headings, pictures, words)]


def _fit_side(panel: Panel, usual: float) -> float:
    return min(max(usual, _measure_least_side(panel)), _MAX_CELL * panel.window.side)


def _set_picture(board: Board, panel: Panel, side: float) -> _Block:
    layout, (rows, columns) = board.layout, panel.window
    scale = round(side / (_GRID.left + panel.window.side * _GRID.cell), 4)
    shift = scale * _GRID.cell

    def draw(content: Any, left: float, top: float) -> None:
        content.push_state()
        content.set_matrix(scale, 0, 0, scale, left - columns.start * shift, top + rows.start * shift)
        if panel.window != Window.of_whole(layout):
            _draw_labels(content, panel.window)
            width, height = ((len(lines) + 2 * _BORDER) * _GRID.cell for lines in (columns, rows))
            content.rectangle(*_GRID.locate(columns.start - _BORDER, rows.stop + _BORDER), width, height)
            content.clip()
            content.end()
        content.draw_x_object(BACKDROP)
        for mark in panel.marks:
            draw_mark(content, _GRID, mark, layout.position(mark.cell or 0), get_digit_size(_GRID, board))
        content.pop_state()

    return _Block(scale * (_GRID.left + len(rows) * _GRID.cell), draw)


def _set_keys_in_columns(panel: Panel) -> list[_Block]:
    across = int(_WIDTH / _MIN_COLUMN)
    columns = [_stack([_leave_gap(_PARAGRAPH_GAP), *map(_set_key, panel.keys[at::across])]) for at in range(across)]
    return [_line_up(columns, _WIDTH / across)]


def _set_key(key: Mark) -> _Block:
    sample, cell = replace(key, cell=0, spares_sum=False), _KEY_CELL / 2
    if len(key.points) > 1:
        sample, cell = replace(sample, points=((-0.05, 0.25), (0.55, 0.25)), size=min(key.size, 0.25)), _KEY_CELL
    elif key.points:
        sample = replace(sample, points=((0.5, 0.5),), size=1)

    def draw(content: Any, left: float, top: float) -> None:
        draw_mark(content, Frame(left + 1, top, cell), sample, (0, 0), _TEXT_SIZE)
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
    _draw_labels(content, Window.of_whole(layout))
    for cell, digit in enumerate(board.digits):
        if digit:
            row, column = layout.position(cell)
            colour = get_colour("entry") if cell in board.entered else BLACK
            middle = _GRID.locate(column + 0.5, row + 0.5)
            draw_digits(content, layout.symbol(digit), middle, REGULAR, get_digit_size(_GRID, board), colour)
    return _compress(content)


def _draw_labels(content: Any, window: Window) -> None:
    rows, columns = window
    for row in rows:
        middle = _GRID.locate(columns.start - (0.28 if row < 9 else 0.34), row + 0.5)
        draw_digits(content, f"r{row + 1}", middle, REGULAR, _LABEL_SIZE, GREY)
    for column in columns:
        middle = _GRID.locate(column + 0.5, rows.start - 0.26)
        draw_digits(content, f"c{column + 1}", middle, REGULAR, _LABEL_SIZE, GREY)


def _compress(content: Any) -> bytes:
    return zlib.compress(b"\n".join(content.stream), 9)
