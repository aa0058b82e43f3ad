"""Suggestions for a partly marked class, and what the teacher should look at first."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aes.assignments.assignment import Essay
from aes.assignments.classroom import Classroom
from aes.errors import UserError
from aes.marked import MarkedEssays
from aes.model.calibration import Estimates
from aes.model.design import Rows
from aes.model.few_marks import Suggestions
from aes.model.model import Model
from aes.model.result import Mark, Result
from aes.model.training import assemble
from aes.scale import Scale

FEWEST_MARKS = 10
_OUT_OF_LINE = 2.5  # standard deviations from what the teacher's other marks lead one to expect


@dataclass(frozen=True)
class Advice:
    classroom: Classroom
    essays: Sequence[Essay]
    rows: Rows  # the essays learned from
    marked: MarkedEssays  # the same essays, with the teacher's marks
    suggestions: Suggestions

    @classmethod
    def of(
        cls, classroom: Classroom, essays: Sequence[Essay], scale: Scale, fewest: int = FEWEST_MARKS
    ) -> "Advice":
        """Raises UserError while the marks are too few or all equal."""
        marks = np.array([essay.given_mark for essay in essays], dtype=float)
        given = ~np.isnan(marks) & (classroom.words > 0)
        if given.sum() < fewest:
            raise UserError(
                f"Suggestions start at {fewest} marks of your own, "
                f"and you have given {given.sum() or 'none'}."
            )
        # The mark of an off-topic or copied essay says nothing about how the teacher values writing.
        rows = np.flatnonzero(given & classroom.learner.readable)
        labels, texts = [essay.student.label for essay in essays], [essay.student.text for essay in essays]
        marked = MarkedEssays(labels, texts, marks, scale).take(rows)
        return cls(classroom, essays, rows, marked, classroom.learner.suggest(rows, marked))

    @cached_property
    def results(self) -> list[Result]:
        """The model's view of every essay. For one that it learned from, the view without that mark."""
        marks = _marks(self.suggestions.estimates)
        for row, mark in zip(self.rows, _marks(self.suggestions.held_out), strict=True):
            marks[row] = mark
        written = self.classroom.design.tokens.word_counts > 0
        return [
            Result(mark if written[row] or withheld else None, self.classroom.flags[row], withheld)
            for row, mark in enumerate(marks)
            for withheld in [self.classroom.withheld(row)]
        ]

    def least_certain_first(self) -> list[int]:
        """Unconfirmed rows. Flagged essays lead, and those with no text come last."""
        rows = [row for row, essay in enumerate(self.essays) if essay.mark is None]
        results, doubt = self.results, self.suggestions.doubt
        return sorted(
            rows,
            key=lambda row: (
                results[row].mark is None,
                not results[row].withheld,
                not results[row].flags,
                -doubt[row],
            ),
        )

    def acceptable_together(self) -> dict[int, str]:
        """Suggestions by essay number. A flagged essay has to be looked at on its own."""
        return {
            essay.number: self.marked.scale.label(result.predicted)
            for essay, result in zip(self.essays, self.results, strict=True)
            if essay.mark is None and result.shown and not result.flags
        }

    def out_of_line(self) -> list[int]:
        """Rows whose mark sits badly with the teacher's other marks, the worst first."""
        surprise, held_out = np.abs(self.suggestions.surprise), self.suggestions.held_out
        beyond_range = (self.marked.marks < held_out.low) | (self.marked.marks > held_out.high)
        worst_first = np.argsort(-surprise)
        return self.rows[worst_first[((surprise > _OUT_OF_LINE) & beyond_range)[worst_first]]].tolist()

    def either_side(self, row: int, unrounded: float) -> tuple[int | None, int | None]:
        """The rows of the teacher's own marked essays just below and just above this one."""
        marks, estimates = self.marked.marks, self.suggestions.estimates.unrounded[self.rows, 0]
        # Of several with the same mark, the most typical of that mark.
        nearest_first = np.lexsort((np.abs(estimates - marks), np.abs(marks - unrounded)))
        unfit = {row, *self.out_of_line()}
        others = [(int(self.rows[at]), marks[at]) for at in nearest_first if self.rows[at] not in unfit]
        dividing = max(unrounded, self.marked.scale.low + 1e-9)
        below = next((other for other, mark in others if mark < dividing), None)
        return below, next((other for other, mark in others if mark >= dividing), None)

    def model(self, name: str, title: str) -> Model:
        return assemble(self.classroom.design, self.suggestions.fit, self.marked, name, title)


def _marks(estimates: Estimates) -> list[Mark]:
    columns = [estimates.predicted[:, 0], estimates.low, estimates.high, estimates.unrounded[:, 0]]
    figures = np.column_stack(columns).tolist()
    return [Mark(predicted, low, high, unrounded, {}) for predicted, low, high, unrounded in figures]
