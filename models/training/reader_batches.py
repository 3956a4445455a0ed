"""Draws the reader's batches from the latest shards, and varies them where the network is trained."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sudokulens.reading.recognition.evidence import CellClass

from .fitting import Arrays, Run
from .layers import DEVICE
from .reader_data import LEVELS, STORED_CELLS, Shard
from .synthetic.chance import Chance

GRIDS_IN_A_GROUP = 8
"""A batch is made of groups of this many grids, within which shapes are compared."""
_KEPT_SHARE = 0.4
"""Only this share of the shards, the latest, is kept in memory."""
_GROWING_SHARE = 0.8
"""Training begins on one shard, and the rest arrive evenly over this share of its steps."""
_RARE_FORMS_FROM, _RARE_FORMS_SHARE = 0.75, 0.02
"""From the first share of the steps, the usual forms are known, and the second share of the grids holds rare ones."""
_UNEXPECTED_SYMBOLS = 0.22
"""The reader is not told to expect letters or numbers in this share of the grids that have them, as in a wordoku."""


class Batch(NamedTuple):
    """The reader's inputs and labels for as many cells from each of some `grids`, with a row for each cell."""

    wide: Tensor
    close_ups: Tensor
    measurements: Tensor
    expects_any_symbol: Tensor
    classes: Tensor
    digits: Tensor
    turns: Tensor
    screen: Tensor
    grids: int


class Store:
    """Keeps the grids that are trained on in the device's memory: the `rare` forms, and the latest of `count` shards.

    `load_shard` returns a shard by its number, and may have to wait until it has been made.
    """

    def __init__(self, rare: Shard, load_shard: Callable[[int], Shard], count: int, run: Run) -> None:
        self._load_shard, self._count, self._run = load_shard, count, run
        self._kept, self._loaded, self._shard_size = max(round(count * _KEPT_SHARE), 1), 0, len(rare.turns)
        size = (self._kept + 1) * self._shard_size
        self._parts = {
            name: torch.empty(size, *part.shape[1:], dtype=torch.from_numpy(part).dtype, device=DEVICE)
            for name, part in rare._asdict().items()
        }
        self._put(rare, self._kept)

    def draw(self, step: int, chance: Chance) -> Arrays:
        """Return a step's grids, whether each may expect other symbols, and the ranks of the cells to take."""
        progress = step / self._run.steps
        due = min(1 + int(self._count * progress / _GROWING_SHARE), self._count)
        recent = np.arange(max(due - self._kept, 0), due)
        for number in recent[recent >= self._loaded].tolist():
            self._put(self._load_shard(number), number % self._kept)
        self._loaded = due
        # Parts of many grids vary a batch more than whole ones. Towards the end, it is whole grids that matter.
        cells = chance.weighted({30: 1 - progress, 50: 0.7, STORED_CELLS: 0.4 * progress**2})
        grids = max(round(self._run.batch / cells / GRIDS_IN_A_GROUP), 1) * GRIDS_IN_A_GROUP
        # Early shards have had more turns, so later ones are drawn more often.
        odds = np.linspace(1, 3, len(recent))
        places = chance.arrays.choice(recent, grids, p=odds / odds.sum()) % self._kept
        if progress > _RARE_FORMS_FROM:
            places[chance.arrays.random(grids) < _RARE_FORMS_SHARE] = self._kept
        drawn = places * self._shard_size + chance.arrays.integers(self._shard_size, size=grids)
        return drawn, chance.arrays.random(grids) >= _UNEXPECTED_SYMBOLS, np.arange(cells)

    def gather(self, drawn: Tensor, may_expect: Tensor, ranks: Tensor) -> Batch:
        """Return the batch that `draw` has chosen. The cells that have most to teach are likeliest to be in it."""
        parts, grids = self._parts, drawn[:, None]
        # Dividing weights by exponential noise and sorting them draws without replacement.
        weights = parts["weights"][drawn]
        cells = (weights / torch.empty_like(weights).exponential_()).argsort(dim=1, descending=True)[:, ranks]
        expects = (parts["has_other_symbols"][drawn] & may_expect)[:, None].expand_as(cells)
        classes, digits = (parts[name][grids, expects.long(), cells] for name in ("classes", "digits"))
        turns, screen = (parts[name][grids].expand_as(cells) for name in ("turns", "screen"))
        wide, close_ups = (parts[name][grids, cells] / LEVELS for name in ("wide", "close_ups"))
        views = _vary(wide, close_ups, parts["measurements"][grids, cells], classes[..., CellClass.HANDWRITING])
        rows = (part.flatten(0, 1) for part in (*views, expects[..., None].float(), classes, digits, turns, screen))
        return Batch._make([*rows, len(drawn)])

    def _put(self, shard: Shard, place: int) -> None:
        for name, part in shard._asdict().items():
            self._parts[name][place * self._shard_size :][: self._shard_size].copy_(torch.from_numpy(part))


def _vary(wide: Tensor, close_ups: Tensor, measurements: Tensor, is_by_hand: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Return (grids, cells, ...) views that differ a little each time, so that no example can be learnt by heart."""
    grids = len(wide)

    def draw_for_grids(low: float, high: float, share: float = 1) -> Tensor:
        """Return a number for each grid, which is 0 in all but a share of them."""
        numbers = torch.empty(grids, 1, 1, 1, 1, device=DEVICE).uniform_(low, high)
        return numbers * (torch.rand_like(numbers) < share)

    is_distorted = draw_for_grids(1, 1, 0.75)[:, :, 0, 0, 0]
    close_ups = _distort(close_ups, is_distorted * (0.35 + 0.65 * is_by_hand))
    wide = _distort(wide, draw_for_grids(0.05, 0.25, 0.4)[:, :, 0, 0, 0].expand_as(is_by_hand))
    # Strokes become lighter or heavier.
    ink = close_ups.clamp(0, 1)
    close_ups = close_ups + draw_for_grids(-0.4, 0.5, 0.7) * ink * (1 - ink)
    grain = draw_for_grids(0, 0.04, 0.3)
    wide, close_ups = (view + grain * torch.randn_like(view) for view in (wide, close_ups))
    # No colour may be relied on but by comparison, and no grid may be recognised by its exact measurements.
    wide = wide * (draw_for_grids(-0.17, 0.17).exp() + 0.04 * torch.randn(grids, 1, 3, 1, 1, device=DEVICE))
    measurements = measurements + 0.06 * torch.randn_like(measurements[:, :1]) + 0.02 * torch.randn_like(measurements)
    return wide, close_ups, measurements


def _distort(views: Tensor, amounts: Tensor) -> Tensor:
    """Slant, stretch, move and bend (grids, cells, channels, side, side) views, each by its own amount."""
    count, side = amounts.numel(), views.shape[-1]
    steps = torch.linspace(-1, 1, 4, device=DEVICE)
    x, y = steps.expand(4, 4), steps[:, None].expand(4, 4)
    noise = torch.randn(6, count, 1, 1, device=DEVICE)
    across = 0.11 * noise[0] * x + 0.13 * noise[1] * y + 0.04 * noise[2]
    down = 0.06 * noise[3] * x + 0.06 * noise[4] * y + 0.04 * noise[5]
    moves = torch.stack([across, down], dim=1) + 0.035 * torch.randn(count, 2, 4, 4, device=DEVICE)
    knots = torch.stack([x, y]) + moves * amounts.reshape(count, 1, 1, 1)
    # This matrix interpolates between the four knots of a row or a column, at each pixel.
    blend = (1 - 1.5 * (torch.linspace(-1, 1, side, device=DEVICE)[:, None] - steps).abs()).clamp(min=0)
    places = torch.einsum("ya,ncab,xb->nyxc", blend, knots, blend)
    moved = functional.grid_sample(views.flatten(0, 1), places, padding_mode="border", align_corners=True)
    return moved.reshape(views.shape)
