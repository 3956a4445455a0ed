"""The built-in reader: a small network, described in models/README.md."""

import json
from functools import cache

import numpy as np

from ..arrays import Floats, Pixels
from ..grid.cells import CELL
from ..network import Network, model_path
from .ink import ink_of
from .reader import Evidence, Seen, softmax

_INDEPENDENT_VOTES = 3
"""Cells compare notes inside the network, so their votes on the turn are worth about this many separate ones."""

_NETWORK = Network("reader.onnx")


def logits_of(cells: Pixels) -> list[Floats]:
    """Uncalibrated: (81, 5) for the kind, (81, 9) for the digit and (81, 4) for the turn."""
    return np.split(_NETWORK(ink_of(cells)), [len(Seen), len(Seen) + 9], axis=1)


@cache
def _temperatures() -> dict[str, float]:
    return dict(json.loads(model_path("calibration.json").read_text()))


class BuiltinReader:
    cell = CELL
    second_looks = 3

    def read(self, cells: Pixels) -> Evidence:
        kind_logits, digit_logits, turn_logits = logits_of(cells)
        kinds = softmax(kind_logits / _temperatures()["kind"])
        voters = kinds[:, Seen.GIVEN] + kinds[:, Seen.ENTRY]
        votes = voters @ np.log(softmax(turn_logits)) / max(voters.sum(), 1)
        return Evidence(kinds, softmax(digit_logits / _temperatures()["digit"]), softmax(votes * _INDEPENDENT_VOTES))
