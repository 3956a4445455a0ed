"""Runs a whole command: tasks go in, results are printed and saved in order, and an exit status comes out."""

import gc
import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from itertools import chain, islice
from pathlib import Path

from ..answers.question import Question
from ..errors import CannotWriteError, ExitStatus, SudokuLensError, UnreadableError
from ..inputs.clips import Clip
from ..inputs.pages import Page
from ..inputs.parts import Part
from ..outputs.pdf.styles import PrintStyle
from ..outputs.saving import refuse_input
from ..puzzle.layout import CLASSIC
from ..puzzle.needs import get_needs
from ..reading.options import ScanOptions
from ..result import TYPED_OVERLAY_SUFFIX
from ..sources.books import Book
from ..text import runs as say
from .destinations import Destinations
from .listing import count_inputs, list_files_in_folders, list_tasks, recall_argument
from .pdf_output import PdfOutput
from .reporter import Reporter
from .tally import Tally
from .tasks import Task, TaskOptions, TaskResult, run_task
from .terminal import Terminal


@dataclass(frozen=True)
class Batch:
    """One command line. `style` is "report", "print", "candidates" or a format's name; `draw` asks for overlays."""

    inputs: tuple[str, ...]
    scan: ScanOptions
    question: Question
    style: str
    output: str | None
    draw: bool
    debug: Path | None
    jobs: int | None
    verbose: bool
    force: bool
    printing: PrintStyle | None = None
    since: str | None = None
    """The argument that names the earlier reading."""


def run_batch(batch: Batch, console: Terminal) -> int:
    """Run a command, and return its exit status. An `output` that does not suit the inputs raises MismatchError."""
    tally = Tally()
    try:
        with ExitStack() as cleanup:
            cleanup.callback(console.stop_progress)
            destinations = Destinations(
                batch.question.command, batch.inputs, batch.output, batch.debug, batch.force, console.warn, batch.since
            )
            if batch.since is not None:
                try:
                    batch = replace(batch, scan=replace(batch.scan, since=recall_argument(batch.since, batch.scan)))
                except SudokuLensError as error:
                    console.warn(say.FROM_PROGRAM(message=say.EARLIER_NOT_READ(name=batch.since, reason=error.message)))
                    return error.exit_status
            pdf = None
            if destinations.pdf:
                refuse_input(destinations.pdf, list_files_in_folders(batch.inputs))
                pdf = cleanup.enter_context(closing(PdfOutput(destinations.pdf, destinations, batch.printing)))
            reporter = Reporter(console, destinations, pdf, tally, batch.scan, batch.style, batch.verbose)
            _Run(batch, console, reporter, destinations).run()
            if pdf and (sentence := pdf.save()):
                console.print(sentence)
    except KeyboardInterrupt:
        console.warn(say.INTERRUPTED(tally=tally.describe()))
        return ExitStatus.INTERRUPTED
    except BrokenPipeError:
        console.abandon_output()
        return ExitStatus.PIPE_CLOSED
    except CannotWriteError as error:
        console.warn(say.FROM_PROGRAM(message=error.message))
        return error.exit_status
    except OSError as error:
        console.abandon_output()
        console.warn(say.FROM_PROGRAM(message=say.RESULTS_NOT_WRITTEN(cause=error.strerror)))
        return ExitStatus.CANNOT_FINISH
    if tally.is_worth_telling:
        console.warn(tally.describe())
    return max(tally.statuses, default=ExitStatus.OK)


class _Run:
    """Hands out the tasks, and passes on to the reporter what the current input's Book keeps of their results."""

    def __init__(self, batch: Batch, console: Terminal, reporter: Reporter, destinations: Destinations) -> None:
        self._batch, self._console, self._reporter, self._destinations = batch, console, reporter, destinations
        only_converts = batch.question.command == "read" and batch.style not in ("json", "table")
        self._options = TaskOptions(
            replace(batch.scan, only_converts=only_converts),
            batch.question,
            draw_photos=batch.draw,
            draw_typed=batch.draw and batch.output is not None,
            suffix=destinations.suffix if batch.draw else None,
            debug=batch.debug is not None,
            verbose=batch.verbose,
            rate=batch.style == "table",
            only_clues=batch.printing is not None and not batch.printing.progress,
            draw_steps=batch.output is not None,
        )
        self._book = Book()
        self._opener: Task | None = None
        """The first task of the input that is being reported."""

    def run(self) -> None:
        listed = list_tasks(self._batch.inputs, self._batch.scan, self._console.warn)
        tasks = self._skip_abandoned(self._refuse_before_reading(listed))
        first_tasks = list(islice(tasks, 2))
        has_many = len(first_tasks) > 1
        with ExitStack() as cleanup:
            workers = 1
            if has_many:
                workers = self._batch.jobs or _count_cores()
                # One job is one core. OpenCV's threads gain little here, and would take cores that --jobs left free.
                os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
                self._console.start_progress(lambda: count_inputs(self._batch.inputs))
            elif isinstance(page := first_tasks[0].part.content, Page):
                cleanup.enter_context(_preloading(page, will_draw=self._batch.draw))
            finished = _run_in_workers(chain(first_tasks, tasks), self._options, workers)
            cleanup.callback(finished.close)
            for task, results in finished:
                if task.opens_input:
                    self._finish_input()
                    self._book, self._opener = Book(), task
                    self._reporter.begin_input(task)
                if not self._book.has_given_up:
                    self._report(task, results, has_many)
                self._console.advance(1 if task.opens_input else 0, self._reporter.tally.statuses.total())
        self._finish_input()
        self._reporter.finish()

    def _report(self, task: Task, results: list[TaskResult], has_many: bool) -> None:
        kept = []
        for done in results:
            if self._book.keeps(task.part, done.outcome, done.ink):
                kept.append(done)
            elif isinstance(done.outcome, SudokuLensError):  # The pictures show why the page had no puzzle.
                self._reporter.save_stages(task, done)
        self._reporter.report(task, kept, has_many)

    def _refuse_before_reading(self, tasks: Iterator[Task]) -> Iterator[Task]:
        """Put one failure in the place of each input whose overlay would replace a file of the user's."""
        grid = self._batch.scan.grid
        position = grid if isinstance(grid, int) else 1
        refusal = None
        for task in tasks:
            if task.opens_input:
                refusal = None
                try:
                    if suffix := self._predict_suffix(task.part):
                        self._destinations.check_first_overlay(task.name, position, suffix)
                except CannotWriteError as error:
                    refusal = error
                    yield replace(task, part=Part(task.part.source, error, task.part.page))
            if refusal is None:
                yield task

    def _predict_suffix(self, part: Part) -> str | None:
        """Return the file type that a part's overlay has by default, or None if it gets no overlay."""
        if not self._options.draw_photos or isinstance(part.content, SudokuLensError):
            return None
        if isinstance(part.content, Page | Clip):
            return part.content.overlay_suffix
        return TYPED_OVERLAY_SUFFIX if self._options.draw_typed else None

    def _skip_abandoned(self, tasks: Iterator[Task]) -> Iterator[Task]:
        """Leave out the rest of a book that was given up.

        Tasks are handed out ahead of their reports, so those at hand may already belong to a later input.
        """
        opener = None
        for task in tasks:
            if task.opens_input:
                opener = task
            if not (opener is self._opener and self._book.has_given_up):
                yield task

    def _finish_input(self) -> None:
        if self._opener is None:
            return
        for part in self._book.finish():
            task = replace(self._opener, part=part)
            self._reporter.report(task, run_task(task, self._options), has_many_tasks=True)
        self._reporter.report_book(self._opener, self._book)


@contextmanager
def _preloading(page: Page, will_draw: bool) -> Iterator[None]:
    """Shorten a process whose only work is to read one page within the block. The results are the same.

    A second core decodes the picture and loads the reader, while this one imports what will be needed afterwards and
    makes the solver's tables. No garbage is looked for, since nearly every object that is made belongs to a module.
    """
    gc.disable()
    try:
        page.start_loading(in_full=will_draw)
        from ..reading.recognition.builtin import READER

        READER.start_loading()
        import_module("..puzzle.rating", __package__)
        if will_draw:
            import_module("..outputs.overlays.overlay", __package__)
        get_needs(CLASSIC)
        yield
    finally:
        # Frozen and thawed, all that was made counts as old, and the collector does not go through it at once.
        gc.freeze()
        gc.unfreeze()
        gc.enable()


def _run_in_workers(
    tasks: Iterator[Task], options: TaskOptions, workers: int
) -> Generator[tuple[Task, list[TaskResult]], None, None]:
    if workers == 1:
        yield from ((task, run_task(task, options)) for task in tasks)
        return
    from .pool import run_in_order

    work = partial(run_task, options=options)
    with closing(run_in_order(work, tasks, workers, is_light=lambda task: task.part.is_listed)) as finished:
        for task, results in finished:
            yield task, results or [TaskResult(UnreadableError(say.WORKER_DIED()))]


def _count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
