"""Reads video files, with the FFmpeg that OpenCV carries."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from ..errors import CannotWriteError, UnreadableError
from ..text import files as say
from ..text.message import Message
from .files import Stored, identify_format, open_stored, read_stored
from .limits import check_video
from .mp4 import read_playing_time

if TYPE_CHECKING:
    import cv2

    from .arrays import Pixels

# OpenCV is imported where it is used, so that a text file loads no image library.

VIDEO_SUFFIX = ".mp4"
_SIGNATURE = rb"\0.{3}(?:ftyp|moov|mdat|wide)|\x1a\x45\xdf\xa3|RIFF.{4}AVI "
"""MP4 and QuickTime; WebM and Matroska; AVI. FFmpeg is given nothing else, since it would follow a playlist's links."""
_USUAL_RATE, _MAX_RATE = 30.0, 480
_MIN_DECODED_SHARE = 0.9
"""A file's own count of its frames may be an estimate, so only a larger shortfall is damage."""


@dataclass(frozen=True, eq=False, repr=False)
class Clip:
    """A video that has not been decoded. `path` is where stored bytes were read from, so that it is not overwritten."""

    stored: Stored
    path: Path | None = None
    overlay_suffix: ClassVar[str] = ".jpg"
    """The file type that suits an overlay of one frame."""


class Frames:
    """The BGR frames of a clip, turned as a player shows them, at `rate` a second. They can be gone through once."""

    def __init__(self, capture: cv2.VideoCapture, playing_time: float | None) -> None:
        import cv2

        self._capture = capture
        rate = capture.get(cv2.CAP_PROP_FPS)
        self.rate = rate if 0 < rate <= _MAX_RATE else _USUAL_RATE
        self.warnings: tuple[Message, ...] = ()
        """Once the frames have ended, a sentence that says so if some were lost."""
        self._promised = int(capture.get(cv2.CAP_PROP_FRAME_COUNT)) if self.rate == rate else 0
        if playing_time:
            # A clip that was trimmed without recoding still holds, and counts, frames that are not played.
            self._promised = min(self._promised, round(playing_time * self.rate))
        width, height = (int(capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        check_video(width, height, self._promised, self.rate)

    def __iter__(self) -> Iterator[Pixels]:
        import cv2

        count, seconds = 0, 0.0
        while (frame := self._capture.read()[1]) is not None:
            count += 1
            # A phone films more slowly in dim light, so few frames may still reach the clip's end.
            seconds = max(count / self.rate, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 + 1 / self.rate)
            check_video(frame.shape[1], frame.shape[0], count, self.rate)
            yield frame
        if not count:
            raise UnreadableError(say.VIDEO_DAMAGED())
        if seconds < _MIN_DECODED_SHARE * self._promised / self.rate:
            self.warnings = (say.VIDEO_BREAKS_OFF(seconds=seconds),)


def is_video(stored: Stored) -> bool:
    """Tell a video file by its first bytes. A HEIC or AVIF picture begins like an MP4, and is none."""
    with open_stored(stored) as stream:
        return identify_format(stream) is None and bool(re.match(_SIGNATURE, stream.read(12), re.DOTALL))


@contextmanager
def open_frames(clip: Clip) -> Iterator[Frames]:
    """Open a clip for decoding. One that is past the limits is refused before any frame is decoded."""
    import cv2

    with ExitStack() as cleanup:
        cleanup.enter_context(silencing_opencv())
        path = clip.stored
        # OpenCV takes only a file's name, and on Windows only a plain one.
        if isinstance(path, bytes) or not str(path.absolute()).isascii():
            path = cleanup.enter_context(using_temporary_clip())
            _write_copy(clip, path)
        capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
        cleanup.callback(capture.release)
        if not capture.isOpened():
            raise UnreadableError(say.VIDEO_DAMAGED())
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        with path.open("rb") as stream:
            playing_time = read_playing_time(stream)
        yield Frames(capture, playing_time)


def _write_copy(clip: Clip, path: Path) -> None:
    content = read_stored(clip.stored)
    try:
        path.write_bytes(content)
    except OSError as error:
        message = say.VIDEO_NOT_COPIED(folder=path.parent.parent, cause=error.strerror)
        raise CannotWriteError(message) from error


@contextmanager
def using_temporary_clip() -> Iterator[Path]:
    """Give a path for a clip, in a folder that is deleted afterwards."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="sudokulens-") as folder:
        yield Path(folder, "clip" + VIDEO_SUFFIX)


@contextmanager
def silencing_opencv() -> Iterator[None]:
    """OpenCV and FFmpeg would print their own words about a damaged file, beside the error that is raised."""
    import cv2

    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    log = getattr(cv2.utils, "logging", cv2)  # OpenCV 4 has these functions at its top level.
    level = log.getLogLevel()
    log.setLogLevel(0)
    try:
        yield
    finally:
        log.setLogLevel(level)
