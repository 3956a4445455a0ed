"""Makes the reader's input: a wide view of each cell, a close-up of its ink, and some measurements of that ink.

A change to what this computes needs the reader retrained.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Pixels
from ..detection.flattening import CELL
from ..network import fold_pixels
from .ink import measure_ink

VIEW_MARGIN = 8
"""The pixels kept round each cell. They show a digit that strays over a line, and a line that something hides."""
_CROP = CELL + 2 * VIEW_MARGIN
WIDE, CLOSE_UP, MEASUREMENTS = _CROP // 2, 32, 16
"""The sides of the two views in pixels, and the number of measurements."""
_INK_MEASUREMENTS = [0, 6, 7]
"""Where `make_views` puts the ink's darkness, its blue against its green, and its red against its green."""
_BATCH_CELLS = 27
"""A whole grid at once would take megabytes more, which a browser never gives back."""
_NOISE = 0.35
"""What has less than this share of the strength of a cell's ink is taken for the paper's noise."""
_OFFSETS = np.arange(_CROP, dtype=np.float32) - (_CROP - 1) / 2
_FADE = np.clip((0.42 - np.abs(_OFFSETS) / CELL) / 0.1, 0, 1)
_RADII = np.hypot(_OFFSETS, _OFFSETS[:, None]) / CELL
_WINDOW = np.outer(_FADE, _FADE) * np.clip((0.47 - _RADII) / 0.2, 0, 1)
"""This is 1 in the middle of a cell. It fades to 0 before the ruled lines, and the sums and marks in the corners."""
_MIDDLE = _WINDOW**2 * np.exp(-0.5 * (_RADII / 0.24) ** 2)
"""The strength of a cell's ink is judged nearer the middle still, or a printed sum would outshine a digit in pencil."""
_CLOSE_UP_FADE = np.clip((CLOSE_UP / 2 - 1 - np.abs(np.arange(CLOSE_UP) - (CLOSE_UP - 1) / 2)) / 3, 0, 1)
_CLOSE_UP_WINDOW = np.outer(_CLOSE_UP_FADE, _CLOSE_UP_FADE**2).astype(np.float32)

Distortion = tuple[tuple[float, float], tuple[float, float]]
"""The rows of a matrix that turns, slants or stretches every close-up about its centre."""
UNDISTORTED: Distortion = ((1, 0), (0, 1))


class Views(NamedTuple):
    """What the reader is shown of the n cells of one grid. Ink is 0 on paper and about 1 on print."""

    wide: Floats
    """(n, 3, WIDE, WIDE): the whole cell and its surroundings, in colour."""
    close_ups: Floats
    """(n, 1, CLOSE_UP, CLOSE_UP): the ink in the cell's middle, centred and brought to one size and strength."""
    measurements: Floats
    """(n, MEASUREMENTS): what the close-up has evened out, the cell's ground, and how like other cells it is."""

    @property
    def inks(self) -> Floats:
        """(n, 3): the measurements that tell one pen from another, which are darkness and the two hues."""
        return self.measurements[:, _INK_MEASUREMENTS]

    def pack(self, expects_any_symbol: bool) -> Floats:
        """Return the network's input, which is one row for each cell.

        Unless it `expects_any_symbol`, the network takes a letter or a number above 9 for something foreign.
        """
        views = (fold_pixels(view).reshape(len(view), -1) for view in (self.wide, self.close_ups))
        return np.hstack(
            [*views, self.measurements, np.full((len(self.wide), 1), expects_any_symbol)], dtype=np.float32
        )


def make_views(cells: Pixels, distortion: Distortion = UNDISTORTED) -> Views:
    """Return the views of a whole grid's (n, side, side, 3) BGR cell images, which have VIEW_MARGIN round them."""
    ink = measure_ink(cells, VIEW_MARGIN)
    batches = np.array_split(ink.planes, math.ceil(len(cells) / _BATCH_CELLS))
    looks = zip(*(_look_closely(batch, distortion) for batch in batches), strict=True)
    close_ups, of_ink, is_inverted = map(np.concatenate, looks)
    strokes = _isolate_strokes(close_ups)
    crispness = np.linalg.norm(strokes, axis=1)
    measurements = [
        *(of_ink, 2 * np.log(crispness / 3 + 0.1), is_inverted, 4 * ink.grounds),
        *_measure_twins(strokes / (crispness[:, None] + 1e-6)),
        np.full(len(cells), np.log(ink.contrast) + 1),
    ]
    wide = cv2.resize(ink.planes.reshape(-1, _CROP), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return Views(
        wide.reshape(-1, 3, WIDE, WIDE),
        close_ups[:, None],
        np.clip(np.column_stack(measurements), -4, 4).astype(np.float32),
    )


def _look_closely(planes: Floats, distortion: Distortion) -> tuple[Floats, Floats, Flags]:
    """Return some cells' close-ups, the strength, size, place and hues of their ink, and whether it is light."""
    grey = planes.mean(axis=1)
    # An app may turn a single digit white on a strong highlight.
    middle = grey * _MIDDLE
    darkest, lightest = middle.max(axis=(1, 2)), -middle.min(axis=(1, 2))
    is_inverted = lightest > 2 * darkest + 0.1
    grey[is_inverted] *= -1
    strength = np.maximum(1.12 * np.where(is_inverted, lightest, darkest), 0.1)
    grey /= strength[:, None, None]
    for cell in np.flatnonzero(is_inverted):
        grey[cell] = _erase_surround(grey[cell])

    # The body is the ink without the paper's noise, as a distribution over the cell's pixels.
    body = (np.clip(grey - _NOISE, 0, 0.5) + 1e-5) * _WINDOW
    mass = body.sum(axis=(1, 2))
    columns, rows = body.sum(axis=1) / mass[:, None], body.sum(axis=2) / mass[:, None]
    x, y = (columns * _OFFSETS).sum(axis=1), (rows * _OFFSETS).sum(axis=1)
    width = np.sqrt(np.maximum((columns * _OFFSETS**2).sum(axis=1) - x**2, 1))
    height = np.sqrt(np.maximum((rows * _OFFSETS**2).sum(axis=1) - y**2, 1))
    close_ups = _take_close_ups(grey, x, y, np.maximum(width, height), distortion)

    blue, green, red = np.einsum("nchw,nhw->cn", planes, body) / (mass * strength)
    darkness = np.maximum(strength * np.einsum("nhw,nhw->n", np.minimum(grey, 1.5), body) / mass, 0.07)
    measurements = [
        *(np.log(darkness) + 0.8, np.log(mass + 1) - 4, 2 * np.log(height / 6), 2 * np.log(width / 4), x / 4, y / 4),
        *(4 * (blue - green), 4 * (red - green)),
    ]
    return close_ups, np.column_stack(measurements), is_inverted


def _erase_surround(grey: Floats) -> Floats:
    """Return an inverted cell without the paper round its disc, which would pass for ink and dwarf the digit."""
    pieces = cv2.connectedComponents((grey > _NOISE).astype(np.uint8))[1]
    in_middle, beyond_cell = (set(pieces[zone].tolist()) - {0} for zone in (_RADII < 0.25, _RADII > 0.55))
    if in_middle <= beyond_cell:
        return grey  # The disc encloses no digit, so this may be something pale that covers the cell.
    is_surround = np.isin(pieces, list(beyond_cell - in_middle))
    return np.asarray(grey * (cv2.dilate(is_surround.astype(np.uint8), np.ones((3, 3), np.uint8)) == 0))


def resize_cells(cells: Pixels) -> Pixels:
    """Return cell images of another reader's size at the size that `make_views` takes."""
    return np.stack([cv2.resize(cell, (_CROP, _CROP), interpolation=cv2.INTER_AREA) for cell in cells])


def measure_mismatches(close_ups: Floats) -> Floats:
    """Return (n, n): one minus the correlation of the strokes in each two of some (n, side, side) close-ups."""
    strokes = _isolate_strokes(close_ups)
    return _compare_strokes(strokes / (np.linalg.norm(strokes, axis=1, keepdims=True) + 1e-6))


def _take_close_ups(grey: Floats, x: Floats, y: Floats, spread: Floats, distortion: Distortion) -> Floats:
    # A digit is about 3.4 standard deviations of its ink tall, so this leaves it a margin.
    steps = np.clip(5.9 * spread, 0.44 * CELL, 1.25 * CELL) / CLOSE_UP
    axes = steps[:, None, None] * np.linalg.inv(distortion)
    corners = np.column_stack([x, y]) + (_CROP - 1) / 2 - axes.sum(axis=2) * (CLOSE_UP - 1) / 2
    close_ups = []
    for picture, to_cell in zip(grey, np.dstack([axes, corners]), strict=True):
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        close_ups.append(cv2.warpAffine(picture, to_cell, (CLOSE_UP, CLOSE_UP), flags=flags))
    return np.asarray(np.clip(np.stack(close_ups), -0.5, 1.5))


def _isolate_strokes(close_ups: Floats) -> Floats:
    """Return each close-up as a row, without its noise and without the rough outline that any two 7s share."""
    # The window leaves every close-up a blank rim, so that all can be filtered as one tall picture.
    tall = (np.clip(close_ups - 0.1, 0, 1) * _CLOSE_UP_WINDOW).reshape(-1, CLOSE_UP)
    fine, coarse = (cv2.GaussianBlur(tall, (0, 0), sigma) for sigma in (0.9, 2.2))
    return np.asarray((fine - coarse).reshape(len(close_ups), -1))


def _measure_twins(strokes: Floats) -> Floats:
    """Return (2, n): how far each cell is from the two that are most like it.

    A neat hand in black pen looks like print. But a printed 7 has twins in the grid, alike to the pixel.
    """
    nearest = np.sort(_compare_strokes(strokes), axis=1)[:, 1:3].T
    return np.asarray(np.log(np.clip(nearest, 0.002, 1)) + 2.5)


def _compare_strokes(strokes: Floats) -> Floats:
    # One matrix product of this size starts threads, which on a busy machine costs ten times the work. So each pair of
    # cells gets a small product of its own, of one row and one column.
    products = strokes[:, None, None, :] @ strokes[None, :, :, None]
    return np.asarray(1 - products[:, :, 0, 0])
