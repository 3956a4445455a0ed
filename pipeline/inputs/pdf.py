"""Renders the pages of a PDF, each within a time limit."""

import json
import sys
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import TimeLimitError, UnreadableError
from ..text import files as say
from . import limits
from .files import Stored
from .pdf_process import exchange
from .photo import Field, Photo

_LONG_SIDE = 2340
"""A rendered page's length in pixels, whatever its size. This is A4 at 200 dots an inch."""
_BORDER_SHARE = 0.05
"""The share of a field's box, on each side, that may hold its border. In some forms those borders are the grid."""


def count_pdf_pages(stored: Stored) -> int:
    """Return how many pages a PDF has, if they are within the limit."""
    count: int = _run_renderer(stored, None, "Opening the PDF")[0]["pages"]
    limits.check_pages(count)
    return count


def render_pdf_page(stored: Stored, number: int, has_clues_in_fields: bool = False) -> Photo:
    """Render the page with a number, counted from 1. What was typed onto it is kept apart, unless it is the clues."""
    reply, content = _run_renderer(stored, number, say.DRAWING_PAGE())
    limits.check_pixels(*reply["largest_image"])
    width, height = reply["size"]
    shown, *without_fields = np.frombuffer(content, np.uint8).reshape(-1, height, width, 3)
    photo = replace(Photo.of(shown.copy()), paper_size=tuple(reply["paper_size"]))
    if has_clues_in_fields or not without_fields:
        return photo
    printed = shown.copy()
    for field in reply["fields"]:
        left, top, right, bottom = field["box"]
        border = round(_BORDER_SHARE * min(right - left, bottom - top)) if field["is_form_field"] else 0
        inside = np.s_[max(top + border, 0) : max(bottom - border, 0), max(left + border, 0) : max(right - border, 0)]
        printed[inside] = without_fields[0][inside]
    fields = tuple(Field(each["text"], each["box"], each["is_form_field"]) for each in reply["fields"])
    return replace(photo, pixels=printed, fields=fields)


def _run_renderer(stored: Stored, page: int | None, doing: str) -> tuple[dict[str, Any], bytes]:
    """Return the renderer's reply, and the pixels that follow it."""
    request = {
        "import_path": [entry for entry in sys.path if isinstance(entry, str)],
        "document": stored if isinstance(stored, bytes) else str(stored.absolute()),
        "page": page,
        "long_side": _LONG_SIDE,
        "max_pixels": limits.MAX_PIXELS,
        "max_side": limits.MAX_SIDE,
        "max_seconds": limits.MAX_RENDER_SECONDS,
        "max_bytes": limits.MAX_RENDER_BYTES,
    }
    try:
        header, content = exchange(request, limits.MAX_RENDER_SECONDS)
    except TimeoutError as error:
        raise TimeLimitError(say.PDF_TOO_SLOW(doing=doing, limit=limits.MAX_RENDER_SECONDS)) from error
    except OSError as error:
        raise UnreadableError(say.RENDERER_NOT_STARTED(cause=error.strerror)) from error
    reply = json.loads(header) if header.endswith(b"\n") else {}
    if "password" in reply.get("error", "").lower():
        raise UnreadableError(say.PDF_NEEDS_PASSWORD())
    if "error" in reply:
        raise UnreadableError(say.PDF_DAMAGED())
    if reply.get("bytes") != len(content):
        raise UnreadableError(say.RENDERER_FAILED(doing=doing))
    return reply, content
