"""Draws an answer into its picture."""

from ...answers.answer import Answer
from ...inputs.arrays import Pixels
from ...reading.detection.mesh import Mesh, frame_of
from .answer_marks import list_marks, needs_legend, write_legend_headline
from .captions import find_captions
from .labels import place_labels
from .legend import append_legend, draw_legend
from .painter import paint_marks
from .palette import choose_palette


def draw_overlay(picture: Pixels, mesh: Mesh, answer: Answer, index: int | None = None) -> Pixels:
    """Return a copy of the picture with the answer's marks and their legend. The picture may be at any scale.

    `index` chooses among the answer's pictures, as for `list_marks`. If no margin has room for the legend, the copy is
    longer than the picture, by a strip at its foot or its right.
    """
    overlay, mesh = picture.copy(), mesh.resized_to(frame_of(picture))
    marks = place_labels(picture, mesh, list_marks(answer, index), may_move=True)
    palette = choose_palette(picture, mesh)
    paint_marks(overlay, mesh, marks, palette)
    if not needs_legend(answer, marks):
        return overlay
    headline = write_legend_headline(answer, index)
    if draw_legend(overlay, mesh, headline, marks, palette, find_captions(picture, mesh)):
        return overlay
    return append_legend(overlay, mesh, headline, marks, palette)
