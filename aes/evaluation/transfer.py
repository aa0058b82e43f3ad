"""The paper's cross-domain protocol: a whole source prompt, and a few marked essays of the target."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from aes.evaluation.baseline import BASELINE, WordCountBaseline, word_counts
from aes.evaluation.held_out import HeldOut, Split
from aes.kernels import hisk
from aes.marked import MarkedEssays
from aes.model.calibration import Calibration, Estimates, Vector
from aes.model.design import Design, Rows
from aes.model.features import kernels_of
from aes.model.few_marks import ClassLearner
from aes.model.few_marks.prior import Prior
from aes.model.support_vectors import solve
from aes.progress import Progress, silent
from aes.scale import Scale
from aes.threads import side_by_side

PAIRS = ((1, 2), (3, 4), (5, 6), (7, 8))
COUNTS = (0, 10, 25, 50, 100)
# Each draw of a published method is a nu-SVR on the whole source prompt.
MOST_PUBLISHED_DRAWS = 2

# From a test fold and the target essays whose marks may be seen, to estimates for that fold.
Method = Callable[[Split, Rows], Estimates]


def transfer(
    source: MarkedEssays,
    target: MarkedEssays,
    folds: Sequence[Split],
    methods: Sequence[str],
    draws: int = 5,
    seed: int = 0,
    progress: Progress = silent,
) -> dict[str, dict[int, HeldOut]]:
    """By method and number of marked target essays. Methods share their draws; a repeat is one draw."""
    source, target = replace(source, traits={}), replace(target, traits={})
    published = [name for name in methods if name not in ("fused", BASELINE)]
    ready = _published(source, target, published) if published else {}
    if "fused" in methods:
        ready["fused"] = _fused(source, target, folds)
    if BASELINE in methods:
        ready[BASELINE] = _word_count(source, target)

    def test(method: Method, count: int, split: Split) -> Estimates:
        random = np.random.default_rng([seed, split.repeat, split.fold])
        return method(split, random.permutation(split.rest(len(target)))[:count])

    results: dict[str, dict[int, HeldOut]] = {name: {} for name in methods}
    for name in methods:
        most = min(draws, MOST_PUBLISHED_DRAWS) if name in published else draws
        for count in COUNTS:
            splits = [replace(fold, repeat=draw) for draw in range(most if count else 1) for fold in folds]
            parts = list(side_by_side(partial(test, ready[name], count), splits))
            results[name][count] = HeldOut.gather(target, splits, parts)
            progress(sum(map(len, results.values())), len(methods) * len(COUNTS))
    return results


def _fused(source: MarkedEssays, target: MarkedEssays, folds: Sequence[Split]) -> Method:
    """An assignment's learner, with a prior from the source alone and the other folds as its class."""
    design, prior = Design.prepare(target.texts), Prior.fit([source])
    learners = {split.fold: ClassLearner.of(design, split.rest(len(target)), prior) for split in folds}

    def estimate(split: Split, drawn: Rows) -> Estimates:
        learner = learners[split.fold]
        if len(set(target.marks[drawn])) < 2:
            return _spread_as_the_source(learner.rough, split, source, target.scale)
        return learner.fit(drawn, target.take(drawn)).predict(design, split.test)

    return estimate


def _word_count(source: MarkedEssays, target: MarkedEssays) -> Method:
    counts = word_counts(target.texts)

    def estimate(split: Split, drawn: Rows) -> Estimates:
        if len(set(target.marks[drawn])) < 2:
            return _spread_as_the_source(np.sqrt(counts), split, source, target.scale)
        line = WordCountBaseline.fit(counts[drawn], target.marks[drawn], target.scale)
        return line.predict(counts[split.test])

    return estimate


def _published(source: MarkedEssays, target: MarkedEssays, names: Sequence[str]) -> dict[str, Method]:
    """One training set of the source and the drawn essays, under kernels that the methods share."""
    design = Design.prepare([*target.texts, *source.texts], "boswe")
    everyone = np.arange(len(design))
    grams = {"boswe": design.gram("boswe", everyone, everyone)}
    if any("hisk" in kernels_of(name) for name in names):
        # Straight from the texts: a design would also list every n-gram, which only scoring needs.
        counts = hisk(design.tokens.texts)
        grams["hisk"] = counts / counts.diagonal().mean()
    source_marks = _on_scale(source, target.scale)

    def method(kernels: Sequence[str]) -> Method:
        gram = np.sum([grams[kernel] for kernel in kernels], axis=0)

        def learn(drawn: Rows) -> Vector:
            rows = np.concatenate([drawn, everyone[len(target) :]])
            marks, across = np.concatenate([target.marks[drawn], source_marks]), gram.take(rows, axis=1)
            alpha, intercept = solve(across[rows], marks, target.scale, kernels)
            return across[: len(target)] @ alpha + intercept

        source_alone = learn(everyone[:0])
        return lambda split, drawn: _rounded(
            (learn(drawn) if len(drawn) else source_alone)[split.test], target.scale
        )

    return {name: method(kernels_of(name)) for name in names}


def _spread_as_the_source(order: Vector, split: Split, source: MarkedEssays, scale: Scale) -> Estimates:
    """With no marks to learn from, the target's are taken to sit on their scale as the source's do."""
    marks, known = _on_scale(source, scale), order[split.rest(len(order))]
    return _rounded(marks.mean() + marks.std() * (order[split.test] - known.mean()) / known.std(), scale)


def _on_scale(essays: MarkedEssays, scale: Scale) -> Vector:
    return np.interp(essays.marks, [essays.scale.low, essays.scale.high], [scale.low, scale.high])


def _rounded(outputs: Vector, scale: Scale) -> Estimates:
    """These have no range: it is the mark itself."""
    return Estimates.of(outputs[:, None], [Calibration.unchanged(scale)])
