"""The built-in reader: three small networks, described in models/README.md."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Pixels
from ..grid.cells import CELL
from ..network import Network, folded, model_path
from . import twins
from .glyphs import Glyphs
from .ink import ink_of
from .reader import Evidence, Seen, softmax

_INDEPENDENT_VOTES = 3
"""Cells compare notes inside the network, so their votes on the turn are worth about this many separate ones."""
_LONE_ENTRY = 2.0
"""Log-odds in favour of print for a cell when all the others are surely printed."""
_MAYBE = 0.05
"""The probability from which a cell is worth a second opinion, as a digit or as handwriting."""

_READER, _TWINS, _HANDWRITING = Network("reader.onnx"), Network("twins.onnx"), Network("handwriting.onnx")


class Logits(NamedTuple):
    """Uncalibrated, for each cell: (81, 5), (81, 9) and (81, 4)."""

    kinds: Floats
    digits: Floats
    turns: Floats


def first_opinion(ink: Floats) -> Logits:
    return Logits(*np.split(_READER(folded(ink)), [len(Seen), len(Seen) + 9], axis=1))


def written_cells(logits: Logits) -> Ints:
    return np.flatnonzero(softmax(logits.kinds)[:, [Seen.GIVEN, Seen.ENTRY]].sum(axis=1) > _MAYBE)


def logits_of(cells: Pixels) -> Logits:
    ink = ink_of(cells)
    logits = kinds, digits, _ = first_opinion(ink)
    written = written_cells(logits)
    if not len(written):
        return logits
    glyphs, given, entry = Glyphs.of(ink[written]), kinds[written, Seen.GIVEN], kinds[written, Seen.ENTRY]
    printed = _TWINS(twins.features(ink[written], glyphs, digits[written].argmax(axis=1), given - entry))[:, 0]
    # Training has more lone handwritten digits than life does: people who write one digit write others.
    each = -np.logaddexp(0, -printed)
    printed = printed + _LONE_ENTRY * np.exp(each.sum() - each)
    # How likely a digit is stays as it was; only its split between print and handwriting changes.
    kinds[written, Seen.GIVEN] = np.logaddexp(given, entry) - np.logaddexp(0, -printed)
    kinds[written, Seen.ENTRY] = np.logaddexp(given, entry) - np.logaddexp(0, printed)

    by_hand = np.exp(-np.logaddexp(0, printed))
    if len(chosen := np.flatnonzero(by_hand > _MAYBE)):
        share = by_hand[chosen, None] / 2
        second = _HANDWRITING(glyphs.close_ups()[chosen])
        digits[written[chosen]] = (1 - share) * digits[written[chosen]] + share * second
    return logits


@cache
def _temperatures() -> dict[str, float]:
    return dict(json.loads(model_path("calibration.json").read_text()))


class BuiltinReader:
    cell = CELL
    second_looks = 3

    def read(self, cells: Pixels) -> Evidence:
        logits = logits_of(cells)
        kinds = softmax(logits.kinds / _temperatures()["kind"])
        voters = kinds[:, Seen.GIVEN] + kinds[:, Seen.ENTRY]
        votes = voters @ np.log(softmax(logits.turns)) / max(voters.sum(), 1)
        return Evidence(kinds, softmax(logits.digits / _temperatures()["digit"]), softmax(votes * _INDEPENDENT_VOTES))
