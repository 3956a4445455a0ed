"""Lays a step's diagram out on the grid: where each candidate stands in its cell, and how the links run."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...answers.hint import Candidate, Diagram
from ...puzzle.layout import Layout
from ...puzzle.roles import CandidateRole, LinkKind
from .mark import LineShape, Mark, Role, SpotShape
from .ruling import Point, locate_on_keypad, outline_cells

_STYLES: dict[CandidateRole, tuple[SpotShape, str]] = {
    "bystander": ("note", ""),
    "pattern": ("disc", "pattern"),
    "needed": ("tile", "needed"),
    "exception": ("tile", "exception"),
    "one case": ("disc", "either these"),
    "other case": ("tile", "or these"),
    "one group": ("disc", "a group"),
    "other group": ("tile", "another group"),
    "supposed true": ("struck", "supposed, and ruled out"),
    "supposed false": ("hoop", "suppose not"),
    "true": ("disc", "then this"),
    "false": ("hoop", "then not"),
    "removed": ("struck", "ruled out"),
    "gone": ("struck", "ruled out before"),
}
"""Each role's shape and its words, in the legend's order. Roles that say opposite things never share a shape."""
_LINK_SHAPES: dict[LinkKind, LineShape] = {
    "forces": "arrow",
    "forbids": "dashed arrow",
    "pairs": "line",
    "clashes": "dashed line",
}
_FEW_PLACES = {
    1: [(0.5, 0.5)],
    2: [(0.25, 0.25), (0.75, 0.75)],
    3: [(0.25, 0.25), (0.75, 0.33), (0.42, 0.76)],
    4: [(0.26, 0.26), (0.74, 0.26), (0.26, 0.74), (0.74, 0.74)],
}
"""Where a few candidates stand in their cell. They can be drawn larger so, and leave room for a link between them."""
_FEW_SIZE, _MANY_SIZE, _CROWDED_SIZE = 0.42, 0.31, 0.24
_KEYPAD_SIDE = 0.96
"""Where more candidates stand as on a keypad, it fills this much of the cell."""
_FULL_KEYPAD = 9
_CAGED_SCALE = 0.76
"""In a killer the candidates keep to this much of the cell, clear of the sum and the cage's outline."""
_RIM_SCALE = 1.35
_BOW = 0.3
"""How far a long link bows out at least, in cells, so that it is not taken for a line of the grid."""
_BOW_STRIDE = 0.25


class Spot(NamedTuple):
    """The centre and the diameter of a candidate."""

    centre: Point
    size: float


def list_diagram_marks(layout: Layout, diagram: Diagram, found: Candidate | None = None) -> Iterator[Mark]:
    """Yield a diagram's marks from the bottom up. The candidate `found` stands out, by a rim if it has a role."""
    for names in diagram.crossing:
        yield from outline_area(layout, names, "crossing", 0.06)
    for names in diagram.areas:
        yield from outline_area(layout, names, "evidence")
    yield from _list_sightlines(layout, diagram.sightlines)
    spots = _place_candidates(layout, dict(diagram.candidates))
    groups = {group for _, *ends in diagram.links for group in ends if len(group) > 1}
    for group in sorted(groups):
        yield Mark("band", "link", points=tuple(spots[each].centre for each in group), size=spots[group[0]].size * 1.2)
    for kind, starts, ends in diagram.links:
        pairs = [(spots[start], spots[end]) for start, end in product(starts, ends) if start != end]
        if pairs:
            start, end = min(pairs, key=lambda pair: math.dist(pair[0].centre, pair[1].centre))
            yield Mark(_LINK_SHAPES[kind], "link", points=_route_link(layout, start, end, spots.values()), size=0.035)
    for candidate, role in sorted(diagram.candidates, key=lambda pair: list(_STYLES).index(pair[1])):
        centre, size = spots[candidate]
        shape, meaning = _STYLES[role]
        cell, text = layout.cell_named(candidate.cell), layout.symbol(candidate.digit)
        if candidate == found and role == "bystander":
            yield Mark("disc", "found", cell, points=(centre,), size=size, text=text)
            continue
        if candidate == found:
            yield Mark("tile", "found", cell, points=(centre,), size=round(size * _RIM_SCALE, 3))
        yield Mark(shape, role, cell, meaning=meaning, points=(centre,), size=size, text=text)


def outline_area(layout: Layout, names: Sequence[str], role: Role, width: float = 0.07) -> Iterator[Mark]:
    """Yield the lines around some cells."""
    for side in outline_cells(layout, tuple(map(layout.cell_named, names))):
        yield Mark("line", role, points=side, size=width)


def list_labels(layout: Layout) -> Iterator[Mark]:
    """Yield the rows' names to the left of the grid, and the columns' above it."""
    scale = min(layout.width / 9, 1)  # A small grid has large cells, but no more paper around it.
    size = 0.48 * scale
    for row in range(layout.height):
        yield Mark("tag", "heading", points=((-0.32 * scale, row + 0.5),), size=size, text=f"r{row + 1}")
    for column in range(layout.width):
        yield Mark("tag", "heading", points=((column + 0.5, -0.3 * scale),), size=size, text=f"c{column + 1}")


def _place_candidates(layout: Layout, candidates: dict[Candidate, CandidateRole]) -> dict[Candidate, Spot]:
    spots = {}
    scale, left, top = (_CAGED_SCALE, 0.15, 0.2) if layout.cages else (1, 0, 0)
    for name in {candidate.cell for candidate in candidates}:
        row, column = layout.position(layout.cell_named(name))
        here = sorted(candidate for candidate in candidates if candidate.cell == name)
        keypad, small = _lay_out_keypad(layout, [candidate.digit for candidate in here])
        involved = [candidate for candidate in here if candidates[candidate] != "bystander"]
        for candidate, (x, y) in zip(here, _FEW_PLACES.get(len(here), keypad), strict=True):
            size = _FEW_SIZE if len(here) in _FEW_PLACES or involved == [candidate] else small
            spots[candidate] = Spot(_round((column + left + x * scale, row + top + y * scale)), round(size * scale, 3))
    return spots


def _lay_out_keypad(layout: Layout, digits: Sequence[int]) -> tuple[list[Point], float]:
    """Return where a cell's many candidates stand in it, and how large they are.

    A large grid's keypad has tiny keys. So while they fit, its candidates take the places of 1 to 9 in turn.
    """
    keys, count, size = digits, layout.size, _CROWDED_SIZE
    if layout.size <= _FULL_KEYPAD:
        size = _MANY_SIZE
    elif len(digits) <= _FULL_KEYPAD:
        keys, count, size = range(1, len(digits) + 1), _FULL_KEYPAD, _MANY_SIZE
    steps = [locate_on_keypad(key, count) for key in keys]
    return [(0.5 + across * _KEYPAD_SIDE, 0.5 + down * _KEYPAD_SIDE) for across, down in steps], size


def _route_link(layout: Layout, start: Spot, end: Spot, spots: Iterable[Spot]) -> tuple[Point, ...]:
    """Return a curve between two candidates that stays on the grid and runs over as few of the others as it can."""
    others = [spot for spot in spots if spot not in (start, end)]
    length = math.dist(start.centre, end.centre)
    least = min(_BOW, max(length - 1, 0) * 0.15)
    bulges = [side * bulge for bulge in (least, least + 0.2, least + 0.4) for side in (1, -1)]

    def count_faults(curve: tuple[Point, ...]) -> int:
        crossed = sum(any(math.dist(point, spot.centre) < spot.size * 0.55 for point in curve) for spot in others)
        return crossed + 2 * any(not layout.has_cell_at(math.floor(y), math.floor(x)) for x, y in curve)

    return min((_bow(start, end, bulge) for bulge in (bulges if length > 1 else [0])), key=count_faults)


def _bow(start: Spot, end: Spot, bulge: float) -> tuple[Point, ...]:
    """Return an arc from the rim of one candidate to the rim of another, whose middle lies `bulge` to one side."""
    first, last = complex(*start.centre), complex(*end.centre)
    length = abs(last - first)
    sideways = (last - first) / length * 1j * bulge
    begin, finish, count = start.size / 2 / length, 1 - end.size / 2 / length, math.ceil(length / _BOW_STRIDE)
    shares = [begin + (finish - begin) * step / count for step in range(count + 1)]
    points = [first + (last - first) * share + sideways * 4 * share * (1 - share) for share in shares]
    return tuple(_round((point.real, point.imag)) for point in points)


def _list_sightlines(layout: Layout, sightlines: Sequence[tuple[str, str]]) -> Iterator[Mark]:
    """Yield a band from each filled cell to the farthest cell that it bars in each direction."""
    farthest: dict[tuple[complex, float], complex] = {}
    for names in sightlines:
        places = [layout.position(layout.cell_named(name)) for name in names]
        start, end = (complex(column + 0.5, row + 0.5) for row, column in places)
        ray = start, round(cmath.phase(end - start), 6)
        farthest[ray] = max(farthest.get(ray, start), end, key=lambda point: abs(point - start))
    for (start, _), end in farthest.items():
        ahead = (end - start) / abs(end - start)
        ends = start + ahead * 0.5, end + ahead * 0.2
        yield Mark("band", "evidence", points=tuple(_round((each.real, each.imag)) for each in ends), size=0.16)


def _round(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)
