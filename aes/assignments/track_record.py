"""How good the suggestions are, judged on the teacher's blind marks alone."""

from dataclasses import dataclass

import numpy as np

from aes.assignments.advice import Advice
from aes.assignments.assignment import GOOD_START
from aes.evaluation.baseline import leave_one_out
from aes.evaluation.measures import Floats, marks_apart, qwk
from aes.evaluation.sentence import distance_in_words, how_many
from aes.scale import Scale

FEWEST_BLIND = 5
_POOR_QWK = 0.5
_PLENTY = 40


@dataclass(frozen=True)
class TrackRecord:
    """Each blind mark beside what was predicted for it from the teacher's other marks."""

    scale: Scale
    blind: Floats
    suggested: Floats
    by_word_count: Floats
    learned_from: int

    @classmethod
    def of(cls, advice: Advice) -> "TrackRecord":
        marked = advice.marked
        blind = np.array([advice.essays[row].blind_mark for row in advice.rows], dtype=float)
        known = ~np.isnan(blind)
        suggested = advice.suggestions.held_out.predicted[known, 0]
        by_word_count = leave_one_out(advice.classroom.words[advice.rows], marked.marks, marked.scale)[known]
        return cls(marked.scale, blind[known], suggested, by_word_count, len(marked))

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
        """From the learning curves of benchmarks/few_marks.py: one class's own curve is too noisy to read."""
        if self.learned_from < GOOD_START:
            return f"More marking should help: suggestions usually improve most up to {GOOD_START} marks."
        if self.learned_from < _PLENTY:
            return (
                f"More marking may help a little: suggestions usually improve slowly up to {_PLENTY} marks."
            )
        return "More marking is unlikely to help much: your time is better spent reviewing."

    def _apart(self, predicted: Floats) -> Floats:
        return marks_apart(self.blind, predicted, self.scale.step).astype(float)

    def _agreement(self, apart: Floats, near: int) -> str:
        close, exact = (how_many(int((apart <= steps).sum()), len(apart)) for steps in (near, 0))
        return f"within {distance_in_words(near, self.scale)} of yours on {close}, and the same on {exact}"
