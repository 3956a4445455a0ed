"""Finds the puzzle that one line holds whole, by asking each format that fits on a line."""

from ..text import formats as say
from . import (
    candidates,
    forum_killer,
    fpuzzles,
    hodoku,
    large_line,
    other_symbols,
    puzzlink,
    short_killer,
    solo,
    sudokuexchange,
    sudokuwiki,
)
from . import line as one_line
from .limits import MAX_PUZZLES_IN_A_LINE
from .links import find_links
from .progress import add_full_grid, add_progress, continues, is_full_grid_of, leave_out_digits
from .typed import OnlineOnlyError, TypedPuzzle


def find_puzzle(line: str, marked_up: str, where: str) -> TypedPuzzle | None:
    """Return the puzzle in a line, which is given without and with its markup. `where` names the line.

    A line is one puzzle. It may also repeat it, or give the player's progress or a full grid.
    """
    puzzles = _find_all(line, marked_up, where)
    if not puzzles:
        return None
    puzzle, *others = puzzles
    for other in others:
        later, board = other.board, puzzle.board
        if later == board:
            continue
        if is_full_grid_of(later, board):
            puzzle = add_full_grid(puzzle, later)
        elif continues(later, board) and not any(board.notes):
            puzzle = add_progress(puzzle, later)
        else:
            return leave_out_digits(puzzle, say.SECOND_GRID_LEFT_OUT(where=where))
    return puzzle


def _find_all(line: str, marked_up: str, where: str) -> list[TypedPuzzle]:
    if slots := candidates.parse_slots(line):
        return [slots]
    if named := forum_killer.find_puzzles(line) or hodoku.find_puzzles(line) or short_killer.find_puzzles(marked_up):
        return named
    linked, online_only = [], None
    try:
        linked += puzzlink.find_puzzles(line) or solo.find_puzzles(line)
    except OnlineOnlyError as error:
        online_only = error
    links = [*find_links(line), *fpuzzles.find_bare_data(line)]
    if "bd=" not in line:
        links += sudokuwiki.find_bare_boards(line)
    for link in links[:MAX_PUZZLES_IN_A_LINE]:
        try:
            if puzzle := sudokuwiki.parse_link(link) or sudokuexchange.parse_link(link) or fpuzzles.parse_link(link):
                linked.append(puzzle)
        except OnlineOnlyError as error:
            online_only = error
    puzzles = (
        linked
        or large_line.find_puzzles(line, where)
        or other_symbols.find_puzzles(line)
        or one_line.find_puzzles(line, where)
    )
    if online_only and not puzzles:
        raise online_only
    return puzzles
