"""One class, partly marked: its rough order, the essay to mark next, and suggestions for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aes.marked import MarkedEssays
from aes.model.calibration import Estimates, Vector
from aes.model.design import Design, Rows
from aes.model.few_marks.beliefs import Beliefs
from aes.model.few_marks.picking import pick
from aes.model.few_marks.posterior import Posterior
from aes.model.few_marks.prior import Prior, shipped_prior
from aes.model.fit import Fit
from aes.model.learning import FEWEST_ESSAYS, check_marks


@dataclass(frozen=True)
class Suggestions:
    fit: Fit
    estimates: Estimates  # for every essay of the design
    doubt: Vector  # for every essay: the chance that the teacher would give another mark
    held_out: Estimates  # for each marked essay, the overall mark from the other marks alone
    surprise: Vector  # for each marked essay, how many standard deviations higher the teacher marked it


@dataclass(frozen=True)
class ClassLearner:
    beliefs: Beliefs
    readable: NDArray[np.bool_]  # per essay: neither empty nor withheld

    @classmethod
    def of(cls, design: Design, rows: Rows | None = None, prior: Prior | None = None) -> "ClassLearner":
        """The class is the essays at `rows` of a `fused` design, by default all of them."""
        withheld = np.array([any(flag.withholds for flag in flags) for flags in design.flags])
        readable = (design.tokens.word_counts > 0) & ~withheld
        rows = np.arange(len(design)) if rows is None else rows
        return cls(Beliefs.of(design, rows[_enough(readable[rows])], prior or shipped_prior()), readable)

    @property
    def rough(self) -> Vector:
        """Per essay, higher for those likely to get a higher mark."""
        return self.beliefs.mean

    def next_essay(self, marked: Sequence[int], passed_over: Sequence[int] = ()) -> int | None:
        """None when every readable essay is marked or passed over."""
        free = self.readable.copy()
        free[[*marked, *passed_over]] = False
        informative = np.array([row for row in marked if self.readable[row]], dtype=np.intp)
        return pick(self.beliefs, informative, np.flatnonzero(free)) if free.any() else None

    def fit(self, rows: Rows, essays: MarkedEssays) -> Fit:
        """`essays` are the design's essays at `rows`."""
        return self._fit(np.asarray(rows), self._learn(np.asarray(rows), essays))

    def suggest(self, rows: Rows, essays: MarkedEssays) -> Suggestions:
        """`essays` are the design's essays at `rows`."""
        rows = np.asarray(rows)
        learned = self._learn(rows, essays)
        fit, (used, overall) = self._fit(rows, learned), learned[0]
        outputs = np.column_stack([posterior.forecast.outputs for _, posterior in learned])

        without, figures = overall.without_each(), []
        for row, mark, was_used in zip(rows, essays.marks, used, strict=True):
            forecast = next(without) if was_used else overall.forecast
            output, calibration = forecast.outputs[row], forecast.calibration
            marks = calibration.predicted(output), calibration.unrounded(output), *calibration.range(output)
            figures.append((*marks, (mark - output) / forecast.errors[row]))
        predicted, unrounded, low, high, surprise = np.array(figures).T
        held_out = Estimates(predicted[:, None], unrounded[:, None], low, high)
        return Suggestions(
            fit, Estimates.of(outputs, fit.calibrations), overall.forecast.doubt(), held_out, surprise
        )

    def _learn(self, rows: Rows, essays: MarkedEssays) -> list[tuple[NDArray[np.bool_], Posterior]]:
        """Per target: which marks it learned from, and what it learned."""
        check_marks(essays)
        learned = []
        for marks, scale in zip(essays.targets().T, essays.scales(), strict=True):
            # The mark of an empty or off-topic essay says nothing about how the others are written.
            used = ~np.isnan(marks)
            used[used] = _enough(self.readable[rows[used]])
            learned.append((used, Posterior(self.beliefs, rows[used], marks[used], scale)))
        return learned

    def _fit(self, rows: Rows, learned: list[tuple[NDArray[np.bool_], Posterior]]) -> Fit:
        beliefs, forecasts = self.beliefs, [posterior.forecast for _, posterior in learned]
        alpha = np.zeros((len(rows), len(learned)))
        for column, (used, posterior) in zip(alpha.T, learned, strict=True):
            column[used] = posterior.alpha
        spreads = np.array([forecast.spread for forecast in forecasts])
        offsets = {kernel: weights * spreads for kernel, weights in beliefs.mean_weights.items()}
        offsets["style"] += beliefs.slopes @ beliefs.factors(rows).T @ alpha
        intercept = np.array([posterior.intercept for _, posterior in learned])
        calibrations = [forecast.calibration for forecast in forecasts]
        return Fit(rows, beliefs.kernel_weights, alpha, intercept, calibrations, offsets)


def _enough(readable: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The readable essays, or all of them if those are too few to learn from."""
    return readable | (readable.sum() < FEWEST_ESSAYS)
