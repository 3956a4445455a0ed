"""Turns the command line's arguments into a stream of tasks: files, folders, typed puzzles and standard input."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ..errors import SudokuLensError, TooLargeError, UnreadableError
from ..inputs.clips import is_video
from ..inputs.files import Stored, drain, identify_format, read_stored
from ..inputs.parts import Part
from ..outputs.saving import SUFFIXES, identify_file, is_overlay_file
from ..reading.options import ScanOptions
from ..reading.since.earlier import Earlier
from ..sources.scanning import is_typed, recall_source, split_stored, split_text
from ..text import runs as say
from ..text.message import Message, Template
from .saved_results import repeats_pictures
from .tasks import Task

MAX_FOLDER_DEPTH = 32
_OVERLAY_NAME = re.compile(r"\.(solved|checked|hint(-step\d+)?|debug)\.\w+$", re.IGNORECASE)
_PICTURE_SUFFIXES = {*SUFFIXES, ".heic", ".heif", ".avif", ".gif", ".pdf"}
_TEXT_SUFFIXES = {".txt", ".sdk", ".sdm", ".sdx", ".ss", ".csv", ".json", ".opensudoku"}
_MAX_NAMED = 3
"""No more of the files that a folder's search passed over are named."""
_PassedOver = dict[Template, list[str]]
"""The files that a folder's search passed over, by the sentence that says why."""


def count_inputs(arguments: Sequence[str]) -> int:
    """Return how many inputs the arguments name, with each file in a folder counting as one."""
    return sum(len(list(_search(name, {}))) if os.path.isdir(name) else 1 for name in arguments)


def list_files_in_folders(arguments: Sequence[str]) -> Iterator[Path]:
    """Yield the files that will be read from those arguments that are folders."""
    for folder in filter(os.path.isdir, arguments):
        yield from (Path(found) for found in _search(folder, {}) if isinstance(found, str))


def list_tasks(arguments: Sequence[str], options: ScanOptions, warn: Callable[[Message], None]) -> Iterator[Task]:
    """Yield the tasks of all the arguments, in order. `warn` is told of a folder's files that are read only by name."""
    for argument in arguments:
        if argument == "-":
            yield from _name_parts("stdin", _split_file(argument, None, options))
        elif os.path.isdir(argument):
            yield from _list_folder_tasks(argument, options, warn)
        elif is_typed(argument):
            yield from _name_parts("puzzle", split_text(argument, argument, options))
        elif _is_standard_output(argument):
            yield Task(Part(argument, UnreadableError(say.INPUT_TAKES_RESULTS())))
        else:
            # An empty path would mean the current folder, so a name that no file can have stands in for it.
            path = Path(argument or "\0")
            yield from _name_parts(Path(argument).stem, _split_file(argument, path, options))


def recall_argument(argument: str, options: ScanOptions) -> tuple[Earlier, ...]:
    """Return the earlier readings in a file, a typed puzzle or standard input. A failure raises a SudokuLensError."""
    if argument == "-":
        return recall_source(sys.stdin.buffer if sys.stdin else b"", options)
    # It is read before any result is written, so >> may add to it.
    if _is_standard_output(argument) and not Path(argument).stat().st_size:
        raise UnreadableError(say.INPUT_TAKES_RESULTS())
    return recall_source(os.fsencode(argument) if is_typed(argument) else argument, options)


def _name_parts(name: str, parts: Iterable[Part]) -> Iterator[Task]:
    return (Task(part, name, opens_input=index == 0) for index, part in enumerate(parts))


def _split_file(source: str, path: Path | None, options: ScanOptions) -> Iterable[Part]:
    """Return the parts of a file, or of standard input if there is no path.

    A pipe can be read only once, and /dev/fd means something else in a worker, so those are read now.
    """
    stored: Stored
    try:
        if path is None:
            stored = drain(sys.stdin.buffer) if sys.stdin else b""
        elif os.path.isfile(path) and not str(path).startswith(("/dev/fd/", "/dev/stdin")):
            stored = path
        else:
            stored = read_stored(path)
    except SudokuLensError as error:
        return [Part(source, error)]
    return split_stored(stored, source, options)


def _list_folder_tasks(folder: str, options: ScanOptions, warn: Callable[[Message], None]) -> Iterator[Task]:
    is_empty = True
    passed_over: _PassedOver = {}
    for found in _search(folder, passed_over):
        is_empty = False
        if isinstance(found, Part):
            yield Task(found)
        else:
            yield from _name_parts(Path(found).stem, _split_file(found, Path(found), options))
    for reason, files in passed_over.items():
        named = files[:_MAX_NAMED]
        if len(files) > _MAX_NAMED:
            named.append(say.FILES_AND_MORE(count=len(files) - _MAX_NAMED))
        warn(say.FROM_PROGRAM(message=reason(files=named)))
    if is_empty:
        error = UnreadableError(say.EMPTY_FOLDER())
        yield Task(Part(folder, error))


def _search(folder: str, passed_over: _PassedOver) -> Iterator[str | Part]:
    """Yield what `_walk` does, but for the saved results of pictures that are read anyway."""
    for found in _walk(folder, set(), 1, passed_over):
        if isinstance(found, str) and repeats_pictures(Path(found), Path(folder)):
            passed_over.setdefault(say.RESULTS_PASSED_OVER, []).append(found)
        else:
            yield found


def _walk(
    folder: str, visited: set[tuple[int, int] | None], depth: int, passed_over: _PassedOver
) -> Iterator[str | Part]:
    """Yield the files worth trying, in natural order, and a failed part for each folder that cannot be entered.

    The files that could be read, but only if they are named, are added to `passed_over`.
    """
    visited.add(identify_file(Path(folder)))
    if depth > MAX_FOLDER_DEPTH:
        message = say.FOLDERS_TOO_DEEP(limit=MAX_FOLDER_DEPTH)
        yield Part(folder, TooLargeError(message))
        return
    try:
        names = sorted(os.listdir(folder), key=_natural_order)
    except OSError as error:
        message = say.FOLDER_NOT_OPENED(cause=error.strerror)
        yield Part(folder, UnreadableError(message))
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith("."):
            continue
        if os.path.isdir(path):
            if identify_file(Path(path)) not in visited:
                yield from _walk(path, visited, depth + 1, passed_over)
        elif _is_standard_output(path) or is_overlay_file(Path(path)):  # With -o, an overlay may have any name.
            continue
        elif _OVERLAY_NAME.search(name):
            passed_over.setdefault(say.NAMED_LIKE_OVERLAYS, []).append(path)
        elif _is_worth_trying(Path(path)):
            yield path
        elif _is_read_only_by_name(Path(path)):
            passed_over.setdefault(say.FILES_PASSED_OVER, []).append(path)


def _is_standard_output(path: str) -> bool:
    """After `read * --format table > book.csv`, one input is the run's own results, which grow as they are read."""
    try:
        return os.path.isfile(path) and os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError, AttributeError):  # The output is closed, or is no file.
        return False


def _is_worth_trying(path: Path) -> bool:
    """Accept a picture under any name, and anything named like a picture or a puzzle, so that damage is reported."""
    is_likely = path.suffix.lower() in _PICTURE_SUFFIXES | _TEXT_SUFFIXES
    try:
        if not path.is_file():
            return is_likely and not path.exists()  # A broken link is reported, but a pipe would never end.
        with path.open("rb") as stream:
            return is_likely or identify_format(stream) is not None
    except OSError:
        return is_likely


def _is_read_only_by_name(path: Path) -> bool:
    try:
        return path.is_file() and (path.suffix.lower() == ".jsonl" or is_video(path))
    except (OSError, SudokuLensError):
        return False


def _natural_order(name: str) -> list[tuple[int, str]]:
    """This key sorts page2 before page10."""
    return [(int(digits or 0), text) for digits, text in re.findall(r"(\d*)(\D*)", name)]
