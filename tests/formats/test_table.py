"""A table holds whole puzzles, and gives them back after a spreadsheet has saved it."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

import sudokulens
from sudokulens import Board, Layout, UnreadableError
from sudokulens.formats.text import parse_text
from tests.formats.test_variant_formats import GIVENS, JIGSAW, KILLER
from tests.support import CONFLICT, IN_PROGRESS, MISPRINT, PUZZLE, SOLUTION, digits, posix_only, run_cli, shot

GAME = replace(Board.parse(IN_PROGRESS), notes=tuple((1, 7) if cell == 4 else () for cell in range(81)))
BOARDS = [
    GAME,
    Board(GIVENS, layout=KILLER),
    Board(
        tuple(digits(SOLUTION)),
        frozenset(range(81)),
        layout=Layout(cages=[(d, (c,)) for c, d in enumerate(digits(SOLUTION))]),
    ),
    Board(GIVENS, layout=JIGSAW),
    Board(GIVENS, layout=Layout(diagonal=True, windoku=True)),
    Board((1, 2, 3, 4, 5) + (0,) * 31, layout=Layout(6, (3, 2))),
]
DOUBTS = [{"cell": "r1c3", "reason": "clue", "alternatives": [6, 0]}]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """The file's name has characters that would be commas and quotes if they were made plain."""
    path = tmp_path_factory.mktemp("table") / "a\uff0c\u201cb [[1]].json"
    path.write_text("\n".join(sudokulens.read(board).export("json") for board in BOARDS))
    return run_cli("read", path, "--format", "table", "--jobs", "1").out


def resave(table, change=lambda rows: rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(change(list(csv.reader(io.StringIO(table)))))
    return text.getvalue()


def with_field(table, column, value):
    header, *rows = csv.reader(io.StringIO(table))
    rows[0][header.index(column)] = value
    return resave(table, lambda _: [header, *rows])


SAVINGS = {
    "as written": lambda table: table,
    "with semicolons": lambda table: resave(table, delimiter=";"),
    "with tabs": lambda table: resave(table, delimiter="\t"),
    "all quoted, after a byte order mark": lambda table: "\ufeff" + resave(table, quoting=csv.QUOTE_ALL),
    "with its columns moved": lambda table: resave(table, lambda rows: [row[3:] + row[:3] for row in rows]),
    "with a title and a total": lambda table: f"My book,,,\n,,,\n{table},,,\nTotal,6,,\n",
    "with a column of remarks": lambda table: resave(
        table, lambda rows: [["to\ndo", *r] if n else ["x", *r] for n, r in enumerate(rows)]
    ),
    "by R": lambda table: resave(table, lambda rows: [[field or "NA" for field in row] for row in rows]),
    "with decimals": lambda table: table.replace(",9,", ",9.0,"),
    "with its header repeated": lambda table: resave(table, lambda rows: [*rows[:3], rows[0], *rows[3:]]),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_a_table_gives_back_whole_puzzles(table, name):
    assert [item.board for item in parse_text(SAVINGS[name](table))] == BOARDS


def test_no_field_of_a_puzzle_could_be_taken_for_a_number(table):
    for row in csv.DictReader(io.StringIO(table)):
        assert all(row[name][:1] in ("", "r") for name in ("cages", "entries", "notes", "doubtful", "doubts"))
        assert row["duplicate_of"] == ""


def test_a_table_is_solved_checked_and_printed(table, cli):
    Path("t.csv").write_text("".join(table.splitlines(keepends=True)[:3]), "utf-8")
    solved = cli("solve", "t.csv", "--json").records
    assert [(record["rules"], record["solution"]) for record in solved] == [([], SOLUTION), (["killer"], SOLUTION)]
    assert cli("check", "t.csv", "--json").records[0]["mistakes"] == ["r9c9"]
    assert cli("print", "t.csv", "-o", "t.pdf").status == 0
    assert (
        "a cage adds up"
        in "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("t.pdf")).lower()
    )


def test_a_table_keeps_its_doubts_until_they_are_cleared(cli):
    record = {"givens": PUZZLE, "doubtful": ["r1c3"], "doubts": DOUBTS}
    table = cli("read", "-", "--format", "table", stdin=json.dumps(record)).out
    run = cli("solve", "-", "--json", stdin=table)
    assert (run.status, run.record["doubts"]) == (3, DOUBTS)
    assert cli("solve", "-", stdin=with_field(table, "doubtful", "")).status == 0


def test_an_input_that_failed_has_a_row_and_fails_again(cli):
    table = cli("read", "gone.jpg", PUZZLE, "--format", "table", "--jobs", "1").out
    failed, fine = csv.DictReader(io.StringIO(table))
    assert (failed["source"], failed["givens"], failed["error"], fine["error"]) == ("gone.jpg", "", "unreadable", "")
    run = cli("solve", "-", stdin=table)
    assert run.status == 6 and SOLUTION in run.out and "unknown rules" not in run.err
    assert "Line 2 holds no puzzle: gone.jpg could not be read" in run.err and failed["message"] in run.err
    (result,) = sudokulens.read_all(table.encode())
    assert result.warnings[0].startswith("A puzzle was left out. Line 2 ")


def test_a_table_without_rows_says_so(table):
    with pytest.raises(UnreadableError, match="no row with a puzzle"):
        Board.parse(table.splitlines()[0])


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("rules", "killer", "no `regions` or `cages`"),
        ("rules", "antiknight", "antiknight"),
        ("cages", "r1c1+r1c2", "spelled like r1c1+r1c2=8"),
        ("entries", "r0c1=5", "'r0c1' is not a cell"),
        ("size", "09-Jan", "not a number"),
        ("givens", "", "has 0 cells"),
        ("givens", "5,34679E+80", "turned into a number"),
    ],
)
def test_a_damaged_row_is_named_and_costs_no_other(table, column, value, message):
    fault, *others = parse_text(with_field(table, column, value))
    assert isinstance(fault, UnreadableError) and str(fault).startswith("Line 2 ") and message in str(fault)
    assert [item.board for item in others] == BOARDS[1:]


def test_a_quote_that_is_never_closed_does_not_swallow_rows_silently(table):
    header, _, rows = table.partition("\n")
    assert isinstance(list(parse_text(f'{header}\n"{rows}'))[-1], UnreadableError)


def test_puzzles_beside_a_table_are_read_too(table):
    items = list(parse_text(f"{PUZZLE}\n{table}{PUZZLE}\n"))
    assert [item.board for item in items] == [Board(GIVENS), *BOARDS, Board(GIVENS)]


def test_a_table_of_givens_alone_is_still_a_list_of_puzzles():
    text = f"source,page,grid,givens,puzzle,difficulty,rating,duplicate_of\na.pdf,1,1,{PUZZLE},unique,easy,1.2,\n"
    assert Board.parse(text) == Board(GIVENS)


def test_a_row_of_totals_is_passed_over():
    assert str(Board.parse(f"source,page,givens,size\na.jpg,1,{PUZZLE},9\nTotal,1,,9")) == PUZZLE


@pytest.mark.parametrize("format", ["json", "table"])
@pytest.mark.parametrize("clues", [MISPRINT, CONFLICT])
def test_a_saved_photo_of_a_bad_puzzle_is_still_a_bad_puzzle(format, clues):
    scan = sudokulens.scan(shot(clues).photo)
    assert sudokulens.check(scan.read().export(format).encode()).verdict == scan.check().verdict == "bad_puzzle"


@pytest.mark.parametrize("format", ["json", "table"])
def test_a_saved_grid_that_marks_no_entries_may_still_hold_the_players_digits(format):
    saved = sudokulens.read(Board.parse(MISPRINT)).export(format).encode()
    assert sudokulens.check(saved).verdict == "on_track"


@posix_only
@pytest.mark.parametrize(
    "name", ["=1+1.sdk", "@SUM(A1).sdk", " -2.sdk", "\t=1.sdk", "a;=1+1.sdk", 'a;"+1.sdk', "a\n=1.sdk"]
)
def test_a_file_name_never_becomes_a_formula(cli, name):
    Path(name).write_text(f"{PUZZLE}\n{PUZZLE}")
    table = cli("read", "--format", "table", "--", name).out
    assert len(table.splitlines()) == 3
    for separator in ",;":
        fields = [field for row in csv.reader(io.StringIO(table), delimiter=separator) for field in row]
        assert not [field for field in fields if field.lstrip().startswith(("=", "+", "-", "@"))]


def test_a_results_own_table():
    header, row = csv.reader(io.StringIO(sudokulens.read(Board.parse(MISPRINT)).export("table")))
    assert dict(zip(header, row, strict=True))["puzzle"] == "multiple"
