"""Trains the network that weighs the reader's opinion of print against the evidence of twins."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.arrays import Flags, Floats
from sudokulens.grid.cells import cut
from sudokulens.ocr.builtin import first_opinion, written_cells
from sudokulens.ocr.glyphs import Glyphs
from sudokulens.ocr.ink import ink_of
from sudokulens.ocr.reader import Seen
from sudokulens.ocr.twins import FEATURES, features

from .boards import Lesson
from .fitting import export, fit
from .synthetic.chance import Chance

_BATCH = 1024


def network() -> nn.Sequential:
    """(n, FEATURES) -> (n, 1) log-odds of print."""
    return nn.Sequential(nn.Linear(FEATURES, 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 1))


def _examples(chance: Chance, lesson: Lesson) -> list[tuple[Floats, Flags]]:
    """The board with the reader's opinion as it is, and as it might be of a hand neater than any it has met."""
    ink = ink_of(cut(lesson.centred))
    logits = first_opinion(ink)
    written = written_cells(logits)
    labelled, printed = lesson.digits[written] > 0, lesson.kinds[written, Seen.GIVEN]
    if not labelled.any():
        return []
    honest = logits.kinds[written, Seen.GIVEN] - logits.kinds[written, Seen.ENTRY]
    opinions = [honest]
    if printed.any() and chance.happens(0.5):
        fooled = ~printed & (chance.arrays.random(len(written)) < chance.scale(0.03, 0.7))
        opinions.append(
            np.where(fooled, np.median(honest[printed]) - chance.arrays.uniform(0, 9, len(written)), honest)
        )
    glyphs, digits = Glyphs.of(ink[written]), logits.digits[written].argmax(axis=1)
    return [(features(ink[written], glyphs, digits, opinion)[labelled], printed[labelled]) for opinion in opinions]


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
    learner = network()
    learner.load_state_dict(torch.load(checkpoint))
    export(learner, torch.zeros(2, FEATURES), path, {0: "count"})
