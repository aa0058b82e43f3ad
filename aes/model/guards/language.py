"""Tell English sentences from shuffled words, keyword lists, random letters and other languages."""

from dataclasses import dataclass

import numpy as np

from aes.model.guards.background import TENTHS, background
from aes.model.guards.words import Mask, Numbers, Words, run_starts
from aes.text.lexicon import FIRST_WORD, MASKED

# The commonest words ("the", "was", "because") are over half of any English prose, and few of anything else.
_COMMON = 1e-3
# Evidence against prose, in tenths: from a common word, and from any other.
_FROM_COMMON, _FROM_OTHER = -20, 7
_WHOLE_ESSAY = 2 * TENTHS
_PASSAGE = 14 * TENTHS
_IN_ORDER = 1  # tenths a word that even muddled prose shows
_FEWEST_KNOWN = 0.5


@dataclass(frozen=True)
class Language:
    foreign: Mask  # per essay
    scrambled: Mask  # per essay
    noise: Mask  # per word: a passage of either kind


def read_language(words: Words) -> Language:
    usual = background()
    word_class = usual.word_class[words.entry]
    disorder = _IN_ORDER - usual.order.ravel()[np.roll(word_class, 1) * len(usual.order) + word_class]
    disorder[words.bounds[:-1][words.counts > 0]] = 0
    entries = words.tokens.spelling_entries
    unlike = np.where(usual.share[entries] >= _COMMON, _FROM_COMMON, _FROM_OTHER) * (entries != MASKED)
    unlike = unlike[words.spelling]

    known = _known_share(words)
    noise = _passages(words, disorder) | _passages(words, unlike)
    no_prose = np.maximum(words.total(disorder), words.total(unlike)) >= _WHOLE_ESSAY
    no_prose |= words.share(noise) > 0.5
    foreign = (known < _FEWEST_KNOWN) & (no_prose | (known < _FEWEST_KNOWN / 2)) & (words.counts > 0)
    return Language(foreign, no_prose & ~foreign, noise)


def _known_share(words: Words) -> Numbers:
    """Counted as typed, since a run of unknown words with capitals has become a single mask."""
    first, last = words.tokens.source.T
    return words.total(words.entry >= FIRST_WORD) / np.maximum(words.total((last - first + 1)[words.at]), 1)


def _passages(words: Words, evidence: np.ndarray) -> Mask:
    """Runs of sentences that all look wrong, where the evidence of the run is strong."""
    first, sizes = words.pieces
    per_piece = np.add.reduceat(evidence, first, dtype=np.intp)
    runs = run_starts(2 * words.essay[first] + (per_piece > 0))
    return np.repeat(np.add.reduceat(per_piece, runs) >= _PASSAGE, np.add.reduceat(sizes, runs))
