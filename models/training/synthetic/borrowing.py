"""Spoils cells of a real photo with that photo's own handwriting, so that the ink gives no spoilt cell away."""

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .chance import Chance
from .content import Labels
from .frame import Frame
from .player import label_straddling

_WAYS = {"copy": 2, "candidates": 3, "rubbing": 3, "overwriting": 3, "off centre": 1.5}


def spoil_with_own_ink(chance: Chance, page: Pixels, frame: Frame, labels: Labels, count: int) -> None:
    """Spoil `count` cells, if the page has enough entries to borrow from."""
    entries = np.flatnonzero(labels.classes[:, CellClass.HANDWRITING] & (labels.digits > 0)).tolist()
    if len(entries) < count + 4:
        return
    inks = [(int(labels.digits[cell]), _lift_ink(page, frame, cell)) for cell in chance.sample(entries, 4 + count // 2)]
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


def _cut_inside(page: Pixels, frame: Frame, cell: int) -> Pixels:
    row, column = divmod(cell, frame.columns)
    inset, top, left = frame.cell // 13, frame.top + row * frame.cell, frame.left + column * frame.cell
    return page[top + inset : top + frame.cell - inset, left + inset : left + frame.cell - inset]


def _lift_ink(page: Pixels, frame: Frame, cell: int) -> Floats:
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
