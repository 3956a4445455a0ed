"""python -m benchmarks.variants FOLDER: solve the typed variants in a folder of .jsonl records, and time them."""

import argparse
import json
import math
import statistics
import time
from pathlib import Path

import sudokulens


def measure_list(path: Path, max_seconds: float) -> str:
    """Return a line that says how many of a file's puzzles were proved unique, and how fast."""
    seconds: list[float] = []
    proved, over_budget = 0, 0
    for line in path.read_text().splitlines():
        if sum(seconds) > max_seconds:
            break
        start = time.process_time()
        try:
            proved += str(sudokulens.solve(line.encode()).solution) == json.loads(line)["solution"]
        except sudokulens.TooLargeError:
            over_budget += 1
        seconds.append(time.process_time() - start)
    return (
        f"{path.stem}: {proved} of {len(seconds)} proved unique, {over_budget} over the budget; "
        f"median {statistics.median(seconds):.3f} s, slowest {max(seconds):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.variants", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=["diagonal", "windoku", "jigsaw", "killer", "killer-hard"])
    parser.add_argument("--seconds", type=float, default=math.inf, help="leave a list after this much CPU time")
    arguments = parser.parse_args()
    for name in arguments.names:
        print(measure_list(arguments.folder / f"{name}.jsonl", arguments.seconds), flush=True)


if __name__ == "__main__":
    main()
