"""Dividing essays into test folds. Marks play no part."""

from collections.abc import Mapping, Sequence

import numpy as np

from aes.errors import UserError
from aes.evaluation.held_out import Split, splits_of

FOLDS = 5
REPEATS = 10


def random_splits(texts: Sequence[str], repeats: int = REPEATS, seed: int = 0) -> list[Split]:
    """Five folds, drawn afresh for each repeat. More repeats extend the list and change none of it.

    Copies of one essay share a fold, so that no essay is marked by a model that learned from it.
    """
    numbers: dict[str, int] = {}
    essay = [numbers.setdefault(" ".join(text.casefold().split()), len(numbers)) for text in texts]
    if len(numbers) < FOLDS:
        raise UserError(f"{FOLDS} folds need {FOLDS} different essays, and there are {len(numbers)}.")
    random = np.random.default_rng(seed)
    return [
        split
        for repeat in range(repeats)
        for split in splits_of(random.permutation(len(numbers))[essay] % FOLDS, repeat)
    ]


def given_splits(ids: Sequence[str], folds: Mapping[str, int]) -> list[Split]:
    """The folds that `folds` gives to these essay ids."""
    if missing := [essay for essay in ids if essay not in folds]:
        raise UserError(
            f"The folds file has no fold for {len(missing):,} of the {len(ids):,} essays, "
            f"such as the one with the id “{missing[0]}”."
        )
    splits = splits_of([folds[essay] for essay in ids])
    if len(splits) < 2:
        raise UserError("The folds file puts all these essays in one fold, which leaves none to learn from.")
    return splits
