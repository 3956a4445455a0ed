"""A grid's alphabet is worked out from all its cells, and a figure's evidence from its grids'."""

import numpy as np
import pytest

from sudokulens.page.game.evidence import pack_evidence, unpack_evidence
from sudokulens.reading.recognition.evidence import TURNS, CellClass, Evidence
from sudokulens.reading.recognition.figures import join_grids, split_grids
from sudokulens.reading.recognition.symbols import NUMBERS, SYMBOLS, choose_alphabet, narrow_to_alphabet
from tests.support import PUZZLE, SOLUTION

from .evidence import seen

TWINS = ((0, 0), (6, 6))


def printed_with(size, shapes):
    """Evidence of a grid whose first cells hold these shapes, three times over. "O0" is as like one as the other."""
    classes, chances = np.full((size * size, len(CellClass)), 1e-9), np.full((size * size, len(SYMBOLS)), 1e-7)
    classes[:, CellClass.EMPTY] = 1
    for cell, shape in enumerate([*shapes] * 3):
        classes[cell, [CellClass.EMPTY, CellClass.PRINT]] = 0, 1
        rivals = [shape] if shape in SYMBOLS else list(shape)
        chances[cell, [SYMBOLS.index(each) for each in rivals]] = 1 / len(rivals)
    return Evidence(classes, chances, np.eye(TURNS)[0], np.zeros(1))


@pytest.mark.parametrize(
    ("size", "shapes", "alphabet"),
    [
        (16, NUMBERS, NUMBERS),
        (16, NUMBERS[3:14], NUMBERS),
        (16, "123456789ABCDEFG", "123456789ABCDEFG"),
        (16, "O123456789ABCDEF", "0123456789ABCDEF"),
        (16, "0l23456789abCdef", "0123456789abcdef"),
        (12, "123456789ABC", "123456789ABC"),
        (9, ["A", "L", "G", "0O", "R", "1Il", "T", "H", "M"], "AGHILMORT"),
    ],
)
def test_the_alphabet_is_the_one_that_explains_every_cell(size, shapes, alphabet):
    evidence = printed_with(size, shapes)
    assert choose_alphabet(evidence) == tuple(alphabet)
    assert narrow_to_alphabet(evidence, tuple(alphabet)).classes[:, CellClass.FOREIGN].max() < 0.01


def test_a_symbol_from_outside_the_alphabet_is_foreign_and_not_the_nearest_inside():
    narrowed = narrow_to_alphabet(printed_with(16, ["7", "W"]), NUMBERS)
    assert narrowed.classes[:2].argmax(axis=1).tolist() == [CellClass.PRINT, CellClass.FOREIGN]


def test_a_word_search_has_no_alphabet():
    evidence = printed_with(9, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    assert narrow_to_alphabet(evidence, choose_alphabet(evidence)).foreign_share > 0.5


def test_a_figures_evidence_is_stored_and_split_up_whole():
    grids = [seen(PUZZLE), seen(SOLUTION)]
    figure = unpack_evidence(pack_evidence(join_grids(grids, TWINS)))
    assert (figure.size, figure.layout.origins, len(figure.classes)) == (9, TWINS, 153)
    first, second = split_grids(figure)
    assert np.array_equal(second.digits, grids[1].digits) and np.array_equal(first.digits[:54], grids[0].digits[:54])
