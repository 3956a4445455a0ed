"""A picture of each stage."""

from collections.abc import Iterator

import cv2
import numpy as np

from ..arrays import Pixels
from ..grid.cells import CROP, cut, flatten
from ..grid.mesh import Mesh
from ..grid.survey import first_look
from ..inputs.images import Photo
from ..ocr.ink import ink_of
from ..result import Result
from .marks import draw_mark

LONGEST_SIDE = 1000
_KIND_COLOURS = {"given": (20, 20, 20), "entry": (190, 70, 20), "notes": (170, 170, 170)}


def page_pictures(photo: Photo) -> Iterator[tuple[str, Pixels]]:
    """The stages that come before any puzzle is found, which are all there is to see of a refusal."""
    picture = photo.within(LONGEST_SIDE)
    yield "1-input", picture
    heat = first_look(photo.pixels)
    glow = cv2.resize(
        np.dstack([heat.centres, (heat.centres + heat.crossings) * 0.6, heat.crossings]), picture.shape[1::-1]
    )
    yield "2-crossings", cv2.addWeighted(picture, 0.35, glow, 255, 0, dtype=cv2.CV_8U)


def puzzle_pictures(photo: Photo, mesh: Mesh, result: Result) -> Iterator[tuple[str, Pixels]]:
    picture = photo.within(LONGEST_SIDE).copy()
    points = np.rint(mesh.scaled(picture.shape[1] / photo.size[0]).points).astype(np.int32)
    cv2.polylines(picture, [*points, *points.transpose(1, 0, 2).copy()], False, (40, 30, 225), 2, cv2.LINE_AA)
    cv2.circle(picture, points[0, 0].tolist(), 9, (50, 170, 0), -1, cv2.LINE_AA)
    yield "3-mesh", picture

    board = flatten(photo.pixels, mesh.scaled(photo.pixels.shape[1] / photo.size[0]))
    yield "4-board", board
    ink = np.clip(235 - 215 * ink_of(cut(board)), 0, 255).astype(np.uint8).transpose(0, 2, 3, 1)
    spaced = np.pad(ink, ((0, 0), (2, 2), (2, 2), (0, 0)), constant_values=255)
    yield "5-cells", np.vstack([np.hstack(list(row)) for row in spaced.reshape(9, 9, *spaced.shape[1:])])

    reading = np.full((9 * CROP, 9 * CROP, 3), 255, np.uint8)
    regular = Mesh(np.dstack(np.meshgrid(np.arange(10.0), np.arange(10.0))) * CROP - 0.5)
    for index, cell in enumerate(result.cells or ()):
        draw_mark(reading, regular, index, "wash", (0, 140, 245), 0.08 + min(2 * (1 - cell.confidence), 0.8))
        if cell.kind != "empty":
            draw_mark(reading, regular, index, cell.digit or "corner", _KIND_COLOURS[cell.kind])
    yield "6-reading", reading
