"""Writes video files, with the FFmpeg that OpenCV carries."""

from collections.abc import Iterable
from itertools import chain

import cv2

from ..errors import CannotWriteError
from ..inputs.arrays import Pixels
from ..inputs.clips import silencing_opencv, using_temporary_clip
from ..text import files as say


def encode_clip(frames: Iterable[Pixels], rate: float) -> bytes:
    """Return an MP4 file of some BGR frames. It holds MPEG-4 Part 2, since OpenCV comes with no encoder for H.264."""
    remaining = iter(frames)
    first = next(remaining)
    with silencing_opencv(), using_temporary_clip() as path:
        writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), rate, first.shape[1::-1])
        try:
            if not writer.isOpened():
                raise CannotWriteError(say.VIDEO_NOT_ENCODED())
            for frame in chain([first], remaining):
                writer.write(frame)
        finally:
            writer.release()
        # The writer tells of no failure, but a file that was cut short has no index, and does not open.
        written = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG)
        is_whole = written.isOpened()
        written.release()
        if not is_whole:
            raise CannotWriteError(say.VIDEO_NOT_WRITTEN(folder=path.parent.parent))
        return path.read_bytes()
