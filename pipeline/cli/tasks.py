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
    """What every task of a run is asked to do. `suffix` is the overlay's file type, if the user named one.

    With `rate`, each puzzle is also rated. With `only_clues`, what a result says about the player's work is dropped.
    With `draw_steps`, each step of a hint gets a picture of its own.
    """

    scan: api.ScanOptions
    question: api.Question
    draw_photos: bool
    draw_typed: bool
    suffix: str | None
    debug: bool
    verbose: bool
    rate: bool = False
    only_clues: bool = False
    draw_steps: bool = False

    @property
    def writes_pdf(self) -> bool:
        """Whether the overlays become the pages of a PDF."""
        return self.suffix == ".pdf"

    @property
    def writes_video(self) -> bool:
        """Whether the overlay is a whole video."""
        return self.suffix is not None and self.suffix.lower() == api.VIDEO_SUFFIX


@dataclass(frozen=True)
class TaskResult:
    """One puzzle, or one failure. `overlay` is a suffix with the encoded picture, or why there is none."""

    outcome: api.Result | api.SudokuLensError
    overlay: tuple[str, bytes] | api.SudokuLensError | None = None
    stages: Sequence[tuple[str, bytes]] = ()
    page: api.PagePicture | None = None
    """For a PDF, the picture of the puzzle's whole page, which the page's other puzzles share."""
    steps: Sequence[bytes] = ()
    """A picture of each step of a hint, of the same type as the overlay."""
    step_pages: Sequence[api.PagePicture] = ()
    """The same for a PDF."""
    rated: api.Answer | None = None
    is_alone: bool = True
    """Whether no other puzzle of its page was read."""


def run_task(task: Task, options: TaskOptions) -> list[TaskResult]:
    """Return at least one result. It raises nothing, so that one bad file does not cost the rest of a long run."""
    if options.verbose:
        logging.basicConfig(format="%(name)s: %(message)s")
        logging.getLogger("sudokulens").setLevel(logging.DEBUG)
    try:
        return _run(task, options)
    except api.SudokuLensError as error:
        return [TaskResult(error)]
    except MemoryError:
        message = "There is not enough memory for this file. Use a smaller copy, or --jobs 1."
        return [TaskResult(api.TooLargeError(message))]
    except Exception as error:
        message = f"sudokulens failed on this file ({error!r}). Please report it, with the file."
        return [TaskResult(api.UnreadableError(message))]


def _run(task: Task, options: TaskOptions) -> list[TaskResult]:
    results, photo = [], None
    for scan in api.scan_part(task.part, options.scan):
        done = _answer(task, scan, options)
        results.append(done)
        if isinstance(done.outcome, api.Result):
            photo = api.load_photo(done.outcome)  # Held, it is not decoded again for the picture of the whole page.
    if options.writes_pdf:
        is_video = isinstance(task.part.content, api.Clip)
        results = _add_pages(results, share_one=photo is not None and not is_video)
    elif options.writes_video:
        results = _add_video(results)
    return [_detach(done, is_alone=len(results) == 1) for done in results]


def _answer(task: Task, scan: api.Scan | api.SudokuLensError, options: TaskOptions) -> TaskResult:
    if isinstance(scan, api.SudokuLensError):
        was_decoded = scan.exit_status == api.ExitStatus.NO_GRID
        return TaskResult(scan, stages=api.encode_page_stages(task.part) if options.debug and was_decoded else ())
    try:
        result = scan.ask(options.question)
        rated = api.rate_givens(result) if options.rate else None
    except api.SudokuLensError as error:
        return TaskResult(error)
    stages = api.encode_stages(result) if options.debug else ()
    done = TaskResult(_keep_to_clues(result) if options.only_clues else result, stages=stages, rated=rated)
    if options.writes_pdf or options.writes_video:  # Those are drawn once all the puzzles of the task are known.
        return done
    wants_overlay = options.draw_photos if result.corners else options.draw_typed
    return _add_overlays(done, result, options) if wants_overlay else done


def _keep_to_clues(result: api.Result) -> api.Result:
    doubts = tuple(doubt for doubt in result.doubts if doubt.reason != "entry")
    repaired = tuple(repair for repair in result.repaired if "given" in (repair.from_kind, repair.to_kind))
    conflicts = result.conflicts if result.puzzle == "conflict" else ()
    return replace(result, doubts=doubts, repaired=repaired, conflicts=conflicts)


def _add_overlays(done: TaskResult, result: api.Result, options: TaskOptions) -> TaskResult:
    suffix = options.suffix or api.choose_overlay_suffix(result)
    try:
        steps = api.encode_steps(result, suffix) if options.draw_steps else ()
        return replace(done, overlay=(suffix, api.encode_overlay(result, suffix)), steps=steps)
    except api.SudokuLensError as error:
        return replace(done, overlay=error)


def _add_pages(results: list[TaskResult], share_one: bool) -> list[TaskResult]:
    answered = _list_answered(results)
    shared = api.draw_whole_page(answered) if share_one and len(answered) > 1 else None
    return [_add_own_pages(done, shared) for done in results]


def _add_own_pages(done: TaskResult, shared: api.PagePicture | None) -> TaskResult:
    """A puzzle that has its page to itself is shown by its steps, if it has several, or else by its overlay."""
    if not isinstance(done.outcome, api.Result):
        return done
    step_pages = api.draw_step_pages(done.outcome)
    if shared or step_pages:
        return replace(done, page=shared, step_pages=step_pages)
    return replace(done, page=api.draw_whole_page([done.outcome]))


def _add_video(results: list[TaskResult]) -> list[TaskResult]:
    """All the puzzles of a video share one overlay."""
    answered = _list_answered(results)
    if not answered:
        return results
    overlay: tuple[str, bytes] | api.SudokuLensError
    try:
        overlay = api.VIDEO_SUFFIX, api.encode_video(answered)
    except api.SudokuLensError as error:
        overlay = error
    return [replace(done, overlay=overlay) if isinstance(done.outcome, api.Result) else done for done in results]


def _list_answered(results: list[TaskResult]) -> list[api.Result]:
    return [done.outcome for done in results if isinstance(done.outcome, api.Result)]


def _detach(done: TaskResult, is_alone: bool) -> TaskResult:
    """The photo stays behind, so that it is not sent back from the worker."""
    outcome = api.detach(done.outcome) if isinstance(done.outcome, api.Result) else done.outcome
    return replace(done, outcome=outcome, is_alone=is_alone)
