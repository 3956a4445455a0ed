"""Draws the overlay's one-line legend."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from ..arrays import Pixels
from ..detection.mesh import Mesh
from .marks import Mark
from .painter import blend, draw_sprite, get_typeface
from .palette import Colour, Palette

_BAND: Colour = (250, 250, 250)
_TEXT: Colour = (30, 30, 30)
_HEIGHT = 0.05
"""The legend's height as a share of the picture's width, unless it is too long for that or would cover digits."""
_MIN_HEIGHT = 14
"""The legend covers a little of the grid rather than shrink below this many pixels."""


def draw_legend(picture: Pixels, mesh: Mesh, headline: str, keys: Sequence[Mark], palette: Palette) -> None:
    """Draw a headline and one mark of each meaning, above or below the grid, wherever there is more room."""
    # The legend is drawn on a turned view of the picture, so that it is the same way up as the print.
    across = (mesh.points[:, -1] - mesh.points[:, 0]).sum(axis=0)
    quarters = round(float(np.arctan2(across[1], across[0])) / (np.pi / 2)) % 4
    upright = np.rot90(picture, quarters)
    depths = mesh.points[..., 1 - quarters % 2]
    depths = depths if quarters in (0, 3) else len(upright) - 1 - depths
    above, below = float(depths.min()), len(upright) - float(depths.max())

    width = upright.shape[1]
    length = get_typeface(60).getlength(headline + "".join(key.meaning for key in keys)) / 100 + 1.5 * len(keys) + 0.8
    room = max(above, below) + mesh.cell_size * 0.18
    height = int(min(width * _HEIGHT, width / length, max(room, _MIN_HEIGHT), len(upright)))
    if height < 6:
        return
    band = upright[-height:] if below >= min(above, height) else upright[:height]
    blend(band, np.full((height, width), 0.92, np.float32), _BAND)
    text, font = Image.new("L", (width, height)), get_typeface(round(height * 0.6))
    draw, x = ImageDraw.Draw(text), height * 0.4
    draw.text((x, height / 2), headline, 255, font, anchor="lm")
    x += font.getlength(headline)
    side = round(height * 0.7)
    for key in keys:
        left, top = round(x + height * 0.5), (height - side) // 2
        spot = band[top : top + side, left : left + side]
        coverage = draw_sprite("digit" if key.digit else key.shape, key.digit, side)[:, : spot.shape[1]]
        blend(spot, coverage * 0.45 if key.shape == "wash" else coverage, palette[key.role])
        draw.text((left + side * 1.25, height / 2), key.meaning, 255, font, anchor="lm")
        x = left + side * 1.25 + font.getlength(key.meaning)
    blend(band, np.asarray(text, np.float32) / 255, _TEXT)
