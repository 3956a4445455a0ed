"""Trains the network that tells an app's entries from its clues."""

import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Flags, Floats, Ints
from sudokulens.puzzle.layout import Layout
from sudokulens.reading.detection.flattening import CELL, MARGIN, cut_cells
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.styles import (
    FEATURES,
    IS_ITSELF,
    OWN_FEATURES,
    REFERENCES,
    describe_grid,
    measure_looks,
)
from sudokulens.reading.recognition.symbols import CAPITALS, DIGITS, NUMBERS

from .boards import cut_loosely
from .exporting import export
from .fitting import fit
from .synthetic.chance import Chance
from .synthetic.grids import Mix
from .synthetic.hands import drawn_script
from .synthetic.scenes import shoot_close_up

_MIX = Mix(
    screens=0.88, digital=0.4, handwritten=0, noted=0.08, mishaps=0.05, killers=0.03, jigsaws=0.02, foreign=0, others=0
)
_OTHER_SYMBOLS_SHARE = 0.08
"""This share of the grids show letters or numbers up to 16, whose widths are no sign of a style."""
_FEW_REFERENCES_SHARE = 0.5
"""This share of the examples have only some cells as references, as a large grid has."""
_PAIR_WIDTH, _WIDTH, _HEADS, _ROUNDS = 32, 48, 4, 3
_BATCH = 8


class Example(NamedTuple):
    """The looks of a grid's cells, their typeset digits, and which of those the player entered."""

    looks: Floats
    digits: Ints
    entered: Flags
    has_numbers: bool


class StyleReader(nn.Module):
    """Turns (cells, 1, references, features) into (cells, 4): each cell's log-odds, then the grid's three logits."""

    def __init__(self) -> None:
        super().__init__()
        self.compare = nn.Sequential(
            nn.Linear(FEATURES, _PAIR_WIDTH),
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
        self.meaning = nn.Sequential(nn.Linear(2 * _WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 3))

    def forward(self, features: Tensor) -> Tensor:
        features = features[:, 0]
        pairs = self.compare(features)
        attention = torch.softmax(self.attend(pairs).transpose(1, 2), dim=2)
        own = features[:, :, :OWN_FEATURES].mean(dim=1)
        cells = self.gather(torch.cat([own, (attention @ pairs).flatten(1), pairs.mean(dim=1)], dim=1))
        pick_references = features[:, :, IS_ITSELF : IS_ITSELF + 1].flatten(1).T
        for think in self.rounds:
            normal = self.norm(cells)
            heard = (attention[:, :_HEADS] @ (pick_references @ normal)).flatten(1)
            # Adding a row to `0 * normal` repeats it for each cell, and keeps their number out of the exported graph.
            cells = cells + think(torch.cat([normal, heard, 0 * normal + normal.mean(dim=0, keepdim=True)], dim=1))
        normal = self.norm(cells)
        # The greatest values show a lone entry, which the mean of a large grid would hide.
        pooled = torch.cat([normal.mean(dim=0, keepdim=True), normal.amax(dim=0, keepdim=True)], dim=1)
        return torch.cat([3 * self.part(normal), 0 * normal[:, :3] + self.meaning(pooled)], dim=1)


def generate(seed: int) -> Example:
    """Return the measurements of a random app's grid, or now and then of a printed one, perhaps with typed entries."""
    chance = Chance(f"style {seed}")
    symbols = DIGITS
    if chance.happens(_OTHER_SYMBOLS_SHARE):
        symbols = tuple(chance.sample(chance.choice((NUMBERS, CAPITALS, (*DIGITS, "0", *CAPITALS[:7]))), len(DIGITS)))
    close_up = shoot_close_up(chance, drawn_script, _MIX, symbols=symbols)
    looks = measure_looks(cut_cells(cut_loosely(chance, close_up.photo, close_up.crossings, CELL, MARGIN)))
    labels = close_up.labels
    is_written = labels.classes[:, CellClass.HANDWRITING] & ~labels.classes[:, CellClass.PRINT]
    return Example(looks, labels.digits, labels.entered | is_written, symbols == DIGITS)


def train(examples: list[Example], steps: int, checkpoint: Path) -> None:
    network = StyleReader()
    examples = [example for example in examples if example.digits.any()]

    def measure_loss(chance: Chance, example: Example) -> Tensor:
        # A little noise keeps the network from recognising an example by its exact colours.
        looks = example.looks * chance.arrays.normal(1, 0.07, example.looks.shape[1]) + chance.arrays.normal(0, 0.01)
        layout, references = _get_layout(example), chance.arrays.permutation(len(looks))
        if chance.happens(_FEW_REFERENCES_SHARE):
            references = references[: round(len(looks) * chance.uniform(0.3, 0.6))]
        output = network(torch.from_numpy(describe_grid(looks, example.digits, layout, references)).contiguous())
        written = torch.from_numpy(example.digits > 0)
        entered = torch.from_numpy(example.entered)[written]
        agreement = output[written, 0] * (2 * entered - 1)
        # The labels are explained by the split as it stands, by its opposite, or by there being no entries at all.
        no_entries = torch.tensor(-1e4 if entered.any() else 0)
        likelihoods = torch.stack(
            [functional.logsigmoid(agreement).sum(), functional.logsigmoid(-agreement).sum(), no_entries]
        )
        return -(likelihoods + functional.log_softmax(output[0, 1:], dim=0)).logsumexp(0) / 10

    def measure_batch_loss(_step: int, chance: Chance) -> Tensor:
        return torch.stack([measure_loss(chance, chance.choice(examples)) for _ in range(_BATCH)]).mean()

    fit(network, measure_batch_loss, steps, 3e-3, checkpoint)


def _get_layout(example: Example) -> Layout:
    layout = Layout.of_size(math.isqrt(len(example.digits)))
    if example.has_numbers:
        return layout
    return replace(layout, symbols=CAPITALS[: layout.size])


def publish(checkpoints: list[Path], path: Path) -> None:
    """Publish the mean of some checkpoints of one run. The last alone fits the generator's habits too closely."""
    network, saved = StyleReader(), [torch.load(checkpoint)["weights"] for checkpoint in checkpoints]
    network.load_state_dict({key: torch.stack([each[key] for each in saved]).mean(dim=0) for key in saved[0]})
    export(network, torch.zeros(2, 1, REFERENCES, FEATURES), path, {0: "cells"})
