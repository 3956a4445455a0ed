"""The ways an input can fail. Each class carries its record code and exit status; each message names the remedy."""


class SudokuLensError(Exception):
    """An input that gave no result."""

    code = "unreadable"
    exit_status = 6


class UnreadableError(SudokuLensError):
    """Missing, empty or damaged, or neither a picture nor a puzzle."""


class TooLargeError(SudokuLensError):
    """Past one of the stated limits."""

    code = "too_large"


class NoGridError(SudokuLensError):
    """No 9x9 puzzle could be read in the picture."""

    code = "no_grid"
    exit_status = 5


class CannotWriteError(SudokuLensError):
    """An overlay or a debugging picture could not be saved."""

    code = "cannot_write"
    exit_status = 7


class MissingToolError(SudokuLensError):
    """Tesseract was asked for and does not run."""

    code = "missing_tool"
    exit_status = 7
