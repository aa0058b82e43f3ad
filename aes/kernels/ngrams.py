"""HISK's features: the n-grams that many training essays hold, in a trie that NumPy walks level by level."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from aes.kernels.binary_rows import BinaryRows
from aes.kernels.thresholds import Indices, Thresholds, common_counts
from aes.text.lexicon import MASK
from aes.text.split import PUNCTUATION
from aes.text.tokens import CAPITAL, FOREIGN
from aes.threads import batches

LONGEST = 15
END = 63  # closes each essay; real symbols are below it, so a node's children fit one 64-bit set
_ALPHABET = ascii_lowercase + " '" + MASK + CAPITAL + FOREIGN + PUNCTUATION
_CODES = bytes.maketrans((_ALPHABET + "\n").encode(), bytes([*range(len(_ALPHABET)), END]))
_BATCH_CHARACTERS = 40_000  # the work then stays in the processor's cache


def _symbols(texts: Sequence[str]) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    """Normal texts laid end to end, each followed by END: every symbol's code and essay."""
    codes = np.frombuffer("\n".join([*texts, ""]).encode().translate(_CODES), dtype=np.uint8)
    return codes, np.repeat(np.arange(len(texts), dtype=np.int32), [len(text) + 1 for text in texts])


@dataclass(frozen=True)
class Ngrams:
    """Nodes are numbered by length, then by parent, then by last symbol. Node 0 is the empty n-gram."""

    children: NDArray[np.uint64]  # per node, the symbols that extend it
    thresholds: Thresholds

    @classmethod
    def fit(cls, texts: Sequence[str], fewest_essays: int) -> "Ngrams":
        codes, essay = _symbols(texts)
        place = np.flatnonzero(codes != END)
        parent: Indices = np.zeros_like(place)  # numbered within its level
        children, caps = [], [np.zeros(1, dtype=np.int32)]
        for _ in range(LONGEST):
            code = codes.take(place)
            keys, level_caps = common_counts(parent << 6 | code, essay.take(place), fewest_essays)
            inside = keys & 63 != END
            level = np.zeros(len(caps[-1]), dtype=np.uint64)
            np.bitwise_or.at(level, keys[inside] >> 6, np.uint64(1) << (keys[inside] & 63).astype(np.uint64))
            children.append(level)
            caps.append(level_caps[inside])
            found, parent = _step(level, _children_before(level), parent, code)
            place = place.take(found) + 1
        children.append(np.zeros(len(caps[-1]), dtype=np.uint64))
        return cls(np.concatenate(children), Thresholds(np.concatenate(caps)))

    @cached_property
    def _first_child(self) -> NDArray[np.intp]:
        return _children_before(self.children) + 1

    def _walk(self, codes: NDArray[np.uint8]) -> Iterator[tuple[Indices, Indices]]:
        """For each length in turn: where the known n-grams end (exclusive), and their nodes."""
        place = np.arange(len(codes))
        node: Indices = np.zeros_like(place)
        while len(place):
            found, node = _step(self.children, self._first_child, node, codes.take(place))
            place = place.take(found) + 1
            yield place, node

    def features(self, texts: Sequence[str]) -> BinaryRows:
        return BinaryRows.stack([self._features(texts[run]) for run in batches(texts, _BATCH_CHARACTERS)])

    def _features(self, texts: Sequence[str]) -> BinaryRows:
        codes, essay = _symbols(texts)
        ends, nodes = zip(*self._walk(codes), strict=True)
        essays = np.concatenate([essay.take(end) for end in ends])
        return self.thresholds.features(np.concatenate(nodes, dtype=np.int32), essays, len(texts))

    def contributions(self, text: str, weights: NDArray[np.floating]) -> NDArray[np.float64]:
        """What each character of a normal text earns: an n-gram's share is spread evenly over it."""
        ends, nodes = zip(*self._walk(_symbols([text])[0]), strict=True)
        length = np.repeat(np.arange(1, len(ends) + 1), list(map(len, ends)))
        end, size = np.concatenate(ends), len(text) + 1
        each = self.thresholds.shares(np.concatenate(nodes), weights) / length
        return np.cumsum(np.bincount(end - length, each, size) - np.bincount(end, each, size))[:-1]


def _children_before(children: NDArray[np.uint64]) -> NDArray[np.intp]:
    sizes = np.bitwise_count(children).astype(np.intp)
    return np.cumsum(sizes) - sizes


def _step(
    children: NDArray[np.uint64], first_child: NDArray[np.intp], node: Indices, code: NDArray[np.uint8]
) -> tuple[Indices, Indices]:
    """Which nodes have a child for their next symbol, and those children."""
    # The shift puts this symbol's bit in the sign, and leaves only the bits of its elder siblings below it.
    shifted = children.take(node) << (END - code)
    found = np.flatnonzero(shifted.view(np.int64) < 0)
    return found, (first_child.take(node) + (np.bitwise_count(shifted) - np.int8(1))).take(found)
