"""A batch of essays as its words alone, so that no guard is misled by punctuation."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from aes.runs import run_starts
from aes.text.lexicon import MASKED
from aes.text.tokens import Tokens

Mask = NDArray[np.bool_]
Places = NDArray[np.intp]
Numbers = NDArray[np.float64]

PHRASE = 3  # words
_LONGEST_PIECE = 30  # words
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Terms:
    """The distinct words of each essay."""

    of_word: Places  # per word: its term
    first: Places  # per term, as are the rest: its first word
    last: Places
    count: Places
    essay: Places
    spelling: Places


@dataclass(frozen=True)
class Words:
    tokens: Tokens
    at: Places  # each word's place among the tokens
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
    def essay(self) -> Places:
        return self.tokens.essay[self.at]

    @cached_property
    def spelling(self) -> Places:
        return self.tokens.spelling[self.at]

    @cached_property
    def entry(self) -> Places:
        return self.tokens.entry[self.at]

    @cached_property
    def bounds(self) -> Places:
        return np.searchsorted(self.at, self.tokens.bounds)

    @cached_property
    def counts(self) -> Places:
        return np.diff(self.bounds)

    @cached_property
    def pieces(self) -> tuple[Places, Places]:
        """The first word and the size of each sentence. Long ones are cut into equal pieces."""
        starts = run_starts(self.tokens.sentence[self.at])
        sizes = np.diff(starts, append=len(self))
        cuts = -(-sizes // _LONGEST_PIECE)
        sentence = np.repeat(np.arange(len(starts)), cuts)
        nth = np.arange(len(sentence)) - (np.cumsum(cuts) - cuts)[sentence]
        starts = starts[sentence] + nth * sizes[sentence] // cuts[sentence]
        return starts, np.diff(starts, append=len(self))

    @cached_property
    def phrases(self) -> tuple[Places, NDArray[np.uint32]]:
        """Where each run of three words starts, and its hash."""
        words = self.spelling_hashes.astype(np.uint64)[self.spelling]
        mixed = ((words[:-2] * _MIXER + words[1:-1]) * _MIXER + words[2:]) * _MIXER
        starts = np.flatnonzero(self.essay[:-2] == self.essay[2:])
        return starts, (mixed[starts] >> np.uint64(32)).astype(np.uint32)

    @cached_property
    def terms(self) -> Terms:
        spelling, place = sorted_with_places(self.spelling, np.arange(len(self)))
        essay = self.essay[place]
        starts = run_starts(spelling * self.tokens.essays + essay)
        count = np.diff(starts, append=len(self))
        of_word = np.empty(len(self), dtype=np.intp)
        of_word[place] = np.repeat(np.arange(len(starts)), count)
        return Terms(
            of_word, place[starts], place[starts + count - 1], count, essay[starts], spelling[starts]
        )

    @cached_property
    def unmasked(self) -> Mask:
        """Per term. A name says nothing of the topic, and ASAP has more masks than typed essays do."""
        return self.tokens.spelling_entries[self.terms.spelling] != MASKED

    def total(self, values: NDArray) -> NDArray[np.int64]:
        """Per essay, the sum of a whole number per word."""
        sums = np.zeros(self.tokens.essays, dtype=np.int64)
        filled = self.counts > 0
        sums[filled] = np.add.reduceat(values, self.bounds[:-1][filled], dtype=np.int64)
        return sums

    def share(self, mask: Mask) -> Numbers:
        return self.total(mask) / np.maximum(self.counts, 1)

    def runs(self, phrases: Places, gap: int) -> tuple[Places, Places]:
        """Join phrases, given by their ascending starts, that at most `gap` words keep apart."""
        opens = np.ones(len(phrases), dtype=bool)
        opens[1:] = (np.diff(phrases) > PHRASE + gap) | (np.diff(self.essay[phrases]) != 0)
        return phrases[opens], phrases[np.roll(opens, -1)] + PHRASE

    def cover(self, starts: Places, ends: Places, shortest: int | Numbers = 0) -> Mask:
        """True for the words in those of these runs that are long enough."""
        long = np.column_stack([starts, ends])[ends - starts >= shortest]
        edges = np.concatenate([[0], long.ravel(), [len(self)]])
        return np.repeat(np.arange(len(edges) - 1) % 2 == 1, np.diff(edges))

    def per_token(self, mask: Mask) -> Mask:
        """The same choice of words as a choice of tokens. Punctuation goes with the word before it."""
        chosen = np.zeros(len(self.tokens), dtype=bool)
        chosen[self.at[mask]] = True
        if not mask.any():
            return chosen
        heads = np.flatnonzero(self.tokens.is_word | self.tokens.opens_essay)
        return np.repeat(chosen[heads], np.diff(heads, append=len(chosen)))


def sorted_with_places(keys: NDArray[np.integer], places: Places) -> tuple[Places, Places]:
    """Sort 32-bit keys, and equal keys by place: several times faster than a stable argsort."""
    packed = keys.astype(np.int64) << 31 | places
    packed.sort()
    return packed >> 31, packed & (1 << 31) - 1
