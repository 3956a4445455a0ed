"""Runs tasks in worker processes and hands back their results in order, holding only a few at a time."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from typing import TypeVar

Job = TypeVar("Job")
Yield = TypeVar("Yield")

_AHEAD = 8
"""Results for each worker that may wait behind a slow one."""


def in_order(
    work: Callable[[Job], Yield], jobs: Iterator[Job], workers: int
) -> Generator[tuple[Job, Yield | None], None, None]:
    """Each job with its result, or with None if its worker died.

    A death breaks a whole executor and everything queued on it, so each worker has its own and one job at a time.
    """
    idle: list[ProcessPoolExecutor] = []
    busy: dict[Future[Yield], ProcessPoolExecutor] = {}
    waiting: deque[tuple[Job, Future[Yield]]] = deque()

    def start(job: Job) -> None:
        while True:
            executor = idle.pop() if idle else ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
            try:
                future = executor.submit(work, job)
            except BrokenExecutor:
                executor.shutdown()
            else:
                busy[future] = executor
                waiting.append((job, future))
                return

    try:
        while True:
            idle += [busy.pop(future) for future in list(busy) if future.done()]
            while len(busy) < workers and len(waiting) < _AHEAD * workers and (job := next(jobs, None)) is not None:
                start(job)
            if not waiting:
                return
            if waiting[0][1].done():
                job, future = waiting.popleft()
                yield job, None if isinstance(future.exception(), BrokenExecutor) else future.result()
            else:
                wait(busy, return_when=FIRST_COMPLETED)
    finally:
        for worker in multiprocessing.active_children():  # Workers write nothing, so there is nothing to wait for.
            worker.kill()
        for executor in (*idle, *busy.values()):
            executor.shutdown()


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent speaks for it.
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
