"""Runs chunks of work on threads or on an executor, and gives their results in order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable

from cpoker._backend import core
from cpoker._inputs import read_integer
from cpoker._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from typing import TypeVar

    _Chunk = TypeVar("_Chunk")
    _Result = TypeVar("_Result")

MAX_THREADS = 256


def count_threads(threads: int | None) -> int:
    """How many threads to use: as asked, or one for each core that this process may run on."""
    if threads is not None:
        return min(read_integer(threads, "threads", least=1), MAX_THREADS)
    if core.NAME == "python":  # it holds the GIL, so more threads would only take turns
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def map_on_threads(
    work: Callable[[_Chunk], _Result], chunks: Iterable[_Chunk], threads: int
) -> Generator[_Result, None, None]:
    """The pool lasts only as long as the call, so a process that forks later inherits no dead threads."""
    if threads == 1:
        yield from map(work, chunks)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads, thread_name_prefix="cpoker") as pool:
        yield from map_on_executor(work, chunks, pool, ahead=2 * threads)


def map_on_executor(
    work: Callable[[_Chunk], _Result], chunks: Iterable[_Chunk], executor: Executor, ahead: int
) -> Generator[_Result, None, None]:
    """Unlike `Executor.map`, this keeps only `ahead` chunks in flight. Closing it cancels them."""
    pending: deque[Future[_Result]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(work, chunk))
            if len(pending) >= ahead:
                yield _first_result(pending)
        while pending:
            yield _first_result(pending)
    finally:
        for future in pending:
            future.cancel()


def _first_result(pending: deque[Future[_Result]]) -> _Result:
    from concurrent.futures import TimeoutError

    while True:  # Ctrl-C cannot end an endless wait on Windows
        try:
            pending[0].exception(timeout=0.1)
        except TimeoutError:
            continue
        return pending.popleft().result()
