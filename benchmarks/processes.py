"""Runs a command, and measures its time and memory."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SUDOKULENS = (sys.executable, "-m", "sudokulens")


class Cost(NamedTuple):
    """`megabytes` is the peak of the largest process among the command and its workers."""

    seconds: float
    megabytes: float


def cost_of(
    command: Sequence[str | Path], folder: Path, given: Path | None = None, statuses: Sequence[int] = (0, 3, 4)
) -> Cost:
    # A child's peak memory starts at its parent's, so a bare Python in between does the measuring.
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode;"
        "print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    with (given or Path(os.devnull)).open("rb") as stdin:
        status, seconds, megabytes = subprocess.check_output(
            [sys.executable, "-c", launcher, *command], cwd=folder, stdin=stdin
        ).split()
    if int(status) not in statuses:
        raise RuntimeError(f"{' '.join(map(str, command[:6]))} ended with status {int(status)}")
    return Cost(float(seconds), float(megabytes))


def typical_cost(command: Sequence[str | Path], folder: Path, runs: int, given: Path | None = None) -> Cost:
    return sorted(cost_of(command, folder, given) for _ in range(runs))[runs // 2]
