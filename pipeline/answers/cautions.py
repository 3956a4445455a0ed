"""Chooses what a person should look at before trusting an answer. text/cautions.py has the words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..formats.corrections import spell_digit, spell_notes, spell_sum, spell_wall
from ..puzzle.doubt import Doubt, Reason
from ..puzzle.layout import Layout
from ..reading.decoding.reading import Repair
from ..text import cautions as say
from ..text.message import Message, Template, quote
from .answer import Answer

_FEW = 3
"""More doubts of one kind than this, or more repairs, are not gone through one by one."""


class _Kind(NamedTuple):
    """The reasons that are told together, and the words for a few such doubts and for many."""

    reasons: tuple[Reason, ...]
    few: Template
    many: Template


_KINDS = (
    _Kind(("hidden",), say.HIDDEN, say.MANY_HIDDEN),
    _Kind(("clue", "entry"), say.HARD_TO_READ, say.MANY_HARD_TO_READ),
    _Kind(("ink",), say.STRAY_INK, say.MUCH_STRAY_INK),
    _Kind(("kind",), say.CLUE_OR_ENTRY, say.MANY_CLUES_OR_ENTRIES),
    _Kind(("sum",), say.SUMS, say.MANY_SUMS),
    _Kind(("wall",), say.WALLS, say.MANY_WALLS),
    _Kind(("depends",), say.DEPENDING, say.MANY_DEPENDING),
)


class _Side(NamedTuple):
    """The side between two named cells, and how it was read."""

    cell: str
    neighbour: str
    is_wall: bool


def list_cautions(answer: Answer, in_full: bool = False) -> list[Message]:
    """Return the repairs, a sentence for each kind of doubt, their likely cause, and how to settle them.

    With `in_full`, it also tells every doubtful wall, and the repairs that change nothing for the user.
    """
    messages = describe_repairs(answer, in_full)
    for kind in _KINDS:
        if doubts := [doubt for doubt in answer.doubts if doubt.reason in kind.reasons]:
            messages.append(say.DOUBTFUL(doubts=[_describe_doubts(answer, doubts, kind)]))
    if in_full:
        for side in _list_doubtful_sides(answer):
            template = say.WALL_TAKEN_AS_WALL if side.is_wall else say.WALL_TAKEN_AS_OPEN
            messages.append(template(cells=(side.cell, side.neighbour)))
    if suspects := answer.spoilt_at or _guess_suspect_corrections(answer):
        messages.append(say.CORRECTION_MAY_BE_WRONG(cells=suspects))
    if answer.advice:
        messages.append(quote(answer.advice))
    if corrections := list(_spell_doubts(answer)):
        cells = [doubt.cell for doubt in answer.doubts if doubt.reason != "depends"]
        messages.append(say.CONFIRM(cells=cells, corrections=",".join(corrections)))
    elif answer.cells and answer.puzzle != "unique" and answer.command != "read":
        messages.append(say.SUM_MAY_BE_MISREAD() if answer.cages else say.MAY_BE_MISREAD())
    if answer.has_rival_styles and (example := _spell_doubted_entry(answer)):
        messages.append(say.RIVAL_STYLES(example=example))
    return messages


def describe_repairs(answer: Answer, in_full: bool = False) -> list[Message]:
    """Return one sentence for the repairs that matter to the user, or with `in_full` one for each repair."""
    if in_full:
        return [_describe_repairs([repair], answer.layout) for repair in answer.repaired]
    told = list_notable_repairs(answer)
    return [_describe_repairs(told, answer.layout)] if told else []


def list_notable_repairs(answer: Answer) -> list[Repair]:
    """Return the repairs that the report and the picture point out.

    A doubtful cell is asked about anyway. A change of kind alone matters if it has made a digit a mistake.
    """
    settled = [repair for repair in answer.repaired if repair.cell not in answer.doubtful]
    return [each for each in settled if each.from_digit != each.to_digit or each.cell in (answer.mistakes or ())]


def _guess_suspect_corrections(answer: Answer) -> list[str]:
    """Return the corrected cells that could have spoilt a puzzle by losing or gaining a clue, if they are few."""
    clues = [name for name in answer.corrected if answer.givens.digits[answer.layout.cell_named(name)]]
    suspects = []
    if answer.puzzle == "multiple":
        suspects = [name for name in answer.corrected if name not in clues]
    elif answer.puzzle == "unsolvable":  # A clash has been named with all its cells, and needs no pointer.
        suspects = clues
    return suspects if len(suspects) <= _FEW else []


def _describe_repairs(repairs: Sequence[Repair], layout: Layout) -> Message:
    clauses = [
        say.REPAIR(
            cell=repair.cell,
            seen=_describe_content(layout.symbol(repair.from_digit), repair.from_kind),
            taken=_describe_content(layout.symbol(repair.to_digit), repair.to_kind),
        )
        for repair in repairs
    ]
    if len(repairs) > _FEW:
        clauses = [say.MANY_REPAIRS(cells=[repair.cell for repair in repairs])]
    corrections = ",".join(
        spell_digit(repair.cell, layout.symbol(repair.from_digit), repair.from_kind) for repair in repairs
    )
    return say.REPAIRED(repairs=clauses, corrections=corrections)


def _describe_doubts(answer: Answer, doubts: Sequence[Doubt], kind: _Kind) -> Message:
    if len(doubts) > _FEW:
        return kind.many(count=len(doubts))
    readings = [_describe_reading(answer, doubt) for doubt in doubts]
    return kind.few(cells=[doubt.cell for doubt in doubts], readings=readings)


def _describe_reading(answer: Answer, doubt: Doubt) -> Message:
    if doubt.reason == "sum":
        total = _get_sum(answer, doubt.cell)
        return say.TAKEN_AS(cell=doubt.cell, content=total) if total else say.NOT_READ(cell=doubt.cell)
    if _get_marks(answer, doubt.cell):
        return say.TAKEN_AS(cell=doubt.cell, content=say.PENCIL_MARKS())
    return say.TAKEN_AS(cell=doubt.cell, content=_describe_content(*_get_content(answer, doubt.cell)))


def _describe_content(symbol: str, kind: str) -> Message:
    if not symbol:
        return say.EMPTY()
    return say.GIVEN(digit=symbol) if kind == "given" else say.ENTRY(digit=symbol)


def _spell_doubts(answer: Answer) -> Iterator[str]:
    """Yield the corrections that confirm every doubtful cell, sum and wall as it was read."""
    for doubt in answer.doubts:
        if doubt.reason == "sum":
            yield spell_sum(doubt.cell, _get_sum(answer, doubt.cell))
        elif doubt.reason not in ("wall", "depends"):
            yield _spell_content(answer, doubt.cell)
    for side in _list_doubtful_sides(answer):
        yield spell_wall(side.cell, side.neighbour, side.is_wall)


def _spell_doubted_entry(answer: Answer) -> str | None:
    """Return the correction that makes a doubtful digit the player's, preferring one that was read as theirs."""
    contents = {doubt.cell: _get_content(answer, doubt.cell) for doubt in answer.doubts}
    written = [name for name, (symbol, _) in contents.items() if symbol]
    if not written:
        return None
    name = next((name for name in written if contents[name][1] == "entry"), written[0])
    return spell_digit(name, contents[name][0], "entry")


def _spell_content(answer: Answer, name: str) -> str:
    if marks := _get_marks(answer, name):
        return spell_notes(name, marks, answer.layout)
    return spell_digit(name, *_get_content(answer, name))


def _list_doubtful_sides(answer: Answer) -> Iterator[_Side]:
    """The cells on both sides of a doubtful wall are in doubt, and the first speaks for the two."""
    layout, reasons = answer.layout, {doubt.cell: doubt.reason for doubt in answer.doubts}
    for cell in (layout.cell_named(name) for name, reason in reasons.items() if reason == "wall"):
        for neighbour in layout.neighbours(cell):
            reason = reasons.get(layout.name(neighbour))
            if reason == "sum" or (reason == "wall" and neighbour > cell):
                is_open = any({cell, neighbour} <= set(group.cells) for group in layout.cages or layout.boxes)
                yield _Side(layout.name(cell), layout.name(neighbour), is_wall=not is_open)


def _get_marks(answer: Answer, name: str) -> tuple[int, ...]:
    """Return the pencil marks that were read in a cell, and never its computed candidates."""
    return (answer.written_marks or answer.board.notes)[answer.layout.cell_named(name)]


def _get_content(answer: Answer, name: str) -> tuple[str, str]:
    cell = answer.layout.cell_named(name)
    return answer.layout.symbol(answer.board.digits[cell]), "entry" if cell in answer.board.entered else "given"


def _get_sum(answer: Answer, name: str) -> int | None:
    return next((cage.sum for cage in answer.cages if name in cage.cells), None)
