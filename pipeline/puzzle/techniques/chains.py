"""Alternating inference chains: strong links in a row, where each one's end forbids the next one's start.

If the first link's start is false, the last link's end is true. So whatever both of them forbid is false. An X-chain
keeps to one digit, and an XY-chain to cells with two candidates.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..bits import list_bits, make_mask
from ..position import Position
from ..roles import CandidateRole, LinkKind
from .links import Link
from .step import Sketch, Step

LinkFinder = Callable[[Position], Iterable[Link]]


@dataclass(frozen=True)
class Chain(Step):
    """The first link's start is true, or the last link's end is."""

    links: tuple[Link, ...]

    @property
    def size(self) -> int:
        """The sizes of the links together."""
        return sum(link.size for link in self.links)

    def is_turbot(self, position: Position) -> bool:
        """Whether it is just two units' places for one digit, which can be seen without supposing anything."""
        digits = {position.geometry.get_digit(end) for link in self.links for end in (link.start, link.end)}
        return len(self.links) == 2 and len(digits) == 1

    def sketch(self, position: Position) -> Sketch:
        """Show what is false and what is true if the chain's start is false."""
        if self.is_turbot(position):
            first, second = self.links
            return Sketch(
                [("pattern", end) for link in self.links for end in (link.start, link.end)],
                [link.unit for link in self.links if link.unit],
                links=[
                    ("pairs", first.start, first.end),
                    ("clashes", first.end, second.start),
                    ("pairs", second.start, second.end),
                ],
            )
        parts: list[tuple[CandidateRole, int]] = []
        for link in self.links:
            parts += [("false" if parts else "supposed false", link.start), ("true", link.end)]
        parts += [("one group", position.geometry.put_all(link.cells)) for link in self.links]
        arrows: list[tuple[LinkKind, int, int]] = [("forces", link.start, link.end) for link in self.links]
        arrows += [("forbids", link.end, following.start) for link, following in pairwise(self.links)]
        return Sketch(parts, links=arrows)


def make_chain(links: Sequence[Link], targets: int) -> Chain:
    """Return the chain of some links, which rests on all that they rest on."""
    premises = 0
    for link in links:
        premises |= link.premises
    return Chain(premises, targets, tuple(links))


def find_chains(
    finders: Sequence[LinkFinder], max_links: int, position: Position, *, turns_in_cells: bool = True
) -> Iterator[Chain]:
    """Yield a shortest chain for each candidate that some chain of the finders' links rules out, shortest first.

    Without `turns_in_cells`, an end forbids only its own digit in other cells, and not the other digits of its cell.
    """
    graph = _Graph(position, [link for find in finders for link in find(position)], turns_in_cells)
    ruled_out = 0
    for _ in range(max_links):
        if not graph.lengthen():
            return
        for chain in sorted(graph.list_chains(position.live & ~ruled_out), key=lambda chain: chain.size):
            if chain.targets & position.live & ~ruled_out:
                ruled_out |= chain.targets
                yield chain


class _Graph:
    """Searches from all ends at once. It keeps what each end rules out by way of one link, two links, and so on."""

    def __init__(self, position: Position, links: list[Link], turns_in_cells: bool) -> None:
        geometry = position.geometry
        ends = list(dict.fromkeys(end for link in links for end in (link.start, link.end)))
        number_of = {end: number for number, end in enumerate(ends)}
        self.rivals = [geometry.find_common_rivals(end) for end in ends]
        if not turns_in_cells:
            own_digits = [geometry.put(geometry.get_digit(end), geometry.all_cells) for end in ends]
            self.rivals = [rivals & own for rivals, own in zip(self.rivals, own_digits, strict=True)]

        self.forced: list[dict[int, Link]] = [{} for _ in ends]
        """For each end, the ends that are true if it is false. The first link that is found between two stands."""
        for link in links:
            start, end = number_of[link.start], number_of[link.end]
            self.forced[start].setdefault(end, link)
            self.forced[end].setdefault(start, link)
        self.ends = ends

        self.forbidden = _list_ends_within(self.rivals, ends)
        """For each end, the ends that are false if it is true."""

        self._direct = [rivals & position.live for rivals in self.rivals]
        self.if_true: list[list[int]] = []
        """`if_true[n][end]` has the candidates that are false if the end is true, by way of at most n links."""
        self.if_false: list[list[int]] = []
        """`if_false[n][end]` has those that are false if the end is false, by way of at most n + 1 links."""

    def lengthen(self) -> bool:
        """Allow one more link. Tell whether that reaches anything new."""
        if_true = self._direct
        if self.if_false:
            if_true = _gather(self._direct, self.forbidden, self.if_false[-1])
            if if_true == self.if_true[-1]:
                return False
        self.if_true.append(if_true)
        self.if_false.append(_gather([0] * len(self.ends), self.forced, if_true))
        return True

    def list_chains(self, wanted: int) -> Iterator[Chain]:
        """Yield a chain from each end to each wanted candidate that is false whether the end is true or false."""
        for start, (if_true, if_false) in enumerate(zip(self._direct, self.if_false[-1], strict=True)):
            targets = if_true & if_false & wanted
            while targets:
                chain = self._trace(start, 1 << (targets.bit_length() - 1))
                targets &= ~chain.targets
                yield chain

    def _trace(self, start: int, target: int) -> Chain:
        links, false_end, depth = [], start, len(self.if_true) - 1
        while True:
            true_end = next(end for end in self.forced[false_end] if self.if_true[depth][end] & target)
            link = self.forced[false_end][true_end]
            links.append(link if link.start == self.ends[false_end] else link.reverse())
            if self.rivals[true_end] & target:
                return make_chain(links, self.rivals[start] & self.rivals[true_end])
            depth -= 1
            false_end = next(end for end in self.forbidden[true_end] if self.if_false[depth][end] & target)


def _list_ends_within(masks: Sequence[int], ends: Sequence[int]) -> list[list[int]]:
    """Return for each mask the numbers of the ends that lie wholly within it."""
    by_last_candidate: dict[int, list[int]] = {}
    for number, end in enumerate(ends):
        by_last_candidate.setdefault(end.bit_length() - 1, []).append(number)
    lasts = make_mask(by_last_candidate)
    found = []
    for mask in masks:
        touching = [number for last in list_bits(mask & lasts) for number in by_last_candidate[last]]
        found.append(sorted([number for number in touching if (ends[number] & mask) == ends[number]]))
    return found


def _gather(own: Sequence[int], neighbours: Sequence[Iterable[int]], values: Sequence[int]) -> list[int]:
    """Join each end's own mask with the values of its neighbours."""
    gathered = []
    for mask, others in zip(own, neighbours, strict=True):
        for other in others:
            mask |= values[other]
        gathered.append(mask)
    return gathered
