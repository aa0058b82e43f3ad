"""How well predicted marks agree with human ones. Use each on one prompt at a time.

Pooling prompts would reward a model for telling their scales apart. An undefined measure is NaN.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

RESAMPLES = 1000
_SLACK = 1e-6  # marks such as 0.1 and 0.3 are not exact in binary


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=float)


def _ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    return _floats(numerator) / np.where(_floats(denominator) > 1e-12, denominator, np.nan)


def defined_mean(values: ArrayLike) -> float:
    """The mean of the values that are not NaN."""
    values = _floats(values)
    return float(_ratio(np.nansum(values), np.count_nonzero(~np.isnan(values))))


def _weighted_qwk(human: Floats, predicted: Floats, weights: Floats) -> Floats:
    """QWK for each row of `weights`, which says how many times each essay counts."""
    x, y = human - human[0], predicted - human[0]  # so that equal marks cancel exactly
    sums = weights @ np.column_stack([x, y, x * x + y * y, x * y])
    mean_x, mean_y, squares, products = _ratio(sums.T, weights.sum(axis=1))
    return _ratio(2 * (products - mean_x * mean_y), squares - 2 * mean_x * mean_y)


def qwk(human: ArrayLike, predicted: ArrayLike) -> float:
    """Quadratic weighted kappa: 2 cov / (var + var + squared difference of the means).

    This form weights by value, so it takes unused marks, half marks and unrounded predictions.
    """
    human = _floats(human)
    if not len(human):
        return np.nan
    return float(_weighted_qwk(human, _floats(predicted), np.ones((1, len(human))))[0])


def qwk_by_group(human: ArrayLike, predicted: ArrayLike, groups: ArrayLike) -> Floats:
    """The QWK of each group, such as each test fold, in the order of their labels."""
    members = (np.equal(groups, group) for group in np.unique(groups))
    return np.array([qwk(_floats(human)[chosen], _floats(predicted)[chosen]) for chosen in members])


def qwk_interval(
    human: ArrayLike, predicted: ArrayLike, essays: ArrayLike | None = None, groups: ArrayLike | None = None
) -> tuple[float, float]:
    """A 95% percentile bootstrap interval for QWK, or for its mean over `groups`.

    `essays` says which essay each prediction is of. An essay is drawn with all its predictions,
    because repeating a cross-validation does not bring new essays.
    """
    human, predicted = _floats(human), _floats(predicted)
    _, essay = np.unique(np.arange(len(human)) if essays is None else essays, return_inverse=True)
    groups = np.zeros(len(human)) if groups is None else groups
    count = essay.max() + 1
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES).T.copy()
    members = (np.equal(groups, group) for group in np.unique(groups))
    kappas = np.array([_weighted_qwk(human[m], predicted[m], _floats(draws[essay[m]]).T) for m in members])
    means = _ratio(np.nansum(kappas, axis=0), np.count_nonzero(~np.isnan(kappas), axis=0))
    if np.isnan(means).all():
        return np.nan, np.nan
    low, high = np.nanpercentile(means, [2.5, 97.5])
    return float(low), float(high)


def marks_apart(human: ArrayLike, predicted: ArrayLike, step: float = 1.0) -> NDArray[np.int64]:
    """How many steps of the scale lie between each pair of marks."""
    return np.ceil(np.abs(_floats(human) - _floats(predicted)) / step - _SLACK).astype(np.int64)


def exact_agreement(human: ArrayLike, predicted: ArrayLike) -> float:
    return defined_mean(marks_apart(human, predicted) == 0)


def adjacent_agreement(human: ArrayLike, predicted: ArrayLike, step: float = 1.0) -> float:
    """The share of marks at most one step of the scale apart."""
    return defined_mean(marks_apart(human, predicted, step) <= 1)


def standardised_mean_difference(human: ArrayLike, predicted: ArrayLike) -> float:
    """How much more generous the predictions are, in standard deviations of the human marks."""
    human = _floats(human)
    return float(_ratio(_floats(predicted).mean() - human.mean(), human.std(ddof=1)))


def prmse(human: ArrayLike, unrounded: ArrayLike, raters: ArrayLike) -> float:
    """The share of the variance of true scores that the predictions explain (Loukina et al. 2020).

    An essay's true score is the mean that very many raters would give it. `raters` is (essays, 2).
    Predictions are on the scale of the final mark, which may be the sum of the raters' scores or the
    higher of them, so they first take the factor and shift that lead from that mark to the raters' mean.
    """
    human, raters = _floats(human), _floats(raters)
    rated = raters.mean(axis=1)
    factor = np.round(_ratio(human.std(), rated.std()))
    predicted = _ratio(_floats(unrounded) - human.mean(), factor) + rated.mean()
    noise = raters.var(axis=1, ddof=1).mean() / 2  # the error variance of the mean of two raters
    return float(1 - _ratio(np.mean((rated - predicted) ** 2) - noise, rated.var(ddof=1) - noise))


def range_coverage(human: ArrayLike, low: ArrayLike, high: ArrayLike) -> float:
    """The share of human marks from `low` to `high`, both included."""
    return defined_mean(
        (_floats(low) - _SLACK <= _floats(human)) & (_floats(human) <= _floats(high) + _SLACK)
    )


def range_width(low: ArrayLike, high: ArrayLike) -> float:
    return defined_mean(_floats(high) - _floats(low))
