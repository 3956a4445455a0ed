"""Replies to a request from the page. Every verdict comes from an Answer, so the secrecy rules hold here too."""

from dataclasses import asdict, replace
from typing import Any

from ...answers.answer import Place
from ...answers.findings import describe_clashes
from ...answers.question import Question
from ...outputs.overlays.mark import Mark
from ...puzzle.layout import Layout
from ...result import Result
from ...scan import Scan, ask
from ...text import cautions
from ...text import page as say
from ...text.message import Message, Phrase
from .doubts import list_questions
from .drawing import describe_layout
from .request import Request
from .screens import Screen, keep_clashes_of, show_answer, show_position

_FORMATS = {
    "grid": "Grid",
    "hodoku": "HoDoKu line",
    "sudokuwiki": "SudokuWiki link",
    "fpuzzles": "f-puzzles link",
    "json": "JSON record",
    "sudokuexchange": "Sudoku Exchange link",
    "line": "Clues on one line",
    "csv": "CSV",
}
"""The formats to copy in, by preference."""


def reply_to(message: object) -> dict[str, Any]:
    """Answer the decoded JSON of a request. One that cannot be answered raises a SudokuLensError."""
    request = Request.parse(message)
    played = request.play()
    read = played.read()
    if request.ask == "copy":
        return {"formats": _list_formats(read)}

    layout, visible = read.layout, keep_clashes_of(read, request.moves.keys() | played.reading.corrected)
    ringed = _judge_rings(played, request.rings)
    answer = _ask(request, played, read)
    if answer is read:
        screens = [show_position(visible, ringed, has_moved=bool(request.moves))]
    else:
        screens, ringed = _show_with_rings(answer, ringed)
    if way_out := _find_way_out(played, answer):
        headline, *rest = screens[0].sentences
        screens[0] = replace(screens[0], sentences=[headline, way_out, *rest])
    hint, move = answer.hint, None
    if hint and hint.cell and hint.digit:
        move = {"cell": layout.cell_named(hint.cell), "digit": hint.digit}
    return {
        "record": request.scan.read().to_dict(),
        "layout": describe_layout(layout),
        "screens": [_write_screen(screen, layout) for screen in screens],
        "doubts": list_questions(answer.doubts, request.scan.reading),
        "clashes": describe_clashes(visible),
        "rings": {name: read.board.digits[layout.cell_named(name)] for name in ringed},
        "puzzle": read.puzzle,
        "has_hint": hint is not None,
        "move": move,
        "has_solution": answer.solution is not None,
        "is_won": answer.verdict == "complete",
    }


def _ask(request: Request, played: Scan, read: Result) -> Result:
    """Answer the question. Without one, a full grid is still told if it has won."""
    if request.ask != "look":
        return ask(played, request.question)
    if all(read.board.digits) and (checked := played.check()).verdict == "complete":
        return checked
    return read


def _judge_rings(played: Scan, rings: dict[int, int]) -> tuple[str, ...]:
    """Return the ringed cells that are untouched and still wrong. A new digit is not judged until that is asked for."""
    board = played.reading.board
    untouched = board.layout.names(cell for cell, digit in rings.items() if board.digits[cell] == digit)
    if not untouched:
        return ()
    # Without its place in a photo, the puzzle is not rated, which would take longer than all the rest.
    checked = ask(replace(played, place=Place()), Question("check", cells=untouched))
    return tuple(name for name in checked.mistakes or () if name in untouched)


def _show_with_rings(answer: Result, ringed: tuple[str, ...]) -> tuple[list[Screen], tuple[str, ...]]:
    """Return an answer's screens, and the cells that are known to be wrong after it."""
    screens = show_answer(answer)
    if answer.mistakes is None:
        return screens, ringed
    if not answer.judged:
        return screens, answer.mistakes
    others = [name for name in ringed if name not in answer.judged]
    marks = [Mark("ring", "wrong", answer.layout.cell_named(name), meaning="wrong") for name in others]
    return [replace(screens[0], marks=[*screens[0].marks, *marks])], (*others, *answer.mistakes)


def _find_way_out(played: Scan, answer: Result) -> Message | None:
    """Say what to do about clues that have no solution."""
    if answer.puzzle not in ("conflict", "unsolvable"):
        return None
    if not played.reading.tells_entries:
        return say.MIXED_DIGITS()
    return cautions.MAY_BE_MISREAD() if answer.cells else None


def _write_screen(screen: Screen, layout: Layout) -> dict[str, Any]:
    return {
        "tone": screen.tone,
        "sentences": [
            [_write_phrase(each, layout) for each in sentence.list_phrases("page")] for sentence in screen.sentences
        ],
        "marks": [asdict(mark) for mark in screen.marks],
    }


def _write_phrase(phrase: Phrase, layout: Layout) -> dict[str, Any]:
    """Return a piece of a sentence, with the cells that the page lights up while it is pointed at."""
    in_units = [cell for unit in layout.units if str(unit) in phrase.units for cell in unit.cells]
    return {"text": phrase.text, "cells": sorted({*map(layout.cell_named, phrase.cells), *in_units})}


def _list_formats(read: Result) -> list[dict[str, Any]]:
    """Return the puzzle in each format, those that keep everything first."""
    formats = [
        {"name": name, "label": label, "text": read.export(name), "losses": read.losses(name)}
        for name, label in _FORMATS.items()
    ]
    return sorted(formats, key=lambda each: bool(each["losses"]))
