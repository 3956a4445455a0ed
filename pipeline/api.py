"""The API: the exported functions, and what the command line and the page need besides. They import only this."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .answers.answer import Answer, write_failure
from .answers.question import Command, HintReveal, Question, Reveal
from .answers.rated_givens import rate_givens
from .errors import CannotWriteError, ExitStatus, SudokuLensError, TooLargeError, UnreadableError
from .formats.controls import escape_controls
from .formats.table import TABLE_HEADER, Table
from .formats.writers import FORMAT_NAMES
from .inputs.clips import VIDEO_SUFFIX, Clip
from .inputs.files import Stored, drain, identify_format, read_stored
from .inputs.pages import Page
from .inputs.parts import Part
from .outputs.encoding import (
    describe_photo,
    draw_step_pages,
    draw_whole_page,
    encode_page_stages,
    encode_stages,
    encode_steps,
)
from .outputs.overlays.answer_marks import count_pictures
from .outputs.pdf.styles import ARRANGEMENTS, PAPERS, PagePicture, PrintStyle
from .outputs.saving import (
    SUFFIXES,
    check_writable,
    identify_file,
    is_users_file,
    refuse_input,
    refuse_users_file,
    write_atomically,
)
from .outputs.terminal import draw_grid, write_one_line
from .puzzle.layout import Rule, parse_cell_name, parse_rules
from .reading.decoding.corrections import Correction
from .reading.options import GridChoice, Ocr, ScanOptions, as_list, parse_grid_choice
from .result import (
    EXPORT_NAMES,
    TYPED_OVERLAY_SUFFIX,
    Destination,
    Result,
    check_overlay_path,
    choose_overlay_suffix,
    detach,
    encode_overlay,
    encode_video,
    list_cautions,
    load_photo,
)
from .scan import Scan, parse_corrections
from .sources.books import Book
from .sources.scanning import Source, is_typed, scan_all, scan_part, scan_source, split_stored, split_text
from .text.english import count_noun, join_words
from .text.sentences import list_findings

if TYPE_CHECKING:
    from .outputs.pdf.booklet import Booklet
    from .outputs.pdf.document import Document
    from .page.game.live import LiveView

__all__ = [
    "ARRANGEMENTS", "EXPORT_NAMES", "FORMAT_NAMES", "PAPERS", "SUFFIXES", "TABLE_HEADER", "TYPED_OVERLAY_SUFFIX",
    "VIDEO_SUFFIX", "Answer", "Book", "CannotWriteError", "Clip", "Command", "Correction", "ExitStatus", "GridChoice",
    "HintReveal", "LiveView", "Ocr", "Page", "PagePicture", "Part", "PrintStyle", "Question", "Result", "Reveal",
    "Rule", "Scan", "ScanOptions", "Stored", "SudokuLensError", "Table", "TooLargeError", "UnreadableError", "check",
    "check_writable", "choose_overlay_suffix", "count_noun", "count_pictures", "describe_photo", "detach", "drain",
    "draw_grid", "draw_step_pages", "draw_whole_page", "encode_overlay", "encode_page_stages", "encode_stages",
    "encode_steps", "encode_video", "escape_controls", "hint", "hurrying", "identify_file", "identify_format",
    "is_typed", "is_users_file", "join_words", "list_cautions", "list_findings", "load_photo", "open_for_page",
    "parse_cell_name", "parse_corrections", "parse_grid_choice", "parse_rules", "rate_givens", "read", "read_all",
    "read_stored", "refuse_input", "refuse_users_file", "reply_to_page", "scan", "scan_part", "scan_source", "solve",
    "split_stored", "split_text", "start_booklet", "start_document", "start_live_view", "write_atomically",
    "write_failure", "write_one_line",
]  # fmt: skip

Rules = str | Iterable[str] | None


def scan(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
) -> Scan:
    """Read a puzzle once, so that several questions can be asked of it. This is the only slow call.

    `source` is a path, a file's bytes, a binary file, a Pillow image, a BGR or grey array, a Board, a Scan or a Result.
    `page` and `grid` pick a puzzle by number; the default is the main one of the first page that has any.
    `corrections` are spelled like "r3c5=7" or "r1c1=8,r1c2=3". `rules` is "classic" or names such as
    "diagonal,windoku"; the default is what the source shows. A failed input raises a SudokuLensError.
    """
    return next(scan_source(source, _make_options(grid, page, corrections, ocr, rules)))


def solve(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
    any_solution: bool = False,
    rate: bool = False,
    overlay: Destination | None = None,
    force: bool = False,
) -> Result:
    """Solve a puzzle from its givens. See `scan`.

    `overlay` is a path or a binary file for the picture. A file at that path is replaced only if it is empty, or
    sudokulens's own unchanged output, or if `force` is set. The source itself never is.
    """
    question = Question("solve", any_solution=any_solution, rate=rate)
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), question, overlay, force)


def check(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
    reveal: Reveal = "where",
    cells: Iterable[str] = (),
    notes: bool = False,
    rate: bool = False,
    overlay: Destination | None = None,
    force: bool = False,
) -> Result:
    """Judge the player's entries, or only those in `cells`, telling no more than `reveal` allows. See `solve`.

    With `notes`, it also finds the cells whose pencil marks leave out the right digit. They never change the verdict.
    """
    question = Question("check", rate=rate, reveal=reveal, cells=tuple(as_list(cells)), notes=notes)
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), question, overlay, force)


def hint(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
    reveal: HintReveal = "digits",
    walkthrough: bool = False,
    overlay: Destination | None = None,
    force: bool = False,
) -> Result:
    """Explain the next step that a person could find, or name the mistakes to mend first. See `solve`.

    `reveal` is "where" for only a unit to look at, "how" for the reasoning without its digit, or "digits" for all.
    `walkthrough` asks for every hint from here to the end.
    """
    question = Question("hint", hint_reveal=reveal, walkthrough=walkthrough)
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), question, overlay, force)


def read(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
) -> Result:
    """Return the grid as it was read, without its solution. See `scan`."""
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), Question("read"))


def read_all(source: Source, *, ocr: Ocr = "builtin", rules: Rules = None) -> tuple[Result, ...]:
    """Return every puzzle on every page, in reading order.

    A book's covers and solutions are passed over. So is a page that is refused, which the first result's `warnings`
    names. If there is no puzzle at all, it raises that page's error.
    """
    options = replace(_make_options(None, None, (), ocr, rules), grid="all")
    return tuple(each.read() for each in scan_all(source, options))


@contextmanager
def hurrying(page: Page, will_draw: bool) -> Iterator[None]:
    """Shorten a process whose only work is to read one page within the block. The results are the same.

    A second core decodes the picture while this one imports what will be needed afterwards. No garbage is looked for,
    since nearly every object that is made belongs to a module.
    """
    gc.disable()
    try:
        page.start_loading(in_full=will_draw)
        import_module(".puzzle.rating", __package__)
        yield
    finally:
        # Frozen and thawed, all that was made counts as old, and the collector does not go through it at once.
        gc.freeze()
        gc.unfreeze()
        gc.enable()


def start_document(title: str) -> Document:
    """Return an empty PDF to add pages to. The PDF library is loaded only now."""
    from .outputs.pdf.document import Document

    return Document(title)


def start_booklet(document: Document, style: PrintStyle) -> Booklet:
    """Return what sets puzzles on the pages of a document."""
    from .outputs.pdf.booklet import Booklet

    return Booklet(document, style)


def open_for_page(
    content: bytes, page: int | None = None, ocr: Ocr = "builtin", rules: Rules = None, seconds: float | None = None
) -> dict[str, Any]:
    """Read a file once, and return its puzzles as the plain data that the page keeps."""
    from .page.game.opening import open_file

    return open_file(content, _make_options(None, page, (), ocr, rules), seconds)


def reply_to_page(request: object) -> dict[str, Any]:
    """Answer a question from the page. The request holds all that is needed, and no pixels are read."""
    from .page.game.replies import reply_to

    return reply_to(request)


def start_live_view() -> LiveView:
    """Return what answers one spell of the page's live view. The image stages are loaded only now."""
    from .page.game.live import LiveView

    return LiveView()


def _make_options(grid: object, page: int | None, corrections: Iterable[str], ocr: Ocr, rules: Rules) -> ScanOptions:
    if grid == "all":
        raise ValueError('This call gives one puzzle, so grid cannot be "all". For every puzzle, use read_all.')
    if not isinstance(grid, int | None):
        raise ValueError(f"grid must be a number from 1, not {grid!r}.")
    parsed_rules = None if rules is None else parse_rules(rules)
    return ScanOptions(grid, page, ocr, parsed_rules, parse_corrections(corrections), takes_video=True)


def _ask_first(
    source: Source, options: ScanOptions, question: Question, overlay: Destination | None = None, force: bool = False
) -> Result:
    if isinstance(overlay, str | os.PathLike):  # A refusal should not have to wait for the reading.
        inputs = [Path(source)] if isinstance(source, str | os.PathLike) else []
        check_overlay_path(Path(overlay), inputs, force)
    # While this generator lives, so does its decoded photo, which the overlay then need not decode again.
    scans = scan_source(source, options)
    return next(scans).ask(question, overlay, force)
