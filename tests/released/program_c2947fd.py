"""A program that follows the user docs of release c2947fd. It must run on every later release, so never edit it.

It takes the folder of sample pictures as its argument, and writes into the current folder.
"""

import csv
import io
import json
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import cv2
from PIL import Image

import sudokulens
from sudokulens import Board, Candidate, Cell, Hint, HintStep, Layout, NamedCage, Result, Scan

SAMPLES = Path(sys.argv[1])
NEWSPAPER, HALF_FINISHED = SAMPLES / "newspaper.jpg", SAMPLES / "half-finished.jpg"
PUZZLE = "..5..69.....8...3.....9.6..56....7.21.3..8....48.29.....2.81.94.81.452.63........"
SOLUTION = "835416927296857431417293658569134782123678549748529163652781394981345276374962815"
IN_PROGRESS = "+8+3" + PUZZLE[2:80] + "+6"
COMMAND = [sys.executable, "-m", "sudokulens"]
KEYS = {
    *("schema", "source", "page", "grid", "givens", "entries", "puzzle", "ambiguous", "difficulty", "conflicts"),
    *("doubtful", "doubtful_kind", "repaired", "overlay", "size", "box", "rules", "regions", "cages", "notes"),
    *("doubts", "hard_to_read", "corrected", "rating", "hardest", "warnings"),
}
PHOTO_KEYS = {"grids", "advice", "corners", "cells"}
FORMATS = ("grid", "line", "sdk", "sdm", "csv", "json", "hodoku", "sudokuwiki", "sudokuexchange")


def use_boards():
    board = Board.parse(IN_PROGRESS)
    assert (str(board.givens), board.entries.digits[0], any(board.notes)) == (PUZZLE, 8, False)
    assert Board.from_rows(board.givens.rows) == board.givens and isinstance(board.layout, Layout)


def use_functions():
    shared = {"grid": 1, "page": 1, "corrections": [], "ocr": "builtin", "rules": "classic"}
    solved = sudokulens.solve(NEWSPAPER, **shared, any_solution=False, rate=True, overlay="out.jpg")
    assert isinstance(solved, Result) and set(solved.to_dict()) >= KEYS | PHOTO_KEYS | {"solution"}
    assert (solved.exit_status, solved.overlay, solved.puzzle, solved.schema) == (0, "out.jpg", "unique", 1)
    assert Image.open("out.jpg").size == Image.open(NEWSPAPER).size and len(solved.corners) == 4
    assert solved.difficulty in ("easy", "medium", "hard", "expert") and solved.cells[0].confidence > 0.5
    assert all(hasattr(solved, key) for key in KEYS | PHOTO_KEYS) and isinstance(solved.cells[0], Cell)
    assert sudokulens.check(solved, overlay="out.jpg").overlay == "out.jpg"
    content, grey = NEWSPAPER.read_bytes(), cv2.imread(str(NEWSPAPER), cv2.IMREAD_GRAYSCALE)
    for source in (str(NEWSPAPER), content, io.BytesIO(content), Image.open(NEWSPAPER), grey, solved):
        assert sudokulens.read(source, **shared).givens == solved.givens
    assert [result.givens for result in sudokulens.read_all(NEWSPAPER, ocr="builtin", rules=None)] == [solved.givens]

    board = Board.parse(IN_PROGRESS)
    checked = sudokulens.check(board, **shared, reveal="digits", cells=["r9c9"], notes=True, rate=False, overlay=None)
    assert (checked.verdict, checked.mistakes, checked.mistake_count) == ("mistakes", ("r9c9",), 1)
    assert (str(checked.solution), checked.board, checked.layout) == (SOLUTION, board, board.layout)
    assert Board.parse(checked.export("hodoku")) == board and not checked.losses("hodoku") and checked.losses("sdm")
    hint = sudokulens.hint(board, corrections=["r9c9=."]).hint
    assert SOLUTION[9 * int(hint.cell[1]) + int(hint.cell[3]) - 10] == str(hint.digit)
    assert all(step.technique and step.cells and step.text for step in hint.steps)
    assert isinstance(hint, Hint) and isinstance(hint.steps[0], HintStep) and hint.area and not hint.from_notes
    assert all(isinstance(each, Candidate) for step in hint.steps for each in step.removes)
    killer = sudokulens.solve(SAMPLES / "killer.json")
    assert killer.rules == ("killer",) and isinstance(killer.cages[0], NamedCage) and killer.cages[0].sum


def use_scans():
    scan = sudokulens.scan(HALF_FINISHED)
    (slip,) = scan.check().mistakes
    assert isinstance(scan, Scan) and slip in scan.check().text() and scan.check(reveal="count").mistakes is None
    mended = scan.corrected(f"{slip}=.", "r1c2=58:notes")
    assert isinstance(mended.check(notes=True).wrong_notes, tuple) and mended.read().notes["r1c2"] == "58"
    assert scan.check(corrections=[f"{slip}=."]).verdict == "on_track"
    nudge, reasoning = (mended.hint(reveal=reveal).hint for reveal in ("where", "how"))
    assert (nudge.cell, nudge.digit, nudge.steps, reasoning.digit) == (None, None, (), None) and reasoning.steps
    solved = scan.solve(any_solution=True, rate=True, overlay=(stream := io.BytesIO()))
    assert solved.picture().size == Image.open(stream).size == Image.open(HALF_FINISHED).size
    last_steps = sudokulens.hint(Board.parse(".." + SOLUTION[2:]), walkthrough=True, overlay="steps.pdf")
    assert len(last_steps.walkthrough) == len(list(last_steps.pictures())) == 2 and last_steps.picture(1).size


def use_errors():
    names = ("NoGridError", "UnreadableError", "TooLargeError", "CannotWriteError", "MissingToolError")
    errors = [getattr(sudokulens, name) for name in names]
    assert all(issubclass(error, sudokulens.SudokuLensError) for error in errors)
    for source, options, expected in (
        (Image.new("RGB", (400, 400), "white"), {}, sudokulens.NoGridError),
        ("missing.jpg", {}, sudokulens.UnreadableError),
        (Board.parse(PUZZLE), {"overlay": "out.jpg/inside.png"}, sudokulens.CannotWriteError),
        (Board.parse(PUZZLE), {"corrections": ["r1c1"]}, ValueError),
    ):
        try:
            sudokulens.solve(source, **options)
        except expected:
            continue
        raise AssertionError(f"{expected.__name__} was not raised.")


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
        (1, ["check", HALF_FINISHED, "--notes", "--rules", "classic", "--page", 1, "--verbose"]),
        (0, ["hint", ".." + SOLUTION[2:], "--all", "--reveal", "digits", "-o", "steps/"]),
        (0, ["solve", PUZZLE, IN_PROGRESS, "--jobs", 1, "-o", "all.pdf"]),
        (0, ["print", IN_PROGRESS, "-o", "all.pdf", "--progress", "--per-page", 2, "--solutions", "--paper", "letter"]),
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
    assert set(record["hint"]["steps"][0]) >= {"technique", "cells", "text", "removes"}
    (row,) = csv.DictReader(io.StringIO(run("read", PUZZLE, "--format", "table")[1]))
    assert set(row) >= {"source", "page", "grid", "givens", "puzzle", "difficulty", "rating", "duplicate_of"}
    assert (row["givens"], row["puzzle"]) == (PUZZLE, "unique")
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
use_scans()
use_errors()
use_commands()
with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        use_routes(server.stdout.readline().split()[-1])
    finally:
        server.terminate()
