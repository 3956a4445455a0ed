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

_PARTLY_SHOWN = "The grid is cut off by the edge of the picture. Use a copy that shows all of it."
_SHOWN_TOO_SMALL = "The grid is too small in the picture. Use a larger copy, or the original instead of a reduced one."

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
_MIN_FLAT_SHARE, _MIN_HARD_STEP = 0.25, 60
"""A screenshot has this share of its pixels in exactly one colour, and steps of this many levels between neighbours."""


def is_from_camera(picture: Pixels, is_pdf: bool = False) -> bool:
    """Tell whether the user can take a picture again, as they cannot a PDF's page or a screenshot."""
    if is_pdf:
        return False
    rows = picture[:: max(len(picture) // 100, 1)].astype(np.int32)
    _, counts = np.unique(rows[:, ::3] @ [1, 1 << 8, 1 << 16], return_counts=True)
    is_flat = counts.max() >= _MIN_FLAT_SHARE * counts.sum()
    return not (is_flat and np.abs(np.diff(rows, axis=1)).max(initial=0) >= _MIN_HARD_STEP)


def advise_on_cut_off(from_camera: bool) -> str:
    """Say what to do about a grid that runs over the picture's edge."""
    return CUT_OFF if from_camera else _PARTLY_SHOWN


def advise_on_size(from_camera: bool) -> str:
    """Say what to do about a grid that has too few pixels."""
    return TOO_SMALL if from_camera else _SHOWN_TOO_SMALL


def advise_on_grid(picture: Pixels, mesh: Mesh, is_pdf: bool = False) -> str | None:
    """Say what is wrong with the picture of a grid that left doubts, if anything is."""
    mesh, from_camera = mesh.resized_to(frame_of(picture)), is_from_camera(picture, is_pdf)
    if mesh.cut_off.any():
        return advise_on_cut_off(from_camera)
    if mesh.cell_size < _MIN_CELL:
        return advise_on_size(from_camera)
    if not from_camera:
        return None
    return _find_fault(cv2.cvtColor(flatten(picture, mesh), cv2.COLOR_BGR2GRAY))


def explain_no_grid(picture: Pixels, others: Sequence[OtherGrid], is_pdf: bool = False) -> str:
    """Say why a picture gave no puzzle. A poor picture comes first, since the lines of a blur are miscounted."""
    from_camera = is_from_camera(picture, is_pdf)
    advice = _find_picture_fault(picture, from_camera)
    grids = [grid for grid in others if min(grid.rows, grid.columns) >= min(SIZES)]
    if grids and not advice:
        grid = max(grids, key=lambda grid: grid.area)
        longer = max(grid.rows, grid.columns)
        if grid.touches_edge and grid.rows != grid.columns and CLASSIC.size - 2 <= longer <= CLASSIC.size:
            return f"No whole sudoku was found. {advise_on_cut_off(from_camera)}"
        if grid.rows == grid.columns not in SIZES or longer > CLASSIC.size + 1:
            seen = f"{'an' if grid.rows in (8, 11, 18) else 'a'} {grid.rows}x{grid.columns} grid"
            if longer > 2 * CLASSIC.size:
                seen = "several overlapping grids, as in a samurai, or one very large one"
            sizes = join_words(f"{size}x{size}" for size in SIZES)
            return f"This looks like {seen}. Only single sudokus of {sizes} cells can be read."
    if advice:
        return f"No sudoku was found. {advice}"
    if from_camera:
        return "No sudoku was found. Take the photo from above, with the whole grid filling most of it."
    return "No sudoku was found. Use a page or a picture that shows a whole grid."


def _find_picture_fault(picture: Pixels, from_camera: bool) -> str | None:
    if min(picture.shape[:2]) < CLASSIC.size * _MIN_CELL:
        return "The picture is too small: use one at least 300 pixels each way."
    scale = min(_JUDGED_SIDE / max(picture.shape), 1)
    size = max(round(picture.shape[1] * scale), 8), max(round(picture.shape[0] * scale), 8)
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    if np.ptp(grey) <= 2 and grey.max() >= _MIN_BRIGHTNESS:
        return "The picture is blank."
    return _find_fault(grey) if from_camera else None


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
