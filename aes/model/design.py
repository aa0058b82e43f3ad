"""Every step of training that uses no marks, done once for a set of essays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from aes.errors import UserError
from aes.kernels import hisk
from aes.kernels.binary_rows import BinaryRows
from aes.kernels.vectors import WordVectors, default_vectors
from aes.model.features import Block, FeatureMap, kernels_of
from aes.model.guards import Guards
from aes.model.result import Flag
from aes.text.normal import normalise
from aes.text.tokens import Tokens

Rows = NDArray[np.intp]

MOST_ESSAYS = 20_000
MOST_CHARACTERS = 50_000_000
# The published methods keep every n-gram that two essays share.
MOST_PUBLISHED_CHARACTERS = 12_000_000


@dataclass(frozen=True)
class Design:
    method: str
    guards: Guards
    flags: list[tuple[Flag, ...]]  # per essay, as if it had been held out
    tokens: Tokens  # what the guards left to be scored
    feature_map: FeatureMap
    blocks: dict[str, Block]
    grams: dict[str, NDArray[np.integer]]  # for the sparse blocks, whose products are slow
    sizes: dict[str, float]  # per kernel, what `gram` divides by

    @classmethod
    def prepare(
        cls, texts: Sequence[str], method: str = "fused", task: str = "", vectors: WordVectors | None = None
    ) -> "Design":
        from aes.kernels.hisk_bits import bit_gram

        check_size(texts, method)
        typed = normalise(texts)
        guards, screening = Guards.fit(typed, texts, task)
        tokens = typed.keep(screening.kept)
        feature_map = FeatureMap.fit(tokens, method, vectors or default_vectors())
        blocks = feature_map.blocks_of_many(tokens)
        grams: dict[str, NDArray[np.integer]] = {
            kernel: hisk(tokens.texts) if kernel == "hisk" and method != "fused" else bit_gram(block.bits())
            for kernel, block in blocks.items()
            if isinstance(block, BinaryRows)
        }
        sizes = {kernel: _size(grams.get(kernel), block, method) for kernel, block in blocks.items()}
        return cls(method, guards, screening.flags, tokens, feature_map, blocks, grams, sizes)

    def __len__(self) -> int:
        return self.tokens.essays

    def only(self, kernels: Sequence[str]) -> "Design":
        """For measuring what each kernel adds, and `hisk` and `boswe` from the design of `paper`."""
        return replace(self, blocks={kernel: self.blocks[kernel] for kernel in kernels})

    def gram(self, kernel: str, rows: Rows, columns: Rows) -> NDArray[np.float64]:
        block = self.blocks[kernel]
        if isinstance(block, BinaryRows):
            return self.grams[kernel].take(rows, axis=0).take(columns, axis=1) / self.sizes[kernel]
        return block[rows] @ (block[columns].T / self.sizes[kernel])

    def fused_gram(self, weights: dict[str, float], rows: Rows, columns: Rows) -> NDArray[np.float64]:
        """The weighted sum of kernels, built in strips to bound memory."""
        total = np.zeros((len(rows), len(columns)))
        for start in range(0, len(rows), 512):
            for kernel, weight in weights.items():
                total[start : start + 512] += weight * self.gram(kernel, rows[start : start + 512], columns)
        return total


def check_size(texts: Sequence[str], method: str) -> None:
    published_hisk = method != "fused" and "hisk" in kernels_of(method)
    most = MOST_PUBLISHED_CHARACTERS if published_hisk else MOST_CHARACTERS
    characters = sum(map(len, texts))
    if len(texts) > MOST_ESSAYS or characters > most:
        raise UserError(
            f"The method {method} learns from at most {MOST_ESSAYS:,} essays and {most:,} characters. "
            f"These are {len(texts):,} essays with {characters:,} characters: use a sample of them."
        )
    if not texts:
        raise UserError("There are no essays to learn from.")


def _size(gram: NDArray[np.integer] | None, block: Block, method: str) -> float:
    """The mean diagonal, as published; for `fused` the variance, so that kernel weights are comparable."""
    if gram is None:
        size = np.asarray(block).var(axis=0).sum()
    else:
        size = gram.diagonal().mean() - (gram.mean() if method == "fused" else 0)
    return float(size) if size > 1e-9 else 1.0
