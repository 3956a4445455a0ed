"""Pencil marks as players post them: a grid of candidates, SudoCue's .sdx, 729 characters, or a list of those struck.

A grid of candidates is nine rows of cells parted by spaces, in which a cell with several digits holds pencil marks. An
.sdx file is the same without ruled lines, and has `u` before the player's digits.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..puzzle.board import Board, Notes
from ..puzzle.layout import CLASSIC
from ..text import formats as say
from .cells import AREA, BLANKS, SIDE, find_single_solution
from .markup import strip_markup
from .typed import TypedPuzzle

# Solvers and forum posts flag the cells of a pattern with a sign or a letter, and a candidate to strike with a dash.
_FLAGGED_CELL = re.compile(r"[*#@^%A-Za-tv-z]{0,2}([-1-9]{1,12})[*#@^%A-Za-z]{0,2}")
_ENTRY = re.compile(r"[u+][1-9]")
_MAX_ROW_LENGTH = 300
_MIN_NOTED_CELLS = 3
"""With fewer cells of several digits, a grid that also has empty cells is more likely a plain one with a typo."""
_SLOTS = "".join(f"[{digit}.0]" for digit in CLASSIC.digits)
_ROW_OF_SLOTS, _GRID_OF_SLOTS = (re.compile(f"(?:{_SLOTS}){{{count}}}") for count in (SIDE, AREA))


def split_row(line: str) -> list[str] | None:
    """Return the cells of a row that has candidates or an .sdx entry in it. Any other line gives None."""
    words = re.findall(r"[^\s|:,;\u2500-\u257f]+", line[:_MAX_ROW_LENGTH])
    if len(words) == SIDE + 1 and re.fullmatch("[A-Ja-j]|[rR][1-9]", words[0]):
        del words[0]
    if len(words) != SIDE or all(len(word.removeprefix("+")) == 1 for word in words):
        return None
    # Nine words of nine cells are a whole puzzle's rows, unless they are in order as candidates are.
    if all(len(word.replace("+", "")) == SIDE for word in words) and set(words) != {"123456789"}:
        return None
    if all(word[0].isalpha() and word[0] != "u" for word in words):  # Such as c1 to c9, the names of the columns.
        return None
    cells = [cell for word in words if (cell := _read_cell(word))]
    return cells if len(cells) == SIDE else None


def is_noted_cell(cell: str) -> bool:
    """Tell whether a cell is a set of several candidates."""
    return cell.isdecimal() and cell.isascii() and "0" not in cell and len(set(cell)) == len(cell) > 1


def is_candidate_grid(cells: Sequence[str]) -> bool:
    """Tell whether the cells of several digits in a grid are meant as pencil marks."""
    noted = sum(map(is_noted_cell, cells))
    return noted >= _MIN_NOTED_CELLS or (noted > 0 and not any(cell in BLANKS for cell in cells))


def parse_candidates(cells: Sequence[str]) -> TypedPuzzle:
    """Make a puzzle from cells that are each a blank, a digit, an entry or a set of candidates."""
    notes = tuple(tuple(map(int, cell)) if is_noted_cell(cell) else () for cell in cells)
    digits = tuple(0 if marks or cell in BLANKS else int(cell) for cell, marks in zip(cells, notes, strict=True))
    entered = frozenset(index for index, cell in enumerate(cells) if cell.startswith("+"))
    return TypedPuzzle.of(_unplace_last_candidates(Board(digits, entered, notes)))


def parse_slots(line: str) -> TypedPuzzle | None:
    """Return the puzzle in a line of 729 characters, nine for each cell. Any other line gives None."""
    slots = "".join(line.split()) if len(line) >= AREA * SIDE else ""
    if not _GRID_OF_SLOTS.fullmatch(slots):
        return None
    cells = [re.sub("[.0]", "", slots[start : start + SIDE]) for start in range(0, len(slots), SIDE)]
    return parse_candidates([cell if 0 < len(cell) < SIDE else "." for cell in cells])


def join_rows_of_slots(lines: Iterable[str]) -> Iterator[str]:
    """Put 729 characters that come as nine lines on the first of them, since each line alone looks like a puzzle."""
    held: list[str] = []
    for line in lines:
        slots = strip_markup(line).replace(" ", "") if len(line) > AREA else line
        # Every cell has a candidate, which a sparse puzzle that happens to fit the pattern does not.
        if _ROW_OF_SLOTS.fullmatch(slots) and len(re.findall("[1-9]", slots)) >= SIDE - 1:
            held.append(slots)
            if len(held) == SIDE:
                yield from ["".join(held), *[""] * (SIDE - 1)]
                held = []
            continue
        if held:
            yield from held
            held = []
        yield line
    yield from held


def list_candidates(board: Board, cell: int) -> set[int]:
    """Return the digits that no peer of a cell holds."""
    return set(board.layout.digits) - {board.digits[peer] for peer in board.layout.peers[cell]}


def strike_candidates(puzzle: TypedPuzzle, struck: Iterable[tuple[int, int]]) -> TypedPuzzle:
    """Give pencil marks to each cell that has a digit struck: all its candidates but those.

    Each item of `struck` is a cell and a digit.
    """
    board = puzzle.board
    left: dict[int, set[int]] = {}
    for cell, digit in struck:
        if not board.digits[cell]:
            left.setdefault(cell, set(board.notes[cell]) or list_candidates(board, cell)).discard(digit)
    notes: Notes = tuple(tuple(left.get(cell, marks)) for cell, marks in enumerate(board.notes))
    puzzle = replace(puzzle, board=replace(board, notes=notes))
    if emptied := board.layout.names(cell for cell, digits in left.items() if not digits):
        return puzzle.with_warning(say.NO_CANDIDATE_LEFT(cells=emptied))
    return puzzle


def _read_cell(word: str) -> str | None:
    if len(word) == 1 and word in BLANKS:
        return word
    if _ENTRY.fullmatch(word):
        return "+" + word[1]
    flagged = _FLAGGED_CELL.fullmatch(word)
    digits = flagged[1].replace("-", "") if flagged else ""
    return digits if len(digits) == 1 or is_noted_cell(digits) else None


def _unplace_last_candidates(board: Board) -> Board:
    """A cell's last candidate is spelled like a placed digit. It is still a pencil mark if a peer lists it too.

    That holds only for a player who keeps the marks up to date, so it is believed only if it leaves the solution as
    it is. Otherwise a clue would be lost, or a wrong digit hidden.
    """
    digits, notes = list(board.digits), list(board.notes)
    for cell, digit in enumerate(board.givens.digits):
        if digit and any(digit in board.notes[peer] for peer in board.layout.peers[cell]):
            digits[cell], notes[cell] = 0, (digit,)
    unplaced = replace(board, digits=tuple(digits), notes=tuple(notes))
    if unplaced == board:
        return board
    solution = find_single_solution(unplaced)
    return unplaced if solution and solution == find_single_solution(board) else board
