"""The learner of the published methods: nu-SVR on the sum of the kernels, with marks scaled to 0-1."""

from collections.abc import Collection

import numpy as np
from sklearn.svm import NuSVR

from aes.kernels.smooth import Matrix
from aes.marked import MarkedEssays
from aes.model.calibration import Calibration
from aes.model.design import Design, Rows
from aes.model.fit import Fit
from aes.scale import Scale

_PUBLISHED = {"C": 1000, "nu": 0.1}
# Alone, BOSWE has too few dimensions to fit every essay: at C = 1000 the solver is slow and its marks poor.
_BOSWE_ALONE = {"C": 0.1, "nu": 0.5}


def learn_support_vectors(design: Design, rows: Rows, essays: MarkedEssays) -> Fit:
    weights = dict.fromkeys(design.blocks, 1.0)
    gram = design.fused_gram(weights, rows, rows)
    solved = [
        solve(gram, marks, scale, weights)
        for marks, scale in zip(essays.targets().T, essays.scales(), strict=True)
    ]
    calibrations = list(map(Calibration.unchanged, essays.scales()))

    # The range needs held-out outputs: each half of the essays is marked from the other.
    half = np.random.default_rng(0).permutation(len(rows)) % 2 == 0
    held_out = np.empty(len(rows))
    for hidden in (half, ~half):
        alpha, intercept = solve(gram, np.where(hidden, np.nan, essays.marks), essays.scale, weights)
        held_out[hidden] = gram[hidden] @ alpha + intercept
    calibrations[0] = calibrations[0].with_range(held_out, essays.marks)
    alphas, intercepts = zip(*solved, strict=True)
    return Fit(rows, weights, np.column_stack(alphas), np.array(intercepts), calibrations)


def solve(gram: Matrix, marks: Matrix, scale: Scale, kernels: Collection[str]) -> tuple[Matrix, float]:
    """Coefficients and intercept for one target. `gram` is the sum of `kernels`."""
    settings = _PUBLISHED if "hisk" in kernels else _BOSWE_ALONE
    marked, width = np.flatnonzero(~np.isnan(marks)), scale.high - scale.low
    among = gram if len(marked) == len(marks) else gram.take(marked, axis=0).take(marked, axis=1)
    machine = NuSVR(kernel="precomputed", **settings).fit(among, (marks[marked] - scale.low) / width)
    alpha = np.zeros(len(marks))
    alpha[marked[machine.support_]] = machine.dual_coef_[0] * width
    return alpha, scale.low + machine.intercept_[0] * width
