"""A graded class: the model's results beside the marks in the teacher's file and those changed since."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aes.errors import UserError
from aes.files.mark_cells import out_of
from aes.files.report import result_columns
from aes.files.roster import Roster
from aes.model.result import Result
from aes.scale import Scale, read_number

MARK_COLUMN, ORIGIN_COLUMN = "final_mark", "final_mark_from"
SUGGESTED, CHANGED = "suggested", "changed"


@dataclass(frozen=True)
class GradedClass:
    roster: Roster
    results: Sequence[Result]
    scale: Scale
    trait_scales: dict[str, Scale]
    changed: dict[int, float]
    trusts_file: bool = True  # whether a mark in the teacher's file stands instead of the suggestion

    @cached_property
    def file_marks(self) -> dict[int, float]:
        """The file's marks by row, on the model's scale if `is_same_scale` and on their own otherwise."""
        cells = self._cells
        numbers = {row: value for row, cell in cells.items() if (value := read_number(cell)) is not None}
        if numbers:
            return numbers
        try:
            letters = self.scale if self.is_same_scale else Scale.infer(cells.values())
        except UserError:
            return {}
        return {row: letters.value(cell) for row, cell in cells.items()}

    @cached_property
    def is_same_scale(self) -> bool:
        cells = set(self._cells.values())
        if not self.scale.letters:
            # A remark such as "see me" says nothing of the scale, but "4 / 10" does.
            cells = {cell for cell in cells if read_number(cell) is not None}
            if any(out_of(cell) not in (None, self.scale.high) for cell in cells):
                return False
        return bool(cells) and all(map(self._is_on_scale, cells))

    @cached_property
    def _cells(self) -> dict[int, str]:
        # A 0 for handing nothing in does not put the teacher's other marks on another scale.
        return {
            row: student.mark
            for row, student in enumerate(self.roster.students)
            if student.mark and (student.text or self._is_on_scale(student.mark))
        }

    def _is_on_scale(self, cell: str) -> bool:
        try:
            self.scale.value(cell)
        except UserError:
            return False
        return True

    @cached_property
    def _final(self) -> list[tuple[float | None, str]]:
        own = self.file_marks if self.is_same_scale and self.trusts_file else {}
        final = [(r.predicted, "" if r.predicted is None else SUGGESTED) for r in self.results]
        for marks, origin in ((own, "your file"), (self.changed, CHANGED)):
            for row, mark in marks.items():
                final[row] = (mark, origin)
        return final

    @property
    def marks(self) -> list[float | None]:
        """What each student gets: a changed mark, else the file's, else the suggestion."""
        return [mark for mark, _ in self._final]

    @property
    def origins(self) -> list[str]:
        return [origin for _, origin in self._final]

    def suggestion_counts(self) -> list[int]:
        suggested = np.array([result.predicted for result in self.results], dtype=float)
        return [int(np.isclose(suggested, mark).sum()) for mark in self.scale.marks]

    def remark(self, row: int) -> str:
        """Why the student needs a look, or nothing."""
        student, result = self.roster.students[row], self.results[row]
        flags = sorted(result.flags, key=lambda flag: not flag.withholds)
        messages = [
            flag.message
            if flag.twin is None
            else f"Nearly the same as {self.roster.students[flag.twin].label}."
            for flag in flags
        ]
        return student.reason or " ".join(["Needs your reading."] * result.withheld + messages)

    def export_columns(self) -> dict[str, list[str]]:
        return {
            **result_columns(self.roster.students, self.results, self.scale, self.trait_scales),
            MARK_COLUMN: [self.scale.label(mark) for mark in self.marks],
            ORIGIN_COLUMN: self.origins,
            "remarks": [self.remark(row) for row in range(len(self.results))],
        }


@dataclass(frozen=True)
class Comparison:
    """The file's marks and the suggestions, for the students who have both."""

    rows: list[int]
    own: np.ndarray
    suggested: np.ndarray
    is_same_scale: bool

    @classmethod
    def of(cls, graded: GradedClass) -> "Comparison":
        rows = [row for row in graded.file_marks if graded.results[row].predicted is not None]
        own = np.array([graded.file_marks[row] for row in rows])
        return cls(rows, own, np.array([graded.results[row].predicted for row in rows]), graded.is_same_scale)

    def same_order(self) -> float | None:
        """Of the pairs of essays that both tell apart, the share that both put in the same order."""
        own, suggested = (np.sign(np.subtract.outer(marks, marks), dtype=np.float32) for marks in self._both)
        agreement = own * suggested
        return float((agreement > 0).sum() / decided) if (decided := np.count_nonzero(agreement)) else None

    def largest_disagreements(self, count: int) -> list[int]:
        own, suggested = self._both if self.is_same_scale else map(_standardised, self._both)
        gaps = np.abs(own - suggested)
        return [self.rows[at] for at in np.argsort(-gaps, kind="stable")[:count] if gaps[at] > 1e-6]

    @property
    def _both(self) -> tuple[np.ndarray, np.ndarray]:
        return self.own, self.suggested


def _standardised(marks: np.ndarray) -> np.ndarray:
    return (marks - marks.mean()) / (marks.std() or 1)
