"""What an app's styles say about which digits are the player's, and what the number of clues says.

The network offers ways to part the digits in two, and the odds that each part is the player's. Each becomes a
*parting*: a cost, and each digit's chance of being an entry. The search for clues then weighs the partings by the
rules, since the clues alone have one solution, are often symmetric, and are seldom many more than that solution needs.
"""

import math
from typing import NamedTuple

import numpy as np

from ...inputs.arrays import Flags, Floats
from ...puzzle.extensions import list_extensions
from ...puzzle.layout import CLASSIC, Digits, Layout
from ...puzzle.solver import solve
from ..recognition.evidence import CellClass, Evidence, sigmoid

_MIN_MEANING = 1e-3
"""However sure the network is of which style is the player's, the rules may overrule it at these odds. A split
other than its likeliest is tried only if it has better ones."""
_CLUELESS_KILLER_ODDS = 0.15
"""The odds that a killer's digits are all entries when they all look like clues. They are just too small to raise a
question alone, so the cages that the digits fill decide."""
_STYLES_OFF_SCREEN = 0.1
"""Typeset entries are this much rarer in a grid that does not look like an app's."""
_MISPARTED, _STILL_ENTRIES = 0.01, 0.4
"""How often the network parts the digits by something other than whose they are, and the share of its entries that
then are entries after all."""
_UNMARKED_ENTRY = 0.002
"""A highlight can hide an entry's style, so any clue in an app keeps this chance of being the player's. It lets the
rules single out a digit that does not fit, and is too small to cast doubt on one that does."""
_MAX_VAGUENESS = math.log(2) / 2
"""Parting a digit by the toss of a coin costs log 2. A split that is nearer to that than to certainty has found no
second style. It would only raise a question about every digit, which the picture could not answer."""
_HALF_GIVEN, _FALLING_SHARE, _MAX_RARITY = 0.5, 0.084, 14.0
"""Of random sets of a full 9x9's digits, 0.5% have one solution at 30 digits, 15% at 36, 60% at 45 and 97% at 60. The
cost of that chance grows by a factor of e with each `_FALLING_SHARE` of the cells, and is 1 when half are given."""
_MINIMAL_ODDS = 4.0
"""Setters of hard puzzles take clues away until none can be spared. Such a set is about this much likelier to be all
of the clues than to be what is left when one has been overlooked."""


class Parting(NamedTuple):
    """Each cell's chance that its digit is the player's, under one meaning of the styles, and its `cost`."""

    entered: Floats
    cost: float

    @property
    def vagueness(self) -> float:
        """The cost of its likeliest way to part the digits, which is 0 if it leaves no digit in doubt."""
        return -float(np.log(np.maximum(self.entered, 1 - self.entered)).sum())


def list_partings(evidence: Evidence, is_typeset: Flags) -> list[Parting]:
    """Return the partings of the digits. The first takes all print for clues, and the others one style each."""
    assert evidence.style_split is not None and evidence.style_meanings is not None
    splits, written = np.atleast_2d(evidence.style_split), evidence.written > 0.5
    meanings = _weigh_meanings(evidence, evidence.style_meanings)
    likeliest_split = meanings[:-1].reshape(2, -1).sum(axis=0).argmax()
    # The first parting is a blend of every way in which all the digits can turn out to be clues.
    blend, partings = [(float(meanings[-1]), np.zeros(len(written)))], []
    for index, (log_odds, probability) in enumerate(zip([*splits, *-splits], meanings[:-1].tolist(), strict=True)):
        entered = sigmoid(log_odds) * written
        if not (entered[is_typeset] > 0.5).any():
            blend.append((probability, entered))
            continue
        parting = Parting(entered, -math.log(max(probability, _MIN_MEANING)))
        is_vague = parting.vagueness > _MAX_VAGUENESS * np.count_nonzero(written)
        if is_vague or _are_of_extra_units(entered > 0.5, written, evidence.layout):
            blend.append((probability, np.zeros(len(written))))
            continue
        blend.append((_MISPARTED * probability, _STILL_ENTRIES * entered))
        if probability > _MIN_MEANING or index % len(splits) == likeliest_split:
            partings.append(parting)
    total = sum(weight for weight, _ in blend)
    all_clues = Parting(np.sum([weight / total * entered for weight, entered in blend], axis=0), -math.log(total))
    if evidence.sums is not None and evidence.is_screen:
        # A killer needs no clue, which the network does not know. So a lone style may be the player's.
        partings.append(Parting(written.astype(float), all_clues.cost - math.log(_CLUELESS_KILLER_ODDS)))
    unmarked = _UNMARKED_ENTRY * evidence.screen[0] * written
    return [Parting(np.maximum(entered, unmarked), cost) for entered, cost in (all_clues, *partings)]


def _are_of_extra_units(is_entered: Flags, is_written: Flags, layout: Layout) -> bool:
    """Tell whether some digits are just those of the diagonals or the windows, whose shade is then their only style."""
    if np.count_nonzero(is_entered) <= layout.size // 2:
        return False
    shaded = ([cell for unit in each.extra_units for cell in unit.cells] for each in list_extensions(layout))
    return any(np.array_equal(is_entered, is_written & np.isin(layout.cells, cells)) for cells in shaded)


def _weigh_meanings(evidence: Evidence, by_network: Floats) -> Floats:
    """Return the probability that each part of the digits is the player's, and last that all the print is clues."""
    on_paper = 1 - float(evidence.screen[0])
    meanings = by_network.copy()
    meanings[:-1] *= 1 - on_paper + on_paper * _STYLES_OFF_SCREEN
    meanings /= meanings.sum()
    # Whoever has written a row's worth of digits on paper has typed none. To the network, handwriting is only a
    # second style, which some odd print may share.
    by_hand = on_paper * min(evidence.classes[:, CellClass.HANDWRITING].sum() / evidence.size, 1)
    meanings *= 1 - by_hand
    meanings[-1] += by_hand
    return meanings


def measure_rarity(share: float, size: int) -> float:
    """Return the cost of digits that were picked by chance, in a share of a grid's cells, having just one solution.

    A setter's clues always have one. So the fewer digits of one style have it, the surer it is that they are the clues.
    """
    in_9x9 = min(math.exp((_HALF_GIVEN - share) / _FALLING_SHARE), _MAX_RARITY)
    # Every part of a grid must be settled, so the cost grows with its cells. Random halves of a full 16x16 have one
    # solution 3% of the time, against 30% in a 9x9. Grids that overlap settle each other, so they count as one.
    return in_9x9 * (size / CLASSIC.size) ** 2


def measure_minimality(layout: Layout, givens: Digits) -> float:
    """Return how much it speaks for a proper 9x9 puzzle that it needs every one of its clues, or 0 if it does not."""
    if layout != CLASSIC:
        return 0
    without_one = ((*givens[:cell], 0, *givens[cell + 1 :]) for cell, digit in enumerate(givens) if digit)
    return 0 if any(solve(layout, each).solution for each in without_one) else math.log(_MINIMAL_ODDS)
