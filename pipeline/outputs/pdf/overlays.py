"""Makes a page of a PDF out of a picture with its answers drawn in."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...answers.answer import Answer
from ...inputs.arrays import Pixels
from ...inputs.photo import Photo
from ...reading.detection.mesh import Mesh, frame_of
from ..overlays.overlay import draw_overlay
from ..saving import encode_picture
from .styles import PAPERS, PagePicture

MAX_SIDE = 3508
"""The most pixels along a page, which is A4 at 300 dots an inch."""
_MARGIN, _LEGEND_ROOM = 0.6, 0.7
"""The paper that counts as a puzzle's own, in cells: room for labels beside the grid, and for a legend below it."""
_ROUNDING = 4
"""The pixels by which the picture of a page may differ from the paper's shape."""


def draw_answers(picture: Pixels, answers: Sequence[tuple[Mesh, Answer]]) -> Pixels:
    """Return a copy of a page with several answers drawn in, each with its own legend under its own grid."""
    page = picture.copy()
    for mesh, answer in answers:
        mesh = mesh.resized_to(frame_of(page))
        points = mesh.points.reshape(-1, 2)
        left, top = np.maximum(points.min(axis=0) - _MARGIN * mesh.cell_size, 0).astype(int).tolist()
        right, bottom = (points.max(axis=0) + np.array([_MARGIN, _LEGEND_ROOM]) * mesh.cell_size).astype(int).tolist()
        own = page[top:bottom, left:right]
        drawn = draw_overlay(own, replace(mesh, points=mesh.points - (left, top), frame=frame_of(own)), answer)
        own[:] = drawn[: own.shape[0], : own.shape[1]]  # A legend on a strip of its own would fall off the page.
    return page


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
