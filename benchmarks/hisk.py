"""The HISK matrix of ASAP prompt 1, against the route through scikit-learn: python -m benchmarks.hisk"""

import argparse
import sys
from functools import partial
from statistics import median

import numpy as np
from numpy.typing import NDArray

from aes.kernels import hisk
from benchmarks.common import asap, in_own_process, print_table, timed

Run = tuple[NDArray[np.int64], float]


def with_hisk(texts: list[str]) -> Run:
    """The median of three runs, after the compiled code has been loaded."""
    hisk(texts[:50])
    runs = [timed(partial(hisk, texts)) for _ in range(3)]
    return runs[0][0], median(seconds for _, seconds in runs)


def with_scikit_learn(texts: list[str]) -> Run:
    """Count the n-grams, then take one sparse product for each threshold."""
    from sklearn.feature_extraction.text import CountVectorizer

    def matrix() -> NDArray[np.int64]:
        counter = CountVectorizer(analyzer="char", ngram_range=(1, 15), min_df=2, lowercase=False)
        counts = counter.fit_transform(texts)
        gram = np.zeros((len(texts), len(texts)), np.int64)
        while counts.nnz:
            reached = counts.sign()
            gram += (reached @ reached.T).toarray()
            counts -= reached
        # min_df=2 drops the n-grams of a single essay, which count only on the diagonal.
        np.fill_diagonal(gram, [sum(max(len(text) - n, 0) for n in range(15)) for text in texts])
        return gram

    return timed(matrix)


def compare(essays: int | None = None) -> tuple[tuple[float, float], tuple[float, float]]:
    """Seconds and peak GB of `hisk`, then of scikit-learn. Stops if their matrices differ."""
    # Prepared as the paper's authors do. CountVectorizer would collapse white space in any case.
    texts = [" ".join(text.lower().split()) for text in asap(1).texts[:essays]]
    (ours, our_seconds), our_memory = in_own_process(with_hisk, texts)
    (theirs, their_seconds), their_memory = in_own_process(with_scikit_learn, texts)
    if not np.array_equal(ours, theirs):
        sys.exit(f"The matrices differ in {np.count_nonzero(ours != theirs):,} cells.")
    return (our_seconds, our_memory), (their_seconds, their_memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--essays", type=int, help="only the first N; scikit-learn needs minutes for all")
    ours, theirs = compare(parser.parse_args().essays)
    print_table(["Route", "Seconds", "Peak GB"], [["hisk", *ours], ["scikit-learn", *theirs]])
    print(f"Equal values. hisk is {theirs[0] / ours[0]:.0f} times as fast.")


if __name__ == "__main__":
    main()
