"""Marks from the word count alone: what any model has to beat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aes.evaluation.measures import Floats
from aes.model.calibration import Calibration, Estimates
from aes.scale import Scale

BASELINE = "words"


def word_counts(texts: Sequence[str]) -> Floats:
    return np.array([len(text.split()) for text in texts], dtype=float)


@dataclass(frozen=True)
class WordCountBaseline:
    """A line through the square roots of the counts, calibrated as the default model is."""

    slope: float
    intercept: float
    calibration: Calibration

    @classmethod
    def fit(cls, counts: Floats, marks: Floats, scale: Scale) -> "WordCountBaseline":
        """Essays whose mark is NaN are passed over."""
        marked = ~np.isnan(marks)
        lengths, marks = np.sqrt(counts[marked]), marks[marked]
        covariance = np.mean((lengths - lengths.mean()) * marks)
        slope = max(covariance, 0) / lengths.var() if np.ptp(lengths) else 0.0
        intercept = marks.mean() - slope * lengths.mean()
        # Two parameters hardly overfit, so the fitted outputs can stand in for held-out ones.
        return cls(slope, intercept, Calibration.fit(intercept + slope * lengths, marks, scale))

    def predict(self, counts: Floats) -> Estimates:
        return predict_targets([self], counts)


def predict_targets(baselines: Sequence[WordCountBaseline], counts: Floats) -> Estimates:
    """With one baseline for the overall mark, then one for each trait."""
    outputs = np.column_stack(
        [baseline.intercept + baseline.slope * np.sqrt(counts) for baseline in baselines]
    )
    return Estimates.of(outputs, [baseline.calibration for baseline in baselines])


def leave_one_out(counts: Floats, marks: Floats, scale: Scale) -> Floats:
    """Each essay's whole mark, predicted from the other marks alone. It needs two marks or more."""
    others = ~np.eye(len(marks), dtype=bool)
    return np.array(
        [
            WordCountBaseline.fit(counts[rest], marks[rest], scale).predict(counts[~rest]).predicted[0, 0]
            for rest in others
        ]
    )
