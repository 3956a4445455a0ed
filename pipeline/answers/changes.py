"""Says what has changed since an earlier reading, and no more about right and wrong than the question allows."""

from collections.abc import Iterable
from dataclasses import replace

from ..reading.decoding.reading import Reading
from ..reading.since.earlier import Continuation, find_sure_solution
from .answer import Answer
from .question import Question
from .repairs import withhold_repairs


def add_changes(
    answer: Answer, question: Question, reading: Reading, since: Continuation, held: Iterable[str]
) -> Answer:
    """Add the cells that have changed, the mistakes that are mended, and the earlier corrections that are `held`."""
    # Set against a repair of the earlier photo, a cell that is shown as it looks would stand out as changed.
    earlier = withhold_repairs(since.earlier.reading, question)
    layout, before, now = answer.layout, earlier.board, answer.board
    changed = [cell for cell in layout.cells if before.entries.digits[cell] != now.entries.digits[cell]]
    # A digit that was taken as a clue then and as an entry now, or the reverse, is not the player's doing.
    changed = [cell for cell in sorted({*changed, *since.erased}) if before.digits[cell] != now.digits[cell]]
    # Nor is a change in how the same ink is read, whether by the user or by the reader.
    uncorrected = [cell for cell in changed if since.earlier.may_have_overruled(cell, now.digits[cell])]
    corrected = [
        cell for cell in changed if cell in reading.corrected and since.seen.digits[cell] == before.digits[cell]
    ]
    rivals = {layout.cell_named(doubt.cell): doubt.alternatives for doubt in earlier.hard_to_read}
    looks = {layout.cell_named(repair.cell): repair.from_digit for repair in answer.repaired}
    reread = [
        cell for cell in changed if now.digits[cell] in rivals.get(cell, ()) or looks.get(cell) == before.digits[cell]
    ]
    return replace(
        answer,
        changed=layout.names(changed),
        filled=layout.names(cell for cell in changed if now.digits[cell] and not before.entries.digits[cell]),
        reread=layout.names(reread),
        newly_corrected=layout.names(corrected),
        uncorrected=layout.names(uncorrected),
        mended=_find_mended(answer, reading, since, changed),
        held=layout.names(map(layout.cell_named, held)),
    )


def _find_mended(answer: Answer, reading: Reading, since: Continuation, changed: list[int]) -> tuple[str, ...] | None:
    """To call a cell mended is to judge it. So that is done only by an answer that names the mistakes there."""
    layout, solution = answer.layout, find_sure_solution(reading)
    if answer.mistakes is None:
        return None
    if solution is None:
        return ()
    doubted = {doubt.cell for doubt in (*since.earlier.reading.doubts, *answer.doubts)}
    mended = layout.names(
        cell
        for cell, digit in since.earlier.clear_entries.items()
        if cell in changed and digit != solution[cell] and answer.board.digits[cell] in (0, solution[cell])
    )
    return tuple(name for name in mended if name not in doubted and name in (answer.judged or mended))
