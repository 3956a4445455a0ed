"""A 12x12, a 16x16, a figure of overlapping grids or a wordoku on one line."""

import re
from collections.abc import Sequence

from ..errors import UnreadableError
from ..text import formats as say
from .cells import AREA, SIDE, is_cell, parse_cells
from .five_grids import join_five_grids
from .large_rows import LETTER, split_cells
from .limits import MAX_PUZZLES_IN_A_LINE
from .shapes import SQUARE_SIZES, choose_puzzle, fit_run, is_plausible, list_figures
from .typed import TypedPuzzle

_RUN = re.compile(rf"(?<![^\s,;|:\"'(\[])[0-9A-Za-z._*?+-]{{{AREA},1000}}+(?![^\s,;|:\"')\]])")
_MAX_LOST_CELLS = 8


def find_puzzles(line: str, where: str) -> list[TypedPuzzle]:
    """Return the puzzles that stand in a line as one word each, the emptiest first, or as the whole of it."""
    words = _RUN.findall(line)[:MAX_PUZZLES_IN_A_LINE]
    # A word of 81 cells without letters is a classic puzzle.
    runs = [_split_run(word) for word in words if len(word) > AREA or LETTER.search(word)]
    if not words and len(line) > AREA:
        cells = split_cells(line)
        is_in_rows = all(len(cell) >= SIDE for cell in cells)
        runs = [_split_run("".join(cells).replace('"', "")) if is_in_rows else cells]
    puzzles = [puzzle for cells in runs if (puzzle := parse_run(cells, where))]
    return sorted(puzzles, key=lambda puzzle: sum(map(bool, puzzle.board.digits)))


def parse_run(cells: Sequence[str], where: str) -> TypedPuzzle | None:
    """Return the puzzle whose cells these are, or None if they are something else. `where` names them in an error."""
    has_letters = sum(bool(LETTER.search(cell)) for cell in cells) >= SIDE
    if len(cells) <= AREA and not has_letters:
        return None
    # Neither words nor a hash have this many dots.
    is_surely_a_puzzle = cells.count(".") > len(cells) // 4 and sum(map(str.isalnum, cells)) > len(cells) // 8
    if len(cells) % AREA == 0 and all(map(is_cell, cells)):
        grids = [parse_cells(cells[start : start + AREA]) for start in range(0, len(cells), AREA)]
        joined, *others = join_five_grids(grids)
        return joined if isinstance(joined, TypedPuzzle) and not others else None
    fits = fit_run(cells)
    if not fits:
        if is_surely_a_puzzle:
            _refuse_wrong_length(len(cells), has_letters, where)
        return None
    try:
        puzzle = choose_puzzle(fits)
    except UnreadableError:
        if is_surely_a_puzzle and has_letters:
            raise
        return None
    return puzzle if is_plausible(puzzle.board) or (is_surely_a_puzzle and has_letters) else None


def _split_run(word: str) -> list[str]:
    return re.findall(r"\+?.", word)


def _refuse_wrong_length(count: int, has_letters: bool, where: str) -> None:
    if has_letters:
        needs = [size * size for size in SQUARE_SIZES]
    else:
        needs = [need for each in list_figures() for need in (len(each.cells), each.height * each.width)]
        needs = [need for need in needs if need > 2 * AREA + _MAX_LOST_CELLS]  # Two 9x9s may have run together.
    needed = min(needs, key=lambda need: abs(need - count))
    if 0 < abs(needed - count) <= _MAX_LOST_CELLS:
        raise UnreadableError(say.WRONG_LARGE_RUN(where=where, count=count, needed=needed))
