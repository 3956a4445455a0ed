"""Solo's game IDs, puzz.link's addresses, triples, programs' words for an empty cell, and Markdown's shortest rule."""

import random
import re
from contextlib import suppress
from itertools import groupby
from urllib.parse import quote

import pytest

import sudokulens
from sudokulens import Board, Layout, SudokuLensError, UnreadableError
from sudokulens.formats.text import parse_text
from tests.formats.test_variant_formats import GIVENS, JIGSAW, KILLER
from tests.support import PUZZLE, SOLUTION, outside_data, puzzle, rows_of

SOLO_PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#"
SOLO = "3x3:" + re.sub(r"\.+", lambda run: chr(96 + len(run[0])), re.sub(r"(?<=\d)(?=\d)", "_", PUZZLE))
PUZZ_LINK = "puzz.link/p?sudoku/9/9/" + re.sub(r"\.+", lambda run: chr(102 + len(run[0])), PUZZLE)


def list_triples(board=PUZZLE, first=1):
    return [f"{cell // 9 + first}{cell % 9 + first}{mark}" for cell, mark in enumerate(board) if mark != "."]


def spell_rows(blank, separator, row_form="{}"):
    return [row_form.format(separator.join(blank if mark == "." else mark for mark in row)) for row in rows_of(PUZZLE)]


def markdown(blank, header=None, rule="|-" * 9 + "|"):
    rows = [*([header] if header else []), *spell_rows(blank, "|", "|{}|")]
    return "\n".join([rows[0], rule, *rows[1:]])


TRIPLES = list_triples()
TEXTS = {
    "solo": SOLO,
    "solo in a sentence": f"Try {SOLO}, it is easy.",
    "solo with its settings": SOLO.replace(":", "r2db:"),
    "solo's link": SOLO_PAGE + SOLO,
    "solo's link, encoded": SOLO_PAGE + quote(SOLO),
    "a label before a plain puzzle": "3x3:" + PUZZLE.replace(".", "x"),
    "a label above a puzzle": f"3x3:easiest\n9x9:level12\n{PUZZLE}",
    "puzz.link": f"See https://{PUZZ_LINK}.",
    "pzv.jp": PUZZ_LINK.replace("puzz.link/p?sudoku", "http://pzv.jp/p.html?sudoku_edit"),
    "triples": " ".join(TRIPLES),
    "triples, wrapped": " ".join(TRIPLES[:20]) + "\n" + " ".join(TRIPLES[20:]),
    "triples, one a line": "\n".join(TRIPLES),
    "triples, a paragraph a row": "\n\n".join(" ".join(row) for _, row in groupby(TRIPLES, key=lambda each: each[0])),
    "three numbers a line": "\n".join(["row col digit", *map(" ".join, TRIPLES)]),
    "three fields a line, from 0": "\r\n".join(map(",".join, list_triples(first=0))),
    "tuples": "\n".join(f"({', '.join(triple)})," for triple in TRIPLES),
    "a triple for every cell": "\n".join(map(" ".join, list_triples(PUZZLE.replace(".", "0")))),
    **{f"a list with {word}": "[" + ",\n ".join(spell_rows(word, ", ", "[{}]")) + "]" for word in ("-1", "None")},
    **{f"lines of lists with {word}": "\n".join(spell_rows(word, ", ", "[{}]")) for word in ("-1", "None")},
    **{f"rows with {word}": "\n".join(spell_rows(word, " ")) for word in ("-1", "None")},
    **{f"fields with {word}": "\n".join(spell_rows(word, ",")) for word in ("-1", "None", "-1.0")},
    "a flat list with None": "[" + ", ".join(spell_rows("None", ", ")) + "]",
    "numpy with -1": "[" + "\n ".join(spell_rows("-1", " ", "[{}]")) + "]",
    "dashes beside ones": "\n".join(" ".join(re.findall("...", row)) for row in rows_of(PUZZLE.replace(".", "-"))),
    "markdown": markdown(" "),
    "markdown with spaces in its rule": markdown(".", rule="| - " * 9 + "|"),
    "markdown with an empty header": markdown(" ", "| " * 9 + "|"),
    "markdown with names": markdown(" ", "|1|2|3|4|5|6|7|8|9|"),
    "markdown with dashes for empty cells": markdown("-"),
    "markdown with dashes and an empty header": markdown("-", "| " * 9 + "|"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_each_spelling_is_the_same_puzzle(name):
    (item,) = parse_text(TEXTS[name])
    assert (item.board, item.warnings) == (Board(GIVENS), ())


@pytest.mark.parametrize("text", [SOLO, PUZZ_LINK, " ".join(TRIPLES)])
def test_it_can_be_typed_as_an_argument(cli, text):
    assert cli("solve", text, "--json").record["solution"] == SOLUTION


def spell_walls(group_of):
    pairs = [(9 * row + column, 9 * row + column + 1) for row in range(9) for column in range(8)]
    pairs += [(9 * row + column, 9 * row + column + 9) for column in range(9) for row in range(8)]
    sides = "".join("." if group_of[one] == group_of[other] else "|" for one, other in pairs)
    return "".join("_abcdefghijklmnopqrstuvwxy"[len(gaps)] for gaps in sides.split("|"))


SOLO_CAGES = spell_walls([cell // 3 for cell in range(81)]) + "," + "".join(f"{cage.total}b" for cage in KILLER.cages)
SOLO_VARIANTS = {
    SOLO.replace(":", "x:"): Board(GIVENS, layout=Layout(diagonal=True)),
    f"9j:{SOLO[4:]},{spell_walls(JIGSAW.regions)}": Board(GIVENS, layout=JIGSAW),
    f"3x3k:zzzc,{SOLO_CAGES}": Board(layout=KILLER),
    "2x3:1_2_3_4_5ze": Board((1, 2, 3, 4, 5) + (0,) * 31, layout=Layout(6, (2, 3))),
    "3x2:1_2_3_4_5ze": Board((1, 2, 3, 4, 5) + (0,) * 31, layout=Layout(6, (3, 2))),
}


@pytest.mark.parametrize("text", SOLO_VARIANTS, ids=lambda text: text[:5])
def test_a_solo_id_keeps_its_rules(text):
    assert Board.parse(text) == SOLO_VARIANTS[text]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SOLO[:-5], "and needs 81"),
        (SOLO.replace(":", "k:"), "do not match its rules"),
        (f"9j:{SOLO[4:]},abc", "walls do not fit"),
        (SOLO.replace("3x3", "5x5"), "25x25"),
        (SOLO.replace("3x3", "2x5"), "10x10. With boxes, only the sizes 4, 6, 8, 9, 12 and 16"),
        (SOLO_PAGE + "3x3db%23123456789012345", "random seed"),
        (PUZZ_LINK[:-5], "it needs 81"),
        (PUZZ_LINK.replace("sudoku", "nurikabe"), "nurikabe"),
        ("\n".join(map(" ".join, [*TRIPLES, "139"])), "r1c3 two digits"),
        ("\n".join(f"{row} {column} {int(digit) - 1}" for row, column, digit in TRIPLES), "add 1 to each"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(UnreadableError, match=message):
        Board.parse(text)


def test_a_grid_in_threes_is_not_taken_for_triples_nor_27_triples_for_a_grid():
    for givens, solution in map(puzzle, range(5)):
        for board in (solution, givens.replace(".", "0")):
            assert Board.parse("\n".join(" ".join(re.findall("...", row)) for row in rows_of(board))) == Board.parse(
                board
            )
        clues = "".join(mark if cell % 3 == 0 else "." for cell, mark in enumerate(solution))
        assert Board.parse(" ".join(list_triples(clues))) == Board.parse(clues)


@pytest.mark.parametrize(("within", "between"), [(" ", "\n"), ("\n", "\n\n")])
def test_several_lists_of_triples_are_several_puzzles(within, between):
    boards = [PUZZLE, puzzle(0)[0], puzzle(1)[0]]
    text = between.join(within.join(list_triples(board)) for board in boards)
    assert [str(item.board) for item in parse_text(text)] == boards


def test_an_empty_second_row_of_dashes_is_not_taken_for_a_rule():
    rows = spell_rows("-", "|", "|{}|")
    rows[1] = "|-" * 9 + "|"
    assert str(Board.parse("\n".join(rows))) == PUZZLE[:9] + "." * 9 + PUZZLE[18:]


def test_a_small_markdown_table_may_have_the_shortest_rule():
    assert str(Board.parse("|1| | |4|\n|-|-|-|-|\n| |4|1| |\n|2| | |3|\n| |3|2| |")) == "1..4.41.2..3.32."


def test_no_damage_crashes_the_parser():
    chance, texts = random.Random(0), [*TEXTS.values(), *SOLO_VARIANTS]
    read = 0
    for _ in range(600):
        text = chance.choice(texts)
        start = chance.randrange(len(text))
        with suppress(SudokuLensError):
            read += bool(Board.parse(text[:start] + chance.choice(["", *"09az_,:/\n\u0663"]) + text[start + 1 :]))
    assert 0 < read < 600


def test_the_published_files_are_one_grid():
    files = outside_data("faults/files")
    listed = (files / "minus-one-blanks.txt").read_text()
    boards = {sudokulens.read(files / name).board for name in ("solo-id.txt", "puzzlink.txt", "triples.txt")}
    assert boards == {Board.parse(listed)} == {Board.parse(listed.replace("-1", "None"))}
    assert sudokulens.solve(boards.pop()).puzzle == "unique"
