"""Makes hints at the grade that was asked for. What a lower grade withholds never reaches the answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..errors import MismatchError
from ..puzzle.bits import make_mask
from ..puzzle.board import Board
from ..puzzle.hints import walk_through
from ..puzzle.pencil_marks import find_struck_candidates
from ..puzzle.position import Position
from ..puzzle.proofs import Move
from ..puzzle.techniques.step import Placement
from ..text import findings as say
from ..text.hints.recall import Removal
from .hint import Candidate, Hint, HintStep
from .hint_steps import choose_area, describe_move, describe_technique, withhold_digits
from .question import HintReveal


def make_hints(
    board: Board,
    solution: Sequence[int],
    reveal: HintReveal,
    *,
    is_series: bool,
    step: int | None = None,
    ruled_out: Iterable[Candidate] = (),
) -> Iterator[Hint]:
    """Yield a hint for each empty cell in turn. The board's digits must agree with the solution.

    In a series every digit is some hint's answer, so with `how` no step names any. `step` and `ruled_out` are those of
    `Question`.
    """
    layout = board.layout
    plain = Position.start(layout, board.digits)
    struck = find_struck_candidates(plain, board.notes, solution) | _mask_false_candidates(plain, ruled_out, solution)
    history: list[Removal] = []
    for number, moves in enumerate(walk_through(plain, solution, struck), 1):
        last = moves[-1].step
        assert isinstance(last, Placement)
        area = str(choose_area(moves[0]))
        if reveal == "where":
            yield Hint(None, None, (), area)
            continue
        premises = [move.step.find_needed_premises(move.position) & plain.live for move in moves]
        if reveal == "technique":
            steps = _name_techniques(moves, defines_each=step is not None)
        else:
            steps = _describe_moves(moves, premises, history)
        if reveal == "how":
            secrets = set(layout.digits) if is_series else {last.digit}
            steps = [withhold_digits(each, move, secrets) for each, move in zip(steps, moves, strict=True)]
        hint = Hint(
            cell=None if reveal == "technique" else layout.name(last.cell),
            digit=last.digit if reveal == "digits" else None,
            steps=tuple(steps),
            area=area,
            key_step=max(range(len(moves)), key=lambda index: moves[index].technique.level),
            # The marks matter only if a step needs a candidate gone which they, and not the digits, have removed.
            from_notes=any(needed & struck & ~moves[0].position.live for needed in premises),
        )
        yield hint if step is None else _keep_step(hint, step)
        history.append(Removal("hint", number, moves[0].position.live & ~moves[-1].position.live))
        plain = plain.place(last.get_candidate(plain))


def _mask_false_candidates(position: Position, candidates: Iterable[Candidate], solution: Sequence[int]) -> int:
    """A true candidate is passed over, so that no hint is ever built on a wrong removal."""
    layout = position.layout
    pairs = [(layout.cell_named(name), digit) for name, digit in candidates if digit in layout.digits]
    return make_mask(digit * len(layout.cells) + cell for cell, digit in pairs if digit != solution[cell])


def _name_techniques(moves: Sequence[Move], *, defines_each: bool) -> list[HintStep]:
    """Say what a technique is only the first time, unless each step has to stand alone."""
    names = [move.technique.name for move in moves]
    return [
        describe_technique(move, defines=defines_each or names[index] not in names[:index])
        for index, move in enumerate(moves)
    ]


def _describe_moves(moves: Sequence[Move], premises: Sequence[int], history: Sequence[Removal]) -> list[HintStep]:
    """Tell each step with those of its premises that an earlier step or hint has ruled out."""
    steps, removals = [], list(history)
    for number, (move, needed) in enumerate(zip(moves, premises, strict=True), 1):
        recalled = [each._replace(candidates=each.candidates & needed) for each in removals if each.candidates & needed]
        steps.append(describe_move(move, recalled))
        removals.append(Removal("step", number, move.removed))
    return steps


def _keep_step(hint: Hint, number: int) -> Hint:
    """Cut a hint down to one step. The cell and the digit belong to the last."""
    count = len(hint.steps)
    if number > count:
        raise MismatchError(say.NO_SUCH_STEP(count=count, number=number))
    if number < count:
        hint = replace(hint, cell=None, digit=None)
    return replace(hint, steps=(hint.steps[number - 1],), key_step=0, step=number, step_count=count)
