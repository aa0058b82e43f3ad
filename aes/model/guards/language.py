"""Tell English sentences from shuffled words, keyword lists, random letters and other languages."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aes.model.guards.background import TENTHS, background
from aes.model.guards.words import Mask, Places, Words
from aes.runs import run_starts
from aes.text.lexicon import FIRST_WORD, MASKED, UNKNOWN

# Short, common words ("the", "was", "of") are half of any English prose, and few of anything else.
_COMMON, _SHORT = 1e-3, 4
# Evidence against prose, in tenths: from such a word; from any other, or each letter of a long one; and
# more from a word that is not in the lexicon.
_FROM_COMMON, _FROM_OTHER, _FROM_LETTER, _FROM_UNKNOWN = -23, 6, 2, 4
_LONGEST_NAME = 3  # words
_MOST_NOISE = 0.45  # of an essay that is still given a mark
_MUDDLE = 1  # tenths a word that are forgiven, for the sake of English learners
_WHOLE_ESSAY, _PASSAGE = 3.5 * TENTHS, 14 * TENTHS
_FEW_KNOWN, _HARDLY_ANY_KNOWN = 0.5, 0.25
_FEWEST_WORDS = 4  # less, such as "idk", is just a very short answer


class Language(NamedTuple):
    foreign: Mask  # per essay
    scrambled: Mask  # per essay
    noise: Mask  # per word: a passage of either kind


def read_language(words: Words) -> Language:
    # A run of unknown words with capitals has become a single mask, so words are counted as typed.
    as_typed = (words.tokens.source[:, 1] - words.tokens.source[:, 0])[words.at] + 1
    disorder, unlike = _disorder(words), _unlike_prose(words, as_typed)
    noise = _passages(words, disorder) | _passages(words, unlike)
    no_prose = np.maximum(words.total(disorder * ~noise), words.total(unlike * ~noise)) >= _WHOLE_ESSAY
    no_prose |= words.share(noise) > _MOST_NOISE

    known, typed = words.total(words.entry >= FIRST_WORD), words.total(as_typed)
    foreign = known < typed * np.where(no_prose, _FEW_KNOWN, _HARDLY_ANY_KNOWN)
    foreign &= no_prose | (typed >= _FEWEST_WORDS)
    return Language(foreign, no_prose & ~foreign, noise)


def _disorder(words: Words) -> NDArray[np.int8]:
    """Per word, the evidence that it follows the word before it by chance."""
    usual = background()
    word_class = usual.word_class[words.entry]
    disorder = -_MUDDLE - usual.order.ravel()[np.roll(word_class, 1) * len(usual.order) + word_class]
    disorder[words.bounds[:-1][words.counts > 0]] = 0
    return disorder


def _unlike_prose(words: Words, as_typed: Places) -> Places:
    """Per word, the evidence for a list of words, or for something other than English."""
    entries = words.tokens.spelling_entries
    # In bytes, so that a clause of Chinese, which has no spaces, is a very long word.
    size = np.fromiter(map(len, map(str.encode, words.tokens.spellings)), np.intp, len(entries))
    other = np.maximum(_FROM_OTHER, _FROM_LETTER * (size - _SHORT)) + _FROM_UNKNOWN * (entries == UNKNOWN)
    evidence = np.where((background().share[entries] >= _COMMON) & (size <= _SHORT), _FROM_COMMON, other)
    beyond_a_name = np.maximum(as_typed - _LONGEST_NAME, 0)
    return (evidence * (entries != MASKED))[words.spelling] + (_FROM_OTHER + _FROM_UNKNOWN) * beyond_a_name


def _passages(words: Words, evidence: NDArray[np.integer]) -> Mask:
    """Runs of sentences that all look wrong, where the evidence of the run is strong."""
    first, sizes = words.pieces
    per_piece = np.add.reduceat(evidence, first, dtype=np.intp)
    runs = run_starts(2 * words.essay[first] + (per_piece > 0))
    return np.repeat(np.add.reduceat(per_piece, runs) >= _PASSAGE, np.add.reduceat(sizes, runs))
