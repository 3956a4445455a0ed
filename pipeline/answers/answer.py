"""The answer. Text, JSON and pictures are all made from it, so what it leaves out none of them can give away."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ..errors import SudokuLensError
from ..formats.record import SCHEMA, write_corrected_ink, write_doubts, write_faint_notes, write_layout, write_notes
from ..puzzle.board import Board, Notes, combine
from ..puzzle.corrected_ink import CorrectedInk
from ..puzzle.difficulty import Difficulty
from ..puzzle.doubt import Doubt
from ..puzzle.layout import Layout
from ..puzzle.names import Rule
from ..puzzle.solver import Standing
from ..reading.decoding.reading import Kind, Repair
from ..text.message import Voice
from .hint import Hint
from .question import Command

Verdict = Literal["complete", "on_track", "mistakes", "unsure", "bad_puzzle"]
Point = tuple[float, float]


class Place(NamedTuple):
    """Where a puzzle was found. A photo's also has its page's number of puzzles, and its own corners and centres."""

    source: str | None = None
    page: int = 1
    grid: int = 1
    grids: int | None = None
    corners: tuple[Point, ...] | None = None
    centres: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Cell:
    """One cell of a photo. `confidence` rests on the image alone, and `center` is in the picture's pixels."""

    digit: int
    kind: Kind
    confidence: float
    center: Point


class NamedCage(NamedTuple):
    """A killer cage as the record has it: the named `cells` add up to `sum`."""

    sum: int
    cells: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer:
    """The answer about one puzzle. It has the keys of the JSON record, described in docs/reference.md."""

    command: Command
    source: str | None
    page: int
    grid: int
    grids: int | None
    givens: Board
    entries: Board
    puzzle: Standing
    ambiguous: tuple[str, ...]
    conflicts: tuple[tuple[str, ...], ...] | None
    doubtful: tuple[str, ...]
    doubtful_kind: tuple[str, ...]
    repaired: tuple[Repair, ...]
    corners: tuple[Point, ...] | None
    cells: tuple[Cell, ...] | None
    advice: str | None
    exit_status: int
    difficulty: Difficulty | None = None
    solution: Board | None = None
    verdict: Verdict | None = None
    mistakes: tuple[str, ...] | None = None
    mistake_count: int | None = None
    judged: tuple[str, ...] = ()
    hint: Hint | None = None
    overlay: str | None = None
    schema: int = SCHEMA
    doubts: tuple[Doubt, ...] = ()
    hard_to_read: tuple[Doubt, ...] = ()
    corrected: tuple[str, ...] = ()
    pencil_marks: Notes = ()
    written_marks: Notes | None = None
    """The player's own marks, where computed candidates have taken their place as the `pencil_marks`."""
    faint_marks: frozenset[tuple[int, int]] = frozenset()
    """The cell and digit of each pencil mark that may be there, read or not."""
    rating: float | None = None
    hardest: str | None = None
    walkthrough: tuple[Hint, ...] | None = None
    step_overlays: tuple[str, ...] = ()
    notes_checked: bool = False
    wrong_notes: tuple[str, ...] | None = None
    wrong_note_count: int | None = None
    corrected_ink: tuple[CorrectedInk, ...] = ()
    corrected_layout: tuple[str, ...] = ()
    changed: tuple[str, ...] | None = None
    mended: tuple[str, ...] | None = None
    filled: tuple[str, ...] = ()
    """Those of the `changed` cells that had no entry before."""
    reread: tuple[str, ...] = ()
    """Those of the `changed` cells whose unclear ink may be the same, and only be read another way."""
    newly_corrected: tuple[str, ...] = ()
    """Those of the `changed` cells that look as they were read before, and that the user has now corrected."""
    uncorrected: tuple[str, ...] = ()
    """Those of the `changed` cells that are back at a reading which the user's earlier correction had overruled."""
    held: tuple[str, ...] = ()
    """The cells whose earlier correction still holds."""
    spoilt_at: tuple[str, ...] = ()
    """The cells whose correction has left the puzzle without the one solution that it had."""
    has_rival_styles: bool = False
    """Whether many of the doubts are only about which style or pen is the player's."""
    tells_entries: bool = True
    """This is false when the player's digits, if there are any, may be among the `givens`."""
    is_books_solution: bool = False
    """Whether the grid looks like one of a book's printed solutions, and so like nobody's work."""
    sum_cells: tuple[int, ...] = ()
    """For a photo of a killer, the cell in which each cage's sum is printed."""

    @property
    def layout(self) -> Layout:
        """The puzzle's size and rules."""
        return self.givens.layout

    @property
    def withholds_digits(self) -> bool:
        """Whether the report leaves out the grid, since whoever checks a book's solution has named the wrong page."""
        return self.is_books_solution and self.command in ("check", "hint") and not self.solution

    @cached_property
    def board(self) -> Board:
        """The givens, the entries and the pencil marks together."""
        return combine(self.givens.digits, self.entries.digits, self.layout, self.pencil_marks)

    @property
    def size(self) -> int:
        """The number of cells each way in one grid."""
        return self.layout.size

    @property
    def symbols(self) -> tuple[str, ...]:
        """What is printed for each digit, in order."""
        return self.layout.symbols

    @property
    def origins(self) -> tuple[tuple[int, int], ...]:
        """The row and column of each grid's top left cell, from 0."""
        return self.layout.origins

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules that were used beyond the classic ones."""
        return self.layout.rules

    @property
    def box(self) -> tuple[int, int] | None:
        """The rows and columns of a box, or None for a jigsaw."""
        return self.layout.box

    @property
    def regions(self) -> str | None:
        """For a jigsaw, one letter a cell that names its region."""
        regions: str | None = write_layout(self.layout)["regions"]
        return regions

    @property
    def cages(self) -> tuple[NamedCage, ...]:
        """A killer's cages."""
        return tuple(NamedCage(cage.total, self.layout.names(cage.cells)) for cage in self.layout.cages)

    @property
    def notes(self) -> dict[str, str]:
        """The pencil marks of each cell that has any, such as {"r1c2": "138"}."""
        return write_notes(self.board) if any(self.pencil_marks) else {}

    @property
    def faint_notes(self) -> dict[str, str]:
        """The marks that may stand beside the `notes`, too faint to be read."""
        return write_faint_notes(self.faint_marks, self.board) if self.faint_marks else {}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON record, as new dicts and lists."""
        record: dict[str, Any] = {
            "schema": self.schema,
            "source": self.source,
            "page": self.page,
            "grid": self.grid,
            "givens": str(self.givens),
            "entries": str(self.entries),
            "puzzle": self.puzzle,
            "ambiguous": list(self.ambiguous),
            "difficulty": self.difficulty,
            "conflicts": None if self.conflicts is None else [list(group) for group in self.conflicts],
            "doubtful": list(self.doubtful),
            "doubtful_kind": list(self.doubtful_kind),
            "repaired": [{"cell": each.cell, "from": each.from_digit, "to": each.to_digit} for each in self.repaired],
        }
        if self.cells and self.corners:
            advice = str(self.advice) if self.advice else None
            record |= {"grids": self.grids, "advice": advice, "corners": [list(corner) for corner in self.corners]}
            record["cells"] = [
                {"digit": cell.digit, "kind": cell.kind, "confidence": cell.confidence, "center": list(cell.center)}
                for cell in self.cells
            ]
        if self.command == "solve" or self.solution:
            record["solution"] = str(self.solution) if self.solution else None
        if self.command == "check":
            record["verdict"] = self.verdict
        if self.judged:
            record["judged"] = list(self.judged)
        if self.command in ("check", "hint"):
            record["mistakes"] = None if self.mistakes is None else list(self.mistakes)
            record["mistake_count"] = self.mistake_count
        if self.notes_checked:
            record["wrong_notes"] = None if self.wrong_notes is None else list(self.wrong_notes)
            record["wrong_note_count"] = self.wrong_note_count
        if self.command == "hint":
            record["hint"] = self.hint.to_dict() if self.hint else None
            record["step_overlays"] = list(self.step_overlays)
        record["overlay"] = self.overlay
        record |= write_layout(self.layout)
        record["notes"] = self.notes
        if faint_notes := self.faint_notes:
            record["faint_notes"] = faint_notes
        record["tells_entries"] = self.tells_entries
        record["doubts"] = write_doubts(self.doubts)
        record["hard_to_read"] = write_doubts(self.hard_to_read)
        record["corrected"] = list(self.corrected)
        if self.corrected_ink:
            record["corrected_ink"] = write_corrected_ink(self.corrected_ink)
        if self.corrected_layout:
            record["corrected_layout"] = list(self.corrected_layout)
        if self.changed is not None:
            record["changed"] = list(self.changed)
            record["mended"] = None if self.mended is None else list(self.mended)
        record |= {"rating": self.rating, "hardest": self.hardest}
        if self.walkthrough is not None:
            record["walkthrough"] = [hint.to_dict() for hint in self.walkthrough]
        return record


def write_failure(source: str | None, page: int, error: SudokuLensError, voice: Voice) -> dict[str, Any]:
    """Return the JSON record of an input that gave no answer. The page also gets the action to offer a button for."""
    described: dict[str, str | None] = {"code": error.code, "message": error.message.word(voice)}
    if voice == "page":
        described["action"] = error.message.action
    return {"schema": SCHEMA, "source": source, "page": page, "error": described}
