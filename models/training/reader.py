"""Trains the network that reads a grid's cells."""

import pickle
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.symbols import DIGITS, SYMBOLS
from sudokulens.reading.recognition.views import CLOSE_UP, MEASUREMENTS, Views

from .exporting import export
from .fitting import (
    FAST_TYPE,
    average_checkpoints,
    fit,
    load_weights,
    measure_flag_loss,
    measure_set_loss,
    use_channels_last,
    use_fast_type,
)
from .manifest import Recipe
from .reader_data import Example
from .reader_network import INPUTS, OUTPUTS, Reader
from .small_maps import multiply_small_maps
from .synthetic.chance import Chance

_BATCH = 300
"""The cells in a step of the first round. Round n takes steps of n times the size, and n times fewer."""
_LAST_ROUNDS_SHARES = (1 / 3, 2 / 3)
"""The network is this mean of its last two rounds' weights, which has 4% less loss on held-out grids than the last."""
_RARE_FORMS_FROM = 0.75
"""From this share of the steps, the usual forms are known, and about one grid in seven holds rare ones."""
_UNEXPECTED_SYMBOLS = 0.22
"""The reader is not told to expect letters or numbers in this share of the grids that have them, as in a wordoku."""
_GIVING_UP_WEIGHT = 0.15
"""A cell with ink in the way may be called unclear. That asks a question, so it costs this share of an error."""
_SHARDS_AT_A_TIME = 40
"""The first round draws on this many of the latest shards, and round n on n times as many."""
_FIRST_SHARDS, _GROWING_SHARE = 2, 0.85
"""A round begins on a few new shards, and the rest arrive evenly over this share of its steps."""


class _Batch(NamedTuple):
    packed: Tensor
    classes: Tensor
    digits: Tensor
    turns: Tensor
    screen: Tensor


def train(
    shards: list[Path], rare: list[Example], recipe: Recipe, checkpoint: Path, is_being_made: Callable[[], bool]
) -> Path:
    """Train each round on its share of the shards, and return the checkpoint to publish.

    Another process may still be making the shards. A step waits for those that are due.
    """
    network = Reader()
    use_channels_last(network)
    ends = []
    for number in range(1, recipe.rounds + 1):
        path = checkpoint if number == 1 else checkpoint.with_stem(f"{checkpoint.stem}-round-{number}")
        so_far = shards[: len(shards) // recipe.rounds * number]
        steps = recipe.steps // number
        measure_loss = _prepare_round(network, number, so_far, rare, steps, is_being_made)
        fit(network, measure_loss, steps, 3e-3, path, FAST_TYPE)
        ends.append(path)
    if len(ends) < len(_LAST_ROUNDS_SHARES):
        return ends[-1]
    mean = checkpoint.with_stem(f"{checkpoint.stem}-mean")
    average_checkpoints(dict(zip(ends[-2:], _LAST_ROUNDS_SHARES, strict=True)), mean)
    return mean


def _prepare_round(
    network: Reader,
    round_number: int,
    shards: list[Path],
    rare: list[Example],
    steps: int,
    is_being_made: Callable[[], bool],
) -> Callable[[int, Chance], Tensor]:
    """Return the function that measures each step's loss. `shards` has those of this round and of all before it."""
    loaded: dict[int, list[Example]] = {}
    new = len(shards) // round_number

    def measure_loss(step: int, chance: Chance) -> Tensor:
        progress = step / steps
        due = len(shards) - new + min(_FIRST_SHARDS + int(new * progress / _GROWING_SHARE), new)
        recent = range(max(due - _SHARDS_AT_A_TIME * round_number, 0), due)
        for number in loaded.keys() - set(recent):
            del loaded[number]
        for number in set(recent) - loaded.keys():
            loaded[number] = _wait_for_shard(shards[number], is_being_made)
        # Parts of many grids vary a batch more than whole ones. Towards the end, it is whole grids that matter.
        cells = chance.weighted({30: 1 - progress, 50: 0.7, 100: 0.35 * progress**2})
        grids = round_number * _BATCH // cells
        # Early shards have had more turns, so later ones are drawn more often, and the earliest are let go.
        drawn = [chance.choice(loaded[number]) for number in chance.choices(recent, range(5, 5 + len(recent)), k=grids)]
        # A larger batch has as many more chances of rare forms.
        for place in range(round_number):
            if progress > _RARE_FORMS_FROM and chance.happens(grids / round_number / 7):
                drawn[place] = chance.choice(rare)
        parts = zip(*(_sample_cells(chance, example, cells) for example in drawn), strict=True)
        batch = _Batch(*(torch.from_numpy(np.concatenate(part)) for part in parts))
        with use_fast_type():
            alone, together, shapes = (output.float() for output in network.read(batch.packed, grids))
        # Scoring each cell alone as well keeps the comparison from becoming a crutch.
        labelled = 0.4 * _measure_label_loss(alone, batch) + _measure_label_loss(together, batch)
        return labelled + 0.08 * _measure_shape_loss(shapes, batch, grids)

    return measure_loss


def _wait_for_shard(path: Path, is_being_made: Callable[[], bool]) -> list[Example]:
    while is_being_made() and not path.exists():
        time.sleep(1)
    shard: list[Example] = pickle.loads(path.read_bytes())
    return shard


def _measure_label_loss(logits: Tensor, batch: _Batch) -> Tensor:
    classes, digits, turns, screen = torch.split(logits, OUTPUTS, dim=1)
    is_upright, has_digit = batch.turns == 0, batch.digits > 0
    is_ruled_out = (batch.packed[:, -1:] == 0) & (torch.arange(len(SYMBOLS)) >= len(DIGITS))
    digits = digits.masked_fill(is_ruled_out, -1e4)
    digit_losses = functional.cross_entropy(digits, (batch.digits - 1).clamp(min=0), reduction="none")
    class_losses = (1 - _GIVING_UP_WEIGHT) * measure_set_loss(classes, batch.classes)
    class_losses += _GIVING_UP_WEIGHT * measure_set_loss(classes, _prefer_readings(batch.classes))
    losses = 1.2 * class_losses * torch.where(is_upright, 1, 0.2)
    losses += 1.5 * digit_losses * is_upright * has_digit
    losses += 0.2 * functional.cross_entropy(turns, batch.turns, reduction="none") * has_digit
    return (losses + 0.1 * measure_flag_loss(screen[:, 0], batch.screen)).mean()


def _prefer_readings(allowed: Tensor) -> Tensor:
    """Return the allowed classes without "unclear", in each cell that is in view and may be read as what it holds."""
    has_reading = allowed[:, : CellClass.HIDDEN].any(dim=1)
    may_be_unreadable = allowed[:, CellClass.HIDDEN] | allowed[:, CellClass.FOREIGN]
    preferred = allowed.clone()
    preferred[has_reading & ~may_be_unreadable, CellClass.UNCLEAR] = False
    return preferred


def _measure_shape_loss(shapes: Tensor, batch: _Batch, grids: int) -> Tensor:
    """Ask each entry to pick out, from all in the batch, another of the same digit by the same writer."""
    is_entry = batch.classes[:, CellClass.HANDWRITING] & (batch.digits > 0)
    names = (torch.arange(grids).repeat_interleave(len(shapes) // grids) * (len(SYMBOLS) + 1) + batch.digits)[is_entry]
    unit = functional.normalize(shapes[is_entry])
    is_other = ~torch.eye(len(names), dtype=torch.bool)
    is_partner = (names[:, None] == names) & is_other
    likeness = (10 * unit @ unit.T).masked_fill(~is_other, -1e4)
    losses = measure_set_loss(likeness, is_partner) * is_partner.any(dim=1)
    return losses.sum() / len(shapes)


def _sample_cells(chance: Chance, example: Example, count: int) -> tuple[Any, ...]:
    if example.has_other_symbols and chance.happens(_UNEXPECTED_SYMBOLS):
        example = example.expect_digits()
    weights = example.weigh_cells()
    chosen = chance.arrays.choice(len(weights), count, replace=count > len(weights), p=weights / weights.sum())
    wide, close_ups, measurements = example.restore_views(chosen)
    if chance.happens(0.7):
        is_by_hand = torch.from_numpy(example.classes[chosen, CellClass.HANDWRITING])
        close_ups = _distort(torch.from_numpy(close_ups), torch.where(is_by_hand, 1, 0.35)).numpy()
    # No colour may be relied on but by comparison, and no grid may be recognised by its exact measurements.
    wide = wide * chance.arrays.normal(chance.scale(0.85, 1.18), 0.04, (3, 1, 1)).astype(np.float32)
    measurements = measurements + chance.arrays.normal(0, 0.06, MEASUREMENTS).astype(np.float32)
    whole_grid = np.full(count, example.turn), np.full(count, int(example.is_screen))
    packed = Views(wide, close_ups, measurements).pack(example.has_other_symbols)
    return packed, example.classes[chosen], example.digits[chosen], *whole_grid


def _distort(close_ups: Tensor, amounts: Tensor) -> Tensor:
    """Slant, stretch, move and bend close-ups a little, and make their strokes lighter or heavier."""
    count, amounts = len(close_ups), amounts[:, None, None]
    spread = torch.tensor([[0.11, 0.13, 0.04], [0.06, 0.06, 0.04]])
    affine = torch.eye(2, 3) + torch.randn(count, 2, 3) * spread * amounts
    knots = functional.affine_grid(affine, [count, 1, 4, 4], align_corners=True)
    knots += torch.randn(count, 4, 4, 2) * 0.035 * amounts[..., None]
    places = functional.interpolate(knots.permute(0, 3, 1, 2), CLOSE_UP, mode="bilinear", align_corners=True)
    moved = functional.grid_sample(close_ups, places.permute(0, 2, 3, 1), padding_mode="border", align_corners=True)
    ink = moved.clamp(0, 1)
    return moved + (torch.rand(()) * 0.9 - 0.4) * ink * (1 - ink)


def publish(checkpoint: Path, path: Path) -> None:
    network = Reader()
    load_weights(network, checkpoint)
    # OpenCV 4 takes a free number of cells only from an input with at least three axes.
    export(network, torch.zeros(5, 1, sum(INPUTS)), path, {0: "count"})
    multiply_small_maps(path)
