"""Lists the ways in which an app's digits may be parted into clues and entries."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats
from ..recognition.evidence import CellClass, Evidence, sigmoid

_MIN_MEANING = 1e-3
"""However sure the network is of what the styles mean, the rules may overrule it at these odds."""
_MAX_UNMARKED_ENTRY = 0.01
"""A highlight can hide an entry's style. So where the styles are unclear, any one clue keeps this chance of being the
player's. It lets the rules single out a digit that does not fit, and is too small to cast doubt on one that does."""


class Parting(NamedTuple):
    """Evidence in which the player's typeset digits count as handwriting, and the cost of seeing it so."""

    evidence: Evidence
    cost: float


def list_partings(evidence: Evidence) -> list[Parting]:
    """Return the ways of telling entries from clues. The first takes every typeset digit as a clue."""
    if evidence.style_split is None or evidence.style_meanings is None:
        return [Parting(evidence, 0)]
    typeset = evidence.classes[:, CellClass.PRINT] > 0.5
    on_screen = float(evidence.screen[0])
    second, first, neither = (evidence.style_meanings * on_screen).tolist()
    neither += 1 - on_screen
    partings = []
    for log_odds, probability in ((evidence.style_split, second), (-evidence.style_split, first)):
        entered = sigmoid(log_odds) * typeset
        if (entered > 0.5).any():
            partings.append(Parting(_move_to_player(evidence, entered), _to_cost(probability)))
        elif probability > neither:
            # This meaning has no entries either, but it knows which cells come nearest to being one.
            evidence, neither = _move_to_player(evidence, entered), neither + probability
        else:
            neither += probability
    if evidence.is_screen:
        evidence = _move_to_player(evidence, min(max(1 - neither, 0), _MAX_UNMARKED_ENTRY) * typeset)
    return [Parting(evidence, _to_cost(neither)), *partings]


def _move_to_player(evidence: Evidence, entered: Floats) -> Evidence:
    classes = evidence.classes.copy()
    classes[:, CellClass.HANDWRITING] += classes[:, CellClass.PRINT] * entered
    classes[:, CellClass.PRINT] *= np.maximum(1 - entered, 1e-9)
    return replace(evidence, classes=classes)


def _to_cost(probability: float) -> float:
    return -math.log(max(probability, _MIN_MEANING))
