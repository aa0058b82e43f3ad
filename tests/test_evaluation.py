"""Folds, cross-validation, figures and the report."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, confusion_matrix

from aes.errors import UserError
from aes.evaluation import breakdown
from aes.evaluation.baseline import WordCountBaseline, leave_one_out
from aes.evaluation.cross_validation import CrossValidation
from aes.evaluation.figures import Kappa, measure
from aes.evaluation.folds import given_splits, random_splits
from aes.evaluation.held_out import HeldOut
from aes.evaluation.protocols import ALL_METHODS
from aes.evaluation.report import Report, Section, read_report, write_report
from aes.evaluation.tricks import Trick
from aes.marked import MarkedEssays, Trait
from aes.model.design import Design
from aes.model.learning import learn
from aes.model.training import assemble
from aes.samples import sample_class
from aes.scale import Scale


@pytest.fixture(scope="module")
def essays():
    sample = sample_class()
    content = np.where(np.arange(len(sample)) == 3, np.nan, sample.marks // 2)
    raters = np.column_stack([sample.marks // 2, sample.marks - sample.marks // 2])
    return replace(sample, traits={"content": Trait(content, Scale(1, 6))}, raters=raters)


@pytest.fixture(scope="module")
def validation(essays):
    return CrossValidation(essays)


def simulated(count, scale, repeats=2):
    """Held-out predictions that are the human mark plus noise."""
    random = np.random.default_rng(0)
    texts = ["word " * length for length in range(1, count + 1)]
    essays = MarkedEssays(texts, texts, random.choice(scale.marks, count), scale)
    splits = random_splits(texts, repeats)
    rows = np.concatenate([split.test for split in splits])
    repeat, fold = np.array([(split.repeat, split.fold) for split in splits for _ in split.test]).T
    unrounded = (essays.marks[rows] + random.normal(0, 1.5, len(rows)))[:, None]
    predicted = scale.nearest(unrounded)
    return HeldOut(essays, rows, repeat, fold, predicted, unrounded, predicted[:, 0], predicted[:, 0] + 1)


def test_each_repeat_tests_every_essay_once_and_more_repeats_change_no_earlier_one():
    texts = list(map(str, range(23)))
    tests = [split.test.tolist() for split in random_splits(texts, repeats=3)]
    assert all(sorted(np.concatenate(tests[start : start + 5])) == list(range(23)) for start in (0, 5, 10))
    assert tests[:5] == [split.test.tolist() for split in random_splits(texts, repeats=1)] != tests[5:10]
    assert tests[:5] != [split.test.tolist() for split in random_splits(texts, repeats=1, seed=1)]


def test_copies_of_an_essay_share_a_fold():
    splits = random_splits(["The same", *map(str, range(20)), "the  same\n"])
    assert all((0 in split.test) == (21 in split.test) for split in splits)


def test_given_folds_must_cover_the_essays_and_leave_some_to_learn_from():
    with pytest.raises(UserError, match=r"no fold for 1 of the 2 essays.*“b”"):
        given_splits(["a", "b"], {"a": 0})
    with pytest.raises(UserError, match="one fold"):
        given_splits(["a", "b"], {"a": 0, "b": 0, "c": 1})


@pytest.mark.parametrize(("method", "copies"), [*((method, 1) for method in ALL_METHODS), ("fused", 14)])
def test_changing_held_out_marks_changes_no_held_out_prediction(essays, method, copies):
    """With hundreds of essays `fused` has another learner."""
    essays = essays.take(np.tile(np.arange(len(essays)), copies))
    essays = replace(
        essays, texts=[text[row // 30 * 5 :][: 400 + 9 * row % 700] for row, text in enumerate(essays.texts)]
    )
    splits = random_splits(essays.texts, repeats=1)[:2]
    hidden = np.isin(np.arange(len(essays)), splits[0].test)
    changed = replace(
        essays,
        marks=np.where(hidden, 14 - essays.marks, essays.marks),
        traits={"content": Trait(np.where(hidden, 1, essays.traits["content"].marks), Scale(1, 6))},
        raters=np.where(hidden[:, None], 7 - essays.raters, essays.raters),
    )
    before, after = (CrossValidation(e).held_out(method, splits) for e in (essays, changed))
    first = before.fold == splits[0].fold
    for name in ("predicted", "unrounded", "low", "high"):
        assert np.array_equal(getattr(before, name)[first], getattr(after, name)[first])
    # The second fold learns from the changed marks, which shows that the change was felt.
    assert not np.allclose(before.unrounded[~first], after.unrounded[~first])


def test_held_out_predictions_are_those_of_the_assembled_model(essays, validation):
    split = random_splits(essays.texts)[0]
    rest, design = split.rest(len(essays)), Design.prepare(essays.texts)
    model = assemble(design, learn(design, rest, essays.take(rest)), essays.take(rest), "fold")
    shipped = model.calibrations[0].unrounded(model.outputs(design.tokens.take(split.test))[:, 0])
    assert validation.held_out("fused", [split]).unrounded[:, 0] == pytest.approx(shipped, abs=0.01)


@pytest.mark.parametrize("method", ["hisk", "boswe"])
def test_borrowing_the_papers_kernels_changes_nothing(essays, validation, method):
    splits = random_splits(essays.texts)[:1]
    validation.held_out("paper", splits)
    alone = CrossValidation(essays).held_out(method, splits)
    assert validation.held_out(method, splits).unrounded == pytest.approx(alone.unrounded)


def test_the_last_part_completes_the_model(essays, validation):
    splits = random_splits(essays.texts)[:1]
    steps, whole = validation.part_by_part(splits), validation.held_out("fused", splits).unrounded[:, 0]
    assert list(steps) == ["hisk", "hisk+boswe", "hisk+boswe+style"]
    assert steps["hisk+boswe+style"].unrounded[:, 0] == pytest.approx(whole)
    assert steps["hisk"].unrounded[:, 0] != pytest.approx(whole)


def test_too_few_essays_or_different_marks_are_refused(essays):
    with pytest.raises(UserError, match="at least 10 marked essays, and there are 9"):
        CrossValidation(essays.take(range(9)))
    one_differs = replace(essays, marks=np.where(np.arange(len(essays)), 8.0, 9.0))
    with pytest.raises(UserError, match="Without it: Every mark is 8"):
        CrossValidation(one_differs).held_out("fused", random_splits(essays.texts))


def test_the_baseline_follows_length_and_never_rewards_brevity():
    counts, marks = np.array([100.0, 400, 900, 1600]), np.array([1.0, 2, 3, 4])
    assert leave_one_out(counts, marks, Scale(1, 6)).tolist() == [1, 2, 3, 4]
    for odd_counts in (counts[::-1], np.full(4, 50.0)):
        assert np.ptp(WordCountBaseline.fit(odd_counts, marks, Scale(1, 6)).predict(counts).predicted) == 0


@pytest.mark.parametrize(("count", "groups"), [(600, 10), (40, 2)])
def test_qwk_is_the_mean_over_folds_or_for_few_essays_over_repeats(count, groups):
    held_out = simulated(count, Scale(1, 6))
    parts = zip(np.split(held_out.human, groups), np.split(held_out.predicted[:, 0], groups), strict=True)
    kappas = [cohen_kappa_score(*part, weights="quadratic", labels=range(1, 7)) for part in parts]
    whole = measure(held_out).whole
    assert (whole.worst_fold, whole.mean, whole.best_fold) == pytest.approx(
        (min(kappas), np.mean(kappas), max(kappas))
    )
    assert whole.low < whole.mean < whole.high


def test_the_mean_over_prompts_is_surer_than_each():
    mean = Kappa.over_prompts([Kappa(0.7, 0.6, 0.8)] * 2 + [Kappa(0.5, 0.4, 0.6)] * 2)
    assert (mean.low, mean.mean, mean.high) == pytest.approx((0.55, 0.6, 0.65))


def test_the_confusion_matrix_counts_each_essay_once_and_leads_to_its_essays():
    held_out = simulated(60, Scale(1, 6))
    expected = confusion_matrix(held_out.human[:60], held_out.predicted[:60, 0], labels=range(1, 7))
    assert breakdown.confusion(held_out) == expected.tolist()
    entries = breakdown.entries_in_cell(held_out, 5, 4)
    assert len(entries) == expected[5, 4] > 0
    assert {(held_out.human[at], held_out.predicted[at, 0]) for at in entries} == {(6, 5)}


def test_a_long_scale_is_banded_and_length_groups_cover_the_essays():
    figures = measure(simulated(200, Scale(0, 60)))
    assert (figures.bands[0], figures.bands[-1], np.sum(figures.confusion)) == ("0–4", "60", 200)
    assert [(group.shortest, group.essays) for group in figures.by_length] == [
        (n, 40) for n in range(1, 200, 40)
    ]


def test_a_trait_is_measured_on_the_essays_that_have_it(essays, validation):
    held_out = validation.held_out("words", random_splits(essays.texts, repeats=1))
    marked = held_out.rows != 3
    human = essays.traits["content"].marks[held_out.rows][marked]
    expected = cohen_kappa_score(
        human, held_out.predicted[marked, 1], weights="quadratic", labels=range(1, 7)
    )
    figures = measure(held_out)
    assert figures.traits == pytest.approx({"content": expected})
    assert figures.mean_with_traits() == pytest.approx((figures.whole.mean + expected) / 2)
    assert figures.mean_with_traits(without=["content"]) == figures.whole.mean


def test_a_report_is_plain_json_and_merges_only_within_one_protocol(tmp_path):
    figures, path = measure(simulated(40, Scale(1, 6))), tmp_path / "report.json"
    write_report(Report(given=Section("A", {"fused": {"2": figures}})), path)
    json.loads(path.read_bytes(), parse_constant=pytest.fail)
    report = read_report(path)
    kept = report.given.figures["fused"]["2"]
    assert kept.whole.mean == pytest.approx(figures.whole.mean, abs=1e-5)
    assert np.isnan(kept.prmse)
    report.update(Report(given=Section("A", {"fused": {"1": figures}})))
    assert list(report.given.figures["fused"]) == ["1", "2"]
    report.update(Report(given=Section("B", {"hisk": {"1": figures}})))
    assert list(report.given.figures) == ["hisk"]


@pytest.mark.parametrize(
    ("content", "message"), [("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "another version")]
)
def test_a_damaged_or_newer_report_gets_a_message(tmp_path, content, message):
    (tmp_path / "report.json").write_text(content)
    with pytest.raises(UserError, match=message):
        read_report(tmp_path / "report.json")


@pytest.mark.parametrize(
    ("better", "limit", "worst", "met"),
    [("lower", 0.02, 0.01, True), ("higher", 0, -0.1, False), ("zero", 0.05, -0.1, False)],
)
def test_a_trick_is_judged_by_its_worst_prompt(better, limit, worst, met):
    trick = Trick("input", "measure", "sd", limit, better, {"a": 0.01, "b": -0.1})
    assert (trick.worst, trick.meets_limit) == (worst, met)
