"""Makes a page of a PDF out of a picture with its answers drawn in."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...answers.answer import Answer
from ...inputs.arrays import Pixels
from ...inputs.photo import Photo
from ...reading.detection.mesh import Mesh, frame_of
from ..overlays.answer_marks import list_marks, needs_legend, write_legend_headline
from ..overlays.captions import CAPTION_GAP, Captions, count_turns, find_captions, measure_ninth
from ..overlays.labels import place_labels
from ..overlays.legend import draw_legend
from ..overlays.painter import paint_marks
from ..overlays.palette import choose_palette
from ..saving import encode_picture
from .styles import PAPERS, PagePicture

MAX_SIDE = 3508
"""The most pixels along a page, which is A4 at 300 dots an inch."""
_MARGIN, _LEGEND_ROOM = 0.6, 0.7
"""The paper that counts as a puzzle's own, in ninths of its width: for labels beside it, and a legend below."""
_ROUNDING = 4
"""The pixels by which the picture of a page may differ from the paper's shape."""


def draw_answers(picture: Pixels, answers: Sequence[tuple[Mesh, Answer]]) -> Pixels:
    """Return a copy of a page with several answers drawn in, each with its own legend under its own grid."""
    page = picture.copy()
    for mesh, answer in answers:
        mesh = mesh.resized_to(frame_of(page))
        captions = find_captions(picture, mesh)
        # The paper below the grid is for the legend, and any further off on any side is another puzzle's.
        marks = place_labels(picture, mesh, list_marks(answer), may_move=False)
        left, top, right, bottom = _find_own_paper(mesh, captions)
        own = page[top:bottom, left:right]
        mesh = replace(mesh, points=mesh.points - (left, top), frame=frame_of(own))
        palette = choose_palette(own, mesh)
        paint_marks(own, mesh, marks, palette)
        if needs_legend(answer, marks):
            draw_legend(own, mesh, write_legend_headline(answer), marks, palette, captions)
    return page


def _find_own_paper(mesh: Mesh, captions: Captions) -> list[int]:
    """Return the left, top, right and bottom of a puzzle with its labels, the caption under it and its legend."""
    ninth = measure_ninth(mesh)
    beside, below = _MARGIN * ninth, _LEGEND_ROOM * ninth
    if captions.below:
        below = captions.below + CAPTION_GAP * ninth
    to_top, to_right, to_bottom, to_left = np.roll([beside, beside, below, beside], count_turns(mesh))
    points = mesh.points.reshape(-1, 2)
    corners = [*(points.min(axis=0) - (to_left, to_top)), *(points.max(axis=0) + np.array([to_right, to_bottom]))]
    return [max(int(each), 0) for each in corners]


def make_page(overlay: Pixels, photo: Photo | None) -> PagePicture:
    """Return an overlay as a page. A PDF's page keeps its size, and any other picture fits on A4."""
    width, height = pixels = frame_of(overlay)
    scale = min(max(PAPERS["a4"]) / max(width, height), min(PAPERS["a4"]) / min(width, height))
    size = width * scale, height * scale
    if photo and photo.paper_size:
        paper_width, paper_height = size = photo.paper_size
        if abs(height - width * paper_height / paper_width) > _ROUNDING:  # The legend has a strip of its own.
            scale = max(paper_width / width, paper_height / height)
            size = width * scale, height * scale
    return PagePicture(encode_picture(overlay, ".jpg"), pixels, size, photo.profile if photo else None)
