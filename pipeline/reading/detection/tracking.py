"""Follows a known grid from frame to frame, without the finder.

Every frame is matched against one fixed picture of the grid, and never against the frame before, so errors do not add
up. The frame before only says where to look.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from ...inputs.arrays import Floats, Pixels
from .appearance import CELL, Appearance, Changes
from .heat import even_contrast
from .mesh import Mesh, frame_of

_REACH = 2 * CELL
"""The pixels kept around the grid in a view. That is how far it may move from where it is expected."""
_MAX_SAMPLED_CELL = 1.7 * CELL
"""Thin lines would fall between the samples of a larger cell."""
_MAX_SHARP_CELL = 1.15 * CELL
"""A larger cell is blurred first, or its strokes would change shape as they move across the samples."""
_WINDOW = (13, 13)
_STOP = (cv2.TermCriteria_COUNT | cv2.TermCriteria_EPS, 8, 0.05)
_MAX_MISFIT = 0.12 * CELL
"""A crossing that lies further than this from where the others put it is covered, or was not found."""
_MIN_FITTING_SHARE = 0.35
_BEND_GAIN = 0.6
"""The share of the paper's new bend that one frame takes up. All of it would take up the noise too."""


class Match(NamedTuple):
    """Where a grid now lies, and how its cells differ from the template's."""

    mesh: Mesh
    changes: Changes


class Template:
    """The look of one grid, taken from a grey frame in which its mesh is known."""

    def __init__(self, grey: Pixels, mesh: Mesh) -> None:
        self._view = _take_view(grey, mesh)
        lines = (np.arange(count + 1, dtype=np.float32) * CELL + _REACH - 0.5 for count in (mesh.width, mesh.height))
        self._crossings = np.dstack(np.meshgrid(*lines))
        self._has_crossing = mesh.has_crossing
        self._outline = _halve(self._view[_REACH - 4 : 4 - _REACH, _REACH - 4 : 4 - _REACH])
        self._appearance = Appearance(self._view[_REACH:-_REACH, _REACH:-_REACH], mesh.has_cell)
        self._shown = ~mesh.cut_off

    def match(self, grey: Pixels, expected: Mesh) -> Match | None:
        """Find the grid near where it is expected in a grey frame. Return None if it is gone, or is another puzzle."""
        expected = expected.resized_to(frame_of(grey))
        view = _take_view(grey, expected)
        crossings = self._find_crossings(view)
        if crossings is None:
            return None
        columns, rows = ((crossings.reshape(-1, 2) + 0.5 - _REACH) / CELL).T
        mesh = replace(expected, points=expected.locate(columns, rows).diagonal().T.reshape(crossings.shape))
        if not 0.5 * expected.area < mesh.area < 2 * expected.area:
            return None
        visible = self._shown & ~mesh.cut_off
        changes = self._appearance.compare(_sample(view, Mesh(crossings, frame_of(view), mesh.origins), 0), visible)
        return None if changes is None else Match(mesh, changes)

    def _find_crossings(self, view: Pixels) -> Floats | None:
        """Return where the crossings lie in a view, with those that are covered placed like their neighbours."""
        # A crossing alone is like any other, so the whole grid is placed first, by its border and its digits.
        scores = cv2.matchTemplate(_halve(view), self._outline, cv2.TM_CCOEFF_NORMED)
        down, across = divmod(int(scores.argmax()), scores.shape[1])
        known = self._crossings[self._has_crossing][:, None]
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
        bends = np.zeros_like(flat)
        bends[self._has_crossing] = found[:, 0] - flat[self._has_crossing]
        fits = ((np.linalg.norm(bends, axis=2) < _MAX_MISFIT) & self._has_crossing).astype(np.float32)
        if fits[self._has_crossing].mean() < _MIN_FITTING_SHARE:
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
    mesh = mesh.resized_to(frame_of(grey))
    if mesh.cell_size > _MAX_SHARP_CELL:
        grey = cv2.GaussianBlur(grey, (3, 3), 0.5 * mesh.cell_size / CELL)
    columns, rows = ((np.arange(-margin, count * CELL + margin) + 0.5) / CELL for count in (mesh.width, mesh.height))
    x, y = cv2.split(mesh.locate(columns, rows))
    return cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _halve(view: Pixels) -> Pixels:
    return cv2.resize(view, (view.shape[1] // 2, view.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
