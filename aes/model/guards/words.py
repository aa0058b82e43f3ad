"""A batch of essays as its words alone, so that no guard is misled by punctuation."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from aes.text.tokens import Tokens

Mask = NDArray[np.bool_]
MIXER = np.uint64(0x9E3779B97F4A7C15)
PHRASE = 3  # words


@dataclass(frozen=True)
class Words:
    tokens: Tokens
    at: NDArray[np.intp]  # each word's place among the tokens
    spelling_hashes: NDArray[np.uint32]

    @classmethod
    def of(cls, tokens: Tokens) -> "Words":
        hashes = np.fromiter(map(crc32, map(str.encode, tokens.spellings)), np.uint32, len(tokens.spellings))
        return cls(tokens, np.flatnonzero(tokens.is_word), hashes)

    def __len__(self) -> int:
        return len(self.at)

    def keep(self, mask: Mask) -> "Words":
        return self if mask.all() else Words(self.tokens, self.at[mask], self.spelling_hashes)

    @cached_property
    def essay(self) -> NDArray[np.intp]:
        return self.tokens.essay[self.at]

    @cached_property
    def spelling(self) -> NDArray[np.intp]:
        return self.tokens.spelling[self.at]

    @cached_property
    def sentence(self) -> NDArray[np.intp]:
        return self.tokens.sentence[self.at]

    @cached_property
    def bounds(self) -> NDArray[np.intp]:
        return np.searchsorted(self.at, self.tokens.bounds)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.diff(self.bounds)

    @cached_property
    def phrases(self) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
        """Where each run of three words starts, and its hash."""
        words = self.spelling_hashes.astype(np.uint64)[self.spelling]
        mixed = ((words[:-2] * MIXER + words[1:-1]) * MIXER + words[2:]) * MIXER
        starts = np.flatnonzero(self.essay[:-2] == self.essay[2:])
        return starts, (mixed[starts] >> np.uint64(32)).astype(np.uint32)

    def total(self, values: NDArray) -> NDArray[np.int64]:
        """Per essay, the sum of a whole number per word. Exact, so the rest of the batch cannot sway it."""
        sums = np.zeros(self.tokens.essays, dtype=np.int64)
        filled = self.counts > 0
        sums[filled] = np.add.reduceat(values, self.bounds[:-1][filled], dtype=np.int64)
        return sums

    def cover(self, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> Mask:
        """True for the words in these ranges, which are in order and do not overlap."""
        edges = np.concatenate([[0], np.column_stack([starts, ends]).ravel(), [len(self)]])
        return np.repeat(np.arange(len(edges) - 1) % 2 == 1, np.diff(edges))

    def runs(self, phrases: NDArray[np.intp], gap: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Join phrases, given by their ascending starts, that at most `gap` words keep apart."""
        opens = np.ones(len(phrases), dtype=bool)
        opens[1:] = (np.diff(phrases) > PHRASE + gap) | (np.diff(self.essay[phrases]) != 0)
        return phrases[opens], phrases[np.roll(opens, -1)] + PHRASE

    def with_punctuation(self, mask: Mask) -> Mask:
        """The same choice per token: punctuation goes with the word before it."""
        chosen = self.at[mask]
        if not len(chosen):
            return np.zeros(len(self.tokens), dtype=bool)
        heads = self.tokens.is_word | self.tokens.opens_essay
        per_token = np.zeros(len(self.tokens), dtype=bool)
        per_token[chosen] = True
        return per_token[heads][np.cumsum(heads) - 1]
