"""Turns doubts into questions for the user. Each choice comes with the corrections that it stands for."""

from collections.abc import Iterable
from typing import Any

from ...formats.corrections import spell_digit, spell_notes, spell_sum, spell_wall
from ...puzzle.doubt import Doubt
from ...puzzle.layout import Layout
from ...reading.decoding.reading import Reading
from ...text import page as say

_MAX_CHOICES = 3
_MAX_DIGITS_OF_BOTH_KINDS = 2
_PROMPTS = {
    "kind": say.ASK_KIND,
    "entry": say.ASK_ENTRY,
    "hidden": say.ASK_HIDDEN,
    "ink": say.ASK_INK,
    "sum": say.ASK_SUM,
    "wall": say.ASK_WALLS,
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
            "prompt": _PROMPTS.get(doubt.reason, say.ASK_CONTENT)(cell=doubt.cell),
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
        return [(str(total), [spell_sum(name, total)]) for total in totals if total][:_MAX_CHOICES]
    if reason == "kind" and digit:
        kinds = [
            ("A clue", [spell_digit(name, layout.symbol(digit), "given")]),
            ("My entry", [spell_digit(name, layout.symbol(digit), "entry")]),
        ]
        return kinds[::-1] if cell in reading.board.entered else kinds
    kind = _guess_kind(doubt, reading)
    offers_both = _may_be_either_kind(doubt, reading)
    contents = list(dict.fromkeys([digit, *doubt.alternatives]))
    if offers_both:
        crowded_out = [each for each in contents if each][_MAX_DIGITS_OF_BOTH_KINDS:]
        contents = [each for each in contents if each not in crowded_out]
    choices = []
    for each in contents:
        symbol = layout.symbol(each)
        if not each and (notes := reading.board.notes[cell]):
            choices.append((f"Marks {' '.join(map(layout.symbol, notes))}", [spell_notes(name, notes, layout)]))
        elif not each:
            choices.append(("Empty", [spell_digit(name, "", kind)]))
        elif offers_both:
            kinds = [
                (f"My {symbol}", [spell_digit(name, symbol, "entry")]),
                (f"Clue {symbol}", [spell_digit(name, symbol, "given")]),
            ]
            choices += kinds if kind == "entry" else kinds[::-1]
        else:
            choices.append((symbol, [spell_digit(name, symbol, kind)]))
    if reading.board.notes[cell]:
        # What was read as pencil marks may be only a smudge.
        choices.append(("Empty", [spell_digit(name, "", kind)]))
    return choices if offers_both else choices[:_MAX_CHOICES]


def _may_be_either_kind(doubt: Doubt, reading: Reading) -> bool:
    """Tell whether the answer must say whose the digit is, since the cell may hold a clue or the player's writing."""
    cell = reading.board.layout.cell_named(doubt.cell)
    return bool(reading.board.givens.digits[cell]) or doubt.reason == "clue" or cell in reading.doubtful_clues


def _guess_kind(doubt: Doubt, reading: Reading) -> str:
    """A digit that was read keeps its kind. Only a choice that names the other kind changes that."""
    board = reading.board
    cell = board.layout.cell_named(doubt.cell)
    if board.digits[cell]:
        return "entry" if cell in board.entered else "given"
    if cell in reading.doubtful_entries:
        return "entry"
    # A puzzle with one solution lacks no clue, and a wrong digit that is taken for one would spoil it.
    return "entry" if board.entered and reading.outcome.solution else "given"


def _confirm_walls(layout: Layout, cell: int) -> list[str]:
    """Spell out each wall of a cell as it was read."""
    groups: dict[str, tuple[int, ...]] = {}
    if layout.cages:
        groups["cage"] = next((cage.cells for cage in layout.cages if cell in cage.cells), (cell,))
    if layout.regions or not layout.cages:
        groups["region"] = layout.boxes[layout.box_of[cell]].cells
    return [
        spell_wall(layout.name(cell), layout.name(neighbour), neighbour not in members, group)
        for group, members in groups.items()
        for neighbour in layout.neighbours(cell)
    ]
