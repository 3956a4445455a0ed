"""Draws on a real photo as if on its paper."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np

from models.training.synthetic.chance import Chance
from models.training.synthetic.frame import Frame
from sudokulens.inputs.arrays import Pixels
from sudokulens.reading.detection.mesh import Mesh

FRAME = Frame(140, 140, 70)
PAPER_LEVEL = 200.0


@contextmanager
def retouch(photo: Pixels, mesh: Mesh, cell: int | None = None) -> Iterator[Pixels]:
    """Give a flat, well-lit view of the grid to draw on in FRAME. What is drawn goes back into the photo, in place.

    The view fits the paper exactly at `cell`, and only roughly elsewhere. With no cell, it is a compromise.
    """
    rows = columns = slice(None)
    if cell is not None:
        row, column = divmod(cell, mesh.size)
        rows, columns = slice(max(row - 1, 0), row + 3), slice(max(column - 1, 0), column + 3)
    to_photo = cv2.findHomography(
        FRAME.crossings[rows, columns].reshape(-1, 2), mesh.points[rows, columns].reshape(-1, 2)
    )[0]
    side = 2 * FRAME.left + FRAME.rows * FRAME.cell
    flat = cv2.warpPerspective(photo, to_photo, (side, side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    gain = PAPER_LEVEL / max(float(np.median(cut_cell(flat, FRAME.count // 2 if cell is None else cell))), 1)
    before = cv2.convertScaleAbs(flat, alpha=gain)
    page = before.copy()
    yield page
    # The drawing is softened as the lens would have, and replaces the photo only where something has changed.
    changed = cv2.dilate((page != before).any(axis=2).astype(np.float32), np.ones((5, 5)))
    drawn = cv2.GaussianBlur(
        cv2.convertScaleAbs(page, alpha=1 / gain), (0, 0), max(0.6 * FRAME.cell / mesh.cell_size, 0.7)
    )
    weight = cv2.warpPerspective(cv2.blur(changed, (3, 3)), to_photo, mesh.frame)
    photo[:] = cv2.blendLinear(cv2.warpPerspective(drawn, to_photo, mesh.frame), photo, weight, 1 - weight)


def cut_cell(page: Pixels, cell: int) -> Pixels:
    """Return a view of a cell in FRAME, without its ruled lines."""
    left, top, right, bottom = (round(edge) + FRAME.left - FRAME.cell for edge in FRAME.bounds(cell))
    inset = FRAME.cell // 12
    return page[top + inset : bottom - inset, left + inset : right - inset]


def choose_point(chance: Chance, cell: int) -> tuple[int, int]:
    """Return a random point near the centre of a cell, in a layer of FRAME."""
    x, y = np.array(FRAME.centre(cell)) + chance.arrays.normal(0, FRAME.cell / 12, 2)
    return round(x), round(y)
