"""Every step of training that sees marks. Evaluation calls this inside each fold."""

import numpy as np

from aes.errors import UserError
from aes.marked import MarkedEssays
from aes.model.design import Design, Rows
from aes.model.fit import Fit

FEWEST_ESSAYS = 5
# Below this, a prior and fixed kernel weights mark better than weights learned from the marks.
_FEWEST_FOR_LEARNED_WEIGHTS = 300


def learn(design: Design, rows: Rows, essays: MarkedEssays) -> Fit:
    """`essays` are the design's essays at `rows`."""
    check_marks(essays)
    if design.method != "fused":
        from aes.model.support_vectors import learn_support_vectors

        return learn_support_vectors(design, np.asarray(rows), essays)
    if len(essays) < _FEWEST_FOR_LEARNED_WEIGHTS and "style" in design.blocks:
        from aes.model.few_marks import ClassLearner

        return ClassLearner.of(design, np.asarray(rows)).fit(rows, essays)
    from aes.model.gaussian_process import learn_gaussian_process

    return learn_gaussian_process(design, np.asarray(rows), essays)


def check_marks(essays: MarkedEssays) -> None:
    if len(essays) < FEWEST_ESSAYS:
        raise UserError(
            f"Learning needs at least {FEWEST_ESSAYS} marked essays, and there are {len(essays)}."
        )
    for mark in np.unique(essays.marks):
        essays.scale.value(mark)
    if np.ptp(essays.marks) == 0:
        mark = essays.scale.label(essays.marks[0])
        raise UserError(f"Every mark is {mark}. Learning needs at least two different marks.")
    for name, trait in essays.traits.items():
        if np.count_nonzero(~np.isnan(trait.marks)) < 2:
            raise UserError(
                f"The trait “{name}” has too few marks to learn from. Leave it out with --traits."
            )
