"""A text with a rule that is not known is never judged without it, unless the user says so."""

import json
import pickle

import pytest

import sudokulens
from sudokulens import Board
from sudokulens.errors import UnknownRulesError
from tests.formats.test_variant_formats import FORUM_KILLER, GIVENS, GRID, WIKI, WINDOWS, ZEROS, fpuzzles
from tests.support import MISPRINT, PUZZLE, SOLUTION, outside_data, rows_of


def with_keys(grid, cells, **keys):
    return [[cell | keys if (r, c) in cells else cell for c, cell in enumerate(row)] for r, row in enumerate(grid)]


OPEN = [*GRID[:5], *[[{}] * 9] * 4]
"""This has several solutions as a classic."""
GREY = {"c": "#A8A8A8"}
TEXTS = {
    "'antiknight' and 'thermometer'": fpuzzles(thermometer=[{"lines": [["R1C1", "R1C2"]]}], antiknight=True),
    "one diagonal without the other": fpuzzles(**{"diagonal+": True}),
    "extra regions": fpuzzles(extraregion=WINDOWS[:3]),
    "a cage without a sum": fpuzzles(killercage=[{"cells": ["R1C1", "R5C5"]}, {"cells": ["R9C1"], "value": "<5"}]),
    "marks drawn on its grid (circle)": fpuzzles(circle=[{"cells": ["R1C1", "R1C2"]}]),
    "givenPencilMarks": fpuzzles(grid=with_keys(GRID, [(0, 0)], givenPencilMarks=[1, 8])),
    "outside every region": fpuzzles(grid=with_keys(GRID, [(0, 0)], region=None)),
    "shaded cells": fpuzzles(grid=with_keys(OPEN, [(8, 8)], **GREY)),
    "Knights differ": fpuzzles(grid=OPEN, ruleset="Knights differ."),
    "Colour Sudoku": f"{WIKI}ColourSudoku.aspx?bd={ZEROS}",
    "3x3:w:k:": f"3x3:w:k:{FORUM_KILLER}",
    "'cages'": json.dumps({"grid": Board(GIVENS).rows, "cages": [{"sum": 3}]}),
    "'antiKnight' and 'thermos'": json.dumps({"grid": PUZZLE, "antiKnight": True, "thermos": [[0, 1, 2, 3]]}),
    "'antiking'": json.dumps({"givens": PUZZLE, "antiking": True}),
    "'zipperLines'": json.dumps({"grid": MISPRINT, "zipperLines": [[0, 1, 2]]}),
    "'renban'": json.dumps({"grid": MISPRINT, "title": "Renban 12"}),
    "'anti-knight'": "\n".join(["Anti-knight sudoku", *rows_of(MISPRINT)]),
    "'kropki'": "\n".join([*rows_of(MISPRINT), "Today's Kropki"]),
    "'thermo'": f"{MISPRINT} # thermo, hard",
    "'sandwich'": "\n".join(["#D Sandwich", "[Puzzle]", *rows_of(MISPRINT)]),
    "a link that may hold": f"From https://sudokupad.app/abc123\n{MISPRINT}",
    "its row does not hold": f"source,page,grid,givens,puzzle,duplicate_of\na.pdf,1,1,{'.' * 81},unique,",
    "changed the rules": "https://puzz.link/p?sudoku/v:/4/4/1h4g41h14g4h1",
    "question marks": "https://puzz.link/p?sudoku/4/4/1.g4g41h14g4h1",
}


@pytest.mark.parametrize("seen", TEXTS)
def test_a_rule_that_is_not_known_is_refused_with_a_remedy_that_works(cli, seen):
    run = cli("check", "-", stdin=TEXTS[seen])
    rules = "killer" if ":k:" in seen else "classic"
    assert (run.status, run.out) == (5, "") and seen in run.err and f"use --rules {rules}." in run.err
    (warning,) = cli("read", "-", "--json", "--rules", rules, stdin=TEXTS[seen]).record["warnings"]
    assert seen in warning
    with pytest.raises(UnknownRulesError) as raised:
        Board.parse(TEXTS[seen])
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.message.word("terminal") in run.err and "--" not in str(error)


def test_a_correction_does_not_lift_the_refusal(cli):
    assert cli("check", "-", "--set", "r9c9=1:entry", stdin=TEXTS["shaded cells"]).status == 5


@pytest.mark.parametrize(
    ("keys", "seen"),
    [({"grid": with_keys(GRID, [(0, 0)], **GREY)}, "shaded cells"), ({"ruleset": "Have fun!"}, "Have fun!")],
)
def test_what_a_proper_puzzle_does_not_need_is_only_mentioned(keys, seen):
    result = sudokulens.solve(fpuzzles(**keys).encode())
    assert (str(result.solution), result.exit_status) == (SOLUTION, 0) and seen in result.text()


def test_what_only_shows_a_known_rule_is_not_mentioned():
    windows = [(row, column) for row in (1, 2, 3, 5, 6, 7) for column in (1, 2, 3, 5, 6, 7)]
    for keys in (
        {"grid": with_keys(OPEN, windows, **GREY), "extraregion": WINDOWS},
        {"grid": with_keys(OPEN, windows, c="#ffffff")},
        {"grid": OPEN, "ruleset": "Normal sudoku rules apply."},
    ):
        assert not sudokulens.read(fpuzzles(**keys).encode()).warnings


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"grid": PUZZLE, "antiknight": False, "thermos": [], "moves": 0, "theme": "dark", "state": "new"}),
        json.dumps({"grid": MISPRINT, "id": 7, "title": "Monday", "difficulty": "hard"}),
        "\n".join(["Is there a variant of the X-wing or a skyscraper here?", *rows_of(PUZZLE)]),
        "\n".join(["Making no headway, and thinking hard", *rows_of(MISPRINT)]),
        f"source,page,grid,givens,puzzle,duplicate_of\na.pdf,1,1,{MISPRINT},multiple,",
    ],
)
def test_ordinary_keys_and_titles_are_not_mentioned(text):
    assert not sudokulens.read(text.encode()).warnings


def test_a_title_over_a_proper_puzzle_is_only_mentioned():
    assert "'anti-knight'" in sudokulens.solve(f"Anti-knight\n{PUZZLE}".encode()).warnings[0]


def test_a_heading_gives_its_list_a_known_rule_that_the_clues_need():
    givens = "..1...2....23....44........5.3....6..1......5..6..........78.......9.....7...1.9."
    results = sudokulens.read_all(f"Sudoku X\nNo. 1\n{givens}\nNo. 2\n{givens}".encode())
    assert [(result.board.layout.rules, result.warnings) for result in results] == [(("diagonal",), ())] * 2


@pytest.mark.parametrize("name", ["table", "json"])
def test_a_rule_that_was_left_out_is_not_forgotten(cli, name):
    saved = cli("read", "-", "--rules", "classic", "--format", name, stdin=TEXTS["'anti-knight'"]).out
    (warning,) = sudokulens.check(saved.encode()).warnings
    assert "'anti-knight'" in warning


def test_a_refused_puzzle_costs_no_other_of_its_list(cli):
    run = cli("solve", "-", stdin=f"{TEXTS['extra regions']}\n{ZEROS}")
    assert run.status == 5 and SOLUTION in run.out and "unknown rules" in run.err.splitlines()[-1]


def test_the_published_shaded_link():
    result = sudokulens.solve(outside_data("faults/files/fpuzzles-shaded.txt"))
    assert result.puzzle == "unique" and "shaded cells" in result.text()
