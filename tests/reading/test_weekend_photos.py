"""Large, lettered and overlapping grids are read and checked from a photo, with no option."""

from dataclasses import replace

import pytest

import sudokulens
from benchmarks.scoring import Score
from benchmarks.truth import Truth
from benchmarks.weekend import print_figure
from models.training.synthetic import letters
from models.training.synthetic.chance import Chance
from models.training.synthetic.content import Content
from models.training.synthetic.newspaper import INK, photograph, plain_player
from models.training.synthetic.typesetting import Type
from sudokulens import Layout
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.puzzle.solver import find_solutions, solve
from sudokulens.puzzle.symbols import VALUE_CHARACTERS
from tests.support import puzzle

TWINS = ((0, 0), (6, 6))


@pytest.fixture(autouse=True)
def write_without_the_machines_fonts(monkeypatch):
    monkeypatch.setattr(letters, "_list_faces", lambda _: [])


def make_game(chance, layout):
    """Return a half-finished puzzle with one solution and four slips."""
    (solution,) = find_solutions(layout, chance.sample(layout.digits, layout.size), 1, 100_000)
    clues = [digit * chance.happens(0.5) for digit in solution]
    while ambiguous := solve(layout, clues).ambiguous:
        clues[ambiguous[0]] = solution[ambiguous[0]]
    entries = [digit * (not clue and chance.happens(0.3)) for digit, clue in zip(solution, clues, strict=True)]
    for slip in [cell for cell, digit in enumerate(entries) if digit][:4]:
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
def test_slips_are_named_on_a_photo_with_no_option(layout):
    chance, score = Chance(str(layout)), Score()
    truth = make_game(chance, layout)
    score.add("photo", sudokulens.check(photograph_game(chance, truth)).to_dict(), truth)
    counts = [score.counts[key] for key in ("givens exact", "missed", "silently wrong", "false accusations")]
    assert counts == [1, 0, 0, 0] and score.counts["named"] >= 3, score.failures


def test_a_letter_that_no_clue_shows_is_said_to_be_made_up():
    givens = "".join(mark if mark != "9" else "." for mark in puzzle(0)[1])
    truth = Truth(givens[:50] + "." * 9 + givens[59:], layout=replace(CLASSIC, symbols=tuple("ADEGHKMRT")))
    result = sudokulens.read(photograph_game(Chance("stand-in"), truth))
    assert "".join(result.to_dict()["symbols"]) == "ADEGHKMRX"
    assert any("X stands in" in warning for warning in result.warnings)
