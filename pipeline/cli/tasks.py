"""Command-line arguments -> a stream of tasks, each small enough to hand to a worker."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from ..inputs.files import Stored, drained, format_of, opened
from ..inputs.limits import MAX_NESTING
from ..inputs.pages import Page, pages_of
from ..inputs.text import Parsed, looks_typed, puzzles_of_file, puzzles_of_text
from ..render.saving import SUFFIXES, identity
from ..request import Request
from ..stages import chosen_puzzles

_PUZZLES_A_TASK = 100
_OUR_OWN = re.compile(r"\.(solved|checked|hint|debug)\.\w+$", re.IGNORECASE)
_LIKELY_SUFFIXES = {
    *SUFFIXES,
    ".heic",
    ".heif",
    ".avif",
    ".gif",
    ".pdf",
    ".txt",
    ".sdk",
    ".sdm",
    ".ss",
    ".csv",
    ".json",
}


@dataclass(frozen=True)
class Task:
    """A page of a picture file, or some numbered typed puzzles, or why an input gave neither.

    `name` is what its overlays are named after. `listed` is whether it is part of a longer list.
    """

    source: str
    name: str
    content: Page | tuple[tuple[int, Parsed], ...] | SudokuLensError
    listed: bool = False

    @property
    def page(self) -> int:
        return self.content.number if isinstance(self.content, Page) else 1

    @property
    def opens_input(self) -> bool:
        """Whether it is its input's first task."""
        return self.page == 1 and not (self.listed and isinstance(self.content, tuple) and self.content[0][0] > 1)


def count_inputs(arguments: Sequence[str]) -> int:
    return sum(sum(1 for _ in _walk(name, set(), 1)) if os.path.isdir(name) else 1 for name in arguments)


def tasks_for(arguments: Sequence[str], request: Request) -> Iterator[Task]:
    for argument in arguments:
        if argument == "-":
            yield from _of_file("-", "stdin", None, request)
        elif os.path.isdir(argument):
            yield from _of_folder(argument, request)
        elif not os.path.lexists(argument) and looks_typed(argument):
            yield from _of_text(argument, "puzzle", puzzles_of_text(argument), request)
        else:
            yield from _of_file(argument, Path(argument).stem, Path(argument or "\0"), request)


def _of_file(source: str, name: str, path: Path | None, request: Request) -> Iterator[Task]:
    try:
        stored = _stored(path)
        pages = [Task(source, name, page) for page in pages_of(stored)]
        yield from pages or _of_text(source, name, puzzles_of_file(stored), request)
    except SudokuLensError as error:
        yield Task(source, name, error)
    except OSError as error:
        yield Task(source, name, UnreadableError(f"The file cannot be read: {error.strerror}. Copy it again."))


def _stored(path: Path | None) -> Stored:
    """A pipe can be read only once, and /dev/fd means something else in a worker, so those are read now."""
    if path is None:
        return drained(sys.stdin.buffer) if sys.stdin else b""
    if os.path.isfile(path) and not str(path).startswith(("/dev/fd/", "/dev/stdin")):
        return path
    with opened(path) as stream:
        return stream.read()


def _of_text(source: str, name: str, parsed: Iterable[Parsed], request: Request) -> Iterator[Task]:
    puzzles, listed = chosen_puzzles(parsed, request), False
    while chunk := tuple(islice(puzzles, _PUZZLES_A_TASK)):
        listed = listed or len(chunk) > 1
        yield Task(source, name, chunk, listed)


def _of_folder(folder: str, request: Request) -> Iterator[Task]:
    empty = True
    for found in _walk(folder, set(), 1):
        empty = False
        yield from [found] if isinstance(found, Task) else _of_file(found, Path(found).stem, Path(found), request)
    if empty:
        yield Task(folder, "", UnreadableError("The folder holds no pictures, PDFs or puzzle files. Name another."))


def _walk(folder: str, visited: set[tuple[int, int] | None], depth: int) -> Iterator[str | Task]:
    """The files worth trying, in natural order, and a failed task for each folder that cannot be entered."""
    visited.add(identity(Path(folder)))
    if depth > MAX_NESTING:
        yield Task(
            folder,
            "",
            TooLargeError(f"Folders are nested deeper than the limit of {MAX_NESTING}. Name this one directly."),
        )
        return
    try:
        names = sorted(os.listdir(folder), key=_natural)
    except OSError as error:
        yield Task(
            folder, "", UnreadableError(f"The folder cannot be opened: {error.strerror}. Check its permissions.")
        )
        return
    for name in (name for name in names if not name.startswith(".") and not _OUR_OWN.search(name)):
        path = os.path.join(folder, name)
        if os.path.isdir(path):
            if identity(Path(path)) not in visited:
                yield from _walk(path, visited, depth + 1)
        elif _is_worth_trying(Path(path)):
            yield path


def _is_worth_trying(path: Path) -> bool:
    """A picture under any name is; so is anything named like a picture or a puzzle, so that its damage is reported."""
    likely = path.suffix.lower() in _LIKELY_SUFFIXES
    try:
        if not path.is_file():
            return likely and not path.exists()  # A broken link is reported; a pipe would never end.
        with path.open("rb") as stream:
            return likely or format_of(stream) is not None
    except OSError:
        return likely


def _natural(name: str) -> list[tuple[int, str]]:
    """Sorts page2 before page10."""
    return [(int(digits or 0), text) for digits, text in re.findall(r"(\d*)(\D*)", name)]
