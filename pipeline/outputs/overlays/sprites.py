"""Draws each shape in a square of its own, as its coverage from 0 to 1."""

import math
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...inputs.arrays import Floats
from .mark import SUM_CORNER, Shape

_OVERSAMPLING = 3
_TEXT_SHAPES: tuple[Shape, ...] = ("digit", "small digit", "note", "label")
_ENOUGH_FOR_TEXT = 200
"""Type has smooth edges as it is drawn, so it is oversampled only until its square has this many pixels a side."""
_HALO_WIDTH = 0.05
_DIGIT_SIZE = 0.8
"""A digit's font size as a share of the cell. Digits come out a little over half a cell tall, like most print."""


@lru_cache(maxsize=8)
def get_typeface(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Return Aileron, which Pillow carries, so that an overlay needs no font on the machine."""
    return ImageFont.load_default(size)


@lru_cache(maxsize=128)
def draw_sprite(shape: Shape, text: str, side: int) -> Floats:
    """Return a shape's coverage of a square of `side` pixels. Only a digit, a note and a label have `text`."""
    oversampling = min(math.ceil(_ENOUGH_FOR_TEXT / side), _OVERSAMPLING) if shape in _TEXT_SHAPES else _OVERSAMPLING
    size = side * oversampling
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
        case "disc":
            draw.ellipse((0, 0, size - 1, size - 1), fill=255)
        case "tile":
            draw.rounded_rectangle(inside, size * 0.14, fill=255)
        case "hoop":
            draw.ellipse((0, 0, size - 1, size - 1), outline=255, width=round(pen * 1.6))
        case "struck":
            # The stroke is faint, so that the digit over it can still be read.
            draw.line([size * 0.16, size * 0.84, size * 0.84, size * 0.16], fill=130, width=round(pen * 1.4))
            draw.ellipse((0, 0, size - 1, size - 1), outline=255, width=round(pen * 1.6))
        case "digit":
            canvas = _draw_text(size, text, _DIGIT_SIZE, (0.5, 0.5), 0.66)
        case "small digit":
            canvas = _draw_text(size, text, _DIGIT_SIZE * 0.42, (0.2, 0.5), 0.28)
        case "note":
            canvas = _draw_text(size, text, 0.82, (0.5, 0.5), 0.68)
        case "label":
            canvas = _draw_text(size, text, 0.66, (0.5, 0.5), 0.82)
    return cv2.resize(np.asarray(canvas), (side, side), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


@lru_cache(maxsize=64)
def draw_halo(shape: Shape, text: str, side: int) -> Floats:
    """Return the coverage of a shape with a rim all round it."""
    width = max(round(side * _HALO_WIDTH), 1) * 2 + 1
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
    in_bytes = cv2.convertScaleAbs(draw_sprite(shape, text, side), alpha=255)  # These are dilated four times as fast.
    halo = cv2.dilate(in_bytes, pen).astype(np.float32) / 255
    if shape == "dashed":  # The user is asked to look at what is written inside, perhaps near the edge.
        inside = slice(side // 10, side - side // 10)
        halo[inside, inside] = 0
    return halo


def clear_sum_corner(shape: Shape, sprite: Floats) -> Floats:
    """Return a sprite that leaves a cage's sum free. A border has a gap there, and a corner or a digit moves aside."""
    if shape == "corner":
        return sprite[:, ::-1].copy()
    if shape == "digit":
        spare = len(sprite) // 4
        lowered = np.pad(sprite, ((spare, 0), (spare // 2, spare - spare // 2)))
        return np.asarray(cv2.resize(lowered, sprite.shape, interpolation=cv2.INTER_AREA), np.float32)
    cleared, (across, down) = sprite.copy(), SUM_CORNER
    cleared[: round(len(sprite) * down), : round(len(sprite) * across)] = 0
    return cleared


def _draw_text(size: int, text: str, font_share: float, centre: tuple[float, float], max_width: float) -> Image.Image:
    """Draw a text around a centre. One that would be wider than `max_width`, such as 16 or W, is narrowed to that."""
    font = get_typeface(round(size * font_share))
    left, top, right, bottom = font.getbbox(text)
    width = max(round((right - left) / max_width), size)
    canvas = Image.new("L", (width, size))
    origin = width * centre[0] - (left + right) / 2, size * centre[1] - (top + bottom) / 2
    ImageDraw.Draw(canvas).text(origin, text, 255, font)
    canvas = canvas.resize((size, size), Image.Resampling.BOX)
    grow = max(round(size * 0.022), 1) | 1  # Aileron's regular weight is too light for a photo.
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (grow, grow))
    if ink := canvas.getbbox():  # Thickening the blank around the text would take most of the time.
        box = ink[0] - grow, ink[1] - grow, ink[2] + grow, ink[3] + grow
        canvas.paste(Image.fromarray(cv2.dilate(np.asarray(canvas.crop(box)), pen)), box)
    return canvas
