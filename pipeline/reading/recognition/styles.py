"""Tells an app's entries from its clues, by comparing the colour, weight and shade of every cell with every other.

Which style means a clue differs from app to app, and highlights cut across both. So the network only parts the
digits in two and says how likely each part is to be the player's. The rules have the last word.
"""

import logging
import math
from dataclasses import replace
from functools import lru_cache, partial

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Ints, Pixels
from ...puzzle.layout import Layout
from ...puzzle.validator import find_clashes
from ..detection.flattening import cut_cells, flatten
from ..detection.mesh import Mesh
from ..network import Network
from .evidence import Evidence, softmax

_logger = logging.getLogger(__name__)

MIN_SCREEN = 0.001
"""From this probability of being an app's, a grid's digits are compared for style. A photo of a screen can be as low as
0.004, and hardly one photo of paper in a hundred reaches this."""
REFERENCES = 81
"""Each cell is compared with this many, since OpenCV 4 lets only the first axis of an input vary."""
STYLE_CELL = 60
"""The pixels to a cell. With the reader's fewer, a thin black stroke would look like a broad grey one."""
LOOKS = 22
"""The measurements of one cell's look."""
_GROUND_LOOKS = 6
"""The first of them, which describe the cell's background."""
OWN_FEATURES = LOOKS + 18
PAIR_FEATURES = 14
"""A pair of cells is described by how the two are related, and by how far apart their looks are."""
IS_ITSELF = 0
"""The feature that is 1 where a cell is paired with itself."""
_COMPARED_LOOKS = (slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 11), *(slice(at, at + 1) for at in (12, 13, 15, 17)))
"""The colours of the ground, the corners and the ink, then the ink's hue, opacity, mass, thickness and height."""
SPLITS = 2
"""The network offers this many ways to part the digits in two, since a picture may show more than one."""
_EDGE = STYLE_CELL // 7
"""The pixels at a cell's edge that may hold a ruled line or a tile's edge."""
_BATCH_CELLS = 27
"""A whole grid at once would take more memory than any other stage, and a browser never gives that back."""
_CORE_PIXELS = 16
"""A digit's colour is that of its strongest pixels, which its soft edges do not dilute."""
_FINEST_DIFFERENCE = 0.004
_GROUND_REACHES, _INK_REACH = (0.015, 0.05), 0.1
"""Two grounds are the same, or near, within these shares of the range from black to white, and two inks within this."""

_STYLES = Network("styles.onnx")


def measure_looks(board: Pixels) -> Floats:
    """Return (cells, LOOKS) for a flat board with no margin: the colours of ground and digit, and the digit's build."""
    cells = cut_cells(board, STYLE_CELL)[:, _EDGE:-_EDGE, _EDGE:-_EDGE]
    batches = np.array_split(cells, math.ceil(len(cells) / _BATCH_CELLS))
    return np.concatenate([_measure_cells(batch) for batch in batches])


def _measure_cells(cells: Pixels) -> Floats:
    count, side = cells.shape[:2]
    planes = cells.transpose(0, 3, 1, 2).astype(np.float32, order="C") / 255
    # The corners differ from the ground next to the digit where the digit sits on a disc.
    ground = np.median(planes[:, :, 1::3, 1::3].reshape(count, 3, -1), axis=2)
    corners = np.median(planes[:, :, [0, 1, -2, -1]][..., [0, 1, -2, -1]].reshape(count, 3, -1), axis=2)
    pixels = planes.reshape(count, 3, -1)
    marks = pixels - ground[..., None]
    contrast = _measure_lengths(marks)
    contrast *= _measure_lengths(pixels - corners[..., None]) > 0.3 * contrast
    strongest = np.argpartition(contrast, -_CORE_PIXELS)[:, None, -_CORE_PIXELS:]
    ink = np.take_along_axis(pixels, strongest, axis=2).mean(axis=2)
    peak = np.linalg.norm(ink - ground, axis=1) + 0.02
    body = np.clip(contrast / peak[:, None] - 0.12, 0, 1) + 1e-5
    # A JPEG smears a thin stroke's hue, which the whole digit still shows.
    tint = np.einsum("ncp,np->nc", marks, body) / (np.einsum("np,np->n", contrast, body)[:, None] + 0.1)

    # Brightness and two hues are kept apart, since a change of one says something else than a change of another.
    opponents = np.array([[1 / 3, 1, 0], [1 / 3, -1, -1], [1 / 3, 0, 1]], np.float32)
    ink_level, ground_level = ink.mean(axis=1), ground.mean(axis=1)
    ink_over_ground = np.log((ink_level + 0.1) / (ground_level + 0.1))
    opacity = (ink_level - ground_level) / np.where(ink_over_ground > 0, 1.1 - ground_level, ground_level + 0.1)
    colours = [ground @ opponents, corners @ opponents, ink @ opponents, tint @ opponents[:, 1:]]
    builds = _measure_builds(body.reshape(count, side, side), peak)
    return np.column_stack([*colours, ink_over_ground / 2, opacity, builds]).astype(np.float32)


def _measure_lengths(colours: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ncp,ncp->np", colours, colours)))


def _measure_builds(body: Floats, peak: Floats) -> Floats:
    """Return (cells, 9): each digit's area, amount of ink, thickness, strength, height, width, slant and place."""
    count, side = body.shape[:2]
    mass, tall = body.sum(axis=(1, 2)), body.reshape(-1, side)
    across, down = cv2.Sobel(tall, -1, 1, 0), cv2.Sobel(tall, -1, 0, 1)
    outline = np.sqrt(across * across + down * down).reshape(count, -1).sum(axis=1) / 8 + 1
    steps = np.arange(side, dtype=np.float32) / side - 0.5
    columns, rows = body.sum(axis=1) / mass[:, None], body.sum(axis=2) / mass[:, None]
    x, y = columns @ steps, rows @ steps
    width, height = np.sqrt(columns @ steps**2 - x**2 + 1e-4), np.sqrt(rows @ steps**2 - y**2 + 1e-4)
    slant = (body @ steps @ steps / mass - x * y) / height**2
    sizes = np.log([mass / 140, mass * peak / 90, 1.3 * mass / outline, peak, 6 * height, 8 * width]) / 2
    return np.column_stack([*sizes, slant / 2, x, y])


def describe_grid(looks: Floats, digits: Ints, layout: Layout, references: Ints, shows_clashes: bool = True) -> Floats:
    """Return the network's input, a row for each cell: its own features, then those of its pair with each reference.

    `digits` has each full-size digit, and 0 for any other cell.
    """
    written, is_same = digits > 0, (digits[:, None] == digits) & (digits > 0)
    in_units = _tabulate_shared_units(layout)
    if not shows_clashes:
        is_same &= ~in_units.any(axis=0) | np.eye(len(digits), dtype=bool)
    clashes = (is_same & in_units.any(axis=0)).sum(axis=1) > 1
    # A blank has a ground, and nothing else to compare.
    looks = np.where(written[:, None] | (np.arange(LOOKS) < _GROUND_LOOKS), looks, 0).T.astype(np.float32, order="C")
    # The network knows the usual build of each of the digits 1 to 9, and of no other symbol.
    names = (digits == np.arange(1, 10)[:, None]) & (layout.has_numbers and layout.size <= 9)
    own = np.vstack([looks, written, clashes, names, _count_look_alikes(looks, digits)]).T
    relations = [np.eye(len(digits), dtype=bool), *in_units, is_same, written[:, None] & written]
    gaps = np.abs(looks[:, :, None] - looks.take(references, axis=1)[:, None])
    # The logarithm tells a screenshot's exact sameness from the faintest of differences.
    distances = np.log(1 + np.array([gaps[part].sum(axis=0) for part in _COMPARED_LOOKS]) / _FINEST_DIFFERENCE) / 2
    pairs = np.concatenate([np.take(relations, references, axis=2), distances])
    return np.hstack([own, pairs.transpose(1, 2, 0).reshape(len(digits), -1)], dtype=np.float32)


def add_styles(evidence: Evidence, picture: Pixels, mesh: Mesh) -> Evidence:
    """Return the evidence with its digits parted by style, if it may be an app's. A figure is parted as a whole."""
    digits = evidence.seen_digits
    if evidence.screen[0] <= MIN_SCREEN or not digits.any():
        return evidence
    looks = measure_looks(flatten(picture, mesh, STYLE_CELL, 0))[mesh.has_cell.ravel()]
    describe = partial(describe_grid, looks, digits, evidence.layout, _choose_references(len(digits)))
    output = _STYLES.run(describe()[:, None])
    splits, meanings = output[:, :SPLITS].T * (digits > 0), softmax(output[0, SPLITS:])
    if find_clashes(evidence.layout, digits.tolist()):
        # The network takes a clash for a sign of the player's work. If every digit is a clue, the clash is a misreading
        # instead, and decoding counts the cost of that itself.
        all_clues = softmax(_STYLES.run(describe(shows_clashes=False)[:, None])[0, SPLITS:])[-1]
        meanings = np.append((1 - all_clues) * softmax(output[0, SPLITS:-1]), all_clues)
    _logger.info("The grid may be an app's, so its digits are compared for style.")
    return replace(evidence, style_split=splits, style_meanings=meanings)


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


@lru_cache
def _tabulate_shared_units(layout: Layout) -> Flags:
    """Return (3, cells, cells): whether two cells lie together in a row, in a column and in a box."""
    together = np.zeros((3, len(layout.cells), len(layout.cells)), bool)
    for table, units in zip(together, (layout.rows, layout.columns, layout.boxes), strict=True):
        for unit in units:
            table[np.ix_(unit.cells, unit.cells)] = True
    return together
