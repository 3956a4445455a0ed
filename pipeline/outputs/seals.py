"""Tells the files that sudokulens wrote, and that nobody has changed since, from all others.

A name proves nothing, and editors copy a tag such as "Software" into the user's own work. So a picture or a clip ends
in a seal: the program's name and a checksum of all that comes before it. A PDF is known by its last object and trailer.
That object also says whether the PDF has answers drawn in, or is a clean copy to play on.
"""

import io
import re
import zlib
from collections.abc import Callable
from typing import BinaryIO

PDF_PRODUCER = "sudokulens"
PDF_OVERLAY_SUBJECT = "overlay"
_SEAL = re.compile(rb"sudokulens ([0-9a-f]{8})")
_SEAL_BYTES = 19
_TAIL_BYTES = 128
_JPEG_END, _JPEG_COMMENT = b"\xff\xd9", b"\xff\xfe"
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_PDF_TRAILER = re.compile(rb"trailer\n<<\n/Size \d+\n/Root \d+ 0 R\n/Info \d+ 0 R\n>>\nstartxref\n(\d+)\n%%EOF\n\Z")
"""How pydyf ends a file. A viewer that saves a filled form or a note adds a trailer of its own, or writes all anew."""
_PDF_LAST_OBJECT = f"/Producer ({PDF_PRODUCER})>>\nendobj\n".encode()
_PDF_OVERLAY_LAST_OBJECT = f"/Subject ({PDF_OVERLAY_SUBJECT})".encode() + _PDF_LAST_OBJECT


def seal(content: bytes, suffix: str) -> bytes:
    """Return a file of a type such as ".jpg" with its seal, in a place that viewers of that type pass over."""
    return _SEALERS[suffix.lower()](content)


def is_own_output(stream: BinaryIO) -> bool:
    """Tell whether a seekable file is exactly as sudokulens wrote it."""
    return _is_sealed(stream, _PDF_LAST_OBJECT)


def is_own_overlay(stream: BinaryIO) -> bool:
    """Tell whether a seekable file is sudokulens's unchanged output, and is no clean copy from `print`."""
    return _is_sealed(stream, _PDF_OVERLAY_LAST_OBJECT)


def _is_sealed(stream: BinaryIO, pdf_ending: bytes) -> bool:
    """A PDF counts only if its last object has this ending."""
    size = stream.seek(0, io.SEEK_END)
    tail_start = stream.seek(max(size - _TAIL_BYTES, 0))
    tail = stream.read()
    if found := _SEAL.search(tail):
        stream.seek(0)
        is_intact = zlib.crc32(stream.read(tail_start + found.start())) == int(found[1], 16)
        # After the seal there is only what its format needs to end the file.
        after = tail[found.end() :]
        return is_intact and (after in (b"", b"\0", _JPEG_END) or after[4:] == _PNG_END)
    if trailer := _PDF_TRAILER.search(tail):
        objects_end = min(int(trailer[1]), size)
        stream.seek(max(objects_end - len(pdf_ending), 0))
        return stream.read(len(pdf_ending)) == pdf_ending
    return False


def _append_seal(content: bytes) -> bytes:
    return content + b"sudokulens %08x" % zlib.crc32(content)


def _seal_jpeg(content: bytes) -> bytes:
    header = _JPEG_COMMENT + (2 + _SEAL_BYTES).to_bytes(2, "big")
    return _append_seal(content.removesuffix(_JPEG_END) + header) + _JPEG_END


def _seal_png(content: bytes) -> bytes:
    chunk_type, keyword = b"tEXt", b"Software\0"
    length = len(keyword) + _SEAL_BYTES
    sealed = _append_seal(content.removesuffix(_PNG_END) + length.to_bytes(4, "big") + chunk_type + keyword)
    chunk_checksum = zlib.crc32(sealed[-len(chunk_type) - length :])
    return sealed + chunk_checksum.to_bytes(4, "big") + _PNG_END


def _seal_webp(content: bytes) -> bytes:
    """The seal gets a chunk of its own, padded to an even length, and the file's stated size grows by that."""
    header, padding = b"SEAL" + _SEAL_BYTES.to_bytes(4, "little"), b"\0"
    chunks = content[8:] + header
    size = len(chunks) + _SEAL_BYTES + len(padding)
    return _append_seal(b"RIFF" + size.to_bytes(4, "little") + chunks) + padding


def _seal_mp4(content: bytes) -> bytes:
    return _append_seal(content + (8 + _SEAL_BYTES).to_bytes(4, "big") + b"free")


_SEALERS: dict[str, Callable[[bytes], bytes]] = {
    ".jpg": _seal_jpeg,
    ".jpeg": _seal_jpeg,
    ".png": _seal_png,
    ".webp": _seal_webp,
    ".mp4": _seal_mp4,
    # These say where their pixels lie, so no viewer looks at bytes after the end.
    ".tif": _append_seal,
    ".tiff": _append_seal,
    ".bmp": _append_seal,
    ".pdf": lambda content: content,
}
