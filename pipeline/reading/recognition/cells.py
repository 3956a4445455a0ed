"""Reads one grid of a picture: turned the right way up, and from further crops where that may help."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...inputs.arrays import Flags, Pixels
from ...inputs.photo import Photo
from ..detection.flattening import cut_cells, flatten
from ..detection.mesh import Mesh, frame_of
from .builtin import BuiltinReader
from .covers import allow_for_covers
from .details import add_details, can_wait_for_details
from .evidence import CellClass, Evidence, Reader, pool_evidence
from .quick import Glance, glance_at
from .shapes import allow_for_other_shapes

_logger = logging.getLogger(__name__)

_FURTHER_CROPS = ((0.035, 0.035, 1.0), (-0.035, -0.035, 1.0), (0.035, -0.035, 1.12))
"""Each is a shift across and down, in cells, and a magnification."""
_CLOSE_CROP = (0.0, 0.0, 1.6)
_MIN_COMFORTABLE_CELL = 30
_MIN_GLANCED_TURN = 0.99
_MIN_TURN_PROBABILITY, _MAX_OTHER_TURNS = 1e-3, 3


@dataclass(frozen=True, eq=False)
class Recognition:
    """The `evidence` that `reader` found under `mesh` in `picture`. If the turn is right, the mesh starts at r1c1.

    If it `is_glance`, the grid looked like plain print, and the reader has not yet been asked.
    """

    picture: Pixels
    mesh: Mesh
    reader: Reader
    evidence: Evidence
    plain_blanks: Flags
    is_glance: bool = False


def choose_picture(photo: Photo, largest: Mesh) -> Pixels:
    """Return the copy of a photo to read cells from. A small grid is read from a less reduced one."""
    return photo.sharpest_copy() if largest.cell_size < _MIN_COMFORTABLE_CELL else photo.pixels


def recognize_cells(picture: Pixels, mesh: Mesh, reader: Reader) -> Recognition:
    """Read a grid upright. A turned sudoku still obeys the rules, so only its digits can say which way is up."""
    mesh = mesh.resized_to(frame_of(picture))
    if not isinstance(reader, BuiltinReader):
        return _read_upright(picture, mesh, reader, np.zeros(mesh.size**2, bool))
    return _follow_glance(picture, reader, *_glance_upright(picture, mesh))


def recognize_plain_print(picture: Pixels, mesh: Mesh, reader: BuiltinReader) -> Recognition | None:
    """Do the same for a grid that is nearly all plain print at a glance. For any other, return None at once."""
    mesh, glance = _glance_upright(picture, mesh.resized_to(frame_of(picture)))
    return _follow_glance(picture, reader, mesh, glance) if glance.is_nearly_plain else None


def recognize_fully(first: Recognition) -> Recognition:
    """Have the reader read a grid that has only been glanced at."""
    return _read_upright(first.picture, first.mesh, first.reader, first.plain_blanks)


def recognize_details(first: Recognition) -> Recognition:
    """Read a grid's ruling, styles and small digits, unless that has been done."""
    if first.evidence.ruling is not None:
        return first
    return replace(first, evidence=add_details(first.evidence, first.picture, first.mesh))


def recognize_other_turns(first: Recognition) -> Iterator[Recognition]:
    """Read the grid each other way up that its digits leave room for. A killer may have no digits to go by."""
    turns, nothing = first.evidence.turns, np.zeros_like(first.plain_blanks)
    for turn in (1 + np.argsort(-turns[1:]))[:_MAX_OTHER_TURNS].tolist():
        if turns[turn] > _MIN_TURN_PROBABILITY:
            mesh = _undo_turn(first.mesh, turn)
            evidence = add_details(_read(first.picture, mesh, first.reader, nothing), first.picture, mesh)
            yield Recognition(first.picture, mesh, first.reader, evidence, nothing)


def pool_further_crops(first: Recognition) -> Recognition:
    """Add the evidence of other crops, which evens out what hangs on a pixel's luck."""
    crops = _FURTHER_CROPS[: first.reader.further_crops]
    _logger.info("Some cells are not sure, so %d further crops are read.", len(crops))
    others = [_read(first.picture, first.mesh, first.reader, first.plain_blanks, crop) for crop in crops]
    evidence = pool_evidence([first.evidence, *others])
    if crops and evidence.is_screen:
        # Some apps set their digits very small. A closer crop cuts pencil marks off, so only its digits count.
        closer = _read(first.picture, first.mesh, first.reader, first.plain_blanks, _CLOSE_CROP).digits
        digits = max(evidence.digits, closer, key=lambda each: evidence.written @ each.max(axis=1))
        evidence = replace(evidence, digits=digits)
    return replace(first, evidence=evidence)


def recognize_other_shapes(first: Recognition) -> Recognition:
    """Look for handwriting that is not one digit. This comes last, so that pooling does not outvote it."""
    if not (first.evidence.classes[:, CellClass.HANDWRITING] > 0.5).any():
        return first
    cells = cut_cells(flatten(first.picture, first.mesh))
    evidence = allow_for_other_shapes(first.evidence, cells)
    return first if evidence is first.evidence else replace(first, evidence=evidence)


def _glance_upright(picture: Pixels, mesh: Mesh) -> tuple[Mesh, Glance]:
    glance = glance_at(picture, mesh)
    if turn := int(glance.evidence.turns.argmax()):
        # Upright digits are known far better than turned ones, so a second glance says whether the turn was right.
        turned = _undo_turn(mesh, turn)
        second = glance_at(picture, turned)
        if second.evidence.turns[0] > _MIN_GLANCED_TURN:
            return turned, second
    return mesh, glance


def _follow_glance(picture: Pixels, reader: Reader, mesh: Mesh, glance: Glance) -> Recognition:
    if glance.is_plain and glance.evidence.turns[0] > _MIN_GLANCED_TURN and not mesh.cut_off.any():
        _logger.info("The grid is plain print at a glance.")
        return Recognition(picture, mesh, reader, glance.evidence, glance.plain_blanks, is_glance=True)
    return _read_upright(picture, mesh, reader, glance.plain_blanks)


def _read_upright(picture: Pixels, mesh: Mesh, reader: Reader, plain_blanks: Flags) -> Recognition:
    evidence = _read(picture, mesh, reader, plain_blanks)
    if turn := int(evidence.turns.argmax()):
        mesh, plain_blanks = _undo_turn(mesh, turn), np.zeros_like(plain_blanks)
        evidence = _read(picture, mesh, reader, plain_blanks)
    recognition = Recognition(picture, mesh, reader, evidence, plain_blanks)
    return recognition if can_wait_for_details(evidence) else recognize_details(recognition)


def _undo_turn(mesh: Mesh, turn: int) -> Mesh:
    is_mirrored, quarters = divmod(turn, 4)
    _logger.info("The grid lies turned by %d degrees%s.", 90 * quarters, ", and mirrored" if is_mirrored else "")
    return mesh.turned(-quarters).mirrored() if is_mirrored else mesh.turned(-quarters)


def _read(
    picture: Pixels, mesh: Mesh, reader: Reader, plain_blanks: Flags, crop: tuple[float, float, float] = (0, 0, 1)
) -> Evidence:
    across, down, magnification = crop
    cell, side = round(reader.cell * magnification / 2) * 2, reader.cell * 6 // 5
    margin, inset = max(side - cell, 0) // 2, max(cell - side, 0) // 2
    board = flatten(picture, mesh.shifted(across, down), cell, margin)
    cells = cut_cells(board, cell)[:, inset : inset + side, inset : inset + side]
    return allow_for_covers(reader.read(cells, plain_blanks), cells, mesh.cut_off)
