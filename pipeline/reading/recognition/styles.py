"""Tells an app's entries from its clues, by comparing the colour, weight and shade of every cell with every other.

Which style means a clue differs from app to app, and highlights cut across both. So the network only parts the
digits in two and says how likely each part is to be the player's. The rules have the last word.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Ints, Pixels
from ...puzzle.layout import Layout
from ...puzzle.units import Unit
from ..detection.flattening import CELL, MARGIN, cut_cells, flatten
from ..detection.mesh import Mesh
from ..network import Network
from .evidence import Evidence, softmax

_logger = logging.getLogger(__name__)

MIN_SCREEN = 0.01
"""From this probability of being an app's, a grid's digits are compared for style. A photo of a screen can be nearly
as low as this, and photos of paper are lower still."""
REFERENCES = 81
"""Each cell is compared with this many, since OpenCV 4 lets only the first axis of an input vary."""
LOOKS = 20
"""The measurements of one cell's look."""
_GROUND_LOOKS = 6
"""The first of them, which describe the cell's background."""
OWN_FEATURES = LOOKS + 18
FEATURES = OWN_FEATURES + 2 * LOOKS + 7
"""A pair of cells is described by the first one's own features, by their differences, and by how they are related."""
IS_ITSELF = FEATURES - 3
"""The feature that is 1 where a cell is paired with itself."""
_EDGE = MARGIN + CELL // 7
"""The pixels round a crop that may hold a ruled line or a tile's edge."""
_CORE_PIXELS = 10
"""A digit's colour is that of its strongest pixels, which its soft edges do not dilute."""
_FINEST_DIFFERENCE = 0.004
_GROUND_REACHES, _INK_REACH = (0.015, 0.05), 0.1
"""Two grounds are the same, or near, within these shares of the range from black to white, and two inks within this."""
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


def describe_grid(looks: Floats, digits: Ints, layout: Layout, references: Ints) -> Floats:
    """Return the network's (cells, 1, references, FEATURES) input: each cell beside each of the reference cells.

    `digits` has each typeset digit, and 0 for any other cell.
    """
    written, is_same = digits > 0, (digits[:, None] == digits) & (digits > 0)
    in_units = [_share_unit(units, len(digits)) for units in (layout.rows, layout.columns, layout.boxes)]
    clashes = (is_same & np.any(in_units, axis=0)).sum(axis=1) > 1
    # A blank has a ground, and nothing else to compare.
    looks = np.where(written[:, None] | (np.arange(LOOKS) < _GROUND_LOOKS), looks, 0).T.astype(np.float32)
    differences = looks[:, :, None] - looks[:, None, references]
    differences[_GROUND_LOOKS:] *= written[:, None] & written[references]
    # The network knows the usual build of each of the digits 1 to 9, and of no other symbol.
    names = (digits == np.arange(1, 10)[:, None]) & (layout.has_numbers and layout.size <= 9)
    features = np.empty((FEATURES, len(digits), len(references)), np.float32)
    features[:OWN_FEATURES] = np.vstack([looks, written, clashes, names, _count_look_alikes(looks, digits)])[:, :, None]
    # The logarithm tells a screenshot's exact sameness from the faintest of differences.
    signed, sizes, relations = np.split(features[OWN_FEATURES:], [LOOKS, 2 * LOOKS])
    signed[:], sizes[:] = np.clip(4 * differences, -2, 2), np.log1p(np.abs(differences) / _FINEST_DIFFERENCE) / 2
    relations[:4] = [relation[:, references] for relation in (*in_units, is_same)]
    features[IS_ITSELF] = np.arange(len(digits))[:, None] == references
    relations[5], relations[6] = written[references], clashes[references]
    return features.transpose(1, 2, 0)[:, None]


def add_styles(evidence: Evidence, picture: Pixels, mesh: Mesh) -> Evidence:
    """Return the evidence with its digits parted by style, if it may be an app's. A figure is parted as a whole."""
    digits = (evidence.digits.argmax(axis=1) + 1) * (evidence.written > 0.5)
    if evidence.screen[0] <= MIN_SCREEN or not digits.any():
        return evidence
    crops = (cut_cells(flatten(picture, mesh.shifted(shift, shift)))[mesh.has_cell.ravel()] for shift in _SHIFTS)
    looks = np.mean([measure_looks(cells) for cells in crops], axis=0)
    output = _STYLES.run(describe_grid(looks, digits, evidence.layout, _choose_references(len(digits))))
    split = output[:, 0] * (digits > 0)
    _logger.info("The grid may be an app's, with %d digits in a second style.", (split > 0).sum())
    return replace(evidence, style_split=split, style_meanings=softmax(output[0, 1:]))


def _count_look_alikes(looks: Floats, digits: Ints) -> Floats:
    """Return (7, cells): how many blanks and digits share a cell's ground or its ink, going by (LOOKS, cells).

    A shade that marks the clues is one that no blank has, even under a highlight, and a mistake's colour is rare.
    """
    written, others = digits > 0, 1 - np.eye(len(digits), dtype=np.float32)
    ground_gaps, ink_gaps = (
        np.square(colours[:, :, None] - colours[:, None]).sum(axis=0) for colours in (looks[:3], looks[6:9])
    )
    same, near = (np.exp(-ground_gaps / reach**2) * others for reach in _GROUND_REACHES)
    same_ink = np.exp(-ink_gaps / _INK_REACH**2) * others * written[:, None]
    same_digit = (digits[:, None] == digits) & written
    counts = [same @ ~written, near @ ~written, same @ written, near @ written, same_ink @ written]
    in_9x9 = np.log1p(np.array(counts) * REFERENCES / len(digits)) / 2
    one_digit_share = (near * same_digit).sum(axis=1) / (near @ written + 0.5)
    nearest_blank = np.sqrt(np.where(written, 1, ground_gaps + 1 - others).min(axis=1))
    return np.vstack([in_9x9, one_digit_share, np.log1p(nearest_blank / _FINEST_DIFFERENCE) / 3])


def _choose_references(count: int) -> Ints:
    """Return every cell of a 9x9, a smaller grid's cells several times over, or cells spread over a larger one."""
    return np.arange(REFERENCES) * count // REFERENCES


def _share_unit(units: Iterable[Unit], count: int) -> Flags:
    """Return (count, count): whether two cells lie together in one of some units."""
    together = np.zeros((count, count), bool)
    for unit in units:
        together[np.ix_(unit.cells, unit.cells)] = True
    return together
