"""One task -> what to print and what to save. This is all that runs in a worker; it touches no file of the user's."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from ..inputs.pages import Page
from ..render.saving import encoded
from ..request import Request
from ..result import Result
from ..stages import Answered, answer_photo, answer_typed
from .tasks import Task


@dataclass(frozen=True)
class Wishes:
    """`suffix` is the overlay's file type, where the user named one."""

    request: Request
    draw_photos: bool
    draw_typed: bool
    suffix: str | None
    debug: bool


@dataclass(frozen=True)
class Done:
    """One puzzle, or one failure. `overlay` is a suffix and the encoded picture."""

    outcome: Result | SudokuLensError
    overlay: tuple[str, bytes] | SudokuLensError | None = None
    debug_pictures: tuple[tuple[str, bytes], ...] = ()


def perform(task: Task, wishes: Wishes) -> list[Done]:
    try:
        if isinstance(task.content, SudokuLensError):
            return [Done(task.content)]
        if isinstance(task.content, Page):
            return list(_photo(task.source, task.content, wishes))
        return [
            Done(puzzle)
            if isinstance(puzzle, SudokuLensError)
            else _drawn(answer_typed(puzzle, wishes.request, task.source, number), wishes)
            for number, puzzle in task.content
        ]
    except SudokuLensError as error:
        return [Done(error)]
    except MemoryError:
        return [Done(TooLargeError("There is not enough memory for this file. Use a smaller copy, or --jobs 1."))]
    except Exception as error:  # A fault of ours on one file must not cost the rest of a long run.
        return [Done(UnreadableError(f"sudokulens failed on this file ({error!r}). Please report it, with the file."))]


def _photo(source: str, page: Page, wishes: Wishes) -> Iterator[Done]:
    photo = page.photo()
    try:
        answers = answer_photo(photo, wishes.request, source, page.number)
    except SudokuLensError as error:
        if not wishes.debug:
            raise
        from ..render.debug import page_pictures

        yield Done(error, None, tuple((stage, encoded(picture, ".png")) for stage, picture in page_pictures(photo)))
        return
    for answered in answers:
        yield _drawn(answered, wishes)


def _drawn(answered: Answered, wishes: Wishes) -> Done:
    debug_pictures = tuple(_debug_pictures(answered)) if wishes.debug else ()
    if not (wishes.draw_photos if answered.photo else wishes.draw_typed):
        return Done(answered.result, None, debug_pictures)
    suffix = wishes.suffix or (answered.photo.suffix if answered.photo else ".png")
    try:
        return Done(answered.result, (suffix, encoded(answered.overlay(), suffix)), debug_pictures)
    except SudokuLensError as error:
        return Done(answered.result, error, debug_pictures)


def _debug_pictures(answered: Answered) -> Iterator[tuple[str, bytes]]:
    from ..render.debug import LONGEST_SIDE, page_pictures, puzzle_pictures

    pictures = []
    if answered.photo and answered.mesh:
        pictures = [*page_pictures(answered.photo), *puzzle_pictures(answered.photo, answered.mesh, answered.result)]
    for stage, picture in [*pictures, ("7-overlay", answered.overlay(LONGEST_SIDE))]:
        yield stage, encoded(picture, ".png")
