"""Finds hints: the next digit, with the few steps that it rests on.

The search goes in rounds. Each round takes every step of the easiest technique that applies, until a digit can be
placed. Most of those steps turn out to be beside the point, and only the ones that the digit needs are told.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from .bits import list_bits
from .budget import Budget
from .position import Position
from .techniques.forcing import find_forcing_chains
from .techniques.ladder import FORCING_CHAIN, PLACING, REVEAL, AnyStep, Technique, find_eliminations, find_placed_digits
from .techniques.singles import HiddenSingle, Reveal
from .techniques.step import Placement

HINT_BUDGET = 1_500_000
"""The work that one hint may take. Past it, the hint reveals a digit."""
_MIN_BUDGET = HINT_BUDGET // 8
"""A walkthrough halves its hints' budget each time that one is spent in vain, down to this."""
_PATTERNS_SHARE = 0.35
"""A hint that has spent more than this share of its budget is late."""
_MAX_LATE_LEVEL = 3.5
"""Late in its budget, a hint keeps to techniques up to this level and to forcing chains of every length.

They reach a digit in a few rounds, where the harder patterns would go on removing one candidate at a time.
"""
_MAX_SHORT_PLAN = 2
"""A plan of more steps than this is worth a second search, with all the techniques that it allows in each round."""
_MAX_FULL_ROUND_LEVEL = 5.2
"""Where chains are needed, that second search would double the time and save hardly a step."""
_PROOFS_TO_TRIM = 4
"""Trimming is slow, so only the most promising proofs are trimmed before the best is chosen."""


class Move(NamedTuple):
    """A step of a hint, with the position in which it is taken and the one in which it was found."""

    technique: Technique
    step: AnyStep
    position: Position
    found_in: Position

    @property
    def is_spoiled(self) -> bool:
        """Whether some candidate of the pattern has been ruled out since the step was found."""
        gone = self.found_in.live & ~self.position.live
        return bool(gone) and any(candidates & gone for _, candidates in self.step.sketch(self.found_in).parts)

    @property
    def removed(self) -> int:
        """The mask of the candidates that the step rules out."""
        return self.step.targets & self.position.live

    @property
    def effort(self) -> float:
        """What following the step takes, for choosing among hints."""
        return self.technique.level + self.step.size


def walk_through(position: Position, solution: Sequence[int], struck: int = 0) -> Iterator[list[Move]]:
    """Yield a hint for each empty cell: its eliminations, then its placing. Each builds on those before it.

    The position must agree with `solution`, which is consulted only when no technique applies. `struck` has false
    candidates that the player has ruled out. They are taken as gone once the digits alone offer no further digit.
    """
    allowance = HINT_BUDGET
    while position.live:
        if struck & position.live and not _list_placings(position):
            position = position.remove(struck)
        budget = Budget(allowance)
        moves = _find_hint(position, budget) or [_reveal_cell(position, solution)]
        if budget.is_spent:
            allowance = max(allowance // 2, _MIN_BUDGET)
        yield moves
        _, placement, position, _ = moves[-1]
        assert isinstance(placement, Placement)
        position = position.place(placement.get_candidate(position))


def find_hardest_technique(position: Position) -> Technique:
    """Return the hardest technique in the walkthrough from a position. Where no technique helps, it is the last resort.

    Digits that need no elimination lead to the same position in whatever order they are placed. So they are placed
    together, which is much quicker than a hint for each.
    """
    hardest = PLACING[0]
    while position.live:
        technique, placed, _ = find_placed_digits(position)
        if technique is None:
            moves = _find_hint(position, Budget(HINT_BUDGET))
            if moves is None:
                return FORCING_CHAIN
            technique = max((move.technique for move in moves), key=lambda each: each.level)
            _, placement, position, _ = moves[-1]
            assert isinstance(placement, Placement)
            placed = placement.get_candidate(position)
        if technique is FORCING_CHAIN:
            return technique
        if technique.level > hardest.level:
            hardest = technique
        position = position.place(placed)
    return hardest


class _Trail:
    """All the steps that were found on the way to a digit, and the least of them that each removal rests on."""

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.efforts: list[float] = []
        self.removed = 0
        self.proofs: dict[int, int] = {}
        """For each candidate that is gone, a mask of numbers in `moves`."""

    def add_round(self, moves: Sequence[Move]) -> None:
        """Record steps that were all found in one position."""
        rated = []
        for move in moves:
            proof = self._prove(move.step.premises) | (1 << len(self.moves))
            self.moves.append(move)
            self.efforts.append(move.effort)
            rated.append((sum([self.efforts[number] for number in list_bits(proof)]), proof, move.removed))
        for _, proof, removed in sorted(rated):
            self.proofs |= dict.fromkeys(list_bits(removed & ~self.removed), proof)
            self.removed |= removed

    def lead_up_to(self, move: Move) -> list[Move]:
        """Return the steps that a move rests on, and then the move."""
        return [*(self.moves[number] for number in list_bits(self._prove(move.step.premises))), move]

    def _prove(self, premises: int) -> int:
        proof = 0
        for candidate in list_bits(premises & self.removed):
            proof |= self.proofs[candidate]
        return proof


def _find_hint(start: Position, budget: Budget) -> list[Move] | None:
    """Follow a plan for as long as it makes sense, and then make a new one.

    Steps of one round know nothing of each other, so one may rule out part of the next one's pattern.
    """
    moves: list[Move] = []
    position = start
    while plan := _plan_hint(position, budget):
        for move in plan:
            if isinstance(move.step, Placement):
                return _trim(start, [*moves, move])
            if move.is_spoiled or (moves and _list_placings(position)):
                break
            moves.append(move)
            position = position.remove(move.removed)
    return None


def _plan_hint(start: Position, budget: Budget) -> list[Move] | None:
    if placings := _list_placings(start):
        return [min(placings, key=_rank_placing)]
    plan = _search(start, partial(_take_easiest_round, budget))
    if plan and len(plan) > _MAX_SHORT_PLAN:
        # One step of the hardest kind that is needed anyway can often stand in for several easier ones.
        level = max(move.technique.level for move in plan)
        if level <= _MAX_FULL_ROUND_LEVEL and (other := _search(start, partial(_take_full_round, budget, level))):
            return min(plan, other, key=_add_effort)
    return plan


def _search(start: Position, take_round: Callable[[Position], list[Move]]) -> list[Move] | None:
    """Take rounds until a digit can be placed, and return the least that leads to one."""
    position, trail = start, _Trail()
    while not (placings := _list_placings(position)):
        if not (moves := take_round(position)):
            return None
        trail.add_round(moves)
        position = position.remove(trail.removed)
    proofs = sorted(map(trail.lead_up_to, placings), key=_add_effort)
    return min((_trim(start, proof) for proof in proofs[:_PROOFS_TO_TRIM]), key=_add_effort)


def _take_easiest_round(budget: Budget, position: Position) -> list[Move]:
    is_late = budget.share_spent > _PATTERNS_SHARE
    found = next(find_eliminations(position, budget, _MAX_LATE_LEVEL if is_late else FORCING_CHAIN.level), None)
    if found:
        technique, steps = found
    else:
        technique, steps = FORCING_CHAIN, find_forcing_chains(position, budget, only_shortest=not is_late)
    return [Move(technique, step, position, position) for step in steps]


def _take_full_round(budget: Budget, max_level: float, position: Position) -> list[Move]:
    if budget.share_spent > _PATTERNS_SHARE:
        return []
    found = find_eliminations(position, budget, max_level)
    return [Move(technique, step, position, position) for technique, steps in found for step in steps]


def _list_placings(position: Position) -> list[Move]:
    return [Move(technique, step, position, position) for technique in PLACING for step in technique.find(position)]


def _rank_placing(move: Move) -> tuple[int, bool, bool, int]:
    """Go by technique, and then by what people see first: a unit's last cell, a box, and the fullest unit."""
    if not isinstance(move.step, HiddenSingle):
        return PLACING.index(move.technique), False, False, move.step.size
    empty = sum([not move.position.digits[cell] for cell in move.step.unit.cells])
    return 0, empty > 1, not move.step.unit.is_box, empty


def _add_effort(moves: Sequence[Move]) -> float:
    return sum(move.effort for move in moves)


def _trim(start: Position, moves: list[Move]) -> list[Move]:
    """Drop each elimination that the others turn out not to need."""
    trimmed = _replay(start, moves)
    assert trimmed is not None
    for index in reversed(range(len(trimmed) - 1)):
        if rest := _replay(trimmed[index].position, trimmed[index + 1 :]):
            trimmed[index:] = rest
    return trimmed


def _replay(position: Position, moves: Sequence[Move]) -> list[Move] | None:
    """Take the steps that still hold and have an effect. Return them, unless the digit no longer follows."""
    replayed = []
    for move in moves[:-1]:
        step = move.step.replay(position)
        if step and step.targets & position.live:
            replayed.append(Move(move.technique, step, position, move.found_in if step is move.step else position))
            position = position.remove(step.targets)
    last = moves[-1]._replace(position=position)
    return [*replayed, last] if last.step.replay(position) else None


def _reveal_cell(position: Position, solution: Sequence[int]) -> Move:
    options = position.options
    cell = min((cell for cell, digits in enumerate(options) if digits), key=lambda cell: options[cell].bit_count())
    return Move(REVEAL, Reveal(0, 0, cell, solution[cell]), position, position)
