"""Renders the pages of a PDF."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, BinaryIO

import numpy as np
import pypdfium2

from ..errors import UnreadableError
from .files import Stored, open_stored
from .limits import check_pages, check_pixels
from .photo import Photo

_LONG_SIDE = 2340
"""A rendered page's length in pixels, whatever its size. This is A4 at 200 dots an inch."""
_PDFIUM = threading.Lock()
"""PDFium must never be called from two threads at once, even for different documents."""


def count_pdf_pages(stream: BinaryIO) -> int:
    """Return how many pages a PDF has, if they are within the limit."""
    with _open_document(stream) as document:
        count = len(document)
    check_pages(count)
    return count


def render_pdf_page(stored: Stored, number: int) -> Photo:
    """Render the page with a number, counted from 1."""
    with open_stored(stored) as stream, _open_document(stream) as document, closing(document[number - 1]) as page:
        for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            check_pixels(*image.get_px_size())
        with closing(page.render(scale=_LONG_SIDE / max(*page.get_size(), 1))) as bitmap:
            return Photo.of(np.array(bitmap.to_numpy()[..., :3]))


@contextmanager
def _open_document(stream: BinaryIO) -> Iterator[Any]:
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(stream)) as document:
                yield document
        except (pypdfium2.PdfiumError, ValueError) as error:
            if "password" in str(error).lower():
                raise UnreadableError("The PDF needs a password. Save a copy without one.") from error
            raise UnreadableError("The PDF is damaged or incomplete. Download or export it again.") from error
