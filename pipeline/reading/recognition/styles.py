"""Tells an app's entries from its clues, by comparing the colour, weight and shade of every cell with every other.

Which style means a clue differs from app to app, and highlights cut across both. So the network only parts the
digits in two and says how likely each part is to be the player's. The rules have the last word.
"""

import math

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Ints, Pixels
from ...puzzle.layout import CLASSIC, Layout
from ..detection.flattening import CELL, MARGIN, cut_cells, flatten
from ..detection.mesh import Mesh
from ..network import Network

CELLS = len(CLASSIC.cells)
"""The network takes this many cells, since OpenCV 4 needs their number fixed. Those of a smaller grid are repeated."""
LOOKS = 20
"""The measurements of one cell's look."""
OWN_FEATURES = LOOKS + 11
PAIR_FEATURES = 2 * LOOKS + 7
_EDGE = MARGIN + CELL // 7
"""The pixels round a crop that may hold a ruled line or a tile's edge."""
_CORE_PIXELS = 10
"""A digit's colour is that of its strongest pixels, which its soft edges do not dilute."""
_FINEST_DIFFERENCE = 0.004
_SHIFTS = (-1 / (3 * CELL), 0, 1 / (3 * CELL))
"""A thin stroke's colour depends on how it falls on the pixels, so looks are averaged over these shifts, in cells."""

_STYLES = Network("styles.onnx")


def measure_looks(cells: Pixels) -> Floats:
    """Return (n, LOOKS) for (n, CROP, CROP, 3) cell images: the colours of ground and digit, and the digit's build."""
    inner = cells[:, _EDGE:-_EDGE, _EDGE:-_EDGE].astype(np.float32) / 255
    count, side = inner.shape[:2]
    pixels = inner.reshape(count, -1, 3)
    # The corners differ from the ground next to the digit where the digit sits on a disc.
    ground = np.median(pixels[:, ::3], axis=1)
    corners = np.median(inner[:, [0, 1, -2, -1]][:, :, [0, 1, -2, -1]].reshape(count, -1, 3), axis=1)
    contrast = np.linalg.norm(inner - ground[:, None, None], axis=3)
    contrast *= np.linalg.norm(inner - corners[:, None, None], axis=3) > 0.3 * contrast
    strongest = np.argpartition(contrast.reshape(count, -1), -_CORE_PIXELS)[:, -_CORE_PIXELS:]
    ink = np.take_along_axis(pixels, strongest[..., None], axis=1).mean(axis=1)
    peak = np.linalg.norm(ink - ground, axis=1) + 0.02

    body = np.clip(contrast / peak[:, None, None] - 0.12, 0, 1).astype(np.float32) + 1e-5
    mass = body.sum(axis=(1, 2))
    tall = body.reshape(-1, side)
    outline = np.hypot(cv2.Sobel(tall, -1, 1, 0), cv2.Sobel(tall, -1, 0, 1)).reshape(count, -1).sum(axis=1) / 8 + 1
    steps = np.arange(side) / side - 0.5
    x, y = body.sum(axis=1) @ steps / mass, body.sum(axis=2) @ steps / mass
    width = np.sqrt(body.sum(axis=1) @ steps**2 / mass - x**2 + 1e-4)
    height = np.sqrt(body.sum(axis=2) @ steps**2 / mass - y**2 + 1e-4)
    slant = (body @ steps @ steps / mass - x * y) / height**2

    # Brightness and two hues are kept apart, since a change of one says something else than a change of another.
    opponents = np.array([[1 / 3, 1, 0], [1 / 3, -1, -1], [1 / 3, 0, 1]], np.float32)
    ink_over_ground = np.log((ink.mean(axis=1) + 0.1) / (ground.mean(axis=1) + 0.1))
    opacity = (ink - ground).mean(axis=1) / (
        np.where(ink_over_ground > 0, 1.1 - ground.mean(axis=1), ground.mean(axis=1) + 0.1)
    )
    builds = np.log([mass / 60, mass * peak / 40, 2 * mass / outline, peak, 6 * height, 8 * width]).T / 2
    colours = [ground @ opponents, corners @ opponents, ink @ opponents]
    return np.column_stack([*colours, ink_over_ground / 2, opacity, builds, slant / 2, x, y]).astype(np.float32)


def describe_grid(looks: Floats, digits: Ints) -> Floats:
    """Return the network's (OWN_FEATURES + PAIR_FEATURES, CELLS, CELLS) input, given each typeset digit or 0."""
    count, written = len(digits), digits > 0
    layout = Layout.of_size(math.isqrt(count))
    # A blank has a ground, and nothing else to compare.
    looks = np.where(written[:, None] | (np.arange(LOOKS) < 6), looks, 0).T
    same_row, same_column, same_box = (
        _compare(np.array(groups)) for groups in (*zip(*map(layout.position, layout.cells), strict=True), layout.box_of)
    )
    same_digit = _compare(digits) & written
    clashes = (same_digit & (same_row | same_column | same_box)).sum(axis=1) > 1
    differences = looks[:, :, None] - looks[:, None, :]
    differences[6:] *= written & written[:, None]
    features = np.empty((OWN_FEATURES + PAIR_FEATURES, count, count), np.float32)
    features[:OWN_FEATURES] = np.vstack([looks, written, clashes, digits == np.arange(1, 10)[:, None]])[:, :, None]
    # The logarithm tells a screenshot's exact sameness from the faintest of differences.
    signed, sizes, relations = np.split(features[OWN_FEATURES:], [LOOKS, 2 * LOOKS])
    signed[:], sizes[:] = np.clip(4 * differences, -2, 2), np.log1p(np.abs(differences) / _FINEST_DIFFERENCE) / 2
    relations[:5] = same_row, same_column, same_box, same_digit, np.eye(count)
    relations[5], relations[6] = written, clashes
    if count == CELLS:
        return features
    repeated = np.arange(CELLS) % count
    return features[:, repeated[:, None], repeated]


def part_styles(picture: Pixels, mesh: Mesh, digits: Ints) -> tuple[Floats, Floats]:
    """Return each typeset digit's log-odds of having the second style, and three logits for what that means.

    The second style is the player's, or the first is, or all the digits are clues.
    """
    crops = (cut_cells(flatten(picture, mesh.shifted(shift, shift))) for shift in _SHIFTS)
    looks = np.mean([measure_looks(cells) for cells in crops], axis=0)
    output = _STYLES.run(describe_grid(looks, digits)[None])
    return output[: len(digits), 0], output[0, 1:]


def _compare(values: Ints) -> Flags:
    return np.asarray(values[:, None] == values)
