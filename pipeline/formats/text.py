"""Streams the puzzles out of a text in any supported format.

A table and an OpenSudoku file are known by how they begin, and text in brackets goes to `lists`. Any other is taken
line by line: `classifying` says what each line is, `runs` makes grids of the rows, and `games` joins a puzzle to the
progress that follows it.
"""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, TextIO

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from ..puzzle.board import Board
from ..text import formats as say
from ..text.message import Message
from . import braced, large_line, other_symbols, table
from .cells import AREA, CELL, SIDE, is_small_puzzle
from .classifying import classify_lines
from .five_grids import join_five_grids
from .games import join_games
from .grid import uses_dashes_as_cells
from .limits import MAX_JSON, MAX_LINE
from .markup import FENCE, break_html_lines, normalize_characters, strip_colours, strip_markup
from .runs import gather_grids
from .simple_sudoku import has_frame
from .titles import find_standing
from .typed import OnlineOnlyError, Parsed, TypedPuzzle
from .unknown_rules import add_unknown_rule, refuse_unknown_rules

_HEAD_BYTES, _HEAD_LINES = 2**20, 24
_XML_PREAMBLE = 4096
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp437"]
_LINK = re.compile(r"://|bd=|[?&](?:s|load|puzzleid)=|^(?:www\.)?sudokupad\.app/|^(?:fpuz|fpuzzles)?N4Ig|:k:|/p\?\w+/")
_JSON_START = re.compile(r'[\[\s]*+\{\s*+"')
_MAX_LINKS_IN_A_ROW = 20
_MIN_TYPED_CELLS = AREA // 3
"""A string with this many digits and blanks is a puzzle, perhaps cut short, rather than a mistyped file name."""


def parse_stream(stream: BinaryIO) -> Iterator[Parsed]:
    """Yield the puzzles in a seekable stream of text, in any usual encoding. There is always at least one item."""
    encoding = _detect_encoding(stream.read(_HEAD_BYTES))
    stream.seek(0)
    with io.TextIOWrapper(stream, encoding, errors="replace") as text:
        yield from _parse(text)


def parse_text(text: str) -> Iterator[Parsed]:
    """Yield the puzzles in a text. There is always at least one item."""
    return _parse(io.StringIO(text, newline=None))


def parse_board(text: str) -> Board:
    """Return the one puzzle in a text."""
    first, *others = islice(parse_text(text), 2)
    for parsed in (first, *others):
        if isinstance(parsed, SudokuLensError):
            raise parsed
    if others or not isinstance(first, TypedPuzzle):
        raise UnreadableError(say.SEVERAL_PUZZLES())
    refuse_unknown_rules(first)
    return first.board


def looks_typed(argument: str) -> bool:
    """Tell whether a string that names no file was meant as a puzzle."""
    from .short_killer import looks_like_short_killer
    from .solo import looks_like_id

    argument = normalize_characters(strip_colours(argument))
    if "\n" in argument or _LINK.search(argument) or looks_like_short_killer(argument) or looks_like_id(argument):
        return True
    if _JSON_START.match(argument) or is_small_puzzle(re.findall(rf"{CELL}|.", argument)):
        return True
    if _is_large_puzzle(argument) or other_symbols.find_puzzles(argument):
        return True
    has_suffix = re.search(r"\.[a-wA-W]\w+$", argument)
    return not has_suffix and len(re.findall(r"[\d._*?-]", argument)) >= max(_MIN_TYPED_CELLS, len(argument) // 4)


def _is_large_puzzle(argument: str) -> bool:
    """Such a puzzle may have few digits, and may end as a file's name does."""
    try:
        return bool(large_line.find_puzzles(argument, "The puzzle"))
    except UnreadableError:
        return True


def _detect_encoding(head: bytes) -> str:
    from charset_normalizer import from_bytes  # Its import takes longer than solving a puzzle from the command line.

    # With a colour code at every cell, plain text would look more like UTF-16.
    head = strip_colours(head.decode("latin-1")).encode("latin-1")
    # A grid of digits and rules is not prose, so the limit on how messy a decoding may look is lifted.
    matches = from_bytes(head, cp_isolation=_ENCODINGS, threshold=5)
    return min(matches, key=lambda match: not (match.encoding == "utf_8" and match.multi_byte_usage)).encoding


def _parse(stream: TextIO) -> Iterator[Parsed]:
    """Yield at least one item. A fault that leaves the rest of the text in doubt is the last."""
    has_found = False
    try:
        for item in _parse_any_format(stream):
            has_found = True
            yield item
        if not has_found:
            raise UnreadableError(_explain_no_puzzle(stream))
    except SudokuLensError as error:
        yield error


def _explain_no_puzzle(stream: TextIO) -> Message:
    stream.seek(0)
    link = re.fullmatch(r"\s*+(https?|file)://\S++\s*+", stream.read(MAX_LINE))
    if not link:
        return say.NOT_A_PUZZLE()
    return say.LINK_TO_FILE() if link[1] == "file" else say.LINK_NOT_FETCHED()


def _parse_any_format(stream: TextIO) -> Iterator[Parsed]:
    if _is_opensudoku(stream):
        yield from _parse_opensudoku(stream)
        return
    lines = _read_lines(stream)
    head = list(islice(lines, _HEAD_LINES))
    for number, line in enumerate(head, 1):
        if table.is_header(line):
            # What stands above a table is its title, and no fault.
            yield from (item for item in _parse_loose_text(head[: number - 1], ()) if isinstance(item, TypedPuzzle))
            # A table's characters stay as they are: made plain, a wide comma in a file's name would shift the columns.
            rows = table.parse_table(line, chain(head[number:], lines), number)
            yield next(rows, UnreadableError(say.EMPTY_TABLE()))
            yield from rows
            return
    yield from _parse_loose_text(head, lines)


def _is_opensudoku(stream: TextIO) -> bool:
    start = stream.read(_XML_PREAMBLE)
    stream.seek(0)
    return re.search(r"<opensudoku[\s>]", start) is not None


def _parse_opensudoku(stream: TextIO) -> Iterator[Parsed]:
    """The app writes a whole folder on one line, so the limit on a line does not apply."""
    from .opensudoku import parse_export

    text = stream.read(MAX_JSON + 1)
    if len(text) > MAX_JSON:
        raise TooLargeError(say.EXPORT_TOO_LARGE(limit=MAX_JSON >> 20))
    return parse_export(text)


def _parse_loose_text(first_lines: list[str], other_lines: Iterable[str]) -> Iterator[Parsed]:
    lines = chain(first_lines, other_lines)
    plain_head = [strip_markup(normalize_characters(line)) for line in first_lines]
    if _looks_structured("\n".join(line for line in plain_head if not line.startswith("#"))):
        return _parse_brackets(lines, plain_head)
    return _parse_lines_with_marks(map(normalize_characters, lines), plain_head)


def _read_lines(stream: TextIO) -> Iterator[str]:
    while line := stream.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            raise TooLargeError(say.LINE_TOO_LONG(limit=MAX_LINE))
        yield from strip_colours(line).splitlines()


def _parse_lines_with_marks(lines: Iterable[str], plain_head: list[str]) -> Iterator[Parsed]:
    return braced.parse_braced(lines, partial(_parse_lines, plain_head=plain_head), _parse_string)


def _parse_lines(lines: Iterable[str], plain_head: list[str]) -> Iterator[Parsed]:
    blocks = gather_grids(classify_lines(break_html_lines(lines), uses_dashes_as_cells(plain_head)))
    return _excuse_online_links(join_five_grids(join_games(blocks, has_frame(plain_head))))


def _parse_string(text: str) -> Iterator[Parsed]:
    """Yield the puzzles in a piece of a text, such as a string of some JSON."""
    lines = text.splitlines()
    return _parse_lines(lines, lines[:_HEAD_LINES])


def _looks_structured(head: str) -> bool:
    """Tell whether a text starts like an object, a list of lists of cells, or a list of rows as strings."""
    if not any(bracket in head for bracket in "[{("):
        return False
    nested = r"[\[{(]\s*+(?:(?://|#)[^\n]*+\s*+)?[\[{(]\s*+(?![a-mo-zA-MO-Z])"
    return bool(re.search(rf"""\{{\s*+"|{nested}|\[ *+["']{CELL}{{{SIDE},{AREA}}}["']""", head))


def _parse_brackets(lines: Iterable[str], plain_head: list[str]) -> Iterator[Parsed]:
    first = next(filter(_is_filled, plain_head))
    if re.fullmatch(r"\{.*\}|\[\[.*\]\]", first.strip()):
        for line in filter(_is_filled, lines):  # One value a line, as --json writes them.
            try:
                yield from _parse_value(line)
            except UnreadableError as error:
                yield error
        return
    written = io.StringIO()
    for line in lines:
        written.write(line + "\n")
        if written.tell() > MAX_JSON:
            raise TooLargeError(say.JSON_TOO_LARGE(limit=MAX_JSON >> 20))
    text, has_found = written.getvalue(), False
    for item in _parse_value(text):
        has_found = True
        yield item
    if not has_found:  # The brackets were a smiley's, or a wiki's.
        yield from _parse_lines_with_marks(_make_plain(text).splitlines(), plain_head)


def _parse_value(text: str) -> Iterator[Parsed]:
    """Sound records are read as they stand, since the name of a source may look like markup."""
    from .lists import decode_records, parse_decoded, parse_structured

    if records := decode_records(text):
        return parse_decoded(records)
    return parse_structured(_make_plain(text), _parse_string)


def _make_plain(text: str) -> str:
    """Take the markup off a text in brackets."""
    lines = (strip_markup(normalize_characters(line)) for line in text.splitlines())
    return "\n".join(filter(_is_filled, lines))


def _is_filled(line: str) -> bool:
    return bool(line.strip()) and line != FENCE


def _excuse_online_links(items: Iterator[Parsed]) -> Iterator[Parsed]:
    """A link that does not hold its puzzle is a fault on its own. Beside a puzzle, it is a warning on that puzzle."""
    held: TypedPuzzle | None = None
    links: list[OnlineOnlyError] = []
    for item in items:
        if isinstance(item, OnlineOnlyError) and len(links) < _MAX_LINKS_IN_A_ROW:
            links.append(item)
            continue
        if isinstance(item, TypedPuzzle) and links:
            item, links = _leave_out_link(item), []
        if held:
            yield held
        held = item if isinstance(item, TypedPuzzle) else None
        if held is None:
            yield from links
            yield item
            links = []
    if held:
        yield _leave_out_link(held) if links else held
    else:
        yield from links


def _leave_out_link(puzzle: TypedPuzzle) -> TypedPuzzle:
    """Where the clues allow several solutions, the link probably has the rule that makes up for it."""
    if find_standing(puzzle) == "multiple":
        return add_unknown_rule(puzzle, say.RULE_BEHIND_LINK())
    return puzzle.with_warning(say.LINK_LEFT_OUT())
