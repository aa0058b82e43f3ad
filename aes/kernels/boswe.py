"""BOSWE, the bag of super word embeddings: an essay's share of words in each cluster of word vectors."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from aes.errors import UserError
from aes.kernels.binary_rows import BinaryRows
from aes.kernels.thresholds import Thresholds, common_counts
from aes.kernels.vectors import WordVectors
from aes.text.lexicon import MASK
from aes.text.tokens import Tokens

CLUSTERS = 500
UNITS = 1000  # shares are counted in thousandths, so that the intersection kernel has exact primal weights
NO_CLUSTER = -1
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_NAMING_WORDS = 3
_MOST_UNSEEN_WORDS = 50_000


@dataclass(frozen=True)
class SuperWords:
    words: list[str]  # the training essays' commonest first
    clusters: NDArray[np.int16]  # per word
    centres: NDArray[np.float16]  # (clusters, dimensions)

    @classmethod
    def fit(cls, tokens: Tokens, vectors: WordVectors) -> "SuperWords":
        from sklearn.cluster import KMeans
        from sklearn.exceptions import ConvergenceWarning

        uses = np.bincount(tokens.spelling[tokens.is_word], minlength=len(tokens.spellings))
        ranked = sorted(zip(-uses, tokens.spellings, strict=True))
        seen = {word: -count for count, word in ranked if count and word != MASK and word in vectors.rows}
        if len(seen) < 2:
            raise UserError("The word vectors know almost none of these essays' words. Are they in English?")
        # Random starts do as well here as k-means++, which takes several times longer.
        means = KMeans(min(CLUSTERS, len(seen) // 2), init="random", n_init=1, max_iter=20, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            means.fit(vectors.of(list(seen)), sample_weight=np.log1p(list(seen.values())))
        # New essays bring new words, and scoring has no vectors to place them with.
        unseen = [word for word in vectors.rows if word not in seen and word.islower() and word.isalpha()]
        words = [*seen, *unseen[:_MOST_UNSEEN_WORDS]]
        clusters = means.predict(vectors.of(words)).astype(np.int16)
        return cls(words, clusters, means.cluster_centers_.astype(np.float16))

    @cached_property
    def _cluster_of(self) -> dict[str, int]:
        return dict(zip(self.words, self.clusters.tolist(), strict=True))

    @cached_property
    def names(self) -> list[str]:
        """Each cluster's commonest words."""
        members: list[list[str]] = [[] for _ in self.centres]
        for word, cluster in self._cluster_of.items():
            members[cluster].append(word)
        return [", ".join(words[:_NAMING_WORDS]) for words in members]

    def of(self, tokens: Tokens) -> NDArray[np.intp]:
        """Each token's cluster, or NO_CLUSTER."""
        clusters = map(self._cluster_of.get, tokens.spellings, repeat(NO_CLUSTER))
        return np.fromiter(clusters, np.intp)[tokens.spelling]

    def counts(self, tokens: Tokens) -> NDArray[np.intp]:
        """(essays, clusters)."""
        size = len(self.centres) + 1
        counts = np.bincount(tokens.essay * size + self.of(tokens) + 1, minlength=tokens.essays * size)
        return counts.reshape(-1, size)[:, 1:]


def shares(counts: NDArray[np.intp]) -> NDArray[np.float64]:
    """The L1-normalised histogram."""
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


def occurrences(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The cluster and essay of every unit of share."""
    # Each cluster rounds at its own point: otherwise all the words used once would err in the same direction.
    rounding = np.arange(counts.shape[1]) * _GOLDEN_RATIO % 1
    units = (shares(counts) * UNITS + rounding).astype(np.intp)
    essay, cluster = np.nonzero(units)
    return np.repeat(cluster, units[essay, cluster]), np.repeat(essay, units[essay, cluster])


def fit_thresholds(counts: NDArray[np.intp], fewest_essays: int) -> Thresholds:
    clusters, common = common_counts(*occurrences(counts), fewest_essays)
    caps = np.zeros(counts.shape[1], dtype=np.int32)
    caps[clusters] = common
    return Thresholds(caps)


def share_features(counts: NDArray[np.intp], thresholds: Thresholds) -> BinaryRows:
    return thresholds.features(*occurrences(counts), len(counts))
