"""Wings: there are two cases, and each leaves a cell with two candidates, its *wing*, the same digit.

In an XY-wing the cases are the two candidates of a cell, the *pivot*. In an XYZ-wing the pivot may also hold the wings'
digit itself. In a W-wing they are the two places of a digit in a unit.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ..bits import list_bits
from ..position import Position
from ..units import Unit
from .links import find_unit_links
from .step import Sketch, Step


@dataclass(frozen=True)
class Wing(Step):
    """One of the two `cases` is true, and makes the matching one of `outcomes` true. Or else `exception` is true.

    Each of those is the mask of one candidate. `unit` is the one in which a W-wing's cases lie.
    """

    cases: tuple[int, int]
    outcomes: tuple[int, int]
    exception: int = 0
    unit: Unit | None = None

    @property
    def size(self) -> int:
        """A wing is as long as a chain of three links."""
        return 3

    def sketch(self, position: Position) -> Sketch:
        """Show each case with what it leads to."""
        (one, other), (first, second) = self.cases, self.outcomes
        return Sketch(
            [
                ("one case", one),
                ("other case", other),
                ("one case", first),
                ("other case", second),
                ("exception", self.exception),
            ],
            [self.unit] if self.unit else [],
            links=[("forces", one, first), ("forces", other, second)],
        )


def find_pivot_wings(pivot_size: int, position: Position) -> Iterator[Wing]:
    """Yield each XY-wing if the pivot is to have two candidates, or each XYZ-wing if three."""
    geometry, options = position.geometry, position.options
    for pivot, digits in enumerate(options):
        if digits.bit_count() != pivot_size:
            continue
        for first, second in combinations(list_bits(position.pairs & geometry.peers[pivot]), 2):
            shared = options[first] & options[second]
            if shared.bit_count() != 1 or (options[first] ^ options[second]) != (digits & ~shared):
                continue
            one, other = (geometry.put_each(options[wing] ^ shared, 1 << pivot) for wing in (first, second))
            outcomes = geometry.put_each(shared, 1 << first), geometry.put_each(shared, 1 << second)
            exception = geometry.put_each(shared & digits, 1 << pivot)
            targets = geometry.find_common_rivals(outcomes[0] | outcomes[1] | exception)
            if targets & position.live:
                premises = position.find_absent(pivot) | position.find_absent(first) | position.find_absent(second)
                yield Wing(premises, targets, (one, other), outcomes, exception)


def find_w_wings(position: Position) -> Iterator[Wing]:
    """Yield each two cells with the same two candidates, of which a link on one digit forces one to hold the other."""
    geometry, options = position.geometry, position.options
    links = [way for link in find_unit_links(position) for way in (link, link.reverse())]
    for first, second in combinations(list_bits(position.pairs), 2):
        if options[first] != options[second] or (geometry.peers[first] >> second) & 1:
            continue
        digits = list_bits(options[first])
        for linked, shared in (digits, digits[::-1]):
            targets = geometry.put(shared, geometry.peers[first] & geometry.peers[second])
            if not targets & position.live:
                continue
            near_first, near_second = (geometry.put(linked, geometry.peers[wing]) for wing in (first, second))
            for link in links:
                if link.start & near_first and link.end & near_second:
                    premises = link.premises | position.find_absent(first) | position.find_absent(second)
                    outcomes = geometry.put(shared, 1 << first), geometry.put(shared, 1 << second)
                    yield Wing(premises, targets, (link.start, link.end), outcomes, unit=link.unit)
