"""Reads one grid of a picture: turned the right way up, and from further crops where that may help."""

import logging
from dataclasses import dataclass, replace

from ..arrays import Pixels
from ..detection.flattening import cut_cells, flatten
from ..detection.mesh import Mesh, frame_of
from ..images.photo import Photo
from .evidence import CellClass, Evidence, Reader, pool_evidence

_logger = logging.getLogger(__name__)

_FURTHER_CROPS = ((0.035, 0.035, 1.0), (-0.035, -0.035, 1.0), (0.035, -0.035, 1.12))
"""Each is a shift across and down, in cells, and a magnification."""
_MIN_COMFORTABLE_CELL = 30
_MIN_TURN_PROBABILITY = 1e-3
_CUT_OFF_PROBABILITY = 0.4
"""A cell cut by the frame gets this probability of being hidden: enough to be doubtful, too little to go unread."""


@dataclass(frozen=True, eq=False)
class Recognition:
    """The `evidence` that `reader` found under `mesh` in `picture`. If the turn is right, the mesh starts at r1c1."""

    picture: Pixels
    mesh: Mesh
    reader: Reader
    evidence: Evidence


def choose_picture(photo: Photo, largest: Mesh) -> Pixels:
    """Return the copy of a photo to read cells from. A small grid is read from a less reduced one."""
    return photo.sharpest_copy() if largest.cell_size < _MIN_COMFORTABLE_CELL else photo.pixels


def recognize_cells(picture: Pixels, mesh: Mesh, reader: Reader) -> Recognition:
    """Read a grid upright. A turned sudoku still obeys the rules, so only its digits can say which way is up."""
    mesh = mesh.resized_to(frame_of(picture))
    recognition = _recognize(picture, mesh, reader)
    quarters = int(recognition.evidence.turns.argmax())
    if quarters:
        _logger.info("The grid lies turned by %d degrees.", 90 * quarters)
        return _recognize(picture, mesh.turned(-quarters), reader)
    return recognition


def recognize_other_turn(first: Recognition) -> Recognition | None:
    """Read the grid the next likeliest way up, if its digits leave room for another way."""
    quarters = 1 + int(first.evidence.turns[1:].argmax())
    if first.evidence.turns[quarters] < _MIN_TURN_PROBABILITY:
        return None
    return _recognize(first.picture, first.mesh.turned(-quarters), first.reader)


def pool_further_crops(first: Recognition) -> Recognition:
    """Add the evidence of other crops, which evens out what hangs on a pixel's luck."""
    crops = _FURTHER_CROPS[: first.reader.further_crops]
    _logger.info("Some cells are not sure, so %d further crops are read.", len(crops))
    others = [_recognize(first.picture, first.mesh, first.reader, crop).evidence for crop in crops]
    return replace(first, evidence=pool_evidence([first.evidence, *others]))


def _recognize(
    picture: Pixels, mesh: Mesh, reader: Reader, crop: tuple[float, float, float] = (0, 0, 1)
) -> Recognition:
    across, down, magnification = crop
    cell, side = round(reader.cell * magnification / 2) * 2, reader.cell * 6 // 5
    evidence = reader.read(cut_cells(flatten(picture, mesh.shifted(across, down), cell, (side - cell) // 2), cell))
    classes, cut_off = evidence.classes.copy(), mesh.cut_off
    classes[cut_off] *= 1 - _CUT_OFF_PROBABILITY
    classes[cut_off, CellClass.HIDDEN] += _CUT_OFF_PROBABILITY
    return Recognition(picture, mesh, reader, replace(evidence, classes=classes))
