"""Runs tasks in worker processes and hands back their results in order, holding only a few at a time.

`concurrent.futures` does not serve: one death breaks its whole pool, and it waits for ever on a worker that was killed
halfway through sending a result. Here each worker has a pipe of its own, which ends when the worker does.
"""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

Job = TypeVar("Job")
Yield = TypeVar("Yield")

_AHEAD = 8
"""Results for each worker that may wait behind a slow one."""


@dataclass
class _Slot(Generic[Job, Yield]):
    job: Job
    done: bool = False
    result: Yield | None = None


def in_order(
    work: Callable[[Job], Yield], jobs: Iterator[Job], workers: int
) -> Generator[tuple[Job, Yield | None], None, None]:
    """Each job with its result, or with None if its worker died."""
    idle: list[Connection] = []
    busy: dict[Connection, _Slot[Job, Yield]] = {}
    waiting: deque[_Slot[Job, Yield]] = deque()
    try:
        while True:
            for pipe in [pipe for pipe in busy if pipe.poll()]:
                slot = busy.pop(pipe)
                slot.done = True
                with suppress(EOFError, OSError):
                    slot.result = pipe.recv()
                    idle.append(pipe)
            while len(busy) < workers and len(waiting) < _AHEAD * workers and (job := next(jobs, None)) is not None:
                idle = [pipe for pipe in idle if not pipe.poll()]  # An idle worker's pipe stirs only if it has died.
                pipe = idle.pop() if idle else _new_worker(work)
                with suppress(OSError):  # A death shows when the result is due.
                    pipe.send(job)
                busy[pipe] = _Slot(job)
                waiting.append(busy[pipe])
            if not waiting:
                return
            if waiting[0].done:
                slot = waiting.popleft()
                yield slot.job, slot.result
            else:
                wait(list(busy))
    finally:
        for worker in multiprocessing.active_children():  # Workers write nothing, so there is nothing to wait for.
            worker.kill()
            worker.join()


def _new_worker(work: Callable[[Any], object]) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    # Ctrl-C reaches the whole group, and the parent speaks for it. A worker inherits this from its first instruction.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        multiprocessing.get_context("spawn").Process(target=_serve, args=(work, theirs), daemon=True).start()
    finally:
        signal.signal(signal.SIGINT, handler)
        theirs.close()
    return ours


def _serve(work: Callable[[Any], object], pipe: Connection) -> None:
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        while True:
            pipe.send(work(pipe.recv()))
