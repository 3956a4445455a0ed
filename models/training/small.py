"""Trains the network that finds and reads the small digits in a cell: pencil marks, and the figures of a sum."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.truth import Truth
from sudokulens.inputs.arrays import Flags, Floats, Ints, Pixels
from sudokulens.reading.detection.flattening import cut_cells, flatten
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.ink import measure_ink
from sudokulens.reading.recognition.small_digits import (
    NOTHING,
    SMALL_CELL,
    SMALL_MARGIN,
    SMALL_STRIDE,
    SYMBOLS,
    SmallRole,
    normalise_crops,
)

from .boards import SLACK, Picture, RealBoard, cut_loosely, open_photo, rephotograph_in_progress
from .digit_sets import trace_cells
from .exporting import export, fold_first_layer, widen_layers
from .fitting import convolution, fit, load_weights, measure_set_loss, run_in_fast_type, use_channels_last
from .synthetic.chance import Chance
from .synthetic.frame import Frame
from .synthetic.grids import Mix
from .synthetic.hands import Script, ScriptSource
from .synthetic.scenes import shoot_close_up

_MIX = Mix(screens=0.3, digital=0.3, handwritten=0.8, noted=1, killers=0.36, others=0)
_CROP = SMALL_CELL + 2 * SMALL_MARGIN
_PLACES = _CROP // SMALL_STRIDE
_BATCH = 48
_TALLEST_MARK = 0.45
"""The most cells that a lone pencil mark is high. Whether it is rather an entry is for the reader to say."""

Example = tuple[Pixels, Floats]
"""A grey crop with SLACK, and its (n, 4) small digits: x and y in pixels without the slack, symbol, and role."""


class SmallReader(nn.Module):
    """Turns (n, 1, crop, crop) into logits for the symbol and the role at each place, as 2x2 places to a pixel."""

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            convolution(1, 24, 4, 2), convolution(24, 40, stride=2), convolution(40, 72, stride=2)
        )
        # Where in its cell a small digit lies says much about what it is.
        self.place = nn.Parameter(torch.zeros(1, 72, _PLACES // 2, _PLACES // 2))
        self.near, self.far = convolution(72, 72), nn.Sequential(convolution(72, 72), convolution(72, 72))
        self.decide = nn.Sequential(convolution(72, 128, 1), nn.Conv2d(128, 4 * (SYMBOLS + len(SmallRole)), 1))

    def forward(self, crops: Tensor) -> Tensor:
        near = self.near(self.look(crops) + self.place)
        logits: Tensor = self.decide(near + self.far(near))
        return logits


def generate(seed: int, scripts: ScriptSource) -> list[Example]:
    """Return the cells of a random board that hold small digits, and a few that do not."""
    chance = Chance(f"small {seed}")
    close_up = shoot_close_up(chance, scripts, _MIX, detail=1.5)
    return _cut_examples(chance, Picture(close_up.photo, close_up.crossings, close_up.labels), close_up.frame)


def borrow_marks(seed: int, real: Sequence[RealBoard], scripts: ScriptSource) -> list[Example]:
    """Return the cells of a real board in which its own entries have been made into pencil marks."""
    chance = Chance(f"small real {seed}")
    picture = rephotograph_in_progress(chance, real, scripts, _TALLEST_MARK)
    cell = len(picture.photo) // 11
    # The marks that a photo had already are not labelled, so no other cell can be used.
    return [(crop, own) for crop, own in _cut_examples(chance, picture, Frame(cell, cell, cell)) if len(own)]


def _cut_examples(chance: Chance, picture: Picture, frame: Frame) -> list[Example]:
    board = cut_loosely(chance, picture.photo, picture.crossings, SMALL_CELL, SMALL_MARGIN + SLACK)
    labels, marks = picture.labels, picture.labels.locate_small_digits(frame)
    marks[:, 1:3] = marks[:, 1:3] * SMALL_CELL + SMALL_MARGIN
    examples = []
    for cell, crop in enumerate(cut_cells(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), SMALL_CELL)):
        own = marks[marks[:, 0] == cell, 1:]
        if labels.screen and labels.classes[cell, CellClass.HIDDEN]:
            continue  # A pop-up's own small digits are not labelled.
        # An app's marks are far easier than a pencil's, so fewer of them are kept.
        if chance.happens((0.55 if labels.screen else 1) if len(own) else 0.08):
            examples.append((crop.copy(), own))
    return examples


def cut_script(photos: list[tuple[Path, Truth]]) -> Script:
    """Return the handwriting in some photos as a script, so that pencil marks can be written in a real hand."""
    inks, digits = [], []
    for path, truth in photos:
        photo, mesh = open_photo(path)
        if mesh is not None:
            ink = measure_ink(cut_cells(flatten(photo, mesh, 70, 0), 70), 0).planes[:, :, 5:-5, 5:-5].mean(axis=1)
            cells = [cell for cell, entry in enumerate(truth.entries) if entry.isdigit()]
            inks += list(ink[cells])
            digits += [int(truth.entries[cell]) for cell in cells]
    return trace_cells(inks, np.array(digits))


def train(examples: list[Example], steps: int, checkpoint: Path) -> None:
    network = SmallReader()
    use_channels_last(network)

    def measure_batch_loss(_step: int, chance: Chance) -> Tensor:
        parts = zip(*(_vary(chance, *chance.choice(examples)) for _ in range(_BATCH)), strict=True)
        crops, allowed, roles = (np.stack(part) for part in parts)
        inputs = torch.from_numpy(normalise_crops(crops)) * (1 + 0.12 * torch.randn(_BATCH, 1, 1, 1))
        logits = functional.pixel_shuffle(run_in_fast_type(network, inputs), 2)
        symbol_loss = measure_set_loss(logits[:, :SYMBOLS], torch.from_numpy(allowed)).sum()
        role_loss = functional.cross_entropy(
            logits[:, SYMBOLS:], torch.from_numpy(roles), ignore_index=-1, reduction="sum"
        )
        return (symbol_loss + 0.5 * role_loss) / _BATCH / 3

    fit(network, measure_batch_loss, steps, 4e-3, checkpoint)


def _vary(chance: Chance, crop: Pixels, marks: Floats) -> tuple[Pixels, Flags, Ints]:
    """Return a shifted crop, the symbols that are allowed at each place, and the role where there must be one."""
    left, top = (chance.randint(0, 2 * SLACK) for _ in range(2))
    allowed = np.zeros((SYMBOLS, _PLACES, _PLACES), bool)
    allowed[NOTHING] = True
    roles = np.full((_PLACES, _PLACES), -1)
    places = (np.arange(_PLACES) + 0.5) * SMALL_STRIDE
    for x, y, symbol, role in marks.tolist():
        across, down = np.abs(places - (x + SLACK - left)), np.abs(places - (y + SLACK - top))[:, None]
        # The nearest place must find the digit, and those round it may.
        allowed[int(symbol)] |= (across < 1.3 * SMALL_STRIDE) & (down < 1.6 * SMALL_STRIDE)
        nearest = down.argmin(), across.argmin()
        allowed[NOTHING][nearest] = False
        roles[(across < 0.7 * SMALL_STRIDE) & (down < SMALL_STRIDE)] = role
    # A neighbour's marks show in the margin. They are not labelled, so anything goes there.
    allowed[:, [0, -1]] = allowed[:, :, [0, -1]] = True
    return crop[top : top + _CROP, left : left + _CROP], allowed, roles


def publish(checkpoint: Path, path: Path) -> None:
    network = SmallReader()
    load_weights(network, checkpoint)
    export(network, torch.zeros(2, 1, _CROP, _CROP), path, {0: "count"})
    fold_first_layer(path)
    widen_layers(path)
