"""Notices handwriting that is not one digit by how its ink falls into pieces: a question mark, or two candidates.

The reader knows only digits, and takes either for the nearest one.
"""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ..detection.flattening import CELL, CROP
from .evidence import CellClass, Evidence
from .ink import measure_ink

_SIDE = 96
"""Crops are enlarged to this many pixels, so that a gap of one pixel between two strokes survives."""
_CELL = _SIDE * CELL / CROP
_INSET = 14
"""This many of those pixels are left out on each side, with the ruled lines in them."""
_INK_LEVELS = (0.3, 0.45, 0.6)
"""The shares of a cell's strongest ink at which it is cut into pieces. Pieces that touch come apart at the higher."""
_MIN_SHARED_HEIGHT = 0.7
"""Two digits are on one line if they share this much of the taller one's height."""
_MIN_SURE_DIGIT = 0.9
"""A speck under a digit that the reader is this sure of is no question mark's dot."""
_MAX_CLEAN_STRAY = 0.01
"""Above this probability of stray ink, the reader has noticed something too, and one level is enough."""
_NOT_A_DIGIT = 0.95
"""The share of such a cell's chance of a digit that goes to its holding something else."""

# These lengths are in cells.
_MIDDLE = (_SIDE / 2 - _INSET) / _CELL
_MAX_HEIGHT, _MAX_OFFSET = 0.8, 0.325
_MIN_PAIR_HEIGHT, _MIN_PAIR_SPACING = 0.35, 0.3
_MIN_HOOK_HEIGHT, _MAX_DOT, _MAX_DOT_OFFSET = 0.25, 0.15, 0.12


class _Piece(NamedTuple):
    """The box round one connected piece of ink, in cells."""

    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def bottom(self) -> float:
        return self.top + self.height


def allow_for_other_shapes(evidence: Evidence, cells: Pixels) -> Evidence:
    """Return the evidence in which a handwritten question mark or pair of digits is unlikely to be a digit."""
    handwritten = np.flatnonzero(evidence.classes[:, CellClass.HANDWRITING] > 0.5)
    if evidence.is_screen or not len(handwritten):
        return evidence
    ink, classes = measure_ink(cells)[:, :3].mean(axis=1), evidence.classes.copy()
    for cell in handwritten:
        is_unsure = evidence.digits[cell].max() < _MIN_SURE_DIGIT
        cuts = _cut_into_pieces(ink[cell])
        # A speck of the paper or a piece of a line can mislead at one level, but seldom at two.
        is_pair = sum(map(_is_pair, cuts)) >= (1 if evidence.stray[cell] > _MAX_CLEAN_STRAY else 2)
        if is_pair or (is_unsure and sum(map(_is_question_mark, cuts)) >= 2):
            classes[cell, CellClass.FOREIGN] += _NOT_A_DIGIT * evidence.written[cell]
            classes[cell, [CellClass.PRINT, CellClass.HANDWRITING]] *= 1 - _NOT_A_DIGIT
    return evidence if np.array_equal(classes, evidence.classes) else replace(evidence, classes=classes)


def _cut_into_pieces(ink: Floats) -> list[list[_Piece]]:
    """Return the pieces of one cell's ink at each of the levels, tallest first."""
    inner = cv2.resize(ink, (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC)[_INSET:-_INSET, _INSET:-_INSET]
    strongest = np.quantile(inner[8:-8, 8:-8], 0.99)
    cuts = []
    for level in _INK_LEVELS:
        boxes = cv2.connectedComponentsWithStats((inner > level * strongest).astype(np.uint8))[2][1:]
        pieces = [_Piece(*(box[:4] / _CELL).tolist()) for box in boxes if box[cv2.CC_STAT_AREA] >= 8]
        cuts.append(sorted(pieces, key=lambda piece: -piece.height))
    return cuts


def _is_pair(pieces: list[_Piece]) -> bool:
    """Tell whether two pieces of a digit's height and width stand side by side on one line."""
    # A piece that runs the whole height of the crop, or lies at its side, is a ruled line.
    inner = [piece for piece in pieces if piece.height <= _MAX_HEIGHT and abs(piece.middle - _MIDDLE) <= _MAX_OFFSET]
    tall = [piece for piece in inner if piece.height >= _MIN_PAIR_HEIGHT]
    for first, second in combinations(tall, 2):
        shared_height = min(first.bottom, second.bottom) - max(first.top, second.top)
        if (
            shared_height >= _MIN_SHARED_HEIGHT * first.height
            and abs(first.middle - second.middle) >= _MIN_PAIR_SPACING
        ):
            return True
    return False


def _is_question_mark(pieces: list[_Piece]) -> bool:
    """Tell whether the tallest piece has a dot just under its middle."""
    if not pieces or pieces[0].height < _MIN_HOOK_HEIGHT:
        return False
    hook = pieces[0]
    return any(
        max(dot.width, dot.height) <= _MAX_DOT
        and 0 < dot.top - hook.bottom <= _MAX_DOT
        and abs(dot.middle - hook.middle) <= _MAX_DOT_OFFSET
        for dot in pieces[1:]
    )
