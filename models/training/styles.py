"""Trains the network that tells an app's entries from its clues."""

import math
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Flags, Floats, Ints
from sudokulens.puzzle.layout import Layout
from sudokulens.reading.detection.flattening import flatten
from sudokulens.reading.detection.mesh import Mesh, frame_of
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.styles import (
    IS_ITSELF,
    LOOKS,
    OWN_FEATURES,
    PAIR_FEATURES,
    REFERENCES,
    SPLITS,
    STYLE_CELL,
    describe_grid,
    measure_looks,
)
from sudokulens.reading.recognition.symbols import CAPITALS, DIGITS, NUMBERS

from .exporting import export
from .fitting import fit, load_weights
from .synthetic.chance import Chance
from .synthetic.grids import Mix
from .synthetic.hands import drawn_script
from .synthetic.scenes import CloseUp, shoot_close_up

_MIX = Mix(
    screens=0.9, digital=0.4, handwritten=0, noted=0.06, mishaps=0.05, killers=0.03, jigsaws=0.02, foreign=0, others=0
)
_OTHER_SYMBOLS_SHARE = 0.08
"""This share of the grids show letters or numbers up to 16, whose widths are no sign of a style."""
_FEW_REFERENCES_SHARE = 0.3
"""This share of the batches have only some cells as references, as a large grid has."""
_HUES = (slice(1, 3), slice(4, 6), slice(7, 9), slice(9, 11))
"""The pairs of looks that describe a hue."""
_PAIR_WIDTH, _WIDTH, _HEADS, _ROUNDS = 16, 64, 4, 3
_SURVEY_HEADS = 6
_BATCH = 16


class Example(NamedTuple):
    """The looks of a grid's cells, their typeset digits, and which of those the player entered."""

    looks: Floats
    digits: Ints
    entered: Flags
    has_numbers: bool


class _Round(nn.Module):
    """Lets each cell hear from the references that are like it, or related to it."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.query, self.key, self.value, self.merge = (nn.Linear(_WIDTH, _WIDTH) for _ in range(4))
        self.mix = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 128), nn.ReLU(), nn.Linear(128, _WIDTH))

    def forward(self, cells: Tensor, pick_references: Tensor, bias: Tensor, grids: int) -> Tensor:
        depth, normal = _WIDTH // _HEADS, self.norm(cells)
        references = pick_references @ normal
        query, key, value = (
            part.reshape(grids, -1, _HEADS, depth).transpose(1, 2)
            for part in (self.query(normal), self.key(references), self.value(references))
        )
        attention = torch.softmax((query * depth**-0.5) @ key.transpose(2, 3) + bias, dim=3)
        cells = cells + self.merge((attention @ value).transpose(1, 2).reshape(grids, -1, _WIDTH))
        mixed: Tensor = cells + self.mix(cells)
        return mixed


class StyleReader(nn.Module):
    """Turns a row for each cell into its log-odds under each split, followed by the logits of the grid's meanings."""

    def __init__(self) -> None:
        super().__init__()
        self.compare = nn.Sequential(nn.Linear(PAIR_FEATURES, _PAIR_WIDTH), nn.ReLU())
        self.survey = nn.Linear(_PAIR_WIDTH, _SURVEY_HEADS)
        self.bias = nn.Linear(_PAIR_WIDTH, _HEADS)
        self.gather = nn.Sequential(
            nn.Linear(OWN_FEATURES + _SURVEY_HEADS * (2 * LOOKS + PAIR_FEATURES), 96), nn.ReLU(), nn.Linear(96, _WIDTH)
        )
        self.rounds = nn.ModuleList(_Round() for _ in range(_ROUNDS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.part = nn.Linear(_WIDTH, SPLITS)
        self.meaning = nn.Sequential(nn.Linear(2 * _WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 2 * SPLITS + 1))

    def forward(self, rows: Tensor) -> Tensor:
        splits, meanings = self.read(rows.flatten(1), 1, REFERENCES)
        splits = splits.reshape(-1, SPLITS)
        # Adding a row to a column of zeros repeats it for each cell, and keeps their number out of the exported graph.
        return torch.cat([splits, (0 * splits[:, :1]) @ torch.zeros(1, 2 * SPLITS + 1) + meanings], dim=1)

    def read(self, rows: Tensor, grids: int, references: int) -> tuple[Tensor, Tensor]:
        """Return the (grids, cells, SPLITS) log-odds and the (grids, 2 * SPLITS + 1) logits of grids of one size."""
        own = rows[:, :OWN_FEATURES].reshape(grids, -1, OWN_FEATURES)
        pairs = rows[:, OWN_FEATURES:].reshape(-1, references, PAIR_FEATURES)
        pick_references = pairs[:, :, IS_ITSELF : IS_ITSELF + 1].reshape(grids, -1, references).transpose(1, 2)
        compared = self.compare(pairs)
        # Each cell first measures how its look departs from those of several groups, finely and coarsely.
        groups = torch.softmax(3 * self.survey(compared).transpose(1, 2), dim=2)
        looks = own[:, :, :LOOKS]
        usual = groups.reshape(grids, -1, references) @ (pick_references @ looks)
        departures = torch.cat([looks] * _SURVEY_HEADS, dim=2) - usual.reshape(grids, -1, _SURVEY_HEADS * LOOKS)
        gaps = (groups @ pairs).reshape(grids, -1, _SURVEY_HEADS * PAIR_FEATURES)
        cells = self.gather(torch.cat([own, torch.tanh(4 * departures), torch.tanh(30 * departures), gaps], dim=2))
        bias = 3 * self.bias(compared).reshape(grids, -1, references, _HEADS).permute(0, 3, 1, 2)
        for each in self.rounds:
            cells = each(cells, pick_references, bias, grids)
        normal = self.norm(cells)
        # The greatest values show a lone entry, which the mean of a large grid would hide.
        return 3 * self.part(normal), self.meaning(torch.cat([normal.mean(dim=1), normal.amax(dim=1)], dim=1))


def generate(seed: int) -> Example:
    """Return the measurements of a random app's grid, or now and then of a printed one, perhaps with typed entries."""
    chance = Chance(f"style {seed}")
    symbols = DIGITS
    if chance.happens(_OTHER_SYMBOLS_SHARE):
        symbols = tuple(chance.sample(chance.choice((NUMBERS, CAPITALS, (*DIGITS, "0", *CAPITALS[:7]))), len(DIGITS)))
    close_up = shoot_close_up(chance, drawn_script, _MIX, chance.choice((1, 1, 1.3, 1.6)), symbols)
    looks = measure_looks(flatten(close_up.photo, _misplace_lines(chance, close_up), STYLE_CELL, 0))
    labels = close_up.labels
    is_written = labels.classes[:, CellClass.HANDWRITING] & ~labels.classes[:, CellClass.PRINT]
    return Example(looks, labels.digits, labels.entered | is_written, symbols == DIGITS)


def _misplace_lines(chance: Chance, close_up: CloseUp) -> Mesh:
    """Return a mesh with errors like the finder's. In a screenshot, it moves whole lines and bends none."""
    exact, count = Mesh(close_up.crossings, frame_of(close_up.photo)), len(close_up.crossings)
    errors = chance.arrays.normal(0, chance.scale(0.0005, 0.012), (count, count, 2))
    across, down = chance.arrays.normal(0, chance.scale(0.003, 0.018), (2, count))
    errors += np.dstack(np.meshgrid(across, down))
    return Mesh(close_up.crossings + errors * exact.cell_size, exact.frame)


def train(examples: list[Example], steps: int, checkpoint: Path) -> None:
    network = StyleReader()
    examples = [example for example in examples if example.digits.any()]
    by_count = {count: [each for each in examples if len(each.digits) == count] for count in (16, 36, 64, 81)}

    def measure_batch_loss(_step: int, chance: Chance) -> Tensor:
        count = references = len(chance.choice(examples).digits)
        if chance.happens(_FEW_REFERENCES_SHARE):
            references = round(count * chance.uniform(0.3, 0.6))
        batch = chance.choices(by_count[count], k=_BATCH)
        rows = np.concatenate([_describe_with_noise(chance, example, references) for example in batch])
        return measure_losses(*network.read(torch.from_numpy(rows), _BATCH, references), batch).mean() / 10

    fit(network, measure_batch_loss, steps, 3e-3, checkpoint)


def measure_losses(splits: Tensor, meanings: Tensor, examples: list[Example]) -> Tensor:
    """Return how badly each grid's labels are explained: by a split, by its opposite, or by there being no entries."""
    written = torch.from_numpy(np.stack([example.digits > 0 for example in examples]))
    entered = torch.from_numpy(np.stack([example.entered for example in examples])) & written
    agreement = splits * (2 * entered - 1)[..., None]
    by_splits = (functional.logsigmoid(torch.cat([agreement, -agreement], dim=2)) * written[..., None]).sum(dim=1)
    likelihoods = torch.cat([by_splits, -1e4 * entered.any(dim=1, keepdim=True)], dim=1)
    return -(likelihoods + functional.log_softmax(meanings, dim=1)).logsumexp(1)


def _describe_with_noise(chance: Chance, example: Example, references: int) -> Floats:
    """A little noise keeps the network from recognising an example by its exact colours."""
    normal = chance.arrays.normal
    looks = example.looks * normal(1, 0.1, LOOKS) + normal(0, 0.03, LOOKS)
    turn = chance.gauss(0, 0.25)
    for hue in _HUES:
        looks[:, hue] = looks[:, hue] @ [[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]]
    looks += normal(0, chance.scale(0.0003, 0.006), looks.shape)
    chosen = chance.arrays.permutation(len(looks))[:references]
    return describe_grid(looks, example.digits, _get_layout(len(looks), example.has_numbers), chosen)


@cache
def _get_layout(cells: int, has_numbers: bool) -> Layout:
    layout = Layout.of_size(math.isqrt(cells))
    if has_numbers:
        return layout
    return replace(layout, symbols=CAPITALS[: layout.size])


def publish(checkpoint: Path, path: Path) -> None:
    network = StyleReader()
    load_weights(network, checkpoint)
    # OpenCV 4 takes a free number of cells only from an input with at least three axes.
    export(network, torch.zeros(5, 1, OWN_FEATURES + REFERENCES * PAIR_FEATURES), path, {0: "cells"})
