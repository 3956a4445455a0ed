"""Keeps the typing of a large puzzle's clues quick.

With few clues, a figure that has diagonals or windows can outlast the solver's whole budget. Every key would then take
many seconds, and end in a refusal. So while clues are typed, a short search is tried first.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...errors import TooLargeError
from ...formats.record import SCHEMA, parse_record, write_layout, write_notes
from ...puzzle.layout import CLASSIC
from ...puzzle.names import parse_rules
from ...puzzle.solver import solve
from ...reading.decoding.corrections import Correction, apply_corrections
from ...text import page as say

_BUDGET = 16_000
"""About a fifth of a second. Most finished puzzles take less."""


def reply_if_undecided(request: Mapping[str, Any]) -> dict[str, Any] | None:
    """Return the reply to a key that leaves a large puzzle's standing unknown, or None for any other request."""
    if not request.get("is_typing") or request["question"]["ask"] != "look" or request.get("drawn"):
        return None
    puzzle = parse_record(request["record"])
    layout = puzzle.board.layout
    if len(layout.cells) <= len(CLASSIC.cells) or puzzle.doubts:
        return None
    if request.get("rules") is not None:
        layout = layout.with_rules(parse_rules(request["rules"]))
    corrections = list(map(Correction.parse, request["corrections"][request["recorded"] :]))
    board, _ = apply_corrections(replace(puzzle.board, layout=layout), corrections)
    try:
        solve(layout, board.givens.digits, _BUDGET)
    except TooLargeError:
        cells = {"givens": str(board.givens), "entries": str(board.entries), "notes": write_notes(board)}
        return {
            "record": {"schema": SCHEMA} | write_layout(layout) | cells,
            "screen": {"tone": "plain", "sentences": [[{"text": say.STILL_TYPING(), "cells": []}]], "marks": []},
            "doubts": [],
            "clashes": [],  # Clues that clash need no search.
            "faulty_sums": [],
            "rings": {},
            "puzzle": "unknown",
            "hint": None,
            "has_solution": False,
            "is_won": False,
        }
    return None
