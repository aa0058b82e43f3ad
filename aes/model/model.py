"""A trained model, which scores from primal weights: its cost does not depend on the training set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from aes.errors import UserError
from aes.kernels.smooth import Matrix
from aes.model.calibration import Calibration, Estimates
from aes.model.features import BATCH_CHARACTERS, FeatureMap
from aes.model.guards import Guards, Screening, signatures, twin_flags
from aes.model.info import ModelInfo
from aes.model.norms import Norms
from aes.model.result import Flag, Mark, Result
from aes.progress import Progress, silent
from aes.text.normal import normalise
from aes.text.tokens import Tokens
from aes.threads import batches, side_by_side

_LEVELS = 1023


@dataclass(frozen=True)
class Weights:
    """(features, targets), rounded to keep the built-in models small. Marks move by about a thousandth."""

    levels: NDArray[np.int16]
    unit: Matrix  # per target

    @classmethod
    def of(cls, values: Matrix) -> "Weights":
        # Few features means few bytes, and less averaging out of the rounding.
        levels = _LEVELS if len(values) > 50_000 else np.iinfo(np.int16).max
        unit = np.abs(values).max(axis=0, initial=1e-12) / levels
        return cls(np.rint(values / unit).astype(np.int16), unit)

    @cached_property
    def values(self) -> NDArray[np.float32]:
        return np.multiply(self.levels, self.unit, dtype=np.float32)


@dataclass(frozen=True)
class Model:
    info: ModelInfo
    guards: Guards
    feature_map: FeatureMap
    weights: dict[str, Weights]
    intercept: Matrix
    calibrations: list[Calibration]
    norms: Norms

    def score(self, texts: Sequence[str], progress: Progress = silent) -> list[Result]:
        """One result per text, in order. Texts scored together are also checked for being nearly the same."""
        texts = _checked(texts)
        marks: list[Mark | None] = []
        flags: list[tuple[Flag, ...]] = []
        fingerprints = []
        runs = [texts[run] for run in batches(texts, BATCH_CHARACTERS)]
        for run_marks, run_flags, run_fingerprints in side_by_side(self._score_batch, runs):
            marks += run_marks
            flags += run_flags
            fingerprints.append(run_fingerprints)
            progress(len(marks), len(texts))
        if len(texts) > 1:
            for position, flag in twin_flags(np.concatenate(fingerprints)).items():
                flags[position] += (flag,)
        return [
            Result(mark, own, any(flag.withholds for flag in own))
            for mark, own in zip(marks, flags, strict=True)
        ]

    def screen(self, texts: Sequence[str]) -> tuple[Tokens, list[tuple[Flag, ...]]]:
        """What counts towards each essay's mark, and its flags."""
        tokens = normalise(texts)
        screening = self.guards.screen(tokens, texts)
        return tokens.keep(screening.kept), screening.flags

    def kernel_outputs(self, tokens: Tokens) -> dict[str, Matrix]:
        """(essays, targets) per kernel. With the intercept they add up to the raw output."""
        blocks = self.feature_map.blocks(tokens)
        return {kernel: blocks[kernel] @ weights.values for kernel, weights in self.weights.items()}

    def outputs(self, tokens: Tokens) -> Matrix:
        return sum(self.kernel_outputs(tokens).values(), self.intercept)

    def _score_batch(
        self, texts: Sequence[str]
    ) -> tuple[list[Mark | None], list[tuple[Flag, ...]], NDArray[np.generic]]:
        typed = normalise(texts)
        screening = self.guards.screen(typed, texts)
        tokens = typed.keep(screening.kept)
        estimates = Estimates.of(self.outputs(tokens), self.calibrations)
        figures = np.column_stack(
            [estimates.low, estimates.high, estimates.unrounded[:, 0], estimates.predicted]
        )
        marks = [
            Mark(predicted, low, high, unrounded, dict(zip(self.info.trait_scales, traits, strict=True)))
            if words
            else None
            for words, (low, high, unrounded, predicted, *traits) in zip(
                tokens.word_counts, figures.tolist(), strict=True
            )
        ]
        return marks, self._with_uncut_marks(typed, screening), signatures(tokens)

    def _with_uncut_marks(self, typed: Tokens, screening: Screening) -> list[tuple[Flag, ...]]:
        """An honest anecdote can look like padding, so that flag says what the mark would be with it."""
        flags, rows = list(screening.flags), np.flatnonzero(typed.total(screening.padding))
        if len(rows):
            uncut = self.outputs(typed.keep(screening.kept | screening.padding).take(rows))[:, 0]
            for row, mark in zip(rows, self.calibrations[0].predicted(uncut), strict=True):
                advice = f" If they belong, the mark is {self.info.scale.label(mark)}."
                flags[row] = tuple(
                    replace(flag, message=flag.message + advice) if flag.code == "padding" else flag
                    for flag in flags[row]
                )
        return flags


def _checked(texts: Sequence[str]) -> list[str]:
    if isinstance(texts, str):
        raise UserError("score takes a list of essays: write score([text]).")
    texts = list(texts)
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise UserError(f"Essay {position + 1} is {text!r:.40}, not text. Give an empty answer as “”.")
    return texts
