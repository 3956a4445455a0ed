import numpy as np
import pytest

from models.training.synthetic import overlays
from models.training.synthetic.canvas import make_page
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content, Labels
from models.training.synthetic.frame import Frame
from models.training.synthetic.games import Game
from models.training.synthetic.grids import Medium, Mix, draw_game
from sudokulens.reading.recognition.evidence import CellClass

PAPER = (250, 250, 250)


@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (6, 6), (9, 9), (12, 12), (16, 16), (7, 10), (11, 3)])
def test_an_app_of_any_shape_has_a_right_answer_for_every_cell(rows, columns):
    mix = Mix(screens=1, mishaps=0.5, foreign=0)
    for seed in range(6):
        chance = Chance(f"{rows} {seed}")
        medium, side = Medium.random(chance, mix), (max(rows, columns) + 2) * 20
        frame = Frame(20, 20, 20, rows, columns)
        game = Game.random(chance, frame, notes=0.5, has_cages=False)
        labels = draw_game(chance, make_page(side, side, medium.paper), frame, medium, mix, game)
        assert labels.classes.any(axis=1).all()
        assert np.array_equal(labels.digits > 0, labels.classes[:, CellClass.PRINT])


@pytest.mark.parametrize("seed", range(5))
def test_the_cells_under_a_keypad_are_labelled_hidden_and_hold_no_digit(seed):
    frame, labels = Frame(30, 30, 30), Labels(Content.of("5" * 81))
    overlays.pop_up_keypad(Chance(seed), make_page(330, 330, PAPER), frame, PAPER, labels)
    hidden = ~labels.classes[:, CellClass.PRINT]
    assert 0 < hidden.sum() < 40
    assert labels.classes[hidden, CellClass.HIDDEN].all()
    assert not labels.digits[hidden].any()


def test_a_chain_is_drawn_over_digits_without_taking_their_labels():
    page, labels = make_page(330, 330, PAPER), Labels(Content.of("5" * 81))
    overlays.draw_chain(Chance(1), page, Frame(30, 30, 30), labels)
    assert (page != 250).any()
    assert labels.classes[:, CellClass.PRINT].all()
