"""Trains the network that tells an app's entries from its clues."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Flags, Floats, Ints
from sudokulens.reading.detection.flattening import CELL, MARGIN, cut_cells
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.styles import CELLS, OWN_FEATURES, PAIR_FEATURES, describe_grid, measure_looks

from .boards import cut_loosely
from .exporting import export
from .fitting import fit
from .synthetic.chance import Chance
from .synthetic.grids import Mix
from .synthetic.hands import drawn_script
from .synthetic.scenes import shoot_close_up

_MIX = Mix(screens=0.9, digital=0.6, handwritten=0, noted=0.3, killers=0.05, jigsaws=0.02, foreign=0, others=0)
_PAIR_WIDTH, _WIDTH, _HEADS, _ROUNDS = 32, 48, 4, 3
_BATCH = 8


class Example(NamedTuple):
    """The looks of a grid's cells, their typeset digits, and which of those the player entered."""

    looks: Floats
    digits: Ints
    entered: Flags


class StyleReader(nn.Module):
    """Turns one grid's (1, features, n, n) into (n, 4): each cell's log-odds, then the grid's three logits."""

    def __init__(self) -> None:
        super().__init__()
        self.compare = nn.Sequential(
            nn.Linear(OWN_FEATURES + PAIR_FEATURES, _PAIR_WIDTH),
            nn.ReLU(),
            nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH),
            nn.ReLU(),
        )
        self.attend = nn.Linear(_PAIR_WIDTH, 2 * _HEADS)
        self.gather = nn.Linear(OWN_FEATURES + _PAIR_WIDTH * (2 * _HEADS + 1), _WIDTH)
        self.rounds = nn.ModuleList(
            nn.Sequential(nn.Linear((_HEADS + 2) * _WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, _WIDTH))
            for _ in range(_ROUNDS)
        )
        self.norm = nn.LayerNorm(_WIDTH)
        self.part = nn.Linear(_WIDTH, 1)
        self.meaning = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 3))

    def forward(self, features: Tensor) -> Tensor:
        features = features[0].permute(1, 2, 0)
        pairs = self.compare(features)
        attention = torch.softmax(self.attend(pairs).transpose(1, 2), dim=2)
        own = features[:, :, :OWN_FEATURES].mean(dim=1)
        cells = self.gather(torch.cat([own, (attention @ pairs).flatten(1), pairs.mean(dim=1)], dim=1))
        for think in self.rounds:
            normal = self.norm(cells)
            heard = (attention[:, :_HEADS] @ normal).flatten(1)
            cells = cells + think(torch.cat([normal, heard, self._average(normal)], dim=1))
        normal = self.norm(cells)
        return torch.cat([3 * self.part(normal), self.meaning(self._average(normal))], dim=1)

    @staticmethod
    def _average(cells: Tensor) -> Tensor:
        """Return the mean of all cells, once for each cell."""
        return torch.full((CELLS, CELLS), 1 / CELLS) @ cells


def generate(seed: int) -> Example:
    """Return the measurements of a random app's grid, or now and then of a printed one."""
    chance = Chance(f"style {seed}")
    close_up = shoot_close_up(chance, drawn_script, _MIX)
    looks = measure_looks(cut_cells(cut_loosely(chance, close_up.photo, close_up.crossings, CELL, MARGIN)))
    labels = close_up.labels
    return Example(looks, labels.digits * labels.classes[:, CellClass.PRINT], labels.entered)


def train(examples: list[Example], steps: int, checkpoint: Path) -> None:
    network = StyleReader()
    examples = [example for example in examples if example.digits.any()]

    def measure_loss(chance: Chance, example: Example) -> Tensor:
        # A little noise keeps the network from recognising an example by its exact colours.
        looks = example.looks * chance.arrays.normal(1, 0.07, example.looks.shape[1]) + chance.arrays.normal(0, 0.01)
        output = network(torch.from_numpy(describe_grid(looks, example.digits))[None])
        written = torch.from_numpy(example.digits > 0)
        entered = torch.from_numpy(example.entered)[written]
        agreement = output[: len(written), 0][written] * (2 * entered - 1)
        # The labels are explained by the split as it stands, by its opposite, or by there being no entries at all.
        no_entries = torch.tensor(-1e4 if entered.any() else 0)
        likelihoods = torch.stack(
            [functional.logsigmoid(agreement).sum(), functional.logsigmoid(-agreement).sum(), no_entries]
        )
        return -(likelihoods + functional.log_softmax(output[0, 1:], dim=0)).logsumexp(0) / 10

    def measure_batch_loss(_step: int, chance: Chance) -> Tensor:
        return torch.stack([measure_loss(chance, chance.choice(examples)) for _ in range(_BATCH)]).mean()

    fit(network, measure_batch_loss, steps, 3e-3, checkpoint)


def publish(checkpoints: list[Path], path: Path) -> None:
    """Publish the mean of some checkpoints of one run. The last alone fits the generator's habits too closely."""
    network, saved = StyleReader(), [torch.load(checkpoint)["weights"] for checkpoint in checkpoints]
    network.load_state_dict({key: torch.stack([each[key] for each in saved]).mean(dim=0) for key in saved[0]})
    export(network, torch.zeros(1, OWN_FEATURES + PAIR_FEATURES, CELLS, CELLS), path, {})
