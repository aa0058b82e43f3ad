"""Train the default word vectors on the ASAP essays. No marks are involved."""

import numpy as np
from gensim.models import Word2Vec

from aes.kernels.vectors import VECTORS_FILE
from aes.text.lexicon import pack_words
from aes.text.normal import normalise
from aes.text.tokens import CAPITAL


def build_vectors(texts: list[str]) -> None:
    essays = [text.replace(CAPITAL, "").split() for text in normalise(texts).texts]
    # Skip-gram with a wide window groups words by topic. A second worker would make the result vary.
    trained = Word2Vec(essays, sg=1, vector_size=100, window=8, sample=1e-4, epochs=8, workers=1, seed=0).wv
    words = [word for word in trained.index_to_key if word.replace("'", "").isalpha()]
    centred = trained[words] - trained.vectors.mean(axis=0)
    # Only directions are used, so each vector fills the range of a byte.
    levels = np.rint(127 * centred / np.abs(centred).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(VECTORS_FILE, words=pack_words(words), vectors=levels)
