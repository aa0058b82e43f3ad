"""Learn the topic from the training essays, and find the essays and passages that are off it."""

from dataclasses import dataclass

import numpy as np

from aes.model.guards.limits import upper_limit
from aes.model.guards.padding import suspects
from aes.model.guards.vocabulary import Usage, Vocabulary
from aes.model.guards.words import Mask, Numbers, Words

_FEWEST_ESSAYS, _FEWEST_SHARING = 7, 5
_TOPICAL, _SHARED = 8, 0.35  # a topic has a word so many times commoner than usual, in this share of essays
_FEWEST_WORDS = 25  # in an essay whose topic can be judged
_FULL_LENGTH = 80  # words; less is asked of a shorter answer
_CAUTIOUS_FLOOR, _HIGHEST_FLOOR = 0.1, 0.44  # of the relevance of a middling essay
_CLEARLY = 0.7  # of the same: what the rest of a padded essay needs, to make up for a whole that is too low
# For one passage, then for scattered sentences: the share of honest essays suspected, and the lowest limit.
_PADDING_RATES, _LOWEST_LIMITS = (0.018, 0.005), (2.1, 1.4)
_CAUTIOUS_PADDING_LIMITS = (3.0, 2.3)
_SHORTEST_PADDING = 10  # words
_SECOND_PASSAGE = 0.15  # more suspicion is needed, since a cut essay has lost some of its ties
_MOST_PADDING = 0.65  # of an essay: what is left of more cannot be given a mark
_KEY_WORDS = 4


@dataclass(frozen=True)
class Topic:
    vocabulary: Vocabulary
    key_words: str  # for messages, separated by spaces
    floor: float  # the least relevance of an essay on the topic
    middling: float  # the median relevance
    padding_limits: Numbers

    @classmethod
    def fit(cls, words: Words, trusted: Mask, rate: float) -> "Topic | None":
        """None with too few essays, or no common topic. `rate`: honest essays that may seem off topic."""
        trusted = trusted & (words.counts >= _FEWEST_WORDS)
        vocabulary = Vocabulary.fit(words, trusted) if trusted.sum() >= _FEWEST_ESSAYS else None
        if vocabulary is None:
            return None
        usage = vocabulary.usage(words, trusted)
        relevance = _relevance(usage)[trusted]
        middling = float(np.median(relevance))
        if not middling or not _share_a_topic(usage, trusted):
            return None
        shortfall = -np.log(relevance / middling + 1e-3)
        floor = min(np.exp(-upper_limit(shortfall, rate, -np.log(_CAUTIOUS_FLOOR))) - 1e-3, _HIGHEST_FLOOR)
        limits = [
            upper_limit(suspect.suspicion[trusted], honest, cautious)
            for suspect, honest, cautious in zip(
                suspects(usage), _PADDING_RATES, _CAUTIOUS_PADDING_LIMITS, strict=True
            )
        ]
        weight = np.bincount(words.terms.spelling, usage.keyness)
        key_words = " ".join(words.tokens.spellings[word] for word in np.argsort(-weight)[:_KEY_WORDS])
        return cls(
            vocabulary, key_words, float(floor * middling), middling, np.maximum(limits, _LOWEST_LIMITS)
        )

    def closeness(self, words: Words) -> Numbers:
        """Per essay: 1 for a middling training essay, and 0 for one with none of the topic's words."""
        return _relevance(self.vocabulary.usage(words)) / self.middling * (words.counts >= _FEWEST_WORDS)

    def read(self, words: Words, own: Mask | None = None) -> tuple[Mask, Mask]:
        """The words that are padding, and the essays that are on another topic."""
        usage = self.vocabulary.usage(words, own)
        off_topic = (_relevance(usage) < self.floor) & (words.counts >= _FEWEST_WORDS)
        padding = self._padding(usage)
        padded = words.total(padding) > 0
        if not padded.any():
            return padding, off_topic
        rest = _relevance(usage.keep(padded[words.essay] & ~padding))
        on_topic = (rest >= self.floor) & (words.total(~padding) > 0)
        off_topic &= ~(on_topic & (rest >= _CLEARLY * self.middling))
        off_topic |= (words.share(padding) > _MOST_PADDING) & (words.counts >= _FULL_LENGTH)
        return padding & (on_topic & ~off_topic)[words.essay], off_topic

    def _padding(self, usage: Usage) -> Mask:
        padding = _suspected(usage, self.padding_limits)
        rest = (usage.words.total(padding) > 0)[usage.words.essay] & ~padding
        if rest.any():
            padding[rest] = _suspected(usage.keep(rest), self.padding_limits + _SECOND_PASSAGE)
        return padding


def _share_a_topic(usage: Usage, trusted: Mask) -> bool:
    """In a mix of topics, the essays on the smaller ones would be the ones to lose their marks."""
    terms = usage.words.terms
    topical = (usage.expected > _TOPICAL * usage.ordinary) & trusted[terms.essay] & usage.words.unmasked
    return np.bincount(terms.spelling, topical).max() >= max(_SHARED * trusted.sum(), _FEWEST_SHARING)


def _suspected(usage: Usage, limits: Numbers) -> Mask:
    words = usage.words
    padding = np.zeros(len(words), dtype=bool)
    for (passage, suspicion), limit in zip(suspects(usage), limits, strict=True):
        padding |= passage & ((suspicion > limit) & (words.total(passage) >= _SHORTEST_PADDING))[words.essay]
    return padding


def _relevance(usage: Usage) -> Numbers:
    """How much each essay uses the topic's key words, against how much it dwells on any words at all.

    An original essay may name its topic only now and then, but it has no rival subject either.
    """
    terms, length = usage.words.terms, usage.length
    keyed = np.bincount(
        terms.essay, usage.keyness**2 * np.minimum(np.sqrt(usage.count), usage.count), len(length)
    )
    again = np.flatnonzero((usage.count > 1) & usage.words.unmasked)
    count, essay = usage.count[again], terms.essay[again]
    beyond_ordinary = np.log(count / (3 * length[essay] * (usage.ordinary[again] + 1e-4))).clip(0)
    dwelling = np.sqrt(np.bincount(essay, (count - 1) * beyond_ordinary**2, len(length)) / length)
    return keyed / (0.25 + dwelling) / length**0.6 / np.sqrt(np.minimum(length / _FULL_LENGTH, 1))
