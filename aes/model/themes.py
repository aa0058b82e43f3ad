"""An essay's BOSWE histogram. A theme is one cluster of related words."""

from dataclasses import dataclass

from aes.kernels.boswe import shares
from aes.model.model import Model
from aes.model.result import Span


@dataclass(frozen=True)
class Theme:
    number: int
    name: str
    share: float  # of this essay's words
    low_share: float  # the mean among low-scoring training essays
    high_share: float
    spans: tuple[Span, ...]  # this essay's words in it


def themes(model: Model, text: str) -> list[Theme]:
    """Every theme of the model, or none if it does not use BOSWE."""
    if model.feature_map.boswe is None:
        return []
    super_words = model.feature_map.boswe.super_words
    tokens, _ = model.screen([text])
    spans: dict[int, list[Span]] = {}
    for cluster, (start, end) in zip(
        super_words.of(tokens).tolist(), tokens.spans(0, text).tolist(), strict=True
    ):
        spans.setdefault(cluster, []).append((start, end))
    figures = zip(
        shares(super_words.counts(tokens))[0], model.norms.low_shares, model.norms.high_shares, strict=True
    )
    return [
        Theme(
            number,
            super_words.names[number],
            float(own),
            float(low),
            float(high),
            tuple(spans.get(number, ())),
        )
        for number, (own, low, high) in enumerate(figures)
    ]
