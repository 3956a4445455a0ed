"""Trains the network that sees walls, cages, colours, diagonals and the marks of other puzzles."""

import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from sudokulens.inputs.arrays import Floats, Ints
from sudokulens.reading.detection.flattening import CELL, MARGIN
from sudokulens.reading.recognition.evidence import RulingMap
from sudokulens.reading.recognition.paper import erase_paper_lines
from sudokulens.reading.recognition.ruling import even_board
from sudokulens.reading.recognition.small_digits import SmallRole

from .boards import LabelledBoard
from .exporting import export, fold_first_layer
from .fitting import convolution, fit, load_weights, measure_flag_loss, run_in_fast_type, use_channels_last
from .synthetic.chance import Chance
from .synthetic.content import UNKNOWN, Labels
from .synthetic.grids import Mix

MIX = Mix(screens=0.3, digital=0.4, handwritten=0.45, killers=0.45, jigsaws=0.25, diagonals=0.15, foreign=0.2, others=0)
UNUSUAL_GROUNDS = {"notebook": 5.0, "fancy": 2.0, "real": 2.0, "plain": 1.0}
"""Unusual boards teach what is no sign of a rule: a notebook's lines, discs behind clues, and a player's own marks."""
_WIDTH = 64
_BATCHES = {(10, 4): 1.0, (6, 6): 2.0, (3, 9): 1.0}
"""The number of boards in a batch, and the cells each way that are cut from each."""


class RulingReader(nn.Module):
    """Turns an evened board of any size into (1, maps, size, size) logits."""

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            convolution(3, 24, 4, 2),
            convolution(24, 32, stride=2),
            convolution(32, 32),
            convolution(32, 48, stride=2),
            convolution(48, 48),
            # There are now five places to a cell. Six of them take in the lines on both its sides.
            nn.Conv2d(48, _WIDTH, 6, 5, bias=False),
            nn.BatchNorm2d(_WIDTH),
            nn.ReLU(),
        )
        # Whether a line is thick depends on the rest of the grid.
        self.overall = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(_WIDTH, _WIDTH, 1), nn.Tanh())
        self.compare = convolution(_WIDTH, _WIDTH)
        self.decide = nn.Sequential(convolution(_WIDTH, _WIDTH, 1), nn.Conv2d(_WIDTH, len(RulingMap), 1))

    def forward(self, board: Tensor) -> Tensor:
        cells = self.look(board)
        logits: Tensor = self.decide(cells + self.compare(cells) + self.overall(cells))
        return logits


def train(
    variants: list[LabelledBoard],
    generated: list[LabelledBoard],
    real: list[LabelledBoard],
    steps: int,
    checkpoint: Path,
) -> None:
    network = RulingReader()
    use_channels_last(network)

    def draw_example(chance: Chance, size: int) -> LabelledBoard:
        while True:
            example = chance.choice(chance.choices((variants, generated, real), (0.68, 0.22, 0.1))[0])
            if len(example.labels.digits) >= size * size:
                return example

    def measure_batch_loss(_step: int, chance: Chance) -> Tensor:
        count, size = chance.weighted(_BATCHES)
        boards, maps = zip(*(_cut_part(chance, draw_example(chance, size), size) for _ in range(count)), strict=True)
        logits = run_in_fast_type(network, torch.from_numpy(np.stack(boards)))
        return 10 * measure_flag_loss(logits, torch.from_numpy(np.stack(maps))).mean()

    fit(network, measure_batch_loss, steps, 4e-3, checkpoint)


def _cut_part(chance: Chance, example: LabelledBoard, size: int) -> tuple[Floats, Ints]:
    whole = math.isqrt(len(example.labels.digits))
    row, column = (chance.randint(0, whole - size) for _ in range(2))
    side = size * CELL + 2 * MARGIN
    without_paper_lines = erase_paper_lines(example.unpack(chance), CELL, MARGIN)
    board = even_board(without_paper_lines)[:, row * CELL :, column * CELL :][:, :side, :side]
    cells = _stack_labels(example.labels).reshape(-1, whole, whole)[:, row : row + size, column : column + size]
    if chance.happens(0.3):
        board, cells = board.transpose(0, 2, 1), cells.transpose(0, 2, 1)
    groups, others = cells[:3], cells[3:]
    walls = np.full((3, 2, size, size), UNKNOWN)
    walls[:, 0, :, :-1], walls[:, 1, :-1] = groups[:, :, 1:] != groups[:, :, :-1], groups[:, 1:] != groups[:, :-1]
    walls[groups[:, 0, 0] == UNKNOWN] = UNKNOWN
    board = board[chance.arrays.permutation(3)] * np.float32(chance.scale(0.85, 1.18))
    return board, np.concatenate([walls.reshape(6, size, size), others])


def _stack_labels(labels: Labels) -> Ints:
    has_sum = np.isin(
        np.arange(len(labels.digits)), [mark.cell for mark in labels.small if mark.role != SmallRole.NOTE]
    )
    return np.vstack([labels.groups, labels.diagonals, labels.foreign_marks, has_sum])


def publish(checkpoint: Path, path: Path) -> None:
    network, side = RulingReader(), 4 * CELL + 2 * MARGIN
    load_weights(network, checkpoint)
    export(network, torch.zeros(1, 3, side, side), path, {2: "height", 3: "width"})
    fold_first_layer(path)
