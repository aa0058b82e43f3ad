"""The essay most worth marking next. The marks play no part, only which essays have them."""

import numpy as np

from aes.model.calibration import Vector
from aes.model.design import Rows
from aes.model.few_marks.beliefs import NOISE, Beliefs

_SHORTLIST = 1 / 6  # of the class
_LEVEL_VARIANCE = 3.0  # the teacher's level is all but unknown


def pick(beliefs: Beliefs, marked: Rows, candidates: Rows) -> int:
    """Where the marked essays cover the rough order least, the one that says most about the others.

    The marked essays stay a fair sample, so that accuracy measured on them holds for the class.
    """
    ordered = np.sort(beliefs.mean[beliefs.sample])
    place = (np.searchsorted(ordered, beliefs.mean) + 0.5) / len(ordered)
    nearest = np.argsort(np.abs(place[candidates] - _least_covered(place[marked])), kind="stable")
    shortlist = candidates[nearest[: int(np.ceil(len(ordered) * _SHORTLIST))]]
    return int(shortlist[_doubt_removed(beliefs, marked, shortlist).argmax()])


def _least_covered(places: Vector) -> float:
    """The place from 0 to 1 that brings these closest to an even spread, by the energy distance."""
    grid = np.linspace(0, 1, 201)
    distance = (len(places) + 1) * (grid**2 - grid) - np.abs(grid[:, None] - places).sum(axis=1)
    return float(grid[distance.argmin()])


def _doubt_removed(beliefs: Beliefs, marked: Rows, shortlist: Rows) -> Vector:
    """By how much each essay's mark would lower the variance of the class's marks."""
    pool = np.unique(np.concatenate([beliefs.sample, marked, shortlist]))
    known, offered = np.searchsorted(pool, marked), np.searchsorted(pool, shortlist)
    covariance = beliefs.covariance(pool, pool)
    covariance -= covariance.mean(axis=0)
    covariance -= covariance.mean(axis=1, keepdims=True)
    # With equal variances, or the longest and oddest essays would always win.
    size = np.sqrt(np.maximum(covariance.diagonal(), 1e-9))
    covariance = covariance / np.outer(size, size) * np.mean(size**2) + _LEVEL_VARIANCE
    among = covariance[np.ix_(known, known)] + NOISE * np.eye(len(known))
    left = covariance[:, offered] - covariance[:, known] @ np.linalg.solve(
        among, covariance[np.ix_(known, offered)]
    )
    return (left**2).sum(axis=0) / (left[offered].diagonal() + NOISE)
