"""Takes what a player has typed onto a PDF page as entries and pencil marks. Its text is known, so it is not read."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from ..puzzle.board import Board
from ..puzzle.layout import Layout
from ..text import pictures as say
from ..text.message import Message
from .decoding.corrections import Correction, DigitCorrection, NotesCorrection
from .decoding.reading import Reading

if TYPE_CHECKING:
    from ..inputs.photo import Field
    from .detection.mesh import Mesh
    from .recognition.evidence import Evidence

# Lengths are in cells.
_MAX_TINY_SIDE = 0.25
"""A field that is smaller than this both ways is for a pencil mark, wherever it lies."""
_MAX_SMALL_SIDE, _MAX_OFF_CENTRE = 0.45, 0.2
"""So is a field that is smaller than this one way, and lies further than that from its cell's centre."""
_MAX_SIDE = 1.7
"""A longer text box lies over several cells."""


@dataclass(frozen=True)
class FormContent:
    """What was typed into one grid. `warnings` has a sentence for each text in it that could not be used."""

    entries: tuple[Correction, ...] = ()
    notes: tuple[tuple[int, tuple[int, ...]], ...] = ()
    warnings: tuple[Message, ...] = ()

    def finish(self, reading: Reading, corrections: Iterable[Correction]) -> Reading:
        """Add the pencil marks to a reading that was decoded with `entries` before the user's own `corrections`."""
        board, typed = reading.board, dict(self.notes)
        names = (each.cell for each in corrections if isinstance(each, DigitCorrection | NotesCorrection))
        corrected = frozenset(map(board.layout.cell_named, names))
        notes = tuple(marks if cell in corrected else typed.get(cell, marks) for cell, marks in enumerate(board.notes))
        return replace(reading, board=replace(board, notes=notes), corrected=corrected)


def read_fields(fields: Iterable[Field], mesh: Mesh, printed: Board) -> FormContent:
    """Sort the fields that lie in a grid into its cells. `printed` is the board as it was read without them."""
    layout = printed.layout
    entries: dict[int, int] = {}
    notes: dict[int, tuple[int, ...]] = {}
    warnings = []
    for field in fields:
        typed = _split_symbols(field.text, layout)
        spot = _find_spot(field, mesh)
        if not typed or spot is None:
            continue
        cell = spot.cell
        digits: tuple[int, ...] = ()
        if spot.fits_cell and set(typed) <= set(map(str.upper, layout.symbols)):
            digits = tuple(map(layout.digit_of, typed))
        standing = entries.get(cell, printed.digits[cell])
        if len(digits) > 1 or (digits and spot.is_for_note):
            notes[cell] = notes.get(cell, ()) + digits
        elif digits and not printed.givens.digits[cell] and cell not in entries:
            entries[cell] = digits[0]
        elif digits != (standing,):
            warnings.append(say.FIELD_LEFT_OUT(text=field.text, cell=layout.name(cell)))
    corrections = tuple(DigitCorrection(layout.name(cell), digit, "entry") for cell, digit in entries.items())
    return FormContent(corrections, tuple(notes.items()), tuple(warnings))


def take_print_as_clues(evidence: Evidence, fields: Iterable[Field], mesh: Mesh) -> Evidence:
    """Return the evidence without a second style of print, if the grid is a form. Handwriting stays as it is.

    A form keeps the player's typed digits in its fields, so none is among the print. A text box proves no such thing,
    since it can be put on any page. Nor does a field on the picture of an app, which has typeset entries of its own.
    """
    is_form = any(field.is_form_field and _find_spot(field, mesh) for field in fields)
    if not is_form or evidence.is_screen:
        return evidence
    return replace(evidence, style_split=None, style_meanings=None)


def _split_symbols(text: str, layout: Layout) -> list[str]:
    """Return what may be symbols in a text, in upper case. A lone 0 is an empty cell, unless it is a symbol."""
    symbols = re.findall(r"[^\s,./]+", unicodedata.normalize("NFKC", text).upper())
    if layout.symbol_width == 1:
        symbols = list("".join(symbols))
    if symbols == ["0"] and "0" not in layout.symbols:
        return []
    return symbols


class _Spot(NamedTuple):
    """The cell that a field lies in, and what the field's size and place there say."""

    cell: int
    fits_cell: bool
    is_for_note: bool


def _find_spot(field: Field, mesh: Mesh) -> _Spot | None:
    """Return where a field lies in a grid, or None if it lies outside."""
    import numpy as np

    left, top, right, bottom = field.box
    middle = np.array([left + right, top + bottom]) / 2
    if not mesh.contains(middle):
        return None
    cell = int(np.linalg.norm(mesh.centres - middle, axis=1).argmin())
    short, long = sorted(side / mesh.cell_size for side in (right - left, bottom - top))
    is_off_centre = math.dist(mesh.centres[cell], middle) > _MAX_OFF_CENTRE * mesh.cell_size
    is_for_note = long < _MAX_TINY_SIDE or (short < _MAX_SMALL_SIDE and is_off_centre)
    return _Spot(cell, long < _MAX_SIDE, is_for_note)
