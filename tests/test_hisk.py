import os
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from aes.errors import UserError
from aes.kernels import hisk
from aes.kernels.hisk_bits import BLOCK_WORDS, TILE, bit_gram


def obvious(texts, others, ngram_range=(1, 15)):
    def ngrams(text):
        lengths = range(ngram_range[0], ngram_range[1] + 1)
        return Counter(text[start : start + n] for n in lengths for start in range(len(text) - n + 1))

    columns = list(map(ngrams, others))
    return [[(row & column).total() for column in columns] for row in map(ngrams, texts)]


def prose(count, words, seed=0):
    choose = random.Random(seed).choices
    return [" ".join(choose(["a", "an", "and", "the", "then", "cat", "é🙂"], k=words)) for _ in range(count)]


awkward = st.text(st.sampled_from("ab \0\x01é🙂\ud83d\ude42\U0010ffff"), max_size=12)
strings = st.lists(awkward | st.text("ab", max_size=30) | st.text(max_size=8), max_size=7)
ranges = st.tuples(st.integers(1, 5), st.integers(0, 20)).map(lambda pair: (pair[0], sum(pair)))


@settings(max_examples=150)
@given(strings, strings, ranges)
@example(["\ud83d\ude42", "🙂", "\0", ""], ["\0\0", "\ud83d"], (1, 15))
def test_equals_the_obvious_version(texts, others, ngram_range):
    assert hisk(texts, ngram_range=ngram_range).tolist() == obvious(texts, texts, ngram_range)
    assert hisk(texts, others, ngram_range).tolist() == obvious(texts, others, ngram_range)


def test_worked_example():
    # a twice, b once, ab and ba once each, aba once
    assert hisk(["abab", "aba"]).tolist() == [[10, 6], [6, 6]]


@pytest.mark.parametrize("ngram_range", [(1, 15), (4, 6)])
def test_many_texts_take_the_threaded_bit_route(ngram_range):
    texts = prose(TILE + 90, 40)
    matrix = hisk(texts, ngram_range=ngram_range)
    assert matrix[::200].tolist() == obvious(texts[::200], texts, ngram_range)
    assert (matrix == matrix.T).all()
    assert (hisk(texts[:50], texts, ngram_range) == matrix[:50]).all()
    assert (hisk(texts, texts[-2:], ngram_range) == matrix[:, -2:]).all()


def test_long_runs_of_one_letter_overflow_the_feature_buffer():
    lengths = np.arange(40) * 500
    shorter = np.minimum.outer(lengths, lengths)
    expected = sum(np.maximum(shorter - n + 1, 0) for n in range(1, 16))
    assert (hisk(["a" * length for length in lengths]) == expected).all()


def test_wide_cells_and_a_wide_alphabet_give_the_same_values(monkeypatch):
    # Filling a 32-bit cell takes two billion shared n-grams, so the limit is lowered instead.
    monkeypatch.setattr("aes.kernels.hisk_matrix._MOST_IN_SMALL_CELL", 10)
    ideographs = "".join(map(chr, range(0x4E00, 0x4F20)))
    texts = [ideographs, ideographs[250:] * 2, *prose(30, 5)]
    assert hisk(texts, ngram_range=(2, 10**30)).tolist() == obvious(texts, texts, (2, 300))


def test_callers_on_several_threads_get_their_own_results():
    batches = [prose(80, 150, seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for batch, matrix in zip(batches, list(pool.map(hisk, batches)), strict=True):
            assert (matrix == hisk(batch)).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("one essay",), "texts must be a list"),
        ((["a"], 3), "others must be a list"),
        ((["a", None],), r"texts\[1\] must be a string"),
        *[((["a"], None, bad), "ngram_range") for bad in [(0, 3), (3, 2), (1.5, 3), (1, 2, 3), 5]],
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(UserError, match=message):
        hisk(*arguments)


def test_bit_gram_equals_and_with_popcount():
    bits = np.random.default_rng(0).integers(0, 2**64, (TILE + 9, BLOCK_WORDS + 9), dtype=np.uint64)
    bits[0], bits[-1], bits[40] = 2**64 - 1, 2**64 - 1, 0
    for part in (bits, bits[:, 3:4], bits[:, :0], bits[:0]):
        expected = [np.bitwise_count(row & part).sum(axis=1).tolist() for row in part[::40]]
        assert bit_gram(part)[::40].tolist() == expected


def test_importing_the_package_does_not_load_numba():
    subprocess.run(
        [sys.executable, "-c", "import aes.kernels, sys; assert 'numba' not in sys.modules"], check=True
    )


def test_compiles_where_no_cache_folder_is_writable(tmp_path):
    (tmp_path / "loop.py").write_text("def double(x):\n    return 2 * x\n")
    # Files where the folders would go stop even the superuser.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    script = f"import sys; sys.path.append({str(tmp_path)!r}); import loop\n"
    script += "from aes.kernels.hisk_numba import compiled; assert compiled(loop.double)(2) == 4"
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | homes)
