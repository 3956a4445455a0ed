"""The API: the exported functions, and the little more that the command line and the page's server need."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from pathlib import Path

from .answers.answer import write_failure
from .answers.question import Command, HintReveal, Question, Reveal
from .batch.destinations import names_pdf
from .batch.run import Batch, run_batch
from .inputs.files import identify_format
from .inputs.limits import MAX_SEARCH_SECONDS
from .outputs.pdf.styles import ARRANGEMENTS, PAPERS, PrintStyle
from .outputs.saving import refuse_to_replace
from .puzzle.names import Rule, parse_cell_names, parse_rules
from .reading.decoding.corrections import Correction
from .reading.options import GridChoice, Ocr, ScanOptions, as_list, parse_grid_choice
from .result import EXPORT_NAMES, Destination, Result
from .scan import Scan, ask, parse_corrections
from .sources.scanning import Source, recall_source, scan_all, scan_source

__all__ = [  # noqa: RUF022
    # What the package exports
    "Result", "Scan", "check", "hint", "read", "read_all", "scan", "solve",
    # What a user can ask for, and the parsers of its parts
    "ARRANGEMENTS", "EXPORT_NAMES", "PAPERS", "Command", "Correction", "GridChoice", "HintReveal", "Ocr", "PrintStyle",
    "Question", "Reveal", "Rule", "ScanOptions", "parse_cell_names", "parse_corrections", "parse_grid_choice",
    "parse_rules",
    # Many inputs, for the command line
    "Batch", "names_pdf", "run_batch",
    # One upload, for the server
    "MAX_SEARCH_SECONDS", "ask", "identify_format", "scan_source", "write_failure",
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
    since: Source | None = None,
) -> Scan:
    """Read a puzzle once, so that several questions can be asked of it. This is the only slow call.

    `source` is a path, a file's bytes, a binary file, a Pillow image, a BGR or grey array, a Board, a Scan or a Result.
    `page` and `grid` pick a puzzle by number; the default is the main one of the first page that has any.
    `corrections` are spelled like "r3c5=7" or "r1c1=8,r1c2=3". `rules` is "classic" or names such as
    "diagonal,windoku"; the default is what the source shows. A failed input raises a SudokuLensError.

    `since` is an earlier record, picture, Scan or Result of the same puzzle. Its clues, rules and corrections carry
    over, and results say what has `changed`. Another puzzle raises OtherPuzzleError, which is a ValueError.
    """
    return next(scan_source(source, _add_earlier(_make_options(grid, page, corrections, ocr, rules), since)))


def solve(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
    since: Source | None = None,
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
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), since, question, overlay, force)


def check(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
    since: Source | None = None,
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
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), since, question, overlay, force)


def hint(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
    since: Source | None = None,
    reveal: HintReveal = "digits",
    walkthrough: bool = False,
    step: int | None = None,
    overlay: Destination | None = None,
    force: bool = False,
) -> Result:
    """Explain the next step that a person could find, or name the mistakes to mend first. See `solve`.

    `reveal` is "where" for only a unit to look at, "technique" for what to look for there, "how" for the reasoning
    without its digit, or "digits" for all. `walkthrough` asks for every hint from here to the end, and `step` for only
    one step of this hint, counted from 1.
    """
    question = Question("hint", hint_reveal=reveal, walkthrough=walkthrough, step=step)
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), since, question, overlay, force)


def read(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    rules: Rules = None,
    since: Source | None = None,
    candidates: bool = False,
) -> Result:
    """Return the grid as it was read, without its solution. See `scan`.

    With `candidates`, each empty cell's pencil marks are the digits that the board leaves it.
    """
    question = Question("read", candidates=candidates)
    return _ask_first(source, _make_options(grid, page, corrections, ocr, rules), since, question)


def read_all(source: Source, *, ocr: Ocr = "builtin", rules: Rules = None) -> tuple[Result, ...]:
    """Return every puzzle on every page, in reading order.

    A book's covers and solutions are passed over. So is a page that is refused, which the first result's `warnings`
    names. If there is no puzzle at all, it raises that page's error.
    """
    options = replace(_make_options(None, None, (), ocr, rules), grid="all")
    return tuple(each.read() for each in scan_all(source, options))


def _make_options(grid: object, page: int | None, corrections: Iterable[str], ocr: Ocr, rules: Rules) -> ScanOptions:
    if grid == "all":
        raise ValueError('This call gives one puzzle, so grid cannot be "all". For every puzzle, use read_all.')
    if not isinstance(grid, int | None):
        raise ValueError(f"grid must be a number from 1, not {grid!r}.")
    if not isinstance(page, Integral | None):
        raise TypeError(f"page must be a number from 1, not {page!r}.")
    parsed_rules = None if rules is None else parse_rules(rules)
    return ScanOptions(grid, page, ocr, parsed_rules, parse_corrections(corrections), takes_video=True)


def _add_earlier(options: ScanOptions, since: Source | None) -> ScanOptions:
    return options if since is None else replace(options, since=recall_source(since, options))


def _ask_first(
    source: Source,
    options: ScanOptions,
    since: Source | None,
    question: Question,
    overlay: Destination | None = None,
    force: bool = False,
) -> Result:
    if isinstance(overlay, str | os.PathLike):  # A refusal should not have to wait for the reading.
        inputs = [Path(each) for each in (source, since) if isinstance(each, str | os.PathLike)]
        refuse_to_replace(Path(overlay), inputs, force)
    # While this generator lives, so does its decoded photo, which the overlay then need not decode again.
    scans = scan_source(source, _add_earlier(options, since))
    return ask(next(scans), question, overlay, force)
