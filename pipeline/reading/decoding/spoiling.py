"""Finds the corrections that have cost a puzzle its one solution, and keeps the blame off the picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...puzzle.doubt import Doubt, merge_doubts
from .corrections import Correction, LayoutCorrection, WallCorrection, drop_superseded, find_overruled
from .reading import Reading

Decoder = Callable[[Sequence[Correction]], Reading]


def blame_corrections(reading: Reading, corrections: Sequence[Correction], decode: Decoder) -> Reading:
    """Name the corrections that have spoilt a reading with no single solution, if it had one without them."""
    sound = decode(())
    if not sound.outcome.solution and len(corrections) > 1 and isinstance(corrections[-1], LayoutCorrection):
        sound = decode(corrections[:-1])  # The others may have mended the puzzle.
    if not sound.outcome.solution:
        return reading
    corrections = drop_superseded(corrections)
    spoilt_at = find_overruled(sound.board, reading.board, corrections)
    if sound.board.layout.regions and not reading.board.layout.regions and reading.find_doubted("wall"):
        reading = _keep_regions(sound, corrections, decode)
    elif any(isinstance(each, LayoutCorrection) for each in corrections):
        # The least sure walls and sums are asked about for want of a solution, and the correction explains that.
        cleared = sound.board.layout.names(reading.find_doubted("wall", "sum") - sound.find_doubted("wall", "sum"))
        reading = replace(reading, doubts=tuple(doubt for doubt in reading.doubts if doubt.cell not in cleared))
    return replace(reading, spoilt_at=spoilt_at)


def _keep_regions(sound: Reading, corrections: Sequence[Correction], decode: Decoder) -> Reading:
    """Return the jigsaw as it was, with a doubt at each corrected wall that leaves it no regions of the right size."""
    layout = sound.board.layout
    walls = [each for each in corrections if isinstance(each, WallCorrection) and not each.agrees_with(layout)]
    reading = decode([each for each in corrections if each not in walls])
    doubts = [Doubt(name, "wall") for wall in walls for name in (wall.cell, wall.neighbour)]
    return replace(reading, doubts=merge_doubts(layout, reading.doubts, doubts), rival_solutions=None)
