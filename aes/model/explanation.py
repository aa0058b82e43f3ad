"""Why this mark: the model's output split exactly over the passages that earned it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aes.kernels.boswe import NO_CLUSTER, occurrences
from aes.kernels.smooth import Matrix
from aes.model.features import PART_OF, Boswe
from aes.model.model import Model
from aes.model.observations import Observation, observe
from aes.model.result import Span
from aes.text.tokens import Tokens

WORDING_KERNELS = ("hisk", "boswe")  # the others measure the essay as a whole
_SHORTEST_PASSAGE, _LONGEST_PASSAGE = 6, 40  # tokens
_TONE_STEPS = (0.7, 1.5)  # in standard deviations of typical writing


@dataclass(frozen=True)
class Passage:
    span: Span
    contribution: float  # of its n-grams and themes, to the raw output
    lift: float  # the same, less what typical writing of that length earns
    tone: int  # from -2, well below typical, to 2


@dataclass(frozen=True)
class Explanation:
    """output = baseline + the parts = baseline + the passages' contributions + whole_essay."""

    output: float
    baseline: float
    parts: dict[str, float]  # by hisk, boswe and style
    passages: list[Passage]
    whole_essay: float
    observations: list[Observation]


def explain(model: Model, text: str) -> Explanation:
    tokens, _ = model.screen([text])
    by_kernel = {kernel: float(output[0, 0]) for kernel, output in model.kernel_outputs(tokens).items()}
    parts = dict.fromkeys((PART_OF[kernel] for kernel in by_kernel), 0.0)
    for kernel, value in by_kernel.items():
        parts[PART_OF[kernel]] += value
    baseline = float(model.intercept[0])
    return Explanation(
        output=baseline + sum(by_kernel.values()),
        baseline=baseline,
        parts=parts,
        passages=_passages(model, tokens, text) if len(tokens) else [],
        whole_essay=sum(value for kernel, value in by_kernel.items() if kernel not in WORDING_KERNELS),
        observations=observe(tokens, model.norms.high_measures),
    )


def _passages(model: Model, tokens: Tokens, text: str) -> list[Passage]:
    starts, spans = _passage_starts(tokens), tokens.spans(0, text)
    contribution, lift, surprise = _passage_figures(model, tokens, starts)
    tone = np.sign(lift) * np.searchsorted(_TONE_STEPS, np.abs(surprise) / model.norms.passage_spread)
    ends = np.append(starts[1:], len(tokens)) - 1
    return [
        Passage((int(spans[first, 0]), int(spans[last, 1])), float(earned), float(above), int(step))
        for first, last, earned, above, step in zip(starts, ends, contribution, lift, tone, strict=True)
    ]


def passage_spread(model: Model, tokens: Tokens) -> float:
    """How far passages usually stray from typical writing, over a sample of these essays."""
    sample = np.flatnonzero(tokens.word_counts)[:: max(1, tokens.essays // 30)]
    essays = [tokens.take([row]) for row in sample]
    surprises = np.concatenate(
        [_passage_figures(model, essay, _passage_starts(essay))[2] for essay in essays]
    )
    return float(surprises.std()) or 1.0


def _passage_figures(model: Model, tokens: Tokens, starts: NDArray[np.intp]) -> tuple[Matrix, Matrix, Matrix]:
    """Per passage: its contribution, its lift, and that lift on a scale alike for short and long passages."""
    earned = np.zeros(len(tokens))
    if ngrams := model.feature_map.ngrams:
        per_character = ngrams.contributions(tokens.texts[0], model.weights["hisk"].values[:, 0])
        earned += np.add.reduceat(per_character, np.cumsum(tokens.widths) - tokens.widths)
    if boswe := model.feature_map.boswe:
        earned += _theme_contributions(boswe, tokens, model.weights["boswe"].values[:, 0])
    contribution, width = np.add.reduceat(earned, starts), np.add.reduceat(tokens.widths, starts)
    typical = np.interp(width.sum(), model.norms.lengths, model.norms.wording)
    lift = contribution - typical * width / width.sum()
    return contribution, lift, lift / np.sqrt(width)


def _theme_contributions(boswe: Boswe, tokens: Tokens, weights: NDArray[np.float32]) -> Matrix:
    """A theme's features are shared equally among the essay's words in it."""
    counts = boswe.super_words.counts(tokens)
    units, _ = occurrences(counts)
    per_theme = np.bincount(units, boswe.thresholds.shares(units, weights), counts.shape[1])
    cluster = boswe.super_words.of(tokens)
    return np.where(cluster == NO_CLUSTER, 0, (per_theme / np.maximum(counts[0], 1))[cluster])


def _passage_starts(tokens: Tokens) -> NDArray[np.intp]:
    """Sentences, with very short ones joined to the next and very long ones cut, but never across a gap."""
    after_gap = tokens.source[:, 0] != np.roll(tokens.source[:, 1], 1) + 1
    cuts = np.flatnonzero((np.diff(tokens.sentence, prepend=-1) != 0) | after_gap).tolist()
    starts: list[int] = []
    for cut, end in zip(cuts, [*cuts[1:], len(tokens)], strict=True):
        if not starts or after_gap[cut] or cut - starts[-1] >= _SHORTEST_PASSAGE:
            starts.append(cut)
        pieces = -((cut - end) // _LONGEST_PASSAGE)
        for piece in range(1, pieces):
            even_cut = cut + (end - cut) * piece // pieces
            nearby_marks = np.flatnonzero(~tokens.is_word[even_cut - 8 : even_cut + 8])
            starts.append(even_cut - 7 + int(nearby_marks[0]) if len(nearby_marks) else even_cut)
    return np.array(starts, dtype=np.intp)
