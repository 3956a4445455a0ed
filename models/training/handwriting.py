"""Trains the network that gives a second opinion on close-ups of handwritten digits."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Ints
from sudokulens.reading.detection.flattening import cut_cells
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.glyphs import CLOSE_UP, Glyphs
from sudokulens.reading.recognition.ink import measure_ink

from .boards import Lesson
from .exporting import export
from .fitting import convolution, fit, load_weights, measure_flag_loss, use_channels_last
from .head_start import start_from_release
from .legibility import Legibility
from .synthetic.content import UNKNOWN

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


def cut_close_ups(lessons: list[Lesson]) -> list[CloseUps]:
    """Return the close-ups of each board's entries, and of its other pen marks that could be taken for entries."""
    boards = []
    for lesson in lessons:
        labels = lesson.labels
        is_entry = labels.classes[:, CellClass.HANDWRITING] & (labels.digits > 0)
        is_spoilt = labels.classes[:, CellClass.STRUCK] & (labels.stray != UNKNOWN)
        chosen = is_entry | is_spoilt
        if chosen.any():
            close_ups = Glyphs.of(measure_ink(cut_cells(lesson.unpack()))[chosen]).close_ups(_STORED)
            digits, spoilt = labels.digits * ~is_spoilt, np.where(is_spoilt, 1, labels.stray)
            boards.append((np.rint(close_ups * _LEVELS).astype(np.int8), digits[chosen], spoilt[chosen]))
    return boards


def train(boards: list[CloseUps], steps: int, checkpoint: Path) -> None:
    close_ups, digits, spoilt = (torch.from_numpy(np.concatenate(part)) for part in zip(*boards, strict=True))
    sizes, random = np.array([len(board[1]) for board in boards]), np.random.default_rng(0)
    boards.clear()
    starts, legibility = np.cumsum(sizes) - sizes, Legibility(sizes, steps // 2, random)
    torch.manual_seed(0)
    network = HandwritingReader()
    typical = _varied(close_ups[torch.randint(len(close_ups), (1000,))] / _LEVELS)
    start_from_release(network, "handwriting", network.describe, typical)
    use_channels_last(network)

    def next_loss() -> Tensor:
        drawn = legibility.draw(_BATCH)
        chosen = torch.from_numpy(starts[drawn] + random.integers(sizes[drawn]))
        views, is_crowded = _crowd(close_ups[chosen] / _LEVELS)
        logits = network(_varied(views))
        losses = functional.cross_entropy(logits[:, :9], digits[chosen] - 1, ignore_index=-1, reduction="none")
        legibility.note(drawn, losses.detach().numpy(), memory=0.95)
        return (losses + 0.7 * measure_flag_loss(logits[:, 9], spoilt[chosen]) * ~is_crowded).mean()

    fit(network, next_loss, steps, 1.5e-3, checkpoint)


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
