"""Takes the arrays that a program passes in. Nothing here needs Pillow."""

from typing import TypeGuard

import cv2
import numpy as np

from ..errors import NoGridError, UnreadableError
from ..puzzle.layout import SIZES
from ..text import files as say
from .arrays import Pixels
from .limits import MAX_JPEG_PIXELS, check_pixels

_DARKEST_WHITE = 160
"""Ink from this grey level up counts as white."""


def is_array(picture: object) -> TypeGuard[Pixels]:
    """Tell whether a source is a NumPy array."""
    return isinstance(picture, np.ndarray)


def copy_array(picture: Pixels) -> Pixels:
    """Return a BGR copy of a grey, BGR or BGRA array."""
    array = picture[..., 0] if picture.ndim == 3 and picture.shape[2] == 1 else picture
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or not array.size or array.dtype.kind not in "buif":
        raise UnreadableError(say.ARRAY_IS_NO_PICTURE(shape=str(picture.shape), type=picture.dtype))
    if array.shape in [(size, size) for size in SIZES]:
        raise NoGridError(say.ARRAY_OF_DIGITS())
    check_pixels(array.shape[1], array.shape[0], MAX_JPEG_PIXELS)
    array = np.array(to_eight_bits(array), order="C")
    if array.shape[2:] == (4,):
        return _put_on_paper(np.array(array[..., :3]), array[..., 3:])
    return cv2.cvtColor(array, cv2.COLOR_GRAY2BGR) if array.ndim == 2 else array


def to_eight_bits(array: Pixels) -> Pixels:
    """Return an array of any numeric type with levels from 0 to 255."""
    if array.dtype == np.uint8:
        return array
    values = np.nan_to_num(array.astype(np.float32), posinf=0, neginf=0)
    top = float(values.max())
    white = 1 if top <= 1 else max(top, 255)
    return np.asarray(np.clip(values * (255 / white) + 0.5, 0, 255).astype(np.uint8))


def choose_paper(drawn: Pixels, pixel_count: int) -> int:
    """Return the grey level for a picture's transparent parts: white, unless what is drawn is sparse and white.

    `drawn` counts the pixels that are not transparent, for each grey level.
    """
    is_white = drawn[:_DARKEST_WHITE].sum() < 0.02 * drawn.sum()
    return 0 if is_white and drawn.sum() < pixel_count / 2 else 255


def _put_on_paper(colours: Pixels, opacity: Pixels) -> Pixels:
    if opacity.min() == 255:
        return colours
    drawn = np.bincount(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)[opacity[..., 0] > 0], minlength=256)
    weight = opacity.astype(np.uint16)
    blended = colours * weight + choose_paper(drawn, opacity.size) * (255 - weight)
    return np.asarray(((blended + 127) // 255).astype(np.uint8))
