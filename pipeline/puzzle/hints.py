"""Chains techniques into the next hint, and into a puzzle's difficulty."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import get_args

from .layout import Digits, Layout
from .techniques import EASIEST_FIRST, Difficulty, Step, Technique

REVEAL = "reveal"
"""The technique of a step that no listed technique explains."""

_Chain = list[tuple[Technique, Step]]


def find_next_steps(layout: Layout, digits: Sequence[int], solution: Sequence[int]) -> list[Step]:
    """Return the eliminations that lead to one more digit, then its placing. A full board has none.

    The digits must agree with `solution`, which is consulted only when no technique applies.
    """
    if all(digits):
        return []
    chain = []
    for technique, step in _deduce(layout, _list_candidates(layout, digits)):
        chain.append((technique, step))
        if step.places:
            return _drop_detours(layout, digits, chain)
    candidates = _list_candidates(layout, digits)
    cell = min((cell for cell in layout.cells if not digits[cell]), key=lambda cell: len(candidates[cell]))
    return [Step(REVEAL, (cell,), (solution[cell],), places=(cell, solution[cell]))]


def find_supports(layout: Layout, step: Step, digits: Sequence[int]) -> set[int]:
    """Return the filled cells that a person would point at to explain a single."""
    if not step.places or step.technique == REVEAL:
        return set()
    cell, digit = step.places
    if not step.units:
        return set({digits[peer]: peer for peer in sorted(layout.peers[cell]) if digits[peer]}.values())
    blocked = [other for other in step.units[0].cells if other != cell and not digits[other]]
    return {peer for other in blocked for peer in layout.peers[other] if digits[peer] == digit}


@lru_cache(maxsize=64)
def rate_difficulty(layout: Layout, givens: Digits) -> Difficulty:
    """Rate a puzzle with one solution by the hardest technique that it needs, or `expert` if none is enough."""
    candidates = _list_candidates(layout, givens)
    levels: set[Difficulty] = {"easy", *(EASIEST_FIRST[technique] for technique, _ in _deduce(layout, candidates))}
    return "expert" if any(candidates) else max(levels, key=get_args(Difficulty).index)


def _list_candidates(layout: Layout, digits: Sequence[int]) -> list[set[int]]:
    return [
        set() if digits[cell] else set(layout.digits) - {digits[peer] for peer in layout.peers[cell]}
        for cell in layout.cells
    ]


def _deduce(layout: Layout, candidates: list[set[int]]) -> Iterator[tuple[Technique, Step]]:
    """Apply the easiest step that has an effect, for as long as there is one."""
    while any(candidates):
        steps = ((technique, step) for technique in EASIEST_FIRST for step in technique(layout, candidates))
        found = next(((technique, step) for technique, step in steps if step.places or step.removes), None)
        if found is None:
            return
        _apply(layout, found[1], candidates)
        yield found


def _apply(layout: Layout, step: Step, candidates: list[set[int]]) -> None:
    for cell, digit in step.removes:
        candidates[cell].discard(digit)
    if step.places:
        cell, digit = step.places
        candidates[cell].clear()
        for peer in layout.peers[cell]:
            candidates[peer].discard(digit)


def _drop_detours(layout: Layout, digits: Sequence[int], chain: _Chain) -> list[Step]:
    """Drop each elimination that the rest of the chain turns out not to need."""
    for index in reversed(range(len(chain) - 1)):
        chain = _replay(layout, digits, chain[:index] + chain[index + 1 :]) or chain
    return [step for _, step in chain]


def _replay(layout: Layout, digits: Sequence[int], chain: _Chain) -> _Chain | None:
    candidates, replayed = _list_candidates(layout, digits), []
    for technique, wanted in chain:
        pattern = wanted.cells, wanted.digits, wanted.units
        same = (step for step in technique(layout, candidates) if (step.cells, step.digits, step.units) == pattern)
        if (step := next(same, None)) is None:
            return None
        _apply(layout, step, candidates)
        replayed.append((technique, step))
    return replayed
