"""What is drawn for training is what its labels say."""

import numpy as np
import pytest

from models.training import boards
from models.training.reader_data import make_example
from models.training.synthetic.borrowing import turn_entries_to_notes
from models.training.synthetic.canvas import make_page
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content, Labels
from models.training.synthetic.faces import PLAIN_FACE, find_face, printed
from models.training.synthetic.frame import Frame
from models.training.synthetic.hands import drawn_script
from models.training.synthetic.newspaper import PAPER, plain_player
from models.training.synthetic.sheen import add_sheen
from models.training.synthetic.typesetting import Type
from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.symbols import SYMBOLS

FRAME = Frame(48, 48, 48)


def draw_played_page(chance):
    page, content = make_page(11 * FRAME.cell, 11 * FRAME.cell, PAPER), Content.random(chance, 81, 1, 0, 0.3)
    Type().draw(chance, page, FRAME, content.digits_of(CellClass.PRINT))
    plain_player(chance).draw(chance, page, FRAME, content)
    return page, Labels(content)


def measure_ink(page):
    return FRAME.measure_cover(np.maximum(PAPER[1] - page[..., 1].astype(float), 0))


@pytest.mark.parametrize("seed", range(3))
def test_a_sheen_pales_entries_without_wiping_any_out_and_leaves_the_clues(seed):
    chance = Chance(seed)
    page, labels = draw_played_page(chance)
    before = measure_ink(page)
    add_sheen(chance, page, FRAME, labels)
    left = measure_ink(page) / before
    assert 0.1 < left[labels.list_entries()].min() < 0.8
    assert left[labels.classes[:, CellClass.PRINT]].min() == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_borrowed_pencil_marks_lie_where_they_are_labelled_and_cleared_cells_are_bare(seed):
    chance = Chance(seed)
    page, labels = draw_played_page(chance)
    turn_entries_to_notes(chance, page, FRAME, labels, tallest=0.4)
    noted = np.flatnonzero(labels.classes[:, CellClass.NOTES]).tolist()
    assert noted and {mark.cell for mark in labels.small} == set(noted)
    for _, x, y, _, _ in labels.small:
        assert page[round(y) - 4 : round(y) + 5, round(x) - 4 : round(x) + 5, 1].min() < PAPER[1] - 25
    assert measure_ink(page)[labels.classes[:, CellClass.EMPTY]].max() < 2


def test_two_figures_by_hand_are_pencil_marks_and_no_entry_where_only_digits_are_expected():
    example = make_example(Chance(0), drawn_script, [], {"practice": 1}, wear=0)
    entries = np.flatnonzero(example.classes[:, CellClass.HANDWRITING] & (example.digits > 0))
    example.digits[entries[0]] = SYMBOLS.index("16") + 1
    pair, digit = example.expect_digits().classes[entries[:2]]
    assert pair[CellClass.NOTES] and not pair[CellClass.HANDWRITING]
    assert digit[CellClass.HANDWRITING] and not digit[CellClass.NOTES]


def test_a_letter_that_a_font_lacks_is_left_to_the_plain_face():
    if not (face := find_face("DejaVuSans.ttf")):
        pytest.skip("DejaVu Sans is not installed.")
    assert np.array_equal(printed(face, "数", 30), printed(PLAIN_FACE, "数", 30))
    assert not np.array_equal(printed(face, "C", 30), printed(PLAIN_FACE, "C", 30))


@pytest.mark.parametrize("seed", range(8))
def test_nothing_shows_through_what_covers_a_real_photo(seed, monkeypatch):
    def cover_all(chance, page, frame, cell, labels):
        page[:] = 120
        covers.append(cell)

    chance, covers = Chance(seed), []
    monkeypatch.setattr(boards, "MISHAPS", {cover_all: 1})
    monkeypatch.setattr(boards, "develop", lambda chance, page, *_, **__: page)
    monkeypatch.setattr(boards, "add_glare", lambda chance, page, *_: page)
    real = boards.RealBoard(*draw_played_page(chance), is_unplayed=False)
    while not covers:
        picture = boards.rephotograph(chance, real, drawn_script, wear=1)
    assert np.ptp(picture.photo) == 0
