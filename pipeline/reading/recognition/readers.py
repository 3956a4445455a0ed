"""The readers by name."""

from dataclasses import replace

import numpy as np

from ...inputs.arrays import Pixels
from .builtin import BuiltinReader
from .evidence import CellClass, Evidence, Reader, softmax
from .views import resize_cells

_TESSERACT_WEIGHT = 0.5
"""Tesseract errs more often than the built-in reader, so it may break a tie but not overrule a clear reading."""


class _BothReaders:
    """The built-in reader says what each cell holds; Tesseract has a vote on the printed digits."""

    def __init__(self, tesseract: Reader) -> None:
        self._tesseract = tesseract
        self.cell = tesseract.cell

    def read(self, cells: Pixels) -> Evidence:
        own = BuiltinReader().read(resize_cells(cells))
        if own.turns.argmax():
            return own
        votes = np.log(self._tesseract.read(cells).digits) * own.classes[:, CellClass.PRINT, None]
        return replace(own, digits=softmax(np.log(own.digits) + _TESSERACT_WEIGHT * votes))


def get_reader(name: str) -> Reader:
    """Return the reader for "builtin", "tesseract" or "both"."""
    if name == "builtin":
        return BuiltinReader()
    from .tesseract import TesseractReader

    return TesseractReader() if name == "tesseract" else _BothReaders(TesseractReader())
