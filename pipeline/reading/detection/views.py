"""Makes the small copies of a picture that the finder looks at: resized, cropped, or with the perspective taken out."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ...inputs.arrays import Flags, Floats, Pixels
from .mesh import frame_of

_MAX_SIDE = 2048
"""A very long, narrow picture would otherwise be enlarged to no purpose."""


@dataclass(frozen=True, eq=False)
class View:
    """Grey `pixels`, and the homography from them to a picture whose width and height are `frame`."""

    pixels: Pixels
    to_picture: Floats
    frame: tuple[int, int]

    @classmethod
    def of(cls, grey: Pixels) -> View:
        """Return the view that is the picture itself."""
        return cls(grey, np.eye(3), frame_of(grey))

    def resized(self, scale: float) -> View:
        """Return the view at another scale."""
        height, width = self.pixels.shape
        scale = min(scale, _MAX_SIDE / max(height, width))
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        source = self
        while source.pixels.shape[1] >= 2 * size[0] and source.pixels.shape[0] >= 2 * size[1]:
            source = source._half
        return source._resample(size, cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)

    @cached_property
    def _half(self) -> View:
        """Exact halving is many times faster than any other reduction, and every view of a picture can share it."""
        height, width = self.pixels.shape
        return self._resample((width // 2, height // 2), cv2.INTER_LINEAR)

    def _resample(self, size: tuple[int, int], interpolation: int) -> View:
        x, y = self.pixels.shape[1] / size[0], self.pixels.shape[0] / size[1]
        pixels = cv2.resize(self.pixels, size, interpolation=interpolation)
        return self._derive(pixels, np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]]))

    def cropped(self, start: Floats, stop: Floats) -> View:
        """Return the part of the view between two points, as far as it exists."""
        (left, top), (right, bottom) = np.maximum([start, stop], 0).astype(int).tolist()
        return self._derive(self.pixels[top:bottom, left:right], np.array([[1, 0, left], [0, 1, top], [0, 0, 1]]))

    def padded(self, margin: int) -> View:
        """Return the view with blank paper all round it."""
        pixels = np.pad(self.pixels, margin, constant_values=np.median(self.pixels))
        return self._derive(pixels, np.array([[1, 0, -margin], [0, 1, -margin], [0, 0, 1]]))

    def warped(self, to_picture: Floats, size: tuple[int, int], scale: float) -> View:
        """Return the view that has another homography, sampled from this one at a scale of at most 1."""
        source = self
        while scale <= 0.5 and min(source.pixels.shape) > 1:
            source, scale = source._half, 2 * scale
        # Only the part that the new view shows is reduced further, since that is slow.
        source = source._crop_to_view(to_picture, size).resized(scale)
        to_source, flags = np.linalg.inv(source.to_picture) @ to_picture, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        pixels = cv2.warpPerspective(source.pixels, to_source, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return View(pixels, to_picture, self.frame)

    def _crop_to_view(self, to_picture: Floats, size: tuple[int, int]) -> View:
        """Return the part of this view that another shows, given the other's homography, width and height."""
        width, height = size
        corners = np.array([[0, 0, 1], [width, 0, 1], [width, height, 1], [0, height, 1]])
        projected = corners @ (np.linalg.inv(self.to_picture) @ to_picture).T
        depths = projected[:, 2:]
        # In very steep perspective, a view reaches behind the camera, and its corners no longer enclose what it shows.
        if depths.min() <= 0 <= depths.max():
            return self
        shown = np.clip(projected[:, :2] / depths, 0, np.array(frame_of(self.pixels)) - 1)
        return self.cropped(shown.min(axis=0), shown.max(axis=0) + 2)

    def locate(self, points: Floats) -> Floats:
        """Return where some points of the view lie in the picture."""
        if not points.size:
            return points
        return cv2.perspectiveTransform(points.reshape(-1, 1, 2), self.to_picture).reshape(points.shape)

    def is_in_picture(self, points: Floats) -> Flags:
        """Tell, for each of some points of the view, whether it lies within the picture."""
        located = self.locate(points)
        return np.asarray(((located >= 0) & (located <= np.array(self.frame) - 1)).all(axis=-1))

    def shows(self, points: Floats) -> Flags:
        """Tell, for each of some points of the view, whether it lies within both the view and the picture."""
        is_in_view = ((points >= 0) & (points <= np.array(frame_of(self.pixels)) - 1)).all(axis=-1)
        return np.asarray(is_in_view & self.is_in_picture(points))

    def _derive(self, pixels: Pixels, to_this: Floats) -> View:
        return View(pixels, self.to_picture @ to_this, self.frame)
