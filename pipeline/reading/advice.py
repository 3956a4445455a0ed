"""Why a photo could not be read, in words that say what to do about it."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from ..arrays import Pixels
from ..grid.cells import flatten
from ..grid.mesh import Mesh
from ..grid.survey import OtherGrid

CUT_OFF = "The grid is cut off by the edge of the picture. Step back until all of it shows."
TOO_SMALL = "The grid is too small in the picture. Move closer, or use the original instead of a reduced copy."
_TOO_DARK = "The picture is too dark. Add light, or move out of the shadow."
_BLURRED = "The picture is blurred. Hold the camera still, a little further away, and let it focus."
_WASHED_OUT = "The picture is washed out. Tilt the page away from the glare."

_SMALLEST_CELL = 17
"""Pixels. Below this a printed digit is under ten pixels tall."""
_DARK = 55
"""The grey level of the brightest paper in a picture that is too dark."""
_FLAT = 25
"""Grey levels between ink and paper in a picture that is washed out."""
_SCALES = (0.8, 1.6, 3.2, 6.4, 12.8)
_SOFT = (0.45, 0.6, 0.5)
"""Detail at each scale over that at the next. Crisp print has 0.6 or more; a blur tends to 0.25."""
_JUDGED_SIDE = 480


def advice_for_grid(picture: Pixels, mesh: Mesh) -> str | None:
    """What is wrong with the picture of a grid that left doubts, if anything is."""
    if mesh.cut_off(picture.shape[1], picture.shape[0]).any():
        return CUT_OFF
    if mesh.cell_size < _SMALLEST_CELL:
        return TOO_SMALL
    return _fault(cv2.cvtColor(flatten(picture, mesh), cv2.COLOR_BGR2GRAY))


def why_no_grid(picture: Pixels, others: Sequence[OtherGrid]) -> str:
    """A poor picture comes first: the finder miscounts the lines of a blurred grid."""
    advice = _picture_fault(picture)
    grids = [grid for grid in others if min(grid.rows, grid.columns) >= 4]
    if grids and not advice:
        grid = max(grids, key=lambda grid: grid.rows * grid.columns * grid.cell_size**2)
        longer = max(grid.rows, grid.columns)
        if grid.touches_edge and 7 <= longer <= 9:
            return f"No whole 9x9 grid was found. {CUT_OFF}"
        if grid.rows == grid.columns != 9 or longer > 10:
            seen = f"{'an' if grid.rows in (8, 11, 18) else 'a'} {grid.rows}x{grid.columns} grid"
            return f"No 9x9 grid was found: this looks like {seen}. Only 9x9 sudokus can be read."
    return f"No 9x9 grid was found. {advice or 'Take the photo from above, with the whole grid filling most of it.'}"


def _picture_fault(picture: Pixels) -> str | None:
    if min(picture.shape[:2]) < 9 * _SMALLEST_CELL:
        return "The picture is too small: use one at least 300 pixels each way."
    scale = min(_JUDGED_SIDE / max(picture.shape), 1)
    size = max(round(picture.shape[1] * scale), 8), max(round(picture.shape[0] * scale), 8)
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    return _fault(grey) if np.ptp(grey) > 2 or grey.max() < _DARK else "The picture is blank."


def _fault(grey: Pixels) -> str | None:
    darkest, brightest = np.percentile(grey[::2, ::2], [0.5, 99.5])
    if brightest < _DARK:
        return _TOO_DARK
    blurs = [cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma) for sigma in _SCALES]
    details = [(finer - coarser).std() for finer, coarser in pairwise(blurs)]
    # In a heavy blur the finest detail is the sensor's noise, so coarser detail is judged as well.
    if any(finer < soft * coarser + 1e-6 for (finer, coarser), soft in zip(pairwise(details), _SOFT, strict=True)):
        return _BLURRED
    return _WASHED_OUT if brightest - darkest < _FLAT else None
