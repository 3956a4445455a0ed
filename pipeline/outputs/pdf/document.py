"""A PDF that is put together page by page, without its pages staying in memory."""

import io
import tempfile
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import IO, Any, BinaryIO, NamedTuple

import pydyf

from ..saving import explaining_write_errors, replacing
from ..seals import PDF_OVERLAY_SUBJECT, PDF_PRODUCER
from .styles import PageDrawing, PagePicture, Size

Colour = tuple[float, float, float]
"""Red, green and blue, from 0 to 1."""

# Every viewer and printer has these two fonts, so neither is embedded.
REGULAR, BOLD = "Helvetica", "Helvetica-Bold"
DIGIT_WIDTH, DIGIT_HEIGHT = 0.556, 0.703
"""The size of every digit in both fonts, as a share of the font's size."""
_SYMBOL_WIDTHS = {
    **dict.fromkeys("ijl", 0.222),
    **dict.fromkeys("Ift", 0.278),
    "r": 0.333,
    **dict.fromkeys("Jcksvxyz", 0.5),
    **dict.fromkeys("FTZ", 0.611),
    **dict.fromkeys("ABEKPSVXY", 0.667),
    **dict.fromkeys("CDHNRUw", 0.722),
    **dict.fromkeys("GOQ", 0.778),
    **dict.fromkeys("Mm", 0.833),
    "W": 0.944,
}
"""The widths of the letters that are not as wide as a digit. The bold ones differ too little to show in centring."""
_LETTER_WIDTH = 0.5
"""The width of an average letter of a sentence, as a share of the font's size. It errs on the wide side."""
BACKDROP, TINT = "Backdrop", "Tint"
"""The names by which a PageDrawing calls on its backdrop, and on the state that makes paint see-through."""
_TINT_OPACITY = 0.25
_PRINTED, _CENTRED = 4, 1


class DigitField(NamedTuple):
    """A square form field that holds a symbol, or is empty. Its lower left corner is at `x` and `y`."""

    symbol: str
    x: float
    y: float
    side: float
    font_size: float
    colour: Colour


class _Spooled(pydyf.Object):  # type: ignore[misc]
    """An object whose bytes wait in a file until the document is written."""

    def __init__(self, spool: IO[bytes], content: bytes) -> None:
        super().__init__()
        self._spool, self._start, self._length = spool, spool.seek(0, 2), len(content)
        spool.write(content)

    @property
    def data(self) -> bytes:
        self._spool.seek(self._start)
        return self._spool.read(self._length)


class Document:
    """A PDF in the making. Close it to free its temporary file. One that `is_overlay` is refused as an input."""

    def __init__(self, title: str, is_overlay: bool = False) -> None:
        self._pdf = pydyf.PDF()
        # The seal depends on the order of these keys.
        self._pdf.info["Title"] = pydyf.String(title)
        if is_overlay:
            self._pdf.info["Subject"] = pydyf.String(PDF_OVERLAY_SUBJECT)
        self._pdf.info["Producer"] = pydyf.String(PDF_PRODUCER)
        with explaining_write_errors(Path(tempfile.gettempdir())):
            self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        fonts = {
            name: self._add(pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{name}"}))
            for name in (REGULAR, BOLD)
        }
        self._with_fonts = pydyf.Dictionary({"Font": pydyf.Dictionary(fonts)})
        self._fields = pydyf.Array()
        self._shared: dict[str, tuple[bytes, bytes]] = {}
        """The last stream of each kind that pages may share, and the reference to it."""

    @property
    def page_count(self) -> int:
        """The number of pages so far."""
        return int(self._pdf.pages["Count"])

    def add_page(self, page: PagePicture | PageDrawing) -> None:
        """Add a page that was made elsewhere. Drawings in a row that have the same backdrop store it once."""
        if isinstance(page, PagePicture):
            self._add_picture(page)
            return
        deflated, reach = {"Filter": "/FlateDecode"}, max(page.size)
        bounds = pydyf.Array([-reach, -reach, reach, reach])
        form = {"Type": "/XObject", "Subtype": "/Form", "BBox": bounds, "Resources": self._with_fonts}
        tint = pydyf.Dictionary({"ca": _TINT_OPACITY, "CA": _TINT_OPACITY, "BM": "/Multiply"})
        resources = pydyf.Dictionary(self._with_fonts)
        resources["XObject"] = pydyf.Dictionary({BACKDROP: self._add_shared(BACKDROP, page.backdrop, form | deflated)})
        resources["ExtGState"] = pydyf.Dictionary({TINT: tint})
        self._add_page(pydyf.Stream([page.content], deflated), page.size, {"Resources": resources})

    def _add_picture(self, picture: PagePicture) -> None:
        """Add a page that a picture fills."""
        width, height = picture.pixels
        image = {"Type": "/XObject", "Subtype": "/Image", "Width": width, "Height": height}
        jpeg = image | {"ColorSpace": "/DeviceRGB", "BitsPerComponent": 8, "Filter": "/DCTDecode"}
        if picture.profile:
            jpeg["ColorSpace"] = pydyf.Array(["/ICCBased", self._add_shared("profile", picture.profile, {"N": 3})])
        images = {"Page": self._add(pydyf.Stream([picture.jpeg], jpeg))}
        content = pydyf.Stream()
        content.set_matrix(picture.size[0], 0, 0, picture.size[1], 0, 0)
        content.draw_x_object("Page")
        self._add_page(content, picture.size, {"Resources": pydyf.Dictionary({"XObject": pydyf.Dictionary(images)})})

    def add_drawing(self, content: Any, size: Size, fields: Sequence[DigitField] = ()) -> None:
        """Add a page of lines and text, given as a pydyf stream, with some form fields on it."""
        keys = {"Resources": self._with_fonts}
        if fields:
            keys["Annots"] = pydyf.Array([self._add_field(field) for field in fields])
        self._add_page(content, size, keys)

    def write(self, stream: BinaryIO) -> None:
        """Write the document to a binary file."""
        if self._fields:
            self._pdf.catalog["AcroForm"] = pydyf.Dictionary({"Fields": self._fields, "DR": self._with_fonts})
        self._pdf.write(stream)

    def save(self, path: Path) -> None:
        """Write the document so that a failure leaves any earlier file whole."""
        with replacing(path) as draft, draft.open("wb") as stream:
            self.write(stream)

    def close(self) -> None:
        """Free the temporary file."""
        self._spool.close()

    def _add(self, item: Any) -> bytes:
        """Add an object, and return the reference to it."""
        with explaining_write_errors(Path(tempfile.gettempdir())):
            spooled = _Spooled(self._spool, item.data)
        self._pdf.add_object(spooled)
        return bytes(spooled.reference)

    def _add_shared(self, kind: str, content: bytes, keys: dict[str, Any]) -> bytes:
        """Return the reference to a stream, which is added unless it is the same as the last of its kind."""
        stream = pydyf.Stream([content], keys)
        if kind not in self._shared or self._shared[kind][0] != stream.data:
            self._shared[kind] = stream.data, self._add(stream)
        return self._shared[kind][1]

    def _add_page(self, content: Any, size: Size, keys: dict[str, Any]) -> None:
        page = {"Type": "/Page", "Parent": self._pdf.pages.reference, "MediaBox": pydyf.Array([0, 0, *size])}
        self._pdf.add_page(pydyf.Dictionary(page | keys | {"Contents": self._add(content)}))

    def _add_field(self, field: DigitField) -> bytes:
        red, green, blue = field.colour
        edges = field.x, field.y, field.x + field.side, field.y + field.side
        widget = {
            "Type": "/Annot",
            "Subtype": "/Widget",
            "FT": "/Tx",
            "T": pydyf.String(f"digit {len(self._fields) + 1}"),
            "F": _PRINTED,
            "Q": _CENTRED,
            "DA": pydyf.String(f"/{REGULAR} {field.font_size:.1f} Tf {red} {green} {blue} rg"),
            "Rect": pydyf.Array(round(edge, 3) for edge in edges),
        }
        if field.symbol:
            widget["V"] = pydyf.String(field.symbol)
            widget["AP"] = pydyf.Dictionary({"N": self._add_look(field)})
        reference = self._add(pydyf.Dictionary(widget))
        self._fields.append(reference)
        return reference

    def _add_look(self, field: DigitField) -> bytes:
        """Add the drawing of a field's symbol. No two fields share one, since some viewers rewrite it in place."""
        square = pydyf.Array([0, 0, field.side, field.side])
        look = pydyf.Stream(
            extra={"Type": "/XObject", "Subtype": "/Form", "BBox": square, "Resources": self._with_fonts}
        )
        draw_digits(look, field.symbol, (field.side / 2, field.side / 2), REGULAR, field.font_size, field.colour)
        return self._add(look)


def encode_pages(pages: Iterable[PagePicture | PageDrawing]) -> bytes:
    """Return a PDF of some pages that show an answer."""
    content = io.BytesIO()
    with closing(Document("Sudoku", is_overlay=True)) as document:
        for page in pages:
            document.add_page(page)
        document.write(content)
    return content.getvalue()


def wrap_text(text: str, width: float, font_size: float) -> list[str]:
    """Break a text into lines that are no wider than `width`."""
    return textwrap.wrap(text, int(width / (_LETTER_WIDTH * font_size)), break_on_hyphens=False)


def draw_text(content: Any, text: str, start: tuple[float, float], font: str, size: float, colour: Colour) -> None:
    """Add some ASCII text to a pydyf stream. `start` is the left end of its baseline."""
    content.set_color_rgb(*colour)
    content.begin_text()
    content.set_font_size(font, size)
    content.move_text_to(*start)
    content.show_text_string(text)
    content.end_text()


def draw_digits(content: Any, digits: str, middle: tuple[float, float], font: str, size: float, colour: Colour) -> None:
    """Add some figures or letters to a pydyf stream, centred both ways on a point."""
    width = sum(_SYMBOL_WIDTHS.get(character, DIGIT_WIDTH) for character in digits)
    start = middle[0] - width * size / 2, middle[1] - DIGIT_HEIGHT * size / 2
    draw_text(content, digits, start, font, size, colour)
