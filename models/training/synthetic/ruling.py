"""A grid's ruled lines and shaded cells."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.inputs.arrays import Flags, Floats, Ints, Pixels

from .canvas import fill_box, mix
from .chance import Chance, Colour
from .content import UNKNOWN
from .frame import Frame


@dataclass(frozen=True)
class Ruling:
    """Widths are in cells. A `border` of 0 leaves the grid open. `dash` is the inked share of a dashed thin line.

    The thin lines have the `colour` of the thick ones, unless they have a `thin_colour`.
    """

    colour: Colour = (35, 35, 35)
    thin: float = 0.025
    thick: float = 0.07
    border: float = 0.09
    thin_strength: float = 0.9
    dashes_a_cell: int = 0
    dash: float = 0.55
    overshoot: float = 0.0
    waver: float = 0.0
    thin_colour: Colour | None = None

    @classmethod
    def random(cls, chance: Chance, paper: Colour, ink: Colour, by_hand: bool = False) -> Ruling:
        thin = chance.scale(0.012, 0.055 if chance.happens(0.9) else 0.13)
        is_even = chance.happens(0.5 if by_hand else 0.1)
        thick = thin if is_even else min(thin * chance.uniform(1.4, 4), 0.16)
        other = chance.weighted({chance.colour(40, 170, 70): 3, (0, 0, 0): 1, chance.colour(235, 255, 5): 0.5})
        is_visible = abs(sum(other) - sum(paper)) > 75
        return cls(
            colour=other if is_visible and chance.happens(0.3) else mix(ink, paper, chance.uniform(0, 0.3)),
            thin=thin,
            thick=thick,
            border=chance.weighted({thick: 6, thin: 0.7, chance.uniform(thick, 0.24): 2.5, 0.0: 0.8}),
            thin_strength=chance.scale(0.15, 0.6) if chance.happens(0.35) else chance.uniform(0.7, 1),
            dashes_a_cell=chance.randint(3, 9) if chance.happens(0.07) else 0,
            overshoot=chance.uniform(0.05, 0.5) if by_hand or chance.happens(0.04) else 0,
            waver=chance.uniform(0.01, 0.045) if by_hand else 0,
        )

    def draw(self, chance: Chance, page: Pixels, frame: Frame, regions: Ints | None = None) -> Ints:
        """Rule the grid, with thick lines between `regions` or else boxes. Return the groups that they show."""
        regions = frame.box_of if regions is None else regions
        layer = self._draw_thin_lines(frame)
        if self.thin_colour:
            frame.paint(page, layer, self.thin_colour)
            layer = frame.layer()
        self._draw_thick_lines(layer, frame, regions.reshape(frame.rows, frame.columns))
        height, width = layer.shape
        if self.waver:
            y, x = np.indices(layer.shape, np.float32)
            dx, dy = (chance.field(height, width, 2 * frame.cell) * self.waver * frame.cell for _ in range(2))
            layer = cv2.remap(layer, x + dx, y + dy, cv2.INTER_LINEAR)
        if chance.happens(0.3):  # The print is worn.
            layer *= np.clip(1 + 0.3 * chance.field(height, width, frame.cell * chance.scale(0.1, 2)), 0.1, 1)
        frame.paint(page, layer, self.colour)
        contrast = self.thick / (self.thin * self.thin_strength * (self.dash if self.dashes_a_cell else 1) + 1e-6)
        if contrast > 1.5 or frame.box_gap:
            return regions
        return np.full(frame.count, UNKNOWN if contrast > 1.15 or self.thin_colour else 0)

    def _draw_thin_lines(self, frame: Frame) -> Floats:
        profiles, extents = [], []
        for lines, length in zip(frame.lines, frame.layer().shape, strict=True):
            position = np.arange(length, dtype=np.float32) + 0.5
            width = self.thin * frame.cell
            distance = np.abs(position[:, None] - lines[1:-1].astype(np.float32)).min(axis=1)
            profiles.append(np.clip(width / 2 + 0.5 - distance, 0, min(width, 1)) * self.thin_strength)
            reach = self.overshoot * frame.cell
            inked = (position > lines[0] - reach) & (position < lines[-1] + reach)
            if self.dashes_a_cell:
                inked &= np.abs(position * self.dashes_a_cell / frame.cell % 1 - 0.5) < self.dash / 2
            extents.append(inked.astype(np.float32))
        return np.asarray(np.maximum(np.outer(profiles[0], extents[1]), np.outer(extents[0], profiles[1])), np.float32)

    def _draw_thick_lines(self, layer: Floats, frame: Frame, regions: Ints) -> None:
        (ys, xs), half, gap = frame.lines, self.thick * frame.cell / 2, frame.box_gap * frame.cell / 2
        # Where boxes stand apart, each has a wall of its own, and the thin lines stop at the gap.
        for flipped, groups, along, across in ((layer, regions, ys, xs), (layer.T, regions.T, xs, ys)):
            walls = np.argwhere(groups[:, 1:] != groups[:, :-1]).tolist()
            for _, line in walls if gap else ():
                flipped[:, round(across[line + 1] - gap) : round(across[line + 1] + gap)] = 0
            for step, line in walls:
                for middle in {across[line + 1] - gap, across[line + 1] + gap}:
                    fill_box(flipped, middle - half, along[step] - half, middle + half, along[step + 1] + half)
            border = self.border * frame.cell / 2
            reach = border + self.overshoot * frame.cell
            for middle in across[[0, -1]] if border else ():
                fill_box(flipped, middle - border, along[0] - reach, middle + border, along[-1] + reach)


def shade(page: Pixels, frame: Frame, cells: Flags, colour: Colour) -> None:
    """Fill some cells with a colour."""
    down, across = (np.rint(lines).astype(int) - frame.cell for lines in frame.lines)
    for row, column in np.argwhere(cells.reshape(frame.rows, frame.columns)).tolist():
        start = frame.left + across[column], frame.top + down[row]
        cv2.rectangle(page, start, (frame.left + across[column + 1] - 1, frame.top + down[row + 1] - 1), colour, -1)


def list_extra_units(frame: Frame) -> tuple[Flags, Flags]:
    """Return the cells of the diagonals, and those of the windows."""
    row, column = np.divmod(np.arange(frame.count), frame.columns)
    return (row == column) | (row + column == frame.rows - 1), (row % 4 > 0) & (column % 4 > 0)


def choose_shading(chance: Chance, frame: Frame, clues: Flags) -> Flags:
    """Return cells that a publisher might tint, for decoration or as extra units."""
    row, column = np.divmod(np.arange(frame.count), frame.columns)
    alternate_boxes = (row // frame.box[0] + column // frame.box[1]) % 2 == chance.randrange(2)
    patterns = (
        alternate_boxes,
        alternate_boxes,
        clues,
        *list_extra_units(frame),
        (row == chance.randrange(9)) | (column == chance.randrange(9)),
        chance.arrays.random(len(row)) < chance.uniform(0.03, 0.3),
        row >= 0,
    )
    return np.asarray(chance.choice(patterns))
