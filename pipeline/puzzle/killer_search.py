"""The search for a killer's solutions. Its sums narrow the candidates whenever the units have nothing more to force.

The cell with the fewest candidates is a poor place to guess, because a guess there seldom makes any sum say more. So
the search prefers cells that nearly finish some sums, and cells that have taken part in its dead ends so far.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from .bits import list_bits
from .layout import Digits, Layout
from .needs import get_needs
from .sums import SumRule


class KillerSearch:
    """The tables for one killer. Get them from `get_killer_search`."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.needs = get_needs(replace(layout, cages=()))
        self._sums = SumRule(layout)

    def take_steps(self, state: int, made: list[int]) -> Iterator[Digits | None]:
        """Search depth first. Yield at each step the solution that it reached, or else None."""
        needs, size = self.needs, self._layout.size
        blame = [1] * len(self._layout.cells)
        untried: list[tuple[int, int, int, list[int]]] = []
        masks = None
        while True:
            state, masks, failed_cells = self._narrow(state, made, masks)
            for cell in failed_cells:
                blame[cell] += 1
            if state and not failed_cells:
                cell = self._choose_cell(masks, blame)
                untried += [(state, len(made), size * cell + bit, masks) for bit in list_bits(masks[cell])]
            yield None if state or failed_cells else needs.read_solution(made)
            if not untried:
                return
            state, depth, choice, masks = untried.pop()
            state &= needs.survivors[choice]
            made[depth:] = [choice]

    def _narrow(self, state: int, made: list[int], earlier: list[int] | None) -> tuple[int, list[int], Collection[int]]:
        """Let the units and the sums take turns until neither has more to say.

        Return the state, the cells' masks, and the cells of whatever could not be met. The masks are `earlier` to the
        next call on this branch.
        """
        needs = self.needs
        while True:
            state, failed_need = needs.propagate(state, made)
            if failed_need:
                return state, [], needs.list_cells(failed_need)
            masks = needs.list_masks(state, made)
            narrowed = masks.copy()
            failed_cells = self._sums.narrow(narrowed, earlier)
            if failed_cells or narrowed == masks:
                return state, masks, failed_cells
            for cell, (before, after) in enumerate(zip(masks, narrowed, strict=True)):
                if not after:
                    return state, masks, [cell]
                if before != after:
                    state = needs.rule_out(state, cell, before ^ after)
            earlier = masks

    def _choose_cell(self, masks: list[int], blame: list[int]) -> int:
        open_cells = {cell for cell, mask in enumerate(masks) if mask.bit_count() > 1}
        pull = self._sums.measure_pull(open_cells)
        return min(pull, key=lambda cell: masks[cell].bit_count() / (pull[cell] * blame[cell]))


@lru_cache(maxsize=16)
def get_killer_search(layout: Layout) -> KillerSearch:
    """Return a killer's tables, which are worked out once."""
    return KillerSearch(layout)
