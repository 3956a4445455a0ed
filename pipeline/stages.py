"""The stages in order, for one page or one typed puzzle. The API, the command line and the page all call these."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .answers import Place, answer
from .errors import NoGridError, SudokuLensError
from .inputs.text import Parsed
from .inputs.typed import TypedPuzzle
from .reading.typed import read_typed
from .request import Request
from .result import Result

if TYPE_CHECKING:
    from .arrays import Pixels
    from .grid.mesh import Mesh
    from .inputs.images import Photo

# The image stages are imported where they are used, so that typed puzzles never load OpenCV.


@dataclass(frozen=True)
class Answered:
    """A result, with what is needed to draw it."""

    result: Result
    photo: Photo | None = None
    mesh: Mesh | None = None
    emptied: frozenset[int] = frozenset()

    def overlay(self, longest_side: int | None = None) -> Pixels:
        """At the photo's own resolution, unless `longest_side` asks for less."""
        from .render.overlay import draw_overlay, typed_sheet

        if not self.photo or not self.mesh:
            return draw_overlay(*typed_sheet(self.result), self.result)
        picture = self.photo.within(longest_side) if longest_side else self.photo.full()
        return draw_overlay(picture, self.mesh.scaled(picture.shape[1] / self.photo.size[0]), self.result, self.emptied)


def answer_photo(photo: Photo, request: Request, source: str | None, page: int = 1) -> list[Answered]:
    from .ocr.choice import reader_named
    from .reading.page import find_puzzles

    sheet = find_puzzles(photo, reader_named(request.ocr))
    count = len(sheet.looks)
    if isinstance(request.grid, int) and request.grid > count:
        raise _no_such_grid(request.grid, count)
    chosen = range(count) if request.grid == "all" else [request.grid - 1 if request.grid else sheet.main]
    emptied = frozenset(correction.cell for correction in request.corrections if not correction.digit)
    answers = []
    for index in chosen:
        reading = sheet.read(index, request.corrections, may_refuse=len(chosen) == 1)
        result = answer(reading, request, Place(source, page, index + 1, count))
        answers.append(Answered(result, photo, reading.mesh, emptied))
    return answers


def answer_typed(puzzle: TypedPuzzle, request: Request, source: str | None, number: int = 1) -> Answered:
    return Answered(answer(read_typed(puzzle, request.corrections), request, Place(source, grid=number)))


def chosen_puzzles(parsed: Iterable[Parsed], request: Request) -> Iterator[tuple[int, Parsed]]:
    """The puzzles of a text that were asked for, each with its number."""
    number, item = 0, None
    for number, item in enumerate(parsed, 1):
        if request.grid in (None, "all", number):
            yield number, item
        if request.grid == number:
            return
    if isinstance(request.grid, int):
        yield request.grid, item if isinstance(item, SudokuLensError) else _no_such_grid(request.grid, number)


def _no_such_grid(wanted: int, count: int) -> NoGridError:
    return NoGridError(
        f"There is no puzzle {wanted}: {count} {'was' if count == 1 else 'were'} found. Ask for a lower number."
    )
