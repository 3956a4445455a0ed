"""The one PDF that a run writes: its answered pages, or the clean copies of `print`."""

from collections.abc import Sequence
from pathlib import Path

from ..answers.answer import Answer
from ..outputs.pdf.styles import PageDrawing, PagePicture, PrintStyle
from ..outputs.saving import check_writable, refuse_input
from ..text import runs as say
from ..text.controls import escape_controls
from .destinations import Destinations


class PdfOutput:
    """Gathers pages, and writes the file when the run has ended. With a `style`, it sets puzzles to be solved."""

    def __init__(self, path: Path, destinations: Destinations, style: PrintStyle | None) -> None:
        # The PDF library is loaded only now, since most runs write no PDF.
        from ..outputs.pdf.booklet import Booklet
        from ..outputs.pdf.document import Document

        destinations.refuse_to_replace(path)
        check_writable(path)
        self.path, self._destinations = path, destinations
        self._document = Document("Sudoku", is_overlay=style is None)
        self._booklet = Booklet(self._document, style) if style else None
        self._last_page: PagePicture | None = None

    def protect_input(self, source: str | None) -> None:
        """Raise an error if a file that was found in a folder is the one to be written."""
        refuse_input(self.path, [Path(source)] if source else [])

    def add_pages(self, page: PagePicture | None, steps: Sequence[PageDrawing]) -> None:
        """Add a puzzle's page, unless it is there already for an earlier puzzle on it, and then its hint's steps."""
        if page and page is not self._last_page:
            self._document.add_page(page)
            self._last_page = page
        for step in steps:
            self._document.add_page(step)

    def add_puzzle(self, solved: Answer) -> None:
        """Add a clean copy of a puzzle."""
        assert self._booklet
        self._booklet.add(solved)

    def save(self) -> str | None:
        """Write the file, unless it would be empty. For clean copies, return a sentence that says what was written."""
        if self._booklet:
            self._booklet.finish()
        if not self._document.page_count:
            return None
        self._destinations.refuse_to_replace(self.path)  # The user may have saved a file there during a long run.
        self._document.save(self.path)
        if not self._booklet:
            return None
        path = escape_controls(str(self.path))
        return say.BOOKLET_WRITTEN(puzzles=self._booklet.count, pages=self._document.page_count, path=path)

    def close(self) -> None:
        """Let go of the pages."""
        self._document.close()
