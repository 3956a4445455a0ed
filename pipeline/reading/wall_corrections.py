"""Refuses a corrected wall that a picture's puzzle has no place for, which would otherwise be ignored."""

from collections.abc import Sequence

from ..errors import MismatchError
from ..puzzle.layout import Layout
from ..text import puzzles as say
from ..text.message import Message
from .decoding.corrections import Correction, WallCorrection
from .decoding.reading import Reading


def refuse_unused_walls(reading: Reading, corrections: Sequence[Correction]) -> None:
    """Raise MismatchError if a reading that was decoded with some corrections could not take one of their walls."""
    # A jigsaw whose regions are misshapen is read with boxes until enough of its walls have been corrected.
    if reading.find_doubted("wall"):
        return
    layout = reading.board.layout
    walls = [each for each in corrections if isinstance(each, WallCorrection)]
    latest = {(frozenset(wall.find_cells(layout)), _is_of_cage(wall, layout)): wall for wall in walls}
    for wall in latest.values():
        if missing := _list_missing_groups(wall, layout):
            raise MismatchError(say.WALL_WITHOUT_GROUPS(cells=(wall.cell, wall.neighbour), groups=missing))


def _is_of_cage(wall: WallCorrection, layout: Layout) -> bool:
    return wall.group == "cage" if wall.group else bool(layout.cages)


def _list_missing_groups(wall: WallCorrection, layout: Layout) -> list[Message]:
    """Name what a puzzle would need to have for a correction to count. One that confirms a box needs nothing."""
    if _is_of_cage(wall, layout):
        return [] if layout.cages else [say.CAGES()]
    cell, neighbour = wall.find_cells(layout)
    parts_boxes = layout.box_of[cell] != layout.box_of[neighbour]
    if layout.regions or parts_boxes == wall.is_wall:
        return []
    return [say.REGIONS()] if wall.group else [say.CAGES(), say.REGIONS()]
