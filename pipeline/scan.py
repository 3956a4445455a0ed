"""The stages of reading, in order, and the Scan that they give."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .answers.answer import Place
from .answers.answering import answer_question
from .answers.changes import add_changes
from .answers.question import HintReveal, Question, Reveal
from .errors import NoGridError, OtherPuzzleError
from .formats.progress import prepare_check
from .formats.typed import TypedPuzzle
from .inputs.pages import Page
from .puzzle.corrected_ink import CorrectedInk
from .puzzle.names import Rule
from .reading.decoding.corrections import Correction, DigitCorrection, LayoutCorrection, NotesCorrection
from .reading.decoding.reading import Reading
from .reading.decoding.typed import decode_typed
from .reading.options import ScanOptions, as_list
from .reading.since.earlier import Continuation, Earlier
from .reading.since.layouts import (
    describe_dropped_layout,
    keep_layout_corrections,
    parse_layout_corrections,
    spell_layout_correction,
)
from .reading.since.matching import carry_puzzle, is_same_puzzle
from .reading.since.typed import continue_typed
from .result import Backdrop, Destination, Result, save_overlay
from .text import pictures as say
from .text import puzzles as say_of_puzzles
from .text.message import Message

if TYPE_CHECKING:
    from .inputs.photo import Field
    from .reading.detection.mesh import Mesh
    from .reading.forms import FormContent
    from .reading.recognition.evidence import Evidence

# The image stages are imported where they are used, so that typed puzzles never load OpenCV.


def scan_page(page: Page, source: str | None, options: ScanOptions) -> Iterator[Scan | NoGridError]:
    """Yield a Scan of each puzzle on a page that the options ask for, or why that puzzle is refused.

    A page with no puzzle at all raises NoGridError, and one with none that continues `since` OtherPuzzleError.
    """
    from .reading.decoding.refusals import find_refusal
    from .reading.recognition.advice import advise_on_grid
    from .reading.recognition.puzzles import recognize_puzzles
    from .reading.recognition.readers import get_reader
    from .reading.recognition.sums import are_unclear
    from .reading.recognition.symbols import find_stand_in
    from .reading.rereading import decode_until_settled

    photo = page.load()
    is_pdf = photo.paper_size is not None
    puzzles, main = recognize_puzzles(photo, get_reader(options.ocr))
    has_continued = False
    for number in options.choose_grids(len(puzzles), main + 1):
        recognition, reading = decode_until_settled(puzzles[number - 1], options.rules)
        mesh = recognition.mesh.resized_to(photo.size)
        place = Place(source, page.number, number, len(puzzles), *mesh.list_landmarks())
        has_unread_sums = not reading.outcome.solution and are_unclear(recognition.evidence.sums)
        advice = None if reading.is_settled else advise_on_grid(recognition.picture, mesh, is_pdf, has_unread_sums)
        scan = Scan(place, recognition.evidence, reading, (), options.rules, advice, Backdrop(page, mesh))
        if mesh.is_mirrored:
            scan = replace(scan, warnings=(say.MIRRORED(),))
        if letter := find_stand_in(reading.board):
            scan = replace(scan, warnings=(*scan.warnings, say.UNSEEN_LETTER(letter=letter)))
        scan = _add_typed_text(scan, recognition.evidence, photo.fields, mesh)
        if options.since:
            if find_earlier(scan, options.since) is None:
                continue
            scan, has_continued = continue_scan(scan, options.since), True
        scan = revise(scan, options.corrections)
        knows_rules = options.rules is not None or bool(scan.since and scan.since.layout)
        yield find_refusal(recognition.evidence, scan.reading, advice, knows_rules) or scan
        if has_continued and options.grid is None:
            return
    if options.since and not has_continued:
        raise OtherPuzzleError(say_of_puzzles.OTHER_PUZZLE())


def scan_typed(puzzle: TypedPuzzle, place: Place, options: ScanOptions) -> Scan:
    """Return a Scan of a typed puzzle, which needs only the last stage."""
    if options.since:
        # The text may name rules, or a cage, that only the earlier reading has.
        plain = scan_typed(
            puzzle, place, ScanOptions(rules=None if options.rules is None else puzzle.board.layout.rules)
        )
        return revise(continue_scan(plain, options.since), options.corrections, options.rules)
    reading = decode_typed(puzzle, options.corrections, options.rules, options.only_converts)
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


def _add_typed_text(scan: Scan, evidence: Evidence, fields: tuple[Field, ...], mesh: Mesh) -> Scan:
    """Return a Scan with whatever was typed into its grid on a PDF page."""
    if not fields:
        return scan
    from .reading.forms import read_fields, take_print_as_clues

    form = read_fields(fields, mesh, scan.reading.board)
    evidence = take_print_as_clues(evidence, fields, mesh)
    scan = replace(scan, content=evidence, form=form, warnings=scan.warnings + form.warnings)
    return decode_again(scan, (), scan.rules)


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
    since: Continuation | None = None
    is_books_solution: bool = False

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


def revise(
    scan: Scan,
    corrections: tuple[Correction, ...],
    rules: tuple[Rule, ...] | None = None,
    *,
    allows_unused_walls: bool = False,
) -> Scan:
    """Return a Scan decoded again with further corrections, or under other rules.

    A corrected wall that a picture's puzzle has no place for raises MismatchError, unless that is allowed.
    """
    if not corrections and rules is None:
        return scan
    revised = decode_again(scan, scan.corrections + corrections, scan.rules if rules is None else rules)
    if not allows_unused_walls and not isinstance(scan.content, TypedPuzzle):
        from .reading.wall_corrections import refuse_unused_walls

        refuse_unused_walls(revised.reading, revised.corrections)
    return revised


def _prepare_typed_check(scan: Scan, puzzle: TypedPuzzle) -> Scan:
    """Return a Scan with any full grid that follows the puzzle as the player's entries."""
    prepared = prepare_check(puzzle, has_entries=bool(scan.reading.board.entered))
    if prepared is puzzle:
        return scan
    outdated = set(puzzle.warnings) - set(prepared.warnings)
    warnings = tuple(warning for warning in scan.warnings if warning not in outdated)
    return decode_again(replace(scan, content=prepared, warnings=warnings), scan.corrections, scan.rules)


def decode_again(scan: Scan, corrections: tuple[Correction, ...], rules: tuple[Rule, ...] | None) -> Scan:
    """Return a Scan decoded again with exactly these corrections and rules."""
    if isinstance(scan.content, TypedPuzzle):
        puzzle = continue_typed(scan.content, scan.since) if scan.since else scan.content
        reading = decode_typed(puzzle, corrections, rules)
    else:
        from .reading.decoding.photo import decode_evidence
        from .reading.since.photo import decode_since

        known = (*scan.form.entries, *corrections) if scan.form else corrections
        if scan.since:
            reading = decode_since(scan.content, scan.since, known, rules)
        else:
            reading = decode_evidence(scan.content, known, rules)
    if scan.form:
        reading = scan.form.finish(reading, (*scan.since.held, *corrections) if scan.since else corrections)
    return replace(scan, reading=reading, corrections=corrections, rules=rules)


def recall(scan: Scan) -> Earlier:
    """Return what a later reading of the same puzzle can take over from a Scan."""
    return Earlier(scan.reading, _list_corrected_ink(scan), _list_layout_corrections(scan))


def find_earlier(scan: Scan, candidates: Sequence[Earlier]) -> Earlier | None:
    """Return the last of some earlier readings that is of a Scan's puzzle, if any is."""
    return next((each for each in reversed(candidates) if is_same_puzzle(each, scan.reading)), None)


def continue_scan(scan: Scan, candidates: Sequence[Earlier]) -> Scan:
    """Return a Scan decoded again in the light of its earlier reading. If there is none, raise OtherPuzzleError."""
    alone = decode_again(replace(scan, since=None), (), scan.rules) if scan.since or scan.corrections else scan
    earlier = find_earlier(alone, candidates)
    if earlier is None:
        raise OtherPuzzleError(say_of_puzzles.OTHER_PUZZLE())
    since = carry_puzzle(earlier, alone.reading)
    if not isinstance(scan.content, TypedPuzzle):
        from .reading.since.ink import carry_corrections

        since = carry_corrections(since, scan.content, alone.reading)
    if scan.form:  # What is typed into a form is known, and needs no correction.
        typed = {each.cell for each in scan.form.entries}
        typed.update(scan.reading.board.layout.name(cell) for cell, _ in scan.form.notes)
        since = replace(since, held=tuple(each for each in since.held if each.cell not in typed))
    return decode_again(replace(scan, since=since), scan.corrections, scan.rules)


def _list_held(scan: Scan) -> list[str]:
    """Return the cells whose earlier correction holds, and has not been replaced by a new one."""
    if not scan.since:
        return []
    replaced = {each.cell for each in scan.corrections if isinstance(each, DigitCorrection | NotesCorrection)}
    earlier = scan.since.earlier
    clues = [cell for cell, digit in enumerate(earlier.board.givens.digits) if digit]
    # A puzzle that was typed in has all its clues as corrections, though they overruled no picture.
    typed = earlier.board.layout.names(clues) if earlier.corrected_cells.issuperset(clues) else ()
    return [each.cell for each in scan.since.held if each.cell not in replaced.union(typed)]


def _list_corrected_ink(scan: Scan) -> tuple[CorrectedInk, ...]:
    """A correction that is carried over keeps the ink that the user saw, so that small changes cannot add up."""
    board, cells = scan.reading.board, scan.reading.corrected
    if isinstance(scan.content, TypedPuzzle):
        inks = [*map(CorrectedInk, board.layout.names(cells)), *scan.content.corrected_ink]
    elif cells:
        from .reading.since.ink import describe_ink

        inks = describe_ink(scan.content, board, cells)
    else:
        return ()
    if scan.since:
        held = _list_held(scan)
        inks += [ink for ink in scan.since.earlier.corrected if ink.cell in held and ink.chances]
    by_cell = {board.layout.cell_named(ink.cell): ink for ink in inks}
    return tuple(by_cell[cell] for cell in sorted(by_cell))


def _list_layout_corrections(scan: Scan) -> tuple[LayoutCorrection, ...]:
    """Return the corrections of sums and walls that a Scan has: its record's, those carried over, and the new ones."""
    layout = scan.reading.board.layout
    recorded = scan.content.corrected_layout if isinstance(scan.content, TypedPuzzle) else ()
    corrections = [*parse_layout_corrections(recorded, layout), *(scan.since.held_layout if scan.since else ())]
    return keep_layout_corrections([*corrections, *scan.corrections], layout)


def ask(scan: Scan, question: Question, overlay: Destination | None = None, force: bool = False) -> Result:
    """Answer any question, and write the overlay if a destination is given."""
    if question.command == "check" and isinstance(scan.content, TypedPuzzle):
        scan = _prepare_typed_check(scan, scan.content)
    answer = answer_question(scan.reading, question, scan.place, scan.advice)
    if scan.is_books_solution:
        answer = replace(answer, is_books_solution=True)
    if corrected_ink := _list_corrected_ink(scan):
        answer = replace(answer, corrected_ink=corrected_ink)
    layout_corrections = _list_layout_corrections(scan)
    if layout_corrections:
        answer = replace(answer, corrected_layout=tuple(map(spell_layout_correction, layout_corrections)))
    if answer.layout.cages and not isinstance(scan.content, TypedPuzzle):
        from .reading.printed_sums import locate_sums

        answer = replace(answer, sum_cells=locate_sums(scan.content, answer.layout.cages))
    dropped = []
    if scan.since:
        held = {*_list_held(scan), *(each.cell for each in scan.since.held_layout if each in layout_corrections)}
        answer = add_changes(answer, question, scan.reading, scan.since, held)
        dropped = describe_dropped_layout(scan.since, answer.layout, scan.rules, scan.corrections)
    result = Result.of(answer, scan)
    if dropped:
        result = replace(result, warnings=tuple(dict.fromkeys([*result.warnings, *dropped])))
    return result if overlay is None else save_overlay(result, overlay, force)
