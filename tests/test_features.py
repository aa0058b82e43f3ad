from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes.errors import UserError
from aes.kernels import hisk
from aes.kernels.boswe import UNITS, SuperWords, fit_thresholds, share_features, shares
from aes.kernels.ngrams import Ngrams
from aes.kernels.smooth import RadialBasis
from aes.kernels.style import style_measures
from aes.kernels.vectors import default_vectors, load_vectors
from aes.samples import sample_class
from aes.text.normal import normalise

TEXTS = st.lists(st.text("ab ", max_size=40), min_size=1, max_size=6)


def dense(rows):
    return np.unpackbits(rows.bits().view(np.uint8), axis=1).astype(int)


def ngram_counts(text):
    return Counter(text[at : at + n] for n in range(1, 16) for at in range(len(text) - n + 1))


@given(TEXTS, TEXTS)
def test_ngram_features_multiply_to_hisk(training, new):
    ngrams = Ngrams.fit(training, fewest_essays=1)
    products = dense(ngrams.features(new)) @ dense(ngrams.features(training)).T
    assert products.tolist() == hisk(new, training).tolist()


@given(TEXTS, st.integers(2, 3))
def test_only_features_of_enough_essays_are_kept(texts, fewest):
    reached = Counter((gram, t) for text in texts for gram, n in ngram_counts(text).items() for t in range(n))
    features = Ngrams.fit(texts, fewest).features(texts)
    assert features.width == sum(essays >= fewest for essays in reached.values())
    assert sorted(filter(None, dense(features).sum(axis=0))) == sorted(
        n for n in reached.values() if n >= fewest
    )


def test_a_weight_is_credited_to_the_characters_of_its_ngram():
    ngrams = Ngrams.fit(["ab"], fewest_essays=1)  # the features are a, b and ab
    assert ngrams.contributions("cabc", np.array([1.0, 2.0, 10.0])) == pytest.approx([0, 6, 7, 0])


def test_boswe_features_multiply_to_the_intersection_kernel():
    tokens = normalise(sample_class().texts)
    counts = SuperWords.fit(tokens, default_vectors()).counts(tokens)
    features, histograms = dense(share_features(counts, fit_thresholds(counts, 1))), shares(counts)
    assert histograms.sum(axis=1) == pytest.approx(1)
    intersection = np.minimum(histograms[:, None], histograms).sum(axis=2)
    assert features @ features.T / UNITS == pytest.approx(intersection, abs=0.02)


def test_radial_features_multiply_to_their_kernel():
    points = np.linspace(-3, 3, 20)[:, None]
    features = RadialBasis.along_one_measure(sharpness=0.5)(points)
    assert features @ features.T == pytest.approx(np.exp(-0.5 * (points - points.T) ** 2), abs=1e-3)


def test_style_measures_count_what_they_say():
    measures = style_measures(normalise(["The dog ran, and i ran. the dogg sat!", "", "?"]))
    assert np.exp(measures["words"][0]) == pytest.approx(9)
    assert np.exp(measures["sentences"][0]) == pytest.approx(2)
    assert measures["missing_capitals"][0] ** 2 == pytest.approx(1 / 2)
    for name in ("misspellings", "commas", "lower_case_i"):
        assert measures[name][0] ** 2 == pytest.approx(1 / 9)
    assert np.isfinite(list(measures.values())).all()


@pytest.mark.parametrize("form", ["word2vec.txt", "word2vec.bin", "word2vec.bin.gz", "glove.txt"])
def test_vector_files_are_read(tmp_path, form):
    models = pytest.importorskip("gensim.models")
    saved = models.KeyedVectors(2)
    saved.add_vectors(["cat", "dog"], np.array([[3, 4], [0, 2]], dtype=np.float32))
    saved.save_word2vec_format(tmp_path / form, binary="bin" in form, write_header="glove" not in form)
    assert load_vectors(str(tmp_path / form)).of(["dog", "cat"]).ravel() == pytest.approx([0, 1, 0.6, 0.8])


def test_bad_vector_files_get_a_message(tmp_path):
    pytest.importorskip("gensim")
    (tmp_path / "notes.txt").write_text("these are\nnot vectors")
    with pytest.raises(UserError, match="could not be read"):
        load_vectors(str(tmp_path / "notes.txt"))
    with pytest.raises(UserError, match="no vector file"):
        load_vectors(str(tmp_path / "absent.bin"))
