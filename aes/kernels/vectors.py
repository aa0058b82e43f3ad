"""Word vectors: the ones that ship, or any that the user names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aes.errors import UserError
from aes.paths import BUILT_IN_MODELS
from aes.text.lexicon import unpack_words

VECTORS_FILE = BUILT_IN_MODELS / "vectors.npz"


@dataclass(frozen=True)
class WordVectors:
    rows: dict[str, int]
    vectors: NDArray[Any]  # (words, dimensions)

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors, so that words cluster by direction and not by how common they are."""
        chosen = self.vectors[[self.rows[word] for word in words]].astype(np.float32)
        return chosen / np.maximum(np.linalg.norm(chosen, axis=1, keepdims=True), 1e-9)


@cache
def default_vectors() -> WordVectors:
    with np.load(VECTORS_FILE) as arrays:
        words = unpack_words(arrays["words"])
        return WordVectors({word: row for row, word in enumerate(words)}, arrays["vectors"])


def load_vectors(source: str) -> WordVectors:
    """A word2vec, GloVe or fastText vector file, or the name of a gensim-data model, which is downloaded."""
    try:
        from gensim import downloader
        from gensim.models import KeyedVectors, fasttext
    except ImportError as error:
        raise UserError(
            "Other word vectors need gensim, which this Python version lacks. Use 3.11 to 3.13."
        ) from error

    path = Path(source).expanduser()
    if not path.is_file() and (path.suffix or len(path.parts) > 1):
        raise UserError(f"There is no vector file “{source}”.")
    try:
        if not path.is_file():
            loaded = downloader.load(source)
        else:
            from smart_open import open as open_packed

            with open_packed(path, "rb") as file:
                first_line = file.readline(100_000)
            if first_line.startswith(b"\xba\x16O/"):  # fastText's magic number
                loaded = fasttext.load_facebook_vectors(str(path))
            else:
                binary, has_header = ".bin" in path.suffixes, len(first_line.split()) == 2
                loaded = KeyedVectors.load_word2vec_format(path, binary=binary, no_header=not has_header)
        return WordVectors(loaded.key_to_index, loaded.vectors)
    except (OSError, ValueError, EOFError, AttributeError) as error:
        raise UserError(
            f"The word vectors “{source}” could not be read ({error}). Give a word2vec (.bin or text), "
            "GloVe or fastText file, or, when online, the name of a gensim-data model."
        ) from error
