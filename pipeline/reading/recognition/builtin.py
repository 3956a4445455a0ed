"""The built-in reader: one network, which models/README.md describes, and its calibration."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Pixels
from ..detection.flattening import CELL
from ..network import Network, read_model_file
from .evidence import TURNS, CellClass, Evidence, sigmoid, softmax, vote_on_turn
from .views import Views, make_views

_READER = Network("reader.onnx")


class Logits(NamedTuple):
    """The network's uncalibrated output, with a row for each cell. `shapes` are unit vectors that describe the ink."""

    classes: Floats
    digits: Floats
    turns: Floats
    screen: Floats
    shapes: Floats


class Calibration(NamedTuple):
    """What makes the logits mean what they say. `models/training/calibration.py` fits it."""

    class_temperature: float
    class_biases: list[float]
    digit_temperature: float
    screen_temperature: float
    likeness_slope: float
    likeness_offset: float

    def apply(self, logits: Logits) -> Evidence:
        """Return the evidence that a grid's logits amount to."""
        classes = softmax(logits.classes / self.class_temperature + self.class_biases)
        turns = vote_on_turn(logits.turns, classes[:, CellClass.PRINT] + classes[:, CellClass.HANDWRITING])
        digits = softmax(logits.digits / self.digit_temperature)
        cosines = np.einsum("if,jf->ij", logits.shapes, logits.shapes)
        likeness = (self.likeness_slope * (cosines - 1) + self.likeness_offset).astype(np.float16)
        return Evidence(classes, digits, turns, sigmoid(logits.screen.mean(axis=0) / self.screen_temperature), likeness)


def compute_logits(views: Views) -> Logits:
    """Run the network on one grid."""
    ends = np.cumsum([len(CellClass), 9, TURNS, 1])
    classes, digits, turns, screen, shapes = np.split(_READER.run(views.pack()[:, None]), ends, axis=1)
    return Logits(classes, digits, turns, screen, shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9))


@cache
def _load_calibration() -> Calibration:
    return Calibration(**json.loads(read_model_file("calibration.json")))


class BuiltinReader:
    """The reader that runs the packaged network."""

    cell = CELL
    further_crops = 2

    def read(self, cells: Pixels) -> Evidence:
        """Read a grid's cell images."""
        return _load_calibration().apply(compute_logits(make_views(cells)))
