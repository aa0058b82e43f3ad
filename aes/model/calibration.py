"""From a model's raw output to a mark and a range."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from aes.evaluation.measures import qwk
from aes.scale import Scale

Vector = NDArray[np.float64]

COVERAGE = 0.8
_ESSAYS_PER_KNOT, _MOST_KNOTS = 100, 8
MOST_STRETCH = 1.6  # where a model knows little, spreading its marks would only spread noise


@dataclass(frozen=True)
class Calibration:
    """Regression shrinks marks to the middle, so the expected mark is stretched about the mean."""

    scale: Scale
    outputs: Vector  # the knots of a rising curve
    expected: Vector  # the human mark to expect at each
    mean: float = 0.0
    stretch: float = 1.0
    radius: float = 0.0  # the range holds the marks this close to the expected one

    @classmethod
    def fit(cls, held_out: Vector, marks: Vector, scale: Scale) -> "Calibration":
        """`held_out` is the output for each essay of a model that did not see its mark."""
        curve = cls(scale, *_rising_curve(held_out, marks), mean=float(marks.mean()))
        agreement = qwk(marks, curve.predicted(held_out))
        stretch = 1 / agreement if agreement > 1 / MOST_STRETCH else MOST_STRETCH
        return replace(curve, stretch=stretch).with_range(held_out, marks)

    @classmethod
    def unchanged(cls, scale: Scale) -> "Calibration":
        """Plain rounding."""
        ends = np.array([scale.low, scale.high], dtype=np.float64)
        return cls(scale, ends, ends)

    def with_range(self, held_out: Vector, marks: Vector) -> "Calibration":
        """The narrowest range that holds enough of these marks to make COVERAGE likely on new essays."""
        missed = self.predicted(held_out) != marks
        distance = np.sort(np.abs(self.expected_mark(held_out) - marks) * missed)
        needed = len(marks) * COVERAGE + 1.3 * np.sqrt(len(marks) * COVERAGE * (1 - COVERAGE))
        return replace(self, radius=float(distance[min(int(needed), len(marks) - 1)]))

    def expected_mark(self, output: Vector) -> Vector:
        beyond = output - np.clip(output, self.outputs[0], self.outputs[-1])
        return np.interp(output, self.outputs, self.expected) + beyond

    def unrounded(self, output: Vector) -> Vector:
        stretched = self.mean + (self.expected_mark(output) - self.mean) * self.stretch
        return np.clip(stretched, self.scale.low, self.scale.high)

    def predicted(self, output: Vector) -> Vector:
        return self.scale.nearest(self.unrounded(output))

    def range(self, output: Vector) -> tuple[Vector, Vector]:
        expected, predicted = self.expected_mark(output), self.predicted(output)
        reach = self.radius - self.scale.step / 2 + 1e-9  # less half a step, so that rounding goes inwards
        low, high = self.scale.nearest(expected - reach), self.scale.nearest(expected + reach)
        return np.minimum(low, predicted), np.maximum(high, predicted)


def _rising_curve(outputs: Vector, marks: Vector) -> tuple[Vector, Vector]:
    """The least-squares broken line that never falls. With few essays it is straight."""
    from scipy.optimize import nnls

    count = int(np.clip(len(marks) // _ESSAYS_PER_KNOT, 2, _MOST_KNOTS))
    knots = np.unique(np.quantile(outputs, np.linspace(0, 1, count)))
    if len(knots) == 1:
        return knots, np.array([marks.mean()])
    ramps = np.clip((outputs[:, None] - knots[:-1]) / np.diff(knots), 0, 1)
    rises = nnls(ramps - ramps.mean(axis=0), marks - marks.mean())[0]
    return knots, marks.mean() - ramps.mean(axis=0) @ rises + np.concatenate([[0], np.cumsum(rises)])


@dataclass(frozen=True)
class Estimates:
    predicted: Vector  # (essays, targets): the overall mark, then each trait
    unrounded: Vector  # (essays, targets)
    low: Vector  # (essays,), of the overall mark
    high: Vector

    @classmethod
    def of(cls, outputs: Vector, calibrations: Sequence[Calibration]) -> "Estimates":
        pairs = list(zip(calibrations, outputs.T, strict=True))
        return cls(
            np.column_stack([calibration.predicted(output) for calibration, output in pairs]),
            np.column_stack([calibration.unrounded(output) for calibration, output in pairs]),
            *calibrations[0].range(outputs[:, 0]),
        )
