"""python -m benchmarks.large_solving DATA: solve the typed 12x12s, 16x16s and samurais, beside CP-SAT's times.

Each time is this process's CPU time to parse a record, solve it and prove the solution unique. A layout's tables are
made once in a run, so they are timed on their own. With --hints it also times a rating and a first hint.
"""

import argparse
import json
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
    return f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.large_solving", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds puzzles/large/")
    parser.add_argument("--hints", action="store_true", help="time ratings and first hints too")
    arguments = parser.parse_args()
    folder, all_times = arguments.data / "puzzles" / "large", []
    for source in read_table(folder / "SOURCES.tsv"):
        listed = (folder / f"{source['kind']}.jsonl").read_text().splitlines()
        lines = [listed[int(number) - 1] for number in source["lines"].split(",")]
        boards = list(map(Board.parse, lines))
        tables = time_call(partial(get_needs, boards[0].layout))
        times = [time_call(partial(prove, line)) for line in lines]
        all_times += times
        print(f"{source['kind']}, {source['origin']}, {len(lines)} puzzles: {summarize(times)}; tables {tables:.0f} ms")
        print(f"  CP-SAT: median {source['cpsat_median_ms']} ms, slowest {source['cpsat_slowest_ms']} ms", flush=True)
        if arguments.hints:
            ratings = [time_call(partial(rate_puzzle, board.layout, board.digits)) for board in boards]
            hints = [time_call(partial(sudokulens.hint, board)) for board in boards]
            print(f"  rating: {summarize(ratings)}; first hint: {summarize(hints)}", flush=True)
    print(f"All {len(all_times)} proved unique: {summarize(all_times)}")


if __name__ == "__main__":
    main()
