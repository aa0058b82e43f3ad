"""What to believe about a class's marks before seeing any: a mean for each essay, and a covariance.

Both are in units of the marks' spread, about their level. No mark of the class is used here.
"""

from dataclasses import dataclass

import numpy as np

from aes.kernels.smooth import Matrix, Standardiser
from aes.model.calibration import Vector
from aes.model.design import Design, Rows
from aes.model.few_marks.prior import Prior
from aes.model.fit import Fit

# The mean is a blend of standardised parts: the prior on style, and two things that each kernel says.
_STYLE_PART = 0.55
_LIKE_THE_BEST = {"hisk": 0.12, "boswe": 0.12, "meaning": 0.12}  # resembles essays that the prior ranks high
_LIKE_THE_CLASS = {"hisk": 0.26, "meaning": 0.11}  # uses the wording that the class shares
# The kernels' parts count half in a class of this size: in a small one an essay mostly resembles itself.
_SMALL_CLASS = 50
_MEAN_SPREAD = 0.8

# Variances about that mean.
_KERNELS = {"hisk": 0.06, "boswe": 0.035, "meaning": 0.07, "style": 0.035, "length": 0.015}
_SLOPES = (0.06, 0.01)  # teachers differ most in what they give for length, then for the rest of the prior
NOISE = 0.26

_MOST_SAMPLED = 400


@dataclass(frozen=True)
class Beliefs:
    design: Design
    sample: Rows  # essays that stand for the class
    mean: Vector  # (essays,)
    mean_weights: dict[str, Matrix]  # the same as primal weights: (features, 1) per kernel
    kernel_weights: dict[str, float]
    slopes: Matrix  # (style measures, 2): the directions whose slopes are in doubt
    variance: Vector  # (essays,): the diagonal of `covariance`

    @classmethod
    def of(cls, design: Design, members: Rows, prior: Prior) -> "Beliefs":
        """`members` are the essays that make up the class."""
        assert design.feature_map.smooth
        measures, style = design.feature_map.smooth.measures, np.asarray(design.blocks["style"])
        sample = np.sort(np.random.default_rng(0).permutation(members)[:_MOST_SAMPLED])

        def standard(weights: Vector) -> Vector:
            return weights * _unit(style[sample] @ weights)

        # The design's own standardising also counted the essays that are no part of the class.
        quality = standard(prior.weights_of(measures) / Standardiser.fit(style[members]).spread)
        length = standard(np.equal(measures, "root_words").astype(float))
        ranking = _centred(style[sample] @ quality)
        rest = standard(quality - length * np.mean(ranking * (style[sample] @ length)))
        slopes = np.column_stack([length, rest]) * np.sqrt(_SLOPES)

        weights = {"style": _STYLE_PART * quality[:, None]}
        mean, variance = style @ weights["style"], ((style @ slopes) ** 2).sum(axis=1)
        kernel_weights, trust = {}, len(sample) / (len(sample) + _SMALL_CLASS)
        for kernel in design.blocks:
            gram = design.gram(kernel, sample, sample)
            kernel_weights[kernel] = _KERNELS[kernel] / max(gram.diagonal().mean() - gram.mean(), 0.1)
            variance += kernel_weights[kernel] * _diagonal(design, kernel)
            if kernel in _LIKE_THE_BEST:
                alpha = _LIKE_THE_BEST[kernel] * _unit(gram @ ranking) * ranking
                alpha += _LIKE_THE_CLASS.get(kernel, 0) * _unit(gram.sum(axis=1))
                part = Fit(sample, {kernel: 1}, trust * alpha[:, None], np.zeros(1), [])
                mean += part.outputs(design, np.arange(len(design)))
                weights |= part.primal_weights(design.only([kernel]))
        size = _MEAN_SPREAD * _unit(mean[sample, 0])
        weights = {kernel: size * values for kernel, values in weights.items()}
        return cls(design, sample, size * mean[:, 0], weights, kernel_weights, slopes, variance)

    def factors(self, rows: Rows) -> Matrix:
        return self.design.blocks["style"][rows] @ self.slopes

    def covariance(self, rows: Rows, columns: Rows) -> Matrix:
        """Without the noise of marking."""
        kernels = self.design.fused_gram(self.kernel_weights, rows, columns)
        return kernels + self.factors(rows) @ self.factors(columns).T


def _unit(values: Vector) -> float:
    """What to multiply these values by to give them a spread of one, or zero if they do not vary."""
    spread = float(values.std())
    return 1 / spread if spread > 1e-6 else 0.0


def _centred(values: Vector) -> Vector:
    return values - values.mean()


def _diagonal(design: Design, kernel: str) -> Vector:
    if kernel in design.grams:
        return design.grams[kernel].diagonal() / design.sizes[kernel]
    return np.square(np.asarray(design.blocks[kernel])).sum(axis=1) / design.sizes[kernel]
