"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from .errors import NoGridError, SudokuLensError
from .inputs.files import Stored
from .inputs.pages import pages_of
from .inputs.text import puzzles_of_file
from .inputs.typed import TypedPuzzle
from .reading.model import Correction
from .render.saving import refuse_to_overwrite, save_picture
from .request import Ocr, Request, Reveal
from .result import Result
from .rules.board import Board
from .rules.units import cell_named
from .stages import Answered, answer_photo, answer_typed, chosen_puzzles

if TYPE_CHECKING:
    from PIL.Image import Image

    from .arrays import Pixels

FilePath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = "FilePath | bytes | bytearray | memoryview | Image | Pixels | Board"


def solve(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    any_solution: bool = False,
    rate: bool = False,
    overlay: FilePath | None = None,
) -> Result:
    """Solve a puzzle from its givens.

    `source` is a path, a file's bytes, a Pillow image, a BGR or grey array, or a Board. `page` and `grid` pick a puzzle
    by number; the default is the main one of the first page that has any. `corrections` are spelled like "r3c5=7".
    `overlay` names a picture file to write. A failed input raises a SudokuLensError.
    """
    request = Request("solve", ocr, _corrections(corrections), grid, page, any_solution=any_solution, rate=rate)
    return _first(source, request, overlay)


def check(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    reveal: Reveal = "where",
    cells: Iterable[str] = (),
    rate: bool = False,
    overlay: FilePath | None = None,
) -> Result:
    """Judge the player's entries, or only those in `cells`, telling no more than `reveal` allows. See `solve`."""
    asked = frozenset(map(cell_named, _several(cells)))
    request = Request("check", ocr, _corrections(corrections), grid, page, rate=rate, reveal=reveal, cells=asked)
    return _first(source, request, overlay)


def hint(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
    overlay: FilePath | None = None,
) -> Result:
    """The next step that a person could find, or the mistakes to mend first. See `solve`."""
    return _first(source, Request("hint", ocr, _corrections(corrections), grid, page), overlay)


def read(
    source: Source,
    *,
    grid: int | None = None,
    page: int | None = None,
    corrections: Iterable[str] = (),
    ocr: Ocr = "builtin",
) -> Result:
    """The grid as read, without its solution. See `solve`."""
    return _first(source, Request("read", ocr, _corrections(corrections), grid, page), None)


def read_all(source: Source, *, ocr: Ocr = "builtin") -> tuple[Result, ...]:
    """Every puzzle on every page, in reading order. Pages without one are passed over, unless all are."""
    return tuple(answered.result for answered in answers(source, Request("read", ocr, grid="all")))


def answers(source: Source, request: Request) -> Iterator[Answered]:
    """At least one answer, or an error."""
    if isinstance(source, Board):
        yield from _typed([TypedPuzzle(source, tells_entries=bool(source.entered))], request, None)
    elif isinstance(source, str | os.PathLike):
        yield from _stored(Path(source), request, os.fspath(source))
    elif isinstance(source, bytes | bytearray | memoryview):
        yield from _stored(bytes(source), request, None)
    else:
        from .inputs.images import from_memory

        yield from answer_photo(from_memory(source), request, None)


def _stored(stored: Stored, request: Request, name: str | None) -> Iterator[Answered]:
    pages, refusals = list(pages_of(stored)), []
    if not pages:
        yield from _typed(puzzles_of_file(stored), request, name)
        return
    if request.page is not None:
        if not 1 <= request.page <= len(pages):
            raise NoGridError(f"There is no page {request.page}: the file has {len(pages)}.")
        pages = [pages[request.page - 1]]
    for page in pages:
        try:
            yield from answer_photo(page.photo(), request, name, page.number)
        except NoGridError as refusal:
            refusals.append(str(refusal))
    if len(refusals) == len(pages):
        raise NoGridError(refusals[0])


def _typed(parsed: Iterable[TypedPuzzle | SudokuLensError], request: Request, name: str | None) -> Iterator[Answered]:
    for number, puzzle in chosen_puzzles(parsed, request):
        if isinstance(puzzle, SudokuLensError):
            raise puzzle
        yield answer_typed(puzzle, request, name, number)


def _first(source: Source, request: Request, overlay: FilePath | None) -> Result:
    answered = next(answers(source, request))
    if overlay is None:
        return answered.result
    refuse_to_overwrite(Path(overlay), [Path(source)] if isinstance(source, str | os.PathLike) else [])
    save_picture(answered.overlay(), Path(overlay))
    return replace(answered.result, overlay=os.fspath(overlay))


def _corrections(texts: Iterable[str]) -> tuple[Correction, ...]:
    return tuple(map(Correction.parse, _several(texts)))


def _several(texts: Iterable[str]) -> Iterable[str]:
    return [texts] if isinstance(texts, str) else texts
