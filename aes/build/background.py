"""Make the guards' background from the ASAP essays and the lexicon's word pairs of general English."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans

from aes.model.guards.background import BACKGROUND_FILE, TENTHS
from aes.model.guards.words import Words
from aes.text.lexicon import lexicon, pack_words
from aes.text.normal import normalise

_OWN_CLASSES, _SHARED_CLASSES = 300, 100
_FEWEST_USES = 8  # rarer words share class 0
_GENERAL_ENGLISH = 0.3  # the weight of its pairs beside the students'
_OWN_PROMPTS = 2  # a word's highest shares are left out, so that no prompt's topic passes for ordinary
_STRONGEST = 4  # evidence from one pair


def is_unseen(row: int) -> bool:
    """A quarter of each prompt stays out of the background, so that the guards can be measured on it."""
    return row % 4 == 3


def build_background(prompts: list[list[str]]) -> None:
    seen = [[text for row, text in enumerate(texts) if not is_unseen(row)] for texts in prompts]
    np.savez_compressed(BACKGROUND_FILE, allow_pickle=False, **background_arrays(seen))


def background_arrays(prompts: list[list[str]]) -> dict[str, NDArray]:
    known = lexicon()
    size = len(known.zipf)
    words = Words.of(normalise([text for texts in prompts for text in texts]))
    entry, joined = words.entry, np.diff(words.essay) == 0
    pairs = _tally(entry[:-1][joined], entry[1:][joined], (size, size))
    general_uses = 10.0 ** (known.pair_zipf - 9) * len(words) * _GENERAL_ENGLISH
    general = sparse.csr_array((general_uses, divmod(known.pairs, size)), (size, size))
    word_class = _word_classes(pairs + general)

    classes = word_class.max() + 1
    members = _tally(np.arange(size), word_class, (size, classes))
    seen, seen_generally = ((members.T @ table @ members).toarray() for table in (pairs, general))
    # What shuffling each essay would give, so that sharing a topic does not count as being in order.
    uses = _tally(words.essay, word_class[entry], (words.tokens.essays, classes)).toarray()
    chance = uses / np.maximum(words.counts, 1)[:, None]
    expected = uses.T @ chance - np.diag(chance.sum(axis=0))
    expected += np.outer(seen_generally.sum(axis=1), seen_generally.sum(axis=0)) / seen_generally.sum()
    order = np.clip(np.log((seen + seen_generally + 1) / (expected + 1)), -_STRONGEST, _STRONGEST)

    prompt = np.repeat(np.arange(len(prompts)), list(map(len, prompts)))[words.essay]
    shares = _tally(prompt, entry, (len(prompts), size)).toarray() / np.bincount(prompt)[:, None]
    share = np.sort(shares, axis=0)[:-_OWN_PROMPTS].sum(axis=0)
    listed = np.flatnonzero((word_class > 0) | (share > 0))
    return {
        "words": pack_words(np.array(list(known.entries))[listed].tolist()),
        "share": (share / share.sum())[listed].astype(np.float16),
        "word_class": word_class[listed].astype(np.uint16),
        "order": np.round(order * TENTHS).astype(np.int8),
    }


def _tally(rows: NDArray[np.intp], columns: NDArray[np.intp], shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)


def _word_classes(pairs: sparse.csr_array) -> NDArray[np.intp]:
    """Cluster all but the commonest words by which of the commonest stand before and after them."""
    uses = pairs.sum(axis=0) + pairs.sum(axis=1)
    ranked = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses >= _FEWEST_USES)]
    common, rest = ranked[:_OWN_CLASSES], ranked[_OWN_CLASSES:]
    company = sparse.hstack([pairs[rest][:, common], pairs.T.tocsr()[rest][:, common]]).toarray()
    profiles = np.sqrt(company / uses[rest, None]).astype(np.float32)
    clusters = KMeans(_SHARED_CLASSES, n_init=1, max_iter=20, random_state=0)
    word_class = np.zeros(len(uses), dtype=np.intp)
    word_class[common] = 1 + np.arange(_OWN_CLASSES)
    word_class[rest] = 1 + _OWN_CLASSES + clusters.fit_predict(profiles, sample_weight=np.sqrt(uses[rest]))
    return word_class
