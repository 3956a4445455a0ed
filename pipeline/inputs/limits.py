"""The stated limits. Each lies well above what people bring, and those on size are checked before any decoding."""

from ..errors import TooLargeError
from ..text import files as say

MAX_BYTES = 256 * 2**20
MAX_JPEG_PIXELS = 256_000_000
"""The most pixels in a JPEG. Phones go to 200 million."""
MAX_PIXELS = 160_000_000
"""Other formats cannot be decoded at a reduced size, and Pillow itself refuses some of them at 179 million."""
MAX_SIDE = 65_500
MAX_PAGES = 1_000
MAX_SCANS = 200
"""The most passes of a progressive JPEG. Each goes over the whole picture, however few bytes it has. Ten is usual."""
MAX_RENDER_SECONDS = 20
"""The time that one page of a PDF may take to draw. A page of a book takes about a tenth of a second."""
MAX_RENDER_BYTES = 4 * 2**30
"""The memory that it may take, on systems that can set such a limit."""
MAX_SLOW_PAGES = 3
"""After this many pages in a row have run out of time, the rest of the file is not tried."""
MAX_SEARCH_SECONDS = 30
"""After this long without a puzzle, the page and the site begin no further page of a document."""
MAX_VIDEO_PIXELS = 4096 * 2304
MAX_VIDEO_MINUTES = 10
MAX_VIDEO_FRAMES = 36_000
MAX_VIDEO_PUZZLES = 100
"""A frame is kept for each puzzle of a video, and for each grid that was too blurred to be known again."""


def check_bytes(count: int) -> None:
    """Refuse a file of too many bytes."""
    if count > MAX_BYTES:
        raise TooLargeError(say.FILE_TOO_LARGE(limit=MAX_BYTES >> 20))


def check_pixels(width: int, height: int, limit: int = MAX_PIXELS) -> None:
    """Refuse a picture of too many pixels."""
    if width * height > limit or max(width, height) > MAX_SIDE:
        raise TooLargeError(say.PICTURE_TOO_LARGE(width=width, height=height, megapixels=limit // 10**6, side=MAX_SIDE))


def check_scans(count: int) -> None:
    """Refuse a progressive JPEG of too many passes."""
    if count > MAX_SCANS:
        raise TooLargeError(say.TOO_MANY_PASSES(count=count, limit=MAX_SCANS))


def check_pages(count: int) -> None:
    """Refuse a document of too many pages."""
    if count > MAX_PAGES:
        raise TooLargeError(say.TOO_MANY_PAGES(limit=MAX_PAGES))


def check_video(width: int, height: int, frames: int, rate: float) -> None:
    """Refuse a video whose frames are too large or too many."""
    if width * height > MAX_VIDEO_PIXELS:
        raise TooLargeError(say.FRAMES_TOO_LARGE(width=width, height=height))
    if frames > min(MAX_VIDEO_FRAMES, MAX_VIDEO_MINUTES * 60 * rate):
        raise TooLargeError(say.VIDEO_TOO_LONG(minutes=MAX_VIDEO_MINUTES, frames=MAX_VIDEO_FRAMES))


def check_video_puzzles(count: int) -> None:
    """Refuse a video that shows too many puzzles."""
    if count > MAX_VIDEO_PUZZLES:
        raise TooLargeError(say.TOO_MANY_GRIDS(limit=MAX_VIDEO_PUZZLES))
