"""What is believed of a puzzle and its player before the picture is seen, and the one level at which to ask.

A *cost* is the natural logarithm of how much less likely something is: 2.3 is ten times, and 4.6 a hundred.
"""

import math
from functools import cache

import numpy as np

from ...inputs.arrays import Flags, Floats
from ...puzzle.board import MAX_CLUE_SHARE, MIN_CLUE_SHARE
from ...puzzle.layout import Digits, Layout
from ...puzzle.symbols import Symbols

ASKING_LEVEL = 0.14
"""A cell is doubtful if it is likelier than this to hold something else than the user is told. On the calibrating
trials of `benchmarks.trust`, 0.1 asks more and prevents no error."""
ACCUSATION_HARM, KIND_HARM = 0.5, 0.8
"""Two errors count as these shares of any other: a false accusation, which leads the player to the very cell, and a
right digit that is taken for the wrong kind, which changes no verdict."""
MENDING_HARM = 8.0
"""To take a wrong digit for the right one counts as this many errors. It hides the slip, and gives the answer away.
On the calibrating trials, 3 still misses a slip."""
HIDES_SOMETHING_ELSE = 0.4
"""How often a cell that is covered or scribbled on holds something other than what can be made out in it."""
MIN_SUPPORT = 0.12
"""The ink supports a reading that has this probability, which is more than a blot leaves each of nine digits. The rules
never choose, and no doubt ever offers, an entry with less."""

FAULT_COST = math.log(250)
"""How rare it is for a printed puzzle to have no single solution, through a misprint or a rule that was not seen."""
APP_FAULT_COST = 12.0
"""The same for an app, which does not misprint."""
UNFORESEEN_MISREADING_COST = math.log(500 * 250)
"""In about one photo of 500, the reader is sure of a clue and wrong. The truth is one of some 250 other readings."""
TRACED_CLUE = 3e-4
"""The share of handwritten digits that are clues, traced over in pen or bent out of shape by a crease."""
TRACED_CLUE_IN_KILLER = 0.02
"""The same in a killer, whose few clues have no other print to be compared with."""
CLUE_ODDS_IN_KILLER = 0.1
"""A killer in progress has about one clue to ten entries, and the reader takes the two kinds as equally likely."""
FIRST_ENTRY_COST, _MANY_ENTRIES = math.log(6), 12
"""On paper, people who write one digit write others. So a few entries may well be specks, or clues that look odd. The
cost of the first is paid back by the next so many."""

SLIP_RATES = np.array([0.01, 0.05, 0.25])
SLIP_RATE_SHARES = np.array([0.6, 0.35, 0.05])
"""The share of a grid's entries that are wrong, and the share of grids with each rate. One slip leads to others."""
MEAN_SLIP_RATE = SLIP_RATES @ SLIP_RATE_SHARES
WRONG_TURN_COST = math.log(20 * 50)
"""One player in twenty builds on a slip, such as a bad guess or a cage added up wrongly, and it is one of some fifty
that were possible. The wrong entries that follow repeat no digit, and cost nothing more."""
_LOOK_ALIKES = ({"1", "7"}, {"2", "7"}, {"4", "9"}, {"3", "8"}, {"5", "6"})
_LOOK_ALIKE_ODDS, _ALLOWED_ODDS = 2.5, 1.5
"""How much likelier a slip is into a digit that looks like the right one, and into one that no clue rules out."""
_ODD_FILLING_COST = math.log(20)
"""A killer's player fills the last cell of a cage at once, since the sum gives it, and for the same reason a setter
seldom does. One in twenty of either may do otherwise."""
RIGHT_DIGIT_IN_BLANK, RIGHT_DIGIT_IN_UNKNOWN = 1 / 3, 0.4
"""How often a mark that is no entry looks most like the right digit: a rubbing or a candidate; an overwriting."""

_SYMMETRIES = ((0.58, 0.0005), (0.02, 0.05))
"""Most setters place clues in half-turn symmetry, and a few make exceptions. Each pair is a share of puzzles, and the
share of opposite cells that do not match in them. The training puzzles have two exceptions in 2,800 pairs."""
_SPARSE_COST, _CROWDED_COST, _FULL_COST = 7.0, 1.5, 5.0
"""The costs of too few clues, of just too many, and of a clue in every cell, as in a printed solution."""


def measure_pattern_cost(layout: Layout, is_clue: Flags, is_covered: Flags, vagueness: float = 0) -> float:
    """Return the cost of the places of some clues, against that of a usual number scattered at random.

    A cell that is covered or scribbled on may hide a clue, so it says nothing of the one opposite. Vague styles allow
    many patterns, of which one may be symmetric by chance, so their `vagueness` is taken off what symmetry gains.
    """
    share = np.count_nonzero(is_clue) / len(is_clue)
    if share < MIN_CLUE_SHARE:
        # A killer needs no clue at all, and so few of them show no symmetry.
        return 0 if layout.cages or layout.rules else _SPARSE_COST
    is_seen = ~(is_covered | is_covered[::-1])
    pairs, unmatched = np.count_nonzero(is_seen) // 2, np.count_nonzero(is_seen & (is_clue != is_clue[::-1])) // 2
    by_chance = max(2 * share * (1 - share), 1e-9)
    odds = 1 - sum(puzzles for puzzles, _ in _SYMMETRIES)
    for puzzles, rate in _SYMMETRIES:
        fit = (rate / by_chance) ** unmatched * ((1 - rate) / (1 - by_chance)) ** (pairs - unmatched)
        odds += puzzles * fit * math.exp(-vagueness)
    if share <= MAX_CLUE_SHARE:
        return -math.log(odds)
    return -math.log(odds) + float(np.interp(share, (MAX_CLUE_SHARE, 1), (_CROWDED_COST, _FULL_COST)))


def measure_entry_count_cost(count: int) -> float:
    """Return the cost of a grid on paper having so many entries, against its having none."""
    if count == 0:
        return 0
    return FIRST_ENTRY_COST * max(1 - (count - 1) / _MANY_ENTRIES, 0)


def measure_cage_filling_cost(layout: Layout, is_clue: Flags, is_filled: Flags) -> float:
    """Return the cost of entries that leave cages one cell short, as scattered clues do, and of clues that fill cages.

    Each such cage but the first costs 1, unless a cage of the other sort makes up for it.
    """
    scattered_entries = -_count_lead_of_full_cages(layout, is_filled & ~is_clue, is_filled)
    gathered_clues = _count_lead_of_full_cages(layout, is_clue, is_clue)
    return sum(min(max(cages - 1, 0), _ODD_FILLING_COST) for cages in (scattered_entries, gathered_clues))


def _count_lead_of_full_cages(layout: Layout, is_counted: Flags, is_filled: Flags) -> int:
    """Return how many more cages are full than are one cell short, of those that have a counted cell."""
    cages = [list(cage.cells) for cage in layout.cages if len(cage.cells) > 1]
    blanks = [int((~is_filled[cells]).sum()) for cells in cages if is_counted[cells].any()]
    return blanks.count(0) - blanks.count(1)


def predict_entries(layout: Layout, givens: Digits, solution: Digits) -> Floats:
    """Return (slip rates, cells, digits): the probability of each digit, in each cell that the player has filled."""
    is_right = np.array(solution)[:, None] == np.array(layout.digits)
    alike = _tabulate_look_alikes(layout.symbols)
    allowed = np.full(is_right.shape, _ALLOWED_ODDS)
    for cell, digit in enumerate(givens):
        if digit:
            allowed[list(layout.peers[cell]), digit - 1] = 1
    slips = alike[np.array(solution) - 1] * allowed * ~is_right
    rates = SLIP_RATES[:, None, None]
    return np.asarray((1 - rates) * is_right + rates * slips / slips.sum(axis=1, keepdims=True))


@cache
def _tabulate_look_alikes(symbols: Symbols) -> Floats:
    is_alike = [[{first, second} in _LOOK_ALIKES for second in symbols] for first in symbols]
    return np.where(is_alike, _LOOK_ALIKE_ODDS, 1.0)
