"""Finds the 12x12s, 16x16s, figures of overlapping grids and wordokus that a text spells as rows.

Whatever does not have the shape of one is passed on, for the formats of the classic puzzle.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from string import ascii_uppercase

from ..errors import UnreadableError
from ..puzzle.symbols import list_numbers
from ..text import formats as say
from .cells import SIDE
from .large_rows import LETTER, MAX_SIDE, LargeRow, mark_bare_rows, split_line
from .rows import Grid
from .shapes import (
    SQUARE_SIZES,
    choose_puzzle,
    count_cells_in_rows,
    count_clashes,
    fit_rows,
    is_plausible,
    list_figures,
)
from .typed import Parsed

_MIN_WIDE = SIDE + 2
"""A row with this many cells is too long for a 9x9 with the names of its rows."""
_LOOKAHEAD = 4 * MAX_SIDE
"""The lines that are held, which suffice for two figures with a rule between each two rows."""
_MAX_FAULTY_ROWS = 3


def gather_puzzles(lines: Iterable[tuple[int, str | Grid | Parsed]]) -> Iterator[tuple[int, str | Grid | Parsed]]:
    """Put each such puzzle, or its fault, in place of its rows, and pass on all other lines."""
    held: list[tuple[int, str, LargeRow | None]] = []
    for number, line in lines:
        if isinstance(line, str):
            row, is_gap = split_line(line, number)
            if row or (is_gap and held):
                held.append((number, line, row))
                if len(held) > 2 * _LOOKAHEAD:
                    yield from _release(held, _LOOKAHEAD)
                continue
        if held:
            yield from _release(held, 0)
        yield number, line
    yield from _release(held, 0)


def parse_rows(rows: Sequence[LargeRow]) -> tuple[Grid | UnreadableError, int] | None:
    """Return the puzzle that the first of some rows spell, or its fault, and the number of its last line."""
    if not any(map(_is_telling, rows[:SIDE])):
        return None
    rows = _without_dashed_rules(rows)
    found = _parse_first_rows(rows)
    has_heading = bool(rows) and _is_numbering(rows[0].cells)
    if (found and isinstance(found[0], Grid)) or not (found or has_heading):
        return found
    # The first rows may be the numbers of the columns, a date, a short title or the end of another puzzle.
    for skipped in range(1, SIDE):
        later = _parse_first_rows(rows[skipped:])
        if not later or not isinstance(later[0], Grid) or not is_plausible(later[0].puzzle.board):
            continue
        if skipped == 1 and has_heading:
            return later
        # A grid that has a row too many, and has lost its first, may break only a few rules.
        if _count_alike(rows) <= skipped or not count_clashes(later[0].puzzle.board.givens):
            return None
    return found


def _release(held: list[tuple[int, str, LargeRow | None]], keep: int) -> Iterator[tuple[int, str | Grid | Parsed]]:
    """Take lines off the front of those that are held, until only `keep` are left."""
    if not any(row and _is_telling(row) for _, _, row in held):
        count = len(held) - keep
        yield from ((number, line) for number, line, _ in held[:count])
        del held[:count]
    while len(held) > keep:
        number, line, first = held[0]
        found = parse_rows([row for _, _, row in held if row]) if first else None
        item, last = found or (line, number)
        yield number, item
        held[:] = [each for each in held if each[0] > last]


def _parse_first_rows(rows: Sequence[LargeRow]) -> tuple[Grid | UnreadableError, int] | None:
    if len(rows) < SIDE - _MAX_FAULTY_ROWS:
        return None
    for height in _list_heights(rows):
        if len(rows) < height or _is_padded_classic(rows[:height]):
            continue
        block = _without_margins(_without_numbers_of_report(rows[:height]))
        try:
            grid = _parse_block(block)
        except UnreadableError as error:
            return UnreadableError(say.IN_GRID(line=block[0].line, fault=error.message)), block[-1].line
        if grid is None:
            continue
        alike = _count_alike(rows)
        if height < alike <= height + _MAX_FAULTY_ROWS:
            fault = say.WRONG_ROW_COUNT(line=block[0].line, count=alike, needed=height)
            return UnreadableError(fault), rows[alike - 1].line
        return grid, block[-1].line
    return _find_fault(rows)


def _list_heights(rows: Sequence[LargeRow]) -> list[int]:
    """Return the numbers of rows that a puzzle may have. A figure with no name has all that are equally long."""
    alike, width = _count_alike(rows), len(rows[0].cells)
    if alike >= 2 * width and width not in SQUARE_SIZES and fit_rows([row.cells for row in rows[:width]]):
        return [width]  # One whole figure stands above another, and together they could pass for a third.
    heights = {*SQUARE_SIZES, *(figure.height for figure in list_figures())}
    return sorted(heights | {alike} if SIDE <= alike <= MAX_SIDE else heights, reverse=True)


def _count_alike(rows: Sequence[LargeRow]) -> int:
    """Return how many rows from the top are as long as the first."""
    return len(list(takewhile(lambda row: len(row.cells) == len(rows[0].cells), rows)))


def _parse_block(block: Sequence[LargeRow]) -> Grid | None:
    fits = fit_rows([row.cells for row in block])
    as_ruled = [fit for fit in fits if fit.layout.box and fit.layout.width // fit.layout.box[1] == block[0].boxes]
    is_nine_by_nine = len(block) == len(block[0].cells) == SIDE
    if not fits or (is_nine_by_nine and not _is_lettered(block)):
        return None
    block = mark_bare_rows(block)
    brackets = "".join(row.brackets for row in block)
    if brackets:
        fits = fit_rows([row.cells for row in block])
    layouts = {fit.layout for fit in as_ruled or fits}
    puzzle = choose_puzzle([fit for fit in fits if fit.layout in layouts])
    if len(brackets) > len(puzzle.board.digits):  # The holes are typed as cells, so the brackets are out of step.
        brackets = "." * len(puzzle.board.digits)
    return Grid(puzzle, brackets)


def _find_fault(rows: Sequence[LargeRow]) -> tuple[UnreadableError, int] | None:
    """Name the row that keeps some rows from having a known shape, if nearly all of them fit it."""
    if _is_padded_classic(rows):
        return None
    shapes = [[size] * size for size in SQUARE_SIZES if size > SIDE or _is_lettered(rows[:SIDE])]
    for figure in list_figures():
        shapes += [count_cells_in_rows(figure), [figure.width] * figure.height]

    def count_faults(shape: list[int]) -> int:
        """A row that was lost puts all later ones out of place, so only the lengths are counted."""
        return (Counter(shape) - Counter(len(row.cells) for row in rows[: len(shape)])).total()

    shape = min(shapes, key=count_faults)
    block = rows[: len(shape)]
    # Most rows of a small figure are as long as a 9x9's, so they say little.
    if count_faults(shape) > (_MAX_FAULTY_ROWS if len(set(shape)) == 1 else 1):
        side = _count_alike(rows)
        if side == len(rows[0].cells) >= _MIN_WIDE:
            return UnreadableError(say.SIZE_NOT_KNOWN(line=rows[0].line, size=side)), rows[side - 1].line
        return None
    fault = say.WRONG_ROW_COUNT(line=block[0].line, count=len(block), needed=len(shape))
    if len(block) == len(shape):
        wrong = [number for number, row in enumerate(block) if len(row.cells) != shape[number]]
        fault = say.CLUE_IN_HOLE(line=block[0].line)
        if wrong:
            row, where = block[wrong[0]], f"Row {wrong[0] + 1} (line {block[wrong[0]].line})"
            fault = say.WRONG_LARGE_ROW(where=where, count=len(row.cells), needed=shape[wrong[0]])
    return UnreadableError(fault), block[-1].line


def _is_telling(row: LargeRow) -> bool:
    """Tell whether a row is too long for a classic puzzle, or has more letters than its name."""
    return len(row.cells) >= _MIN_WIDE or len(LETTER.findall("".join(row.cells))) > 1


def _is_lettered(rows: Sequence[LargeRow]) -> bool:
    """Tell rows of a wordoku from words, which have more different letters, and from a 9x9 with its rows' names."""
    text = "".join(cell for row in rows for cell in row.cells).upper()
    letters = re.findall("[A-Z]", text)
    return len(letters) > SIDE + 1 and len(set(letters)) <= SIDE + 2 and len(re.findall("[1-9]", text)) <= 1


def _is_padded_classic(rows: Sequence[LargeRow]) -> bool:
    """Tell whether the rows are of a sheet whose blank fields lie round a smaller puzzle."""
    used = [column for row in rows for column, cell in enumerate(row.cells) if cell]
    has_blank_fields = any("" in row.cells for row in rows)
    is_narrow = not used or max(used) - min(used) + 1 < _MIN_WIDE
    return has_blank_fields and is_narrow and not _is_lettered(rows)


def _is_numbering(cells: Sequence[str]) -> bool:
    names = tuple(cell.upper() for cell in cells if cell)
    count = len(names)
    return names in (list_numbers(count), ("0", *list_numbers(count - 1)), tuple(ascii_uppercase[:count]))


def _without_margins(rows: Sequence[LargeRow]) -> Sequence[LargeRow]:
    """Drop a first column that counts the rows, and a sheet's blank last columns, until the rows have a known shape."""
    while not fit_rows([row.cells for row in rows]) and all(len(row.cells) >= SIDE for row in rows):
        if not any(row.cells[-1] for row in rows):
            rows = [row._replace(cells=row.cells[:-1]) for row in rows]
        elif _is_numbering([row.cells[0] for row in rows]):
            rows = [row._replace(cells=row.cells[1:]) for row in rows]
        else:
            break
    return rows


def _without_numbers_of_report(rows: Sequence[LargeRow]) -> Sequence[LargeRow]:
    """A report's row is known by its brackets, so one without a clue or an entry still begins with its number."""
    if not any(row.brackets for row in rows) or fit_rows([row.cells for row in rows]):
        return rows
    return [
        row._replace(cells=row.cells[1:]) if not row.brackets and row.cells[0] == str(number) else row
        for number, row in enumerate(rows, 1)
    ]


def _without_dashed_rules(rows: Sequence[LargeRow]) -> list[LargeRow]:
    """A line of dashes is a row only where other rows of its length have dashes for empty cells."""
    lengths = {len(row.cells) for row in rows if "-" in row.cells and set(row.cells) != {"-"}}
    return [row for row in rows if set(row.cells) != {"-"} or len(row.cells) in lengths]
