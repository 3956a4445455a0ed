"""A grid's ruled lines and shaded cells."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.arrays import Flags, Floats, Pixels

from .canvas import mix, paint
from .chance import Chance, Colour


@dataclass(frozen=True)
class Frame:
    """Where a grid lies on its page, in pixels."""

    left: int
    top: int
    cell: int
    rows: int = 9
    columns: int = 9

    @property
    def crossings(self) -> Floats:
        """(rows + 1, columns + 1, 2)."""
        x, y = np.meshgrid(np.arange(self.columns + 1), np.arange(self.rows + 1))
        return np.asarray(np.dstack([x, y]) * float(self.cell) + [self.left - 0.5, self.top - 0.5])

    def layer(self) -> Floats:
        """Blank ink coverage for the grid and one cell all round it."""
        return np.zeros(((self.rows + 2) * self.cell, (self.columns + 2) * self.cell), np.float32)

    def centre(self, index: int) -> tuple[float, float]:
        """A cell's centre in a layer."""
        row, column = divmod(index, self.columns)
        return (column + 1.5) * self.cell, (row + 1.5) * self.cell

    def paint(self, page: Pixels, layer: Floats, colour: Colour) -> None:
        paint(page, layer, colour, self.left - self.cell, self.top - self.cell)


@dataclass(frozen=True)
class Ruling:
    """Widths are in cells. A `border` of 0 leaves the grid open."""

    colour: Colour = (35, 35, 35)
    thin: float = 0.025
    thick: float = 0.07
    border: float = 0.09
    thin_strength: float = 0.9
    dashes_a_cell: int = 0
    overshoot: float = 0.0
    waver: float = 0.0

    @classmethod
    def random(cls, chance: Chance, paper: Colour, ink: Colour) -> Ruling:
        thin = chance.scale(0.012, 0.055 if chance.happens(0.9) else 0.13)
        thick = thin if chance.happens(0.12) else min(thin * chance.uniform(1.5, 4), 0.16)
        by_hand = chance.happens(0.04)
        other = chance.weighted({chance.colour(40, 170, 70): 3, (0, 0, 0): 1, chance.colour(235, 255, 5): 0.5})
        visible = abs(sum(other) - sum(paper)) > 75
        return cls(
            colour=other if visible and chance.happens(0.3) else mix(ink, paper, chance.uniform(0, 0.3)),
            thin=thin,
            thick=thick,
            border=chance.weighted({thick: 6, thin: 0.7, chance.uniform(thick, 0.24): 2.5, 0.0: 0.8}),
            thin_strength=chance.scale(0.15, 0.6) if chance.happens(0.35) else chance.uniform(0.7, 1),
            dashes_a_cell=chance.randint(3, 9) if chance.happens(0.07) else 0,
            overshoot=chance.uniform(0.05, 0.5) if by_hand or chance.happens(0.04) else 0,
            waver=0.025 if by_hand else 0,
        )

    def draw(self, chance: Chance, page: Pixels, frame: Frame) -> None:
        down, down_thin, down_span = self._profile(frame.rows, frame.cell)
        across, across_thin, across_span = self._profile(frame.columns, frame.cell)
        layer = np.maximum(np.outer(down, across_span), np.outer(down_span, across))
        np.maximum(layer, np.outer(down_thin, self._dashed(across_span, frame.cell)), out=layer)
        np.maximum(layer, np.outer(self._dashed(down_span, frame.cell), across_thin), out=layer)
        height, width = layer.shape
        if self.waver:
            y, x = np.indices(layer.shape, np.float32)
            dx, dy = (chance.field(height, width, 2 * frame.cell) * self.waver * frame.cell for _ in range(2))
            layer = cv2.remap(layer, x + dx, y + dy, cv2.INTER_LINEAR)
        if chance.happens(0.3):  # Worn print.
            layer *= np.clip(1 + 0.3 * chance.field(height, width, frame.cell * chance.scale(0.1, 2)), 0.1, 1)
        frame.paint(page, layer, self.colour)

    def _profile(self, cells: int, cell: int) -> tuple[Floats, Floats, Floats]:
        """Along one axis of a layer: the heavy lines' coverage, the thin lines', and how far lines extend."""
        position = np.arange((cells + 2) * cell, dtype=np.float32) + 0.5 - cell
        heavy, light = np.zeros_like(position), np.zeros_like(position)
        box = {4: 2, 6: 3, 9: 3, 12: 3, 16: 4}.get(cells, cells)
        for line in range(cells + 1):
            outer = line in (0, cells)
            width = cell * (self.border if outer else self.thin if line % box else self.thick)
            coverage = np.clip(width / 2 + 0.5 - np.abs(position - line * cell), 0, min(width, 1))
            if line % box:
                light += coverage * self.thin_strength
            else:
                heavy += coverage
        reach = cell * (cells / 2 + self.border / 2 + self.overshoot)
        return heavy, light, np.clip(reach + 0.5 - np.abs(position - cells * cell / 2), 0, 1)

    def _dashed(self, span: Floats, cell: int) -> Floats:
        return np.asarray(span * (np.arange(len(span)) * self.dashes_a_cell / cell % 1 < 0.55), np.float32)


def shade(page: Pixels, frame: Frame, cells: Flags, colour: Colour) -> None:
    for row, column in np.argwhere(cells.reshape(frame.rows, frame.columns)).tolist():
        x, y = frame.left + column * frame.cell, frame.top + row * frame.cell
        cv2.rectangle(page, (x, y), (x + frame.cell - 1, y + frame.cell - 1), colour, -1)


def shading_pattern(chance: Chance, frame: Frame, clues: Flags) -> Flags:
    """Cells that a publisher or an app might tint."""
    row, column = np.indices((frame.rows, frame.columns)).reshape(2, -1)
    patterns = (
        (row // 3 + column // 3) % 2 == chance.randrange(2),
        (row // 3 + column // 3) % 2 == chance.randrange(2),
        clues,
        (row == column) | (row + column == 8),
        (row == chance.randrange(9)) | (column == chance.randrange(9)),
        chance.arrays.random(len(row)) < chance.uniform(0.03, 0.3),
        row >= 0,
    )
    return np.asarray(chance.choice(patterns))
