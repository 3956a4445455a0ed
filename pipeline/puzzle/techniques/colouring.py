"""Colouring: units with two places for a digit split its places into two teams, and one whole team holds it."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..bits import list_bits
from ..position import Position
from ..roles import LinkKind
from .links import Link, link_places
from .step import Sketch, Step


@dataclass(frozen=True)
class Colouring(Step):
    """Every candidate of one of the `teams` is true. Any two in `clash` show that it is not the first."""

    links: tuple[Link, ...]
    teams: tuple[int, int]
    clash: int

    @property
    def size(self) -> int:
        """The number of links."""
        return len(self.links)

    def sketch(self, position: Position) -> Sketch:
        """Show the two teams and the links that make them."""
        first, second = self.teams
        links: list[tuple[LinkKind, int, int]] = [("pairs", link.start, link.end) for link in self.links]
        if not self.clash:
            return Sketch([("one case", first), ("other case", second)], links=links)
        one, other = list_bits(self.clash)
        return Sketch([("false", first), ("true", second)], links=[*links, ("clashes", 1 << one, 1 << other)])


def find_colourings(position: Position) -> list[Colouring]:
    """Return each team that clashes with itself, and each pair of teams that both bar some other place."""
    return position.search_each_digit(_find_colourings)


def _find_colourings(position: Position, digit: int) -> Iterator[Colouring]:
    geometry = position.geometry
    digit_everywhere = geometry.put(digit, geometry.all_cells)
    for links, first, second in _list_clusters(position.search_digit(digit, link_places)):
        premises = barred_by_first = barred_by_second = 0
        for link in links:
            premises |= link.premises
        for candidate in list_bits(first):
            barred_by_first |= geometry.rivals[candidate] & digit_everywhere
        for candidate in list_bits(second):
            barred_by_second |= geometry.rivals[candidate] & digit_everywhere
        for team, other, barred in ((first, second, barred_by_first), (second, first, barred_by_second)):
            if team & barred:
                one = list_bits(team & barred)[0]
                clash = (1 << one) | (1 << list_bits(team & geometry.rivals[one])[0])
                yield Colouring(premises, team, links, (team, other), clash)
        targets = barred_by_first & barred_by_second & ~first & ~second
        if targets & position.live:
            yield Colouring(premises, targets, links, (first, second), 0)


def _list_clusters(links: list[Link]) -> Iterator[tuple[tuple[Link, ...], int, int]]:
    """Yield the links that join each cluster of candidates, in the order of colouring, and its two teams."""
    links_from: dict[int, list[Link]] = {}
    for link in links:
        links_from.setdefault(link.start, []).append(link)
        links_from.setdefault(link.end, []).append(link.reverse())
    coloured = 0
    for root in links_from:
        if root & coloured:
            continue
        coloured |= root
        teams, used, reached = [root, 0], [], [(root, 0)]
        for candidate, team in reached:
            for link in links_from[candidate]:
                if not link.end & coloured:
                    coloured |= link.end
                    teams[1 - team] |= link.end
                    used.append(link)
                    reached.append((link.end, 1 - team))
        if len(used) > 1:
            yield tuple(used), teams[0], teams[1]
