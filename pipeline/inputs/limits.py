"""The stated limits. Each lies well above what people bring, and those on size are checked before any decoding."""

from ..errors import TooLargeError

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
MAX_VIDEO_PIXELS = 4096 * 2304
MAX_VIDEO_MINUTES = 10
MAX_VIDEO_FRAMES = 36_000
MAX_VIDEO_PUZZLES = 100
"""A frame is kept for each puzzle of a video, and for each grid that was too blurred to be known again."""


def check_bytes(count: int) -> None:
    """Refuse a file of too many bytes."""
    if count > MAX_BYTES:
        raise TooLargeError(f"The file is over the limit of {MAX_BYTES >> 20} MiB. Save a smaller copy, or split it.")


def check_pixels(width: int, height: int, limit: int = MAX_PIXELS) -> None:
    """Refuse a picture of too many pixels."""
    if width * height > limit or max(width, height) > MAX_SIDE:
        raise TooLargeError(
            f"The picture is {width}x{height} pixels; the limit is {limit // 10**6} megapixels and {MAX_SIDE} a side. "
            "Crop it to the puzzle, or save a smaller copy."
        )


def check_scans(count: int) -> None:
    """Refuse a progressive JPEG of too many passes."""
    if count > MAX_SCANS:
        raise TooLargeError(
            f"The JPEG has {count} passes; the limit is {MAX_SCANS}. Save it again, or take a screenshot."
        )


def check_pages(count: int) -> None:
    """Refuse a document of too many pages."""
    if count > MAX_PAGES:
        raise TooLargeError(f"The file has more than the limit of {MAX_PAGES} pages. Split it.")


def check_video(width: int, height: int, frames: int, rate: float) -> None:
    """Refuse a video whose frames are too large or too many."""
    if width * height > MAX_VIDEO_PIXELS:
        raise TooLargeError(f"The video is {width}x{height} pixels; the limit is 4K. Save a smaller copy.")
    if frames > min(MAX_VIDEO_FRAMES, MAX_VIDEO_MINUTES * 60 * rate):
        raise TooLargeError(
            f"The video is over the limit of {MAX_VIDEO_MINUTES} minutes or {MAX_VIDEO_FRAMES:,} frames. "
            "Trim it to where the puzzle shows."
        )


def check_video_puzzles(count: int) -> None:
    """Refuse a video that shows too many puzzles."""
    if count > MAX_VIDEO_PUZZLES:
        raise TooLargeError(f"The video shows more than the limit of {MAX_VIDEO_PUZZLES} grids. Split it.")
