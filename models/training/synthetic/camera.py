"""From a flat page to a photo of it: bends, perspective, light, lens and sensor."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels

from .chance import Chance

_COARSE = 4
"""Bends are worked out at every fourth pixel and interpolated."""


@dataclass(frozen=True)
class View:
    """`centre` of the page goes to the photo's middle, `zoom` times as large.

    `tilt` is the angle in degrees between the lens and the page's normal, `roll` the turn in degrees, `bend` the
    height of folds and waves in cells of `cell` page pixels.
    """

    size: tuple[int, int]
    centre: tuple[float, float]
    zoom: float
    cell: float
    roll: float = 0.0
    tilt: float = 0.0
    bend: float = 0.0


def project(chance: Chance, page: Pixels, lattices: Sequence[Floats], view: View) -> tuple[Pixels, list[Floats]]:
    """The page on a table as `view` sees it, and where the lattices' points land."""
    width, height = view.size
    homography, bend = _homography(chance, view), _Bend.random(chance, view)
    columns, rows = (math.ceil(side / _COARSE) + 2 for side in view.size)
    x, y = np.meshgrid(*((np.arange(count) - 0.5) * _COARSE - 0.5 for count in (columns, rows)))
    flat = cv2.perspectiveTransform(np.dstack([x, y]), np.linalg.inv(homography))
    coarse = np.clip(flat + bend.shift(flat), -1e4, 1e4).astype(np.float32)
    sources = cv2.resize(coarse, None, fx=_COARSE, fy=_COARSE)[_COARSE : _COARSE + height, _COARSE : _COARSE + width]
    if view.zoom < 0.8:
        page = cv2.GaussianBlur(page, (0, 0), 0.35 / view.zoom)
    photo = _table(chance, width, height)
    cv2.remap(page, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, photo, cv2.BORDER_TRANSPARENT)
    if view.bend:
        relief = cv2.resize(bend.shading(flat).astype(np.float32), view.size)
        photo = lit(photo, relief)
    return photo, [cv2.perspectiveTransform(bend.undo(points), homography) for points in lattices]


def rescale(chance: Chance, page: Pixels, points: Floats, zoom: float) -> tuple[Pixels, Floats]:
    """Return a digital picture at another size, and where some points land in it."""
    width, height = round(page.shape[1] * zoom), round(page.shape[0] * zoom)
    method = cv2.INTER_AREA if chance.happens(0.8) else cv2.INTER_LINEAR
    factors = np.array([width, height]) / page.shape[1::-1]
    return cv2.resize(page, (width, height), interpolation=method), (points + 0.5) * factors - 0.5


def _homography(chance: Chance, view: View) -> Floats:
    axis = chance.choice((0, math.pi / 2, math.pi, -math.pi / 2)) + chance.gauss(0, 0.4)
    tilt, distance = math.radians(view.tilt), max(max(view.size) / view.zoom, 12 * view.cell) * chance.uniform(1, 1.6)
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / distance, 1]])
    to_origin = np.array([[1, 0, -view.centre[0]], [0, 1, -view.centre[1]], [0, 0, 1]])
    to_photo = np.array([[view.zoom, 0, view.size[0] / 2], [0, view.zoom, view.size[1] / 2], [0, 0, 1]])
    return np.asarray(to_photo @ _turn(math.radians(view.roll) - axis) @ lean @ _turn(axis) @ to_origin)


def _turn(angle: float) -> Floats:
    return np.array([[math.cos(angle), -math.sin(angle), 0], [math.sin(angle), math.cos(angle), 0], [0, 0, 1]])


@dataclass(frozen=True)
class _Bend:
    """Three waves and two sharp folds, each a function of the distance along one direction."""

    directions: Floats
    phases: Floats
    pushes: Floats
    shades: Floats

    @classmethod
    def random(cls, chance: Chance, view: View) -> _Bend:
        angles = np.array([chance.choice((0, math.pi / 2)) + chance.gauss(0, 0.35) for _ in range(5)])
        lengths = np.array([chance.uniform(1.3, 3.5) for _ in range(5)]) * view.cell
        directions = np.array([np.cos(angles), np.sin(angles)]) / lengths
        phases = chance.arrays.uniform(-3, 3, 5) - np.array(view.centre) @ directions
        pushes = chance.arrays.uniform(-0.6, 0.6, (5, 2)) * view.bend * view.cell
        return cls(directions, phases, pushes, chance.arrays.uniform(-0.4, 0.4, 5) * min(view.bend, 0.4))

    def shift(self, points: Floats) -> Floats:
        along = points @ self.directions + self.phases
        shapes = np.concatenate([np.sin(along[..., :3]), np.exp(-np.abs(along[..., 3:]))], axis=-1)
        return np.asarray(shapes @ self.pushes)

    def shading(self, points: Floats) -> Floats:
        along = points @ self.directions + self.phases
        folds = 2 * np.tanh(20 * along[..., 3:]) * np.exp(-np.abs(along[..., 3:]))
        return np.asarray(0.95 + np.concatenate([np.cos(along[..., :3]) / 2, folds], axis=-1) @ self.shades)

    def undo(self, points: Floats) -> Floats:
        flat = points
        for _ in range(20):
            flat = points - self.shift(flat)
        return flat


def _table(chance: Chance, width: int, height: int) -> Pixels:
    grain = cv2.resize(
        chance.field(height // chance.choice((2, 2, 16)) + 1, width // 2, chance.scale(1.5, 30)), (width, height)
    )
    table = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(table, (0, 0), (width, height), chance.colour(20, 190, 35), -1)
    return lit(table, 1 + grain * chance.scale(0.03, 0.35))


def lit(photo: Pixels, light: Floats) -> Pixels:
    """The photo multiplied by a (height, width) field of light."""
    return cv2.multiply(photo, cv2.merge([light.astype(np.float32)] * 3), dtype=cv2.CV_8U)


def shadowed(chance: Chance, photo: Pixels, depth: float) -> Pixels:
    """Under a shadow, such as a hand's, that takes `depth` of the light."""
    height, width = photo.shape[:2]
    edge = chance.field(height, width, max(height, width) / chance.uniform(1, 3)) * chance.scale(3, 60)
    return lit(photo, 1 - depth * np.clip(edge, 0, 1))


def blurred(photo: Pixels, sigma: float) -> Pixels:
    return cv2.GaussianBlur(photo, (0, 0), sigma) if sigma > 0.25 else photo


def shaken(chance: Chance, photo: Pixels, length: float) -> Pixels:
    reach, angle = math.ceil(length / 2), chance.uniform(0, math.pi)
    dx, dy = round(length / 2 * math.cos(angle)), round(length / 2 * math.sin(angle))
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    cv2.line(kernel, (reach - dx, reach - dy), (reach + dx, reach + dy), (1.0,))
    return cv2.filter2D(photo, -1, kernel / kernel.sum())


def noisy(chance: Chance, photo: Pixels, spread: float) -> Pixels:
    height, width = photo.shape[:2]
    grain = chance.field(height, width, chance.uniform(1, 2.2)) * spread
    tints = [grain + chance.field(height, width, 5) * spread * 0.4 for _ in range(2)]
    return cv2.add(photo, cv2.merge([tints[0], grain, tints[1]]), dtype=cv2.CV_8U)


def compressed(photo: Pixels, quality: int) -> Pixels:
    return np.asarray(
        cv2.imdecode(cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)
    )


def develop(chance: Chance, photo: Pixels, cell: float, harshness: float = 1.0) -> Pixels:
    """Random light, focus, noise and compression for a photo whose cells are `cell` pixels."""
    height, width = photo.shape[:2]
    light = 1 + chance.field(height, width, max(height, width) / 1.5) * chance.uniform(0, 0.13)
    if chance.happens(0.2 * harshness):  # Crumpled paper in raking light.
        light += np.abs(chance.field(height, width, max(cell * chance.scale(0.15, 1.5), 2))) * chance.uniform(
            -0.12, 0.1
        )
    photo = lit(photo, light)
    if chance.happens(0.3 * harshness):
        photo = shadowed(chance, photo, chance.uniform(0.15, 0.75))
    haze = chance.uniform(0, 0.6) if chance.happens(0.3 * harshness) else 0.0
    exposure = chance.triangular(1 - 0.75 * harshness, 1.15, 0.9)
    gains = [exposure * chance.scale(0.86, 1.14) for _ in range(3)]
    photo = cv2.transform(photo, np.column_stack([np.diag(gains) * (1 - haze), np.array(gains) * haze * 190]))
    photo = blurred(photo, cell * chance.scale(0.008, 0.035 + 0.055 * harshness))
    if chance.happens(0.12 * harshness):
        photo = shaken(chance, photo, cell * chance.uniform(0.05, 0.22))
    photo = noisy(chance, photo, chance.scale(0.6, 7) * exposure * (1 - haze))
    if chance.happens(0.3):  # Phones sharpen, which leaves halos.
        amount = chance.uniform(0.3, 1.3)
        photo = cv2.addWeighted(photo, 1 + amount, blurred(photo, chance.uniform(0.8, 2)), -amount, 0)
    return compressed(photo, chance.randint(round(70 - 45 * harshness), 95))
