"""Sets one puzzle on a page: its ruling, its clues, and any progress."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...puzzle.board import Board
from ...puzzle.layout import Digits, Layout
from ..overlays.ruling import CAGE_INSET, Line, Point, Ruling, list_ruling, locate_note, measure_note
from .document import BOLD, DIGIT_HEIGHT, DIGIT_WIDTH, REGULAR, Colour, DigitField, draw_digits, draw_text

BLACK: Colour = (0, 0, 0)
GREY: Colour = (0.35, 0.35, 0.35)
WHITE: Colour = (1, 1, 1)
_SHADE: Colour = (0.88, 0.88, 0.88)
_INK: Colour = (0.1, 0.25, 0.7)


class _Pen(NamedTuple):
    """A line's `width` in cells. On a small grid it is `min_points` wide, so that the kinds of line stay apart."""

    width: float
    min_points: float
    colour: Colour


# Lengths are in cells.
_PENS = {
    "thin": _Pen(0.014, 0.4, (0.2, 0.2, 0.2)),
    "diagonal": _Pen(0.016, 0.5, (0.55, 0.55, 0.55)),
    "cage": _Pen(0.014, 0.4, BLACK),
    "thick": _Pen(0.05, 1.6, BLACK),
}
_DASH = 0.06
_DIGIT_SIZE, _SMALLER_DIGIT_SIZE, _SUM_SIZE = 0.66, 0.54, 0.25
_ENTRY_SIDE, _MARK_SIDE = 0.8, 0.22
_DIGIT_REACH = 0.27
_SQUARE_END, _FLAT_END = 2, 0


@dataclass(frozen=True)
class Frame:
    """Where a grid lies on its page, in points from the page's lower left corner."""

    left: float
    top: float
    cell: float

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """Return the point of the page that is `x` cells across the grid and `y` cells down it."""
        return round(self.left + x * self.cell, 3), round(self.top - y * self.cell, 3)


def draw_puzzle(content: Any, frame: Frame, board: Board) -> None:
    """Add a board's ruling and clues to a pydyf stream."""
    draw_ruling(content, frame, board, board.digits)
    layout, size = board.layout, get_digit_size(frame, board)
    for cell, digit in enumerate(board.givens.digits):
        if digit:
            row, column = layout.position(cell)
            draw_digits(content, layout.symbol(digit), frame.locate(column + 0.5, row + 0.5), REGULAR, size, BLACK)


def list_fields(frame: Frame, board: Board) -> list[DigitField]:
    """Return a form field for the entry of each cell without a clue, and a tiny one for each pencil mark.

    As fields, the player's digits print like the rest, can be changed on a screen, and are never read back as clues.
    """
    layout, size = board.layout, get_digit_size(frame, board)
    note_size = frame.cell * measure_note(layout)
    fields = []
    for cell, digit in enumerate(board.digits):
        if digit and cell not in board.entered:
            continue
        row, column = layout.position(cell)
        fields.append(_make_field(frame, layout.symbol(digit), (column + 0.5, row + 0.5), _ENTRY_SIDE, size))
        for mark in board.notes[cell]:
            place = locate_note(layout, cell, mark)
            fields.append(_make_field(frame, layout.symbol(mark), place, _MARK_SIDE, note_size))
    return fields


def draw_solution(content: Any, frame: Frame, givens: Board, solution: Digits) -> None:
    """Add a solved grid to a pydyf stream, with the clues in bold."""
    draw_ruling(content, frame, givens, solution)
    for cell, digit in enumerate(solution):
        row, column = givens.layout.position(cell)
        font = BOLD if givens.digits[cell] else REGULAR
        middle = frame.locate(column + 0.5, row + 0.5)
        draw_digits(content, givens.layout.symbol(digit), middle, font, get_digit_size(frame, givens), BLACK)


def get_digit_size(frame: Frame, board: Board) -> float:
    """Return the size of the font for a cell's digit. It is smaller where sums or second figures need room."""
    is_crowded = board.layout.cages or board.layout.symbol_width > 1
    return frame.cell * (_SMALLER_DIGIT_SIZE if is_crowded else _DIGIT_SIZE)


def _make_field(frame: Frame, symbol: str, middle: tuple[float, float], side: float, font_size: float) -> DigitField:
    x, y = frame.locate(middle[0] - side / 2, middle[1] + side / 2)
    return DigitField(symbol, x, y, side * frame.cell, font_size, _INK)


def draw_ruling(content: Any, frame: Frame, board: Board, digits: Digits) -> None:
    """Add a board's lines, shading and sums to a pydyf stream. A diagonal leaves gaps for the `digits`."""
    ruling = list_ruling(board.layout)
    for row, column in map(board.layout.position, ruling.shaded):
        _fill(content, frame.locate(column, row + 1), frame.cell, frame.cell, _SHADE)
    for style, (width, min_points, colour) in _PENS.items():
        lines = _join_lines(line for line in ruling.lines if line.style == style)
        if style == "diagonal":
            lines = _break_diagonals(board.layout, digits)
        if not lines:
            continue
        content.set_color_rgb(*colour, stroke=True)
        content.set_line_width(max(width * frame.cell, min_points))
        content.set_line_cap(_SQUARE_END if style == "thick" else _FLAT_END)
        content.set_dash([_DASH * frame.cell] if style == "cage" else [], 0)
        for line in lines:
            content.move_to(*frame.locate(*line.start))
            content.line_to(*frame.locate(*line.end))
        content.stroke()
    _draw_sums(content, frame, board, ruling)


def _break_diagonals(layout: Layout, digits: Digits) -> list[Line]:
    """Return the diagonals a cell at a time, with a gap wherever one would strike through a digit."""
    lines = []
    for diagonal in (unit for unit in layout.extra_units if unit.kind == "diagonal"):
        slope = 1 if diagonal.number == 1 else -1
        for cell in diagonal.cells:
            row, column = layout.position(cell)
            spans = [(-0.5, -_DIGIT_REACH), (_DIGIT_REACH, 0.5)] if digits[cell] else [(-0.5, 0.5)]
            for span in spans:
                start, end = ((column + 0.5 + step, row + 0.5 + slope * step) for step in span)
                lines.append(Line("diagonal", start, end))
    return lines


def _join_lines(lines: Iterable[Line]) -> list[Line]:
    """Make one line of pieces that run on from each other, which shows no joints and keeps its dashes even."""
    ending_at: dict[tuple[Point, bool, bool], Line] = {}
    for line in sorted(set(lines)):
        direction = line.start[0] == line.end[0], line.start[1] == line.end[1]
        earlier = ending_at.pop((line.start, *direction), line)
        ending_at[line.end, *direction] = line._replace(start=earlier.start)
    return list(ending_at.values())


def _draw_sums(content: Any, frame: Frame, board: Board, ruling: Ruling) -> None:
    """Each sum stands in a gap in the corner of its cage's outline."""
    size, gap = _SUM_SIZE * frame.cell, CAGE_INSET / 3 * frame.cell
    for cell, total in ruling.sums.items():
        row, column = board.layout.position(cell)
        x, y = frame.locate(column + CAGE_INSET * 0.8, row + CAGE_INSET * 0.8 + _SUM_SIZE * DIGIT_HEIGHT)
        width, height = len(str(total)) * DIGIT_WIDTH * size, DIGIT_HEIGHT * size
        paper = _SHADE if cell in ruling.shaded else WHITE
        _fill(content, (x - gap, y - gap), width + 2 * gap, height + 2 * gap, paper)
        draw_text(content, str(total), (x, y), REGULAR, size, BLACK)


def _fill(content: Any, corner: tuple[float, float], width: float, height: float, colour: Colour) -> None:
    content.set_color_rgb(*colour)
    content.rectangle(*corner, width, height)
    content.fill()
