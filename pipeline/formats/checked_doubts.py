"""Works out which doubts the record of a check stands for, since its list is not always that of the reading.

A check of some cells raises no doubt about the others. A count lists every entry that is hard to read, so that the list
does not tell which look wrong. Only what the record's own verdict and number of mistakes prove is undone here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..puzzle.board import Board
from ..puzzle.doubt import Doubt, merge_doubts
from ..puzzle.solver import solve


def recover_doubts(
    record: Mapping[str, Any], board: Board, listed: tuple[Doubt, ...], hard_to_read: Sequence[Doubt]
) -> tuple[Doubt, ...]:
    """Return the doubts to open a record with, given those that it has `listed`."""
    if "verdict" not in record or not (listed or hard_to_read):
        return listed
    solution = solve(board.layout, board.givens.digits).solution
    if solution is None:
        return listed
    wrong = board.layout.names(cell for cell in board.entered if board.digits[cell] != solution[cell])
    mistakes = record.get("mistakes")
    if mistakes is None and "doubts" in record:
        if record["verdict"] in ("complete", "on_track"):
            # A count gives a doubt about a digit's kind as one about a clue. Any other would have made it unsure.
            listed = tuple(replace(doubt, reason="kind") for doubt in listed if doubt.reason in ("clue", "kind"))
        elif record.get("mistake_count") == len(wrong) and _is_as_photographed(record, board):
            # Every entry that reads as wrong was counted, and a doubtful one never is.
            mistakes = wrong
            listed = tuple(doubt for doubt in listed if doubt.cell not in wrong)
    # An unclear entry that reads as wrong, and that the check has not called so, must not pass for certain.
    unjudged = [doubt for doubt in hard_to_read if doubt.cell in wrong and doubt.cell not in (mistakes or ())]
    if judged := record.get("judged"):
        # Any other cell that is hard to read may have been in doubt.
        unjudged += [doubt for doubt in hard_to_read if doubt.cell not in judged]
    return merge_doubts(board.layout, unjudged, listed)


def _is_as_photographed(record: Mapping[str, Any], board: Board) -> bool:
    """Tell whether a record's digits are still those of its photo. If they were edited, its count proves nothing."""
    return tuple(cell["digit"] for cell in record.get("cells") or ()) == board.digits
