"""Draws a grid as text, with ruled lines round its boxes."""

from collections.abc import Sequence

from ..puzzle.layout import Layout


def draw_boxed(layout: Layout, cells: Sequence[str], cell_width: int, gap: str = " ") -> str:
    """Return a ruled grid of cells that are each `cell_width` characters wide on the screen. Holes are left blank."""
    box_height, box_width = layout.box or (layout.size, layout.size)
    inside = box_width * (cell_width + len(gap)) + len(gap)
    lefts = range(0, layout.width + 1, box_width)

    def draw_rule(row: int) -> str:
        line = ""
        for left in lefts:
            before, after = (any(layout.has_cell_at(each, at) for each in (row - 1, row)) for at in (left - 1, left))
            line += ("+" if before or after else " ") + ("-" if after else " ") * inside
        return line.rstrip()

    def draw_row(row: int) -> str:
        line = ""
        for left in lefts:
            if layout.has_cell_at(row, left):
                first = layout.cell_at(row, left)
                line += "|" + gap + gap.join(cells[first : first + box_width]) + gap
            else:
                line += ("|" if layout.has_cell_at(row, left - 1) else " ") + " " * inside
        return line.rstrip()

    lines = [draw_rule(0)]
    for row in range(layout.height):
        lines.append(draw_row(row))
        if (row + 1) % box_height == 0:
            lines.append(draw_rule(row + 1))
    return "\n".join(lines)
