"""Draws a board with its pencil marks for a person to read in a terminal."""

from ..formats.boxed import draw_boxed
from ..formats.cells import write_cells
from ..puzzle.board import Board


def draw_candidate_grid(board: Board) -> str:
    """Return a ruled grid. Pencil marks stand in braces, so that a cell's last candidate is not taken for its digit."""
    separator = " " if board.layout.symbol_width > 1 else ""
    cells = [
        "{" + separator.join(map(board.layout.symbol, marks)) + "}" if marks else written
        for written, marks in zip(write_cells(board), board.notes, strict=True)
    ]
    width = max(map(len, cells))
    return draw_boxed(board.layout, [cell.center(width) for cell in cells], width)
