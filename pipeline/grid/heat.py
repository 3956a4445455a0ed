"""Picture -> heat maps of where ruled lines cross and where cells have their centres."""

import cv2
import numpy as np

from ..arrays import Floats, Pixels

STRIDE = 2
"""Pixels of the picture to one of a heat map."""
_WINDOW = (25, 25)
"""Pixels over which contrast is evened out: about one cell."""
_NOISE = 3.0
"""Grey levels of local contrast that are not worth amplifying."""


def even_contrast(grey: Pixels) -> Floats:
    """The finder's input: faint lines in a shadow come out as strong as black ones in the sun."""
    detail = grey.astype(np.float32)
    detail -= cv2.blur(detail, _WINDOW)
    return np.asarray(detail / (2 * (cv2.blur(np.abs(detail), _WINDOW) + _NOISE)))
