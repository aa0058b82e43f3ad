from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from aes.evaluation import transfer as protocol
from aes.evaluation.held_out import Split
from aes.evaluation.measures import qwk
from aes.samples import sample_class
from aes.scale import Scale

METHODS = ("fused", "paper", "hisk", "boswe", "words")
FOLD = Split(repeat=0, fold=0, test=np.arange(6))


@cache
def prompts():
    sample = sample_class()
    source = sample.take(np.arange(18, 30))
    return replace(source, marks=source.marks * 10, scale=Scale(20, 120, 10)), sample.take(np.arange(18))


def run(marks, methods=METHODS):
    source, target = prompts()
    return protocol.transfer(source, replace(target, marks=marks), [FOLD], methods, draws=3)


@cache
def honest():
    return run(prompts()[1].marks)


def test_every_method_marks_the_fold_on_the_target_scale():
    for method, steps in honest().items():
        assert tuple(steps) == protocol.COUNTS
        draws = 3 if method in ("fused", "words") else protocol.MOST_PUBLISHED_DRAWS
        assert steps[10].repeat.tolist() == np.repeat(range(draws), 6).tolist()
        assert all(np.isin(step.predicted, prompts()[1].scale.marks).all() for step in steps.values())
    for step in honest()["fused"].values():
        assert qwk(step.human, step.predicted[:, 0]) > 0.6


def test_the_marks_of_the_test_fold_affect_nothing():
    marks = prompts()[1].marks.copy()
    marks[FOLD.test] = 14 - marks[FOLD.test]
    for method, steps in run(marks).items():
        for count, step in steps.items():
            assert step.unrounded == pytest.approx(honest()[method][count].unrounded)


def test_target_marks_count_only_once_they_are_drawn():
    for method, steps in run(np.maximum(prompts()[1].marks - 3, 2)).items():
        assert steps[0].unrounded == pytest.approx(honest()[method][0].unrounded)
        assert steps[10].unrounded.mean() < honest()[method][10].unrounded.mean()


def test_the_shipped_prior_which_saw_the_target_is_not_used(monkeypatch):
    monkeypatch.setattr("aes.model.few_marks.learner.shipped_prior", lambda: pytest.fail("shipped prior"))
    steps = run(prompts()[1].marks, ["fused"])["fused"]
    assert steps[10].unrounded == pytest.approx(honest()["fused"][10].unrounded)
