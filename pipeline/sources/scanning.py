"""The one loop over pages and puzzles: any source is split into parts, and each part is scanned."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias, cast

from ..answers.answer import Place
from ..errors import (
    NoGridError,
    RefusedPuzzleError,
    SudokuLensError,
    TimeLimitError,
    TooLargeError,
    UnknownRulesError,
    UnreadableError,
)
from ..formats.typed import Parsed, TypedPuzzle
from ..inputs.clips import Clip, is_video
from ..inputs.files import Stored, drain, open_stored, read_stored
from ..inputs.pages import Page, copy_to_page, list_pages
from ..inputs.parts import Part
from ..outputs.seals import is_own_overlay
from ..puzzle.board import Board
from ..reading.options import ScanOptions, explain_missing_grid
from ..reading.since.earlier import Earlier
from ..result import Result, get_origin
from ..scan import Scan, continue_scan, find_earlier, recall, revise, scan_page, scan_typed
from ..text import pictures as say
from ..text.message import Message, quote
from .books import Book, is_books_solution, judge_ink

if TYPE_CHECKING:
    from PIL.Image import Image

    from ..inputs.arrays import Pixels

# The parsers of text are imported where they are used, so that a photo does not wait for them.

Source: TypeAlias = (
    "str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO | Image | Pixels | Board | Scan | Result"
)
_PUZZLES_IN_A_PART = 100


def is_typed(argument: str) -> bool:
    """Tell whether a string names no file, and was meant as a puzzle."""
    if os.path.lexists(argument):
        return False
    from ..formats.text import looks_typed

    return looks_typed(argument)


def split_stored(stored: Stored, source: str | None, options: ScanOptions) -> Iterator[Part]:
    """Yield the parts of a file that the options ask for. There is always at least one."""
    try:
        with open_stored(stored) as stream:
            if is_own_overlay(stream):
                raise UnreadableError(say.OVERLAY_AS_INPUT())
        if is_video(stored):
            yield _make_video_part(stored, source, options)
            return
        pages = list_pages(stored)
        if not pages:
            from ..formats.text import parse_stream

            with open_stored(stored) as stream:
                yield from _split_puzzles(parse_stream(stream), source, options)
        elif options.page is None:
            yield from (Part(source, page, page.number, is_in_book=len(pages) > 1) for page in pages)
        elif 1 <= options.page <= len(pages):
            yield Part(source, pages[options.page - 1], options.page)
        else:
            raise NoGridError(say.NO_SUCH_PAGE(page=options.page, count=len(pages)))
    except SudokuLensError as error:
        yield Part(source, error)
    except OSError as error:
        yield Part(source, UnreadableError(say.FILE_NOT_READ(cause=error.strerror)))


def split_text(text: str, source: str | None, options: ScanOptions) -> Iterator[Part]:
    """Yield the parts of a typed text that the options ask for. There is always at least one."""
    from ..formats.text import parse_text

    return _split_puzzles(parse_text(text), source, options)


def scan_part(part: Part, options: ScanOptions) -> Iterator[Scan | SudokuLensError]:
    """Yield a Scan of each puzzle in a part. A failure is yielded in its place, so that the rest still run."""
    try:
        if isinstance(part.content, SudokuLensError):
            yield part.content
        elif isinstance(part.content, Page):
            yield from _scan_whole_page(part.content, part.source, options)
        elif isinstance(part.content, Clip):
            yield from _scan_video(part.content, part.source, options)
        else:
            for number, puzzle in part.content:
                yield _scan_parsed(puzzle, Place(part.source, grid=number), options)
    except SudokuLensError as error:
        yield error


def scan_source(source: Source, options: ScanOptions, seconds: float | None = None) -> Iterator[Scan]:
    """Yield at least one Scan, or raise an error. No further page is begun after some `seconds`.

    A book's covers and solutions are passed over. So is a page that is refused, and the next Scan warns of it.
    """
    if isinstance(source, Scan | Result):
        yield _rescan(source, options)
        return
    warnings: list[Message] = []
    for found in _scan_or_warn(_limit_time(_split_source(source, options), seconds), options):
        if isinstance(found, Scan):
            yield _add_warnings(found, warnings)
            warnings = []
        else:
            warnings.append(found)


def scan_all(source: Source, options: ScanOptions) -> list[Scan]:
    """Return at least one Scan, or raise an error. The first warns of every page that was refused."""
    if isinstance(source, Scan | Result):
        return [_rescan(source, options)]
    found = list(_scan_or_warn(_split_source(source, options), options))
    first, *others = (each for each in found if isinstance(each, Scan))
    return [_add_warnings(first, [each for each in found if isinstance(each, Message)]), *others]


def recall_source(source: Source, options: ScanOptions) -> tuple[Earlier, ...]:
    """Return every puzzle of a source as an earlier reading. Of the options, only the reader and the rules apply."""
    if isinstance(source, Scan | Result):
        return (recall(_rescan(source, ScanOptions())),)
    try:
        scans = scan_all(source, ScanOptions("all", ocr=options.ocr, takes_video=options.takes_video))
    except UnknownRulesError:
        if options.rules is None:
            raise
        scans = scan_all(source, replace(options, grid="all", page=None, corrections=(), since=()))
    return tuple(map(recall, scans))


def _scan_video(clip: Clip, source: str | None, options: ScanOptions) -> Iterator[Scan]:
    from .video.scanning import scan_clip

    if not options.since:
        yield from scan_clip(clip, source, options)
        return
    scans = list(scan_clip(clip, source, replace(options, since=(), corrections=())))
    # If none of the puzzles continues an earlier one, the first is refused for that.
    for scan in [each for each in scans if find_earlier(each, options.since)] or scans[:1]:
        yield revise(continue_scan(scan, options.since), options.corrections)


def _make_video_part(stored: Stored, source: str | None, options: ScanOptions) -> Part:
    if not options.takes_video:
        raise UnreadableError(say.VIDEO_NOT_TAKEN())
    if options.page not in (None, 1):
        raise NoGridError(say.VIDEO_HAS_NO_PAGES(page=options.page))
    return Part(source, Clip(stored))


def _scan_whole_page(page: Page, source: str | None, options: ScanOptions) -> Iterator[Scan | NoGridError]:
    if options.whole_documents and options.grid is None and (page.format_name == "PDF" or page.count > 1):
        options = replace(options, grid="all")
    scans = scan_page(page, source, options)
    try:
        first = next(scans)
    except NoGridError:
        if not page.load().fields:
            raise
        # In some forms the clues are typed too, into a grid that is printed empty.
        scans = scan_page(replace(page, has_clues_in_fields=True), source, options)
        first = next(scans)
    for scan in chain([first], scans):
        if page.count > 1 and isinstance(scan, Scan) and is_books_solution(scan):
            yield replace(scan, is_books_solution=True)
        else:
            yield scan


def _scan_parsed(puzzle: Parsed, place: Place, options: ScanOptions) -> Scan | SudokuLensError:
    if isinstance(puzzle, SudokuLensError):
        return puzzle
    try:
        return scan_typed(puzzle, place, options)
    except SudokuLensError as error:
        return error


def _scan_or_warn(parts: Iterable[Part], options: ScanOptions) -> Iterator[Scan | Message]:
    """Yield each Scan, and a warning for each page that is refused. If there is no Scan, raise the first failure."""
    book, has_found = Book(), False
    for part in _list_parts(parts, book):
        for outcome in scan_part(part, options):
            if not book.keeps(part, outcome, judge_ink(outcome) if isinstance(outcome, Scan) else "unclear"):
                continue
            if isinstance(outcome, Scan):
                has_found = True
                yield outcome
            elif _spares_other_pages(part, outcome):
                yield _describe_left_out(part, outcome)
            else:
                raise outcome
    if book.first_failure and not has_found:
        raise book.first_failure


def _list_parts(parts: Iterable[Part], book: Book) -> Iterator[Part]:
    """Yield the parts until the book gives up, and then those that it has held back."""
    for part in parts:
        yield part
        if book.has_given_up:
            break
    yield from book.finish()


def _spares_other_pages(part: Part, error: SudokuLensError) -> bool:
    is_damaged_page = part.is_in_book and isinstance(error, UnreadableError | TooLargeError)
    return is_damaged_page or isinstance(error, NoGridError | TimeLimitError)


def _describe_left_out(part: Part, refusal: SudokuLensError) -> Message:
    if not isinstance(refusal, RefusedPuzzleError):
        return say.PAGE_LEFT_OUT(page=part.page, reason=refusal.message)
    if isinstance(part.content, tuple):  # It is a typed text, which has no pages.
        return say.PUZZLE_LEFT_OUT(reason=refusal.message)
    return say.PUZZLE_ON_PAGE_LEFT_OUT(page=part.page, reason=refusal.message)


def _limit_time(parts: Iterable[Part], seconds: float | None) -> Iterator[Part]:
    start = time.monotonic()
    for part in parts:
        if seconds is not None and part.page > 1 and time.monotonic() - start > seconds:
            message = say.SEARCH_TOO_SLOW(seconds=seconds, page=part.page)
            yield Part(part.source, TimeLimitError(message), part.page)
            return
        yield part


def _add_warnings(scan: Scan, warnings: list[Message]) -> Scan:
    return replace(scan, warnings=(*warnings, *scan.warnings)) if warnings else scan


def _split_source(source: Source, options: ScanOptions) -> Iterator[Part]:
    if isinstance(source, Board):
        yield from _split_puzzles([TypedPuzzle.of(source)], None, options)
    elif isinstance(source, str | os.PathLike):
        yield from _split_path(os.fspath(source), options)
    elif isinstance(source, bytes | bytearray | memoryview):
        yield from split_stored(bytes(source), None, options)
    elif hasattr(source, "read"):
        stream = cast(BinaryIO, source)
        content = drain(stream) or _read_again(stream)
        yield from _note_path(split_stored(content, None, options), getattr(stream, "name", None))
    elif options.page in (None, 1):
        yield Part(None, copy_to_page(source))
    else:
        yield Part(None, NoGridError(say.NO_SUCH_PAGE(page=options.page, count=1)))


def _read_again(stream: BinaryIO) -> bytes:
    """A file that has just been written or read stands at its end, and is not empty for that."""
    try:
        stream.seek(0)
    except (OSError, AttributeError):
        return b""
    return drain(stream)


def _split_path(name: str, options: ScanOptions) -> Iterator[Part]:
    """The file is read once and kept in memory, so that its results can be drawn after it has moved or changed."""
    if is_typed(name):
        raise UnreadableError(say.STRING_IS_A_PATH())
    yield from _note_path(split_stored(read_stored(Path(name)), name, options), name)


def _note_path(parts: Iterable[Part], name: object) -> Iterator[Part]:
    """Tell each part the name of the file that it was read from, so that no overlay is written over that."""
    for part in parts:
        if isinstance(name, str) and isinstance(part.content, Page | Clip):
            part = replace(part, content=replace(part.content, path=Path(name).absolute()))
        yield part


def _split_puzzles(parsed: Iterable[Parsed], source: str | None, options: ScanOptions) -> Iterator[Part]:
    if options.page not in (None, 1):  # A table's rows name their pages, but `grid` counts through all of them.
        yield Part(source, NoGridError(say.TEXT_HAS_NO_PAGES(page=options.page)))
        return
    numbered = _choose_puzzles(parsed, options)
    is_listed = False
    while chunk := tuple(islice(numbered, _PUZZLES_IN_A_PART)):
        is_listed = is_listed or len(chunk) > 1
        yield Part(source, chunk, is_listed=is_listed)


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
    if isinstance(puzzle, SudokuLensError):  # The fault that ended the text says more than a count would.
        yield options.grid, puzzle
    else:
        yield options.grid, explain_missing_grid(options.grid, number)


def _rescan(source: Scan | Result, options: ScanOptions) -> Scan:
    """Return an earlier Scan with further corrections, other rules, or a reading that it continues."""
    scan = source if isinstance(source, Scan) else get_origin(source)
    if not isinstance(scan, Scan):
        assert isinstance(source, Result)
        puzzle = TypedPuzzle(
            source.board,
            tells_entries=True,
            doubts=source.doubts,
            hard_to_read=source.hard_to_read,
            warnings=tuple(map(quote, source.warnings)),
            corrected_ink=source.corrected_ink,
            corrected_layout=source.corrected_layout,
            faint_notes=source.faint_marks,
        )
        scan = scan_typed(puzzle, Place(source.source, source.page, source.grid), ScanOptions())
    if options.page not in (None, scan.place.page) or options.grid not in (None, "all", scan.place.grid):
        raise ValueError("A Scan or a Result is one puzzle. For another page or grid, pass the file itself.")
    if options.since:
        scan = continue_scan(scan, options.since)
    return revise(scan, options.corrections, options.rules)
