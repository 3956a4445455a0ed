"""Opening an input, and telling from its first bytes what it is."""

import io
import stat
from pathlib import Path
from typing import BinaryIO

from ..errors import UnreadableError
from .limits import check_bytes

Stored = Path | bytes
"""A file, or its content."""

FORMAT_NAMES = "JPEG, HEIC, AVIF, PNG, WebP, TIFF, BMP, GIF or PDF"
_HEAD = 1024
_SIGNATURES = {
    "JPEG": (b"\xff\xd8\xff",),
    "PNG": (b"\x89PNG",),
    "GIF": (b"GIF87a", b"GIF89a"),
    "TIFF": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
}
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def opened(stored: Stored) -> BinaryIO:
    """A seekable stream that is neither empty nor over the size limit."""
    if isinstance(stored, bytes):
        stream: BinaryIO = io.BytesIO(stored)
        size = len(stored)
    else:
        stream, size = _opened_file(stored)
    try:
        if not size:
            raise UnreadableError("The file is empty. Copy or save it again.")
        check_bytes(size)
    except Exception:
        stream.close()
        raise
    return stream


def drained(stream: BinaryIO) -> bytes:
    """All that a pipe has to give, up to the size limit."""
    import tempfile

    # An endless pipe fills a temporary file, not memory, before it is refused.
    with tempfile.SpooledTemporaryFile(32 * 2**20) as spool:
        try:
            while chunk := stream.read(2**20):
                spool.write(chunk)
                check_bytes(spool.tell())
        except OSError as error:
            raise UnreadableError(f"The input cannot be read: {error.strerror}. Save it as a file.") from error
        spool.seek(0)
        return spool.read()


def format_of(stream: BinaryIO) -> str | None:
    """Pillow's name for the picture format, or PDF; None for anything else, which may be text."""
    head = stream.read(_HEAD)
    stream.seek(0)
    for name, signatures in _SIGNATURES.items():
        if head.startswith(signatures):
            return name
    if head.startswith(b"BM") and head[15:18] == b"\0\0\0":
        return "BMP"
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return "WEBP"
    if head[4:8] == b"ftyp":
        brands = head[8 : int.from_bytes(head[:4])]
        if b"avif" in brands or b"avis" in brands:
            return "AVIF"
        return "HEIF" if any(brand in brands for brand in _HEIF_BRANDS) else None
    return "PDF" if b"%PDF-" in head else None


def _opened_file(path: Path) -> tuple[BinaryIO, int]:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError("This is a folder. Name a file in it.")
        if stat.S_ISREG(status.st_mode):
            return path.open("rb"), status.st_size
        with path.open("rb") as pipe:
            content = drained(pipe)
        return io.BytesIO(content), len(content)
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UnreadableError("There is no such file. Check the name and the folder.") from error
    except OSError as error:
        raise UnreadableError(
            f"The file cannot be opened: {error.strerror}. Check its name and permissions."
        ) from error
