"""Variants as SudokuWiki, f-puzzles and the killer forums spell them."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

import pytest

import sudokulens
from sudokulens import Board, Layout, SudokuLensError, TooLargeError, UnreadableError
from sudokulens.formats import lz_string
from sudokulens.formats.writers import describe_losses, write_board
from tests.support import PUZZLE, SOLUTION, digits, outside_data

WIKI = "https://www.sudokuwiki.org/"
ZEROS = PUZZLE.replace(".", "0")
GIVENS = tuple(digits(PUZZLE))
JIGMAP = "112222333" + "111222333" + "111122333" + "444555666" * 3 + "777888999" * 3
JIGSAW = Layout(regions=tuple(map(int, JIGMAP)))
# Each row is three cages of three cells.
SUMS = [sum(digits(SOLUTION[start : start + 3])) for start in range(0, 81, 3)]
KILLER = Layout(cages=tuple((total, (3 * cage, 3 * cage + 1, 3 * cage + 2)) for cage, total in enumerate(SUMS)))
WIKI_KILLER = "".join("12"[cage % 2] * 3 for cage in range(27)) + "," + "".join(f"{total:02}0000" for total in SUMS)
SHORT_KILLER = "".join("0123456789ABCDEFGHIJKLMNO"[total] + "<<" for total in SUMS)
FORUM_KILLER = "".join(f"{256 * total + cage}:" * 3 for cage, total in enumerate(SUMS))
WINDOWS = [{"cells": [f"R{r + i}C{c + j}" for i in range(3) for j in range(3)]} for r in (2, 6) for c in (2, 6)]
GRID = [[{"value": digit, "given": True} if digit else {} for digit in row] for row in Board(GIVENS).rows]


def fpuzzles(**keys):
    return lz_string.compress(json.dumps({"size": 9, "title": "Test", "grid": GRID} | keys))


TEXTS = {
    "sudoku x": (f"{WIKI}SudokuX.aspx?bd={ZEROS}", Board(GIVENS, layout=Layout(diagonal=True))),
    "sudoku x, packed": (
        "X9B0h" + "".join(f"0{digit}" if digit else "ep" for digit in GIVENS[1:]),
        Board((8, *GIVENS[1:]), frozenset([0]), layout=Layout(diagonal=True)),
    ),
    "windoku": (f"See {WIKI}Windoku.aspx?bd={ZEROS}.", Board(GIVENS, layout=Layout(windoku=True))),
    "jigsaw": (f"[a jigsaw]({WIKI}jigsaw.aspx?shape=33&bd={ZEROS}&jigmap={JIGMAP}).", Board(GIVENS, layout=JIGSAW)),
    "jigsaw in progress": (
        f"shape=33&bd=03802a{'vu' * 78}&jigmap={JIGMAP}",
        Board((1, 8) + (0,) * 79, frozenset([1]), ((), (), (1, 3, 6)) + ((),) * 78, JIGSAW),
    ),
    "wiki killer": (f"{WIKI}killersudoku.aspx?bd={quote(WIKI_KILLER)}", Board(layout=KILLER)),
    "wiki killer, bare": (WIKI_KILLER, Board(layout=KILLER)),
    "wiki killer, in a row of fields": (f"12,{WIKI_KILLER},hard", Board(layout=KILLER)),
    "wiki killer, in italics": (f"_{WIKI_KILLER}_", Board(layout=KILLER)),
    "short killer": (f"Try `{SHORT_KILLER}`.", Board(layout=KILLER)),
    "forum killer": (f"[code]3x3::k:{FORUM_KILLER}[/code]", Board(layout=KILLER)),
    "forum killer x": (f"3x3:d:k:{FORUM_KILLER}", Board(layout=replace(KILLER, diagonal=True))),
    "f-puzzles": (
        f"https://www.f-puzzles.com/?load={fpuzzles(extraregion=WINDOWS)}",
        Board(GIVENS, layout=Layout(windoku=True)),
    ),
    "sudokupad": (
        "https://sudokupad.app/fpuzzles" + quote(fpuzzles(**{"diagonal+": True, "diagonal-": True}), safe=""),
        Board(GIVENS, layout=Layout(diagonal=True)),
    ),
    "sudokupad's query": (
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{fpuzzles(antiking=False)}",
        Board(GIVENS),
    ),
    "f-puzzles' json": (json.dumps({"size": 9, "grid": GRID}, indent=1), Board(GIVENS)),
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_variant_keeps_its_rules(name):
    text, board = TEXTS[name]
    assert Board.parse(text) == board


def test_a_killer_can_be_typed_as_an_argument(cli):
    assert all(cli("read", text, "--json").record["rules"] == ["killer"] for text in (SHORT_KILLER, WIKI_KILLER))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{WIKI}jigsaw.aspx?shape=4&bd={ZEROS}", "jigmap="),
        (f"{WIKI}jigsaw.aspx?shape=33&bd={ZEROS}&jigmap={JIGMAP[1:]}", "jigmap is damaged"),
        (f"{WIKI}Str8ts.aspx?bd={ZEROS}", "rules are not known"),
        (f"{WIKI}killersudoku.aspx?bd={WIKI_KILLER[:-9]}", "162 digits"),
        (WIKI_KILLER[:-9], "162 digits"),
        (f"bd={WIKI_KILLER}0", "162 digits"),
        (f"{WIKI}killersudoku.aspx?bd=L9B{'0' * 324}", "L9B"),
        (SHORT_KILLER[:-1], "80 characters"),
        ("><" + SHORT_KILLER[2:], "loop"),
        ("<" + SHORT_KILLER[1:], "out of the grid"),
        (f"3x3::k:{FORUM_KILLER[:100]}", "it needs 81"),
        (f"2x3::k:{FORUM_KILLER}", "boxes are 2x3"),
        ("https://sudokupad.app/abc123", "offline"),
        ("https://f-puzzles.com/?id=y4abcdef", "offline"),
        ("https://sudokupad.app/scl" + fpuzzles(), "SudokuPad's own format"),
        ("https://f-puzzles.com/?load=" + fpuzzles()[:200], "cut short"),
        (fpuzzles(size=25), "size is 25"),
        (fpuzzles(grid=GRID[:8]), "damaged"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_refused_by_name(text, message):
    with pytest.raises(UnreadableError, match=message):
        Board.parse(text)


def test_a_link_cannot_unpack_without_end():
    with pytest.raises(TooLargeError):
        Board.parse(lz_string.compress('{"' + "a" * 1_100_000))


def test_compression_agrees_with_the_javascript_library():
    """The packed texts came from lz-string 1.5.0."""
    assert lz_string.compress('{"size":9,"grid":[[{},{},{},{}]]}') == "N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSTiBdSooA==="
    assert (
        lz_string.decompress("EoE4LgzgpgNgBIB1NA3TnQvBuAA9uBDHug==", 100)
        == "R\u00e4tsel \u6570\u72ec \U0001f600 aaaaaa"
    )


LAYOUTS = {
    "diagonal": Layout(diagonal=True),
    "windoku": Layout(windoku=True),
    "jigsaw": JIGSAW,
    "killer": KILLER,
    "killer jigsaw": replace(JIGSAW, cages=KILLER.cages),
}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("format_name", ["sudokuwiki", "fpuzzles"])
def test_an_exported_variant_keeps_its_rules_and_its_progress(name, format_name):
    fresh = Board(layout=LAYOUTS[name]) if "killer" in name else Board(GIVENS, layout=LAYOUTS[name])
    begun = Board((8, *GIVENS[1:]), frozenset([0]), ((), (1, 3)) + ((),) * 79, LAYOUTS[name])
    for board in (fresh, begun):
        assert Board.parse(write_board(board, format_name)) == board and not describe_losses(board, format_name)


def test_sudokuwikis_plain_links_are_spelled_as_the_site_does():
    assert write_board(TEXTS["sudoku x"][1], "sudokuwiki") == TEXTS["sudoku x"][0]
    colours, sums = (
        write_board(Board(layout=KILLER), "sudokuwiki").removeprefix(f"{WIKI}killersudoku.aspx?bd=").split(",")
    )
    assert set(colours) <= set("1234") and sums == WIKI_KILLER[82:]


@pytest.mark.parametrize(
    ("board", "format_name", "lost"),
    [
        (Board(GIVENS, layout=replace(JIGSAW, diagonal=True)), "sudokuwiki", "the diagonal rule"),
        (Board(GIVENS, layout=Layout(cages=KILLER.cages[:3])), "sudokuwiki", "the killer rule"),
        (Board(GIVENS, layout=Layout(diagonal=True, windoku=True)), "hodoku", "the diagonal and windoku rules"),
        (Board((1, 2, 3, 4, 5) + (0,) * 31, layout=Layout(6, (3, 2))), "sudokuwiki", "a 6x6 puzzle"),
    ],
)
def test_a_lost_rule_is_named_beside_a_format_that_keeps_it(board, format_name, lost):
    (sentence,) = describe_losses(board, format_name)
    assert f"cannot hold {lost}. " in sentence and "fpuzzles" in sentence
    assert Board.parse(write_board(board, "fpuzzles")) == board


def test_the_published_examples():
    lines = outside_data("puzzles/variants/format-examples.jsonl").read_text().splitlines()
    assert lines
    for example in map(json.loads, lines):
        board = Board.parse(example["text"])
        assert all(
            given in (0, right) for given, right in zip(board.givens.digits, digits(example["solution"]), strict=True)
        )
        assert bool(board.layout.rules) == (example["format"] not in ("sudokuwiki-S9B", "f-puzzles"))
        assert sudokulens.check(Board(tuple(digits(example["solution"])), layout=board.layout)).verdict == "complete"


def test_no_damage_to_a_variant_crashes_the_parser():
    chance, texts = random.Random(0), [text for text, _ in TEXTS.values()]
    read = 0
    for _ in range(600):
        text = chance.choice(texts)
        start = chance.randrange(len(text))
        with suppress(SudokuLensError):
            read += bool(Board.parse(text[:start] + chance.choice(["", *'019Az<^:,&%"{']) + text[start + 1 :]))
    assert 0 < read < 600


@pytest.mark.parametrize("options", [[], ["--candidates"], ["--format", "fpuzzles", "--rules", "killer,diagonal"]])
def test_converting_a_killer_does_not_wait_for_its_solution(cli, monkeypatch, options):
    record = sudokulens.read(Board(GIVENS, layout=KILLER)).to_dict()
    record |= {"doubtful": ["r1c1"], "doubts": [{"cell": "r1c1", "reason": "sum", "alternatives": []}]}
    searched = cli("read", "-", *options, stdin=json.dumps(record))
    # With guesses this costly, every killer is too hard for the search.
    monkeypatch.setattr("sudokulens.puzzle.solver._KILLER_STEP", 10**9)
    converted = cli("read", "-", *options, stdin=json.dumps(record))
    assert (converted.status, converted.out) == (3, searched.out)
    assert "the sum at r1c1" in converted.err
    assert cli("read", "-", "--json", stdin=json.dumps(record)).record["error"]["code"] == "too_large"


def test_converting_a_killer_warns_of_a_fault_that_a_short_search_finds(cli):
    assert "several solutions" in cli("read", WIKI_KILLER, "--format", "fpuzzles").err
