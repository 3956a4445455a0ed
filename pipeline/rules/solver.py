"""A backtracking solver with propagation that counts solutions up to a limit.

A *choice* is a digit in a cell. A *need* is something that exactly one of nine choices must meet: a cell needs a
digit, and a unit needs a place for each digit. There are 729 choices and 324 needs, and each choice meets four.

The whole state is one integer with a ten-bit field for each need: nine bits for its choices that are still possible,
and above them a flag that is set while the need is open. Python then does for all needs at once what a loop would do
for each: `state - ones` takes one from every open field, which borrows the flag exactly where the field was empty,
and `state & (state - ones)` drops every field's lowest choice.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Literal

from .units import CELLS, UNITS

Standing = Literal["unique", "multiple", "unsolvable", "conflict"]
Digits = tuple[int, ...]

_FIELD = 10
_FLAG = 9
_NINE_BITS = 0b111111111

# A choice is numbered 9 * cell + digit - 1. Cells' needs come last because the highest bits are looked at first.
_NEEDS = [[9 * cell + digit for cell in unit.cells] for unit in UNITS for digit in range(9)]
_NEEDS += [[9 * cell + digit for digit in range(9)] for cell in CELLS]
_ALL_OPEN = (1 << _FIELD * len(_NEEDS)) - 1
_FLAGS = sum(1 << _FIELD * need + _FLAG for need in range(len(_NEEDS)))
_CHOICE_AT = [-1] + [choice for choices in _NEEDS for choice in [*choices, -1]]
"""The choice that a bit stands for, indexed by `bit_length`."""


def _survivors() -> list[int]:
    """For each choice, the bits that outlive making it: its four needs close, and its rivals go from every field."""
    bits, spent = [0] * 729, [0] * 729
    for need, choices in enumerate(_NEEDS):
        for place, choice in enumerate(choices):
            bits[choice] |= 1 << _FIELD * need + place
    for need, choices in enumerate(_NEEDS):
        closed = reduce(or_, (bits[choice] for choice in choices), 1 << _FIELD * need + _FLAG)
        for choice in choices:
            spent[choice] |= closed
    return [_ALL_OPEN ^ gone for gone in spent]


_SURVIVORS = _survivors()
_OWN_BIT = [1 << _FIELD * (len(_NEEDS) - 81 + choice // 9) + choice % 9 for choice in range(729)]


@dataclass(frozen=True)
class Outcome:
    """What a board amounts to, with its solution, or two of them if it has several."""

    standing: Standing
    solutions: tuple[Digits, ...]

    @property
    def solution(self) -> Digits | None:
        return self.solutions[0] if self.standing == "unique" else None

    @property
    def ambiguous(self) -> tuple[int, ...]:
        if self.standing != "multiple":
            return ()
        return tuple(cell for cell in CELLS if self.solutions[0][cell] != self.solutions[1][cell])


def examine(digits: Sequence[int]) -> Outcome:
    found = solutions(digits, limit=2)
    if found is None:
        return Outcome("conflict", ())
    standings: tuple[Standing, ...] = ("unsolvable", "unique", "multiple")
    return Outcome(standings[len(found)], tuple(found))


def solutions(digits: Sequence[int], limit: int) -> list[Digits] | None:
    """Up to `limit` solutions, or None if the digits already clash."""
    state, made = _ALL_OPEN, []
    for cell, digit in enumerate(digits):
        if digit:
            choice = 9 * cell + digit - 1
            if not state & _OWN_BIT[choice]:
                return None
            state &= _SURVIVORS[choice]
            made.append(choice)

    found: list[Digits] = []
    failures: dict[int, int] = {}
    untried: list[tuple[int, int, int]] = []
    while True:
        state, failed_need = _propagate(state, made)
        if failed_need:
            failures[failed_need] = failures.get(failed_need, 0) + 1
        elif state:
            untried += [(state, len(made), choice) for choice in _choices_to_try(state, failures)]
        else:
            found.append(tuple(choice % 9 + 1 for choice in sorted(made)))
        if len(found) >= limit or not untried:
            return found
        state, depth, choice = untried.pop()
        state &= _SURVIVORS[choice]
        made[depth:] = [choice]


def _propagate(state: int, made: list[int]) -> tuple[int, int]:
    """Make every choice that is the last of some need. Gives the state, and the top of a need left with none, or 0."""
    while True:
        flags = state & _FLAGS
        ones = flags >> _FLAG
        lowered = state - ones
        if empty := flags ^ (lowered & flags):
            return state, empty.bit_length()
        single = flags ^ (((state & lowered) - ones) & flags)
        if not single:
            return state, 0
        forced = state & (single - (single >> _FLAG))
        while forced:
            choice = _CHOICE_AT[forced.bit_length()]
            made.append(choice)
            state &= _SURVIVORS[choice]
            forced &= state


def _choices_to_try(state: int, failures: dict[int, int]) -> list[int]:
    """The choices of a need with the fewest, and among those, of the one that has failed most.

    Going back to where the search keeps failing is what stops it from exploring an easy corner of an impossible
    puzzle for minutes.
    """
    flags = state & _FLAGS
    ones = flags >> _FLAG
    rest, fewest = state, 0
    while not fewest:
        rest &= rest - ones
        fewest = flags ^ ((rest - ones) & flags)
    top, most = fewest.bit_length(), 0
    for need, count in failures.items():
        if count > most and fewest >> need - 1 & 1:
            top, most = need, count
    field = state >> top - _FIELD & _NINE_BITS
    return [_CHOICE_AT[top - _FLAG + place] for place in range(9) if field >> place & 1]
