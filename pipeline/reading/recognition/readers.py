"""The readers by name."""

from dataclasses import replace

import cv2
import numpy as np

from ...inputs.arrays import Flags, Pixels
from ..detection.flattening import CROP
from .builtin import BuiltinReader
from .evidence import CellClass, Evidence, Reader, softmax

_TESSERACT_WEIGHT = 0.5
"""Tesseract errs more often than the built-in reader, so it may break a tie but not overrule a clear reading."""


class _BothReaders:
    """The built-in reader says what each cell holds; Tesseract has a vote on the printed digits."""

    further_crops = 0

    def __init__(self, tesseract: Reader) -> None:
        self._tesseract = tesseract
        self.cell = tesseract.cell

    def read(self, cells: Pixels, plain_blanks: Flags) -> Evidence:
        own = BuiltinReader().read(
            np.stack([cv2.resize(cell, (CROP, CROP), interpolation=cv2.INTER_AREA) for cell in cells]), plain_blanks
        )
        if own.turns.argmax():
            return own
        votes = np.log(self._tesseract.read(cells, plain_blanks).digits) * own.classes[:, CellClass.PRINT, None]
        return replace(own, digits=softmax(np.log(own.digits) + _TESSERACT_WEIGHT * votes))


def get_reader(name: str) -> Reader:
    """Return the reader for "builtin", "tesseract" or "both"."""
    if name == "builtin":
        return BuiltinReader()
    from .tesseract import TesseractReader

    return TesseractReader() if name == "tesseract" else _BothReaders(TesseractReader())
