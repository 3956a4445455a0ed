"""A whole run: tasks in, results printed and saved in order, an exit status out."""

import json
import os
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from ..errors import CannotWriteError, SudokuLensError, UnreadableError
from ..render import terminal
from ..render.formats import KEEPS_ENTRIES, WRITERS
from ..render.saving import write_atomically
from ..render.words import cautions, counted, findings
from ..request import Request
from ..result import Result, failure_record
from .console import Console
from .destinations import Destinations
from .tasks import Task, count_inputs, tasks_for
from .work import Done, Wishes, perform

_INTERRUPTED, _PIPE_CLOSED = 130, 141
"""What a shell reports for a program ended by SIGINT and by SIGPIPE."""
_TALLY_WORDS = {
    0: "fine",
    1: "with mistakes",
    3: "unsure",
    4: "without a single solution",
    5: "without a grid",
    6: "unreadable",
    7: "not written",
}
_WORKER_DIED = "The worker reading this file died, perhaps for lack of memory. Try the file alone, or a smaller copy."


@dataclass(frozen=True)
class Batch:
    """`style` is "report", or the name of an exchange format."""

    inputs: tuple[str, ...]
    request: Request
    style: str
    output: str | None
    draw: bool
    debug: Path | None
    jobs: int | None


def run_batch(batch: Batch) -> int:
    console = Console()
    reporter = _Reporter(batch, console)
    try:
        try:
            reporter.run()
        finally:
            console.stop_progress()
    except KeyboardInterrupt:
        console.note(f"Interrupted. {reporter.tally()}")
        return _INTERRUPTED
    except BrokenPipeError:
        console.abandon_output()
        return _PIPE_CLOSED
    except OSError as error:
        console.abandon_output()
        console.note(
            f"sudokulens: The results cannot be written: {error.strerror}. Free some space, or send them elsewhere."
        )
        return CannotWriteError.exit_status
    if reporter.statuses.total() > 1:
        console.note(reporter.tally())
    return max(reporter.statuses, default=0)


def _performed(tasks: Iterator[Task], wishes: Wishes, workers: int) -> Generator[tuple[Task, list[Done]], None, None]:
    if workers == 1:
        yield from ((task, perform(task, wishes)) for task in tasks)
        return
    from .pool import in_order

    with closing(in_order(partial(perform, wishes=wishes), tasks, workers)) as results:
        for task, done in results:
            yield task, [Done(UnreadableError(_WORKER_DIED))] if done is None else done


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Reporter:
    def __init__(self, batch: Batch, console: Console) -> None:
        self._batch, self._console = batch, console
        self._destinations = Destinations(batch.request.command, batch.inputs, batch.output)
        self._many = False
        self._position = 0
        self.statuses: Counter[int] = Counter()

    def run(self) -> None:
        batch = self._batch
        wishes = Wishes(
            batch.request, batch.draw, batch.output is not None, self._destinations.suffix, bool(batch.debug)
        )
        tasks = tasks_for(batch.inputs, batch.request)
        # So that the overlay of --grid 3 does not replace that of --grid 2.
        skipped = batch.request.grid - 1 if isinstance(batch.request.grid, int) and not wishes.suffix else 0
        first = list(islice(tasks, 2))
        self._many = len(first) > 1
        if self._many:
            # One job is one core. OpenCV's own threads gain little here, and would take cores that --jobs left free.
            os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
            self._console.start_progress(lambda: count_inputs(batch.inputs))
        with closing(_performed(chain(first, tasks), wishes, batch.jobs or _cores() if self._many else 1)) as performed:
            for task, results in performed:
                self._position = skipped if task.opens_input else self._position
                for done in results:
                    self._report(task, done)
                self._console.advance(task.opens_input, self.statuses.total())

    def tally(self) -> str:
        parts = [f"{count} {_TALLY_WORDS[status]}" for status, count in sorted(self.statuses.items())]
        return f"{counted(self.statuses.total(), 'result')}: {', '.join(parts) or 'none'}."

    def _report(self, task: Task, done: Done) -> None:
        self._position += isinstance(done.outcome, Result)
        if self._batch.request.corrections and self.statuses.total() == 1:
            self._console.note("sudokulens: --set applies to every puzzle of this run. To correct one, run it alone.")
        try:
            outcome = self._saved(task, done)
        except SudokuLensError as error:
            outcome = error
            if isinstance(done.outcome, Result) and self._batch.style != "json":  # The answer is still worth having.
                self._print(task, done.outcome)
        if isinstance(outcome, Result):
            self._print(task, outcome)
        else:
            if self._batch.style == "json":
                self._console.out(json.dumps(failure_record(task.source, task.page, outcome)))
            self._console.note(f"sudokulens: {_label(task)}: {outcome}")
        self.statuses[outcome.exit_status] += 1

    def _saved(self, task: Task, done: Done) -> Result | SudokuLensError:
        if self._batch.debug:
            for stage, content in done.debug_pictures:
                write_atomically(
                    content, self._destinations.debug_picture(self._batch.debug, task.name, self._position, stage)
                )
        if isinstance(done.overlay, SudokuLensError):
            raise done.overlay
        if not done.overlay or not isinstance(done.outcome, Result):
            return done.outcome
        suffix, content = done.overlay
        path = self._destinations.overlay(task.name, self._position, suffix)
        write_atomically(content, path)
        return replace(done.outcome, overlay=str(path))

    def _print(self, task: Task, result: Result) -> None:
        style, console = self._batch.style, self._console
        label = _label(task) + (f", puzzle {result.grid}" if (result.grids or 1) > 1 or task.listed else "")
        among_others = self._many or task.listed or ((result.grids or 1) > 1 and self._batch.request.grid == "all")
        notes = [] if style == "json" else cautions(result)
        if style != "report":
            text = WRITERS[style](result)
            console.out(text + "\n" * (among_others and "\n" in text))
            if style != "json" and (result.puzzle != "unique" or result.conflicts):
                notes = findings(result) + notes
            if any(result.entries.digits) and style not in KEEPS_ENTRIES:
                notes.append(
                    f"The {style} format holds only the givens. To keep the entries, use {', '.join(KEEPS_ENTRIES)}."
                )
        elif task.listed:
            console.out(terminal.brief(result))
        else:
            heading = [f"== {terminal.inert(label)}"] * among_others
            saved = [f"Overlay: {terminal.inert(result.overlay)}"] if result.overlay else []
            console.out("\n".join([*heading, terminal.report(result), *notes, *saved]) + "\n" * among_others)
            notes = []
        if (result.grids or 1) > 1 and self._batch.request.grid is None:
            notes.append(
                f"This is puzzle {result.grid} of {result.grids} on the page. "
                "For the others, use --grid N or --grid all."
            )
        for note in notes:
            console.note(f"{label}: {note}" if among_others else note)


def _label(task: Task) -> str:
    source = task.source if len(task.source) < 120 or os.path.lexists(task.source) else task.source[:100] + "..."
    return source + (f", page {task.page}" if task.page > 1 else "")
