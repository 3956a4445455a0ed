"""Solve a sudoku on its photo, or check a half-finished one without being shown the answer.

Everything that is not listed in `__all__` is private.
"""

from .answers.answer import Cell, NamedCage
from .answers.hint import Candidate, Hint, HintStep
from .api import Result, Scan, check, hint, read, read_all, scan, solve
from .errors import (
    CannotWriteError,
    MissingToolError,
    NoGridError,
    OtherPuzzleError,
    SudokuLensError,
    TooLargeError,
    UnreadableError,
)
from .puzzle.board import Board
from .puzzle.corrected_ink import CorrectedInk
from .puzzle.doubt import Doubt
from .puzzle.layout import Layout
from .reading.decoding.reading import Repair
from .text.message import Phrase

__version__ = "0.4.13"
__all__ = [
    "Board",
    "Candidate",
    "CannotWriteError",
    "Cell",
    "CorrectedInk",
    "Doubt",
    "Hint",
    "HintStep",
    "Layout",
    "MissingToolError",
    "NamedCage",
    "NoGridError",
    "OtherPuzzleError",
    "Phrase",
    "Repair",
    "Result",
    "Scan",
    "SudokuLensError",
    "TooLargeError",
    "UnreadableError",
    "check",
    "hint",
    "read",
    "read_all",
    "scan",
    "solve",
]
