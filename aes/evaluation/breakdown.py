"""Where the errors lie: by mark and by essay length."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aes.evaluation.baseline import word_counts
from aes.evaluation.held_out import HeldOut
from aes.evaluation.measures import Floats, marks_apart
from aes.scale import Scale

_MOST_BANDS = 13
_LENGTH_GROUPS, _FEWEST_IN_A_GROUP = 5, 10


def _band_width(scale: Scale) -> int:
    """How many neighbouring marks share a row of the confusion matrix, so that a long scale stays legible."""
    return math.ceil(len(scale.marks) / _MOST_BANDS)


def band_labels(scale: Scale) -> list[str]:
    width = _band_width(scale)
    bands = (scale.marks[start : start + width] for start in range(0, len(scale.marks), width))
    return ["–".join(map(scale.label, np.unique(marks[[0, -1]]))) for marks in bands]


def _bands(held_out: HeldOut) -> tuple[NDArray[np.intp], NDArray[np.int64], NDArray[np.int64]]:
    """The first repeat's entries, with the human and the predicted band of each. An essay counts once."""
    scale = held_out.essays.scale
    entries = np.flatnonzero(held_out.repeat == held_out.repeat[0])
    human, predicted = (
        marks_apart(marks[entries], scale.low, scale.step) // _band_width(scale)
        for marks in (held_out.human, held_out.predicted[:, 0])
    )
    return entries, human, predicted


def confusion(held_out: HeldOut) -> list[list[int]]:
    """Counts of essays, with a row for each human band and a column for each predicted band."""
    _, human, predicted = _bands(held_out)
    size = len(band_labels(held_out.essays.scale))
    return np.bincount(human * size + predicted, minlength=size * size).reshape(size, size).tolist()


def entries_in_cell(held_out: HeldOut, human_band: int, predicted_band: int) -> NDArray[np.intp]:
    entries, human, predicted = _bands(held_out)
    return entries[(human == human_band) & (predicted == predicted_band)]


@dataclass(frozen=True)
class LengthGroup:
    shortest: int  # in words
    longest: int
    essays: int
    mean_error: float  # predicted less human, in marks
    mean_distance: float


def by_length(held_out: HeldOut) -> list[LengthGroup]:
    """The errors in groups of about equally many essays, shortest first."""
    words = word_counts(held_out.essays.texts)
    count = np.clip(len(words) // _FEWEST_IN_A_GROUP, 1, _LENGTH_GROUPS)
    words = words[held_out.rows]
    group = np.searchsorted(np.quantile(words, np.arange(1, count) / count), words)
    errors: Floats = held_out.predicted[:, 0] - held_out.human
    return [
        LengthGroup(
            shortest=int(words[chosen].min()),
            longest=int(words[chosen].max()),
            essays=len(np.unique(held_out.rows[chosen])),
            mean_error=float(errors[chosen].mean()),
            mean_distance=float(np.abs(errors[chosen]).mean()),
        )
        for chosen in (group == number for number in np.unique(group))
    ]
