"""Find the columns that hold the essay, the student and the teacher's mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from aes.errors import UserError
from aes.files import headings
from aes.files.headings import own_headings, plain
from aes.files.tables import Table
from aes.scale import read_number

_NOT_THE_ESSAY = re.compile(
    r"^(quiz |teacher s? ?|marker |my )?"
    r"(feedback|comments?|notes?|prompt|question|task|assignment|source|rubric)"
    r"( text| comments| \d)?$|^feedback | feedback$|^last modified|^status$"
)
_NOT_A_STUDENT = re.compile(r"\b(file|teacher|class|school|course|assignment|prompt|user|group|essay|parent)")
_SAMPLE_ROWS = 500
_ESSAY_WORDS = 7  # more than a name, a date or a status takes
_SHORT_ANSWER_WORDS = 20


@dataclass(frozen=True)
class ColumnChoice:
    """Columns by heading or by number from 1. None: find it. Empty: the table has no such column."""

    essay: str | None = None
    name: str | None = None
    id: str | None = None
    mark: str | None = None


@dataclass(frozen=True)
class Columns:
    essay: int
    name: tuple[int, ...]  # two where first and last names are apart
    id: int | None
    mark: int | None


class UnclearEssayColumn(UserError):
    def __init__(self, table: Table, candidates: Sequence[int]) -> None:
        found = "several columns could hold" if candidates else "no column seems to hold"
        super().__init__(
            f"In “{table.title}”, {found} the essays: {list_columns(table, candidates)}. "
            "Choose one with --essay-column and its heading or number."
        )


class MissingColumn(UserError):
    def __init__(self, table: Table, wanted: str) -> None:
        super().__init__(f"“{table.title}” has no column “{wanted}”. It has: {list_columns(table)}.")


def list_columns(table: Table, positions: Sequence[int] = ()) -> str:
    labels = table.labels
    return ", ".join(f"{at + 1} “{labels[at][:60]}”" for at in (positions or range(len(labels)))[:30])


def position(table: Table, wanted: str) -> int | None:
    """The column that a user named."""
    labels = table.labels
    if wanted in labels:
        return labels.index(wanted)
    alike = [at for at, label in enumerate(labels) if plain(label) == plain(wanted)]
    if len(alike) == 1:
        return alike[0]
    return int(wanted) - 1 if re.fullmatch(r"\d{1,9}", wanted) and 0 < int(wanted) <= len(labels) else None


def find_columns(table: Table, choice: ColumnChoice) -> Columns:
    """A chosen column that this table lacks is found as usual: it was meant for another table."""
    essay, name, id_, mark = (
        position(table, wanted) if wanted else None
        for wanted in (choice.essay, choice.name, choice.id, choice.mark)
    )
    if essay is None:
        if len(candidates := essay_candidates(table)) != 1:
            raise UnclearEssayColumn(table, candidates)
        essay = candidates[0]
    names = ["" if at == essay else name for at, name in enumerate(own_headings(table.header))]
    identifying = [name if _could_identify(table, at) else "" for at, name in enumerate(names)]
    return Columns(
        essay,
        (name,) if name is not None else () if choice.name == "" else _name_columns(identifying),
        id_
        if id_ is not None or choice.id == ""
        else _id_column(identifying, is_form="completion time" in names),
        mark if mark is not None or choice.mark == "" else _mark_column(table, names, essay),
    )


def essay_candidates(table: Table) -> list[int]:
    """One column if it is clear, otherwise all that could hold the essays."""
    names = own_headings(table.header)
    about_students = {*headings.NAME, *headings.ID, *headings.EMAIL, "timestamp"}
    words = {
        at: _usual_words(table, at)
        for at, name in enumerate(names)
        if name not in about_students and not _NOT_THE_ESSAY.search(name) and name == plain(table.header[at])
    }
    prose = [at for at in words if words[at] >= _ESSAY_WORDS]
    named = [at for at in words if names[at] in headings.ESSAY]
    called_essay = [at for at in named if names[at] == "essay"]
    for found in (
        _both(called_essay, prose),
        _both(named, prose),
        [at for at in called_essay if words[at] > 1],
    ):
        if found:
            return found
    if prose:
        longest = max(words[at] for at in prose)
        return [at for at in prose if words[at] >= min(_SHORT_ANSWER_WORDS, longest / 4)]
    return called_essay or named


def _both(these: list[int], those: list[int]) -> list[int]:
    return [at for at in these if at in those]


def _usual_words(table: Table, at: int) -> float:
    cells = [row[at] for row in table.rows[:: 1 + len(table.rows) // _SAMPLE_ROWS] if row[at].strip()]
    # The same text in every row is the task, not an answer to it.
    is_task = len(cells) > 2 and len(set(cells)) == 1 and plain(table.header[at]) not in headings.ESSAY
    return mean(len(cell.split()) for cell in cells) if cells and not is_task else 0


def _first(names: list[str], wanted: Sequence[str]) -> int | None:
    return next((names.index(heading) for heading in wanted if heading in names), None)


def _could_identify(table: Table, at: int) -> bool:
    # A form that is answered anonymously keeps its Name and Email columns.
    return any(row[at].strip() not in ("", "anonymous") for row in table.rows)


def _name_columns(names: list[str]) -> tuple[int, ...]:
    halves = [_first(names, headings.FIRST_NAME), _first(names, headings.LAST_NAME)]
    if halves[1] is not None and halves[0] is None:
        halves[0] = _first(names, ["name"])
    whole = _first(names, headings.NAME)
    if whole is not None and None in halves:
        return (whole,)
    if found := tuple(at for at in halves if at is not None):
        return found
    asked = (
        at for at, name in enumerate(names) if "name" in name.split() and not _NOT_A_STUDENT.search(name)
    )
    at = next((at for at in asked if len(names[at]) < 40), _first(names, headings.EMAIL))
    return () if at is None else (at,)


def _id_column(names: list[str], is_form: bool) -> int | None:
    # The ID of Microsoft Forms only numbers the responses.
    return _first(
        names, [heading for heading in headings.ID + headings.EMAIL if heading != "id" or not is_form]
    )


def _mark_column(table: Table, names: list[str], essay: int) -> int | None:
    question = plain(table.header[essay])
    if (of_question := _first(names, [f"{question} score", f"points {question}"])) is not None:
        return of_question
    # A Canvas quiz heads each question's marks with its points.
    following = table.header[essay + 1 : essay + 2]
    if re.match(r"\d+: ", table.header[essay]) and following and read_number(following[0]) is not None:
        return essay + 1
    if (usual := _first(names, [heading for heading in headings.MARK if heading != "grade"])) is not None:
        return usual
    marks = [
        at for at, name in enumerate(names) if re.search(r"\b(score|mark)\b|^grade out of|^grade \d", name)
    ]
    if len(marks) == 1:
        return marks[0]
    # Grade may be the school year, as it is where everyone has the same and there is no maximum.
    grade = _first(names, ["grade"])
    if grade is None or "maximum grade" in names or len(table.rows) < 3:
        return grade
    return grade if len(set(table.column(grade))) > 1 else None
