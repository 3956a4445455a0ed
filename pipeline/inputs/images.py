"""Picture files, Pillow images and arrays -> BGR pixels as a viewer shows them."""

from __future__ import annotations

import importlib
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image

from ..arrays import Pixels
from ..errors import SudokuLensError, TooLargeError, UnreadableError
from .files import Stored, opened
from .limits import MAX_JPEG_PIXELS, MAX_PAGES, MAX_PIXELS, check_pages, check_pixels

_ENOUGH_PIXELS = 1_900_000
"""A JPEG is decoded at a half, a quarter or an eighth of its size if that leaves this many."""
_LARGEST_WORKING_COPY = 16_000_000
_STRIP_PIXELS = 250_000
"""Converted at a time. A strip that stays in the processor's cache is three times as fast as a whole photo."""
_ORIENTATION_TAG = 0x0112
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)
# Decoders are named directly: `Image.open` refuses 200 megapixels unless a process-wide setting is changed.
_DECODERS = {
    "JPEG": ("PIL.JpegImagePlugin", "JpegImageFile"),
    "PNG": ("PIL.PngImagePlugin", "PngImageFile"),
    "GIF": ("PIL.GifImagePlugin", "GifImageFile"),
    "TIFF": ("PIL.TiffImagePlugin", "TiffImageFile"),
    "BMP": ("PIL.BmpImagePlugin", "BmpImageFile"),
    "WEBP": ("PIL.WebPImagePlugin", "WebPImageFile"),
    "AVIF": ("PIL.AvifImagePlugin", "AvifImageFile"),
    "HEIF": ("pillow_heif", "HeifImageFile"),
}
_OVERLAY_SUFFIXES = {"JPEG": ".jpg", "HEIF": ".jpg", "AVIF": ".jpg", "WEBP": ".webp"}
_DECODING = threading.RLock()
"""Silencing Pillow's warnings changes process-wide state, so one thread decodes at a time."""


@dataclass(frozen=True, eq=False)
class Photo:
    """`pixels` may be a reduced copy of a picture whose own (width, height) is `size`; `full()` never is.

    `suffix` is the file type that suits its overlay.
    """

    pixels: Pixels
    size: tuple[int, int]
    full: Callable[[], Pixels]
    suffix: str = ".png"

    @classmethod
    def of(cls, pixels: Pixels, suffix: str = ".png") -> Photo:
        return cls(_working_copy(pixels), (pixels.shape[1], pixels.shape[0]), lambda: pixels, suffix)

    def within(self, longest_side: int) -> Pixels:
        """No larger than `longest_side` either way."""
        height, width = self.pixels.shape[:2]
        scale = min(longest_side / max(height, width), 1)
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        return cv2.resize(self.pixels, size, interpolation=cv2.INTER_AREA)

    def sharper(self) -> Photo | None:
        """A less reduced copy, if there is one."""
        if self.pixels.shape[1] == self.size[0] or self.pixels.size // 3 > _LARGEST_WORKING_COPY // 4:
            return None
        return Photo.of(self.full(), self.suffix)


def tiff_page_count(stream: BinaryIO) -> int:
    """Only a TIFF has pages. Other formats' further frames are animation, thumbnails or depth maps."""
    with _decoding("TIFF"):
        image = _header(stream, "TIFF")
        for count in range(1, MAX_PAGES + 2):
            try:
                image.seek(count)
            except EOFError:
                break
    check_pages(count)
    return count


def decoded(stored: Stored, format_name: str, page: int) -> Photo:
    suffix = _OVERLAY_SUFFIXES.get(format_name, ".png")
    pixels, size = _decoded(stored, format_name, page, reduce=format_name == "JPEG")
    if pixels.shape[1] == size[0]:
        return Photo.of(pixels, suffix)
    return Photo(pixels, size, cache(lambda: _decoded(stored, format_name, page, reduce=False)[0]), suffix)


def from_memory(picture: object) -> Photo:
    """From a Pillow image, or a grey, BGR or BGRA array."""
    if isinstance(picture, Image.Image):
        check_pixels(*picture.size, MAX_JPEG_PIXELS)
        with _decoding(picture.format or "image"):
            return Photo.of(_bgr(_upright(picture)))
    if not isinstance(picture, np.ndarray):
        raise TypeError(f"Expected a path, bytes, a Pillow image, an array or a Board, not {type(picture).__name__}.")
    array = picture[..., 0] if picture.ndim == 3 and picture.shape[2] == 1 else picture
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or not array.size or array.dtype.kind not in "buif":
        raise UnreadableError(
            f"An array of shape {picture.shape} and type {picture.dtype} is no picture. Pass grey or BGR."
        )
    check_pixels(array.shape[1], array.shape[0], MAX_JPEG_PIXELS)
    array = np.ascontiguousarray(_eight_bit(array))
    if array.shape[2:] == (4,):
        return Photo.of(_bgr(Image.fromarray(cv2.cvtColor(array, cv2.COLOR_BGRA2RGBA))))
    return Photo.of(cv2.cvtColor(array, cv2.COLOR_GRAY2BGR) if array.ndim == 2 else array)


def _decoded(stored: Stored, format_name: str, page: int, reduce: bool) -> tuple[Pixels, tuple[int, int]]:
    with opened(stored) as stream, _decoding(format_name):
        image = _header(stream, format_name)
        if page > 1:
            image.seek(page - 1)
        width, height = image.size
        check_pixels(width, height, MAX_JPEG_PIXELS if format_name == "JPEG" else MAX_PIXELS)
        if not reduce:
            pixels = _bgr(_upright(image))
            return pixels, (pixels.shape[1], pixels.shape[0])
        shrink = max((width * height / _ENOUGH_PIXELS) ** 0.5, 1)
        image.draft(None, (max(int(width / shrink), 1), max(int(height / shrink), 1)))
        return _bgr(_upright(image)), (height, width) if _orientation(image) in _SIDEWAYS else (width, height)


def _header(stream: BinaryIO, format_name: str) -> Image.Image:
    module, name = _DECODERS[format_name]
    image: Image.Image = getattr(importlib.import_module(module), name)(stream)
    return image


@contextmanager
def _decoding(format_name: str) -> Iterator[None]:
    with _DECODING, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            yield
        except SudokuLensError:
            raise
        except (MemoryError, Image.DecompressionBombError) as error:
            raise TooLargeError("The picture is too large to decode. Crop it, or save a smaller copy.") from error
        except Exception as error:  # Decoders raise nearly every built-in type for one damage or another.
            cause = " ".join(str(error).split()) or type(error).__name__
            raise UnreadableError(
                f"The {format_name} file is damaged or incomplete ({cause}). Copy or save it again."
            ) from error


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(_ORIENTATION_TAG, 1))
    except Exception:  # Broken metadata is no reason to refuse good pixels.
        return 1


def _upright(image: Image.Image) -> Image.Image:
    # The TIFF and HEIF decoders turn the pixels themselves and then reset the tag, so load before asking.
    image.load()
    turn = _TO_UPRIGHT.get(_orientation(image))
    return image if turn is None else image.transpose(turn)


def _bgr(image: Image.Image) -> Pixels:
    if image.mode == "F" or image.mode.startswith("I"):
        return cv2.cvtColor(_eight_bit(np.asarray(image)), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = _on_paper(image.convert("RGBA"))
    if image.mode != "RGB":
        image = image.convert("RGB")
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    rows = max(_STRIP_PIXELS // image.width, 1)
    for top in range(0, image.height, rows):  # In strips, so that a huge picture is held twice, not four times.
        strip = image if rows >= image.height else image.crop((0, top, image.width, min(top + rows, image.height)))
        pixels[top : top + rows] = np.frombuffer(strip.tobytes("raw", "BGR"), np.uint8).reshape(-1, image.width, 3)
    return pixels


def _on_paper(image: Image.Image) -> Image.Image:
    """Transparent parts become white, unless what is drawn is itself sparse and white."""
    drawn = np.array(image.convert("L").histogram(image.getchannel("A")))
    white_ink = drawn[:160].sum() < 0.02 * drawn.sum() < 0.01 * image.width * image.height
    paper = Image.new("RGB", image.size, "black" if white_ink else "white")
    paper.paste(image, mask=image)
    return paper


def _eight_bit(array: Pixels) -> Pixels:
    if array.dtype == np.uint8:
        return array
    values = np.nan_to_num(array.astype(np.float32), posinf=0, neginf=0)
    top = float(values.max())
    white = 1 if top <= 1 else 255 if top <= 255 else top
    return np.asarray(np.clip(values * (255 / white) + 0.5, 0, 255).astype(np.uint8))


def _working_copy(pixels: Pixels) -> Pixels:
    # OpenCV's remap takes no picture with a side of 32,767 or more.
    while pixels.size // 3 > _LARGEST_WORKING_COPY or max(pixels.shape) >= 2**15 - 1:
        half = max(pixels.shape[1] // 2, 1), max(pixels.shape[0] // 2, 1)
        pixels = cv2.resize(pixels, half, interpolation=cv2.INTER_LINEAR)
    return pixels
