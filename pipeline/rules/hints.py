"""Chains techniques into the next hint, and into a puzzle's difficulty."""

from collections.abc import Iterator, Sequence
from typing import get_args

from .techniques import EASIEST_FIRST, Difficulty, Step, Technique
from .units import CELLS, DIGITS, PEERS

REVEAL = "reveal"
"""The technique of a step that no listed technique explains."""


def next_steps(digits: Sequence[int], solution: Sequence[int]) -> list[Step]:
    """The eliminations that lead to one more digit, then its placing. Empty for a full board.

    The digits must agree with `solution`, which is consulted only when no technique applies.
    """
    if all(digits):
        return []
    chain = []
    for technique, step in _deductions(_candidates(digits)):
        chain.append((technique, step))
        if step.places:
            return _without_detours(digits, chain)
    candidates = _candidates(digits)
    cell = min((cell for cell in CELLS if not digits[cell]), key=lambda cell: len(candidates[cell]))
    return [Step(REVEAL, (cell,), (solution[cell],), places=(cell, solution[cell]))]


def supports(step: Step, digits: Sequence[int]) -> set[int]:
    """The filled cells that a person would point at to explain a single."""
    if not step.places or step.technique == REVEAL:
        return set()
    cell, digit = step.places
    if not step.units:
        return set({digits[peer]: peer for peer in sorted(PEERS[cell]) if digits[peer]}.values())
    blocked = [other for other in step.units[0].cells if other != cell and not digits[other]]
    return {peer for other in blocked for peer in PEERS[other] if digits[peer] == digit}


def difficulty(givens: Sequence[int]) -> Difficulty:
    """From the hardest technique that a puzzle with one solution needs; `expert` if they are not enough."""
    candidates = _candidates(givens)
    levels: set[Difficulty] = {"easy", *(EASIEST_FIRST[technique] for technique, _ in _deductions(candidates))}
    return "expert" if any(candidates) else max(levels, key=get_args(Difficulty).index)


def _candidates(digits: Sequence[int]) -> list[set[int]]:
    return [set() if digits[cell] else set(DIGITS) - {digits[peer] for peer in PEERS[cell]} for cell in CELLS]


def _deductions(candidates: list[set[int]]) -> Iterator[tuple[Technique, Step]]:
    """Apply the easiest step that has an effect, for as long as there is one."""
    while any(candidates):
        useful = ((t, step) for t in EASIEST_FIRST for step in t(candidates) if step.places or step.removes)
        if (found := next(useful, None)) is None:
            return
        _apply(found[1], candidates)
        yield found


def _apply(step: Step, candidates: list[set[int]]) -> None:
    for cell, digit in step.removes:
        candidates[cell].discard(digit)
    if step.places:
        cell, digit = step.places
        candidates[cell].clear()
        for peer in PEERS[cell]:
            candidates[peer].discard(digit)


def _without_detours(digits: Sequence[int], chain: list[tuple[Technique, Step]]) -> list[Step]:
    """Drop each elimination that the rest of the chain turns out not to need."""
    for index in reversed(range(len(chain) - 1)):
        chain = _replayed(digits, chain[:index] + chain[index + 1 :]) or chain
    return [step for _, step in chain]


def _replayed(digits: Sequence[int], chain: list[tuple[Technique, Step]]) -> list[tuple[Technique, Step]] | None:
    candidates, replayed = _candidates(digits), []
    for technique, wanted in chain:
        same = (
            s
            for s in technique(candidates)
            if (s.cells, s.digits, s.units) == (wanted.cells, wanted.digits, wanted.units)
        )
        if (step := next(same, None)) is None:
            return None
        _apply(step, candidates)
        replayed.append((technique, step))
    return replayed
