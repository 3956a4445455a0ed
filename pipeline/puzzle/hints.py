"""Finds hints: the next digit, with the few steps that it rests on.

The search goes in rounds. Each round takes every step of the easiest technique that applies, until a digit can be
placed. Most of those steps turn out to be beside the point, and only the ones that the digit needs are told.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from .budget import Budget
from .position import Position
from .proofs import Move, Trail, count_repeats, list_placings, measure_effort, merge_steps, rank_placing, trim
from .techniques.forcing import find_forcing_chains
from .techniques.ladder import FORCING_CHAIN, REVEAL, find_eliminations, find_placed_digits
from .techniques.singles import HIDDEN_SINGLE, Reveal
from .techniques.step import Placement, Step, Technique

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
_MAX_EASY_PLAN = 5
"""A plan of more steps than this, or one that comes back to a pattern, is worth a third search, which looks farther."""
_FURTHER_ROUNDS = 2
_KILLER_LEVEL = 2.6
"""In a killer that third search may use all the everyday techniques for cages, even if easier ones would do."""
_PROOFS_TO_TRIM = 8
"""Trimming is slow, so only the most promising proofs are trimmed before the best is chosen."""


def walk_through(position: Position, solution: Sequence[int], struck: int = 0) -> Iterator[list[Move]]:
    """Yield a hint for each empty cell: its eliminations, then its placing. Each builds on those before it.

    The position must agree with `solution`, which is consulted only when no technique applies. `struck` has false
    candidates that the player has ruled out. They are taken as gone once the digits alone offer no further digit.
    """
    allowance = HINT_BUDGET
    while position.live:
        if struck & position.live and not list_placings(position):
            position = position.remove(struck)
        budget = Budget(allowance)
        moves = _find_hint(position, budget) or [_reveal_cell(position, solution)]
        if budget.is_spent:
            allowance = max(allowance // 2, _MIN_BUDGET)
        yield moves
        _, placement, position, _ = moves[-1]
        assert isinstance(placement, Placement)
        position = position.place(placement.get_candidate(position))


def find_hardest_technique(position: Position) -> Technique[Step]:
    """Return the hardest technique in the walkthrough from a position. Where no technique helps, it is the last resort.

    Digits that need no elimination lead to the same position in whatever order they are placed. So they are placed
    together, which is much quicker than a hint for each.
    """
    technique: Technique[Step] | None
    hardest: Technique[Step] = HIDDEN_SINGLE
    while position.live:
        technique, placed = find_placed_digits(position)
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


def _find_hint(start: Position, budget: Budget) -> list[Move] | None:
    """Follow a plan for as long as it makes sense, and then make a new one.

    Steps of one round know nothing of each other, so one may rule out part of the next one's pattern.
    """
    moves: list[Move] = []
    position = start
    while plan := _plan_hint(position, budget):
        for move in plan:
            if isinstance(move.step, Placement):
                return merge_steps(trim(start, [*moves, move]))
            if move.is_spoiled or (moves and list_placings(position)):
                break
            moves.append(move)
            position = position.remove(move.removed)
    return None


def _plan_hint(start: Position, budget: Budget) -> list[Move] | None:
    if placings := list_placings(start):
        return [min(placings, key=rank_placing)]
    plan = _search(start, partial(_take_easiest_round, budget))
    if not plan or len(plan) <= _MAX_SHORT_PLAN:
        return plan
    # One step of the hardest kind that is needed anyway can often stand in for several easier ones.
    level = max(move.technique.level for move in plan)
    if level > _MAX_FULL_ROUND_LEVEL:
        return plan
    plan = min(plan, _search(start, partial(_take_full_round, budget, level)) or plan, key=measure_effort)
    if _is_tiring(plan):
        if start.layout.cages:
            level = max(level, _KILLER_LEVEL)
        farther = _search(start, partial(_take_full_round, budget, level), _FURTHER_ROUNDS)
        plan = min(plan, farther or plan, key=measure_effort)
    return plan


def _is_tiring(plan: Sequence[Move]) -> bool:
    return len(plan) > _MAX_EASY_PLAN or count_repeats(plan) > 0


def _search(start: Position, take_round: Callable[[Position], list[Move]], further: int = 0) -> list[Move] | None:
    """Take rounds until a digit can be placed, and then some `further` ones. Return the least that leads to a digit.

    A digit that turns up a round later may rest on fewer steps, since each round takes many side by side.
    """
    position, trail = start, Trail()
    placings: list[Move] = []
    while not placings or further:
        if placings:
            further -= 1
        if not (moves := take_round(position)):
            break
        trail.add_round(moves)
        position = position.remove(trail.removed)
        placings = list_placings(position)
    proofs = sorted(map(trail.lead_up_to, placings), key=measure_effort)
    return min((trim(start, proof) for proof in proofs[:_PROOFS_TO_TRIM]), key=measure_effort, default=None)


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


def _reveal_cell(position: Position, solution: Sequence[int]) -> Move:
    options = position.options
    cell = min((cell for cell, digits in enumerate(options) if digits), key=lambda cell: options[cell].bit_count())
    return Move(REVEAL, Reveal(0, 0, cell, solution[cell]), position, position)
