"""HISK, the histogram intersection string kernel."""

from collections.abc import Iterable
from operator import index

import numpy as np
from numpy.typing import NDArray

from aes.errors import UserError

MOST_CHARACTERS = 2**31


def hisk(
    texts: Iterable[str], others: Iterable[str] | None = None, ngram_range: tuple[int, int] = (1, 15)
) -> NDArray[np.int64]:
    """The exact matrix, (texts, others) or else (texts, texts), of the strings as given.

    A cell is the sum, over every character n-gram with a length in `ngram_range` (both ends included),
    of the smaller of its counts in the two strings.
    """
    shortest, longest = _lengths(ngram_range)
    rows = _strings(texts, "texts")
    columns = rows if others is None else _strings(others, "others")
    both = rows if others is None else rows + columns
    if sum(map(len, both)) + len(both) > MOST_CHARACTERS:
        raise UserError(f"hisk takes at most {MOST_CHARACTERS:,} characters at once. Split the texts.")
    longest = min(longest, max(map(len, both), default=0))
    if not rows or not columns or longest < shortest:
        return np.zeros((len(rows), len(columns)), np.int64)

    # Scoring imports this package too, and must not wait for numba.
    from aes.kernels.hisk_matrix import matrix

    if others is None:
        return matrix(rows, 0, shortest, longest)
    if len(rows) < len(columns):
        # Features are counted against many columns at a time.
        return matrix(both, len(rows), shortest, longest)
    return np.ascontiguousarray(matrix(columns + rows, len(columns), shortest, longest).T)


def _strings(texts: Iterable[str], name: str) -> list[str]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise UserError(f"{name} must be a list of strings, not one {type(texts).__name__}.")
    strings = list(texts)
    for place, text in enumerate(strings):
        if not isinstance(text, str):
            raise UserError(f"{name}[{place}] must be a string, not {type(text).__name__}.")
    return strings


def _lengths(ngram_range: tuple[int, int]) -> tuple[int, int]:
    try:
        shortest, longest = map(index, ngram_range)
    except (TypeError, ValueError):
        shortest = longest = 0
    if not 1 <= shortest <= longest:
        raise UserError(
            f"ngram_range must be two whole numbers with 1 <= shortest <= longest, not {ngram_range!r}."
        )
    return shortest, longest
