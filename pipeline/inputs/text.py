"""The one tolerant parser: text in any supported format -> puzzles, streamed."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from .files import FORMAT_NAMES, Stored, opened
from .limits import MAX_JSON, MAX_LINE
from .rows import Row, cells_of, puzzles_in
from .structured import looks_structured, structured_puzzles
from .typed import CELL, TypedPuzzle, from_line, from_share

Parsed = TypedPuzzle | SudokuLensError
"""A fault in one puzzle of a list is passed on in its place, so that the others still run."""

_HEAD_BYTES, _HEAD_LINES = 4096, 24
_LONGEST_RUN = 900
"""Rows held before they are turned into puzzles."""
_LONGEST_PREAMBLE = 5_000
"""Lines without a puzzle after which a file is taken to be something else."""
_WHOLE_LINE = re.compile(rf"(?<![\w.*+-])({CELL}{{81}})(?![\w.*+-])")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors make of dots, dashes and quotes, and the invisible marks that come with pasted text.
_PLAIN = str.maketrans(
    "\u00b7\u2022\u2013\u2212\u00d7\u2018\u2019\u201c\u201d", "..--x''\"\"", "\ufeff\u200b\u200e\u200f\x1a"
)
_NOT_A_PUZZLE = f"This is neither a picture ({FORMAT_NAMES}) nor a typed puzzle (81 cells, or nine rows of nine)."


def puzzles_of_file(stored: Stored) -> Iterator[Parsed]:
    with opened(stored) as stream:
        encoding = _encoding(stream.read(_HEAD_BYTES))
        stream.seek(0)
        yield from _puzzles(io.TextIOWrapper(stream, encoding, errors="replace"))


def puzzles_of_text(text: str) -> Iterator[Parsed]:
    return _puzzles(io.StringIO(text, newline=None))


def only_puzzle(text: str) -> TypedPuzzle:
    first, *others = islice(puzzles_of_text(text), 2)
    for parsed in (first, *others):
        if isinstance(parsed, SudokuLensError):
            raise parsed
    if others or not isinstance(first, TypedPuzzle):
        raise UnreadableError("The text holds several puzzles. Parse one at a time, or pass its bytes to read_all.")
    return first


def looks_typed(argument: str) -> bool:
    """Whether a command-line argument that names no file was meant as a puzzle."""
    cells = 0 if re.search(r"\.[a-wA-W]\w+$", argument) else len(re.findall(r"[\d._*-]", argument))
    return "\n" in argument or "://" in argument or "bd=" in argument or cells >= max(27, len(argument) // 4)


def _encoding(head: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8 and min(even, odd) <= len(head) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", head)) > len(head) // 100:
        raise UnreadableError(_NOT_A_PUZZLE)
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        # A run of DOS's horizontal rules is a boxed grid; anything else is likelier to come from Windows.
        return "cp437" if b"\xc4\xc4\xc4" in head or b"\xcd\xcd\xcd" in head else "cp1252"
    return "utf-8"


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
                yield from structured_puzzles(line)
            except UnreadableError as error:
                yield error
        return
    text = io.StringIO()
    for line in lines:
        text.write(line + "\n")
        if text.tell() > MAX_JSON:
            raise TooLargeError(f"The JSON is over the limit of {MAX_JSON >> 20} MiB. Put one record on each line.")
    yield from structured_puzzles(text.getvalue())


def _line_by_line(lines: Iterator[str], dashes_are_cells: bool) -> Iterator[Parsed]:
    run: list[Row] = []
    started = listed = False
    for number, line in enumerate(lines, 1):
        item = _understood(line, number, dashes_are_cells, listed)
        started = started or not isinstance(item, str)
        listed = listed or isinstance(item, TypedPuzzle)
        if number > _LONGEST_PREAMBLE and not started:
            return
        if isinstance(item, Row):
            run.append(item)
        # A gap may part a grid's bands, or all its rows. After a solid block of rows it ends the grid, right or wrong.
        solid = len(run) > 6 and run[-1].line - run[-2].line == 1 and not any(row.is_blank for row in run[-9:])
        ends_run = len(run) >= _LONGEST_RUN if isinstance(item, Row) else item != "gap" or len(run) % 9 == 0
        if run and (ends_run or (solid and not line.strip() and len(run) % 3 != 1)):
            yield from _finished(run)
            run = []
        if isinstance(item, TypedPuzzle | SudokuLensError):
            yield item
    yield from _finished(run)


def _understood(line: str, number: int, dashes_are_cells: bool, listed: bool) -> Row | Parsed | str:
    """A row, a whole puzzle or its fault; else "title" for other text, and "gap" for a blank or ruled line.

    In a file that is `listed` one puzzle a line, whatever looks like part of a puzzle is a fault, not a title.
    """
    try:
        line = re.split(r"(?:^|\s)(?:#|//)|#(?!\w+=)", line, maxsplit=1)[0]
        if not line.strip(" "):
            return "gap"
        if (":" in line or "=" in line) and (shared := from_share(line)):
            return shared
        wholes = [whole for whole in _WHOLE_LINE.findall(line) if len(set(whole)) > 1 or whole[0] in ".0"]
        if wholes:  # Where a puzzle and its solution share a line, the puzzle is the emptier.
            return from_line(min(wholes, key=lambda whole: len(re.findall("[1-9]", whole))), f"Line {number}")
        if re.search(r"\d[.,]\d+E\+[67]\d", line, re.IGNORECASE):
            raise UnreadableError(
                f"Line {number} was turned into a number by a spreadsheet. Format the column as text."
            )
        # A long token is a damaged puzzle. Joining it to a rating beside it could make up 81 cells by chance.
        for token in re.split(r"[\s,;|\"]+", line):
            numeric = len(re.findall(r"\d", token)) > len(token) / 8 > token.count("/")
            if len(token) >= (12 if listed else 50) and numeric and "://" not in token:
                return from_line(token, f"Line {number}")
        cells = cells_of(line, dashes_are_cells)
        if cells is None:
            return "title"
        if len(cells) > 3 * 9 and any(cells):
            return from_line("".join(cell or "." for cell in cells), f"Line {number}")
        return Row(number, cells) if cells else "gap"
    except UnreadableError as error:
        return error


def _finished(run: list[Row]) -> Iterator[Parsed]:
    if len(run) <= 2 and not any(len(row.cells) == 9 and not row.is_blank for row in run):
        return  # A stray number or date.
    try:
        yield from puzzles_in(run)
    except UnreadableError as error:
        yield error
