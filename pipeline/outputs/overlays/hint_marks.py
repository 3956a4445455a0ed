"""Lists the marks of a hint, one step to a picture."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...answers.answer import Answer
from ...answers.hint import Candidate, Hint, HintStep
from .covers import cover_cell
from .diagram import list_diagram_marks, list_labels, outline_area
from .mark import Mark, mark_digit

FOUND_EARLIER = "found earlier"
"""The meaning of the dot that stands for an earlier hint's digit, where the digits are withheld."""
_DOT_SIZE = 0.3


class Scene(NamedTuple):
    """What one picture shows: a step of a hint, or with no step only its area, after the `earlier` hints."""

    earlier: Sequence[Hint]
    hint: Hint
    step: int | None


def list_scenes(answer: Answer) -> list[Scene]:
    """Return the pictures of an answer's hints, in order. An answer without a hint has none."""
    if answer.hint is None:
        return []
    hints = answer.walkthrough or (answer.hint,)
    scenes = []
    for number, hint in enumerate(hints):
        if not hint.steps:
            scenes.append(Scene(hints[:number], hint, None))
        scenes += [Scene(hints[:number], hint, step) for step in range(len(hint.steps))]
    return scenes


def choose_scene(answer: Answer, index: int | None) -> Scene | None:
    """Return the scene with an index, or by default the hardest step of the first hint."""
    if answer.hint is None:
        return None
    if index is None:
        return Scene((), answer.hint, answer.hint.key_step if answer.hint.steps else None)
    return list_scenes(answer)[index]


def list_hint_marks(answer: Answer, scene: Scene, *, stands_alone: bool) -> Iterator[Mark]:
    """Yield a scene's marks. The hint's own cell is marked at its last step, or in a picture that stands alone."""
    layout, hint = answer.layout, scene.hint
    yield from list_labels(layout)
    for earlier in scene.earlier:
        if earlier.digit:
            yield from _write_digit(answer, earlier)
        else:
            yield from _mark_as_filled(answer, earlier)
    if scene.step is None:
        unit = next(unit for unit in layout.units if str(unit) == hint.area)
        yield from (Mark("wash", "evidence", cell) for cell in unit.cells)
        yield from outline_area(layout, layout.names(unit.cells), "evidence")
        return

    step = hint.steps[scene.step]
    if not step.cells:  # Only the technique is told, with the units in which to look for it.
        washed = {name for area in step.diagram.areas for name in area}
        yield from (Mark("wash", "evidence", layout.cell_named(name)) for name in sorted(washed))
    result = hint.cell if stands_alone or scene.step == len(hint.steps) - 1 else None
    with_candidates = {candidate.cell for candidate, _ in step.diagram.candidates}
    for name in sorted(with_candidates):
        yield from cover_cell(answer, layout.cell_named(name))
    if result and result not in with_candidates:
        yield from _write_digit(answer, hint)
    for name in _list_washed_cells(step, hint):
        yield Mark("wash", "evidence", layout.cell_named(name), meaning="evidence" if step.supports else "pattern")
    if result:
        yield Mark("frame", "found", layout.cell_named(result), meaning="next digit")
    found = Candidate(result, hint.digit) if result and hint.digit else None
    yield from list_diagram_marks(layout, step.diagram, found)


def _list_washed_cells(step: HintStep, hint: Hint) -> Sequence[str]:
    """Return the filled cells that a step points at, or the cells of a pattern whose candidates are withheld."""
    if step.diagram.candidates or (hint.cell and step is hint.steps[-1]):
        return step.supports
    return step.cells


def _write_digit(answer: Answer, hint: Hint) -> Iterator[Mark]:
    if hint.cell and hint.digit:
        cell = answer.layout.cell_named(hint.cell)
        yield from cover_cell(answer, cell)
        yield mark_digit(answer.layout, "found", cell, hint.digit)


def _mark_as_filled(answer: Answer, hint: Hint) -> Iterator[Mark]:
    """Yield a dot for a hint's cell, which later hints take as filled. A grade that withholds the cell gets none."""
    if hint.cell:
        cell = answer.layout.cell_named(hint.cell)
        row, column = answer.layout.position(cell)
        yield from cover_cell(answer, cell)
        middle = column + 0.5, row + 0.5
        yield Mark("disc", "bystander", cell, meaning=FOUND_EARLIER, points=(middle,), size=_DOT_SIZE)
