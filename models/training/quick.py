"""Trains the small network that reads clean print, and knows when to leave a cell to the main reader."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.reading.detection.flattening import CELL, CROP, cut_cells
from sudokulens.reading.recognition.evidence import TURNS, CellClass
from sudokulens.reading.recognition.ink import measure_ink

from .boards import Lesson
from .exporting import export, fold_first_layer
from .fitting import convolution, fit, load_weights, measure_flag_loss, measure_set_loss, use_channels_last
from .reader import turn_at_random
from .synthetic.chance import Chance
from .synthetic.content import Group

_OUTPUTS = [3, 9, TURNS, 1]
"""The logits say whether the cell is a plain blank, plain print or anything else, what its digit is, how the board is
turned, and whether the board is an app's."""
_BOARDS, _CELLS = 8, 48
_REAL_SHARE = 0.35


def make_network() -> nn.Sequential:
    """Return the network, which turns (n, 4, CROP / 2, CROP / 2) ink into (n, 21) logits."""
    return nn.Sequential(
        convolution(4, 24, 4, 2),
        convolution(24, 32, stride=2),
        convolution(32, 32),
        convolution(32, 64, stride=2),
        nn.Flatten(),
        nn.Linear(64 * 9, 64),
        nn.ReLU(),
        nn.Linear(64, sum(_OUTPUTS)),
    )


def train(generated: list[Lesson], real: list[Lesson], steps: int, checkpoint: Path) -> None:
    torch.manual_seed(0)
    chance, network = Chance("quick"), make_network()
    use_channels_last(network)

    def next_loss() -> Tensor:
        lessons = [chance.choice(real if chance.happens(_REAL_SHARE) else generated) for _ in range(_BOARDS)]
        parts = zip(*(_sample_cells(chance, lesson) for lesson in lessons), strict=True)
        ink, allowed, digits, turns, screens = (torch.from_numpy(np.concatenate(part)) for part in parts)
        logits = network(ink.contiguous(memory_format=torch.channels_last))
        kind, digit, turn, screen = torch.split(logits, _OUTPUTS, dim=1)
        digit_loss = functional.cross_entropy(digit, (digits - 1).clamp(min=0), reduction="none") * (turns == 0)
        turn_loss = functional.cross_entropy(turn, turns, reduction="none")
        # Any digit may have to say which way is up, but only print is read.
        losses = measure_set_loss(kind, allowed) + 2 * digit_loss * allowed[:, 1] + 0.3 * turn_loss * (digits > 0)
        return (losses + 0.1 * measure_flag_loss(screen[:, 0], screens)).mean()

    fit(network, next_loss, steps, 4e-3, checkpoint)


def _sample_cells(chance: Chance, lesson: Lesson) -> tuple[Any, ...]:
    labels, board = lesson.labels, cv2.resize(lesson.unpack(chance), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    is_blank = labels.digits == 0
    # An app's entry may look like any print. Telling it from a clue is not this network's job.
    maybe_plain = labels.plain | (
        labels.entered & ~labels.groups[Group.CAGE_LINES].any() & ~labels.diagonals.any(axis=0)
    )
    maybe_other = ~labels.plain | (is_blank & labels.classes[:, [CellClass.NOTES, CellClass.HANDWRITING]].any(axis=1))
    allowed = np.column_stack([maybe_plain & is_blank, maybe_plain & ~is_blank, maybe_other])
    chosen = chance.arrays.choice(len(allowed), _CELLS, replace=len(allowed) < _CELLS)
    ink, turn = turn_at_random(chance, measure_ink(cut_cells(board, CELL // 2))[chosen])
    ink = ink * np.float32(chance.scale(0.85, 1.18))
    return ink, allowed[chosen], labels.digits[chosen], np.full(_CELLS, turn), np.full(_CELLS, int(labels.screen))


def publish(checkpoint: Path, path: Path) -> None:
    network = make_network()
    load_weights(network, checkpoint)
    export(network, torch.zeros(5, 4, CROP // 2, CROP // 2), path, {0: "count"})
    fold_first_layer(path)
