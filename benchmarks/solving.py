"""python -m benchmarks.solving DATA [LIST...]: solve the typed variants and large puzzles, and time them.

Each time is this process's CPU time to parse a record, solve it and prove the solution unique. The list `large` has the
12x12s, 16x16s and samurais, which stand beside CP-SAT's times. A layout's tables are made once in a run, so theirs are
timed on their own.
"""

import argparse
import json
import math
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sudokulens
from sudokulens import Board
from sudokulens.puzzle.needs import get_needs
from sudokulens.puzzle.rating import rate_puzzle

from .hints import read_table

_LISTS = ["large", "diagonal", "windoku", "jigsaw", "killer", "killer-hard"]


def time_call(call: Callable[[], object]) -> float:
    """Return the milliseconds that a call takes."""
    start = time.process_time()
    call()
    return 1000 * (time.process_time() - start)


def prove(line: str) -> None:
    """Solve a record, and fail unless its one solution is the listed one."""
    result = sudokulens.solve(line.encode())
    if result.puzzle != "unique" or str(result.solution) != json.loads(line)["solution"]:
        raise RuntimeError(f"Wrong answer to {line[:200]}")


def summarize(times: list[float]) -> str:
    return f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms" if times else "none"


def measure_list(name: str, lines: list[str], max_seconds: float, with_hints: bool) -> list[float]:
    """Print how many of some records are proved unique and how fast, and return their times."""
    times, proved, over_budget = [], [], 0
    start = time.process_time()
    for line in lines:
        if time.process_time() - start > max_seconds:
            break
        try:
            times.append(time_call(partial(prove, line)))
            proved.append(line)
        except sudokulens.TooLargeError:
            over_budget += 1
    print(f"{name}: {len(proved)} of {len(lines)} proved unique, {over_budget} over the budget; {summarize(times)}")
    if with_hints:
        boards = list(map(Board.parse, proved))
        ratings = [time_call(partial(rate_puzzle, board.layout, board.digits)) for board in boards]
        hints = [time_call(partial(sudokulens.hint, board)) for board in boards]
        print(f"  rating: {summarize(ratings)}; first hint: {summarize(hints)}")
    return times


def measure_large(folder: Path, measure: Callable[[str, list[str]], list[float]]) -> None:
    times = []
    for source in read_table(folder / "SOURCES.tsv"):
        listed = (folder / f"{source['kind']}.jsonl").read_text().splitlines()
        lines = [listed[int(number) - 1] for number in source["lines"].split(",")]
        tables = time_call(partial(get_needs, Board.parse(lines[0]).layout))
        times += measure(f"{source['kind']}, {source['origin']}", lines)
        cpsat = f"median {source['cpsat_median_ms']} ms, slowest {source['cpsat_slowest_ms']} ms"
        print(f"  tables {tables:.0f} ms; CP-SAT: {cpsat}")
    print(f"large: {len(times)} proved unique; {summarize(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solving", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds puzzles/large/ and puzzles/variants/")
    parser.add_argument("names", nargs="*", metavar="LIST", default=_LISTS, help=f"any of {', '.join(_LISTS)}")
    parser.add_argument("--seconds", type=float, default=math.inf, help="leave a list after this much CPU time")
    parser.add_argument("--hints", action="store_true", help="time ratings and first hints too")
    arguments = parser.parse_args()
    puzzles = arguments.data / "puzzles"
    measure = partial(measure_list, max_seconds=arguments.seconds, with_hints=arguments.hints)
    for name in arguments.names:
        if name == "large":
            measure_large(puzzles / "large", measure)
        else:
            measure(name, (puzzles / "variants" / f"{name}.jsonl").read_text().splitlines())


if __name__ == "__main__":
    main()
