"""Answers each command, and leaves out of the answer whatever the question does not allow."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from ..errors import ExitStatus
from ..puzzle.board import Board
from ..puzzle.difficulty import name_difficulty
from ..puzzle.doubt import Doubt, merge_doubts
from ..puzzle.extensions import find_completing_layout
from ..puzzle.solver import solve
from ..puzzle.validator import find_clashes
from ..reading.decoding.reading import Reading
from ..text import cautions as say
from ..text import rules as say_of_rules
from ..text.message import Message, join_sentences
from .answer import Answer, Cell, Place, Verdict
from .judging import judge_entries, judge_notes, may_blame_digits
from .question import Question
from .repairs import withhold_repairs

# The techniques are imported where they are used, so that solving a typed puzzle does not wait for them to load.

_logger = logging.getLogger(__name__)

_STATUS_OF: dict[Verdict, ExitStatus] = {
    "complete": ExitStatus.OK,
    "on_track": ExitStatus.OK,
    "mistakes": ExitStatus.MISTAKES,
    "unsure": ExitStatus.UNSURE,
    "bad_puzzle": ExitStatus.NO_SINGLE_SOLUTION,
}


def answer_question(reading: Reading, question: Question, place: Place, advice: Message | None = None) -> Answer:
    """Answer a question. `advice` on the photo is passed on only if the reading leaves something open."""
    advice, repaired = _choose_advice(reading, place, advice), reading.board
    reading = withhold_repairs(reading, question)
    answer = _describe_reading(reading, question, place, advice)
    wants_rating = question.command in ("solve", "check") and (question.rate or place.corners)
    if wants_rating and reading.outcome.solution:
        answer = _add_rating(answer)
    if question.command == "solve" and not reading.outcome.solution:
        answer = _answer_unsolved(answer, reading, question)
    elif question.command == "check":
        answer = _answer_check(answer, reading, question)
    elif question.command == "hint":
        answer = _answer_hint(answer, reading, question, repaired)
    elif question.command == "read" and question.candidates:
        from ..puzzle.pencil_marks import fill_candidates

        candidates = fill_candidates(reading.board).notes
        answer = replace(answer, pencil_marks=candidates, written_marks=reading.board.notes, faint_marks=frozenset())
    _logger.info("Answered %s with status %d.", question.command, answer.exit_status)
    return answer


def _choose_advice(reading: Reading, place: Place, advice: Message | None) -> Message | None:
    if reading.is_settled or reading.spoilt_at:  # Either way, there is nothing wrong with the photo.
        return None
    is_photo = bool(place.corners)
    if is_photo and not reading.tells_entries and not reading.outcome.solutions and may_blame_digits(reading.board):
        return join_sentences(say.ONE_STYLE(), advice) if advice else say.ONE_STYLE()
    layout = reading.board.layout
    if reading.outcome.standing == "multiple" and (
        found := find_completing_layout(layout, reading.board.givens.digits)
    ):
        added = [rule for rule in found.rules if rule not in layout.rules]
        return say_of_rules.UNIQUE_WITH_RULES(added=added, rules=",".join(found.rules))
    if is_photo and reading.outcome.standing == "multiple" and not reading.doubts and not advice:
        return say.UNSEEN_RULES()
    return advice


def _describe_reading(reading: Reading, question: Question, place: Place, advice: Message | None) -> Answer:
    board, layout = reading.board, reading.board.layout
    cells = solution = None
    if question.command == "solve" and reading.outcome.solution:
        solution = Board(reading.outcome.solution, layout=layout)
    if place.corners:
        confidences = [round(confidence, 4) for confidence in reading.confidences]
        cells = tuple(map(Cell, board.digits, reading.kinds, confidences, place.centres))
    return Answer(
        command=question.command,
        source=place.source,
        page=place.page,
        grid=place.grid,
        grids=place.grids,
        givens=board.givens,
        entries=board.entries,
        pencil_marks=board.notes,
        faint_marks=reading.faint_notes,
        puzzle=reading.outcome.standing,
        ambiguous=layout.names(reading.outcome.ambiguous),
        conflicts=_list_conflicts(reading),
        doubts=reading.doubts,
        doubtful=tuple(doubt.cell for doubt in reading.doubts),
        doubtful_kind=layout.names(reading.find_doubted("kind")),
        has_rival_styles=reading.has_rival_styles,
        tells_entries=reading.tells_entries,
        hard_to_read=reading.hard_to_read,
        corrected=layout.names(reading.corrected),
        spoilt_at=layout.names(reading.spoilt_at),
        repaired=reading.repairs,
        corners=place.corners,
        cells=cells,
        advice=advice,
        solution=solution,
        exit_status=ExitStatus.UNSURE if reading.doubts and reading.doubtful_clues else ExitStatus.OK,
    )


def _add_rating(answer: Answer) -> Answer:
    from ..puzzle.rating import rate_puzzle

    rating = rate_puzzle(answer.layout, answer.givens.digits)
    score = rating.compute_score()
    return replace(answer, difficulty=name_difficulty(score), rating=score, hardest=rating.hardest.name)


def _answer_unsolved(answer: Answer, reading: Reading, question: Question) -> Answer:
    layout, outcome = answer.layout, reading.outcome
    answer = replace(answer, exit_status=ExitStatus.NO_SINGLE_SOLUTION)
    if question.any_solution and outcome.solutions:
        # A solution that keeps what the player wrote is preferred.
        solutions = solve(layout, reading.board.digits).solutions or outcome.solutions
        return replace(answer, solution=Board(solutions[0], layout=layout))
    return answer


def _answer_check(answer: Answer, reading: Reading, question: Question) -> Answer:
    layout, solution = answer.layout, reading.outcome.solution
    chosen = frozenset(map(layout.cell_named, question.cells))
    asked = chosen or frozenset(layout.cells)
    verdict, wrong, doubtful = judge_entries(reading, asked, is_picture=bool(answer.corners))
    answer = replace(
        _set_doubts(answer, doubtful, [*reading.hard_to_read, *reading.doubts]),
        verdict=verdict,
        exit_status=_STATUS_OF[verdict],
        mistakes=layout.names(wrong or ()),
        mistake_count=None if wrong is None else len(wrong),
        judged=layout.names(chosen),
    )
    if chosen:
        answer = _add_hard_entries(answer, reading, reading.doubtful_entries - asked)
    if question.notes:
        lacking = judge_notes(reading, asked)
        count = None if lacking is None else len(lacking)
        answer = replace(answer, notes_checked=True, wrong_notes=layout.names(lacking or ()), wrong_note_count=count)
    if chosen and reading.outcome.solutions:
        # Another cell's clash would be a verdict on that cell.
        blamed = set(answer.mistakes or ()) if solution else set(answer.judged)
        answer = replace(answer, conflicts=tuple(group for group in answer.conflicts or () if blamed & set(group)))
    # A settled tie says that the entry is right, so it is told only of cells whose verdict may be told.
    tellable = () if question.reveal == "count" else layout.names(asked)
    repairs = [each for each in answer.repaired if each.cell in tellable or each.is_of_clue]
    answer = replace(answer, repaired=tuple(repairs))
    if question.reveal == "digits" and solution:
        return replace(answer, solution=Board(solution, layout=layout))
    if not reading.tells_entries:
        answer = _pass_off_as_givens(answer, reading.board.entered - set(map(layout.cell_named, tellable)))
    if question.reveal == "count":
        return _hide_places(answer, reading, asked)
    return answer


def _pass_off_as_givens(answer: Answer, entered: frozenset[int]) -> Answer:
    """Show some entries like all the other digits. They were found by not fitting, so their kind would betray them."""
    if not entered or not answer.cells:
        return answer
    board = replace(answer.board, entered=answer.board.entered - entered)
    cells = [replace(each, kind="given") if cell in entered else each for cell, each in enumerate(answer.cells)]
    return replace(answer, givens=board.givens, entries=board.entries, cells=tuple(cells))


def _add_hard_entries(answer: Answer, reading: Reading, doubtful: frozenset[int]) -> Answer:
    """List some doubtful entries among all that are hard to read. Alone, they would point at those that look wrong."""
    doubts = (doubt for doubt in reading.doubts if answer.layout.cell_named(doubt.cell) in doubtful)
    return replace(answer, hard_to_read=merge_doubts(answer.layout, doubts, answer.hard_to_read))


def _hide_places(answer: Answer, reading: Reading, asked: frozenset[int]) -> Answer:
    """Leave out all that would tell which entries are wrong, or which are right."""
    layout, answer = answer.layout, _add_hard_entries(answer, reading, reading.doubtful_entries & asked)
    clue_doubts = [
        replace(doubt, reason="clue") if doubt.reason == "kind" else doubt
        for doubt in reading.doubts
        if layout.cell_named(doubt.cell) in reading.doubtful_clues
    ]
    doubtful = reading.doubtful_clues | (asked & {layout.cell_named(doubt.cell) for doubt in answer.hard_to_read})
    answer = _set_doubts(answer, doubtful, [*answer.hard_to_read, *clue_doubts])
    return replace(answer, mistakes=None, wrong_notes=None, conflicts=None, doubtful_kind=())


def _answer_hint(answer: Answer, reading: Reading, question: Question, repaired: Board) -> Answer:
    """Every grade must be of the same hint. So that is found on the `repaired` board, even where it is not shown."""
    from .hinting import make_hints

    layout, digits, solution = answer.layout, repaired.digits, reading.outcome.solution
    if question.walkthrough:
        answer = replace(answer, walkthrough=())
    if not solution:
        return replace(answer, mistakes=(), mistake_count=0, exit_status=ExitStatus.NO_SINGLE_SOLUTION)
    verdict, wrong, doubtful = judge_entries(reading, frozenset(layout.cells), is_picture=bool(answer.corners))
    answer = replace(
        _set_doubts(answer, doubtful, reading.doubts),
        mistakes=layout.names(wrong or ()),
        mistake_count=len(wrong or ()),
        exit_status=_STATUS_OF[verdict],
    )
    if wrong or all(digits):
        return answer
    # A doubtful entry that reads as wrong is no ground to reason from.
    trusted = tuple(digit if digit == right else 0 for digit, right in zip(digits, solution, strict=True))
    board = replace(repaired, digits=trusted)
    hints = make_hints(
        board,
        solution,
        question.hint_reveal,
        is_series=question.walkthrough,
        step=question.step,
        ruled_out=question.ruled_out,
    )
    if not question.walkthrough:
        return replace(answer, hint=next(hints))
    walkthrough = tuple(hints)
    return replace(answer, hint=walkthrough[0], walkthrough=walkthrough)


def _set_doubts(answer: Answer, cells: Iterable[int], known: Iterable[Doubt]) -> Answer:
    """Make exactly these cells doubtful. One with no known doubt of its own hangs on a doubtful clue."""
    doubt_of = {doubt.cell: doubt for doubt in known}
    names = answer.layout.names(cells)
    return replace(answer, doubtful=names, doubts=tuple(doubt_of.get(name, Doubt(name, "depends")) for name in names))


def _list_conflicts(reading: Reading) -> tuple[tuple[str, ...], ...]:
    """A clash with an entry that may be misread would be an accusation in disguise, so those are left out."""
    board, layout = reading.board, reading.board.layout
    if reading.outcome.solutions and not board.entered:
        return ()
    unsure = reading.find_doubted("entry", "clue", "hidden", "ink") & board.entered
    digits = [0 if cell in unsure else digit for cell, digit in enumerate(board.digits)]
    return tuple(dict.fromkeys(layout.names(clash.cells) for clash in find_clashes(layout, digits)))
