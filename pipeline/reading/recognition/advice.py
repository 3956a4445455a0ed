"""Finds why a photo could not be read, and what to do about it."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from ...inputs.arrays import Pixels
from ...puzzle.layout import ALL_SIZES, CLASSIC
from ...text import pictures as say
from ...text.message import Message
from ..detection.candidates import OtherGrid
from ..detection.figures import BOX
from ..detection.flattening import flatten
from ..detection.mesh import Mesh, frame_of

_LARGE_SIDES = (12, 16, 21)
"""The width of the usual large puzzles, and of three overlapping grids in a row."""
_MIN_CELL, _MIN_CELL_WITH_SUM = 17, 55
"""With fewer pixels to a cell, a printed digit is under ten pixels tall, and so is a cage's sum."""
MIN_LEGIBLE_CELL = 8
"""With fewer pixels to a cell, a digit is four pixels tall and any reading is a guess."""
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


def advise_on_cut_off(from_camera: bool) -> Message:
    """Say what to do about a grid that runs over the picture's edge."""
    return say.STEP_BACK() if from_camera else say.USE_WHOLE_COPY()


def advise_on_size(from_camera: bool) -> Message:
    """Say what to do about a grid that has too few pixels."""
    return say.MOVE_CLOSER() if from_camera else say.USE_LARGER_COPY()


def advise_on_grid(picture: Pixels, mesh: Mesh, is_pdf: bool = False, has_unread_sums: bool = False) -> Message | None:
    """Say what is wrong with the picture of a grid that left doubts, if anything is."""
    mesh, from_camera = mesh.resized_to(frame_of(picture)), is_from_camera(picture, is_pdf)
    if mesh.cut_off.any():
        return advise_on_cut_off(from_camera)
    if mesh.cell_size < (_MIN_CELL_WITH_SUM if has_unread_sums else _MIN_CELL):
        return advise_on_size(from_camera)
    if not from_camera:
        return None
    return _find_fault(cv2.cvtColor(flatten(picture, mesh), cv2.COLOR_BGR2GRAY))


def explain_no_grid(picture: Pixels, others: Sequence[OtherGrid], is_pdf: bool = False) -> Message:
    """Say why a picture gave no puzzle. A poor picture comes first, since the lines of a blur are miscounted."""
    from_camera = is_from_camera(picture, is_pdf)
    advice = _find_picture_fault(picture, from_camera)
    grids = [grid for grid in others if min(grid.rows, grid.columns) >= min(ALL_SIZES)]
    if grids and not advice:
        grid = max(grids, key=lambda grid: grid.area)
        longer, name = max(grid.rows, grid.columns), say.name_grid(grid.rows, grid.columns)
        could_be_clipped = CLASSIC.size - 2 <= longer <= CLASSIC.size or longer in _LARGE_SIDES
        if grid.touches_edge and grid.rows != grid.columns and could_be_clipped:
            return explain_cut_off(from_camera)
        if grid.cell_size < MIN_LEGIBLE_CELL and longer >= CLASSIC.size:
            return say.REFUSAL(cause=say.NO_SUDOKU(), advice=advise_on_size(from_camera))
        is_in_whole_boxes = all(side > CLASSIC.size and side % BOX == 0 for side in (grid.rows, grid.columns))
        if grid.has_holes and is_in_whole_boxes:
            return say.REFUSAL(
                cause=say.FIGURE_UNCLEAR(), advice=say.AIM_AT_GRID() if from_camera else say.USE_WHOLE_GRID()
            )
        if grid.rows == grid.columns in ALL_SIZES and longer > CLASSIC.size:
            return say.REFUSAL(cause=say.NOT_OF_ITS_SIZE(grid=name), advice=say.OTHER_PUZZLE())
        if grid.rows == grid.columns not in ALL_SIZES or longer > CLASSIC.size + 1:
            sizes = [f"{size}x{size}" for size in ALL_SIZES]
            return say.REFUSAL(cause=say.OTHER_SIZE(grid=name), advice=say.KNOWN_SIZES(sizes=sizes))
    if not advice:
        advice = say.AIM_AT_GRID() if from_camera else say.USE_WHOLE_GRID()
    return say.REFUSAL(cause=say.NO_SUDOKU(), advice=advice)


def explain_cut_off(from_camera: bool) -> Message:
    """Say that too much of a grid lies outside the picture for it to be read."""
    return say.REFUSAL(cause=say.NO_WHOLE_SUDOKU(), advice=advise_on_cut_off(from_camera))


def _find_picture_fault(picture: Pixels, from_camera: bool) -> Message | None:
    if min(picture.shape[:2]) < CLASSIC.size * _MIN_CELL:
        return say.TOO_FEW_PIXELS()
    scale = min(_JUDGED_SIDE / max(picture.shape), 1)
    size = max(round(picture.shape[1] * scale), 8), max(round(picture.shape[0] * scale), 8)
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    if np.ptp(grey) <= 2 and grey.max() >= _MIN_BRIGHTNESS:
        return say.BLANK()
    return _find_fault(grey) if from_camera else None


def _find_fault(grey: Pixels) -> Message | None:
    darkest, brightest = np.percentile(grey[::2, ::2], [0.5, 99.5])
    if brightest < _MIN_BRIGHTNESS:
        return say.TOO_DARK()
    blurs = [cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma) for sigma in _SCALES]
    details = [(finer - coarser).std() for finer, coarser in pairwise(blurs)]
    # In a heavy blur the finest detail is the sensor's noise, so coarser detail is judged as well.
    if any(
        finer < soft * coarser + 1e-6
        for (finer, coarser), soft in zip(pairwise(details), _MIN_DETAIL_RATIOS, strict=True)
    ):
        return say.BLURRED()
    return say.WASHED_OUT() if brightest - darkest < _MIN_CONTRAST else None
