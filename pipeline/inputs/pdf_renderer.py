"""A program that opens a PDF, and draws one page of it. It imports nothing of the package.

It takes a pickled request on standard input. It replies with one line of JSON and then the page's BGR pixels, which
come a second time, without what was typed onto the page, if anything was. `pdf_process.py` runs it, and in
the site `website/static/pdf.js` takes its place, so a change here belongs there too.
"""

import ctypes
import json
import os
import pickle
import sys
import threading
from contextlib import suppress
from typing import Any

_MAX_TYPED_LENGTH = 20
"""A longer text is a comment, and not what a player has put into a cell."""
_GRACE_SECONDS = 5


def main() -> None:
    """Answer the one request."""
    request = pickle.load(sys.stdin.buffer)
    sys.path[:] = request["import_path"]
    # On Windows, loading a library hangs while another thread waits on standard input, so this comes first.
    import pypdfium2

    _limit_this_process(request["max_seconds"] + _GRACE_SECONDS, request["max_bytes"])
    pictures: list[bytes] = []
    try:
        document = pypdfium2.PdfDocument(request["document"])
        if request["page"] is None:
            reply: dict[str, Any] = {"pages": len(document)}
        else:
            document.init_forms()  # Without this, PDFium draws no form fields.
            reply, pictures = _draw_page(document, document[request["page"] - 1], request)
    except (pypdfium2.PdfiumError, ValueError, OSError) as error:
        reply = {"error": str(error)}
    reply["bytes"] = sum(map(len, pictures))
    sys.stdout.buffer.writelines([json.dumps(reply).encode(), b"\n", *pictures])
    sys.stdout.buffer.flush()
    os._exit(0)


def _limit_this_process(seconds: float, memory: int) -> None:
    """End with the parent, or after the time limit should the parent be unable to. PDFium lets threads run."""

    def end_with_parent() -> None:
        with suppress(OSError):
            os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    for watch in (threading.Thread(target=end_with_parent), threading.Timer(seconds, os._exit, [1])):
        watch.daemon = True
        watch.start()
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # The limit may be lower already, and macOS refuses some.
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def _draw_page(document: Any, page: Any, request: dict[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
    from pypdfium2 import raw

    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        if width * height > request["max_pixels"] or max(width, height) > request["max_side"]:
            return {"largest_image": (width, height)}, []
    scale = request["long_side"] / max(*page.get_size(), 1)
    size, shown = _render(page, scale)
    fields = _hide_typed_text(document, page, size)
    pictures = [shown, _render(page, scale)[1]] if fields else [shown]
    return {"largest_image": (0, 0), "size": size, "paper_size": page.get_size(), "fields": fields}, pictures


def _render(page: Any, scale: float) -> tuple[tuple[int, int], bytes]:
    from pypdfium2 import raw

    bitmap = page.render(scale=scale, force_bitmap_format=raw.FPDFBitmap_BGR)
    rows = memoryview(bitmap.buffer).cast("B")
    starts = range(0, bitmap.height * bitmap.stride, bitmap.stride)
    return (bitmap.width, bitmap.height), b"".join(rows[start : start + 3 * bitmap.width] for start in starts)


def _hide_typed_text(document: Any, page: Any, size: tuple[int, int]) -> list[dict[str, Any]]:
    """Hide each filled field and each short text box, and return its text and where it lies in the picture."""
    from pypdfium2 import raw

    fields = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, rectangle = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        flags = raw.FPDFAnnot_GetFlags(annotation)
        text = "" if flags & raw.FPDF_ANNOT_FLAG_HIDDEN else _read_typed_text(document, annotation).strip()
        if 0 < len(text) <= _MAX_TYPED_LENGTH and raw.FPDFAnnot_GetRect(annotation, rectangle):
            corners = ((rectangle.left, rectangle.top), (rectangle.right, rectangle.bottom))
            xs, ys = zip(*(_to_pixels(page, size, *corner) for corner in corners), strict=True)
            is_form_field = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
            fields.append({"text": text, "box": (min(xs), min(ys), max(xs), max(ys)), "is_form_field": is_form_field})
            raw.FPDFAnnot_SetFlags(annotation, flags | raw.FPDF_ANNOT_FLAG_HIDDEN)
        raw.FPDFPage_CloseAnnot(annotation)
    return fields


def _read_typed_text(document: Any, annotation: Any) -> str:
    """A field that cannot be changed is a part of the puzzle, so it has no typed text."""
    from pypdfium2 import raw

    subtype, form = raw.FPDFAnnot_GetSubtype(annotation), document.formenv
    buffer = (ctypes.c_ushort * 1024)()
    if subtype == raw.FPDF_ANNOT_FREETEXT:
        raw.FPDFAnnot_GetStringValue(annotation, b"Contents", buffer, ctypes.sizeof(buffer))
    elif subtype == raw.FPDF_ANNOT_WIDGET and not form:
        raw.FPDFAnnot_GetStringValue(annotation, b"V", buffer, ctypes.sizeof(buffer))
    elif subtype == raw.FPDF_ANNOT_WIDGET:
        kinds = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
        is_fixed = raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_READONLY
        if raw.FPDFAnnot_GetFormFieldType(form, annotation) in kinds and not is_fixed:
            raw.FPDFAnnot_GetFormFieldValue(form, annotation, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").partition("\0")[0]


def _to_pixels(page: Any, size: tuple[int, int], x: float, y: float) -> tuple[int, int]:
    from pypdfium2 import raw

    across, down = ctypes.c_int(), ctypes.c_int()
    raw.FPDF_PageToDevice(page, 0, 0, *size, 0, x, y, across, down)
    return across.value, down.value


if __name__ == "__main__":
    main()
