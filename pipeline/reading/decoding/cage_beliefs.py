"""Estimates how likely each shape and total of a killer's cages is, from the image, the rules and the entries together.

A poorly printed killer has too many readings to try, but its sums, its units and its player's digits all check each
other. This is loopy belief propagation: each cell has a digit and a cage, each unit holds every digit once, and each
shape is either a cage, with different digits that make its total, or no cell's cage. The estimates can be too sure, so
they only say which readings to try first.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Ints
from .cage_shapes import CageEvidence, Shape

_TINY = 1e-30


class Beliefs(NamedTuple):
    """The probability of each shape with each total, and that of each cell's being in no cage."""

    totals: Floats
    uncaged: Floats


class _Subsets(NamedTuple):
    """The sets of so many digits, and their `totals`.

    For each set and digit, `smaller` has the place of the set without that digit, among the sets of that size, and
    `larger` that of the set with it. The place is -1 if the digit cannot be taken out, or put in.
    """

    totals: Ints
    smaller: Ints
    larger: Ints


def estimate_beliefs(evidence: CageEvidence, shapes: Sequence[Shape], rounds: int) -> Beliefs:
    """Pass messages between the cells, the units and the shapes, and return what they come to."""
    layout = evidence.layout
    units, uncaged = np.array([unit.cells for unit in layout.units]), np.exp(-evidence.uncaged_costs) + _TINY
    weights = np.exp(-np.array([shape.costs for shape in shapes]))
    from_units = np.ones((*units.shape, layout.size))
    # What a shape tells each of its cells is the odds of its being that cell's cage, given the cell's digit.
    from_shapes = np.zeros((len(shapes), len(layout.cells), layout.size))
    batches = []
    for count in sorted({len(shape.cells) for shape in shapes}):
        rows = np.array([row for row, shape in enumerate(shapes) if len(shape.cells) == count])
        cells = np.array([shapes[row].cells for row in rows])
        from_shapes[rows[:, None], cells] = weights[rows].max(axis=1)[:, None, None] + _TINY
        batches.append((rows, cells, _list_subsets(layout.size, count).totals))
    odds = np.zeros(weights.shape)
    for _ in range(rounds):
        digits = evidence.digits.copy()
        np.multiply.at(digits, units, from_units)
        digits = _normalise(digits)
        claims = np.einsum("scd,cd->sc", from_shapes, digits)
        rival_claims = _sum_other_rows(claims) + uncaged
        for rows, cells, totals in batches:
            to_shapes = digits[cells] / rival_claims[rows[:, None], cells, None]
            replies, sets = _weigh_different_digits(to_shapes, weights[rows][:, totals])
            from_shapes[rows[:, None], cells] = _damp(from_shapes[rows[:, None], cells], replies)
            odds[rows] = weights[rows] * np.einsum("gm,mt->gt", sets, np.eye(weights.shape[1])[totals])
        digits *= from_shapes.sum(axis=0) + uncaged[:, None]
        replies, _ = _weigh_different_digits(_normalise(digits[units] / from_units), np.ones((len(units), 1)))
        from_units = _damp(from_units, _normalise(replies))
    return Beliefs(odds / (1 + odds.sum(axis=1, keepdims=True)), uncaged / (uncaged + claims.sum(axis=0)))


def _weigh_different_digits(chances: Floats, set_weights: Floats) -> tuple[Floats, Floats]:
    """Add up all the ways to give different digits to each group of cells, from their (groups, cells, size) chances.

    Return the weight of each digit in each cell, leaving that cell's own chances out and taking the (groups, sets)
    weights of the digits that are used. Return also the chance of each such set, without its weight.
    """
    groups, count, size = chances.shape
    nothing = np.zeros((groups, 1))
    before = [np.ones((groups, 1))]
    for cell in range(count):
        without = np.hstack([before[-1], nothing])[:, _list_subsets(size, cell + 1).smaller]
        before.append(np.einsum("gmd,gd->gm", without, chances[:, cell]))
    replies, after = np.empty(chances.shape), set_weights
    for cell in reversed(range(count)):
        with_digit = np.hstack([after, nothing])[:, _list_subsets(size, cell).larger]
        replies[:, cell] = np.einsum("gm,gmd->gd", before[cell], with_digit)
        after = np.einsum("gmd,gd->gm", with_digit, chances[:, cell])
    return replies, before[-1]


@cache
def _list_subsets(size: int, count: int) -> _Subsets:
    digits = range(1, size + 1)
    smaller, sets, larger = (
        {frozenset(each): place for place, each in enumerate(combinations(digits, max(count + step, 0)))}
        for step in (-1, 0, 1)
    )
    return _Subsets(
        np.array([sum(each) for each in sets]),
        np.array([[smaller.get(each - {digit}, -1) for digit in digits] for each in sets]),
        np.array([[larger.get(each | {digit}, -1) for digit in digits] for each in sets]),
    )


def _sum_other_rows(rows: Floats) -> Floats:
    """One row may outweigh the rest by more than a float's precision, so it cannot be subtracted from their sum."""
    others = np.zeros(rows.shape)
    others[1:] += np.cumsum(rows[:-1], axis=0)
    others[:-1] += np.cumsum(rows[:0:-1], axis=0)[::-1]
    return others


def _damp(old: Floats, new: Floats) -> Floats:
    """Messages that go all the way at once swing to and fro, so each goes half of it."""
    return np.asarray(np.sqrt(old * np.clip(new, _TINY, 1 / _TINY)))


def _normalise(chances: Floats) -> Floats:
    return np.asarray(np.maximum(chances / (chances.sum(axis=-1, keepdims=True) + _TINY**9), _TINY))
