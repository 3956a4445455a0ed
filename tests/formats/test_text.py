import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sudokulens
from sudokulens import Board, SudokuLensError, TooLargeError, UnreadableError
from sudokulens.formats import classifying, grid
from sudokulens.formats.text import parse_stream, parse_text
from sudokulens.formats.writers import FORMAT_NAMES
from sudokulens.outputs.terminal import write_report
from sudokulens.puzzle.layout import CLASSIC
from sudokulens.result import list_messages
from tests.support import IN_PROGRESS, MISPRINT, PUZZLE, SOLUTION, outside_data, rows_of, with_cells

ROWS = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
SHEET = [",".join(row).replace(".", "") for row in ROWS]
ZEROS = PUZZLE.replace(".", "0")
TABLE = ["| " + " | ".join(row.replace(".", " ")) + " |" for row in ROWS]
LISTS = [list(row) for row in Board.parse(PUZZLE).rows]
boards = st.builds(
    Board,
    st.lists(st.sampled_from([0] * 12 + list(range(1, 10))), min_size=81, max_size=81).map(tuple),
    st.frozensets(st.integers(0, 80), max_size=20),
    st.dictionaries(st.integers(0, 80), st.sets(st.integers(1, 9)), max_size=3).map(
        lambda marks: tuple(tuple(marks.get(cell, ())) for cell in range(81))
    ),
)


@given(boards, st.sampled_from(FORMAT_NAMES))
@settings(max_examples=100)
def test_every_format_round_trips(board, name):
    result = sudokulens.read(board)
    kept = Board.parse(result.export(name))
    assert kept.givens == board.givens and kept.entries in (board.entries, Board())
    assert (kept == board) == (not result.losses(name))


WRITTEN = {
    "line": PUZZLE,
    "sdk": "\n".join(ROWS),
    "sdm": PUZZLE.replace(".", "0"),
    "hodoku": f":0000:x:{IN_PROGRESS}:::",
    "sudokuexchange": "https://sudokuexchange.com/play/?s=" + PUZZLE.replace(".", "0"),
}


@pytest.mark.parametrize("name", WRITTEN)
def test_a_format_is_written_as_its_own_programs_spell_it(name):
    assert sudokulens.read(Board.parse(IN_PROGRESS)).export(name) == WRITTEN[name]


SPELLINGS = {
    **{f"blank {mark}": PUZZLE.replace(".", mark) for mark in "0_*-xX"},
    "dashes in rows": "\n".join(ROWS).replace(".", "-"),
    "a date above": "25.12.2026\n" + "\n".join(ROWS),
    "a number above": "2041\n\n" + "\n".join(ROWS),
    "a title in brackets": "Sudoku [hard] (no. 12)\n" + "\n".join(ROWS),
    "double spaced": "\n\n".join(ROWS),
    "bands apart": "\n\n".join("\n".join(ROWS[start : start + 3]) for start in (0, 3, 6)),
    "lettered rows": "  1 2 3 4 5 6 7 8 9\n"
    + "\n".join(f"{a} {' '.join(row)}" for a, row in zip("ABCDEFGHI", ROWS, strict=True)),
    "box drawing": "\u250c\u2500\u2500\u2500\u2510\n"
    + "\n".join(f"\u2502{r[:3]}\u2502{r[3:6]}\u2502{r[6:]}\u2502" for r in ROWS),
    "walled cells": "\n+---+---+\n".join("| " + " | ".join(row.replace(".", " ")) + " |" for row in ROWS),
    "a word processor's ellipses": PUZZLE.replace("...", "\u2026"),
    "spaced line": " ".join(PUZZLE),
    "one line of fields": ",".join(PUZZLE.replace(".", "0")),
    "tabs": "\n".join(SHEET).replace(",", "\t"),
    "sheet with title and blank rows": "\n".join(["Monday's puzzle,,,,,,,,", ",,,,,,,,", *SHEET, ",,,,,,,,"]),
    "sheet with spare columns": "\n".join(row + ",," for row in SHEET),
    "quoted floats": "sep=;\n" + "\n".join(";".join(f'"{digit}.0"' for digit in row) for row in LISTS),
    "solution first": f"id,solution,puzzle\n7,{SOLUTION},{PUZZLE}",
    "indented json": json.dumps({"board": LISTS}, indent=2),
    "python": f"grid = {LISTS}".replace("0", "None"),
    "c": "int g[9][9] = {\n" + ",\n".join("{" + ",".join(map(str, row)) + "} // row" for row in LISTS) + "};",
    "list of strings": json.dumps(ROWS, indent=1),
    "plus as a bar": "\n".join(f"{row[:3]}+{row[3:6]}+{row[6:]}" for row in ROWS),
    "a short date above": "2024.1.15\n" + "\n".join(ROWS),
    "a date below": "\n".join([*ROWS, "25.12.2026"]),
    "an address above": "\n".join(["https://x.example/games/2026/dec/25/sudoku-7142-hard-christmas", *ROWS]),
    "a title in two fields": "\n".join(["Puzzle,1,,,,,,,", *SHEET]),
    "pandas' row numbers": "\n".join([",0,1,2,3,4,5,6,7,8", *(f"{n},{row}" for n, row in enumerate(SHEET))]),
    "row letters": "\n".join(f"{name},{row}" for name, row in zip("ABCDEFGHI", SHEET, strict=True)),
    "a title in double brackets": "Puzzle ((hard))\n" + "\n".join(ROWS),
    "a hash in a json string": json.dumps({"name": "Puzzle #12", "from": "https://x.example", "puzzle": LISTS}),
    "rows without outer brackets": "\n".join(f"{row}," for row in LISTS),
    "strings on one line": json.dumps(ROWS),
    "a link in a comment": f"{PUZZLE} # from https://x.example/?s=12",
    "link in a sentence": f"Try https://www.sudokuwiki.org/sudoku.htm?bd={PUZZLE.replace('.', '0')} today",
    **{f"blank {name}": "\n".join(ROWS).replace(".", mark) for name, mark in (("?", "?"), ("box", "\u25a1"))},
    "a full stop": f"The puzzle is {ZEROS}.",
    "a full stop after dots": f"The puzzle is {PUZZLE}.",
    "a question": f"Can anyone solve {PUZZLE}?",
    "bold": f"**{ZEROS}**",
    "numbered": f"Puzzle #12: {PUZZLE}",
    "a markdown link": f"Stuck on [this](https://www.sudokuwiki.org/sudoku.htm?bd={ZEROS}).",
    "a link as its own text": f"[https://sudokuexchange.com/play/?s={ZEROS}](https://sudokuexchange.com/play/?s={ZEROS})",
    "a bbcode link": f"[url=https://sudokuexchange.com/play/?s={ZEROS}&amp;d=2]today's[/url]",
    "a short link": "(https://sudokuexchange.com/play/?s=AP6xcrJQ5kH2BNm4I2xC8B9E8B45C6rK&d=2).",
    "a forum's address above": "\n".join(["http://forum.example/viewtopic.php?s=9f3a2b&t=12", *ROWS]),
    "quoted twice": "\n".join(f"> > {row}" for row in ["Ann wrote:", "", *ROWS]),
    "bbcode": '[quote="Ann"][code]' + "\n".join(ROWS) + "[/code][/quote]",
    "fenced json": f"```json\n{json.dumps(LISTS)}\n```",
    "rows in backticks": "\n".join(f"`{row}`" for row in ROWS),
    "html": "<pre>" + "<br>\n".join("&nbsp;".join(row) for row in ROWS) + "</pre>",
    "reddit's escapes": "\n\n".join(" ".join(row).replace(".", "\\_") for row in ROWS),
    "a markdown table": "\n".join(["|   " * 9 + "|", "|:-:" * 9 + "|", *TABLE]),
    "a table with names": "\n".join(
        [
            "| | A | B | C | D | E | F | G | H | I |",
            "|---" * 10 + "|",
            *(f"| {n} {row}" for n, row in enumerate(TABLE, 1)),
        ]
    ),
    "a table in bold": re.sub(r"\d", r"**\g<0>**", "\n".join(TABLE)),
    "a header of cell names": "\n".join([",".join(f"{letter}1" for letter in "ABCDEFGHI"), *SHEET]),
    "a smiley above": "\n".join(["Stuck :(( ", *ROWS]),
    "a title inside a sheet": "\n".join([SHEET[0], "Puzzle 12,,,,,,,,", *SHEET[1:], ",,,,,,,,"]),
    "names, and padding": "\n".join(
        [",,,,,,,,,,", ",1,2,3,4,5,6,7,8,9,", *(f"{n},{row}," for n, row in enumerate(SHEET, 1)), ",,,,,,,,,,"]
    ),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings(name):
    assert str(Board.parse(SPELLINGS[name])) == PUZZLE


@pytest.mark.parametrize("escape", ["\x1b", "^[", "\u241b"])
@pytest.mark.parametrize("form", ["report", "line", "table", "json"])
def test_a_terminals_colour_codes_do_no_harm(form, escape):
    result = sudokulens.check(Board.parse(PUZZLE if form == "line" else IN_PROGRESS))
    if form == "report":
        coloured = write_report(result, list_messages(result))
    else:
        coloured = re.sub(r"\d", "\x1b[01;31m\x1b[K\\g<0>\x1b(B\x1b[m", result.export(form))
    assert "\x1b[" in coloured and sudokulens.read(coloured.replace("\x1b", escape).encode()).board == result.board


@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_a_colour_at_every_cell_does_not_hide_the_encoding(encoding, ending):
    coloured = "".join(f"\x1b[1m{digit}\x1b[0m" for digit in SOLUTION) + ending
    assert str(sudokulens.read(coloured.encode(encoding)).givens) == SOLUTION


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    assert str(sudokulens.read(line_end.join(["R\u00e4tsel", *SHEET]).encode(encoding)).givens) == PUZZLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("blank", "\u00b7\u2022\u2013\u00d7")
def test_blanks_that_only_the_right_encoding_gives(encoding, blank):
    assert str(sudokulens.read(PUZZLE.replace(".", blank).encode(encoding)).givens) == PUZZLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp437"])
def test_box_drawing_in_its_encodings(encoding):
    assert str(sudokulens.read(SPELLINGS["box drawing"].encode(encoding)).givens) == PUZZLE


@pytest.mark.parametrize("folder", ["formats", "more-formats"])
def test_the_published_spellings(folder):
    paths = list(outside_data(f"puzzles/{folder}").iterdir())
    assert paths
    for path in paths:
        (result,) = sudokulens.read_all(path)
        assert len(result.notes) == (PUZZLE.count(".") if path.name.startswith("notes") else 0), path.name
        entries = with_cells("." * 81, r1c1=8, r1c2=3, r9c9=6) if path.name.startswith("progress") else "." * 81
        assert (str(result.givens), str(result.entries)) == (PUZZLE, entries), path.name


def test_an_empty_row_of_a_sheet_is_a_row():
    board = Board.parse("\n".join([",,,,,,,,", *SHEET[1:]]))
    assert str(board) == "." * 9 + PUZZLE[9:]


@pytest.mark.parametrize("header", [[], [",1,2,3,4,5,6,7,8,9"]], ids=["bare", "with a header"])
def test_row_numbers_beside_an_empty_last_column(header):
    givens = "".join(row[:8] + "." for row in rows_of(SOLUTION))
    sheet = [",".join(f"{number}{row}").replace(".", "") for number, row in enumerate(rows_of(givens), 1)]
    assert str(Board.parse("\n".join(header + sheet))) == givens


def test_a_puzzle_may_really_begin_with_one_to_nine():
    renamed = (SOLUTION[:9] + PUZZLE[9:]).translate(str.maketrans(SOLUTION[:9], "123456789"))
    assert str(Board.parse("\n".join(rows_of(renamed)))) == renamed


SMALL = "......24...2.1.."


@pytest.mark.parametrize(
    "text",
    [
        SMALL,
        SMALL.replace(".", "0"),
        "\n".join(["25.12.2026", *rows_of(SMALL, 4)]),
        "\n".join([",,,,", *(",".join(row).replace(".", "0") + "," for row in rows_of("4.....24...2.1..", 4))]),
        json.dumps([list(row) for row in Board.parse(SMALL).rows]),
    ],
)
def test_small_puzzles_in_other_spellings(text):
    assert str(sudokulens.solve(Board.parse(text)).solution) == "4231132434122143"


def test_a_full_small_grid_with_a_slip_is_still_checked():
    assert sudokulens.check(Board.parse("4231132434122144")).verdict == "mistakes"


@pytest.mark.parametrize(
    "text",
    [
        "2024010112304412",
        "2024-01-01-12-30",
        "02.01.2001.22.40",
        "4111111111111111",
        "1000200030004000",
        "2021\n2022\n2023\n2024",
    ],
)
def test_a_number_or_a_date_is_no_small_puzzle(text):
    with pytest.raises(UnreadableError):
        Board.parse(text)


@pytest.mark.parametrize("givens", [PUZZLE, MISPRINT])
@pytest.mark.parametrize("size", [4, 6, 8])
def test_a_scrap_is_no_small_puzzle_even_without_high_digits(givens, size):
    low = re.sub(f"[^1-{size}]", ".", givens)
    for scrap in (low[: size * size], low[-size * size :]):
        with pytest.raises(UnreadableError):
            Board.parse(scrap)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PUZZLE[:-1], "Line 1 has 80 cells"),
        (PUZZLE[:-1] + " 5", "Line 1 has 80 cells"),
        ("\n".join([*ROWS[:8], "", *ROWS, ROWS[0]]), "has 8 rows"),
        ("\n".join([*ROWS[:3], ROWS[3][:8], *ROWS[4:]]), r"Row 4 \(line 4\) has 8 cells"),
        ("\n".join([ROWS[0] + "1", *ROWS[1:]]), "Row 1 .* has 10 cells"),
        ("\n".join(ROWS[:8]), "has 8 rows"),
        ("\n".join([*ROWS[:8], "3...O...."]), "Row 9 .* holds 'O'"),
        (json.dumps([*LISTS[:4], LISTS[4][:8], *LISTS[5:]]), "Row 5 has 8 cells"),
        ("\n".join([",,,,,,,,", *SHEET[1:], ",,,,,,,,"]), "Put a 0 in each empty cell"),
        ("quizzes\n5.00690E+78", "spreadsheet"),
        ('{"schema": 2, "givens": ""}', "Upgrade"),
        ('{"schema": 1, "givens": "', "damaged"),
        (f"{PUZZLE}\n{PUZZLE}", "several puzzles"),
        ("\n".join(["123456789", *ROWS[:8]]), "looks like a heading"),
        ("\n".join([*SHEET[:4], "Easy,,,,,,,,", *SHEET[5:], ",,,,,,,,"]), "has a title in it"),
        ("\n".join([" ".join(ROWS[0]).replace("5", "51"), *map(" ".join, ROWS[1:])]), "holds '51'"),
        (f"The puzzle is {PUZZLE[:40]}.{PUZZLE[40:]}", "82 cells"),
        ("https://sudokuexchange.com/play/?s=AP6xcrJQ5kH2BNm4", "The link has 4. cells"),
        ("https://example.com/today.jpg\n", "never fetched"),
        (__file__, "neither a picture"),
        ("", "neither a picture"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(UnreadableError, match=message):
        Board.parse(text)


@pytest.mark.parametrize("text", ["[" * 100_000, '{"a":' * 1_000, "1" * 3_000_000], ids=["lists", "objects", "line"])
def test_limits(text):
    with pytest.raises(TooLargeError, match="limit"):
        Board.parse(text)


@pytest.mark.parametrize("damaged", [PUZZLE[:70], PUZZLE[:20], PUZZLE.replace(".", "~")])
def test_a_bad_line_of_a_list_costs_only_itself(damaged):
    first, bad, last = parse_text(f"{PUZZLE}\n{damaged}\n{MISPRINT}")
    assert (str(first.board), str(last.board)) == (PUZZLE, MISPRINT) and "Line 2" in str(bad)


def test_a_saved_record_keeps_progress_and_doubts():
    record = sudokulens.read(Board.parse(IN_PROGRESS)).to_dict()
    assert sudokulens.check(json.dumps(record, indent=2).encode()).mistakes == ("r9c9",)
    doubts = [{"doubtful": ["r9c9"]}, {"doubtful": ["r1c3"]}, {"doubtful": ["r1c3"], "doubtful_kind": ["r1c3"]}]
    verdicts = [sudokulens.check(json.dumps(record | doubt).encode()).verdict for doubt in doubts]
    assert verdicts == ["unsure", "unsure", "mistakes"]


def test_a_saved_doubt_about_a_blank_does_not_hide_a_clear_mistake():
    record = sudokulens.read(Board.parse(IN_PROGRESS)).to_dict()
    blank = CLASSIC.name(Board.parse(IN_PROGRESS).digits.index(0))
    saved = json.dumps(record | {"doubtful": [blank]}).encode()
    assert (sudokulens.check(saved).mistakes, sudokulens.check(saved).doubtful) == (("r9c9",), (blank,))


def test_a_digit_set_in_a_blank_of_a_grid_in_progress_is_the_players():
    blank = CLASSIC.name(Board.parse(IN_PROGRESS).digits.index(0))
    for text, board in ((IN_PROGRESS, "entries"), (PUZZLE, "givens")):
        result = sudokulens.read(Board.parse(text), corrections=[f"{blank}=1"])
        assert getattr(result, board).digits[CLASSIC.cell_named(blank)] == 1


@pytest.mark.parametrize("spelling", [{}, {"indent": 2, "ensure_ascii": False, "sort_keys": True}])
@pytest.mark.parametrize("source", [r"C:\photos\_DSC0001.JPG", r"..\..\a.jpg", "\u201cbest\u201d.jpg", "&quot;.jpg"])
def test_a_record_opens_whatever_its_source_is_called(source, spelling):
    record = sudokulens.read(Board.parse(PUZZLE)).to_dict() | {"source": source}
    text = json.dumps(record, **spelling)
    assert str(Board.parse(text)) == PUZZLE
    assert [str(result.givens) for result in sudokulens.read_all(f"{text}\n{text}".encode())] == [PUZZLE, PUZZLE]


def test_a_windows_path_survives_in_a_quoted_record():
    assert str(Board.parse("> " + json.dumps({"source": r"..\_a.jpg", "givens": PUZZLE}))) == PUZZLE


@pytest.mark.parametrize("schema", ["1", None])
def test_a_record_opens_whose_schema_was_saved_as_text_or_lost(schema):
    assert str(Board.parse(json.dumps({"schema": schema, "givens": PUZZLE}))) == PUZZLE


def test_a_schema_1_record_opens():
    record = f'{{"schema": 1, "source": "a.jpg", "page": 1, "grid": 1, "givens": "{PUZZLE}", "entries": "8{"." * 80}"}}'
    assert Board.parse(record) == Board.parse("+8" + PUZZLE[1:])


PIECES = [
    *'0123456789.,;\t\n\r |+-[]{}()":#=x\u0663\u00b2',
    PUZZLE,
    ROWS[0],
    SHEET[0],
    '"givens"',
    '{"',
    "?bd=S9B",
    ":0000:x:",
    *("[State]\n", "I009\n", "E80009\n", "12 34 ", "u5", "[5](3)!8!", "3x3::k:", "<^", "N4Ig", "[code]", "> "),
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=120).map("".join)), st.binary(max_size=40))
@settings(max_examples=400)
def test_no_text_crashes_the_parser(text, noise):
    for parsed in (list(parse_text(text)), list(parse_stream(io.BytesIO(text.encode() + noise)))):
        assert parsed and all(
            isinstance(item, SudokuLensError) or len(item.board.digits) in (16, 36, 64, 81) for item in parsed
        )


@pytest.mark.parametrize(
    "spelling",
    ["{}" * 9, " ".join(["{}"] * 9), ",".join(["{}"] * 9), "|".join(["{}{}{}"] * 3), "| {} {} {} " * 3 + "|"],
)
def test_a_plain_row_is_known_at_once_as_what_the_other_formats_make_of_it(spelling, monkeypatch):
    lines = [spelling.format(*row) for row in [*rows_of(PUZZLE), "123456789", "." * 9, "0" * 9]]
    with monkeypatch.context() as patch:
        patch.delattr(classifying, "_classify")
        at_once = list(classifying.classify_lines(lines, dashes_are_cells=False))
    monkeypatch.setattr(grid, "split_plain_row", lambda line: None)
    assert at_once == list(classifying.classify_lines(lines, dashes_are_cells=False))
