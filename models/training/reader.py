"""Trains the network that reads a grid's cells."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Floats
from sudokulens.reading.detection.flattening import CROP, cut_cells
from sudokulens.reading.recognition.evidence import TURNS, CellClass
from sudokulens.reading.recognition.ink import measure_ink

from .boards import Lesson
from .exporting import export, fold_first_layer
from .fitting import convolution, fit, load_weights, measure_flag_loss, measure_set_loss, use_channels_last
from .head_start import start_from_release
from .legibility import Legibility
from .synthetic.chance import Chance
from .synthetic.grids import Mix

_WIDTH = 96
_HEADS = 4
_OUTPUTS = [len(CellClass), 9, TURNS, 1, 1]
"""The logits say what the cell holds, its digit, how the board is turned, whether there is stray ink in the cell, and
whether the board is an app's."""
_BATCHES = {(8, 24): 0.75, (5, 40): 0.2, (3, 81): 0.05}
"""The number of boards in a batch, and of cells from each. Parts of many boards vary a batch more than whole ones."""
_SHARES = (0.4, 0.3, 0.3)
"""The shares of boards that are generated, generated with many marks on them, and real."""
USED_MIX = Mix(
    screens=0, digital=0.02, handwritten=1, noted=0.25, marked=1, mishaps=0.5, others=0, marking=(0.08, 0.55)
)


class _Comparison(nn.Module):
    """Lets each cell look at the others, without knowing where they are: it sees style, and cannot see the rules."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.query, self.key, self.value, self.merge = (nn.Linear(_WIDTH, _WIDTH) for _ in range(4))
        self.think = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 160), nn.ReLU(), nn.Linear(160, _WIDTH))
        nn.init.zeros_(self.merge.weight)

    def forward(self, cells: Tensor, boards: int) -> Tensor:
        normal, depth = self.norm(cells), _WIDTH // _HEADS
        query, key, value = (
            part(normal).reshape(boards, -1, _HEADS, depth).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        attention = torch.softmax(query @ key.transpose(2, 3) * depth**-0.5, dim=3)
        cells = cells + self.merge((attention @ value).transpose(1, 2).reshape(-1, _WIDTH))
        thought: Tensor = cells + self.think(cells)
        return thought


class Reader(nn.Module):
    """Turns the (n, 4, CROP, CROP) ink of any number of one grid's cells into (n, 26) logits."""

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            convolution(4, 24, 4, 2),
            convolution(24, 48, stride=2),
            convolution(48, 48),
            convolution(48, 80, stride=2),
            convolution(80, 80),
            convolution(80, 96, stride=2),
            nn.Flatten(),
            nn.Linear(96 * 9, _WIDTH),
        )
        self.comparisons = nn.ModuleList([_Comparison(), _Comparison()])
        self.alone = nn.Sequential(nn.ReLU(), nn.Linear(_WIDTH, sum(_OUTPUTS)))
        self.together = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, sum(_OUTPUTS)))

    def forward(self, ink: Tensor) -> Tensor:
        return self.compare(self.look(ink), 1)

    def compare(self, cells: Tensor, boards: int) -> Tensor:
        for comparison in self.comparisons:
            cells = comparison(cells, boards)
        logits: Tensor = self.together(cells)
        return logits


class _Batch(NamedTuple):
    ink: Tensor
    classes: Tensor
    digits: Tensor
    turns: Tensor
    stray: Tensor
    screen: Tensor


def train(generated: list[Lesson], used: list[Lesson], real: list[Lesson], steps: int, checkpoint: Path) -> None:
    torch.manual_seed(0)
    chance, network = Chance("reader"), Reader()
    lessons, sizes = generated + used + real, [len(generated), len(used), len(real)]
    typical = np.concatenate([_sample_cells(chance, lesson, 24)[0] for lesson in chance.sample(lessons, 40)])
    start_from_release(network, "reader", network.look, torch.from_numpy(typical))
    use_channels_last(network)
    legibility = Legibility(np.repeat(np.divide(_SHARES, sizes), sizes), steps, chance.arrays)

    def next_loss() -> Tensor:
        boards, count = chance.weighted(_BATCHES)
        drawn = legibility.draw(boards)
        parts = zip(*(_sample_cells(chance, lessons[index], count) for index in drawn), strict=True)
        batch = _Batch(*(torch.from_numpy(np.concatenate(part)) for part in parts))
        cells = network.look(batch.ink.contiguous(memory_format=torch.channels_last))
        # Scoring each cell alone as well keeps the comparison from becoming a crutch.
        alone, together = network.alone(cells), network.compare(cells, boards)
        misread = _measure_digit_loss(together.detach(), batch).reshape(boards, count).sum(1)
        digits = (batch.digits > 0).reshape(boards, count).sum(1).clamp(min=1)
        legibility.note(drawn, (misread / digits).numpy(), memory=0.3)
        return 0.4 * _measure_loss(alone, batch) + _measure_loss(together, batch)

    fit(network, next_loss, steps, 2e-3, checkpoint)


def _measure_loss(logits: Tensor, batch: _Batch) -> Tensor:
    classes, _, turns, stray, screen = torch.split(logits, _OUTPUTS, dim=1)
    losses = 1.3 * measure_set_loss(classes, batch.classes) + 1.5 * _measure_digit_loss(logits, batch)
    losses += 0.2 * functional.cross_entropy(turns, batch.turns, reduction="none") * (batch.digits > 0)
    losses += measure_flag_loss(stray[:, 0], batch.stray) + 0.05 * measure_flag_loss(screen[:, 0], batch.screen)
    return losses.mean()


def _measure_digit_loss(logits: Tensor, batch: _Batch) -> Tensor:
    digits = torch.split(logits, _OUTPUTS, dim=1)[1]
    losses = functional.cross_entropy(digits, (batch.digits - 1).clamp(min=0), reduction="none")
    return losses * (batch.turns == 0) * (batch.digits > 0)


def turn_at_random(chance: Chance, ink: Floats) -> tuple[Floats, int]:
    """Return cells that are now and then turned or mirrored, and the index of what was done to them."""
    turn = chance.weighted({0: 0.885, chance.randint(1, 3): 0.07, 4: 0.02, chance.randint(5, 7): 0.025})
    return np.rot90(ink[..., ::-1] if turn >= 4 else ink, turn, (2, 3)), turn


def _sample_cells(chance: Chance, lesson: Lesson, count: int) -> tuple[Any, ...]:
    labels, ink = lesson.labels, measure_ink(cut_cells(lesson.unpack(chance)))
    # Handwriting and mishaps teach most, then marks that are no digit, and blank paper least.
    marks = np.clip(np.abs(ink[:, 1, 12:-12:2, 12:-12:2]).max(axis=(1, 2)), 0, 0.6)
    interest = np.where(labels.digits > 0, np.where(labels.plain, 0.65, 1.3), 0.17 + 1.7 * marks)
    interest += 1.5 * ((labels.stray != 0) | labels.classes[:, [CellClass.HIDDEN, CellClass.STRUCK]].any(axis=1))
    chosen = chance.arrays.choice(len(ink), count, replace=count > len(ink), p=interest / interest.sum())
    ink, turn = turn_at_random(chance, ink[chosen])
    ink = ink * np.float32(chance.scale(0.8, 1.25))
    whole_board = np.full(count, turn), np.full(count, int(labels.screen))
    return ink, labels.classes[chosen], labels.digits[chosen], whole_board[0], labels.stray[chosen], whole_board[1]


def publish(checkpoint: Path, path: Path) -> None:
    network = Reader()
    load_weights(network, checkpoint)
    export(network, torch.zeros(5, 4, CROP, CROP), path, {0: "count"})
    fold_first_layer(path)
