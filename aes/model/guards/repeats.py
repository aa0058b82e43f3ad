"""Find the words that only say again what the essay has already said.

An echo is a three-word phrase that has occurred before in its essay.
"""

import numpy as np

from aes.model.guards.words import PHRASE, Mask, Numbers, Places, Words, sorted_with_places
from aes.runs import run_starts
from aes.text.tokens import Tokens

_LONG_RUN = 18  # words; honest writers come back to shorter phrases
_SHORTEST_SENTENCE = 6
_MOSTLY, _LOOSELY = 0.85, 0.4  # of a sentence, in echoes
_REWORDED = 0.8  # of a sentence, in words used before
# Where shorter runs make up this share of an essay, heavily edited copies are looked for too.
_HABIT = 0.17
_ESSAY_LENGTHS, _SHORTER_RUNS = (100, 400), (4, 10)  # a long essay has more echoes by chance
_EDITS = 3  # changed words in a row that do not end such a copy
_SCRAP = 7  # words
_MOST_MARKS = 5  # of punctuation in a row


def repeated(words: Words) -> Mask:
    """Per word. The first of the copies always stays."""
    echoes, _ = _echoes(words)
    # Two overlapping echoes are four words in a row, which seldom recur by chance.
    overlapping = np.diff(echoes, prepend=-2, append=len(words)) == 1
    runs = words.runs(echoes[overlapping[:-1] | overlapping[1:]], gap=1)
    plain = words.cover(*runs, _LONG_RUN) | _sentences(words, words.cover(*runs), _MOSTLY, _SHORTEST_SENTENCE)

    shorter = np.interp(words.counts, _ESSAY_LENGTHS, _SHORTER_RUNS)
    habitual = words.share(plain | words.cover(*runs, shorter[words.essay[runs[0]]])) >= _HABIT
    if not habitual.any():
        return plain
    chosen = habitual[words.essay]
    plain[chosen] = _loose_copies(words.keep(chosen), plain[chosen], shorter)
    return plain


def piled_punctuation(tokens: Tokens) -> Mask:
    """Per token: the marks beyond what any run of punctuation needs."""
    marks = np.flatnonzero(~tokens.is_word)
    later, earlier = marks[_MOST_MARKS:], marks[:-_MOST_MARKS]
    piled = np.zeros(len(tokens), dtype=bool)
    piled[later] = (later - earlier == _MOST_MARKS) & (tokens.essay[later] == tokens.essay[earlier])
    return piled


def _echoes(words: Words) -> tuple[Places, Places]:
    """Where each echo starts, in order, and where its phrase first stood."""
    starts, hashes = words.phrases
    phrase, place = sorted_with_places(hashes, starts)
    essay = words.essay[place]
    again = np.flatnonzero((phrase[1:] == phrase[:-1]) & (essay[1:] == essay[:-1]))
    first = np.maximum.accumulate(again * (np.diff(again, prepend=-2) > 1))
    return sorted_with_places(place[again + 1], place[first])


def _sentences(words: Words, echoed: Mask, share: float, shortest: int = 1) -> Mask:
    first, sizes = words.pieces
    mostly = np.add.reduceat(echoed, first, dtype=np.intp) >= share * sizes
    return np.repeat(mostly & (sizes >= shortest), sizes)


def _loose_copies(words: Words, plain: Mask, shorter: Numbers) -> Mask:
    echoes, origins = _echoes(words)
    bridged = words.runs(echoes, _EDITS)
    shortest = shorter[words.essay[bridged[0]]]
    sure = plain | _sentences(words, words.cover(*words.runs(echoes, 1)), _MOSTLY, PHRASE + 1)
    echoed = words.cover(*words.runs(echoes, 0))
    likely = sure | words.cover(*bridged, 3 * shortest)
    # What is copied later is an original, however like its neighbours it looks.
    original = words.cover(*words.runs(np.sort(origins[likely[echoes]]), 0)) & ~(sure & echoed)

    loose = likely | words.cover(*bridged, shortest) | _sentences(words, echoed, _LOOSELY)
    used_before = words.terms.first[words.terms.of_word] < np.arange(len(words))
    loose |= _sentences(words, used_before, _REWORDED)
    sizes = np.diff(run_starts(2 * words.essay + loose), append=len(words))
    loose = (loose | np.repeat(sizes <= _SCRAP, sizes)) & ~original
    # A loose likeness counts only beside a likely copy.
    stretches = run_starts(2 * words.essay + loose)
    return np.repeat(np.logical_or.reduceat(likely & loose, stretches), np.diff(stretches, append=len(words)))
