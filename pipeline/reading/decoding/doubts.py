"""The rules that raise doubts. Each has a name, so that a benchmark can switch it off and show what it earns."""

import logging
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Flags
from ...puzzle.doubt import Doubt, Reason
from ...puzzle.layout import Digits
from ..recognition.evidence import CellClass
from .cheapest import MAX_TRUSTED_REPAIR_COST
from .decision import Decision
from .entries import MAX_TIE_ODDS, MIN_MISTAKE_ODDS, is_legible
from .givens import find_unpaired_clues

_logger = logging.getLogger(__name__)

_MAX_HIDDEN = 0.25
"""A cell that is likelier than this to be covered is doubtful, whatever the rules say."""
_MAX_TRACE_OF_COVER = 0.04
_MAX_STRAY = 0.33
_MAX_STRAY_IF_DISMISSED = 0.2
"""A doodle over a digit looks much like a strike or pencil marks, and taking it for those makes an entry vanish."""
_MIN_LEGIBLE_CLUE = 0.6
"""A clue with no digit this likely is unlike what the reader has learnt, so its true digit may be any other."""
_MIN_LEGIBLE_IF_FAULTY = 0.99
"""A puzzle is blamed for having no single solution only if every clue is this clear."""
_MIN_PLAINLY_RIGHT = 0.9
"""A cell plainly holds the solution's digit if that digit is likelier than this."""
_MIN_TRACE_OF_PRINT = 1e-4
"""A lone entry is doubtful from this probability of print. It is low because grids with one entry are rare."""
_MAX_RISK = 0.06
"""The most that a grid's entries may add up to in probability of hiding a slip. One settled tie stays under it."""
_MAX_ALTERNATIVES = 3


def _find_hidden_cells(decision: Decision) -> Iterable[int]:
    """A covered cell may hold a clue or a mistake."""
    return _list_cells(decision.evidence.classes[:, CellClass.HIDDEN] > _MAX_HIDDEN)


def _find_stray_ink(decision: Decision) -> Iterable[int]:
    """Ink that the reading does not explain may have changed it, or may itself be what the player means."""
    evidence = decision.evidence
    is_dismissed = evidence.classes[:, [CellClass.STRUCK, CellClass.NOTES]].sum(axis=1) > 0.5
    most = np.where(is_dismissed, _MAX_STRAY_IF_DISMISSED, _MAX_STRAY)
    return _list_cells(np.maximum(evidence.stray, evidence.classes[:, CellClass.FOREIGN]) > most)


def _find_running_lines(decision: Decision) -> Iterable[int]:
    """A strike stays in its cell. One that has another mark beside it may be a stain or a line across the page."""
    evidence, layout = decision.evidence, decision.board.layout
    struck = evidence.classes[:, CellClass.STRUCK]
    is_marked = (struck + evidence.classes[:, CellClass.HIDDEN] > _MAX_HIDDEN) | (evidence.stray > _MAX_STRAY)
    return [cell for cell in _list_cells(struck > _MAX_HIDDEN) if is_marked[layout.neighbours(cell)].any()]


def _find_illegible_clues(decision: Decision) -> Iterable[int]:
    """One solution does not prove a clue whose digit is a guess."""
    least = _MIN_LEGIBLE_CLUE if decision.givens.outcome.solution else _MIN_LEGIBLE_IF_FAULTY
    return _list_cells((decision.evidence.digits.max(axis=1) < least) & (np.array(decision.givens.digits) > 0))


def _find_lost_clues(decision: Decision) -> Iterable[int]:
    """Where the puzzle lacks a clue, a cell that looks at all covered or crossed out may be that clue."""
    if decision.givens.outcome.standing == "multiple":
        spoilt = decision.evidence.classes[:, [CellClass.HIDDEN, CellClass.STRUCK]].sum(axis=1)
        yield from _list_cells((spoilt > _MAX_TRACE_OF_COVER) & (np.array(decision.givens.digits) == 0))
        if decision.board.layout.cages:  # A killer's few clues have no other print to be compared with.
            yield from decision.board.entered.intersection(decision.givens.outcome.ambiguous)


def _find_rival_clues(decision: Decision) -> Iterable[int]:
    """Another reading of the clues, nearly as likely, also has one solution."""
    for rival, _ in decision.givens.rivals:
        yield from _find_differences(rival, decision.givens.digits)


def _find_far_fetched_repairs(decision: Decision) -> Iterable[int]:
    """A repair that the image barely supports may be mending a misprint."""
    if decision.givens.cost > MAX_TRUSTED_REPAIR_COST:
        repaired = set(_find_differences(decision.givens.likeliest, decision.givens.digits))
        # An app does not misprint, so a digit that cannot be its clue is the player's.
        yield from repaired - decision.board.entered if decision.evidence.is_screen else repaired


def _find_unconfirmed_clues(decision: Decision) -> Iterable[int]:
    """The reader is unsure of a clue, and the rules could not help."""
    return decision.givens.unconfirmed


def _find_traced_clue(decision: Decision) -> Iterable[int]:
    """An entry where an otherwise symmetric layout wants a clue may be one, traced over in pen."""
    givens, layout = decision.givens.digits, decision.board.layout
    missing = set(map(layout.opposite, find_unpaired_clues(layout, givens)))
    return missing & decision.board.entered if len(missing) == 1 else ()


def _find_bent_clue(decision: Decision) -> Iterable[int]:
    """A grid's only entry, if it fits the puzzle, may be a clue that a crease has bent out of shape."""
    board, solution = decision.board, decision.sure_solution
    if len(board.entered) == 1 and solution:
        (cell,) = board.entered
        trace_of_print = decision.evidence.classes[cell, CellClass.PRINT] > _MIN_TRACE_OF_PRINT
        is_symmetric = not find_unpaired_clues(board.layout, decision.givens.digits)
        would_break_symmetry = is_symmetric and board.layout.opposite(cell) != cell
        if trace_of_print and board.digits[cell] == solution[cell] and not would_break_symmetry:
            yield cell


def _find_either_kind(decision: Decision) -> Iterable[int]:
    """Another way of telling the entries from the clues fits nearly as well."""
    return decision.of_either_kind


def _find_doubtful_walls(decision: Decision) -> Iterable[int]:
    """The wall beside a cell could be the other way."""
    return decision.seen.doubtful_walls


def _find_doubtful_sums(decision: Decision) -> Iterable[int]:
    """A cage's sum could be another."""
    return decision.seen.doubtful_sums


def _find_side_effects(decision: Decision) -> Iterable[int]:
    """A correction has made the rules prefer another clue elsewhere, which the user has not vouched for."""
    if decision.uncorrected:
        yield from _find_differences(decision.uncorrected.givens.digits, decision.givens.digits)


def _find_open_entries(decision: Decision) -> Iterable[int]:
    """The image leaves it open whether the player is right."""
    return decision.entries.open


def _find_risky_entries(decision: Decision) -> Iterable[int]:
    """The rules have settled so many near ties that a slip could hide among them."""
    risks = decision.entries.risks
    total = sum(risks.values())
    if total > _MAX_RISK:
        yield from (cell for cell, risk in risks.items() if risk > _MAX_RISK / 10)


class DoubtRule(NamedTuple):
    """`find` gives the cells that the rule doubts, for `reason`."""

    reason: Reason
    find: Callable[[Decision], Iterable[int]]


DOUBT_RULES = {
    "doubtful sum": DoubtRule("sum", _find_doubtful_sums),
    "doubtful wall": DoubtRule("wall", _find_doubtful_walls),
    "hidden cell": DoubtRule("hidden", _find_hidden_cells),
    "stray ink": DoubtRule("ink", _find_stray_ink),
    "running line": DoubtRule("ink", _find_running_lines),
    "illegible clue": DoubtRule("clue", _find_illegible_clues),
    "lost clue": DoubtRule("clue", _find_lost_clues),
    "either kind": DoubtRule("clue", _find_either_kind),
    "rival clue": DoubtRule("clue", _find_rival_clues),
    "far-fetched repair": DoubtRule("clue", _find_far_fetched_repairs),
    "unconfirmed clue": DoubtRule("clue", _find_unconfirmed_clues),
    "traced clue": DoubtRule("clue", _find_traced_clue),
    "bent clue": DoubtRule("clue", _find_bent_clue),
    "side effect": DoubtRule("clue", _find_side_effects),
    "open entry": DoubtRule("entry", _find_open_entries),
    "too much settled": DoubtRule("entry", _find_risky_entries),
}
"""The first rule that doubts a cell gives the reason."""


def raise_doubts(decision: Decision, switched_off: Collection[str] = ()) -> tuple[Doubt, ...]:
    """Run the rules, but for those `switched_off`. What the user has corrected is never in doubt."""
    reasons: dict[int, Reason] = {}
    for name, rule in DOUBT_RULES.items():
        if name in switched_off:
            continue
        cells = set(rule.find(decision))
        if rule.reason not in ("wall", "sum"):
            cells -= decision.corrected
        if cells:
            _logger.debug("The rule %r doubts %s.", name, ", ".join(decision.board.layout.names(cells)))
        for cell in cells:
            only_kind = rule.reason == "clue" and _is_plainly_right(decision, cell)
            reasons.setdefault(cell, "kind" if only_kind else rule.reason)
    return tuple(_describe_doubt(decision, cell, reasons[cell]) for cell in sorted(reasons))


def list_hard_entries(decision: Decision) -> tuple[Doubt, ...]:
    """Return a doubt for every cell without a clue that is hard to read, going by the image alone."""
    reasons: dict[int, Reason] = dict.fromkeys(decision.entries.hard_to_read, "entry")
    reasons |= {cell: "ink" for cell in _find_stray_ink(decision) if not decision.givens.digits[cell]}
    return tuple(_describe_doubt(decision, cell, reasons[cell]) for cell in sorted(reasons.keys() - decision.corrected))


def _describe_doubt(decision: Decision, cell: int, reason: Reason) -> Doubt:
    """Return a doubt with the other readings that the image alone supports."""
    evidence, board = decision.evidence, decision.board
    if reason in ("wall", "sum"):
        return Doubt(board.layout.name(cell), reason, decision.seen.doubtful_sums.get(cell, ()))
    written = float(evidence.written[cell])
    chances = [1 - written, *(written * evidence.digits[cell]).tolist()]
    plausible = [digit for digit, chance in enumerate(chances) if chance * MIN_MISTAKE_ODDS > max(chances)]
    if not board.givens.digits[cell]:
        # A cell is doubted when its right digit is a long shot, so to list the long shots would be to name that digit.
        least = 1 / (1 + MAX_TIE_ODDS) if is_legible(chances) else 1
        plausible = [digit for digit in plausible if not digit or chances[digit] > least]
    others = sorted(set(plausible) - {board.digits[cell]}, key=chances.__getitem__, reverse=True)
    return Doubt(board.layout.name(cell), reason, tuple(others[:_MAX_ALTERNATIVES]))


def _is_plainly_right(decision: Decision, cell: int) -> bool:
    evidence, solution = decision.evidence, decision.sure_solution
    if solution is None:
        return False
    return bool(evidence.written[cell] * evidence.digits[cell, solution[cell] - 1] > _MIN_PLAINLY_RIGHT)


def _list_cells(flags: Flags) -> list[int]:
    return [int(cell) for cell in np.flatnonzero(flags)]


def _find_differences(first: Digits, second: Digits) -> list[int]:
    return [cell for cell, digit in enumerate(first) if digit != second[cell]]
