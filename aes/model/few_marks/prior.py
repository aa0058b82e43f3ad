"""What style says about marks before any essay of a class is marked."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from aes.kernels.smooth import Matrix, Standardiser
from aes.kernels.style import style_measures
from aes.marked import MarkedEssays
from aes.model import archive
from aes.paths import BUILT_IN_MODELS
from aes.text.normal import normalise

PRIOR_FILE = BUILT_IN_MODELS / "prior.npz"
_RIDGE = 0.5


@dataclass(frozen=True)
class Prior:
    """Measures and marks are both standardised within their prompt."""

    weights: dict[str, float]  # by style measure

    @classmethod
    def fit(cls, prompts: Iterable[MarkedEssays]) -> "Prior":
        """Ridge regression in which every prompt counts equally."""
        moments = []
        for essays in prompts:
            measures = style_measures(normalise(essays.texts))
            table = np.column_stack([*measures.values(), essays.marks])
            standard = Standardiser.fit(table)(table)
            moments.append(standard.T @ standard / len(essays))
        mean = np.mean(moments, axis=0)
        weights = np.linalg.solve(mean[:-1, :-1] + _RIDGE * np.eye(len(measures)), mean[:-1, -1])
        return cls(dict(zip(measures, weights.tolist(), strict=True)))

    def weights_of(self, measures: list[str]) -> Matrix:
        return np.array([self.weights.get(measure, 0.0) for measure in measures])


@cache
def shipped_prior() -> Prior:
    return archive.read(PRIOR_FILE, "prior", Prior)
