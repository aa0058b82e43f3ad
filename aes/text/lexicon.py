"""What the product knows of English words. `aes.build.lexicon` makes it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from aes.paths import BUILT_IN_MODELS
from aes.text.split import PUNCTUATION

LEXICON_FILE = BUILT_IN_MODELS / "lexicon.npz"
MASK = "@"  # stands for any name or number
# Entries are numbered: an unknown word, the mask, the punctuation marks, then the words from the commonest.
RESERVED = ("", MASK, *PUNCTUATION)
UNKNOWN, MASKED, FIRST_WORD = 0, 1, len(RESERVED)


@dataclass(frozen=True)
class Lexicon:
    entries: dict[str, int]  # by lower-case spelling
    american: dict[str, str]  # by British spelling
    correct: NDArray[np.bool_]  # per entry; common misspellings have entries too
    name: NDArray[np.bool_]  # with a capital, more likely a name than a word
    zipf: NDArray[np.float32]  # log10 of uses per billion words of general English
    pairs: NDArray[np.int64]  # common word pairs of general English, as sorted keys
    pair_zipf: NDArray[np.float32]

    def pair_frequency(self, first: NDArray[np.integer], second: NDArray[np.integer]) -> NDArray[np.float32]:
        """The Zipf frequency of each pair of entries, or 0 where it is not a common pair."""
        keys = first.astype(np.int64) * len(self.zipf) + second
        order = np.argsort(keys)  # searching in order is several times faster
        found = np.empty_like(order)
        found[order] = np.searchsorted(self.pairs[:-1], keys[order])
        return np.where(self.pairs[found] == keys, self.pair_zipf[found], np.float32(0))


def pack_words(words: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(words).encode(), dtype=np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


@cache
def lexicon() -> Lexicon:
    with np.load(LEXICON_FILE) as arrays:
        words = unpack_words(arrays["words"])
        return Lexicon(
            entries=dict(zip(words, range(len(words)), strict=True)),
            american=dict(
                zip(unpack_words(arrays["british"]), unpack_words(arrays["american"]), strict=True)
            ),
            correct=arrays["correct"],
            name=arrays["name"],
            zipf=arrays["zipf_tenths"] / np.float32(10),
            pairs=np.cumsum(arrays["pair_gaps"], dtype=np.int64),
            pair_zipf=arrays["pair_zipf_tenths"] / np.float32(10),
        )
