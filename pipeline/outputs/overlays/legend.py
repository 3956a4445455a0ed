"""Draws the overlay's legend beside the puzzle, the same way up as the print."""

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ...inputs.arrays import Pixels
from ...reading.detection.mesh import Mesh
from .answer_marks import list_keys
from .captions import NO_CAPTIONS, Captions, count_turns, measure_ninth
from .mark import Mark
from .painter import blend
from .palette import Colour, Palette
from .sprites import draw_sprite, get_typeface

_BAND: Colour = (250, 250, 250)
_TEXT: Colour = (30, 30, 30)
_HEIGHT = 0.05
"""A line's height as a share of the picture's width, unless it is too long for that or the margin too narrow."""
_MIN_HEIGHT, _MIN_HEIGHT_IN_NINTHS = 14, 0.25
"""A margin is of no use if a line would have to shrink below this many pixels, or ninths of the puzzle, to fit."""
_PANEL_LETTERS = 18
"""The letters in a line of the headline, where it stands to the left or the right of the grid."""
_BORDER = 0.04
"""The grid's outer line reaches this many cells beyond it."""

_Line = tuple[str, Sequence[Mark]]


class _Margins(NamedTuple):
    """The pixels that are free on each side of the puzzle and its captions, with its print upright."""

    above: int
    below: int
    left: int
    right: int


def draw_legend(
    picture: Pixels,
    mesh: Mesh,
    headline: str,
    marks: Sequence[Mark],
    palette: Palette,
    captions: Captions = NO_CAPTIONS,
) -> bool:
    """Draw a headline and one mark of each meaning in a margin, in place. Tell whether some margin had room."""
    upright, keys = np.rot90(picture, count_turns(mesh)), list_keys(marks)
    (height, width), margins = upright.shape[:2], _measure_margins(picture, mesh, marks, captions)
    least = max(_MIN_HEIGHT, _MIN_HEIGHT_IN_NINTHS * measure_ninth(mesh))

    lines, pitch = _arrange_band(headline, keys, width, max(margins.above, margins.below))
    if pitch >= min(least, _arrange_band(headline, keys, width, math.inf)[1]):
        depth = pitch * len(lines)
        _draw_lines(upright[height - depth :] if margins.below >= depth else upright[:depth], lines, palette)
        return True

    lines = [*((words, ()) for words in textwrap.wrap(headline, _PANEL_LETTERS)), *(("", [key]) for key in keys)]
    pitch = _fit(lines, max(margins.left, margins.right), height, width * _HEIGHT)
    if pitch < least:
        return False
    foot, breadth = upright[height - pitch * len(lines) :], int(pitch * max(map(_measure, lines)))
    _draw_lines(foot[:, width - breadth :] if margins.right >= breadth else foot[:, :breadth], lines, palette)
    return True


def append_legend(picture: Pixels, mesh: Mesh, headline: str, marks: Sequence[Mark], palette: Palette) -> Pixels:
    """Return the picture with the legend on a new strip, at its foot or its right, so that no pixel moves."""
    turns = count_turns(mesh)
    upright = np.rot90(picture, turns)
    lines, pitch = _arrange_band(headline, list_keys(marks), upright.shape[1], math.inf)
    strip = np.full((pitch * len(lines), upright.shape[1], 3), _BAND, np.uint8)
    _draw_lines(strip, lines, palette)
    return np.concatenate([picture, np.rot90(strip, -turns)], axis=turns % 2)


def _measure_margins(picture: Pixels, mesh: Mesh, marks: Sequence[Mark], captions: Captions) -> _Margins:
    bare = _measure_free_paper(picture, mesh, [])
    free = _measure_free_paper(picture, mesh, [mark for mark in marks if mark.role == "heading"])
    above, below = min(free.above, bare.above - captions.above), min(free.below, bare.below - captions.below)
    return free._replace(above=max(above, 0), below=max(below, 0))


def _measure_free_paper(picture: Pixels, mesh: Mesh, labels: Sequence[Mark]) -> _Margins:
    """Return the pixels on each side of the grid and of some names of its rows and columns."""
    ends = [(-_BORDER, -_BORDER), (mesh.width + _BORDER, mesh.height + _BORDER)]
    for label in labels:
        (x, y), reach = label.points[0], label.size / 2
        ends += [(x - reach, y - reach), (x + reach, y + reach)]
    (first_x, first_y), (last_x, last_y) = np.min(ends, axis=0), np.max(ends, axis=0)
    columns, rows = [first_x, *range(1, mesh.width), last_x], [first_y, *range(1, mesh.height), last_y]
    points = mesh.locate(np.array(columns), np.array(rows)).reshape(-1, 2)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    clockwise = np.maximum([top, picture.shape[1] - 1 - right, picture.shape[0] - 1 - bottom, left], 0)
    above, to_right, below, to_left = np.roll(clockwise, -count_turns(mesh)).astype(int).tolist()
    return _Margins(above, below, to_left, to_right)


def _arrange_band(headline: str, keys: Sequence[Mark], width: int, room: float) -> tuple[list[_Line], int]:
    """Return the lines of a band and their height. The keys get their own if that lets the words be clearly larger."""
    one: list[_Line] = [(headline, keys)]
    two: list[_Line] = [(headline, ()), ("", keys)]
    in_one, in_two = (_fit(lines, width, room, width * _HEIGHT) for lines in (one, two))
    return (two, in_two) if keys and in_two > 1.2 * in_one else (one, in_one)


def _fit(lines: Sequence[_Line], width: float, depth: float, most: float) -> int:
    """Return the height of a line at which some lines fit into an area."""
    return int(min(most, width / max(map(_measure, lines)), depth / len(lines)))


def _draw_lines(area: Pixels, lines: Sequence[_Line], palette: Palette) -> None:
    height = len(area) // len(lines)
    blend(area, np.full(area.shape[:2], 0.92, np.float32), _BAND)
    if height < 6:  # Such words could not be read.
        return
    for number, line in enumerate(lines):
        _draw_line(area[number * height : (number + 1) * height], line, palette)


def _measure(line: _Line) -> float:
    """Return a line's length as a multiple of its height."""
    words, keys = line
    text = get_typeface(60).getlength(words + "".join(key.meaning for key in keys)) / 100
    # Small type comes out a little wider than its share.
    return 1.06 * text + 1.5 * len(keys) + 0.8


def _draw_line(band: Pixels, line: _Line, palette: Palette) -> None:
    (words, keys), (height, width) = line, band.shape[:2]
    text, font = Image.new("L", (width, height)), get_typeface(round(height * 0.6))
    draw, side = ImageDraw.Draw(text), round(height * 0.7)
    draw.text((height * 0.4, height / 2), words, 255, font, anchor="lm")
    x = height * 0.4 + font.getlength(words) if words else 0
    for key in keys:
        left, top = round(x + height * 0.5), (height - side) // 2
        spot = band[top : top + side, left : left + side]
        coverage = draw_sprite("digit" if key.digit else key.shape, key.text, side)[:, : spot.shape[1]]
        blend(spot, coverage * 0.45 if key.shape == "wash" else coverage, palette[key.role])
        draw.text((left + side * 1.25, height / 2), key.meaning, 255, font, anchor="lm")
        x = left + side * 1.25 + font.getlength(key.meaning)
    blend(band, np.asarray(text, np.float32) / 255, _TEXT)
