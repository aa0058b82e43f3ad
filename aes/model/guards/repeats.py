"""Find the words that only say again what the essay has already said."""

import numpy as np

from aes.model.guards.words import PHRASE, Mask, Places, Words, run_starts, sorted_with_places

_LONG_RUN = 18  # words; honest writers come back to shorter phrases
_SHORTEST_SENTENCE = 6
_MOSTLY = 0.85  # of a sentence
# Where runs of this length make up this share of an essay, heavily edited copies are looked for too.
_HABIT_RUN, _HABIT = 9, 0.17
_LOOSELY = 0.4
_EDITS = 3  # changed words in a row that do not end such a copy


def repeated(words: Words) -> Mask:
    """Per word. The first of the copies always stays."""
    echoes = _echoes(words)
    # Two overlapping echoes are four words in a row, which seldom recur by chance.
    overlapping = np.diff(echoes, prepend=-2, append=len(words)) == 1
    runs = words.runs(echoes[overlapping[:-1] | overlapping[1:]], gap=1)
    plain = words.cover(*runs, _LONG_RUN) | _sentences(words, words.cover(*runs), _MOSTLY, _SHORTEST_SENTENCE)

    likely = plain | words.cover(*runs, _HABIT_RUN)
    habitual = words.share(likely) >= _HABIT
    if not habitual.any():
        return plain
    echoes = echoes[habitual[words.essay[echoes]]]
    echoed, bridged = words.cover(*words.runs(echoes, 0)), words.runs(echoes, _EDITS)
    loose = words.cover(*bridged, _HABIT_RUN) | _sentences(words, echoed, _LOOSELY)
    surely = plain | _sentences(words, words.cover(*words.runs(echoes, 1)), _MOSTLY, PHRASE + 1)
    return _spread(words, surely | words.cover(*bridged, 2 * _LONG_RUN), loose)


def _echoes(words: Words) -> Places:
    """The starts of the phrases that have already occurred in their essay."""
    starts, hashes = words.phrases
    phrase, place = sorted_with_places(hashes, starts)
    essay = words.essay[place]
    return np.sort(place[1:][(phrase[1:] == phrase[:-1]) & (essay[1:] == essay[:-1])])


def _sentences(words: Words, echoed: Mask, share: float, shortest: int = 1) -> Mask:
    first, sizes = words.pieces
    mostly = np.add.reduceat(echoed, first, dtype=np.intp) >= share * sizes
    return np.repeat(mostly & (sizes >= shortest), sizes)


def _spread(words: Words, sure: Mask, loose: Mask) -> Mask:
    """The sure copies, and the loose ones that follow on from them."""
    stretches = run_starts(2 * words.essay + (sure | loose))
    so_far = np.cumsum(sure)
    return so_far > np.repeat((so_far - sure)[stretches], np.diff(stretches, append=len(words)))
