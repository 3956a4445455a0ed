"""Turns a step of the search into a step of an answer, in full or with as little as a lower grade allows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..puzzle.bits import list_bits, make_mask
from ..puzzle.position import Position
from ..puzzle.proofs import Move
from ..puzzle.roles import CandidateRole
from ..puzzle.techniques.singles import HiddenSingle
from ..puzzle.techniques.step import Placement, Sketch
from ..puzzle.units import Unit
from ..text.hints.recall import Removal, shows_own_premises
from ..text.hints.steps import word_move, word_pointer, word_technique
from ..text.message import join_phrases
from .hint import Candidate, Diagram, HintStep


def describe_move(move: Move, recalled: Sequence[Removal] = ()) -> HintStep:
    """Return a step in full: its words, its cells by name, and its diagram. It rests on the `recalled` removals."""
    position, step, layout = move.position, move.step, move.position.layout
    sketch = step.sketch(position)
    parts = [(role, _name_candidates(position, mask)) for role, mask in sketch.parts]
    cells = tuple(dict.fromkeys(candidate.cell for _, candidates in parts for candidate in candidates))
    if isinstance(step, Placement):
        cells = (layout.name(step.cell),)
    removes = _name_candidates(position, move.removed)

    roles: dict[Candidate, CandidateRole] = {}
    for role, candidates in parts:
        roles = dict.fromkeys(candidates, role) | roles  # A candidate keeps the first role that it is given.
    roles |= {candidate: "removed" for candidate in removes if roles.get(candidate) != "supposed true"}
    shown = position.geometry.put_all(make_mask(layout.cell_named(candidate.cell) for candidate in roles))
    for candidate in _name_candidates(position, shown):
        roles.setdefault(candidate, "bystander")
    if not shows_own_premises(step):
        for each in recalled:
            roles |= dict.fromkeys(_name_candidates(position.restore(each.candidates), each.candidates), "gone")
    sightlines = dict(_list_sightlines(move, sketch))
    if isinstance(step, HiddenSingle):
        roles = {Candidate(name, step.digit): "gone" for name, blocker in sightlines.items() if not blocker}
    diagram = Diagram(
        tuple(roles.items()),
        tuple((kind, _name_candidates(position, a), _name_candidates(position, b)) for kind, a, b in sketch.links),
        tuple(layout.names(area.cells) for area in sketch.areas),
        tuple(layout.names(area.cells) for area in sketch.crossing),
        tuple((blocker, name) for name, blocker in sightlines.items() if blocker),
    )
    phrases = word_move(move, recalled)
    return HintStep(
        technique=move.technique.name,
        cells=cells,
        text=join_phrases(phrases),
        supports=layout.names(sketch.supports),
        removes=removes,
        diagram=diagram,
        area=str(choose_area(move)),
        phrases=phrases,
    )


def describe_technique(move: Move, *, defines: bool) -> HintStep:
    """Return only a step's technique and the units in which to look for it. With `defines`, say what it is."""
    area = choose_area(move)
    units = [each for each in move.step.sketch(move.position).areas if isinstance(each, Unit)]
    if area not in units:
        units = [area]
    units = list(dict.fromkeys(units))
    phrases = word_technique(move, units, defines=defines)
    diagram = Diagram(areas=tuple(move.position.layout.names(unit.cells) for unit in units))
    return HintStep(move.technique.name, (), join_phrases(phrases), (), (), diagram, str(area), phrases)


def withhold_digits(step: HintStep, move: Move, secrets: set[int]) -> HintStep:
    """Cut a step down to a pointer if it places a digit or speaks of a secret one."""
    diagram = step.diagram
    named = {candidate.digit for candidate, role in diagram.candidates if role != "bystander"}
    if isinstance(move.step, Placement) or named & secrets:
        outline = Diagram(areas=diagram.areas, crossing=diagram.crossing)
        phrases = word_pointer(move)
        return HintStep(step.technique, step.cells, join_phrases(phrases), (), (), outline, step.area, phrases)
    # The last candidate standing in a cell would show its digit.
    candidates = tuple((candidate, role) for candidate, role in diagram.candidates if candidate.digit in named)
    return replace(step, diagram=replace(diagram, candidates=candidates))


def choose_area(move: Move) -> Unit:
    """Return the unit in which a step is best seen: one that it starts from, holds most of it, or is fullest."""
    step, position = move.step, move.position
    geometry, sketch = position.geometry, step.sketch(position)
    cells = 1 << step.cell if isinstance(step, Placement) else 0
    for _, candidates in sketch.parts:
        cells |= geometry.get_cells(candidates & position.live)

    def rank(unit: Unit) -> tuple[bool, int, int, bool]:
        filled = sum(bool(position.digits[cell]) for cell in unit.cells)
        return unit in sketch.areas, (cells & geometry.units[unit]).bit_count(), filled, unit.is_box

    return max(position.layout.units, key=rank)


def _name_candidates(position: Position, mask: int) -> tuple[Candidate, ...]:
    """Return those of some candidates that are left, in reading order."""
    pairs = sorted(map(position.geometry.split, list_bits(mask & position.live)))
    return tuple(Candidate(position.layout.name(cell), digit) for cell, digit in pairs)


def _list_sightlines(move: Move, sketch: Sketch) -> Iterator[tuple[str, str | None]]:
    """For a hidden single, pair each other empty cell of the unit with any digit that bars it, in line if possible."""
    step, position, layout = move.step, move.position, move.position.layout
    if not isinstance(step, HiddenSingle):
        return
    for cell in step.unit.cells:
        if cell != step.cell and not position.digits[cell]:
            blockers = [blocker for blocker in sketch.supports if blocker in layout.peers[cell]]
            lines = [unit for unit in layout.units_of[cell] if unit.kind in ("row", "column")]
            in_line = [blocker for blocker in blockers if any(blocker in line.cells for line in lines)]
            preferred = in_line or blockers
            yield layout.name(cell), layout.name(preferred[0]) if preferred else None
