"""Beliefs brought up to date with one target's marks.

mark = level + spread * (the beliefs' mean + a Gaussian process + noise), with level and spread unknown.
The spread is judged against the whole class, so marks that happen to be alike do not flatten the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr, stdtrit

from aes.kernels.smooth import Matrix
from aes.model.calibration import COVERAGE, MOST_STRETCH, Calibration, Vector
from aes.model.design import Rows
from aes.model.few_marks.beliefs import NOISE, Beliefs
from aes.model.gaussian_process import precision
from aes.scale import Scale

# Errors are not quite normal and their size is unsure, so the range aims higher than it promises:
# by this much, and by this much more over the root of the number of marks.
_MARGIN, _FEW_MARKS_MARGIN = 0.025, 0.13


@dataclass(frozen=True)
class Forecast:
    """For every essay of the design, in marks."""

    spread: float
    outputs: Vector
    errors: Vector  # the standard deviation of the teacher's mark about each output
    calibration: Calibration

    def doubt(self) -> Vector:
        """The chance that the teacher would give another mark than the predicted one."""
        scale, predicted = self.calibration.scale, self.calibration.predicted(self.outputs)
        lower = ndtr((predicted - scale.step / 2 - self.outputs) / self.errors)
        higher = ndtr((self.outputs - predicted - scale.step / 2) / self.errors)
        return lower * (predicted > scale.marks[0]) + higher * (predicted < scale.marks[-1])


class Posterior:
    def __init__(self, beliefs: Beliefs, rows: Rows, marks: Vector, scale: Scale) -> None:
        self._beliefs, self._scale, self._count = beliefs, scale, len(rows)
        across = beliefs.covariance(np.arange(len(beliefs.design)), rows)
        among = across[rows] + NOISE * np.eye(len(rows))
        self._inverse = precision(among.copy())
        level = 1 / len(rows) - among.mean(axis=0) @ self._inverse  # each mark's part in the intercept
        self._influence = across @ self._inverse + level  # and in each essay's output
        explained = (across * (self._influence + level)).sum(axis=1) - level @ among @ level
        self._variance = beliefs.variance + NOISE - explained

        # All that follows is linear in marks - spread * mean, so the two are carried as two columns.
        pair = np.column_stack([marks, beliefs.mean[rows]])
        self._alphas, self._smoothed = self._inverse @ pair, self._influence @ pair
        self._products = pair.T @ self._alphas
        self.forecast = self._forecast(self._products, self._smoothed, self._variance, self._count)
        residual = np.array([1, -self.forecast.spread])
        self.alpha, self.intercept = self._alphas @ residual, float(level @ pair @ residual)

    def without_each(self) -> Iterator[Forecast]:
        """What the other marks alone would have given, for each mark in turn."""
        for alphas, influence, own in zip(
            self._alphas, self._influence.T, self._inverse.diagonal(), strict=True
        ):
            yield self._forecast(
                self._products - np.outer(alphas, alphas / own),
                self._smoothed - np.outer(influence, alphas / own),
                self._variance + influence**2 / own,
                self._count - 1,
            )

    def _forecast(self, products: Matrix, smoothed: Matrix, variance: Vector, count: int) -> Forecast:
        scale, sample = self._scale, self._beliefs.sample
        freedom = max(count - 2, 1)
        # The likelihood is greatest at the positive root of a quadratic.
        marks_marks, marks_mean = max(products[0, 0], 0), products[0, 1]
        spread = float(np.sqrt(marks_mean**2 + 4 * freedom * marks_marks) - marks_mean) / (2 * freedom)
        residual = np.array([1, -spread])
        outputs = spread * self._beliefs.mean + smoothed @ residual

        # Errors are sized by how far this teacher really strays, and are never below those of rounding.
        variance = np.maximum(variance * (residual @ products @ residual) / freedom, scale.step**2 / 12)
        unexplained, in_class = variance[sample].mean(), outputs[sample]
        coverage = COVERAGE + _MARGIN + _FEW_MARKS_MARGIN / np.sqrt(freedom + 2)
        calibration = replace(
            Calibration.unchanged(scale),
            mean=float(in_class.mean()),
            # The class's suggestions then spread as its marks would.
            stretch=float(min(np.sqrt(1 + unexplained / max(in_class.var(), 1e-12)), MOST_STRETCH)),
            radius=float(stdtrit(freedom + 1, (1 + coverage) / 2) * np.sqrt(unexplained)),
        )
        return Forecast(spread, outputs, np.sqrt(variance), calibration)
