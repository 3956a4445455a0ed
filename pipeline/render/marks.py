"""Draws on a photo in a cell's own frame, so that every mark follows the paper's bends and the print's way up."""

from functools import lru_cache
from typing import Literal

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..arrays import Floats, Pixels
from ..grid.mesh import Mesh

Colour = tuple[int, int, int]
"""Blue, green, red."""
Shape = Literal["ring", "dashed", "corner", "frame", "wash", "cross"]

_OVERSAMPLING = 3
_LARGEST_SPRITE = 320
_DIGIT_SIZE = 0.8
"""Of the cell, as a font size: digits come out a little over half a cell tall, like most print."""


@lru_cache(maxsize=8)
def typeface(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Aileron, which Pillow carries, so the overlay needs no font on the machine."""
    return ImageFont.load_default(size)


@lru_cache(maxsize=64)
def sprite(mark: Shape | int, side: int) -> Floats:
    """Coverage from 0 to 1 of a digit or a shape in a square cell of `side` pixels."""
    size = side * _OVERSAMPLING
    canvas = Image.new("L", (size, size))
    draw, pen = ImageDraw.Draw(canvas), max(round(size * 0.06), 2)
    inside = (size * 0.04, size * 0.04, size * 0.96, size * 0.96)
    match mark:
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
        case "wash":
            draw.rectangle(inside, fill=255)
        case "cross":
            draw.line([size * 0.7, size * 0.1, size * 0.9, size * 0.3], fill=255, width=pen)
            draw.line([size * 0.7, size * 0.3, size * 0.9, size * 0.1], fill=255, width=pen)
        case _:
            font = typeface(round(size * _DIGIT_SIZE))
            left, top, right, bottom = font.getbbox(str(mark))
            draw.text(((size - left - right) / 2, (size - top - bottom) / 2), str(mark), 255, font)
            grow = max(round(size * 0.022), 1) | 1  # Aileron's regular weight is too light for a photo.
            canvas = Image.fromarray(
                cv2.dilate(np.asarray(canvas), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (grow, grow)))
            )
    return cv2.resize(np.asarray(canvas), (side, side), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def draw_mark(picture: Pixels, mesh: Mesh, cell: int, mark: Shape | int, colour: Colour, opacity: float = 1.0) -> None:
    row, column = divmod(cell, 9)
    corners = mesh.points[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]].astype(np.float32)
    left, top = np.maximum(np.floor(corners.min(axis=0)), 0).astype(int).tolist()
    right, bottom = np.maximum(np.ceil(corners.max(axis=0)) + 1, 0).astype(int).tolist()
    region = picture[top:bottom, left:right]
    if not region.size:
        return
    side = min(max(round(mesh.cell_size * 1.15), 12), _LARGEST_SPRITE)
    square = np.array([[0, 0], [side, 0], [side, side], [0, side]], np.float32) - 0.5
    homography = cv2.getPerspectiveTransform(square, corners - np.array([left, top], np.float32))
    blend(region, cv2.warpPerspective(sprite(mark, side), homography, region.shape[1::-1]) * opacity, colour)


def blend(region: Pixels, coverage: Floats, colour: Colour) -> None:
    if region.size:
        paint = cv2.merge([np.full(coverage.shape, channel, np.uint8) for channel in colour])
        region[:] = cv2.blendLinear(region, paint, 1 - coverage, coverage)
