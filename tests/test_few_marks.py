from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from aes.errors import UserError
from aes.evaluation.baseline import WordCountBaseline, word_counts
from aes.evaluation.measures import qwk, range_coverage
from aes.kernels.style import style_measures
from aes.marked import MarkedEssays, Trait
from aes.model.design import Design
from aes.model.few_marks import ClassLearner
from aes.model.few_marks.beliefs import NOISE
from aes.model.few_marks.posterior import Posterior
from aes.model.few_marks.prior import shipped_prior
from aes.model.learning import learn
from aes.model.training import assemble
from aes.samples import sample_class
from aes.scale import Scale
from benchmarks.common import corpus

EMPTY, GIBBERISH = 30, 31
MARKED, REST = np.arange(12), np.arange(12, 30)


@cache
def essays():
    sample = sample_class()
    texts = [*sample.texts, "", "qzx vbnm kkrt wplj " * 3 + "xkcd fjfj zzqp mnbv lkjh trwq " * 9]
    return MarkedEssays(list(map(str, range(32))), texts, np.append(sample.marks, [2, 12]), sample.scale)


@cache
def learner():
    return ClassLearner.of(Design.prepare(essays().texts))


def suggest(rows, marked=None):
    return learner().suggest(rows, (marked or essays()).take(rows))


def figures(estimates):
    return np.column_stack([estimates.predicted, estimates.unrounded, estimates.low, estimates.high])


def test_the_shipped_prior_is_for_the_current_measures():
    assert list(shipped_prior().weights) == list(style_measures(learner().beliefs.design.tokens))


def test_the_rough_order_follows_marks_it_has_not_seen():
    assert np.corrcoef(learner().rough[:30], essays().marks[:30])[0, 1] > 0.8


def test_twelve_marks_suggest_the_rest():
    estimates, human = suggest(MARKED).estimates, essays().marks[REST]
    assert qwk(human, estimates.predicted[REST, 0]) > 0.8
    assert range_coverage(human, estimates.low[REST], estimates.high[REST]) >= 0.8


def test_the_posterior_is_the_textbook_one_with_a_vague_level():
    beliefs, marks, everyone = learner().beliefs, essays().marks[MARKED], np.arange(32)
    forecast = Posterior(beliefs, MARKED, marks, essays().scale).forecast
    covariance = beliefs.covariance(everyone, everyone) + 1e6
    inverse = np.linalg.inv(covariance[:12, :12] + NOISE * np.eye(12))
    residual = marks - forecast.spread * beliefs.mean[MARKED]
    outputs = forecast.spread * beliefs.mean + covariance[:, :12] @ inverse @ residual
    variance = NOISE + np.diag(covariance - covariance[:, :12] @ inverse @ covariance[:12])
    assert forecast.outputs == pytest.approx(outputs, abs=1e-3)
    assert forecast.errors**2 == pytest.approx(variance * (residual @ inverse @ residual) / 10, rel=0.01)


def test_a_held_out_estimate_is_what_the_other_marks_alone_give():
    rows = np.array([3, EMPTY, 0, 7, 14, 9, 21, 2])
    held_out = figures(suggest(rows).held_out)
    for place, row in enumerate(rows):
        assert held_out[place] == pytest.approx(figures(suggest(np.delete(rows, place)).estimates)[row])


def test_a_mark_out_of_line_stands_out_and_cannot_move_its_own_estimate():
    rows, marks = np.arange(20), essays().marks.copy()
    weakest = marks[rows].argmin()
    marks[weakest] = 12
    fair, odd = suggest(rows), suggest(rows, replace(essays(), marks=marks))
    assert figures(odd.held_out)[weakest] == pytest.approx(figures(fair.held_out)[weakest])
    assert np.flatnonzero(np.abs(odd.surprise) > 2.5).tolist() == [weakest]
    assert odd.surprise[weakest] > 0


def test_marks_of_empty_and_withheld_essays_move_no_suggestion():
    assert np.flatnonzero(~learner().readable).tolist() == [EMPTY, GIBBERISH]
    with_them = suggest(np.append(MARKED, [EMPTY, GIBBERISH]))
    assert figures(with_them.estimates) == pytest.approx(figures(suggest(MARKED).estimates))


def test_the_saved_model_gives_the_suggestions_with_their_traits():
    effort = np.where(np.arange(32) % 3, essays().marks // 2, np.nan)
    marked = replace(essays(), traits={"effort": Trait(effort, Scale(1, 6))})
    design, suggestions = learner().beliefs.design, suggest(MARKED, marked)
    expected = suggestions.estimates.unrounded[REST]
    assert suggestions.fit.predict(design, REST).unrounded == pytest.approx(expected)
    results = assemble(design, suggestions.fit, marked.take(MARKED), "mine").score(marked.take(REST).texts)
    assert [result.mark.unrounded for result in results] == pytest.approx(expected[:, 0], abs=0.01)
    assert qwk(essays().marks[REST] // 2, [result.mark.traits["effort"] for result in results]) > 0.7


def test_suggestions_follow_the_scale():
    percent = replace(essays(), marks=essays().marks * 5 + 40, scale=Scale(50, 100, 5))
    assert figures(suggest(MARKED, percent).estimates) == pytest.approx(
        figures(suggest(MARKED).estimates) * 5 + 40
    )


def test_a_teacher_whom_the_prior_does_not_fit_gets_wide_ranges_and_more_doubt():
    shuffled = replace(essays(), marks=np.random.default_rng(0).permutation(essays().marks))
    fair, random = suggest(MARKED), suggest(MARKED, shuffled)
    widths = [np.mean((s.estimates.high - s.estimates.low)[REST]) for s in (fair, random)]
    assert widths[1] > 2 * widths[0]
    assert random.doubt[REST].mean() > fair.doubt[REST].mean()


def test_picks_spread_over_the_class_and_end_when_it_is_marked():
    picked = []
    while (row := learner().next_essay(picked, passed_over=[5])) is not None:
        picked.append(row)
    assert sorted(picked) == [row for row in range(30) if row != 5]
    place = learner().rough[:30].argsort().argsort()
    assert set(place[picked[:6]] // 10) == {0, 1, 2}


def test_picks_make_up_for_lopsided_marks():
    order = learner().rough[:30].argsort().tolist()
    assert learner().next_essay(order[:8]) in order[15:]


@pytest.mark.parametrize(
    ("marks", "message"), [([3, 4, 5], "at least 5"), ([4] * 6, "Every mark is 4"), ([3, 4, 5, 6, 13], "13")]
)
def test_marks_that_cannot_teach_get_a_message(marks, message):
    rows = np.arange(len(marks))
    with pytest.raises(UserError, match=message):
        learner().suggest(rows, replace(essays().take(rows), marks=np.array(marks, dtype=float)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [[0], [0, 1], [0] * 6, [0, 1, 2, 3, 4], [0, 1, *[EMPTY] * 4]])
def test_tiny_and_odd_classes_give_finite_figures(rows):
    small = replace(essays().take(rows), marks=np.where(np.arange(len(rows)), 7.0, 4.0))
    odd = ClassLearner.of(Design.prepare(small.texts))
    assert np.isfinite(odd.rough).all()
    assert odd.next_essay([]) in np.flatnonzero(odd.readable)
    if len(rows) >= 5:
        suggestions = odd.suggest(np.arange(len(rows)), small)
        assert np.isfinite([*figures(suggestions.held_out).T, suggestions.doubt, suggestions.surprise]).all()


def test_training_on_few_essays_starts_from_the_prior():
    design = learner().beliefs.design
    rows = np.flatnonzero(np.isin(essays().marks, [7, 8]))[:6]
    outputs = learn(design, rows, essays().take(rows)).outputs(design, REST)[:, 0]
    assert np.corrcoef(outputs, essays().marks[REST])[0, 1] > 0.8


def test_real_classes_beat_the_word_count(corpora):
    gains, coverage = [], []
    for prompt in corpus("persuade").values():
        members = prompt.take(np.arange(80))
        real, counts = ClassLearner.of(Design.prepare(members.texts)), word_counts(members.texts)
        for rows in np.arange(80).reshape(4, 20):
            rest = np.setdiff1d(np.arange(80), rows)
            human, estimates = members.marks[rest], real.suggest(rows, members.take(rows)).estimates
            line = WordCountBaseline.fit(counts[rows], members.marks[rows], members.scale)
            baseline = line.predict(counts[rest]).predicted[:, 0]
            gains.append(qwk(human, estimates.predicted[rest, 0]) - qwk(human, baseline))
            coverage.append(range_coverage(human, estimates.low[rest], estimates.high[rest]))
    assert np.mean(gains) > 0
    assert np.mean(coverage) > 0.8
