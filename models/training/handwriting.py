"""Trains the network that gives a second opinion on close-ups of handwritten digits."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.arrays import Ints
from sudokulens.detection.flattening import cut_cells
from sudokulens.recognition.evidence import CellClass
from sudokulens.recognition.glyphs import CLOSE_UP, Glyphs
from sudokulens.recognition.ink import measure_ink

from .boards import Lesson
from .exporting import export
from .fitting import convolution, fit, load_weights, use_channels_last
from .head_start import start_from_release
from .legibility import Legibility

_STORED = CLOSE_UP + 4
_LEVELS = 80
"""Close-ups are stored as signed bytes, with this many levels from paper to full ink."""
_BATCH = 192
_SHAPE_WIDTH = 64


class HandwritingReader(nn.Module):
    """Turns (n, 1, CLOSE_UP, CLOSE_UP) into nine logits for the digit, followed by a description of its shape."""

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

    def forward(self, close_ups: Tensor) -> Tensor:
        shapes = self.describe(close_ups)
        return torch.cat([self.decide(shapes), shapes], dim=1)


def cut_close_ups(lessons: list[Lesson]) -> list[tuple[Ints, Ints]]:
    """Return the close-ups of each board's entries, and their digits counted from 0."""
    boards = []
    for lesson in lessons:
        written = lesson.labels.classes[:, CellClass.HANDWRITING] & (lesson.labels.digits > 0)
        if written.any():
            close_ups = Glyphs.of(measure_ink(cut_cells(lesson.unpack()))[written]).close_ups(_STORED)
            boards.append((np.rint(close_ups * _LEVELS).astype(np.int8), lesson.labels.digits[written] - 1))
    return boards


def train(boards: list[tuple[Ints, Ints]], steps: int, checkpoint: Path) -> None:
    close_ups, digits = (torch.from_numpy(np.concatenate(part)) for part in zip(*boards, strict=True))
    sizes, random = np.array([len(digits) for _, digits in boards]), np.random.default_rng(0)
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
        logits = network(_varied(close_ups[chosen] / _LEVELS))[:, :9]
        losses = functional.cross_entropy(logits, digits[chosen], reduction="none")
        legibility.note(drawn, losses.detach().numpy(), memory=0.95)
        return losses.mean()

    fit(network, next_loss, steps, 1.5e-3, checkpoint)


def _varied(close_ups: Tensor) -> Tensor:
    """Slanted, stretched, moved and bent a little, and with the stroke made lighter or heavier."""
    count = len(close_ups)
    spread = torch.tensor([[0.09, 0.1, 0.04], [0.06, 0.06, 0.04]])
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
