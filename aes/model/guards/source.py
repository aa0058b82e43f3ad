"""Find the words copied from the task or its source passage, of which only fingerprints are kept."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aes.model.guards.limits import upper_limit
from aes.model.guards.words import Mask, Words
from aes.text.normal import normalise

Fingerprints = NDArray[np.uint32]

_BITS = 22  # so few that a fingerprint fits countless phrases
_SHORTEST_RUN = 8  # words
_EDITS = 2  # changed words in a row that do not end a copied run
_MOSTLY, _LARGELY, _WHOLLY = 0.6, 0.7, 0.97
_HONEST_RATE = 0.008
_LONGEST_QUOTING = 180  # words in all
# It takes this many essays to tell what honest answers have no use for: what under this share of them quote.
_ENOUGH_ESSAYS, _SELDOM = 300, 0.01


class Copying(NamedTuple):
    words: Mask
    mostly: Mask  # per essay
    beyond_quoting: Mask  # per essay: mostly copied, and not as honest answers to this task quote


@dataclass(frozen=True)
class Source:
    phrases: Fingerprints  # sorted, so their order in the text is lost
    seldom_quoted: Fingerprints
    limit: float  # on the share copied: some tasks invite far more quotation than others

    @classmethod
    def fit(cls, task: str, words: Words) -> "Source":
        phrases = np.unique(_fingerprints(Words.of(normalise([task]))))
        used = _fingerprints(words)
        quoted, times = np.unique(used[_among(used, phrases)], return_counts=True)
        essays = words.tokens.essays
        seldom = np.setdiff1d(phrases, quoted[times >= _SELDOM * essays])
        limit = upper_limit(words.share(_copied(words, phrases)), _HONEST_RATE, cautious=_WHOLLY)
        return cls(
            phrases,
            seldom if essays >= _ENOUGH_ESSAYS else seldom[:0],
            float(np.clip(limit, _MOSTLY, _WHOLLY)),
        )

    def read(self, words: Words) -> Copying:
        copied = _copied(words, self.phrases)
        share = words.share(copied)
        mostly = share >= _MOSTLY
        if not mostly.any():
            return Copying(copied, mostly, mostly)
        unusual = (words.share(_copied(words, self.seldom_quoted)) >= _LARGELY) | (share >= self.limit)
        return Copying(copied, mostly, mostly & (unusual | (words.total(copied) > _LONGEST_QUOTING)))


def _fingerprints(words: Words) -> Fingerprints:
    return words.phrases[1] >> np.uint32(32 - _BITS)


def _among(found: Fingerprints, source: Fingerprints) -> Mask:
    # A small table that stays in the processor's cache rules out nearly all of them.
    sieve = np.zeros(1 << 16, dtype=bool)
    sieve[source.astype(np.uint16)] = True
    among = sieve[found.astype(np.uint16)]
    among[among] = source[np.searchsorted(source[:-1], found[among])] == found[among]
    return among


def _copied(words: Words, source: Fingerprints) -> Mask:
    starts = words.phrases[0][_among(_fingerprints(words), source)]
    return words.cover(*words.runs(starts, _EDITS), _SHORTEST_RUN)
