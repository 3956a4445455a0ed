"""Clears a cell, so that marks do not mix with what the player wrote there."""

from collections.abc import Iterator

from ...answers.answer import Answer
from .mark import Mark
from .ruling import CAGE_INSET, outline_cells


def list_sum_cells(answer: Answer) -> tuple[int, ...]:
    """Return the cell that shows each cage's sum. In a grid that sudokulens draws itself, that is the cage's first."""
    return answer.sum_cells or tuple(cage.cells[0] for cage in answer.layout.cages)


def cover_cell(answer: Answer, cell: int) -> Iterator[Mark]:
    """Yield a cover for a cell, and then its part of a killer's cage, which the cover would hide.

    A typed puzzle's cell that is known to be blank needs none. In a photo, faint pencil marks may not have been read.
    """
    board, layout = answer.board, answer.layout
    if not (answer.cells or board.digits[cell] or board.notes[cell] or layout.name(cell) in answer.corrected):
        return
    yield Mark("cover", "paper", cell)
    row, column = layout.position(cell)
    for cage, sum_cell in zip(layout.cages, list_sum_cells(answer), strict=True):
        if cell in cage.cells:
            for (left, top), (right, bottom) in outline_cells(layout, cage.cells, CAGE_INSET):
                if (int((top + bottom) / 2), int((left + right) / 2)) == (row, column):
                    yield Mark("dashed line", "given", points=((left, top), (right, bottom)), size=0.015)
        if cell == sum_cell:
            yield Mark("label", "given", points=((column + 0.19, row + 0.16),), size=0.32, text=str(cage.total))
