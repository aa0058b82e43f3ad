"""Measures of how an essay is written, whatever it is about."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from aes.runs import opens_run, run_starts
from aes.text.lexicon import FIRST_WORD, MASKED, lexicon
from aes.text.tokens import Tokens

_GROUPS = {
    "commas": ",",
    "questions": "?",
    "exclamations": "!",
    "quotes": '"',
    "rare_punctuation": "; : ( -",
    "names": "@",
    "first_person": "i me my mine myself i'm i've i'll i'd",
    "second_person": "you your yours yourself you're you'll",
    "plural_first_person": "we us our ours we're",
    "third_person": "he she him her his they them their",
    "articles": "a an the",
    "prepositions": "of in on at by with from for into through between among during without within",
    "simple_links": "and but so then because also",
    "subordinators": "although though while whereas unless since which whom whose whether despite until as",
    "connectives": "however therefore furthermore moreover consequently additionally thus finally instead "
    "nevertheless overall example instance conclusion addition lastly secondly meanwhile similarly",
    "modals": "can could would should might must will",
    "vague_words": "thing things stuff good bad get got lot alot really very like just nice",
    "forms_of_be": "is are was were be been being am",
}
_LONG_WORD, _LONG_SENTENCE = 7, 40
_UNCOMMON_ZIPF, _RARE_ZIPF = 4.7, 4.0


@cache
def _group_of_entry() -> NDArray[np.intp]:
    entries = lexicon().entries
    groups = np.full(len(entries), len(_GROUPS))
    for number, words in enumerate(_GROUPS.values()):
        groups[[entries[word] for word in words.split()]] = number
    return groups


def style_measures(tokens: Tokens) -> dict[str, NDArray[np.float64]]:
    """One value per essay for each measure. Counts are logarithms, and shares are square roots."""
    words = np.maximum(tokens.word_counts, 1)
    kinds = len(_GROUPS) + 1
    groups = np.bincount(
        tokens.essay * kinds + _group_of_entry()[tokens.entry], minlength=tokens.essays * kinds
    )
    shares = np.sqrt(groups.reshape(-1, kinds).T[:-1] / words)
    return (
        _word_measures(tokens, words)
        | _sentence_measures(tokens, words)
        | _pair_measures(tokens)
        | dict(zip(_GROUPS, shares, strict=True))
    )


def _distinct(values: NDArray[np.intp], essay: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each essay's distinct values, as (essay, value)."""
    ordered = np.sort(essay << 44 | values)
    ordered = ordered[opens_run(ordered)]
    return ordered >> 44, ordered & (1 << 44) - 1


def _word_measures(tokens: Tokens, words: NDArray[np.float64]) -> dict[str, NDArray[np.float64]]:
    known = lexicon()
    letters = tokens.letters * (tokens.is_word & (tokens.entry != MASKED))
    mean_letters = tokens.total(letters) / words
    essay, spelling = _distinct(tokens.spelling[tokens.is_word], tokens.essay[tokens.is_word])
    entry = tokens.spelling_entries[spelling]
    # The word list has no true frequencies for contractions.
    plain = np.array(["'" not in spelling for spelling in tokens.spellings], dtype=bool)[spelling]
    good = known.correct[entry] & (entry >= FIRST_WORD) & plain
    zipf = known.zipf[entry]

    def types(weights: NDArray[np.generic] | None = None) -> NDArray[np.float64]:
        return np.bincount(essay, weights, tokens.essays).astype(np.float64)

    distinct, correct = np.maximum(types(), 1), np.maximum(types(good), 1)
    return {
        "words": np.log(words),
        "root_words": np.sqrt(words),
        "letters": np.log1p(tokens.total(letters)),
        "distinct_words": np.log(distinct),
        "correct_words": np.sqrt(correct),
        "variety": distinct / np.sqrt(words),
        "word_length": mean_letters,
        "word_length_spread": np.sqrt(np.maximum(tokens.total(letters**2) / words - mean_letters**2, 0)),
        "long_words": np.sqrt(tokens.total(letters >= _LONG_WORD)),
        "uncommon_words": np.sqrt(types(good & (zipf < _UNCOMMON_ZIPF))),
        "rare_words": np.sqrt(types(good & (zipf < _RARE_ZIPF))),
        "word_frequency": types(good * zipf) / correct,
        "misspellings": np.sqrt(tokens.total(~known.correct[tokens.entry]) / words),
        "distinct_misspellings": np.sqrt(types(~known.correct[entry]) / distinct),
        "contractions": np.sqrt(types(~plain) / distinct),
        "lower_case_i": np.sqrt(tokens.total((tokens.entry == known.entries["i"]) & ~tokens.capital) / words),
    }


def _sentence_measures(tokens: Tokens, words: NDArray[np.float64]) -> dict[str, NDArray[np.float64]]:
    sentence = tokens.sentence[tokens.is_word]
    starts = run_starts(sentence)
    length = np.diff(starts, append=len(sentence))
    opener = np.flatnonzero(tokens.is_word)[starts]
    essay = tokens.essay[opener]
    sentences = np.maximum(np.bincount(essay, minlength=tokens.essays), 1)

    def mean(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.bincount(essay, values, tokens.essays) / sentences

    openers = np.bincount(_distinct(tokens.spelling[opener], essay)[0], minlength=tokens.essays)
    log_length = np.log(length)
    return {
        "sentences": np.log(sentences),
        "sentence_length": np.log(words / sentences),
        "sentence_length_spread": np.sqrt(np.maximum(mean(log_length**2) - mean(log_length) ** 2, 0)),
        "run_ons": mean(length * (length > _LONG_SENTENCE)) * sentences / words,
        "distinct_openers": np.sqrt(openers),
        "opener_variety": openers / sentences,
        "missing_capitals": np.sqrt(mean(~tokens.capital[opener] & (tokens.entry[opener] != MASKED))),
    }


def _pair_measures(tokens: Tokens) -> dict[str, NDArray[np.float64]]:
    """How usual neighbouring words are together, which slips of grammar lower."""
    known = lexicon()
    listed = tokens.entry >= FIRST_WORD
    second = np.flatnonzero(listed & np.roll(listed, 1) & ~tokens.opens_essay)
    before, after, essay = tokens.entry[second - 1], tokens.entry[second], tokens.essay[second]
    together = known.pair_frequency(before, after)
    by_chance = known.zipf[before] + known.zipf[after] - 9
    usual = together > 0
    pairs = np.maximum(np.bincount(essay, minlength=tokens.essays), 1)

    def share(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.bincount(essay, values, tokens.essays) / pairs

    distinct = np.bincount(_distinct(before << 22 | after, essay)[0], minlength=tokens.essays)
    return {
        "distinct_pairs": np.sqrt(distinct),
        "repeated_pairs": np.sqrt(1 - np.maximum(distinct, 1) / pairs),
        "usual_pairs": share(usual),
        "pair_association": share(usual * (together - by_chance)),
        "odd_pairs": np.sqrt(share(~usual & (by_chance > 3))),
    }
