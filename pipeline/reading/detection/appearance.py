"""Compares two small flat pictures of a grid, cell by cell, without reading them."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Pixels

CELL = 14
"""The pixels to a cell in the pictures."""
_INSIDE = slice(3, -3)
"""The part of a cell, either way, that is clear of the ruled lines."""
_LINE = 2
"""The pixels along each side of a cell that belong to a ruled line. Together they are its rim."""
_RIM = np.pad(np.zeros((CELL - 2 * _LINE,) * 2, bool), _LINE, constant_values=True)

# Ink is measured as a share of the ink of the grid's fuller cells.
_MIN_INK, _MIN_FAINT_INK = 0.4, 0.3
_MIN_LIKENESS = 0.72
"""The correlation from which two pictures of a cell may show the same ink. Different digits have about 0.5."""
_MIN_ALIKE_OF_INKED, _MIN_ALIKE_OF_VISIBLE = 0.65, 0.4
"""The grid is the same if these shares of its inked cells are alike: of those with ink in both pictures, and of all."""
_MIN_INKED_CELLS = 3
_MAX_REWRITTEN_CELLS = 2

# Misfit is measured in multiples of the frame's usual misfit, which is how much of it is noise.
_MAX_SAME_MISFIT, _MIN_REWRITTEN_MISFIT = 1.7, 2.2
"""Even a 3 in the place of an 8 has more than the second. Between the two, the frame does not tell."""
_MIN_COVERED_MISFIT = 2.2
"""A cell is covered if its rim has more than this."""
_MIN_INSIDE_NOISE, _MIN_RIM_NOISE = 0.08, 0.12
"""Frames that are nearly identical are taken to have this much usual misfit, as a share of a cell's ink."""


class Changes(NamedTuple):
    """For each cell, whether it is plainly the `same`, or has been `rewritten`. One that is covered is neither."""

    same: Flags
    rewritten: Flags
    is_disturbed: bool
    """Whether the ink of any cell looks quite different, if only because something has moved over it."""


class Appearance:
    """How the cells of one grid look in a flat grey picture whose contrast has been evened out."""

    def __init__(self, board: Pixels, has_cell: Flags) -> None:
        soft = _soften(board)
        self._has_cell = has_cell
        self._cells = _Cells.of(soft, has_cell)
        # The same ink in another frame is this picture, fainter or stronger, a little shifted and a little blurred.
        down, across = np.gradient(soft)
        variations = soft, across, down, np.gradient(across, axis=1), np.gradient(down, axis=0)
        self._basis = np.linalg.qr(np.dstack([_cut_insides(each, has_cell) for each in variations]))[0]

    def compare(self, board: Pixels, visible: Flags) -> Changes | None:
        """Return how the visible cells differ in another such picture, or None if it shows another puzzle."""
        old, new = self._cells, _Cells.of(_soften(board), self._has_cell)
        was_inked, is_inked = (old.ink > _MIN_INK) & visible, (new.ink > _MIN_INK) & visible
        alike = (old.insides * new.insides).sum(axis=1) > _MIN_LIKENESS * old.ink * new.ink
        in_both = was_inked & is_inked
        needed = max(_MIN_ALIKE_OF_INKED * in_both.sum(), _MIN_ALIKE_OF_VISIBLE * was_inked.sum(), _MIN_INKED_CELLS)
        if (alike & in_both).sum() < needed:
            return None

        explained = np.square(new.insides[:, None] @ self._basis).sum(axis=(1, 2))
        misfit = np.sqrt(np.maximum(new.ink**2 - explained, 0))
        misfit /= max(np.median(misfit[in_both]), _MIN_INSIDE_NOISE)
        is_erased = (old.ink > _MIN_FAINT_INK) & (new.ink < old.ink / 2)
        # Glare and fingers spoil the ruled lines too, and reach a little further than that shows. A new digit does not.
        covered = self._find_covered_cells(new) | ~visible
        cover = np.zeros(self._has_cell.shape, np.uint8)
        cover[self._has_cell] = covered
        near_cover = cv2.dilate(cover, np.ones((3, 3)))[self._has_cell] > 0
        rewritten = ((misfit > _MIN_REWRITTEN_MISFIT) | is_erased) & ~near_cover
        if rewritten.sum() > _MAX_REWRITTEN_CELLS:
            return None
        same = (misfit < _MAX_SAME_MISFIT) & ~is_erased & ~covered
        return Changes(same, rewritten, is_disturbed=bool(((was_inked | is_inked) & ~alike).any()))

    def _find_covered_cells(self, new: _Cells) -> Flags:
        # The spread of the rim is scaled to the number of pixels inside, so that it is in the units of ink.
        misfit = (new.rims - self._cells.rims).std(axis=1) * np.sqrt(new.insides.shape[1])
        return np.asarray(misfit > _MIN_COVERED_MISFIT * max(np.median(misfit), _MIN_RIM_NOISE))


class _Cells(NamedTuple):
    """Each cell's pixels as two vectors. `ink` is the length of the first, which is 1 for the fuller cells."""

    insides: Floats
    rims: Floats
    ink: Floats

    @classmethod
    def of(cls, board: Floats, has_cell: Flags) -> _Cells:
        insides = _cut_insides(board, has_cell)
        ink = np.linalg.norm(insides, axis=1)
        full = np.sort(ink)[-len(has_cell)] + 1e-3
        # The grid's border is left out. It is thick, and is the line that is placed least exactly.
        within = np.pad(board[_LINE:-_LINE, _LINE:-_LINE] - board.mean(), _LINE)
        return cls(insides / full, _cut_cells(within, has_cell)[:, _RIM] / full, ink / full)


def _soften(board: Pixels) -> Floats:
    """The blur lets a sharp frame be compared with a shaken one."""
    return cv2.GaussianBlur(board.astype(np.float32), (3, 3), 0.7)


def _cut_cells(board: Floats, has_cell: Flags) -> Floats:
    return np.asarray(board.reshape(len(has_cell), CELL, -1, CELL).swapaxes(1, 2)[has_cell])


def _cut_insides(board: Floats, has_cell: Flags) -> Floats:
    """Return the inside of each cell as a vector whose mean is 0."""
    cells = _cut_cells(board, has_cell)
    insides = cells[:, _INSIDE, _INSIDE].reshape(len(cells), -1)
    return np.asarray(insides - insides.mean(axis=1, keepdims=True))
