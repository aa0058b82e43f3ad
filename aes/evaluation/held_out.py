"""Predictions for essays whose marks the model did not see: what every protocol returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aes.evaluation.measures import Floats
from aes.marked import MarkedEssays

# The QWK of a smaller fold is noisy and too low on average.
_FEWEST_FOR_A_FOLD_QWK = 100


class Predictions(Protocol):
    """One fold's predictions, as `Fit.predict` gives them."""

    @property
    def predicted(self) -> Floats: ...
    @property
    def unrounded(self) -> Floats: ...
    @property
    def low(self) -> Floats: ...
    @property
    def high(self) -> Floats: ...


@dataclass(frozen=True)
class Split:
    """One test fold."""

    repeat: int
    fold: int
    test: NDArray[np.intp]  # positions among the essays

    def rest(self, count: int) -> NDArray[np.intp]:
        return np.setdiff1d(np.arange(count), self.test)


def splits_of(folds: ArrayLike, repeat: int = 0) -> list[Split]:
    """The splits that one fold number for each essay stands for."""
    return [Split(repeat, int(fold), np.flatnonzero(np.equal(folds, fold))) for fold in np.unique(folds)]


@dataclass(frozen=True)
class HeldOut:
    """One entry for each time that an essay of one prompt was held out."""

    essays: MarkedEssays
    rows: NDArray[np.intp]  # positions among the essays
    repeat: NDArray[np.intp]
    fold: NDArray[np.intp]
    predicted: Floats  # (entries, 1) for the overall mark alone, or (entries, 1 + traits)
    unrounded: Floats  # the same shape
    low: Floats
    high: Floats

    @classmethod
    def gather(cls, essays: MarkedEssays, splits: Sequence[Split], parts: Sequence[Predictions]) -> "HeldOut":
        """Join the predictions for each split's test essays."""
        sizes = [len(split.test) for split in splits]
        return cls(
            essays,
            rows=np.concatenate([split.test for split in splits]),
            repeat=np.repeat([split.repeat for split in splits], sizes),
            fold=np.repeat([split.fold for split in splits], sizes),
            predicted=np.concatenate([part.predicted for part in parts]),
            unrounded=np.concatenate([part.unrounded for part in parts]),
            low=np.concatenate([part.low for part in parts]),
            high=np.concatenate([part.high for part in parts]),
        )

    @property
    def human(self) -> Floats:
        return self.essays.marks[self.rows]

    @property
    def groups(self) -> NDArray[np.intp]:
        """What QWK is averaged over: the folds, as in the literature, or whole repeats if folds are small."""
        _, group, sizes = np.unique(
            np.column_stack([self.repeat, self.fold]), axis=0, return_inverse=True, return_counts=True
        )
        return group if sizes.min() >= _FEWEST_FOR_A_FOLD_QWK else self.repeat
