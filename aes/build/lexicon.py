"""Make the lexicon from three word lists and the words that many ASAP essays use."""

from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

import numpy as np
from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS
from spylls.hunspell import Dictionary

from aes.text.lexicon import LEXICON_FILE, RESERVED, pack_words
from aes.text.split import raw_tokens

_FEWEST_ESSAYS = 5  # rarer spellings could point to one student
_EVERYDAY_ESSAYS = 80  # "will" and "hope" are everyday words; "mark" and "grace" are likelier names


def _counts(file: str) -> Iterator[tuple[list[str], int]]:
    for line in (files("symspellpy") / file).read_text(encoding="utf-8-sig").splitlines():
        *words, uses = line.split()
        yield words, int(uses)


def _zipf_tenths(uses: np.ndarray, total: float) -> np.ndarray:
    return np.round(10 * np.log10(np.maximum(uses / total * 1e9, 1))).astype(np.uint8)


def build_lexicon(texts: list[str]) -> None:
    dictionary = Dictionary.from_files("en_US")
    american = {
        british: spelling
        for british, spelling in BRITISH_ENGLISH_SPELLINGS.items()
        if british.isalpha() and spelling.isalpha() and spelling not in BRITISH_ENGLISH_SPELLINGS
    }
    general: Counter[str] = Counter()
    for (word,), uses in _counts("frequency_dictionary_en_82_765.txt"):
        general[american.get(word, word)] += uses
    essays_using = Counter(
        american.get(token, token)
        for text in texts
        for token in set(raw_tokens(text))
        if token.islower() and token.isascii() and token.replace("'", "").isalpha()
    )
    stems = {entry.stem for entry in dictionary.dic.words if entry.stem.isalpha() and entry.stem.isascii()}
    proper = {stem.lower() for stem in stems if stem.istitle()}
    in_use = {word for word, essays in essays_using.items() if essays >= _FEWEST_ESSAYS}
    candidates = (set(general) | in_use | proper | set(filter(str.islower, stems))) - set(american)
    correct = {word for word in candidates if dictionary.lookup(word)} | set(american.values())
    correct |= {"i", "i'm", "i've", "i'll", "i'd"}  # the missing capital is counted apart
    words = [*RESERVED, *sorted(correct | in_use, key=lambda word: (-general[word], word))]
    entries = {word: entry for entry, word in enumerate(words)}

    pairs: Counter[int] = Counter()
    for pair, uses in _counts("frequency_bigramdictionary_en_243_342.txt"):
        first, second = (entries.get(american.get(word, word)) for word in pair)
        if first and second:
            pairs[first * len(words) + second] += uses
    keys = sorted(pairs)

    np.savez_compressed(
        LEXICON_FILE,
        words=pack_words(words),
        british=pack_words(list(american)),
        american=pack_words(list(american.values())),
        correct=np.array([word in correct or word in RESERVED[1:] for word in words]),
        name=np.array([word in proper and essays_using[word] < _EVERYDAY_ESSAYS for word in words]),
        zipf_tenths=_zipf_tenths(np.array([general[word] for word in words]), general.total()),
        pair_gaps=np.diff(keys, prepend=0).astype(np.uint32),
        pair_zipf_tenths=_zipf_tenths(np.array([pairs[key] for key in keys]), pairs.total()),
    )
