"""Finds broken rules in full and partial boards."""

from collections.abc import Sequence
from typing import NamedTuple

from .layout import Layout
from .units import Cage, Unit


class Clash(NamedTuple):
    """The `cells` of a unit or a cage that all hold `digit`. With a digit of 0, they cannot make their cage's sum."""

    group: Unit | Cage
    digit: int
    cells: tuple[int, ...]


def find_clashes(layout: Layout, digits: Sequence[int]) -> list[Clash]:
    """Return every digit that a unit or a cage holds more than once, and every cage whose sum is spoiled."""
    clashes = []
    groups: tuple[Unit | Cage, ...] = (*layout.units, *layout.cages)
    for group in groups:
        held = [digits[cell] for cell in group.cells if digits[cell]]
        if len(set(held)) < len(held):
            for digit in layout.digits:
                if held.count(digit) > 1:
                    clashes.append(Clash(group, digit, tuple(cell for cell in group.cells if digits[cell] == digit)))
        elif isinstance(group, Cage) and held and _is_spoiled(group, held):
            clashes.append(Clash(group, 0, tuple(cell for cell in group.cells if digits[cell])))
    return clashes


def _is_spoiled(cage: Cage, held: list[int]) -> bool:
    """Tell whether a full cage has the wrong sum, or a partly filled one has reached its sum already."""
    if len(held) == len(cage.cells):
        return sum(held) != cage.total
    return sum(held) >= cage.total
