"""A samurai that is spelled as its five grids, one after another, each in any format of the classic puzzle."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ..puzzle.board import Board
from ..puzzle.figures import FIGURES
from ..puzzle.layout import CLASSIC, Layout
from .cells import find_single_solution
from .typed import Parsed, TypedPuzzle

_SAMURAI = Layout(origins=FIGURES["samurai"])
_ORDERS = ((0, 1, 2, 3, 4), (0, 1, 3, 4, 2), (2, 0, 1, 3, 4))
"""The grids come in reading order, or with the centre one last, or with it first."""
_MIN_SHARED_CLUES = 4


def join_five_grids(items: Iterable[Parsed]) -> Iterator[Parsed]:
    """Yield one samurai in place of exactly five 9x9s that make one. Any other items are passed on."""
    rest = iter(items)
    head = list(islice(rest, len(_SAMURAI.origins) + 1))
    grids = [item for item in head if isinstance(item, TypedPuzzle) and item.board.layout == CLASSIC]
    if len(grids) == len(head) == len(_SAMURAI.origins):
        for order in _ORDERS:
            if samurai := _join(grids, order):
                return iter([samurai])
    return chain(head, rest)


def _join(grids: Sequence[TypedPuzzle], order: Sequence[int]) -> TypedPuzzle | None:
    """Five unrelated puzzles never have one solution together, nor the very same clues wherever they overlap."""
    digits, notes = [0] * len(_SAMURAI.cells), [tuple[int, ...]()] * len(_SAMURAI.cells)
    entered: set[int] = set()
    clues_seen: dict[int, list[int]] = {}
    for grid, place in zip(grids, order, strict=True):
        board, clues = grid.board, grid.board.givens.digits
        for own, cell in enumerate(_SAMURAI.grids[place]):
            if board.digits[own] and digits[cell] not in (0, board.digits[own]):
                return None
            digits[cell], notes[cell] = digits[cell] or board.digits[own], notes[cell] or board.notes[own]
            clues_seen.setdefault(cell, []).append(clues[own])
            if own in board.entered:
                entered.add(cell)
    board = Board(tuple(digits), frozenset(entered), tuple(notes), _SAMURAI)
    shared = [seen for seen in clues_seen.values() if len(seen) > 1]
    is_repeated = all(one == other for one, other in shared) and sum(map(any, shared)) >= _MIN_SHARED_CLUES
    if not is_repeated and not find_single_solution(board):
        return None
    return replace(
        TypedPuzzle.of(board),
        warnings=tuple(dict.fromkeys(warning for grid in grids for warning in grid.warnings)),
        unknown_rules=tuple(dict.fromkeys(rule for grid in grids for rule in grid.unknown_rules)),
        lost_digits=next((grid.lost_digits for grid in grids if grid.lost_digits), None),
        full_grid=_join_full_grids(grids, order, board),
    )


def _join_full_grids(grids: Sequence[TypedPuzzle], order: Sequence[int], board: Board) -> Board | None:
    if not all(grid.full_grid for grid in grids):
        return None
    digits = list(board.digits)
    for grid, place in zip(grids, order, strict=True):
        assert grid.full_grid
        for cell, digit in zip(_SAMURAI.grids[place], grid.full_grid.digits, strict=True):
            digits[cell] = digit
    return Board(tuple(digits), layout=_SAMURAI)
