"""Reads the small digits in cells, which are pencil marks and the sums of cages."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Floats, Ints, Pixels
from ..detection.flattening import flatten_cells
from ..detection.mesh import Mesh
from ..network import Network, fold_pixels
from .evidence import softmax

SMALL_CELL, SMALL_MARGIN = 60, 6
"""Small digits are read from larger crops than the rest: this many pixels to a cell, and this many round it."""
SMALL_STRIDE = 4
"""The pixels of a crop to one place in the network's maps."""
OPERATOR, NOTHING = 10, 11
"""The symbols beyond the digits 0 to 9. An operator, such as a plus sign, marks the cage of a KenKen."""
SYMBOLS = 12
_NOISE = 4.0
"""A crop with less contrast than this many grey levels is not stretched further."""
MAX_SUM = 45
_UNSEEN = 1e-6

_SMALL = Network("small.onnx")


class SmallRole(IntEnum):
    """What a small digit is part of."""

    NOTE = 0
    TENS = 1
    UNITS = 2


class SmallDigits(NamedTuple):
    """What the small digits of some cells say, in the shapes that `Evidence` has for them."""

    notes: Floats
    sums: Floats
    operators: Floats


def read_small_digits(grey: Pixels, mesh: Mesh, cells: Ints, has_sums: bool, zoom: float = 1) -> SmallDigits:
    """Read some cells of a grid in a grey picture. The others get no small digits.

    Without `has_sums`, every one is a pencil mark. With a `zoom`, only the top left of each cell is read, where its sum
    is.
    """
    cell, side = round(SMALL_CELL * zoom), SMALL_CELL + 2 * SMALL_MARGIN
    symbols, roles = _map_symbols(flatten_cells(grey, mesh, cells, cell, SMALL_MARGIN)[:, :side, :side])
    count = mesh.size**2
    notes, sums, operators = np.zeros((count, 9, 10)), np.full((count, MAX_SUM + 1), _UNSEEN), np.zeros(count)
    notes[:, :, 0] = sums[:, 0] = 1
    marks = symbols[:, :, 1:10] * (roles[:, :, [SmallRole.NOTE]] if has_sums else 1)
    best_marks = np.take_along_axis(marks, marks.argmax(axis=1)[:, :, None], axis=1)
    notes[cells] = np.dstack([1 - best_marks.sum(axis=2), best_marks])
    sums[cells] = _combine_figures(*(_read_figure(symbols, roles, role) for role in (SmallRole.TENS, SmallRole.UNITS)))
    operators[cells] = symbols[:, :, OPERATOR].max(axis=1)
    return SmallDigits(notes, sums, operators)


def _map_symbols(crops: Pixels) -> tuple[Floats, Floats]:
    """Return the probabilities of each symbol and of each role, with shapes (crops, places, symbols or roles)."""
    logits = _SMALL.run(fold_pixels(normalise_crops(crops)))
    count, _, rows, columns = logits.shape
    # The network gives 2x2 places in separate channels. The outermost places belong to the neighbouring cells.
    maps = logits.reshape(count, -1, 2, 2, rows, columns).transpose(0, 4, 2, 5, 3, 1)
    inner = maps.reshape(count, 2 * rows, 2 * columns, -1)[:, 1:-1, 1:-1].reshape(count, -1, SYMBOLS + len(SmallRole))
    return softmax(inner[..., :SYMBOLS]), softmax(inner[..., SYMBOLS:])


def _read_figure(symbols: Floats, roles: Floats, role: SmallRole) -> Floats:
    """Return (crops, 10): the digits' probabilities at the place that is most like a sum's tens, or its units."""
    figures = symbols[:, :, :10] * roles[:, :, [role]]
    return np.asarray(figures[np.arange(len(figures)), figures.sum(axis=2).argmax(axis=1)])


def _combine_figures(tens: Floats, units: Floats) -> Floats:
    no_tens, no_units = (np.maximum(1 - figure.sum(axis=1), _UNSEEN) for figure in (tens, units))
    tens = np.column_stack([no_tens, tens[:, 1:]]) + _UNSEEN
    # Where only the tens were found, the units may be any digit.
    units = units + _UNSEEN + (no_units * (1 - no_tens) / 10)[:, None]
    sums = (tens[:, :, None] * units[:, None, :]).reshape(len(tens), -1)[:, : MAX_SUM + 1]
    sums[:, 0] = no_tens * no_units
    return np.asarray(sums / sums.sum(axis=1, keepdims=True))


def normalise_crops(crops: Pixels) -> Floats:
    """Return (n, 1, side, side) float32 for grey crops: 0 on each crop's own paper, and positive where it is darker."""
    ranked = np.sort(crops[:, 8:-8:2, 8:-8:2].reshape(len(crops), -1), axis=1).astype(np.float32)
    paper = ranked[:, ranked.shape[1] // 2]
    contrast = np.maximum(paper - ranked[:, 2], ranked[:, -3] - paper)
    # In a cell with nothing in its middle, the lines round it set the scale, so that its noise stays faint.
    lines = np.abs(crops[:, ::2, ::2] - paper[:, None, None]).max(axis=(1, 2))
    scale = np.maximum(contrast, 0.4 * lines) + _NOISE
    return np.asarray(np.clip((paper[:, None, None] - crops) / scale[:, None, None], -2, 2)[:, None])
