"""Keeps generated examples on disk, in shards, under a key of all that made them."""

import hashlib
import multiprocessing
import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

Job = TypeVar("Job")
Made = TypeVar("Made")

_SHARD = 50
_make_shard: Callable[[int], Any]


def hash_files(paths: Iterable[Path]) -> str:
    """Return the SHA-256 of some files' names and contents."""
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def _write_whole(path: Path, content: bytes) -> None:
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
        parts = [jobs[start : start + _SHARD] for start in range(0, len(jobs), _SHARD)]
        with self.make_in_background(name, lambda number: list(map(make, parts[number])), len(parts)) as load_shard:
            made = list(chain.from_iterable(map(load_shard, range(len(parts)))))
        print(f"made {name}", flush=True)
        return made

    @contextmanager
    def make_in_background(
        self, name: str, make_shard: Callable[[int], Made], count: int
    ) -> Iterator[Callable[[int], Made]]:
        """Begin to make the shards that are not saved yet. Yield a function that waits for a shard, and loads it."""
        global _make_shard  # Forked workers inherit it. Sending its digit sets with each job would be slow.
        _make_shard = make_shard
        paths = [self.folder / f"{name}-{number:04}.pickle" for number in range(count)]
        # The workers lower their own priority, so that they take only the time that training leaves.
        with multiprocessing.get_context("fork").Pool(self.workers, os.nice, (10,)) as pool:
            tasks = [pool.apply_async(_save_shard, each) for each in enumerate(paths)]

            def load_shard(number: int) -> Made:
                tasks[number].get()
                shard: Made = pickle.loads(paths[number].read_bytes())
                return shard

            yield load_shard


def _save_shard(number: int, path: Path) -> None:
    if not path.exists():
        _write_whole(path, pickle.dumps(_make_shard(number)))
