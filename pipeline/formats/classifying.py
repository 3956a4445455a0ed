"""Decides what one line of a text is, by asking each format in turn. A loose grid's row is the last resort."""

import re
from collections.abc import Iterable, Iterator

from ..errors import SudokuLensError
from . import candidates, grid, large_grid, other_symbols, report, spreadsheet, triples, walled
from . import line as one_line
from .cells import SIDE, SMALL_SIZES, WORD_FOR_EMPTY, is_cell, parse_run_of_cells
from .markup import strip_markup
from .rows import Row
from .runs import Gap, Line, Title
from .titles import find_rule_words
from .typed import TypedPuzzle

_LONGEST_PREAMBLE = 5_000
"""The lines without a puzzle after which a file is taken to be something else."""
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)|(?<!solo\.html)#(?!\w++=)")
_PUZZLE_NUMBER = re.compile(r"(?<=[a-zA-Z.] )#\d{1,9}+")
_BRACKETED_ROW = re.compile(r"^\s*+[\[{(](.*)[\]})],?\s*+$")
_MAX_ROW_CELLS = 3 * SIDE
"""A line with more cells than this is meant as a whole puzzle."""


def classify_lines(lines: Iterable[str], dashes_are_cells: bool) -> Iterator[Line]:
    """Yield what each line is."""
    has_begun = is_list = False
    plain_or_not = (one_line.parse_plain_line(line) or line for line in candidates.join_rows_of_slots(lines))
    numbered = enumerate(plain_or_not, 1)
    gathered = triples.gather_puzzles(large_grid.gather_puzzles(walled.gather_grids(numbered)))
    for number, line in other_symbols.gather_grids(gathered):
        item: Line
        try:
            if not isinstance(line, str):
                item = line
            elif cells := grid.split_plain_row(line):
                item = Row(number, cells, grid.count_boxes(line))
            else:
                item = _classify(line, number, dashes_are_cells, is_list)
                # A comment, or the rest of a puzzle's line, may name a rule as a title does.
                if isinstance(item, Gap | TypedPuzzle) and (words := find_rule_words(line)):
                    yield Title(", ".join(words))
        except SudokuLensError as error:
            item = error
        has_begun = has_begun or not isinstance(item, Gap | Title)
        is_list = is_list or isinstance(item, TypedPuzzle)
        if number > _LONGEST_PREAMBLE and not has_begun:
            return
        yield item


def _classify(marked_up: str, number: int, dashes_are_cells: bool, is_in_a_list: bool) -> Line:
    """In a list of one puzzle a line, whatever looks like part of a puzzle is a fault, and not a title."""
    from .whole_lines import find_puzzle  # A plain list never comes here, and starts sooner without these formats.

    whole_line, where = _replace_words_for_empty(strip_markup(marked_up)), f"Line {number}"
    if cells := candidates.split_row(whole_line):  # Its cells may be flagged with the sign that begins a comment.
        return Row(number, cells)
    line = _drop_comment(whole_line)
    if not line.strip(" "):
        return Gap(is_blank=not whole_line.strip())
    if puzzle := find_puzzle(line, _drop_comment(marked_up), where):
        return puzzle
    # A long list of cells, or a file's name with a date, could pass for a damaged puzzle.
    if report.is_sentence(line) or report.names_file(whole_line):
        return Title(line)
    one_line.refuse_damaged_puzzle(line, where, is_in_a_list)
    row = _split_row(line, number, dashes_are_cells)
    if isinstance(row, Row) and len(row.cells) > _MAX_ROW_CELLS and not row.is_blank:
        return parse_run_of_cells("".join(cell or "." for cell in row.cells), where)
    return row


def _replace_words_for_empty(line: str) -> str:
    """Put a 0 for each -1 or None in a row whose cells stand apart. Anywhere else, -1 is an empty cell and a 1."""
    replaced, count = WORD_FOR_EMPTY.subn("0", line)
    if not count:
        return line
    words = [word.removesuffix(".0") for word in re.findall(r"""[^\s,;|"'()\[\]{}]++""", replaced)]
    # The first word may be the row's name.
    return replaced if len(words) >= min(SMALL_SIZES) and all(map(is_cell, words[1:])) else line


def _drop_comment(line: str) -> str:
    """A puzzle's number, as in "Puzzle #12: ...", begins no comment."""
    before = _COMMENT.split(line, maxsplit=1)[0]
    if before != line and re.fullmatch(r"[a-wyzA-WYZ][a-zA-Z.' ]*+", before.strip()):
        return _COMMENT.split(_PUZZLE_NUMBER.sub("", line), maxsplit=1)[0]
    return before


def _split_row(line: str, number: int, dashes_are_cells: bool) -> Row | Gap | Title:
    if cells := report.split_row(line):
        return Row(number, cells, line.count("|") - 1)  # Here an exclamation mark is a bracket, and no bar.
    bare = _BRACKETED_ROW.sub(r"\1", line)
    fields = spreadsheet.split_fields(bare)
    if len(fields) >= spreadsheet.MIN_FIELDS:
        cells = [field for field in fields if field != "|"]
        if grid.is_mostly_cells(cells) and not spreadsheet.is_title(cells):
            return Row(number, cells) if cells else Gap(is_blank=False)
        return Title(line)
    if spreadsheet.is_short_row(fields) and line.strip():
        return Row(number, fields, is_short=True)
    cells = grid.split_row(bare, dashes_are_cells)
    if cells is None:
        return Title(line)
    return Row(number, cells, grid.count_boxes(line)) if cells else Gap(is_blank=not line.strip())
