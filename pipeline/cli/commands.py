"""The commands and their options."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from .. import __version__
from ..reading.model import Correction
from ..render.formats import WRITERS
from ..request import Ocr, Request, Reveal, parse_grid
from ..result import Command
from ..rules.units import cell_named
from .batch import Batch, run_batch

Function = TypeVar("Function", bound=Callable[..., Any])


class _Parsed(click.ParamType):  # type: ignore[type-arg]
    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> object:
        try:
            return self._parse(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


class _SolveByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, "-h", "--help", "--version") and not ctx.resilient_parsing:
            self._catch_misspelling(ctx, args[0])
            # Solving what someone meant to check would spoil it, so a command after an option is still the command.
            command = next((word for word in args if word in self.commands and not os.path.lexists(word)), None)
            args = [command or "solve", *(word for word in args if word is not command)]
        return super().parse_args(ctx, args)

    def _catch_misspelling(self, ctx: click.Context, word: str) -> None:
        if word.isalpha() and not os.path.lexists(word):
            from difflib import get_close_matches

            for meant in get_close_matches(word, self.commands, n=1):
                ctx.fail(f"There is no command or file named {word!r}. Did you mean {meant!r}?")


def _options(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


_PATH = click.Path(readable=False)
_INPUTS = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=_PATH)
_OCR = click.option(
    "--ocr", type=click.Choice(get_args(Ocr)), default="builtin", show_default=True, help="The digit reader."
)
_JOBS = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Worker processes. Default: the cores available."
)
_RATE = click.option("--rate", is_flag=True, help="Give the difficulty of typed puzzles too.")
_READING = _options(
    click.option("--json", "as_json", is_flag=True, help="Print one JSON record a line."),
    click.option(
        "--set",
        "corrections",
        type=_Parsed("r3c5=7", Correction.parse),
        metavar="r3c5=7",
        multiple=True,
        help="Correct a cell; repeatable. '=.' empties it; '=7:given' or '=7:entry' also sets its kind.",
    ),
    click.option(
        "--grid",
        type=_Parsed("grid", parse_grid),
        metavar="N|all",
        help="Which puzzle of each page. Default: the main one.",
    ),
    _OCR,
    click.option(
        "--debug",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Write a picture of each stage.",
    ),
)
_DRAWING = _options(
    click.option("-o", "--output", type=_PATH, help="The overlay's file, or a folder for overlays."),
    click.option("--no-overlay", is_flag=True, help="Write no picture."),
)


@click.group(cls=_SolveByDefault, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="sudokulens %(version)s")
def cli() -> None:
    """Solve a sudoku on its photo, or check a half-finished one without being shown the answer.

    An INPUT is a picture, a PDF, a text file, a folder, a typed puzzle or share link, or - for standard input.

    \b
    Examples:
      sudokulens photo.jpg            solve it, and write photo.solved.jpg
      sudokulens check photo.jpg      is my work right so far?
      sudokulens hint photo.jpg       what could I find next?
      sudokulens serve --lan          use it from a phone

    \b
    Exit status: 0 fine, 1 mistakes, 2 wrong usage, 3 unsure, 4 no single solution,
    5 no grid found, 6 unreadable or too large, 7 cannot write or Tesseract missing.
    """


@cli.command(short_help="Print the solution and draw it into the photo.")
@_options(_INPUTS, _DRAWING, _READING, _RATE, _JOBS)
@click.option("--any", "any_solution", is_flag=True, help="If there are several solutions, show one.")
def solve(**options: Any) -> None:
    """Print the solution and draw it into the photo.

    \b
    Examples:
      sudokulens solve photo.jpg -o solved.png
      sudokulens solve photo.jpg --set r3c5=7
      sudokulens solve holiday/ puzzles.sdm --json
    """
    _run("solve", **options)


@cli.command(short_help="Say whether your work is right, without giving the answer away.")
@_options(_INPUTS, _DRAWING, _READING, _RATE, _JOBS)
@click.option(
    "--reveal", type=click.Choice(get_args(Reveal)), default="where", show_default=True, help="How much to tell."
)
@click.option(
    "--cell",
    "cells",
    type=_Parsed("cell", cell_named),
    metavar="r3c5",
    multiple=True,
    help="Judge only this cell; repeatable.",
)
def check(cells: Sequence[int], **options: Any) -> None:
    """Say whether your work is right, without giving the answer away.

    \b
    Examples:
      sudokulens check photo.jpg
      sudokulens check photo.jpg --reveal count
      sudokulens check photo.jpg --cell r3c5
    """
    _run("check", cells=frozenset(cells), **options)


@cli.command(short_help="Explain the next step.")
@click.argument("source", metavar="INPUT", type=_PATH)
@_options(_DRAWING, _READING)
def hint(source: str, **options: Any) -> None:
    """Explain the next step that a person could find, and draw its evidence on the photo.

    \b
    Example:
      sudokulens hint photo.jpg
    """
    _run("hint", inputs=(source,), jobs=1, **options)


@cli.command(short_help="Print the grid as read, in an exchange format.")
@_options(_INPUTS, _READING, _JOBS)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(WRITERS)),
    default="grid",
    show_default=True,
    help="How to spell it.",
)
def read(**options: Any) -> None:
    """Print the grid as read. The formats grid, json, hodoku and sudokuwiki keep your entries.

    \b
    Examples:
      sudokulens read photo.jpg --format sudokuwiki
      sudokulens read book.pdf --grid all --format sdm > book.sdm
    """
    _run("read", output=None, no_overlay=True, **options)


@cli.command(short_help="Start the page for a phone or a desktop browser.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, show_default=True, metavar="N", help="0 takes any free port."
)
@click.option("--lan", is_flag=True, help="Open it to the home network, behind a random token, and print a QR code.")
@_OCR
def serve(port: int, lan: bool, ocr: Ocr) -> None:
    """Start the page for a phone or a desktop browser. Photos are not kept.

    \b
    Example:
      sudokulens serve --lan
    """
    from ..web.server import serve_page

    serve_page(port, lan, ocr)


def _run(
    command: Command,
    *,
    inputs: tuple[str, ...],
    as_json: bool,
    output: str | None,
    no_overlay: bool,
    debug: Path | None,
    jobs: int | None,
    format_name: str = "grid",
    **asked: Any,
) -> None:
    if output is not None and no_overlay:
        raise click.UsageError("-o names an overlay and --no-overlay forbids one. Leave out one of them.")
    if inputs.count("-") > 1:
        raise click.UsageError("Standard input can be read only once. Give - only once.")
    style = "json" if as_json else format_name if command == "read" else "report"
    sys.exit(run_batch(Batch(inputs, Request(command, **asked), style, output, not no_overlay, debug, jobs)))


def main() -> None:
    # NumPy's matrices here are tiny: a pool of BLAS threads would cost more to start than it could save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    cli(prog_name="sudokulens")
