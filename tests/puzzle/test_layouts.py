"""Typed puzzles of other sizes and rules, through the same solver, validator, hints and renderers."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sudokulens
from benchmarks.random_puzzles import remove_spare_clues
from models.training.synthetic.chance import Chance
from sudokulens import Board, Layout, UnreadableError
from sudokulens.outputs.overlays.ruling import list_ruling
from sudokulens.puzzle.solver import SEARCH_BUDGET, find_solutions, solve
from sudokulens.puzzle.sums import narrow_loose
from tests.support import PUZZLE, outside_data

LAYOUTS = {
    "4x4": Layout.of_size(4),
    "6x6": Layout.of_size(6),
    "6x6 with tall boxes": Layout(6, (3, 2)),
    "8x8": Layout.of_size(8),
    "diagonal": Layout(diagonal=True),
    "windoku": Layout(windoku=True),
    "killer": Layout(4, (2, 2), cages=((3, (0, 1)), (7, (2, 3)), (5, (4, 8)), (9, (5, 9, 13)))),
    "jigsaw": Layout(4, regions=(0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3)),
}


@cache
def make_board(name):
    """Return a board with one solution and few clues, and that solution."""
    layout, chance = LAYOUTS[name], Chance(name)
    solution = solve(layout, [] if layout.cages else chance.sample(layout.digits, layout.size)).solutions[0]
    return remove_spare_clues(layout, solution, chance)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_puzzle_is_solved_hinted_drawn_and_saved(name):
    board, solution = make_board(name)
    result = sudokulens.solve(board)
    digits, size = result.solution.digits, board.layout.size
    assert all(sorted(digits[cell] for cell in unit.cells) == [*range(1, size + 1)] for unit in board.layout.units)
    hint = sudokulens.hint(board).hint
    assert solution.digits[board.layout.cell_named(hint.cell)] == hint.digit
    assert result.picture().width > 72 * size and "Rules used" in result.text()
    assert Board.parse(result.export("json")) == board


@pytest.mark.parametrize("name", ["4x4", "6x6", "6x6 with tall boxes", "8x8"])
@pytest.mark.parametrize("format_name", ["line", "grid", "sdk"])
def test_a_small_puzzle_can_be_typed(cli, name, format_name):
    board, solution = make_board(name)
    record = cli("solve", sudokulens.read(board).export(format_name), "--json").record
    assert (record["solution"], record["size"], record["box"]) == (
        str(solution),
        board.layout.size,
        [*board.layout.box],
    )


def test_a_typed_diagonal_puzzle_needs_its_rule(cli):
    board, solution = make_board("diagonal")
    assert cli("solve", board).status == 4
    record = cli("solve", board, "--rules", "diagonal", "--json").record
    assert (record["solution"], record["rules"]) == (str(solution), ["diagonal"])
    assert cli("solve", "-", "--rules", "classic", stdin=json.dumps(record)).status == 4


def test_a_clash_names_its_diagonal(cli):
    assert "The falling diagonal has more than one 7" in cli("7" + "." * 79 + "7", "--rules", "diagonal").out


@pytest.mark.parametrize("option", [["--set", "r7c1=1"], ["--set", "r1c1=7"], ["--rules", "windoku"]])
def test_an_option_that_does_not_suit_the_puzzle(cli, option):
    run = cli(make_board("6x6")[0], *option)
    assert run.status == 2 and "6x6" in run.err


def test_a_scrap_of_a_large_puzzle_is_not_a_small_one():
    with pytest.raises(UnreadableError, match="64 cells"):
        Board.parse(PUZZLE[:64])


def test_a_jigsaw_is_ruled_along_its_regions():
    thick = {(line.start, line.end) for line in list_ruling(LAYOUTS["jigsaw"]).lines if line.style == "thick"}
    assert ((3, 0), (3, 1)) in thick and ((2, 0), (2, 1)) not in thick


@pytest.mark.parametrize("name", ["diagonal", "jigsaw", "windoku", "killer"])
def test_published_variants(name):
    for line in outside_data(f"puzzles/variants/{name}.jsonl").read_text().splitlines()[:20]:
        assert str(sudokulens.solve(line.encode()).solution) == json.loads(line)["solution"]


@given(st.integers(0, 10_000))
def test_a_killer_has_exactly_the_plain_solutions_that_make_its_sums(seed):
    chance, plain = Chance(seed), LAYOUTS["4x4"]
    grids = find_solutions(plain, [], limit=300)
    model, cells = chance.choice(grids), chance.sample(plain.cells, chance.randint(4, 16))
    groups = [cells[start : start + 3] for start in range(0, len(cells), 3)]
    cages = tuple((sum(model[cell] for cell in group) + chance.happens(0.05), tuple(group)) for group in groups)

    def obeys(grid):
        return all(
            sum({grid[cell] for cell in group}) == sum(grid[c] for c in group) == total for total, group in cages
        )

    assert sorted(find_solutions(Layout(4, (2, 2), cages=cages), [], limit=300)) == sorted(filter(obeys, grids))


def test_a_hard_killer_takes_few_guesses():
    line = outside_data("puzzles/variants/killer-hard.jsonl").read_text().splitlines()[9]
    board = Board.parse(line)
    solution = solve(board.layout, board.digits, budget=SEARCH_BUDGET // 200).solution
    assert "".join(map(str, solution)) == json.loads(line)["solution"]


@pytest.mark.parametrize("total", [-1, 19, 10**15])
def test_a_sum_out_of_reach_cannot_be_made_however_far_out_it_is(total):
    assert narrow_loose(total, (0b111111111, 0b111111111)) == ((), ())


def test_a_clash_names_its_cage():
    board = Board((1, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), layout=LAYOUTS["killer"])
    assert "The 3 cage at r1c1 adds up to 4: r1c1 and r1c2." in sudokulens.solve(board).text()


def test_a_search_that_runs_out_of_budget_says_so():
    with pytest.raises(sudokulens.TooLargeError, match="budget"):
        solve(LAYOUTS["diagonal"], [], budget=3)
