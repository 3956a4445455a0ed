"""The built-in reader: one network, which models/README.md describes, and its calibration."""

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Pixels
from ...puzzle.symbols import Symbols
from ..detection.flattening import CELL
from ..network import Network, read_model_file
from .evidence import TURNS, CellClass, Evidence, sigmoid, softmax, vote_on_turn
from .symbols import DIGITS, SYMBOLS, narrow_to_alphabet
from .views import UNDISTORTED, Distortion, Views, make_views

READER = Network("reader.onnx")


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
    shared_evidence: float

    def apply(self, logits: Logits) -> Evidence:
        """Return the evidence that a grid's logits amount to."""
        classes = softmax(logits.classes / self.class_temperature + self.class_biases)
        turns = vote_on_turn(logits.turns, classes[:, CellClass.PRINT] + classes[:, CellClass.HANDWRITING])
        digits = softmax(logits.digits / self.digit_temperature)
        cosines = np.einsum("if,jf->ij", logits.shapes, logits.shapes)
        likeness = (self.likeness_slope * (cosines - 1) + self.likeness_offset).astype(np.float16)
        return Evidence(classes, digits, turns, sigmoid(logits.screen.mean(axis=0) / self.screen_temperature), likeness)


def compute_logits(views: Views, expects_any_symbol: bool = False) -> Logits:
    """Run the network on one grid. Its `digits` have a column for each of SYMBOLS, or for the first nine."""
    ends = np.cumsum([len(CellClass), len(SYMBOLS), TURNS, 1])
    output = READER.run(views.pack(expects_any_symbol)[:, None])
    classes, digits, turns, screen, shapes = np.split(output, ends, axis=1)
    if not expects_any_symbol:
        digits = digits[:, : len(DIGITS)]
    return Logits(classes, digits, turns, screen, shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9))


@cache
def load_calibration() -> Calibration:
    """Return the calibration of the packaged reader."""
    return Calibration(**json.loads(read_model_file("calibration.json")))


@dataclass(frozen=True)
class BuiltinReader:
    """The reader that runs the packaged network. It reads the digits 1 to 9, or an `alphabet`, or all of SYMBOLS."""

    alphabet: Symbols = ()
    distortion: Distortion = UNDISTORTED
    cell = CELL

    def read(self, cells: Pixels) -> Evidence:
        """Read a grid's cell images."""
        views = make_views(cells, self.distortion)
        evidence = replace(load_calibration().apply(compute_logits(views, bool(self.alphabet))), inks=views.inks)
        return evidence if self.alphabet in ((), SYMBOLS) else narrow_to_alphabet(evidence, self.alphabet)
