"""The sheen of graphite, which pales pencil wherever it mirrors a lamp, and leaves the print as it is."""

import cv2
import numpy as np

from sudokulens.inputs.arrays import Floats, Pixels
from sudokulens.reading.recognition.evidence import CellClass

from .canvas import fill_box
from .chance import Chance
from .content import Labels
from .frame import Frame

_MIN_CONTRAST = 0.075
"""An entry keeps about this share of the paper's brightness, so that a person could still read it."""


def add_sheen(chance: Chance, page: Pixels, frame: Frame, labels: Labels) -> None:
    """Pale the writing round one entry, on a page the size of a layer. Unlike a rubbing, it keeps its sharp edges."""
    entries = labels.list_entries()
    if not entries:
        return
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (frame.cell // 4 | 1,) * 2)
    paper = cv2.morphologyEx(cv2.blur(page, (3, 3)), cv2.MORPH_CLOSE, disc)
    ink = np.clip(1 - page[..., 1] / (paper[..., 1] + np.float32(1)), 0, 1)
    contrast = float(np.median([_measure_contrast(ink, frame, cell) for cell in entries]))
    depth = min(chance.uniform(0.4, 0.8), 1 - _MIN_CONTRAST / max(contrast, _MIN_CONTRAST))
    height, width = page.shape[:2]
    y, x = np.indices((height, width), np.float32)
    across, down = frame.centre(chance.choice(entries))
    distance = np.hypot(x - across, y - down) / (frame.cell * chance.scale(0.8, 6))
    # Each stretch of a stroke lies at its own angle to the lamp, so some vanish, and some grains outshine the paper.
    patches = 1 + chance.field(height, width, frame.cell * chance.scale(0.08, 0.3)) * chance.uniform(0.03, 0.18)
    patches += chance.field(height, width, chance.uniform(1, 2.5)) * chance.uniform(0, 0.4)
    weight = np.clip(depth * np.exp(-(distance**3)) * patches, 0, 1.4) * _mask_written_cells(frame, labels)
    page[:] = np.clip(page + (paper.astype(np.float32) - page) * weight[..., None], 0, 255)


def _measure_contrast(ink: Floats, frame: Frame, cell: int) -> float:
    x, y = (round(place) for place in frame.centre(cell))
    reach = frame.cell // 3
    return float(np.percentile(ink[y - reach : y + reach, x - reach : x + reach], 97))


def _mask_written_cells(frame: Frame, labels: Labels) -> Floats:
    """Return a layer that covers every cell without a clue, short of its ruled lines."""
    layer, inset = frame.layer(), 0.08 * frame.cell
    for cell in np.flatnonzero(~labels.classes[:, CellClass.PRINT]).tolist():
        left, top, right, bottom = frame.bounds(cell)
        fill_box(layer, left + inset, top + inset, right - inset, bottom - inset)
    return cv2.blur(layer, (3, 3))
