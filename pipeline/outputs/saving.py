"""Writes pictures: whole or not at all, and never over an input or a file of the user's."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ..errors import CannotWriteError
from ..text import files as say
from .seals import is_own_output, is_own_overlay, seal

if TYPE_CHECKING:
    from ..inputs.arrays import Pixels

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp")
_PILLOW_FORMATS = {".jpg": "jpeg", ".tif": "tiff"}
_QUALITY = 92
_LONGEST_WEBP = 16_383


def encode_picture(picture: Pixels, suffix: str, profile: bytes | None = None) -> bytes:
    """Return a picture file's content. It is made from bare pixels, so no metadata but the profile can come along."""
    import cv2

    suffix = suffix.lower()
    if suffix not in SUFFIXES:
        raise CannotWriteError(
            say.UNKNOWN_OVERLAY_TYPE(suffix=suffix or "a file without a type", known=", ".join(SUFFIXES))
        )
    if suffix == ".webp" and max(picture.shape) > _LONGEST_WEBP:
        raise CannotWriteError(say.TOO_LARGE_FOR_WEBP())
    if profile:
        with suppress(OSError, ValueError):  # A damaged profile is no reason to lose the picture.
            return _encode_with_profile(picture, suffix, profile)
    options = []
    if suffix in (".jpg", ".jpeg"):
        options = [cv2.IMWRITE_JPEG_QUALITY, _QUALITY]
    elif suffix == ".webp":
        options = [cv2.IMWRITE_WEBP_QUALITY, _QUALITY]
    done, content = cv2.imencode(suffix, picture, options)
    if not done:
        raise CannotWriteError(say.NOT_ENCODED(suffix=suffix))
    return content.tobytes()


def write_data_url(picture: Pixels, profile: bytes | None) -> str:
    """Return a picture as a JPEG in a data URL, for a page to show."""
    from base64 import b64encode

    return "data:image/jpeg;base64," + b64encode(encode_picture(picture, ".jpg", profile)).decode()


def _encode_with_profile(picture: Pixels, suffix: str, profile: bytes) -> bytes:
    """OpenCV 4 writes no profile. A BMP has no place for one, so its colours are converted instead."""
    from PIL import Image

    height, width = picture.shape[:2]
    image = Image.frombytes("RGB", (width, height), picture.reshape(-1).data, "raw", "BGR")
    if suffix == ".bmp":
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    format_name, content = _PILLOW_FORMATS.get(suffix, suffix[1:]), io.BytesIO()
    options = {"compression": "tiff_lzw"} if format_name == "tiff" else {"quality": _QUALITY, "compress_level": 1}
    image.save(content, format_name, icc_profile=profile, **options)
    return content.getvalue()


def write_atomically(content: bytes, path: Path) -> None:
    """Write a picture, a clip or a PDF, with its seal, so that a failure leaves any earlier file whole."""
    with replacing(path) as draft:
        draft.write_bytes(seal(content, path.suffix))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write to, which then takes the place of `path`. A failure leaves any earlier file whole."""
    draft = path.with_name(f".sudokulens-{os.urandom(6).hex()}.tmp")
    try:
        with explaining_write_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_char_device() or path.is_fifo():  # Renaming would replace the device itself.
                yield path
            else:
                yield draft
                draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def explaining_write_errors(path: Path) -> Iterator[None]:
    """Turn the system's errors into ones that name the file and the remedy."""
    try:
        yield
    except OSError as error:
        cause = say.FILE_IN_PATH() if isinstance(error, FileExistsError) else error.strerror
        template = say.NO_SPACE if error.errno in (errno.ENOSPC, errno.EDQUOT) else say.CANNOT_WRITE
        raise CannotWriteError(template(path=path, cause=cause)) from error


def check_writable(path: Path) -> None:
    """Raise now the error that writing a file at the end of a long run would, as far as that can be known."""
    import tempfile

    with explaining_write_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_char_device() and not path.is_fifo():
            tempfile.TemporaryFile(dir=path.parent).close()


def write_to_stream(content: bytes, suffix: str, stream: BinaryIO) -> None:
    """Write the same to a file that the caller has opened, and leave it open. `suffix` is the content's type."""
    try:
        stream.write(seal(content, suffix))
    except (OSError, TypeError, ValueError) as error:
        raise CannotWriteError(say.STREAM_NOT_WRITTEN(error=error)) from error


def identify_file(path: Path) -> tuple[int, int] | None:
    """Return a value that every name of one file shares, links included, or None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def refuse_input(path: Path, inputs: Iterable[Path]) -> None:
    """Raise an error if `path` is one of the inputs, under any name."""
    if (target := identify_file(path)) and any(identify_file(each) == target for each in inputs):
        raise CannotWriteError(say.IS_AN_INPUT(path=path))


def is_users_file(path: Path) -> bool:
    """Tell whether writing to `path` would destroy a file that is neither empty nor sudokulens's unchanged output."""
    # Unlike pathlib, os.path answers False for a name that no file can have. Writing to it then names the cause.
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    try:
        with path.open("rb") as stream:
            return bool(stream.read(1)) and not is_own_output(stream)
    except OSError:
        return True


def is_overlay_file(path: Path) -> bool:
    """Tell whether a file is an overlay that sudokulens wrote, and that nobody has changed since."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return is_own_overlay(stream)
    except OSError:
        return False


def remove_overlay(path: Path) -> None:
    """Remove a file only if it is sudokulens's unchanged overlay. A link to one is the user's."""
    if is_overlay_file(path) and not path.is_symlink():
        with explaining_write_errors(path):
            path.unlink(missing_ok=True)


def refuse_to_replace(path: Path, inputs: Iterable[Path], force: bool) -> None:
    """Raise an error if writing to `path` would replace an input or, without `force`, any other file of the user's."""
    refuse_input(path, inputs)
    if not force and is_users_file(path):
        raise CannotWriteError(say.NOT_OUR_FILE(path=path))
