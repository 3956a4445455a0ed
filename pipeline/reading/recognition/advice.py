"""Says why a photo could not be read, in words that say what to do about it."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from ...inputs.arrays import Pixels
from ...puzzle.layout import CLASSIC, SIZES
from ...text.english import join_words
from ..detection.flattening import flatten
from ..detection.mesh import Mesh, frame_of
from ..detection.search import OtherGrid

CUT_OFF = "The grid is cut off by the edge of the picture. Step back until all of it shows."
TOO_SMALL = "The grid is too small in the picture. Move closer, or use the original instead of a reduced copy."
MIRRORED = "The picture is mirrored, as a selfie camera leaves it. Cells are named as they are on the paper."
_TOO_DARK = "The picture is too dark. Add light, or move out of the shadow."
_BLURRED = "The picture is blurred. Hold the camera still, a little further away, and let it focus."
_WASHED_OUT = "The picture is washed out. Tilt the page away from the glare."

_MIN_CELL = 17
"""With fewer pixels to a cell, a printed digit is under ten pixels tall."""
_MIN_BRIGHTNESS = 55
"""A picture is too dark if its brightest paper is below this grey level."""
_MIN_CONTRAST = 25
"""A picture is washed out if fewer grey levels lie between its ink and its paper."""
_SCALES = (0.8, 1.6, 3.2, 6.4, 12.8)
_MIN_DETAIL_RATIOS = (0.45, 0.6, 0.5)
"""The least detail at each scale, over that at the next. Crisp print has 0.6 or more, and a blur tends to 0.25."""
_JUDGED_SIDE = 480


def advise_on_grid(picture: Pixels, mesh: Mesh) -> str | None:
    """Say what is wrong with the picture of a grid that left doubts, if anything is."""
    mesh = mesh.resized_to(frame_of(picture))
    if mesh.cut_off.any():
        return CUT_OFF
    if mesh.cell_size < _MIN_CELL:
        return TOO_SMALL
    return _find_fault(cv2.cvtColor(flatten(picture, mesh), cv2.COLOR_BGR2GRAY))


def explain_no_grid(picture: Pixels, others: Sequence[OtherGrid]) -> str:
    """Say why a picture gave no puzzle. A poor picture comes first, since the lines of a blur are miscounted."""
    advice = _find_picture_fault(picture)
    grids = [grid for grid in others if min(grid.rows, grid.columns) >= min(SIZES)]
    if grids and not advice:
        grid = max(grids, key=lambda grid: grid.area)
        longer = max(grid.rows, grid.columns)
        if grid.touches_edge and grid.rows != grid.columns and CLASSIC.size - 2 <= longer <= CLASSIC.size:
            return f"No whole sudoku was found. {CUT_OFF}"
        if grid.rows == grid.columns not in SIZES or longer > CLASSIC.size + 1:
            seen = f"{'an' if grid.rows in (8, 11, 18) else 'a'} {grid.rows}x{grid.columns} grid"
            if longer > 2 * CLASSIC.size:
                seen = "several overlapping grids, as in a samurai, or one very large one"
            sizes = join_words(f"{size}x{size}" for size in SIZES)
            return f"This looks like {seen}. Only single sudokus of {sizes} cells can be read."
    return f"No sudoku was found. {advice or 'Take the photo from above, with the whole grid filling most of it.'}"


def _find_picture_fault(picture: Pixels) -> str | None:
    if min(picture.shape[:2]) < CLASSIC.size * _MIN_CELL:
        return "The picture is too small: use one at least 300 pixels each way."
    scale = min(_JUDGED_SIDE / max(picture.shape), 1)
    size = max(round(picture.shape[1] * scale), 8), max(round(picture.shape[0] * scale), 8)
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    return _find_fault(grey) if np.ptp(grey) > 2 or grey.max() < _MIN_BRIGHTNESS else "The picture is blank."


def _find_fault(grey: Pixels) -> str | None:
    darkest, brightest = np.percentile(grey[::2, ::2], [0.5, 99.5])
    if brightest < _MIN_BRIGHTNESS:
        return _TOO_DARK
    blurs = [cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma) for sigma in _SCALES]
    details = [(finer - coarser).std() for finer, coarser in pairwise(blurs)]
    # In a heavy blur the finest detail is the sensor's noise, so coarser detail is judged as well.
    if any(
        finer < soft * coarser + 1e-6
        for (finer, coarser), soft in zip(pairwise(details), _MIN_DETAIL_RATIOS, strict=True)
    ):
        return _BLURRED
    return _WASHED_OUT if brightest - darkest < _MIN_CONTRAST else None
