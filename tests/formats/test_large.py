"""Typed 12x12s, 16x16s, overlapping grids and wordokus: their spellings, their faults, and writing them out."""

import json
from dataclasses import replace
from functools import cache

import pytest

import sudokulens
from benchmarks.random_puzzles import make_solution
from models.training.synthetic.chance import Chance
from sudokulens import Board, Layout, UnreadableError
from sudokulens.formats.text import parse_text
from sudokulens.formats.writers import FORMAT_NAMES, can_write
from sudokulens.puzzle.figures import FIGURES
from sudokulens.puzzle.solver import solve
from tests.support import PUZZLE, outside_data

LAYOUTS = {
    "12x12": Layout.of_size(12),
    "12x12 with tall boxes": Layout(12, (4, 3), symbols=tuple("123456789ABC")),
    "16x16": Layout.of_size(16),
    "16x16 in letters": Layout(16, (4, 4), symbols=tuple("123456789ABCDEFG")),
    "hexadecimal": Layout(16, (4, 4), symbols=tuple("0123456789abcdef")),
    "A to P": Layout(16, (4, 4), symbols=tuple("ABCDEFGHIJKLMNOP")),
    "wordoku": Layout(symbols=tuple("AGHILMORT")),
    "wordoku with an X": Layout(symbols=tuple("CEILMOPTX")),
    "mirrored twodoku": Layout(origins=((0, 6), (6, 0))),
    **{name: Layout(origins=origins) for name, origins in FIGURES.items()},
}
UNNAMED = Layout(origins=((0, 0), (6, 6), (12, 0), (18, 6)))


@cache
def make_board(layout):
    """Return a board with one solution, and that solution."""
    chance = Chance(str(layout))
    solution = make_solution(layout, chance)
    digits = [digit if chance.happens(0.5) else 0 for digit in solution]
    while ambiguous := solve(layout, digits).ambiguous:
        digits[ambiguous[0]] = solution[ambiguous[0]]
    return Board(tuple(digits), layout=layout), Board(solution, layout=layout)


def list_rows(board, empty, hole):
    layout = board.layout
    return [
        [layout.symbol(digit) or (empty if layout.has_cell_at(row, at) else hole) for at, digit in enumerate(digits)]
        for row, digits in enumerate(board.rows)
    ]


def spell(board, separator=" ", empty=".", hole=None):
    return "\n".join(map(separator.join, list_rows(board, empty, empty if hole is None else hole)))


def list_grids(board):
    return [
        [[board.digits[cell] for cell in grid[at : at + 9]] for at in range(0, 81, 9)] for grid in board.layout.grids
    ]


SPELLINGS = {
    "spaced": spell,
    "with its size and dashes": lambda board: f"{board.layout.height} {board.layout.width}\n{spell(board, empty='-')}",
    "with blank holes": lambda board: spell(board, hole=" "),
    "as a sheet": lambda board: spell(board, ",", ""),
    "as a sheet with spare columns": lambda board: (spell(board, ",") + "\n").replace("\n", ",,\n"),
    "with tabs and CRLF": lambda board: spell(board, "\t").replace("\n", "\r\n"),
    "quoted under a title": lambda board: "Weekend puzzle no. 12\n\n> " + spell(board).replace("\n", "\n> "),
    "as lists": lambda board: json.dumps(list_rows(board, None, None)),
    "as a data set's string": lambda board: json.dumps({"data": {"1": {"problem": spell(board, empty="-")}}}, indent=1),
    "as a Markdown table": lambda board: "\n".join(f"| {' | '.join(row)} |" for row in list_rows(board, " ", " ")),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_spelling_gives_the_same_puzzle(name):
    board, _ = make_board(LAYOUTS[name])
    texts = {spelling: write(board) for spelling, write in SPELLINGS.items()}
    if board.layout.symbol_width == 1:
        texts["as a list of rows"] = json.dumps(spell(board, "").splitlines())
        texts |= {"run together": spell(board, ""), "with holes on one line": spell(board, "").replace("\n", "")}
    if "0" not in board.layout.symbols:
        texts["with zeros"] = spell(board, empty="0", hole=".")
    for spelling, text in texts.items():
        assert Board.parse(text) == board, spelling


def test_holes_with_a_mark_of_their_own_outline_any_figure():
    board, _ = make_board(UNNAMED)
    assert Board.parse(spell(board, "", "0", ".")) == board


def test_a_samurai_may_be_its_five_grids():
    board, solution = make_board(LAYOUTS["samurai"])
    grids = [{"initial": a, "solution": b} for a, b in zip(list_grids(board), list_grids(solution), strict=True)]
    game = {"id": "2026-01-04", "grids": grids, "metadata": {"checksum": "2c81", "tags": ["daily"]}}
    lines = ["".join(str(digit) for row in grid for digit in row) for grid in list_grids(board)]
    for text in (
        json.dumps(game, indent=2),
        json.dumps(list_grids(board)),
        "\n".join([*lines[:2], *lines[3:], lines[2]]),
    ):
        assert sudokulens.solve(text.encode()).solution == solution
    assert Board.parse("".join(lines)) == board
    assert len(list(parse_text(f"{PUZZLE}\n" * 5))) == 5


def test_a_list_may_mix_sizes_and_number_its_rows_and_columns():
    large, samurai = (make_board(LAYOUTS[name])[0] for name in ("16x16", "samurai"))
    numbered = [f"{number} {row}" for number, row in enumerate(spell(large).splitlines(), 1)]
    heading = " ".join(map(str, range(1, 17)))
    classic = spell(Board.parse(PUZZLE))
    text = "\n\n".join(
        [classic, spell(large), spell(samurai), PUZZLE, "\n".join([heading, *numbered]), "Next", classic]
    )
    assert [str(each.board.layout) for each in parse_text(text)] == ["9x9", "16x16", "samurai", "9x9", "16x16", "9x9"]


@pytest.mark.parametrize(("name", "symbol", "called"), [("wordoku", "T", "X"), ("16x16 in letters", "G", "G")])
def test_a_symbol_that_no_clue_shows_is_named_in_a_warning(name, symbol, called):
    text = spell(make_board(LAYOUTS[name])[0]).replace(symbol, ".")
    assert f"is called {called} here" in sudokulens.read(text.encode()).text()


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("16x16", lambda text: text.replace(". ", "", 1), r"Row 1 \(line 1\) has 15 cells; it needs 16"),
        ("16x16", lambda text: text.rpartition("\n")[0], "has 15 rows; it needs 16"),
        ("16x16", lambda text: text + "\n" + text.partition("\n")[0], "has 17 rows; it needs 16"),
        ("16x16", lambda text: text.replace(".", "61", 1), "holds '61', but the others are 1 to 16"),
        ("12x12", lambda text: "\n".join([" ".join(text.split()[:25])] * 25), "is 25x25"),
        ("16x16 in letters", lambda text: "".join(text.split())[1:], "255 cells; .* needs 256"),
        ("samurai", lambda text: text.replace(". ", "", 1), "has 20 cells; it needs 21"),
        ("samurai", lambda text: text[:20] + "5" + text[21:], "a digit stands in a gap"),
        ("wordoku", lambda text: text.replace(".", "Q", 1), "10 different letters.* rarest is Q"),
        ("wordoku", lambda text: text.replace(". ", ". . ", 1), "has 10 cells; it needs 9"),
    ],
)
def test_a_fault_is_named(name, damage, message):
    with pytest.raises(UnreadableError, match=message):
        Board.parse(damage(spell(make_board(LAYOUTS[name])[0])))


@pytest.mark.parametrize("name", ["12x12", "hexadecimal", "wordoku", "twodoku"])
def test_no_damage_crashes_the_parser(name):
    board, chance = make_board(LAYOUTS[name])[0], Chance(name)
    texts = [write(board) for write in SPELLINGS.values()] + [spell(board, "").replace("\n", "")]
    for _ in range(40):
        text = chance.choice(texts)
        start = chance.randrange(len(text))
        stray = "".join(chance.choices('+0xX.#-|,[]"\n 1G', k=chance.randrange(4)))
        assert list(parse_text(text[:start] + stray + text[start + chance.choice([0, 1, 2, 40, 999]) :]))


@pytest.mark.parametrize("text", ["9f86d081884c7d65" * 16, "a fine day\n" * 9, PUZZLE + PUZZLE[:63], "." * 256])
def test_other_text_of_the_same_length_is_no_puzzle(text):
    with pytest.raises(UnreadableError):
        Board.parse(text)


@pytest.mark.parametrize("layout", [*LAYOUTS.values(), UNNAMED], ids=[*LAYOUTS, "unnamed"])
def test_an_export_holds_the_puzzle_or_says_what_it_loses(layout):
    board, solution = make_board(layout)
    first, second = [cell for cell, digit in enumerate(board.digits) if not digit][-2:]
    notes = tuple((1, layout.size) if cell == second else () for cell in layout.cells)
    game = replace(board.with_digit(first, solution.digits[first], entered=True), notes=notes)
    for name in ("json", "table"):
        assert Board.parse(sudokulens.read(game).export(name)) == game
    result = sudokulens.read(board)
    for name in FORMAT_NAMES:
        if not can_write(layout, name):
            with pytest.raises(ValueError, match="cannot hold"):
                result.export(name)
        elif layout != UNNAMED or name in ("sdk", "csv"):
            kept = Board.parse(result.export(name))
            assert kept.digits == board.digits and bool(result.losses(name)) == (kept != board), name
            assert kept == board or name not in ("grid", "sdk", "csv")


def test_a_format_without_room_is_refused_with_the_ones_that_have(cli):
    run = cli("read", make_board(LAYOUTS["samurai"])[0], "--format", "sudokuwiki")
    assert (run.status, run.out) == (2, "") and "cannot hold a samurai puzzle" in run.err and "json" in run.err


@pytest.mark.parametrize("name", ["16x16", "hexadecimal", "wordoku", "samurai"])
def test_a_slip_is_corrected_and_told_in_the_printed_symbols(cli, name):
    board, solution = make_board(LAYOUTS[name])
    layout = board.layout
    cell = max(cell for cell in layout.cells if not board.digits[cell] and solution.digits[cell] == layout.size)
    place, wrong, right = layout.name(cell), layout.symbols[0], layout.symbols[-1]
    run = cli("check", "-", "--set", f"{place}={wrong}:entry", "--reveal", "digits", stdin=spell(board))
    assert run.status == 1 and f"{place} should be {right}, not {wrong}." in run.out
    pasted = sudokulens.check(run.out.encode())
    assert (pasted.givens, pasted.mistakes) == (board, (place,))
    record = cli("read", "-", "--set", f"{place}={wrong}+{right}:notes", "--json", stdin=spell(board)).record
    assert record["notes"] == {place: "1" + "123456789ABCDEFG"[layout.size - 1]}
    assert (record["symbols"], record["origins"]) == (list(layout.symbols), [list(each) for each in layout.origins])
    assert cli("read", "-", "--set", f"{place}=Z", stdin=spell(board)).status == 2


def test_progress_on_a_figure_continues_its_record(cli, tmp_path):
    board, solution = make_board(LAYOUTS["samurai"])
    cell = max(cell for cell, digit in enumerate(board.digits) if not digit)
    (tmp_path / "old.json").write_text(sudokulens.read(board).export("json"))
    later = board.with_digit(cell, solution.digits[cell], entered=False)
    record = cli("check", later, "--since", tmp_path / "old.json", "--json").record
    assert (record["verdict"], record["changed"]) == ("on_track", [board.layout.name(cell)])
    assert cli("check", PUZZLE, "--since", tmp_path / "old.json").status == 2


@pytest.mark.parametrize("name", ["large/urhegyi-16x16-windoku", "overlapping/urhegyi-sohei-windoku"])
def test_a_large_windoku_needs_its_rule(cli, name):
    truth = json.loads(outside_data(f"photos/eval/{name}.json").read_text())
    typed = spell(Board.parse(json.dumps(truth)).givens)
    assert cli("solve", "-", stdin=typed).status == 4
    assert cli("solve", "-", "--rules", "windoku", "--json", stdin=typed).record["solution"] == truth["solution"]


@pytest.mark.parametrize("name", ["12x12", "twodoku"])
def test_every_grid_has_the_diagonals(cli, name):
    board, solution = make_board(LAYOUTS[name].with_rules(["diagonal"]))
    record = cli("solve", "-", "--rules", "diagonal", "--json", stdin=spell(board)).record
    assert (record["solution"], record["rules"]) == (str(solution), ["diagonal"])


@pytest.mark.parametrize(
    "text",
    [
        "4x4:a16_1d12" + "z" * 9 + "n",
        "https://puzz.link/p?sudoku/16/16/g-101jc" + "z" * 12 + "n",
    ],
)
def test_a_link_may_hold_a_16x16(text):
    assert str(Board.parse(text)) == ".G1....C".ljust(256, ".")


@pytest.mark.parametrize("name", ["12x12", "16x16", "samurai"])
def test_published_puzzles_are_proved_unique(name):
    for line in outside_data(f"puzzles/large/{name}.jsonl").read_text().splitlines()[:39]:
        assert str(sudokulens.solve(line.encode()).solution) == json.loads(line)["solution"]


@pytest.mark.parametrize("name", ["12x12", "16x16", "hexadecimal", "wordoku", "sohei"])
def test_a_grid_with_its_candidates_is_read_back(cli, name):
    board, _ = make_board(LAYOUTS[name])
    marked = sudokulens.read(board, candidates=True)
    shown = cli("read", "-", "--candidates", stdin=marked.export("json"))
    assert Board.parse(shown.out) == marked.board and not shown.err


@pytest.mark.parametrize("name", ["12x12", "16x16", "sohei"])
@pytest.mark.parametrize("command", ["check", "solve"])
def test_a_report_is_read_back_whatever_its_key_and_its_rows_hold(cli, name, command):
    _, solution = make_board(LAYOUTS[name])
    first_row = [cell for cell in solution.layout.cells if solution.layout.position(cell)[0] == 0]
    digits = tuple(0 if cell in first_row else digit for cell, digit in enumerate(solution.digits))
    board = replace(solution, digits=digits, entered=frozenset([len(digits) - 1] if command == "check" else []))
    report = cli(command, "-", stdin=sudokulens.read(board).export("json")).out
    assert Board.parse(report).givens == board.givens


@pytest.mark.parametrize("name", ["hodoku", "sudokuwiki", "sudokuexchange"])
def test_a_small_grid_is_refused_by_a_format_whose_program_opens_only_a_9x9(name):
    with pytest.raises(sudokulens.SudokuLensError, match="fpuzzles"):
        sudokulens.read(Board.parse("1..4.4..2..3.3.1")).export(name)
