"""The built-in reader, which is made of three networks that models/README.md describes."""

from __future__ import annotations

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Flags, Floats, Ints, Pixels
from ..detection.flattening import CELL
from ..network import Network, fold_pixels, read_model_file
from . import twins
from .evidence import TURNS, CellClass, Evidence, sigmoid, softmax, vote_on_turn
from .glyphs import Glyphs
from .ink import measure_ink

_LONE_ENTRY_LOG_ODDS = 2.0
"""These log-odds go in favour of print for a cell when all the others are surely printed."""
_UNSTARTED_LOG_ODDS = 6.0
"""These go in favour of print for every cell when the reader alone sees no handwriting in the grid."""
_MIN_SECOND_OPINION = 0.05
"""The probability from which a cell is worth a second opinion, as a digit or as handwriting."""
_CLOSE_UP_WEIGHT = 2 / 3
"""The share of the vote on a handwritten digit that goes to its close-up."""
_MAX_APP_MARK_SIZE, _MAX_MARK_SIZE = 0.72, 0.8
"""The share of the usual digit's height under which a digit is small, in an app and on paper."""
_MAX_MARK_SPREAD = 0.095 * CELL
"""On paper it must also be no taller than about a third of its cell."""
_SMALL_MARK_LOG_ODDS, _SMALL_ENTRY_LOG_ODDS = 8.0, 2.5
"""What a small digit gains as a pencil mark in an app, and the most that it is trusted as anything else on paper."""
_BLANKS_APART = 8
"""One plain blank in this many is read all the same, so that the other cells have some paper to compare with."""
_PLAIN_BLANK_LOGIT = 12.0

_READER, _TWINS, _HANDWRITING = Network("reader.onnx"), Network("twins.onnx"), Network("handwriting.onnx")


class Logits(NamedTuple):
    """The networks' uncalibrated output for each cell, and the log-odds that the whole grid is an app's."""

    classes: Floats
    digits: Floats
    turns: Floats
    stray: Floats
    screen: Floats


def run_reader(ink: Floats, plain_blanks: Flags | None = None) -> Logits:
    """Return what the main network alone makes of a grid's ink."""
    wanted = np.ones(len(ink), bool) if plain_blanks is None else ~plain_blanks
    wanted[np.flatnonzero(~wanted)[::_BLANKS_APART]] = True
    read = _READER.run(fold_pixels(ink[wanted]))
    logits = np.zeros((len(ink), read.shape[1]), np.float32)
    logits[:, CellClass.EMPTY], logits[:, -2] = _PLAIN_BLANK_LOGIT, -_PLAIN_BLANK_LOGIT
    logits[wanted] = read
    classes, digits, turns = np.split(logits[:, :-2], [len(CellClass), -TURNS], axis=1)
    return Logits(classes, digits, turns, logits[:, -2], read[:, -1:].mean(axis=0))


def find_written_cells(logits: Logits) -> Ints:
    """Return the cells that may hold a full-size digit."""
    written = softmax(logits.classes)[:, [CellClass.PRINT, CellClass.HANDWRITING]].sum(axis=1)
    return np.flatnonzero(written > _MIN_SECOND_OPINION)


def compute_logits(cells: Pixels, plain_blanks: Flags | None = None) -> Logits:
    """Return what the three networks together make of a grid's cell images."""
    ink = measure_ink(cells)
    logits = run_reader(ink, plain_blanks)
    written = find_written_cells(logits)
    if not len(written):
        return logits
    classes, digits, glyphs = logits.classes[written], logits.digits[written], Glyphs.of(ink[written])
    printed = classes[:, CellClass.PRINT] - classes[:, CellClass.HANDWRITING]
    if logits.screen > 0:
        # An app sets its digits in several styles, so a digit without a twin says nothing there.
        classes[:, CellClass.NOTES] += _SMALL_MARK_LOG_ODDS * (glyphs.relative_size < _MAX_APP_MARK_SIZE)
    else:
        printed = _weigh_twins(ink[written], glyphs, digits.argmax(axis=1), printed)
        classes[:, CellClass.NOTES] = _allow_for_lone_marks(classes, glyphs)
    # How likely a digit is stays as it was. Only its split between print and handwriting changes.
    either = np.logaddexp(classes[:, CellClass.PRINT], classes[:, CellClass.HANDWRITING])
    classes[:, CellClass.PRINT] = either - np.logaddexp(0, -printed)
    classes[:, CellClass.HANDWRITING] = either - np.logaddexp(0, printed)

    by_hand = sigmoid(-printed)
    if len(chosen := np.flatnonzero(by_hand > _MIN_SECOND_OPINION)):
        second, cells_by_hand = _HANDWRITING.run(glyphs.close_ups()[chosen]), written[chosen]
        digit_share, stray_share = by_hand[chosen, None] * _CLOSE_UP_WEIGHT, by_hand[chosen] / 2
        digits[chosen] += digit_share * (second[:, :-1] - digits[chosen])
        # The close-up says whether the ink is one clean digit, so it also catches a strike that the reader missed.
        logits.stray[cells_by_hand] += stray_share * (second[:, -1] - logits.stray[cells_by_hand])
    logits.classes[written], logits.digits[written] = classes, digits
    return logits


def _allow_for_lone_marks(classes: Floats, glyphs: Glyphs) -> Floats:
    """Return each digit's logit of being a pencil mark. On paper, one far smaller than the others may well be."""
    notes = classes[:, CellClass.NOTES]
    is_small = (glyphs.relative_size < _MAX_MARK_SIZE) & (glyphs.spread < _MAX_MARK_SPREAD)
    return np.where(is_small, np.maximum(notes, classes.max(axis=1) - _SMALL_ENTRY_LOG_ODDS), notes)


def _weigh_twins(ink: Floats, glyphs: Glyphs, digits: Ints, first_opinion: Floats) -> Floats:
    """Return each digit's log-odds of being printed, once it has been compared with the others."""
    printed = _TWINS.run(twins.measure_features(ink, glyphs, digits, first_opinion))[:, 0]
    # Where the reader saw no handwriting at all, a digit that stands out is more likely to be uneven print.
    # No digit gains more than the reader's own opinion of it, or a lone entry would be put beyond the rules' reach.
    printed = printed + np.clip(first_opinion, 0, _UNSTARTED_LOG_ODDS * sigmoid(first_opinion).prod())
    # Training has more lone handwritten digits than life does: people who write one digit write others.
    each = -np.logaddexp(0, -printed)
    return np.asarray(printed + _LONE_ENTRY_LOG_ODDS * np.exp(each.sum() - each))


@cache
def _load_temperatures() -> dict[str, float]:
    return dict(json.loads(read_model_file("calibration.json")))


class BuiltinReader:
    """The reader that is made of the packaged networks."""

    cell = CELL
    further_crops = 3

    def read(self, cells: Pixels, plain_blanks: Flags) -> Evidence:
        """Read a grid's cell images."""
        logits, temperatures = compute_logits(cells, plain_blanks), _load_temperatures()
        classes = softmax(logits.classes / temperatures["kind"])
        turns = vote_on_turn(logits.turns, classes[:, CellClass.PRINT] + classes[:, CellClass.HANDWRITING])
        digits = softmax(logits.digits / temperatures["digit"])
        return Evidence(classes, digits, turns, sigmoid(logits.stray), sigmoid(logits.screen))
