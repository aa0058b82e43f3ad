"""Lays texts out for the suffix tree, shares its branches among threads and adds up their work."""

from queue import SimpleQueue

import numpy as np
from numpy.typing import NDArray

from aes.kernels.hisk_bits import mirror
from aes.kernels.hisk_tree import END, POSITION_BITS, Problem, Walker, first_branches
from aes.threads import THREADS, side_by_side

_SYMBOLS_PER_THREAD = 20_000  # fewer are done before a thread has paid for its start
_MOST_IN_SMALL_CELL = np.iinfo(np.int32).max
_CELLS_IN_ALL_THREADS = 700_000_000  # each thread has its own matrix


def matrix(texts: list[str], first_column: int, shortest: int, longest: int) -> NDArray[np.int64]:
    """HISK of the texts before `first_column` against the rest; of all against all if that is 0."""
    lengths = np.array([len(text) for text in texts], np.int64)
    symbols, alphabet = _symbols(texts)
    symbols[np.cumsum(lengths + 1) - 1] = END
    occurrences = np.arange(len(symbols), dtype=np.int64)
    occurrences |= np.repeat(np.arange(len(texts), dtype=np.int64) << POSITION_BITS, lengths + 1)
    rows, columns = first_column or len(texts), len(texts) - first_column
    problem = Problem(symbols, alphabet, occurrences, len(texts), rows, first_column, shortest, longest)

    # A text shares with itself all of its n-grams, and no more than those with any other.
    sizes = np.maximum(np.minimum(lengths, longest) - shortest + 1, 0)
    own = sizes * (lengths - shortest + 1) - sizes * (sizes - 1) // 2
    cell_type = np.int32 if own.max() <= _MOST_IN_SMALL_CELL else np.int64
    threads = min(THREADS, len(symbols) // _SYMBOLS_PER_THREAD, _CELLS_IN_ALL_THREADS // (rows * columns))
    branches: SimpleQueue[tuple[int, int, int] | None] = SimpleQueue()
    for branch in [*first_branches(problem), *[None] * THREADS]:
        branches.put(branch)

    def walk_branches(_: int) -> NDArray[np.integer]:
        walker = Walker(problem, np.zeros((rows, columns), cell_type))
        while branch := branches.get():
            walker.walk(*branch)
        walker.flush()
        return walker.gram

    total, *shares = side_by_side(walk_branches, range(max(threads, 1)))
    while shares:
        total += shares.pop()
    if not first_column:
        mirror(total)
        np.fill_diagonal(total, own)
    return total.astype(np.int64, copy=False)


def _symbols(texts: list[str]) -> tuple[NDArray[np.unsignedinteger], int]:
    """The characters numbered from 1, with a place after each text, and the size of that alphabet."""
    code_points = np.frombuffer("\0".join([*texts, ""]).encode("utf-32-le", "surrogatepass"), "<u4")
    used = np.zeros(code_points.max() + 1, bool)
    used[code_points] = True
    alphabet = int(used.sum()) + 1
    # Bytes are a fifth faster: more of the text stays in the processor's cache.
    return used.cumsum(dtype=np.uint8 if alphabet <= 256 else np.uint32)[code_points], alphabet
