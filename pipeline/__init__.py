"""Solve a sudoku on its photo, or check a half-finished one without being shown the answer.

Everything that is not listed in `__all__` is private.
"""

from .api import check, hint, read, read_all, solve
from .errors import CannotWriteError, MissingToolError, NoGridError, SudokuLensError, TooLargeError, UnreadableError
from .result import Result
from .rules.board import Board

__version__ = "0.1.0"
__all__ = [
    "Board",
    "CannotWriteError",
    "MissingToolError",
    "NoGridError",
    "Result",
    "SudokuLensError",
    "TooLargeError",
    "UnreadableError",
    "check",
    "hint",
    "read",
    "read_all",
    "solve",
]
