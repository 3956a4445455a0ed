"""The chains of two links on one digit, which players know by their shapes.

A skyscraper has two parallel lines, a two-string kite has a row and a column that meet in a box, and a turbot fish is
any other pair of plain links. In an empty rectangle one link is a box whose places lie along one row and one column.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Literal

from ..position import Position
from .chains import Chain, make_chain
from .links import Link, link_groups, link_places

Shape = Literal["skyscraper", "kite", "other"]


def find_turbots(shape: Shape, position: Position) -> list[Chain]:
    """Return each chain of two plain links that has the given shape."""
    return position.search_each_digit(_find_turbots, shape)


def find_empty_rectangles(position: Position) -> list[Chain]:
    """Return each chain of a plain link in a line, and a link between groups in a box."""
    return position.search_each_digit(_find_empty_rectangles)


def _find_turbots(position: Position, digit: int, shape: Shape) -> Iterator[Chain]:
    for first, second in combinations(position.search_digit(digit, link_places), 2):
        if _name_shape(first, second) == shape:
            yield from _join(position, first, second)


def _find_empty_rectangles(position: Position, digit: int) -> Iterator[Chain]:
    in_lines = [link for link in position.search_digit(digit, link_places) if link.unit and not link.unit.is_box]
    in_boxes = [link for link in position.search_digit(digit, link_groups) if link.unit and link.unit.is_box]
    for in_line, in_box in product(in_lines, in_boxes):
        yield from _join(position, in_line, in_box)


def _name_shape(first: Link, second: Link) -> Shape:
    assert first.unit and second.unit
    kinds = first.unit.kind, second.unit.kind
    if kinds in (("row", "row"), ("column", "column")):
        return "skyscraper"
    return "kite" if kinds == ("row", "column") else "other"


def _join(position: Position, first: Link, second: Link) -> Iterator[Chain]:
    """Yield each way in which a plain link's end forbids another link's start, if that rules anything out."""
    geometry = position.geometry
    if (first.start | first.end) & (second.start | second.end):
        return
    for one, other in product((first, first.reverse()), (second, second.reverse())):
        if not other.start & ~geometry.rivals[one.end.bit_length() - 1]:
            targets = geometry.find_common_rivals(one.start | other.end)
            if targets & position.live:
                yield make_chain((one, other), targets)
