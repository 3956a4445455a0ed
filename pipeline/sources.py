"""The one loop over pages and puzzles: any source is split into parts, and each part is scanned."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias, cast

from .answers.answer import Place
from .errors import NoGridError, SudokuLensError, UnreadableError
from .formats.text import Parsed, looks_typed, parse_stream, parse_text
from .formats.typed import TypedPuzzle
from .images.files import Stored, drain, open_stored, read_stored
from .images.pages import Page, list_pages
from .options import ScanOptions, explain_missing_grid
from .puzzle.board import Board
from .result import Result, get_origin
from .scan import Scan, scan_page, scan_typed

if TYPE_CHECKING:
    from PIL.Image import Image

    from .arrays import Pixels

Source: TypeAlias = (
    "str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO | Image | Pixels | Board | Scan | Result"
)
_PUZZLES_IN_A_PART = 100


@dataclass(frozen=True)
class Part:
    """A piece of an input that is small enough to hand to a worker.

    Its `content` is one page of a picture file, or some numbered typed puzzles, or the error that the input gave
    instead. `listed` says whether the puzzles belong to a list of several.
    """

    source: str | None
    content: Page | tuple[tuple[int, Parsed], ...] | SudokuLensError
    listed: bool = False

    @property
    def page(self) -> int:
        """The page's number. Text is all on page 1."""
        return self.content.number if isinstance(self.content, Page) else 1


def split_stored(stored: Stored, source: str | None, options: ScanOptions) -> Iterator[Part]:
    """Yield the parts of a file that the options ask for. There is always at least one."""
    try:
        pages = list_pages(stored)
        if not pages:
            with open_stored(stored) as stream:
                yield from _split_puzzles(parse_stream(stream), source, options)
        elif options.page is None:
            yield from (Part(source, page) for page in pages)
        elif 1 <= options.page <= len(pages):
            yield Part(source, pages[options.page - 1])
        else:
            raise NoGridError(f"There is no page {options.page}: the file has {len(pages)}.")
    except SudokuLensError as error:
        yield Part(source, error)
    except OSError as error:
        yield Part(source, UnreadableError(f"The file cannot be read: {error.strerror}. Copy it again."))


def split_text(text: str, source: str | None, options: ScanOptions) -> Iterator[Part]:
    """Yield the parts of a typed text that the options ask for. There is always at least one."""
    return _split_puzzles(parse_text(text), source, options)


def scan_part(part: Part, options: ScanOptions) -> Iterator[Scan | SudokuLensError]:
    """Yield a Scan of each puzzle in a part. A failure is yielded in its place, so that the rest still run."""
    if isinstance(part.content, SudokuLensError):
        yield part.content
    elif isinstance(part.content, Page):
        try:
            yield from scan_page(part.content, part.source, options)
        except SudokuLensError as error:
            yield error
    else:
        for number, puzzle in part.content:
            try:
                if isinstance(puzzle, SudokuLensError):
                    raise puzzle
                yield scan_typed(puzzle, Place(part.source, grid=number), options)
            except SudokuLensError as error:
                yield error


def scan_source(source: Source, options: ScanOptions) -> Iterator[Scan]:
    """Yield at least one Scan, or raise an error. Pages without a puzzle are passed over, unless all are."""
    if isinstance(source, Scan | Result):
        yield _rescan(source, options)
        return
    refusal, found = None, False
    for part in _split_source(source, options):
        for scan in scan_part(part, options):
            if isinstance(scan, Scan):
                found = True
                yield scan
            elif isinstance(scan, NoGridError):
                refusal = refusal or scan
            else:
                raise scan
    if refusal and not found:
        raise refusal


def _split_source(source: Source, options: ScanOptions) -> Iterator[Part]:
    if isinstance(source, Board):
        yield from _split_puzzles([TypedPuzzle(source, tells_entries=bool(source.entered))], None, options)
    elif isinstance(source, str | os.PathLike):
        yield from _split_path(os.fspath(source), options)
    elif isinstance(source, bytes | bytearray | memoryview):
        yield from split_stored(bytes(source), None, options)
    elif hasattr(source, "read"):
        yield from split_stored(drain(cast(BinaryIO, source)), None, options)
    else:
        from .images.pictures import copy_pixels

        yield Part(None, Page(pixels=copy_pixels(source)))


def _split_path(name: str, options: ScanOptions) -> Iterator[Part]:
    """The file is read once and kept in memory, so that its results can be drawn after it has moved or changed."""
    if not os.path.lexists(name) and looks_typed(name):
        raise UnreadableError("A string is a path, and there is no such file. For a puzzle, pass Board.parse(text).")
    for part in split_stored(read_stored(Path(name)), name, options):
        if isinstance(part.content, Page):
            part = replace(part, content=replace(part.content, path=Path(name).absolute()))
        yield part


def _split_puzzles(parsed: Iterable[Parsed], source: str | None, options: ScanOptions) -> Iterator[Part]:
    numbered, listed = _choose_puzzles(parsed, options), False
    while chunk := tuple(islice(numbered, _PUZZLES_IN_A_PART)):
        listed = listed or len(chunk) > 1
        yield Part(source, chunk, listed)


def _choose_puzzles(parsed: Iterable[Parsed], options: ScanOptions) -> Iterator[tuple[int, Parsed]]:
    """Yield the puzzles of a text that were asked for, each with its number."""
    if not isinstance(options.grid, int):
        yield from enumerate(parsed, 1)
        return
    number, puzzle = 0, None
    for number, puzzle in enumerate(parsed, 1):
        if number == options.grid:
            yield number, puzzle
            return
    yield options.grid, puzzle if isinstance(puzzle, SudokuLensError) else explain_missing_grid(options.grid, number)


def _rescan(source: Scan | Result, options: ScanOptions) -> Scan:
    """Return an earlier Scan with further corrections, or other rules."""
    scan = source if isinstance(source, Scan) else get_origin(source)
    if not isinstance(scan, Scan):
        assert isinstance(source, Result)
        puzzle = TypedPuzzle(source.board, True, source.doubts, source.hard_to_read)
        scan = scan_typed(puzzle, Place(source.source, source.page, source.grid), ScanOptions())
    if options.page not in (None, scan.place.page) or options.grid not in (None, "all", scan.place.grid):
        raise ValueError("A Scan or a Result is one puzzle. For another page or grid, pass the file itself.")
    return scan.revised(options.corrections, options.rules)
