"""Opens an input, and tells from its first bytes what it is."""

import codecs
import io
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import UnreadableError
from ..text import files as say
from .limits import check_bytes

Stored = Path | bytes
"""A file, or its content."""

_HEAD_BYTES = 1024
# Pillow could tell these apart, but a text file must be recognised without loading it, and a truncated picture, which
# Pillow does not recognise at all, must be called damaged.
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM.{13}\0\0\0",
    "WEBP": rb"RIFF.{4}WEBP",
    "AVIF": rb".{4}ftyp(?:.{4}){0,8}avi[fs]",
    "HEIF": rb".{4}ftyp(?:.{4}){0,8}(?:hei[cxms]|hev[cx]|m[is]f1)",
    "PDF": rb".*%PDF-",
}
_NETPBM = rb"P[4-6]\s(?:#.*\n)*[1-9]\d+ [1-9]\d+\s"
"""A scanner's PBM, PGM or PPM file. Its pale, uncompressed pixels have few control bytes, and would pass for text."""
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ZIP_DIRECTORY_BYTES = 2**16
_CONTROL_BYTES = frozenset(range(32)) - frozenset(b"\t\n\v\f\r")
_MAX_CONTROL_KINDS = 12
"""Text has a few kinds of control byte at most. A kilobyte of compressed pixels has nearly all 27."""


def open_stored(stored: Stored) -> BinaryIO:
    """Return a seekable stream of a file that is neither empty nor over the size limit."""
    if isinstance(stored, bytes):
        stream: BinaryIO = io.BytesIO(stored)
        size = len(stored)
    else:
        stream, size = _open_file(stored)
    try:
        if not size:
            raise UnreadableError(say.EMPTY_FILE())
        check_bytes(size)
    except Exception:
        stream.close()
        raise
    return stream


def drain(stream: BinaryIO) -> bytes:
    """Return all that a pipe has to give, up to the size limit."""
    import tempfile

    # An endless pipe fills a temporary file, not memory, before it is refused.
    with tempfile.SpooledTemporaryFile(32 * 2**20) as spool:
        try:
            # Reading nothing shows the stream's type before a picture can fail to decode as text.
            if isinstance(stream.read(0), str):
                raise TypeError("The file is open as text. Open it as 'rb'.")
            while chunk := stream.read(2**20):
                spool.write(chunk)
                check_bytes(spool.tell())
        except OSError as error:
            raise UnreadableError(say.STREAM_NOT_READ(cause=error.strerror)) from error
        spool.seek(0)
        return spool.read()


def read_stored(stored: Stored) -> bytes:
    """Return a file's whole content, if it is neither empty nor over the size limit."""
    with open_stored(stored) as stream:
        return stream.read()


def identify_format(stream: BinaryIO) -> str | None:
    """Return Pillow's name for a picture's format, or "PDF". Anything else gives None, and may be text."""
    head = stream.read(_HEAD_BYTES)
    stream.seek(0)
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), None)


def refuse_office_file(stream: BinaryIO) -> None:
    """Raise an error that names the remedy if a file is a workbook, a document or an archive."""
    head = stream.read(_HEAD_BYTES)
    if head.startswith(_OLD_OFFICE):
        raise UnreadableError(say.OFFICE_FILE())
    if not head.startswith(_ZIP):
        return
    # An archive lists its members' names at its end.
    stream.seek(max(stream.seek(0, io.SEEK_END) - _ZIP_DIRECTORY_BYTES, 0))
    names = head + stream.read()
    if re.search(rb"xl/workbook|opendocument\.spreadsheet|Index/Tables/", names):
        raise UnreadableError(say.WORKBOOK())
    if re.search(rb"word/document|ppt/presentation|opendocument\.|application/epub", names):
        raise UnreadableError(say.OTHER_DOCUMENT())
    raise UnreadableError(say.ZIP_ARCHIVE())


def refuse_binary_file(stream: BinaryIO) -> None:
    """Raise an error if a file of no known format is no text either, as when a picture's first bytes are damaged."""
    stream.seek(0)
    head = stream.read(_HEAD_BYTES)
    is_scrambled = len(_CONTROL_BYTES.intersection(head)) > _MAX_CONTROL_KINDS and not _is_utf_16(head)
    if is_scrambled or re.match(_NETPBM, head):
        raise UnreadableError(say.DAMAGED_OR_UNKNOWN())


def _is_utf_16(head: bytes) -> bool:
    """Such text may hold any byte, but random bytes soon give half of a surrogate pair."""
    for encoding in ("utf-16-le", "utf-16-be"):
        with suppress(UnicodeError):
            codecs.getincrementaldecoder(encoding)().decode(head)
            return True
    return False


def _open_file(path: Path) -> tuple[BinaryIO, int]:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError(say.IS_A_FOLDER())
        if stat.S_ISREG(status.st_mode):
            return path.open("rb"), status.st_size
        with path.open("rb") as pipe:
            content = drain(pipe)
        return io.BytesIO(content), len(content)
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UnreadableError(say.NO_SUCH_FILE()) from error
    except OSError as error:
        raise UnreadableError(say.NOT_OPENED(cause=error.strerror)) from error
