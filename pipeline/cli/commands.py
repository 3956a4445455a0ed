"""The commands, with the options that are their own."""

import atexit
import gc
import os
import re
import sys
from itertools import chain
from pathlib import Path
from typing import Any, get_args

import click

from .. import __version__, api
from ..errors import MismatchError
from ..text import runs as say
from .console import Console
from .default_command import SolveByDefault
from .options import CANDIDATES, DRAWING, INPUTS, JOBS, JSON, OCR, PATH, RATE, SCANNING, Parsed, join_options

_CELL_OR_CORRECTION = re.compile(r"r\d+c\d+(?:[,=]\S*|-r\d+c\d+=\S*)?", re.IGNORECASE)


@click.group(cls=SolveByDefault, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="sudokulens %(version)s")
def cli() -> None:
    """Solve a sudoku on its photo, or check a half-finished one without being shown the answer.

    An INPUT is a picture, a PDF, a video, a text file, a folder, a typed puzzle or share link, or - for standard input.

    \b
    Examples:
      sudokulens photo.jpg            solve it, and write photo.solved.jpg
      sudokulens check photo.jpg      is my work right so far?
      sudokulens hint photo.jpg       what could I find next?
      sudokulens print photo.jpg -o clean.pdf
      sudokulens serve --lan          use it from a phone

    \b
    Exit status: 0 fine, 1 mistakes, 2 wrong usage, 3 unsure, 4 no single solution,
    5 no grid found, 6 unreadable or too large, 7 cannot write or Tesseract missing.
    """


@cli.command(short_help="Print the solution and draw it into the photo.")
@join_options(INPUTS, DRAWING, JSON, SCANNING, RATE, JOBS)
@click.option("--any", "any_solution", is_flag=True, help="If there are several solutions, show one.")
def solve(any_solution: bool, rate: bool, **options: Any) -> None:
    """Print the solution and draw it into the photo.

    \b
    Examples:
      sudokulens solve photo.jpg -o solved.png
      sudokulens solve photo.jpg --set r3c5=7
      sudokulens solve holiday/ puzzles.sdm --json
      sudokulens solve book.pdf -o solved.pdf
      sudokulens solve clip.mov -o solved.mp4
    """
    _run(api.Question("solve", any_solution=any_solution, rate=rate), **options)


@cli.command(short_help="Say whether your work is right, without giving the answer away.")
@join_options(INPUTS, DRAWING, JSON, SCANNING, RATE, JOBS)
@click.option(
    "--reveal", type=click.Choice(get_args(api.Reveal)), default="where", show_default=True, help="How much to tell."
)
@click.option(
    "--cell",
    "cells",
    type=Parsed("cell", api.parse_cell_names),
    metavar="r3c5",
    multiple=True,
    help="Judge only this cell, or several: r1c1,r1c2.",
)
@click.option("--notes", is_flag=True, help="Also find the cells whose pencil marks leave out the right digit.")
def check(reveal: api.Reveal, cells: tuple[tuple[str, ...], ...], notes: bool, rate: bool, **options: Any) -> None:
    """Say whether your work is right, without giving the answer away.

    \b
    Examples:
      sudokulens check photo.jpg
      sudokulens check photo.jpg --reveal count
      sudokulens check photo.jpg --cell r3c5
      sudokulens check photo.jpg --notes
      sudokulens check later.jpg --since photo.jpg
    """
    all_cells = tuple(chain.from_iterable(cells))
    _run(api.Question("check", rate=rate, reveal=reveal, cells=all_cells, notes=notes), **options)


@cli.command(short_help="Explain the next step.")
@click.argument("source", metavar="INPUT", type=PATH)
@join_options(DRAWING, JSON, SCANNING)
@click.option(
    "--reveal",
    type=click.Choice(get_args(api.HintReveal)),
    default="digits",
    show_default=True,
    help="where: only a row, column or box to look at. technique: what to look for there. "
    "how: the reasoning, without the digit. digits: everything.",
)
@click.option("--all", "walkthrough", is_flag=True, help="Give every hint from here to the end.")
@click.option("--step", type=click.IntRange(min=1), metavar="N", help="Give only this step of the hint.")
def hint(source: str, reveal: api.HintReveal, walkthrough: bool, step: int | None, **options: Any) -> None:
    """Explain the next step that a person could find, and draw its evidence on the photo.

    \b
    Examples:
      sudokulens hint photo.jpg --reveal where      the smallest nudge
      sudokulens hint photo.jpg                     the next digit, and why
      sudokulens hint photo.jpg --all -o steps.pdf  every step
    """
    try:
        question = api.Question("hint", hint_reveal=reveal, walkthrough=walkthrough, step=step)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    _run(question, inputs=(source,), jobs=1, **options)


@cli.command(short_help="Print the grid as read, in an exchange format.")
@join_options(INPUTS, JSON, SCANNING, CANDIDATES, JOBS)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(api.EXPORT_NAMES),
    help="How to spell it. Default: grid, with any --candidates in braces.",
)
def read(format_name: str | None, candidates: bool, **options: Any) -> None:
    """Print the grid as read. A warning says if the format cannot hold your entries, pencil marks or rules.

    \b
    Examples:
      sudokulens read photo.jpg --format sudokuwiki
      sudokulens read book.pdf --grid all --format sdm > book.sdm
      sudokulens read book.pdf --format table > book.csv
    """
    style = format_name or ("candidates" if candidates else "grid")
    _run(api.Question("read", candidates=candidates), style=style, no_overlay=True, **options)


@cli.command("print", short_help="Make a clean PDF copy to solve on.")
@join_options(INPUTS)
@click.option("-o", "--output", type=PATH, metavar="NAME.pdf", required=True, help="The PDF to write.")
@click.option("--progress", is_flag=True, help="Keep your entries and pencil marks, even with --candidates.")
@click.option(
    "--per-page", type=click.Choice(list(api.ARRANGEMENTS)), default=1, show_default=True, help="Puzzles to a page."
)
@click.option("--solutions", is_flag=True, help="Add the solutions at the back.")
@click.option("--paper", type=click.Choice(list(api.PAPERS), case_sensitive=False), default="a4", show_default=True)
@join_options(CANDIDATES, SCANNING, JOBS)
def print_puzzles(progress: bool, per_page: int, solutions: bool, paper: str, candidates: bool, **options: Any) -> None:
    """Make a clean PDF copy to solve on, with the clues alone.

    \b
    Examples:
      sudokulens print spoiled.jpg -o clean.pdf
      sudokulens print puzzles.sdm -o booklet.pdf --per-page 4 --solutions
    """
    if not api.names_pdf(options["output"]):
        raise click.UsageError(say.OUTPUT_NOT_PDF())
    printing = api.PrintStyle(progress, per_page, solutions, paper, candidates)
    # Solving tells whether the puzzle is sound, and how hard. Only the booklet sees the solution.
    _run(api.Question("solve", rate=True), style="print", printing=printing, **options)


@cli.command(short_help="Start the page for a phone or a desktop browser.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, show_default=True, metavar="N", help="0 takes any free port."
)
@click.option("--lan", is_flag=True, help="Open it to the home network, behind a random token, and print a QR code.")
@OCR
def serve(port: int, lan: bool, ocr: api.Ocr) -> None:
    """Start the page for a phone or a desktop browser. Photos are not kept.

    \b
    Example:
      sudokulens serve --lan
    """
    from ..page.server.server import serve_page

    serve_page(port, lan, ocr)


def _run(
    question: api.Question,
    *,
    inputs: tuple[str, ...],
    grid: api.GridChoice | None,
    page: int | None,
    ocr: api.Ocr,
    rules: tuple[api.Rule, ...] | None,
    corrections: tuple[tuple[api.Correction, ...], ...],
    since: str | None,
    debug: Path | None,
    jobs: int | None,
    verbose: bool,
    force: bool,
    output: str | None = None,
    no_overlay: bool = False,
    as_json: bool = False,
    style: str = "report",
    printing: api.PrintStyle | None = None,
) -> None:
    if output is not None and no_overlay:
        raise click.UsageError(say.OUTPUT_AND_NO_OVERLAY())
    if output == "-":
        raise click.UsageError(say.OUTPUT_TO_STDOUT())
    if (*inputs, since).count("-") > 1:
        raise click.UsageError(say.STDIN_TWICE())
    for argument in inputs:
        # The run would otherwise give a verdict without that correction.
        if _CELL_OR_CORRECTION.fullmatch(argument) and not os.path.lexists(argument):
            raise click.UsageError(say.CELL_AS_INPUT(word=argument))
    if as_json:
        style = "json"
    # Whoever makes a table or a PDF of a book wants the whole book.
    whole_documents = style == "table" or api.names_pdf(output)
    all_corrections = tuple(chain.from_iterable(corrections))
    scan = api.ScanOptions(grid, page, ocr, rules, all_corrections, whole_documents, takes_video=True)
    draw = not no_overlay and printing is None
    batch = api.Batch(inputs, scan, question, style, output, draw, debug, jobs, verbose, force, printing, since)
    try:
        sys.exit(int(api.run_batch(batch, Console())))
    except MismatchError as error:
        raise click.UsageError(error.message.word("terminal")) from error


def main() -> None:
    """Run the command line."""
    # NumPy's matrices here are tiny: a pool of BLAS threads would cost more to start than it could save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python's last search for garbage takes a tenth of a photo's run, and the system frees the memory anyway.
    atexit.register(gc.freeze)
    cli(prog_name="sudokulens")
