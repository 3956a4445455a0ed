"""Paints marks on a picture in the grid's own frame, so that they follow the paper's bends and its way up."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from ...reading.detection.mesh import Mesh
from .mark import Mark, Shape
from .palette import Colour, Palette, sample_paper
from .sprites import clear_sum_corner, draw_halo, draw_sprite

_MAX_SPRITE_SIDE = 320
_OPACITIES: dict[Shape, float] = {"wash": 0.3, "cover": 0.92, "band": 0.3}
_WHITE: Colour = (255, 255, 255)
_INK: Colour = (30, 30, 30)
_HALO_CONTRASTS, _HALO_OPACITY = (55, 80), 0.85
"""A halo is strongest at the first contrast of a digit or a sign with its paper, and has faded out by the second."""
_LIGHT_INK = 150
"""An ink above this grey level gets a dark halo."""
_GREY_WEIGHTS = np.array([0.114, 0.587, 0.299])
_STRIDE = 0.05
"""A line is followed in steps of this many cells. A dash and a gap are a whole number of them."""
_ARROW_LENGTH = 0.17
_SUBPIXEL_BITS = 4


def paint_marks(picture: Pixels, mesh: Mesh, marks: Iterable[Mark], palette: Palette) -> None:
    """Paint marks in order, in place. The mesh must be in the picture's own frame."""
    for mark in marks:
        colour = palette[mark.role]
        if len(mark.points) > 1:
            _paint_line(picture, mesh, mark, colour)
        elif mark.points:
            _paint_spot(picture, mesh, mark, palette)
        elif mark.cell is not None:
            if mark.role == "paper":
                colour = sample_paper(picture, mesh, mark.cell) or colour
            _paint_in_cell(picture, mesh, mark.cell, mark, colour)


def paint_shape(
    picture: Pixels, mesh: Mesh, cell: int, shape: Shape, colour: Colour, text: str = "", opacity: float = 1
) -> None:
    """Paint one shape into a cell, in place."""
    sprite = draw_sprite(shape, text, _choose_side(mesh.cell_size))
    _stamp(picture, _get_corners(mesh, cell), sprite, colour, opacity)


def blend(region: Pixels, coverage: Floats, colour: Colour) -> None:
    """Lay a colour over a region, in place, as thickly as `coverage` says."""
    if region.size:
        paint = cv2.merge([np.full(coverage.shape, channel, np.uint8) for channel in colour])
        region[:] = cv2.blendLinear(region, paint, 1 - coverage, coverage)


def _paint_in_cell(picture: Pixels, mesh: Mesh, cell: int, mark: Mark, colour: Colour) -> None:
    corners, side = _get_corners(mesh, cell), _choose_side(mesh.cell_size)
    layers = [(draw_sprite(mark.shape, mark.text, side), colour, _OPACITIES.get(mark.shape, 1))]
    if mark.digit or mark.shape in ("ring", "dashed"):
        contrast = _measure_contrast(picture, mesh, cell, colour, counts_hue=mark.shape == "ring")
        if opacity := float(np.interp(contrast, _HALO_CONTRASTS, (_HALO_OPACITY, 0))):
            halo = _WHITE if np.dot(colour, _GREY_WEIGHTS) < _LIGHT_INK else _INK
            layers.insert(0, (draw_halo(mark.shape, mark.text, side), halo, opacity))
    for sprite, paint, opacity in layers:
        _stamp(picture, corners, clear_sum_corner(mark.shape, sprite) if mark.spares_sum else sprite, paint, opacity)


def _get_corners(mesh: Mesh, cell: int) -> Floats:
    row, column = mesh.positions[cell]
    return np.asarray(mesh.points[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]])


def _measure_contrast(picture: Pixels, mesh: Mesh, cell: int, ink: Colour, counts_hue: bool) -> float:
    """Return the levels between an ink and that quarter of a cell which is most like it.

    Digits and dashes must differ in brightness to be legible, but a ring stands out by its hue as well.
    """
    (x, y), reach = mesh.centres[cell].astype(int).tolist(), int(mesh.cell_size * 0.3) + 1
    step = max(reach // 6, 1)
    around = picture[max(y - reach, 0) : max(y + reach, 0) : step, max(x - reach, 0) : max(x + reach, 0) : step]
    if not around.size:
        return math.inf
    differences = around - np.array(ink)
    levels = np.abs(differences).max(axis=2) if counts_hue else np.abs(differences @ _GREY_WEIGHTS)
    # On so few pixels, sorting is ten times as fast as `np.quantile`.
    contrasts = np.sort(levels, axis=None)
    return float(contrasts[len(contrasts) // 4])


def _list_layers(mark: Mark, palette: Palette) -> list[tuple[Shape, Colour]]:
    """Return the sprites that make up a mark at a point, from the bottom up."""
    colour = palette[mark.role]
    if mark.shape in ("disc", "tile"):
        return [(mark.shape, colour), ("note", _WHITE)]
    if mark.shape in ("hoop", "struck"):
        return [("disc", _WHITE), (mark.shape, colour), ("note", _INK if mark.shape == "struck" else colour)]
    if mark.shape == "tag":
        return [("tile", colour), ("label", _WHITE)]
    if mark.shape == "label":
        return [("tile", palette["paper"]), ("label", colour)]
    return [(mark.shape, colour)]


def _paint_spot(picture: Pixels, mesh: Mesh, mark: Mark, palette: Palette) -> None:
    (x, y), reach = mark.points[0], np.array([-mark.size, mark.size]) / 2
    corners = mesh.locate(x + reach, y + reach)[[0, 0, 1, 1], [0, 1, 1, 0]]
    if mark.cell is None:
        # A label that would fall off a tightly cropped picture is moved onto it.
        shift = np.maximum(-corners.min(axis=0), 0) - np.maximum(corners.max(axis=0) - np.array(mesh.frame), 0)
        if mark.shape == "tag" and np.linalg.norm(shift) > mesh.cell_size * mark.size / 2:
            return  # The name of a row or a column would then hide a digit.
        corners += shift
    side = _choose_side(mesh.cell_size * mark.size)
    for shape, colour in _list_layers(mark, palette):
        _stamp(picture, corners, draw_sprite(shape, mark.text, side), colour)


def _paint_line(picture: Pixels, mesh: Mesh, mark: Mark, colour: Colour) -> None:
    points = np.array(mark.points, float)
    reached = np.concatenate([[0], np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()])
    head = min(_ARROW_LENGTH, reached[-1]) if mark.shape in ("arrow", "dashed arrow") else 0
    stops = np.append(np.linspace(0, reached[-1] - head, int((reached[-1] - head) / _STRIDE) + 2), reached[-1])
    columns, rows = (np.interp(stops, reached, points[:, axis]) for axis in (0, 1))
    pixels = mesh.locate(columns, rows).diagonal().T
    path, width = pixels[:-1], max(round(mesh.cell_size * mark.size), 1)
    if mark.shape == "band":
        left, top = np.maximum(path.min(axis=0) - width, 0).astype(int).tolist()
        right, bottom = np.maximum(path.max(axis=0) + width, 0).astype(int).tolist()
        region = picture[top:bottom, left:right]
        if region.size:
            painted = region.copy()
            _stroke(painted, [path - (left, top)], colour, width)
            region[:] = cv2.addWeighted(painted, _OPACITIES["band"], region, 1 - _OPACITIES["band"], 0)
        return
    is_dashed = mark.shape in ("dashed line", "dashed arrow")
    dash, period = (2, 4) if width > 1 else (1, 2)
    pieces = [path[start : start + dash + 1] for start in range(0, len(path) - 1, period)] if is_dashed else [path]
    _stroke(picture, pieces, colour, width)
    if head:
        base, tip = pixels[-2:]
        sideways = (tip - base)[::-1] * (0.45, -0.45)
        triangle = _to_fixed_point(np.array([tip, base + sideways, base - sideways]))
        cv2.fillConvexPoly(picture, triangle, colour, cv2.LINE_AA, _SUBPIXEL_BITS)


def _stroke(picture: Pixels, paths: list[Floats], colour: Colour, width: int) -> None:
    cv2.polylines(picture, list(map(_to_fixed_point, paths)), False, colour, width, cv2.LINE_AA, _SUBPIXEL_BITS)


def _to_fixed_point(points: Floats) -> np.ndarray[tuple[int, ...], np.dtype[np.int32]]:
    return np.ascontiguousarray(np.rint(points * (1 << _SUBPIXEL_BITS)), np.int32)


def _choose_side(pixels: float) -> int:
    return min(max(round(pixels * 1.15), 12), _MAX_SPRITE_SIDE)


def _stamp(picture: Pixels, corners: Floats, sprite: Floats, colour: Colour, opacity: float = 1) -> None:
    """Paint a square sprite between four corners of the picture, which run clockwise from its top left."""
    square = _list_corners(-0.5, -0.5, len(sprite), len(sprite))
    homography = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
    # A digit fills a fifth of its square, so only the part of the picture under its ink is worked on.
    x, y, width, height = cv2.boundingRect((sprite > 0).view(np.uint8))
    inked = cv2.perspectiveTransform(_list_corners(x - 1, y - 1, width + 1, height + 1)[None], homography)[0]
    left, top = np.maximum(np.floor(inked.min(axis=0)), 0).astype(int).tolist()
    right, bottom = np.maximum(np.ceil(inked.max(axis=0)) + 1, 0).astype(int).tolist()
    region = picture[top:bottom, left:right]
    if region.size:
        into_region = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ homography
        blend(region, cv2.warpPerspective(sprite, into_region, region.shape[1::-1]) * opacity, colour)


def _list_corners(left: float, top: float, width: float, height: float) -> Floats:
    right, bottom = left + width, top + height
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)
