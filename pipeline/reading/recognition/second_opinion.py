"""A second opinion on the handwriting in a grid that the reader leaves in doubt, from a network that reads only that.

The two seldom fail on the same digit.
"""

from dataclasses import replace

import numpy as np

from ...inputs.arrays import Pixels
from ..detection.flattening import MARGIN
from ..network import Network
from .evidence import CellClass, Evidence, softmax
from .glyphs import take_close_ups
from .ink import measure_ink

_DIGIT_SAY, _CLARITY_SAY = 0.5, 0.25
"""The network sees the same ink as the reader, so their log-odds are averaged and not added. It has less say on
whether the ink is one digit, since it does not see the whole cell."""

_HANDWRITING = Network("handwriting.onnx")


def pool_second_opinion(evidence: Evidence, cells: Pixels) -> Evidence:
    """Return a grid's evidence with the second opinion pooled in. The `cells` have a MARGIN round them."""
    by_hand = evidence.classes[:, CellClass.HANDWRITING]
    chosen = np.flatnonzero(
        by_hand > evidence.classes[:, [CellClass.EMPTY, CellClass.PRINT, CellClass.NOTES]].max(axis=1)
    )
    if not len(chosen):
        return evidence
    logits = _HANDWRITING.run(take_close_ups(measure_ink(cells, MARGIN).planes[chosen]))
    classes, digits = np.log(evidence.classes), np.log(evidence.digits)
    digits[chosen] += _DIGIT_SAY * (logits[:, :-1] - digits[chosen])
    unclear = classes[chosen, CellClass.UNCLEAR] - classes[chosen, CellClass.HANDWRITING]
    classes[chosen, CellClass.UNCLEAR] += _CLARITY_SAY * (logits[:, -1] - unclear)
    return replace(evidence, classes=softmax(classes), digits=softmax(digits))
