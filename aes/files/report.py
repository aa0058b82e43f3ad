"""What grading says about a class: the columns that exports add, and the one-line summary."""

from collections import Counter
from collections.abc import Mapping, Sequence

from aes.files.problems import PROBLEMS
from aes.files.roster import Student
from aes.model.result import Result
from aes.scale import Scale


def result_columns(
    students: Sequence[Student], results: Sequence[Result], scale: Scale, trait_scales: Mapping[str, Scale]
) -> dict[str, list[str]]:
    """A withheld or missing mark is an empty cell, never 0."""
    columns = {
        "predicted": [scale.label(result.predicted) for result in results],
        "low": [scale.label(result.low) for result in results],
        "high": [scale.label(result.high) for result in results],
        "unrounded": ["" if result.unrounded is None else f"{result.unrounded:.3f}" for result in results],
        "flags": [" ".join(flag_codes(*pair)) for pair in zip(students, results, strict=True)],
    }
    for name, trait_scale in trait_scales.items():
        heading = f"{name} (trait)" if name in columns else name
        columns[heading] = [trait_scale.label(result.traits.get(name)) for result in results]
    return columns


def flag_codes(student: Student, result: Result) -> list[str]:
    return [student.problem] if student.problem else list(dict.fromkeys(flag.code for flag in result.flags))


def summary(students: Sequence[Student], results: Sequence[Result]) -> str:
    """For example `120 students: 115 graded, 3 empty, 2 scans`."""
    outcomes = Counter(
        student.problem or ("empty" if result.mark is None else "withheld" if result.withheld else "graded")
        for student, result in zip(students, results, strict=True)
    )
    words = {"withheld": ("needs your reading", "need your reading"), **PROBLEMS}
    parts = [f"{outcomes['graded']:,} graded"]
    parts += [_count(outcomes[outcome], *forms) for outcome, forms in words.items() if outcomes[outcome]]
    people = len({(student.id, student.name) if student.id else at for at, student in enumerate(students)})
    submissions = f"{len(students):,} submissions from " if people < len(students) else ""
    return f"{submissions}{_count(people, 'student', 'students')}: {', '.join(parts)}"


def _count(number: int, one: str, several: str) -> str:
    return f"{number:,} {one if number == 1 else several}"
