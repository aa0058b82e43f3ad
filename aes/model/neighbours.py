"""The training essays nearest to a new one, by a weighted sum of the model's kernels."""

from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from aes.kernels.binary_rows import BinaryRows
from aes.marked import MarkedEssays
from aes.model import library
from aes.model.features import Block
from aes.model.model import Model
from aes.model.result import Span
from aes.text.lexicon import MASK
from aes.text.normal import normalise

# Not the learned weights: those make length nearly everything, and find essays that share no wording.
_WEIGHTS = {"hisk": 0.7, "boswe": 0.2, "style": 0.1}
_PHRASE_TOKENS = 3


@dataclass(frozen=True)
class Neighbour:
    id: str
    text: str
    mark: float
    similarity: float  # 1 for the same essay
    shares: dict[str, float]  # of the similarity, by hisk, boswe and style


class NeighbourIndex:
    def __init__(self, model: Model, essays: MarkedEssays) -> None:
        self._model, self._essays = model, essays
        self._blocks = _packed(model.feature_map.blocks_of_many(normalise(essays.texts)))
        self._squares = {kernel: _products(block, block) for kernel, block in self._blocks.items()}
        self._compare = lru_cache(maxsize=8)(self._similarities)

    def nearest(self, text: str, count: int = 3, mark: float | None = None) -> list[Neighbour]:
        """The most similar essays, the nearest first; with `mark`, only among those given that mark."""
        parts, essays = self._compare(text), self._essays
        similarity = np.sum(list(parts.values()), axis=0)
        order = np.argsort(-similarity, kind="stable")
        return [
            Neighbour(
                essays.ids[row],
                essays.texts[row],
                float(essays.marks[row]),
                float(similarity[row]),
                {part: float(values[row] / (similarity[row] or 1)) for part, values in parts.items()},
            )
            for row in (order if mark is None else order[essays.marks[order] == mark])[:count]
        ]

    def _similarities(self, text: str) -> dict[str, NDArray[np.float64]]:
        parts = {}
        for kernel, own in _packed(self._model.feature_map.blocks(self._model.screen([text])[0])).items():
            # Cosines, or the longest essays would be everybody's neighbours.
            lengths = np.sqrt(self._squares[kernel] * _products(own, own))
            cosine = _products(self._blocks[kernel], own) / np.maximum(lengths, 1e-12)
            parts[kernel] = (
                np.maximum(cosine, 0) * _WEIGHTS[kernel] / sum(map(_WEIGHTS.__getitem__, self._blocks))
            )
        return parts


def _packed(blocks: dict[str, Block]) -> dict[str, np.ndarray]:
    return {
        kernel: block.bits() if isinstance(block, BinaryRows) else block
        for kernel, block in blocks.items()
        if kernel in _WEIGHTS
    }


def _products(left: np.ndarray, right: np.ndarray) -> NDArray[np.float64]:
    """Row by row."""
    return (
        (np.bitwise_count(left & right) if left.dtype == np.uint64 else left * right)
        .sum(axis=1)
        .astype(float)
    )


_indexes: dict[str, tuple[Model, NeighbourIndex]] = {}
_building = Lock()
_INDEXES_KEPT = 9


def neighbour_index(name: str) -> NeighbourIndex | None:
    """Built once per model. None while the model's training essays are not on this machine."""
    model = library.load(name)

    def ready() -> NeighbourIndex | None:
        indexed_model, index = _indexes.get(name, (None, None))
        return index if indexed_model is model else None

    if index := ready():
        return index
    with _building:
        if not ready() and (essays := library.training_essays(name)) is not None:
            _indexes[name] = model, NeighbourIndex(model, essays)
            if len(_indexes) > _INDEXES_KEPT:
                del _indexes[next(iter(_indexes))]
        return ready()


def shared_phrases(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """Where each text has a run of a few words that the other has too."""
    tokens = normalise([first, second])
    spans, phrases = [], []
    for row, text in enumerate((first, second)):
        words = tokens.is_word[tokens.essay == row]
        spelling = tokens.spelling[tokens.essay == row][words].tolist()
        spans.append(tokens.spans(row, text)[words])
        phrases.append(list(zip(*(spelling[start:] for start in range(_PHRASE_TOKENS)), strict=False)))
    # A mask stands for any name, so it is no sign of shared wording.
    mask = tokens.spellings.index(MASK)
    common = {phrase for phrase in set(phrases[0]) & set(phrases[1]) if mask not in phrase}
    return _covered(phrases[0], common, spans[0]), _covered(phrases[1], common, spans[1])


def _covered(
    phrases: list[tuple[int, ...]], common: set[tuple[int, ...]], spans: NDArray[np.intp]
) -> list[Span]:
    covered: list[Span] = []
    for place, phrase in enumerate(phrases):
        if phrase in common:
            start, end = int(spans[place, 0]), int(spans[place + _PHRASE_TOKENS - 1, 1])
            covered.append((covered.pop()[0] if covered and start <= covered[-1][1] else start, end))
    return covered
