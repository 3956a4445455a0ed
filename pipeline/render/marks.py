"""Lists the marks that show an answer, in grid coordinates. Painting them is somebody else's job."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ..answers.answer import Answer
from .sentences import find_wrong_entries

Shape = Literal["digit", "small digit", "cover", "wash", "ring", "dashed", "corner", "frame", "cross"]
"""A `cover` hides what is in the cell, and a `wash` only tints it."""
Role = Literal["given", "entry", "found", "wrong", "doubt", "repair", "evidence", "paper"]
"""What a mark stands for, which decides its colour."""


@dataclass(frozen=True)
class Mark:
    """One shape in one cell. A mark with a `meaning` is explained in the legend."""

    shape: Shape
    role: Role
    cell: int
    digit: int = 0
    meaning: str = ""


def list_marks(answer: Answer) -> list[Mark]:
    """Return the marks to paint over the puzzle as it was given, from the bottom up."""
    marks = [*_list_digits(answer), *_list_signs(answer)]
    if answer.hint:
        marks.append(Mark("digit", "found", answer.layout.cell_named(answer.hint.cell), answer.hint.digit))
    return marks


def _list_digits(answer: Answer) -> Iterator[Mark]:
    """Yield the digits that the user set and those of the solution, each over a cover where it needs one."""
    board, layout = answer.board, answer.layout
    wrong = find_wrong_entries(answer)
    for cell, written in enumerate(board.digits):
        name = layout.name(cell)
        was_set = name in answer.corrected
        role: Role = "entry" if cell in board.entered else "given"
        # Against one solution of several, an entry that differs is replaced, but is not wrong.
        may_replace = not written or name in wrong or answer.puzzle == "multiple"
        if answer.solution and may_replace and answer.solution.digits[cell] != written:
            has_notes = board.notes[cell] or (answer.cells and answer.cells[cell].kind == "notes")
            if written or was_set or has_notes:
                yield Mark("cover", "paper", cell)
            yield Mark("digit", _choose_solution_role(answer, name, wrong), cell, answer.solution.digits[cell])
            if written and was_set:
                yield Mark("small digit", role, cell, written, "as you set it")
        elif was_set:
            yield Mark("cover", "paper", cell)
            if written:
                yield Mark("digit", role, cell, written)


def _choose_solution_role(answer: Answer, name: str, wrong: list[str]) -> Role:
    if name not in wrong:
        return "found"
    return "doubt" if name in answer.doubtful else "wrong"


def _list_signs(answer: Answer) -> Iterator[Mark]:
    def mark_all(names: Iterable[str], shape: Shape, role: Role, meaning: str) -> list[Mark]:
        return [Mark(shape, role, answer.layout.cell_named(name), meaning=meaning) for name in sorted(set(names))]

    steps = answer.hint.steps if answer.hint else ()
    yield from mark_all((name for step in steps for name in step.cells + step.supports), "wash", "evidence", "evidence")
    if answer.verdict != "on_track":
        yield from mark_all(answer.ambiguous, "wash", "evidence", "can differ")
    yield from mark_all((name for step in steps for name in step.eliminates), "cross", "wrong", "ruled out")
    if answer.hint:
        yield from mark_all([answer.hint.cell], "frame", "found", "next digit")
    yield from mark_all(answer.mistakes or (), "ring", "wrong", "wrong")
    if answer.puzzle == "conflict" and not answer.mistakes:
        yield from mark_all((name for group in answer.conflicts or () for name in group), "ring", "wrong", "clash")
    if answer.command == "solve":
        yield from mark_all(set(find_wrong_entries(answer)) - set(answer.doubtful), "ring", "wrong", "corrected")
    yield from mark_all((repair.cell for repair in answer.repaired), "corner", "repair", "settled by the rules")
    yield from mark_all(answer.doubtful, "dashed", "doubt", "doubtful")
