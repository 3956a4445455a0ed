"""The labels that lie beside photos.

`NAME.truth` has nine lines of givens, with `.` for empty. Entries follow after a blank line, with `?` for illegible.
`NAME.notes` lists pencil marks, and a variant's truth is `NAME.json`, in the record's keys.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sudokulens import Board
from sudokulens.puzzle.layout import CLASSIC, Layout
from sudokulens.puzzle.solver import solve

BLANK = "." * 81
_PHOTO_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".heic", ".avif", ".tif", ".tiff", ".bmp", ".gif"}


@dataclass(frozen=True)
class Truth:
    """A character for each cell, as in a record. An illegible entry is `?`."""

    givens: str
    entries: str = BLANK
    notes: dict[str, str] | None = None
    """The pencil marks of each cell that has any, where they are labelled."""
    known_solution: str | None = None
    """The solution of a variant, which its givens alone do not fix."""
    layout: Layout = CLASSIC
    """The size, shape and symbols, where they are not the classic ones."""

    @cached_property
    def solution(self) -> str:
        """The solution, or nothing if the puzzle has no single one."""
        if self.known_solution is not None:
            return self.known_solution
        return "".join(map(str, solve(CLASSIC, Board.parse(self.givens).digits).solution or ()))

    def find_slips(self) -> set[str]:
        """Return the cells whose entries are wrong."""
        pairs = enumerate(zip(self.entries, self.solution, strict=False))
        return {self.layout.name(cell) for cell, (entry, right) in pairs if entry not in f".?{right}"}

    def find_verdict(self) -> str:
        """Return what `check` should say."""
        if not self.solution:
            return "bad_puzzle"
        if self.find_slips():
            return "mistakes"
        return "on_track" if (".", ".") in zip(self.givens, self.entries, strict=True) else "complete"

    def as_record(self) -> str:
        layout = self.layout
        shape = {"size": layout.size, "box": layout.box, "symbols": layout.symbols, "origins": layout.origins}
        return json.dumps({**shape, "givens": self.givens, "entries": self.entries, "solution": self.solution})

    def as_text(self) -> str:
        boards = [self.givens] + ([self.entries] if self.entries != BLANK else [])
        return "\n".join("".join(board[start : start + 9] + "\n" for start in range(0, 81, 9)) for board in boards)


def photos_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in _PHOTO_SUFFIXES)


def labelled_photos(folder: Path) -> list[tuple[Path, list[Truth]]]:
    return [(path, truths) for path in photos_in(folder) if (truths := truths_of(path))]


def truths_of(photo: Path) -> list[Truth]:
    """One for each puzzle in the photo, from NAME.truth, Wicht and Hennebert's NAME.dat, or a large grid's record."""
    if (label := photo.with_suffix(".truth")).exists():
        cells = "".join(label.read_text().split())
        blocks = [cells[start : start + 81] for start in range(0, len(cells), 81)]
        # A second block is the handwriting, except in a folder of pages, where each block is a puzzle.
        if photo.parent.name == "pages" or not blocks:
            return [Truth(block) for block in blocks]
        notes = None
        if (noted := photo.with_suffix(".notes")).exists():
            notes = dict(line.split() for line in noted.read_text().splitlines() if line)
        solved = photo.with_suffix(".solution")
        solution = solved.read_text() if solved.exists() else None
        return [Truth(blocks[0], blocks[1] if len(blocks) > 1 else BLANK, notes, solution)]
    if (label := photo.with_suffix(".dat")).exists():
        # Two lines about the phone and the image come first.
        return [Truth("".join(label.read_text(errors="replace").split()[-81:]).replace("0", "."))]
    if (label := photo.with_suffix(".json")).exists() and "origins" in (record := json.loads(label.read_text())):
        entries = record.get("entries") or "." * len(record["givens"])
        return [Truth(record["givens"], entries, None, record["solution"] or "", read_layout(record))]
    return []


def read_layout(record: Mapping[str, Any]) -> Layout:
    """Return a record's layout without its rules. A record of a release before `origins` has one grid of digits."""
    plain = Layout.of_size(record["size"])
    origins = tuple((row, column) for row, column in record.get("origins", plain.origins))
    return replace(plain, origins=origins, symbols=tuple(record.get("symbols", ())))
