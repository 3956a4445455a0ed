"""Stands in for `sudokulens.inputs.pictures`, whose decoders a browser does not have.

The browser decodes the file that is being opened before Python is called, and its pixels are fetched from there.
"""

from typing import BinaryIO

import browser
import cv2
import numpy as np

from sudokulens.errors import UnreadableError
from sudokulens.inputs.arrays import Pixels
from sudokulens.inputs.files import Stored
from sudokulens.inputs.limits import MAX_JPEG_PIXELS, check_pixels
from sudokulens.inputs.photo import Photo
from sudokulens.text import page as say

_ENOUGH_PIXELS = 1_900_000
"""A picture is halved for as long as that leaves this many pixels, as a JPEG is outside the browser."""
_MAX_SHARPEST_PIXELS = 4096**2
"""No copy is made with more pixels than this."""
_STRIP_PIXELS = 250_000
"""A picture is fetched in strips, since WebAssembly never gives back memory that it has once needed."""
_COMMON_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP")


def decode_picture(stored: Stored, format_name: str, frame: int) -> Photo:
    """Return the picture that the browser has decoded."""
    picture = browser.services.get_picture()
    if picture is None and format_name in _COMMON_FORMATS:
        raise UnreadableError(say.BROWSER_FOUND_DAMAGE(format=format_name))
    if picture is None:
        raise UnreadableError(say.BROWSER_LACKS_FORMAT(format=format_name))
    size = picture.width, picture.height
    check_pixels(*size, MAX_JPEG_PIXELS)

    working = full = 1
    while size[0] * size[1] >= _ENOUGH_PIXELS * (2 * working) ** 2:
        working *= 2
    while size[0] * size[1] > _MAX_SHARPEST_PIXELS * full**2:
        full *= 2
    return Photo(_fetch_pixels(size, working), size, lambda: _fetch_pixels(size, full))


def list_tiff_pages(stream: BinaryIO) -> list[int]:
    """Return the first page alone, which is all that a browser shows."""
    return [0]


def _fetch_pixels(size: tuple[int, int], reduction: int) -> Pixels:
    """Return the picture that has some size, with each side reduced by a power of two."""
    width, height = (-(-side // reduction) for side in size)
    # A canvas halves a picture exactly. To reduce it further, it would keep a copy of its own at each size between.
    excess = max(reduction // 2, 1)
    rows = max(_STRIP_PIXELS // (width * excess**2), 1)
    pixels = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, rows):
        strip = pixels[top : top + rows]
        rgba = np.empty((len(strip) * excess, width * excess, 4), np.uint8)
        browser.services.draw_rows(rgba, top * excess, height * excess)
        if excess > 1:
            rgba = cv2.resize(rgba, (width, len(strip)), interpolation=cv2.INTER_AREA)
        strip[:] = cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGR)
    return pixels
