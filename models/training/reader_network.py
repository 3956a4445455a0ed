"""The layers of the network that reads a grid's cells."""

import numpy as np
import torch
from torch import Tensor, nn

from sudokulens.reading.recognition.evidence import SHAPE_FEATURES, TURNS, CellClass
from sudokulens.reading.recognition.symbols import SYMBOLS
from sudokulens.reading.recognition.views import CLOSE_UP, MEASUREMENTS, WIDE

from .fitting import FAST_TYPE, convolution

_WIDTH, _HEADS, _STYLE_FEATURES = 128, 4, 24
OUTPUTS = [len(CellClass), len(SYMBOLS), TURNS, 1]
"""The logits say what the cell holds, its symbol, how the board is turned, and whether the board is an app's."""
_FOLDED_WIDE, _FOLDED_CLOSE_UP = (12, WIDE // 2 + 1, WIDE // 2 + 1), (4, CLOSE_UP // 2 + 1, CLOSE_UP // 2 + 1)
INPUTS = [int(np.prod(_FOLDED_WIDE)), int(np.prod(_FOLDED_CLOSE_UP)), MEASUREMENTS, 1]


class _Residual(nn.Module):
    """Adds the output of some layers to their input."""

    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, maps: Tensor) -> Tensor:
        added: Tensor = maps + self.layers(maps)
        return added


class _Comparison(nn.Module):
    """Lets each cell look at the others, without knowing where they are: it sees style, and cannot see the rules."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.query, self.key, self.value, self.merge = (nn.Linear(_WIDTH, _WIDTH) for _ in range(4))
        self.mix = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 192), nn.ReLU(), nn.Linear(192, _WIDTH))
        nn.init.zeros_(self.merge.weight)

    def forward(self, cells: Tensor, grids: int) -> Tensor:
        normal, depth = self.norm(cells), _WIDTH // _HEADS
        query, key, value = (
            part(normal).reshape(grids, -1, _HEADS, depth).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        attention = torch.softmax(query @ key.transpose(2, 3) * depth**-0.5, dim=3)
        cells = cells + self.merge((attention @ value).transpose(1, 2).reshape(-1, _WIDTH))
        mixed: Tensor = cells + self.mix(cells)
        return mixed


class _Departures(nn.Module):
    """Measures how each cell departs from the grid's other print, and from its other handwriting.

    What is faint, small or oddly coloured on one page is usual on another.
    """

    def __init__(self) -> None:
        super().__init__()
        self.style = nn.Linear(_WIDTH, _STYLE_FEATURES)
        self.merge = nn.Linear(2 * (2 * (MEASUREMENTS + _STYLE_FEATURES) + 1), _WIDTH)
        nn.init.zeros_(self.merge.weight)
        nn.init.zeros_(self.merge.bias)

    def forward(self, cells: Tensor, measurements: Tensor, classes: Tensor, grids: int) -> Tensor:
        looks = torch.cat([measurements, torch.tanh(0.1 * self.style(cells))], dim=1)
        looks = looks.reshape(grids, -1, MEASUREMENTS + _STYLE_FEATURES)
        parts = []
        for kind in (CellClass.PRINT, CellClass.HANDWRITING):
            weights = (classes * classes)[:, kind : kind + 1].reshape(grids, -1, 1)
            offsets = looks - self._average_others(looks, weights)
            sizes = torch.relu(offsets) + torch.relu(-offsets)
            usual = self._average_others(sizes, weights)
            parts += [offsets, torch.log(1 + sizes / (usual + 0.04)), self._average_others(weights * 0 + 1, weights)]
        merged: Tensor = self.merge(torch.cat(parts, dim=2).reshape(-1, self.merge.in_features))
        return merged

    @staticmethod
    def _average_others(values: Tensor, weights: Tensor) -> Tensor:
        """Return the weighted mean over the other cells of each grid. It shrinks to 0 where there are hardly any."""
        weighted = values * weights
        return (weighted.sum(dim=1, keepdim=True) - weighted) / (weights.sum(dim=1, keepdim=True) - weights + 0.1)


class Reader(nn.Module):
    """Turns the packed views of any number of one grid's cells into a row for each: its logits, then its shape."""

    def __init__(self) -> None:
        super().__init__()
        # OpenCV runs a convolution twice as fast if its outputs are a multiple of 16.
        self.wide = nn.Sequential(
            convolution(_FOLDED_WIDE[0], 32, 2),
            convolution(32, 32, stride=2),
            convolution(32, 48),
            convolution(48, 64, stride=2),
            nn.Flatten(),
            nn.Linear(64 * 16, _WIDTH),
        )
        self.close_up = nn.Sequential(
            convolution(_FOLDED_CLOSE_UP[0], 32, 2),
            convolution(32, 48, stride=2),
            convolution(48, 64),
            convolution(64, 96, stride=2),
            _Residual(convolution(96, 96), convolution(96, 96)),
            nn.Flatten(),
        )
        self.from_close_up, self.shape = nn.Linear(96 * 16, _WIDTH), nn.Linear(96 * 16, SHAPE_FEATURES)
        self.from_measurements = nn.Linear(MEASUREMENTS, _WIDTH)
        self.from_expectation = nn.Linear(1, _WIDTH)
        self.join = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 192), nn.ReLU(), nn.Linear(192, _WIDTH))
        self.departures = _Departures()
        self.comparisons = nn.ModuleList([_Comparison(), _Comparison()])
        self.alone = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, sum(OUTPUTS)))
        self.together = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, sum(OUTPUTS)))

    def forward(self, packed: Tensor) -> Tensor:
        _, together, shapes = self.read(packed.flatten(1), 1)
        return torch.cat([together, shapes], dim=1)

    def read(self, packed: Tensor, grids: int) -> tuple[Tensor, Tensor, Tensor]:
        """Return the logits of each cell alone, those in the light of its grid's other cells, and its shape."""
        wide, close_ups, measurements, expects_any_symbol = torch.split(packed, INPUTS, dim=1)
        wide, close_ups = wide.reshape(-1, *_FOLDED_WIDE), close_ups.reshape(-1, *_FOLDED_CLOSE_UP)
        if self.training:
            wide, close_ups = (view.to(FAST_TYPE, memory_format=torch.channels_last) for view in (wide, close_ups))
        strokes = self.close_up(close_ups)
        cells = self.wide(wide) + self.from_close_up(strokes) + self.from_measurements(measurements)
        cells = cells + self.from_expectation(expects_any_symbol)
        cells = cells + self.join(cells)
        alone = self.alone(cells)
        classes = torch.softmax(alone[:, : len(CellClass)].detach(), dim=1)
        cells = cells + self.departures(cells, measurements, classes, grids)
        for comparison in self.comparisons:
            cells = comparison(cells, grids)
        return alone, self.together(cells), self.shape(strokes)
