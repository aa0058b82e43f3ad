from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import aes
from aes.errors import UserError
from aes.evaluation.measures import qwk, range_coverage
from aes.marked import Trait
from aes.model.calibration import Calibration
from aes.model.design import MOST_ESSAYS, Design
from aes.model.explanation import explain
from aes.model.features import METHODS
from aes.model.gaussian_process import _solve, learn_gaussian_process, precision
from aes.model.learning import learn
from aes.model.training import assemble
from aes.samples import example, sample_class
from aes.scale import Scale

TRAINING, NEW = np.arange(22), np.arange(22, 30)


@cache
def essays():
    sample = sample_class()
    effort = np.where(np.arange(30) % 5, sample.marks // 2, np.nan)
    return replace(sample, traits={"effort": Trait(effort, Scale(1, 6))})


@cache
def fitted(method, learner=learn):
    design = Design.prepare(essays().texts, method)
    fit = learner(design, TRAINING, essays().take(TRAINING))
    return design, fit, assemble(design, fit, essays().take(TRAINING), method)


@pytest.mark.parametrize(
    ("method", "learner"), [*((m, learn) for m in METHODS), ("fused", learn_gaussian_process)]
)
def test_primal_and_dual_agree(method, learner):
    design, fit, model = fitted(method, learner)
    dual = fit.outputs(design, NEW)
    assert dual[:, 0].std() > 0.3
    assert model.outputs(design.tokens.take(NEW)) == pytest.approx(dual, abs=2e-3)


@pytest.mark.parametrize("name", [*METHODS, "asap-1"])
@pytest.mark.parametrize(
    "text", [example(1), example(1) + example(1), "so " * 3 + "on and on " * 40, "Hi", ""]
)
def test_contributions_add_up_to_the_output(name, text):
    model = fitted(name)[2] if name in METHODS else aes.load(name)
    output = model.outputs(model.screen([text])[0])[0, 0]
    why = explain(model, text)
    assert why.baseline + sum(why.parts.values()) == pytest.approx(output, abs=1e-4)
    passages = sum(passage.contribution for passage in why.passages)
    assert why.baseline + why.whole_essay + passages == pytest.approx(output, abs=1e-4)
    edges = [edge for passage in why.passages for edge in passage.span]
    assert edges == sorted(edges)


@pytest.mark.parametrize("missing", [[], [1, 4]])
def test_closed_form_leave_one_out_equals_refitting(missing):
    random = np.random.default_rng(0)
    points, marks, noise = random.normal(size=(300, 5)), random.normal(size=300), random.uniform(0.5, 1, 300)
    marks[missing] = np.nan
    kernel = points @ points.T
    alpha, held_out, _ = _solve(precision(kernel + np.diag(noise)), noise, marks)
    assert alpha[missing] == pytest.approx(0, abs=1e-9)
    wide_prior = kernel + 1e6  # a free intercept
    for row in (0, 299):
        rest = np.setdiff1d(np.arange(300), [row, *missing])
        refitted = np.linalg.solve(wide_prior[np.ix_(rest, rest)] + np.diag(noise[rest]), marks[rest])
        assert held_out[row] == pytest.approx(wide_prior[row, rest] @ refitted, abs=1e-4)


def test_calibration_beats_rounding_and_its_range_holds():
    random, scale = np.random.default_rng(0), Scale(0, 20)
    output = random.normal(10, 2, 6000)
    marks = scale.nearest(output + random.normal(0, 2, 6000))
    calibration = Calibration.fit(output[:3000], marks[:3000], scale)
    output, marks = np.sort(output[3000:]), marks[3000:][np.argsort(output[3000:])]
    predicted, (low, high) = calibration.predicted(output), calibration.range(output)
    assert qwk(marks, predicted) > qwk(marks, scale.nearest(output)) + 0.02
    assert np.all(np.diff(predicted) >= 0)
    assert np.all((low <= predicted) & (predicted <= high))
    assert 0.8 <= range_coverage(marks, low, high) <= 0.83


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda sample: sample.take([0, 1]), "at least 5 marked essays"),
        (lambda sample: replace(sample, marks=np.full(30, 8.0)), "Every mark is 8"),
        (lambda sample: replace(sample, marks=sample.marks + 1), "“13” is not on the scale 2 to 12"),
        (lambda sample: sample.take(np.arange(MOST_ESSAYS + 1) % 30), "at most 20,000 essays"),
        (lambda sample: replace(sample, marks=[2, 3]), "30 texts and 2 marks"),
        (lambda sample: replace(sample, texts=[""] * 30), "words"),
    ],
)
def test_what_cannot_be_learned_from_gets_a_message(change, message):
    with pytest.raises(UserError, match=message):
        aes.train(change(sample_class()), "bad")
