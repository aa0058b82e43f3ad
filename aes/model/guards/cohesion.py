"""How close in meaning a passage is to the rest of its essay, by the default word vectors."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from aes.kernels.vectors import default_vectors
from aes.model.guards.background import background
from aes.model.guards.words import Mask, Numbers, Places, Words
from aes.text.lexicon import lexicon

_HALF_WEIGHT = 3e-4  # share of ordinary writing; commoner words say little of meaning


def cohesion(words: Words, passage: Mask) -> Numbers:
    """Per essay, the cosine between the summed vectors of the passage and of the rest; 0 with no passage."""
    row_of_entry, vectors = _weighted_vectors()
    rows = row_of_entry[words.entry]
    weight = (words.terms.count.astype(np.float32) ** -0.5)[words.terms.of_word]
    sides = np.stack([weight * passage, weight * ~passage])
    sums = np.zeros((words.tokens.essays, 2, vectors.shape[1]))
    for essay in np.flatnonzero(words.total(passage)).tolist():
        own = slice(words.bounds[essay], words.bounds[essay + 1])
        sums[essay] = sides[:, own] @ vectors.take(rows[own], axis=0)
    return sums.prod(axis=1).sum(axis=1) / np.maximum(np.linalg.norm(sums, axis=2).prod(axis=1), 1e-9)


@cache
def _weighted_vectors() -> tuple[Places, NDArray[np.float32]]:
    """Each lexicon entry's row, and the rows. Row 0, for words without a vector, is zero."""
    entries, vectors = lexicon().entries, default_vectors()
    known = [word for word in vectors.rows if word in entries]
    at = np.array([entries[word] for word in known])
    row_of_entry = np.zeros(len(entries), dtype=np.intp)
    row_of_entry[at] = np.arange(1, len(known) + 1)
    weight = (_HALF_WEIGHT / (_HALF_WEIGHT + background().share[at])).astype(np.float32)
    return row_of_entry, np.pad(vectors.of(known) * weight[:, None], ((1, 0), (0, 0)))
