"""Draws a picture of each stage."""

from collections.abc import Iterator

import cv2
import numpy as np

from ...answers.answer import Answer
from ...inputs.arrays import Pixels
from ...inputs.photo import Photo
from ...reading.detection.flattening import CROP, MARGIN, cut_cells, flatten
from ...reading.detection.mesh import Mesh, frame_of
from ...reading.detection.search import compute_first_heat
from ...reading.recognition.ink import measure_ink
from .mark import Shape
from .painter import paint_shape

LONGEST_SIDE = 1000
_KIND_COLOURS = {"given": (20, 20, 20), "entry": (190, 70, 20), "notes": (170, 170, 170)}


def draw_page_stages(photo: Photo) -> Iterator[tuple[str, Pixels]]:
    """Yield the named stages that come before any puzzle is found, which are all there is to see of a refusal."""
    picture = photo.shrink_to(LONGEST_SIDE)
    yield "1-input", picture
    heat = compute_first_heat(photo.pixels)
    glow = cv2.resize(
        np.dstack([heat.centres, (heat.centres + heat.crossings) * 0.6, heat.crossings]), frame_of(picture)
    )
    yield "2-crossings", cv2.addWeighted(picture, 0.35, glow, 255, 0, dtype=cv2.CV_8U)


def draw_puzzle_stages(photo: Photo, mesh: Mesh, answer: Answer) -> Iterator[tuple[str, Pixels]]:
    """Yield the named stages of reading one puzzle."""
    picture = photo.shrink_to(LONGEST_SIDE).copy()
    grids = [np.rint(grid.points).astype(np.int32) for grid in mesh.resized_to(frame_of(picture)).split()]
    for points in grids:
        cv2.polylines(picture, [*points, *points.transpose(1, 0, 2).copy()], False, (40, 30, 225), 2, cv2.LINE_AA)
    cv2.circle(picture, grids[0][0, 0].tolist(), 9, (50, 170, 0), -1, cv2.LINE_AA)
    yield "3-mesh", picture

    board, height, width = flatten(photo.pixels, mesh), mesh.height, mesh.width
    yield "4-board", board
    ink = (
        np.clip(235 - 215 * measure_ink(cut_cells(board), MARGIN).planes, 0, 255).astype(np.uint8).transpose(0, 2, 3, 1)
    )
    spaced = np.pad(ink, ((0, 0), (2, 2), (2, 2), (0, 0)), constant_values=255)
    yield "5-cells", np.vstack([np.hstack(list(row)) for row in spaced.reshape(height, width, *spaced.shape[1:])])

    reading = np.full((height * CROP, width * CROP, 3), 255, np.uint8)
    edges = [np.arange(count + 1.0) * CROP - 0.5 for count in (width, height)]
    regular = Mesh(np.dstack(np.meshgrid(*edges)), frame_of(reading), mesh.origins)
    for index, cell in enumerate(answer.cells or ()):
        paint_shape(reading, regular, index, "wash", (0, 140, 245), opacity=0.08 + min(2 * (1 - cell.confidence), 0.8))
        if cell.kind != "empty":
            shape: Shape = "digit" if cell.digit else "corner"
            paint_shape(reading, regular, index, shape, _KIND_COLOURS[cell.kind], answer.layout.symbol(cell.digit))
    yield "6-reading", reading
