"""Follows a known grid from frame to frame, without the finder.

Every frame is matched against one fixed picture of the grid, and never against the frame before, so errors do not add
up. The frame before only says where to look.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from ..arrays import Flags, Floats, Pixels
from .heat import even_contrast
from .mesh import Mesh, frame_of

_CELL = 14
"""The pixels to a cell in a view."""
_REACH = 2 * _CELL
"""The pixels kept around the grid in a view. That is how far it may move from where it is expected."""
_MAX_SAMPLED_CELL = 1.7 * _CELL
"""Thin lines would fall between the samples of a larger cell."""
_RIM = 3
"""The pixels around a cell's inside that belong to the ruled lines."""
_WINDOW = (13, 13)
_STOP = (cv2.TermCriteria_COUNT | cv2.TermCriteria_EPS, 8, 0.05)
_MAX_MISFIT = 0.12 * _CELL
"""A crossing that lies further than this from where the others put it is covered, or was not found."""
_MIN_FITTING_SHARE = 0.35
_BEND_GAIN = 0.6
"""The share of the paper's new bend that one frame takes up. All of it would take up the noise too."""
_MIN_INK = 0.4
"""A cell holds ink from this share of the ink of the fuller cells."""
_MIN_LIKENESS = 0.72
"""The correlation from which two pictures of a cell show the same ink. Different digits have about 0.35."""
_MIN_ALIKE_OF_INKED, _MIN_ALIKE_OF_VISIBLE = 0.65, 0.4
"""The grid is the same if these shares of its inked cells are alike: of those with ink in both pictures, and of all."""
_MIN_INKED_CELLS = 3
_MAX_LIKENESS_DROP = 0.07
"""A 3 and an 8 correlate well, but in a sharp frame they fall further than this below the grid's other digits."""
_MAX_REPLACED_CELLS = 2


class Match(NamedTuple):
    """Where a grid now lies, and how many of its cells no longer look as they did."""

    mesh: Mesh
    changed_cells: int


class Template:
    """The look of one grid, taken from a grey frame in which its mesh is known."""

    def __init__(self, grey: Pixels, mesh: Mesh) -> None:
        self._view = _take_view(grey, mesh)
        lines = np.arange(mesh.size + 1, dtype=np.float32) * _CELL + _REACH - 0.5
        self._crossings = np.dstack(np.meshgrid(lines, lines))
        self._outline = _halve(self._view[_REACH - 4 : 4 - _REACH, _REACH - 4 : 4 - _REACH])
        self._cells, self._ink = _describe_cells(self._view[_REACH:-_REACH, _REACH:-_REACH])

    def match(self, grey: Pixels, expected: Mesh) -> Match | None:
        """Find the grid near where it is expected in a grey frame. Return None if it is gone, or is another puzzle."""
        expected = expected.resized_to(frame_of(grey))
        view = _take_view(grey, expected)
        crossings = self._find_crossings(view)
        if crossings is None:
            return None
        columns, rows = ((crossings.reshape(-1, 2) + 0.5 - _REACH) / _CELL).T
        mesh = Mesh(expected.locate(columns, rows).diagonal().T.reshape(crossings.shape), expected.frame)
        if not 0.5 * expected.area < mesh.area < 2 * expected.area:
            return None
        visible = np.asarray(((mesh.centres > 0) & (mesh.centres < mesh.frame)).all(axis=1))
        changed = self._count_changes(_sample(view, Mesh(crossings, frame_of(view)), 0), visible)
        return None if changed is None else Match(mesh, changed)

    def _count_changes(self, board: Pixels, visible: Flags) -> int | None:
        """Return how many visible cells of a flat board look other than they did, or None if it is another puzzle."""
        cells, ink = _describe_cells(board)
        likeness = (cells * self._cells).sum(axis=1)
        was_inked, is_inked = ((each > _MIN_INK) & visible for each in (self._ink, ink))
        alike, in_both = likeness > _MIN_LIKENESS, was_inked & is_inked
        needed = max(_MIN_ALIKE_OF_INKED * in_both.sum(), _MIN_ALIKE_OF_VISIBLE * was_inked.sum(), _MIN_INKED_CELLS)
        if (alike & in_both).sum() < needed:
            return None
        # Glare, blur and fingers spoil neighbouring cells together. Another digit leaves its neighbours as they were.
        usual = np.median(likeness[in_both])
        spoiled = (np.abs(ink - self._ink) > _MIN_INK / 2).astype(np.float32).reshape(len(board) // _CELL, -1)
        is_clear = cv2.dilate(spoiled, np.ones((3, 3))).ravel() == 0
        replaced = in_both & is_clear & (likeness < usual - max(_MAX_LIKENESS_DROP, 3 * (1 - usual)))
        if replaced.sum() > _MAX_REPLACED_CELLS:
            return None
        return int((replaced | ((was_inked | is_inked) & ~alike)).sum())

    def _find_crossings(self, view: Pixels) -> Floats | None:
        """Return where the crossings lie in a view, with those that are covered placed like their neighbours."""
        # A crossing alone is like any other, so the whole grid is placed first, by its border and its digits.
        scores = cv2.matchTemplate(_halve(view), self._outline, cv2.TM_CCOEFF_NORMED)
        down, across = divmod(int(scores.argmax()), scores.shape[1])
        known = self._crossings.reshape(-1, 1, 2)
        start = known + np.array([across, down], np.float32) * 2 - (_REACH - 4)
        found = cv2.calcOpticalFlowPyrLK(
            self._view,
            view,
            known,
            start,
            winSize=_WINDOW,
            maxLevel=1,
            criteria=_STOP,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )[0]
        homography = cv2.findHomography(known, found, cv2.RANSAC, _MAX_MISFIT, maxIters=200)[0]
        if homography is None:
            return None
        flat = cv2.perspectiveTransform(self._crossings, homography)
        bends = found.reshape(flat.shape) - flat
        fits = (np.linalg.norm(bends, axis=2) < _MAX_MISFIT).astype(np.float32)
        if fits.mean() < _MIN_FITTING_SHARE:
            return None
        nearby_bends, nearby_fits = (cv2.GaussianBlur(each, (5, 5), 1) for each in (bends * fits[..., None], fits))
        return np.asarray(flat + _BEND_GAIN * nearby_bends / (nearby_fits[..., None] + 0.1))


def _take_view(grey: Pixels, mesh: Mesh) -> Pixels:
    """Return the flat grid and its surroundings, looking the same in any light."""
    evened = even_contrast(_sample(grey, mesh, _REACH))
    return np.asarray(np.clip(128 + 48 * evened, 0, 255).astype(np.uint8))


def _sample(grey: Pixels, mesh: Mesh, margin: int) -> Pixels:
    """Flatten a grid with one sample to a pixel. Reading needs more, and takes three times as long over it."""
    while mesh.resized_to(frame_of(grey)).cell_size > _MAX_SAMPLED_CELL:
        grey = _halve(grey)
    positions = (np.arange(-margin, mesh.size * _CELL + margin) + 0.5) / _CELL
    x, y = cv2.split(mesh.resized_to(frame_of(grey)).locate(positions, positions))
    return cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _halve(view: Pixels) -> Pixels:
    return cv2.resize(view, (view.shape[1] // 2, view.shape[0] // 2), interpolation=cv2.INTER_LINEAR)


def _describe_cells(board: Pixels) -> tuple[Floats, Floats]:
    """Return the inside of each cell as a unit vector, and its ink as a share of that of the fuller cells."""
    size = len(board) // _CELL
    # The blur lets a sharp frame be compared with a shaken one.
    cells = cv2.GaussianBlur(board, (3, 3), 0.7).reshape(size, _CELL, size, _CELL).swapaxes(1, 2)
    insides = cells[..., _RIM:-_RIM, _RIM:-_RIM].reshape(size**2, -1).astype(np.float32)
    insides -= insides.mean(axis=1, keepdims=True)
    ink = np.linalg.norm(insides, axis=1) + 1e-3
    return insides / ink[:, None], ink / np.sort(ink)[-size]
