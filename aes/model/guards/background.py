"""What students' English is like on any topic. `aes.build.background` makes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from aes.paths import BUILT_IN_MODELS
from aes.text.lexicon import UNKNOWN, lexicon, unpack_words

BACKGROUND_FILE = BUILT_IN_MODELS / "background.npz"
TENTHS = 10  # evidence is a log likelihood ratio, kept in whole tenths so that its sums are exact
_GENERAL_ENGLISH = 0.2  # its weight beside the students' own word frequencies
_RAREST = 1e-6
# Students bring school into any topic, and write letters on any, though few ASAP prompts show it.
_ANY_TOPIC = (
    "student students school schools teacher teachers class classes classroom learn learning education "
    "dear sincerely"
)
_ANY_TOPIC_SHARE = 1.9e-3


@dataclass(frozen=True)
class Background:
    share: NDArray[np.float64]  # per lexicon entry: its share of all the words written
    word_class: NDArray[np.intp]  # per entry: common words stand alone, the rest with words used alike
    order: NDArray[np.int8]  # (class, next class): the evidence for a sentence against shuffled words

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray]) -> "Background":
        entries = lexicon().entries
        known = np.array([entries.get(word, -1) for word in unpack_words(arrays["words"])])
        # One spare place takes the words that the lexicon has since dropped. Class 0 is that of rare words.
        share, word_class = np.zeros(len(entries) + 1), np.zeros(len(entries) + 1, dtype=np.intp)
        share[known], word_class[known] = arrays["share"], arrays["word_class"]
        share[UNKNOWN] = 0  # common as a group, but each is rare
        general = 10 ** (lexicon().zipf.astype(np.float64) - 9)
        mixed = (1 - _GENERAL_ENGLISH) * share[:-1] + _GENERAL_ENGLISH * general
        mixed[[entries[word] for word in _ANY_TOPIC.split()]] = _ANY_TOPIC_SHARE
        return cls(mixed + _RAREST, word_class[:-1], arrays["order"])


@cache
def background() -> Background:
    with np.load(BACKGROUND_FILE) as arrays:
        return Background.from_arrays(arrays)
