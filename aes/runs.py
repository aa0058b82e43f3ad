"""Runs of equal values in an array."""

import numpy as np
from numpy.typing import NDArray


def opens_run(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    opens = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens


def run_starts(values: NDArray[np.integer]) -> NDArray[np.intp]:
    return np.flatnonzero(opens_run(values))
