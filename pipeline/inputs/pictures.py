"""Decodes picture files and Pillow images into BGR pixels, turned as a viewer shows them."""

import logging
import math
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageFile, ImageOps, JpegImagePlugin
from PIL.ExifTags import Base

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from ..text import files as say
from .arrays import Pixels
from .files import Stored, open_stored, read_stored
from .from_arrays import choose_paper, to_eight_bits
from .limits import MAX_JPEG_PIXELS, MAX_PAGES, MAX_PIXELS, check_pages, check_pixels, check_scans
from .photo import Photo

_logger = logging.getLogger(__name__)

_ENOUGH_PIXELS = 1_900_000
"""A JPEG is decoded at a half, a quarter or an eighth of its size if that leaves this many pixels."""
_STRIP_PIXELS = 250_000
"""The pixels converted at a time. A strip that stays in the processor's cache is three times as fast as a photo."""
_BLOCK_BYTES = 4 * 2**20
"""The bytes that the JPEG decoder is given at a time. It is faster with a whole photo than with small pieces."""
_UPRIGHT = 1
_ROTATIONS: dict[object, int] = {3: cv2.ROTATE_180, 6: cv2.ROTATE_90_CLOCKWISE, 8: cv2.ROTATE_90_COUNTERCLOCKWISE}
"""The EXIF orientations that cameras write. OpenCV turns those faster than Pillow, which is left the mirrored ones."""
_END_MARK = b"\xff\xd9"
_SCAN_HEADER = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e][\x01-\x04]")
_FILLERS = (b"", bytes(range(1, 250)) * 8)
"""Two different things to put after the end of a JPEG that may have been cut short."""
_REDUCED_OR_MASK, _REDUCED = 0b101, 2
"""The bits of a TIFF's NewSubfileType, and the value of its older SubfileType, that mark a frame as no page."""
_MAX_THUMBNAIL_SIDE = 256
_DECODING = threading.RLock()
"""Silencing Pillow's warnings changes process-wide state, so one thread decodes at a time."""


class _Decoded(NamedTuple):
    """`size` is the width and height that the pixels would have if they were not reduced."""

    pixels: Pixels
    size: tuple[int, int]
    profile: bytes | None


def list_tiff_pages(stream: BinaryIO) -> list[int]:
    """Return the frames of a TIFF that are pages. Other formats' further frames are animation or depth maps."""
    pages, page_size = [], (0, 0)
    with _decoding("TIFF"):
        image = _open_header(stream, "TIFF")
        for frame in range(2 * MAX_PAGES + 2):
            try:
                image.seek(frame)
            except EOFError:
                break
            if not _is_thumbnail(image, page_size):
                pages.append(frame)
                page_size = image.size
    check_pages(max(len(pages), frame // 2))
    return pages or [0]


def decode_picture(stored: Stored, format_name: str, frame: int) -> Photo:
    """Decode one frame of a picture file. A large JPEG is decoded at a reduced size until all of it is asked for."""
    is_jpeg = format_name == "JPEG"
    try:
        pixels, size, profile = _decode(stored, format_name, frame, reduce=is_jpeg)
    except UnreadableError:
        if not is_jpeg or not _lacks_only_end_mark(content := read_stored(stored)):
            raise
        stored = content + _END_MARK
        pixels, size, profile = _decode(stored, format_name, frame, reduce=True)
    if pixels.shape[1] == size[0]:
        return replace(Photo.of(pixels), profile=profile)
    return Photo(pixels, size, lambda: _decode(stored, format_name, frame, reduce=False).pixels, profile)


def copy_image(picture: object) -> tuple[Pixels, bytes | None]:
    """Return a BGR copy of a Pillow image, and its colour profile."""
    if not isinstance(picture, Image.Image):
        raise TypeError(
            "Expected a path, bytes, a binary file, a Pillow image, an array, a Board, a Scan or a Result, "
            f"not {type(picture).__name__}. For rows of digits, use Board.from_rows."
        )
    check_pixels(*picture.size, MAX_JPEG_PIXELS)
    is_closed = isinstance(picture, ImageFile.ImageFile) and not picture.fp
    try:
        with _decoding(picture.format or "image"):
            return _to_bgr(_turn_upright(picture.copy())), _get_profile(picture)
    except UnreadableError as error:
        if is_closed:
            raise UnreadableError(say.IMAGE_CLOSED()) from error
        raise


def _is_thumbnail(image: Image.Image, page_size: tuple[int, int]) -> bool:
    """Tell whether a TIFF's frame is tagged as a reduced copy or a mask, or is a tiny likeness of the page before."""
    tags = image.getexif()
    if tags.get(Base.NewSubfileType, 0) & _REDUCED_OR_MASK or tags.get(Base.SubfileType) == _REDUCED:
        return True
    if max(image.size) > min(_MAX_THUMBNAIL_SIDE, max(page_size) / 2):
        return False
    return math.isclose(image.width / image.height, page_size[0] / page_size[1], rel_tol=0.05)


def _lacks_only_end_mark(content: bytes) -> bool:
    """A decoder takes what comes next for the pixels that a JPEG has lost. If none are, that changes nothing."""
    try:
        first, second = (_decode(content + filler + _END_MARK, "JPEG", 0, reduce=True) for filler in _FILLERS)
    except UnreadableError:
        return False
    return np.array_equal(first.pixels, second.pixels)


def _decode(stored: Stored, format_name: str, frame: int, reduce: bool) -> _Decoded:
    with open_stored(stored) as stream, _decoding(format_name):
        image = _open_header(stream, format_name)
        if frame:
            image.seek(frame)
        width, height = image.size
        check_pixels(width, height, MAX_JPEG_PIXELS if format_name == "JPEG" else MAX_PIXELS)
        if image.info.get("progressive"):
            check_scans(len(_SCAN_HEADER.findall(read_stored(stored))))
        if reduce:
            shrink = max(math.sqrt(width * height / _ENOUGH_PIXELS), 1)
            image.draft(None, (max(int(width / shrink), 1), max(int(height / shrink), 1)))
        size_as_stored = image.size
        pixels = _load_pixels(image)
        size = pixels.shape[1], pixels.shape[0]
        if reduce:
            size = (width, height) if size == size_as_stored else (height, width)
        return _Decoded(pixels, size, _get_profile(image))


def _load_pixels(image: Image.Image) -> Pixels:
    if isinstance(image, JpegImagePlugin.JpegImageFile) and image.mode == "RGB":
        orientation = _get_orientation(image)
        if orientation == _UPRIGHT:
            return _load_colour_jpeg(image)
        if orientation in _ROTATIONS:
            return cv2.rotate(_load_colour_jpeg(image), _ROTATIONS[orientation])
    return _to_bgr(_turn_upright(image))


def _load_colour_jpeg(image: JpegImagePlugin.JpegImageFile) -> Pixels:
    """Have Pillow decode straight into an array, since copying out of its own memory takes as long as decoding.

    OpenCV's decoder would be as fast, but it prints its warnings about a file on standard error.
    """
    # If a program has told Pillow to accept damaged files, the rows that are not decoded must not show old memory.
    # `np.zeros` would be slower, since it asks the system for fresh pages every time.
    padded = np.full((image.height, image.width, 4), 0, np.uint8)
    image.im = Image.frombuffer("RGBX", image.size, padded, "raw", "RGBX", 0, 1).im
    image.decodermaxblock = _BLOCK_BYTES
    image.load()
    image.close()  # Otherwise the image would keep the array alive.
    return cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR)


def _get_orientation(image: Image.Image) -> object:
    with suppress(Exception):  # Broken metadata is no reason to refuse good pixels.
        return image.getexif().get(Base.Orientation, _UPRIGHT)
    return _UPRIGHT


def _get_profile(image: Image.Image) -> bytes | None:
    """Return an image's ICC profile if it is one for RGB, since no other describes the decoded pixels."""
    profile = image.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and profile[16:20] == b"RGB " and profile[36:40] == b"acsp" else None


def _open_header(stream: BinaryIO, format_name: str) -> Image.Image:
    if format_name == "JPEG":
        return _open_jpeg_header(stream)
    if format_name == "HEIF":
        from pillow_heif import HeifImageFile

        return HeifImageFile(stream)  # type: ignore[no-untyped-call]
    return Image.open(stream, formats=[format_name])


def _open_jpeg_header(stream: BinaryIO) -> Image.Image:
    """Open a JPEG of any size, and leave it to the caller to check that. Pillow refuses a phone's 200 megapixels.

    Pillow's limit also guards the rest of the program, so it is lifted only for such a file, and only for its header.
    """
    start, limit = stream.tell(), Image.MAX_IMAGE_PIXELS
    with suppress(Image.DecompressionBombError):
        return JpegImagePlugin.JpegImageFile(stream)
    stream.seek(start)
    Image.MAX_IMAGE_PIXELS = None
    try:
        return JpegImagePlugin.JpegImageFile(stream)
    finally:
        Image.MAX_IMAGE_PIXELS = limit


@contextmanager
def _decoding(format_name: str) -> Iterator[None]:
    with _DECODING, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            yield
        except SudokuLensError:
            raise
        except Image.DecompressionBombError as error:
            raise TooLargeError(say.TOO_MANY_MEGAPIXELS(limit=MAX_PIXELS // 10**6)) from error
        except MemoryError as error:
            raise TooLargeError(say.TOO_LARGE_TO_DECODE()) from error
        except Exception as error:  # Decoders raise nearly every built-in type for one damage or another.
            _logger.info("The %s decoder failed: %r", format_name, error)
            message = say.TIFF_NOT_DECODED() if format_name == "TIFF" else say.PICTURE_DAMAGED(format=format_name)
            raise UnreadableError(message) from error


def _turn_upright(image: Image.Image) -> Image.Image:
    """Apply the orientation tag to an image, in place."""
    image.load()  # The TIFF and HEIF decoders apply the tag and reset it, so it is read only after decoding.
    with suppress(Exception):  # Broken metadata is no reason to refuse good pixels.
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _to_bgr(image: Image.Image) -> Pixels:
    if image.mode == "F" or image.mode.startswith("I"):
        return cv2.cvtColor(to_eight_bits(np.asarray(image)), cv2.COLOR_GRAY2BGR)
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
    drawn = np.array(image.convert("L").histogram(image.getchannel("A")))
    paper = Image.new("RGB", image.size, (choose_paper(drawn, image.width * image.height),) * 3)
    paper.paste(image, mask=image)
    return paper
