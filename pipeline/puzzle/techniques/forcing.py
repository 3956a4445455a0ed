"""Forcing chains, the last resort: suppose a candidate, and follow singles and sums until something has no way left.

A *need* is a cell's need of a digit, or a unit's need of a place for a digit. The search always follows the
consequence that rests on the fewest others, which keeps the chain short.
"""

from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ..bits import list_bits, make_mask
from ..budget import Budget
from ..position import Geometry, Position
from ..roles import CandidateRole, LinkKind
from ..units import Cage, Unit
from .open_sums import OpenSum, list_open_sums
from .step import Sketch, Step

_LENGTH_LIMITS = (4, 7, 11, 17, 26, 60)
"""The search tries each limit in turn, so that it never follows long chains while there are short ones."""
_MAX_HIDDEN_SUM_CELLS = 4
"""A chain uses the rule of 45 only on this many empty cells. Larger sums seldom force anything."""
_MAX_LOCKED_PLACES = 3
"""A box and a line share no more cells than this, so more places of a digit seldom bar any other."""
_SUM_CELL_COST = 7
"""What narrowing a sum takes from the budget, for each of its cells."""


class Need(NamedTuple):
    """One of `candidates` is true. They are a digit's places in `unit`, or without a unit, the digits of one cell."""

    candidates: int
    unit: Unit | None


class Consequence(NamedTuple):
    """Because of `reason`, the candidate in `placed` is true, or if there is none, the `removed` ones are false.

    The supposition itself has no reason. `causes` is the mask of the numbers of the consequences that this one rests
    on, its own among them.
    """

    reason: Need | OpenSum | None
    placed: int
    removed: int
    causes: int


@dataclass(frozen=True)
class ForcingChain(Step):
    """The first of the `consequences` is supposed, and the rest follow, after which `failure` cannot be met."""

    consequences: tuple[Consequence, ...]
    failure: Need | OpenSum

    @property
    def size(self) -> int:
        """Each consequence counts double, since it may rest on several others."""
        return 2 * len(self.consequences)

    def replay(self, position: Position) -> "ForcingChain | None":
        """If part of the chain has been ruled out meanwhile, look for a chain against the same candidate afresh."""
        if self.premises & position.live:
            return None
        is_whole = not any((each.placed | each.removed) & ~position.live for each in self.consequences)
        if is_whole or not self.targets & position.live:
            return self
        # One short trial is too little work to count against the hint's budget.
        search = _Search(position, Budget(0), uses_locks=True)
        return _Trial(search, self.targets.bit_length() - 1, len(self.consequences)).refute() or self

    def sketch(self, position: Position) -> Sketch:
        """Show each digit that is forced, with an arrow from the last one that it rests on, and what then fails."""
        geometry = position.geometry
        parts: list[tuple[CandidateRole, int]] = [("supposed true", self.targets)]
        links: list[tuple[LinkKind, int, int]] = []
        for index, each in enumerate(self.consequences[1:], 1):
            parts.append(("true", each.placed) if each.placed else ("false", each.removed))
            assert each.reason is not None
            scope = _get_scope(geometry, each.reason)
            cause = [earlier for earlier in self.consequences[:index] if earlier.removed & scope][-1]
            links.append(("forces" if each.placed else "forbids", _get_anchor(cause), _get_anchor(each)))
        if isinstance(self.failure, OpenSum):
            source = self.failure.source
            return Sketch(parts, [Cage(source.total, source.cells)], links=links)
        parts.append(("false", self.failure.candidates))
        for candidate in list_bits(self.failure.candidates & position.live):
            cause = next(each for each in self.consequences if (each.removed >> candidate) & 1)
            links.append(("forbids", _get_anchor(cause), 1 << candidate))
        return Sketch(parts, [self.failure.unit] if self.failure.unit else [], links=links)


def find_forcing_chains(position: Position, budget: Budget, *, only_shortest: bool = True) -> list[ForcingChain]:
    """Return the shortest chain that is found, within a budget, against each candidate that has one.

    With `only_shortest`, chains that are much longer than the shortest of all are not looked for.
    """
    # Locked candidates make a chain harder to follow and slower to find, so they are used only if they must be.
    for uses_locks in (False, True):
        search, open_candidates = _Search(position, budget, uses_locks), list_bits(position.live)
        for limit in _LENGTH_LIMITS if only_shortest else _LENGTH_LIMITS[-1:]:
            chains, cut_short = [], []
            for candidate in open_candidates:
                if budget.is_spent:
                    break
                trial = _Trial(search, candidate, limit)
                if chain := trial.refute():
                    chains.append(chain)
                elif trial.waiting:
                    cut_short.append(candidate)
            if chains:
                return sorted(chains, key=lambda chain: chain.size)
            open_candidates = cut_short
    return []


class _Search:
    """The needs and sums of one position, indexed by the candidates that bear on them."""

    def __init__(self, position: Position, budget: Budget, uses_locks: bool) -> None:
        self.position, self.geometry, self.budget, self.uses_locks = position, position.geometry, budget, uses_locks
        self.needs_of: dict[int, list[Need]] = {candidate: [] for candidate in list_bits(position.live)}
        for need in _list_needs(self.geometry):
            for candidate in list_bits(need.candidates & position.live):
                self.needs_of[candidate].append(need)
        self.sums = [
            (each, _get_scope(self.geometry, each))
            for max_cells, hidden in ((position.layout.size, False), (_MAX_HIDDEN_SUM_CELLS, True))
            for each in list_open_sums(position, max_cells, hidden=hidden)
        ]
        self.touched: dict[int, list[Need]] = {}

    def list_touched_needs(self, placed: int, removed: int) -> list[Need]:
        """Return the needs that may have lost a candidate. For a placed digit they are worked out only once."""
        if placed in self.touched:
            return self.touched[placed]
        if placed:
            removed = self.geometry.rivals[placed.bit_length() - 1] & self.position.live
        needs = {need.candidates: need for candidate in list_bits(removed) for need in self.needs_of[candidate]}
        # Cells come first, because a cell's last candidate is the easiest reason to check.
        touched = sorted((need for need in needs.values() if not need.candidates & placed), key=lambda n: bool(n.unit))
        if placed:
            self.touched[placed] = touched
        return touched


class _Trial:
    """What follows from supposing one candidate, by chains of at most `limit` consequences."""

    def __init__(self, search: _Search, candidate: int, limit: int) -> None:
        self.search, self.geometry, self.limit = search, search.geometry, limit
        self.live, self.forced = search.position.live, 1 << candidate
        self.done: list[Consequence] = []
        self.failure: tuple[int, Need | OpenSum] | None = None
        """The causes of the quickest failure so far, and what fails."""
        self.tickets = count(1)
        self.waiting: list[tuple[int, int, int, Need | OpenSum | None, int]] = [(0, 0, 0, None, self.forced)]
        """A heap of the number of causes, a ticket that breaks ties, the causes, a reason, and what it would place."""

    def refute(self) -> ForcingChain | None:
        """Return the shortest chain that is found to end in a failure."""
        while self.waiting and self.waiting[0][0] < self.limit:
            _, _, causes, reason, placed = heappop(self.waiting)
            if placed:
                removed = self.geometry.rivals[placed.bit_length() - 1] if placed & self.live else 0
            else:
                assert reason is not None
                causes, removed = self._find_causes(_get_scope(self.geometry, reason)), self._narrow(reason)
            if removed & self.live:
                self._follow(Consequence(reason, placed, removed & self.live, causes | (1 << len(self.done))))
        if self.failure is None:
            return None
        causes, failure = self.failure
        # Each consequence keeps only the removals that a later one uses.
        used, chain = _get_scope(self.geometry, failure), []
        for number in reversed(list_bits(causes)):
            each = self.done[number]
            chain.append(each._replace(removed=each.removed & used))
            if each.reason:
                used |= _get_scope(self.geometry, each.reason)
        return ForcingChain(used & ~self.search.position.live, chain[-1].placed, tuple(reversed(chain)), failure)

    def _follow(self, consequence: Consequence) -> None:
        """Take a consequence, and queue up those that it may have."""
        search, (reason, placed, removed, _) = self.search, consequence
        self.done.append(consequence)
        self.live = live = self.live ^ removed
        needs = search.list_touched_needs(placed, removed)
        search.budget.spend(len(needs) + len(self.done) // 2)
        for need in needs:
            left = need.candidates & live
            if left.bit_count() > 1:
                if (
                    search.uses_locks
                    and need.unit
                    and need.candidates & removed
                    and left.bit_count() <= _MAX_LOCKED_PLACES
                ):
                    self._queue_lock(need, left)
            elif need.candidates & removed and not left & self.forced:
                if left:
                    self.forced |= left
                    self._queue(need, need.candidates, left)
                else:
                    self._fail(need)
        for each, scope in search.sums:
            if scope & removed and each is not reason:
                self._queue(each, scope, 0)

    def _queue(self, reason: Need | OpenSum, scope: int, placed: int) -> None:
        causes = self._find_causes(scope)
        heappush(self.waiting, (causes.bit_count(), next(self.tickets), causes, reason, placed))

    def _queue_lock(self, need: Need, left: int) -> None:
        if self.geometry.find_common_rivals(left) & self.live:
            self._queue(need, need.candidates, 0)

    def _fail(self, failure: Need | OpenSum) -> None:
        causes = self._find_causes(_get_scope(self.geometry, failure))
        if causes.bit_count() <= self.limit:
            self.failure, self.limit = (causes, failure), causes.bit_count() - 1

    def _narrow(self, reason: Need | OpenSum) -> int:
        """Return the candidates that a sum rules out, or that all the places left for a need do."""
        geometry = self.geometry
        if isinstance(reason, Need):
            left = reason.candidates & self.live
            return geometry.find_common_rivals(left) if left.bit_count() > 1 else 0
        self.search.budget.spend(_SUM_CELL_COST * len(reason.cells))
        options = [geometry.get_options(self.live, cell) for cell in reason.cells]
        kept, _ = reason.narrow(options)
        if not kept:
            self._fail(reason)
            return 0
        changes = zip(reason.cells, options, kept, strict=True)
        return sum([geometry.put_each(old ^ new, 1 << cell) for cell, old, new in changes if old != new])

    def _find_causes(self, candidates: int) -> int:
        """Return the consequences that removed any of some candidates, and all that those rest on."""
        causes = 0
        for _, _, removed, own_causes in self.done:
            if removed & candidates:
                causes |= own_causes
        return causes


def _get_scope(geometry: Geometry, reason: Need | OpenSum) -> int:
    return reason.candidates if isinstance(reason, Need) else geometry.put_all(make_mask(reason.cells))


def _get_anchor(consequence: Consequence) -> int:
    return consequence.placed or consequence.removed


@lru_cache(maxsize=16)
def _list_needs(geometry: Geometry) -> list[Need]:
    needs = [Need(geometry.put_all(1 << cell), None) for cell in geometry.layout.cells]
    for unit, cells in geometry.units.items():
        needs += [Need(geometry.put(digit, cells), unit) for digit in geometry.layout.digits]
    return needs
