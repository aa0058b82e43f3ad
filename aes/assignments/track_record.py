"""How good the suggestions are, judged on the teacher's blind marks alone."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from aes.assignments.advice import Advice
from aes.assignments.assignment import GOOD_START
from aes.errors import UserError
from aes.evaluation.baseline import leave_one_out
from aes.evaluation.measures import Floats, marks_apart, qwk
from aes.evaluation.sentence import distance_in_words, how_many
from aes.scale import Scale

FEWEST_BLIND = 5
_POOR_QWK = 0.5
_WORTH_IT = 0.025  # the share of the error that twice the marks should remove
_HALVINGS = 6


@dataclass(frozen=True)
class TrackRecord:
    """Each blind mark beside what was predicted for it from the teacher's other marks."""

    scale: Scale
    blind: Floats
    suggested: Floats
    by_word_count: Floats
    learned_from: int
    gain: float

    @classmethod
    def of(cls, advice: Advice) -> "TrackRecord":
        marked = advice.marked
        blind = np.array([advice.essays[row].blind_mark for row in advice.rows], dtype=float)
        known = ~np.isnan(blind)
        suggested = advice.suggestions.held_out.predicted[known, 0]
        by_word_count = leave_one_out(advice.classroom.words[advice.rows], marked.marks, marked.scale)[known]
        return cls(marked.scale, blind[known], suggested, by_word_count, len(marked), _gain(advice))

    @property
    def is_known(self) -> bool:
        return len(self.blind) >= FEWEST_BLIND

    @property
    def is_poor(self) -> bool:
        # "Within one mark" flatters any guess when the marks are bunched; kappa allows for chance.
        return self.is_known and not qwk(self.blind, self.suggested) >= _POOR_QWK

    def warning(self) -> str:
        if not self.is_poor:
            return ""
        return (
            "The suggestions are poor so far: they follow the differences between your marks only weakly. "
            "Read every essay yourself, and do not accept them unread."
        )

    def findings(self) -> list[str]:
        if not self.is_known:
            return [
                f"It takes {FEWEST_BLIND} marks given without seeing a suggestion to say how good the "
                f"suggestions are. You have given {len(self.blind)}."
            ]
        ours, theirs = self._apart(self.suggested), self._apart(self.by_word_count)
        # On a long scale one step says little, so the distance is a tenth of the scale.
        near = max(1, (len(self.scale.marks) - 1) // 10)
        verdict = " So far the suggestions do no better than that." if ours.sum() >= theirs.sum() else ""
        return [
            f"The suggestion was {self._agreement(ours, near)}.",
            f"Word count alone was {self._agreement(theirs, near)}.{verdict}",
        ]

    def outlook(self) -> str:
        if self.learned_from < GOOD_START:
            return f"More marking should help: {GOOD_START} marks are a good start."
        if self.gain >= _WORTH_IT:
            return "More marking should still help a little: the suggestions have not settled yet."
        return "More marking is unlikely to help much: the suggestions have settled."

    def _apart(self, predicted: Floats) -> Floats:
        return marks_apart(self.blind, predicted, self.scale.step).astype(float)

    def _agreement(self, apart: Floats, near: int) -> str:
        close = how_many(np.count_nonzero(apart <= near), len(apart))
        exact = how_many(np.count_nonzero(apart == 0), len(apart))
        return f"within {distance_in_words(near, self.scale)} of yours on {close}, and the same on {exact}"


def _gain(advice: Advice) -> float:
    """The share of the error that twice as many marks would remove.

    Estimation variance falls as 1/n. So the mean squared shift from using half the marks equals the variance
    that is left, and doubling them removes half of that: a quarter, as a share of the root mean square.
    """
    marked, learner = advice.marked, advice.classroom.learner
    now = advice.suggestions.estimates.unrounded[learner.readable, 0]
    random, shifts = np.random.default_rng(0), []
    for _ in range(_HALVINGS if len(marked) >= GOOD_START else 0):
        half = random.permutation(len(marked))[: len(marked) // 2]
        with suppress(UserError):  # a half whose marks are all equal
            then = learner.suggest(advice.rows[half], marked.take(half)).estimates.unrounded
            shifts.append(np.mean((then[learner.readable, 0] - now) ** 2))
    error = np.mean((advice.suggestions.held_out.unrounded[:, 0] - marked.marks) ** 2)
    return float(np.mean(shifts) / (4 * error)) if shifts and error else 0.0
