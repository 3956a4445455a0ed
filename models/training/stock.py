"""The stock of lessons. Each batch of them is made once, by all cores, and kept on disk for the stages that need it."""

import multiprocessing
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

Job = TypeVar("Job")
Made = TypeVar("Made")

_SHARD = 1000
_make: Callable[[Any], Any]


@dataclass(frozen=True)
class Stock:
    """Lessons under `folder`, made by `workers` processes."""

    folder: Path
    workers: int

    def fetch(self, name: str, make: Callable[[Job], Made], jobs: Sequence[Job]) -> list[Made]:
        """Return `make(job)` for each job. What an earlier run saved under this name is not made again."""
        global _make  # Forked workers inherit it. Sending its half a gigabyte of digits with each job would be slow.
        _make = make
        made: list[Made] = []
        for start in range(0, len(jobs), _SHARD):
            path = self.folder / f"{name}-{start // _SHARD:03}.pickle"
            if not path.exists():
                with multiprocessing.get_context("fork").Pool(self.workers) as pool:
                    shard = pool.map(_run_job, jobs[start : start + _SHARD], 5)
                path.with_suffix(".tmp").write_bytes(pickle.dumps(shard))
                path.with_suffix(".tmp").replace(path)
                print(f"{name} {start + len(shard)}/{len(jobs)}", flush=True)
            made += pickle.loads(path.read_bytes())
        return made


def _run_job(job: object) -> object:
    return _make(job)
