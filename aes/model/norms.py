"""Aggregate figures about the training essays, which an explanation sets one essay against."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aes.kernels.boswe import shares
from aes.kernels.smooth import Matrix
from aes.model.features import FeatureMap
from aes.model.observations import plain_measures
from aes.text.tokens import Tokens


@dataclass(frozen=True)
class Norms:
    low_shares: Matrix  # per theme, the mean share among the lowest third of the marks
    high_shares: Matrix
    high_measures: dict[str, list[float]]  # the lower quartile and the median among the highest third
    lengths: Matrix  # characters of the normal form, ascending
    wording: Matrix  # what the wording of an essay of each length typically earns
    passage_spread: float = 1.0  # set once the model can explain

    @classmethod
    def of(cls, tokens: Tokens, marks: Matrix, feature_map: FeatureMap, wording: Matrix) -> "Norms":
        """`wording` is what each essay's n-grams and theme shares earn."""
        low, high = _thirds(marks)
        boswe = feature_map.boswe
        themes = shares(boswe.super_words.counts(tokens)) if boswe else np.zeros((len(marks), 0))
        length = tokens.total(tokens.widths)
        groups = np.array_split(np.argsort(length), int(np.clip(len(marks) // 40, 2, 10)))
        return cls(
            low_shares=themes[low].mean(axis=0),
            high_shares=themes[high].mean(axis=0),
            high_measures={
                name: np.quantile(values[high], [0.25, 0.5]).tolist()
                for name, values in plain_measures(tokens).items()
            },
            lengths=np.array([length[group].mean() for group in groups]),
            wording=np.array([wording[group].mean() for group in groups]),
        )


def _thirds(marks: Matrix) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The lowest and highest third, as nearly as tied marks allow."""
    distinct, counts = np.unique(marks, return_counts=True)
    share_up_to = np.cumsum(counts)[:-1] / len(marks)
    low, high = (distinct[np.abs(share_up_to - share).argmin()] for share in (1 / 3, 2 / 3))
    return marks <= low, marks > high
