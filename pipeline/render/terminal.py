"""A result as the terminal shows it. Colours are ANSI codes, stripped on output where they are unwanted."""

import re

from ..result import Result
from ..rules.units import name_of
from .formats import board_of, boxed
from .words import findings, wrong_entries

_RULE = "+" + "---------+" * 3
_GIVEN, _FOUND, _WRONG, _DOUBT, _PLAIN = "\x1b[1m", "\x1b[32m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[0m"
_KEYS = {
    "[": "[n] given",
    "(": "(n) your entry",
    " ": "n found",
    "!": "!n! wrong",
    "*": "*n* corrected",
    "?": "?n? doubtful",
}


def report(result: Result) -> str:
    """The grid, a key to its marks, and the findings. Marks tell cells apart without colour."""
    board, corrected = board_of(result), wrong_entries(result)
    cells, used = [], set()
    for cell, written in enumerate(board.digits):
        name, digit = name_of(cell), result.solution.digits[cell] if result.solution else written
        if name in result.doubtful:
            marks, colour = "??", _DOUBT
        elif name in corrected:
            marks, colour = "**", _WRONG
        elif name in (result.mistakes or ()):
            marks, colour = "!!", _WRONG
        elif written and written == digit:
            marks, colour = ("()", "") if cell in board.entered else ("[]", _GIVEN)
        else:
            marks, colour = "  ", _FOUND if digit else ""
        used.add(marks[0] if digit or marks[0] != " " else "")
        cells.append(f"{colour}{marks[0]}{digit or '.'}{marks[1]}{_PLAIN if colour else ''}")
    key = "  ".join(text for mark, text in _KEYS.items() if mark in used)
    return "\n".join([boxed(cells, _RULE, gap=""), key, "", *findings(result)])


def brief(result: Result) -> str:
    """One line, for a puzzle in a list. It is itself a list of puzzles, with comments."""
    plainly_solved = result.command == "solve" and not result.exit_status and not result.difficulty
    return str(result.solution or board_of(result)) + ("" if plainly_solved else f"  # {' '.join(findings(result))}")


def inert(text: str) -> str:
    """With control characters, direction overrides and undecodable bytes spelled out, so a file name stays text."""
    return re.sub(
        "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", lambda match: ascii(match[0])[1:-1], text
    )
