"""Makes hints at the grade that was asked for. What a lower grade withholds never reaches the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..puzzle.bits import list_bits, make_mask
from ..puzzle.board import Board
from ..puzzle.hints import Move, walk_through
from ..puzzle.layout import Unit
from ..puzzle.pencil_marks import find_struck_candidates
from ..puzzle.position import Position
from ..puzzle.roles import CandidateRole
from ..puzzle.techniques.singles import HiddenSingle
from ..puzzle.techniques.step import Placement, Sketch
from ..text.hints.steps import word_move
from .hint import Candidate, Diagram, Hint, HintStep
from .question import HintReveal


def make_hints(board: Board, solution: Sequence[int], reveal: HintReveal, *, is_series: bool) -> Iterator[Hint]:
    """Yield a hint for each empty cell in turn. The board's digits must agree with the solution.

    In a series every digit is some hint's answer, so with `how` no step names any.
    """
    layout = board.layout
    plain = Position.start(layout, board.digits)
    struck = find_struck_candidates(plain, board.notes, solution)
    for moves in walk_through(plain, solution, struck):
        last = moves[-1].step
        assert isinstance(last, Placement)
        area = str(_choose_area(moves, last.cell))
        if reveal == "where":
            yield Hint(None, None, (), area)
            continue
        steps = list(map(describe_move, moves))
        if reveal == "how":
            secrets = set(layout.digits) if is_series else {last.digit}
            steps = [_withhold(step, move, secrets) for step, move in zip(steps, moves, strict=True)]
        # The marks matter only if a step needs a candidate gone which they, and not the digits so far, have removed.
        from_notes = any(move.step.premises & struck & plain.live & ~moves[0].position.live for move in moves)
        key_step = max(range(len(moves)), key=lambda index: moves[index].technique.level)
        digit = last.digit if reveal == "digits" else None
        yield Hint(layout.name(last.cell), digit, tuple(steps), area, key_step, from_notes)
        plain = plain.place(last.get_candidate(plain))


def describe_move(move: Move) -> HintStep:
    """Return a step in full: its words, its cells by name, and its diagram."""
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
    eliminates = tuple(dict.fromkeys(candidate.cell for candidate in removes))
    text = word_move(move).full
    return HintStep(move.technique.name, cells, text, layout.names(sketch.supports), eliminates, removes, diagram)


def _withhold(step: HintStep, move: Move, secrets: set[int]) -> HintStep:
    """Cut a step down to a pointer if it places a digit or speaks of a secret one."""
    diagram = step.diagram
    named = {candidate.digit for candidate, role in diagram.candidates if role != "bystander"}
    if isinstance(move.step, Placement) or named & secrets:
        outline = Diagram(areas=diagram.areas, crossing=diagram.crossing)
        return HintStep(step.technique, step.cells, word_move(move).pointer, (), (), (), outline)
    # The last candidate standing in a cell would show its digit.
    candidates = tuple((candidate, role) for candidate, role in diagram.candidates if candidate.digit in named)
    return replace(step, diagram=replace(diagram, candidates=candidates))


def _choose_area(moves: Sequence[Move], cell: int) -> Unit:
    """Return the unit of the hint's cell in which most of the hint can be seen, or else the fullest."""
    first, last = (move.step.sketch(move.position) for move in (moves[0], moves[-1]))
    layout, digits = moves[0].position.layout, moves[0].position.digits

    def rank(unit: Unit) -> tuple[bool, bool, int, bool]:
        filled = sum(bool(digits[other]) for other in unit.cells)
        return unit in last.areas, unit in first.areas, filled, unit in layout.boxes

    return max(layout.units_of[cell], key=rank)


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
            row, column = layout.units_of[cell][:2]
            in_line = [blocker for blocker in blockers if blocker in row.cells + column.cells]
            preferred = in_line or blockers
            yield layout.name(cell), layout.name(preferred[0]) if preferred else None
