"""The training essays nearest to a new one, by the model's own fused kernel."""

from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from aes.kernels.binary_rows import BinaryRows
from aes.marked import MarkedEssays
from aes.model import library
from aes.model.features import PART_OF, Block
from aes.model.model import Model
from aes.model.result import Span
from aes.text.normal import normalise

_PHRASE_TOKENS = 4


@dataclass(frozen=True)
class Neighbour:
    id: str
    text: str
    mark: float
    similarity: float  # the cosine under the fused kernel
    shares: dict[str, float]  # of the similarity, by hisk, boswe and style


class NeighbourIndex:
    def __init__(self, model: Model, essays: MarkedEssays) -> None:
        self._model, self._essays = model, essays
        self._blocks = _packed(model.feature_map.blocks_of_many(normalise(essays.texts)))
        self._lengths = np.sqrt(sum(self._products(self._blocks, self._blocks).values()))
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
        own = _packed(self._model.feature_map.blocks(self._model.screen([text])[0]))
        # Dividing by both lengths stops the longest essays from being everybody's neighbours.
        lengths = np.maximum(self._lengths * np.sqrt(sum(self._products(own, own).values())), 1e-12)
        return {
            part: np.maximum(product, 0) / lengths
            for part, product in self._products(self._blocks, own).items()
        }

    def _products(self, left: dict[str, np.ndarray], right: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Row by row, each part's share of the fused kernel."""
        parts: dict[str, np.ndarray] = {}
        for kernel, weight in self._model.kernel_weights.items():
            a, b = left[kernel], right[kernel]
            product = (np.bitwise_count(a & b) if a.dtype == np.uint64 else a * b).sum(axis=1)
            parts[PART_OF[kernel]] = parts.get(PART_OF[kernel], 0) + weight * product
        return parts


def _packed(blocks: dict[str, Block]) -> dict[str, np.ndarray]:
    return {
        kernel: block.bits() if isinstance(block, BinaryRows) else block for kernel, block in blocks.items()
    }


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
    common = set(phrases[0]) & set(phrases[1])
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
