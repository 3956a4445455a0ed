"""A decoded picture, with a working copy of a manageable size."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2

from .arrays import Pixels

_MAX_WORKING_PIXELS = 16_000_000
_MAX_WORKING_SIDE = 2**15 - 2
"""OpenCV's `remap` takes no picture with a longer side."""


class Field(NamedTuple):
    """Text that was typed onto a PDF page. `box` is its left, top, right and bottom in the picture's pixels."""

    text: str
    box: tuple[int, int, int, int]
    is_form_field: bool = False
    """Whether the page's maker left this place to be filled in. Otherwise it is a text box that the player added."""


@dataclass(frozen=True, eq=False)
class Photo:
    """`pixels` is the working copy. It may be reduced from the picture's own width and height, which are `size`."""

    pixels: Pixels
    size: tuple[int, int]
    decode_full: Callable[[], Pixels]
    profile: bytes | None = None
    """The ICC profile that says which colours the pixels mean."""
    fields: tuple[Field, ...] = ()
    """What was typed onto a PDF page. The working copy leaves it out, so that it is not read as print."""
    paper_size: tuple[float, float] | None = None
    """A PDF page's width and height in points."""

    @classmethod
    def of(cls, pixels: Pixels) -> Photo:
        """Wrap a picture that has been decoded at its full size."""
        working = pixels
        while working.size // 3 > _MAX_WORKING_PIXELS or max(working.shape) > _MAX_WORKING_SIDE:
            half = max(working.shape[1] // 2, 1), max(working.shape[0] // 2, 1)
            working = cv2.resize(working, half, interpolation=cv2.INTER_LINEAR)
        return cls(working, (pixels.shape[1], pixels.shape[0]), lambda: pixels)

    @cached_property
    def full(self) -> Pixels:
        """The picture at its own size."""
        return self.decode_full()

    @property
    def shown(self) -> Pixels:
        """The working copy as a viewer shows it, with whatever was typed onto it."""
        return self.full if self.fields else self.pixels

    def shrink_to(self, longest_side: int) -> Pixels:
        """Return a copy, as a viewer shows it, that is no larger than `longest_side` either way."""
        height, width = self.pixels.shape[:2]
        scale = min(longest_side / max(height, width), 1)
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        return cv2.resize(self.shown, size, interpolation=cv2.INTER_AREA)

    def sharpest_copy(self) -> Pixels:
        """Return the least reduced copy that can be worked on."""
        if self.pixels.shape[1] == self.size[0] or self.pixels.size // 3 > _MAX_WORKING_PIXELS // 4:
            return self.pixels
        return Photo.of(self.full).pixels
