"""Trains the network that gives a second opinion on close-ups of handwritten digits."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Ints
from sudokulens.reading.detection.flattening import CELL, MARGIN, cut_cells
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.glyphs import CLOSE_UP, take_close_ups
from sudokulens.reading.recognition.ink import measure_ink

from .boards import Picture, cut_loosely
from .exporting import export
from .fitting import convolution, fit, load_weights, measure_flag_loss, use_channels_last
from .synthetic.chance import Chance

_STORED = CLOSE_UP + 4
_LEVELS = 80
"""Close-ups are stored as signed bytes, with this many levels from paper to full ink."""
_BATCH = 192
_SHAPE_WIDTH = 64
_CROWDED_SHARE = 0.12
"""The share of close-ups into which a part of another digit reaches."""

CloseUps = tuple[Ints, Ints, Ints]
"""One board's close-ups, their digits or 0, and whether each is scrawled on or crossed out."""


class HandwritingReader(nn.Module):
    """Turns (n, 1, CLOSE_UP, CLOSE_UP) into nine logits for the digit, and one for its being no clean digit at all."""

    def __init__(self) -> None:
        super().__init__()
        self.describe = nn.Sequential(
            convolution(1, 24, 4, 2),
            convolution(24, 32),
            convolution(32, 64, stride=2),
            convolution(64, 64),
            convolution(64, 80, stride=2),
            convolution(80, 80),
            nn.Flatten(),
            nn.Linear(80 * 16, _SHAPE_WIDTH),
        )
        self.decide = nn.Sequential(nn.ReLU(), nn.Linear(_SHAPE_WIDTH, 9))
        self.reject = nn.Sequential(nn.Linear(_SHAPE_WIDTH, _SHAPE_WIDTH), nn.ReLU(), nn.Linear(_SHAPE_WIDTH, 1))

    def forward(self, close_ups: Tensor) -> Tensor:
        shapes = self.describe(close_ups)
        return torch.cat([self.decide(shapes), self.reject(shapes)], dim=1)


def cut_close_ups(chance: Chance, picture: Picture) -> CloseUps:
    """Return the close-ups of a grid's entries, and of its other pen marks that could be taken for entries."""
    labels = picture.labels
    is_entry = labels.classes[:, CellClass.HANDWRITING] & (labels.digits > 0)
    is_spoilt = np.asarray(labels.classes[:, [CellClass.STRUCK, CellClass.UNCLEAR]].any(axis=1))
    is_spoilt &= ~labels.classes[:, : CellClass.HIDDEN].any(axis=1)
    cells = cut_cells(cut_loosely(chance, picture.photo, picture.crossings, CELL, MARGIN))
    close_ups, chosen = take_close_ups(measure_ink(cells, MARGIN).planes, _STORED), is_entry | is_spoilt
    return np.rint(close_ups[chosen] * _LEVELS).astype(np.int8), labels.digits[chosen], is_spoilt[chosen].astype(int)


def train(boards: list[CloseUps], steps: int, checkpoint: Path) -> None:
    close_ups, digits, spoilt = (torch.from_numpy(np.concatenate(part)) for part in zip(*boards, strict=True))
    network = HandwritingReader()
    use_channels_last(network)

    def measure_batch_loss(_step: int, _chance: Chance) -> Tensor:
        chosen = torch.randint(len(close_ups), (_BATCH,))
        views, is_crowded = _crowd(close_ups[chosen] / _LEVELS)
        logits = network(_varied(views))
        losses = functional.cross_entropy(logits[:, :9], digits[chosen] - 1, ignore_index=-1, reduction="none")
        return (losses + 0.7 * measure_flag_loss(logits[:, 9], spoilt[chosen]) * ~is_crowded).mean()

    fit(network, measure_batch_loss, steps, 3e-3, checkpoint)


def _crowd(close_ups: Tensor) -> tuple[Tensor, Tensor]:
    """Let the edge of a neighbouring digit into some close-ups, and say into which."""
    is_crowded = torch.rand(len(close_ups)) < _CROWDED_SHARE
    shift = int(torch.randint(14, 21, ())) * (1 if torch.rand(()) < 0.5 else -1)
    neighbours = functional.pad(close_ups.roll(1, 0), (shift, -shift))
    crowded = torch.where(is_crowded[:, None, None, None], torch.maximum(close_ups, neighbours), close_ups)
    return crowded, is_crowded


def _varied(close_ups: Tensor) -> Tensor:
    """Slanted, stretched, moved and bent a little, and with the stroke made lighter or heavier."""
    count = len(close_ups)
    spread = torch.tensor([[0.13, 0.16, 0.06], [0.07, 0.07, 0.05]])
    affine = (torch.eye(2, 3) + torch.randn(count, 2, 3) * spread) * CLOSE_UP / _STORED
    bend = functional.interpolate(torch.randn(count, 2, 4, 4) * 0.035, CLOSE_UP, mode="bilinear", align_corners=True)
    places = functional.affine_grid(affine, [count, 1, CLOSE_UP, CLOSE_UP], align_corners=False) + bend.permute(
        0, 2, 3, 1
    )
    moved = functional.grid_sample(close_ups, places, align_corners=False)
    weight = torch.rand(count, 1, 1, 1) * 0.8 - 0.4
    return (moved + weight * moved.clamp(0, 1) * (1 - moved.clamp(0, 1))) * (1 + 0.1 * torch.randn(count, 1, 1, 1))


def publish(checkpoint: Path, path: Path) -> None:
    network = HandwritingReader()
    load_weights(network, checkpoint)
    export(network, torch.zeros(2, 1, CLOSE_UP, CLOSE_UP), path, {0: "count"})
