"""Stands in for `sudokulens.images.pictures` and `sudokulens.images.pdf`, whose decoders a browser does not have.

The browser decodes the file that is being opened before Python is called, and its pixels are fetched from there.
"""

from typing import BinaryIO, NoReturn

import cv2
import numpy as np
from browser import get_picture

from sudokulens.arrays import Pixels
from sudokulens.errors import UnreadableError
from sudokulens.images.files import Stored
from sudokulens.images.limits import MAX_JPEG_PIXELS, check_pixels
from sudokulens.images.photo import Photo

_ENOUGH_PIXELS = 1_900_000
"""A picture is halved for as long as that leaves this many pixels, as a JPEG is outside the browser."""
_MAX_CANVAS_PIXELS = 4096**2
"""Safari on iOS has no larger canvas."""
_COMMON_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP")


def decode_picture(stored: Stored, format_name: str, frame: int) -> Photo:
    """Return the picture that the browser has decoded."""
    picture = get_picture()
    if picture is None and format_name in _COMMON_FORMATS:
        raise UnreadableError(f"The {format_name} file is damaged, incomplete or too large. Copy or save it again.")
    if picture is None:
        raise UnreadableError(
            f"This browser cannot open this {format_name} file. Save it as JPEG, or take a screenshot."
        )
    size = picture.width, picture.height
    check_pixels(*size, MAX_JPEG_PIXELS)

    def draw(reduction: int) -> Pixels:
        width, height = (-(-side // reduction) for side in size)
        rgba = np.empty((height, width, 4), np.uint8)
        picture.draw(width, height).assign_to(rgba.reshape(-1))
        return cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGR)

    working = full = 1
    while size[0] * size[1] >= _ENOUGH_PIXELS * (2 * working) ** 2:
        working *= 2
    while size[0] * size[1] > _MAX_CANVAS_PIXELS * full**2:
        full *= 2
    return Photo(draw(working), size, lambda: draw(full))


def list_tiff_pages(stream: BinaryIO) -> list[int]:
    """Return the first page alone, which is all that a browser shows."""
    return [0]


def count_pdf_pages(stored: Stored) -> NoReturn:
    """Refuse a PDF."""
    raise UnreadableError("A PDF cannot be opened here. Take a screenshot of the puzzle, and choose that.")
