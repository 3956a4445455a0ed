"""Corrections: the user's word on what a cell holds."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, cast

from ..errors import MismatchError
from ..puzzle.board import Board
from ..puzzle.layout import parse_cell_name
from ..puzzle.solver import solve


@dataclass(frozen=True)
class Correction:
    """The named cell holds `digit`, or nothing if that is 0. Without a `kind`, `apply_corrections` chooses one."""

    cell: str
    digit: int
    kind: Literal["given", "entry"] | None = None

    @classmethod
    def parse(cls, text: str) -> Correction:
        """Read a correction such as r3c5=7. Anything else raises ValueError."""
        match = re.fullmatch(r"([^=]*)=(?:([1-9])(?::(given|entry))?|[.0])", text.strip().lower())
        if not match:
            raise ValueError(f"{text!r} is not a correction. Write r3c5=7, r3c5=7:given, r3c5=7:entry or r3c5=.")
        return cls(parse_cell_name(match[1]), int(match[2] or 0), cast("Literal['given', 'entry'] | None", match[3]))


def apply_corrections(original: Board, corrections: Iterable[Correction]) -> tuple[Board, frozenset[int]]:
    """Return the corrected board, and the cells that were corrected.

    A digit keeps its cell's kind. In a blank, it is the player's if they have begun and the puzzle lacks nothing.
    """
    board, layout = original, original.layout
    corrected = set()
    for correction in corrections:
        cell = layout.cell_named(correction.cell)
        if correction.digit > layout.size:
            raise MismatchError(f"A {layout} puzzle has no {correction.digit}. Its digits are 1 to {layout.size}.")
        if correction.kind:
            entered = correction.kind == "entry"
        elif board.digits[cell]:
            entered = cell in board.entered
        elif original.digits[cell]:
            entered = cell in original.entered
        else:
            entered = bool(board.entered and solve(layout, board.givens.digits).solution)
        board = board.with_digit(cell, correction.digit, entered=entered)
        corrected.add(cell)
    return board, frozenset(corrected)
