"""What a run needs of the terminal that it reports to. The command line supplies it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from ..text.message import Message


class Terminal(Protocol):
    """A stream for results, one for warnings, and a progress bar."""

    def print(self, text: str) -> None:
        """Print a result."""

    def warn(self, message: Message) -> None:
        """Print a warning or an error."""

    def gathering(self) -> AbstractContextManager[None]:
        """Hold back results until the block ends or a warning comes."""

    def start_progress(self, count_inputs: Callable[[], int]) -> None:
        """Show a progress bar."""

    def advance(self, inputs: int, results_so_far: int) -> None:
        """Move the progress bar on by some inputs."""

    def stop_progress(self) -> None:
        """Take the progress bar away."""

    def abandon_output(self) -> None:
        """Discard any further results, after a write has failed."""
