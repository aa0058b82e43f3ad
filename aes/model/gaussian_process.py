"""The learner of `fused`: a Gaussian process whose kernel weights maximise the marginal likelihood."""

import numpy as np
from scipy.linalg import lapack

from aes.kernels.smooth import Matrix
from aes.marked import MarkedEssays
from aes.model.calibration import Calibration
from aes.model.design import Design, Rows
from aes.model.fit import Fit

# Where the search starts, as shares of the marks' variance.
_FIRST_WEIGHTS = {"hisk": 0.05, "boswe": 0.035, "meaning": 0.06, "style": 0.035, "length": 0.15}
_FIRST_NOISE = (0.17, 0.06)  # the same for every essay, and in proportion to its length
_STEPS = 4
_MOST_ESSAYS_FOR_WEIGHTS = 2000  # a few weights need no more, and each step is cubic


def precision(covariance: Matrix) -> Matrix:
    """The inverse, with the intercept left free. It takes the place of its argument, to save memory."""
    factor, _ = lapack.dpotrf(covariance.T, lower=True, overwrite_a=True)
    inverse = lapack.dpotri(factor, lower=True, overwrite_c=True)[0].T
    size = len(inverse)
    sums = inverse.sum(axis=0) + inverse.sum(axis=1) - inverse.diagonal()
    for start in range(0, size, 256):
        strip = slice(start, start + 256)
        inverse[strip, strip] += np.triu(inverse[strip, strip], 1).T
        inverse[strip, start:] -= np.outer(sums[strip], sums[start:] / sums.sum())
        inverse[strip, :start] = inverse[:start, strip].T
    return inverse


def learn_gaussian_process(design: Design, rows: Rows, essays: MarkedEssays) -> Fit:
    targets = essays.targets()
    length = design.tokens.word_counts[rows]
    noises = np.vstack([np.ones(len(rows)), length / max(length.mean(), 1)])
    sample = np.sort(np.random.default_rng(0).permutation(len(rows))[:_MOST_ESSAYS_FOR_WEIGHTS])
    weights, noise_weights = _kernel_weights(design, rows[sample], essays.marks[sample], noises[:, sample])

    covariance = design.fused_gram(weights, rows, rows)
    noise = noise_weights @ noises
    mean_row = covariance.mean(axis=0)
    covariance[np.diag_indices(len(rows))] += noise
    inverse = precision(covariance)
    solved = [_solve(inverse, noise, marks) for marks in targets.T]
    alpha, held_out, fitted_mean = (np.array(part).T for part in zip(*solved, strict=True))
    calibrations = [
        Calibration.fit(output[~np.isnan(marks)], marks[~np.isnan(marks)], scale)
        for output, marks, scale in zip(held_out.T, targets.T, essays.scales(), strict=True)
    ]
    return Fit(rows, weights, alpha, fitted_mean - mean_row @ alpha, calibrations)


def _solve(inverse: Matrix, noise: Matrix, marks: Matrix) -> tuple[Matrix, Matrix, float]:
    """Coefficients, leave-one-out outputs and the mean fitted output, for one target.

    A missing mark is given the value that the others predict for it, which makes its coefficient zero.
    """
    missing = np.isnan(marks)
    filled, diagonal = np.nan_to_num(marks), inverse.diagonal()
    if missing.any():
        pull = np.linalg.solve(inverse[np.ix_(missing, missing)], inverse[missing])
        filled[missing] = -pull @ filled
        diagonal = np.where(missing, 1, diagonal - np.einsum("ij,ij->j", pull, inverse[missing]))
    alpha = inverse @ filled
    return alpha, filled - alpha / diagonal, (filled - noise * alpha).mean()


def _kernel_weights(
    design: Design, rows: Rows, marks: Matrix, noises: Matrix
) -> tuple[dict[str, float], Matrix]:
    """Fixed-point steps: each weight is scaled by what its kernel explains over what it would by chance."""
    kernels = list(design.blocks)
    grams = np.empty((len(kernels), len(rows) ** 2))
    for gram, kernel in zip(grams, kernels, strict=True):
        gram[:] = design.gram(kernel, rows, rows).ravel()
    standard = (marks - marks.mean()) / (marks.std() or 1)
    weights, noise_weights = np.array([_FIRST_WEIGHTS[kernel] for kernel in kernels]), np.array(_FIRST_NOISE)
    for _ in range(_STEPS):
        covariance = (weights @ grams).reshape(len(rows), -1)
        covariance[np.diag_indices(len(rows))] += noise_weights @ noises
        inverse = precision(covariance)
        alpha = inverse @ standard
        explained = (grams.reshape(-1, len(rows)) @ alpha).reshape(len(kernels), -1) @ alpha
        weights = np.clip(weights * explained / np.maximum(grams @ inverse.ravel(), 1e-9), 1e-4, 10)
        noise_weights *= noises @ alpha**2 / np.maximum(noises @ inverse.diagonal(), 1e-9)
        noise_weights = np.maximum(noise_weights, 0.005)
    return dict(zip(kernels, weights.tolist(), strict=True)), noise_weights
