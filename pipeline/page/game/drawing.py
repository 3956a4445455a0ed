"""Says what the page is to paint, in grid coordinates, to show an answer."""

from dataclasses import replace

from ...answers.answer import Answer
from ...answers.findings import find_wrong_entries
from ...outputs.overlays.answer_marks import list_marks
from ...outputs.overlays.mark import Mark

_REPLACED_SPOT, _REPLACED_SIZE = (0.81, 0.19), 0.36
"""Where in its cell a wrong entry is shown beside the right digit, and how large."""


def list_page_marks(answer: Answer, index: int | None = None) -> list[Mark]:
    """Return the marks of one of an answer's pictures, for a page that draws its own labels, digits and cages."""
    marks = [
        mark
        for mark in list_marks(replace(answer, corrected=()), index)
        if mark.role not in ("heading", "given") and mark.meaning != "corrected"
    ]
    # A digit from the solution is right, whatever it replaces. It is the player's digit that is struck out.
    meaning = "hint, not yet entered" if answer.hint else "solution"
    marks = [replace(mark, role="found", meaning=meaning) if mark.shape == "digit" else mark for mark in marks]
    return marks + [_strike_entry(answer, name) for name in find_wrong_entries(answer)]


def _strike_entry(answer: Answer, name: str) -> Mark:
    cell = answer.layout.cell_named(name)
    row, column = answer.layout.position(cell)
    mark = Mark(
        "struck",
        "wrong",
        cell,
        meaning="your mistake",
        points=((column + _REPLACED_SPOT[0], row + _REPLACED_SPOT[1]),),
        size=_REPLACED_SIZE,
        text=answer.layout.symbol(answer.entries.digits[cell]),
    )
    return replace(mark, role="doubt", meaning="perhaps your mistake") if name in answer.doubtful else mark
