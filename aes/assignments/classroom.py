"""What can be said of a class before anyone marks it. Slow, so it is prepared once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aes.assignments.assignment import Essay
from aes.evaluation.baseline import word_counts
from aes.evaluation.measures import Floats
from aes.model.design import Design
from aes.model.few_marks import ClassLearner
from aes.model.guards import signatures, twin_flags
from aes.model.result import Flag


@dataclass(frozen=True, eq=False)
class Classroom:
    """Rows are positions in the class."""

    design: Design
    learner: ClassLearner
    flags: list[tuple[Flag, ...]]  # from guards that learned the topic from this class
    words: Floats

    @classmethod
    def prepare(cls, texts: Sequence[str], task: str = "") -> "Classroom":
        design = Design.prepare(texts, task=task)
        twins = twin_flags(signatures(design.tokens))
        flags = [(*own, twins[row]) if row in twins else own for row, own in enumerate(design.flags)]
        return cls(design, ClassLearner.of(design), flags, word_counts(texts))

    def withheld(self, row: int) -> bool:
        return any(flag.withholds for flag in self.flags[row])

    def rough_places(self) -> dict[int, int]:
        """By row, 1 for the essay that looks strongest. Empty and withheld essays have none."""
        rows = [row for row in np.argsort(-self.learner.rough).tolist() if self.learner.readable[row]]
        return {row: place for place, row in enumerate(rows, start=1)}

    def rough_order(self) -> list[int]:
        """Flagged essays first, then from the strongest down."""
        places = self.rough_places()
        return sorted(range(len(self.flags)), key=lambda row: (not self.flags[row], places.get(row, 0)))

    def next_to_mark(self, essays: Sequence[Essay], skipped: set[int]) -> int | None:
        """The row most worth marking, among those that can still be marked blind."""
        given = [row for row, essay in enumerate(essays) if essay.given_mark is not None]
        passed_over = [
            row
            for row, essay in enumerate(essays)
            if essay.accepted or essay.suggestion_seen or essay.number in skipped
        ]
        return self.learner.next_essay([row for row in given if self.learner.readable[row]], passed_over)
