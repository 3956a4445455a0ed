"""A second opinion on a grid that the reader leaves in doubt, from two small networks that see its digits otherwise.

One reads a close-up of each handwritten digit. The other tells print from handwriting by exact twins.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...inputs.arrays import Floats, Pixels
from ..detection.flattening import MARGIN
from ..network import Network
from . import twins
from .evidence import CellClass, Evidence, sigmoid, softmax
from .glyphs import Glyphs
from .ink import measure_ink

_SAY = 0.5
"""The networks see the same ink as the reader, so their log-odds and its own are averaged, and not added."""
_MIN_WRITTEN = 0.05

_TWINS, _HANDWRITING = Network("twins.onnx"), Network("handwriting.onnx")


def pool_second_opinion(evidence: Evidence, cells: Pixels) -> Evidence:
    """Return the evidence of a grid on paper with the second opinion pooled in. The `cells` have a MARGIN."""
    written = np.flatnonzero(evidence.written > _MIN_WRITTEN)
    if evidence.is_screen or not len(written):
        return evidence
    ink = measure_ink(cells, MARGIN).planes[written]
    glyphs, classes, digits = Glyphs.of(ink), np.log(evidence.classes), np.log(evidence.digits)
    printed = classes[written, CellClass.PRINT] - classes[written, CellClass.HANDWRITING]
    features = twins.measure_features(ink, glyphs, digits[written].argmax(axis=1), printed)
    printed = _average(printed, _TWINS.run(features)[:, 0], _SAY)
    # How likely a digit is stays as it was. Only its split between print and handwriting changes.
    either = np.log(evidence.written[written])
    classes[written, CellClass.PRINT] = either + np.log(sigmoid(printed))
    classes[written, CellClass.HANDWRITING] = either + np.log(sigmoid(-printed))

    close_ups, say = _HANDWRITING.run(glyphs.close_ups()), _SAY * sigmoid(-printed)
    digits[written] = _average(digits[written], close_ups[:, :-1], say[:, None])
    unclear = _average(classes[written, CellClass.UNCLEAR] - either, close_ups[:, -1], say / 2)
    classes[written, CellClass.UNCLEAR] = either + unclear
    return replace(evidence, classes=softmax(classes), digits=softmax(digits))


def _average(first: Floats, second: Floats, say: Floats | float) -> Floats:
    return np.asarray(first + say * (second - first))
