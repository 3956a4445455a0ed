"""Draws the overlay's legend."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from ...inputs.arrays import Pixels
from ...reading.detection.mesh import Mesh
from .mark import Mark
from .painter import blend
from .palette import Colour, Palette
from .sprites import draw_sprite, get_typeface

_BAND: Colour = (250, 250, 250)
_TEXT: Colour = (30, 30, 30)
_HEIGHT = 0.05
"""A line's height as a share of the picture's width, unless it is too long for that or would cover digits."""
_MIN_HEIGHT = 14
"""The legend covers a little of the grid rather than shrink below this many pixels."""

_Line = tuple[str, Sequence[Mark]]


def draw_legend(picture: Pixels, mesh: Mesh, headline: str, keys: Sequence[Mark], palette: Palette) -> None:
    """Draw a headline and one mark of each meaning, above or below the grid, wherever there is more room."""
    # The legend is drawn on a turned view of the picture, so that it is the same way up as the print.
    down = (mesh.points[-1] - mesh.points[0]).sum(axis=0)
    quarters = round(float(np.arctan2(-down[0], down[1])) / (np.pi / 2)) % 4
    upright = np.rot90(picture, quarters)
    depths = mesh.points[..., 1 - quarters % 2]
    depths = depths if quarters in (0, 3) else len(upright) - 1 - depths
    above, below = float(depths.min()), len(upright) - float(depths.max())

    width, room = upright.shape[1], max(above, below) + mesh.cell_size * 0.18
    room = min(max(room, _MIN_HEIGHT), len(upright))

    def fit(lines: Sequence[_Line]) -> int:
        return int(min(width * _HEIGHT, width / max(map(_measure, lines)), room / len(lines)))

    # The keys get a line of their own if that lets the words be clearly larger.
    lines: list[_Line] = [(headline, keys)]
    if keys and fit([(headline, ()), ("", keys)]) > 1.2 * fit(lines):
        lines = [(headline, ()), ("", keys)]
    height = fit(lines)
    if height < 6:
        return
    depth = height * len(lines)
    band = upright[-depth:] if below >= min(above, depth) else upright[:depth]
    blend(band, np.full((depth, width), 0.92, np.float32), _BAND)
    for number, line in enumerate(lines):
        _draw_line(band[number * height : (number + 1) * height], line, palette)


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
        coverage = draw_sprite("digit" if key.digit else key.shape, str(key.digit), side)[:, : spot.shape[1]]
        blend(spot, coverage * 0.45 if key.shape == "wash" else coverage, palette[key.role])
        draw.text((left + side * 1.25, height / 2), key.meaning, 255, font, anchor="lm")
        x = left + side * 1.25 + font.getlength(key.meaning)
    blend(band, np.asarray(text, np.float32) / 255, _TEXT)
