"""The one tolerant parser, which streams the puzzles out of text in any supported format."""

import io
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, islice
from typing import BinaryIO, TextIO

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from ..puzzle.board import Board, register_parser
from .limits import MAX_JSON, MAX_LINE
from .rows import Row, parse_rows, split_cells
from .structured import looks_structured, parse_structured
from .typed import CELL, TypedPuzzle, is_small_puzzle, parse_line, parse_shared

Parsed = TypedPuzzle | SudokuLensError
"""A fault in one puzzle of a list is passed on in its place, so that the others still run."""

_HEAD_BYTES, _HEAD_LINES = 2**20, 24
_LONGEST_RUN = 900
"""Rows held before they are turned into puzzles."""
_LONGEST_PREAMBLE = 5_000
"""Lines without a puzzle after which a file is taken to be something else."""
_WHOLE_LINE = re.compile(rf"(?<![\w.*+-])({CELL}{{81}})(?![\w.*+-])")
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp437"]
# What word processors make of dots, dashes and quotes, and the invisible marks that come with pasted text.
_PLAIN = str.maketrans(
    "\u00b7\u2022\u2013\u2212\u00d7\u2018\u2019\u201c\u201d", "..--x''\"\"", "\ufeff\u200b\u200e\u200f\x1a"
)
_NOT_A_PUZZLE = (
    "This is neither a picture (JPEG, HEIC, AVIF, PNG, WebP, TIFF, BMP, GIF or PDF) "
    "nor a typed puzzle (81 cells, or nine rows of nine)."
)


class _Filler(Enum):
    """A line that holds no cells: other text, or a blank or ruled line."""

    TITLE = auto()
    GAP = auto()


def parse_stream(stream: BinaryIO) -> Iterator[Parsed]:
    """Yield the puzzles in a seekable stream of text, in any usual encoding. There is always at least one item."""
    encoding = _detect_encoding(stream.read(_HEAD_BYTES))
    stream.seek(0)
    with io.TextIOWrapper(stream, encoding, errors="replace") as text:
        yield from _puzzles(text)


def parse_text(text: str) -> Iterator[Parsed]:
    """Yield the puzzles in a text. There is always at least one item."""
    return _puzzles(io.StringIO(text, newline=None))


def _parse_board(text: str) -> Board:
    first, *others = islice(parse_text(text), 2)
    for parsed in (first, *others):
        if isinstance(parsed, SudokuLensError):
            raise parsed
    if others or not isinstance(first, TypedPuzzle):
        raise UnreadableError("The text holds several puzzles. Parse one at a time, or pass its bytes to read_all.")
    return first.board


register_parser(_parse_board)


def looks_typed(argument: str) -> bool:
    """Tell whether a string that names no file was meant as a puzzle."""
    if is_small_puzzle(re.findall(rf"{CELL}|.", argument)):
        return True
    cells = 0 if re.search(r"\.[a-wA-W]\w+$", argument) else len(re.findall(r"[\d._*-]", argument))
    return "\n" in argument or "://" in argument or "bd=" in argument or cells >= max(27, len(argument) // 4)


def _detect_encoding(head: bytes) -> str:
    from charset_normalizer import from_bytes  # Its import takes longer than solving a puzzle from the command line.

    # A grid of digits and rules is not prose, so the limit on how messy a decoding may look is lifted.
    matches = from_bytes(head, cp_isolation=_ENCODINGS, threshold=5)
    return min(matches, key=lambda match: not (match.encoding == "utf_8" and match.multi_byte_usage)).encoding


def _puzzles(stream: TextIO) -> Iterator[Parsed]:
    """At least one item. A fault that leaves the rest of the text in doubt is the last."""
    found = False
    try:
        lines = _lines(stream)
        head = list(islice(lines, _HEAD_LINES))
        if looks_structured("\n".join(line for line in head if not line.startswith("#"))):
            parsed = _in_brackets(head, lines)
        else:
            dashes_are_cells = any(
                re.search(r"[1-9][ |]*-|-[ |]*[1-9]", line) and line.count("-") < 9
                for line in head
                if not re.search("[a-zA-Z]", line)
            )
            parsed = _line_by_line(chain(head, lines), dashes_are_cells)
        for item in parsed:
            found = True
            yield item
        if not found:
            raise UnreadableError(_NOT_A_PUZZLE)
    except SudokuLensError as error:
        yield error


def _lines(stream: TextIO) -> Iterator[str]:
    while line := stream.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            raise TooLargeError(f"A line is over the limit of {MAX_LINE} characters. Put one puzzle on each line.")
        if not line.isascii() or "\x1a" in line:
            line = unicodedata.normalize("NFKC", line).translate(_PLAIN)
        yield from line.splitlines()


def _in_brackets(head: list[str], rest: Iterator[str]) -> Iterator[Parsed]:
    lines = (line for line in chain(head, rest) if line.strip())
    if re.fullmatch(r"\{.*\}|\[\[.*\]\]", next(line for line in head if line.strip()).strip()):
        for line in lines:  # One value a line, as --json writes them.
            try:
                yield from parse_structured(line)
            except UnreadableError as error:
                yield error
        return
    text = io.StringIO()
    for line in lines:
        text.write(line + "\n")
        if text.tell() > MAX_JSON:
            raise TooLargeError(f"The JSON is over the limit of {MAX_JSON >> 20} MiB. Put one record on each line.")
    yield from parse_structured(text.getvalue())


def _line_by_line(lines: Iterator[str], dashes_are_cells: bool) -> Iterator[Parsed]:
    run: list[Row] = []
    started = listed = False
    for number, line in enumerate(lines, 1):
        item = _classify_line(line, number, dashes_are_cells, listed)
        started = started or not isinstance(item, _Filler)
        listed = listed or isinstance(item, TypedPuzzle)
        if number > _LONGEST_PREAMBLE and not started:
            return
        if isinstance(item, Row):
            run.append(item)
        # A gap may part a grid's bands, or all its rows. After a solid block of rows it ends the grid, right or wrong.
        solid = len(run) > 6 and run[-1].line - run[-2].line == 1 and not any(row.is_blank for row in run[-9:])
        ends_run = len(run) >= _LONGEST_RUN if isinstance(item, Row) else item is not _Filler.GAP or len(run) % 9 == 0
        if run and (ends_run or (solid and not line.strip() and len(run) % 3 != 1)):
            yield from _finished(run)
            run = []
        if isinstance(item, TypedPuzzle | SudokuLensError):
            yield item
    yield from _finished(run)


def _classify_line(line: str, number: int, dashes_are_cells: bool, listed: bool) -> Row | Parsed | _Filler:
    """Return a line as a row, as a whole puzzle or its fault, or as filler.

    In a file that is `listed` one puzzle a line, whatever looks like part of a puzzle is a fault, not a title.
    """
    try:
        line = re.split(r"(?:^|\s)(?:#|//)|#(?!\w+=)", line, maxsplit=1)[0]
        if not line.strip(" "):
            return _Filler.GAP
        if (":" in line or "=" in line) and (shared := parse_shared(line)):
            return shared
        wholes = [whole for whole in _WHOLE_LINE.findall(line) if len(set(whole)) > 1 or whole[0] in ".0"]
        if wholes:  # Where a puzzle and its solution share a line, the puzzle is the emptier.
            return parse_line(min(wholes, key=lambda whole: len(re.findall("[1-9]", whole))), f"Line {number}")
        if re.fullmatch(f"{CELL}+", line.strip()) and is_small_puzzle(re.findall(CELL, line)):
            return parse_line(line.strip(), f"Line {number}")
        if re.search(r"\d[.,]\d+E\+[67]\d", line, re.IGNORECASE):
            raise UnreadableError(
                f"Line {number} was turned into a number by a spreadsheet. Format the column as text."
            )
        # A long token is a damaged puzzle. Joining it to a rating beside it could make up 81 cells by chance.
        for token in re.split(r"[\s,;|\"]+", line):
            numeric = len(re.findall(r"\d", token)) > len(token) / 8 > token.count("/")
            if len(token) >= (12 if listed else 50) and numeric and "://" not in token:
                return parse_line(token, f"Line {number}")
        cells = split_cells(line, dashes_are_cells)
        if cells is None:
            return _Filler.TITLE
        if len(cells) > 3 * 9 and any(cells):
            return parse_line("".join(cell or "." for cell in cells), f"Line {number}")
        return Row(number, cells) if cells else _Filler.GAP
    except UnreadableError as error:
        return error


def _finished(run: list[Row]) -> Iterator[Parsed]:
    if len(run) <= 2 and not any(len(row.cells) == 9 and not row.is_blank for row in run):
        return  # A stray number or date.
    try:
        yield from parse_rows(run)
    except UnreadableError as error:
        yield error
