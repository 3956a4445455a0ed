"""Saved games and pencil marks, spelled as their own programs write them. Nothing of the player's may be lost."""

import json
import random
from dataclasses import replace
from unittest.mock import Mock

import pytest

import sudokulens
from sudokulens import Board, SudokuLensError, UnreadableError
from sudokulens.formats.candidates import list_candidates
from sudokulens.formats.text import parse_text
from sudokulens.puzzle.solver import solve
from tests.large import load_puzzle
from tests.puzzle.test_layouts import LAYOUTS, make_board
from tests.support import IN_PROGRESS, MISPRINT, PUZZLE, SOLUTION, outside_data, puzzle, rows_of, with_cells

GAME = Board.parse(IN_PROGRESS)
STATE = str(GAME)


def framed(board):
    rows = [f" |{row[:3]}|{row[3:6]}|{row[6:]}|" for row in rows_of(board)]
    frame, rule = " *-----------*", " |---+---+---|"
    return "\n".join([frame, *rows[:3], rule, *rows[3:6], rule, *rows[6:], frame, ""])


def with_all_candidates(board):
    return replace(board, notes=tuple(tuple(list_candidates(board, cell)) for cell in range(81)))


def spell_cells(board):
    return [str(digit or "".join(map(str, marks))) for digit, marks in zip(board.digits, board.notes, strict=True)]


def candidate_grid(cells):
    rows = [
        "| " + " | ".join(" ".join(f"{c:7}" for c in row[n : n + 3]) for n in (0, 3, 6)) + " |"
        for row in rows_of(cells)
    ]
    top, rule, foot = (left + middle.join(["-" * 25] * 3) + left for left, middle in ("..", ":+", "''"))
    return "\n".join([top, *rows[:3], rule, *rows[3:6], rule, *rows[6:], foot, ""])


NOTED = with_all_candidates(Board.parse(PUZZLE))
NOTED_GAME = with_all_candidates(Board.parse("+8+3" + PUZZLE[2:]))
SLOTS = "".join(digit if digit in cell else "." for cell in spell_cells(NOTED) for digit in "123456789")
SDX = [f"u{mark}" if cell in NOTED_GAME.entered else mark for cell, mark in enumerate(spell_cells(NOTED_GAME))]
ONE_STRUCK = replace(GAME, notes=tuple((1,) if cell == 4 else () for cell in range(81)))

GAMES = {
    "simple sudoku's file": (framed(PUZZLE) + "\nI008\nI014\nI013\nE04007\nI806\n", ONE_STRUCK),
    "simple sudoku's clipboard": (framed(PUZZLE) + "\n\n" + framed(STATE), GAME),
    "the clipboard of a game not begun": (framed(PUZZLE) + "\n\n" + framed(PUZZLE), Board.parse(PUZZLE)),
    "the clipboard with candidates": (
        "\n\n".join([framed(PUZZLE), framed(str(NOTED_GAME)), candidate_grid(spell_cells(NOTED_GAME))]),
        NOTED_GAME,
    ),
    "a finished clipboard": (
        framed(PUZZLE) + "\n\n" + framed(SOLUTION),
        Board(Board.parse(SOLUTION).digits, frozenset(cell for cell in range(81) if PUZZLE[cell] == ".")),
    ),
    "two blocks of code": (
        "".join("[code]\n" + "\n".join(rows_of(each)) + "\n[/code]\n" for each in (PUZZLE, STATE)),
        GAME,
    ),
    "a state": ("\r\n".join(["#A Ann", "[Puzzle]", *rows_of(PUZZLE), "[State]", *rows_of(STATE)]), GAME),
    "a state of entries alone": ("\n".join([*rows_of(PUZZLE), "[State]", *rows_of(str(GAME.entries))]), GAME),
    "sdx": ("\n".join(map(" ".join, rows_of(SDX))), NOTED_GAME),
    "candidates": (candidate_grid(spell_cells(NOTED)), NOTED),
    "candidates with a step's flags": (
        candidate_grid(spell_cells(NOTED)).replace(" 2478", "*2478").replace(" 157 ", "#1-57"),
        NOTED,
    ),
    "729 on one line": (SLOTS, NOTED),
    "729 on nine lines": ("\n".join(SLOTS[start : start + 81] for start in range(0, 729, 81)), NOTED),
    "hodoku": (f":0000:x:{IN_PROGRESS}:715::", ONE_STRUCK),
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("quoting", ["", "> "], ids=["plain", "quoted"])
def test_a_saved_game_is_one_puzzle_with_all_its_progress(name, quoting):
    text, board = GAMES[name]
    (result,) = sudokulens.read_all("".join(quoting + line for line in text.splitlines(keepends=True)).encode())
    assert (result.board, result.warnings) == (board, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (framed(PUZZLE) + "I021", "writes over the clue in r1c3"),
        (framed(PUZZLE) + "I906", "not a move"),
        (framed(PUZZLE) + "I80", "not a move"),
        ("\n".join([*rows_of(PUZZLE), "[State]", *rows_of(STATE)[:8]]), "has 8 rows"),
        ("\n".join([*rows_of(PUZZLE), "[State]", *rows_of(with_cells(STATE, r1c3=1))]), "over the clue in r1c3"),
    ],
)
def test_damaged_progress_costs_the_game_its_verdict(text, message):
    (outcome,) = parse_text(text)
    assert isinstance(outcome, UnreadableError) and message in str(outcome)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f":0000:x:{IN_PROGRESS}:115 715::", "Every candidate is struck out in r1c5"),
        (f":0000:x:{IN_PROGRESS}:7x5::", "struck candidates were left out"),
        ("\n".join([*rows_of(PUZZLE), "[PencilMarks]", *["12,3,,,,,,,"] * 9]), "[PencilMarks]"),
        (json.dumps({"grid": Board.parse(PUZZLE).rows, "notes": {"0": "12"}}), "notes"),
        (f"From https://sudokupad.app/abc123\n{PUZZLE}", "cannot be read offline"),
    ],
)
def test_what_cannot_be_kept_is_said(cli, text, warning):
    assert warning in cli("check", "-", stdin=text).out
    assert warning in cli("read", "-", "--format", "line", stdin=text).err
    record = cli("check", "-", "--json", stdin=text).record
    assert record["givens"] == PUZZLE and warning in record["warnings"][0]


def test_a_wrong_digit_among_candidates_is_not_hidden_as_a_pencil_mark():
    cells = spell_cells(NOTED)
    cells[0] = "2"
    assert sudokulens.check(Board.parse(candidate_grid(cells))).verdict == "mistakes"


@pytest.mark.parametrize("spell", [str, lambda board: "\n".join(rows_of(board)) + "\n"], ids=["one-line", "compact"])
def test_qqwings_solutions_are_not_further_puzzles(spell):
    pairs = [puzzle(seed) for seed in range(3)]
    text = "".join(f"{spell(givens)}\n{spell(solution)}\nDifficulty: Easy\n" for givens, solution in pairs)
    results = sudokulens.read_all(text.encode())
    assert [str(result.board) for result in results] == [givens for givens, _ in pairs]
    assert [len(result.warnings) for result in results] == [1, 0, 0]


@pytest.mark.parametrize(
    "text",
    [
        framed(PUZZLE) + framed(MISPRINT),
        f"{PUZZLE}\n{STATE}",
        f"{SOLUTION}\n{SOLUTION}",
        "\n".join(["Hard", *rows_of(PUZZLE), "Easier", *rows_of(STATE)]),
    ],
)
def test_separate_puzzles_stay_separate(text):
    assert [len(result.board.entered) for result in sudokulens.read_all(text.encode())] == [0, 0]


@pytest.mark.parametrize("command", [["check"], ["read"], ["hint"], ["solve"], ["check", "--reveal", "digits"]])
def test_our_own_report_keeps_the_clues_and_the_mistake(cli, command):
    result = sudokulens.check(cli(*command, IN_PROGRESS).out.encode())
    assert (str(result.givens), result.mistakes) == (PUZZLE, ("r9c9",))


def test_our_own_report_keeps_its_doubts_and_its_rules(cli):
    record = sudokulens.read(GAME).to_dict() | {"doubtful": ["r1c3", "r9c9"]}
    result = sudokulens.read(cli("check", "-", stdin=json.dumps(record)).out.encode())
    assert (result.board, [(doubt.cell, doubt.reason) for doubt in result.doubts]) == (
        GAME,
        [("r1c3", "clue"), ("r9c9", "entry")],
    )
    assert Board.parse(cli("check", PUZZLE, "--rules", "windoku").out).layout.rules == ("windoku",)


@pytest.mark.parametrize(("givens", "reason"), [(PUZZLE, "entry"), (MISPRINT, "clue")])
def test_doubtful_blanks_without_a_reason_cost_one_search(monkeypatch, givens, reason):
    search = Mock(wraps=solve)
    monkeypatch.setattr("sudokulens.formats.record.solve", search)
    result = sudokulens.read(json.dumps({"givens": givens, "doubtful": ["r1c1", "r1c2", "r1c3"]}).encode())
    assert ([doubt.reason for doubt in result.doubts], search.call_count) == ([reason, reason, "clue"], 1)


@pytest.mark.parametrize("name", [*LAYOUTS, "16x16"])
@pytest.mark.parametrize("count", [1, 16])
def test_our_own_report_names_the_corrected_cells(cli, name, count):
    board, _ = make_board(name) if name in LAYOUTS else load_puzzle(name)
    cells = board.layout.names(range(count))
    corrections = [f"{cell}={board.layout.symbol(board.digits[index]) or '.'}" for index, cell in enumerate(cells)]
    report = cli("check", "-", "--set", ",".join(corrections), stdin=sudokulens.read(board).export("json")).out
    result = sudokulens.read(report.encode())
    assert (result.board, tuple(ink.cell for ink in result.corrected_ink)) == (board, cells)


def test_a_saved_doubt_on_a_sum_keeps_the_other_sums():
    doubts = [{"cell": "r1c1", "reason": "sum", "alternatives": [17, 3]}]
    record = {"givens": PUZZLE, "cages": [{"sum": 11, "cells": ["r1c1", "r1c2"]}], "doubtful": ["r1c1"]}
    assert sudokulens.read(json.dumps(record | {"doubts": doubts}).encode()).to_dict()["doubts"] == doubts


def test_another_programs_brackets_mark_no_entries():
    assert Board.parse("\n".join("| " + " ".join(f"[{mark}]" for mark in row) + " |" for row in rows_of(STATE))) == (
        Board.parse(STATE)
    )


@pytest.mark.parametrize("name", ["json", "hodoku", "sudokuwiki", "fpuzzles"])
def test_pencil_marks_are_kept_wherever_they_can_be(cli, name):
    run = cli("read", "-", "--format", name, stdin=sudokulens.read(ONE_STRUCK).export("json"))
    assert Board.parse(run.out) == ONE_STRUCK and "cannot hold" not in run.err


def test_a_format_says_what_it_cannot_hold():
    result = sudokulens.read(ONE_STRUCK)
    assert result.export("hodoku").endswith(":715::")
    assert result.losses("line") == (
        "The line format cannot hold the entries and the pencil marks. "
        "To keep everything, use hodoku, sudokuwiki, fpuzzles, json or table.",
    )
    impossible = replace(GAME, notes=((),) * 3 + ((5,), (1,)) + ((),) * 76)
    assert "the pencil marks of 1 cell. " in sudokulens.read(impossible).losses("hodoku")[0]


def test_the_published_faults():
    files = outside_data("faults/files")
    assert sudokulens.check(files / "own-check-output.txt").mistakes == ("r5c1",)
    assert sudokulens.read(files / "no-candidate.txt").warnings
    assert str(sudokulens.read(files / "labels-empty-last-column.csv").givens).startswith("4..5..98..739")


def test_no_damage_to_a_game_crashes_the_parser():
    chance, texts = random.Random(0), [text for text, _ in GAMES.values()]
    for _ in range(600):
        text = chance.choice(texts)
        start = chance.randrange(len(text))
        text = (
            text[:start]
            + chance.choice(["", "\n", "0", "9", "u", "|", "I", "\u0663"])
            + text[start + chance.randrange(3) :]
        )
        items = list(parse_text(text))
        assert items and all(isinstance(item, SudokuLensError) or item.board.layout.size == 9 for item in items)
