"""Standard output and standard error: colour, odd encodings, and the progress bar."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from ..text.controls import escape_controls
from ..text.message import Message

if TYPE_CHECKING:
    from rich.progress import Progress


class Console:
    """The two output streams of one run."""

    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        self._colour = False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None
        self._progress: Progress | None = None
        self._gathered: list[str] | None = None

    def print(self, text: str) -> None:
        """Print a result on standard output."""
        if self._gathered is not None:
            self._gathered.append(text)
        else:
            self._write(text)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Hold back results until the block ends or a warning comes. A long list then needs few writes."""
        self._gathered = []
        try:
            yield
        finally:
            try:
                self._write_gathered()
            finally:
                self._gathered = None

    def _write_gathered(self) -> None:
        if self._gathered:
            text, self._gathered = "\n".join(self._gathered), []
            self._write(text)

    def _write(self, text: str) -> None:
        if self._progress and sys.stdout.isatty():
            from rich.text import Text

            plain = click.unstyle(text) if self._colour is False else text
            self._progress.console.print(Text.from_ansi(plain), soft_wrap=True)
            return
        try:
            click.echo(text, sys.stdout, color=self._colour)
        except OSError as error:
            if error.errno == errno.EINVAL:  # This is how Windows says that the reader of a pipe has gone.
                raise BrokenPipeError from error
            raise

    def warn(self, message: Message) -> None:
        """Print a warning or an error on standard error."""
        text = escape_controls(message.word("terminal"))
        self._write_gathered()
        if self._progress:
            self._progress.console.out(text, highlight=False)
        else:
            with suppress(OSError):  # A lost warning is no reason to lose the results too.
                click.echo(text, sys.stderr)

    def start_progress(self, count_inputs: Callable[[], int]) -> None:
        """Show a progress bar, on a terminal only. Importing rich takes longer than a small run does."""
        if not (sys.stderr and sys.stderr.isatty()):
            return
        from rich import console, progress

        self._progress = progress.Progress(
            progress.BarColumn(),
            progress.TextColumn("{task.description}"),
            progress.TimeElapsedColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        inputs = count_inputs()
        self._progress.add_task("", total=inputs if inputs > 1 else None)  # A single list's length is not known ahead.
        self._progress.start()

    def advance(self, inputs: int, results_so_far: int) -> None:
        """Move the progress bar on by some inputs."""
        if self._progress:
            self._progress.update(self._progress.task_ids[0], advance=inputs, description=f"{results_so_far} done")

    def stop_progress(self) -> None:
        """Take the progress bar away."""
        if self._progress:
            self._progress.stop()
            self._progress = None

    @staticmethod
    def abandon_output() -> None:
        """Discard standard output after a failed write, or Python tries it again at exit and prints a traceback."""
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
