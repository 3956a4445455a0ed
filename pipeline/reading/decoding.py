"""One grid's evidence -> a reading."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..grid.mesh import Mesh
from ..ocr.reader import Evidence, Seen
from ..rules.board import Board, combined
from ..rules.solver import Digits
from ..rules.units import CELLS, name_of
from .entries import decide_entries
from .givens import decide_givens
from .model import Cell, Correction, Kind, Reading, Repair

_FEWEST_CLUES = 17
"""No puzzle with fewer has a single solution."""
_MOST_CLUES = 45
"""More digits than a setter gives include some of the player's."""
_SURELY = 0.995
"""The probability from which a cell counts as print, or as handwriting, in telling whether there is any print."""
_STRAY_PRINT = 5
"""So few givens beside a puzzle's worth of handwriting are misread handwriting."""
_HIDDEN = 0.25
"""The probability of being covered from which a cell is doubtful, whatever the rules say."""
_PLAIN = 0.9
"""The probability of the solution's digit from which a cell plainly holds it."""
_MAYBE_BENT = 1e-4
"""The probability of print from which a lone entry is doubtful. It is low because grids with one entry are rare."""
_TRACE = 0.01
"""The probability of print or of handwriting from which a corrected cell is taken to be of that kind."""
_CERTAIN = 1e12


def decode(evidence: Evidence, mesh: Mesh, corrections: Sequence[Correction] = ()) -> Reading:
    as_printed = _decoded(evidence, mesh, corrections)
    board = as_printed.board
    surely_printed = int((evidence.kinds[:, Seen.GIVEN] > _SURELY).sum())
    if surely_printed >= _FEWEST_CLUES or not board.entered:
        return as_printed
    # With no print, the handwriting is the puzzle.
    kinds = evidence.kinds.copy()
    kinds[:, Seen.GIVEN], kinds[:, Seen.ENTRY] = evidence.written, 1 / _CERTAIN**3
    copied = _decoded(replace(evidence, kinds=kinds), mesh, corrections)
    copied = replace(copied, tells_entries=bool(copied.board.entered))
    clues, digits = (81 - each.digits.count(0) for each in (board.givens, board))
    if clues <= _STRAY_PRINT or (clues < _FEWEST_CLUES and digits <= _MOST_CLUES and copied.outcome.solution):
        return copied
    # A neat copy passes for print in part. But so would a puzzle that is just begun, so the rest stays in doubt.
    if digits <= _MOST_CLUES and copied.outcome.solution and evidence.kinds[:, Seen.ENTRY].max() < _SURELY:
        rest = board.entered - {correction.cell for correction in corrections}
        return replace(copied, doubtful_givens=copied.doubtful_givens | rest, doubtful_only_in_kind=rest)
    return as_printed


def _decoded(evidence: Evidence, mesh: Mesh, corrections: Sequence[Correction]) -> Reading:
    evidence = _corrected(evidence, corrections)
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
    maybe_clues = _maybe_traced(board) | _maybe_crumpled(board, evidence, solution)
    doubtful = givens.doubtful | (maybe_clues - {correction.cell for correction in corrections})
    right = evidence.written * evidence.digits[CELLS, np.subtract(solution, 1)] if solution else np.zeros(81)
    return Reading(
        board,
        givens.outcome,
        doubtful_givens=doubtful | hidden,
        doubtful_only_in_kind=frozenset(cell for cell in doubtful if right[cell] > _PLAIN),
        rival_solutions=givens.rival_solutions,
        open_entries=entries.open,
        hard_entries=entries.hard,
        repaired=tuple(repaired),
        cells=tuple(cells),
        mesh=mesh,
    )


def _maybe_traced(board: Board) -> frozenset[int]:
    """An entry where an otherwise symmetric layout wants a clue may be one, traced over in pen."""
    givens = board.givens.digits
    missing = frozenset(cell for cell in CELLS if givens[80 - cell] and not givens[cell])
    return missing & board.entered if len(missing) == 1 else frozenset()


def _maybe_crumpled(board: Board, evidence: Evidence, solution: Digits | None) -> frozenset[int]:
    """A grid's only entry, if it fits the puzzle, may be a clue that a crease has bent out of shape."""
    if len(board.entered) != 1 or not solution:
        return frozenset()
    (cell,) = board.entered
    fits = board.digits[cell] == solution[cell]
    return board.entered if fits and evidence.kinds[cell, Seen.GIVEN] > _MAYBE_BENT else frozenset()


def _corrected(evidence: Evidence, corrections: Sequence[Correction]) -> Evidence:
    """A correction is evidence beyond doubt, so the rest of the grid is decided in its light."""
    kinds, digits = evidence.kinds.copy(), evidence.digits.copy()
    for correction in corrections:
        cell = correction.cell
        kind = correction.kind or _kind_at(cell, replace(evidence, kinds=kinds, digits=digits))
        kinds[cell] = digits[cell] = 1 / _CERTAIN
        kinds[cell, Seen[kind.upper()] if correction.digit else Seen.EMPTY] = 1
        digits[cell, correction.digit - 1] = 1
    return replace(evidence, kinds=kinds, digits=digits)


def _kind_at(cell: int, evidence: Evidence) -> Kind:
    """Where the image gives no sign, a digit is the player's if they have begun and the puzzle lacks nothing."""
    given, entry = evidence.kinds[cell, [Seen.GIVEN, Seen.ENTRY]].tolist()
    if max(given, entry) > _TRACE:
        return "entry" if entry > given else "given"
    begun = (evidence.kinds[:, Seen.ENTRY] > _SURELY).any()
    return "entry" if begun and decide_givens(evidence).outcome.solution else "given"
