"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from .. import api

Function = TypeVar("Function", bound=Callable[..., Any])


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """An option's value, as a function that raises ValueError parses it."""

    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> object:
        """Return the parsed value, or end with a usage error."""
        try:
            return self._parse(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


def join_options(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """Join several of click's decorators into one."""

    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


PATH = click.Path(readable=False)
INPUTS = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=PATH)
OCR = click.option(
    "--ocr", type=click.Choice(get_args(api.Ocr)), default="builtin", show_default=True, help="The digit reader."
)
JOBS = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Worker processes. Default: the cores available."
)
RATE = click.option("--rate", is_flag=True, help="Give the difficulty of typed puzzles too.")
CANDIDATES = click.option(
    "--candidates", is_flag=True, help="Mark each empty cell with the digits that the board leaves it."
)
JSON = click.option("--json", "as_json", is_flag=True, help="Print one JSON record a line.")
SCANNING = join_options(
    click.option(
        "--set",
        "corrections",
        type=Parsed("r3c5=7", api.parse_corrections),
        metavar="r3c5=7",
        multiple=True,
        help="Correct a cell, or several: r1c1=8,r1c2=3. '=.' empties it; '=7:given' or '=7:entry' also sets its kind.",
    ),
    click.option(
        "--since",
        type=PATH,
        metavar="OLD",
        help="An earlier record or photo of the same puzzle. Its clues, rules and corrections carry over.",
    ),
    click.option(
        "--grid",
        type=Parsed("grid", api.parse_grid_choice),
        metavar="N|all",
        help="Which puzzle of each page. Default: the main one.",
    ),
    click.option("--page", type=click.IntRange(min=1), metavar="N", help="Only this page of a PDF or TIFF."),
    click.option(
        "--rules",
        type=Parsed("rules", api.parse_rules),
        metavar="LIST",
        help="classic, or any of diagonal,windoku,jigsaw,killer. Default: what the input shows.",
    ),
    OCR,
    click.option("-v", "--verbose", is_flag=True, help="Tell every repair and wall, and log what each stage decided."),
    click.option(
        "--debug",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Write a picture of each stage.",
    ),
    click.option(
        "--force", is_flag=True, help="Replace files that sudokulens did not write. Inputs are never replaced."
    ),
)
DRAWING = join_options(
    click.option("-o", "--output", type=PATH, help="The overlay's file, a folder for overlays, or one PDF for all."),
    click.option("--no-overlay", is_flag=True, help="Write no picture."),
)
