"""Find the part of each essay that has least to do with the topic, and with the rest of the essay.

The weights are round figures, chosen on essays that the benchmark does not report on.
"""

from typing import NamedTuple

import numpy as np

from aes.model.guards.cohesion import cohesion
from aes.model.guards.vocabulary import LONGEST_SAMPLE, Usage
from aes.model.guards.words import Mask, Numbers, Places, Words
from aes.runs import run_starts

# Evidence of padding, per word.
_ANY_WORD = 0.085
_KEY_WORD = -0.26
_UNUSED_WORD = 0.1  # ordinary elsewhere, but not in the training essays
_TYING_WORD = -0.23  # it recurs far apart in the essay
_LOCAL_WORD = 0.2  # it recurs only close by
_RARE_WORD = -0.045  # used once: a wide vocabulary is no sign of padding
_FAR = 0.35  # of the essay's length
_FUNCTION_WORD = 2e-3  # share of ordinary writing
_LONE_SENTENCE = -0.07  # per word, where no neighbours back a sentence up
# Honest essays wander in the middle and come back to the point.
_AT_START, _AT_END = 0.6, 1.8
_SPREAD, _CORE = 0.45, 0.75  # of the essay, and of the run's evidence per word
# Evidence for the worst passage as a whole: its share of the essay, and its likeness to the rest.
_SHARE, _LARGEST_SHARE, _COHESION = 4.8, 0.35, -1.7
_UNITS = 1000  # evidence is summed as whole thousandths, so that the rest of the batch cannot sway it


class Suspect(NamedTuple):
    passage: Mask  # per word
    suspicion: Numbers  # per essay


def suspects(usage: Usage) -> tuple[Suspect, Suspect]:
    """Per essay, the worst single passage, and all the sentences that look out of place by themselves."""
    words, terms = usage.words, usage.words.terms
    length, count = usage.length[terms.essay], np.maximum(usage.count, 1)
    unused = np.maximum(-np.log(0.05 + 0.95 * usage.expected / usage.ordinary), 0)
    off_topic = _ANY_WORD + _KEY_WORD * usage.keyness / np.sqrt(count)
    off_topic += _UNUSED_WORD * unused * (usage.ordinary < _FUNCTION_WORD)
    off_topic += _RARE_WORD * (count == 1) * np.log1p(1 / (length * usage.ordinary))
    set_apart = np.where(
        terms.last - terms.first > _FAR * words.counts[terms.essay],
        _TYING_WORD * np.log1p(1 / (length * usage.expected)),
        _LOCAL_WORD * np.log(count),
    )
    first, _ = words.pieces
    essay = words.essay[first]
    closes = np.diff(essay, append=-1) != 0
    edges = (_UNITS * (_AT_START * np.roll(closes, 1) + _AT_END * closes)).astype(np.intp)
    in_a_row = _per_piece(words, off_topic + set_apart) + edges
    alone = _per_piece(words, off_topic + _LONE_SENTENCE)
    return _worst_passage(words, in_a_row), _judge(words, alone > 0, alone)


def _worst_passage(words: Words, evidence: Places) -> Suspect:
    first, sizes = words.pieces
    essay = words.essay[first]
    run = _strongest_run(evidence, essay)
    suspect = _judge(words, run, evidence)
    # A run that takes in much of the essay has often spread into weak but honest writing: keep its core.
    size = words.total(suspect.passage)
    per_word = np.bincount(essay, evidence * run, len(size)) / np.maximum(size, 1)
    raised_bar = _CORE * per_word * (size > _SPREAD * words.counts)
    core = _strongest_run(evidence - (raised_bar[essay] * sizes).astype(np.intp), essay)
    passage = np.repeat(core, sizes)
    as_a_whole = _SHARE * np.minimum(words.share(passage), _LARGEST_SHARE) + _COHESION * cohesion(
        words, passage
    )
    return Suspect(passage, suspect.suspicion + as_a_whole)


def _per_piece(words: Words, evidence: Numbers) -> Places:
    per_term = (evidence * words.unmasked * _UNITS).astype(np.intp)
    return np.add.reduceat(per_term[words.terms.of_word], words.pieces[0])


def _strongest_run(evidence: Places, essay: Places) -> Mask:
    """In each essay, the run of pieces whose evidence has the largest sum."""
    starts = run_starts(essay)
    sizes, place = np.diff(starts, append=len(essay)), np.arange(len(essay))
    # Each essay starts below all that went before, which restarts the running minimum.
    after = np.cumsum(evidence) - essay * (np.abs(evidence).sum() + 1)
    before = after - evidence
    lowest = np.minimum.accumulate(before)
    gain = after - lowest
    best = gain == np.repeat(np.maximum.reduceat(gain, starts), sizes)
    last = np.maximum.reduceat(place * best, starts)
    first = np.maximum.accumulate(place * (before == lowest))[last]
    return (
        (place >= np.repeat(first, sizes))
        & (place <= np.repeat(last, sizes))
        & (gain[last] > 0).repeat(sizes)
    )


def _judge(words: Words, pieces: Mask, evidence: Places) -> Suspect:
    first, sizes = words.pieces
    passage = np.repeat(pieces, sizes)
    size = words.total(passage) + 1
    total = np.bincount(words.essay[first], evidence * pieces, len(size)) / _UNITS
    # The evidence in standard errors; and a long passage is the likelier to be padding.
    sample = np.minimum(size, LONGEST_SAMPLE // 2)
    chances = np.maximum(words.counts / LONGEST_SAMPLE, 1)  # a long essay has more of them to look odd
    return Suspect(passage, total / size * np.sqrt(sample) + np.log(sample / chances) / 3)
