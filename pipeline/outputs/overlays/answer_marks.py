"""Lists the marks that show an answer, in grid coordinates. `painter.py` and the page paint them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...answers.answer import Answer
from ...answers.cautions import list_notable_repairs
from ...answers.findings import find_wrong_entries
from ...answers.headline import write_headline
from ...text import findings as say
from .covers import cover_cell, list_sum_cells
from .hint_marks import choose_scene, list_hint_marks, list_scenes
from .mark import Mark, Role, Shape, mark_digit, mark_notes

_BORDERS: tuple[Shape, ...] = ("ring", "frame", "dashed", "corner")
"""The shapes that run along the edge of their cell."""


def count_pictures(answer: Answer) -> int:
    """Return how many pictures tell the whole answer: one for each step of its hints, or else one."""
    return max(len(list_scenes(answer)), 1)


def list_marks(answer: Answer, index: int | None = None) -> list[Mark]:
    """Return the marks to paint over the puzzle as it was given, from the bottom up.

    `index` chooses among the answer's pictures, from 0. Without it there is one picture that stands alone: for a hint,
    its hardest step and its result. An index that the answer does not have raises IndexError.
    """
    if index is not None and not 0 <= index < count_pictures(answer):
        raise IndexError(f"The steps of this result are numbered 0 to {count_pictures(answer) - 1}, not {index}.")
    marks = list(_list_digits(answer))
    if scene := choose_scene(answer, index):
        marks += list_hint_marks(answer, scene, stands_alone=index is None)
    marks += _list_signs(answer)
    with_sums = set(list_sum_cells(answer))

    def spares_sum(mark: Mark) -> bool:
        """All the digits of a killer do, so that they are of one size."""
        return bool(with_sums) if mark.shape == "digit" else mark.cell in with_sums and mark.shape in _BORDERS

    return [replace(mark, spares_sum=True) if spares_sum(mark) else mark for mark in marks]


def write_legend_headline(answer: Answer, index: int | None = None) -> str:
    """Return the few words that head the legend of a picture, chosen as for `list_marks`."""
    scene = choose_scene(answer, index)
    if scene is None:
        return write_headline(answer)
    hint = scene.hint
    label = say.NUMBERED_HINT(number=len(scene.earlier) + 1) if answer.walkthrough else say.HINT()
    if scene.step is None:
        return say.HEADLINE_AREA(label=label, area=hint.area)
    if (count := hint.step_count or len(hint.steps)) > 1:
        label = say.PART_OF_HINT(label=label, step=hint.step or scene.step + 1, count=count)
    return say.HEADLINE_TECHNIQUE(label=label, technique=hint.steps[scene.step].technique)


def list_keys(marks: Iterable[Mark]) -> list[Mark]:
    """Return one mark of each meaning, for the legend."""
    return list({mark.meaning: mark for mark in marks if mark.meaning}.values())


def needs_legend(answer: Answer, marks: Sequence[Mark]) -> bool:
    """Tell whether a picture needs words. A plain solution speaks for itself."""
    return bool(list_keys(marks) or answer.command != "solve" or answer.exit_status)


def _list_digits(answer: Answer) -> Iterator[Mark]:
    """Yield the digits that the user set and those of the solution, each over a cover where it needs one."""
    board, layout = answer.board, answer.layout
    wrong = find_wrong_entries(answer)
    for cell, written in enumerate(board.digits):
        name = layout.name(cell)
        was_set = name in answer.corrected
        role: Role = "entry" if cell in board.entered else "given"
        # An entry that differs from the solution without having been judged by it is replaced, but is not called wrong.
        is_unjudged = answer.puzzle == "multiple" or (bool(answer.judged) and name not in answer.judged)
        may_replace = not written or name in wrong or is_unjudged
        if answer.solution and may_replace and answer.solution.digits[cell] != written:
            has_notes = board.notes[cell] or (answer.cells and answer.cells[cell].kind == "notes")
            if written or was_set or has_notes:
                yield from cover_cell(answer, cell)
            yield mark_digit(layout, _choose_solution_role(answer, name, wrong), cell, answer.solution.digits[cell])
            if written and was_set:
                yield Mark("small digit", role, cell, written, "as you set it", text=layout.symbol(written))
        elif was_set:
            yield from cover_cell(answer, cell)
            if written:
                yield mark_digit(layout, role, cell, written)
            yield from mark_notes(board, [cell])


def _choose_solution_role(answer: Answer, name: str, wrong: list[str]) -> Role:
    if name not in wrong:
        return "found"
    return "doubt" if name in answer.doubtful else "wrong"


def _list_signs(answer: Answer) -> Iterator[Mark]:
    def mark_all(names: Iterable[str], shape: Shape, role: Role, meaning: str) -> list[Mark]:
        return [Mark(shape, role, answer.layout.cell_named(name), meaning=meaning) for name in sorted(set(names))]

    if answer.verdict != "on_track":
        yield from mark_all(answer.ambiguous, "wash", "evidence", "can differ")
    replaced, doubtful = set(find_wrong_entries(answer)), set(answer.doubtful)  # A replaced cell shows the right digit.
    yield from mark_all(set(answer.mistakes or ()) - replaced, "ring", "wrong", "wrong")
    yield from mark_all(answer.wrong_notes or (), "frame", "wrong", "right digit not marked")
    if answer.puzzle == "conflict" and not answer.mistakes:
        yield from mark_all((name for group in answer.conflicts or () for name in group), "ring", "wrong", "clash")
    yield from mark_all(replaced - doubtful, "ring", "wrong", "corrected")
    repaired = (repair.cell for repair in list_notable_repairs(answer))
    yield from mark_all(repaired, "corner", "repair", "settled by the rules")
    yield from mark_all(doubtful, "dashed", "doubt", "doubtful")
