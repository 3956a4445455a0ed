"""A grid's alphabet is worked out from all its cells, and large, lettered and overlapping grids are read with it."""

from dataclasses import replace

import numpy as np
import pytest

import sudokulens
from benchmarks.scoring import Score
from benchmarks.truth import Truth
from benchmarks.weekend import print_figure
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.newspaper import INK, photograph, plain_player
from models.training.synthetic.typesetting import Type
from sudokulens import Layout
from sudokulens.page.game.evidence import pack_evidence, unpack_evidence
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import find_solutions, solve
from sudokulens.puzzle.symbols import VALUE_CHARACTERS
from sudokulens.reading.recognition.evidence import TURNS, CellClass, Evidence
from sudokulens.reading.recognition.figures import join_grids, split_grids
from sudokulens.reading.recognition.symbols import NUMBERS, SYMBOLS, choose_alphabet, narrow_to_alphabet
from tests.support import PUZZLE, SOLUTION, puzzle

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


def make_game(chance, layout):
    """Return a half-finished puzzle with one solution and one slip."""
    (solution,) = find_solutions(layout, chance.sample(layout.digits, layout.size), 1, 100_000)
    clues = [digit * chance.happens(0.5) for digit in solution]
    while ambiguous := solve(layout, clues).ambiguous:
        clues[ambiguous[0]] = solution[ambiguous[0]]
    entries = [digit * (not clue and chance.happens(0.3)) for digit, clue in zip(solution, clues, strict=True)]
    slip = next(cell for cell, digit in enumerate(entries) if digit)
    entries[slip] = entries[slip] % layout.size + 1
    givens, written, solved = (
        "".join(("." + VALUE_CHARACTERS)[d] for d in each) for each in (clues, entries, solution)
    )
    return Truth(givens, written, known_solution=solved, layout=layout)


def photograph_game(chance, truth):
    content = Content.of(truth.givens, truth.entries)
    page = print_figure(chance, truth.layout, content, Type(colour=INK, height=0.5), plain_player(chance))
    return photograph(chance, page, 64 * truth.layout.height).photo


@pytest.mark.parametrize(
    "layout",
    [
        replace(Layout.of_size(12), symbols=tuple("123456789ABC")),
        Layout.of_size(16),
        replace(CLASSIC, symbols=tuple("ADEGHKMRT")),
        replace(CLASSIC, origins=TWINS),
    ],
    ids=["12x12", "16x16", "wordoku", "two grids"],
)
def test_a_slip_is_named_on_a_photo_with_no_option(layout):
    chance, score = Chance(str(layout)), Score()
    truth = make_game(chance, layout)
    score.add("photo", sudokulens.check(photograph_game(chance, truth)).to_dict(), truth)
    counts = [score.counts[key] for key in ("givens exact", "named", "silently wrong", "false accusations")]
    assert counts == [1, 1, 0, 0], score.failures


def test_a_letter_that_no_clue_shows_is_said_to_be_made_up():
    givens = "".join(mark if mark != "9" else "." for mark in puzzle(0)[1])
    truth = Truth(givens[:50] + "." * 9 + givens[59:], layout=replace(CLASSIC, symbols=tuple("ADEGHKMRT")))
    result = sudokulens.read(photograph_game(Chance("stand-in"), truth))
    assert "".join(result.to_dict()["symbols"]) == "ADEGHKMRX"
    assert any("X stands in" in warning for warning in result.warnings)
