"""One puzzle on a line: the `line` and `sdm` formats, a row of a Kaggle or qqwing table, or a puzzle in a sentence."""

import re

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..text import formats as say
from .cells import (
    AREA,
    BLANKS,
    CELL,
    find_single_solution,
    is_small_puzzle,
    parse_run_of_cells,
    with_symbols,
    write_run_of_cells,
)
from .limits import MAX_PUZZLES_IN_A_LINE
from .typed import TypedPuzzle

_PLAIN_LINE = re.compile(rf"[0-9.]{{{AREA}}}")
_ANY_LINE = re.compile(rf"{CELL}{{{AREA}}}")
_TO_DIGITS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_LONG_RUN = re.compile(rf"(?<![^\W_])(?<![.*+_-])[0-9._*xX?+-]{{{AREA},}}+(?!\w)")
_PUNCTUATION = ".?*_-"
_SPREADSHEET_NUMBER = re.compile(r"\d[.,]\d++E\+[678]\d", re.IGNORECASE)
_MIN_SCRAP, _MIN_SCRAP_IN_A_LIST = 50, 12
"""From this length, a word with many digits is a damaged puzzle, and no part of a title."""
_NOTABLE_SHARE = 1 / 8
"""A word has many digits, or many slashes, if they make up this share of it."""


def parse_plain_line(line: str) -> TypedPuzzle | None:
    """Return the puzzle if a line is 81 digits and dots and nothing else. Long lists are made of such lines."""
    if "0" in line and "." in line and "9" not in line:  # Its numbers may count from 0.
        return None
    if _PLAIN_LINE.fullmatch(line) and not _is_one_mark_repeated(line):
        return TypedPuzzle(Board(tuple(line.encode().translate(_TO_DIGITS))))
    return None


def find_puzzles(line: str, where: str) -> list[TypedPuzzle]:
    """Return the puzzles that stand in a line as one word each, the emptiest first. `where` names the line."""
    is_in_a_sentence = re.search(r"[a-wyzA-WYZ]{2}", line) is not None
    runs = [trim_punctuation(run, is_in_a_sentence) for run in _LONG_RUN.findall(line)[:MAX_PUZZLES_IN_A_LINE]]
    whole = [run for run in runs if _is_whole(run) and not _is_one_mark_repeated(run)]
    if not whole and len(line.strip()) < 2 * AREA and is_small_puzzle(re.findall(rf"{CELL}|.", line.strip())):
        whole = [line.strip()]
    return [parse_run_of_cells(run, where) for run in sorted(whole, key=_count_digits)]


def refuse_damaged_puzzle(line: str, where: str, is_in_a_list: bool) -> None:
    """Raise an error if a line that holds no whole puzzle has what is left of one."""
    refuse_spreadsheet_number(line, where)
    # Each word is judged alone. Joined to a rating beside it, a scrap could make up 81 cells by chance.
    for word in re.split(r"[\s,;|\"]+", line):
        is_long = len(word) >= (_MIN_SCRAP_IN_A_LIST if is_in_a_list else _MIN_SCRAP)
        is_address = "://" in word or word.count("/") >= _NOTABLE_SHARE * len(word)
        if is_long and not is_address and len(re.findall(r"\d", word)) > _NOTABLE_SHARE * len(word):
            parse_run_of_cells(word, where)


def refuse_spreadsheet_number(text: str, where: str) -> None:
    """Raise an error if a text has a number such as 5.3E+79, which a spreadsheet has made of a puzzle."""
    if _SPREADSHEET_NUMBER.search(text):
        raise UnreadableError(say.TURNED_INTO_NUMBER(where=where))


def trim_punctuation(run: str, is_in_a_sentence: bool) -> str:
    """Take a full stop, a question mark or Markdown's stars off a puzzle. Each of them could also be an empty cell."""
    if _is_whole(run):
        return run
    inside = run.strip(_PUNCTUATION)
    blank = max(BLANKS, key=inside.count) if any(mark in inside for mark in BLANKS) else ""
    trimmed = run.strip(_PUNCTUATION.replace(blank, ""))
    if _is_whole(trimmed):
        return trimmed
    if not blank or blank not in _PUNCTUATION or not is_in_a_sentence:
        return run
    # The mark is the puzzle's own blank, so a cell too many may as well lie in the middle, unless the rules object.
    for shorter in (trimmed.removesuffix(blank), trimmed.removesuffix(blank * 3)):
        if _is_whole(shorter) and find_single_solution(parse_run_of_cells(shorter, "The puzzle").board):
            return shorter
    return run


def write_line(board: Board) -> str:
    """Return the givens, with dots for empty cells."""
    return write_run_of_cells(board.givens)


def write_zeros(board: Board) -> str:
    """Return the givens, with zeros for empty cells. LibreSudoku skips the lines of an .sdm file that have dots."""
    if "0" in board.layout.symbols:
        board = with_symbols(board)
    return write_line(board).replace(".", "0")


def _count_digits(run: str) -> int:
    return sum(map(run.count, "123456789"))


def _is_whole(run: str) -> bool:
    return bool(_PLAIN_LINE.fullmatch(run) or _ANY_LINE.fullmatch(run))


def _is_one_mark_repeated(run: str) -> bool:
    """Such a run is a ruled line, unless it is an empty grid in dots or zeros."""
    return run[0] not in ".0" and not run.strip(run[0])
