"""Runs one task, and gives what to print and what to save. Only this runs in a worker, and it writes no file."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .. import api


@dataclass(frozen=True)
class Task:
    """A part of an input. Its overlays are called after `name`, and `opens_input` says whether it is the first part."""

    part: api.Part
    name: str = ""
    opens_input: bool = True


@dataclass(frozen=True)
class TaskOptions:
    """What every task of a run is asked to do. `suffix` is the overlay's file type, if the user named one."""

    scan: api.ScanOptions
    question: api.Question
    draw_photos: bool
    draw_typed: bool
    suffix: str | None
    debug: bool
    verbose: bool


@dataclass(frozen=True)
class TaskResult:
    """One puzzle, or one failure. `overlay` is a suffix with the encoded picture, or why there is none."""

    outcome: api.Result | api.SudokuLensError
    overlay: tuple[str, bytes] | api.SudokuLensError | None = None
    stages: Sequence[tuple[str, bytes]] = ()


def run_task(task: Task, options: TaskOptions) -> list[TaskResult]:
    """Return at least one result. It raises nothing, so that one bad file does not cost the rest of a long run."""
    if options.verbose:
        logging.basicConfig(format="%(name)s: %(message)s")
        logging.getLogger("sudokulens").setLevel(logging.DEBUG)
    try:
        return [_answer(task, scan, options) for scan in api.scan_part(task.part, options.scan)]
    except api.SudokuLensError as error:
        return [TaskResult(error)]
    except MemoryError:
        message = "There is not enough memory for this file. Use a smaller copy, or --jobs 1."
        return [TaskResult(api.TooLargeError(message))]
    except Exception as error:
        message = f"sudokulens failed on this file ({error!r}). Please report it, with the file."
        return [TaskResult(api.UnreadableError(message))]


def _answer(task: Task, scan: api.Scan | api.SudokuLensError, options: TaskOptions) -> TaskResult:
    if isinstance(scan, api.SudokuLensError):
        was_decoded = scan.exit_status == api.ExitStatus.NO_GRID
        return TaskResult(scan, stages=api.encode_page_stages(task.part) if options.debug and was_decoded else ())
    try:
        result = scan.ask(options.question)
    except api.SudokuLensError as error:
        return TaskResult(error)
    stages = api.encode_stages(result) if options.debug else ()
    overlay = None
    if options.draw_photos if result.corners else options.draw_typed:
        overlay = _draw(result, options.suffix or api.choose_overlay_suffix(result))
    # The photo stays behind, so that it is not sent back from the worker.
    return TaskResult(replace(result, origin=None), overlay, stages)


def _draw(result: api.Result, suffix: str) -> tuple[str, bytes] | api.SudokuLensError:
    try:
        return suffix, api.encode_overlay(result, suffix)
    except api.SudokuLensError as error:
        return error
