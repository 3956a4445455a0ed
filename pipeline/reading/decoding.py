"""One grid's evidence -> a reading."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..grid.mesh import Mesh
from ..ocr.reader import Evidence, Seen
from ..rules.board import combined
from ..rules.units import CELLS, name_of
from .entries import decide_entries
from .givens import decide_givens
from .model import Cell, Correction, Kind, Reading, Repair

FEWEST_CLUES = 17
"""No puzzle with fewer has a single solution."""
_STRAY_PRINT = 5
"""So few givens beside a puzzle's worth of handwriting are misread handwriting."""
_HIDDEN = 0.25
"""The probability of being covered from which a cell is doubtful, whatever the rules say."""
_PLAIN = 0.9
"""The probability of the solution's digit from which a cell plainly holds it."""
_CERTAIN = 1e12


def decode(evidence: Evidence, mesh: Mesh, corrections: Sequence[Correction] = ()) -> Reading:
    as_printed = _decoded(_corrected(evidence, corrections), mesh)
    printed = sum(map(bool, as_printed.board.givens.digits))
    if printed >= FEWEST_CLUES or len(as_printed.board.entered) <= printed:
        return as_printed
    # With no print, the handwriting is the puzzle.
    kinds = evidence.kinds.copy()
    kinds[:, Seen.GIVEN], kinds[:, Seen.ENTRY] = evidence.written, 1 / _CERTAIN**3
    copied = _decoded(_corrected(replace(evidence, kinds=kinds), corrections), mesh)
    if copied.outcome.solution or printed <= _STRAY_PRINT:
        return replace(copied, tells_entries=bool(copied.board.entered))
    return as_printed


def _decoded(evidence: Evidence, mesh: Mesh) -> Reading:
    givens = decide_givens(evidence)
    entries = decide_entries(evidence, givens.digits, givens.outcome.solution)
    board = combined(givens.digits, entries.digits)
    has_notes = (evidence.kinds[:, Seen.NOTES] > evidence.kinds[:, Seen.EMPTY]).tolist()

    def kind_of(cell: int, given: int, entry: int) -> Kind:
        return "given" if given else "entry" if entry else "notes" if has_notes[cell] else "empty"

    first_entries = (
        decide_entries(evidence, givens.first, None).first if givens.first != givens.digits else entries.first
    )
    cells, repaired = [], []
    for cell, confidence, (x, y) in zip(CELLS, evidence.confidence.tolist(), mesh.centres.tolist(), strict=True):
        first = givens.first[cell] or first_entries[cell]
        first_kind = kind_of(cell, givens.first[cell], first_entries[cell])
        kind = kind_of(cell, givens.digits[cell], entries.digits[cell])
        if (first, first_kind) != (board.digits[cell], kind):
            repaired.append(Repair(name_of(cell), first, board.digits[cell], first_kind, kind))
        cells.append(Cell(board.digits[cell], kind, round(confidence, 4), (round(x, 1), round(y, 1))))

    hidden = frozenset(np.flatnonzero(evidence.kinds[:, Seen.OTHER] > _HIDDEN).tolist())
    solution = None if givens.rival_solutions else givens.outcome.solution
    right = evidence.written * evidence.digits[CELLS, np.subtract(solution, 1)] if solution else np.zeros(81)
    return Reading(
        board,
        givens.outcome,
        doubtful_givens=givens.doubtful | hidden,
        doubtful_only_in_kind=frozenset(cell for cell in givens.doubtful if right[cell] > _PLAIN),
        rival_solutions=givens.rival_solutions,
        open_entries=entries.open,
        hard_entries=entries.hard,
        repaired=tuple(repaired),
        cells=tuple(cells),
        mesh=mesh,
    )


def _corrected(evidence: Evidence, corrections: Sequence[Correction]) -> Evidence:
    """A correction is evidence beyond doubt, so the rest of the grid is decided in its light."""
    kinds, digits = evidence.kinds.copy(), evidence.digits.copy()
    for correction in corrections:
        cell = correction.cell
        # A cell read as blank becomes an entry only if there was at least a trace of handwriting in it.
        handwritten = evidence.kinds[cell, Seen.ENTRY] > max(evidence.kinds[cell, Seen.GIVEN], 0.01)
        kind = correction.kind or ("entry" if handwritten else "given")
        kinds[cell] = digits[cell] = 1 / _CERTAIN
        kinds[cell, Seen[kind.upper()] if correction.digit else Seen.EMPTY] = 1
        digits[cell, correction.digit - 1] = 1
    return replace(evidence, kinds=kinds, digits=digits)
