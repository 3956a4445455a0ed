"""Tells whether a later reading is of the same puzzle as an earlier one, and which of its clues and rules are known."""

from dataclasses import replace

from ...puzzle.board import is_crowded
from ...puzzle.doubt import Doubt, merge_doubts
from ...puzzle.layout import Layout
from ..decoding.reading import Reading
from .earlier import Continuation, Earlier, find_sure_solution
from .layouts import keep_layout_corrections

_MIN_SHARE_SEEN = 0.5
"""So many of the clues, or of the cages, must be seen again. The rest may be covered or scribbled over."""
_MAX_DIFFERING = 0.25
"""For each clue that is seen again, so many may plainly differ. Two puzzles agree in one cell of nine by chance."""
_MIN_CLEAR = 0.9
"""From this confidence, the ink of a cell contradicts whatever else the cell was thought to hold."""


def is_same_puzzle(earlier: Earlier, later: Reading) -> bool:
    """Tell whether a reading, which was made without the earlier one, is of the same puzzle."""
    before, now = earlier.board.layout, later.board.layout
    if not before.has_shape_of(now):
        return False
    clues, differing = earlier.sure_clues, _find_differing_clues(earlier, later)
    solutions = earlier.sure_solution, find_sure_solution(later)
    if all(solutions) and solutions[0] != solutions[1] and (differing or before != now):
        return False
    seen_again = sum(later.board.digits[cell] == digit for cell, digit in clues.items())
    if before.cages and now.cages:
        sums, later_sums = ({(cage.cells[0], cage.total) for cage in each.cages} for each in (before, now))
        shared = len(sums & later_sums)
        return shared >= _MIN_SHARE_SEEN * len(sums) and len(differing) <= _MAX_DIFFERING * (shared + seen_again)
    if not before.cages and _has_same_few_clues(earlier, later):
        return True
    # A puzzle with one solution shows all its digits but one, so fewer clues than that are too few to know it by.
    needed = max(_MIN_SHARE_SEEN * len(clues), before.size - 1)
    return seen_again >= needed and len(differing) <= _MAX_DIFFERING * seen_again


def carry_puzzle(earlier: Earlier, later: Reading) -> Continuation:
    """Return the clues and rules that a later reading of the same puzzle takes over."""
    layout, clues = earlier.board.layout, earlier.sure_clues
    is_proper = earlier.reading.outcome.solution is not None
    if not is_proper and find_sure_solution(later):
        # Something was misread then that is read well now.
        clues = {cell: digit for cell, digit in clues.items() if cell in earlier.corrected_cells}
    differing = [cell for cell in _find_differing_clues(earlier, later) if cell in clues]
    disputed, erased = [cell for cell in differing if later.board.digits[cell]], []
    if _may_have_entries_among_clues(earlier, later):
        erased = [cell for cell in differing if not later.board.digits[cell]]
    unprinted: frozenset[int] = frozenset()
    if is_proper:
        blanks = frozenset(cell for cell, digit in enumerate(earlier.board.givens.digits) if not digit)
        unprinted = blanks - earlier.reading.find_doubted("clue", "kind", "hidden", "ink")
    carried = _choose_layout(earlier, later)
    # A later text has sums and walls of its own, which stand as they are written.
    corrections = earlier.corrected_layout if carried or later.kinds else ()
    since = Continuation(
        earlier,
        later.board,
        carried,
        {cell: digit for cell, digit in clues.items() if cell not in disputed + erased},
        unprinted,
        frozenset(erased),
        held_layout=keep_layout_corrections(corrections, carried or later.board.layout),
        disputes=tuple(Doubt(layout.name(cell), "clue", (clues[cell],)) for cell in disputed),
    )
    return replace(since, disputes=merge_doubts(layout, _list_open_kinds(since, later), since.disputes))


def _list_open_kinds(since: Continuation, later: Reading) -> list[Doubt]:
    """Return a doubt for each digit of which neither picture can tell whether it is a clue."""
    if not later.kinds:
        return []
    doubts = {
        later.board.layout.cell_named(each.cell): each for each in later.doubts if each.reason in ("kind", "clue")
    }
    return [doubts[cell] for cell in since.list_undecided() if cell in doubts]


def _has_same_few_clues(earlier: Earlier, later: Reading) -> bool:
    """Tell whether a later reading has just the few clues of an earlier one, and most of its entries.

    That is all that is left of a killer which was read without its cages. A blank text is no such killer.
    """
    board, givens = later.board, earlier.board.givens.digits
    if sum(map(bool, givens)) >= board.layout.size - 1 or not (any(givens) or earlier.reading.tells_entries):
        return False
    clues = {cell for cell in board.layout.cells if givens[cell] or board.givens.digits[cell]}
    clues -= earlier.reading.doubtful_clues | later.doubtful_clues | earlier.corrected_cells
    if any(earlier.board.digits[cell] != board.digits[cell] for cell in clues):
        return False
    entries = earlier.clear_entries
    return sum(board.digits[cell] == digit for cell, digit in entries.items()) >= _MIN_SHARE_SEEN * len(entries)


def _may_have_entries_among_clues(earlier: Earlier, later: Reading) -> bool:
    """Tell whether the player's digits may have passed for clues, as in a copy in one pen or an app with one style."""
    is_mixed_picture = bool(later.kinds) and not later.tells_entries
    return is_mixed_picture or is_crowded(earlier.board.givens.digits)


def _find_differing_clues(earlier: Earlier, later: Reading) -> list[int]:
    """Return the clues in whose place there is plainly another digit, or bare paper. The user's word is not doubted."""
    excused = earlier.corrected_cells | later.find_doubted("hidden", "ink")
    differing = []
    for cell, digit in earlier.sure_clues.items():
        is_clear = not later.confidences or later.confidences[cell] >= _MIN_CLEAR
        is_scribbled_on = bool(later.kinds) and later.kinds[cell] == "notes"
        if later.board.digits[cell] != digit and is_clear and not is_scribbled_on and cell not in excused:
            differing.append(cell)
    return differing


def _choose_layout(earlier: Earlier, later: Reading) -> Layout | None:
    layout = earlier.board.layout
    if earlier.reading.find_doubted("wall", "sum"):
        return None
    shows_no_more = not later.outcome.solution and set(later.board.layout.rules) <= set(layout.rules)
    return layout if earlier.reading.outcome.solution or shows_no_more else None
