"""The result. Text, JSON and the overlay all render it, so what it leaves out none of them can give away."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from .errors import SudokuLensError
from .inputs.structured import SCHEMA

if TYPE_CHECKING:
    from .reading.model import Cell, Repair
    from .rules.board import Board
    from .rules.solver import Standing
    from .rules.techniques import Difficulty

Command = Literal["solve", "check", "hint", "read"]
Verdict = Literal["complete", "on_track", "mistakes", "unsure", "bad_puzzle"]


@dataclass(frozen=True)
class HintStep:
    """`cells` make the pattern, `supports` are the digits that force a single, and `eliminates` lose a candidate."""

    technique: str
    cells: tuple[str, ...]
    text: str
    supports: tuple[str, ...]
    eliminates: tuple[str, ...]


@dataclass(frozen=True)
class Hint:
    cell: str
    digit: int
    steps: tuple[HintStep, ...]


@dataclass(frozen=True, kw_only=True)
class Result:
    """One puzzle's answer. The fields are the JSON record's, described in docs/reference.md."""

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
    corners: tuple[tuple[float, float], ...] | None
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

    def to_dict(self) -> dict[str, Any]:
        """The JSON record, as new dicts and lists."""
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
            "repaired": [{"cell": r.cell, "from": r.from_digit, "to": r.to_digit} for r in self.repaired],
        }
        if self.cells and self.corners:
            record |= {"grids": self.grids, "advice": self.advice, "corners": [list(corner) for corner in self.corners]}
            record["cells"] = [
                {"digit": c.digit, "kind": c.kind, "confidence": c.confidence, "center": list(c.center)}
                for c in self.cells
            ]
        if self.command == "solve" or self.solution:
            record["solution"] = str(self.solution) if self.solution else None
        if self.command == "check":
            record["verdict"] = self.verdict
        if self.command in ("check", "hint"):
            record["mistakes"] = None if self.mistakes is None else list(self.mistakes)
            record["mistake_count"] = self.mistake_count
        if self.command == "hint":
            record["hint"] = self.hint and {
                "cell": self.hint.cell,
                "digit": self.hint.digit,
                "steps": [{"technique": s.technique, "cells": list(s.cells), "text": s.text} for s in self.hint.steps],
            }
        return record | {"overlay": self.overlay}


def failure_record(source: str | None, page: int, error: SudokuLensError) -> dict[str, Any]:
    return {"schema": SCHEMA, "source": source, "page": page, "error": {"code": error.code, "message": str(error)}}
