"""Reads the one fact about an MP4 or QuickTime file that OpenCV does not give: how long it plays."""

import io
import struct
from typing import BinaryIO

_MAX_BOXES = 100
"""The movie's header is among the first few boxes, so a damaged file need not be searched to its end."""


def read_playing_time(stream: BinaryIO) -> float | None:
    """Return the seconds that a player shows, after any trimming. A damaged file, or another kind, gives None."""
    end = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    if not (_enter_box(stream, b"moov", end) and _enter_box(stream, b"mvhd", end)):
        return None
    header = stream.read(32)
    if len(header) < 32:
        return None
    # After the version and the flags come two dates. Version 1 gives them, and the duration, twice as many bytes.
    ticks_per_second, ticks = struct.unpack_from(">20xIQ" if header[0] == 1 else ">12xII", header)
    return ticks / ticks_per_second if ticks_per_second else None


def _enter_box(stream: BinaryIO, name: bytes, end: int) -> bool:
    """Pass over boxes until one has the name, and stop at its content. Tell whether there was one."""
    for _ in range(_MAX_BOXES):
        start, header = stream.tell(), stream.read(8)
        size = int.from_bytes(header[:4], "big")
        if size == 1:  # The size follows, in eight bytes.
            size = int.from_bytes(stream.read(8), "big")
        if header[4:] == name:
            return True
        if not 8 <= size <= end - start:
            return False
        stream.seek(start + size)
    return False
