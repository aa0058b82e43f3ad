"""Agreement in words that a teacher can act on."""

import numpy as np
from numpy.typing import ArrayLike

from aes.evaluation.measures import marks_apart
from aes.scale import Scale

_FEW = 50  # up to here, counts are plainer than shares
_MOST = 0.8


def how_many(hits: int, total: int) -> str:
    """`18 essays of 20`, `7 essays in 10` or `99 essays in 100`. Only all is all, and only none is none."""
    share = hits / total
    if total <= _FEW:
        count, among = hits, f"of {total}"
    elif hits in (0, total):
        return "every essay" if hits else "no essay"
    elif 0.25 <= share < 0.9 and abs(10 * share - round(10 * share)) <= 0.2:
        count, among = round(10 * share), "in 10"
    else:
        count, among = min(max(round(100 * share), 1), 99), "in 100"
    return f"{count} {'essay' if count == 1 else 'essays'} {among}"


def distance_in_words(steps: int, scale: Scale) -> str:
    """`one mark`, `half a mark`, `4 marks` or, on a scale of letters, `one grade`."""
    unit = "grade" if scale.letters else "mark"
    distance = steps * scale.step
    return {0.5: f"half a {unit}", 1: f"one {unit}"}.get(distance, f"{distance:.6g} {unit}s")


def agreement_sentence(
    human: ArrayLike, predicted: ArrayLike, scale: Scale, whose: str = "the human score"
) -> str:
    """Such as `matches the human score for 7 essays in 10, and is within one mark for 99 essays in 100`.

    On a long scale one mark says little, so the distance grows until it holds most essays.
    """
    apart = marks_apart(human, predicted, scale.step)
    near = max(1, int(np.quantile(apart, _MOST, method="inverted_cdf")))
    exact, close = (how_many(int((apart <= steps).sum()), len(apart)) for steps in (0, near))
    return f"matches {whose} for {exact}, and is within {distance_in_words(near, scale)} for {close}"
