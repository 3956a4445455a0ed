"""Carries the user's corrections of sums and walls to a later reading, and tells of a layout that is not carried."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...formats.corrections import spell_sum, spell_wall
from ...puzzle.layout import Layout
from ...puzzle.names import Rule
from ...text import findings
from ...text import puzzles as say
from ...text.message import Message
from ..decoding.corrections import Correction, LayoutCorrection, SumCorrection, WallCorrection, drop_superseded
from .earlier import Continuation

_MAX_NAMED = 6


def parse_layout_corrections(texts: Iterable[str], layout: Layout) -> list[Correction]:
    """Read the corrections that a record keeps. One that is damaged is left out, since the puzzle is whole anyway."""
    corrections = []
    for text in texts:
        with suppress(ValueError):
            correction = Correction.parse(text)
            layout.cell_named(correction.cell)
            if isinstance(correction, WallCorrection):
                correction.find_cells(layout)
            corrections.append(correction)
    return corrections


def keep_layout_corrections(corrections: Iterable[Correction], layout: Layout) -> tuple[LayoutCorrection, ...]:
    """Return the latest correction of each sum and wall that a layout has a place for. Each wall names its kind."""
    kind = "cage" if layout.cages else "region"
    named = (
        replace(each, group=each.group or kind) if isinstance(each, WallCorrection) else each for each in corrections
    )
    return tuple(
        each
        for each in drop_superseded(named)
        if isinstance(each, LayoutCorrection)
        and (layout.cages or (isinstance(each, WallCorrection) and each.group == "region"))
    )


def spell_layout_correction(correction: LayoutCorrection) -> str:
    """Spell a correction as `--set` takes it."""
    if isinstance(correction, SumCorrection):
        return spell_sum(correction.cell, correction.total)
    return spell_wall(correction.cell, correction.neighbour, correction.is_wall, correction.group)


def describe_dropped_layout(
    since: Continuation, now: Layout, rules: Sequence[Rule] | None, corrections: Sequence[Correction]
) -> list[Message]:
    """Tell of earlier rules, sums or walls that were not in doubt, and that the later reading has replaced unasked."""
    before = since.earlier.board.layout
    if since.layout:
        return []
    if before.rules != now.rules:
        return [say.EARLIER_RULES_DROPPED(rules=",".join(before.rules) or "classic")] if rules is None else []
    excused = set(since.earlier.reading.find_doubted("wall", "sum"))
    for correction in corrections:
        if isinstance(correction, WallCorrection):
            excused.update(correction.find_cells(before))
        elif isinstance(correction, SumCorrection):
            excused.add(before.cell_named(correction.cell))
    regions = {box.cells for box in now.boxes}
    lost = [cage.cells for cage in before.cages if cage not in now.cages]
    lost += [box.cells for box in before.boxes if before.regions and box.cells not in regions]
    cells = before.names({group[0] for group in lost if excused.isdisjoint(group)})
    if not cells:
        return []
    where = findings.MANY_CELLS(count=len(cells)) if len(cells) > _MAX_NAMED else findings.LISTED_CELLS(cells=cells)
    return [say.EARLIER_WALLS_DROPPED(where=where)]
