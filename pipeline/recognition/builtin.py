"""The built-in reader: three small networks, described in models/README.md."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Pixels
from ..detection.flattening import CELL
from ..network import Network, fold_pixels, read_model_file
from . import twins
from .evidence import CellClass, Evidence, softmax
from .glyphs import Glyphs
from .ink import measure_ink

_INDEPENDENT_VOTES = 3
"""Cells compare notes inside the network, so their votes on the turn are worth about this many separate ones."""
_LONE_ENTRY_LOG_ODDS = 2.0
"""These log-odds go in favour of print for a cell when all the others are surely printed."""
_MIN_SECOND_OPINION = 0.05
"""The probability from which a cell is worth a second opinion, as a digit or as handwriting."""

_READER, _TWINS, _HANDWRITING = Network("reader.onnx"), Network("twins.onnx"), Network("handwriting.onnx")


class Logits(NamedTuple):
    """The networks' uncalibrated output, with shapes (cells, 5), (cells, 9) and (cells, 4)."""

    classes: Floats
    digits: Floats
    turns: Floats


def run_reader(ink: Floats) -> Logits:
    """Return what the main network alone makes of a grid's ink."""
    return Logits(*np.split(_READER.run(fold_pixels(ink)), [len(CellClass), len(CellClass) + 9], axis=1))


def find_written_cells(logits: Logits) -> Ints:
    """Return the cells that may hold a full-size digit."""
    return np.flatnonzero(
        softmax(logits.classes)[:, [CellClass.PRINT, CellClass.HANDWRITING]].sum(axis=1) > _MIN_SECOND_OPINION
    )


def compute_logits(cells: Pixels) -> Logits:
    """Return what the three networks together make of a grid's cell images."""
    ink = measure_ink(cells)
    logits = classes, digits, _ = run_reader(ink)
    written = find_written_cells(logits)
    if not len(written):
        return logits
    glyphs, given, entry = (
        Glyphs.of(ink[written]),
        classes[written, CellClass.PRINT],
        classes[written, CellClass.HANDWRITING],
    )
    printed = _TWINS.run(twins.measure_features(ink[written], glyphs, digits[written].argmax(axis=1), given - entry))[
        :, 0
    ]
    # Training has more lone handwritten digits than life does: people who write one digit write others.
    each = -np.logaddexp(0, -printed)
    printed = printed + _LONE_ENTRY_LOG_ODDS * np.exp(each.sum() - each)
    # How likely a digit is stays as it was; only its split between print and handwriting changes.
    classes[written, CellClass.PRINT] = np.logaddexp(given, entry) - np.logaddexp(0, -printed)
    classes[written, CellClass.HANDWRITING] = np.logaddexp(given, entry) - np.logaddexp(0, printed)

    by_hand = np.exp(-np.logaddexp(0, printed))
    if len(chosen := np.flatnonzero(by_hand > _MIN_SECOND_OPINION)):
        share = by_hand[chosen, None] / 2
        second = _HANDWRITING.run(glyphs.close_ups()[chosen])
        digits[written[chosen]] = (1 - share) * digits[written[chosen]] + share * second
    return logits


@cache
def _temperatures() -> dict[str, float]:
    return dict(json.loads(read_model_file("calibration.json")))


class BuiltinReader:
    """The reader that is made of the packaged networks."""

    cell = CELL
    further_crops = 3

    def read(self, cells: Pixels) -> Evidence:
        """Read a grid's cell images."""
        logits = compute_logits(cells)
        classes = softmax(logits.classes / _temperatures()["kind"])
        voters = classes[:, CellClass.PRINT] + classes[:, CellClass.HANDWRITING]
        votes = voters @ np.log(softmax(logits.turns)) / max(voters.sum(), 1)
        return Evidence(classes, softmax(logits.digits / _temperatures()["digit"]), softmax(votes * _INDEPENDENT_VOTES))
