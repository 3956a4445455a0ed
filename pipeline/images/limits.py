"""The stated limits. Each lies well above what people bring, and is checked before the work that it guards."""

from ..errors import TooLargeError

MAX_BYTES = 256 * 2**20
MAX_JPEG_PIXELS = 256_000_000
"""The most pixels in a JPEG. Phones go to 200 million."""
MAX_PIXELS = 160_000_000
"""Other formats cannot be decoded at a reduced size, and Pillow itself refuses some of them at 179 million."""
MAX_SIDE = 65_500
MAX_PAGES = 1_000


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


def check_pages(count: int) -> None:
    """Refuse a document of too many pages."""
    if count > MAX_PAGES:
        raise TooLargeError(f"The file has more than the limit of {MAX_PAGES} pages. Split it.")
