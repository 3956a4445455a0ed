"""Runs a whole command: tasks go in, results are printed and saved in order, and an exit status comes out."""

import os
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from .. import api
from .console import Console
from .destinations import Destinations
from .inputs import count_inputs, list_tasks
from .reporter import Reporter
from .tasks import Task, TaskOptions, TaskResult, run_task

_WORKER_DIED = "The worker reading this file died, perhaps for lack of memory. Try the file alone, or a smaller copy."


@dataclass(frozen=True)
class Batch:
    """One command line. `style` is "report", or the name of an exchange format."""

    inputs: tuple[str, ...]
    scan: api.ScanOptions
    question: api.Question
    style: str
    output: str | None
    draw: bool
    debug: Path | None
    jobs: int | None
    verbose: bool


def run_batch(batch: Batch) -> int:
    """Run a command, and return its exit status."""
    console = Console()
    destinations = Destinations(batch.question.command, batch.inputs, batch.output, batch.debug)
    reporter = Reporter(console, destinations, batch.scan, batch.style)
    try:
        try:
            _run_tasks(batch, console, reporter, destinations.suffix)
        finally:
            console.stop_progress()
    except KeyboardInterrupt:
        console.warn(f"Interrupted. {reporter.write_tally()}")
        return api.ExitStatus.INTERRUPTED
    except BrokenPipeError:
        console.abandon_output()
        return api.ExitStatus.PIPE_CLOSED
    except OSError as error:
        console.abandon_output()
        remedy = "Free some space, or send them elsewhere."
        console.warn(f"sudokulens: The results cannot be written: {error.strerror}. {remedy}")
        return api.ExitStatus.CANNOT_FINISH
    if reporter.statuses.total() > 1:
        console.warn(reporter.write_tally())
    return max(reporter.statuses, default=api.ExitStatus.OK)


def _run_tasks(batch: Batch, console: Console, reporter: Reporter, suffix: str | None) -> None:
    options = TaskOptions(
        batch.scan,
        batch.question,
        draw_photos=batch.draw,
        draw_typed=batch.output is not None,
        suffix=suffix,
        debug=batch.debug is not None,
        verbose=batch.verbose,
    )
    tasks = list_tasks(batch.inputs, batch.scan)
    first_tasks = list(islice(tasks, 2))
    has_many, workers = len(first_tasks) > 1, 1
    if has_many:
        workers = batch.jobs or _count_cores()
        # One job is one core. OpenCV's own threads gain little here, and would take cores that --jobs left free.
        os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
        console.start_progress(lambda: count_inputs(batch.inputs))
    with closing(_run_in_workers(chain(first_tasks, tasks), options, workers)) as finished:
        for task, results in finished:
            reporter.report(task, results, has_many)
            console.advance(task.opens_input, reporter.statuses.total())


def _run_in_workers(
    tasks: Iterator[Task], options: TaskOptions, workers: int
) -> Generator[tuple[Task, list[TaskResult]], None, None]:
    if workers == 1:
        yield from ((task, run_task(task, options)) for task in tasks)
        return
    from .pool import run_in_order

    with closing(run_in_order(partial(run_task, options=options), tasks, workers)) as finished:
        for task, results in finished:
            yield task, results or [TaskResult(api.UnreadableError(_WORKER_DIED))]


def _count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
