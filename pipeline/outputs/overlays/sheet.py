"""Draws a typed puzzle on blank paper, to stand in for its photo."""

import math

import cv2
import numpy as np
from PIL import Image, ImageDraw

from ...inputs.arrays import Pixels
from ...puzzle.board import Board
from ...reading.detection.mesh import Mesh
from .painter import paint_shape
from .palette import ON_PAPER, Colour
from .ruling import Line, list_ruling, locate_note, measure_note
from .sprites import get_typeface

_CELL = 72
_MARGIN, _FOOT = 0.6, 1.0
"""The paper around the grid, in cells. There is more of it at the foot, for the legend, and more yet if it is wide."""
_RULE: Colour = (40, 40, 40)
_GIVEN, _ENTRY = ON_PAPER["given"], ON_PAPER["entry"]
_FAINT: Colour = (120, 120, 120)
_SHADE: Colour = (225, 225, 225)
_DASH = 7
"""The pixels from one dash of a cage's outline to the next."""


def draw_sheet(board: Board) -> tuple[Pixels, Mesh]:
    """Return a clean picture of a board, and where its grid lies in that picture."""
    layout, ruling = board.layout, list_ruling(board.layout)
    foot = _FOOT * max(layout.width / 9, 1)
    width, height = round((layout.width + 2 * _MARGIN) * _CELL), round((layout.height + _MARGIN + foot) * _CELL)
    image = Image.new("RGB", (width, height), "white")
    draw = ImageDraw.Draw(image)
    for row, column in map(layout.position, ruling.shaded):
        draw.rectangle([_to_pixels(column, row), _to_pixels(column + 1, row + 1)], _SHADE)
    for line in ruling.lines:
        _draw_line(draw, line)
    for cell, total in ruling.sums.items():
        row, column = layout.position(cell)
        corner, font = _to_pixels(column + 0.07, row + 0.06), get_typeface(round(_CELL * 0.24))
        left, top, right, bottom = draw.textbbox(corner, str(total), font, "lt")
        draw.rectangle([left - 1, top - 1, right + 2, bottom + 2], _SHADE if cell in ruling.shaded else "white")
        draw.text(corner, str(total), _GIVEN, font, "lt")
    for cell, marks in enumerate(board.notes):
        for digit in marks:
            place = _to_pixels(*locate_note(layout, cell, digit))
            draw.text(place, layout.symbol(digit), _FAINT, get_typeface(round(_CELL * measure_note(layout))), "mm")

    sheet = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    edges = np.array([_to_pixels(line, line)[0] for line in range(max(layout.width, layout.height) + 1)], float)
    points = np.dstack(np.meshgrid(edges[: layout.width + 1], edges[: layout.height + 1]))
    mesh = Mesh(points, (width, height), layout.origins)
    for cell, digit in enumerate(board.digits):
        if digit:
            paint_shape(sheet, mesh, cell, "digit", _ENTRY if cell in board.entered else _GIVEN, layout.symbol(digit))
    return sheet, mesh


def _to_pixels(x: float, y: float) -> tuple[int, int]:
    return int((x + _MARGIN) * _CELL), int((y + _MARGIN) * _CELL)


def _draw_line(draw: ImageDraw.ImageDraw, line: Line) -> None:
    (left, top), (right, bottom) = _to_pixels(*line.start), _to_pixels(*line.end)
    if line.style == "thick":
        draw.rectangle([left - 2, top - 2, right + 2, bottom + 2], _RULE)
    elif line.style == "cage":
        dashes = round(math.dist((left, top), (right, bottom)) / _DASH)
        across, down = (right - left) / dashes, (bottom - top) / dashes
        for dash in range(dashes):
            x, y = left + dash * across, top + dash * down
            draw.line([x, y, x + across / 2, y + down / 2], _RULE)
    else:
        draw.line([left, top, right, bottom], _RULE if line.style == "thin" else _FAINT)
