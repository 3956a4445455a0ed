"""A program written against release 58683c7. It must run unchanged on every later release, so never edit it.

It takes the folder of sample pictures as its argument, and writes into the current folder.
"""

import dataclasses
import json
import pickle
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import cv2
from PIL import Image

import sudokulens
from sudokulens import Board, Result

SAMPLES = Path(sys.argv[1])
NEWSPAPER, HALF_FINISHED = SAMPLES / "newspaper.jpg", SAMPLES / "half-finished.jpg"
PUZZLE = "..5..69.....8...3.....9.6..56....7.21.3..8....48.29.....2.81.94.81.452.63........"
SOLUTION = "835416927296857431417293658569134782123678549748529163652781394981345276374962815"
IN_PROGRESS = "+8+3" + PUZZLE[2:80] + "+6"
COMMAND = [sys.executable, "-m", "sudokulens"]
KEYS = {
    *("schema", "source", "page", "grid", "givens", "entries", "puzzle", "ambiguous", "difficulty", "conflicts"),
    *("doubtful", "doubtful_kind", "repaired", "overlay"),
}
PHOTO_KEYS = {"grids", "advice", "corners", "cells"}
FORMATS = ("grid", "line", "sdk", "sdm", "csv", "json", "hodoku", "sudokuwiki", "sudokuexchange")


def use_boards():
    board = Board.parse(IN_PROGRESS)
    assert board == Board(board.digits, board.entered) == eval(repr(board))
    assert (str(board.givens), board.entered, board.entries.digits[0]) == (PUZZLE, {0, 1, 80}, 8)
    assert Board.from_rows(board.givens.rows) == Board(digits=board.givens.digits) and str(Board()) == "." * 81


def use_functions():
    shared = {"grid": 1, "page": 1, "corrections": [], "ocr": "builtin"}
    solved = sudokulens.solve(NEWSPAPER, **shared, any_solution=False, rate=True, overlay="out.jpg")
    assert isinstance(solved, Result) and set(solved.to_dict()) >= KEYS | PHOTO_KEYS | {"solution"}
    assert (solved.exit_status, solved.overlay, solved.puzzle, solved.schema) == (0, "out.jpg", "unique", 1)
    assert Image.open("out.jpg").size == Image.open(NEWSPAPER).size and len(solved.corners) == 4
    assert solved.difficulty in ("easy", "medium", "hard", "expert") and solved.cells[0].confidence > 0.5
    assert pickle.loads(pickle.dumps(solved)) == dataclasses.replace(solved) and {solved}
    assert dataclasses.asdict(solved)["cells"][0].keys() == {"digit", "kind", "confidence", "center"}
    for source in (str(NEWSPAPER), NEWSPAPER.read_bytes(), Image.open(NEWSPAPER), cv2.imread(str(NEWSPAPER), 0)):
        assert sudokulens.read(source, **shared).givens == solved.givens
    assert [result.givens for result in sudokulens.read_all(NEWSPAPER, ocr="builtin")] == [solved.givens]

    board = Board.parse(IN_PROGRESS)
    checked = sudokulens.check(board, **shared, reveal="digits", cells=["r9c9"], rate=False, overlay=None)
    assert (checked.verdict, checked.mistakes, checked.mistake_count) == ("mistakes", ("r9c9",), 1)
    assert (str(checked.solution), checked.judged, checked.command) == (SOLUTION, ("r9c9",), "check")
    hint = sudokulens.hint(board, corrections=["r9c9=."]).hint
    assert SOLUTION[9 * int(hint.cell[1]) + int(hint.cell[3]) - 10] == str(hint.digit)
    assert all(step.technique and step.cells and step.text for step in hint.steps)
    assert all(isinstance(step.supports + step.eliminates, tuple) for step in hint.steps)


def use_errors():
    names = ("NoGridError", "UnreadableError", "TooLargeError", "CannotWriteError", "MissingToolError")
    errors = [getattr(sudokulens, name) for name in names]
    assert all(issubclass(error, sudokulens.SudokuLensError) for error in errors)
    assert [error.exit_status for error in errors] == [5, 6, 6, 7, 7]
    assert [error.code for error in errors] == ["no_grid", "unreadable", "too_large", "cannot_write", "missing_tool"]


def run(*arguments):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)
    return done.returncode, done.stdout


def use_commands():
    Image.new("RGB", (400, 400), "white").save("wall.png")
    unsure = json.dumps({"schema": 1, "givens": PUZZLE, "doubtful": ["r1c3"]})
    Path("unsure.json").write_text(unsure)
    for status, arguments in (
        (0, ["solve", NEWSPAPER, "-o", "a.png", "--grid", "all", "--ocr", "builtin", "--jobs", 1, "--debug", "d"]),
        (1, ["check", HALF_FINISHED, "--reveal", "count", "--rate"]),
        (0, ["check", IN_PROGRESS, "--cell", "r1c1", "--set", "r1c2=3:entry", "--no-overlay"]),
        (2, ["solve", "--no-such-option"]),
        (3, ["unsure.json"]),
        (4, ["solve", "." * 81, "--any"]),
        (5, ["wall.png"]),
        (6, ["missing.jpg"]),
        (7, [PUZZLE, "-o", "wall.png/inside.png"]),
    ):
        assert run(*arguments)[0] == status, arguments
    assert Path("a.png").exists() and Path("half-finished.checked.jpg").exists() and any(Path("d").iterdir())
    record = json.loads(run("hint", PUZZLE, "--json")[1])
    assert set(record) >= KEYS | {"hint", "mistakes", "mistake_count"} and record["hint"]["digit"]
    assert set(record["hint"]["steps"][0]) >= {"technique", "cells", "text"}
    assert json.loads(run("missing.jpg", "--json")[1])["error"]["code"] == "unreadable"
    for name in FORMATS:
        assert str(Board.parse(run("read", PUZZLE, "--format", name)[1])) == PUZZLE


def post(address, body):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, body) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


def use_routes(address):
    for command in ("read", "check", "hint", "solve"):
        reply = json.loads(post(f"{address}api/{command}?grid=1&page=1", NEWSPAPER.read_bytes())[1])
        assert set(reply) >= {"record", "findings", "cautions", "formats", "photo"} and set(reply["record"]) >= KEYS
        assert set(reply["photo"]) >= {"size", "pages", "preview", "board"} and "hodoku" in reply["formats"]
        assert set(reply["photo"]["board"]) >= {"picture", "cell", "margin"}
    reply = json.loads(post(f"{address}api/check?reveal=count&cell=r9c9&set=r1c1%3D8&any=1", IN_PROGRESS.encode())[1])
    assert (reply["record"]["mistake_count"], reply["record"]["mistakes"], reply["photo"]) == (1, None, None)
    assert post(f"{address}api/solve/overlay", NEWSPAPER.read_bytes())[1].startswith(b"\xff\xd8")
    for route, status, code in (("solve", 422, "unreadable"), ("solve?set=x", 400, "bad_request")):
        got, body = post(f"{address}api/{route}", b"Dear editor")
        assert (got, json.loads(body)["error"]["code"]) == (status, code)


use_boards()
use_functions()
use_errors()
use_commands()
with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        use_routes(server.stdout.readline().split()[-1])
    finally:
        server.terminate()
