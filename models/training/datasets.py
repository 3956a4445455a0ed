"""Keeps generated examples on disk, in shards, under a key of all that made them."""

import hashlib
import multiprocessing
import os
import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

Job = TypeVar("Job")
Made = TypeVar("Made")

_SHARD = 1000
_make: Callable[[Any], Any]


def hash_files(paths: Iterable[Path]) -> str:
    """Return the SHA-256 of some files' names and contents."""
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """Write a file that a reader sees whole or not at all, even if the run is cut off."""
    partial = path.with_suffix(f".{os.getpid()}.tmp")
    partial.write_bytes(content)
    partial.replace(path)


@dataclass(frozen=True)
class Cache:
    """A `folder` of examples and checkpoints, and the number of `workers` that make more."""

    folder: Path
    workers: int

    def keyed_by(self, name: str, sources: Iterable[Path]) -> "Cache":
        """Return a cache of its own for what some code and data make. When any of them changes, it starts empty."""
        folder = self.folder / f"{name}-{hash_files(sources)[:12]}"
        folder.mkdir(parents=True, exist_ok=True)
        return Cache(folder, self.workers)

    def fetch(self, name: str, make: Callable[[Job], Made], jobs: Sequence[Job]) -> list[Made]:
        """Return `make(job)` for each job. What an earlier run saved under this name is not made again."""
        shards = (jobs[start : start + _SHARD] for start in range(0, len(jobs), _SHARD))
        return list(
            chain.from_iterable(self._fetch_shard(f"{name}-{n:03}", make, shard) for n, shard in enumerate(shards))
        )

    def _fetch_shard(self, name: str, make: Callable[[Job], Made], jobs: Sequence[Job]) -> list[Made]:
        global _make  # Forked workers inherit it. Sending its digit sets with each job would be slow.
        path = self.folder / f"{name}.pickle"
        if not path.exists():
            _make = make
            with multiprocessing.get_context("fork").Pool(self.workers) as pool:
                write_whole(path, pickle.dumps(pool.map(_run_job, jobs, 5)))
            print(f"made {name}", flush=True)
        made: list[Made] = pickle.loads(path.read_bytes())
        return made


def _run_job(job: object) -> object:
    return _make(job)
