"""python -m benchmarks.speed DATA: time each stage and whole processes, beside their baselines. Linux only."""

import argparse
import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from runpy import run_path

import cv2
from PIL import Image

import sudokulens
from sudokulens.inputs.pages import list_pages
from sudokulens.puzzle.rating import rate_puzzle
from sudokulens.puzzle.solver import solve
from sudokulens.reading.recognition.builtin import BuiltinReader
from sudokulens.reading.recognition.puzzles import recognize_puzzles
from sudokulens.reading.rereading import decode_until_settled

from .processes import SUDOKULENS, measure_by_turns
from .truth import photos_in

_FLOOR = "import sys, cv2; cv2.imwrite('floor.jpg', cv2.imread(sys.argv[1]))"
# Any release can run this. Its first check loads the networks, and is not timed.
_TIME_CHECKS = """
import sys, time, cv2, sudokulens
cv2.setNumThreads(1)
sudokulens.check(sys.argv[1])
start = time.process_time()
for path in sys.argv[1:]:
    sudokulens.check(path)
print(time.process_time() - start)
"""
_CHECK_ROUNDS = 5


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    with suppress(sudokulens.NoGridError, ValueError):  # A refusal takes time too; the baseline's is a ValueError.
        work()
    return time.perf_counter() - start


def _solve_afresh(path: Path) -> None:
    rate_puzzle.cache_clear()
    sudokulens.solve(path)


def stages(photos: list[Path]) -> None:
    spent: dict[str, float] = defaultdict(float)
    last = time.perf_counter()

    def lap(stage: str) -> None:
        nonlocal last
        spent[stage] += time.perf_counter() - last
        last = time.perf_counter()

    for path in photos:
        photo = list_pages(path)[0].load()
        lap("decode the file")
        puzzles, main = recognize_puzzles(photo, BuiltinReader())
        lap("find the grid and read its cells")
        board = decode_until_settled(puzzles[main], None)[1].board
        lap("apply the rules, and read again where they ask")
        rate_puzzle.cache_clear()
        rate_puzzle(board.layout, board.givens.digits)
        lap("rate")
    print("ms a photo: " + "; ".join(f"{stage} {1000 * seconds / len(photos):.1f}" for stage, seconds in spent.items()))


def questions(photos: list[Path]) -> None:
    """Time the first question of each kind on a fresh Scan, against the time that reading took."""
    asked: dict[str, Callable[[sudokulens.Scan], object]] = {
        "solve": sudokulens.Scan.solve,
        "check": sudokulens.Scan.check,
        "hint": sudokulens.Scan.hint,
        "correct": lambda scan: scan.corrected(f"r1c1={scan.reading.board.digits[0]}"),
    }
    spent: dict[str, float] = defaultdict(float)
    for path in photos:
        start = time.perf_counter()
        scan = sudokulens.scan(path)
        spent["scan"] += time.perf_counter() - start
        for name, ask in asked.items():
            rate_puzzle.cache_clear()
            spent[name] += _seconds(partial(ask, scan))
    shares = ", ".join(f"{name} {spent[name] / spent['scan']:.0%}" for name in asked)
    print(f"scan {1000 * spent['scan'] / len(photos):.0f} ms a photo; as a share of that: {shares}")


def against_baseline(photos: list[Path], baseline: Path) -> None:
    """The two take turns, photo by photo, so that a shared machine's slow spells fall on both."""
    read = run_path(str(baseline))["read"]
    ours = theirs = 0.0
    for path in photos:
        theirs += _seconds(partial(read, str(path))) / len(photos)
        ours += statistics.median(_seconds(partial(_solve_afresh, path)) for _ in range(3)) / len(photos)
    print(f"solve {1000 * ours:.0f} ms a photo, baseline {1000 * theirs:.0f} ms: {theirs / ours:.0f} times the rate")


def time_checks(photos: list[Path], pythons: list[str]) -> None:
    """Print the processor time of a check in each Python's installation. They take turns, and the median is given."""
    seconds: dict[str, list[float]] = defaultdict(list)
    for python in pythons * _CHECK_ROUNDS:
        seconds[python].append(float(subprocess.check_output([python, "-c", _TIME_CHECKS, *photos])))
    for python in pythons:
        milliseconds = 1000 * statistics.median(seconds[python]) / len(photos)
        print(f"check of {photos[0].parent.name} with {python}: {milliseconds:.0f} ms a photo")


def slowest(photos: list[Path]) -> None:
    """Photos are of one size if they are within a factor of two in pixels."""
    pixels, seconds = {}, {}
    for path in photos:
        with Image.open(path) as image:
            pixels[path] = image.width * image.height
        seconds[path] = min(_seconds(partial(sudokulens.solve, path)) for _ in range(2))
    ratios = {
        path: seconds[path]
        / statistics.median(seconds[other] for other in photos if 0.5 <= pixels[other] / pixels[path] <= 2)
        for path in photos
    }
    worst = max(photos, key=ratios.__getitem__)
    print(
        f"slowest of {len(photos)}: {worst.name}, {1000 * seconds[worst]:.0f} ms, "
        f"{ratios[worst]:.1f} times the median of its size"
    )


def whole_process(photo: Path, folder: Path) -> None:
    floor, ours = measure_by_turns([[sys.executable, "-c", _FLOOR, photo], [*SUDOKULENS, "solve", photo]], folder)
    print(
        f"{photo.parent.name}/{photo.name}: {ours.seconds:.2f} s and {ours.megabytes:.0f} MB, "
        f"floor {floor.seconds:.2f} s: {ours.seconds / floor.seconds:.2f} times"
    )


def solver(puzzles: Path, folder: Path) -> None:
    def times(name: str) -> list[float]:
        boards = [sudokulens.Board.parse(line) for line in (puzzles / name).read_text().splitlines()]
        return [_seconds(partial(solve, board.layout, board.digits)) for board in boards]

    print(f"awkward.txt: slowest line {1000 * max(times('awkward.txt')):.1f} ms")
    listed, spent = puzzles / "top1465.txt", times("top1465.txt")
    print(f"top1465.txt: solver {len(spent) / sum(spent):.0f} a second")
    commands: dict[str, list[str | Path]] = {"whole command": [*SUDOKULENS, "solve", "--jobs", "1", listed]}
    if qqwing := shutil.which("qqwing"):
        commands["qqwing"] = [qqwing, "--solve", "--count-solutions"]
    for name, cost in zip(commands, measure_by_turns(list(commands.values()), folder, listed), strict=True):
        print(f"{name}: {len(spent) / cost.seconds:.0f} a second")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds photos/eval/, puzzles/ and baseline.py")
    parser.add_argument("--beside", nargs="+", default=[], metavar="PYTHON", help="another release's Python, to time")
    arguments = parser.parse_args()
    data = arguments.data.resolve()
    sets = data / "photos" / "eval"
    newspaper = photos_in(sets / "newspaper")
    if not newspaper:
        parser.error(f"{data} has no photos/eval/newspaper.")
    # An installation has its bytecode, but a checkout may lack it.
    compileall.compile_dir(Path(sudokulens.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        for photo in (sets / "newspaper" / "image1019.jpg", *photos_in(sets / "full-size")):
            whole_process(photo, Path(scratch))
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        cv2.setNumThreads(1)
        solver(data / "puzzles", Path(scratch))
    for photos in (newspaper, photos_in(sets / "pencil")):
        time_checks(photos, [sys.executable, *arguments.beside])
    sudokulens.solve(newspaper[0])  # Loads the networks.
    stages(newspaper)
    questions(newspaper + photos_in(sets / "pencil"))
    slowest(photos_in(sets))
    against_baseline(newspaper, data / "baseline.py")


if __name__ == "__main__":
    main()
