"""Killers without a single clue, on paper. Nothing but their cages tells them apart."""

from dataclasses import replace
from functools import cache

import sudokulens
from benchmarks.filming import film
from models.training.synthetic.chance import Chance
from models.training.synthetic.newspaper import plain_player
from models.training.synthetic.variant_pages import print_variant
from sudokulens import Board
from sudokulens.puzzle.units import Cage
from tests.support import ROOT

SIDE = 720


def cage_the_clues(board):
    """Return a killer's layout with each cage that has a clue broken into single cells, so that it needs no clue."""
    solution, cages = sudokulens.solve(board).solution.digits, []
    for cage in board.layout.cages:
        has_clue = any(board.digits[cell] for cell in cage.cells)
        cages += [Cage(solution[cell], (cell,)) for cell in cage.cells] if has_clue else [cage]
    return replace(board.layout, cages=tuple(cages))


FIRST = cage_the_clues(Board.parse((ROOT / "sample_images" / "killer.json").read_text("utf-8")))
OTHER_SUMS = replace(FIRST, cages=tuple(Cage(10 * len(cells) - total, cells) for total, cells in FIRST.cages))
"""The first, with each digit taken from ten."""
NEAR_TWIN = replace(FIRST, cages=(*(cage for cage in FIRST.cages if cage.cells[0] not in (7, 8)), Cage(9, (7, 8))))
"""The first, with two cages joined."""


@cache
def film_killer(layout):
    """Return the frames of a clip. Every killer lies in the same place, and is filmed along the same path."""
    chance = Chance("killer page")
    page = print_variant(chance, Board(layout=layout), plain_player(chance), varied=False)
    return [frame for frame, _ in film(Chance("path"), page.photo, page.crossings[0], 12, side=SIDE)]
