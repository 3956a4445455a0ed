"""The exit statuses, and the ways in which an input can fail. Every error's message names the remedy."""

from enum import IntEnum

from .text.message import Message, quote


class ExitStatus(IntEnum):
    """What the command line returns. A run of several inputs returns the highest."""

    OK = 0
    MISTAKES = 1
    USAGE = 2
    UNSURE = 3
    NO_SINGLE_SOLUTION = 4
    NO_GRID = 5
    UNREADABLE = 6
    CANNOT_FINISH = 7
    # A shell reports these two for a program that was ended by SIGINT and by SIGPIPE.
    INTERRUPTED = 130
    PIPE_CLOSED = 141


class SudokuLensError(Exception):
    """An input gave no result. `code` goes into the JSON record."""

    code = "unreadable"
    exit_status: int = ExitStatus.UNREADABLE

    @property
    def message(self) -> Message:
        """What went wrong, as data. `str(error)` is its plain wording."""
        return quote(self.args[0] if len(self.args) == 1 else str(self))


class UnreadableError(SudokuLensError):
    """The input is missing, empty or damaged, or is neither a picture nor a puzzle."""


class TooLargeError(SudokuLensError):
    """The input is past one of the stated limits."""

    code = "too_large"


class TimeLimitError(TooLargeError):
    """A page took longer than its stated time."""


class NoGridError(SudokuLensError):
    """No puzzle could be read in the picture."""

    code = "no_grid"
    exit_status = ExitStatus.NO_GRID


class EmptyPageError(NoGridError):
    """The picture has nothing that could be a puzzle. In a book that is a cover or a spare grid, and no fault."""


class RefusedPuzzleError(NoGridError):
    """One puzzle of a page has rules that are not known, or digits that cannot be read. The others are not affected."""


class UnknownRulesError(RefusedPuzzleError):
    """A picture or a text seems to have unknown rules. It can still be read under rules that the user names."""


class CannotWriteError(SudokuLensError):
    """An overlay, a PDF or a debugging picture could not be saved."""

    code = "cannot_write"
    exit_status = ExitStatus.CANNOT_FINISH


class MissingToolError(SudokuLensError):
    """Tesseract was asked for and does not run."""

    code = "missing_tool"
    exit_status = ExitStatus.CANNOT_FINISH


class MismatchError(SudokuLensError, ValueError):
    """An option does not suit the puzzle, as when it names r9c9 of a 6x6 grid."""

    code = "bad_request"
    exit_status = ExitStatus.USAGE


class OtherPuzzleError(MismatchError):
    """An input was to continue an earlier reading, and is another puzzle."""
