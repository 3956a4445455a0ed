"""Trains the network that marks line crossings and cell centres."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.detection.heat import STRIDE, even_contrast
from sudokulens.reading.detection.mesh import find_cell_centres

from .exporting import export, fold_first_layer
from .fitting import convolution, fit, load_weights, run_in_fast_type, use_channels_last
from .synthetic.chance import Chance
from .synthetic.hands import drawn_script
from .synthetic.scenes import shoot_notebook, shoot_wide

SCENE = 320
_CROP = 176
_BATCH = 8
_NOTEBOOK_EVERY = 15
"""One example in this many is of a notebook."""


class Finder(nn.Module):
    """(n, 1, h, w) evened grey -> (n, 8, h/4, w/4) logits: crossings, then centres, each as 2x2 sub-pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.to_quarter = nn.Sequential(convolution(1, 16, 4, 2), convolution(16, 24, 4, 2))
        self.to_eighth = nn.Sequential(convolution(24, 32, stride=2), convolution(32, 32))
        self.to_sixteenth = nn.Sequential(
            convolution(32, 48, stride=2), convolution(48, 48), convolution(48, 48, dilation=2), convolution(48, 32)
        )
        self.at_eighth = nn.Sequential(convolution(32, 32), convolution(32, 24, 1))
        last = nn.Conv2d(24, 8, 1)
        last.bias = nn.Parameter(torch.full((8,), -3.0))  # Most of a picture is neither.
        self.at_quarter = nn.Sequential(convolution(24, 24), last)

    def forward(self, grey: Tensor) -> Tensor:
        quarter = self.to_quarter(grey)
        eighth = self.to_eighth(quarter)
        eighth = self.at_eighth(eighth + functional.interpolate(self.to_sixteenth(eighth), scale_factor=2.0))
        logits: Tensor = self.at_quarter(quarter + functional.interpolate(eighth, scale_factor=2.0))
        return logits


def make_example(seed: int) -> tuple[Pixels, Pixels]:
    """Return a grey scene and its two heat maps, (SCENE / STRIDE, SCENE / STRIDE, 2) from 0 to 255."""
    shoot = shoot_wide if seed % _NOTEBOOK_EVERY else shoot_notebook
    photo, lattices = shoot(Chance(f"finder {seed}"), drawn_script, SCENE)
    heat = np.zeros((2, SCENE // STRIDE, SCENE // STRIDE), np.float32)
    for crossings in lattices:
        sides = np.linalg.norm(np.diff(crossings, axis=0), axis=2)
        if np.isfinite(sides).any():
            spread = max(float(np.nanmedian(sides)) * 0.075 / STRIDE, 0.8)
            heat[0] += _spots(crossings, spread)
            heat[1] += _spots(find_cell_centres(crossings), spread * 1.3)
    return cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), (np.minimum(heat, 1) * 255).astype(np.uint8).transpose(1, 2, 0)


def _spots(points: Floats, spread: float) -> Floats:
    places = (points[np.isfinite(points).all(axis=2)] + 0.5) / STRIDE - 0.5
    across, down = (np.exp(-0.5 * ((np.arange(SCENE // STRIDE) - places[:, [axis]]) / spread) ** 2) for axis in (0, 1))
    return np.asarray(down.T @ across)


def train(examples: list[tuple[Pixels, Pixels]], steps: int, checkpoint: Path) -> None:
    network = Finder()
    use_channels_last(network)

    def measure_batch_loss(_step: int, chance: Chance) -> Tensor:
        greys, heats = zip(*(_varied(chance, *chance.choice(examples)) for _ in range(_BATCH)), strict=True)
        logits = run_in_fast_type(network, torch.from_numpy(np.stack(greys))[:, None])
        wanted = functional.pixel_unshuffle(torch.from_numpy(np.stack(heats)).permute(0, 3, 1, 2) / 255, 2)
        # Spots are rare, so missing one costs more than inventing one.
        return 10 * functional.binary_cross_entropy_with_logits(logits, wanted, pos_weight=torch.tensor(2.0))

    fit(network, measure_batch_loss, steps, 5e-3, checkpoint)


def _varied(chance: Chance, grey: Pixels, heat: Pixels) -> tuple[Floats, Pixels]:
    x, y = (chance.randint(0, (SCENE - _CROP) // STRIDE) for _ in range(2))
    evened = even_contrast(grey[y * STRIDE :, x * STRIDE :][:_CROP, :_CROP]) * chance.scale(0.75, 1.25)
    heat = heat[y:, x:][: _CROP // STRIDE, : _CROP // STRIDE]
    quarters, flip = chance.randrange(4), chance.choice((1, -1))
    sign = -1 if chance.happens(0.06) else 1
    return np.rot90(sign * evened, quarters)[::flip], np.rot90(heat, quarters)[::flip]


def publish(checkpoint: Path, path: Path) -> None:
    network = Finder()
    load_weights(network, checkpoint)
    export(network, torch.zeros(1, 1, 64, 64), path, {2: "height", 3: "width"})
    fold_first_layer(path)
