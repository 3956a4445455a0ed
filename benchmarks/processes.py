"""Runs a command, and measures its time and memory."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SUDOKULENS = (sys.executable, "-m", "sudokulens")
_ROUNDS = 15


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


def measure_by_turns(commands: Sequence[Sequence[str | Path]], folder: Path, given: Path | None = None) -> list[Cost]:
    """Return each command's median cost. They take turns, so that a shared machine's slow spells fall on all."""
    rounds = [[cost_of(command, folder, given) for command in commands] for _ in range(_ROUNDS)]
    return [sorted(costs)[_ROUNDS // 2] for costs in zip(*rounds, strict=True)]
