"""A reading: what one grid was taken to hold, and how far that can be trusted."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, cast

from ..rules.board import Board
from ..rules.solver import Digits, Outcome
from ..rules.units import cell_named

if TYPE_CHECKING:
    from ..grid.mesh import Mesh

Kind = Literal["empty", "given", "entry", "notes"]


@dataclass(frozen=True)
class Correction:
    """A person's word on a cell. `digit` 0 empties it; without a `kind`, the cell keeps the one it has."""

    cell: int
    digit: int
    kind: Kind | None = None

    @classmethod
    def parse(cls, text: str) -> Correction:
        match = re.fullmatch(r"([^=]*)=(?:([1-9])(?::(given|entry))?|[.0])", text.strip().lower())
        if not match:
            raise ValueError(f"{text!r} is not a correction. Write r3c5=7, r3c5=7:given, r3c5=7:entry or r3c5=.")
        return cls(cell_named(match[1]), int(match[2] or 0), cast("Kind | None", match[3]))


@dataclass(frozen=True)
class Repair:
    """The rules overruled the reader's first choice for a cell. 0 is empty."""

    cell: str
    from_digit: int
    to_digit: int
    from_kind: Kind
    to_kind: Kind


@dataclass(frozen=True)
class Cell:
    """One cell of a photo. `confidence` rests on the image alone; `center` is in the picture's pixels."""

    digit: int
    kind: Kind
    confidence: float
    center: tuple[float, float]


@dataclass(frozen=True)
class Reading:
    board: Board
    outcome: Outcome
    """Of the givens."""
    tells_entries: bool = True
    """False when the player's digits, if any, are mixed in with the givens."""
    doubtful_givens: frozenset[int] = frozenset()
    """Cells whose being a given, or whose digit as one, is in doubt."""
    doubtful_only_in_kind: frozenset[int] = frozenset()
    """Those of them that plainly hold the right digit, so that no verdict hangs on whether it is printed."""
    rival_solutions: tuple[Digits, ...] | None = ()
    """The solutions that other readings of the doubtful givens would have; None if there is no telling."""
    open_entries: frozenset[int] = frozenset()
    """Entries for which the image leaves right or wrong open."""
    hard_entries: frozenset[int] = frozenset()
    """Entries that are hard to read, right or wrong. Includes the open ones."""
    repaired: tuple[Repair, ...] = ()
    cells: tuple[Cell, ...] | None = None
    mesh: Mesh | None = None
    """In the pixels of the full picture."""
    advice: str | None = None
