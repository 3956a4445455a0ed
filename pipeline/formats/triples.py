"""A 9x9 as a list of its clues, each a row, a column and a digit: `126 141 164`, or `1 2 6` on a line of its own.

A full grid that is typed in threes looks the same, so triples that are run together must also make sense as clues.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from ..errors import UnreadableError
from ..puzzle.board import Board
from ..puzzle.layout import CLASSIC
from ..puzzle.validator import find_clashes
from ..text import formats as say
from .cells import AREA, SIDE
from .rows import Grid
from .typed import Parsed, TypedPuzzle

NumberedLine = tuple[int, str]

_SPACED = re.compile(r"""[\s>(\[{"]*+[0-9][\s,;"]++[0-9][\s,;"]++[0-9][\s,;)\]}"]*+""")
_RUN_TOGETHER = re.compile(r"[\s>\[]*+(?:[0-9]{3}(?![0-9])[\s,;\]]*+)++")
_MIN_CLUES = 17
"""No classic puzzle has fewer, and a 6x6 that is typed in threes has only 12."""
_MAX_LINES = 2 * AREA
"""A puzzle may have a line for each cell, and a blank line after each."""
_MAX_CLASHES_OF_A_SLIP = 3


def gather_puzzles(lines: Iterable[tuple[int, str | Grid | Parsed]]) -> Iterator[tuple[int, str | Grid | Parsed]]:
    """Put each puzzle that is spelled in triples in place of its lines, and pass on everything else."""
    for could_be_triples, run in groupby(lines, key=lambda line: _could_be_triples(line[1])):
        if could_be_triples:
            yield from _parse_run((number, str(line)) for number, line in run)
        else:
            yield from run


def _could_be_triples(line: object) -> bool:
    if not isinstance(line, str):
        return False
    return not line.strip() or bool(_SPACED.fullmatch(line) or _RUN_TOGETHER.fullmatch(line))


def _parse_run(run: Iterator[NumberedLine]) -> Iterator[tuple[int, str | Parsed]]:
    """The lines are one puzzle, or else each paragraph is one, or else each line."""
    head = list(islice(run, _MAX_LINES + 1))
    if len(head) <= _MAX_LINES and isinstance(whole := _parse(head), TypedPuzzle):
        yield head[0][0], whole
        return
    for _, paragraph in groupby(chain(head, run), key=lambda line: not line[1].strip()):
        yield from _parse_paragraph(paragraph)


def _parse_paragraph(paragraph: Iterator[NumberedLine]) -> Iterator[tuple[int, str | Parsed]]:
    head = list(islice(paragraph, _MAX_LINES + 1))
    if len(head) <= _MAX_LINES and (whole := _parse(head)):
        yield head[0][0], whole
        return
    for number, line in chain(head, paragraph):
        yield number, _parse([(number, line)]) or line


def _parse(lines: Sequence[NumberedLine]) -> Parsed | None:
    """Return the puzzle in some lines, or its fault, or None if they are something else."""
    figures = [int(figure) for _, line in lines for figure in re.findall("[0-9]", line)]
    rows, columns, digits = figures[0::3], figures[1::3], figures[2::3]
    if len(digits) < _MIN_CLUES:
        return None
    # A zero is an empty cell only in a list of every cell. Otherwise the digits count from 0, or this is a grid that
    # is typed in threes, whose "cells" would repeat.
    if 0 in digits and len(digits) != AREA:
        is_list = len(set(zip(rows, columns, strict=True))) == len(digits) and SIDE not in digits
        return UnreadableError(say.DIGITS_FROM_ZERO(line=lines[0][0])) if is_list else None
    first = 0 if 0 in rows + columns else 1
    if max(rows + columns) - first >= SIDE:
        return None
    is_spaced = all(_SPACED.fullmatch(line) for _, line in lines if line.strip())
    clues: dict[int, int] = {}
    for row, column, digit in zip(rows, columns, digits, strict=True):
        cell = CLASSIC.cell_at(row - first, column - first)
        if clues.setdefault(cell, digit) != digit:
            fault = say.TWO_DIGITS_IN_CELL(line=lines[0][0], cell=CLASSIC.name(cell))
            return UnreadableError(fault) if is_spaced else None
    board = Board(tuple(clues.get(cell, 0) for cell in CLASSIC.cells))
    if is_spaced:
        return TypedPuzzle(board)
    clashes = len(find_clashes(CLASSIC, board.digits))
    is_better_as_a_grid = len(figures) == AREA and len(find_clashes(CLASSIC, figures)) <= clashes
    if len(clues) < _MIN_CLUES or clashes > _MAX_CLASHES_OF_A_SLIP or is_better_as_a_grid:
        return None
    return TypedPuzzle(board)
