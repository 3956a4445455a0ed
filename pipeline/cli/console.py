"""Standard output and standard error: colour, odd encodings, and the progress bar."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from ..render.terminal import inert

if TYPE_CHECKING:
    from rich.progress import Progress


class Console:
    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        self._colour = False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None
        self._progress: Progress | None = None

    def out(self, text: str) -> None:
        if self._progress and sys.stdout.isatty():
            from rich.text import Text

            self._progress.console.print(
                Text.from_ansi(click.unstyle(text) if self._colour is False else text), soft_wrap=True
            )
        else:
            click.echo(text, sys.stdout, color=self._colour)

    def note(self, text: str) -> None:
        if self._progress:
            self._progress.console.out(inert(text), highlight=False)
        else:
            with suppress(OSError):  # A lost warning is no reason to lose the results too.
                click.echo(inert(text), sys.stderr)

    def start_progress(self, count_inputs: Callable[[], int]) -> None:
        """On a terminal only. Importing rich takes longer than a small run does."""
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
        if self._progress:
            self._progress.update(self._progress.task_ids[0], advance=inputs, description=f"{results_so_far} done")

    def stop_progress(self) -> None:
        if self._progress:
            self._progress.stop()
            self._progress = None

    @staticmethod
    def abandon_output() -> None:
        """After a failed write, so that Python does not try the buffer again as it exits and print a traceback."""
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
