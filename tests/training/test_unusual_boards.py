"""The reader's less usual examples show what their labels say."""

import numpy as np
import pytest

from models.training.synthetic.canvas import make_page
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content, Labels
from models.training.synthetic.fancy_print import LOOKS, print_fancily
from models.training.synthetic.frame import Frame
from models.training.synthetic.habits import leave_habit
from models.training.synthetic.newspaper import INK, PAPER, plain_player
from sudokulens.reading.recognition.evidence import CellClass
from tests.support import PUZZLE, SOLUTION

CELL = 50
FRAME = Frame(CELL, CELL, CELL)
ENTRIES = "".join(SOLUTION[cell] if clue == "." and cell % 2 else "." for cell, clue in enumerate(PUZZLE))
CONTENT = Content.of(PUZZLE, ENTRIES)


def cut_middles(page, inset):
    cells = page[CELL:-CELL, CELL:-CELL].reshape(9, CELL, 9, CELL, 3).swapaxes(1, 2)
    return cells[:, :, inset:-inset, inset:-inset].reshape(81, -1, 3)


@pytest.mark.parametrize("look", LOOKS)
def test_fancy_print_shows_a_digit_in_the_middle_of_every_clue_s_cell(look):
    page = make_page(11 * CELL, 11 * CELL, PAPER)
    print_fancily(Chance(look), page, FRAME, CONTENT.digits_of(CellClass.PRINT), look, PAPER, INK)
    contrasts = np.ptp(cut_middles(page, 13), axis=1).max(axis=1)
    assert contrasts[CONTENT.cells(CellClass.PRINT)].min() > 40


@pytest.mark.parametrize("habit", ["old notes", "dots", "rings"])
def test_a_habit_marks_some_entries_and_takes_no_digit_s_label(habit):
    chance, page, labels = Chance(habit), make_page(11 * CELL, 11 * CELL, PAPER), Labels(CONTENT)
    leave_habit(chance, page, FRAME, labels, plain_player(chance), habit)
    is_marked = np.ptp(cut_middles(page, 4), axis=1).max(axis=1) > 40
    assert is_marked[CONTENT.cells(CellClass.HANDWRITING)].any()
    assert np.array_equal(labels.digits, CONTENT.digits)
    assert is_marked[labels.classes[:, CellClass.NOTES]].all()
