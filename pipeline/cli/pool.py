"""Runs jobs in worker processes and hands back their results in order, holding only a few at a time."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import Generic, TypeVar

from pebble import ProcessExpired, ProcessPool

Job = TypeVar("Job")
Output = TypeVar("Output")

_MAX_WAITING = 8
"""How many results for each worker may wait behind a slow one."""


class _Worker(Generic[Job, Output]):
    """A pool of one process. A pool's processes share a pipe, so one killed in mid-message would block the others."""

    def __init__(self, work: Callable[[Job], Output]) -> None:
        self._work = work
        self._pool: ProcessPool | None = None
        self.future: Future[Output] | None = None

    @property
    def is_busy(self) -> bool:
        return self.future is not None and not self.future.done()

    def start(self, job: Job) -> Future[Output]:
        has_failed = self.future is not None and self.future.exception() is not None
        if self._pool is None or has_failed or not self._pool.active:
            self.stop()
            self._pool = _start_pool()
        self.future = self._pool.schedule(self._work, [job])
        return self.future

    def stop(self) -> None:
        if self._pool is not None:
            self._pool.stop()  # type: ignore[no-untyped-call]


def _start_pool() -> ProcessPool:
    pool = ProcessPool(1, context=multiprocessing.get_context("spawn"))
    # Ctrl-C reaches the whole group, and the parent speaks for it. A worker inherits this from its first instruction.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        _ = pool.active  # Asking starts the process.
    finally:
        signal.signal(signal.SIGINT, handler)
    return pool


def run_in_order(
    work: Callable[[Job], Output], jobs: Iterator[Job], worker_count: int
) -> Generator[tuple[Job, Output | None], None, None]:
    """Yield each job with its result, or with None if its worker died."""
    workers = [_Worker(work) for _ in range(worker_count)]
    waiting: deque[tuple[Job, Future[Output]]] = deque()
    try:
        while True:
            for worker in workers:
                has_room = not worker.is_busy and len(waiting) < _MAX_WAITING * worker_count
                if has_room and (job := next(jobs, None)) is not None:
                    waiting.append((job, worker.start(job)))
            if not waiting:
                return
            job, future = waiting[0]
            if future.done():
                waiting.popleft()
                died = isinstance(future.exception(), ProcessExpired | BrokenExecutor)
                yield job, None if died else future.result()
            else:
                wait([future, *(other for _, other in waiting if not other.done())], return_when=FIRST_COMPLETED)
    finally:
        for worker in workers:
            worker.stop()
        for process in multiprocessing.active_children():  # Workers write nothing, so there is nothing to wait for.
            process.kill()
