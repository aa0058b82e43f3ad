"""How the kernels' inner loops are compiled and run side by side."""

import os
from collections.abc import Callable
from typing import Any

from numba import njit

# Plain threads, because numba's `parallel=True` can abort the process when two callers overlap.
THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Machine code that releases the GIL, and is kept on disk if any cache folder is writable."""
    try:
        return njit(function, nogil=True, cache=True)
    except RuntimeError:
        return njit(function, nogil=True)
