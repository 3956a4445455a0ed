"""A program that follows what release 0.3.0 added to the user docs. It must run on every later release: never edit it.

It takes the folder of sample pictures as its argument, and writes into the current folder.
"""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import sudokulens
from sudokulens import Board, CannotWriteError, OtherPuzzleError

KILLER = Path(sys.argv[1]) / "killer.json"
PUZZLE = "..5..69.....8...3.....9.6..56....7.21.3..8....48.29.....2.81.94.81.452.63........"
IN_PROGRESS, LATER = "+8+3" + PUZZLE[2:80] + "+6", "+8+3" + PUZZLE[2:80] + "+5"
STUCK = "38...6...1964......4..9.6...13849...754621.9.8.973514.47895...........8..3....5.."


def raises(error, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except error:
        return True
    return False


def use_since():
    earlier = sudokulens.scan(Board.parse(IN_PROGRESS))
    for since in (earlier, earlier.check(), json.dumps(earlier.check().to_dict()).encode()):
        later = sudokulens.check(Board.parse(LATER), since=since)
        assert (later.changed, later.mended, later.filled, later.held) == (("r9c9",), ("r9c9",), (), ())
    assert raises(OtherPuzzleError, sudokulens.scan, Board.parse(STUCK), since=earlier)
    assert issubclass(OtherPuzzleError, ValueError)
    assert earlier.corrected("r9c9=.,r1c1=.").read().corrected == ("r1c1", "r9c9")


def use_hints():
    scan = sudokulens.scan(Board.parse(STUCK))
    whole, vague, first = (scan.hint(**keywords).hint for keywords in ({}, {"reveal": "technique"}, {"step": 1}))
    assert (vague.cell, vague.digit, vague.steps[0].removes) == (None, None, ())
    assert vague.steps[0].technique == whole.steps[0].technique and whole.area == whole.steps[0].area
    assert (first.step, first.step_count, len(first.steps)) == (1, len(whole.steps), 1)
    assert sudokulens.read(Board.parse(PUZZLE), candidates=True).notes["r1c1"] == "2478"


def use_force():
    Path("mine.png").write_text("This is no overlay.")
    assert raises(CannotWriteError, sudokulens.solve, Board.parse(PUZZLE), overlay="mine.png")
    assert sudokulens.solve(Board.parse(PUZZLE), overlay="mine.png", force=True).overlay == "mine.png"
    assert sudokulens.check(Board.parse(PUZZLE), overlay="mine.png").overlay == "mine.png"


def run(*arguments):
    done = subprocess.run([sys.executable, "-m", "sudokulens", *map(str, arguments)], capture_output=True, text=True)
    return done.returncode, done.stdout


def use_commands():
    status, table = run("read", KILLER, "missing.jpg", "--format", "table", "--jobs", 1)
    killer, failed = csv.DictReader(io.StringIO(table))
    assert (status, killer["rules"], killer["size"], failed["error"]) == (6, "killer", "9", "unreadable")
    assert sudokulens.read(table.encode(), grid=1).cages == sudokulens.read(KILLER).cages
    status, record = run("check", LATER, "--since", IN_PROGRESS, "--set", "r1c1=.,r1c2=3", "--json", "--force")
    assert (status, json.loads(record)["changed"]) == (0, ["r1c1", "r9c9"])


use_since()
use_hints()
use_force()
use_commands()
