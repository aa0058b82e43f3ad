"""Plain remarks on an essay, each a measure of it beside that of the high-scoring training essays."""

from dataclasses import dataclass

import numpy as np

from aes.kernels.smooth import Matrix
from aes.kernels.style import style_measures
from aes.text.tokens import Tokens

# Each topic's sentence. Every measure is signed so that more is better, and shown without its sign.
_SENTENCES = {
    "development": "Length: {own:,.0f} words. Higher-scoring essays typically have {usual:,.0f}.",
    "vocabulary": "Different less common words: {own:.0f}. Higher-scoring essays typically use {usual:.0f}.",
    "spelling": "Words not in the dictionary: {own:.1f} in 100. "
    "Higher-scoring essays typically have {usual:.1f}.",
    "sentence variety": "Different words that open a sentence: {own:.0f}. "
    "Higher-scoring essays typically use {usual:.0f}.",
}
_FEWEST_WORDS = 20  # below this only the length says anything


@dataclass(frozen=True)
class Observation:
    topic: str
    message: str
    strength: bool  # at least the lower quartile of the high-scoring essays


def plain_measures(tokens: Tokens) -> dict[str, Matrix]:
    style = style_measures(tokens)
    return {
        "development": tokens.word_counts,
        "vocabulary": np.rint(style["uncommon_words"] ** 2),
        "spelling": -100 * style["misspellings"] ** 2,
        "sentence variety": np.rint(style["distinct_openers"] ** 2),
    }


def observe(tokens: Tokens, high_measures: dict[str, list[float]]) -> list[Observation]:
    observations = []
    for topic, (own,) in plain_measures(tokens).items():
        lower_quartile, median = high_measures[topic]
        message = _SENTENCES[topic].format(own=abs(own), usual=abs(median))
        observations.append(Observation(topic, message, bool(own >= lower_quartile)))
    return observations if tokens.word_counts[0] >= _FEWEST_WORDS else observations[:1]
