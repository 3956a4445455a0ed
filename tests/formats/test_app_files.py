"""The files of Android apps keep their cages and their games in progress."""

import json
import random
from dataclasses import replace

import pytest

import sudokulens
from sudokulens import Board, Layout, SudokuLensError, UnreadableError
from sudokulens.errors import UnknownRulesError
from sudokulens.formats.text import parse_text
from tests.formats.test_variant_formats import GIVENS, KILLER, ZEROS
from tests.support import IN_PROGRESS, outside_data

GAME = replace(Board.parse(IN_PROGRESS), notes=tuple((1, 7) if cell == 4 else () for cell in range(81)))
CAGES = [
    {"id": 0, "sum": cage.total, "cells": [{"row": cell // 9, "col": cell % 9, "value": 0} for cell in cage.cells]}
    for cage in KILLER.cages
]
SAVED = {"uid": 7, "currentBoard": str(GAME).replace(".", "0"), "notes": "0,4,7;0,4,1;"}
SMALL = "123450" + "0" * 30


def libre_board(uid, **keys):
    return {"uid": uid, "initialBoard": ZEROS, "solvedBoard": "", "type": "Default9x9", "killerCages": None} | keys


def backup(*boards, games=(), indent=4):
    return json.dumps({"backupSchemeVersion": 1, "boards": boards, "savedGames": games}, indent=indent)


def open_game(version):
    no_marks, marks = {1: ("-", "1,7,"), 2: ("0|", "65"), 3: ("0", "65"), 4: ("0|0", "1|64"), 5: ("0|0|3", "64|1|0")}[
        version
    ]
    cells = zip(GAME.digits, GAME.notes, GIVENS, strict=True)
    return f"version: {version}&#10;" + "".join(
        f"{digit}|{marks if noted else no_marks}|{int(not given)}|" for digit, noted, given in cells
    )


def export(*games, attribute="data"):
    body = "".join(f"""<game state="0" note="my data='1' &amp; more" {attribute}="{game}" />""" for game in games)
    return f"""<?xml version='1.0' ?><opensudoku version="2"><folder name="A & B">{body}</folder></opensudoku>"""


@pytest.mark.parametrize("indent", [4, None])
def test_a_libresudoku_backup_has_one_game_for_each_board(indent):
    killer = libre_board(1, type="Killer9x9", killerCages=json.dumps(CAGES))
    small = libre_board(9, type="Default6x6", initialBoard=SMALL)
    results = sudokulens.read_all(backup(killer, libre_board(7), small, games=[SAVED], indent=indent).encode())
    expected = [Board(GIVENS, layout=KILLER), GAME, Board(tuple(map(int, SMALL)), layout=Layout.of_size(6))]
    assert [result.board for result in results] == expected


@pytest.mark.parametrize(
    ("keys", "saved", "message"),
    [
        ({"type": "Killer9x9"}, {}, "killer without cages"),
        ({"type": "Default25x25"}, {}, "is 25x25"),
        ({}, {"notes": "9,0,1;"}, "outside the grid"),
        ({}, {"currentBoard": "1" * 81}, "other clues"),
        ({}, {"currentBoard": ZEROS[1:]}, "80 cells"),
    ],
)
def test_a_damaged_libresudoku_game_costs_no_other(keys, saved, message):
    fault, other = parse_text(backup(libre_board(7, **keys), libre_board(8), games=[SAVED | saved]))
    assert isinstance(fault, UnreadableError) and "Board 1 " in str(fault) and message in str(fault)
    assert other.board == Board(GIVENS)


def test_a_new_type_of_libresudoku_game_is_not_taken_for_a_classic():
    with pytest.raises(UnknownRulesError, match="Thermo9x9"):
        Board.parse(backup(libre_board(1, type="Thermo9x9")))


@pytest.mark.parametrize("version", range(1, 6))
@pytest.mark.parametrize("attribute", ["data", "cells_data"])
def test_an_opensudoku_export_keeps_its_game_in_progress(version, attribute):
    results = sudokulens.read_all(export(open_game(version), ZEROS, attribute=attribute).encode())
    assert [result.board for result in results] == [GAME, Board(GIVENS)]


def test_an_opensudoku_export_may_be_one_long_line():
    assert Board.parse(export(ZEROS).replace("my data", "a" * 1_100_000)) == Board(GIVENS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (export(ZEROS, open_game(3)[:-6]), "Game 2 of the OpenSudoku file is damaged"),
        (export(ZEROS, open_game(3).replace(": 3", ": 6")), "version 6"),
        (export(ZEROS, open_game(3))[:-100], "cut short"),
    ],
    ids=["damaged", "new", "cut"],
)
def test_no_opensudoku_game_is_dropped_silently(text, message):
    first, fault = parse_text(text)
    assert first.board == Board(GIVENS) and isinstance(fault, UnreadableError) and message in str(fault)


def test_no_damage_to_an_apps_file_crashes_the_parser():
    chance = random.Random(0)
    killer = libre_board(7, type="Killer9x9", killerCages=json.dumps(CAGES[:2]))
    texts = [backup(killer, games=[SAVED], indent=None), export(open_game(1), open_game(4))]
    for _ in range(400):
        text = chance.choice(texts)
        start = chance.randrange(len(text))
        items = list(parse_text(text[:start] + chance.choice(["", *'09-|",[{\u0663']) + text[start + 1 :]))
        assert items and all(isinstance(item, SudokuLensError) or item.board.layout.size == 9 for item in items)


def test_the_published_files():
    files = outside_data("faults/files")
    (killer,) = sudokulens.read_all(files / "libresudoku-killer.json")
    assert (killer.rules, len(killer.cages)) == (("killer",), 27)
    (game,) = sudokulens.read_all(files / "libresudoku-game.json")
    assert sudokulens.check(game).mistakes == ("r1c3",)
    begun, fresh = sudokulens.read_all(files / "mixed.opensudoku")
    assert (begun.layout.names(begun.board.entered), fresh.board.entered) == (("r1c3", "r1c4", "r9c1"), frozenset())
    assert [result.board for result in sudokulens.read_all(files / "game.opensudoku")] == [begun.board]
