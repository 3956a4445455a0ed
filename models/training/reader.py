"""Trains the network that reads a grid's cells."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.arrays import Flags, Floats, Ints
from sudokulens.detection.flattening import CROP, cut_cells
from sudokulens.recognition.evidence import CellClass
from sudokulens.recognition.ink import measure_ink

from .boards import SLACK, Lesson
from .exporting import export, fold_first_layer
from .fitting import convolution, fit
from .legibility import Legibility
from .synthetic.chance import Chance

_WIDTH = 96
_HEADS = 4
_OUTPUTS = (len(CellClass), 9, 4)
"""Logits for what the cell holds, for its digit, and for the quarter turns by which the board lies anticlockwise."""
_BATCHES = {(8, 24): 0.75, (5, 40): 0.2, (3, 81): 0.05}
"""(boards, cells of each). Parts of many boards vary a batch more than a few whole ones."""
_REAL_SHARE = 0.27
_TURNED_SHARE = 0.08


class _Comparison(nn.Module):
    """Lets each cell look at the others, without knowing where they are: it sees style, and cannot see the rules."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.query, self.key, self.value, self.merge = (nn.Linear(_WIDTH, _WIDTH) for _ in range(4))
        self.think = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 160), nn.ReLU(), nn.Linear(160, _WIDTH))
        nn.init.zeros_(self.merge.weight)

    def forward(self, cells: Tensor, count: int) -> Tensor:
        normal, depth = self.norm(cells), _WIDTH // _HEADS
        query, key, value = (
            part(normal).reshape(-1, count, _HEADS, depth).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        attention = torch.softmax(query @ key.transpose(2, 3) * depth**-0.5, dim=3)
        cells = cells + self.merge((attention @ value).transpose(1, 2).reshape(-1, _WIDTH))
        thought: Tensor = cells + self.think(cells)
        return thought


class Reader(nn.Module):
    """(81, 3, CROP, CROP) ink -> (81, 18) logits."""

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            convolution(3, 24, 4, 2),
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
        return self.compared(self.look(ink), 81)

    def compared(self, cells: Tensor, count: int) -> Tensor:
        for comparison in self.comparisons:
            cells = comparison(cells, count)
        logits: Tensor = self.together(cells)
        return logits


def train(generated: list[Lesson], real: list[Lesson], steps: int, checkpoint: Path) -> None:
    torch.manual_seed(0)
    chance, network = Chance("reader"), Reader()
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    lessons = generated + real
    shares = np.repeat([(1 - _REAL_SHARE) / len(generated), _REAL_SHARE / len(real)], [len(generated), len(real)])
    legibility = Legibility(shares, steps, chance.arrays)

    def next_loss() -> Tensor:
        boards, count = chance.weighted(_BATCHES)
        drawn = legibility.draw(boards)
        parts = zip(*(_varied(chance, lessons[index], count) for index in drawn), strict=True)
        ink, kinds, digits, turns = (torch.from_numpy(np.concatenate(part)) for part in parts)
        cells = network.look(ink.contiguous(memory_format=torch.channels_last))
        # Scoring each cell alone as well keeps the comparison from becoming a crutch.
        alone, together = network.alone(cells), network.compared(cells, count)
        misread = _digit_loss(together.detach(), digits, turns).reshape(boards, count).sum(1)
        legibility.note(drawn, (misread / (digits > 0).reshape(boards, count).sum(1).clamp(min=1)).numpy(), memory=0.3)
        return 0.4 * _loss(alone, kinds, digits, turns) + _loss(together, kinds, digits, turns)

    fit(network, next_loss, steps, 3e-3, checkpoint)


def _loss(logits: Tensor, kinds: Tensor, digits: Tensor, turns: Tensor) -> Tensor:
    kind, _, turn = torch.split(logits, list(_OUTPUTS), dim=1)
    kind_loss = kind.logsumexp(1) - kind.masked_fill(~kinds, -1e4).logsumexp(1)
    turn_loss = functional.cross_entropy(turn, turns, reduction="none")
    return (1.3 * kind_loss + 1.5 * _digit_loss(logits, digits, turns) + 0.2 * turn_loss * (digits > 0)).mean()


def _digit_loss(logits: Tensor, digits: Tensor, turns: Tensor) -> Tensor:
    losses = functional.cross_entropy(
        torch.split(logits, list(_OUTPUTS), dim=1)[1], (digits - 1).clamp(min=0), reduction="none"
    )
    return losses * (turns == 0) * (digits > 0)


def _varied(chance: Chance, lesson: Lesson, count: int) -> tuple[Floats, Flags, Ints, Ints]:
    x, y = (SLACK + chance.choice((-2, -1, -1, 0, 0, 0, 0, 1, 1, 2)) for _ in range(2))
    side = len(lesson.board) - 2 * SLACK
    board = lesson.board[y : y + side, x : x + side]
    if chance.happens(0.25):  # Colour may help, but must not be needed.
        board = cv2.cvtColor(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    ink = measure_ink(cut_cells(board))
    # Handwriting teaches most, then marks that are no digit, and blank paper least.
    marks = np.clip(ink[:, 1, 12:-12:2, 12:-12:2].max(axis=(1, 2)), 0, 0.6)
    interest = np.where(lesson.digits > 0, np.where(lesson.kinds[:, CellClass.PRINT], 0.7, 1.4), 0.15 + 2.2 * marks)
    chosen = chance.arrays.choice(81, count, replace=False, p=interest / interest.sum())
    turn = chance.randint(1, 3) if chance.happens(_TURNED_SHARE) else 0
    ink = np.rot90(ink[chosen], turn, (2, 3)) * np.float32(chance.scale(0.8, 1.25))
    return ink, lesson.kinds[chosen], lesson.digits[chosen], np.full(count, turn)


def publish(checkpoint: Path, path: Path) -> None:
    network = Reader()
    network.load_state_dict(torch.load(checkpoint))
    export(network, torch.zeros(81, 3, CROP, CROP), path, {})
    fold_first_layer(path)
