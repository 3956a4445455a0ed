"""Keeps repaired entries out of an answer that may tell no digit. The solution chose them, so they give it away."""

from dataclasses import replace

from ..puzzle.doubt import Doubt, merge_doubts
from ..reading.decoding.reading import Reading
from .question import Question


def withhold_repairs(reading: Reading, question: Question) -> Reading:
    """Return a reading as a question may see it. An entry whose repair is withheld is as it looked, and in doubt."""
    if not question.withholds_repairs or not reading.unrepaired:
        return reading
    # A grid that is solved has no answer left to give away.
    if reading.board.digits == reading.outcome.solution:
        return reading
    board, kinds, layout = reading.board, list(reading.kinds), reading.board.layout
    doubt_of = {doubt.cell: doubt for doubt in reading.unrepaired}
    withheld = [repair for repair in reading.repairs if repair.cell in doubt_of]
    for repair in withheld:
        cell = layout.cell_named(repair.cell)
        board = board.with_digit(cell, repair.from_digit, entered=True)
        kinds[cell] = "entry" if repair.from_digit else repair.from_kind
    doubts = [doubt_of[repair.cell] for repair in withheld]
    raised = {doubt.cell: doubt for doubt in reading.doubts}
    return replace(
        reading,
        board=board,
        kinds=tuple(kinds),
        repairs=tuple(repair for repair in reading.repairs if repair not in withheld),
        doubts=merge_doubts(layout, reading.doubts, [_join_doubts(raised.get(each.cell), each) for each in doubts]),
        hard_to_read=merge_doubts(layout, reading.hard_to_read, doubts),
    )


def _join_doubts(raised: Doubt | None, unrepaired: Doubt) -> Doubt:
    """A doubt that was raised anyway keeps its reason, since the verdict on other cells may hang on it."""
    if raised is None or raised.reason == "kind":
        return unrepaired
    return raised if raised.reason in ("wall", "sum") else replace(unrepaired, reason=raised.reason)
