"""The state of a game in a made-up sudoku app."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from sudokulens.inputs.arrays import Flags, Floats, Ints
from sudokulens.reading.recognition.evidence import CellClass

from .chance import Chance
from .content import Content
from .frame import Frame


@dataclass(frozen=True)
class Game:
    """The digits on the screen, which of them the player `entered`, and which of those are `wrong`."""

    digits: Ints
    entered: Flags
    wrong: Flags
    noted: Flags
    checks_moves: bool = False
    """Whether entries have no style of their own, and show only by being marked right or wrong."""

    @classmethod
    def random(cls, chance: Chance, frame: Frame, notes: float, has_cages: bool) -> Game:
        """Make a game at any stage. `notes` is the share of its blank cells that have pencil marks."""
        share = chance.triangular(0.2, 0.6, 0.33) if chance.happens(0.88) else chance.uniform(0.5, 0.92)
        clues = chance.arrays.random(frame.count) < (chance.choice((0, 0.1, share)) if has_cages else share)
        progress = chance.weighted({0: 1.2, chance.scale(0.015, 0.15): 3, chance.uniform(0.1, 1): 5, 0.9: 1, 1: 1})
        return cls.play(chance, _fill_grid(chance, frame), clues, progress, notes)

    @classmethod
    def play(cls, chance: Chance, solution: Ints, clues: Flags, progress: float, notes: float) -> Game:
        """Fill in the share `progress` of a puzzle's blank cells, with a few slips or with none."""
        entered = ~clues & (_order_moves(chance, solution) < progress)
        wrong = np.zeros(len(clues), bool)
        wrong[chance.arrays.permutation(np.flatnonzero(entered))[: chance.choice((0, 0, 1, 1, 2, 3))]] = True
        highest = solution.max()
        slips = (solution + chance.arrays.integers(0, highest - 1, len(clues))) % highest + 1
        digits = np.where(wrong, slips, solution) * (clues | entered)
        game = cls(digits, entered, wrong, (digits == 0) & (chance.arrays.random(len(clues)) < notes))
        return game.lock_right_entries(chance) if chance.happens(0.08) else game

    def lock_right_entries(self, chance: Chance) -> Game:
        """Return the game as an app shows it that turns each right entry into a clue, but for the last few."""
        latest = chance.arrays.permutation(np.flatnonzero(self.entered))[: chance.choice((0, 0, 1, 2))]
        return replace(self, entered=self.wrong | np.isin(np.arange(len(self.wrong)), latest), checks_moves=True)

    @property
    def clues(self) -> Flags:
        return np.asarray((self.digits > 0) & ~self.entered)

    @property
    def content(self) -> Content:
        kinds = np.select([self.digits > 0, self.noted], [CellClass.PRINT, CellClass.NOTES], CellClass.EMPTY)
        return Content(kinds, self.digits)


def _order_moves(chance: Chance, solution: Ints) -> Floats:
    """Return when each cell is filled, from 0 to 1. Players often work on one corner, or on one digit."""
    # The finder's scenes have oblong grids too. Their cells are laid out as if in the next larger square.
    side = math.ceil(math.sqrt(len(solution)))
    by_place = chance.field(side, side, 4).ravel()[: len(solution)] * chance.choice((0, 1, 3))
    by_digit = chance.arrays.normal(0, chance.choice((0, 0, 1.5)), solution.max() + 1)[solution]
    delays = chance.arrays.normal(0, 1, len(solution)) + by_place + by_digit
    return np.asarray(delays.argsort().argsort() / len(solution))


def _fill_grid(chance: Chance, frame: Frame) -> Ints:
    """Return a full grid. Only the digits 1 to 9 are drawn, so a larger grid has some of them twice in a unit."""
    height, width = frame.box
    row, column = np.divmod(np.arange(frame.count), frame.columns)
    names = np.array(chance.sample(range(1, 10), 9) * 2)
    return np.asarray(names[(row % height * width + row // height + column) % frame.rows])
