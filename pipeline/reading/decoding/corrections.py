"""Corrections: the user's word on what a cell holds, on a cage's sum, or on a wall."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, cast

from ...errors import MismatchError
from ...formats.corrections import EXAMPLES, PATTERNS, read_marks, read_symbol
from ...puzzle.board import Board
from ...puzzle.layout import Layout
from ...puzzle.names import parse_cell_name
from ...puzzle.solver import solve
from ...text import puzzles as say

_MAX_SUM = 45


@dataclass(frozen=True)
class Correction:
    """Something that the user says about the named cell."""

    cell: str

    @staticmethod
    def parse(text: str) -> Correction:
        """Read a correction such as r3c5=7. Anything else raises ValueError."""
        place, _, value = text.strip().lower().partition("=")
        if match := re.fullmatch(PATTERNS["digit"], value):
            kind = cast("Literal['given', 'entry'] | None", match[2])
            return DigitCorrection(parse_cell_name(place), (match[1] or "").upper(), kind)
        if match := re.fullmatch(PATTERNS["notes"], value):
            return NotesCorrection(parse_cell_name(place), (match[1] or "").upper())
        if (match := re.fullmatch(PATTERNS["sum"], value)) and int(match[1]) <= _MAX_SUM:
            return SumCorrection(parse_cell_name(place), int(match[1]))
        if (match := re.fullmatch(PATTERNS["wall"], value)) and place.count("-") == 1:
            cell, neighbour = map(parse_cell_name, place.split("-"))
            return WallCorrection(cell, neighbour, match[1] == "wall", match[2])
        raise ValueError(say.NOT_A_CORRECTION(text=text, examples=EXAMPLES))


@dataclass(frozen=True)
class DigitCorrection(Correction):
    """The named cell holds `digit`, or nothing if that is 0. Without a `kind`, `apply_corrections` chooses one.

    The user spells the digit as a symbol before the puzzle is known, so it may be that text instead of a number.
    """

    digit: int | str
    kind: Literal["given", "entry"] | None = None


@dataclass(frozen=True)
class NotesCorrection(Correction):
    """The named cell holds no digit, and exactly these pencil marks: digits, or the text that the user spelled."""

    marks: tuple[int, ...] | str


@dataclass(frozen=True)
class SumCorrection(Correction):
    """The cage of the named cell adds up to `total`."""

    total: int


@dataclass(frozen=True)
class WallCorrection(Correction):
    """There is a wall between two named cells, or there is none. Without a `group`, it is a cage's in a killer."""

    neighbour: str
    is_wall: bool
    group: str | None = None

    def find_cells(self, layout: Layout) -> tuple[int, int]:
        """Return the two cells, which must share a side."""
        cell, neighbour = layout.cell_named(self.cell), layout.cell_named(self.neighbour)
        if neighbour not in layout.neighbours(cell):
            raise MismatchError(say.NO_SHARED_SIDE(cell=self.cell, neighbour=self.neighbour))
        return cell, neighbour

    def agrees_with(self, layout: Layout) -> bool:
        """Tell whether a layout has the wall, or lacks it, as this says."""
        cells = set(self.find_cells(layout))
        groups = layout.cages if layout.cages and self.group != "region" else layout.boxes
        return any(cells <= set(group.cells) for group in groups) != self.is_wall


LayoutCorrection = SumCorrection | WallCorrection


def drop_superseded(corrections: Iterable[Correction]) -> list[Correction]:
    """Leave out each correction of a sum or a wall that a later one replaces."""
    latest: dict[object, Correction] = {}
    for number, correction in enumerate(corrections):
        subject: object = number
        if isinstance(correction, WallCorrection):
            subject = frozenset((correction.cell, correction.neighbour)), correction.group
        elif isinstance(correction, SumCorrection):
            subject = correction.cell
        latest.pop(subject, None)
        latest[subject] = correction
    return list(latest.values())


def has_sum_correction(corrections: Iterable[Correction]) -> bool:
    """Tell whether the user has given the sum of any cage."""
    return any(isinstance(correction, SumCorrection) for correction in corrections)


def apply_corrections(original: Board, corrections: Iterable[Correction]) -> tuple[Board, frozenset[int]]:
    """Return the board with its cells' contents corrected, and those cells. Sums and walls are left to the caller.

    A digit keeps its cell's kind. In a blank, it is the player's if they have begun and the puzzle lacks nothing.
    """
    board, layout = original, original.layout
    corrected = set()
    for correction in corrections:
        if not isinstance(correction, DigitCorrection | NotesCorrection):
            continue
        cell = layout.cell_named(correction.cell)
        if isinstance(correction, NotesCorrection):
            marks = read_marks(correction.marks, layout) if isinstance(correction.marks, str) else correction.marks
            board = _set_notes(board.with_digit(cell, 0, entered=False), cell, marks)
        else:
            digit = read_symbol(correction.digit, layout) if isinstance(correction.digit, str) else correction.digit
            entered = _is_entry(correction, cell, board, original)
            board = _set_notes(board.with_digit(cell, digit, entered=entered), cell, ())
        corrected.add(cell)
    return board, frozenset(corrected)


def find_overruled(original: Board, corrected: Board, corrections: Iterable[Correction]) -> frozenset[int]:
    """Return the cells whose clue, sum or wall some corrections have changed.

    A correction that only confirms the `original` changes nothing.
    """
    before, after = original.layout, corrected.layout
    overruled: set[int] = set()
    for correction in corrections:
        cell = before.cell_named(correction.cell)
        if isinstance(correction, WallCorrection):
            if not correction.agrees_with(before):
                overruled.update(correction.find_cells(before))
        elif isinstance(correction, SumCorrection):
            if _get_sum(before, cell) != _get_sum(after, cell):
                overruled.add(cell)
        elif original.givens.digits[cell] != corrected.givens.digits[cell]:
            overruled.add(cell)
    return frozenset(overruled)


def _get_sum(layout: Layout, cell: int) -> int | None:
    return next((cage.total for cage in layout.cages if cell in cage.cells), None)


def _is_entry(correction: DigitCorrection, cell: int, board: Board, original: Board) -> bool:
    if correction.kind:
        return correction.kind == "entry"
    if board.digits[cell]:
        return cell in board.entered
    if original.digits[cell]:
        return cell in original.entered
    return bool(board.entered and solve(board.layout, board.givens.digits).solution)


def _set_notes(board: Board, cell: int, marks: tuple[int, ...]) -> Board:
    return replace(board, notes=(*board.notes[:cell], marks, *board.notes[cell + 1 :]))
