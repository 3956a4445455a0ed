"""The one PDF that a run writes: its answered pages, or the clean copies of `print`."""

from collections.abc import Sequence
from pathlib import Path

from .. import api
from .destinations import Destinations


class PdfOutput:
    """Gathers pages, and writes the file when the run has ended. With a `style`, it sets puzzles to be solved."""

    def __init__(self, path: Path, destinations: Destinations, style: api.PrintStyle | None) -> None:
        destinations.refuse_to_replace(path)
        api.check_writable(path)
        self.path, self._destinations = path, destinations
        self._document = api.start_document("Sudoku")
        self._booklet = api.start_booklet(self._document, style) if style else None
        self._last_page: api.PagePicture | None = None

    def protect_input(self, source: str | None) -> None:
        """Raise an error if a file that was found in a folder is the one to be written."""
        api.refuse_input(self.path, [Path(source)] if source else [])

    def add_pages(self, page: api.PagePicture | None, steps: Sequence[api.PagePicture]) -> None:
        """Add a puzzle's page, unless it is there already for an earlier puzzle on it, and then its hint's steps."""
        if page and page is not self._last_page:
            self._document.add_picture(page)
            self._last_page = page
        for step in steps:
            self._document.add_picture(step)

    def add_puzzle(self, solved: api.Answer) -> None:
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
        puzzles = api.count_noun(self._booklet.count, "puzzle")
        pages = api.count_noun(self._document.page_count, "page")
        return f"Wrote {puzzles} on {pages} to {api.escape_controls(str(self.path))}"

    def close(self) -> None:
        """Let go of the pages."""
        self._document.close()
