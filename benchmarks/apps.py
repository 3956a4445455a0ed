"""Screenshots and photos of real puzzles being played in made-up apps, with their truth."""

import numpy as np

from models.training.synthetic.canvas import make_page
from models.training.synthetic.chance import Chance
from models.training.synthetic.frame import Frame
from models.training.synthetic.games import Game
from models.training.synthetic.grids import Medium, Mix, choose_geometry, draw_game
from models.training.synthetic.newspaper import make_puzzle
from models.training.synthetic.overlays import COVERS
from models.training.synthetic.scenes import take_close_up
from sudokulens.inputs.arrays import Ints, Pixels
from sudokulens.puzzle.layout import CLASSIC

from .truth import Truth

_CELL, _DETAIL = 75, 1.5


def shoot_app(chance: Chance, is_covered: bool) -> tuple[Pixels, Truth]:
    """Return a picture of a game in progress. If it `is_covered`, the truth still has the digits that are hidden."""
    mix = Mix(screens=1, mishaps=0, diagonals=0, foreign=0)
    givens, solution = make_puzzle(chance, round(chance.triangular(22, 50, 28)), symmetric=chance.happens(0.5))
    progress = chance.weighted({0: 1, chance.scale(0.02, 0.15): 3, chance.uniform(0.1, 1): 5, 1: 1})
    is_clue = np.array([mark != "." for mark in givens])
    game = Game.play(chance, np.array(list(solution), int), is_clue, progress, notes=chance.choice((0, 0, 0.3, 1)))
    medium = Medium.random(chance, mix)
    page, frame = (
        make_page(11 * _CELL, 11 * _CELL, medium.paper),
        choose_geometry(chance, Frame(_CELL, _CELL, _CELL), medium),
    )
    labels = draw_game(chance, page, frame, medium, mix, game)
    if is_covered:
        chance.weighted(COVERS)(chance, page, frame, medium.paper, labels)
    notes: dict[str, str] = {}
    for mark in sorted(labels.small, key=lambda mark: mark.symbol):
        notes[CLASSIC.name(mark.cell)] = notes.get(CLASSIC.name(mark.cell), "") + str(mark.symbol)
    truth = Truth(_spell(game.digits * game.clues), _spell(game.digits * game.entered), notes)
    return take_close_up(chance, page, frame, medium, labels, mix, _DETAIL).photo, truth


def _spell(digits: Ints) -> str:
    return "".join(str(digit or ".") for digit in digits.tolist())
