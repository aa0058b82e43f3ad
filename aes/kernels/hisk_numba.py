"""How the kernels' inner loops are compiled."""

from collections.abc import Callable
from typing import Any

from numba import njit
from numba.extending import intrinsic


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Machine code that releases the GIL, and is kept on disk if any cache folder is writable.

    It runs on plain threads, because numba's `parallel=True` can abort the process when two callers overlap.
    """
    try:
        return njit(function, nogil=True, cache=True)
    except RuntimeError:
        return njit(function, nogil=True)


def instructions(generator: Callable[..., Any]) -> Callable[..., Any]:
    """A function, for compiled code only, whose body `generator` writes in LLVM instructions."""
    return intrinsic(generator)
