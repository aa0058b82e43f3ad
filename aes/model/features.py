"""From essays to one block of features per kernel. Each kernel is its block's dot product."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aes.errors import UserError
from aes.kernels.binary_rows import BinaryRows
from aes.kernels.boswe import SuperWords, fit_thresholds, share_features
from aes.kernels.ngrams import Ngrams
from aes.kernels.smooth import Matrix, RadialBasis, Standardiser
from aes.kernels.style import style_measures
from aes.kernels.thresholds import Thresholds
from aes.kernels.vectors import WordVectors
from aes.text.tokens import Tokens
from aes.threads import batches, side_by_side

Block = BinaryRows | Matrix

BATCH_CHARACTERS = 250_000
_SMALL_CORPUS = 300_000  # characters

# Each method's kernels.
METHODS = {
    "fused": ("hisk", "boswe", "meaning", "style", "length"),
    "paper": ("hisk", "boswe"),
    "hisk": ("hisk",),
    "boswe": ("boswe",),
}
# The three parts that a teacher is shown.
PART_OF = {"hisk": "hisk", "boswe": "boswe", "meaning": "boswe", "style": "style", "length": "style"}


def kernels_of(method: str) -> tuple[str, ...]:
    if method not in METHODS:
        raise UserError(f"“{method}” is not a method. Choose from {', '.join(METHODS)}.")
    return METHODS[method]


@dataclass(frozen=True)
class Boswe:
    super_words: SuperWords
    thresholds: Thresholds


@dataclass(frozen=True)
class Smooth:
    """The kernels that `fused` adds to the paper's."""

    measures: list[str]
    style: Standardiser
    length: RadialBasis
    mean_direction: Matrix
    direction: Standardiser
    meaning: RadialBasis

    @classmethod
    def fit(cls, tokens: Tokens, counts: NDArray[np.intp], super_words: SuperWords) -> "Smooth":
        measures = style_measures(tokens)
        weight = np.sqrt(counts).sum(axis=0)
        mean_direction = weight @ super_words.centres.astype(np.float64) / weight.sum()
        directions = _directions(counts, super_words, mean_direction)
        direction = Standardiser.fit(directions)
        return cls(
            measures=list(measures),
            style=Standardiser.fit(np.column_stack(list(measures.values()))),
            length=RadialBasis.along_one_measure(sharpness=0.5),
            mean_direction=mean_direction,
            direction=direction,
            meaning=RadialBasis.around(direction(directions), count=256, sharpness=0.25),
        )

    def blocks(self, tokens: Tokens, counts: NDArray[np.intp], super_words: SuperWords) -> dict[str, Block]:
        measures = style_measures(tokens)
        style = self.style(np.column_stack([measures[name] for name in self.measures]))
        return {
            "meaning": self.meaning(self.direction(_directions(counts, super_words, self.mean_direction))),
            "style": style,
            "length": self.length(style[:, [self.measures.index("root_words")]]),
        }


def _directions(counts: NDArray[np.intp], super_words: SuperWords, mean: Matrix) -> Matrix:
    """Where each essay's super words point, away from the average essay's, scaled alike for all lengths."""
    weight = np.sqrt(counts)
    total = np.maximum(weight.sum(axis=1, keepdims=True), 1)
    return weight @ (super_words.centres - mean) / np.sqrt(total)


@dataclass(frozen=True)
class FeatureMap:
    ngrams: Ngrams | None
    boswe: Boswe | None
    smooth: Smooth | None

    @classmethod
    def fit(cls, tokens: Tokens, method: str, vectors: WordVectors) -> "FeatureMap":
        kernels, essays = kernels_of(method), tokens.essays
        ngrams = boswe = smooth = None
        if "hisk" in kernels:
            # Rare n-grams cost `fused` nothing to drop. The published methods keep all that are affordable.
            published_fewest = 1 if tokens.widths.sum() < _SMALL_CORPUS else 2
            ngrams = Ngrams.fit(tokens.texts, max(2, essays // 30) if method == "fused" else published_fewest)
        if "boswe" in kernels:
            super_words = SuperWords.fit(tokens, vectors)
            counts = super_words.counts(tokens)
            boswe = Boswe(
                super_words, fit_thresholds(counts, max(2, essays // 300) if method == "fused" else 1)
            )
            smooth = Smooth.fit(tokens, counts, super_words) if "style" in kernels else None
        return cls(ngrams, boswe, smooth)

    def blocks(self, tokens: Tokens) -> dict[str, Block]:
        blocks: dict[str, Block] = {}
        if self.ngrams:
            blocks["hisk"] = self.ngrams.features(tokens.texts)
        if self.boswe:
            counts = self.boswe.super_words.counts(tokens)
            blocks["boswe"] = share_features(counts, self.boswe.thresholds)
            if self.smooth:
                blocks |= self.smooth.blocks(tokens, counts, self.boswe.super_words)
        return blocks

    def blocks_of_many(self, tokens: Tokens) -> dict[str, Block]:
        """The same, on every core."""
        runs = [np.arange(run.start, run.stop) for run in batches(tokens.texts, BATCH_CHARACTERS)]
        parts: list[dict[str, Any]] = list(side_by_side(lambda rows: self.blocks(tokens.take(rows)), runs))
        return {
            kernel: (BinaryRows.stack if isinstance(block, BinaryRows) else np.vstack)(
                [p[kernel] for p in parts]
            )
            for kernel, block in parts[0].items()
        }
