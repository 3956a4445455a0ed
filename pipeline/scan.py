"""The stages of reading, in order, and the Scan that they give."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .answers.answer import Place
from .answers.answering import answer_question
from .answers.question import HintReveal, Question, Reveal
from .errors import NoGridError
from .formats.typed import TypedPuzzle
from .inputs.pages import Page
from .puzzle.layout import Rule
from .reading.decoding.corrections import Correction
from .reading.decoding.reading import Reading
from .reading.decoding.typed import decode_typed
from .reading.forms import FormContent, read_fields
from .reading.options import ScanOptions, as_list
from .result import Backdrop, Destination, Result, save_overlay
from .text import pictures as say
from .text.message import Message

if TYPE_CHECKING:
    from .inputs.photo import Field
    from .reading.detection.mesh import Mesh
    from .reading.recognition.evidence import Evidence

# The image stages are imported where they are used, so that typed puzzles never load OpenCV.


def scan_page(
    page: Page, source: str | None, options: ScanOptions, may_glimpse: bool = True
) -> Iterator[Scan | NoGridError]:
    """Yield a Scan of each puzzle on a page that the options ask for, or why that puzzle is refused.

    A page with no puzzle at all raises NoGridError.
    """
    from .reading.decoding.refusals import find_refusal
    from .reading.recognition.advice import advise_on_grid
    from .reading.recognition.puzzles import recognize_puzzles
    from .reading.recognition.readers import get_reader
    from .reading.rereading import decode_until_settled

    photo = page.load()
    is_pdf = photo.paper_size is not None
    puzzles, main = recognize_puzzles(photo, get_reader(options.ocr), may_glimpse)
    for number in options.choose_grids(len(puzzles), main + 1):
        recognition, reading = decode_until_settled(puzzles[number - 1], options.rules)
        mesh = recognition.mesh.resized_to(photo.size)
        place = Place(source, page.number, number, len(puzzles), *mesh.list_landmarks())
        advice = None if reading.is_settled else advise_on_grid(recognition.picture, mesh, is_pdf)
        scan = Scan(place, recognition.evidence, reading, (), options.rules, advice, Backdrop(page, mesh))
        if mesh.is_mirrored:
            scan = replace(scan, warnings=(say.MIRRORED(),))
        scan = revise(_add_typed_text(scan, photo.fields, mesh), options.corrections)
        yield find_refusal(recognition.evidence, scan.reading, advice, knows_rules=options.rules is not None) or scan


def scan_typed(puzzle: TypedPuzzle, place: Place, options: ScanOptions) -> Scan:
    """Return a Scan of a typed puzzle, which needs only the last stage."""
    reading = decode_typed(puzzle, options.corrections, options.rules)
    return Scan(place, puzzle, reading, options.corrections, options.rules, warnings=puzzle.warnings)


def parse_corrections(texts: Iterable[str]) -> tuple[Correction, ...]:
    """Read corrections from one string or several, each of which may list more than one, with commas between."""
    # Going through a dictionary would give only its keys, so it is refused as a whole.
    is_several = isinstance(texts, Iterable) and not isinstance(texts, str | bytes | Mapping)
    corrections: list[Correction] = []
    for text in texts if is_several else [texts]:
        if not isinstance(text, str):
            raise TypeError(f'A correction is a string such as "r1c1=5" or "r1c1=5,r1c2=3", not {text!r}.')
        corrections += map(Correction.parse, text.split(","))
    return tuple(corrections)


def _add_typed_text(scan: Scan, fields: tuple[Field, ...], mesh: Mesh) -> Scan:
    """Return a Scan with whatever was typed into its grid on a PDF page."""
    if not fields:
        return scan
    form = read_fields(fields, mesh, scan.reading.board)
    return decode_again(replace(scan, form=form, warnings=scan.warnings + form.warnings), (), scan.rules)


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
    advice: Message | None = None
    backdrop: Backdrop | None = None
    form: FormContent | None = None
    warnings: tuple[Message, ...] = ()

    def corrected(self, *corrections: str) -> Scan:
        """Return a new Scan with corrections such as "r3c5=7" or "r1c1=8,r1c2=3" applied on top of any earlier ones."""
        return revise(self, parse_corrections(corrections))

    def solve(
        self,
        *,
        corrections: Iterable[str] = (),
        any_solution: bool = False,
        rate: bool = False,
        overlay: Destination | None = None,
        force: bool = False,
    ) -> Result:
        """Solve the puzzle from its givens. The keywords are those of `sudokulens.solve`."""
        question = Question("solve", any_solution=any_solution, rate=rate)
        return ask(revise(self, parse_corrections(corrections)), question, overlay, force)

    def check(
        self,
        *,
        corrections: Iterable[str] = (),
        reveal: Reveal = "where",
        cells: Iterable[str] = (),
        notes: bool = False,
        rate: bool = False,
        overlay: Destination | None = None,
        force: bool = False,
    ) -> Result:
        """Judge the player's entries. The keywords are those of `sudokulens.check`."""
        question = Question("check", rate=rate, reveal=reveal, cells=tuple(as_list(cells)), notes=notes)
        return ask(revise(self, parse_corrections(corrections)), question, overlay, force)

    def hint(
        self,
        *,
        corrections: Iterable[str] = (),
        reveal: HintReveal = "digits",
        walkthrough: bool = False,
        step: int | None = None,
        overlay: Destination | None = None,
        force: bool = False,
    ) -> Result:
        """Explain the next step. The keywords are those of `sudokulens.hint`."""
        question = Question("hint", hint_reveal=reveal, walkthrough=walkthrough, step=step)
        return ask(revise(self, parse_corrections(corrections)), question, overlay, force)

    def read(self, *, corrections: Iterable[str] = (), candidates: bool = False) -> Result:
        """Return the grid as it was read, without its solution. The keywords are those of `sudokulens.read`."""
        return ask(revise(self, parse_corrections(corrections)), Question("read", candidates=candidates))

    def __repr__(self) -> str:
        return f"<Scan of {self.place.source or 'a puzzle'!r}: {self.reading.board}>"


def revise(scan: Scan, corrections: tuple[Correction, ...], rules: tuple[Rule, ...] | None = None) -> Scan:
    """Return a Scan decoded again with further corrections, or under other rules."""
    if not corrections and rules is None:
        return scan
    return decode_again(scan, scan.corrections + corrections, scan.rules if rules is None else rules)


def decode_again(scan: Scan, corrections: tuple[Correction, ...], rules: tuple[Rule, ...] | None) -> Scan:
    """Return a Scan decoded again with exactly these corrections and rules."""
    if isinstance(scan.content, TypedPuzzle):
        reading = decode_typed(scan.content, corrections, rules)
    else:
        from .reading.decoding.photo import decode_evidence

        typed_entries = scan.form.entries if scan.form else ()
        reading = decode_evidence(scan.content, typed_entries + corrections, rules)
    if scan.form:
        reading = scan.form.finish(reading, corrections)
    return replace(scan, reading=reading, corrections=corrections, rules=rules)


def ask(scan: Scan, question: Question, overlay: Destination | None = None, force: bool = False) -> Result:
    """Answer any question, and write the overlay if a destination is given."""
    answer = answer_question(scan.reading, question, scan.place, scan.advice)
    result = Result.of(answer, scan)
    return result if overlay is None else save_overlay(result, overlay, force)
