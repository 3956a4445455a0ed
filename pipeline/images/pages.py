"""The pages of a picture file. Listing them decodes nothing."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from .files import Stored, identify_format, open_stored

if TYPE_CHECKING:
    from ..arrays import Pixels
    from .photo import Photo

# The decoders are imported where they are used, so that a text file loads no image library.

_OVERLAY_SUFFIXES = {"JPEG": ".jpg", "HEIF": ".jpg", "AVIF": ".jpg", "WEBP": ".webp"}
_DECODED: WeakValueDictionary[Page, Photo] = WeakValueDictionary()
"""A page is not decoded again while its photo is in use, and holds no pixels once it is not."""


@dataclass(frozen=True, eq=False, repr=False)
class Page:
    """One picture that has not been decoded, so that it is cheap to keep and to send to a worker.

    It is page `number` of `count` in a `stored` file, or else the `pixels` that a program passed in.
    """

    stored: Stored = b""
    format_name: str = ""
    number: int = 1
    count: int = 1
    pixels: Pixels | None = None
    path: Path | None = None
    """Where stored bytes were read from, so that no overlay is written over that file."""

    @property
    def overlay_suffix(self) -> str:
        """The file type that suits an overlay of this page."""
        return _OVERLAY_SUFFIXES.get(self.format_name, ".png")

    def load(self) -> Photo:
        """Decode the page."""
        photo = _DECODED.get(self)
        if photo is None:
            photo = _DECODED[self] = self._decode()
        return photo

    def _decode(self) -> Photo:
        if self.pixels is not None:
            from .photo import Photo

            return Photo.of(self.pixels)
        if self.format_name == "PDF":
            from .pdf import render_pdf_page

            return render_pdf_page(self.stored, self.number)
        from .pictures import decode_picture

        return decode_picture(self.stored, self.format_name, self.number)


def list_pages(stored: Stored) -> list[Page]:
    """Return a file's pages. A file that is no picture has none, and may be text."""
    with open_stored(stored) as stream:
        format_name = identify_format(stream)
        if format_name is None:
            return []
        count = 1
        if format_name == "PDF":
            from .pdf import count_pdf_pages

            count = count_pdf_pages(stream)
        elif format_name == "TIFF":
            from .pictures import count_tiff_pages

            count = count_tiff_pages(stream)
    return [Page(stored, format_name, number, count) for number in range(1, count + 1)]
