"""A photo -> its puzzles, in reading order, and which is the main one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..errors import NoGridError
from ..grid.survey import survey
from ..inputs.images import Photo
from ..ocr.reader import Reader, Seen
from .advice import CUT_OFF, TOO_SMALL, advice_for_grid, why_no_grid
from .decoding import decode
from .looking import Look, looked_again, other_turn, upright_look
from .model import Correction, Reading

_COMFORTABLE_CELL = 30
"""Pixels. A smaller grid in a reduced copy is read from a less reduced one."""
_ILLEGIBLE_CELL = 8
"""Pixels. In smaller cells a digit is four pixels tall, and any reading is a guess."""
_MOST_GRIDS = 24
_FEWEST_DIGITS = 8
_MOST_HIDDEN = 14
"""Cells cut off, covered or holding something other than digits, past which a grid is not a readable puzzle."""
_MOST_DOUBTS = 20
"""Doubtful givens past which naming them is no help."""
_FULL = 76
"""Digits from which a grid counts as full, allowing for a few misread ones."""
_SETTLED = 0.98
"""The confidence of every cell in a proper puzzle at which other crops would change nothing."""
_RIVAL_TURN = 0.1
"""How upright another turn must look, against the first, to be taken for giving a proper puzzle."""
_CORNER_DISCOUNT = 0.3
"""The share of its size by which a grid in the picture's very corner counts less than one in the middle."""
_NEW_ROW = 0.6
"""How much of its own height a grid must lie below another to begin a new row of the page."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """The puzzles found on one page. `main` is an index into `looks`."""

    photo: Photo
    looks: tuple[Look, ...]
    main: int

    def read(self, index: int, corrections: Sequence[Correction], may_refuse: bool) -> Reading:
        """`may_refuse` is false when other puzzles of the page would be lost with an unreadable one."""
        look, reading = self._best_reading(self.looks[index])
        if corrections:
            reading = self._decode(look, corrections)
        if reading.outcome.solution and not reading.doubtful_givens and not reading.open_entries:
            return reading
        advice = advice_for_grid(look.picture, look.mesh)
        if may_refuse and len(reading.doubtful_givens) > _MOST_DOUBTS and not reading.outcome.solution:
            raise NoGridError(
                f"A 9x9 grid was found, but its digits cannot be read. {advice or 'Take a clearer photo.'}"
            )
        return replace(reading, advice=advice)

    def _best_reading(self, look: Look) -> tuple[Look, Reading]:
        if look.evidence.confidence.min() > _SETTLED and (reading := self._decode(look)).outcome.solution:
            return look, reading
        look = looked_again(look)
        reading = self._decode(look)
        if not reading.outcome.solution and (turned := other_turn(look)):
            other = self._decode(turned)
            if other.outcome.solution and turned.evidence.turns[0] > look.evidence.turns[0] * _RIVAL_TURN:
                return turned, other
        return look, reading

    def _decode(self, look: Look, corrections: Sequence[Correction] = ()) -> Reading:
        enlargement = np.array(self.photo.size) / look.picture.shape[1::-1]
        return decode(look.evidence, look.mesh.scaled(enlargement), corrections)


def find_puzzles(photo: Photo, reader: Reader) -> Sheet:
    picture = photo.pixels
    found = survey(picture)
    meshes = sorted(found.meshes, key=lambda mesh: mesh.area, reverse=True)[:_MOST_GRIDS]
    if not meshes:
        raise NoGridError(why_no_grid(picture, found.others))
    if meshes[0].cell_size < _COMFORTABLE_CELL and (sharper := photo.sharper()):
        meshes = [mesh.scaled(np.array(sharper.pixels.shape[1::-1]) / picture.shape[1::-1]) for mesh in meshes]
        picture = sharper.pixels
    looks = [upright_look(picture, mesh, reader) for mesh in meshes]
    puzzles = _puzzles_among(looks)
    middle = np.array(picture.shape[1::-1]) / 2
    main = max(puzzles, key=lambda look: _prominence(look, middle))
    ordered = _in_reading_order(puzzles, main)
    return Sheet(photo, tuple(ordered), ordered.index(main))


def _puzzles_among(looks: list[Look]) -> list[Look]:
    """Without boards of other games, printed solutions and clipped neighbours. `looks` has the largest first."""
    largest = looks[0]
    readable = [look for look in looks if not _refusal(look)]
    puzzles = [look for look in readable if not _is_solution(look, largest)]
    if not puzzles and (refusal := _refusal(largest)):
        raise NoGridError(refusal)
    puzzles = puzzles or readable
    # A grid with a corner out of frame is the subject only if no whole one is nearly as large.
    whole = max((look.mesh.area for look in puzzles if not look.cut_off), default=0)
    return [look for look in puzzles if not look.cut_off or look.mesh.area > 2 * whole]


def _refusal(look: Look) -> str | None:
    if look.cut_off > _MOST_HIDDEN:
        return f"No whole 9x9 grid was found. {CUT_OFF}"
    if look.mesh.cell_size < _ILLEGIBLE_CELL:
        return f"A 9x9 grid was found, but its digits cannot be read. {TOO_SMALL}"
    if look.evidence.written.sum() < _FEWEST_DIGITS:
        advice = advice_for_grid(look.picture, look.mesh) or "Photograph a sudoku with its clues."
        return f"A 9x9 grid was found, but no digits in it. {advice}"
    if look.evidence.kinds[:, Seen.OTHER].sum() > _MOST_HIDDEN:
        return "A 9x9 grid was found, but much of it holds no sudoku's digits. Photograph a sudoku, with nothing on it."
    return None


def _is_solution(look: Look, largest: Look) -> bool:
    """Full of print, or full and small: tiny print can pass for handwriting."""
    if look.evidence.kinds[:, Seen.GIVEN].sum() >= _FULL:
        return True
    return bool(look.evidence.written.sum() >= 0.8 * _FULL and look.mesh.area < largest.mesh.area / 2)


def _prominence(look: Look, middle: Floats) -> float:
    """People aim at the puzzle they mean: size counts most, then being central."""
    off_centre = np.linalg.norm(look.mesh.corners.mean(axis=0) - middle) / np.linalg.norm(middle)
    return float(look.mesh.cell_size * (1 - _CORNER_DISCOUNT * off_centre))


def _in_reading_order(looks: list[Look], main: Look) -> list[Look]:
    """Rows from the top, each from the left, with up as the main puzzle's print has it."""
    corners = main.mesh.corners
    axes = (
        np.column_stack(
            [corners[[1, 2]].sum(0) - corners[[0, 3]].sum(0), corners[[2, 3]].sum(0) - corners[[0, 1]].sum(0)]
        )
        / 2
    )
    places = {look: np.linalg.solve(axes, look.mesh.corners.mean(axis=0)) for look in looks}
    rows: list[list[Look]] = []
    for look in sorted(looks, key=lambda look: places[look][1]):
        if not rows or places[look][1] - places[rows[-1][0]][1] > _NEW_ROW * look.mesh.cell_size / main.mesh.cell_size:
            rows.append([])
        rows[-1].append(look)
    return [look for row in rows for look in sorted(row, key=lambda look: places[look][0])]
