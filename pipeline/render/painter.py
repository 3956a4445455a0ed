"""Paints marks on a picture in each cell's own frame, so that they follow the paper's bends and its way up."""

from collections.abc import Iterable
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..arrays import Floats, Pixels
from ..detection.mesh import Mesh
from .marks import Mark, Shape
from .palette import Colour, Palette, sample_paper

_OVERSAMPLING = 3
_MAX_SPRITE_SIDE = 320
_DIGIT_SIZE = 0.8
"""A digit's font size as a share of the cell. Digits come out a little over half a cell tall, like most print."""
_OPACITIES: dict[Shape, float] = {"wash": 0.3, "cover": 0.88}


def paint_marks(picture: Pixels, mesh: Mesh, marks: Iterable[Mark], palette: Palette) -> None:
    """Paint marks in order, in place. The mesh must be in the picture's own frame."""
    for mark in marks:
        colour = palette[mark.role]
        if mark.role == "paper":
            colour = sample_paper(picture, mesh, mark.cell) or colour
        paint_shape(picture, mesh, mark.cell, mark.shape, colour, mark.digit, _OPACITIES.get(mark.shape, 1))


def paint_shape(
    picture: Pixels, mesh: Mesh, cell: int, shape: Shape, colour: Colour, digit: int = 0, opacity: float = 1
) -> None:
    """Paint one shape into a cell, in place."""
    row, column = divmod(cell, mesh.size)
    corners = mesh.points[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]].astype(np.float32)
    left, top = np.maximum(np.floor(corners.min(axis=0)), 0).astype(int).tolist()
    right, bottom = np.maximum(np.ceil(corners.max(axis=0)) + 1, 0).astype(int).tolist()
    region = picture[top:bottom, left:right]
    if not region.size:
        return
    side = min(max(round(mesh.cell_size * 1.15), 12), _MAX_SPRITE_SIDE)
    square = np.array([[0, 0], [side, 0], [side, side], [0, side]], np.float32) - 0.5
    homography = cv2.getPerspectiveTransform(square, corners - np.array([left, top], np.float32))
    coverage = cv2.warpPerspective(draw_sprite(shape, digit, side), homography, region.shape[1::-1])
    blend(region, coverage * opacity, colour)


def blend(region: Pixels, coverage: Floats, colour: Colour) -> None:
    """Lay a colour over a region, in place, as thickly as `coverage` says."""
    if region.size:
        paint = cv2.merge([np.full(coverage.shape, channel, np.uint8) for channel in colour])
        region[:] = cv2.blendLinear(region, paint, 1 - coverage, coverage)


@lru_cache(maxsize=8)
def get_typeface(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Return Aileron, which Pillow carries, so that an overlay needs no font on the machine."""
    return ImageFont.load_default(size)


@lru_cache(maxsize=64)
def draw_sprite(shape: Shape, digit: int, side: int) -> Floats:
    """Return a shape's coverage, from 0 to 1, of a square cell of `side` pixels."""
    size = side * _OVERSAMPLING
    canvas = Image.new("L", (size, size))
    draw, pen = ImageDraw.Draw(canvas), max(round(size * 0.06), 2)
    inside = (size * 0.04, size * 0.04, size * 0.96, size * 0.96)
    match shape:
        case "ring":
            draw.ellipse(inside, outline=255, width=pen)
        case "frame":
            draw.rectangle(inside, outline=255, width=pen)
        case "dashed":
            draw.rectangle(inside, outline=255, width=pen)
            for gap in (0.24, 0.6):
                draw.rectangle((size * gap, 0, size * (gap + 0.16), size), fill=0)
                draw.rectangle((0, size * gap, size, size * (gap + 0.16)), fill=0)
        case "corner":
            draw.polygon([inside[:2], (size * 0.34, inside[1]), (inside[0], size * 0.34)], fill=255)
        case "wash" | "cover":
            draw.rectangle(inside, fill=255)
        case "cross":
            draw.line([size * 0.7, size * 0.1, size * 0.9, size * 0.3], fill=255, width=pen)
            draw.line([size * 0.7, size * 0.3, size * 0.9, size * 0.1], fill=255, width=pen)
        case "digit":
            canvas = _draw_digit(size, digit, _DIGIT_SIZE, (0.5, 0.5))
        case "small digit":
            canvas = _draw_digit(size, digit, _DIGIT_SIZE * 0.42, (0.2, 0.5))
    return cv2.resize(np.asarray(canvas), (side, side), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def _draw_digit(size: int, digit: int, font_share: float, centre: tuple[float, float]) -> Image.Image:
    canvas, font = Image.new("L", (size, size)), get_typeface(round(size * font_share))
    left, top, right, bottom = font.getbbox(str(digit))
    origin = size * centre[0] - (left + right) / 2, size * centre[1] - (top + bottom) / 2
    ImageDraw.Draw(canvas).text(origin, str(digit), 255, font)
    grow = max(round(size * 0.022), 1) | 1  # Aileron's regular weight is too light for a photo.
    return Image.fromarray(cv2.dilate(np.asarray(canvas), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (grow, grow))))
