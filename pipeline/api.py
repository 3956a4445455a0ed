"""The API: the exported functions, and what the command line and the page need besides. They import only this."""

from __future__ import annotations

from collections.abc import Iterable

from .answers.answer import write_failure
from .answers.question import Command, Question, Reveal
from .decoding.corrections import Correction
from .english import count_noun
from .errors import CannotWriteError, ExitStatus, SudokuLensError, TooLargeError, UnreadableError
from .formats.text import looks_typed
from .formats.writers import FORMAT_NAMES, describe_losses
from .images.files import Stored, drain, identify_format, read_stored
from .images.saving import SUFFIXES, identify_file, refuse_to_overwrite, write_atomically
from .options import Ocr, ScanOptions, as_list, parse_grid_choice
from .pictures import describe_photo, encode_overlay, encode_page_stages, encode_stages
from .puzzle.layout import parse_cell_name, parse_rules
from .render.cautions import list_cautions
from .render.sentences import list_findings
from .render.terminal import draw_grid, escape_controls, write_one_line
from .result import Destination, Result, choose_overlay_suffix
from .scan import Scan
from .sources import Part, Source, scan_part, scan_source, split_stored, split_text

__all__ = [
    "FORMAT_NAMES", "SUFFIXES", "CannotWriteError", "Command", "Correction", "ExitStatus", "Ocr", "Part", "Question",
    "Result", "Reveal", "Scan", "ScanOptions", "Stored", "SudokuLensError", "TooLargeError", "UnreadableError", "check",
    "choose_overlay_suffix", "count_noun", "describe_losses", "describe_photo", "drain", "draw_grid", "encode_overlay",
    "encode_page_stages", "encode_stages", "escape_controls", "hint", "identify_file", "identify_format",
    "list_cautions", "list_findings", "looks_typed", "parse_cell_name", "parse_grid_choice", "parse_rules", "read",
    "read_all", "read_stored", "refuse_to_overwrite", "scan", "scan_part", "scan_source", "solve", "split_stored",
    "split_text", "write_atomically", "write_failure", "write_one_line",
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
    `corrections` are spelled like "r3c5=7". `rules` is "classic" or names such as "diagonal,windoku"; the default is
    what the source shows. A failed input raises a SudokuLensError.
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
) -> Result:
    """Solve a puzzle from its givens. `overlay` is a path or a binary file for the picture. See `scan`."""
    question = Question("solve", any_solution=any_solution, rate=rate)
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), question, overlay)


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
    rate: bool = False,
    overlay: Destination | None = None,
) -> Result:
    """Judge the player's entries, or only those in `cells`, telling no more than `reveal` allows. See `solve`."""
    question = Question("check", rate=rate, reveal=reveal, cells=tuple(as_list(cells)))
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), question, overlay)


def hint(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
    overlay: Destination | None = None,
) -> Result:
    """Explain the next step that a person could find, or name the mistakes to mend first. See `solve`."""
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), Question("hint"), overlay)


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
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), Question("read"), None)


def read_all(source: Source, *, ocr: Ocr = "builtin", rules: Rules = None) -> tuple[Result, ...]:
    """Return every puzzle on every page, in reading order. Pages without one are passed over, unless all are."""
    options = ScanOptions("all", None, ocr, None if rules is None else parse_rules(rules))
    return tuple(each.read() for each in scan_source(source, options))


def _make_options(grid: object, page: int | None, corrections: Iterable[str], ocr: Ocr, rules: Rules) -> ScanOptions:
    if grid == "all":
        raise ValueError('This call gives one puzzle, so grid cannot be "all". For every puzzle, use read_all.')
    if not isinstance(grid, int | None):
        raise ValueError(f"grid must be a number from 1, not {grid!r}.")
    parsed = tuple(map(Correction.parse, as_list(corrections)))
    return ScanOptions(grid, page, ocr, None if rules is None else parse_rules(rules), parsed)


def _ask_first(source: Source, options: ScanOptions, question: Question, overlay: Destination | None) -> Result:
    # While this generator lives, so does its decoded photo, which the overlay then need not decode again.
    scans = scan_source(source, options)
    return next(scans).ask(question, overlay)
