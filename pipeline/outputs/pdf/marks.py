"""Paints marks on a PDF's page as vectors, as `overlays/painter.py` does on a picture."""

import cmath
from collections.abc import Sequence
from typing import Any, assert_never

from ..overlays.colours import LIGHT
from ..overlays.mark import SUM_CORNER, LineShape, Mark, Role, SpotShape
from ..overlays.ruling import Point
from .document import BOLD, REGULAR, TINT, Colour, draw_digits
from .grid import BLACK, WHITE, Frame

# Lengths are in cells.
_INSET, _PEN = 0.07, 0.06
"""How far inside its cell the middle of a ring or a frame runs, and how wide it is."""
_ARROW_LENGTH = 0.17
_DASH = 0.1
_CURVE_HANDLE = 0.5523
"""How far the handles of a Bezier curve reach, as a share of the radius, for it to make a quarter of a circle."""
_WIDE_LETTERS = ("M", "W", "m")
_FLAT, _ROUND = 0, 1


def get_colour(role: Role) -> Colour:
    """Return the colour of a role on white paper."""
    red, green, blue = (round(channel / 255, 2) for channel in bytes.fromhex(LIGHT[role][1:]))
    return red, green, blue


def draw_mark(content: Any, frame: Frame, mark: Mark, position: tuple[int, int], digit_size: float) -> None:
    """Add a mark to a pydyf stream. `position` is its cell's row and column, and `digit_size` the font's size there."""
    colour = get_colour(mark.role)
    row, column = position
    cell = Frame(*frame.locate(column, row), frame.cell)
    content.push_state()
    match mark.shape:
        case "line" | "dashed line" | "arrow" | "dashed arrow" | "band":
            _draw_line(content, frame, mark.shape, mark, colour)
        case "disc" | "tile" | "hoop" | "struck" | "note" | "label" | "tag":
            _draw_spot(content, frame, mark.shape, mark, colour)
        case "digit":
            draw_digits(content, mark.text, cell.locate(0.5, 0.5), REGULAR, digit_size, colour)
        case "small digit":
            draw_digits(content, mark.text, cell.locate(0.2, 0.5), REGULAR, digit_size / 2, colour)
        case "wash" | "cover":
            if mark.shape == "wash":
                content.set_state(TINT)
            _fill_polygon(content, cell, [(0, 0), (1, 0), (1, 1), (0, 1)], colour)
        case "corner":
            corners = [(0.04, 0.04), (0.34, 0.04), (0.04, 0.34)]
            _fill_polygon(content, cell, [(1 - x if mark.spares_sum else x, y) for x, y in corners], colour)
        case "ring" | "frame" | "dashed":
            _draw_border(content, cell, mark, colour)
        case _:
            assert_never(mark.shape)
    content.pop_state()


def _draw_border(content: Any, cell: Frame, mark: Mark, colour: Colour) -> None:
    if mark.spares_sum:
        across, down = SUM_CORNER
        _trace(content, cell, [(across, 0), (1, 0), (1, 1), (0, 1), (0, down), (across, down)])
        content.clip()
        content.end()
    _set_pen(content, cell, _PEN, colour, is_dashed=mark.shape == "dashed")
    if mark.shape == "ring":
        _trace_circle(content, cell, (0.5, 0.5), 0.5 - _INSET)
    else:
        near, far = _INSET, 1 - _INSET
        _trace(content, cell, [(near, near), (far, near), (far, far), (near, far)])
    content.stroke_and_close()


def _draw_spot(content: Any, frame: Frame, shape: SpotShape, mark: Mark, colour: Colour) -> None:
    (x, y), radius = mark.points[0], mark.size / 2
    font, ink = REGULAR, colour
    if shape == "disc":
        content.set_color_rgb(*colour)
        _trace_circle(content, frame, (x, y), radius)
        content.fill()
        font, ink = BOLD, WHITE
    elif shape in ("tile", "tag", "label"):
        left, top, right, bottom = x - radius * 0.9, y - radius * 0.9, x + radius * 0.9, y + radius * 0.9
        paper, ink = (WHITE, colour) if shape == "label" else (colour, WHITE)
        _fill_polygon(content, frame, [(left, top), (right, top), (right, bottom), (left, bottom)], paper)
        font = BOLD
    elif shape in ("hoop", "struck"):
        content.set_color_rgb(*WHITE)
        _set_pen(content, frame, mark.size * 0.08, colour)
        _trace_circle(content, frame, (x, y), radius * 0.92)
        content.fill_stroke_and_close()
    if shape == "struck":
        # The stroke is thin, so that the digit over it can still be read.
        reach, ink = radius * 0.65, BLACK
        _set_pen(content, frame, mark.size * 0.045, colour)
        _trace(content, frame, [(x - reach, y + reach), (x + reach, y - reach)])
        content.stroke()
    font_size = round(
        mark.size * frame.cell * (0.82 if len(mark.text) < 2 and mark.text not in _WIDE_LETTERS else 0.62), 2
    )
    draw_digits(content, mark.text, frame.locate(x, y), font, font_size, ink)


def _draw_line(content: Any, frame: Frame, shape: LineShape, mark: Mark, colour: Colour) -> None:
    points = list(mark.points)
    if shape == "band":
        content.set_state(TINT)
    if shape in ("arrow", "dashed arrow"):
        tip = complex(*points[-1])
        backwards = cmath.rect(_ARROW_LENGTH, cmath.phase(complex(*points[-2]) - tip))
        base = tip + backwards
        head = [tip, base + backwards * 0.45j, base - backwards * 0.45j]
        _fill_polygon(content, frame, [(corner.real, corner.imag) for corner in head], colour)
        points = [point for point in points if abs(complex(*point) - tip) > _ARROW_LENGTH] + [(base.real, base.imag)]
    is_dashed = shape in ("dashed line", "dashed arrow")
    _set_pen(content, frame, mark.size, colour, is_dashed=is_dashed)
    content.set_line_cap(_FLAT if is_dashed else _ROUND)
    content.set_line_join(_ROUND)
    _trace(content, frame, points)
    content.stroke()


def _set_pen(content: Any, frame: Frame, width: float, colour: Colour, *, is_dashed: bool = False) -> None:
    content.set_color_rgb(*colour, stroke=True)
    content.set_line_width(round(width * frame.cell, 2))
    if is_dashed:
        content.set_dash([round(_DASH * frame.cell, 2)], 0)


def _fill_polygon(content: Any, frame: Frame, corners: Sequence[Point], colour: Colour) -> None:
    content.set_color_rgb(*colour)
    _trace(content, frame, corners)
    content.fill()


def _trace(content: Any, frame: Frame, points: Sequence[Point]) -> None:
    content.move_to(*frame.locate(*points[0]))
    for point in points[1:]:
        content.line_to(*frame.locate(*point))


def _trace_circle(content: Any, frame: Frame, centre: Point, radius: float) -> None:
    def locate(offset: complex) -> tuple[float, float]:
        return frame.locate(centre[0] + offset.real * radius, centre[1] + offset.imag * radius)

    content.move_to(*locate(1))
    for start in (1, 1j, -1, -1j):
        end = start * 1j
        content.curve_to(*locate(start + end * _CURVE_HANDLE), *locate(end + start * _CURVE_HANDLE), *locate(end))
