"""The pages of a picture file. Listing them decodes nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakValueDictionary

from .files import Stored, identify_format, open_stored, refuse_binary_file, refuse_office_file

if TYPE_CHECKING:
    from concurrent.futures import Future

    from .arrays import Pixels
    from .photo import Photo

# The decoders are imported where they are used, so that a text file loads no image library.

_OVERLAY_SUFFIXES = {"JPEG": ".jpg", "HEIF": ".jpg", "AVIF": ".jpg", "WEBP": ".webp"}
_DECODED: WeakValueDictionary[Page, Photo] = WeakValueDictionary()
"""A page is not decoded again while its photo is in use, and holds no pixels once it is not."""
_UNDER_WAY: WeakKeyDictionary[Page, Future[Photo]] = WeakKeyDictionary()
_MAX_PIXELS_AHEAD = 25_000_000
"""A larger picture is decoded in full only once it is to be drawn on. That takes long, and it may have no puzzle."""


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
    frame: int = 0
    """The page's index in a TIFF, which counts thumbnails too."""
    profile: bytes | None = None
    """The colour profile of `pixels`."""
    has_clues_in_fields: bool = False
    """Whether what was typed onto a PDF page is to be read as print."""

    @property
    def overlay_suffix(self) -> str:
        """The file type that suits an overlay of this page."""
        return _OVERLAY_SUFFIXES.get(self.format_name, ".png")

    def load(self) -> Photo:
        """Decode the page."""
        if self in _UNDER_WAY:
            return _UNDER_WAY[self].result()
        photo = _DECODED.get(self)
        if photo is None:
            photo = _DECODED[self] = self._decode()
        return photo

    def start_loading(self, in_full: bool) -> None:
        """Begin to decode a JPEG on another thread, for `load` to wait for. The page then keeps its photo for good.

        With `in_full`, the thread goes on from the working copy to the picture at its own size.
        """
        if self.format_name != "JPEG":
            return
        from concurrent.futures import ThreadPoolExecutor

        from .pictures import decode_picture

        helper = ThreadPoolExecutor(1)

        def decode() -> Photo:
            photo = decode_picture(self.stored, self.format_name, self.frame)
            if in_full and photo.size[0] * photo.size[1] <= _MAX_PIXELS_AHEAD:
                return replace(photo, decode_full=helper.submit(photo.decode_full).result)
            return photo

        _UNDER_WAY[self] = helper.submit(decode)

    def _decode(self) -> Photo:
        if self.pixels is not None:
            from .photo import Photo

            return replace(Photo.of(self.pixels), profile=self.profile)
        if self.format_name == "PDF":
            from .pdf import render_pdf_page

            return render_pdf_page(self.stored, self.number, self.has_clues_in_fields)
        from .pictures import decode_picture

        return decode_picture(self.stored, self.format_name, self.frame)


def list_pages(stored: Stored) -> list[Page]:
    """Return a file's pages. A file that is no picture has none, and may be text."""
    with open_stored(stored) as stream:
        format_name = identify_format(stream)
        if format_name is None:
            refuse_office_file(stream)
            refuse_binary_file(stream)
            return []
        frames: Sequence[int] = [0]
        if format_name == "PDF":
            from .pdf import count_pdf_pages

            frames = range(count_pdf_pages(stored))
        elif format_name == "TIFF":
            from .pictures import list_tiff_pages

            frames = list_tiff_pages(stream)
    return [Page(stored, format_name, number, len(frames), frame=frame) for number, frame in enumerate(frames, 1)]


def copy_to_page(picture: object) -> Page:
    """Return a page that holds a copy of an array or of a Pillow image. An array needs no Pillow."""
    from .from_arrays import copy_array, is_array

    if is_array(picture):
        return Page(pixels=copy_array(picture))
    from .pictures import copy_image

    pixels, profile = copy_image(picture)
    return Page(pixels=pixels, profile=profile)
