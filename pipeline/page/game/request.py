"""A request from the page: a puzzle, all that the user has done to it, and one question."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...answers.answer import Place
from ...answers.hint import Candidate
from ...answers.question import Question
from ...errors import MismatchError, OtherPuzzleError, SudokuLensError
from ...formats.record import parse_record
from ...puzzle.board import Board
from ...puzzle.layout import Layout
from ...puzzle.names import Rule, parse_rules
from ...puzzle.symbols import VALUE_CHARACTERS
from ...reading.decoding.corrections import Correction
from ...reading.options import ScanOptions
from ...scan import Scan, revise, scan_typed
from ...text import page as say
from ...text.message import quote
from .advice import recall_photo_advice
from .joining import continue_records
from .redrawing import redraw

_logger = logging.getLogger(__name__)

_ASKS = ("look", "check", "hint", "solve", "copy", "find", "join")
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


@contextmanager
def explaining_malformed_requests() -> Iterator[None]:
    """Turn the errors that come of reading JSON of the wrong shape into a SudokuLensError."""
    try:
        yield
    except SudokuLensError:
        raise
    except ValueError as error:
        raise MismatchError(str(error)) from error
    except _MALFORMED as error:
        raise MismatchError(say.UNKNOWN_REQUEST()) from error


class Move(NamedTuple):
    """What the player has put in a cell on the page: a digit, or else any pencil marks.

    `undecided` has the marks on which no move has decided, so that a faint one on the paper still counts.
    """

    digit: int
    notes: tuple[int, ...]
    undecided: tuple[int, ...]


@dataclass(frozen=True)
class Request:
    """`scan` is the puzzle with the user's corrections, and without their `moves`.

    `rings` has the digit of each cell that an earlier check called wrong. `ask` is one of look, check, hint, solve,
    copy, find and join, and `question` holds its options. `stored` has the records that the last two are about.
    """

    scan: Scan
    moves: dict[int, Move]
    rings: dict[int, int]
    ask: str
    question: Question
    stored: tuple[Mapping[str, Any], ...]

    @classmethod
    def parse(cls, request: Any) -> Request:
        """Read the decoded JSON of a request. Anything else raises a SudokuLensError.

        It has the latest `record` and the `evidence`; the `corrections`, and how many of them are `recorded` in that
        record; the `rules`, `moves` and `rings`; whether the user `is_typing` clues; and the `question`. It may have a
        record that it continues, as `since`, a layout that is newly `drawn`, and some `stored` records.
        static/types.js gives the shapes.
        """
        with explaining_malformed_requests():
            scan = _restore_redrawn_scan(request) if request.get("drawn") else _restore_scan(request)
            layout = scan.reading.board.layout
            moves = {layout.cell_named(name): _parse_move(move, layout) for name, move in request["moves"].items()}
            rings = {layout.cell_named(name): int(digit) for name, digit in request["rings"].items()}
            question = request["question"]
            return cls(scan, moves, rings, question["ask"], _parse_question(question), tuple(request.get("stored", ())))

    def play(self) -> Scan:
        """Return the Scan with the moves made. A move is no evidence of what is on the paper, and changes no clue."""
        reading = self.scan.reading
        board, notes, settled = reading.board, list(reading.board.notes), set()
        for cell, move in self.moves.items():
            if reading.board.givens.digits[cell]:
                continue
            if move.digit or board.digits[cell]:
                settled.add(cell)
            board, notes[cell] = board.with_digit(cell, move.digit, entered=True), move.notes
        names = board.layout.names(settled - reading.doubtful_clues)
        played = replace(
            reading,
            board=replace(board, notes=tuple(notes)),
            tells_entries=reading.tells_entries or bool(board.entered),
            doubts=tuple(doubt for doubt in reading.doubts if doubt.cell not in names),
            hard_to_read=tuple(doubt for doubt in reading.hard_to_read if doubt.cell not in names),
            repairs=tuple(repair for repair in reading.repairs if repair.cell not in names),
            # The page's board shows every repaired digit anyway, so there is none to withhold.
            unrepaired=(),
            faint_notes=frozenset(
                (cell, digit)
                for cell, digit in reading.faint_notes
                if cell not in self.moves or digit in self.moves[cell].undecided
            ),
        )
        # What has changed since an earlier photo is told once, when the two are joined.
        return replace(self.scan, reading=played, since=None)


def _restore_redrawn_scan(request: Mapping[str, Any]) -> Scan:
    """Restore the puzzle as it was before its layout was drawn. The later corrections are of the drawn one."""
    drawn, corrections = request["drawn"], request["corrections"]
    before = _restore_scan({**request, "corrections": corrections[: drawn["after"]], "rules": drawn["rules_before"]})
    later = tuple(map(Correction.parse, corrections[drawn["after"] :]))
    options = ScanOptions(rules=parse_rules(request["rules"]), corrections=later)
    return scan_typed(redraw(before.reading, drawn), Place(), options)


def _restore_scan(request: Mapping[str, Any]) -> Scan:
    """Decode the evidence afresh if it can be used. Otherwise go on from the record, which any release can open."""
    record, corrections = request["record"], tuple(map(Correction.parse, request["corrections"]))
    rules = None if request.get("rules") is None else parse_rules(request["rules"])
    puzzle = parse_record(record)
    scan = _decode_photo(request, puzzle.board, corrections, rules) if request.get("evidence") else None
    if scan is None:
        options = ScanOptions(rules=rules, corrections=corrections[request["recorded"] :])
        scan = scan_typed(puzzle, Place(), options)
    warnings = tuple(quote(str(each)) for each in record.get("warnings") or ())
    return replace(scan, advice=recall_photo_advice(record), warnings=warnings)


def _decode_photo(
    request: Mapping[str, Any], shown: Board, corrections: tuple[Correction, ...], rules: tuple[Rule, ...] | None
) -> Scan | None:
    """Decode the evidence, unless it is another release's and now gives another board than the one `shown`."""
    from .evidence import is_from_other_weights

    if is_from_other_weights(request["evidence"]):
        # An update must not change a board that the user has been shown.
        recorded = _decode_joined(request, corrections[: request["recorded"]], rules)
        if recorded is None or recorded.reading.board != shown:
            return None
    return _decode_joined(request, corrections, rules)


def _decode_joined(
    request: Mapping[str, Any], corrections: tuple[Correction, ...], rules: tuple[Rule, ...] | None
) -> Scan | None:
    """Decode the evidence, in the light of the earlier record if the photo has joined one."""
    if not request.get("since"):
        return _decode_packed(request["evidence"], request["record"], corrections, rules)
    alone = _decode_packed(request["evidence"], request["record"], (), None)
    if alone is None:
        return None
    try:
        joined = continue_records(alone, [request["since"]])
    except OtherPuzzleError:
        # A later release may not recognise the photo. The record has all that was carried over.
        return None
    # Stored work must open even with a correction that a later change of rules has left unused.
    return revise(joined, corrections, rules, allows_unused_walls=True)


def _decode_packed(
    packed: Mapping[str, Any],
    record: Mapping[str, Any],
    corrections: tuple[Correction, ...],
    rules: tuple[Rule, ...] | None,
) -> Scan | None:
    from ...reading.decoding.photo import decode_evidence
    from .evidence import unpack_evidence

    try:
        evidence = unpack_evidence(packed)
        corners, centres = tuple(record["corners"]), tuple(cell["center"] for cell in record["cells"])
        place = Place(None, record["page"], record["grid"], record["grids"], corners, centres)
        return Scan(place, evidence, decode_evidence(evidence, corrections, rules), corrections, rules)
    except SudokuLensError:
        raise
    except _MALFORMED as error:
        _logger.info("The saved evidence cannot be used, so the record stands in for it: %r", error)
        return None


def _parse_move(move: Mapping[str, Any], layout: Layout) -> Move:
    digit, notes = int(move["digit"]), _parse_marks(move["notes"])
    if digit not in (0, *layout.digits) or not set(notes) <= set(layout.digits):
        raise MismatchError(say.DIGIT_OUTSIDE(layout=layout, size=layout.size))
    return Move(digit, notes, _parse_marks(move.get("undecided", "")))


def _parse_marks(marks: str) -> tuple[int, ...]:
    return tuple(VALUE_CHARACTERS.find(mark) + 1 for mark in marks)


def _parse_question(question: Mapping[str, Any]) -> Question:
    match question["ask"]:
        case "check":
            cells = (question["cell"],) if question.get("cell") else ()
            reveal, notes = question.get("reveal", "where"), bool(question.get("notes"))
            return Question("check", rate=not cells, reveal=reveal, cells=cells, notes=notes)
        case "hint":
            ruled_out = tuple(Candidate(each["cell"], each["digit"]) for each in question.get("ruled_out", ()))
            return Question("hint", hint_reveal=question["reveal"], step=question.get("step"), ruled_out=ruled_out)
        case "solve":
            return Question("solve", rate=True, any_solution=bool(question.get("any")))
        case "look" | "copy" | "find" | "join":
            return Question("read")
    raise MismatchError(say.UNKNOWN_QUESTION(known=", ".join(_ASKS)))
