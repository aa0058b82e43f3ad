import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from aes.evaluation import measures
from aes.evaluation.sentence import agreement_sentence, how_many
from aes.scale import Scale


def noisy_marks(seed, count=200):
    random = np.random.default_rng(seed)
    human = random.integers(0, 7, count)
    return human, np.clip(human + random.integers(-2, 3, count), 0, 6)


@pytest.mark.parametrize("seed", range(10))
def test_qwk_equals_scikit_learn_on_any_even_scale(seed):
    human, predicted = noisy_marks(seed, count=5 + 20 * seed)
    expected = cohen_kappa_score(human, predicted, weights="quadratic", labels=range(7))
    assert measures.qwk(human, predicted) == pytest.approx(expected)
    assert measures.qwk(1 + human / 2, 1 + predicted / 2) == pytest.approx(expected)


def test_qwk_keeps_the_distance_across_unused_marks():
    assert measures.qwk([1, 2, 6, 6], [1, 6, 2, 6]) == pytest.approx(0.2289, abs=5e-5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mark", [4, 0.1, 1e6 + 0.1])
def test_equal_marks_agree_exactly_but_have_no_qwk(mark):
    marks = [mark] * 3
    assert np.isnan(measures.qwk(marks, marks))
    assert np.isnan(measures.qwk_interval(marks, marks)).all()
    assert measures.exact_agreement(marks, marks) == 1


def test_groups_are_never_pooled():
    assert measures.qwk_by_group([1, 2, 40, 50], [2, 1, 50, 40], list("AABB")) == pytest.approx([-1, -1])


def test_interval_holds_the_true_qwk_about_95_times_in_100():
    truth = measures.qwk(*noisy_marks(0, 200_000))
    intervals = np.array([measures.qwk_interval(*noisy_marks(seed, 80)) for seed in range(1, 101)])
    assert 0.88 <= np.mean((intervals[:, 0] <= truth) & (truth <= intervals[:, 1])) < 1


def test_repeats_of_the_same_essays_do_not_narrow_the_interval():
    human, predicted = noisy_marks(1)
    essays, repeats = np.tile(np.arange(200), 10), np.repeat(np.arange(10), 200)
    repeated = measures.qwk_interval(human[essays], predicted[essays], essays, repeats)
    assert repeated == pytest.approx(measures.qwk_interval(human, predicted))


def test_agreement_counts_steps_of_the_scale():
    human, predicted = [0.1 + 0.2, 0.3, 0.3, 0.3], [0.3, 0.4, 0.2, 0.5]
    assert measures.exact_agreement(human, predicted) == 0.25
    assert measures.adjacent_agreement(human, predicted, step=0.1) == 0.75


def test_generous_predictions_have_a_positive_mean_difference():
    assert measures.standardised_mean_difference([1, 3, 5], [2, 4, 6]) == pytest.approx(0.5)


@pytest.mark.parametrize(("resolve", "factor"), [(np.mean, 1), (np.sum, 2), (np.max, 1)])
def test_prmse_recovers_the_explained_share_of_simulated_true_scores(resolve, factor):
    random = np.random.default_rng(0)
    true = random.normal(4, 1, 50_000)
    raters = true[:, None] + random.normal(0, 0.6, (len(true), 2))
    human = resolve(raters, axis=1)
    predicted = factor * (true + random.normal(0, 0.5, len(true)) - 4) + human.mean()
    assert measures.prmse(human, predicted, raters) == pytest.approx(1 - 0.5**2, abs=0.01)


def test_a_range_includes_both_its_ends():
    assert measures.range_coverage([1, 2, 3, 4], [1, 1, 1, 1], [1, 2, 2, 5]) == 0.75
    assert measures.range_width([1, 1], [1, 4]) == 1.5


def test_the_sentence_for_a_short_scale():
    predicted = np.repeat([3, 4, 5], [700, 290, 10])
    assert agreement_sentence(np.full(1000, 3), predicted, Scale(1, 6)) == (
        "matches the human score for 7 essays in 10, and is within one mark for 99 essays in 100"
    )


def test_the_sentence_widens_on_a_long_scale_and_counts_a_small_class():
    predicted = np.repeat([30, 34, 40], [1, 17, 2])
    assert agreement_sentence(np.full(20, 30), predicted, Scale(0, 60), "your mark") == (
        "matches your mark for 1 essay of 20, and is within 4 marks for 18 essays of 20"
    )


def test_nearly_all_is_not_all():
    assert how_many(999, 1000) == "99 essays in 100"
    assert how_many(1000, 1000) == "every essay"
