import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aes
from aes.asap.corpus import SCALES, load_prompt
from aes.evaluation.measures import qwk
from aes.model.explanation import explain
from aes.model.neighbours import neighbour_index, shared_phrases
from aes.model.themes import themes
from aes.samples import example, sample_class


@pytest.mark.parametrize("prompt", SCALES)
def test_each_built_in_model_marks_its_example_above_a_short_answer(prompt):
    model = aes.load(f"asap-{prompt}")
    good, short, empty = model.score([example(prompt), example(prompt)[:60], " \n"])
    assert good.low <= good.predicted <= good.high
    assert good.predicted in SCALES[prompt].marks
    assert good.predicted > short.predicted
    assert list(good.traits) == list(model.info.trait_scales) != []
    assert (empty.predicted, empty.revealed().predicted) == (None, None)


def test_the_sample_class_is_marked_much_as_it_is_labelled():
    sample = sample_class()
    assert qwk(sample.marks, [result.predicted for result in aes.load("asap-1").score(sample.texts)]) > 0.8


def test_a_mark_does_not_depend_on_the_batch_or_the_thread():
    model, texts = aes.load("asap-1"), sample_class().texts
    with ThreadPoolExecutor(4) as pool:
        alone = [results[0].mark.unrounded for results in pool.map(model.score, ([text] for text in texts))]
    together = [result.mark.unrounded for result in model.score(texts * 12)]
    assert together == pytest.approx(alone * 12, abs=1e-6)


@given(st.text(max_size=60))
def test_any_text_can_be_scored_and_explained(text):
    model = aes.load("asap-3")
    (result,) = model.score([text])
    assert result.flags if result.mark is None else 0 <= result.mark.unrounded <= 3
    assert np.isfinite(explain(model, text).output)


@pytest.mark.parametrize("texts", ["one essay", [None], [float("nan")]])
def test_what_is_not_a_list_of_texts_is_refused(texts):
    with pytest.raises(aes.UserError):
        aes.load("asap-1").score(texts)


def test_scoring_loads_no_heavy_library():
    code = "import sys, aes.cli.score, aes; aes.load('asap-3').score(['Hello']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numba", "scipy", "sklearn", "pandas", "gensim", "streamlit"} & set(loaded.split())


def test_an_essay_is_its_own_nearest_neighbour():
    sample, index = sample_class(), neighbour_index("sample-class")
    first, second = index.nearest(sample.texts[4], 2)
    assert (first.id, first.mark) == (sample.ids[4], sample.marks[4])
    assert first.similarity == pytest.approx(1)
    assert second.similarity < 0.99
    assert sum(second.shares.values()) == pytest.approx(1)
    assert {neighbour.mark for neighbour in index.nearest(sample.texts[4], 3, mark=6)} == {6}


def test_asap_neighbours_wait_for_the_essays(monkeypatch):
    monkeypatch.setattr("aes.model.neighbours._indexes", {})  # other tests install the essays
    assert neighbour_index("asap-3") is None


def test_shared_phrases_are_found_as_typed():
    first, second = "Well, we can’t  learn about far places.", "Dogs bark. We can't learn about far too much"
    ours, theirs = shared_phrases(first, second)
    assert [first[start:end] for start, end in ours] == ["we can’t  learn about far"]
    assert [second[start:end] for start, end in theirs] == ["We can't learn about far"]
    assert shared_phrases("I saw Ann today", "I saw Bob today") == ([], [])


def test_themes_hold_the_essays_words():
    text = "My Zzqx likes computers, and computers like exercise."
    found = [theme for theme in themes(aes.load("asap-1"), text) if theme.spans]
    assert sum(theme.share for theme in found) == pytest.approx(1)
    words = sorted(text[start:end] for theme in found for start, end in theme.spans)
    assert words == ["My", "and", "computers", "computers", "exercise", "like", "likes"]


def test_the_asap_file_is_read_whole(corpora):
    prompts = [load_prompt(prompt, corpora / "asap") for prompt in SCALES]
    assert list(map(len, prompts)) == [1783, 1800, 1726, 1772, 1805, 1800, 1569, 723]
    assert [len(essays.traits) for essays in prompts] == [5, 6, 4, 4, 4, 4, 4, 6]
    assert not any("â€" in text or "\x92" in text for essays in prompts for text in essays.texts)
