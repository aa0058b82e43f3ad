"""Work spread over the processor's cores. NumPy and numba release the GIL, so threads suffice."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import threadpool_limits

THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def side_by_side(work: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
    """Like `map`, in order. If the caller stops early, work not yet begun is dropped."""
    if len(items) <= 1:
        yield from map(work, items)
        return
    # BLAS's own threads would fight these for the cores, and spin while they wait.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(THREADS) as pool:
        yield from pool.map(work, items)


def batches(texts: Sequence[str], characters: int) -> list[slice]:
    """Runs of texts with about so many characters each."""
    runs, start, size = [], 0, 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 100  # even an empty text costs something
        if size >= characters or end == len(texts):
            runs.append(slice(start, end))
            start, size = end, 0
    return runs
