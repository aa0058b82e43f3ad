"""Find essays in a class that are nearly the same, in time proportional to the size of the class.

A signature is a one-permutation MinHash of an essay's three-word phrases (Li, Owen and Zhang 2012).
"""

import numpy as np
from numpy.typing import NDArray

from aes.model.guards.words import Words
from aes.model.result import Flag
from aes.text.tokens import Tokens

Signatures = NDArray[np.uint32]

_BINS = 128
_UNFILLED = np.iinfo(np.uint32).max
# The share of phrases that twins have in common, by the bins they fill. Short answers can be alike through
# one quotation, and tiny ones (about 20 words) by chance.
_FILLED, _NEEDED = (18, 45, 90), (0.9, 0.7, 0.4)


def signatures(tokens: Tokens) -> Signatures:
    """Shape (essays, bins): the least hash of the essay's phrases that fall in each bin."""
    words = Words.of(tokens)
    starts, hashes = words.phrases
    least = np.full(tokens.essays * _BINS, _UNFILLED, dtype=np.uint32)
    np.minimum.at(least, words.essay[starts] * _BINS + hashes % _BINS, hashes)
    return least.reshape(-1, _BINS)


def find_twins(signatures: Signatures) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Per essay, the position of a twin (or -1) and the share of phrases that the two have in common."""
    twin, alike = np.full(len(signatures), -1), np.zeros(len(signatures))
    filled = (signatures != _UNFILLED).sum(axis=1)
    needed = np.interp(filled, _FILLED, _NEEDED)
    rows = np.flatnonzero(filled >= _FILLED[0])
    # Twins are all but sure to agree on some pair of bins, and sorting by that pair puts them side by side.
    for band in np.ascontiguousarray(signatures[rows]).view(np.uint64).T:
        order = np.argsort(band, kind="stable")
        keys = band[order]
        beside = np.flatnonzero((keys[1:] == keys[:-1]) & (keys[1:] != np.iinfo(np.uint64).max))
        first, second = rows[order[beside]], rows[order[beside + 1]]
        wanted = (twin[first] < 0) | (twin[second] < 0)
        first, second = first[wanted], second[wanted]
        share = _shared(signatures[first], signatures[second])
        for one, other in ((first, second), (second, first)):
            closer = (share >= np.maximum(needed[one], needed[other])) & (share > alike[one])
            twin[one[closer]], alike[one[closer]] = other[closer], share[closer]
    return twin, alike


def _shared(first: Signatures, second: Signatures) -> NDArray[np.float64]:
    used = np.count_nonzero(np.minimum(first, second) != _UNFILLED, axis=1)
    return 1 - np.count_nonzero(first != second, axis=1) / used


def twin_flags(signatures: Signatures) -> dict[int, Flag]:
    twin, alike = find_twins(signatures)
    return {
        row: Flag(
            "twin",
            f"This essay is {'the same' if alike[row] == 1 else 'nearly the same'} as another in the class.",
            twin=int(twin[row]),
        )
        for row in np.flatnonzero(twin >= 0).tolist()
    }
