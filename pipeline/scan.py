"""The stages of reading, in order, and the Scan that they give."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .answers.answer import Place
from .answers.answering import answer_question
from .answers.question import HintReveal, Question, Reveal
from .decoding.corrections import Correction
from .decoding.reading import Reading
from .decoding.typed import decode_typed
from .errors import EmptyPageError, NoGridError
from .formats.typed import TypedPuzzle
from .forms import Filling, read_fields
from .images.pages import Page
from .options import ScanOptions, as_list
from .puzzle.layout import SIZES, Rule
from .result import Backdrop, Destination, Result, save_overlay

if TYPE_CHECKING:
    from .detection.mesh import Mesh
    from .detection.search import OtherGrid
    from .images.photo import Field
    from .recognition.cells import Recognition
    from .recognition.evidence import Evidence

# The image stages are imported where they are used, so that typed puzzles never load OpenCV.

_MIN_SETTLED_CONFIDENCE = 0.98
"""If a proper puzzle has no cell less sure than this, further crops would change nothing."""
_MIN_RIVAL_TURN = 0.1
"""How upright another turn must look, against the first, to be taken because it gives a proper puzzle."""
_MAX_DOUBTS = 20
"""Naming more doubtful clues than this is no help."""


def scan_page(page: Page, source: str | None, options: ScanOptions) -> Iterator[Scan]:
    """Yield a Scan of each puzzle on a page that the options ask for. A page with none raises NoGridError."""
    from .detection.search import detect_grids
    from .recognition.advice import advise_on_grid, explain_no_grid
    from .recognition.cells import choose_picture, recognize_cells
    from .recognition.readers import get_reader
    from .recognition.selection import select_puzzles

    photo = page.load()
    detection = detect_grids(photo.pixels)
    if not detection.meshes:
        raise _choose_refusal(detection.others)(explain_no_grid(photo.pixels, detection.others))
    picture, reader = choose_picture(photo, detection.meshes[0]), get_reader(options.ocr)
    puzzles, main = select_puzzles([recognize_cells(picture, mesh, reader) for mesh in detection.meshes])
    chosen = options.choose_grids(len(puzzles), main + 1)
    for number in chosen:
        recognition, reading = _decode_with_care(puzzles[number - 1], options.rules)
        mesh = recognition.mesh.resized_to(photo.size)
        place = Place(source, page.number, number, len(puzzles), *mesh.list_landmarks())
        advice = advise_on_grid(picture, mesh) if reading.doubts or not reading.outcome.solution else None
        scan = Scan(place, recognition.evidence, reading, (), options.rules, advice, Backdrop(page, mesh))
        scan = _add_typed_text(scan, photo.fields, mesh).revised(options.corrections)
        # An unreadable puzzle is refused only if no other puzzle of the page would be lost with it.
        if len(chosen) == 1 and len(reading.doubtful_clues) > _MAX_DOUBTS and not scan.reading.outcome.solution:
            advice = advice or "Take a clearer photo."
            raise NoGridError(f"A {reading.board.layout} grid was found, but its digits cannot be read. {advice}")
        yield scan


def scan_typed(puzzle: TypedPuzzle, place: Place, options: ScanOptions) -> Scan:
    """Return a Scan of a typed puzzle, which needs only the last stage."""
    reading = decode_typed(puzzle, options.corrections, options.rules)
    return Scan(place, puzzle, reading, options.corrections, options.rules, warnings=puzzle.warnings)


def _choose_refusal(others: Iterable[OtherGrid]) -> type[NoGridError]:
    """A page with a square grid may hold a puzzle that could not be read, so a book must not pass over it."""
    could_be_a_puzzle = any(abs(grid.rows - grid.columns) <= 1 and grid.rows >= min(SIZES) for grid in others)
    return NoGridError if could_be_a_puzzle else EmptyPageError


def _add_typed_text(scan: Scan, fields: tuple[Field, ...], mesh: Mesh) -> Scan:
    """Return a Scan with whatever was typed into its grid on a PDF page."""
    if not fields:
        return scan
    filling = read_fields(fields, mesh, scan.reading.board)
    return replace(scan, filling=filling, warnings=filling.warnings).decoded((), scan.rules)


def _decode_with_care(recognition: Recognition, rules: tuple[Rule, ...] | None) -> tuple[Recognition, Reading]:
    """Decode a grid. Where that leaves questions, read further crops, and then try another way up."""
    from .decoding.photo import decode_evidence
    from .recognition.cells import pool_further_crops, recognize_other_turn

    if recognition.evidence.confidence.min() > _MIN_SETTLED_CONFIDENCE:
        reading = decode_evidence(recognition.evidence, rules=rules)
        if reading.outcome.solution:
            return recognition, reading
    recognition = pool_further_crops(recognition)
    reading = decode_evidence(recognition.evidence, rules=rules)
    if not reading.outcome.solution and (turned := recognize_other_turn(recognition)):
        other = decode_evidence(turned.evidence, rules=rules)
        if other.outcome.solution and turned.evidence.turns[0] > recognition.evidence.turns[0] * _MIN_RIVAL_TURN:
            return turned, other
    return recognition, reading


@dataclass(frozen=True, eq=False, repr=False)
class Scan:
    """A puzzle that has been read. It answers any question and takes corrections, without reading pixels again.

    It is immutable. Get one from `sudokulens.scan`; its fields are private.
    """

    place: Place
    content: Evidence | TypedPuzzle
    reading: Reading
    corrections: tuple[Correction, ...] = ()
    rules: tuple[Rule, ...] | None = None
    advice: str | None = None
    backdrop: Backdrop | None = None
    filling: Filling | None = None
    warnings: tuple[str, ...] = ()

    def corrected(self, *corrections: str) -> Scan:
        """Return a new Scan with corrections such as "r3c5=7" applied on top of any earlier ones."""
        return self.revised(tuple(map(Correction.parse, corrections)))

    def revised(self, corrections: tuple[Correction, ...], rules: tuple[Rule, ...] | None = None) -> Scan:
        """Return the Scan decoded again with further corrections, or under other rules."""
        if not corrections and rules is None:
            return self
        return self.decoded(self.corrections + corrections, self.rules if rules is None else rules)

    def decoded(self, corrections: tuple[Correction, ...], rules: tuple[Rule, ...] | None) -> Scan:
        """Return the Scan decoded again with exactly these corrections and rules."""
        if isinstance(self.content, TypedPuzzle):
            reading = decode_typed(self.content, corrections, rules)
        else:
            from .decoding.photo import decode_evidence

            typed_entries = self.filling.entries if self.filling else ()
            reading = decode_evidence(self.content, typed_entries + corrections, rules)
        if self.filling:
            reading = self.filling.finish(reading, corrections)
        return replace(self, reading=reading, corrections=corrections, rules=rules)

    def solve(
        self,
        *,
        corrections: Iterable[str] = (),
        any_solution: bool = False,
        rate: bool = False,
        overlay: Destination | None = None,
    ) -> Result:
        """Solve the puzzle from its givens. The keywords are those of `sudokulens.solve`."""
        question = Question("solve", any_solution=any_solution, rate=rate)
        return self.corrected(*as_list(corrections)).ask(question, overlay)

    def check(
        self,
        *,
        corrections: Iterable[str] = (),
        reveal: Reveal = "where",
        cells: Iterable[str] = (),
        notes: bool = False,
        rate: bool = False,
        overlay: Destination | None = None,
    ) -> Result:
        """Judge the player's entries. The keywords are those of `sudokulens.check`."""
        question = Question("check", rate=rate, reveal=reveal, cells=tuple(as_list(cells)), notes=notes)
        return self.corrected(*as_list(corrections)).ask(question, overlay)

    def hint(
        self,
        *,
        corrections: Iterable[str] = (),
        reveal: HintReveal = "digits",
        walkthrough: bool = False,
        overlay: Destination | None = None,
    ) -> Result:
        """Explain the next step. The keywords are those of `sudokulens.hint`."""
        question = Question("hint", hint_reveal=reveal, walkthrough=walkthrough)
        return self.corrected(*as_list(corrections)).ask(question, overlay)

    def read(self, *, corrections: Iterable[str] = ()) -> Result:
        """Return the grid as it was read, without its solution."""
        return self.corrected(*as_list(corrections)).ask(Question("read"))

    def ask(self, question: Question, overlay: Destination | None = None) -> Result:
        """Answer any question, and write the overlay if a destination is given."""
        answer = answer_question(self.reading, question, self.place, self.advice)
        result = Result.of(answer, self)
        return result if overlay is None else save_overlay(result, overlay)

    def __repr__(self) -> str:
        return f"<Scan of {self.place.source or 'a puzzle'!r}: {self.reading.board}>"
