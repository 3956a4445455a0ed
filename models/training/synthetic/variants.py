"""The print of other rules: jigsaw regions, killer cages, diagonals, and the marks of puzzles that we do not read."""

from __future__ import annotations

import colorsys
from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from sudokulens.inputs.arrays import Flags, Floats, Ints, Pixels
from sudokulens.outputs.overlays.ruling import outline_cells
from sudokulens.puzzle.layout import Layout
from sudokulens.reading.recognition.small_digits import OPERATOR, SmallRole

from .canvas import fill_box, mix, stamp
from .chance import Chance, Colour
from .content import Labels, SmallDigit
from .faces import any_face, printed
from .frame import Frame
from .ruling import shade
from .widgets import draw_panel


def make_regions(chance: Chance, size: int) -> Ints:
    """Return connected regions of equal size, made by trading cells between boxes."""
    layout = Layout.of_size(size)
    regions = list(layout.box_of)
    for _ in range(chance.randint(3, 25) * size):
        first = chance.choice(layout.cells)
        giver, taker = regions[first], regions[chance.choice(layout.neighbours(first))]
        border = [
            c for c in layout.cells if regions[c] == taker and giver in (regions[n] for n in layout.neighbours(c))
        ]
        if giver != taker:
            traded = regions.copy()
            traded[first], traded[chance.choice(border)] = taker, giver
            if all(_is_connected(layout, traded, region) for region in (giver, taker)):
                regions = traded
    return np.array(regions)


def _is_connected(layout: Layout, regions: list[int], region: int) -> bool:
    reached = [regions.index(region)]
    for cell in reached:
        reached += [n for n in layout.neighbours(cell) if regions[n] == region and n not in reached]
    return len(reached) == regions.count(region)


def make_cages(chance: Chance, size: int, solution: Ints | None = None, largest: int = 0) -> Ints:
    """Return each cell's cage. With a solution, no cage holds a digit twice."""
    layout, cages = Layout.of_size(size), np.full(size * size, -1)
    largest = largest or chance.choice((3, 4, 5, 7))
    for seed in chance.sample(layout.cells, len(layout.cells)):
        if cages[seed] >= 0:
            continue
        members, cages[seed] = [seed], cages.max() + 1
        for _ in range(chance.randint(1, largest - 1)):
            free = [n for cell in members for n in layout.neighbours(cell) if cages[n] < 0]
            if solution is not None:
                free = [cell for cell in free if solution[cell] not in solution[members]]
            if free:
                members.append(chance.choice(free))
                cages[members[-1]] = cages[seed]
    return cages


def colour_groups(chance: Chance, page: Pixels, frame: Frame, groups: Ints, paper: Colour) -> Ints:
    """Tint groups of cells so that neighbours differ. Return each cell's colour number."""
    layout, count = Layout.of_size(frame.rows), chance.choice((4, 5, 6, 9))
    first_hue, saturation, depth = chance.random(), chance.uniform(0.15, 0.6), chance.uniform(0.6, 1)
    colours = np.full(frame.count, -1)
    for group in np.unique(groups):
        cells = np.flatnonzero(groups == group)
        taken = {colours[n] for cell in cells.tolist() for n in layout.neighbours(cell)}
        colours[cells] = chance.choice([each for each in range(count) if each not in taken] or [count])
    for number in np.unique(colours).tolist():
        hue = (first_hue + (number + chance.uniform(-0.2, 0.2)) / (count + 1)) % 1
        red, green, blue = colorsys.hsv_to_rgb(hue, saturation * chance.uniform(0.6, 1.2), chance.uniform(190, 255))
        shade(page, frame, colours == number, mix(paper, (blue, green, red), depth if sum(paper) > 380 else depth / 2))
    return colours


@dataclass(frozen=True)
class CageStyle:
    """How cages are outlined and how their sums are set. Lengths are in cells, and a `width` of 0 draws no outline.

    Each sum may stand on a `badge` of that colour.
    """

    colour: Colour
    sum_colour: Colour
    face: str
    inset: float
    width: float
    period: float
    dash: float
    height: float
    corner: tuple[float, float]
    weight: int
    badge: Colour | None = None

    @classmethod
    def random(cls, chance: Chance, paper: Colour, ink: Colour, outlined: bool = True) -> CageStyle:
        colour = mix(ink, paper, chance.triangular(0, 0.6, 0)) if chance.happens(0.8) else chance.colour(70, 150, 110)
        inset = chance.uniform(0.05, 0.14)
        corner = inset + chance.uniform(-0.04, 0.06), inset + chance.uniform(-0.04, 0.06)
        return cls(
            colour,
            mix(ink, paper, chance.triangular(0, 0.4, 0)) if chance.happens(0.85) else colour,
            any_face(chance, plain=0.6),
            inset,
            chance.scale(0.01, 0.045) if outlined else 0,
            chance.scale(0.04, 0.24),
            1 if chance.happens(0.15) else chance.uniform(0.35, 0.72),
            chance.triangular(0.1, 0.3, 0.17),
            (max(corner[0], 0.025), max(corner[1], 0.025)),
            chance.choice((0, 0, 1, 2)),
        )

    def draw(
        self, chance: Chance, page: Pixels, frame: Frame, cages: Ints, sums: Mapping[int, str]
    ) -> list[SmallDigit]:
        """Draw the cages, each with its text from `sums`. Return the figures that were set."""
        layout, half = Layout.of_size(frame.rows), self.width * frame.cell / 2
        across, down, figures_layer = frame.layer(), frame.layer(), frame.layer()
        at_foot = not self.width and chance.happens(0.15)
        figures = []
        for cage, text in sums.items():
            cells = tuple(np.flatnonzero(cages == cage).tolist())
            for start, end in outline_cells(layout, cells, self.inset) if half else ():
                left, top, right, bottom = ((np.array([*start, *end]) + 1) * frame.cell).tolist()
                fill_box(across if top == bottom else down, left - half, top - half, right + half, bottom + half)
            figures += self._set_sum(figures_layer, frame, cells[-1] if at_foot else cells[0], text, at_foot)
        inked = (np.arange(len(across)) / (self.period * frame.cell) + chance.random()) % 1 < self.dash
        outline = np.maximum(across * inked, down * inked[:, None])
        if chance.happens(0.85):  # The outline makes room for the sums.
            reach = round(self.height * frame.cell * chance.uniform(0.55, 0.8))
            for figure in figures:
                x, y = round(figure.x), round(figure.y)
                outline[y - reach : y + reach, x - reach : x + reach] = 0
        frame.paint(page, outline, self.colour)
        if self.badge:
            frame.paint(page, self._draw_badges(chance, frame, figures), self.badge)
        frame.paint(page, figures_layer, self.sum_colour)
        return figures

    def _draw_badges(self, chance: Chance, frame: Frame, figures: list[SmallDigit]) -> Floats:
        layer, height = frame.layer(), self.height * frame.cell
        badge = draw_panel(
            height * chance.uniform(1.2, 2), height * chance.uniform(1.3, 1.9), chance.choice((0, 2, 99))
        )
        for figure in figures:
            stamp(layer, badge, figure.x, figure.y)
        return layer

    def _set_sum(self, layer: Pixels, frame: Frame, cell: int, text: str, at_foot: bool) -> list[SmallDigit]:
        height = self.height * frame.cell
        advance = printed(self.face, "88", height).shape[1] - printed(self.face, "8", height).shape[1]
        left, top, right, bottom = frame.bounds(cell)
        x, y = left + self.corner[0] * frame.cell + advance / 2, top + self.corner[1] * frame.cell + height / 2
        if at_foot:
            x, y = right - (x - left) - advance * (len(text) - 1), bottom - (y - top)
        figures = []
        for index, character in enumerate(text):
            stamp(layer, printed(self.face, character, height, weight=self.weight), x + index * advance, y)
            role = SmallRole.TENS if text[index + 1 : index + 2].isdigit() else SmallRole.UNITS
            symbol = int(character) if character.isdigit() else OPERATOR
            figures.append(SmallDigit(cell, x + index * advance, y, symbol, role))
        return figures


def invent_sums(chance: Chance, cages: Ints, operators: bool) -> dict[int, str]:
    """Return any text for each cage, with every sum about as likely as any other."""
    sums = {}
    for cage in np.unique(cages).tolist():
        sums[cage] = str(chance.randint(1, 45) if chance.happens(0.6) else chance.randint(3, 19))
        if operators:
            sums[cage] = str(round(chance.scale(1, 200))) + chance.choice("++--\u00d7\u00d7\u00f7/x")
    return sums


def rule_diagonals(chance: Chance, page: Pixels, frame: Frame, paper: Colour, ink: Colour) -> Flags:
    """Rule the two diagonals. Return the (2, cells) flags of the cells that each runs through."""
    layer = np.zeros(frame.layer().shape, np.uint8)
    near, far = frame.cell, frame.cell * (1 + frame.rows)
    width = max(round(frame.cell * chance.scale(0.012, 0.08)), 1)
    for start, end in (((near, near), (far, far)), ((near, far), (far, near))):
        cv2.line(layer, start, end, (255,), width, cv2.LINE_AA)
    coverage = layer.astype(np.float32) / 255
    if chance.happens(0.3):
        coverage *= np.arange(len(layer)) / (frame.cell * chance.uniform(0.08, 0.25)) % 1 < 0.55
    colour = mix(ink, paper, chance.uniform(0, 0.7)) if chance.happens(0.75) else chance.colour(80, 170, 100)
    frame.paint(page, coverage, colour)
    row, column = np.divmod(np.arange(frame.count), frame.columns)
    return np.stack([row == column, row + column == frame.rows - 1])


def print_foreign_marks(chance: Chance, page: Pixels, frame: Frame, labels: Labels, paper: Colour, ink: Colour) -> None:
    """Print one kind of mark from a puzzle with other rules: lines through cells, signs between them, or shapes."""
    layer, hollow = (np.zeros(frame.layer().shape, np.uint8) for _ in range(2))
    kind = chance.weighted({"paths": 4, "signs": 4, "shapes": 1.2, "slants": 0.6})
    draw = {"paths": _draw_paths, "signs": _draw_signs, "shapes": _draw_shapes, "slants": _draw_slants}[kind]
    cells = draw(chance, layer, hollow, frame)
    faintness = chance.uniform(0, 0.4) if kind == "signs" else chance.uniform(0.2, 0.75)
    frame.paint(
        page,
        layer / np.float32(255),
        mix(ink if chance.happens(0.7) else chance.colour(60, 160, 110), paper, faintness),
    )
    frame.paint(page, hollow / np.float32(255), paper)
    labels.foreign_marks[cells] = True


def _centre(frame: Frame, cell: int) -> Ints:
    return np.rint(frame.centre(cell)).astype(np.int32)


def _draw_paths(chance: Chance, layer: Pixels, hollow: Pixels, frame: Frame) -> list[int]:
    """Draw thermometers, arrows or plain lines."""
    width = max(round(frame.cell * chance.scale(0.03, 0.4)), 1)
    bulb, cells = chance.choice((0, 0.3, 0.38, 0.42)), []
    for _ in range(chance.randint(2, 9)):
        path = [chance.randrange(frame.count)]
        for _ in range(chance.randint(1, 6)):
            row, column = np.add(divmod(path[-1], frame.columns), (chance.randint(-1, 1), chance.randint(-1, 1)))
            if 0 <= row < frame.rows and 0 <= column < frame.columns and row * frame.columns + column not in path:
                path.append(int(row * frame.columns + column))
        if len(path) < 2:
            continue
        points = [_centre(frame, cell) for cell in path]
        cv2.polylines(layer, [np.array(points)], False, (255,), width, cv2.LINE_AA)
        cv2.circle(layer, points[0].tolist(), round(bulb * frame.cell), (255,), -1, cv2.LINE_AA)
        if bulb and width < frame.cell * 0.1:
            cv2.circle(hollow, points[0].tolist(), round(bulb * frame.cell) - width, (255,), -1, cv2.LINE_AA)
            cv2.arrowedLine(layer, points[-2].tolist(), points[-1].tolist(), (255,), width, cv2.LINE_AA, tipLength=0.25)
        cells += path
    return cells


def _draw_signs(chance: Chance, layer: Pixels, hollow: Pixels, frame: Frame) -> list[int]:
    """Draw dots, bars, letters or inequalities on the lines between cells."""
    sign, reach, cells = chance.choice(("dot", "dot", "bar", "angle", "angle", "cross")), chance.uniform(0.08, 0.17), []
    width, layout = max(round(frame.cell * chance.scale(0.02, 0.06)), 1), Layout.of_size(frame.rows)
    for cell in chance.choices(layout.cells, k=round(frame.count * chance.uniform(0.1, 0.8))):
        other = chance.choice(layout.neighbours(cell))
        middle = (_centre(frame, cell) + _centre(frame, other)) / 2
        out = (_centre(frame, other) - _centre(frame, cell)) * reach
        side = out[::-1]
        if sign == "dot":
            cv2.circle(layer, middle.astype(int).tolist(), round(reach * frame.cell), (255,), -1, cv2.LINE_AA)
            if chance.happens(0.6):
                radius = max(round(reach * frame.cell) - width, 1)
                cv2.circle(hollow, middle.astype(int).tolist(), radius, (255,), -1, cv2.LINE_AA)
        else:
            paths = {
                "bar": [[middle - 2.4 * side, middle + 2.4 * side]],
                "angle": [[middle - out + side, middle + out, middle - out - side]],
                "cross": [[middle - out - side, middle + out + side], [middle - out + side, middle + out - side]],
            }[sign]
            thickness = round(reach * frame.cell * 1.3) if sign == "bar" else width
            cv2.polylines(layer, list(np.rint(paths).astype(np.int32)), False, (255,), thickness, cv2.LINE_AA)
        cells += [cell, other]
    return cells


def _draw_shapes(chance: Chance, layer: Pixels, hollow: Pixels, frame: Frame) -> list[int]:
    """Draw the discs and squares that mark odd and even cells."""
    cells = chance.sample(range(frame.count), round(frame.count * chance.uniform(0.12, 0.4)))
    reach = round(frame.cell * chance.uniform(0.28, 0.42))
    for cell in cells:
        centre = _centre(frame, cell)
        if chance.happens(0.5):
            cv2.circle(layer, centre.tolist(), reach, (255,), -1, cv2.LINE_AA)
        else:
            cv2.rectangle(layer, (centre - reach).tolist(), (centre + reach).tolist(), (255,), -1)
    return cells


def _draw_slants(chance: Chance, layer: Pixels, hollow: Pixels, frame: Frame) -> list[int]:
    """Draw diagonals other than the two main ones."""
    row, column = np.divmod(np.arange(frame.count), frame.columns)
    width, cells = max(round(frame.cell * chance.scale(0.02, 0.08)), 1), []
    for _ in range(chance.randint(4, 8)):
        offset, slope = chance.choice((-1, 1)) * chance.randint(1, frame.rows // 2), chance.choice((1, -1))
        line = np.flatnonzero(row - offset == (column if slope > 0 else frame.columns - 1 - column)).tolist()
        overshoot = np.array([slope, 1]) * (frame.cell // 2)
        start, end = _centre(frame, line[0]) - overshoot, _centre(frame, line[-1]) + overshoot
        cv2.line(layer, start.tolist(), end.tolist(), (255,), width, cv2.LINE_AA)
        cells += line
    return cells
