"""Reads a grid another way up, where its digits do not settle which way it lies. A killer may have none."""

import logging
from collections.abc import Iterator

import numpy as np

from ..detection.flattening import MARGIN, trim_margin
from .cells import Recognition, recognize_turned
from .evidence import Evidence, RulingMap
from .ruling import read_ruling, shows_cage_lines

_logger = logging.getLogger(__name__)

_MIN_TURN_PROBABILITY, _MAX_OTHER_TURNS = 1e-3, 3
"""Only so many of the likeliest other turns are tried, and none that the digits make less likely than this."""
_MIN_SUMS_A_ROW = 1.5
"""A killer has two or more cages for each row. Upside down, at most about one sum for each row seems legible."""


def turn_by_sums(first: Recognition) -> Recognition:
    """Return a killer in the quarter turn in which its sums are legible, and any other grid as it is."""
    if not _may_have_cages(first.evidence) or _has_legible_sums(first.evidence):
        return first
    _logger.info("The grid may have cages, but shows no legible sums, so it is tried other ways up.")
    # The ruling is cheap to read and sees which corner the sums are in, but it may confuse two opposite corners.
    board = trim_margin(first.boards[0], MARGIN)
    assert first.evidence.ruling is not None
    rulings = [first.evidence.ruling, *(read_ruling(np.rot90(board, -quarters)) for quarters in (1, 2, 3))]
    counts = [(ruling[RulingMap.SUM] > 0).sum() for ruling in rulings]
    turned = [recognize_turned(first, quarters) for quarters in np.argsort(counts)[-2:].tolist() if quarters]
    best = max(first, *turned, key=lambda each: _count_legible_sums(each.evidence))
    return best if _has_legible_sums(best.evidence) else first


def recognize_other_turns(first: Recognition) -> Iterator[Recognition]:
    """Read the grid each other way up that its digits and its sums leave room for."""
    if _has_legible_sums(first.evidence):
        return
    turns = first.evidence.turns
    for turn in (1 + np.argsort(-turns[1:]))[:_MAX_OTHER_TURNS].tolist():
        if turns[turn] > _MIN_TURN_PROBABILITY:
            yield recognize_turned(first, turn)


def _has_legible_sums(evidence: Evidence) -> bool:
    """Tell whether a grid shows enough legible sums for a killer."""
    return _count_legible_sums(evidence) > _MIN_SUMS_A_ROW * evidence.size


def _count_legible_sums(evidence: Evidence) -> float:
    """A figure on its side is often half like another, so each sum counts by the square of its probability."""
    if evidence.sums is None:
        return 0
    return float(np.square(evidence.sums[:, 1:].max(axis=1)).sum())


def _may_have_cages(evidence: Evidence) -> bool:
    """Coloured or thick cages look like an app's shading or a jigsaw's walls, but those come with many digits."""
    ruling, size = evidence.ruling, evidence.size
    if ruling is None or evidence.symbols or evidence.layout.is_figure:
        return False
    if shows_cage_lines(ruling, size):
        return True
    walls = max((ruling[kind : kind + 2] > 0).sum() for kind in (RulingMap.THICK_RIGHT, RulingMap.COLOUR_RIGHT))
    return bool(walls > size * size and evidence.written.sum() < size)
