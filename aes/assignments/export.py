"""The columns that an assignment adds to the teacher's own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aes.assignments.assignment import ACCEPTED, GIVEN, UNREVIEWED, Essay
from aes.assignments.intake import BLIND_COLUMN, STATUS_COLUMN
from aes.files.graded import MARK_COLUMN
from aes.files.report import result_columns
from aes.model.result import Mark, Result
from aes.scale import Scale


def with_confirmed_marks(essays: Sequence[Essay], results: Sequence[Result]) -> list[Result]:
    """A confirmed mark never moves: it takes the place of the suggestion and of its range."""
    return [
        result
        if (mark := essay.mark) is None
        else replace(result, mark=Mark(mark, mark, mark, mark, result.traits), withheld=False)
        for essay, result in zip(essays, results, strict=True)
    ]


def final_marks(essays: Sequence[Essay], results: Sequence[Result], unreviewed: bool) -> list[float | None]:
    """What goes to students and gradebooks. A withheld suggestion never does."""
    if unreviewed:
        return [result.predicted for result in with_confirmed_marks(essays, results)]
    return [essay.mark for essay in essays]


def export_columns(
    essays: Sequence[Essay], results: Sequence[Result], marks: Sequence[float | None], scale: Scale
) -> dict[str, list[str]]:
    students = [essay.student for essay in essays]
    several_classes = len({essay.group for essay in essays}) > 1
    return {
        MARK_COLUMN: [scale.label(mark) for mark in marks],
        STATUS_COLUMN: [essay.status for essay in essays],
        BLIND_COLUMN: ["" if essay.mark is None else "yes" if essay.is_blind else "no" for essay in essays],
        "comment": [essay.comment for essay in essays],
        **({"class": [essay.group for essay in essays]} if several_classes else {}),
        **result_columns(students, with_confirmed_marks(essays, results), scale, {}),
    }


def tally(essays: Sequence[Essay]) -> str:
    """For example `20 given, 70 accepted, 30 unreviewed`."""
    counts = Counter(essay.status for essay in essays)
    return ", ".join(f"{counts[status]:,} {status}" for status in (GIVEN, ACCEPTED, UNREVIEWED))
