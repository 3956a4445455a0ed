"""The techniques in the order in which they are tried, which is easiest first."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..budget import Budget
from ..position import Position
from .almost_locked import SetPair, find_set_links, find_set_pairs
from .cages import (
    Combinations,
    LastCell,
    find_balances,
    find_combinations,
    find_conflicts,
    find_last_cells,
    find_locked_digits,
)
from .chains import Chain, find_chains
from .colouring import Colouring, find_colourings
from .fish import Fish, find_finned_fish, find_fish
from .forcing import ForcingChain
from .links import find_cell_links, find_group_links, find_unit_links
from .locked import LockedCandidates, find_locked_candidates
from .singles import HIDDEN_SINGLE, NAKED_SINGLE, HiddenSingle, NakedSingle, Reveal, mask_singles
from .step import Placement, Technique
from .subsets import Subset, find_hidden_subsets, find_naked_subsets
from .turbots import find_empty_rectangles, find_turbots
from .uniqueness import Grave, Rectangle, find_graves, find_hidden_rectangles, find_unique_rectangles
from .wings import Wing, find_pivot_wings, find_w_wings

AnyStep = (
    HiddenSingle | NakedSingle | LastCell | Reveal | LockedCandidates | Subset | Fish | Wing | Colouring | SetPair
    | Rectangle | Grave | Chain | ForcingChain | Combinations
)  # fmt: skip
"""Every kind of step. A finder's steps must be listed here, and what is listed here must have wording."""


_ANY = 30
"""More links than any chain has, and more cells than any pattern."""
_PLAIN_LINKS = (find_cell_links, find_unit_links)
_GROUPED_LINKS = (*_PLAIN_LINKS, find_group_links)
_AIC = "alternating inference chain"

_PLACING_BY_SUMS = (
    Technique("cage sum", 1.1, partial(find_last_cells, hidden=False)),
    Technique("rule of 45", 1.2, partial(find_last_cells, hidden=True)),
)
PLACING: tuple[Technique[AnyStep], ...] = (HIDDEN_SINGLE, NAKED_SINGLE, *_PLACING_BY_SUMS)
"""The techniques that place a digit. Every hint ends with one."""

CAGE_COMBINATIONS = Technique("cage combinations", 2.0, partial(find_combinations, _ANY, hidden=False))
RULE_OF_45 = Technique("rule of 45", 2.2, partial(find_combinations, 3, hidden=True), 2)

ELIMINATING: tuple[Technique[AnyStep], ...] = (
    Technique("cage combinations", 1.2, partial(find_combinations, 3, hidden=False)),
    Technique("locked candidates", 2.0, partial(find_locked_candidates, in_boxes=True)),
    CAGE_COMBINATIONS,
    RULE_OF_45,
    Technique("innies and outies", 2.4, partial(find_balances, 2), 2, needs_cages=True),
    Technique("digit locked in a cage", 2.5, find_locked_digits, 5, needs_cages=True),
    Technique("cage conflict", 2.6, find_conflicts, 5, needs_cages=True),
    Technique("locked candidates", 2.7, partial(find_locked_candidates, in_boxes=False)),
    Technique("naked pair", 3.0, partial(find_naked_subsets, 2)),
    Technique("hidden pair", 3.1, partial(find_hidden_subsets, 2)),
    Technique("naked triple", 3.2, partial(find_naked_subsets, 3)),
    Technique("hidden triple", 3.3, partial(find_hidden_subsets, 3)),
    Technique("X-wing", 3.4, partial(find_fish, 2)),
    Technique("rule of 45", 3.5, partial(find_combinations, 6, hidden=True), 5),
    Technique("innies and outies", 3.5, partial(find_balances, 4), 5, needs_cages=True),
    Technique("skyscraper", 3.6, partial(find_turbots, "skyscraper")),
    Technique("two-string kite", 3.7, partial(find_turbots, "kite")),
    Technique("turbot fish", 3.8, partial(find_turbots, "other")),
    Technique("XY-wing", 3.9, partial(find_pivot_wings, 2)),
    Technique("swordfish", 4.0, partial(find_fish, 3)),
    Technique("empty rectangle", 4.1, find_empty_rectangles),
    Technique("XYZ-wing", 4.2, partial(find_pivot_wings, 3)),
    Technique("finned X-wing", 4.2, partial(find_finned_fish, 2, sashimi=False)),
    Technique("sashimi X-wing", 4.3, partial(find_finned_fish, 2, sashimi=True)),
    Technique("unique rectangle", 4.4, find_unique_rectangles),
    Technique("innies and outies", 4.5, partial(find_balances, 6), 15, needs_cages=True),
    Technique("W-wing", 4.9, find_w_wings),
    Technique("naked quad", 5.0, partial(find_naked_subsets, 4)),
    Technique("hidden quad", 5.0, partial(find_hidden_subsets, 4)),
    Technique("BUG+1", 5.0, find_graves),
    Technique("hidden rectangle", 5.1, find_hidden_rectangles),
    Technique("colouring", 5.2, find_colourings),
    Technique("jellyfish", 5.2, partial(find_fish, 4)),
    Technique("X-chain", 5.3, partial(find_chains, [find_unit_links], 4, turns_in_cells=False)),
    Technique("XY-chain", 5.4, partial(find_chains, [find_cell_links], 4, turns_in_cells=False)),
    Technique("finned swordfish", 5.5, partial(find_finned_fish, 3, sashimi=False)),
    Technique("sashimi swordfish", 5.5, partial(find_finned_fish, 3, sashimi=True)),
    Technique("ALS-XZ", 5.6, partial(find_set_pairs, 4), 15),
    Technique(_AIC, 5.8, partial(find_chains, _PLAIN_LINKS, 3), 5),
    Technique("XY-chain", 5.9, partial(find_chains, [find_cell_links], 6, turns_in_cells=False)),
    Technique("ALS-XZ", 6.0, partial(find_set_pairs, 5), 25),
    Technique(_AIC, 6.3, partial(find_chains, _PLAIN_LINKS, 5), 5),
    Technique("X-chain", 6.4, partial(find_chains, [find_unit_links], _ANY, turns_in_cells=False)),
    Technique("XY-chain", 6.5, partial(find_chains, [find_cell_links], _ANY, turns_in_cells=False)),
    Technique("grouped chain", 6.7, partial(find_chains, _GROUPED_LINKS, 5), 10),
    Technique(_AIC, 6.9, partial(find_chains, _PLAIN_LINKS, _ANY), 5),
    Technique("grouped chain", 7.1, partial(find_chains, _GROUPED_LINKS, _ANY), 10),
    Technique("finned jellyfish", 7.2, partial(find_finned_fish, 4, sashimi=False)),
    Technique("sashimi jellyfish", 7.2, partial(find_finned_fish, 4, sashimi=True)),
    Technique("ALS-XZ", 7.3, partial(find_set_pairs, _ANY), 50),
    Technique("ALS chain", 7.6, partial(find_chains, [*_GROUPED_LINKS, partial(find_set_links, 3)], 4), 25),
    Technique("ALS chain", 8.0, partial(find_chains, [*_GROUPED_LINKS, partial(find_set_links, 5)], _ANY), 80),
)
"""The techniques that rule candidates out by a pattern."""

FORCING_CHAIN: Technique[AnyStep] = Technique("forcing chain", 8.5, lambda position: ())
"""The last resort. It is not found as the others are, since its search has to count its own work."""
REVEAL: Technique[AnyStep] = Technique("reveal", 9.0, lambda position: ())
"""What stands in for a technique where even the last resort fails."""


def find_eliminations(
    position: Position, budget: Budget, max_level: float = FORCING_CHAIN.level
) -> Iterator[tuple[Technique[AnyStep], Sequence[AnyStep]]]:
    """Yield each technique that rules something out by a pattern, with all its steps, while the budget lasts."""
    for technique in ELIMINATING:
        if budget.is_spent or technique.level > max_level:
            return
        if technique.needs_cages and not position.layout.cages:
            continue
        budget.spend(technique.cost * position.live.bit_count())
        if steps := list(technique.find(position)):
            yield technique, steps


def find_placed_digits(position: Position) -> tuple[Technique[Placement] | None, int]:
    """Return the easiest technique that places digits, and the mask of those digits."""
    technique, placed, _ = mask_singles(position)
    if technique:
        return technique, placed
    return find_digits_placed_by_sums(position)


def find_digits_placed_by_sums(position: Position) -> tuple[Technique[Placement] | None, int]:
    """Return the same for a position that is known to have no singles."""
    placed = 0
    for technique in _PLACING_BY_SUMS:
        for step in technique.find(position):
            placed |= step.get_candidate(position)
        if placed:
            return technique, placed
    return None, 0
