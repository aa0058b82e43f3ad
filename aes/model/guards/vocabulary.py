"""The words that the training essays use, and how much each points to their topic."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from aes.model.guards.background import background
from aes.model.guards.words import Mask, Numbers, Places, Words
from aes.text.lexicon import MASKED

LONGEST_SAMPLE = 900  # words
_PRIOR_WORDS = 1000  # of ordinary English, mixed into the counts
_RAREST = 1 / 400  # of the essays: a word in fewer, or in only one, is not kept


@dataclass(frozen=True)
class Usage:
    """What a vocabulary says of the words of some essays."""

    words: Words
    expected: Numbers  # per term, as are the rest: its share of the words of the training essays
    ordinary: Numbers  # its share of the words written on any topic
    keyness: Numbers  # high for a word that many of the essays use, and far more than is ordinary

    @cached_property
    def length(self) -> Places:
        """Per essay. A very long one is judged as a sample of itself would be."""
        return np.clip(self.words.counts, 1, LONGEST_SAMPLE)

    @cached_property
    def count(self) -> Numbers:
        """Per term, its uses in that sample."""
        terms = self.words.terms
        return terms.count * (self.length / np.maximum(self.words.counts, 1))[terms.essay]

    def keep(self, mask: Mask) -> "Usage":
        words = self.words.keep(mask)
        terms = self.words.terms.of_word[mask][words.terms.first]
        return Usage(words, self.expected[terms], self.ordinary[terms], self.keyness[terms])


@dataclass(frozen=True)
class Vocabulary:
    hashes: NDArray[np.uint32]  # of the spellings, ascending
    uses: NDArray[np.uint32]
    users: NDArray[np.uint32]  # essays
    words: int
    essays: int
    mean_keyness: float

    @classmethod
    def fit(cls, words: Words, trusted: Mask) -> "Vocabulary | None":
        """From the trusted essays; None if they have no words of their own in common."""
        terms = words.terms
        counted = trusted[terms.essay]
        hashes, word = np.unique(words.spelling_hashes, return_inverse=True)
        word = word[terms.spelling[counted]]
        uses, users = (
            np.bincount(word, n, len(hashes)).astype(np.uint32) for n in (terms.count[counted], None)
        )
        kept = users >= max(2, _RAREST * trusted.sum())
        if not kept.any():
            return None
        size = int(words.counts[trusted].sum())
        unscaled = cls(hashes[kept], uses[kept], users[kept], size, int(trusted.sum()), 1.0)
        keyness = unscaled.usage(words, trusted).keyness
        mean = float(keyness[counted] @ terms.count[counted]) / size
        return replace(unscaled, mean_keyness=mean) if mean else None

    def usage(self, words: Words, own: Mask | None = None) -> Usage:
        """Essays that were counted in, marked by `own`, are judged without their own words."""
        terms, entries = words.terms, words.tokens.spelling_entries
        uses, users = self._counts(words.spelling_hashes)
        ordinary = background().share[entries]
        if own is None:
            expected, keyness = self._weigh(uses, users, self.words, self.essays, ordinary, entries)
            return Usage(words, expected[terms.spelling], ordinary[terms.spelling], keyness[terms.spelling])
        inside, ordinary = own[terms.essay], ordinary[terms.spelling]
        expected, keyness = self._weigh(
            np.maximum(uses[terms.spelling] - inside * terms.count, 0),
            users[terms.spelling] - inside,
            self.words - inside * words.counts[terms.essay],
            self.essays - inside,
            ordinary,
            entries[terms.spelling],
        )
        return Usage(words, expected, ordinary, keyness)

    def _counts(self, hashes: NDArray[np.uint32]) -> tuple[Numbers, Numbers]:
        at = np.searchsorted(self.hashes[:-1], hashes)
        known = (self.hashes[at] == hashes).astype(np.float64)
        return known * self.uses[at], known * self.users[at]

    def _weigh(
        self,
        uses: Numbers,
        users: Numbers,
        words: Places | int,
        essays: Places | int,
        ordinary: Numbers,
        entries: Places,
    ) -> tuple[Numbers, Numbers]:
        others = np.maximum(users - 1, 0)  # one essay's pet word says nothing of the topic
        expected = (uses * others / (others + 1) + _PRIOR_WORDS * ordinary) / (words + _PRIOR_WORDS)
        keyness = np.maximum(np.log(expected / ordinary), 0) * np.sqrt(others / essays)
        return expected, keyness * (entries != MASKED) / self.mean_keyness
