"""A class: one row for every student, with their essay or the reason there is none."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import PurePosixPath
from typing import Any

from aes.errors import UserError
from aes.files import limits
from aes.files.columns import ColumnChoice, MissingColumn, essay_candidates, find_columns, position
from aes.files.documents import check_length
from aes.files.formulas import as_typed
from aes.files.headings import known_headings, plain
from aes.files.mark_cells import is_unmarked_quiz, written_mark
from aes.files.problems import Unreadable
from aes.files.sources import Document, File, Source, open_files
from aes.files.tables import Table
from aes.progress import Progress, silent

FORMAT_VERSION = 1
FIND_ALL = ColumnChoice()
_NOT_A_STUDENT = ("total", "totals", "average", "class average", "mean", "median", "points possible")
_HTML_CELL = re.compile(r"\s*<(p|div|h\d|ul|ol)\b.*</(p|div|h\d|ul|ol)>(\s|<br ?/?>)*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Student:
    cells: list[str]  # the teacher's own, under Roster.header
    file: str
    line: int  # 0 for a document
    name: str
    id: str
    text: str
    mark: str = ""  # the teacher's, as written; empty if there is none
    problem: str = ""  # a key of PROBLEMS where there is no text
    reason: str = ""

    @property
    def label(self) -> str:
        return self.name or self.id or (f"Row {self.line}" if self.line else self.file)

    @property
    def place(self) -> str:
        return f"“{self.file}”, line {self.line}" if self.line else f"“{self.file}”"


@dataclass(frozen=True)
class Roster:
    title: str
    header: list[str]
    students: list[Student]
    notes: list[str]  # what was passed over, in plain words

    @property
    def texts(self) -> list[str]:
        return [student.text for student in self.students]

    def to_json(self) -> dict[str, Any]:
        return {"version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Roster":
        if stored["version"] > FORMAT_VERSION:
            raise UserError("This class was saved by a newer Second Reader. Update the app to open it.")
        return cls(
            stored["title"], stored["header"], [Student(**s) for s in stored["students"]], stored["notes"]
        )


def read_class(files: Iterable[File], choice: ColumnChoice = FIND_ALL, progress: Progress = silent) -> Roster:
    return build_roster(open_files(files, progress), choice)


def build_roster(sources: Sequence[Source], choice: ColumnChoice = FIND_ALL) -> Roster:
    """The quick half of reading a class, repeated when the teacher chooses other columns."""
    sources, notes = class_sources(sources, choice)
    names = list(dict.fromkeys(source.file for source in sources))
    title = PurePosixPath(names[0]).name if len(names) == 1 else f"{len(names)} files"
    parts = [_from_table(s, choice) if isinstance(s, Table) else _from_document(s) for s in sources]
    roster = combine(title, parts)
    if not roster.students:
        raise UserError(f"“{title}” has no rows of students.")
    return replace(roster, notes=notes + roster.notes)


def combine(title: str, rosters: Sequence[Roster]) -> Roster:
    """Several classes as one. They share a column if its heading is the same; repeats pair up in order."""
    places: dict[tuple[str, int], int] = {}
    header: list[str] = []
    layouts = []
    for roster in rosters:
        seen, layout = Counter[str](), []
        for heading in roster.header:
            seen[key := plain(heading)] += 1
            layout.append(places.setdefault((key, seen[key]), len(header)))
            if layout[-1] == len(header):
                header.append(heading)
        layouts.append(layout)
    limits.check_table(title, sum(len(roster.students) for roster in rosters), len(header))
    students: list[Student] = []
    for roster, layout in zip(rosters, layouts, strict=True):
        in_place = layout == list(range(len(header)))
        students += roster.students if in_place else [_moved(s, layout, len(header)) for s in roster.students]
    return Roster(title, header, students, [note for roster in rosters for note in roster.notes])


def class_sources(
    sources: Sequence[Source], choice: ColumnChoice = FIND_ALL
) -> tuple[list[Source], list[str]]:
    """The sources that hold students, and a note on each other one, such as a sheet of instructions."""
    tables = [source for source in sources if isinstance(source, Table)]
    for role in fields(choice):
        wanted = getattr(choice, role.name)
        if wanted and tables and all(position(table, wanted) is None for table in tables):
            raise MissingColumn(tables[0], wanted)

    def holds_essays(source: Source) -> bool:
        if isinstance(source, Document) or (choice.essay and choice.essay in source.labels):
            return True
        has_students = not source.sheet or known_headings(source.header) or len(source.rows) > 5
        return bool(has_students and essay_candidates(source))

    keep = [holds_essays(source) for source in sources]
    if not any(keep):
        largest = max(tables, key=lambda table: len(table.rows) * len(table.header))
        keep = [source is largest for source in sources]
    notes = [
        f"“{source.title}” was left out: it has no column of essays."
        for source, kept in zip(sources, keep, strict=True)
        if not kept and isinstance(source, Table)
    ]
    return [source for source, kept in zip(sources, keep, strict=True) if kept], notes


def _from_table(table: Table, choice: ColumnChoice) -> Roster:
    columns = find_columns(table, choice)
    students, notes = [], []
    if table.lines[0] > 1 and not known_headings(table.header):
        notes.append(f"“{table.title}” has no usual headings. Students were read from line {table.lines[0]}.")
    for row, line in zip(table.rows, table.lines, strict=True):
        if _is_divider(row, table.header):
            continue
        if summary := _summary_row(row, columns.essay):
            notes.append(f"Line {line} of “{table.title}” ({summary}) was left out: it is not a student.")
            continue
        name = " ".join(as_typed(row[at]).strip() for at in columns.name).strip()
        id_ = "" if columns.id is None else as_typed(row[columns.id]).strip()
        mark = "" if columns.mark is None else written_mark(row[columns.mark])
        student = Student(row, table.title, line, name, id_, "", mark)
        try:
            students.append(_with_text(student, _cell_essay(row[columns.essay])))
        except Unreadable as error:
            students.append(replace(student, problem=error.problem, reason=str(error)))
    if is_unmarked_quiz([student.mark for student in students if student.text]):
        notes.append(f"Every mark in “{table.title}” is 0, as in a quiz not yet marked, so none was taken.")
        students = [replace(student, mark="") for student in students]
    return Roster(table.title, table.header, students, notes)


def _is_divider(row: list[str], header: list[str]) -> bool:
    """A ruled line, or the header again above another class."""
    return len(row) > 1 and (row == header or not any(cell.strip(" -=_") for cell in row))


def _summary_row(row: list[str], essay: int) -> str:
    """The label of a row of totals or averages, or nothing for a student's row."""
    if len(row[essay].split(maxsplit=2)) > 2:
        return ""
    # Further along a row, Average may describe the student.
    label = next(filter(None, map(str.strip, row)), "")
    return label if len(label) < 30 and plain(label) in _NOT_A_STUDENT else ""


def _cell_essay(cell: str) -> str:
    check_length(cell)
    if _HTML_CELL.fullmatch(cell):
        from aes.files.markup import html_text

        # Moodle exports typed work as its editor's HTML.
        return html_text(cell)
    return as_typed(cell)


def _from_document(document: Document) -> Roster:
    student = Student([document.file], document.file, 0, document.name, document.id, "")
    if document.problem:
        student = replace(student, problem=document.problem, reason=document.reason)
    else:
        student = _with_text(student, document.text)
    return Roster(document.file, ["file"], [student], [])


def _with_text(student: Student, text: str) -> Student:
    if text.strip():
        return replace(student, text=text)
    return replace(student, problem="empty", reason="Nothing was written.")


def _moved(student: Student, layout: list[int], width: int) -> Student:
    cells = [""] * width
    for at, cell in zip(layout, student.cells, strict=True):
        cells[at] = cell
    return replace(student, cells=cells)
