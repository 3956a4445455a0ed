"""Changes cells of a real photo with that photo's own handwriting, so that the ink gives no changed cell away."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.small_digits import SmallRole

from .chance import Chance
from .content import Labels, SmallDigit
from .frame import Frame
from .player import label_straddling

_WAYS = {"copy": 2, "candidates": 3, "rubbing": 3, "overwriting": 3, "off centre": 1.5}


def spoil_with_own_ink(chance: Chance, page: Pixels, frame: Frame, labels: Labels, count: int) -> None:
    """Spoil `count` cells, if the page has enough entries to borrow from."""
    entries = labels.list_entries()
    if len(entries) < count + 4:
        return
    inks = [(int(labels.digits[cell]), lift_ink(page, frame, cell)) for cell in chance.sample(entries, 4 + count // 2)]
    for cell in chance.sample(entries, count):
        (digit, ink), (_, second) = chance.sample(inks, 2)
        way = chance.weighted(_WAYS)
        if way == "overwriting":
            if digit != labels.digits[cell]:
                _lay_ink(page, frame, cell, ink, chance.gauss(0, 0.04), chance.gauss(0, 0.04))
                labels.set_class(cell, CellClass.UNCLEAR)
            continue
        _clear(chance, page, frame, cell)
        labels.digits[cell] = digit
        if way == "copy":
            _lay_ink(page, frame, cell, ink, 0, 0)
        elif way == "candidates":
            width, height = chance.uniform(0.55, 0.8), chance.uniform(0.6, 0.95)
            for side, each in ((-1, ink), (1, second)):
                smaller = cv2.resize(each, None, fx=width, fy=height, interpolation=cv2.INTER_AREA)
                _lay_ink(page, frame, cell, smaller, side * chance.uniform(0.15, 0.23), chance.gauss(0, 0.04))
            labels.set_class(cell, CellClass.NOTES)
        elif way == "rubbing":
            ghost = cv2.GaussianBlur(ink, (0, 0), frame.cell * chance.scale(0.008, 0.04)) * chance.uniform(0.18, 0.52)
            _lay_ink(page, frame, cell, ghost[:, :: chance.choice((1, 1, -1))], 0, 0)
            labels.set_class(cell, CellClass.EMPTY)
        else:
            side, reach = chance.choice((-1, 1)), chance.uniform(0.15, 0.5)
            _lay_ink(page, frame, cell, ink, side * reach, 0)
            label_straddling(labels, frame, cell, (side, 0), reach)


def turn_entries_to_notes(chance: Chance, page: Pixels, frame: Frame, labels: Labels, tallest: float) -> None:
    """Take a grid back to an earlier stage: most entries go, and small copies of them become pencil marks.

    A mark that stands alone is at most `tallest` cells high.
    """
    entries = labels.list_entries()
    if len(entries) < 6:
        return
    figures = [(int(labels.digits[cell]), _trim_ink(lift_ink(page, frame, cell))) for cell in entries]
    entry_height = float(np.median([len(ink) for _, ink in figures])) / frame.cell
    pair_height = min(max(entry_height * chance.uniform(0.3, 0.7), 0.17), 0.52)
    heights = {1: min(0.85 * pair_height, tallest), 2: pair_height, 3: min(0.85 * pair_height, 0.36)}
    noted, kept = chance.uniform(0.15, 0.8), chance.randint(2, len(entries) * 2 // 3)
    for cell in chance.sample(entries, len(entries) - kept):
        _clear(chance, page, frame, cell)
        labels.set_class(cell, CellClass.EMPTY)
        labels.small = [mark for mark in labels.small if mark.cell != cell]
        if chance.happens(noted):
            digits, inks = zip(*chance.sample(figures, chance.choice((1, 1, 2, 2, 2, 3))), strict=True)
            places = np.array(_lay_notes(chance, page, frame, cell, inks, heights[len(inks)]))
            for digit, (x, y) in zip(digits, (frame.centre(cell) + places * frame.cell).tolist(), strict=True):
                labels.small.append(SmallDigit(cell, x, y, digit, SmallRole.NOTE))
            labels.set_class(cell, CellClass.NOTES)


def leave_notes_by_entries(chance: Chance, page: Pixels, frame: Frame, labels: Labels) -> None:
    """Lay small copies of a page's entries along the top of some of them, as pencil marks that were left there."""
    entries = labels.list_entries()
    if len(entries) < 6:
        return
    figures = [_trim_ink(lift_ink(page, frame, cell)) for cell in entries]
    height = chance.uniform(0.17, 0.26)
    for cell in chance.sample(entries, round(len(entries) * chance.uniform(0.15, 0.6))):
        left = chance.uniform(-0.38, -0.1)
        for index, figure in enumerate(chance.sample(figures, chance.choice((1, 2, 2, 3)))):
            mark = _shrink_ink(chance, figure, height * frame.cell)
            _lay_ink(page, frame, cell, mark, left + 0.8 * height * index, height / 2 - 0.44)


def _lay_notes(
    chance: Chance, page: Pixels, frame: Frame, cell: int, figures: Sequence[Floats], height: float
) -> list[tuple[float, float]]:
    """Lay marks that are `height` cells tall in a row near the top, or round the middle, and return their places."""
    marks = [_shrink_ink(chance, figure, height * frame.cell * chance.scale(0.88, 1.12)) for figure in figures]
    widths = np.array([mark.shape[1] for mark in marks]) / frame.cell * chance.uniform(0.95, 1.3)
    widths *= min(0.88 / widths.sum(), 1)
    if (len(marks) > 1 and height > 0.38) or chance.happens(0.35 if len(marks) == 1 else 0.7):
        left = chance.uniform(-0.44, 0.44 - widths.sum())
        top = height / 2 - 0.45 + chance.uniform(0, 0.12)
        places = [(x, top + chance.gauss(0, 0.02)) for x in (left + np.cumsum(widths) - widths / 2).tolist()]
    else:
        first, reach = chance.uniform(0, math.tau), chance.uniform(0.24, 0.4)
        angles = (first + index * math.tau / len(marks) for index in range(len(marks)))
        edge = 0.46 - height / 2
        places = [(reach * math.cos(angle), min(max(reach * math.sin(angle), -edge), edge)) for angle in angles]
    for mark, (x, y) in zip(marks, places, strict=True):
        _lay_ink(page, frame, cell, mark, x, y)
    return places


def _trim_ink(ink: Floats) -> Floats:
    """Return the box round the strong part of a cell's ink."""
    grey = cv2.blur(ink.mean(axis=2), (3, 3))
    x, y, width, height = cv2.boundingRect((grey >= 0.4 * grey.max()).astype(np.uint8))
    return ink[max(y - 2, 0) : y + height + 2, max(x - 2, 0) : x + width + 2]


def _shrink_ink(chance: Chance, ink: Floats, height: float) -> Floats:
    """Return a figure at a height in pixels. The pen is the same at any size, so its strokes are thickened first."""
    thickened = cv2.dilate(ink, np.ones((chance.randint(1, 3),) * 2, np.uint8))
    size = max(round(min(ink.shape[1] / len(ink), 1) * height), 3), round(height)
    return np.asarray(cv2.resize(thickened, size, interpolation=cv2.INTER_AREA) * chance.uniform(0.7, 1))


def _cut_inside(page: Pixels, frame: Frame, cell: int) -> Pixels:
    row, column = divmod(cell, frame.columns)
    inset, top, left = frame.cell // 13, frame.top + row * frame.cell, frame.left + column * frame.cell
    return page[top + inset : top + frame.cell - inset, left + inset : left + frame.cell - inset]


def lift_ink(page: Pixels, frame: Frame, cell: int) -> Floats:
    """Return the share of the light that a cell's ink takes away, in each channel."""
    inside = _cut_inside(page, frame, cell).astype(np.float32)
    ink = np.clip(0.985 - inside / np.maximum(np.median(inside, axis=(0, 1)), 1), 0, 1)
    return np.asarray(ink * _make_soft_edge(len(ink))[..., None], np.float32)


def _clear(chance: Chance, page: Pixels, frame: Frame, cell: int) -> None:
    """Replace a cell's ink with the paper round it."""
    inside = _cut_inside(page, frame, cell)
    grain = chance.field(inside.shape[0], inside.shape[1], 1.5)[..., None] * chance.uniform(0.5, 2)
    inside[:] = np.clip(cv2.medianBlur(inside, len(inside) // 2 | 1).clip(np.median(inside, (0, 1))) + grain, 0, 255)


def _lay_ink(page: Pixels, frame: Frame, cell: int, ink: Floats, x: float, y: float) -> None:
    row, column = divmod(cell, frame.columns)
    top = round(frame.top + (row + 0.5 + y) * frame.cell - ink.shape[0] / 2)
    left = round(frame.left + (column + 0.5 + x) * frame.cell - ink.shape[1] / 2)
    target = page[top : top + ink.shape[0], left : left + ink.shape[1]]
    target[:] = target * (1 - ink)


def _make_soft_edge(side: int) -> Floats:
    fade = np.clip(np.minimum(np.arange(side), np.arange(side)[::-1]) / 2, 0, 1)
    return np.outer(fade, fade)
