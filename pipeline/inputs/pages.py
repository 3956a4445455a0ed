"""A file -> its pages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .files import Stored, format_of, opened

if TYPE_CHECKING:
    from .images import Photo


@dataclass(frozen=True)
class Page:
    """One picture of a file, not yet decoded, so that it is cheap to send to a worker. `number` counts from 1."""

    stored: Stored
    format_name: str
    number: int

    def photo(self) -> Photo:
        if self.format_name == "PDF":
            from .pdf import rendered

            return rendered(self.stored, self.number)
        from .images import decoded

        return decoded(self.stored, self.format_name, self.number)


def pages_of(stored: Stored) -> Iterator[Page]:
    """Nothing if the file is no picture, and may therefore be text."""
    with opened(stored) as stream:
        format_name = format_of(stream)
        if format_name is None:
            return
        count = 1
        if format_name == "PDF":
            from . import pdf

            count = pdf.page_count(stream)
        elif format_name == "TIFF":
            from . import images

            count = images.tiff_page_count(stream)
    for number in range(1, count + 1):
        yield Page(stored, format_name, number)
