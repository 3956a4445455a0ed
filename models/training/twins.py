"""Trains the network that weighs the reader's opinion of print against the evidence of twins."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Flags, Floats
from sudokulens.reading.detection.flattening import CROP, cut_cells
from sudokulens.reading.recognition.builtin import find_written_cells, run_reader
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.glyphs import WINDOW, Glyphs
from sudokulens.reading.recognition.ink import measure_ink
from sudokulens.reading.recognition.twins import FEATURES, measure_features

from .boards import Lesson
from .exporting import export
from .fitting import fit, load_weights
from .head_start import start_from_release
from .synthetic.chance import Chance

_BATCH = 1024


def network() -> nn.Sequential:
    """(n, FEATURES) -> (n, 1) log-odds of print."""
    return nn.Sequential(nn.Linear(FEATURES, 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 1))


class _Pair(nn.Module):
    """Gives the mean of two networks' log-odds."""

    def __init__(self, first: nn.Module, second: nn.Module) -> None:
        super().__init__()
        self.first, self.second = first, second

    def forward(self, features: Tensor) -> Tensor:
        mean: Tensor = (self.first(features) + self.second(features)) * 0.5
        return mean


def _examples(chance: Chance, lesson: Lesson) -> list[tuple[Floats, Flags]]:
    """The board with the reader's opinion as it is, and as it might be of a hand neater than any it has met."""
    ink = measure_ink(cut_cells(lesson.unpack()))
    logits = run_reader(ink)
    written = find_written_cells(logits)
    labelled, printed = lesson.labels.digits[written] > 0, lesson.labels.classes[written, CellClass.PRINT]
    if lesson.labels.screen or not labelled.any():
        return []
    honest = logits.classes[written, CellClass.PRINT] - logits.classes[written, CellClass.HANDWRITING]
    opinions = [honest]
    if printed.any():
        fooled = ~printed & (chance.arrays.random(len(written)) < chance.scale(0.03, 0.7))
        opinions.append(
            np.where(fooled, np.median(honest[printed]) - chance.arrays.uniform(0, 11, len(written)), honest)
        )
    ink, digits = ink[written], logits.digits[written].argmax(axis=1)
    examples = [
        (measure_features(ink, Glyphs.of(ink), digits, opinion)[labelled], printed[labelled]) for opinion in opinions
    ]
    if printed.sum() > 15 and chance.happens(0.5):
        models = chance.arrays.choice(np.flatnonzero(printed), round(chance.scale(2, 35)))
        kept = np.flatnonzero(printed | (chance.arrays.random(len(printed)) < 0.2))
        ink = np.concatenate([ink[kept], [_forged(chance, ink[model]) for model in models]])
        opinion = np.concatenate([honest[kept], honest[models] - chance.arrays.uniform(1, 13, len(models))])
        sources = np.concatenate([kept, models])
        genuine = printed[sources] & (np.arange(len(sources)) < len(kept))
        measured = measure_features(ink, Glyphs.of(ink), digits[sources], opinion)
        examples.append((measured[labelled[sources]], genuine[labelled[sources]]))
    return examples


def _forged(chance: Chance, ink: Floats) -> Floats:
    """A printed digit as the steadiest hand might copy it, in the same ink. No writer in the data is this neat."""
    y, x = np.indices((CROP, CROP), np.float32) - CROP / 2
    (wider, slant), (tilt, taller) = chance.arrays.normal(0, 0.1, (2, 2)).tolist()
    across = x * (1.05 + wider) + y * slant + chance.gauss(0, 1.2) + 0.9 * chance.field(CROP, CROP, 11)
    down = y * (1.03 + taller) + x * tilt + chance.gauss(0, 1.2) + 0.9 * chance.field(CROP, CROP, 11)
    moved = cv2.remap(
        ink.transpose(1, 2, 0),
        x + WINDOW * (across - x) + CROP / 2,
        y + WINDOW * (down - y) + CROP / 2,
        cv2.INTER_LINEAR,
    )
    return moved.transpose(2, 0, 1) * np.float32(chance.scale(0.85, 1.25))


def train(lessons: list[Lesson], steps: int, checkpoint: Path) -> None:
    chance = Chance("twins")
    parts = zip(*(example for lesson in lessons for example in _examples(chance, lesson)), strict=True)
    inputs, printed = (torch.from_numpy(np.concatenate(part)).float() for part in parts)
    torch.manual_seed(0)
    learner = network()

    def next_loss() -> Tensor:
        chosen = torch.randint(len(printed), (_BATCH,))
        return functional.binary_cross_entropy_with_logits(learner(inputs[chosen])[:, 0], printed[chosen])

    fit(learner, next_loss, steps, 5e-3, checkpoint)


def publish(checkpoint: Path, path: Path) -> None:
    """Publish it paired with the release's network, which knows no rings but is warier of a neat hand."""
    learner, released = network(), network()
    load_weights(learner, checkpoint)
    start_from_release(released, "twins", nn.Sequential(), torch.zeros(0))
    export(_Pair(learner, released), torch.zeros(2, FEATURES), path, {0: "count"})
