"""Turns doubts into questions for the user. Each choice comes with the corrections that it stands for."""

from collections.abc import Iterable
from typing import Any

from ...puzzle.doubt import Doubt
from ...puzzle.layout import Layout
from ...reading.decoding.reading import Reading

_MAX_CHOICES = 3
_PROMPTS = {
    "clue": "What is printed in {}?",
    "kind": "Is {} a clue, or your own entry?",
    "entry": "What did you write in {}?",
    "hidden": "{} is covered or cut off. What is there?",
    "ink": "{} has a mark that could not be read. What is there?",
    "sum": "Which sum is printed in {}?",
    "wall": "Are the walls of {} as drawn here?",
}


def list_questions(doubts: Iterable[Doubt], reading: Reading) -> list[dict[str, Any]]:
    """Return a question for each doubt that the user can settle, those about the puzzle itself first.

    The first choice is the cell as it was read. `kind` is what a digit that is not among the choices would be.
    """
    layout, clues = reading.board.layout, reading.doubtful_clues
    askable = [doubt for doubt in doubts if doubt.reason != "depends"]
    askable.sort(key=lambda doubt: layout.cell_named(doubt.cell) not in clues)
    return [
        {
            "cell": layout.cell_named(doubt.cell),
            "reason": doubt.reason,
            "prompt": _PROMPTS.get(doubt.reason, "What is in {}?").format(doubt.cell),
            "kind": _guess_kind(doubt, reading),
            "choices": [{"label": label, "set": spellings} for label, spellings in _list_choices(doubt, reading)],
        }
        for doubt in askable
    ]


def _list_choices(doubt: Doubt, reading: Reading) -> list[tuple[str, list[str]]]:
    layout, name = reading.board.layout, doubt.cell
    cell, reason = layout.cell_named(name), doubt.reason
    digit = reading.board.digits[cell]
    if reason == "wall":
        return [("Yes", _confirm_walls(layout, cell))]
    if reason == "sum":
        totals = dict.fromkeys([*(cage.total for cage in layout.cages if cell in cage.cells), *doubt.alternatives])
        return [(str(total), [f"{name}={total}:cage"]) for total in totals if total][:_MAX_CHOICES]
    if reason == "kind" and digit:
        kinds = [("A clue", [f"{name}={digit}:given"]), ("My entry", [f"{name}={digit}:entry"])]
        return kinds[::-1] if cell in reading.board.entered else kinds
    kind = _guess_kind(doubt, reading)
    likely = list(dict.fromkeys([digit, *doubt.alternatives]))[:_MAX_CHOICES]
    choices = [(str(each), [f"{name}={each}:{kind}"]) if each else ("Empty", [f"{name}=."]) for each in likely]
    if reason == "clue" and cell in reading.board.entered:
        return [(f"My {digit}", [f"{name}={digit}:entry"]), *choices][:_MAX_CHOICES]
    return choices


def _guess_kind(doubt: Doubt, reading: Reading) -> str:
    board = reading.board
    cell = board.layout.cell_named(doubt.cell)
    if doubt.reason == "clue":
        return "given"
    if board.digits[cell]:
        return "entry" if cell in board.entered else "given"
    if not reading.outcome.solution:
        return "given"
    # A puzzle with one solution lacks no clue, and a wrong digit that is taken for one would spoil it.
    return "entry" if board.entered or doubt.reason == "entry" else "given"


def _confirm_walls(layout: Layout, cell: int) -> list[str]:
    """Spell out each wall of a cell as it was read."""
    groups: dict[str, tuple[int, ...]] = {}
    if layout.cages:
        groups["cage"] = next((cage.cells for cage in layout.cages if cell in cage.cells), (cell,))
    if layout.regions or not layout.cages:
        groups["region"] = layout.boxes[layout.box_of[cell]].cells
    return [
        f"{layout.name(cell)}-{layout.name(neighbour)}={'open' if neighbour in members else 'wall'}:{group}"
        for group, members in groups.items()
        for neighbour in layout.neighbours(cell)
    ]
