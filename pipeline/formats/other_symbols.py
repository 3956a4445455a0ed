"""Finds the small puzzles in letters, and those up to 9x9 whose numbers count from 0, as rows or on one line.

Such cells may as well be words, or a classic puzzle with two marks for an empty cell. So they are taken only if they
make a sound puzzle, or if their spelling leaves no doubt. All else is passed on, for the formats of the classic puzzle.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import isqrt

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import BOX_SHAPES, SIZES, Layout
from ..puzzle.solver import may_be_solvable
from .cells import SIDE, find_single_solution
from .large_rows import LETTER, LargeRow, mark_bare_rows, split_line
from .limits import MAX_PUZZLES_IN_A_LINE
from .rows import Grid
from .shapes import Fit, choose_puzzle, is_plausible
from .typed import Parsed, TypedPuzzle

_RUN = re.compile(r"(?<![^\s,;|:\"'(\[])[0-9A-Za-z._+]{16,162}+(?![^\s,;|:\"')\]])")
_MAX_LINES = 2 * SIDE + 2
"""A grid has no more lines than this, with a title and with a rule under each row."""
_MAX_STRAY_ZEROS = 2
"""Among dots, so few zeros may be empty cells that all happen to lie where the highest number belongs."""


def gather_grids(lines: Iterable[tuple[int, str | Grid | Parsed]]) -> Iterator[tuple[int, str | Grid | Parsed]]:
    """Put each such puzzle in place of its rows, and pass on all other lines."""
    held: list[tuple[int, str]] = []
    rows: list[LargeRow] = []
    for number, line in lines:
        row, is_rule = None, False
        if isinstance(line, str) and line.strip():
            row, is_rule = split_line(line, number, min(SIZES))
        is_alike = bool(rows and row and len(row.cells) == len(rows[0].cells))
        if held and (not (is_alike or is_rule) or len(held) > _MAX_LINES):
            yield from _release(held, rows)
            held, rows = [], []
        if isinstance(line, str) and (row or (is_rule and held)):
            held.append((number, line))
            rows += [row] if row else []
        else:
            yield number, line
    if held:
        yield from _release(held, rows)


def find_puzzles(line: str) -> list[TypedPuzzle]:
    """Return the puzzles that stand in a line as one word each, the emptiest first."""
    puzzles, others = [], []
    for word in _RUN.findall(line)[:MAX_PUZZLES_IN_A_LINE]:
        cells = re.findall(r"\+?.", word)
        size = isqrt(len(cells))
        if size * size != len(cells) or size not in SIZES:
            continue
        if puzzle := _parse_cells(cells, BOX_SHAPES[size]):
            puzzles.append(puzzle)
        else:
            others.append(cells)
    # The player's full grid has no dots and may be unsound, so it is known only by the puzzle beside it.
    for cells in others:
        if puzzles and len(cells) == len(puzzles[0].board.digits):
            with suppress(UnreadableError):
                puzzles.append(choose_puzzle([Fit(Layout(isqrt(len(cells)), puzzles[0].board.layout.box), cells)]))
    return sorted(puzzles, key=lambda puzzle: sum(map(bool, puzzle.board.digits)))


def _release(held: list[tuple[int, str]], rows: list[LargeRow]) -> Iterator[tuple[int, str | Grid]]:
    """One row more than a grid needs is a title with as many letters as a row."""
    size = len(rows[0].cells)
    has_title = len(rows) == size + 1 and all(map(str.isalpha, rows[0].cells))
    block = rows[1:] if has_title else rows
    if size in SIZES and len(block) == size and (grid := _parse_rows(block)):
        yield from ((number, line) for number, line in held if number < block[0].line)
        yield block[0].line, grid
    else:
        yield from held


def _parse_rows(rows: Sequence[LargeRow]) -> Grid | None:
    size = len(rows)
    as_ruled = [box for box in BOX_SHAPES[size] if size // box[1] == rows[0].boxes]
    rows = mark_bare_rows(rows)
    cells, brackets = [cell for row in rows for cell in row.cells], "".join(row.brackets for row in rows)
    puzzle = _parse_cells(cells, as_ruled or BOX_SHAPES[size], bool(as_ruled), brackets)
    return Grid(puzzle, brackets) if puzzle else None


def _parse_cells(
    cells: list[str], boxes: Sequence[tuple[int, int]], is_ruled: bool = False, brackets: str = ""
) -> TypedPuzzle | None:
    size, text = isqrt(len(cells)), "".join(cells)
    if LETTER.search(text):
        is_candidate, is_sure = size < SIDE, is_ruled
    else:
        # A report has dots for its empty cells. Another program may put square brackets round every cell, and a 0.
        is_sure = "+0" in cells or bool(brackets.strip("["))
        is_candidate = "0" in text and str(size) not in text and (is_sure or bool(brackets) or "." in cells)
    if not is_candidate:
        return None
    try:
        puzzle = choose_puzzle([Fit(Layout(size, box), cells) for box in boxes])
    except UnreadableError:
        return None
    givens = puzzle.board.givens
    if givens.layout.has_numbers:
        return None
    if is_sure:
        return puzzle
    if _has_stray_zeros(givens):
        return None
    if find_single_solution(givens):
        return puzzle
    return puzzle if is_plausible(givens) and may_be_solvable(givens.layout, givens.digits) else None


def _has_stray_zeros(givens: Board) -> bool:
    """Tell whether a puzzle has only a few zeros, and has one solution without them."""
    digits = tuple(0 if givens.layout.symbol(digit) == "0" else digit for digit in givens.digits)
    count = digits.count(0) - givens.digits.count(0)
    return 0 < count <= _MAX_STRAY_ZEROS and find_single_solution(Board(digits, layout=givens.layout)) is not None
