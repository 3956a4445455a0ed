"""Replies to a request from the page. Every verdict comes from an Answer, so the secrecy rules hold here too."""

from dataclasses import asdict, replace
from typing import Any

from ...answers.answer import Place
from ...answers.findings import describe_clashes, describe_faulty_sums
from ...answers.hint import Hint
from ...answers.judging import may_blame_digits
from ...answers.question import Question
from ...outputs.overlays.mark import Mark
from ...puzzle.layout import Layout
from ...puzzle.validator import find_clashes
from ...result import Result
from ...scan import Scan, ask
from ...text import cautions
from ...text import page as say
from ...text.message import Phrase
from .copying import list_formats
from .doubts import list_questions
from .half_typed import reply_if_undecided
from .joining import continue_records, describe_join, find_stored
from .request import Request, explaining_malformed_requests
from .screens import (
    Screen,
    add_doubts,
    add_suspect_corrections,
    drop_guess_at_rules,
    drop_repeats,
    keep_clashes_of,
    show_answer,
    show_one_of_several,
    show_position,
)


def reply_to(message: Any) -> dict[str, Any]:
    """Answer the decoded JSON of a request. One that cannot be answered raises a SudokuLensError."""
    with explaining_malformed_requests():
        if reply := reply_if_undecided(message):
            return reply
    request = Request.parse(message)
    if request.ask == "find":
        return {"index": find_stored(request.scan, request.stored)}
    if request.ask == "join":
        return describe_join(continue_records(request.scan, request.stored))
    played = request.play()
    read = played.read()
    if request.ask == "copy":
        return {"formats": list_formats(read)}

    layout, visible = read.layout, keep_clashes_of(read, request.moves.keys() | played.reading.corrected)
    ringed = _judge_rings(played, request.rings)
    answer = _ask(request, played, read)
    is_one_of_several = _is_one_of_several(read) and not request.question.cells
    if is_one_of_several:
        screen, ringed = show_one_of_several(), ()
    elif answer is read:
        screen = show_position(visible, ringed, has_moved=bool(request.moves))
    else:
        screen, ringed = _show_with_rings(answer, ringed)
    screen = add_suspect_corrections(_explain_faulty_puzzle(screen, request.scan, answer), answer)
    if answer.hint and played.reading.doubtful_clues:
        screen = add_doubts(screen, answer, layout.names(played.reading.doubtful_clues))
    return {
        "record": request.scan.read().to_dict(),
        "screen": _write_screen(screen, layout),
        "doubts": list_questions(answer.doubts, request.scan.reading),
        "clashes": drop_repeats(describe_clashes(visible)),
        "faulty_sums": describe_faulty_sums(layout),
        "rings": {name: read.board.digits[layout.cell_named(name)] for name in ringed},
        "puzzle": read.puzzle,
        "hint": _describe_hint(answer.hint) if answer.hint else None,
        "has_solution": answer.solution is not None and not is_one_of_several,
        "is_won": answer.verdict == "complete" or is_one_of_several,
    }


def _is_one_of_several(read: Result) -> bool:
    """Tell whether the player has filled in one of several solutions, with no cell in doubt."""
    board = read.board
    if read.puzzle != "multiple" or read.doubts or not all(board.digits):
        return False
    return not find_clashes(board.layout, board.digits)


def _describe_hint(hint: Hint) -> dict[str, Any]:
    """Return what the page needs to act on a rung. It has no more than the rung's words tell."""
    removes = [candidate._asdict() for step in hint.steps for candidate in step.removes]
    return {"step_count": hint.step_count, "removes": removes, "cell": hint.cell, "digit": hint.digit}


def _ask(request: Request, played: Scan, read: Result) -> Result:
    """Answer the question. A full grid is told that it has won whatever is asked, since there is no more to show."""
    may_have_won = request.ask != "check" and all(read.board.digits)
    if may_have_won and (checked := played.check()).verdict == "complete":
        return checked
    return read if request.ask == "look" else ask(played, request.question)


def _judge_rings(played: Scan, rings: dict[int, int]) -> tuple[str, ...]:
    """Return the ringed cells that are untouched and still wrong. A new digit is not judged until that is asked for."""
    board = played.reading.board
    untouched = board.layout.names(cell for cell, digit in rings.items() if board.digits[cell] == digit)
    if not untouched:
        return ()
    # Without its place in a photo, the puzzle is not rated, which would take longer than all the rest.
    checked = ask(replace(played, place=Place()), Question("check", cells=untouched))
    return tuple(name for name in checked.mistakes or () if name in untouched)


def _show_with_rings(answer: Result, ringed: tuple[str, ...]) -> tuple[Screen, tuple[str, ...]]:
    """Return an answer's screen, and the cells that are known to be wrong after it."""
    screen = show_answer(answer)
    if answer.mistakes is None:
        return screen, ringed
    if not answer.judged:
        return screen, answer.mistakes
    others = [name for name in ringed if name not in answer.judged]
    marks = [Mark("ring", "wrong", answer.layout.cell_named(name), meaning="wrong") for name in others]
    return replace(screen, marks=[*screen.marks, *marks]), (*others, *answer.mistakes)


def _explain_faulty_puzzle(screen: Screen, unplayed: Scan, answer: Result) -> Screen:
    """Name the cause of a puzzle without a solution if its sums show it, and else say what to do."""
    if answer.puzzle not in ("conflict", "unsolvable"):
        return screen
    if faults := describe_faulty_sums(answer.layout):
        return replace(screen, sentences=[*faults, *describe_clashes(answer)])
    # What to do follows the headline and the first clash, since all the clashes may not fit in the panel.
    first, rest = screen.sentences[:2], screen.sentences[2:]
    if not unplayed.reading.tells_entries and may_blame_digits(answer.board):
        return replace(screen, sentences=[*first, say.MIXED_DIGITS(), *rest])
    if answer.cells:
        return replace(screen, sentences=[*first, cautions.MAY_BE_MISREAD(), *rest])
    return screen


def _write_screen(screen: Screen, layout: Layout) -> dict[str, Any]:
    sentences = drop_guess_at_rules(drop_repeats(screen.sentences))
    return {
        "tone": screen.tone,
        "sentences": [[_write_phrase(phrase, layout) for phrase in each.list_phrases("page")] for each in sentences],
        "marks": [asdict(mark) for mark in screen.marks],
    }


def _write_phrase(phrase: Phrase, layout: Layout) -> dict[str, Any]:
    """Return a piece of a sentence, with the cells that the page lights up while it is pointed at."""
    in_units = [cell for unit in layout.units if str(unit) in phrase.units for cell in unit.cells]
    return {"text": phrase.text, "cells": sorted({*map(layout.cell_named, phrase.cells), *in_units})}
