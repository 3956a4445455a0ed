"""Finds repeated digits in full and partial boards."""

from collections.abc import Sequence
from typing import NamedTuple

from .units import DIGITS, UNITS, Unit


class Clash(NamedTuple):
    unit: Unit
    digit: int
    cells: tuple[int, ...]


def clashes(digits: Sequence[int]) -> list[Clash]:
    """Every digit that a row, column or box holds more than once."""
    found = []
    for unit in UNITS:
        held = [digits[cell] for cell in unit.cells if digits[cell]]
        if len(set(held)) < len(held):
            for digit in DIGITS:
                if held.count(digit) > 1:
                    found.append(Clash(unit, digit, tuple(cell for cell in unit.cells if digits[cell] == digit)))
    return found
