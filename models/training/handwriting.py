"""Trains the network that gives a second opinion on close-ups of handwritten digits."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.arrays import Floats, Ints
from sudokulens.detection.flattening import cut_cells
from sudokulens.recognition.evidence import CellClass
from sudokulens.recognition.glyphs import CLOSE_UP, Glyphs
from sudokulens.recognition.ink import measure_ink

from .boards import Lesson
from .exporting import export
from .fitting import convolution, fit
from .legibility import Legibility

_STORED = CLOSE_UP + 4
_BATCH = 192


def network() -> nn.Sequential:
    """(n, 1, CLOSE_UP, CLOSE_UP) -> (n, 9) logits."""
    return nn.Sequential(
        convolution(1, 24, 4, 2),
        convolution(24, 32),
        convolution(32, 64, stride=2),
        convolution(64, 64),
        convolution(64, 80, stride=2),
        convolution(80, 80),
        nn.Flatten(),
        nn.Linear(80 * 16, 9),
    )


def _entries(lesson: Lesson) -> tuple[Floats, Ints]:
    written = lesson.kinds[:, CellClass.HANDWRITING] & (lesson.digits > 0)
    return Glyphs.of(measure_ink(cut_cells(lesson.centred))[written]).close_ups(_STORED).astype(
        np.float16
    ), lesson.digits[written] - 1


def train(lessons: list[Lesson], steps: int, checkpoint: Path) -> None:
    boards = [_entries(lesson) for lesson in lessons if lesson.digits[lesson.kinds[:, CellClass.HANDWRITING]].any()]
    close_ups, digits = (torch.from_numpy(np.concatenate(part)) for part in zip(*boards, strict=True))
    sizes, random = np.array([len(digits) for _, digits in boards]), np.random.default_rng(0)
    starts, legibility = np.cumsum(sizes) - sizes, Legibility(sizes, steps // 2, random)
    torch.manual_seed(0)
    learner = network()
    learner.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def next_loss() -> Tensor:
        drawn = legibility.draw(_BATCH)
        chosen = torch.from_numpy(starts[drawn] + random.integers(sizes[drawn]))
        losses = functional.cross_entropy(learner(_varied(close_ups[chosen].float())), digits[chosen], reduction="none")
        legibility.note(drawn, losses.detach().numpy(), memory=0.95)
        return losses.mean()

    fit(learner, next_loss, steps, 3e-3, checkpoint)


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
    learner = network()
    learner.load_state_dict(torch.load(checkpoint))
    export(learner, torch.zeros(2, 1, CLOSE_UP, CLOSE_UP), path, {0: "count"})
