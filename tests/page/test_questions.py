"""The question that the page asks about each kind of doubt, and the answers that it offers."""

from dataclasses import replace

import pytest

import sudokulens
from sudokulens import Board, Doubt, Layout
from sudokulens.page.game.doubts import list_questions
from sudokulens.puzzle.units import Cage
from tests.support import IN_PROGRESS, MISPRINT, PUZZLE


def test_pencil_marks_are_offered_as_the_answer_to_a_doubt():
    board = Board((0,) * 16, notes=((1, 3), *[()] * 15), layout=Layout(4, (2, 2)))
    (question,) = list_questions([Doubt("r1c1", "entry", (3,))], sudokulens.scan(board).reading)
    assert question["choices"][0] == {"label": "Marks 1 3", "set": ["r1c1=13:notes"]}
    assert [choice["label"] for choice in question["choices"][1:]] == ["3", "Empty"]


@pytest.mark.parametrize(
    ("doubt", "choices"),
    [
        (
            Doubt("r1c1", "clue", (4, 0)),
            [["r1c1=1:given"], ["r1c1=1:entry"], ["r1c1=4:given"], ["r1c1=4:entry"], ["r1c1=."]],
        ),
        (Doubt("r1c2", "clue", (2,)), [["r1c2=3:entry"], ["r1c2=3:given"], ["r1c2=2:entry"], ["r1c2=2:given"]]),
        (Doubt("r1c1", "kind"), [["r1c1=1:given"], ["r1c1=1:entry"]]),
        (Doubt("r1c2", "entry", (2,)), [["r1c2=3:entry"], ["r1c2=2:entry"]]),
        (Doubt("r1c1", "sum", (8,)), [["r1c1=3:cage"], ["r1c1=8:cage"]]),
        (Doubt("r1c1", "wall"), [["r1c1-r1c2=open:cage", "r1c1-r2c1=wall:cage"]]),
    ],
)
def test_each_kind_of_doubt_offers_its_own_corrections(doubt, choices):
    board = Board((1, 3, *[0] * 14), frozenset({1}), layout=Layout(4, (2, 2), cages=(Cage(3, (0, 1)),)))
    (question,) = list_questions([doubt], sudokulens.scan(board).reading)
    assert doubt.cell in question["prompt"] and [choice["set"] for choice in question["choices"]] == choices


@pytest.mark.parametrize("reason", ["clue", "kind", "entry", "hidden", "ink"])
@pytest.mark.parametrize("position", [IN_PROGRESS, "+8" + MISPRINT[1:]], ids=["one solution", "several"])
def test_an_answer_about_an_entry_makes_a_clue_only_if_it_says_so(reason, position):
    doubt = Doubt("r1c1", reason, (3, 0))
    (question,) = list_questions([doubt], replace(sudokulens.scan(Board.parse(position)).reading, doubts=(doubt,)))
    assert question["kind"] == "entry" and question["choices"][0]["set"] == ["r1c1=8:entry"]
    for choice in question["choices"]:
        assert choice["set"][0].endswith(":given") == ("clue" in choice["label"].lower())


@pytest.mark.parametrize("reason", ["entry", "ink"])
def test_the_first_writing_in_a_grid_is_taken_for_an_entry(reason):
    doubt = Doubt("r1c1", reason, (8,))
    (question,) = list_questions([doubt], replace(sudokulens.scan(Board.parse(PUZZLE)).reading, doubts=(doubt,)))
    assert question["kind"] == "entry" and question["choices"][1]["set"] == ["r1c1=8:entry"]


@pytest.mark.parametrize("reason", ["clue", "hidden", "ink"])
@pytest.mark.parametrize("tells_entries", [False, True])
@pytest.mark.parametrize(
    ("alternatives", "labels"),
    [
        ((), ["Clue 5", "My 5"]),
        ((3,), ["Clue 5", "My 5", "Clue 3", "My 3"]),
        ((0, 3), ["Clue 5", "My 5", "Empty", "Clue 3", "My 3"]),
        ((3, 6, 0), ["Clue 5", "My 5", "Clue 3", "My 3", "Empty"]),
    ],
)
def test_a_doubtful_clue_is_offered_as_the_players_digit_too(reason, tells_entries, alternatives, labels):
    reading = replace(sudokulens.scan(Board.parse(PUZZLE)).reading, tells_entries=tells_entries)
    (question,) = list_questions([Doubt("r1c3", reason, alternatives)], reading)
    assert [choice["label"] for choice in question["choices"]] == labels
    assert "printed" not in question["prompt"]


def test_a_blank_that_may_hold_a_clue_may_hold_the_players_first_digit():
    (question,) = list_questions([Doubt("r1c1", "clue", (3,))], sudokulens.scan(Board.parse(PUZZLE)).reading)
    assert [choice["label"] for choice in question["choices"]] == ["Empty", "Clue 3", "My 3"]
