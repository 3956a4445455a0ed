"""Makes a page of a PDF out of a picture with its answers drawn in."""

import io
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np

from ...answers.answer import Answer
from ...inputs.arrays import Pixels
from ...inputs.photo import Photo
from ...reading.detection.mesh import Mesh, frame_of
from ..overlays.overlay import draw_overlay
from ..saving import encode_picture
from .document import Document
from .styles import PAPERS, PagePicture, Patches

MAX_SIDE = 3508
"""The most pixels along a page, which is A4 at 300 dots an inch."""
_MARGIN, _LEGEND_ROOM = 0.55, 0.7
"""The paper that counts as a puzzle's own, in cells: room for labels beside the grid, and for a legend below it."""
_PATCH_QUALITY = 80
_PATCH_RIM = 4
"""The pixels of photo that a patch keeps outside its mask, so that a viewer's smoothing shows no seam."""


def draw_answers(picture: Pixels, answers: Sequence[tuple[Mesh, Answer]]) -> Pixels:
    """Return a copy of a page with several answers drawn in, each with its own legend under its own grid."""
    page = picture.copy()
    for mesh, answer in answers:
        mesh = mesh.resized_to(frame_of(page))
        points = mesh.points.reshape(-1, 2)
        left, top = np.maximum(points.min(axis=0) - _MARGIN * mesh.cell_size, 0).astype(int).tolist()
        right, bottom = (points.max(axis=0) + np.array([_MARGIN, _LEGEND_ROOM]) * mesh.cell_size).astype(int).tolist()
        own = page[top:bottom, left:right]
        own[:] = draw_overlay(own, replace(mesh, points=mesh.points - (left, top), frame=frame_of(own)), answer)
    return page


def make_page(overlay: Pixels, photo: Photo | None) -> PagePicture:
    """Return an overlay as a page. A PDF's page keeps its size, and any other picture fits on A4.

    A photo and what is painted on it are kept apart, so that the dozens of pages of a walkthrough share one photo.
    """
    width, height = pixels = frame_of(overlay)
    scale = min(max(PAPERS["a4"]) / max(width, height), min(PAPERS["a4"]) / min(width, height))
    size = width * scale, height * scale
    if photo is None:
        return PagePicture(encode_picture(overlay, ".jpg"), pixels, size)
    bare = photo.full if pixels == photo.size else photo.shrink_to(max(pixels))
    patches = _cut_patches(overlay, bare)
    return PagePicture(encode_picture(bare, ".jpg"), pixels, photo.paper_size or size, photo.profile, patches)


def encode_pdf(overlays: Iterable[Pixels], photo: Photo | None) -> bytes:
    """Return a PDF with one overlay to a page."""
    content = io.BytesIO()
    with closing(Document("Sudoku")) as document:
        for overlay in overlays:
            document.add_picture(make_page(overlay, photo))
        document.write(content)
    return content.getvalue()


def _cut_patches(overlay: Pixels, bare: Pixels) -> Patches:
    """Return the parts of an overlay that differ from the bare photo. The rest is left flat, which takes no room."""
    square = np.ones((2 * _PATCH_RIM + 1, 2 * _PATCH_RIM + 1), np.uint8)
    unchanged = cv2.inRange(cv2.absdiff(overlay, bare), np.zeros(3), np.zeros(3))
    painted = cv2.morphologyEx(cv2.bitwise_not(unchanged), cv2.MORPH_CLOSE, square)
    flat = np.full_like(overlay, np.median(overlay[::8, ::8], axis=(0, 1)))
    patches = cv2.copyTo(overlay, cv2.dilate(painted, square), flat)
    _, jpeg = cv2.imencode(".jpg", patches, [cv2.IMWRITE_JPEG_QUALITY, _PATCH_QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1])
    return Patches(jpeg.tobytes(), zlib.compress(np.packbits(painted == 0, axis=1).tobytes()))
