"""Runs one task, and gives what to print and what to save. Only this runs in a worker, and it writes no file."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..answers.answer import Answer
from ..answers.question import Question
from ..answers.rated_givens import rate_givens
from ..errors import ExitStatus, SudokuLensError, TooLargeError, UnreadableError
from ..inputs.clips import VIDEO_SUFFIX, Clip
from ..inputs.parts import Part
from ..outputs.pdf.styles import PageDrawing, PagePicture
from ..reading.options import ScanOptions
from ..result import Result, choose_overlay_suffix, detach, draw_step_pages, encode_overlay, encode_video, load_photo
from ..scan import Scan, ask
from ..sources.books import Ink, judge_ink
from ..sources.scanning import scan_part
from ..text import runs as say
from .pictures import draw_whole_page, encode_page_stages, encode_stages, encode_steps


@dataclass(frozen=True)
class Task:
    """A part of an input. Its overlays are called after `name`, and `opens_input` says whether it is the first part."""

    part: Part
    name: str = ""
    opens_input: bool = True


@dataclass(frozen=True)
class TaskOptions:
    """What every task of a run is asked to do. `suffix` is the overlay's file type, if the user named one.

    With `rate`, each puzzle is also rated. With `only_clues`, what a result says about the player's work is dropped.
    With `draw_steps`, each step of a hint gets a picture of its own.
    """

    scan: ScanOptions
    question: Question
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
        return self.suffix is not None and self.suffix.lower() == VIDEO_SUFFIX


@dataclass(frozen=True)
class TaskResult:
    """One puzzle, or one failure. `overlay` is a suffix with the encoded picture, or why there is none."""

    outcome: Result | SudokuLensError
    overlay: tuple[str, bytes] | SudokuLensError | None = None
    stages: Sequence[tuple[str, bytes]] = ()
    page: PagePicture | None = None
    """For a PDF, the picture of the puzzle's whole page, which the page's other puzzles share."""
    steps: Sequence[bytes] = ()
    """A picture of each step of a hint, of the same type as the overlay."""
    step_pages: Sequence[PageDrawing] = ()
    """For a PDF, the pages that tell those steps."""
    rated: Answer | None = None
    is_alone: bool = True
    """Whether no other puzzle of its page was read."""
    number: int | None = None
    """For a refused puzzle among others, the number by which --grid picks it, if that is known."""
    ink: Ink = "unclear"
    """What fills the grid, by which a book tells its solutions from the player's work."""


def run_task(task: Task, options: TaskOptions) -> list[TaskResult]:
    """Return at least one result. It raises nothing, so that one bad file does not cost the rest of a long run."""
    if options.verbose:
        logging.basicConfig(format="%(name)s: %(message)s")
        logging.getLogger("sudokulens").setLevel(logging.DEBUG)
    try:
        return _run(task, options)
    except SudokuLensError as error:
        return [TaskResult(error)]
    except MemoryError:
        message = say.OUT_OF_MEMORY()
        return [TaskResult(TooLargeError(message))]
    except Exception as error:
        message = say.UNEXPECTED_FAILURE(error=repr(error))
        return [TaskResult(UnreadableError(message))]


def _run(task: Task, options: TaskOptions) -> list[TaskResult]:
    results, photo = [], None
    for scan in scan_part(task.part, options.scan):
        done = _answer(task, scan, options)
        results.append(done)
        if isinstance(done.outcome, Result):
            photo = load_photo(done.outcome)  # Held, it is not decoded again for the picture of the whole page.
    if options.writes_pdf:
        is_video = isinstance(task.part.content, Clip)
        results = _add_pages(results, share_one=photo is not None and not is_video)
    elif options.writes_video:
        results = _add_video(results)
    results = _number_refusals(results, task.part, options.scan)
    return [_detach(done, is_alone=len(results) == 1) for done in results]


def _number_refusals(results: list[TaskResult], part: Part, options: ScanOptions) -> list[TaskResult]:
    """Each puzzle of a list gives one result. So does each of a page, unless an earlier reading is to be continued."""
    if isinstance(part.content, tuple):
        numbers = [number for number, _ in part.content]
    elif len(results) > 1 and not options.since:
        numbers = list(range(1, len(results) + 1))
    else:
        return results
    pairs = zip(results, numbers, strict=True)
    return [done if isinstance(done.outcome, Result) else replace(done, number=number) for done, number in pairs]


def _answer(task: Task, scan: Scan | SudokuLensError, options: TaskOptions) -> TaskResult:
    if isinstance(scan, SudokuLensError):
        was_decoded = scan.exit_status == ExitStatus.NO_GRID
        return TaskResult(scan, stages=encode_page_stages(task.part) if options.debug and was_decoded else ())
    try:
        result = ask(scan, options.question)
        rated = rate_givens(result) if options.rate else None
    except SudokuLensError as error:
        return TaskResult(error)
    stages = encode_stages(result) if options.debug else ()
    outcome = _keep_to_clues(result) if options.only_clues else result
    done = TaskResult(outcome, stages=stages, rated=rated, ink=judge_ink(scan))
    if options.writes_pdf or options.writes_video:  # Those are drawn once all the puzzles of the task are known.
        return done
    wants_overlay = options.draw_photos if result.corners else options.draw_typed
    return _add_overlays(done, result, options) if wants_overlay else done


def _keep_to_clues(result: Result) -> Result:
    doubts = tuple(doubt for doubt in result.doubts if doubt.reason != "entry")
    repaired = tuple(repair for repair in result.repaired if "given" in (repair.from_kind, repair.to_kind))
    conflicts = result.conflicts if result.puzzle == "conflict" else ()
    return replace(result, doubts=doubts, repaired=repaired, conflicts=conflicts)


def _add_overlays(done: TaskResult, result: Result, options: TaskOptions) -> TaskResult:
    suffix = options.suffix or choose_overlay_suffix(result)
    try:
        steps = encode_steps(result, suffix) if options.draw_steps else ()
        return replace(done, overlay=(suffix, encode_overlay(result, suffix)), steps=steps)
    except SudokuLensError as error:
        return replace(done, overlay=error)


def _add_pages(results: list[TaskResult], share_one: bool) -> list[TaskResult]:
    answered = _list_answered(results)
    shared = draw_whole_page(answered) if share_one and len(answered) > 1 else None
    return [_add_own_pages(done, shared) for done in results]


def _add_own_pages(done: TaskResult, shared: PagePicture | None) -> TaskResult:
    """A puzzle that has its page to itself is shown by its steps, if it has several, or else by its overlay."""
    if not isinstance(done.outcome, Result):
        return done
    step_pages = draw_step_pages(done.outcome)
    if shared or step_pages:
        return replace(done, page=shared, step_pages=step_pages)
    return replace(done, page=draw_whole_page([done.outcome]))


def _add_video(results: list[TaskResult]) -> list[TaskResult]:
    """All the puzzles of a video share one overlay."""
    answered = _list_answered(results)
    if not answered:
        return results
    overlay: tuple[str, bytes] | SudokuLensError
    try:
        overlay = VIDEO_SUFFIX, encode_video(answered)
    except SudokuLensError as error:
        overlay = error
    return [replace(done, overlay=overlay) if isinstance(done.outcome, Result) else done for done in results]


def _list_answered(results: list[TaskResult]) -> list[Result]:
    return [done.outcome for done in results if isinstance(done.outcome, Result)]


def _detach(done: TaskResult, is_alone: bool) -> TaskResult:
    """The photo stays behind, so that it is not sent back from the worker."""
    outcome = detach(done.outcome) if isinstance(done.outcome, Result) else done.outcome
    return replace(done, outcome=outcome, is_alone=is_alone)
