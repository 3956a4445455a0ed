"""Decodes picture files, Pillow images and arrays into BGR pixels, turned as a viewer shows them."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from ..arrays import Pixels
from ..errors import NoGridError, SudokuLensError, TooLargeError, UnreadableError
from ..puzzle.layout import SIZES
from .files import Stored, open_stored
from .limits import MAX_JPEG_PIXELS, MAX_PAGES, MAX_PIXELS, check_pages, check_pixels
from .photo import Photo

_ENOUGH_PIXELS = 1_900_000
"""A JPEG is decoded at a half, a quarter or an eighth of its size if that leaves this many pixels."""
_STRIP_PIXELS = 250_000
"""The pixels converted at a time. A strip that stays in the processor's cache is three times as fast as a photo."""
_DECODING = threading.RLock()
"""Silencing Pillow's warnings changes process-wide state, so one thread decodes at a time."""


def count_tiff_pages(stream: BinaryIO) -> int:
    """Return how many pages a TIFF has. Other formats' further frames are animation, thumbnails or depth maps."""
    with _decoding("TIFF"):
        image = _open_header(stream, "TIFF")
        for count in range(1, MAX_PAGES + 2):
            try:
                image.seek(count)
            except EOFError:
                break
    check_pages(count)
    return count


def decode_picture(stored: Stored, format_name: str, page: int) -> Photo:
    """Decode one page of a picture file. A large JPEG is decoded at a reduced size until all of it is asked for."""
    pixels, size = _decode(stored, format_name, page, reduce=format_name == "JPEG")
    if pixels.shape[1] == size[0]:
        return Photo.of(pixels)
    return Photo(pixels, size, lambda: _decode(stored, format_name, page, reduce=False)[0])


def copy_pixels(picture: object) -> Pixels:
    """Return a BGR copy of a Pillow image, or of a grey, BGR or BGRA array."""
    if isinstance(picture, Image.Image):
        check_pixels(*picture.size, MAX_JPEG_PIXELS)
        with _decoding(picture.format or "image"):
            return _to_bgr(_turn_upright(picture.copy()))
    if not isinstance(picture, np.ndarray):
        raise TypeError(
            "Expected a path, bytes, a binary file, a Pillow image, an array, a Board, a Scan or a Result, "
            f"not {type(picture).__name__}. For rows of digits, use Board.from_rows."
        )
    array = picture[..., 0] if picture.ndim == 3 and picture.shape[2] == 1 else picture
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or not array.size or array.dtype.kind not in "buif":
        raise UnreadableError(
            f"An array of shape {picture.shape} and type {picture.dtype} is no picture. Pass grey or BGR."
        )
    if array.shape in [(size, size) for size in SIZES]:
        raise NoGridError("An array is taken as a picture. For an array of digits, pass Board.from_rows(array).")
    check_pixels(array.shape[1], array.shape[0], MAX_JPEG_PIXELS)
    array = np.array(_to_eight_bits(array), order="C")
    if array.shape[2:] == (4,):
        return _to_bgr(Image.fromarray(cv2.cvtColor(array, cv2.COLOR_BGRA2RGBA)))
    return cv2.cvtColor(array, cv2.COLOR_GRAY2BGR) if array.ndim == 2 else array


def _decode(stored: Stored, format_name: str, page: int, reduce: bool) -> tuple[Pixels, tuple[int, int]]:
    """Return the pixels, and the width and height that they would have if they were not reduced."""
    with open_stored(stored) as stream, _decoding(format_name):
        image = _open_header(stream, format_name)
        if page > 1:
            image.seek(page - 1)
        width, height = image.size
        check_pixels(width, height, MAX_JPEG_PIXELS if format_name == "JPEG" else MAX_PIXELS)
        if not reduce:
            pixels = _to_bgr(_turn_upright(image))
            return pixels, (pixels.shape[1], pixels.shape[0])
        shrink = max((width * height / _ENOUGH_PIXELS) ** 0.5, 1)
        image.draft(None, (max(int(width / shrink), 1), max(int(height / shrink), 1)))
        size_as_stored = image.size
        pixels = _to_bgr(_turn_upright(image))
        return pixels, (width, height) if image.size == size_as_stored else (height, width)


def _open_header(stream: BinaryIO, format_name: str) -> Image.Image:
    if format_name == "JPEG":
        # `Image.open` refuses a phone's 200 megapixels unless a process-wide setting is changed.
        return JpegImagePlugin.JpegImageFile(stream)
    if format_name == "HEIF":
        from pillow_heif import HeifImageFile

        return HeifImageFile(stream)  # type: ignore[no-untyped-call]
    return Image.open(stream, formats=[format_name])


@contextmanager
def _decoding(format_name: str) -> Iterator[None]:
    with _DECODING, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            yield
        except SudokuLensError:
            raise
        except Image.DecompressionBombError as error:
            raise TooLargeError(
                f"The picture is over the limit of {MAX_PIXELS // 10**6} megapixels. Crop it, or save a smaller copy."
            ) from error
        except UnidentifiedImageError as error:
            raise UnreadableError(f"The {format_name} file is damaged or incomplete. Copy or save it again.") from error
        except MemoryError as error:
            raise TooLargeError("The picture is too large to decode. Crop it, or save a smaller copy.") from error
        except Exception as error:  # Decoders raise nearly every built-in type for one damage or another.
            cause = " ".join(str(error).split()) or type(error).__name__
            raise UnreadableError(
                f"The {format_name} file is damaged or incomplete ({cause}). Copy or save it again."
            ) from error


def _turn_upright(image: Image.Image) -> Image.Image:
    """Apply the orientation tag to an image, in place."""
    image.load()
    with suppress(Exception):  # Broken metadata is no reason to refuse good pixels.
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _to_bgr(image: Image.Image) -> Pixels:
    if image.mode == "F" or image.mode.startswith("I"):
        return cv2.cvtColor(_to_eight_bits(np.asarray(image)), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = _put_on_paper(image.convert("RGBA"))
    if image.mode != "RGB":
        image = image.convert("RGB")
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    rows = max(_STRIP_PIXELS // image.width, 1)
    for top in range(0, image.height, rows):  # In strips, so that a huge picture is held twice, not four times.
        strip = image if rows >= image.height else image.crop((0, top, image.width, min(top + rows, image.height)))
        pixels[top : top + rows] = np.frombuffer(strip.tobytes("raw", "BGR"), np.uint8).reshape(-1, image.width, 3)
    return pixels


def _put_on_paper(image: Image.Image) -> Image.Image:
    """Transparent parts become white, unless what is drawn is itself sparse and white."""
    drawn = np.array(image.convert("L").histogram(image.getchannel("A")))
    white_ink = drawn[:160].sum() < 0.02 * drawn.sum() < 0.01 * image.width * image.height
    paper = Image.new("RGB", image.size, "black" if white_ink else "white")
    paper.paste(image, mask=image)
    return paper


def _to_eight_bits(array: Pixels) -> Pixels:
    if array.dtype == np.uint8:
        return array
    values = np.nan_to_num(array.astype(np.float32), posinf=0, neginf=0)
    top = float(values.max())
    white = 1 if top <= 1 else max(top, 255)
    return np.asarray(np.clip(values * (255 / white) + 0.5, 0, 255).astype(np.uint8))
