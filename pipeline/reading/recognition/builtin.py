"""The built-in reader: one network, which models/README.md describes, and its calibration."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Ints, Pixels
from ...puzzle.symbols import Symbols
from ..detection.flattening import CELL
from ..network import Network, read_model_file
from .bare import rank_bare_cells
from .evidence import TURNS, CellClass, Evidence, sigmoid, softmax, vote_on_turn
from .ink import Ink, measure_ink
from .styles import MIN_SCREEN
from .symbols import DIGITS, SYMBOLS, narrow_to_alphabet
from .views import VIEW_MARGIN, Views, take_wide_views, view_ink

_BARE_SAMPLES, _MIN_SAMPLE_EMPTY = 3, 0.99
"""Of the cells that seem bare, so many with the strongest marks are read. Unless each is this surely empty, all are."""
_MIN_CONFIDENCE = 0.9
"""A cell that is less sure than this may be swayed by the look of the others, so then too all are read."""
_PLAINLY_PAPER, _PLAINLY_SCREEN = MIN_SCREEN / 14, 0.99
"""A stand-in can change the odds of a screen twelvefold, which matters between these probabilities."""
_MIN_SKIPPED_SHARE = 0.2
"""To skip fewer of the cells saves less time than is lost on the grids that must then be read again."""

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


def compute_logits(views: Views, expects_any_symbol: bool = False, counts: Ints | int = 1) -> Logits:
    """Run the network on one grid. Its `digits` have a column for each of SYMBOLS, or for the first nine."""
    ends = np.cumsum([len(CellClass), len(SYMBOLS), TURNS, 1])
    output = _READER.run(views.pack(expects_any_symbol, counts)[:, None])
    classes, digits, turns, screen, shapes = np.split(output, ends, axis=1)
    if not expects_any_symbol:
        digits = digits[:, : len(DIGITS)]
    return Logits(classes, digits, turns, screen, shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9))


@cache
def _load_calibration() -> Calibration:
    return Calibration(**json.loads(read_model_file("calibration.json")))


def _read_with_stand_in(ink: Ink, expects_any_symbol: bool) -> Evidence | None:
    """Read a grid with one typical bare cell in the place of most, which halves a fresh puzzle's time.

    There is no evidence if too few cells are bare, or if the reading is not plain enough to rest on that.
    """
    bare = rank_bare_cells(take_wide_views(ink), ink.grounds)
    most_marked, others = bare[:_BARE_SAMPLES], bare[_BARE_SAMPLES:]
    if len(others) < _MIN_SKIPPED_SHARE * len(ink.planes):
        return None
    stand_ins, typical = np.arange(len(ink.planes)), others[len(others) // 2]
    stand_ins[others] = typical
    shown, rows, counts = np.unique(stand_ins, return_inverse=True, return_counts=True)
    logits = compute_logits(view_ink(ink.select(shown)), expects_any_symbol, counts)
    evidence = _load_calibration().apply(Logits(*(part[rows] for part in logits)))
    empty = evidence.classes[[*most_marked, typical], CellClass.EMPTY]
    are_cells_plain = empty.min() > _MIN_SAMPLE_EMPTY and evidence.confidence.min() > _MIN_CONFIDENCE
    may_be_either = _PLAINLY_PAPER < evidence.screen[0] < _PLAINLY_SCREEN
    return evidence if are_cells_plain and not may_be_either else None


@dataclass(frozen=True)
class BuiltinReader:
    """The reader that runs the packaged network. It reads the digits 1 to 9, or an `alphabet`, or all of SYMBOLS."""

    alphabet: Symbols = ()
    skips_bare_cells: bool = True
    cell = CELL
    further_crops = 2

    def read(self, cells: Pixels) -> Evidence:
        """Read a grid's cell images."""
        ink, expects_any_symbol = measure_ink(cells, VIEW_MARGIN), bool(self.alphabet)
        evidence = _read_with_stand_in(ink, expects_any_symbol) if self.skips_bare_cells else None
        if evidence is None:
            evidence = _load_calibration().apply(compute_logits(view_ink(ink), expects_any_symbol))
        return evidence if self.alphabet in ((), SYMBOLS) else narrow_to_alphabet(evidence, self.alphabet)
