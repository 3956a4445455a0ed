"""Turns the command line's arguments into a stream of tasks: files, folders, typed puzzles and standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from .. import api
from .tasks import Task

MAX_FOLDER_DEPTH = 32
_OUR_OWN_PICTURES = re.compile(r"\.(solved|checked|hint(-step\d+)?|debug)\.\w+$", re.IGNORECASE)
_PICTURE_SUFFIXES = {*api.SUFFIXES, ".heic", ".heif", ".avif", ".gif", ".pdf"}
_TEXT_SUFFIXES = {".txt", ".sdk", ".sdm", ".sdx", ".ss", ".csv", ".json"}


def count_inputs(arguments: Sequence[str]) -> int:
    """Return how many inputs the arguments name, with each file in a folder counting as one."""
    return sum(len(list(_walk(name, set(), 1))) if os.path.isdir(name) else 1 for name in arguments)


def list_files_in_folders(arguments: Sequence[str]) -> Iterator[Path]:
    """Yield the files that will be read from those arguments that are folders."""
    for folder in filter(os.path.isdir, arguments):
        yield from (Path(found) for found in _walk(folder, set(), 1) if isinstance(found, str))


def list_tasks(arguments: Sequence[str], options: api.ScanOptions) -> Iterator[Task]:
    """Yield the tasks of all the arguments, in order."""
    for argument in arguments:
        if argument == "-":
            yield from _name_parts("stdin", _split_file(argument, None, options))
        elif os.path.isdir(argument):
            yield from _list_folder_tasks(argument, options)
        elif api.is_typed(argument):
            yield from _name_parts("puzzle", api.split_text(argument, argument, options))
        else:
            # An empty path would mean the current folder, so a name that no file can have stands in for it.
            path = Path(argument or "\0")
            yield from _name_parts(Path(argument).stem, _split_file(argument, path, options))


def _name_parts(name: str, parts: Iterable[api.Part]) -> Iterator[Task]:
    return (Task(part, name, opens_input=index == 0) for index, part in enumerate(parts))


def _split_file(source: str, path: Path | None, options: api.ScanOptions) -> Iterable[api.Part]:
    """Return the parts of a file, or of standard input if there is no path.

    A pipe can be read only once, and /dev/fd means something else in a worker, so those are read now.
    """
    stored: api.Stored
    try:
        if path is None:
            stored = api.drain(sys.stdin.buffer) if sys.stdin else b""
        elif os.path.isfile(path) and not str(path).startswith(("/dev/fd/", "/dev/stdin")):
            stored = path
        else:
            stored = api.read_stored(path)
    except api.SudokuLensError as error:
        return [api.Part(source, error)]
    return api.split_stored(stored, source, options)


def _list_folder_tasks(folder: str, options: api.ScanOptions) -> Iterator[Task]:
    is_empty = True
    for found in _walk(folder, set(), 1):
        is_empty = False
        if isinstance(found, api.Part):
            yield Task(found)
        else:
            yield from _name_parts(Path(found).stem, _split_file(found, Path(found), options))
    if is_empty:
        error = api.UnreadableError("The folder holds no pictures, PDFs or puzzle files. Name another.")
        yield Task(api.Part(folder, error))


def _walk(folder: str, visited: set[tuple[int, int] | None], depth: int) -> Iterator[str | api.Part]:
    """Yield the files worth trying, in natural order, and a failed part for each folder that cannot be entered."""
    visited.add(api.identify_file(Path(folder)))
    if depth > MAX_FOLDER_DEPTH:
        message = f"Folders are nested deeper than the limit of {MAX_FOLDER_DEPTH}. Name this one directly."
        yield api.Part(folder, api.TooLargeError(message))
        return
    try:
        names = sorted(os.listdir(folder), key=_natural_order)
    except OSError as error:
        message = f"The folder cannot be opened: {error.strerror}. Check its permissions."
        yield api.Part(folder, api.UnreadableError(message))
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith(".") or _OUR_OWN_PICTURES.search(name):
            continue
        if os.path.isdir(path):
            if api.identify_file(Path(path)) not in visited:
                yield from _walk(path, visited, depth + 1)
        elif _is_worth_trying(Path(path)) and not _is_standard_output(path):
            yield path


def _is_standard_output(path: str) -> bool:
    """After `read . --format table > book.csv`, the folder holds the run's own results, which grow as they are read."""
    try:
        return os.path.samestat(os.stat(path), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError, AttributeError):  # The output is closed, or is no file.
        return False


def _is_worth_trying(path: Path) -> bool:
    """Accept a picture under any name, and anything named like a picture or a puzzle, so that damage is reported."""
    is_likely = path.suffix.lower() in _PICTURE_SUFFIXES | _TEXT_SUFFIXES
    try:
        if not path.is_file():
            return is_likely and not path.exists()  # A broken link is reported, but a pipe would never end.
        with path.open("rb") as stream:
            return is_likely or api.identify_format(stream) is not None
    except OSError:
        return is_likely


def _natural_order(name: str) -> list[tuple[int, str]]:
    """This key sorts page2 before page10."""
    return [(int(digits or 0), text) for digits, text in re.findall(r"(\d*)(\D*)", name)]
