"""Walks the n-grams that texts share, as a suffix tree cut off at the longest n-gram.

A node is a stretch of `occurrences` that all start with the same n-gram, in order of text. Splitting it by
the next character gives its children. min(a, b) is the number of thresholds that both a and b reach, so each
threshold that many texts reach becomes one binary feature; what is left is added pair by pair.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aes.kernels.hisk_bits import BLOCK_WORDS, add_shared_bits
from aes.kernels.hisk_numba import compiled

END = 0  # the symbol after each text
# An occurrence holds its text's number above its position among all symbols.
POSITION_BITS = 32
_POSITION = 2**POSITION_BITS - 1
_FEATURES = BLOCK_WORDS * 64


class Problem(NamedTuple):
    """Texts from 0 up to `rows`, against those from `first_column` on. That is 0 for a symmetric matrix."""

    symbols: NDArray[np.unsignedinteger]
    alphabet: int
    occurrences: NDArray[np.int64]
    texts: int
    rows: int
    first_column: int
    shortest: int
    longest: int


class _Scratch(NamedTuple):
    following: NDArray[np.unsignedinteger]  # each occurrence's next symbol
    moved: NDArray[np.int64]
    tally: NDArray[np.uint32]  # by symbol; zeros between splits
    seen: NDArray[np.uint32]  # the symbols with a tally
    holders: NDArray[np.uint32]  # the texts that hold the node's n-gram
    counts: NDArray[np.uint32]  # and how often
    stack: NDArray[np.int64]  # nodes to visit: start, end, n-gram length


def _scratch(problem: Problem, size: int) -> _Scratch:
    return _Scratch(
        np.empty(size, problem.symbols.dtype),
        np.empty(size, np.int64),
        np.zeros(problem.alphabet, np.uint32),
        np.empty(problem.alphabet, np.uint32),
        np.empty(problem.texts, np.uint32),
        np.empty(problem.texts, np.uint32),
        # Waiting nodes do not overlap, and each has at least two occurrences.
        np.empty((size // 2 + 1, 3), np.int64),
    )


def first_branches(problem: Problem) -> list[tuple[int, int, int]]:
    """Split the root. The nodes below it can be walked side by side, and come largest first."""
    scratch = _scratch(problem, len(problem.occurrences))
    _, waiting = _split(problem, scratch, 0, len(problem.occurrences), 0, 0)
    return sorted(map(tuple, scratch.stack[:waiting].tolist()), key=lambda node: node[0] - node[1])


class Walker:
    """One thread's share of the matrix. Of a symmetric one it fills only the cells above the diagonal."""

    def __init__(self, problem: Problem, gram: NDArray[np.integer]) -> None:
        self.problem, self.gram = problem, gram
        self._bits = np.zeros((BLOCK_WORDS, problem.texts), np.uint64)
        self._features = 0

    def walk(self, start: int, end: int, depth: int) -> None:
        scratch = _scratch(self.problem, end - start)
        scratch.stack[0], waiting = (start, end, depth), 1
        while waiting:
            waiting, self._features = _walk(
                self.problem, scratch, waiting, self.gram, self._bits, self._features
            )
            if waiting:
                self.flush()

    def flush(self) -> None:
        """Count the binary features gathered so far."""
        if self._features:
            used = self._bits[: (self._features + 63) // 64]
            add_shared_bits(self.gram, np.array(used.T, order="C"), self.problem.first_column)
            used[:], self._features = 0, 0


@compiled
def _split(
    problem: Problem, scratch: _Scratch, start: int, end: int, depth: int, waiting: int
) -> tuple[int, int]:
    """Stack the node's children that reach a cell of the matrix.

    Returns the length at which its occurrences stop agreeing, and the new height of the stack.
    """
    node, symbols = problem.occurrences[start:end], problem.symbols
    following, moved, tally, seen = scratch.following, scratch.moved, scratch.tally, scratch.seen
    while True:
        if depth == problem.longest:
            return depth, waiting
        first = symbols[np.uint32((node[0] & _POSITION) + depth)]
        differences = 0
        for place in range(len(node)):
            following[place] = symbols[np.uint32((node[place] & _POSITION) + depth)]
            differences |= following[place] ^ first
        if differences or first == END or depth == 0:
            break
        depth += 1
    if len(node) == 2:
        return depth, waiting

    children = 0
    for place in range(len(node)):
        symbol = following[place]
        if not tally[symbol]:
            seen[children] = symbol
            children += 1
        tally[symbol] += 1
    offset = 0
    for child in range(children):
        tally[seen[child]], offset = offset, offset + tally[seen[child]]
    for place in range(len(node)):
        symbol = following[place]
        moved[tally[symbol]] = node[place]
        tally[symbol] += 1
    for place in range(len(node)):
        node[place] = moved[place]

    offset = 0
    for child in range(children):
        stop = tally[seen[child]]
        tally[seen[child]] = 0
        earliest, latest = moved[offset] >> POSITION_BITS, moved[stop - 1] >> POSITION_BITS
        shared = (earliest < latest) & (earliest < problem.rows) & (latest >= problem.first_column)
        if shared & (seen[child] != END):
            scratch.stack[waiting, 0], scratch.stack[waiting, 1] = start + offset, start + stop
            scratch.stack[waiting, 2] = depth + 1
            waiting += 1
        offset = stop
    return depth, waiting


@compiled
def _walk(
    problem: Problem,
    scratch: _Scratch,
    waiting: int,
    gram: NDArray[np.integer],
    bits: NDArray[np.uint64],
    features: int,
) -> tuple[int, int]:
    """Visit nodes until none waits or `bits` is nearly full. Returns `waiting` and `features` anew."""
    holders, counts = scratch.holders, scratch.counts
    rows, first_column = problem.rows, problem.first_column
    while waiting and features < _FEATURES * 7 // 8:
        waiting -= 1
        start, end, depth = scratch.stack[waiting, 0], scratch.stack[waiting, 1], scratch.stack[waiting, 2]

        last, previous, count = -1, -1, 0
        for occurrence in problem.occurrences[start:end]:
            text = occurrence >> POSITION_BITS
            last += text != previous
            count = count + 1 if text == previous else 1
            holders[np.uint32(last)], counts[np.uint32(last)], previous = text, count, text
        held = last + 1

        # Lengths at which the node does not split are the same n-gram count over again.
        deepest, waiting = _split(problem, scratch, start, end, depth, waiting)
        weight = deepest - max(depth, problem.shortest) + 1
        if weight <= 0:
            continue

        while True:
            in_rows = held
            while in_rows and holders[in_rows - 1] >= rows:
                in_rows -= 1
            pairs = in_rows * (held - in_rows) if first_column else held * held // 2
            # What a feature costs, in pairs' worth of time, as measured on essays.
            cost = problem.texts // 32 + 3 * held + in_rows * gram.shape[1] // 512
            if pairs <= weight * cost or features + weight > _FEATURES:
                break
            for feature in range(features, features + weight):
                word, bit = bits[feature >> 6], np.uint64(1) << np.uint64(feature & 63)
                for place in range(held):
                    word[holders[place]] |= bit
            features += weight
            kept = 0
            for place in range(held):
                count = counts[place] - 1
                holders[np.uint32(kept)], counts[np.uint32(kept)] = holders[place], count
                kept += count > 0
            held = kept

        for a in range(in_rows):
            cells, own = gram[holders[a]], counts[a]
            for b in range(np.uint32(in_rows if first_column else a + 1), np.uint32(held)):
                cells[np.uint32(holders[b] - first_column)] += weight * min(own, counts[b])
    return waiting, features
