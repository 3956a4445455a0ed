"""Runs jobs in worker processes and hands back their results in order, holding only a few at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from pebble import ProcessExpired, ProcessPool

Job = TypeVar("Job")
Output = TypeVar("Output")

_MAX_WAITING = 8
"""How many results for each worker may wait behind a slow one."""
_POLL_SECONDS = 0.2
"""On Windows, Ctrl-C does not end a wait that has no time-out."""


class _Worker(Generic[Job, Output]):
    """A pool of one process.

    A pool's processes share a pipe, so one killed in mid-message would block the others. Nor can a pool on Windows wait
    for more than 61 of them.
    """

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
    context: Any = multiprocessing.get_context("spawn")  # Pebble's annotation does not admit Windows's pipes.
    pool = ProcessPool(1, initializer=_end_with_parent, context=context)
    with _shielding_new_processes():
        _ = pool.active  # Asking starts the process.
    return pool


@contextmanager
def _shielding_new_processes() -> Iterator[None]:
    """Ctrl-C reaches the whole group, and the parent speaks for it. A worker is deaf to it from its first instruction.

    Windows hands no signal's state down to a new process, but only this setting of the console's.
    """
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        # Blocked and not ignored, a Ctrl-C in this moment still reaches the parent afterwards.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _end_with_parent() -> None:
    """Make a worker end when its parent does, even if the parent is killed and the worker is in the midst of a job."""

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_for_parent, daemon=True).start()


def run_in_order(
    work: Callable[[Job], Output],
    jobs: Iterator[Job],
    worker_count: int,
    is_light: Callable[[Job], bool] = lambda job: False,
) -> Generator[tuple[Job, Output | None], None, None]:
    """Yield each job with its result, or with None if its worker died. There must be at least two workers.

    For a job that `is_light`, this process takes the place of the last worker. That saves sending its result back,
    which for such a job costs nearly as much as the work.
    """
    workers = [_Worker(work) for _ in range(worker_count)]
    waiting: deque[tuple[Job, Future[Output]]] = deque()
    room, upcoming = _MAX_WAITING * worker_count, next(jobs, None)
    try:
        while waiting or upcoming is not None:
            for worker in workers:
                if upcoming is None or len(waiting) >= room:
                    break
                if not worker.is_busy and not (worker is workers[-1] and is_light(upcoming)):
                    waiting.append((upcoming, worker.start(upcoming)))
                    upcoming = next(jobs, None)
            job, future = waiting[0]
            if future.done():
                waiting.popleft()
                died = isinstance(future.exception(), ProcessExpired | BrokenExecutor)
                yield job, None if died else future.result()
            elif upcoming is not None and len(waiting) < room and is_light(upcoming):
                waiting.append((upcoming, _run_here(work, upcoming)))
                upcoming = next(jobs, None)
            else:
                unfinished = [future, *(other for _, other in waiting if not other.done())]
                wait(unfinished, _POLL_SECONDS, return_when=FIRST_COMPLETED)
    finally:
        for worker in workers:
            worker.stop()
        for process in multiprocessing.active_children():  # Workers write nothing, so there is nothing to wait for.
            process.kill()


def _run_here(work: Callable[[Job], Output], job: Job) -> Future[Output]:
    future: Future[Output] = Future()
    future.set_result(work(job))
    return future
