"""Kernels on measures, as explicit features, so that a model holds no training essay's measures."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

_FARTHEST = 4.0  # standard deviations; a freak value must not decide a mark


@dataclass(frozen=True)
class Standardiser:
    mean: Matrix
    spread: Matrix

    @classmethod
    def fit(cls, measures: Matrix) -> "Standardiser":
        spread = measures.std(axis=0)
        # A measure that never varied in training says nothing about marks.
        return cls(measures.mean(axis=0), np.where(spread > 1e-9, spread, np.inf))

    def __call__(self, measures: Matrix) -> Matrix:
        return np.clip((measures - self.mean) / self.spread, -_FARTHEST, _FARTHEST)


@dataclass(frozen=True)
class RadialBasis:
    """Nyström features of the kernel exp(-sharpness * mean squared difference)."""

    landmarks: NDArray[np.float16]
    sharpness: float

    @classmethod
    def around(cls, points: Matrix, count: int, sharpness: float) -> "RadialBasis":
        """Landmarks are random blends of all the points, which spread as the points do."""
        blends = np.random.default_rng(0).standard_normal((count, len(points))) / np.sqrt(len(points))
        return cls((blends @ points).astype(np.float16), sharpness)

    @classmethod
    def along_one_measure(cls, sharpness: float) -> "RadialBasis":
        return cls(np.linspace(-_FARTHEST, _FARTHEST, 13, dtype=np.float16)[:, None], sharpness)

    @cached_property
    def _landmarks(self) -> Matrix:
        return self.landmarks.astype(np.float64)

    def _similarity(self, points: Matrix) -> Matrix:
        squares = (points**2).sum(axis=1)[:, None] + (self._landmarks**2).sum(axis=1)
        return np.exp((2 * points @ self._landmarks.T - squares) * (self.sharpness / points.shape[1]))

    @cached_property
    def _whitening(self) -> Matrix:
        among = self._similarity(self._landmarks) + 1e-4 * np.eye(len(self.landmarks))
        return np.linalg.inv(np.linalg.cholesky(among)).T

    def __call__(self, points: Matrix) -> Matrix:
        return self._similarity(points) @ self._whitening
